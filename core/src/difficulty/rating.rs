//! The level of a maze: how hard a person finds it, from 1 to 10.

use core::fmt;

use super::effort::{self, Effort};
use super::tree::{self, Tree};
use crate::bits::Words;
use crate::error::require;
use crate::graph::Bounds;
use crate::search::Search;
use crate::sizes::larger;
use crate::{Cell, Error, Fraction, Grid, Maze, Sizes};

/// A wrong turning is a fork if it leads to at least this many cells.
pub(super) const FORK_CELLS: u32 = 8;
/// The whole of a scale, on which level 1 is 0.
pub(super) const TOP: i32 = 1 << 12;
const TOP_EFFORT: Fraction = Fraction::from_thousandths(800);

impl Sizes {
    /// Scratch words to [rate](Maze::rate) a maze, or to build one of a [`Level`].
    pub const fn level_words(self) -> usize {
        // Exposure from each end, for the maze and for a trial. A search borrows those planes.
        let planes = effort::words(self.shape).wrapping_mul(4);
        tree::words(self.shape).wrapping_add(larger(planes, self.search_words()))
    }
}

/// How hard a person finds a maze of its size, from 1 to 10.
///
/// A harder maze makes you search more of it, from whichever end you begin. Its route is longer,
/// and more deep wrong turnings lead off it. Searching counts for half, and the others for a
/// quarter each.
///
/// ```
/// use hedgerow_core::{Maze, Recipe, Square, difficulty::Level};
///
/// const GRID: Square = Square::of::<24, 18>();
/// const RECIPE: Recipe = Recipe::new(7).with_level(Level::of::<8>());
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().recipe_words(&RECIPE)];
/// let built = RECIPE.build(&mut maze, &mut scratch)?;
/// let rating = maze.rate(built.start, built.goal, &mut scratch)?;
/// assert_eq!(rating.map(|rating| rating.level.number()), Some(8));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Level(u8);

impl Level {
    /// Level 1.
    pub const EASIEST: Self = Self(1);
    /// Level 10.
    pub const HARDEST: Self = Self(10);

    /// The level with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= Self::EASIEST.0 && number <= Self::HARDEST.0 {
            Some(Self(number))
        } else {
            None
        }
    }

    /// A level that is a constant. A bad number fails the build.
    pub const fn of<const NUMBER: u8>() -> Self {
        const { Self::new(NUMBER).expect("a level is from 1 to 10") }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The place to aim for, on a scale from 0 to [`TOP`]. A maze at 0 itself is no puzzle.
    pub(super) fn place(self) -> i32 {
        ((i32::from(self.0) - 1) * TOP / 9).max(TOP / 24)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A maze's [`Level`], and the measures behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Rating {
    /// The level.
    pub level: Level,
    /// The share of the cells that solvers visit, from whichever end is easier.
    pub effort: Fraction,
    /// The cells on the route, with both ends.
    pub route_cells: u32,
    /// The wrong turnings off the route that lead to eight or more cells.
    pub forks: u32,
}

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// The [`Level`] of this maze between two cells, or `None` if no path joins them.
    ///
    /// Where there are loops, each cell counts as lying on its shortest route to the goal.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::level_words`], or [`Error::Outside`].
    pub fn rate(
        &self,
        start: Cell,
        goal: Cell,
        scratch: &mut [u32],
    ) -> Result<Option<Rating>, Error> {
        let (grid, shape) = (self.grid, self.grid.shape());
        require(scratch, grid.sizes().level_words())?;
        let (start, goal) = (self.check(start)?, self.check(goal)?);
        let (nodes, rest) = scratch.cut(tree::words(shape));
        let mut tree = Tree::new(grid, goal, nodes);
        let (cells, _) = tree.grow(&self.view(), rest)?;
        if start != goal && tree.links(start).is_empty() {
            return Ok(None);
        }
        let scales = Scales::new(cells, fewest_moves(&grid, start, goal, rest)?);
        Ok(Some(scales.rate(&Measures::of(&mut tree, start, rest))))
    }
}

/// The moves from `from` to `to` with no walls. It leaves the search's labels in `scratch`.
pub(super) fn fewest_moves(
    grid: &impl Grid,
    from: Cell,
    to: Cell,
    scratch: &mut [u32],
) -> Result<u32, Error> {
    let (mut search, mut moves) = (Search::new(grid, [from], scratch)?, 0);
    while search.spread(grid, scratch, |cell, distance| {
        moves = if cell == to { distance } else { moves }
    }) {}
    Ok(moves)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measures {
    /// From the start, and from the goal.
    pub(super) efforts: [Effort; 2],
    pub(super) route_cells: u32,
    pub(super) forks: u32,
}

impl Measures {
    /// Leaves the exposure from each end in the first two `planes`.
    pub(super) fn of(tree: &mut Tree<'_, impl Grid>, start: Cell, planes: &mut [u32]) -> Self {
        let (grid, goal) = (tree.grid, tree.goal);
        let (forward, rest) = planes.cut(effort::words(grid.shape()));
        let mut measures = Self {
            route_cells: 1,
            ..Self::default()
        };
        let mut from = None;
        for cell in tree.climb(start) {
            let onward = tree.way_up(cell);
            let turnings = tree
                .links(cell)
                .filter(|&side| side != onward && Some(side) != from);
            let forks = turnings.filter(|&side| tree.has_behind((cell, side), FORK_CELLS));
            measures.forks = forks.fold(measures.forks, |count, _| count.wrapping_add(1));
            measures.route_cells = measures.route_cells.wrapping_add(1);
            from = Some(grid.back(cell, onward));
        }
        let ends = [
            (start, forward),
            (goal, rest.cut(effort::words(grid.shape())).0),
        ];
        for ((end, exposure), effort) in ends.into_iter().zip(&mut measures.efforts) {
            *effort = Effort::measure(tree, end, true, exposure);
            tree.hang_from(end);
        }
        measures
    }
}

/// What a measure is at levels 1 and 10.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale {
    least: u32,
    span: u32,
}

impl Scale {
    fn new(least: u32, most: u32) -> Self {
        Self {
            least,
            span: most.saturating_sub(least).max(least / 2).max(2),
        }
    }

    /// Where `value` lies, from 0 to [`TOP`] and a little beyond.
    pub(super) fn place(self, value: u32) -> i32 {
        let over = value
            .saturating_sub(self.least)
            .min(self.span.wrapping_mul(4));
        // Scaled down until the product fits in 32 bits.
        let shift = 15_u32.saturating_sub(self.span.leading_zeros());
        (over >> shift)
            .wrapping_mul(TOP as u32)
            .checked_div(self.span >> shift)
            .unwrap_or(0) as i32
    }

    pub(super) fn value(self, place: i32) -> u32 {
        let share = Fraction::from_thousandths((place.wrapping_mul(1000) / TOP) as u16);
        self.least.wrapping_add(share.of(self.span))
    }
}

/// The scales for one size of maze. Routes and forks grow more slowly than the cells do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scales {
    pub(super) cells: u32,
    pub(super) effort: Scale,
    pub(super) route: Scale,
    pub(super) forks: Scale,
}

impl Scales {
    pub(super) fn new(cells: u32, fewest_moves: u32) -> Self {
        let (side, fewest) = (cells.isqrt(), fewest_moves.wrapping_add(1));
        // One and a half times the cells to the power of 3/4: a third of them at 24 by 18.
        let longest = side
            .wrapping_mul(side.wrapping_mul(256).isqrt())
            .wrapping_mul(25)
            / 256;
        Self {
            cells,
            effort: Scale::new(fewest, TOP_EFFORT.of(cells)),
            route: Scale::new(fewest, longest),
            forks: Scale::new(side / 10, side.wrapping_mul(3) / 4),
        }
    }

    pub(super) fn rate(self, measures: &Measures) -> Rating {
        let Measures {
            efforts: [forward, back],
            route_cells,
            forks,
        } = *measures;
        let visited = forward.visited().min(back.visited());
        let part = |scale: Scale, value| scale.place(value).clamp(0, TOP);
        let sum = 2 * part(self.effort, visited)
            + part(self.route, route_cells)
            + part(self.forks, forks);
        let share = Scale {
            least: 0,
            span: self.cells,
        }
        .place(visited);
        Rating {
            level: Level(((sum * 9 + 2 * TOP) / (4 * TOP) + 1) as u8),
            effort: Fraction::from_thousandths((share.wrapping_mul(1000) / TOP) as u16),
            route_cells,
            forks,
        }
    }
}

//! The level of a maze: how hard a person finds it, from 1 to 10.

use core::fmt;

use super::effort::Effort;
use super::plan::is_outer;
use super::route::fewest_moves;
use super::tree::{self, Tree};
use crate::bits::Words;
use crate::error::require;
use crate::geometry::square_root;
use crate::graph::Bounds;
use crate::sizes::larger;
use crate::{Cell, Error, Fraction, Grid, Maze, Sizes};

/// A wrong turning is a fork if it leads to at least this many cells.
pub(super) const FORK_CELLS: u32 = 8;
/// The whole of a scale, on which level 1 is 0.
pub(super) const TOP: i32 = 1 << 12;
/// A shorter route has no room for the turns and choices of level 1.
const LEAST_ROUTE_CELLS: u32 = 12;
const TOP_EFFORT: Fraction = Fraction::from_thousandths(800);

impl Sizes {
    /// Scratch words to [rate](Maze::rate) a maze, or to build one of a [`Level`].
    pub const fn level_words(self) -> usize {
        // The tree, and a number for each cell. A search borrows the room of those numbers.
        tree::words(self.shape).wrapping_add(larger(self.shape.plane(16), self.search_words()))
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

    /// The middle of this level, on the fine scale where level 1 is 0 and level 10 is 1.
    pub const fn difficulty(self) -> Fraction {
        Fraction::from_thousandths(
            (self.0.wrapping_sub(1) as u16)
                .wrapping_mul(111)
                .wrapping_add((self.0 > 5) as u16),
        )
    }

    /// The level whose [difficulty](Self::difficulty) is nearest.
    pub const fn nearest(difficulty: Fraction) -> Self {
        Self((difficulty.thousandths().wrapping_mul(9).wrapping_add(1500) / 1000) as u8)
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
    /// The same on a fine scale, where level 1 is 0 and level 10 is 1.
    pub difficulty: Fraction,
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
        let fewest = fewest_moves::<()>(&mut tree, start, rest)?;
        let cells = tree.grow(&self.view(), rest)?;
        if start != goal && tree.links(start).is_empty() {
            return Ok(None);
        }
        let scales = Scales::new(cells, fewest);
        Ok(Some(scales.rate(&Measures::of(&mut tree, start))))
    }
}

/// A place on a scale, from 0 to 1.
pub(super) fn fraction(place: i32) -> Fraction {
    Fraction::from_thousandths((place.wrapping_mul(1000) / TOP) as u16)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measures {
    /// From the goal, and from the start.
    pub(super) efforts: [Effort; 2],
    pub(super) route_cells: u32,
    pub(super) forks: u32,
    look: Look,
}

/// What makes a route a puzzle at all, whatever its level.
#[derive(Clone, Copy, Debug, Default)]
struct Look {
    turns: u32,
    /// The cells that have a wrong turning of more than one cell.
    choices: u32,
    inner_cells: u32,
    /// The moves of the straight line that it is on, and of the longest.
    line: u32,
    longest_line: u32,
}

impl Look {
    const TURNS: u32 = 5;
    const CHOICES: u32 = 2;
    const LONGEST_LINE: u32 = 11;
}

impl Measures {
    /// By how much the route falls short of a puzzle.
    pub(super) fn faults(&self) -> u32 {
        let Look {
            turns,
            choices,
            inner_cells,
            longest_line,
            ..
        } = self.look;
        let pairs = [
            (Look::TURNS, turns),
            (Look::CHOICES, choices),
            (self.route_cells / 3, inner_cells),
            (
                longest_line,
                (self.route_cells / 4).clamp(4, Look::LONGEST_LINE),
            ),
        ];
        pairs.into_iter().fold(0, |faults, (more, less)| {
            more.saturating_sub(less).wrapping_add(faults)
        })
    }

    fn visited(&self) -> u32 {
        self.efforts[0].visited().min(self.efforts[1].visited())
    }

    #[inline(never)]
    pub(super) fn of(tree: &mut Tree<'_, impl Grid>, start: Cell) -> Self {
        let (grid, goal) = (tree.grid, tree.goal);
        let mut measures = Self {
            route_cells: 1,
            ..Self::default()
        };
        let (mut from, mut ahead) = (None, tree.way_up(start));
        for cell in tree.route(start).filter(|&cell| cell != goal) {
            let onward = tree.way_up(cell);
            let mut turnings = tree
                .links(cell)
                .retain(|side| side != onward && Some(side) != from);
            let forks = turnings.filter(|&side| tree.has_behind((cell, side), FORK_CELLS));
            measures.forks = forks.fold(measures.forks, |count, _| count.wrapping_add(1));
            measures.route_cells = measures.route_cells.wrapping_add(1);
            let look = &mut measures.look;
            let is_choice = look.choices < Look::CHOICES
                && turnings.any(|side| tree.has_behind((cell, side), 2));
            look.choices = look.choices.wrapping_add(is_choice.into());
            look.inner_cells = look
                .inner_cells
                .wrapping_add((!is_outer(&grid, cell)).into());
            look.turns = look.turns.wrapping_add((onward != ahead).into());
            look.line = if onward == ahead {
                look.line.wrapping_add(1)
            } else {
                1
            };
            look.longest_line = look.longest_line.max(look.line);
            (from, ahead) = (Some(grid.back(cell, onward)), onward);
        }
        for (end, effort) in [start, goal].into_iter().zip(&mut measures.efforts) {
            *effort = Effort::measure(tree, end);
            tree.hang_from(end);
        }
        measures
    }
}

/// What a measure is at levels 1 and 10.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale {
    least: u32,
    pub(super) span: u32,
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
        // In two parts, so that the product fits in 32 bits.
        let (place, top) = (place as u32, TOP as u32);
        let small = (self.span % top).wrapping_mul(place).wrapping_add(top / 2) / top;
        self.least
            .wrapping_add((self.span / top).wrapping_mul(place))
            .wrapping_add(small)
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
        let (side, fewest) = (
            square_root(cells),
            fewest_moves.wrapping_add(1).max(LEAST_ROUTE_CELLS),
        );
        // One and a half times the cells to the power of 3/4: a third of them at 24 by 18.
        let longest = side
            .wrapping_mul(square_root(side.wrapping_mul(256)))
            .wrapping_mul(25)
            / 256;
        Self {
            cells,
            effort: Scale::new(fewest, TOP_EFFORT.of(cells)),
            route: Scale::new(fewest, longest),
            forks: Scale::new((side / 10).max(Look::CHOICES), side.wrapping_mul(3) / 4),
        }
    }

    /// Where the effort from the easier end, the route and the forks lie on their scales.
    pub(super) fn places(&self, measures: &Measures) -> [i32; 3] {
        [
            self.effort.place(measures.visited()),
            self.route.place(measures.route_cells),
            self.forks.place(measures.forks),
        ]
    }

    /// The difficulty, from 0 to [`TOP`].
    pub(super) fn whole(&self, measures: &Measures) -> i32 {
        let [effort, route, forks] = self.places(measures).map(|place| place.clamp(0, TOP));
        (2 * effort + route + forks) / 4
    }

    fn rate(&self, measures: &Measures) -> Rating {
        let (all, difficulty) = (
            Scale {
                least: 0,
                span: self.cells,
            },
            fraction(self.whole(measures)),
        );
        Rating {
            level: Level::nearest(difficulty),
            difficulty,
            effort: fraction(all.place(measures.visited())),
            route_cells: measures.route_cells,
            forks: measures.forks,
        }
    }
}

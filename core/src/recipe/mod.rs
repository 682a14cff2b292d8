//! Everything that decides a maze, so that a board and a desktop build the same one.

mod builder;
mod ends;
mod levelled;

pub use builder::Builder;

use crate::difficulty::Level;
use crate::job::Job;
use crate::sizes::larger;
use crate::{Algorithm, Cell, Error, Fraction, Grid, Maze, Sizes};

impl Sizes {
    /// Scratch words to build `recipe` and then search.
    pub const fn recipe_words(self, recipe: &Recipe) -> usize {
        let levelling = match recipe.difficulty {
            Some(_) => self.level_words().wrapping_add(recipe.room_words(self)),
            None => 0,
        };
        larger(self.scratch_words(recipe.algorithm), levelling)
    }
}

/// Where to put the start or the goal.
///
/// ```
/// # use hedgerow_core::*;
/// # const GRID: Square = Square::of::<4, 3>();
/// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
/// # Recipe::new(1).build(&mut maze, &mut scratch)?;
/// let recipe = Recipe::new(7).with_ends(Placement::At(Cell::new(1, 1)), Placement::Farthest);
/// assert_eq!(recipe.build(&mut maze, &mut scratch)?.start, Cell::new(1, 1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Placement {
    /// The start in the first cell and the goal in the last, in reading order. On a polar grid,
    /// the start is at the top of the rim and the goal in the centre. With floors, the goal is on the top one. If the other end is
    /// [`At`](Self::At) that cell, this one takes the opposite corner.
    #[default]
    Corner,
    /// This cell.
    At(Cell),
    /// A cell that the seed picks; not the other end, unless there is only one cell.
    Random,
    /// The cell with the longest path to the other end. If both
    /// ends ask for this, they are the ends of a perfect maze's longest path.
    Farthest,
}

/// The settings of `hedgerow generate`. With the same grid, they give the same maze anywhere.
///
/// ```
/// use hedgerow_core::{Fraction, Maze, Recipe, Square};
///
/// const GRID: Square = Square::of::<24, 24>();
/// const RECIPE: Recipe = Recipe::new(7).with_difficulty(Fraction::from_thousandths(800));
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let built = RECIPE.build(&mut maze, &mut [0; GRID.sizes().recipe_words(&RECIPE)])?;
/// assert_eq!(built.goal, (23, 23).into());
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Recipe {
    /// Seeds a [`SeededRng`](crate::SeededRng), which makes every choice.
    pub seed: u64,
    /// How to carve.
    pub algorithm: Algorithm,
    /// Where to begin.
    pub start: Placement,
    /// Where to end.
    pub goal: Placement,
    /// Whether an end that is not [`At`](Placement::At) a cell keeps to the outer wall, where an
    /// [entrance](crate::level::outer_edge) can be drawn. A polar grid's default goal is then
    /// opposite its start.
    pub has_outer_ends: bool,
    /// How hard to make it, if that matters: the fine form of a [`Level`]. `algorithm` then gives the
    /// texture. Ends that are random, farthest, or by default on a mask are picked to suit it.
    pub difficulty: Option<Fraction>,
    /// The number of [rooms](Maze::add_rooms) to open.
    pub rooms: u16,
    /// The share of dead ends to [remove](Maze::braid), after any rooms.
    pub braid: Fraction,
}

/// What a [`Recipe`] settled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Built {
    /// Where to begin.
    pub start: Cell,
    /// Where to end.
    pub goal: Cell,
    /// The difficulty that the maze has, if one was asked for.
    pub difficulty: Option<Fraction>,
    /// The same as a level.
    pub level: Option<Level>,
}

impl Recipe {
    /// A plain backtracker maze, corner to corner.
    pub const fn new(seed: u64) -> Self {
        Self {
            seed,
            algorithm: Algorithm::Backtracker,
            start: Placement::Corner,
            goal: Placement::Corner,
            has_outer_ends: false,
            difficulty: None,
            rooms: 0,
            braid: Fraction::ZERO,
        }
    }

    /// The recipe with another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The recipe with another algorithm.
    #[must_use]
    pub const fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The recipe with another start and goal.
    #[must_use]
    pub const fn with_ends(self, start: Placement, goal: Placement) -> Self {
        Self {
            start,
            goal,
            ..self
        }
    }

    /// The recipe with its ends kept to the outer wall.
    #[must_use]
    pub const fn with_outer_ends(self) -> Self {
        Self {
            has_outer_ends: true,
            ..self
        }
    }

    /// The recipe with a level.
    #[must_use]
    pub const fn with_level(self, level: Level) -> Self {
        self.with_difficulty(level.difficulty())
    }

    /// The recipe with a difficulty: 0 is level 1, and 1 is level 10.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Fraction) -> Self {
        Self {
            difficulty: Some(difficulty),
            ..self
        }
    }

    /// The recipe with a number of rooms.
    #[must_use]
    pub const fn with_rooms(self, rooms: u16) -> Self {
        Self { rooms, ..self }
    }

    /// The recipe with a share of its dead ends removed.
    #[must_use]
    pub const fn with_braid(self, braid: Fraction) -> Self {
        Self { braid, ..self }
    }

    /// A bit for each cell, to remember where a level's rooms are.
    const fn room_words(&self, sizes: Sizes) -> usize {
        if self.rooms > 0 {
            sizes.shape.plane(1)
        } else {
            0
        }
    }

    /// Replaces the walls of `maze` with this recipe's.
    ///
    /// # Errors
    /// Those of [`Builder::new`].
    pub fn build(
        &self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Result<Built, Error> {
        let mut builder = Builder::new(self, maze, scratch)?;
        while builder.step(maze, scratch)?.is_some() {}
        Ok(builder.built())
    }
}

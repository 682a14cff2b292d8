//! A maze of a level, for a program that needs nothing else of a recipe.

use super::{Level, Leveller};
use crate::graph::Bounds;
use crate::job::Job;
use crate::{Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

/// A [`Job`] that carves a maze of a [`Level`], in the least flash and RAM.
///
/// It gives the same maze as a [`Recipe`](crate::Recipe) with that level, ends and seed, but links
/// none of the other algorithms. A step takes at most a few passes over the maze, and the walls open
/// only in the last steps.
///
/// ```
/// use hedgerow_core::steps::{Job, LevelCarver};
/// use hedgerow_core::{Cell, Maze, Square, difficulty::Level};
///
/// const GRID: Square = Square::of::<16, 12>();
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().level_words()];
/// let (start, goal, level) = (Cell::new(0, 0), Cell::new(15, 11), Level::of::<6>());
/// let mut carver = LevelCarver::new(level, start, goal, 7, &mut maze, &mut scratch)?;
/// while carver.step(&mut maze, &mut scratch)?.is_some() {}
/// assert_eq!(maze.rate(start, goal, &mut scratch)?.map(|rating| rating.level), Some(level));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelCarver {
    leveller: Leveller,
    rng: SeededRng,
    /// The next cell whose passage toward the goal is to be opened.
    next: Option<Cell>,
}

impl LevelCarver {
    /// Puts every wall up, ready to carve.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::level_words`](crate::Sizes::level_words),
    /// [`Error::Outside`] for an end, or [`Error::Disconnected`] for a mask in several parts.
    pub fn new(
        level: Level,
        start: Cell,
        goal: Cell,
        seed: u64,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        let ends = [maze.grid.check(start)?, maze.grid.check(goal)?];
        let leveller = Leveller::new(level.difficulty(), ends, &maze.grid, scratch)?;
        maze.walls.as_mut().fill(0);
        Ok(Self {
            leveller,
            next: maze.grid.first_cell(),
            rng: SeededRng::new(seed),
        })
    }

    /// How much is done of the most work that it can take.
    pub fn progress(&self) -> Fraction {
        self.leveller.progress()
    }
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>> Job<&mut Maze<G, W>> for LevelCarver {
    fn step(&mut self, maze: &mut Maze<G, W>, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        let ends = self.leveller.ends;
        if self
            .leveller
            .step(maze.grid, &(), scratch, &ends, &mut self.rng)?
        {
            return Ok(Some(Step::Busy));
        }
        let cell = self
            .next
            .inspect(|&cell| self.next = maze.grid.cell_after(cell));
        cell.map(|cell| self.leveller.open(cell, &mut maze.view_mut(), scratch))
            .transpose()
    }
}

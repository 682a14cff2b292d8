//! Steering a maze toward a difficulty, by swapping one passage for another.

use rand_core::Rng;

use super::FirstLook;
use super::effort::{self, Effort, Wanted};
use super::proposal::propose;
use super::tree::{self, Tree};
use crate::bits::{Bits, Words};
use crate::error::require;
use crate::job::Job;
use crate::{Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

/// The cells that tuning may step on, for each cell of the maze.
const WORK_PER_CELL: u32 = 220;
/// The part of that spent on bringing every solver to the target, which makes a maze as hard for
/// others too. The rest, if needed, goes to their average, which is the score.
const WORK_FOR_AGREEMENT: u32 = 160;

impl<G: Grid, S: AsRef<[u8]> + AsMut<[u8]>> Maze<G, S> {
    /// Changes a perfect maze until its [difficulty](Self::difficulty) is near `target`, and gives
    /// the difficulty reached. The maze stays perfect, and most of its walls stay as they were.
    ///
    /// The work is bounded, so a target that cannot be met gives the closest maze that was found.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # const GRID: Square = Square::of::<4, 3>();
    /// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
    /// # Recipe::new(1).build(&mut maze, &mut scratch)?;
    /// let (start, goal, mut rng) = (Cell::new(0, 0), Cell::new(3, 2), SeededRng::new(7));
    /// let reached = maze.tune(start, goal, Fraction::ONE, &mut scratch, &mut rng)?;
    /// assert_eq!(maze.difficulty(start, goal, &mut scratch)?, Some(reached));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Tuner::new`].
    pub fn tune(
        &mut self,
        start: Cell,
        goal: Cell,
        target: Fraction,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<Fraction, Error> {
        let mut tuner = Tuner::new(self, start, goal, target, scratch, rng)?;
        while tuner.step(self, scratch)?.is_some() {}
        Ok(tuner.difficulty())
    }
}

/// [`Maze::tune`] as a [`Job`]. A step tries one swap, in at most a few passes over the maze.
#[derive(Clone, Debug)]
pub struct Tuner<R = SeededRng> {
    pub(crate) rng: R,
    start: Cell,
    goal: Cell,
    cells: u32,
    wanted: Wanted,
    effort: Effort,
    /// Which plane of exposure is the maze's; the other takes the next try's.
    is_second_plane: bool,
    /// Work done, in whole passes over the maze and the cells beyond those.
    passes: u32,
    work: u32,
}

impl<R: Rng> Tuner<R> {
    /// Measures `maze`, ready to tune it.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::difficulty_words`](crate::Sizes::difficulty_words),
    /// [`Error::Outside`] or [`Error::NotPerfect`].
    pub fn new(
        maze: &Maze<impl Grid, impl AsRef<[u8]>>,
        start: Cell,
        goal: Cell,
        target: Fraction,
        scratch: &mut [u32],
        rng: R,
    ) -> Result<Self, Error> {
        let look = FirstLook::of(&maze.view(), start, goal, scratch)?;
        let is_perfect = |look: &FirstLook| !look.has_loops && look.cells == maze.grid.cell_count();
        let FirstLook { effort, cells, .. } = look.filter(is_perfect).ok_or(Error::NotPerfect)?;
        let wanted = Wanted::new(target, cells);
        Ok(Self {
            rng,
            start,
            goal,
            cells,
            wanted,
            effort,
            is_second_plane: false,
            passes: 0,
            work: 0,
        })
    }

    /// The maze's difficulty as it stands.
    pub fn difficulty(&self) -> Fraction {
        self.effort.difficulty(self.cells)
    }

    /// The share of the allowed work that is done. Tuning stops sooner if it meets its target.
    pub(crate) fn progress(&self) -> Fraction {
        Fraction::from_thousandths((self.passes.wrapping_mul(1000) / WORK_PER_CELL) as u16)
    }

    fn spend(&mut self, work: u32) {
        self.work = self.work.saturating_add(work);
        while let Some(rest) = self.work.checked_sub(self.cells.max(1)) {
            (self.work, self.passes) = (rest, self.passes.saturating_add(1));
        }
    }
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, R: Rng> Job<&mut Maze<G, W>> for Tuner<R> {
    fn step(&mut self, maze: &mut Maze<G, W>, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        require(scratch, maze.grid.sizes().difficulty_words())?;
        self.wanted.is_of_each = self.passes < WORK_FOR_AGREEMENT;
        let miss = self.effort.miss(self.wanted);
        if self.passes >= WORK_PER_CELL || miss <= self.cells / 16 {
            return Ok(None);
        }
        let grid = maze.grid;
        let (nodes, planes) = scratch.cut(tree::words(grid.shape()));
        let mut tree = Tree::new(grid, self.goal, nodes);
        let (mut exposure, rest) = planes.cut(effort::words(grid.shape()));
        let mut next_exposure = rest.cut(effort::words(grid.shape())).0;
        if self.is_second_plane {
            (exposure, next_exposure) = (next_exposure, exposure);
        }

        let mut work = 0;
        let proposal = propose(
            &tree,
            exposure,
            self.effort.is_under(self.wanted),
            &mut work,
            &mut self.rng,
        );
        self.spend(work);
        let Some((top, wall)) = proposal else {
            return Ok(Some(Step::Busy));
        };
        let (undo_top, cut) = tree.rehang(top, wall);
        let effort = Effort::measure(&tree, self.start, false, next_exposure);
        self.spend(effort.work);
        if effort.miss(self.wanted) >= miss {
            tree.rehang(undo_top, cut);
            return Ok(Some(Step::Busy));
        }
        let walls = maze.walls.as_mut();
        let inner = |(cell, side), is_open| {
            grid.inner_wall(cell, side)
                .filter(|&bit| walls.bit(bit) == is_open)
        };
        let bits = inner(wall, false)
            .zip(inner(cut, true))
            .ok_or(Error::Disturbed)?;
        walls.flip_bit(bits.0);
        walls.flip_bit(bits.1);
        (self.effort, self.is_second_plane) = (effort, !self.is_second_plane);
        let [opened, closed] = [wall, cut].map(|(cell, side)| (cell, grid.across(cell, side)));
        Ok(Some(Step::Swapped { opened, closed }))
    }
}

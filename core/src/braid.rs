//! Removing dead ends, which adds loops.

use rand_core::Rng;

use crate::bits::Bits;
use crate::graph::Bounds;
use crate::job::Job;
use crate::random::Choose;
use crate::{Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

impl<G: Grid, S: AsRef<[u8]> + AsMut<[u8]>> Maze<G, S> {
    /// Opens walls to remove `share` of the dead ends, chosen at random.
    ///
    /// A dead end with no inner wall to open, such as some corners of a triangular grid, stays.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # const GRID: Square = Square::of::<4, 3>();
    /// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
    /// # Recipe::new(1).build(&mut maze, &mut scratch)?;
    /// maze.braid(Fraction::ONE, &mut SeededRng::new(7));
    /// assert_eq!(Stats::of(&maze, &mut scratch)?.dead_ends, 0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn braid(&mut self, share: Fraction, rng: &mut impl Rng) {
        let mut braider = Braider::new(share, rng);
        while braider.advance(self).is_some() {}
    }
}

/// [`Maze::braid`] as a [`Job`]. A step looks at one cell, and needs no scratch.
#[derive(Clone, Debug)]
pub struct Braider<R = SeededRng> {
    pub(crate) rng: R,
    share: Fraction,
    next: Option<Cell>,
    /// The dead ends that the second pass has yet to reach; the first pass counts them.
    ahead: u32,
    /// `None` during the first pass.
    to_remove: Option<u32>,
}

impl<R: Rng> Braider<R> {
    /// Starts to remove `share` of a maze's dead ends.
    pub const fn new(share: Fraction, rng: R) -> Self {
        Self {
            rng,
            share,
            next: Some(Cell::new(0, 0)),
            ahead: 0,
            to_remove: None,
        }
    }

    fn advance(
        &mut self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
    ) -> Option<Step> {
        if self.next.is_none() && self.to_remove.is_none() {
            (self.next, self.to_remove) = (maze.first_cell(), Some(self.share.of(self.ahead)));
        }
        let (grid, cell) = (maze.grid, self.next?);
        self.next = grid.cell_after(cell);
        if !grid.has(cell) || maze.degree(cell) != 1 || maze.ways_to_loop(cell).is_empty() {
            return Some(Step::Busy);
        }
        let Some(to_remove) = self.to_remove else {
            self.ahead = self.ahead.wrapping_add(1);
            return Some(Step::Busy);
        };
        let is_chosen = self.rng.below(self.ahead) < to_remove;
        self.ahead = self.ahead.saturating_sub(1);
        if !is_chosen {
            return Some(Step::Busy);
        }
        // A wall between two dead ends removes both, and so adds fewer loops.
        let is_dead_end = |side| maze.degree(grid.across(cell, side)) == 1;
        let closed = maze.ways_to_loop(cell);
        let best = closed.retain(|side| is_dead_end(side) == (to_remove > 1));
        let side = if best.is_empty() { closed } else { best }.pick(&mut self.rng);
        let removes_two = is_dead_end(side);
        self.to_remove = Some(to_remove.saturating_sub(1 + u32::from(removes_two)));
        self.ahead = self
            .ahead
            .saturating_sub((removes_two && grid.across(cell, side) > cell).into());
        maze.walls.as_mut().raise_bit(grid.wall(cell, side));
        Some(Step::Opened(cell, grid.across(cell, side)))
    }
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, R: Rng> Job<&mut Maze<G, W>> for Braider<R> {
    fn step(&mut self, maze: &mut Maze<G, W>, _: &mut [u32]) -> Result<Option<Step>, Error> {
        Ok(self.advance(maze))
    }
}

//! How hard a maze is, and how to change that.

pub(crate) mod carver;
mod effort;
mod leveller;
mod proposal;
mod rating;
mod sketch;
mod tree;
pub(crate) mod tuner;

use effort::Effort;
pub(crate) use leveller::{Ends, Leveller};
pub use rating::{Level, Rating};
use tree::Tree;

use crate::bits::Words;
use crate::error::require;
use crate::graph::Bounds;
use crate::sizes::larger;
use crate::{Cell, Error, Fraction, Grid, Maze, Sizes};

impl Sizes {
    /// Scratch words to [measure](Maze::difficulty) or [tune](Maze::tune) difficulty.
    pub const fn difficulty_words(self) -> usize {
        // The tree, then two planes of exposure. A search borrows those to build the tree.
        let planes = effort::words(self.shape).wrapping_mul(2);
        tree::words(self.shape).wrapping_add(larger(planes, self.search_words()))
    }
}

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// How hard it is to get from `start` to `goal`, or `None` if there is no way.
    ///
    /// Solvers who know where the goal lies, but not the walls, set out for it. A *scout* always
    /// goes on from whichever cell that it has found is nearest to the goal. A *walker* takes a
    /// turning that leads nearer before one that does not, tosses a coin between equals, and
    /// backs out of a wrong one only after seeing all of it. One of each judges nearness as the
    /// crow flies, and one of each in moves. Difficulty is the share of the reachable cells that
    /// the four visit on average, scaled so that a tenth or less is 0 and nine tenths or more is 1.
    ///
    /// Where there are loops, each cell counts as lying on its shortest route to the goal.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # const GRID: Square = Square::of::<4, 3>();
    /// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
    /// # Recipe::new(1).build(&mut maze, &mut scratch)?;
    /// let score = maze.difficulty(Cell::new(0, 0), Cell::new(3, 2), &mut scratch)?;
    /// assert!(score > Some(Fraction::ZERO));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::difficulty_words`], or [`Error::Outside`].
    pub fn difficulty(
        &self,
        start: Cell,
        goal: Cell,
        scratch: &mut [u32],
    ) -> Result<Option<Fraction>, Error> {
        let Some(look) = FirstLook::of(&self.view(), start, goal, scratch)? else {
            return Ok(None);
        };
        Ok(Some(look.effort.difficulty(look.cells)))
    }
}

/// A first look at a maze, which leaves its tree and exposure in the scratch.
struct FirstLook {
    effort: Effort,
    /// The cells that can reach the goal.
    cells: u32,
    has_loops: bool,
}

impl FirstLook {
    fn of(
        maze: &Maze<impl Grid, &[u8]>,
        start: Cell,
        goal: Cell,
        scratch: &mut [u32],
    ) -> Result<Option<Self>, Error> {
        let shape = maze.grid.shape();
        require(scratch, maze.grid.sizes().difficulty_words())?;
        let (start, goal) = (maze.check(start)?, maze.check(goal)?);
        let (nodes, rest) = scratch.cut(tree::words(shape));
        let mut tree = Tree::new(maze.grid, goal, nodes);
        let (cells, has_loops) = tree.grow(maze, rest)?;
        if start != goal && tree.links(start).is_empty() {
            return Ok(None);
        }
        let effort = Effort::measure(&tree, start, false, rest.cut(effort::words(shape)).0);
        Ok(Some(Self {
            effort,
            cells,
            has_loops,
        }))
    }
}

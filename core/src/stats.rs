//! Counts that describe a maze.

use crate::graph::Bounds;
use crate::{Error, Graph, count_regions};

/// Counts that describe any graph. A perfect maze has one region and no loops.
///
/// ```
/// # use hedgerow_core::*;
/// # const GRID: Square = Square::of::<4, 3>();
/// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
/// # Recipe::new(1).build(&mut maze, &mut scratch)?;
/// let stats = Stats::of(&maze, &mut scratch)?;
/// assert_eq!((stats.regions, stats.loops), (1, 0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stats {
    /// Places to stand.
    pub cells: u32,
    /// Pairs of cells that are one move apart.
    pub passages: u32,
    /// Groups of cells that can reach one another.
    pub regions: u32,
    /// Cells with one way out.
    pub dead_ends: u32,
    /// Cells with three or more ways out.
    pub junctions: u32,
    /// Passages that could all be closed without splitting a region.
    pub loops: u32,
}

impl Stats {
    /// Counts them in `graph`.
    ///
    /// # Errors
    /// Those of [`Search::new`](crate::steps::Search::new).
    pub fn of(graph: &impl Graph, scratch: &mut [u32]) -> Result<Self, Error> {
        let mut stats = Self {
            regions: count_regions(graph, scratch)?,
            ..Self::default()
        };
        let mut exits = 0_u32;
        for cell in graph.cells() {
            let degree = graph.degree(cell);
            exits = exits.wrapping_add(degree);
            stats.cells = stats.cells.wrapping_add(1);
            stats.dead_ends = stats.dead_ends.wrapping_add((degree == 1).into());
            stats.junctions = stats.junctions.wrapping_add((degree >= 3).into());
        }
        stats.passages = exits / 2;
        stats.loops = stats
            .passages
            .wrapping_add(stats.regions)
            .saturating_sub(stats.cells);
        Ok(stats)
    }
}

//! Out-of-the-way cells.

use crate::graph::Bounds;
use crate::{Cell, Error, Graph, Search};

/// The cell with the longest path from `from`, and the moves to it. Of several, it is the last in
/// reading order. To do this a step at a time, keep the farthest that [`Searching`](crate::steps::Searching) reaches.
///
/// # Errors
/// Those of [`Search::new`], or [`Error::Outside`] if `from` is blocked.
pub fn farthest(map: &impl Graph, from: Cell, scratch: &mut [u32]) -> Result<(Cell, u32), Error> {
    let mut search = Search::new(map, [map.check(from)?], scratch)?;
    let mut best = (0, from);
    while search.step(map, scratch, |cell, distance| {
        best = best.max((distance, cell))
    }) {}
    Ok((best.1, best.0))
}

/// The cells that have just one neighbour, in reading order.
pub fn dead_ends(map: &impl Graph) -> impl Iterator<Item = Cell> + Clone {
    map.cells().filter(|&cell| map.degree(cell) == 1)
}

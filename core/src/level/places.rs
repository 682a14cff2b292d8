//! Out-of-the-way cells.

use crate::geometry::Edge;
use crate::graph::Bounds;
use crate::grid::Layout;
use crate::search::Search;
use crate::{Cell, Error, Graph, Grid, Polar};
use core::iter::successors;

/// The cell with the longest path from `from`, and the moves to it. Of several, it is the last in
/// reading order. To do this a step at a time, keep the farthest that a [`Search`] reaches.
///
/// # Errors
/// Those of [`Search::new`], or [`Error::Blocked`] for `from`.
pub fn farthest(map: &impl Graph, from: Cell, scratch: &mut [u32]) -> Result<(Cell, u32), Error> {
    let mut search = Search::new(map, [from], scratch)?;
    if !map.contains(from) {
        return Err(Error::Blocked(from));
    }
    let mut best = (0, from);
    while search.spread(map, scratch, |cell, distance| {
        best = best.max((distance, cell))
    }) {}
    Ok((best.1, best.0))
}

/// The cells that have just one neighbour, in reading order.
pub fn dead_ends(map: &impl Graph) -> impl Iterator<Item = Cell> + Clone {
    map.cells().filter(|&cell| map.degree(cell) == 1)
}

/// The side of `cell` in which an entrance can be drawn: part of the outer wall, with no other
/// cell in front of it. The edge of a hole in a mask is not one.
///
/// ```
/// # use hedgerow_core::{level::outer_edge, *};
/// let grid = Square::of::<3, 3>();
/// assert_eq!(outer_edge(&grid, Cell::new(0, 0)).map(|edge| edge.segment.end().y), Some(0));
/// assert_eq!(outer_edge(&grid, Cell::new(1, 1)), None);
/// ```
pub fn outer_edge(grid: &impl Grid, cell: Cell) -> Option<Edge> {
    let walls = grid.edges(cell).filter(|edge| edge.neighbour.is_none());
    let (cell, rows) = (
        grid.on_floor(cell, 0),
        grid.rows().checked_div(grid.floors().into())?,
    );
    if grid.kind().geometry().is_round {
        let whole = Polar::new(rows).ok()?;
        // A cell's first side faces outward.
        let outward = |&inner: &Cell| {
            Some(whole.across(inner, whole.nth_side(inner, 0)?)).filter(|&next| whole.has(next))
        };
        let is_clear = successors(Some(cell), outward)
            .skip(1)
            .all(|next| !grid.has(next));
        return grid.edges(cell).next().filter(|_| is_clear);
    }
    let down = if grid.index(cell) < grid.shape().floor_slots() / 2 {
        -1
    } else {
        1
    };
    [(0, down), (down, 0), (-down, 0), (0, -down)]
        .into_iter()
        .find_map(|(x, y)| {
            let in_front = successors(Some(cell), |cell| {
                cell.offset(x, y)
                    .filter(|next| next.x() < grid.columns() && next.y() < rows)
            });
            // Edges run clockwise, so the way out is to their left.
            let facing = |edge: &Edge| {
                let (from, to) = (edge.segment.start(), edge.segment.end());
                to.y.wrapping_sub(from.y)
                    .wrapping_mul(x)
                    .wrapping_sub(to.x.wrapping_sub(from.x).wrapping_mul(y))
            };
            let is_clear = in_front.skip(1).all(|next| !grid.has(next));
            is_clear.then(|| {
                walls
                    .clone()
                    .filter(|edge| facing(edge) > 0)
                    .max_by_key(facing)
            })?
        })
}

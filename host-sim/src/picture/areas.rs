//! Filling cells with colour.

use std::io;

use hedgerow_core::garden::Hedge;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Graph, Grid, GridKind};

use super::pen::{Pen, Stroke};
use crate::puzzle::Map;

/// Traces the outline of each place that is `chosen`; on square grids, of each run along a row.
pub fn trace(pen: &mut Pen<'_>, map: &Map<'_>, chosen: impl Fn(Cell) -> bool) -> io::Result<()> {
    match map {
        Map::Walls(maze) if maze.grid().kind() != GridKind::Square => {
            for cell in maze.cells().filter(|&cell| chosen(cell)) {
                for (nth, edge) in maze.grid().edges(cell).enumerate() {
                    if nth == 0 {
                        pen.move_to(edge.segment.start())?;
                    }
                    pen.continue_along(Stroke::from(edge.segment));
                }
            }
            Ok(())
        }
        // Two cells make a square, and its diagonal parts them.
        Map::Garden(garden) => trace_rows(pen, map, chosen, |x, y| match (x / 2, x % 2) {
            (square, 0) => [square, square],
            (square, _) if garden.hedge(Cell::new(square, y)) == Hedge::Slash => {
                [square + 1, square]
            }
            (square, _) => [square, square + 1],
        }),
        _ => trace_rows(pen, map, chosen, |x, _| [x, x]),
    }
}

/// `left_side` gives the top and the bottom of a cell's left side, in squares from the left.
fn trace_rows(
    pen: &mut Pen<'_>,
    map: &Map<'_>,
    chosen: impl Fn(Cell) -> bool,
    left_side: impl Fn(u16, u16) -> [u16; 2],
) -> io::Result<()> {
    let columns = map.columns();
    for y in 0..map.rows() {
        let mut left = 0;
        while let Some(first) = (left..columns).find(|&x| chosen(Cell::new(x, y))) {
            left = (first..columns)
                .find(|&x| !chosen(Cell::new(x, y)))
                .unwrap_or(columns);
            let ([top_left, bottom_left], [top_right, bottom_right]) =
                (left_side(first, y), left_side(left, y));
            pen.polygon([
                corner(top_left, y),
                corner(top_right, y),
                corner(bottom_right, y + 1),
                corner(bottom_left, y + 1),
            ])?;
        }
    }
    Ok(())
}

/// The top left of a square.
pub fn corner(x: u16, y: u16) -> Spot {
    Spot::new(i32::from(x) * Spot::CELL, i32::from(y) * Spot::CELL)
}

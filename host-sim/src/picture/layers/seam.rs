//! The gaps in a seam, each with the same number at both edges.

use std::io;

use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Graph, Grid};

use super::{Floor, Labels};
use crate::picture::pen::{Canvas, Ink};
use crate::picture::{route, theme};
use crate::puzzle::Opening;

/// The sides of the flat floor through which a passage crosses the seam.
pub(super) fn gaps(floor: Floor<'_>) -> Vec<Opening> {
    let (maze, grid) = (floor.maze, floor.maze.grid());
    let rows = (0..grid.flat().rows()).filter(|_| grid.is_wrapped());
    let cells = rows.flat_map(|y| [0, grid.columns() - 1].map(|x| Cell::new(x, y)));
    let gaps = cells.flat_map(|cell| {
        let from = floor.cell(cell);
        let crosses = move |to| grid.passage(from, to) == Passage::Seam && maze.is_open(from, to);
        let sides = grid.edges(from).enumerate();
        sides.filter_map(move |(side, edge)| {
            edge.neighbour
                .is_some_and(crosses)
                .then_some(Opening { cell, side })
        })
    });
    gaps.collect()
}

/// Counts the gaps of one floor after another.
#[derive(Default)]
pub(super) struct Numbers(usize);

impl Numbers {
    pub fn draw(
        &mut self,
        canvas: &mut dyn Canvas,
        Floor { flat, page, .. }: Floor<'_>,
        gaps: &[Opening],
        labels: &Labels,
    ) -> io::Result<()> {
        let grid = flat.grid();
        let at_left = gaps.iter().filter(|gap| gap.cell.x() == 0);
        let mut heights: Vec<i32> = at_left
            .filter_map(|gap| Some(route::gate(grid, gap.segment(grid)?).0.y))
            .collect();
        heights.sort_unstable();
        let ink = Ink::fill("seam", theme::for_marks(flat.look));
        // A hexagon has two gaps to a row.
        let largest: f64 = if grid.kind().geometry().sides > 4 {
            0.5
        } else {
            0.62
        };
        for y in heights {
            self.0 += 1;
            let text = self.0.to_string();
            let size = largest.min(0.8 / labels.width(&text)) * page.cell;
            for x in [-Spot::CELL / 2, grid.extent().x + Spot::CELL / 2] {
                labels.draw(canvas, ink, &text, page.place(Spot::new(x, y)), size)?;
            }
        }
        Ok(())
    }
}

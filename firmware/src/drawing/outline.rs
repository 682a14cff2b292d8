//! A cell's outline in pixels.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Grid, GridKind};

use super::view::View;
use crate::area::{Edges, moved};

/// The centre of a polar grid has the most corners: four arcs of four chords.
pub(crate) type Corners = Vec<Point, 16>;

impl View {
    /// Adds the corners of the floor of `cell`, which reaches to the middle of its walls.
    pub fn trace(&self, grid: &impl Grid, cell: Cell, corners: &mut Corners) {
        let offset = self.wall_middle();
        let mut add = |corner| _ = corners.push(moved(corner, offset, offset));
        if grid.kind().geometry().is_round {
            for edge in grid.edges(cell) {
                self.points(&edge.segment)
                    .iter()
                    .skip(1)
                    .copied()
                    .for_each(&mut add);
            }
        } else {
            grid.corners(cell).for_each(|spot| add(self.pixel(spot)));
        }
    }

    /// The floor of a square cell, which is quicker to fill than its corners.
    pub fn square_floor(&self, grid: &impl Grid, cell: Cell) -> Option<Edges> {
        let cell = grid.on_floor(cell, 0);
        let corner = |past: i32| {
            let [x, y] = [cell.x(), cell.y()].map(|place| (i32::from(place) + past) * Spot::CELL);
            Spot::new(x, y)
        };
        (grid.kind() == GridKind::Square).then(|| self.floor_between(corner(0), corner(1)))
    }

    /// The pixels of a rectangular floor with these corners.
    #[inline]
    pub fn floor_between(&self, near: Spot, far: Spot) -> Edges {
        let [near, far] =
            [near, far].map(|spot| moved(self.pixel(spot), self.wall_middle(), self.wall_middle()));
        Edges {
            left: near.x,
            top: near.y,
            right: far.x,
            bottom: far.y,
        }
    }

    /// The smallest rectangle round `cell` and its walls.
    pub fn cell_area(&self, grid: &impl Grid, cell: Cell) -> Rectangle {
        let mut corners = Corners::new();
        self.trace(grid, cell, &mut corners);
        let (floor, before) = (Edges::around(&corners), self.wall_middle());
        let after = i32::from(self.wall_width).wrapping_sub(before);
        let (near, far) = (
            moved(
                Point::new(floor.left, floor.top),
                before.wrapping_neg(),
                before.wrapping_neg(),
            ),
            moved(Point::new(floor.right, floor.bottom), after, after),
        );
        Edges {
            left: near.x,
            top: near.y,
            right: far.x,
            bottom: far.y,
        }
        .rectangle()
    }

    /// How far the middle of a wall lies from its top left pixel.
    fn wall_middle(&self) -> i32 {
        i32::from(self.wall_width / 2)
    }
}

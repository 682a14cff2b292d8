//! The lines that show a bridge or stairs in a picture that has only thin walls.

use crate::bits::Bits;
use crate::geometry::Segment;
use crate::grid::Side;
use crate::{Cell, Direction, Grid, Maze};

/// Each joins four points, in sixteenths of a cell's breadth from its centre. The second of a pair
/// is the first, turned round.
const RAIL: [(i8, i8); 4] = [(-8, -8), (-5, -4), (5, -4), (8, -8)];
const ARROWHEAD: [(i8, i8); 4] = [(-4, 2), (0, -3), (4, 2), (-4, 2)];

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// Lines to draw besides [`walls_of`](Self::walls_of): a bridge's two rails, as on a road map,
    /// and an arrowhead that points up or down the page for stairs. A flat grid has none.
    #[inline]
    pub fn marks_of(&self, cell: Cell) -> impl Iterator<Item = Segment> {
        let (grid, tunnel) = (&self.grid, self.tunnel_under(cell));
        let has_stairs = |side| {
            grid.floors() > 1
                && (grid.inner_wall(cell, side)).is_some_and(|wall| self.as_bytes().bit(wall))
        };
        let shown = match tunnel {
            Some(_) => 0b11,
            None => 0,
        } | u32::from(has_stairs(Side::UP)) << 2
            | u32::from(has_stairs(Side::DOWN)) << 3;
        let point = move |mark: u32, nth: u32| {
            let (mut x, mut y) = if mark < 2 { RAIL } else { ARROWHEAD }[nth as usize % 4];
            if mark < 2 && tunnel == Some(Direction::West) {
                (x, y) = (y, x);
            }
            let unit = grid.kind().geometry().breadth / 16;
            let scaled = |length: i8| i32::from(length).wrapping_mul(unit);
            let sign = if mark & 1 == 0 { 1 } else { -1 };
            (grid.center(cell)).moved(scaled(x).wrapping_mul(sign), scaled(y).wrapping_mul(sign))
        };
        // Four numbers for each mark, of which three are its lines.
        (0..if shown == 0 { 0 } else { 16_u32 })
            .filter(move |line| shown >> (line / 4 % 4) & 1 != 0 && line % 4 != 3)
            .map(move |line| Segment::line(point(line / 4, line), point(line / 4, line % 4 + 1)))
    }
}

//! Where the floors of a maze lie on the page, with room for their names and a seam's marks. All is in cells.

use hedgerow_core::Grid;
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;

use crate::picture::Xy;
use crate::picture::page::bounds;

/// On each side of a seam.
const SEAM_MARGIN: f64 = 0.9;
const ARROW_ROOM: f64 = 1.4;
/// So many floors go in one row, where the picture may have any shape.
const MOST_IN_ONE_ROW: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Spread {
    /// The top left of the whole, on the grid of the ground floor, and its size.
    pub first: Xy,
    pub size: Xy,
    abreast: u8,
    /// The size of one floor with its margins, and the gap to the next.
    floor: Xy,
    gap: f64,
    /// The height of the strip above a floor that holds its name.
    strip: f64,
}

impl Spread {
    /// If they must fit in some `room`, the floors are arranged to be as large as they can.
    pub fn new(grid: AnyLayout<'_>, room: Option<Xy>) -> Self {
        let ([first, cells], floors) = (bounds(grid.flat()), grid.floors());
        let side = if grid.is_wrapped() { SEAM_MARGIN } else { 0.0 };
        // An arrow at an entrance stands between a floor and its name.
        let strip = if floors > 1 {
            ARROW_ROOM + name_size(cells[0])
        } else {
            0.0
        };
        let (floor, gap) = (
            [cells[0] + 2.0 * side, cells[1] + strip],
            // A word's floors must stand farther apart than its letters.
            (cells[0] / grid.flat().mask().map_or(16.0, |_| 5.0))
                .round()
                .max(1.0),
        );
        let with = |abreast: u8| {
            let counts = [abreast, floors.div_ceil(abreast)].map(f64::from);
            Self {
                first: [first[0] - side, first[1] - strip],
                size: [0, 1].map(|axis| counts[axis] * floor[axis] + (counts[axis] - 1.0) * gap),
                abreast,
                floor,
                gap,
                strip,
            }
        };
        let Some(room) = room else {
            let root = f64::from(floors).sqrt().ceil() as u8;
            return with(if floors <= MOST_IN_ONE_ROW {
                floors
            } else {
                root
            });
        };
        let scale = |spread: &Self| (room[0] / spread.size[0]).min(room[1] / spread.size[1]);
        let largest = (1..=floors)
            .map(with)
            .max_by(|a, b| scale(a).total_cmp(&scale(b)));
        largest.unwrap_or(with(1))
    }

    /// From the ground floor to this one.
    pub fn shift(self, floor: u8) -> Xy {
        let counts = [floor % self.abreast, floor / self.abreast].map(f64::from);
        [0, 1].map(|axis| counts[axis] * (self.floor[axis] + self.gap))
    }

    /// The middle of a floor's name, and the size of its type.
    pub fn name_place(self) -> (Spot, f64) {
        let size = self.strip - ARROW_ROOM;
        let middle = [
            self.first[0] + self.floor[0] / 2.0,
            self.first[1] + size / 2.0,
        ];
        let [x, y] = middle.map(|cells| (cells * f64::from(Spot::CELL)) as i32);
        (Spot::new(x, y), size)
    }
}

/// "Ground floor" is about six times as wide as this.
fn name_size(width: f64) -> f64 {
    (width / 7.0).min(0.8).max(width / 24.0)
}

//! The name over the menu.

use embedded_graphics::primitives::Rectangle;

use crate::area::{parts, rect};
use crate::paint::{Ink, Tile};

pub const WIDTH: i32 = 56;
pub const HEIGHT: i32 = ROWS.len() as i32;

/// The ones spell HEDGEROW.
#[expect(clippy::unusual_byte_groupings, reason = "a group is a letter")]
const ROWS: [u64; 9] = [
    0b1100110_111110_1111100_0111100_111110_1111100_0111100_110000011,
    0b1100110_110000_1100110_1100110_110000_1100110_1100110_110000011,
    0b1100110_110000_1100110_1100000_110000_1100110_1100110_110000011,
    0b1100110_110000_1100110_1100000_110000_1100110_1100110_110000011,
    0b1111110_111100_1100110_1101110_111100_1111100_1100110_110010011,
    0b1100110_110000_1100110_1100110_110000_1101100_1100110_110111011,
    0b1100110_110000_1100110_1100110_110000_1100110_1100110_111101111,
    0b1100110_110000_1100110_1100110_110000_1100110_1100110_111000111,
    0b1100110_111110_1111100_0111110_111110_1100110_0111100_110000011,
];

/// Paints the name in the middle of `area`, enlarged `scale` times.
pub fn paint(tile: &mut Tile, area: Rectangle, scale: i32) {
    let (x, y, width, height) = parts(area);
    let (left, mut top) = (
        x + (width - WIDTH * scale) / 2,
        y + (height - HEIGHT * scale) / 2,
    );
    for &row in &ROWS {
        tile.within(rect(x, top, width, scale), |tile| {
            for column in (0..WIDTH).filter(|column| row >> (WIDTH - 1 - column) & 1 == 1) {
                tile.fill(rect(left + column * scale, top, scale, scale), Ink::HEDGE);
            }
        });
        top += scale;
    }
}

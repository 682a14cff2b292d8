//! Play's small pictures. Each has a shape of its own, so that none depends on colour.

use embedded_graphics::prelude::*;

use super::{Ink, Tile};
use crate::area::rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sprite {
    Player,
    Flag,
    Gem,
    Key,
    Lock,
    Spider,
    Nap,
    Mud,
    Moon,
    Star,
    NoStar,
    Stairs,
}

/// In the order of [`Sprite`]. The ones are the picture.
#[rustfmt::skip]
static ART: [([u8; Sprite::SIDE as usize], Ink); 12] = [
    ([0b0011100, 0b0111110, 0b1101011, 0b1101011, 0b1111111, 0b0111110, 0b0011100], Ink::ACTOR),
    ([0b0110000, 0b0111100, 0b0111111, 0b0111100, 0b0100000, 0b0100000, 0b1110000], Ink::GOAL),
    ([0b0000000, 0b0111110, 0b1010101, 0b0100010, 0b0010100, 0b0001000, 0b0000000], Ink::START),
    ([0b0000000, 0b0000000, 0b1110000, 0b1011111, 0b1110101, 0b0000000, 0b0000000], Ink::PATH),
    ([0b0011100, 0b0100010, 0b0100010, 0b1111111, 0b1110111, 0b1110111, 0b1111111], Ink::PATH),
    ([0b1000001, 0b0101010, 0b0011100, 0b1111111, 0b0011100, 0b0101010, 0b1000001], Ink::SPIDER),
    ([0b0000000, 0b0111110, 0b0000100, 0b0001000, 0b0010000, 0b0111110, 0b0000000], Ink::SPIDER),
    ([0b0000000, 0b0110001, 0b1001110, 0b0000000, 0b0110001, 0b1001110, 0b0000000], Ink::MUD),
    ([0b0011100, 0b0110000, 0b1100000, 0b1100000, 0b1100000, 0b0110001, 0b0011110], Ink::TEXT),
    ([0b0001000, 0b0001000, 0b1111111, 0b0111110, 0b0011100, 0b0110110, 0b0100010], Ink::PATH),
    ([0b0000000, 0b0000000, 0b0001000, 0b0010100, 0b0001000, 0b0000000, 0b0000000], Ink::FAINT_TEXT),
    ([0b0000000, 0b0001000, 0b0010100, 0b0010100, 0b0100010, 0b0111110, 0b0000000], Ink::TEXT),
];

impl Sprite {
    pub const SIDE: i32 = 7;

    pub fn paint(self, tile: &mut Tile, corner: Point, scale: i32) {
        Self::paint_nth(self as usize, tile, corner, scale);
    }

    pub(super) fn paint_nth(nth: usize, tile: &mut Tile, corner: Point, scale: i32) {
        let (Some(&(rows, ink)), side) = (ART.get(nth), Self::SIDE * scale) else {
            return;
        };
        tile.within(rect(corner.x, corner.y, side, side), |tile| {
            for (y, row) in (0..).zip(rows) {
                for x in (0..Self::SIDE).filter(|x| row >> (Self::SIDE - 1 - x) & 1 == 1) {
                    tile.fill(
                        rect(corner.x + x * scale, corner.y + y * scale, scale, scale),
                        ink,
                    );
                }
            }
        });
    }
}

//! The parts of the display that are out of date.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;

use super::Tile;
use crate::area::{overlap, rect, union};

/// A few rectangles that cover every pixel that has changed.
#[derive(Debug)]
pub(crate) struct Damage {
    display: Rectangle,
    areas: Vec<Rectangle, 12>,
    /// An area that is partly taken, and the corner of its next tile.
    in_hand: Option<(Rectangle, Point)>,
}

impl Damage {
    /// Nothing is damaged yet.
    pub fn new(display: Size) -> Self {
        Self {
            display: Rectangle::new(Point::zero(), display),
            areas: Vec::new(),
            in_hand: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.in_hand.is_none()
    }

    pub fn add_everything(&mut self) {
        self.areas.clear();
        self.in_hand = None;
        self.add(self.display);
    }

    /// Joins `area` to another if that costs no extra pixels, or if there is no room for it.
    pub fn add(&mut self, area: Rectangle) {
        let area = overlap(area, self.display);
        if area.is_zero_sized() {
            return;
        }
        let full = self.areas.is_full();
        let waste = |other: Rectangle| pixels(union(other, area)) - pixels(other) - pixels(area);
        match self.areas.iter_mut().min_by_key(|other| waste(**other)) {
            Some(other) if full || waste(*other) <= 0 => *other = union(*other, area),
            _ => _ = self.areas.push(area),
        }
    }

    /// Removes one tile's worth of the damage.
    pub fn take(&mut self) -> Option<Rectangle> {
        let (area, next) = match self.in_hand.take() {
            Some(rest) => rest,
            None => self.areas.pop().map(|area| (area, area.top_left))?,
        };
        let side = Tile::SIDE as i32;
        let tile_at = |corner: Point| overlap(rect(corner.x, corner.y, side, side), area);
        let onward = [
            Point::new(next.x + side, next.y),
            Point::new(area.top_left.x, next.y + side),
        ];
        self.in_hand = onward
            .into_iter()
            .find(|&corner| !tile_at(corner).is_zero_sized())
            .map(|corner| (area, corner));
        Some(tile_at(next))
    }
}

fn pixels(area: Rectangle) -> i32 {
    (area.size.width * area.size.height) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(damage: &mut Damage) -> Vec<Rectangle, 16> {
        core::iter::from_fn(|| damage.take()).collect()
    }

    #[test]
    fn neighbours_join_and_strangers_stay_apart() {
        let mut damage = Damage::new(Size::new(100, 100));
        damage.add(rect(0, 0, 8, 8));
        damage.add(rect(8, 0, 8, 8));
        damage.add(rect(96, 96, 8, 8));
        damage.add(rect(200, 0, 8, 8));
        assert_eq!(drain(&mut damage), [rect(96, 96, 4, 4), rect(0, 0, 16, 8)]);
    }

    #[test]
    fn a_large_area_comes_in_tiles() {
        let mut damage = Damage::new(Size::new(40, 33));
        damage.add_everything();
        assert_eq!(
            drain(&mut damage),
            [
                rect(0, 0, 32, 32),
                rect(32, 0, 8, 32),
                rect(0, 32, 32, 1),
                rect(32, 32, 8, 1)
            ]
        );
    }
}

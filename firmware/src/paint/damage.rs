//! The parts of the display that are out of date.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;

use super::Tile;
use crate::area::{overlap, parts, rect, union};

const TILE_WIDTH: i32 = Tile::SIZE.width as i32;
const TILE_HEIGHT: i32 = Tile::SIZE.height as i32;

/// A few rectangles that cover every pixel that has changed.
#[derive(Debug)]
pub(crate) struct Damage {
    display: Rectangle,
    areas: Vec<Rectangle, 12>,
    /// An area that is partly taken, and the corner of its next tile.
    in_hand: Option<(Rectangle, Point)>,
    /// The pixels that have been taken since a frame last ended.
    taken: i32,
}

impl Damage {
    /// Nothing is damaged yet.
    pub fn new(display: Size) -> Self {
        Self {
            display: Rectangle::new(Point::zero(), display),
            areas: Vec::new(),
            in_hand: None,
            taken: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.in_hand.is_none()
    }

    /// Whether a frame has been begun and not finished.
    pub fn is_mid_frame(&self) -> bool {
        self.taken > 0
    }

    /// A redraw that is under way goes on from where it is and then wraps round. If it began
    /// again at the top each time, a held button could keep it from ever reaching the bottom.
    pub fn add_everything(&mut self) {
        let waiting = self
            .areas
            .last()
            .map(|area| area.top_left)
            .filter(|_| self.is_mid_frame());
        self.areas.clear();
        let (_, _, width, height) = parts(self.display);
        let next = self
            .in_hand
            .map(|(_, next)| next)
            .or(waiting)
            .unwrap_or_default();
        let (x, y) = (next.x - next.x % TILE_WIDTH, next.y - next.y % TILE_HEIGHT);
        self.in_hand = None;
        // The last is taken first.
        for area in [
            rect(0, y, x, TILE_HEIGHT),
            rect(0, 0, width, y),
            rect(0, y + TILE_HEIGHT, width, height),
            rect(x, y, width, TILE_HEIGHT),
        ] {
            let area = overlap(area, self.display);
            if !area.is_zero_sized() {
                self.areas.push(area).ok();
            }
        }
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
        let tile_at =
            |corner: Point| overlap(rect(corner.x, corner.y, TILE_WIDTH, TILE_HEIGHT), area);
        let onward = [
            Point::new(next.x + TILE_WIDTH, next.y),
            Point::new(area.top_left.x, next.y + TILE_HEIGHT),
        ];
        self.in_hand = onward
            .into_iter()
            .find(|&corner| !tile_at(corner).is_zero_sized())
            .map(|corner| (area, corner));
        // A frame ends after a whole display's worth even if more has come, or it might never.
        self.taken += pixels(tile_at(next));
        if self.is_empty() || self.taken >= pixels(self.display) {
            self.taken = 0;
        }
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
    fn a_redraw_that_is_asked_for_again_goes_on_and_wraps_round() {
        let tiles = [
            rect(0, 0, 64, 32),
            rect(64, 0, 8, 32),
            rect(0, 32, 64, 1),
            rect(64, 32, 8, 1),
        ];
        for done in 0..tiles.len() {
            let mut damage = Damage::new(Size::new(72, 33));
            damage.add_everything();
            assert!(
                tiles[..done]
                    .iter()
                    .all(|&tile| damage.take() == Some(tile))
            );
            damage.add_everything();
            assert_eq!(
                drain(&mut damage)[..],
                [&tiles[done..], &tiles[..done]].concat()
            );
        }
    }
}

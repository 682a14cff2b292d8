//! The parts of the display that are out of date.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;

use super::{parts, rect};

/// A few rectangles that cover every pixel that has changed.
#[derive(Debug)]
pub(crate) struct Damage {
    display: Rectangle,
    areas: Vec<Rectangle, 12>,
}

impl Damage {
    /// Nothing is damaged yet.
    pub fn new(display: Size) -> Self {
        Self {
            display: Rectangle::new(Point::zero(), display),
            areas: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    pub fn add_everything(&mut self) {
        self.areas.clear();
        self.add(self.display);
    }

    /// Joins `area` to another if that costs no extra pixels, or if there is no room for it.
    pub fn add(&mut self, area: Rectangle) {
        let area = area.intersection(&self.display);
        if area.is_zero_sized() {
            return;
        }
        let full = self.areas.is_full();
        let waste = |other: Rectangle| pixels(union(other, area)) - pixels(other) - pixels(area);
        match self.areas.iter_mut().min_by_key(|other| waste(**other)) {
            Some(other) if full || waste(*other) <= 0 => *other = union(*other, area),
            _ => self.areas.extend([area]),
        }
    }

    /// Removes a damaged area of about `most` pixels at most: whole rows, eight at a time.
    pub fn take(&mut self, most: i32) -> Option<Rectangle> {
        let (x, y, width, height) = parts(self.areas.pop()?);
        let rows = ((most / width) & !7).max(8).min(height);
        if rows < height {
            self.areas.extend([rect(x, y + rows, width, height - rows)]);
        }
        Some(rect(x, y, width, rows))
    }
}

fn pixels(area: Rectangle) -> i32 {
    (area.size.width * area.size.height) as i32
}

/// The smallest rectangle that holds both.
pub(crate) fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    let near = a.top_left.component_min(b.top_left);
    let far = (a.top_left + a.size).component_max(b.top_left + b.size);
    rect(near.x, near.y, far.x - near.x, far.y - near.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(damage: &mut Damage, most: i32) -> Vec<Rectangle, 16> {
        core::iter::from_fn(|| damage.take(most)).collect()
    }

    #[test]
    fn neighbours_join_and_strangers_stay_apart() {
        let mut damage = Damage::new(Size::new(100, 100));
        damage.add(rect(0, 0, 8, 8));
        damage.add(rect(8, 0, 8, 8));
        damage.add(rect(96, 96, 8, 8));
        damage.add(rect(200, 0, 8, 8));
        assert_eq!(
            drain(&mut damage, 1000),
            [rect(96, 96, 4, 4), rect(0, 0, 16, 8)]
        );
    }

    #[test]
    fn a_large_area_comes_in_bands() {
        let mut damage = Damage::new(Size::new(100, 20));
        damage.add_everything();
        assert_eq!(
            drain(&mut damage, 1700),
            [rect(0, 0, 100, 16), rect(0, 16, 100, 4)]
        );
    }
}

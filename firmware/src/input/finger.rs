//! Taps and swipes, from the places at which a touch screen reports a finger.

use embedded_graphics::prelude::*;

use super::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap(Point),
    /// The finger has set off this way, and holds that direction until it turns or lifts.
    Swipe(Button),
    Lift,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Finger {
    /// Where it came down, or where it last completed a swipe's length.
    anchor: Option<Point>,
    pub direction: Option<Button>,
}

impl Finger {
    /// Takes a reading. A move of `swipe` pixels is no longer a tap.
    pub fn sample(&mut self, place: Option<Point>, swipe: u32) -> Option<Gesture> {
        let Some(place) = place else {
            let anchor = self.anchor.take()?;
            return Some(match self.direction.take() {
                Some(_) => Gesture::Lift,
                None => Gesture::Tap(anchor),
            });
        };
        let anchor = *self.anchor.get_or_insert(place);
        let (across, down) = (place.x.abs_diff(anchor.x), place.y.abs_diff(anchor.y));
        if across.max(down) < swipe {
            return None;
        }
        let direction = match across > down {
            true if place.x < anchor.x => Button::Left,
            true => Button::Right,
            false if place.y < anchor.y => Button::Up,
            false => Button::Down,
        };
        self.anchor = Some(place);
        (self.direction.replace(direction) != Some(direction)).then_some(Gesture::Swipe(direction))
    }
}

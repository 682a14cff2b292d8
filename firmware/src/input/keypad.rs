//! The way from bouncing contacts to presses.

use super::Button;

/// A contact counts as open once it has read open for this long.
const RELEASE_MS: u32 = 20;

/// Debounces the buttons. A press counts at its first edge, so that adds no delay.
#[derive(Debug, Default)]
pub(crate) struct Keypad([Contact; 5]);

#[derive(Clone, Copy, Debug, Default)]
struct Contact {
    is_down: bool,
    open_since: Option<u32>,
}

impl Keypad {
    /// Takes a reading of one contact, and gives its new state if that has changed.
    pub fn sample(&mut self, button: Button, now: u32, is_closed: bool) -> Option<bool> {
        let contact = &mut self.0[button as usize];
        if is_closed {
            contact.open_since = None;
        } else if now.wrapping_sub(*contact.open_since.get_or_insert(now)) < RELEASE_MS {
            return None;
        }
        (core::mem::replace(&mut contact.is_down, is_closed) != is_closed).then_some(is_closed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounces_on_both_edges_make_one_press_even_as_the_clock_wraps() {
        for start in [0, u32::MAX - 115] {
            let mut keypad = Keypad::default();
            let is_closed = |time| matches!(time, 10 | 12 | 15..=100 | 103 | 109 | 200..=210);
            let changes = (0..300).filter_map(|time| {
                Some((
                    time,
                    keypad.sample(Button::Up, start.wrapping_add(time), is_closed(time))?,
                ))
            });
            assert!(changes.eq([(10, true), (130, false), (200, true), (231, false)]));
        }
    }
}

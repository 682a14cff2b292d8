//! The five buttons, and the way from bouncing contacts to presses.

/// One of the five buttons that drive the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Button {
    /// Moves up.
    Up,
    /// Moves down.
    Down,
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Opens a screen, asks for a hint, or goes back to the menu.
    Select,
}

impl Button {
    /// Every button, in the order in which [`Runner::poll`](crate::Runner::poll) takes their states.
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Select];
}

/// A contact counts as open once it has read open for this long.
const RELEASE_MS: u32 = 20;
const FIRST_REPEAT_MS: u32 = 300;
const REPEAT_MS: u32 = 100;

/// Debounces the buttons, and repeats a direction while it is held.
///
/// A press counts at its first edge, so debouncing adds no delay.
#[derive(Debug, Default)]
pub(crate) struct Keypad([Option<Hold>; 5]);

#[derive(Clone, Copy, Debug)]
struct Hold {
    last_press: u32,
    until_repeat: u32,
    open_since: Option<u32>,
}

impl Keypad {
    /// Takes a reading of the contacts, and yields the presses that it amounts to.
    pub fn sample(&mut self, now: u32, closed: [bool; 5]) -> impl Iterator<Item = Button> + use<> {
        let mut pressed = [None; 5];
        for (index, button) in Button::ALL.into_iter().enumerate() {
            let repeats = button != Button::Select;
            if is_press(&mut self.0[index], now, closed[index], repeats) {
                pressed[index] = Some(button);
            }
        }
        pressed.into_iter().flatten()
    }
}

fn is_press(state: &mut Option<Hold>, now: u32, closed: bool, repeats: bool) -> bool {
    let until_repeat = match (state.as_mut(), closed) {
        (None, false) => return false,
        (None, true) => FIRST_REPEAT_MS,
        (Some(hold), false) => {
            if now.wrapping_sub(*hold.open_since.get_or_insert(now)) >= RELEASE_MS {
                *state = None;
            }
            return false;
        }
        (Some(hold), true) => {
            hold.open_since = None;
            if !repeats || now.wrapping_sub(hold.last_press) < hold.until_repeat {
                return false;
            }
            REPEAT_MS
        }
    };
    *state = Some(Hold {
        last_press: now,
        until_repeat,
        open_since: None,
    });
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times after `start` at which `button` is pressed, sampled each millisecond for 700.
    fn presses(button: Button, start: u32, closed: impl Fn(u32) -> bool) -> heapless::Vec<u32, 16> {
        let mut keypad = Keypad::default();
        (0..700)
            .filter(|&time| {
                let contacts = Button::ALL.map(|other| other == button && closed(time));
                keypad
                    .sample(start.wrapping_add(time), contacts)
                    .eq([button])
            })
            .collect()
    }

    #[test]
    fn bounces_on_both_edges_make_one_press() {
        let bouncing = |time| matches!(time, 10 | 12 | 15..=100 | 103 | 109 | 200..=210);
        assert_eq!(presses(Button::Up, 0, bouncing), [10, 200]);
    }

    #[test]
    fn a_held_direction_repeats_even_as_the_clock_wraps() {
        for start in [0, u32::MAX - 350] {
            assert_eq!(
                presses(Button::Left, start, |time| time < 550),
                [0, 300, 400, 500]
            );
        }
    }

    #[test]
    fn select_does_not_repeat() {
        assert_eq!(presses(Button::Select, 0, |_| true), [0]);
    }
}

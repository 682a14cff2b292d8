//! From contacts, sticks and fingers to presses of the five buttons.

mod finger;
mod keypad;
mod stick;

pub(crate) use finger::{Finger, Gesture};
pub(crate) use keypad::Keypad;
pub use stick::Stick;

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
    /// Opens a screen, pauses the game, or goes back to the menu.
    Select,
}

impl Button {
    /// Every button, in the order in which [`Runner::poll`](crate::Runner::poll) takes their states.
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Select];
}

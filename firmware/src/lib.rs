//! Draws and plays mazes on any [`embedded_graphics`] display, with no heap and no frame buffer.
//!
//! | To | Use |
//! |---|---|
//! | draw a maze or a tile map in a program of your own | [`MazeDrawing`], and the rest of [`drawing`] |
//! | run Hedgerow's app on a board | [`Runner`], [`Theme`], and [`display`] for your driver |
//! | drive it with fewer buttons, a stick or a finger | [`Controls`], [`Stick`] |
//! | keep Play's progress in flash | [`save`] |
//! | drive that app yourself, as the simulator does | [`App`], [`Button`] |
//!
//! With the `defmt` feature, the app logs errors and the settings that reproduce each maze.

#![cfg_attr(not(test), no_std)]

mod app;
mod area;
mod clock;
pub mod display;
pub mod drawing;
mod game;
mod input;
mod paint;
mod runner;
pub mod save;
#[cfg(test)]
mod test_display;
mod walls;
pub mod wiring;

pub use app::{App, Controls, Screen, Screens};
pub use display::Panel;
pub use drawing::{MazeDrawing, MazeStyle};
pub use input::{Button, Stick};
pub use paint::Theme;
pub use runner::Runner;

/// Logs through defmt, if that feature is on.
macro_rules! log {
    ($level:ident, $($message:tt)*) => {
        #[cfg(feature = "defmt")]
        defmt::$level!($($message)*);
    };
}
use log;

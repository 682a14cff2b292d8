//! The formats of mazes and masks, one to a file or folder. They read and write any stream.

mod arrays;
mod beside;
mod cell_walls;
mod drawing;
pub mod garden;
mod grid;
mod headless;
pub mod json;
mod labels;
mod lines;
mod marks;
pub mod mask;
mod matrix;
mod moving_ai;
pub mod original;
mod packed;
mod reading;
pub mod robot;
pub mod scenarios;
mod sheet;
mod source;
mod symbols;
mod table;
mod wrapping;
pub mod write;

use hedgerow_core::Fraction;

pub use lines::{Line, Lines, Text};
pub use reading::{Question, Reading};
pub use source::{Format, Options, Source};

/// A fraction as the number that users type.
pub fn decimal(fraction: Fraction) -> f64 {
    f64::from(fraction.thousandths()) / 1000.0
}

#[cfg(test)]
pub mod testing;

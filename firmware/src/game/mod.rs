//! The rules of Play. They know no pixels, and use only the core's public API.

mod board;
mod controls;
mod furnish;
mod plan;
mod spider;
mod steering;
mod walker;
mod world;

pub use board::Thing;
pub use furnish::Furnisher;
pub use plan::{Lesson, MOST_CELLS, Plan, corners};
#[cfg(test)]
pub use steering::tests::buttons_to;
pub use walker::Walker;
pub use world::{State, World};

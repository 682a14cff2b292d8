//! From the settings of `generate` to a finished file.

mod advice;
mod binding;
mod building;
mod command_line;
pub mod config;
mod cutting;
mod dungeon;
mod job;
mod order;
pub mod settings;
pub mod shape;
mod sizing;
mod solid;
pub mod values;

pub use binding::bind;
pub use job::{Inputs, Job};
pub use order::Order;

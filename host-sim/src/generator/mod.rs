//! From the settings of `generate` to a finished file.

mod advice;
mod command_line;
pub mod config;
mod dungeon;
mod job;
mod order;
pub mod settings;
pub mod shape;
mod sizing;
pub mod values;

pub use job::Job;
pub use order::Order;

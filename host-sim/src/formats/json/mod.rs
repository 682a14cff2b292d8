//! Mazes as JSON.

mod read;
mod write;

pub use read::read;
pub use write::write;

const VERSION: u64 = 1;

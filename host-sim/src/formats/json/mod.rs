//! Mazes as JSON.

mod read;
mod write;

pub use read::read;
pub use write::write;

/// Version 2 adds `openings`, and version 3 layouts. A maze is written in the first that holds it.
const VERSION: u64 = 3;

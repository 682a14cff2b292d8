//! Mazes as JSON.

mod read;
mod write;

pub use read::read;
pub use write::write;

/// Version 2 adds `openings`. A maze with none is written as version 1.
const VERSION: u64 = 2;

//! Files, signals and the terminal.

mod draft;
pub mod files;
pub mod output;
pub mod progress;
pub mod signals;

//! Files, signals and the terminal.

mod draft;
pub mod files;
pub mod lock;
pub mod output;
mod permissions;
pub mod progress;
pub mod signals;

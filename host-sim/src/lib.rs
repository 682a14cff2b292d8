//! The `hedgerow` command: a maze generator, solver and simulator. Run `hedgerow --help`.
//!
//! This package promises no library API. Its hidden items serve the binary and the fuzzers, and
//! may change in any release. For a library, use `hedgerow-core`.

// These know no files and no terminal, so that a browser can run them too.
mod feedback;
mod formats;
mod generator;
mod limits;
mod picture;
mod puzzle;

mod commands;
#[doc(hidden)]
pub mod fuzzing;
mod system;

#[doc(hidden)]
pub use commands::main;

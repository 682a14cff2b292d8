//! The `hedgerow` command: a maze generator, solver and simulator. Run `hedgerow --help`.
//!
//! This package promises no library API. Its hidden items serve the binary, the browser page and
//! the fuzzers, and may change in any release. For a library, use `hedgerow-core`.

// A browser has no use for the parts that serve only other commands.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// These know no files and no terminal, so that a browser can run them too.
mod feedback;
mod fields;
mod flash;
mod formats;
mod generator;
mod limits;
mod picture;
mod pixels;
mod puzzle;
mod scan;
mod simulator;
mod solid;

#[doc(hidden)]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[doc(hidden)]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod system;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use commands::main;

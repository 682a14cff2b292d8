//! Helpers for the tests that cross crates.

mod binary;
mod desk;
#[cfg(feature = "emulators")]
mod image;
mod manual;
mod mms;
mod picture;
mod solution;

use std::path::Path;
use std::time::{Duration, Instant};

pub use binary::{Running, hedgerow, hedgerow_path, stdout_of};
pub use desk::Desk;
#[cfg(feature = "emulators")]
pub use image::Image;
pub use manual::{Block, ShellExample};
pub use mms::{Mms, MmsRun};
pub use picture::Picture;
pub use solution::Solution;

/// The top folder of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// Tries `attempt` until it gives a value. Panics with `what` if that takes a minute.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The Rust code in the manual, run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/games.md")]
#[doc = include_str!("../../../docs/dungeon.md")]
#[doc = include_str!("../../../docs/micromouse.md")]
#[doc = include_str!("../../../docs/explorer.md")]
#[doc = include_str!("../../../docs/porting.md")]
#[doc = include_str!("../../../docs/drawing.md")]
struct Manual;

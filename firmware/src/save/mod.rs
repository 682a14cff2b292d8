//! Play's progress, and a [`Store`] that keeps it in flash.
//!
//! A board makes a store in some spare flash, and adds one line to its main loop:
//!
//! ```
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
//! use embedded_storage::nor_flash::NorFlash;
//! use hedgerow_firmware::save::{Error, Store};
//! use hedgerow_firmware::{Panel, Runner};
//!
//! # type Oled = MockDisplay<BinaryColor>;
//! # fn now() -> u32 { 0 }
//! # fn held() -> [bool; 5] { [false; 5] }
//! fn run(mut panel: Panel<Oled>, flash: impl NorFlash, seed: u64) -> Result<(), Error> {
//!     let mut store = Store::new(flash, 0x1f_c000..0x20_0000)?;
//!     let mut runner = Runner::new(&panel, seed);
//!     loop {
//!         runner.keep_progress(&mut store);
//!         runner.poll(&mut panel, now(), held());
//!     }
//! }
//! ```

mod progress;
mod store;
#[cfg(test)]
pub(crate) mod tests;

use core::fmt;

pub(crate) use progress::CHECKSUM;
pub use progress::Progress;
pub use store::Store;

/// Why progress could not be read or saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a saved game.
    NotAGame,
    /// The saved game has the wrong length or checksum.
    Damaged,
    /// A later release saved the game, in a format that this one does not know.
    Newer,
    /// A store's range is not two or more whole erase blocks of the flash, and 512 bytes.
    BadRange,
    /// The flash gave an error, or did not keep what was written.
    Flash,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotAGame => "it is not a saved game",
            Self::Damaged => "the saved game is damaged",
            Self::Newer => "the game was saved by a newer Hedgerow",
            Self::BadRange => {
                "a store needs two or more whole erase blocks, and 512 bytes, inside the flash"
            }
            Self::Flash => "the flash failed",
        })
    }
}

impl core::error::Error for Error {}

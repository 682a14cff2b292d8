//! What is particular to the RP2040.

use core::ops::Range;

pub use rp2040_hal as hal;

/// The loader for the Pico's own flash chip. The generic one would read it faster than it allows.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// Where progress is kept: the end of a Pico's 2 MiB. `memory.x` keeps images out of it.
pub const SAVES: Range<u32> = 0x1f_c000..0x20_0000;
/// Where the 256 bytes lie that set the flash up for fast reading.
pub const FLASH_SETUP: u32 = 0x1000_0000;

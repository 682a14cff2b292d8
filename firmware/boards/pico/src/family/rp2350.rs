//! What is particular to the RP2350.

use core::ops::Range;

pub use rp235x_hal as hal;

use hal::block::ImageDef;

/// The boot ROM runs an image only if it finds this near the start.
#[unsafe(link_section = ".start_block")]
#[used]
static IMAGE_DEF: ImageDef = ImageDef::secure_exe();

/// Where progress is kept. It leaves out the last sector of a Pico 2's 4 MiB, which a UF2 file from
/// picotool may erase. `memory.x` keeps images out of it.
pub const SAVES: Range<u32> = 0x3f_b000..0x3f_f000;
/// The boot RAM, where the ROM leaves the 256 bytes that set the flash up for fast reading.
pub const FLASH_SETUP: u32 = 0x400e_0000;

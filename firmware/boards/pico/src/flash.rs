//! The board's flash, written through the boot ROM as the RP2040 datasheet's 2.8.3.1.3 describes.
//! The RP2350's ROM has the same routines.
//!
//! The `rp2040-flash` crate does the same, but brings a second, older copy of the HAL.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

use crate::family::{FLASH_SETUP, SAVES, hal::rom_data};

/// The address at which flash is read.
const XIP_BASE: u32 = 0x1000_0000;

/// Only this crate makes one, and it uses neither the second core nor DMA from flash.
pub struct Flash(pub(crate) ());

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, address) in bytes.iter_mut().zip(XIP_BASE + offset..) {
            // SAFETY: the address is inside the flash, which is always mapped outside `change`.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        SAVES.end as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 256;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        change(from, (to - from) as usize, core::ptr::null())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        change(offset, bytes.len(), bytes.as_ptr())
    }
}

/// All that runs while the flash cannot be read.
struct Routines {
    connect: unsafe extern "C" fn(),
    exit_xip: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
    /// The boot loader, which brings back the fast way of reading.
    enter_xip: unsafe extern "C" fn(),
}

/// Writes `data`, or erases if that is null.
#[inline(never)]
fn change(offset: u32, length: usize, data: *const u8) -> Result<(), NorFlashErrorKind> {
    let is_in_flash = data.addr() >> 28 == XIP_BASE as usize >> 28;
    if offset < SAVES.start || is_in_flash {
        return Err(NorFlashErrorKind::OutOfBounds);
    }
    let mut boot2 = [0_u32; 64];
    for (nth, word) in boot2.iter_mut().enumerate() {
        // SAFETY: the boot loader's 256 bytes are there. The RP2350's boot RAM is read by words.
        *word = unsafe { (FLASH_SETUP as *const u32).add(nth).read_volatile() };
    }
    let routines = Routines {
        connect: rom_data::connect_internal_flash::ptr(),
        exit_xip: rom_data::flash_exit_xip::ptr(),
        erase: rom_data::flash_range_erase::ptr(),
        program: rom_data::flash_range_program::ptr(),
        flush_cache: rom_data::flash_flush_cache::ptr(),
        // SAFETY: the loader runs from any address and returns to its caller. The low bit means Thumb.
        enter_xip: unsafe {
            core::mem::transmute::<*const u8, unsafe extern "C" fn()>(
                boot2.as_ptr().cast::<u8>().add(1),
            )
        },
    };
    // The copy must be in memory before it is run.
    cortex_m::asm::dsb();
    // SAFETY: no interrupt runs, and neither the data nor the code is in flash.
    cortex_m::interrupt::free(|_| unsafe { change_from_ram(&routines, offset, length, data) });
    Ok(())
}

/// It calls nothing but `routines`, since even an inlined helper could be left in flash.
#[inline(never)]
#[unsafe(link_section = ".data.ram_func")]
unsafe fn change_from_ram(routines: &Routines, offset: u32, length: usize, data: *const u8) {
    // A block size that no range has, so that the ROM erases by sectors.
    const NO_BLOCKS: u32 = 1 << 31;
    // SAFETY: this is the datasheet's order of calls.
    unsafe {
        (routines.connect)();
        (routines.exit_xip)();
        if data as usize == 0 {
            (routines.erase)(offset, length, NO_BLOCKS, 0);
        } else {
            (routines.program)(offset, data, length);
        }
        (routines.flush_cache)();
        (routines.enter_xip)();
    }
}

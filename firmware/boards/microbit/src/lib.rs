//! What the measurements on QEMU's micro:bit share.

#![no_std]

pub mod mazes;

use core::hint::black_box;

use semihosting::io::Write;

const TIMER: usize = 0x4000_8000;
const START: usize = 0x000;
const CLEAR: usize = 0x00C;
const CAPTURE: usize = 0x040;
const BIT_MODE: usize = 0x508;
const PRESCALER: usize = 0x510;
const CAPTURED: usize = 0x540;

/// What `work` gives, and how many instructions it took, under `-icount shift=7`.
#[inline(never)]
pub fn count_instructions<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let register = |offset| (TIMER + offset) as *mut u32;
    for (offset, value) in [(BIT_MODE, 3), (PRESCALER, 0), (START, 1), (CLEAR, 1)] {
        // SAFETY: these are TIMER0's registers, and nothing else uses it.
        unsafe { register(offset).write_volatile(value) };
    }
    let result = black_box(black_box(work)());
    // SAFETY: as above.
    let ticks = unsafe {
        register(CAPTURE).write_volatile(1);
        register(CAPTURED).read_volatile()
    };
    // An instruction takes 128 ns, and the timer runs at 16 MHz.
    (result, (u64::from(ticks) * 1000 / 2048) as u32)
}

/// Writes two results and then the bytes of static RAM and of stack to standard output, as little-endian words. It needs
/// no logger, which would swamp the size of a small image.
pub fn exit_with_report(first: u32, second: u32) -> ! {
    let (statics, stack) = ram_used();
    let report = [first, second, statics as u32, stack as u32].map(u32::to_le_bytes);
    let written =
        semihosting::io::stdout().and_then(|mut out| out.write_all(report.as_flattened()));
    semihosting::process::exit(written.is_err().into())
}

/// Bytes of RAM that hold statics, and the most that the stack has ever taken.
pub fn ram_used() -> (usize, usize) {
    const RAM_START: usize = 0x2000_0000;
    const PAINT: u32 = 0xCCCC_CCCC;
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let (bottom, top) = (
        &raw const _stack_end as usize,
        &raw const _stack_start as usize,
    );
    // SAFETY: the addresses are aligned and in RAM, which start-up has painted.
    let is_painted = |address: usize| unsafe { (address as *const u32).read_volatile() } == PAINT;
    let mut deepest = bottom;
    while deepest < top && is_painted(deepest) {
        deepest += size_of::<u32>();
    }
    (bottom - RAM_START, top - deepest)
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::process::exit(1)
}

//! `core-alone` without the core: the vector table, start-up and the report.

#![no_std]
#![no_main]

use core::hint::black_box;

#[cortex_m_rt::entry]
fn main() -> ! {
    hedgerow_microbit::exit_with_report(black_box(0), black_box(0))
}

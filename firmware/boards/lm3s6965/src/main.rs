//! Hedgerow on QEMU's `lm3s6965evb`: a 128×64 grey OLED and five buttons.
//!
//! It is written for the emulator: real silicon would also need its peripheral clocks enabled.
#![no_std]
#![no_main]

mod oled;
mod registers;

use core::sync::atomic::{AtomicU32, Ordering};

use cortex_m::peripheral::syst::SystClkSource;
use hedgerow_firmware::{Panel, Runner, Theme};
use semihosting::experimental::time::SystemTime;
use {defmt_semihosting as _, panic_probe as _};

use oled::Oled;
use registers::{Pin, Port};

const SYSTICK_KHZ: u32 = 12_500;

/// Up, down, left, right and select: QEMU's arrow keys and left Ctrl.
const BUTTONS: [Pin; 5] = [
    Port::E.pin(0),
    Port::E.pin(1),
    Port::E.pin(2),
    Port::E.pin(3),
    Port::F.pin(1),
];

static MILLISECONDS: AtomicU32 = AtomicU32::new(0);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut systick = defmt::unwrap!(cortex_m::Peripherals::take()).SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTICK_KHZ - 1);
    systick.enable_interrupt();
    systick.enable_counter();

    for button in BUTTONS {
        // QEMU reads a button as pressed until its pin has been high once.
        button.drive(true);
        button.release();
    }

    // The chip has no source of entropy; the host's clock stands in.
    let since_1970 = SystemTime::now()
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default();
    let mut panel = Panel::new(Oled::new(), Theme::grey())
        .on_init(Oled::init)
        .on_frame(Oled::flush);
    let mut runner = Runner::new(&panel, since_1970.as_secs());
    loop {
        let now = MILLISECONDS.load(Ordering::Relaxed);
        if !runner.poll(&mut panel, now, BUTTONS.map(Pin::is_low)) {
            cortex_m::asm::wfi();
        }
    }
}

#[cortex_m_rt::exception]
fn SysTick() {
    MILLISECONDS.store(
        MILLISECONDS.load(Ordering::Relaxed).wrapping_add(1),
        Ordering::Relaxed,
    );
}

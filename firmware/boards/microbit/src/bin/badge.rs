//! The `badge` game, played over the micro:bit's USB serial port at 115,200 baud.

#![no_std]
#![no_main]

#[path = "../../../../examples/badge/console.rs"]
mod console;
#[path = "../../../../examples/badge/game.rs"]
mod game;
#[path = "../../../../examples/badge/picture.rs"]
mod picture;

use core::fmt::{self, Write};
use core::iter::repeat_with;

use nrf51_pac::{Peripherals, UART0};
use {cortex_m as _, defmt_semihosting as _};

/// The pins that lead to the board's USB chip.
const TX_PIN: usize = 24;
const RX_PIN: usize = 25;

#[derive(Clone, Copy)]
struct Serial<'a>(&'a UART0);

impl Serial<'_> {
    fn read(self) -> u8 {
        while self.0.events_rxdrdy.read().bits() == 0 {}
        self.0.events_rxdrdy.reset();
        self.0.rxd.read().rxd().bits()
    }
}

impl Write for Serial<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: any byte may be sent.
            self.0.txd.write(|txd| unsafe { txd.txd().bits(byte) });
            while self.0.events_txdrdy.read().bits() == 0 {}
            self.0.events_txdrdy.reset();
        }
        Ok(())
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    let (pins, uart) = (&chip.GPIO, &chip.UART0);
    pins.outset.write(|set| set.pin24().set_bit());
    pins.pin_cnf[TX_PIN].write(|pin| pin.dir().output());
    pins.pin_cnf[RX_PIN].write(|pin| pin.input().connect());
    uart.baudrate.write(|rate| rate.baudrate().baud115200());
    // SAFETY: these are the numbers of pins, and 1 starts a task.
    unsafe {
        uart.pseltxd.write(|pin| pin.bits(TX_PIN as u32));
        uart.pselrxd.write(|pin| pin.bits(RX_PIN as u32));
        uart.enable.write(|uart| uart.enable().enabled());
        uart.tasks_starttx.write(|task| task.bits(1));
        uart.tasks_startrx.write(|task| task.bits(1));
    }
    let mut serial = Serial(uart);
    for seed in (1..).step_by(1000) {
        let outcome = console::play(seed, repeat_with(move || serial.read()), &mut serial);
        let (statics, stack) = hedgerow_microbit::ram_used();
        write!(
            serial,
            "{outcome:?}, in {} bytes of RAM. Press a key.\r\n",
            statics + stack
        )
        .ok();
        serial.read();
    }
    unreachable!()
}

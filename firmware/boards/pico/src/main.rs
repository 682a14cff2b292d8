//! The image for every RP2040 board. `hedgerow uf2` tells it the wiring.
#![no_std]
#![no_main]

use hedgerow_firmware::wiring::Wiring;

#[rp2040_hal::entry]
fn main() -> ! {
    hedgerow_pico::wired::run(Wiring::RP2040)
}

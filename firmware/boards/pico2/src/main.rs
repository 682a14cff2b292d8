//! The image for every RP2350 board. `hedgerow uf2` tells it the wiring.
#![no_std]
#![no_main]

use hedgerow_firmware::wiring::Wiring;

#[rp235x_hal::entry]
fn main() -> ! {
    hedgerow_pico::wired::run(Wiring::RP2350)
}

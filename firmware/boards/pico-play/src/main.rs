//! The game alone, on a Pico with a 128×64 SSD1306. What an image does not name takes no flash.
#![no_std]
#![no_main]

use hedgerow_firmware::{Runner, Screen, Screens, wiring::Display};
use hedgerow_pico::link::{I2c, I2cLink, Wire};
use hedgerow_pico::{Buttons, Chip, oled};
use ssd1306::{Ssd1306, prelude::*};

const SDA: u8 = 4;
const SCL: u8 = 5;
const ADDRESS: u8 = 0x3c;
/// Up, down, left, right and select, each wired to ground.
const BUTTONS: [u8; 5] = [2, 18, 16, 20, 3];

#[rp2040_hal::entry]
fn main() -> ! {
    let (mut chip, buses) = Chip::start();
    let mut i2c = I2c::new(buses.i2c0, SDA, SCL, &mut chip);
    let mut link = I2cLink(&mut i2c, ADDRESS);
    let mut driver = Ssd1306::new(Wire(&mut link), DisplaySize128x64, DisplayRotation::Rotate0);
    let mut pages = [[0; _]; _];
    let mut panel = oled::panel(&mut driver, &mut pages, Display::SSD1306);
    let mut buttons = Buttons::new(BUTTONS.map(Some), false, &mut chip);
    let mut runner = Runner::new(&panel, chip.entropy);
    runner.set_screens(Screens::only(&[Screen::PLAY]));
    chip.run(&mut runner, &mut panel, |_, _| buttons.held())
}

//! Hedgerow on a Pico with a 128×64 SH1106 on I2C: SDA on GP4, SCL on GP5.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use hedgerow_firmware::{Panel, Screens, Theme};
use hedgerow_pico::{Pico, buttons, i2c::OledBus};
use sh1106::{Builder, mode::GraphicsMode};

const ADDRESS: u8 = 0x3c;
/// What the driver sets at the start, so setting it again changes nothing.
const CONTRAST: u8 = 0x80;

#[rp2040_hal::entry]
fn main() -> ! {
    let (pico, mut buses) = Pico::start();
    let pins = buses.pins;
    let wires = (pins.gpio4.reconfigure(), pins.gpio5.reconfigure());
    let bus = OledBus::new(buses.i2c, wires, &mut buses.resets, &buses.clocks);
    let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
    let oled: GraphicsMode<_> = Builder::new()
        .with_i2c_addr(ADDRESS)
        .connect_i2c(bus)
        .into();
    let mut panel = Panel::new(oled, theme)
        .on_init(|oled| oled.init())
        .on_frame(|oled| oled.flush())
        .on_check(|oled| oled.set_contrast(CONTRAST));
    pico.run(&mut panel, buttons!(pins), Screens::ALL)
}

//! Hedgerow on a Pico with a 240×240 ST7789 on SPI, wired as the Waveshare Pico-LCD-1.3.
#![no_std]
#![no_main]

use embedded_hal::{digital::PinState, spi::MODE_0};
use embedded_hal_bus::spi::ExclusiveDevice;
use hedgerow_firmware::{Panel, Theme};
use hedgerow_pico::{Pico, buttons};
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use mipidsi::{Builder, interface::SpiInterface, models::ST7789};
use rp2040_hal::{Clock, Spi, fugit::RateExtU32, gpio::FunctionSpi};

#[rp2040_hal::entry]
fn main() -> ! {
    let (pico, mut buses) = Pico::start();
    let pins = buses.pins;
    let data_or_command = pins.gpio8.into_push_pull_output();
    let chip_select = pins.gpio9.into_push_pull_output();
    let clock = pins.gpio10.into_function::<FunctionSpi>();
    let data = pins.gpio11.into_function::<FunctionSpi>();
    let reset = pins.gpio12.into_push_pull_output();
    let _backlight = pins.gpio13.into_push_pull_output_in_state(PinState::High);

    let spi = Spi::<_, _, _, 8>::new(buses.spi, (data, clock));
    let spi = spi.init(
        &mut buses.resets,
        buses.clocks.peripheral_clock.freq(),
        32.MHz(),
        MODE_0,
    );
    let Ok(spi) = ExclusiveDevice::new(spi, chip_select, buses.timer);
    let mut buffer = [0; 256];
    let display = Builder::new(ST7789, SpiInterface::new(spi, data_or_command, &mut buffer))
        .display_size(240, 240)
        .display_offset(0, 0)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .color_order(ColorOrder::Rgb)
        .invert_colors(ColorInversion::Inverted)
        .reset_pin(reset)
        .init(&mut buses.timer);
    // Nothing answers on this bus, so only a size or offset that the controller lacks can fail.
    let display = defmt::unwrap!(display.ok(), "the size and offset do not fit an ST7789");
    pico.run(&mut Panel::new(display, Theme::color()), buttons!(pins))
}

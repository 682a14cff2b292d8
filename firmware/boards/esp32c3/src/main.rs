//! Hedgerow on an ESP32-C3 with a 128×64 SSD1306 on I2C: SDA on GPIO5, SCL on GPIO6.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use esp_hal::clock::CpuClock;
use esp_hal::gpio::{Input, InputConfig, Pin, Pull};
use esp_hal::i2c::master::{Config, I2c};
use esp_hal::rng::{Rng, TrngSource};
use esp_hal::time::{Instant, Rate};
use esp_println as _;
use hedgerow_firmware::{Panel, Runner, Theme};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

esp_bootloader_esp_idf::esp_app_desc!();

#[esp_hal::main]
fn main() -> ! {
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));

    // Up, down, left, right and select, each wired to ground. None is a strapping pin.
    let buttons = [
        chip.GPIO0.degrade(),
        chip.GPIO1.degrade(),
        chip.GPIO3.degrade(),
        chip.GPIO4.degrade(),
        chip.GPIO10.degrade(),
    ]
    .map(|pin| Input::new(pin, InputConfig::default().with_pull(Pull::Up)));

    // With the radio off, the generator is truly random only while the ADC feeds it noise.
    let noise = TrngSource::new(chip.RNG, chip.ADC1);
    let entropy = Rng::new().random();
    drop(noise);

    let i2c = I2c::new(
        chip.I2C0,
        Config::default().with_frequency(Rate::from_khz(400)),
    );
    let i2c = defmt::unwrap!(i2c.ok())
        .with_sda(chip.GPIO5)
        .with_scl(chip.GPIO6);
    let oled = Ssd1306::new(
        I2CDisplayInterface::new(i2c),
        DisplaySize128x64,
        DisplayRotation::Rotate0,
    );
    let mut panel = Panel::new(
        oled.into_buffered_graphics_mode(),
        Theme::mono(BinaryColor::Off, BinaryColor::On),
    )
    .on_init(DisplayConfig::init)
    .on_patch(Ssd1306::flush);

    let mut runner = Runner::new(&panel, entropy.into());
    loop {
        let now = Instant::now().duration_since_epoch().as_millis() as u32;
        runner.poll(&mut panel, now, buttons.each_ref().map(Input::is_low));
    }
}

#[panic_handler]
fn restart(panic: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("{}", defmt::Display2Format(panic));
    esp_hal::system::software_reset()
}

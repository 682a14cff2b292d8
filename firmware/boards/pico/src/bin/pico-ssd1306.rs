//! Hedgerow on a Pico with a 128×64 SSD1306 on I2C: SDA on GP4, SCL on GP5.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};
use hedgerow_firmware::{Panel, Theme};
use hedgerow_pico::{Pico, buttons};
use rp2040_hal::{I2C, fugit::RateExtU32, pac};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

const ADDRESS: u8 = 0x3c;

#[rp2040_hal::entry]
fn main() -> ! {
    let (pico, mut buses) = Pico::start();
    let pins = buses.pins;
    let (sda, scl) = (pins.gpio4.reconfigure(), pins.gpio5.reconfigure());
    let i2c = I2C::i2c0(
        buses.i2c,
        sda,
        scl,
        400.kHz(),
        &mut buses.resets,
        &buses.clocks.system_clock,
    );
    let interface = I2CDisplayInterface::new_custom_address(CheckedI2c0(i2c), ADDRESS);
    let display = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0);
    let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
    let mut panel = Panel::new(display.into_buffered_graphics_mode(), theme)
        .with_init(DisplayConfig::init)
        .with_flush(Ssd1306::flush);
    pico.run(&mut panel, buttons!(pins))
}

/// I2C0, reporting every write that nobody acknowledges.
///
/// rp2040-hal 0.12 looks for an abort only while its FIFO is full, so by itself it calls a short
/// write to a missing display a success.
struct CheckedI2c0<I>(I);

impl<I> ErrorType for CheckedI2c0<I> {
    type Error = ErrorKind;
}

impl<I: I2c> I2c for CheckedI2c0<I> {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        self.0
            .transaction(address, operations)
            .map_err(|error| embedded_hal::i2c::Error::kind(&error))?;
        // SAFETY: `self` owns the only driver of I2C0, which is idle between transactions.
        let registers = unsafe { pac::I2C0::steal() };
        if registers.ic_tx_abrt_source().read().bits() == 0 {
            return Ok(());
        }
        registers.ic_clr_tx_abrt().read();
        Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown))
    }
}

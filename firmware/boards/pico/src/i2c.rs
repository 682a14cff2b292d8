//! I2C0 for an OLED, reporting every write that nobody acknowledges.
//!
//! rp2040-hal 0.12 loses such a failure in two ways. It looks for one only while its FIFO is full,
//! so a short write always succeeds. And when it does find one, it reads the reason twice, and the
//! first read clears it. So this never lets the FIFO fill, and checks for itself afterwards.

use display_interface::{DataFormat, DisplayError, WriteOnlyDataCommand};
use embedded_hal::i2c::{ErrorKind, NoAcknowledgeSource};
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::gpio::bank0::{Gpio4, Gpio5};
use rp2040_hal::gpio::{FunctionI2C, Pin, PullUp};
use rp2040_hal::{I2C, clocks::ClocksManager, pac};

/// The FIFO has 16 entries, and the HAL takes each byte one ahead of queueing it.
const MOST_QUEUED: u32 = 14;

type Pins = (
    Pin<Gpio4, FunctionI2C, PullUp>,
    Pin<Gpio5, FunctionI2C, PullUp>,
);

pub struct OledBus(I2C<pac::I2C0, Pins>);

impl OledBus {
    /// At 400 kHz, with SDA on GP4 and SCL on GP5.
    pub fn new(
        i2c: pac::I2C0,
        (sda, scl): Pins,
        resets: &mut pac::RESETS,
        clocks: &ClocksManager,
    ) -> Self {
        Self(I2C::i2c0(
            i2c,
            sda,
            scl,
            400.kHz(),
            resets,
            &clocks.system_clock,
        ))
    }

    fn send(&mut self, address: u8, bytes: impl Iterator<Item = u8>) -> Result<(), ErrorKind> {
        // SAFETY: `self` owns the only driver of I2C0, and this touches none of its settings.
        let registers = unsafe { pac::I2C0::steal() };
        let paced = bytes.inspect(|_| while registers.ic_txflr().read().bits() > MOST_QUEUED {});
        self.0
            .write_iter(address, paced)
            .map_err(|_| ErrorKind::Other)?;
        if registers.ic_tx_abrt_source().read().bits() == 0 {
            return Ok(());
        }
        registers.ic_clr_tx_abrt().read();
        Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown))
    }
}

/// An SSD1306 and its address. The driver's own interface starts a new write every 16 bytes, which
/// would keep scrolling under 25 frames a second.
pub struct Ssd1306Bus(pub OledBus, pub u8);

impl Ssd1306Bus {
    fn send(&mut self, control: u8, bytes: DataFormat<'_>) -> Result<(), DisplayError> {
        let DataFormat::U8(bytes) = bytes else {
            return Err(DisplayError::DataFormatNotImplemented);
        };
        let bytes = core::iter::once(control).chain(bytes.iter().copied());
        self.0
            .send(self.1, bytes)
            .map_err(|_| DisplayError::BusWriteError)
    }
}

impl WriteOnlyDataCommand for Ssd1306Bus {
    fn send_commands(&mut self, commands: DataFormat<'_>) -> Result<(), DisplayError> {
        self.send(0x00, commands)
    }

    fn send_data(&mut self, data: DataFormat<'_>) -> Result<(), DisplayError> {
        self.send(0x40, data)
    }
}

/// `sh1106` is written for the older embedded-hal.
impl embedded_hal_02::blocking::i2c::Write for OledBus {
    type Error = ErrorKind;

    fn write(&mut self, address: u8, bytes: &[u8]) -> Result<(), ErrorKind> {
        self.send(address, bytes.iter().copied())
    }
}

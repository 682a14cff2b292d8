//! The ways to a display. Each is a [`Link`], so that a driver is compiled once for all of them.

mod i2c;
mod parallel;
mod spi;

use display_interface::{DataFormat, DisplayError, WriteOnlyDataCommand};
use hedgerow_firmware::display::Patch;
use hedgerow_firmware::wiring::{Signal, Wiring};
use mipidsi::interface::{Interface, InterfaceKind};

pub use i2c::{I2c, I2cLink, I2cPort};
pub(crate) use {parallel::ParallelLink, spi::SpiLink};

use crate::chip::{Chip, Output};
use embedded_hal::digital::OutputPin;

/// Only I2C can tell.
#[derive(Clone, Copy, Debug)]
pub struct NoAnswer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Command,
    Data,
}

pub trait Link {
    fn send(&mut self, kind: Kind, bytes: &[u8]) -> Result<(), NoAnswer>;
}

/// Room for one patch in 16-bit colour.
pub(crate) type Buffer = [[u8; 2]; Patch::MAX_PIXELS];

/// A link that is fast enough for colour.
pub(crate) trait PixelLink: Link {
    /// Waits until the buffer has been sent.
    fn buffer(&mut self) -> &mut Buffer;

    /// Sends the first `count` pixels of the buffer as data. It may return before they have left.
    fn send_buffer(&mut self, count: usize);
}

/// The wires that say what a byte is, and whom it is for.
struct Framing {
    data_or_command: Output,
    chip_select: Option<Output>,
}

impl Framing {
    fn new(wiring: &Wiring, chip: &mut Chip) -> Self {
        Self {
            data_or_command: chip.output(defmt::unwrap!(wiring.pin(Signal::Dc)), false),
            chip_select: wiring.pin(Signal::Cs).map(|pin| chip.output(pin, true)),
        }
    }

    fn begin(&mut self, kind: Kind) {
        // A pulse on chip select puts the display back in step after any noise on the clock.
        if let (Kind::Command, Some(select)) = (kind, &mut self.chip_select) {
            let Ok(()) = select.set_high();
            cortex_m::asm::delay(16);
            let Ok(()) = select.set_low();
        }
        let Ok(()) = self.data_or_command.set_state((kind == Kind::Data).into());
    }
}

/// A link as each driver crate wants it.
pub struct Wire<'a>(pub &'a mut dyn Link);

impl Wire<'_> {
    fn send_format(&mut self, kind: Kind, bytes: DataFormat<'_>) -> Result<(), DisplayError> {
        let DataFormat::U8(bytes) = bytes else {
            return Err(DisplayError::DataFormatNotImplemented);
        };
        (self.0.send(kind, bytes)).map_err(|_| DisplayError::BusWriteError)
    }
}

impl WriteOnlyDataCommand for Wire<'_> {
    fn send_commands(&mut self, commands: DataFormat<'_>) -> Result<(), DisplayError> {
        self.send_format(Kind::Command, commands)
    }

    fn send_data(&mut self, data: DataFormat<'_>) -> Result<(), DisplayError> {
        self.send_format(Kind::Data, data)
    }
}

impl sh1106::interface::DisplayInterface for Wire<'_> {
    type Error = NoAnswer;

    fn init(&mut self) -> Result<(), NoAnswer> {
        Ok(())
    }

    fn send_commands(&mut self, commands: &[u8]) -> Result<(), NoAnswer> {
        self.0.send(Kind::Command, commands)
    }

    fn send_data(&mut self, data: &[u8]) -> Result<(), NoAnswer> {
        self.0.send(Kind::Data, data)
    }
}

impl Interface for Wire<'_> {
    type Word = u8;
    type Error = NoAnswer;

    // The controllers start in the same way on a parallel bus.
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), NoAnswer> {
        self.0.send(Kind::Command, &[command])?;
        self.0.send(Kind::Data, arguments)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        colors: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), NoAnswer> {
        (colors.into_iter()).try_for_each(|color| self.0.send(Kind::Data, &color))
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        color: [u8; N],
        count: u32,
    ) -> Result<(), NoAnswer> {
        self.send_pixels((0..count).map(|_| color))
    }
}

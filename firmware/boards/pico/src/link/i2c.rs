//! I2C, reporting every write that nobody acknowledges.
//!
//! The HALs lose such a failure in two ways. They look for one only while their FIFO is full, so a
//! short write always succeeds. And when they do find one, they read the reason twice, and the first
//! read clears it. So this never lets the FIFO fill, and checks for itself afterwards.

use super::{Kind, Link, NoAnswer};
use crate::chip::{Chip, Pin};
use crate::family::hal;
use hal::fugit::RateExtU32;
use hal::gpio::{DynPullType, FunctionI2C};
use hal::i2c::{I2cDevice, ValidatedPinScl, ValidatedPinSda};
use hal::pac::i2c0::RegisterBlock;

/// The FIFO has 16 entries, and the HAL takes each byte one ahead of queueing it.
const MOST_QUEUED: u32 = 14;

/// Either of the chip's two I2C buses.
pub trait I2cPort {
    fn write(&mut self, address: u8, first: u8, rest: &[u8]) -> Result<(), NoAnswer>;
    fn read(&mut self, address: u8, register: u8, bytes: &mut [u8]) -> Result<(), NoAnswer>;
}

type Pins<T> = (
    ValidatedPinSda<Pin<FunctionI2C>, T>,
    ValidatedPinScl<Pin<FunctionI2C>, T>,
);

pub struct I2c<T> {
    driver: hal::I2C<T, Pins<T>>,
    registers: &'static RegisterBlock,
}

impl<T: I2cDevice> I2c<T> {
    /// At 400 kHz.
    pub fn new(bus: T, sda: u8, scl: u8, chip: &mut Chip) -> Self {
        let sda = ValidatedPinSda::validate(chip.pin(sda, DynPullType::Up), &bus);
        let scl = ValidatedPinScl::validate(chip.pin(scl, DynPullType::Up), &bus);
        let (sda, scl) = defmt::unwrap!(sda.ok().zip(scl.ok()), "those pins are not this bus's");
        // SAFETY: the registers stay where they are, and we change none of the driver's settings.
        let registers = unsafe { &*core::ptr::from_ref::<RegisterBlock>(&bus) };
        let (resets, clock) = (&mut chip.resets, chip.frequency);
        Self {
            driver: hal::I2C::new_controller(bus, sda, scl, 400.kHz(), resets, clock),
            registers,
        }
    }
}

impl<T: I2cDevice> I2cPort for I2c<T> {
    fn write(&mut self, address: u8, first: u8, rest: &[u8]) -> Result<(), NoAnswer> {
        let (registers, bytes) = (
            self.registers,
            [first].into_iter().chain(rest.iter().copied()),
        );
        let paced = bytes.inspect(|_| while registers.ic_txflr().read().bits() > MOST_QUEUED {});
        (self.driver.write_iter(address, paced)).map_err(|_| NoAnswer)?;
        if registers.ic_tx_abrt_source().read().bits() == 0 {
            return Ok(());
        }
        registers.ic_clr_tx_abrt().read();
        Err(NoAnswer)
    }

    fn read(&mut self, address: u8, register: u8, bytes: &mut [u8]) -> Result<(), NoAnswer> {
        (self.driver.write_iter_read(address, [register], bytes)).map_err(|_| NoAnswer)
    }
}

/// An OLED and its address. The drivers' own interfaces start a new write every 16 bytes, or send a
/// whole picture, which would keep scrolling under 25 frames a second.
pub struct I2cLink<'a, P: ?Sized>(pub &'a mut P, pub u8);

impl<P: I2cPort + ?Sized> Link for I2cLink<'_, P> {
    fn send(&mut self, kind: Kind, bytes: &[u8]) -> Result<(), NoAnswer> {
        let control = if kind == Kind::Data { 0x40 } else { 0x00 };
        self.0.write(self.1, control, bytes)
    }
}

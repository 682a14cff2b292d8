//! The few GPIO and serial registers that this board uses.

/// A peripheral's register. Only this file makes them, from the chip's own addresses.
#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: the address is that of a register, which no Rust object overlaps.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as in `read`.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    fn set_bits(self, mask: u32, on: bool) {
        self.write(if on {
            self.read() | mask
        } else {
            self.read() & !mask
        });
    }
}

/// A GPIO port, by its base address.
#[derive(Clone, Copy)]
pub enum Port {
    C = 0x4000_6000,
    D = 0x4000_7000,
    E = 0x4002_4000,
    F = 0x4002_5000,
}

impl Port {
    pub const fn pin(self, number: u32) -> Pin {
        Pin {
            port: self as usize,
            mask: 1 << number,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pin {
    port: usize,
    mask: u32,
}

impl Pin {
    const DIRECTION: usize = 0x400;
    const DIGITAL_ENABLE: usize = 0x51c;

    /// The address picks which of the port's pins are read or written.
    fn data(self) -> Register {
        Register(self.port + ((self.mask as usize) << 2))
    }

    /// Makes the pin an output, high or low.
    pub fn drive(self, high: bool) {
        Register(self.port + Self::DIGITAL_ENABLE).set_bits(self.mask, true);
        Register(self.port + Self::DIRECTION).set_bits(self.mask, true);
        self.data().set_bits(self.mask, high);
    }

    /// Makes the pin an input.
    pub fn release(self) {
        Register(self.port + Self::DIRECTION).set_bits(self.mask, false);
    }

    pub fn is_low(self) -> bool {
        self.data().read() == 0
    }
}

/// The serial port SSI0, as an SPI controller.
pub mod ssi {
    use super::Register;

    const FORMAT: Register = Register(0x4000_8000);
    const CONTROL: Register = Register(0x4000_8004);
    const DATA: Register = Register(0x4000_8008);
    const STATUS: Register = Register(0x4000_800c);
    const PRESCALER: Register = Register(0x4000_8010);

    const EIGHT_BITS: u32 = 7;
    const ENABLE: u32 = 1 << 1;
    const ROOM_TO_SEND: u32 = 1 << 1;
    const RECEIVED: u32 = 1 << 2;

    pub fn enable() {
        FORMAT.write(EIGHT_BITS);
        PRESCALER.write(2);
        CONTROL.write(ENABLE);
    }

    pub fn send(bytes: &[u8]) {
        for &byte in bytes {
            while STATUS.read() & ROOM_TO_SEND == 0 {}
            DATA.write(byte.into());
            // The port stalls unless the byte that comes back is read.
            while STATUS.read() & RECEIVED == 0 {}
            DATA.read();
        }
    }
}

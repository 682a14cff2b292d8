//! An 8-bit parallel bus. `mipidsi`'s own sets one pin at a time, which is too slow to scroll.

use core::arch::asm;

use hedgerow_firmware::wiring::{Signal, Wiring};

use super::{Buffer, Framing, Kind, Link, NoAnswer, PixelLink};
use crate::chip::Chip;
use crate::family::hal::pac;

pub struct ParallelLink<'a> {
    buffer: &'a mut Buffer,
    pins: Pins,
    framing: Framing,
}

#[derive(Clone, Copy)]
struct Pins {
    first_data: u8,
    strobe: u8,
}

impl<'a> ParallelLink<'a> {
    pub fn new(buffer: &'a mut Buffer, wiring: &Wiring, chip: &mut Chip) -> Self {
        let [first_data, strobe] =
            [Signal::D0, Signal::Wr].map(|signal| defmt::unwrap!(wiring.pin(signal)));
        let framing = Framing::new(wiring, chip);
        let strobes = [strobe].into_iter().chain(wiring.pin(Signal::Rd));
        for pin in strobes.chain(first_data..first_data + 8) {
            chip.output(pin, true);
        }
        Self {
            buffer,
            pins: Pins { first_data, strobe },
            framing,
        }
    }
}

impl Pins {
    #[inline(never)]
    fn write(self, bytes: &[u8]) {
        let (data, strobe) = (0xff << self.first_data, 1 << self.strobe);
        // SAFETY: these registers change only the pins that are named, and those are this link's.
        unsafe {
            let sio = pac::SIO::steal();
            for &byte in bytes {
                // With the pauses, a write takes over the 66 ns that displays need, even at 150 MHz.
                sio.gpio_out_clr().write(|pins| pins.bits(data | strobe));
                (sio.gpio_out_set()).write(|pins| pins.bits(u32::from(byte) << self.first_data));
                pause();
                sio.gpio_out_set().write(|pins| pins.bits(strobe));
                pause();
            }
        }
    }
}

/// Four cycles. A Cortex-M33 may skip a `nop`, but each of these needs the last one's result.
#[inline(always)]
fn pause() {
    // SAFETY: it changes only a spare register and the flags.
    unsafe { asm!(".rept 4", "adds {0}, #1", ".endr", out(reg) _, options(nomem, nostack)) }
}

impl Link for ParallelLink<'_> {
    fn send(&mut self, kind: Kind, bytes: &[u8]) -> Result<(), NoAnswer> {
        self.framing.begin(kind);
        self.pins.write(bytes);
        Ok(())
    }
}

impl PixelLink for ParallelLink<'_> {
    fn buffer(&mut self) -> &mut Buffer {
        self.buffer
    }

    fn send_buffer(&mut self, count: usize) {
        self.framing.begin(Kind::Data);
        self.pins.write(self.buffer[..count].as_flattened());
    }
}

//! The bytes of a wiring. `docs/wiring.md` has the layout.

use core::fmt;

use super::{Bus, Controller, Display, Input, Pins, Signal, Wiring};
use crate::save::CHECKSUM;

const VERSION: u8 = 1;
const NO_PIN: u8 = 0xff;

/// Where each part begins.
const VERSION_AT: usize = 16;
const BYTES_AT: usize = 17;
const WORDS_AT: usize = 28;
const SEED_AT: usize = 36;
const PINS_AT: usize = 44;
const CHECKSUM_AT: usize = Block::BYTES - 4;

/// The place for a wiring in an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub [u8; Self::BYTES]);

/// Why a block could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error {
    /// Its checksum is wrong.
    Damaged,
    /// It has a version or a value that this release does not know.
    Newer,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Damaged => "its wiring is damaged",
            Self::Newer => "its wiring was written by a newer Hedgerow",
        })
    }
}

impl core::error::Error for Error {}

impl Block {
    /// Its length.
    pub const BYTES: usize = 80;
    /// It begins with these bytes, which are nowhere else in an image.
    pub const MARK: &[u8; 16] = b"Hedgerow wiring\0";

    /// The mark and then zeros, as an image is built.
    pub const EMPTY: Self = {
        let mut bytes = [0; Self::BYTES];
        bytes.split_at_mut(VERSION_AT).0.copy_from_slice(Self::MARK);
        Self(bytes)
    };

    /// A block that holds `wiring`.
    pub fn new(wiring: &Wiring) -> Self {
        let (mut bytes, display) = (Self::EMPTY.0, wiring.display);
        let flags = [
            display.is_mirrored,
            display.is_inverted,
            display.is_bgr,
            wiring.is_backlight_active_low,
            wiring.are_buttons_active_high,
            wiring.stick_flips[0],
            wiring.stick_flips[1],
            wiring.seed.is_some(),
        ];
        bytes[VERSION_AT] = VERSION;
        bytes[BYTES_AT..][..8].copy_from_slice(&[
            display.controller as u8,
            wiring.bus as u8,
            wiring.input as u8,
            display.upright,
            display.turns,
            wiring.address,
            wiring.spi_mhz,
            flags
                .iter()
                .rfold(0, |bits, &flag| bits << 1 | u8::from(flag)),
        ]);
        let words = [display.glass, display.offset].map(|pair| pair.map(u16::to_le_bytes));
        bytes[WORDS_AT..SEED_AT].copy_from_slice(words.as_flattened().as_flattened());
        bytes[SEED_AT..PINS_AT].copy_from_slice(&wiring.seed.unwrap_or(0).to_le_bytes());
        bytes[PINS_AT..CHECKSUM_AT].fill(NO_PIN);
        for &signal in Signal::ALL {
            bytes[PINS_AT + signal as usize] = wiring.pins[signal].unwrap_or(NO_PIN);
        }
        let checksum = CHECKSUM.checksum(&bytes[..CHECKSUM_AT]);
        bytes[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        Self(bytes)
    }

    /// Its wiring, or `None` if it is empty.
    ///
    /// # Errors
    /// If it is damaged, or newer than this release.
    pub fn read(&self) -> Result<Option<Wiring>, Error> {
        let bytes = &self.0;
        if bytes[VERSION_AT..].iter().all(|&byte| byte == 0) {
            return Ok(None);
        } else if CHECKSUM.checksum(&bytes[..CHECKSUM_AT]).to_le_bytes() != bytes[CHECKSUM_AT..] {
            return Err(Error::Damaged);
        } else if bytes[VERSION_AT] != VERSION {
            return Err(Error::Newer);
        }
        let [
            controller,
            bus,
            input,
            upright,
            turns,
            address,
            spi_mhz,
            flags,
        ] = self.part(BYTES_AT);
        let flag = |nth: u8| flags >> nth & 1 == 1;
        let word = |nth: usize| u16::from_le_bytes(self.part(WORDS_AT + 2 * nth));
        Ok(Some(Wiring {
            display: Display {
                controller: nth(Controller::ALL, controller)?,
                glass: [word(0), word(1)],
                offset: [word(2), word(3)],
                upright,
                turns,
                is_mirrored: flag(0),
                is_inverted: flag(1),
                is_bgr: flag(2),
            },
            bus: nth(Bus::ALL, bus)?,
            address,
            spi_mhz,
            is_backlight_active_low: flag(3),
            input: nth(Input::ALL, input)?,
            are_buttons_active_high: flag(4),
            stick_flips: [flag(5), flag(6)],
            pins: Pins(self.part(PINS_AT).map(|pin| (pin != NO_PIN).then_some(pin))),
            seed: flag(7).then(|| u64::from_le_bytes(self.part(SEED_AT))),
        }))
    }

    fn part<const N: usize>(&self, start: usize) -> [u8; N] {
        core::array::from_fn(|nth| self.0[start + nth])
    }
}

fn nth<T: Copy>(all: &[T], number: u8) -> Result<T, Error> {
    all.get(usize::from(number)).copied().ok_or(Error::Newer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wiring_comes_back_whole_and_any_flipped_bit_is_noticed() {
        assert_eq!(Block::EMPTY.read(), Ok(None));
        for (nth, display) in (0..).zip(Display::KNOWN) {
            let wiring = Wiring {
                input: Input::ALL[nth % Input::ALL.len()],
                is_backlight_active_low: nth & 1 != 0,
                are_buttons_active_high: nth & 2 != 0,
                stick_flips: [nth & 4 != 0, nth & 8 != 0],
                seed: (nth % 3 == 0).then_some(u64::MAX - 7),
                ..Wiring::usual(display)
            };
            let block = Block::new(&wiring);
            assert_eq!(block.read(), Ok(Some(wiring)));
            for bit in 0..8 * Block::BYTES {
                let mut damaged = block;
                damaged.0[bit / 8] ^= 1 << (bit % 8);
                assert_eq!(damaged.read(), Err(Error::Damaged));
            }
        }
    }
}

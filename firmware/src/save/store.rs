//! A ring of records in NOR flash.
//!
//! A save goes to the next blank slot, and the block that holds the newest record is never
//! erased. So a cut in the power can spoil only a record that does not count yet.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::progress::{Record, check};
use super::{Error, Progress};

const SLOT: u32 = Progress::BYTES as u32;
/// The most times that all slots are read, until it is clear which of them cannot be.
const MOST_SURVEYS: u32 = 4;

/// Some drivers take only aligned buffers: to a word on the nRF's QSPI, and to a cache line for a Cortex-M7's DMA.
#[derive(PartialEq, Eq)]
#[repr(align(32))]
struct Slot(Record);

/// Keeps [`Progress`] in a range of flash, and wears all of that range evenly.
///
/// If the power is cut during a save, the next start finds the old progress or the new. A slot that
/// cannot be read or written is passed over, while another is left. The flash may erase to ones or to zeros,
/// and its driver is given buffers that are aligned to 32 bytes.
#[derive(Debug)]
pub struct Store<F> {
    flash: F,
    range: Range<u32>,
}

/// What reading every slot has found.
#[derive(Clone, Copy)]
struct Survey {
    /// The place and the number of the newest record.
    newest: Option<(u32, u32)>,
    unreadable: u32,
}

impl<F: NorFlash> Store<F> {
    /// What is erased at once. A flash whose blocks or words do not suit the slots fails the build.
    const BLOCK: u32 = {
        assert!(
            Progress::BYTES.is_multiple_of(F::WRITE_SIZE)
                && Progress::BYTES.is_multiple_of(F::READ_SIZE),
            "the flash's sizes of reading and writing must divide 256"
        );
        assert!(
            F::ERASE_SIZE.is_multiple_of(Progress::BYTES)
                || Progress::BYTES.is_multiple_of(F::ERASE_SIZE),
            "the flash's size of erasing must divide 256, or be a multiple of it"
        );
        F::ERASE_SIZE.next_multiple_of(Progress::BYTES) as u32
    };

    /// A store in `range`, which is in bytes from the start of `flash`. Nothing else may use it.
    ///
    /// It needs two or more whole erase blocks, and 512 bytes at least. A flash that cannot read or
    /// write 256 bytes at a time fails the build.
    ///
    /// # Errors
    /// [`Error::BadRange`].
    pub fn new(flash: F, range: Range<u32>) -> Result<Self, Error> {
        let is_aligned =
            range.start.is_multiple_of(Self::BLOCK) && range.end.is_multiple_of(Self::BLOCK);
        let blocks = range.end.saturating_sub(range.start) / Self::BLOCK;
        if is_aligned && blocks >= 2 && range.end as usize <= flash.capacity() {
            Ok(Self { flash, range })
        } else {
            Err(Error::BadRange)
        }
    }

    /// The progress that was saved last. Blank or damaged flash gives a new game.
    ///
    /// # Errors
    /// [`Error::Flash`] or [`Error::Newer`].
    pub fn load(&mut self) -> Result<Progress, Error> {
        let mut slot = Slot([0; _]);
        match self.survey()?.newest {
            None => Ok(Progress::default()),
            Some((offset, _)) if self.read(offset, &mut slot) && check(&slot.0).is_ok() => {
                Ok(Progress::decode(&slot.0))
            }
            Some(_) => Err(Error::Flash),
        }
    }

    /// Saves `progress`, and passes over any slot that does not keep it.
    ///
    /// # Errors
    /// [`Error::Flash`], or [`Error::Newer`], since a later release's game is never overwritten.
    pub fn save(&mut self, progress: &Progress) -> Result<(), Error> {
        let Survey { newest, unreadable } = self.survey()?;
        // With no record, begin as if the last slot held one.
        let (newest, sequence) = newest.unwrap_or((self.range.end.wrapping_sub(SLOT), 0));
        // This must outrank any record that cannot be read today.
        let sequence = sequence.checked_add(unreadable.saturating_add(1));
        let record = Slot(progress.encode(sequence.ok_or(Error::Flash)?));
        let (mut offset, mut slot) = (newest, Slot([0; _]));
        loop {
            offset = offset.wrapping_add(SLOT);
            if offset >= self.range.end {
                offset = self.range.start;
            }
            if offset.is_multiple_of(Self::BLOCK) {
                if offset / Self::BLOCK == newest / Self::BLOCK {
                    return Err(Error::Flash);
                }
                // If this fails, the slots that are not blank are passed over.
                let end = offset.wrapping_add(Self::BLOCK);
                self.flash.erase(offset, end).ok();
            }
            if self.read(offset, &mut slot)
                && is_blank(&slot.0)
                && self.flash.write(offset, &record.0).is_ok()
                && self.read(offset, &mut slot)
                && slot == record
            {
                return Ok(());
            }
        }
    }

    /// A slot counts as unreadable only if it stays so, or a passing fault could hide the newest record.
    #[inline(never)] // Its buffer is off the stack before a save needs its own.
    fn survey(&mut self) -> Result<Survey, Error> {
        let slots = self.range.start / SLOT..self.range.end / SLOT;
        let (mut slot, mut newest, mut failed_before) = (Slot([0; _]), None, (0, 0));
        for _ in 0..MOST_SURVEYS {
            // The sum of their places tells one set of slots from another.
            let (mut unreadable, mut places) = (0_u32, 0_u32);
            for offset in slots.clone().map(|nth| nth.wrapping_mul(SLOT)) {
                if !self.read(offset, &mut slot) {
                    unreadable = unreadable.wrapping_add(1);
                    places = places.wrapping_add(offset);
                    continue;
                }
                match check(&slot.0) {
                    Ok(sequence) if newest.is_none_or(|(_, best)| sequence > best) => {
                        newest = Some((offset, sequence));
                    }
                    Err(Error::Newer) => return Err(Error::Newer),
                    _ => {}
                }
            }
            if unreadable as usize == slots.len() {
                break;
            } else if unreadable == 0 || (unreadable, places) == failed_before {
                return Ok(Survey { newest, unreadable });
            }
            failed_before = (unreadable, places);
        }
        Err(Error::Flash)
    }

    #[inline(never)]
    fn read(&mut self, offset: u32, slot: &mut Slot) -> bool {
        self.flash.read(offset, &mut slot.0).is_ok()
    }
}

fn is_blank(record: &Record) -> bool {
    matches!(record[0], 0 | 0xff) && record.iter().all(|&byte| byte == record[0])
}

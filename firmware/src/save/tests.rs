use core::ops::Range;

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_write,
};
use hedgerow_core::SeededRng;

use super::progress::Best;
use super::*;

const BLOCK: usize = 1024;
const BLOCKS: usize = 3;
const SLOTS: u32 = (BLOCKS * BLOCK / Progress::BYTES) as u32;

/// NOR flash that takes only aligned buffers, and no second write. The power fails after a number of bytes.
#[derive(Clone)]
pub struct Flash {
    bytes: Vec<u8>,
    erasures: [u32; BLOCKS],
    bytes_until_cut: usize,
    /// Bytes that no write changes.
    worn: Range<usize>,
    /// Bytes that give an error, as those of a flash with error correction do after a cut.
    unreadable: Range<usize>,
    unwritable: Range<usize>,
    erased: u8,
    is_off: bool,
    /// The reads that fail, counted from now.
    pub failing_reads: Range<u32>,
}

impl Flash {
    fn new(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            erasures: [0; _],
            bytes_until_cut: usize::MAX,
            worn: 0..0,
            unreadable: 0..0,
            unwritable: 0..0,
            erased: 0xff,
            is_off: false,
            failing_reads: 0..0,
        }
    }

    pub fn blank() -> Self {
        Self::new(vec![0xff; BLOCKS * BLOCK])
    }

    fn erasing_to(erased: u8) -> Self {
        Self {
            erased,
            ..Self::new(vec![erased; BLOCKS * BLOCK])
        }
    }

    pub fn store(&mut self) -> Store<&mut Self> {
        Store::new(self, 0..(BLOCKS * BLOCK) as u32).unwrap()
    }

    /// The byte at which the power fails is left half changed.
    fn change(&mut self, index: usize, to: u8) -> Result<(), NorFlashErrorKind> {
        let Some(left) = self.bytes_until_cut.checked_sub(1) else {
            self.bytes[index] = self.bytes[index] & 0xf0 | to & 0x0f;
            self.is_off = true;
            return Err(NorFlashErrorKind::Other);
        };
        self.bytes_until_cut = left;
        if to == self.erased || !self.worn.contains(&index) {
            self.bytes[index] = to;
        }
        Ok(())
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        assert!(bytes.as_ptr().addr().is_multiple_of(32));
        let Range { start, end } = self.failing_reads;
        self.failing_reads = start.saturating_sub(1)..end.saturating_sub(1);
        if (start..end).contains(&0) || self.unreadable.contains(&(offset as usize)) {
            return Err(NorFlashErrorKind::Other);
        }
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = BLOCK;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to).unwrap();
        if self.is_off {
            return Err(NorFlashErrorKind::Other);
        }
        self.erasures[from as usize / BLOCK] += 1;
        (from as usize..to as usize).try_for_each(|index| self.change(index, self.erased))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len()).unwrap();
        assert!(bytes.as_ptr().addr().is_multiple_of(32));
        if self.is_off || self.unwritable.contains(&(offset as usize)) {
            return Err(NorFlashErrorKind::Other);
        }
        (offset as usize..)
            .zip(bytes)
            .try_for_each(|(index, &byte)| {
                assert_eq!(self.bytes[index], self.erased, "a byte was written twice");
                self.change(index, byte)
            })
    }
}

pub fn after(wins: u32) -> Progress {
    let mut progress = Progress::default();
    (0..wins).for_each(|level| progress.add_win(level, 1 + level % 3, 100 + level));
    progress.seed = u64::from(wins) << 30;
    progress
}

#[test]
fn a_cut_at_any_byte_leaves_the_old_or_the_new_progress_and_the_next_save_works() {
    [0xff, 0]
        .map(Flash::erasing_to)
        .into_iter()
        .for_each(cut_every_save);
}

fn cut_every_save(mut flash: Flash) {
    for wins in 0..SLOTS + 6 {
        let (old, new, later) = (after(wins), after(wins + 1), after(wins + 2));
        for cut in 0.. {
            let mut trial = Flash {
                bytes_until_cut: cut,
                ..flash.clone()
            };
            let saved = trial.store().save(&new);
            (trial.bytes_until_cut, trial.is_off) = (usize::MAX, false);
            let found = trial.store().load().unwrap();
            assert!(
                found == new || (saved.is_err() && found == old),
                "save {wins}, byte {cut}"
            );
            trial.store().save(&later).unwrap();
            assert_eq!(trial.store().load().as_ref(), Ok(&later));
            if saved.is_ok() {
                assert!(cut >= Progress::BYTES);
                break;
            }
        }
        flash.store().save(&new).unwrap();
    }
}

#[test]
fn wear_is_even() {
    let mut flash = Flash::blank();
    (0..10 * SLOTS).for_each(|wins| flash.store().save(&after(wins)).unwrap());
    assert_eq!(flash.erasures, [10; BLOCKS]);
}

#[test]
fn blank_or_damaged_flash_starts_afresh_and_then_saves() {
    let mut rng = SeededRng::new(1);
    let noise = (0..BLOCKS * BLOCK).map(|_| rng.below(256) as u8).collect();
    for mut flash in [
        Flash::blank(),
        Flash::new(vec![0; BLOCKS * BLOCK]),
        Flash::new(noise),
        Flash::erasing_to(0),
    ] {
        assert_eq!(flash.store().load(), Ok(Progress::default()));
        flash.store().save(&after(3)).unwrap();
        assert_eq!(flash.store().load(), Ok(after(3)));
    }
}

#[test]
fn a_worn_slot_is_passed_over_and_a_damaged_record_gives_way_to_the_one_before() {
    let mut flash = Flash {
        worn: Progress::BYTES + 12..Progress::BYTES + 13,
        ..Flash::blank()
    };
    (1..=2).for_each(|wins| flash.store().save(&after(wins)).unwrap());
    assert_eq!(flash.store().load(), Ok(after(2)));
    flash.bytes[2 * Progress::BYTES + 40] ^= 4;
    assert_eq!(flash.store().load(), Ok(after(1)));
}

#[test]
fn a_slot_that_cannot_be_read_or_written_is_passed_over_for_ever() {
    for start in (0..BLOCKS * BLOCK).step_by(Progress::BYTES) {
        let bad = start..start + Progress::BYTES;
        for (unreadable, unwritable) in [(bad.clone(), 0..0), (0..0, bad)] {
            let mut flash = Flash {
                unreadable,
                unwritable,
                ..Flash::blank()
            };
            for wins in 0..3 * SLOTS {
                assert_eq!(flash.store().load(), Ok(after(wins)), "at {start}");
                flash.store().save(&after(wins + 1)).unwrap();
            }
        }
    }
}

#[test]
fn a_record_that_can_be_read_again_does_not_outrank_a_later_one() {
    let mut flash = Flash::blank();
    (1..=2).for_each(|wins| flash.store().save(&after(wins)).unwrap());
    flash.unreadable = Progress::BYTES..2 * Progress::BYTES;
    assert_eq!(flash.store().load(), Ok(after(1)));
    flash.store().save(&after(9)).unwrap();
    flash.unreadable = 0..0;
    assert_eq!(flash.store().load(), Ok(after(9)));
}

#[test]
fn no_passing_fault_brings_older_progress_back() {
    for wins in 1..=SLOTS {
        let mut flash = Flash::blank();
        (1..=wins).for_each(|wins| flash.store().save(&after(wins)).unwrap());
        for (first, count) in (0..2 * SLOTS).flat_map(|a| (1..3 * SLOTS).map(move |b| (a, b))) {
            flash.failing_reads = first..first + count;
            let found = flash.store().load();
            assert!(
                found == Ok(after(wins)) || found == Err(Error::Flash),
                "{count} failures from read {first}, after {wins} wins"
            );
        }
    }
}

#[test]
fn a_flash_that_keeps_no_more_writes_keeps_the_last_save() {
    for wins in 1..=SLOTS {
        let mut flash = Flash::blank();
        (1..=wins).for_each(|wins| flash.store().save(&after(wins)).unwrap());
        flash.worn = 0..BLOCKS * BLOCK;
        assert_eq!(flash.store().save(&after(wins + 1)), Err(Error::Flash));
        assert_eq!(flash.store().load(), Ok(after(wins)));
    }
}

#[test]
fn a_newer_format_is_left_alone() {
    let mut record = after(5).to_bytes();
    record[4] = 2;
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&record[..252]);
    record[252..].copy_from_slice(&sum.to_le_bytes());
    let mut flash = Flash::blank();
    flash.bytes[..record.len()].copy_from_slice(&record);
    let before = flash.bytes.clone();
    assert_eq!(flash.store().load(), Err(Error::Newer));
    assert_eq!(flash.store().save(&after(1)), Err(Error::Newer));
    assert_eq!(flash.bytes, before);
}

#[test]
fn a_range_must_be_two_whole_blocks_of_the_flash() {
    let (start, end) = (2048, 1024);
    for range in [0..1024, 256..2304, 0..2304, 2048..4096, start..end] {
        assert_eq!(
            Store::new(Flash::blank(), range).err(),
            Some(Error::BadRange)
        );
    }
}

#[test]
fn a_worse_attempt_takes_nothing_away() {
    let mut progress = Progress::default();
    for (stars, tenths) in [(1, 99_999), (3, 500), (2, 400), (1, 900)] {
        progress.add_win(0, stars, tenths);
    }
    progress.add_win(u32::MAX, 3, 1);
    assert_eq!(
        progress.best(0),
        Best {
            stars: 3,
            tenths: 400
        }
    );
    assert_eq!((progress.stars(), progress.levels_won()), (3, u32::MAX));
}

#[test]
fn every_flipped_bit_and_every_cut_end_is_noticed() {
    let bytes = after(40).to_bytes();
    assert_eq!(Progress::from_bytes(&bytes), Ok(after(40)));
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes;
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Progress::from_bytes(&damaged).is_err());
        assert!(Progress::from_bytes(&bytes[..bit / 8]).is_err());
    }
}

#[test]
fn a_merge_keeps_the_most_levels_the_most_stars_and_the_least_time() {
    let game = |seed, wins: &[(u32, u32)]| {
        let mut progress = Progress::default();
        progress.seed = seed;
        for (level, &(stars, tenths)) in (0..).zip(wins) {
            progress.add_win(level, stars, tenths);
        }
        progress
    };
    let merged = |one: &Progress, other| {
        let mut both = one.clone();
        both.merge(other);
        both
    };
    let short = game(1, &[(3, 90), (1, 40)]);
    let long = game(2, &[(2, 50), (2, 70), (1, 600)]);
    let both = game(2, &[(3, 50), (2, 40), (1, 600)]);
    assert_eq!(merged(&short, &long), both);
    assert_eq!(merged(&long, &short), both);
    assert_eq!(merged(&Progress::default(), &long), long);

    let (rival, endless) = (game(3, &[(1, 99); 2]), game(4, &[(1, 999); 130]));
    assert_eq!(merged(&short, &rival), short);
    assert_eq!(merged(&short, &endless).levels_won(), 130);
}

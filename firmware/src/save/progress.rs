//! What a player has achieved, and its bytes. `docs/formats.md` has the layout.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::Error;

const MAGIC: [u8; 4] = *b"HRSG";
const VERSION: u32 = 1;
/// Later levels count as won, but their stars and times are not kept.
const SCORED_LEVELS: usize = 100;
/// The record is little-endian words. These are their places.
const VERSION_WORD: usize = 1;
const SEQUENCE_WORD: usize = 2;
const WON_WORD: usize = 3;
const SEED_WORD: usize = 4;
const CHECKSUM_WORD: usize = Progress::BYTES / 4 - 1;
const FIRST_BEST_BYTE: usize = 24;

pub(crate) const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub(super) type Record = [u8; Progress::BYTES];

/// A level's most stars and shortest time, which may come from different attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Best {
    pub stars: u32,
    pub tenths: u32,
}

impl Best {
    const TIME_BITS: u32 = 14;
    const LONGEST: u32 = (1 << Self::TIME_BITS) - 1;
}

/// The levels that a player has won, with their stars and best times.
///
/// ```
/// use hedgerow_firmware::save::{Error, Progress};
///
/// let mut bytes = Progress::default().to_bytes();
/// assert_eq!(Progress::from_bytes(&bytes)?.levels_won(), 0);
/// bytes[30] ^= 1;
/// assert_eq!(Progress::from_bytes(&bytes), Err(Error::Damaged));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Every level's maze follows from this, so that a level is the same when it is played again.
    pub(crate) seed: u64,
    won: u32,
    bests: [[u8; 2]; SCORED_LEVELS],
}

impl Default for Progress {
    #[inline]
    fn default() -> Self {
        Self {
            seed: 0,
            won: 0,
            bests: [[0; 2]; _],
        }
    }
}

impl Progress {
    /// The length of a saved game.
    pub const BYTES: usize = 256;

    /// How many levels have been won. They are won in order.
    pub fn levels_won(&self) -> u32 {
        self.won
    }

    /// The stars of all levels together.
    pub fn stars(&self) -> u32 {
        (0..SCORED_LEVELS as u32).fold(0, |sum, level| sum.wrapping_add(self.best(level).stars))
    }

    /// The saved game, for a file or any other place that is written whole.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        self.encode(0)
    }

    /// Reads a saved game of this or any earlier release.
    ///
    /// # Errors
    /// [`Error::NotAGame`], [`Error::Damaged`] or [`Error::Newer`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let record = bytes.try_into().map_err(|_| {
            if bytes.starts_with(&MAGIC) {
                Error::Damaged
            } else {
                Error::NotAGame
            }
        })?;
        check(record)?;
        Ok(Self::decode(record))
    }

    /// Adds the wins of `other`: the most levels, and for each the most stars and the least time.
    ///
    /// If their seeds differ, the game with more levels keeps its mazes; in a tie, this one does.
    pub fn merge(&mut self, other: &Self) {
        if other.won > self.won {
            (self.seed, self.won) = (other.seed, other.won);
        }
        for level in 0..SCORED_LEVELS as u32 {
            let best = other.best(level);
            if best.stars > 0 {
                self.add_win(level, best.stars, best.tenths);
            }
        }
    }

    pub(crate) fn best(&self, level: u32) -> Best {
        let bits = self
            .bests
            .get(level as usize)
            .map_or(0, |&bytes| u16::from_le_bytes(bytes).into());
        Best {
            stars: bits >> Best::TIME_BITS,
            tenths: bits & Best::LONGEST,
        }
    }

    pub(crate) fn add_win(&mut self, level: u32, stars: u32, tenths: u32) {
        let old = self.best(level);
        let tenths = tenths.min(if old.stars > 0 {
            old.tenths
        } else {
            Best::LONGEST
        });
        if let Some(bytes) = self.bests.get_mut(level as usize) {
            *bytes = ((stars.max(old.stars) << Best::TIME_BITS | tenths) as u16).to_le_bytes();
        }
        self.won = self.won.max(level.saturating_add(1));
    }

    /// Of the records in a store, the one with the highest `sequence` is the newest.
    pub(super) fn encode(&self, sequence: u32) -> Record {
        let mut record = [0; _];
        let header = [
            u32::from_le_bytes(MAGIC),
            VERSION,
            sequence,
            self.won,
            self.seed as u32,
            (self.seed >> 32) as u32,
        ];
        for (bytes, word) in record.as_chunks_mut().0.iter_mut().zip(header) {
            *bytes = word.to_le_bytes();
        }
        record[FIRST_BEST_BYTE..][..2 * SCORED_LEVELS].copy_from_slice(self.bests.as_flattened());
        record.as_chunks_mut().0[CHECKSUM_WORD] = checksum(&record).to_le_bytes();
        record
    }

    pub(super) fn decode(record: &Record) -> Self {
        let mut progress = Self {
            seed: u64::from(word(record, SEED_WORD + 1)) << 32 | u64::from(word(record, SEED_WORD)),
            won: word(record, WON_WORD),
            ..Self::default()
        };
        progress
            .bests
            .as_flattened_mut()
            .copy_from_slice(&record[FIRST_BEST_BYTE..][..2 * SCORED_LEVELS]);
        progress
    }
}

/// Gives the sequence number of a record that is whole.
pub(super) fn check(record: &Record) -> Result<u32, Error> {
    if word(record, 0) != u32::from_le_bytes(MAGIC) {
        Err(Error::NotAGame)
    } else if word(record, CHECKSUM_WORD) != checksum(record) {
        Err(Error::Damaged)
    } else if word(record, VERSION_WORD) != VERSION {
        Err(Error::Newer)
    } else {
        Ok(word(record, SEQUENCE_WORD))
    }
}

#[inline(never)]
fn word(record: &Record, nth: usize) -> u32 {
    record
        .as_chunks()
        .0
        .get(nth)
        .map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

fn checksum(record: &Record) -> u32 {
    CHECKSUM.checksum(&record[..4 * CHECKSUM_WORD])
}

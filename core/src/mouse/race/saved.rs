//! A racer's map as bytes, to outlast a reset.

use super::evidence::{self, OUTER, UNSEEN};
use super::{Racer, Robot};
use crate::mouse::saved::{self, Header, Kind, Saved};
use crate::mouse::wall::each_wall;
use crate::mouse::{Phase, Position, Wall};
use crate::{Error, Sizes};

const RACER: Kind = Kind {
    magic: *b"HMR",
    wall_bits: evidence::BITS,
};

impl Sizes {
    /// Bytes for a racer's [saved](Racer::save) map.
    pub const fn saved_racer_bytes(self) -> usize {
        RACER.bytes(self)
    }
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// Writes the map, start and goals to the front of `bytes`, and gives that part.
    ///
    /// The layout is that of [`Explorer::save`](crate::mouse::Explorer::save), except that it begins
    /// `HMR` and has four bits a wall. Those are 8 plus the readings of a passage less those of a
    /// wall, or 0 for the outer wall, 1 for a wall that was hit, and 15 for a passage that was driven.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::saved_racer_bytes`].
    pub fn save<'a>(&self, bytes: &'a mut [u8]) -> Result<&'a [u8], Error> {
        let (state, grid) = (&self.state, self.state.grid);
        let header = Header {
            grid,
            start: self.start(),
            heading: state.start_heading,
            has_arrived: state.phase != Phase::Seeking,
        };
        RACER.write(
            bytes,
            header,
            |cell, direction| self.evidence(cell, direction),
            |cell| self.is_goal(Position::from_cell(cell, grid)),
        )
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// A racer at its start, with the map that it or an [`Explorer`](crate::mouse::Explorer) saved.
    /// Anything after that in `bytes` is ignored.
    ///
    /// # Errors
    /// [`Error::Damaged`], as for blank or half-written flash; [`Error::UnknownVersion`]; or those
    /// of [`new`](Self::new).
    pub fn restore(bytes: &[u8], robot: Robot, buffer: S) -> Result<Self, Error> {
        let is_own = bytes.starts_with(&RACER.magic);
        let saved = Saved::parse(if is_own { RACER } else { saved::EXPLORER }, bytes)?;
        let Header {
            grid,
            start,
            heading,
            has_arrived,
        } = saved.header;
        let mut racer = Self::new(grid, start, heading, saved.goals(), robot, buffer)?;
        let margins = racer.state.margins;
        for (cell, direction) in each_wall(grid) {
            let evidence = match is_own {
                true => saved.field(cell, direction),
                false => match saved.wall(cell, direction)? {
                    Wall::Open => margins.least_sure(),
                    Wall::Closed => margins.least_possible().wrapping_sub(1),
                    Wall::Unknown => UNSEEN,
                },
            };
            racer.record(cell, direction, evidence.max(OUTER + 1));
        }
        racer.state.phase = if has_arrived {
            Phase::Proving
        } else {
            Phase::Seeking
        };
        Ok(racer)
    }
}

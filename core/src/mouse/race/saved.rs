//! A racer's map as bytes, to outlast a reset.

use super::evidence::Evidence;
use super::map::evidence_at;
use super::mind::Trail;
use super::{Racer, Robot};
use crate::mouse::saved::{self, Header, Kind, Saved};
use crate::mouse::wall::each_wall;
use crate::mouse::{Position, Wall};
use crate::{Error, Sizes};

const RACER: Kind = Kind {
    magic: *b"HMR",
    wall_bits: 4,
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
    /// A restored racer has been carried to its start. So what it has found since its place was
    /// last sure is left out, or saved as seen once, and no run or proof rests on that.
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
            has_arrived: state.place.had_arrived,
        };
        let mut trail = [state.at; Trail::LONGEST as usize];
        trail
            .iter_mut()
            .zip(state.trail.cells(state.at))
            .for_each(|(slot, cell)| *slot = cell);
        RACER.write(
            bytes,
            header,
            |cell, way| {
                let evidence = evidence_at(grid, self.evidence(), cell, way);
                let is_on_trail = |beyond| {
                    trail
                        .iter()
                        .any(|&passed| passed == cell || passed == beyond)
                };
                match evidence.is_new() && cell.toward(way).is_some_and(is_on_trail) {
                    true => Evidence::UNSEEN.0,
                    false => evidence.distrusted().saved(state.lead),
                }
            },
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
        let mut mind = racer.mind();
        for (cell, direction) in each_wall(grid) {
            let tally = match is_own {
                true => saved.field(cell, direction),
                false => match saved.wall(cell, direction)? {
                    Wall::Open => 10,
                    Wall::Closed => 6,
                    Wall::Unknown => 8,
                },
            };
            mind.record(cell, direction, Evidence::restored(tally));
        }
        mind.state.has_arrived = has_arrived;
        mind.trust_place();
        Ok(racer)
    }
}

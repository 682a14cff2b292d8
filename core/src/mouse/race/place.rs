//! Whether the robot is where the racer thinks it is.
//!
//! A slip on a move north leaves the robot one cell south of its supposed place, from then on. So
//! there are only four slips to suspect. Each is ruled out by a reading that could not have been
//! taken in the cell that it would put the robot in. With all four ruled out, the place is sure.

use super::evidence::Evidence;
use super::mind::Mind;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::mouse::wall::wall_number;
use crate::mouse::{Reading, Wall};
use crate::{Cell, Direction};

/// A wall that did not fit is put down to the sensors after this many moves.
const MISFIT_MOVES: u8 = 8;
/// After being lost this often, it distrusts the whole map. After the second number, it blames the sensors.
const SUSPECT_LOSSES: u8 = 2;
const MOST_LOSSES: u8 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// A bit for each way in which a move may have slipped.
    slips: u8,
    /// The walls that have lately not fitted the map, the last of them, and the moves since.
    misfits: u8,
    last_misfit: Option<u32>,
    moves_since: u8,
    /// Whether a goal had been reached when the place was last sure.
    pub(super) had_arrived: bool,
    pub(super) is_lost: bool,
}

impl Place {
    pub(super) const fn sure(had_arrived: bool) -> Self {
        Self {
            slips: 0,
            misfits: 0,
            last_misfit: None,
            moves_since: 0,
            had_arrived,
            is_lost: false,
        }
    }

    pub(super) fn note_move(&mut self, way: Direction) {
        self.slips |= 1 << way as u8;
        self.moves_since = self.moves_since.saturating_add(1);
        if self.moves_since > MISFIT_MOVES {
            (self.misfits, self.last_misfit) = (0, None);
        }
    }

    pub(super) fn note_new_goals(&mut self) {
        self.had_arrived = false;
    }

    pub(super) fn may_have_slipped(&self) -> bool {
        self.slips != 0
    }

    pub(super) fn fits(&self) -> bool {
        self.misfits == 0 && !self.is_lost
    }
}

impl Mind<'_> {
    /// Rules out the slips that `reading` can, once the map has taken it in.
    pub(super) fn check_place(&mut self, reading: Reading) {
        let (grid, at, lead) = (self.state.grid, self.state.at, self.state.lead);
        for slip in Direction::ALL {
            let is_ruled_out = |real: Cell| {
                reading.sides().into_iter().any(|(turn, is_wall)| {
                    let (way, (seen, other)) = (turn.apply(self.state.heading), walls(is_wall));
                    let there = self.evidence(real, way);
                    self.belief(way) == seen && !there.is_new() && there.belief(lead) == other
                })
            };
            let real = at.toward(slip.opposite()).filter(|&real| grid.spans(real));
            if self.state.place.slips >> slip as u8 & 1 == 1 && real.is_none_or(is_ruled_out) {
                self.state.place.slips &= !(1 << slip as u8);
            }
        }
        if self.state.place.slips == 0 && self.state.place.fits() && !self.is_in_dispute() {
            self.trust_place();
        }
    }

    /// Notes that a wall of the robot's cell is not as the map had it. One such wall may be a stuck
    /// sensor's doing, however often it is seen, so it counts twice only if it is also hit.
    pub(super) fn note_misfit(&mut self, way: Direction, mapped: Evidence, is_hit: bool) {
        if self.state.losses >= MOST_LOSSES {
            return;
        }
        let (wall, place) = (Some(self.name_of(way)), &mut self.state.place);
        if is_hit || place.last_misfit != wall {
            // A wall that was read only once counts for less.
            place.misfits = place
                .misfits
                .saturating_add(mapped.lean().unsigned_abs().min(2) as u8);
        }
        (place.last_misfit, place.moves_since) = (wall, 0);
        if place.misfits >= 3 + 2 * (u8::from(self.state.lead > 1) + u8::from(place.slips == 0)) {
            self.lose_place();
        }
    }

    /// The middle of a wall of the robot's cell, in half cells, which is the same from either side.
    fn name_of(&self, way: Direction) -> u32 {
        let (right, down) = [(0_i32, 1), (-1, 0), (0, -1), (1, 0)][way as usize];
        (self.state.at.0 << 1).wrapping_add_signed(right.wrapping_add(down << 16))
    }

    /// Whether the robot sees a passage ahead where the map has none, as it would if its last move had slipped.
    pub(super) fn has_stopped_short(&self) -> bool {
        let (place, way) = (&self.state.place, self.state.trail.last_way());
        place.slips >> way as u8 & 1 == 1 && place.last_misfit == Some(self.name_of(way))
    }

    pub(super) fn lose_place(&mut self) {
        // If no slip explains it, any of the map may be wrong: it may be another maze's.
        let is_explained =
            self.state.place.may_have_slipped() && self.state.losses != SUSPECT_LOSSES;
        self.state.losses = self.state.losses.saturating_add(1);
        self.forget(if is_explained {
            Evidence::distrusted
        } else {
            Evidence::inherited
        });
        self.state.place.is_lost = true;
    }

    /// Keeps for good all that has been learnt.
    pub(super) fn trust_place(&mut self) {
        for word in self.evidence.iter_mut() {
            *word = Evidence::trusted(*word);
        }
        self.state.place = Place::sure(self.state.has_arrived);
        self.state.trail.length = 0;
    }

    /// Gives up what was learnt since the place was last sure.
    ///
    /// Most slips show within a few moves, so the walls along the trail are forgotten outright.
    /// Older ones are most likely right, and would take a whole search to find again. They are
    /// inherited: they guide the robot to a run, but no run or proof rests on them.
    pub(super) fn forget(&mut self, distrust: fn(Evidence) -> Evidence) {
        for cell in self.state.trail.cells(self.state.at) {
            for wall in Direction::ALL
                .into_iter()
                .filter_map(|way| wall_number(self.state.grid, cell, way))
            {
                if Evidence(self.evidence.field(Evidence::BITS, wall)).is_new() {
                    self.evidence
                        .set_field(Evidence::BITS, wall, Evidence::UNSEEN.0);
                }
            }
        }
        self.revise(distrust);
        self.state.has_arrived = self.state.place.had_arrived;
        self.trust_place();
    }

    /// Forgets the inherited walls, because they may be wrong, and says whether there were any.
    pub(super) fn drop_inherited(&mut self) -> bool {
        let has_any = has_inherited(self.evidence);
        if has_any {
            self.revise(|evidence| {
                if evidence.is_inherited() {
                    Evidence::UNSEEN
                } else {
                    evidence
                }
            });
        }
        has_any
    }
}

pub(super) fn has_inherited(evidence: &[u32]) -> bool {
    evidence.iter().any(|&word| Evidence::has_inherited(word))
}

/// What a reading says of a wall, and the opposite.
pub(super) fn walls(is_wall: bool) -> (Wall, Wall) {
    match is_wall {
        true => (Wall::Closed, Wall::Open),
        false => (Wall::Open, Wall::Closed),
    }
}

//! What a robot tells its racer.

use super::evidence::Evidence;
use super::mind::{Mind, Visit};
use super::place::walls;
use super::racer::Racer;
use crate::mouse::{Position, Reading, Turn, Wall};
use crate::{Direction, Error};

/// Past this many looks in one place, the readings will not agree, and the likelier answer is taken.
const MOST_LOOKS: u8 = 24;

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// Sets by how many readings one answer must lead before it is believed, from 1 to 5. It is 1
    /// at first, and rises by itself once the sensors have disagreed with themselves.
    pub fn set_readings(&mut self, readings: u8) {
        self.mind().set_lead(readings.clamp(1, Evidence::MOST_LEAD));
    }

    /// Weighs one reading of the three walls where the robot stands.
    pub fn sense(&mut self, reading: Reading) {
        self.mind().sense(reading);
    }

    /// Gives a wall that no reading can change, or forgets one. The outer wall cannot be changed.
    pub fn set_wall(&mut self, position: Position, direction: Direction, wall: Wall) {
        let evidence = match wall {
            Wall::Unknown => Evidence::UNSEEN,
            Wall::Open => Evidence::DRIVEN,
            Wall::Closed => Evidence::SOLID,
        };
        let cell = position.to_cell(self.state.grid);
        self.mind().record(cell, direction, evidence);
    }

    /// Takes back the last move, because the robot made its turn and then hit a wall.
    ///
    /// In a batch, first say which move that was, with [`abandon_batch`](Self::abandon_batch).
    /// Otherwise the robot could be anywhere along it, and the racer is [lost](crate::mouse::Phase::Lost).
    /// It does nothing if the last action was not a move, or has been taken back already.
    pub fn bump(&mut self) {
        self.mind().bump();
    }

    /// Takes back the moves of the last [batch](Self::next_batch) after the first `begun`. If the
    /// last of those hit a wall, call [`bump`](Self::bump) next.
    pub fn abandon_batch(&mut self, begun: usize) {
        let mut mind = self.mind();
        for _ in begun..mind.state.trail.batched.into() {
            mind.take_back();
            mind.state.heading = mind.state.trail.last_way();
        }
        mind.state.trail.batched = 0;
    }

    /// Resumes from the start, after a crash or being carried there. See [`set_pose`](Self::set_pose).
    pub fn restart(&mut self) {
        self.set_pose(self.start(), self.state.start_heading).ok();
    }

    /// Says where the robot really is.
    ///
    /// The racer forgets what it has learnt since its place was last sure, because the wheels may
    /// have slipped. Give its own [`position`](Self::position), and it takes it that they have not.
    /// The start is the exception, since a robot is carried there from anywhere.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn set_pose(&mut self, position: Position, heading: Direction) -> Result<(), Error> {
        let cell = position.checked_cell(self.state.grid)?;
        let mut mind = self.mind();
        if cell == mind.state.at && cell != mind.state.start && mind.state.place.fits() {
            mind.trust_place();
        } else {
            mind.forget(Evidence::distrusted);
        }
        let state = mind.state;
        (state.at, state.heading, state.visit) = (cell, heading, Visit::NEW);
        (state.guide, state.is_stranded, state.doubts) = (None, false, 0);
        state.trail.close();
        state.clock.lose_way_home();
        Ok(())
    }
}

impl Mind<'_> {
    fn set_lead(&mut self, lead: u8) {
        if lead != self.state.lead {
            self.state.lead = lead;
            self.revise(|evidence| evidence);
        }
    }

    fn sense(&mut self, reading: Reading) {
        for (turn, is_wall) in reading.sides() {
            if self.state.place.is_lost {
                return;
            }
            self.weigh(turn.apply(self.state.heading), is_wall);
        }
        self.check_place(reading);
    }

    /// A reading against the map changes nothing until it has been repeated.
    fn weigh(&mut self, way: Direction, is_wall: bool) {
        let (sign, lean) = (
            if is_wall { -1 } else { 1 },
            self.state.visit.leans[way as usize],
        );
        self.state.visit.leans[way as usize] = lean.saturating_add(sign);
        if lean.signum() == -sign {
            self.note_noise();
        }
        let (evidence, lead) = (self.evidence(self.state.at, way), self.state.lead);
        if evidence.belief(lead) != walls(is_wall).1 {
            self.learn(way, evidence.read(way, is_wall, 1));
        } else if lean.wrapping_mul(sign) == lead as i8 {
            if evidence.is_inherited() {
                self.drop_inherited();
            }
            if evidence.is_inherited() || !evidence.is_fixed() {
                self.learn(
                    way,
                    Evidence::UNSEEN.read(way, is_wall, lead.wrapping_add(1)),
                );
            }
            self.note_misfit(way, evidence, false);
        }
    }

    /// A wall needs another reading once the sensors have been wrong, and again if that is often.
    fn note_noise(&mut self) {
        self.state.wrong_readings = self.state.wrong_readings.saturating_add(1);
        let is_often = self.state.wrong_readings >= 8 && self.state.moves < 40;
        self.set_lead(self.state.lead.max(if is_often { 3 } else { 2 }));
    }

    fn bump(&mut self) {
        let trail = self.state.trail;
        if trail.batched > 0 {
            self.lose_place();
        } else if trail.has_moved {
            self.take_back();
            self.learn(self.state.heading, Evidence::SOLID);
            if trail.was_confirmed {
                self.note_misfit(self.state.heading, Evidence::DRIVEN, true);
            }
        }
        self.state.trail.close();
    }

    /// Whether a reading here has gone against the map, and is neither borne out nor withdrawn.
    pub(super) fn is_in_dispute(&self) -> bool {
        Direction::ALL.into_iter().any(|way| {
            let lean = self.state.visit.leans[way as usize];
            (1..=self.state.lead).contains(&lean.unsigned_abs())
                && self.belief(way) == walls(lean < 0).1
        })
    }

    pub(super) fn unknown_side(&self) -> Option<Turn> {
        let mut sides = Turn::BY_EFFORT.into_iter();
        sides.find(|turn| self.belief(turn.apply(self.state.heading)) == Wall::Unknown)
    }

    /// The turn that shows a wall here which needs another reading, if there is one.
    pub(super) fn look(&mut self) -> Option<Turn> {
        let side = self.unknown_side();
        if side.is_none() && !self.is_in_dispute() {
            return None;
        }
        if self.state.visit.looks < MOST_LOOKS {
            self.state.visit.looks = self.state.visit.looks.wrapping_add(1);
            return Some(match side {
                Some(Turn::Around) => Turn::Right,
                _ => Turn::Straight,
            });
        }
        for way in Direction::ALL {
            if self.belief(way) == Wall::Unknown {
                let is_wall = self.evidence(self.state.at, way).lean() <= 0;
                self.learn(way, Evidence::UNSEEN.read(way, is_wall, self.state.lead));
            }
        }
        None
    }
}

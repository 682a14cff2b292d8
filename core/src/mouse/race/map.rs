//! The evidence for every wall, and the two mazes that follow from it.

use super::evidence::Evidence;
use super::mind::Mind;
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::mouse::Wall;
use crate::mouse::passages::Passages;
use crate::mouse::wall::wall_number;
use crate::{Cell, Direction, Graph, Square};

pub(super) fn evidence_at(grid: Square, words: &[u32], cell: Cell, way: Direction) -> Evidence {
    wall_number(grid, cell, way).map_or(Evidence::OUTER, |wall| {
        Evidence(words.field(Evidence::BITS, wall))
    })
}

impl Mind<'_> {
    pub(super) fn evidence(&self, cell: Cell, way: Direction) -> Evidence {
        evidence_at(self.state.grid, self.evidence, cell, way)
    }

    /// What is believed of a wall of the robot's cell.
    pub(super) fn belief(&self, way: Direction) -> Wall {
        self.evidence(self.state.at, way).belief(self.state.lead)
    }

    pub(super) fn passages<'a>(&self, bits: &'a [u32]) -> Passages<'a> {
        let grid = self.state.grid;
        Passages { grid, bits }
    }

    /// Knows only the outer wall.
    pub(super) fn clear_map(&mut self) {
        let grid = self.state.grid;
        let (columns, slots) = (u32::from(grid.columns()), grid.slots());
        self.evidence.fill(Evidence::UNSEEN.0 * 0x0101_0101);
        self.known.fill(0);
        self.possible.fill(u32::MAX);
        let west = (0..grid.rows().into()).map(|row: u32| row.wrapping_mul(columns) << 1 | 1);
        let south = (slots.wrapping_sub(columns)..slots).map(|cell| cell << 1);
        let spare = slots << 1..(self.possible.len() as u32) << 5;
        for wall in west.chain(south).chain(spare) {
            self.evidence
                .set_field(Evidence::BITS, wall, Evidence::OUTER.0);
            self.possible.set_bit(wall, false);
        }
    }

    /// Records what the robot found of a wall of its cell, which is as sure as its place is.
    pub(super) fn learn(&mut self, way: Direction, evidence: Evidence) {
        let (at, lead) = (self.state.at, self.state.lead);
        self.record(at, way, evidence.after(self.evidence(at, way), lead));
    }

    pub(super) fn record(&mut self, cell: Cell, way: Direction, evidence: Evidence) {
        if let Some(wall) = wall_number(self.state.grid, cell, way) {
            self.record_wall(wall, evidence);
        }
    }

    pub(super) fn record_wall(&mut self, wall: u32, evidence: Evidence) {
        let lead = self.state.lead;
        self.evidence.set_field(Evidence::BITS, wall, evidence.0);
        let bit = 1 << (wall % 32);
        let with = |words: &[u32], is_set| match is_set {
            true => words.word(wall / 32) | bit,
            false => words.word(wall / 32) & !bit,
        };
        let possible = with(self.possible, evidence.belief(lead) != Wall::Closed);
        self.draw(
            wall / 32,
            possible,
            with(self.known, evidence.is_confirmed(lead)),
        );
    }

    /// Replaces each wall's evidence by what `change` makes of it, and draws both mazes afresh.
    pub(super) fn revise(&mut self, change: fn(Evidence) -> Evidence) {
        let lead = self.state.lead;
        for nth in 0..self.known.len() as u32 {
            let words = self
                .evidence
                .get_mut((nth as usize) << 3..)
                .unwrap_or_default();
            let (mut possible, mut known) = (0, 0);
            for word in words.iter_mut().take(8).rev() {
                for shift in [24, 16, 8, 0] {
                    let before = Evidence(*word >> shift & 0xFF);
                    let after = change(before);
                    *word ^= (before.0 ^ after.0) << shift;
                    possible = possible << 1 | u32::from(after.belief(lead) != Wall::Closed);
                    known = known << 1 | u32::from(after.is_confirmed(lead));
                }
            }
            self.draw(nth, possible, known);
        }
    }

    /// Sets one word of each maze, and drops whatever was worked out from the old ones.
    fn draw(&mut self, nth: u32, possible: u32, known: u32) {
        let (was_possible, was_known) = (self.possible.word(nth), self.known.word(nth));
        if (possible, known) == (was_possible, was_known) {
            return;
        }
        self.possible.set_word(nth, possible);
        self.known.set_word(nth, known);
        self.state.guide = None;
        if possible & !was_possible != 0 || was_known & !known != 0 {
            self.state.plans.drop_all();
            self.state.clock.lose_way_home();
        } else if known != was_known {
            self.state.plans.note_new_passage();
        }
    }
}

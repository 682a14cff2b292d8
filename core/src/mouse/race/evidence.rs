//! What a racer has learnt of one wall.

use crate::Direction;
use crate::mouse::Wall;

/// The low four bits are a tally, which each reading of a passage raises and each of a wall lowers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Evidence(pub(super) u32);

const TALLY: u32 = 0x0F;
/// One bit for each side whose last reading was of a passage.
const BOTH_SIDES: u32 = 0x30;
/// How far the wall depends on the robot's place. With neither bit set, it does not.
const STANDING: u32 = 0xC0;
/// Since the place was last sure, the wall has come to be believed, or only to be fit for a run.
const NEWLY_BELIEVED: u32 = 0xC0;
const NEWLY_CONFIRMED: u32 = 0x80;
/// It was newly believed when the robot was picked up, and has not been read since.
const INHERITED: u32 = 0x40;

impl Evidence {
    pub(super) const BITS: u32 = 8;
    /// The most readings by which one answer may have to lead.
    pub(super) const MOST_LEAD: u8 = 5;

    pub(super) const OUTER: Self = Self(0);
    /// A wall that was hit or given, which no reading opens.
    pub(super) const SOLID: Self = Self(1);
    pub(super) const UNSEEN: Self = Self(8);
    /// A passage that was driven or given, which no reading closes.
    pub(super) const DRIVEN: Self = Self(15);

    fn tally(self) -> u32 {
        self.0 & TALLY
    }

    /// The readings of a passage, less those of a wall.
    pub(super) fn lean(self) -> i32 {
        self.tally() as i32 - Self::UNSEEN.0 as i32
    }

    pub(super) fn is_fixed(self) -> bool {
        self.tally() <= Self::SOLID.0 || self.tally() == Self::DRIVEN.0
    }

    /// An answer is believed once it leads by `lead` readings.
    pub(super) fn belief(self, lead: u8) -> Wall {
        match self.lean() {
            lean if lean >= lead.into() => Wall::Open,
            lean if -lean >= lead.into() => Wall::Closed,
            _ => Wall::Unknown,
        }
    }

    /// Whether a run may go through: the passage was driven, or seen from both sides.
    pub(super) fn is_confirmed(self, lead: u8) -> bool {
        self.tally() == Self::DRIVEN.0
            || (self.0 & BOTH_SIDES == BOTH_SIDES && self.lean() > lead.into())
    }

    /// With `count` more readings, by a robot that looks `way`.
    pub(super) fn read(self, way: Direction, is_wall: bool, count: u8) -> Self {
        let (rest, side) = (self.0 & !TALLY, 0x10 << (way as u32 / 2));
        let (tally, count) = (self.tally(), u32::from(count));
        Self(match is_wall {
            _ if self.is_fixed() => self.0,
            true => rest & !side | tally.saturating_sub(count).max(Self::SOLID.0 + 1),
            false => rest | side | (tally + count).min(Self::DRIVEN.0 - 1),
        })
    }

    /// What replaces `before` when the robot's place may be wrong.
    pub(super) fn after(self, before: Self, lead: u8) -> Self {
        let was = before.belief(lead);
        let standing = match before.0 & STANDING {
            _ if was == Wall::Unknown || was != self.belief(lead) => NEWLY_BELIEVED,
            NEWLY_BELIEVED => NEWLY_BELIEVED,
            0 if was == Wall::Closed || before.is_confirmed(lead) => 0,
            _ => NEWLY_CONFIRMED,
        };
        Self(self.0 & !STANDING | standing)
    }

    pub(super) fn is_new(self) -> bool {
        self.0 & STANDING == NEWLY_BELIEVED
    }

    pub(super) fn is_inherited(self) -> bool {
        self.0 & STANDING == INHERITED
    }

    /// Whether any of four walls is inherited.
    pub(super) fn has_inherited(word: u32) -> bool {
        word & !(word >> 1) & (INHERITED * 0x0101_0101) != 0
    }

    /// Four walls' evidence, once the robot's place has proved right.
    pub(super) fn trusted(word: u32) -> u32 {
        let new = word & (NEWLY_CONFIRMED * 0x0101_0101);
        word & !(new | new >> 1)
    }

    /// Once the robot's place cannot be proved right: no run may rely on what is new.
    pub(super) fn distrusted(self) -> Self {
        match self.0 & STANDING {
            NEWLY_BELIEVED | NEWLY_CONFIRMED => self.inherited(),
            _ => self,
        }
    }

    pub(super) fn inherited(self) -> Self {
        match self {
            Self::OUTER => self,
            _ => Self(self.tally().min(Self::DRIVEN.0 - 1) | INHERITED),
        }
    }

    /// As a saved map has it, which has no room for sides or for a lead. A lead of one means unsure.
    pub(super) fn saved(self, lead: u8) -> u32 {
        match self.belief(lead) {
            Wall::Unknown => Self::UNSEEN.0,
            Wall::Open if !self.is_confirmed(lead) => Self::UNSEEN.0 + 1,
            Wall::Closed if self.is_inherited() => Self::UNSEEN.0 - 1,
            Wall::Closed => self.tally().min(Self::UNSEEN.0 - 2),
            Wall::Open => self.tally(),
        }
    }

    pub(super) fn restored(saved: u32) -> Self {
        match saved {
            tally if tally > Self::UNSEEN.0 + 1 => Self(tally | BOTH_SIDES),
            tally if tally == Self::UNSEEN.0 - 1 => Self(tally).inherited(),
            tally => Self(tally.max(Self::SOLID.0)),
        }
    }
}

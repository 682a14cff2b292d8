//! All that a racer keeps, and where in its buffer.

use super::clock::Clock;
use super::evidence::Evidence;
use super::exploring::Guide;
use super::place::Place;
use super::planner::TABLE_WORDS;
use super::planning::Plans;
use super::robot::Robot;
use crate::bits::Words;
use crate::sizes::larger;
use crate::{Cell, Direction, Sizes, Square};

/// A racer's state, with its buffer cut into parts.
pub(super) struct Mind<'a> {
    pub(super) state: &'a mut State,
    pub(super) evidence: &'a mut [u32],
    /// A bit for each cell.
    pub(super) goals: &'a mut [u32],
    /// A bit for each wall that may be open, and one for each that a run may go through.
    pub(super) possible: &'a mut [u32],
    pub(super) known: &'a mut [u32],
    /// A bit for each wall on the run that the robot is trying to confirm.
    pub(super) marks: &'a mut [u32],
    /// The labels and the queue of the flood that guides the robot.
    pub(super) flood: &'a mut [u32],
    /// The planner's own copy of a maze, so that the robot can go on sensing while it works.
    pub(super) course: &'a mut [u32],
    pub(super) times: &'a mut [u32],
    pub(super) open: &'a mut [u32],
    pub(super) table: &'a mut [u32],
}

/// The words of each part of a [`Mind`], in order.
pub(super) const fn lengths(sizes: Sizes) -> [usize; 10] {
    let shape = sizes.shape;
    let (walls, side) = (
        shape.plane(2),
        larger(shape.columns as usize, shape.rows as usize),
    );
    [
        shape.plane(2 * Evidence::BITS),
        shape.plane(1),
        walls,
        walls,
        walls,
        walls.wrapping_add(side.wrapping_mul(3)),
        walls,
        side.wrapping_mul(2).wrapping_add(1),
        shape.plane(16),
        (shape.slots() as usize).wrapping_mul(TABLE_WORDS),
    ]
}

impl Sizes {
    /// Words for a [`Racer`](super::Racer)'s map and planner together.
    pub const fn racer_words(self) -> usize {
        let (mut rest, mut total): (&[usize], _) = (&lengths(self), 0_usize);
        while let [length, others @ ..] = rest {
            (rest, total) = (others, total.saturating_add(*length));
        }
        total
    }
}

impl<'a> Mind<'a> {
    #[inline(never)]
    pub(super) fn new(state: &'a mut State, mut buffer: &'a mut [u32]) -> Self {
        let [
            evidence,
            goals,
            possible,
            known,
            marks,
            flood,
            course,
            times,
            open,
            table,
        ] = lengths(state.grid.sizes()).map(|length| {
            let part;
            (part, buffer) = core::mem::take(&mut buffer).cut(length);
            part
        });
        Self {
            state,
            evidence,
            goals,
            possible,
            known,
            marks,
            flood,
            course,
            times,
            open,
            table,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) grid: Square,
    pub(super) robot: Robot,
    pub(super) start: Cell,
    pub(super) start_heading: Direction,
    pub(super) at: Cell,
    pub(super) heading: Direction,
    pub(super) place: Place,
    pub(super) visit: Visit,
    pub(super) trail: Trail,
    pub(super) clock: Clock,
    pub(super) plans: Plans,
    pub(super) guide: Option<Guide>,
    /// By how many readings one answer must lead before it is believed.
    pub(super) lead: u8,
    pub(super) wrong_readings: u8,
    /// Moves and rounds of doubt since it set out.
    pub(super) moves: u32,
    pub(super) doubts: u8,
    /// The times that it has been lost since it was last done.
    pub(super) losses: u8,
    /// Whether a goal has been reached.
    pub(super) has_arrived: bool,
    pub(super) is_called_home: bool,
    /// Whether no known passages lead home, as after being set down in a new place.
    pub(super) is_stranded: bool,
    /// Whether the last decision's flood found no way.
    pub(super) is_cut_off: bool,
    /// Whether a slip was blamed when it last came home, or found no way. Twice running, it is no slip.
    pub(super) has_blamed_slip: bool,
}

impl State {
    /// In a maze of one cell.
    pub(super) const BLANK: Self = Self {
        grid: Square::of::<1, 1>(),
        robot: Robot::HALF_SIZE,
        start: Cell::new(0, 0),
        start_heading: Direction::North,
        at: Cell::new(0, 0),
        heading: Direction::North,
        place: Place::sure(false),
        visit: Visit::NEW,
        trail: Trail {
            ways: [0; 2],
            length: 0,
            has_moved: false,
            was_confirmed: false,
            batched: 0,
        },
        clock: Clock::STOPPED,
        plans: Plans::NONE,
        guide: None,
        lead: 1,
        wrong_readings: 0,
        moves: 0,
        doubts: 0,
        losses: 0,
        has_arrived: false,
        is_called_home: false,
        is_stranded: false,
        is_cut_off: false,
        has_blamed_slip: false,
    };
}

/// What has happened since the robot came into its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    /// For each side, the readings of a passage less those of a wall.
    pub(super) leans: [i8; 4],
    pub(super) looks: u8,
}

impl Visit {
    pub(super) const NEW: Self = Self {
        leans: [0; 4],
        looks: 0,
    };
}

/// The robot's last moves. Those of the last action, and of any batch after it, can be taken back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    /// Two bits for each move, the last lowest. As one `u64` it would pad the whole state.
    ways: [u32; 2],
    /// How many of them are since it was last set down.
    pub(super) length: u8,
    pub(super) has_moved: bool,
    /// Whether a run might have used the passage of the last move.
    pub(super) was_confirmed: bool,
    pub(super) batched: u8,
}

impl Trail {
    pub(super) const LONGEST: u8 = 32;

    pub(super) fn push(&mut self, way: Direction, was_confirmed: bool) {
        let [low, high] = self.ways;
        self.ways = [low << 2 | way as u32, high << 2 | low >> 30];
        self.length = self.length.saturating_add(1).min(Self::LONGEST);
        (self.has_moved, self.was_confirmed) = (true, was_confirmed);
    }

    pub(super) fn pop(&mut self) -> Direction {
        let (way, [low, high]) = (self.last_way(), self.ways);
        self.ways = [low >> 2 | high << 30, high >> 2];
        self.length = self.length.saturating_sub(1);
        way
    }

    /// The cells that the moves led to, from `at` back.
    pub(super) fn cells(mut self, at: Cell) -> impl Iterator<Item = Cell> {
        (0..self.length).scan(at, move |cell, _| {
            Some(core::mem::replace(
                cell,
                cell.toward(self.pop().opposite()).unwrap_or(*cell),
            ))
        })
    }

    pub(super) fn last_way(&self) -> Direction {
        Direction::South.clockwise(self.ways[0] as u8 & 3)
    }

    pub(super) fn close(&mut self) {
        (self.has_moved, self.batched) = (false, 0);
    }
}

//! What the two mice share.

use hedgerow_core::mouse::race::{Command, Smooth::*};
use hedgerow_core::mouse::{Action, Phase, Position, Turn, Wall, center_goals};
use hedgerow_core::{Direction, Square};

use crate::status::{Outcome, number_of, pick};

/// Toward larger y.
pub const HEDGEROW_NORTH: i32 = 0;
/// Toward larger x.
pub const HEDGEROW_EAST: i32 = 1;
/// Toward smaller y.
pub const HEDGEROW_SOUTH: i32 = 2;
/// Toward smaller x.
pub const HEDGEROW_WEST: i32 = 3;

pub(crate) const HEADINGS: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];

/// No turn. Each turn is its number of quarters clockwise.
pub const HEDGEROW_TURN_NONE: i32 = 0;
/// A quarter turn clockwise.
pub const HEDGEROW_TURN_RIGHT: i32 = 1;
/// A half turn.
pub const HEDGEROW_TURN_AROUND: i32 = 2;
/// A quarter turn anticlockwise.
pub const HEDGEROW_TURN_LEFT: i32 = 3;

pub(crate) const TURNS: [Turn; 4] = [Turn::Straight, Turn::Right, Turn::Around, Turn::Left];

/// Not yet believed either way.
pub const HEDGEROW_WALL_UNKNOWN: i32 = 0;
/// There is a way through.
pub const HEDGEROW_WALL_OPEN: i32 = 1;
/// There is none.
pub const HEDGEROW_WALL_CLOSED: i32 = 2;

pub(crate) const WALLS: [Wall; 3] = [Wall::Unknown, Wall::Open, Wall::Closed];

/// No goal has been reached yet.
pub const HEDGEROW_PHASE_SEEKING: i32 = 0;
/// Unknown walls might hide a better route.
pub const HEDGEROW_PHASE_PROVING: i32 = 1;
/// It is going back to the start.
pub const HEDGEROW_PHASE_RETURNING: i32 = 2;
/// A racer's readings no longer fit its map. Carry it home, and call hedgerow_racer_restart.
pub const HEDGEROW_PHASE_LOST: i32 = 3;

/// There is no action yet: call the think function again.
pub const HEDGEROW_ACTION_THINKING: i32 = 0;
/// Turn, then drive one cell.
pub const HEDGEROW_ACTION_MOVE: i32 = 1;
/// Turn on the spot, if at all, and sense again.
pub const HEDGEROW_ACTION_LOOK: i32 = 2;
/// It is back at the start, and faces as it began.
pub const HEDGEROW_ACTION_DONE: i32 = 3;
/// The walls leave no way, or the phase is HEDGEROW_PHASE_LOST.
pub const HEDGEROW_ACTION_UNREACHABLE: i32 = 4;

/// A cell in contest coordinates, from 0,0 at the bottom left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HedgerowPosition {
    /// Cells from the west wall.
    pub x: u16,
    /// Cells from the south wall.
    pub y: u16,
}

impl From<HedgerowPosition> for Position {
    fn from(HedgerowPosition { x, y }: HedgerowPosition) -> Self {
        Self::new(x, y)
    }
}

/// A maze's size, and where a mouse starts in it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HedgerowCourse {
    /// Cells from west to east.
    pub columns: u16,
    /// Cells from south to north.
    pub rows: u16,
    /// Where it starts.
    pub start: HedgerowPosition,
    /// The way that it faces there, such as HEDGEROW_NORTH.
    pub heading: i32,
}

impl HedgerowCourse {
    pub(crate) fn parts(self) -> Outcome<(Square, Position, Direction)> {
        Ok((
            Square::new(self.columns, self.rows)?,
            self.start.into(),
            pick(&HEADINGS, self.heading)?,
        ))
    }
}

/// The listed goals, or the centre if there are none.
pub(crate) fn goals_or_centre(
    goals: &[HedgerowPosition],
    grid: Square,
) -> impl Iterator<Item = Position> + Clone {
    goals
        .iter()
        .map(|&goal| goal.into())
        .chain(center_goals(grid).filter(|_| goals.is_empty()))
}

/// What the robot should do next, and where it is once it has.
#[repr(C)]
pub struct HedgerowAction {
    /// Such as HEDGEROW_ACTION_MOVE.
    pub kind: i32,
    /// Such as HEDGEROW_TURN_LEFT.
    pub turn: i32,
    /// Its cell afterwards.
    pub position: HedgerowPosition,
    /// The way that it faces afterwards.
    pub heading: i32,
    /// Such as HEDGEROW_PHASE_SEEKING.
    pub phase: i32,
}

impl HedgerowAction {
    pub(crate) fn new(
        action: Option<Action>,
        Position { x, y }: Position,
        heading: Direction,
        phase: Phase,
    ) -> Self {
        let (kind, turn) = match action {
            None => (HEDGEROW_ACTION_THINKING, Turn::Straight),
            Some(Action::Move(turn)) => (HEDGEROW_ACTION_MOVE, turn),
            Some(Action::Look(turn)) => (HEDGEROW_ACTION_LOOK, turn),
            Some(Action::Done) => (HEDGEROW_ACTION_DONE, Turn::Straight),
            Some(Action::Unreachable) => (HEDGEROW_ACTION_UNREACHABLE, Turn::Straight),
        };
        let phase = match phase {
            Phase::Seeking => HEDGEROW_PHASE_SEEKING,
            Phase::Returning => HEDGEROW_PHASE_RETURNING,
            Phase::Lost => HEDGEROW_PHASE_LOST,
            _ => HEDGEROW_PHASE_PROVING,
        };
        Self {
            kind,
            turn: number_of(&TURNS, &turn),
            position: HedgerowPosition { x, y },
            heading: number_of(&HEADINGS, &heading),
            phase,
        }
    }
}

/// From a centre, ahead by `length` cells.
pub const HEDGEROW_STRAIGHT: i32 = 0;
/// From a gap, ahead by `length` gaps.
pub const HEDGEROW_DIAGONAL: i32 = 1;
/// From a centre onto a diagonal, by 45 degrees.
pub const HEDGEROW_IN45: i32 = 2;
/// A smooth quarter turn.
pub const HEDGEROW_TURN90: i32 = 3;
/// From a centre onto a diagonal, by 135 degrees.
pub const HEDGEROW_IN135: i32 = 4;
/// A smooth half turn.
pub const HEDGEROW_TURN180: i32 = 5;
/// From a diagonal to a centre, by 45 degrees.
pub const HEDGEROW_OUT45: i32 = 6;
/// From one diagonal to another.
pub const HEDGEROW_V90: i32 = 7;
/// From a diagonal to a centre, by 135 degrees.
pub const HEDGEROW_OUT135: i32 = 8;
/// A turn on the spot.
pub const HEDGEROW_SPIN: i32 = 9;

/// One move of a speed run.
#[repr(C)]
pub struct HedgerowCommand {
    /// Such as HEDGEROW_STRAIGHT.
    pub kind: u8,
    /// For a turn, its side, such as HEDGEROW_TURN_LEFT.
    pub turn: u8,
    /// For a straight or a diagonal, its length.
    pub length: u16,
}

impl HedgerowCommand {
    pub(crate) fn of(command: Command) -> Option<Self> {
        let (kind, turn, length) = match command {
            Command::Forward(cells) => (HEDGEROW_STRAIGHT, Turn::Straight, cells),
            Command::Turn(turn) => (HEDGEROW_SPIN, turn, 0),
            Command::Smooth(Diagonal(steps)) => (HEDGEROW_DIAGONAL, Turn::Straight, steps),
            Command::Smooth(In45(side)) => (HEDGEROW_IN45, side.into(), 0),
            Command::Smooth(Turn90(side)) => (HEDGEROW_TURN90, side.into(), 0),
            Command::Smooth(In135(side)) => (HEDGEROW_IN135, side.into(), 0),
            Command::Smooth(Turn180(side)) => (HEDGEROW_TURN180, side.into(), 0),
            Command::Smooth(Out45(side)) => (HEDGEROW_OUT45, side.into(), 0),
            Command::Smooth(V90(side)) => (HEDGEROW_V90, side.into(), 0),
            Command::Smooth(Out135(side)) => (HEDGEROW_OUT135, side.into(), 0),
            Command::Smooth(_) => return None,
        };
        Some(Self {
            kind: kind as u8,
            turn: number_of(&TURNS, &turn) as u8,
            length,
        })
    }
}

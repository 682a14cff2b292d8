//! The moves of a run, and where each one leads.

use core::fmt;

use super::Robot;
use super::evidence::Passages;
use crate::Direction;
use crate::bits::Bits;

/// The way that a turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Anticlockwise.
    Left,
    /// Clockwise.
    Right,
}

impl Side {
    fn of(self, heading: Direction) -> Direction {
        heading.clockwise(if self == Self::Left { 3 } else { 1 })
    }

    fn other(self) -> Self {
        if self == Self::Left {
            Self::Right
        } else {
            Self::Left
        }
    }
}

/// One move of a [`Run`](super::Run). It begins and ends at the robot's base speed.
///
/// Between moves, the robot is in the centre of a cell and faces along a row or column, or it is
/// in a *gap*, the middle of an open side, and faces along a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Command {
    /// From a centre, ahead by this many cells.
    Straight(u16),
    /// From a gap, ahead by this many gaps.
    Diagonal(u16),
    /// From a centre, through the next cell to the gap in its side.
    In45(Side),
    /// From a centre, through the next cell to the centre beside that.
    Turn90(Side),
    /// From a centre, round a post to the gap that leads back.
    In135(Side),
    /// From a centre, round a post to the centre beside this one.
    Turn180(Side),
    /// From a gap, through the next gap to the centre beyond it.
    Out45(Side),
    /// From a gap, round a post to the gap on its other side.
    V90(Side),
    /// From a gap, round a post to the centre that lies back beyond it.
    Out135(Side),
    /// A quarter turn on the spot, in a centre. Only a cautious run has these.
    Spin(Side),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, side) = match *self {
            Self::Straight(cells) => return write!(f, "straight {cells}"),
            Self::Diagonal(steps) => return write!(f, "diagonal {steps}"),
            Self::In45(side) => ("in45", side),
            Self::Turn90(side) => ("turn90", side),
            Self::In135(side) => ("in135", side),
            Self::Turn180(side) => ("turn180", side),
            Self::Out45(side) => ("out45", side),
            Self::V90(side) => ("v90", side),
            Self::Out135(side) => ("out135", side),
            Self::Spin(side) => ("spin", side),
        };
        write!(
            f,
            "{name} {}",
            if side == Side::Left { "left" } else { "right" }
        )
    }
}

/// Where a robot is between two commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    /// The index of the cell that it is in, or is entering through a gap.
    pub(super) cell: u32,
    /// 0 to 3 in a centre, for its heading. In a gap, 4 or 8 more than the way through it, as
    /// the diagonal leans to the left of that or to the right.
    pub(super) kind: u32,
}

impl Pose {
    pub(super) const KINDS: u32 = 12;

    pub(super) fn centre(cell: u32, heading: Direction) -> Self {
        Self {
            cell,
            kind: heading as u32,
        }
    }

    fn gap(cell: u32, through: Direction, lean: Side) -> Self {
        Self {
            cell,
            kind: through as u32 + 4 + 4 * lean as u32,
        }
    }

    pub(super) fn heading(self) -> Direction {
        Direction::South.clockwise(self.kind as u8)
    }

    fn lean(self) -> Option<Side> {
        (self.kind >= 4).then_some(if self.kind < 8 {
            Side::Left
        } else {
            Side::Right
        })
    }

    /// The same place, facing the other way.
    pub(super) fn reversed(self, passages: Passages<'_>) -> Self {
        let cell = if self.kind < 4 {
            self.cell
        } else {
            passages.step(self.cell, self.heading().opposite())
        };
        Self {
            cell,
            kind: self.kind ^ 2,
        }
    }

    /// The sides that `command` leaves cells by, when it begins here.
    pub(super) fn ways(self, command: Command) -> impl Iterator<Item = Direction> + Clone {
        let ahead = self.heading();
        let (aside, back) = (
            self.lean().unwrap_or(Side::Left).of(ahead),
            ahead.opposite(),
        );
        let (ways, count) = match command {
            Command::Straight(cells) => ([ahead; 4], cells),
            Command::Diagonal(steps) => ([aside, ahead, aside, ahead], steps),
            Command::In45(side) | Command::Turn90(side) => ([ahead, side.of(ahead), back, back], 2),
            Command::In135(side) | Command::Turn180(side) => {
                ([ahead, side.of(ahead), back, back], 3)
            }
            Command::Out45(_) => ([aside; 4], 1),
            Command::V90(_) | Command::Out135(_) => ([aside, back, back, back], 2),
            Command::Spin(_) => ([ahead; 4], 0),
        };
        (0..usize::from(count)).map(move |nth| ways[nth % 4])
    }
}

/// The commands that a robot may use in a maze, and their times.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) passages: Passages<'a>,
    pub(super) robot: &'a Robot,
    /// For each length, the milliseconds of a straight and then of a diagonal, in 16 bits each.
    pub(super) times: &'a [u32],
    pub(super) is_cautious: bool,
}

impl Rules<'_> {
    /// Calls `visit` with each command that can begin at `from`, where it ends, and its milliseconds.
    #[inline(never)] // One copy serves the search and the reading of its result.
    pub(super) fn each_command(&self, from: Pose, visit: &mut dyn FnMut(Command, Pose, u16)) {
        match from.lean() {
            None => self.at_a_centre(from.cell, from.heading(), visit),
            Some(lean) => self.at_a_gap(from.cell, from.heading(), lean, visit),
        }
    }

    fn line_ms(&self, length: u16, is_diagonal: bool) -> u16 {
        self.times
            .field(16, 2 * u32::from(length) + u32::from(is_diagonal)) as u16
    }

    #[inline]
    fn at_a_centre(&self, cell: u32, ahead: Direction, visit: &mut dyn FnMut(Command, Pose, u16)) {
        let (passages, robot, back) = (self.passages, self.robot, ahead.opposite());
        let next = passages.through(cell, ahead);
        for side in [Side::Left, Side::Right] {
            let aside = side.of(ahead);
            if self.is_cautious {
                visit(
                    Command::Spin(side),
                    Pose::centre(cell, aside),
                    robot.spin_ms,
                );
            }
            let Some(second) = next.and_then(|next| passages.through(next, aside)) else {
                continue;
            };
            let third = passages.through(second, back);
            visit(
                Command::Turn90(side),
                Pose::centre(second, aside),
                robot.turn90_ms,
            );
            if let Some(third) = third {
                visit(
                    Command::Turn180(side),
                    Pose::centre(third, back),
                    robot.turn180_ms,
                );
            }
            if !self.is_cautious {
                visit(
                    Command::In45(side),
                    Pose::gap(second, aside, side.other()),
                    robot.turn45_ms,
                );
                if let Some(third) = third {
                    visit(
                        Command::In135(side),
                        Pose::gap(third, back, side.other()),
                        robot.turn135_ms,
                    );
                }
            }
        }
        // Every length is tried, since one long straight is quicker than two short ones.
        let (mut end, mut cells) = (next, 0_u16);
        while let Some(cell) = end {
            cells = cells.wrapping_add(1);
            visit(
                Command::Straight(cells),
                Pose::centre(cell, ahead),
                self.line_ms(cells, false),
            );
            end = passages.through(cell, ahead);
        }
    }

    #[inline]
    fn at_a_gap(
        &self,
        cell: u32,
        through: Direction,
        lean: Side,
        visit: &mut dyn FnMut(Command, Pose, u16),
    ) {
        let (passages, robot, aside, back) = (
            self.passages,
            self.robot,
            lean.of(through),
            through.opposite(),
        );
        let Some(next) = passages.through(cell, aside) else {
            return;
        };
        visit(
            Command::Out45(lean),
            Pose::centre(next, aside),
            robot.turn45_ms,
        );
        if let Some(second) = passages.through(next, back) {
            visit(
                Command::V90(lean),
                Pose::gap(second, back, lean.other()),
                robot.v90_ms,
            );
            visit(
                Command::Out135(lean),
                Pose::centre(second, back),
                robot.turn135_ms,
            );
        }
        let (mut end, mut steps, mut way, mut lean) = (Some(next), 0_u16, aside, lean.other());
        while let Some(cell) = end {
            steps = steps.wrapping_add(1);
            visit(
                Command::Diagonal(steps),
                Pose::gap(cell, way, lean),
                self.line_ms(steps, true),
            );
            (way, lean) = (lean.of(way), lean.other());
            end = passages.through(cell, way);
        }
    }
}

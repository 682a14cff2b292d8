//! Which commands can begin where, and where each one leads.

use super::Robot;
use super::command::{Command, Side, Smooth::*};
use super::planning::Purpose;
use super::run::Style;
use crate::bits::Bits;
use crate::{Direction, Graph, Square};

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
    pub(super) fn reversed(self, rules: &Rules<'_>) -> Self {
        let cell = if self.kind < 4 {
            self.cell
        } else {
            rules.step(self.cell, self.heading().opposite())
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
            Command::Forward(cells) => ([ahead; 4], cells),
            Command::Smooth(Diagonal(steps)) => ([aside, ahead, aside, ahead], steps),
            Command::Smooth(In45(side) | Turn90(side)) => ([ahead, side.of(ahead), back, back], 2),
            Command::Smooth(In135(side) | Turn180(side)) => {
                ([ahead, side.of(ahead), back, back], 3)
            }
            Command::Smooth(Out45(_)) => ([aside; 4], 1),
            Command::Smooth(V90(_) | Out135(_)) => ([aside, back, back, back], 2),
            Command::Turn(_) => ([ahead; 4], 0),
        };
        (0..usize::from(count)).map(move |nth| ways[nth % 4])
    }
}

/// The commands that a robot may use in a maze, and their times.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    columns: u32,
    /// A bit for each open wall, as in a [`Maze`](crate::Maze). Cells go by their index.
    walls: &'a [u32],
    pub(super) robot: &'a Robot,
    /// For each length, the milliseconds of a straight and then of a diagonal, in 16 bits each.
    pub(super) times: &'a [u32],
    is_cautious: bool,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        grid: Square,
        walls: &'a [u32],
        robot: &'a Robot,
        times: &'a [u32],
        purpose: Purpose,
    ) -> Self {
        Self {
            columns: grid.columns().into(),
            walls,
            robot,
            times,
            is_cautious: matches!(
                purpose,
                Purpose::Race(Style::Cautious) | Purpose::Home(Style::Cautious, ..)
            ),
        }
    }

    #[inline(always)]
    pub(super) fn step(&self, cell: u32, way: Direction) -> u32 {
        match way {
            Direction::South => cell.wrapping_add(self.columns),
            Direction::West => cell.wrapping_sub(1),
            Direction::North => cell.wrapping_sub(self.columns),
            Direction::East => cell.wrapping_add(1),
        }
    }

    /// The number of a wall. Each cell has its south and west ones, so that the outer wall on the
    /// east is the next row's west one, and that on the north lies past the buffer.
    #[inline(always)]
    pub(super) fn wall(&self, cell: u32, way: Direction) -> u32 {
        let owner = if (way as u32) < 2 {
            cell
        } else {
            self.step(cell, way)
        };
        owner << 1 | way as u32 & 1
    }

    /// The cell beyond an open wall.
    #[inline(always)]
    pub(super) fn through(&self, cell: u32, way: Direction) -> Option<u32> {
        self.walls
            .bit(self.wall(cell, way))
            .then(|| self.step(cell, way))
    }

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
        let (robot, back) = (self.robot, ahead.opposite());
        let next = self.through(cell, ahead);
        for side in [Side::Left, Side::Right] {
            let aside = side.of(ahead);
            if self.is_cautious {
                visit(
                    Command::Turn(side.into()),
                    Pose::centre(cell, aside),
                    robot.spin_ms,
                );
            }
            let Some(second) = next.and_then(|next| self.through(next, aside)) else {
                continue;
            };
            let third = self.through(second, back);
            visit(
                Command::Smooth(Turn90(side)),
                Pose::centre(second, aside),
                robot.turn90_ms,
            );
            if let Some(third) = third {
                visit(
                    Command::Smooth(Turn180(side)),
                    Pose::centre(third, back),
                    robot.turn180_ms,
                );
            }
            if !self.is_cautious {
                visit(
                    Command::Smooth(In45(side)),
                    Pose::gap(second, aside, side.other()),
                    robot.turn45_ms,
                );
                if let Some(third) = third {
                    visit(
                        Command::Smooth(In135(side)),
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
                Command::Forward(cells),
                Pose::centre(cell, ahead),
                self.line_ms(cells, false),
            );
            end = self.through(cell, ahead);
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
        let (robot, aside, back) = (self.robot, lean.of(through), through.opposite());
        let Some(next) = self.through(cell, aside) else {
            return;
        };
        visit(
            Command::Smooth(Out45(lean)),
            Pose::centre(next, aside),
            robot.turn45_ms,
        );
        if let Some(second) = self.through(next, back) {
            visit(
                Command::Smooth(V90(lean)),
                Pose::gap(second, back, lean.other()),
                robot.v90_ms,
            );
            visit(
                Command::Smooth(Out135(lean)),
                Pose::centre(second, back),
                robot.turn135_ms,
            );
        }
        let (mut end, mut steps, mut way, mut lean) = (Some(next), 0_u16, aside, lean.other());
        while let Some(cell) = end {
            steps = steps.wrapping_add(1);
            visit(
                Command::Smooth(Diagonal(steps)),
                Pose::gap(cell, way, lean),
                self.line_ms(steps, true),
            );
            (way, lean) = (lean.of(way), lean.other());
            end = self.through(cell, way);
        }
    }
}

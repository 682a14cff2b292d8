//! `hedgerow mouse --mms`: the protocol of the mms simulator.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::mem;

use anyhow::{Context, Result, bail};
use hedgerow_core::mouse::race::{Robot, Style};
use hedgerow_core::mouse::{Action, Position, Reading, Turn, center_goals};
use hedgerow_core::{Cell, Direction};

use super::{Brain, route_of};
use crate::commands::Outcome;
use crate::limits;
use crate::system::progress;

const LONGEST_REPLY: u64 = 100;

/// Explores, shows the proven route, and drives it. The end of `replies` ends the run.
pub fn run(
    replies: impl BufRead,
    commands: impl Write,
    robot: Option<Robot>,
    style: Style,
) -> Result<Outcome> {
    match (Simulator { replies, commands }).race(robot, style) {
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::UnexpectedEof) =>
        {
            Ok(Outcome::Done)
        }
        result => result,
    }
}

struct Simulator<R, W> {
    replies: R,
    commands: W,
}

impl<R: BufRead, W: Write> Simulator<R, W> {
    fn race(&mut self, robot: Option<Robot>, style: Style) -> Result<Outcome> {
        let grid = limits::square(
            self.ask_number("mazeWidth")?,
            self.ask_number("mazeHeight")?,
        )?;
        let mut mouse = Brain::new(
            grid,
            (Position::new(0, 0), Direction::North),
            center_goals(grid),
            robot,
        )?;
        let (mut shown, mut has_crashed) = (HashSet::new(), false);
        loop {
            if self.ask("wasReset", ["true", "false"])? {
                self.ask("ackReset", ["ack"; 2])?;
                // Wheels do not slip in mms, so nothing need be forgotten.
                mouse.confirm_pose()?;
                mouse.restart();
                has_crashed = false;
            }
            let reading = self.sense(mouse.pose(), &mut shown, mem::take(&mut has_crashed))?;
            match mouse.decide(reading) {
                Action::Look(turn) => self.turn(turn)?,
                Action::Move(turn) => {
                    self.turn(turn)?;
                    if !self.ask("moveForward", ["ack", "crash"])? {
                        mouse.bump();
                        has_crashed = true;
                    }
                }
                Action::Unreachable => return Ok(Outcome::NoPath),
                Action::Done => {
                    let (cells, race) = route_of(&mut mouse, grid, style)?;
                    if cells.is_empty() {
                        return Ok(Outcome::NoPath);
                    }
                    self.show(
                        &cells
                            .iter()
                            .map(|&cell| Position::from_cell(cell, grid))
                            .collect::<Vec<_>>(),
                    )?;
                    if self.drive(&cells, race.is_some() && style == Style::Fastest)? {
                        match race {
                            Some([(_, time), ..]) => {
                                progress::note(format_args!("the run takes {time} ms"))
                            }
                            None => progress::note(format_args!(
                                "the shortest route has {} moves",
                                cells.len() - 1
                            )),
                        }
                        return Ok(Outcome::Done);
                    }
                    self.ask("ackReset", ["ack"; 2])?;
                    mouse.restart();
                }
            }
        }
    }

    /// Reads the sensors, and shows each wall whose state differs from the `shown` one. After a
    /// crash there is a wall ahead, whatever the sensor says.
    fn sense(
        &mut self,
        (at, heading): (Position, Direction),
        shown: &mut HashSet<(Position, Direction)>,
        has_crashed: bool,
    ) -> Result<Reading> {
        let mut sensor = |command, turn: Turn| -> Result<bool> {
            let is_hit = has_crashed && turn == Turn::Straight;
            let (is_wall, side) = (
                is_hit || self.ask(command, ["true", "false"])?,
                turn.apply(heading),
            );
            if is_wall && shown.insert((at, side)) {
                self.tell(format_args!("setWall {} {} {}", at.x, at.y, letter(side)))?;
            } else if !is_wall && shown.remove(&(at, side)) {
                self.tell(format_args!("clearWall {} {} {}", at.x, at.y, letter(side)))?;
            }
            Ok(is_wall)
        };
        let (left, front) = (
            sensor("wallLeft", Turn::Left)?,
            sensor("wallFront", Turn::Straight)?,
        );
        Ok(Reading {
            left,
            front,
            right: sensor("wallRight", Turn::Right)?,
        })
    }

    /// Colours the route green, with the moves that are left written in each cell.
    fn show(&mut self, route: &[Position]) -> Result<()> {
        self.tell("clearAllColor")?;
        self.tell("clearAllText")?;
        for (moves_left, Position { x, y }) in route.iter().rev().enumerate() {
            self.tell(format_args!("setColor {x} {y} G"))?;
            self.tell(format_args!("setText {x} {y} {moves_left}"))?;
        }
        Ok(())
    }

    /// Drives `route` a line at a time, from facing north. Returns `false` if a reset cut it short.
    fn drive(&mut self, route: &[Cell], has_diagonals: bool) -> Result<bool> {
        // In eighths of a turn, clockwise from north.
        let bearing = |way: Direction| (2 * way as u8 + 4) % 8;
        let ways: Vec<u8> = route
            .windows(2)
            .filter_map(|step| step[0].direction_to(step[1]))
            .map(bearing)
            .collect();
        // Half cells: to the first gap, from each gap to the next, and to the last centre.
        let mut halves: Vec<u8> = ways.first().copied().into_iter().collect();
        for pair in ways.windows(2) {
            match (pair[1] + 8 - pair[0]) % 8 {
                2 if has_diagonals => halves.push(pair[0] + 1),
                6 if has_diagonals => halves.push(pair[1] + 1),
                _ => halves.extend(pair),
            }
        }
        halves.extend(ways.last());
        let mut heading = 0;
        for line in halves.chunk_by(PartialEq::eq) {
            let commands: &[&str] = match (line[0] + 8 - mem::replace(&mut heading, line[0])) % 8 {
                0 => &[],
                1 => &["turnRight45"],
                2 => &["turnRight"],
                6 => &["turnLeft"],
                7 => &["turnLeft45"],
                _ => &["turnRight"; 2],
            };
            commands
                .iter()
                .try_for_each(|command| self.ask(command, ["ack"; 2]).map(drop))?;
            let command = if has_diagonals {
                format!("moveForwardHalf {}", line.len())
            } else {
                format!("moveForward {}", line.len() / 2)
            };
            if !self.ask(command, ["ack", "crash"])? {
                bail!("the mouse crashed on a route that it had sensed as open");
            }
            if self.ask("wasReset", ["true", "false"])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn turn(&mut self, turn: Turn) -> Result<()> {
        let commands: &[&str] = match turn {
            Turn::Straight => &[],
            Turn::Left => &["turnLeft"],
            Turn::Right => &["turnRight"],
            Turn::Around => &["turnRight"; 2],
        };
        commands
            .iter()
            .try_for_each(|command| self.ask(command, ["ack"; 2]).map(drop))
    }

    /// Whether the reply is the first of the two that are allowed.
    fn ask(&mut self, command: impl Display, [yes, no]: [&str; 2]) -> Result<bool> {
        match self.reply_to(&command)? {
            reply if reply == yes => Ok(true),
            reply if reply == no => Ok(false),
            reply => bail!("the simulator answered {reply:?} to {command}"),
        }
    }

    fn ask_number(&mut self, command: &str) -> Result<u64> {
        let reply = self.reply_to(command)?;
        reply
            .parse()
            .ok()
            .with_context(|| format!("the simulator answered {reply:?} to {command}"))
    }

    fn reply_to(&mut self, command: impl Display) -> Result<String> {
        self.tell(command)?;
        let mut reply = String::new();
        if self
            .replies
            .by_ref()
            .take(LONGEST_REPLY)
            .read_line(&mut reply)?
            == 0
        {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
        Ok(reply.trim().to_owned())
    }

    fn tell(&mut self, command: impl Display) -> Result<()> {
        writeln!(self.commands, "{command}")?;
        Ok(self.commands.flush()?)
    }
}

fn letter(side: Direction) -> char {
    match side {
        Direction::North => 'n',
        Direction::East => 'e',
        Direction::South => 's',
        Direction::West => 'w',
    }
}

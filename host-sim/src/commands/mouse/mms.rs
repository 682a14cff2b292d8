//! `hedgerow mouse --mms`: the protocol of the mms simulator.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::mem;

use anyhow::{Context, Result, bail};
use hedgerow_core::Direction;
use hedgerow_core::mouse::{Action, Position, Reading, Turn, center_goals};

use super::{Mouse, new_mouse};
use crate::commands::Outcome;
use crate::limits;
use crate::system::progress;

const LONGEST_REPLY: u64 = 100;

/// Explores, shows the proven route, and drives it. The end of `replies` ends the run.
pub fn run(replies: impl BufRead, commands: impl Write) -> Result<Outcome> {
    match (Simulator { replies, commands }).race() {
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
    fn race(&mut self) -> Result<Outcome> {
        let grid = limits::square(
            self.ask_number("mazeWidth")?,
            self.ask_number("mazeHeight")?,
        )?;
        let mut mouse = new_mouse(grid, Position::new(0, 0), center_goals(grid))?;
        let (mut shown, mut has_crashed) = (HashSet::new(), false);
        loop {
            if self.ask("wasReset", ["true", "false"])? {
                self.ask("ackReset", ["ack"; 2])?;
                mouse.restart();
                has_crashed = false;
            }
            self.sense(&mut mouse, &mut shown, mem::take(&mut has_crashed))?;
            match mouse.next_action() {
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
                    let route: Vec<Position> = mouse.route().into_iter().flatten().collect();
                    self.show(&route)?;
                    if self.drive(&route, &mouse)? {
                        progress::note(format_args!(
                            "the shortest route has {} moves",
                            route.len() - 1
                        ));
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
        mouse: &mut Mouse,
        shown: &mut HashSet<(Position, Direction)>,
        has_crashed: bool,
    ) -> Result<()> {
        let (at, heading) = (mouse.position(), mouse.heading());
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
        mouse.sense(Reading {
            left,
            front,
            right: sensor("wallRight", Turn::Right)?,
        });
        Ok(())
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

    /// Drives `route` a straight at a time. Returns `false` if a reset cut it short.
    fn drive(&mut self, route: &[Position], mouse: &Mouse) -> Result<bool> {
        let (mut heading, grid) = (mouse.heading(), mouse.grid());
        let way = |pair: &[Position]| pair[0].to_cell(grid).direction_to(pair[1].to_cell(grid));
        let ways: Vec<Direction> = route.windows(2).filter_map(way).collect();
        for straight in ways.chunk_by(PartialEq::eq) {
            let mut turns = [Turn::Right, Turn::Left, Turn::Around].into_iter();
            self.turn(
                turns
                    .find(|turn| turn.apply(heading) == straight[0])
                    .unwrap_or(Turn::Straight),
            )?;
            heading = straight[0];
            if !self.ask(
                format_args!("moveForward {}", straight.len()),
                ["ack", "crash"],
            )? {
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

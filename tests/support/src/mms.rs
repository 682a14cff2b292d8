//! A stand-in for the mms simulator, written from its protocol.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::hedgerow;

/// Each eighth of a turn, clockwise from north, as a step in x and y.
const STEPS: [(isize, isize); 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];

/// A maze, and the mishaps that befall a mouse in it.
#[derive(Clone, Debug, Default)]
pub struct Mms {
    /// The cells across.
    pub width: usize,
    /// For cell x,y, at `x * height + y`: 1, 2, 4 and 8 for walls to the north, east, south and west.
    pub walls: Vec<u8>,
    /// Presses Reset after so many cells have been driven.
    pub reset_after: Option<usize>,
    /// Makes the front sensor miss every wall, until the mouse has crashed.
    pub is_blind_at_first: bool,
    /// More arguments for the command.
    pub flags: &'static [&'static str],
    /// Ends the input after so many replies.
    pub most_replies: Option<usize>,
}

/// What the mouse did.
#[derive(Clone, Debug, Default)]
pub struct MmsRun {
    /// Its exit status.
    pub status: Option<i32>,
    /// Where it stood last.
    pub at: (usize, usize),
    /// The cells that it drove.
    pub moves: usize,
    /// Its steps from gap to gap along a diagonal.
    pub diagonal_steps: usize,
    /// How far it is from the centre of its cell, in half cells.
    pub offset: (isize, isize),
    /// Its moves into a wall.
    pub crashes: usize,
    /// The resets that it acknowledged.
    pub resets: usize,
    /// The cells that it left coloured.
    pub coloured: Vec<(usize, usize)>,
    /// The walls that it left shown: a cell, and 0 to 3 for north to west.
    pub shown_walls: HashSet<((usize, usize), usize)>,
}

impl Mms {
    /// Whether a cell has a wall on a side: 0 to 3 for north to west.
    pub fn has_wall(&self, (x, y): (usize, usize), side: usize) -> bool {
        self.walls[x * self.height() + y] >> (side % 4) & 1 == 1
    }

    fn height(&self) -> usize {
        self.walls.len() / self.width
    }

    /// Runs `hedgerow mouse --mms` to its end. Panics at a command that mms would ignore.
    pub fn run(&self) -> MmsRun {
        let mut mouse = hedgerow();
        mouse
            .args(["mouse", "--mms"])
            .args(self.flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut mouse = mouse.spawn().unwrap();
        let (mut input, mut replies) = (mouse.stdin.take(), 0);
        let (mut run, mut heading) = (MmsRun::default(), 0);
        for command in BufReader::new(mouse.stdout.take().unwrap()).lines() {
            let command = command.unwrap();
            let Some(reply) = self.obey(
                &command.split(' ').collect::<Vec<_>>(),
                &mut run,
                &mut heading,
            ) else {
                continue;
            };
            if Some(replies) == self.most_replies {
                input = None;
            }
            if let Some(input) = &mut input {
                input.write_all(format!("{reply}\n").as_bytes()).unwrap();
            }
            replies += 1;
            assert!(replies < 1_000_000, "the mouse never stops");
        }
        run.status = mouse.wait().unwrap().code();
        run
    }

    fn obey(&self, command: &[&str], run: &mut MmsRun, heading: &mut usize) -> Option<String> {
        let cell = |x: &str, y: &str| {
            let (x, y) = (x.parse().unwrap(), y.parse().unwrap());
            assert!(x < self.width && y < self.height(), "{command:?}");
            (x, y)
        };
        let wall = |x, y, side| {
            (
                cell(x, y),
                ["n", "e", "s", "w"]
                    .iter()
                    .position(|name| *name == side)
                    .unwrap(),
            )
        };
        let is_blind = self.is_blind_at_first && run.crashes == 0;
        match *command {
            ["mazeWidth"] => return Some(self.width.to_string()),
            ["mazeHeight"] => return Some(self.height().to_string()),
            ["wallFront"] => {
                return Some((self.has_wall(run.at, *heading / 2) && !is_blind).to_string());
            }
            ["wallRight"] => return Some(self.has_wall(run.at, *heading / 2 + 1).to_string()),
            ["wallLeft"] => return Some(self.has_wall(run.at, *heading / 2 + 3).to_string()),
            ["wasReset"] => {
                return Some(
                    (run.resets == 0 && self.reset_after.is_some_and(|moves| run.moves >= moves))
                        .to_string(),
                );
            }
            ["moveForward"] => return Some(self.drive(2, run, *heading).into()),
            ["moveForward", cells] => {
                return Some(
                    self.drive(2 * cells.parse::<usize>().unwrap(), run, *heading)
                        .into(),
                );
            }
            ["moveForwardHalf", halves] => {
                return Some(self.drive(halves.parse().unwrap(), run, *heading).into());
            }
            ["turnRight45"] => *heading = (*heading + 1) % 8,
            ["turnRight"] => *heading = (*heading + 2) % 8,
            ["turnLeft"] => *heading = (*heading + 6) % 8,
            ["turnLeft45"] => *heading = (*heading + 7) % 8,
            ["ackReset"] => {
                (run.at, run.offset, *heading, run.resets) = ((0, 0), (0, 0), 0, run.resets + 1)
            }
            ["setWall", x, y, side] => _ = run.shown_walls.insert(wall(x, y, side)),
            ["clearWall", x, y, side] => _ = run.shown_walls.remove(&wall(x, y, side)),
            ["setColor", x, y, _] => run.coloured.push(cell(x, y)),
            ["clearAllColor"] => run.coloured.clear(),
            ["setText", x, y, _] => _ = cell(x, y),
            ["clearAllText"] => {}
            _ => panic!("mms would ignore {command:?}"),
        }
        (command[0].starts_with("turn") || command[0] == "ackReset").then(|| "ack".into())
    }

    /// Each half step must end in a centre or in a gap. A gap counts as in the cell to its west or south.
    fn drive(&self, halves: usize, run: &mut MmsRun, heading: usize) -> &'static str {
        for _ in 0..halves {
            let (right, up) = STEPS[heading];
            let [x, y] = [
                2 * run.at.0 as isize + run.offset.0 + right,
                2 * run.at.1 as isize + run.offset.1 + up,
            ];
            let (at, offset) = (((x / 2) as usize, (y / 2) as usize), (x % 2, y % 2));
            if x < 0
                || y < 0
                || offset == (1, 1)
                || (offset != (0, 0) && self.has_wall(at, offset.0 as usize))
            {
                run.crashes += 1;
                return "crash";
            }
            run.moves += usize::from(offset != (0, 0));
            run.diagonal_steps += heading % 2;
            (run.at, run.offset) = (at, offset);
        }
        "ack"
    }
}

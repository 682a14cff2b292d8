//! Racing as the rules put it, in half cells and floating point, with nothing taken from the core.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use hedgerow_core::mouse::Position;
use hedgerow_core::mouse::race::{Profile, Robot};
use hedgerow_core::{Graph, Maze, Square};

pub type Walls = Maze<Square, Vec<u8>>;
type Vector = [i32; 2];
/// A point and a heading.
pub type Pose = (Vector, Vector);

pub struct Referee<'a> {
    pub maze: &'a Walls,
    pub robot: Robot,
    pub goals: &'a [Position],
}

pub const FAST: [&str; 7] = [
    "in45", "turn90", "in135", "turn180", "out45", "v90", "out135",
];
pub const START: Pose = ([1, 1], [0, 1]);

fn sum(terms: &[(i32, Vector)]) -> Vector {
    [0, 1].map(|axis| {
        terms
            .iter()
            .map(|(times, vector)| times * vector[axis])
            .sum()
    })
}

impl Referee<'_> {
    fn is_gap(&self, [x, y]: Vector) -> bool {
        let cell = |x: i32, y: i32| {
            Position::new((x / 2) as u16, (y / 2) as u16).to_cell(self.maze.grid())
        };
        x > 0
            && y > 0
            && self.maze.contains(cell(x, y))
            && self.maze.is_open(cell(x - 1, y - 1), cell(x, y))
    }

    fn line_ms(&self, cells: f64, line: Profile) -> f64 {
        let [length, base, top, rate] = [
            self.robot.cell_mm,
            self.robot.base_speed,
            line.top_speed,
            line.acceleration,
        ]
        .map(f64::from);
        let peak = (base * base + rate * length * cells).sqrt().min(top);
        1000.0
            * (2.0 * (peak - base) / rate
                + (length * cells - (peak * peak - base * base) / rate) / peak)
    }

    /// Where a command ends and its milliseconds; `None` if it meets a wall or cannot begin there.
    pub fn drive(&self, (p, h): Pose, command: &str) -> Option<(Pose, f64)> {
        let ((name, argument), robot) = (command.split_once(' ')?, self.robot);
        let aside = |[x, y]: Vector| if argument == "left" { [-y, x] } else { [y, -x] };
        let (is_centre, length) = (
            p[0] % 2 == 1 && p[1] % 2 == 1,
            argument.parse::<i32>().unwrap_or(0),
        );
        let u = if is_centre {
            h
        } else if p[0] % 2 == 0 {
            [h[0], 0]
        } else {
            [0, h[1]]
        };
        let v = aside(u);
        let at = |along, across| sum(&[(1, p), (along, u), (across, v)]);
        let way = |along, across| sum(&[(along, u), (across, v)]);
        let ahead = |steps| sum(&[(1, p), (steps, h)]);
        let turn = |gaps: &[Vector], end, heading, time: u16| {
            (gaps.to_vec(), (end, heading), f64::from(time))
        };
        let (gaps, end, time) = match (name, is_centre) {
            ("straight", true) => (
                (0..length).map(|nth| ahead(2 * nth + 1)).collect(),
                (ahead(2 * length), h),
                self.line_ms(length.into(), robot.straight),
            ),
            ("diagonal", false) => (
                (1..=length).map(ahead).collect(),
                (ahead(length), h),
                self.line_ms(f64::from(length) / 2_f64.sqrt(), robot.diagonal),
            ),
            ("spin", true) => turn(&[], p, v, robot.spin_ms),
            ("in45", true) => turn(&[at(1, 0), at(2, 1)], at(2, 1), way(1, 1), robot.turn45_ms),
            ("turn90", true) => turn(&[at(1, 0), at(2, 1)], at(2, 2), v, robot.turn90_ms),
            ("in135", true) => turn(
                &[at(1, 0), at(2, 1), at(1, 2)],
                at(1, 2),
                way(-1, 1),
                robot.turn135_ms,
            ),
            ("turn180", true) => turn(
                &[at(1, 0), at(2, 1), at(1, 2)],
                at(0, 2),
                way(-1, 0),
                robot.turn180_ms,
            ),
            _ if is_centre || way(1, 1) != h => return None,
            ("out45", _) => turn(&[at(1, 1)], at(1, 2), v, robot.turn45_ms),
            ("v90", _) => turn(&[at(1, 1), at(0, 2)], at(0, 2), way(-1, 1), robot.v90_ms),
            ("out135", _) => turn(
                &[at(1, 1), at(0, 2)],
                at(-1, 2),
                way(-1, 0),
                robot.turn135_ms,
            ),
            _ => return None,
        };
        gaps.into_iter()
            .all(|gap| self.is_gap(gap))
            .then_some((end, time))
    }

    fn is_goal(&self, (point, _): Pose) -> bool {
        self.goals
            .iter()
            .any(|goal| [goal.x, goal.y].map(|nth| 2 * i32::from(nth) + 1) == point)
    }

    /// Where a whole run ends and its time; `None` if it meets a wall or misses the goal.
    pub fn replay(&self, commands: impl IntoIterator<Item = String>) -> Option<(Pose, f64)> {
        self.replay_from(START, commands)
    }

    pub fn replay_from(
        &self,
        start: Pose,
        commands: impl IntoIterator<Item = String>,
    ) -> Option<(Pose, f64)> {
        let step = |(pose, time), command: String| {
            self.drive(pose, &command)
                .map(|(end, more)| (end, time + more))
        };
        commands
            .into_iter()
            .try_fold((start, 0.0), step)
            .filter(|&(pose, _)| self.is_goal(pose))
    }

    /// The least time with the turns that are named, by plain Dijkstra.
    pub fn best_ms(&self, turns: &[&str]) -> Option<f64> {
        self.best_from(START, turns)
    }

    pub fn best_from(&self, start: Pose, turns: &[&str]) -> Option<f64> {
        let longest = 2 * self.maze.columns().max(self.maze.rows());
        let lines = (1..=longest)
            .flat_map(|length| [format!("straight {length}"), format!("diagonal {length}")]);
        let commands: Vec<String> = lines
            .chain(
                turns
                    .iter()
                    .flat_map(|turn| [format!("{turn} left"), format!("{turn} right")]),
            )
            .collect();
        let (mut open, mut settled) = (BinaryHeap::from([(Reverse(0_u64), start)]), HashSet::new());
        while let Some((Reverse(microseconds), pose)) = open.pop() {
            if self.is_goal(pose) {
                return Some(microseconds as f64 / 1000.0);
            }
            if settled.insert(pose) {
                let ends = commands
                    .iter()
                    .filter_map(|command| self.drive(pose, command));
                open.extend(
                    ends.map(|(end, time)| (Reverse(microseconds + (time * 1000.0) as u64), end)),
                );
            }
        }
        None
    }
}

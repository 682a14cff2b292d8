//! A robot's body, with the faults of a contest day. It keeps its own pose.

use hedgerow_core::mouse::race::Racer;
use hedgerow_core::mouse::{Action, Phase, Position, Reading, Turn};
use hedgerow_core::{Direction, SeededRng};

use crate::referee::Walls;

pub type Mouse = Racer<Vec<u32>>;
pub const HOME: (Position, Direction) = (Position::new(0, 0), Direction::North);

pub struct Body<'a> {
    pub maze: &'a Walls,
    pub pose: (Position, Direction),
    /// In a thousand.
    pub wrong_readings: u32,
    pub rng: SeededRng,
    /// The move on which the wheels spin, counted from 1.
    pub slip: Option<u32>,
    /// The side that always reads wrong from within its cell.
    pub stuck: Option<(Position, Direction)>,
    /// The calls of `think_ahead` that fit in a move. With none, the robot waits for `next_action`.
    pub thoughts: Option<u32>,
    pub takes_batches: bool,
    pub moves: u32,
    pub batched_moves: u32,
    pub bumps: u32,
    /// Those away from the start.
    pub looks: u32,
}

impl<'a> Body<'a> {
    pub fn new(maze: &'a Walls) -> Self {
        Self {
            maze,
            pose: HOME,
            wrong_readings: 0,
            rng: SeededRng::new(0),
            slip: None,
            stuck: None,
            thoughts: None,
            takes_batches: false,
            moves: 0,
            batched_moves: 0,
            bumps: 0,
            looks: 0,
        }
    }

    fn has_wall(&self, way: Direction) -> bool {
        self.maze
            .has_wall(self.pose.0.to_cell(self.maze.grid()), way)
    }

    fn read(&mut self) -> Reading {
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(|turn| {
            let way = turn.apply(self.pose.1);
            let is_stuck = self.stuck == Some((self.pose.0, way));
            self.has_wall(way) != (is_stuck || self.rng.below(1000) < self.wrong_readings)
        });
        Reading { left, front, right }
    }

    pub fn drive(&mut self, turn: Turn) -> bool {
        let (way, grid) = (turn.apply(self.pose.1), self.maze.grid());
        self.pose.1 = way;
        if self.has_wall(way) {
            self.bumps += 1;
            return false;
        }
        self.moves += 1;
        if self.slip != Some(self.moves) {
            self.pose.0 = Position::from_cell(self.pose.0.to_cell(grid).toward(way).unwrap(), grid);
        }
        true
    }

    /// Senses once and does one action, with any batch after it.
    pub fn act(&mut self, mouse: &mut Mouse) -> Action {
        mouse.sense(self.read());
        let action = match self.thoughts {
            Some(_) => mouse.action_now(),
            None => mouse.next_action(),
        };
        let mut cells = 1;
        match action {
            Action::Look(turn) => {
                self.pose.1 = turn.apply(self.pose.1);
                self.looks += u32::from(self.pose.0 != HOME.0);
            }
            Action::Move(turn) if !self.drive(turn) => mouse.bump(),
            Action::Move(_) if self.takes_batches => {
                for (nth, &turn) in mouse
                    .next_batch(&mut [Turn::Straight; 24])
                    .iter()
                    .enumerate()
                {
                    if !self.drive(turn) {
                        mouse.abandon_batch(nth + 1);
                        mouse.bump();
                        break;
                    }
                    (self.batched_moves, cells) = (self.batched_moves + 1, cells + 1);
                }
            }
            _ => {}
        }
        (0..cells * self.thoughts.unwrap_or(0)).all(|_| mouse.think_ahead());
        action
    }

    /// Obeys until the racer is finished, or `most_moves` have been driven.
    pub fn obey(&mut self, mouse: &mut Mouse, most_moves: u32) -> Option<Action> {
        while self.moves < most_moves {
            let has_slipped = self.slip.is_some_and(|slip| slip <= self.moves);
            assert!(has_slipped || (mouse.position(), mouse.heading()) == self.pose);
            if let end @ (Action::Done | Action::Unreachable) = self.act(mouse) {
                return Some(end);
            }
        }
        None
    }

    /// Obeys to the end, and carries the robot home the first few times that the racer is lost.
    pub fn finish(&mut self, mouse: &mut Mouse) {
        for _ in 0..3 {
            self.obey(mouse, u32::MAX);
            if mouse.phase() != Phase::Lost {
                return;
            }
            self.pose = HOME;
            mouse.restart();
        }
    }

    /// Slips on move `slip`. Goes on for `more` moves, or until it hits a wall or the racer stops,
    /// and is then carried home. Says whether the racer had noticed.
    pub fn slip_and_be_carried(&mut self, mouse: &mut Mouse, slip: u32, more: u32) -> bool {
        self.slip = Some(slip);
        self.obey(mouse, slip);
        let bumps = self.bumps;
        while self.moves < slip.saturating_add(more) && self.bumps == bumps {
            if matches!(self.act(mouse), Action::Done | Action::Unreachable) {
                break;
            }
        }
        let has_noticed = mouse.phase() == Phase::Lost;
        (self.pose, self.slip) = (HOME, None);
        mouse.restart();
        has_noticed
    }
}

//! One level, as it is played.

use heapless::Vec;
use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Error, Graph, Grid, SeededRng};

use super::board::{Board, Exits, Flag, Thing, only};
use super::controls::Controls;
use super::spider::{self, SENSE_MOVES, Spider};
use super::walker::Walker;
use super::{Plan, corners};
use crate::Button;
use crate::clock::frames;
use crate::walls::Walls;

pub const STEP_FRAMES: u32 = frames(140);
pub const MUD_FRAMES: u32 = frames(380);
const HINT_MOVES: u32 = 12;
const HINT_PENALTY_FRAMES: u32 = frames(5000);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// The clock and the spiders wait for the first move.
    #[default]
    Waiting,
    Running,
    Caught,
    Won,
}

/// What one attempt at a level has come to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub state: State,
    pub gems: u8,
    pub keys: u8,
    pub hints: u32,
    /// Frames since the first move.
    clock: u32,
}

impl Score {
    pub fn tenths(&self) -> u32 {
        self.clock
            .saturating_add(self.hints.saturating_mul(HINT_PENALTY_FRAMES))
            / frames(100)
    }
}

#[derive(Clone)]
pub struct World {
    pub plan: Plan,
    pub board: Board,
    pub start: Cell,
    pub exit: Cell,
    pub gems: u8,
    pub par_seconds: u32,
    pub player: Walker,
    pub controls: Controls,
    pub spiders: Vec<Spider, 3>,
    pub score: Score,
    catches: u8,
    rng: SeededRng,
}

impl World {
    /// A bare maze, for a [`Furnisher`](super::Furnisher) to finish.
    #[inline(always)] // Spares a copy on the stack.
    pub fn new(plan: Plan, maze: Walls) -> Self {
        let [start, exit] = corners(maze.grid());
        Self {
            plan,
            board: Board::new(maze),
            start,
            exit,
            gems: 0,
            par_seconds: 0,
            player: Walker::at(start),
            controls: Controls::default(),
            spiders: Vec::new(),
            score: Score::default(),
            catches: 0,
            rng: SeededRng::new(plan.seed),
        }
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        self.catches = self
            .catches
            .saturating_add((self.score.state == State::Caught).into());
        self.board.clear_flags();
        self.spiders.iter_mut().for_each(Spider::go_home);
        (self.player, self.controls, self.score) = (
            Walker::at(self.start),
            Controls::default(),
            Score::default(),
        );
        self.arrive()
    }

    /// The three stars: for the exit, for every gem or else for needing no hint, and for par.
    pub fn stars(&self) -> [bool; 3] {
        let is_thorough = if self.gems > 0 {
            self.score.gems == self.gems
        } else {
            self.score.hints == 0
        };
        [
            true,
            is_thorough,
            self.score.tenths() <= 10 * self.par_seconds,
        ]
    }

    pub fn are_spiders_hunting(&self) -> bool {
        spider::are_hunting(self.score.clock, self.catches)
    }

    pub fn spiders_look_awake(&self) -> bool {
        spider::look_awake(self.score.clock, self.catches)
    }

    /// The floor that the player is on.
    pub fn floor(&self) -> u8 {
        self.board.maze.grid().floor_of(self.player.cell())
    }

    /// The cells that the player may step to.
    pub fn exits(&self) -> Exits {
        exits(&self.board, self.score.keys, self.player.to)
    }

    /// The exit that Select would take, while the player stands still.
    pub fn aim(&self) -> Option<Cell> {
        let is_standing = !self.player.is_moving() && self.score.state != State::Won;
        is_standing.then(|| self.controls.aim(&self.player, &self.exits()))?
    }

    pub fn aim_at_next(&mut self) {
        self.controls.turns = (self.controls.turns + 1) % self.exits().len().max(1);
        self.controls.may_run = false;
    }

    /// A player at rest sets out at once, so that the press shows without waiting for a frame.
    pub fn press(&mut self, button: Button) {
        self.controls.press(button);
        if !self.player.is_moving() {
            self.controls.rest_frames = self.controls.rest_frames.max(1);
            self.steer(false);
            self.player.advance(1);
        }
    }

    /// Advances by one frame, in which a direction may be held.
    #[inline(never)] // Its stack is then not under that of making a level.
    pub fn tick(&mut self, is_held: bool) -> Result<(), Error> {
        if self.score.state != State::Running {
            return Ok(());
        }
        self.score.clock = self.score.clock.wrapping_add(1) % (1 << 30);
        if self.player.is_moving() {
            self.player
                .advance(if self.controls.is_hurried() && !self.is_in_mud() {
                    2
                } else {
                    1
                });
            if !self.player.is_moving() {
                self.arrive()?;
                self.steer(is_held);
            }
        } else {
            self.controls.rest_frames = self.controls.rest_frames.saturating_add(1);
            if is_held && self.controls.may_run {
                self.steer(true);
            }
        }
        if self.are_spiders_hunting() && self.score.state == State::Running {
            let grid = self.board.maze.grid();
            for spider in &mut self.spiders {
                spider.hunt(&self.board, &mut self.rng);
                if spider.walker.touches(&self.player, &grid) {
                    self.score.state = State::Caught;
                }
            }
        }
        Ok(())
    }

    /// Marks the next cells toward the nearest gem or key, or else toward the way out.
    pub fn hint(&mut self) -> Result<(), Error> {
        self.score.hints = self.score.hints.saturating_add(1);
        self.forget_hint();
        let mut next = self.board.next_aim(self.player.to)?;
        while let Some(cell) = next {
            let is_near = matches!(self.board.distance(cell), Some(1..=HINT_MOVES));
            self.board.set_flag(cell, Flag::Hinted, is_near);
            next = self.board.toward(cell);
        }
        self.look_around()
    }

    fn forget_hint(&mut self) {
        for cell in self.board.maze.grid().cells() {
            self.board.set_flag(cell, Flag::Hinted, false);
        }
    }

    /// Takes the next step by itself, as in a demonstration. It is not afraid of spiders.
    pub fn play_by_itself(&mut self) -> Result<(), Error> {
        if !self.player.is_moving() && matches!(self.score.state, State::Waiting | State::Running) {
            let aim = self.board.next_aim(self.player.to)?.unwrap_or(self.exit);
            let next = self
                .board
                .way_from(aim)
                .find(|&cell| self.board.distance(cell) == Some(1));
            self.set_out(next.unwrap_or(self.player.to));
            self.look_around()?;
        }
        Ok(())
    }

    fn is_in_mud(&self) -> bool {
        self.board.thing(self.player.to) == Thing::Mud
    }

    fn steer(&mut self, is_running: bool) {
        if self.score.state != State::Won
            && let Some(next) = self.controls.choose(
                &self.board.maze.grid(),
                &self.player,
                &|cell| exits(&self.board, self.score.keys, cell),
                is_running,
            )
        {
            self.set_out(next);
        }
    }

    fn set_out(&mut self, next: Cell) {
        let is_mud = self.board.thing(next) == Thing::Mud;
        // A tunnel is two cells long.
        let is_tunnel = self.board.maze.grid().passage(self.player.to, next) == Passage::Tunnel;
        let frames = if is_mud { MUD_FRAMES } else { STEP_FRAMES };
        self.player
            .set_out(next, frames + u32::from(is_tunnel) * STEP_FRAMES);
        (self.controls.rest_frames, self.controls.turns) = (0, 0);
        self.score.state = State::Running;
    }

    fn arrive(&mut self) -> Result<(), Error> {
        let (cell, score) = (self.player.to, &mut self.score);
        match self.board.thing(cell) {
            Thing::Gem => score.gems += 1,
            Thing::Key => score.keys += 1,
            Thing::Lock => score.keys = score.keys.saturating_sub(1),
            Thing::Exit => {
                score.state = State::Won;
                return Ok(());
            }
            Thing::Nothing | Thing::Mud => {}
        }
        self.board.set_flag(cell, Flag::Visited, true);
        self.board.set_flag(cell, Flag::Hinted, false);
        self.look_around()
    }

    /// Surveys from the player, for the spiders and the darkness.
    fn look_around(&mut self) -> Result<(), Error> {
        // A player on the way into a lock or the exit is still in the cell before it.
        let is_barred = self.board.thing(self.player.to) >= Thing::Lock;
        let eye = if is_barred {
            self.player.from
        } else {
            self.player.to
        };
        self.board.survey(eye, Some(Thing::Lock), SENSE_MOVES)?;
        if self.plan.is_dark {
            self.board.light(eye)?;
        }
        Ok(())
    }
}

fn exits(board: &Board, keys: u8, cell: Cell) -> Exits {
    let is_passable = |next| keys > 0 || board.thing(next) != Thing::Lock;
    only(&board.exits(cell, None), &is_passable)
}

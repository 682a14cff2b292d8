//! Play: walk to the goal, through levels that grow larger and harder.

use heapless::Vec;
use hedgerow_core::{Builder, Built, Cell, Error, Fraction, Graph, GridKind, Recipe, Search};

use super::board::{fits_board, largest_grid};
use super::camera::Camera;
use super::pace::{Pause, frames};
use super::stage::{Audience, Stage};
use super::status::Status;
use super::steering::{Way, steer};
use super::{
    banner,
    scene::{Outcome, Screen},
};
use crate::Button;
use crate::drawing::{Marker, View};
use crate::paint::{Ink, Line, Tile};

/// Each level's grid, and the least pitch of its cells on a compact and on a roomy display.
const GRIDS: [(GridKind, i32, i32); 3] = [
    (GridKind::Square, 8, 18),
    (GridKind::Hex, 10, 20),
    (GridKind::Triangle, 14, 30),
];
/// A demonstration goes round this many levels.
const DEMO_LEVELS: u32 = 6;
const DEMO_STEP_FRAMES: u32 = frames(120);
const HINT_CELLS: usize = 8;
/// The tuner starts in one step, which on a larger maze takes over a million instructions.
const MOST_LEVEL_CELLS: usize = 320;
const BUILDING_STEPS_PER_FRAME: u32 = 100;
/// The work of tuning in one frame, as cells times thousandths of the most that tuning can take.
const TUNING_PER_FRAME: u32 = 2000;

pub(super) struct Play {
    level: u32,
    recipe: Recipe,
    built: Built,
    pub(super) at: Cell,
    moves: u32,
    fewest_moves: u32,
    pub(super) hint: Vec<Cell, HINT_CELLS>,
    /// Two cells between which the next button chooses.
    fork: Option<[Cell; 2]>,
    /// Whether the last button was Select, so that another leaves.
    is_leaving: bool,
    camera: Camera,
    frame: u32,
    pub(super) phase: Phase,
}

pub(super) enum Phase {
    Building(Builder),
    /// With a finished search from the goal.
    Walking(Search),
    Won(Pause),
}

impl Play {
    pub fn new(round: u32, stage: &mut Stage) -> Result<Self, Error> {
        let level = if stage.audience == Audience::Player {
            round
        } else {
            round % DEMO_LEVELS
        };
        let (kind, compact, roomy) = GRIDS[level as usize % GRIDS.len()];
        // The preview is so small that it needs finer cells to look like a maze.
        let roomy = if stage.audience == Audience::Menu {
            roomy / 3 * 2
        } else {
            roomy
        };
        let pitch = stage.layout.pick(compact, roomy) as u16;

        // The fourth level just fills the stage. Earlier ones are enlarged, and later ones scroll.
        let percent = 70 + 10 * level.min(3) + 25 * level.saturating_sub(3).min(16);
        let allows =
            |columns, rows| fits_board(columns, rows) && columns * rows <= MOST_LEVEL_CELLS;
        let grid = largest_grid(kind, stage.area.size * percent / 100, pitch, allows)?;
        let fitted = View::fit(&grid, stage.area, None);
        let mut view = if fitted.pitch < pitch {
            View::new(&grid, pitch, None)
        } else {
            fitted
        };

        let difficulty = Fraction::from_thousandths(400 + 50 * level.min(10) as u16);
        let recipe = Recipe::new(stage.take_seed(round)).with_difficulty(difficulty);
        let camera = Camera::at_top_left(&mut view, stage.area);
        stage.board.reset(grid, view, Ink::GROUND)?;
        let builder = Builder::new(&recipe, &mut stage.board.maze, &mut stage.scratch)?;
        let built = builder.built();
        Ok(Self {
            level,
            recipe,
            built,
            at: built.start,
            moves: 0,
            fewest_moves: 0,
            hint: Vec::new(),
            fork: None,
            is_leaving: false,
            camera,
            frame: 0,
            phase: Phase::Building(builder),
        })
    }

    /// Shows the finished maze, and searches it for hints.
    fn open(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let mut search = Search::new(&stage.board.maze, [self.built.goal], &mut stage.scratch)?;
        while stage.spread(&mut search).is_some() {}
        self.fewest_moves = stage.way_from(&search, self.at).skip(1).count() as u32;
        stage.log_maze(&self.recipe, self.built, self.fewest_moves);
        stage.redraw(stage.area);
        self.phase = Phase::Walking(search);
        Ok(())
    }

    fn walk(&mut self, next: Cell, stage: &mut Stage) {
        // Walking back winds the thread in again.
        let is_new = !stage.board.thread.is_open(self.at, next);
        stage.set_thread(self.at, next, is_new).ok();
        self.hint.retain(|&cell| cell != next);
        (self.at, self.moves) = (next, self.moves.saturating_add(1));
        self.camera.keep_in_sight(next, stage);
        if next == self.built.goal {
            self.phase = Phase::Won(Pause::NEW);
            stage.redraw(stage.area);
        }
    }
}

impl Screen for Play {
    fn tick(&mut self, stage: &mut Stage) -> Result<Outcome, Error> {
        self.frame = self.frame.wrapping_add(1);
        self.camera.glide(stage);
        match &mut self.phase {
            Phase::Building(builder) => {
                if build(builder, stage) {
                    self.open(stage)?;
                }
            }
            Phase::Walking(search) => {
                let is_due = stage.audience != Audience::Player
                    && self.frame.is_multiple_of(DEMO_STEP_FRAMES);
                if is_due && let Some(next) = { stage.way_from(search, self.at).nth(1) } {
                    self.walk(next, stage);
                }
            }
            Phase::Won(pause) => return Ok(pause.tick()),
        }
        Ok(Outcome::Stay)
    }

    fn press(&mut self, button: Button, stage: &mut Stage) -> Outcome {
        let search = match (&self.phase, button) {
            (Phase::Building(_), Button::Select) => return Outcome::Leave,
            (Phase::Won(_), Button::Select) => return Outcome::Next,
            (Phase::Walking(_), Button::Select) if self.is_leaving => return Outcome::Leave,
            (Phase::Walking(search), _) => search,
            _ => return Outcome::Stay,
        };
        let fork = self.fork.take();
        fork.into_iter()
            .flatten()
            .for_each(|cell| stage.redraw_marker(cell));
        self.is_leaving = button == Button::Select;
        if button == Button::Select {
            let hint = stage
                .way_from(search, self.at)
                .skip(1)
                .take(HINT_CELLS)
                .collect();
            let old_hint = core::mem::replace(&mut self.hint, hint);
            old_hint
                .iter()
                .chain(&self.hint)
                .for_each(|&cell| stage.redraw_marker(cell));
            return Outcome::Stay;
        }
        match steer(&stage.board.maze, self.at, fork, button) {
            Way::Blocked => {}
            Way::To(next) => self.walk(next, stage),
            Way::Fork(pair) => {
                self.fork = Some(pair);
                pair.into_iter().for_each(|cell| stage.redraw_marker(cell));
            }
        }
        Outcome::Stay
    }

    fn status(&self) -> Status {
        let status = Status::new(Line::from("Level ").number(self.level.saturating_add(1)));
        match self.phase {
            Phase::Walking(_) if self.is_leaving => status.with_note("again: menu"),
            _ => status.with_count(self.moves, "move"),
        }
    }

    fn paint(&self, tile: &mut Tile, stage: &Stage) {
        let board = &stage.board;
        if let Phase::Building(_) = self.phase {
            let size = Line::default()
                .number(board.maze.columns().into())
                .text(" x ")
                .number(board.maze.rows().into());
            return banner::paint(tile, stage, "Get ready", size.as_str());
        }
        let is_won = matches!(self.phase, Phase::Won(_));
        board.paint(tile, if is_won { Ink::PATH } else { Ink::TRAIL });
        let dots = self.hint.iter().map(|cell| (cell, Ink::PATH));
        for (&cell, ink) in dots.chain(self.fork.iter().flatten().map(|cell| (cell, Ink::START))) {
            board.mark_sized(tile, cell, Marker::Disc, board.view.path_width(), ink);
        }
        board.mark_goal(tile, self.built.goal);
        board.mark(tile, self.at, Marker::Disc, Ink::ACTOR);
        if is_won && stage.audience == Audience::Player {
            let title = if self.moves == self.fewest_moves {
                "Perfect!"
            } else {
                "Solved!"
            };
            banner::paint(
                tile,
                stage,
                title,
                Line::from("shortest: ").number(self.fewest_moves).as_str(),
            );
        }
    }
}

/// Does a frame's worth of building, and says whether the maze is done.
fn build(builder: &mut Builder, stage: &mut Stage) -> bool {
    let cells = u32::from(stage.board.maze.columns()) * u32::from(stage.board.maze.rows());
    let progress = |builder: &Builder| {
        builder
            .tuning_progress()
            .map_or(0, |done| u32::from(done.thousandths()))
    };
    let was_tuning = builder.tuning_progress().is_some();
    let limit = progress(builder) + TUNING_PER_FRAME / cells;
    for _ in 0..BUILDING_STEPS_PER_FRAME {
        if builder
            .step(&mut stage.board.maze, &mut stage.scratch)
            .is_none()
        {
            return true;
        }
        if progress(builder) >= limit || builder.tuning_progress().is_some() != was_tuning {
            break;
        }
    }
    false
}

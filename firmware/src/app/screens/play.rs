//! Play: walk to the goal, through levels that grow larger and harder.

use heapless::Vec;
use hedgerow_core::level::Level;
use hedgerow_core::{AnyGrid, Builder, Built, Cell, Error, Graph, GridKind, Recipe, Search};

use crate::Button;
use crate::app::camera::Camera;
use crate::app::canvas::{drawable_pitch, fits_canvas, largest_grid};
use crate::app::context::{Context, Mode};
use crate::app::pace::{Pause, frames};
use crate::app::status::Status;
use crate::app::steering::{Way, steer};
use crate::app::{
    banner,
    screen::{Outcome, Screen},
};
use crate::drawing::{Marker, View};
use crate::paint::{Ink, Line, Tile};

/// Each level's grid, and the least pitch of its cells at 128×64 and at 240×240.
const GRIDS: [(GridKind, i32, i32); 3] = [
    (GridKind::Square, 8, 18),
    (GridKind::Hex, 10, 20),
    (GridKind::Triangle, 14, 30),
];
/// A demonstration goes round this many levels.
const DEMO_LEVELS: u32 = 6;
const DEMO_STEP_FRAMES: u32 = frames(120);
const LEAST_ROWS: u16 = 3;
const HINT_CELLS: usize = 8;
/// The tuner starts in one step, which on a larger maze takes over a million instructions.
const MOST_LEVEL_CELLS: usize = 320;
const BUILDING_STEPS_PER_FRAME: u32 = 16;
/// The work of tuning in one frame, as cells times thousandths of the most that tuning can take.
const TUNING_PER_FRAME: u32 = 2000;

pub struct Play {
    level: u32,
    recipe: Recipe,
    built: Built,
    pub at: Cell,
    moves: u32,
    fewest_moves: u32,
    pub hint: Vec<Cell, HINT_CELLS>,
    /// Two cells between which the next button chooses.
    fork: Option<[Cell; 2]>,
    /// Whether the last button was Select, so that another leaves.
    is_leaving: bool,
    camera: Camera,
    frame: u32,
    pub phase: Phase,
}

#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub enum Phase {
    Building(Builder),
    /// With a finished search from the goal.
    Walking(Search),
    Won(Pause),
}

impl Play {
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        let level = if context.mode == Mode::Interactive {
            round
        } else {
            round % DEMO_LEVELS
        };
        let (kind, compact, roomy) = GRIDS[level as usize % GRIDS.len()];
        // The preview is so small that it needs finer cells to look like a maze.
        let roomy = if context.mode == Mode::Preview {
            roomy / 3 * 2
        } else {
            roomy
        };
        let pitch = drawable_pitch(kind, context.layout.pitch(compact, roomy));

        // The fourth level just fills the screen's area. Earlier ones are enlarged, and later ones scroll.
        let percent = 70 + 10 * level.min(3) + 25 * level.saturating_sub(3).min(16);
        let allows =
            |columns, rows| fits_canvas(columns, rows) && columns * rows <= MOST_LEVEL_CELLS;
        // On a very short display, even the first level must be more than a corridor.
        let least = View::new(&AnyGrid::new(kind, 4, LEAST_ROWS)?, pitch, None).size;
        let grid = largest_grid(
            kind,
            (context.area.size * percent / 100).component_max(least),
            pitch,
            allows,
        )?;
        let fitted = View::fit(&grid, context.area, None);
        let mut view = if fitted.pitch < pitch {
            View::new(&grid, pitch, None)
        } else {
            fitted
        };

        let hardness = Level::new(2 + level.min(8) as u8).unwrap_or(Level::HARDEST);
        let recipe = Recipe::new(context.take_seed(round)).with_level(hardness);
        let camera = Camera::at_top_left(&mut view, context.area);
        context.canvas.reset(grid, view, Ink::GROUND)?;
        let builder = Builder::new(&recipe, &mut context.canvas.maze, &mut context.scratch)?;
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
    fn open(&mut self, context: &mut Context) -> Result<(), Error> {
        let mut search = Search::new(
            &context.canvas.maze,
            [self.built.goal],
            &mut context.scratch,
        )?;
        while context.spread(&mut search).is_some() {}
        self.fewest_moves = context.way_from(&search, self.at).skip(1).count() as u32;
        context.log_maze(&self.recipe, self.built, self.fewest_moves);
        context.redraw(context.area);
        self.phase = Phase::Walking(search);
        Ok(())
    }

    fn walk(&mut self, next: Cell, context: &mut Context) {
        // Walking back winds the trail in again.
        let is_new = !context.canvas.trail.is_open(self.at, next);
        context.set_trail(self.at, next, is_new).ok();
        self.hint.retain(|&cell| cell != next);
        (self.at, self.moves) = (next, self.moves.saturating_add(1));
        self.camera.keep_in_sight(next, context);
        if next == self.built.goal {
            self.phase = Phase::Won(Pause::NEW);
            context.redraw(context.area);
        }
    }
}

impl Screen for Play {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        self.frame = self.frame.wrapping_add(1);
        self.camera.glide(context);
        match &mut self.phase {
            Phase::Building(builder) => {
                if build(builder, context) {
                    self.open(context)?;
                }
            }
            Phase::Walking(search) => {
                let is_due = context.mode != Mode::Interactive
                    && self.frame.is_multiple_of(DEMO_STEP_FRAMES);
                if is_due && let Some(next) = { context.way_from(search, self.at).nth(1) } {
                    self.walk(next, context);
                }
            }
            Phase::Won(pause) => return Ok(pause.tick()),
        }
        Ok(Outcome::Stay)
    }

    fn press(&mut self, button: Button, context: &mut Context) -> Outcome {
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
            .for_each(|cell| context.redraw_marker(cell));
        self.is_leaving = button == Button::Select;
        if button == Button::Select {
            let hint = context
                .way_from(search, self.at)
                .skip(1)
                .take(HINT_CELLS)
                .collect();
            let old_hint = core::mem::replace(&mut self.hint, hint);
            old_hint
                .iter()
                .chain(&self.hint)
                .for_each(|&cell| context.redraw_marker(cell));
            return Outcome::Stay;
        }
        match steer(&context.canvas.maze, self.at, fork, button) {
            Way::Blocked => {}
            Way::To(next) => self.walk(next, context),
            Way::Fork(pair) => {
                self.fork = Some(pair);
                pair.into_iter()
                    .for_each(|cell| context.redraw_marker(cell));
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

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let canvas = &context.canvas;
        if let Phase::Building(_) = self.phase {
            let size = Line::default()
                .number(canvas.maze.columns().into())
                .text(" x ")
                .number(canvas.maze.rows().into());
            return banner::paint(tile, context, "Get ready", size.as_str());
        }
        let is_won = matches!(self.phase, Phase::Won(_));
        canvas.paint(tile, if is_won { Ink::PATH } else { Ink::TRAIL });
        let dots = self.hint.iter().map(|cell| (cell, Ink::PATH));
        for (&cell, ink) in dots.chain(self.fork.iter().flatten().map(|cell| (cell, Ink::START))) {
            canvas.mark_sized(tile, cell, Marker::Disc, canvas.view.path_width(), ink);
        }
        canvas.mark_goal(tile, self.built.goal);
        canvas.mark(tile, self.at, Marker::Disc, Ink::ACTOR);
        if is_won && context.mode == Mode::Interactive {
            let title = if self.moves == self.fewest_moves {
                "Perfect!"
            } else {
                "Solved!"
            };
            banner::paint(
                tile,
                context,
                title,
                Line::from("shortest: ").number(self.fewest_moves).as_str(),
            );
        }
    }
}

/// Does a frame's worth of building, and says whether the maze is done.
fn build(builder: &mut Builder, context: &mut Context) -> bool {
    let cells = u32::from(context.canvas.maze.columns()) * u32::from(context.canvas.maze.rows());
    let progress = |builder: &Builder| {
        builder
            .tuning_progress()
            .map_or(0, |done| u32::from(done.thousandths()))
    };
    let was_tuning = builder.tuning_progress().is_some();
    let limit = progress(builder) + TUNING_PER_FRAME / cells;
    for _ in 0..BUILDING_STEPS_PER_FRAME {
        if builder
            .step(&mut context.canvas.maze, &mut context.scratch)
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

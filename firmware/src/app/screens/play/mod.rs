//! Play: the game's screens, from a level's card to its stars. The rules are in `game`.

mod card;
mod scene;
mod texts;

use embedded_graphics::prelude::*;
use hedgerow_core::steps::{Job, LevelCarver};
use hedgerow_core::{Algorithm, Error, Graph, Grid, Recipe, SeededRng};

use crate::Button;
use crate::app::context::{Context, Mode};
use crate::app::screen::{Outcome, ScreenState};
use crate::app::status::Status;
use crate::clock::frames;
use crate::game::{Furnisher, Plan, State, World, corners};
use crate::paint::Tile;
use crate::walls::is_crowded;
use card::{Card, Room};

/// The levels that a demonstration goes round.
const DEMO_LEVELS: [u8; 6] = [2, 6, 4, 8, 16, 13];
const CAUGHT_FRAMES: u32 = frames(1200);
const DEMO_END_FRAMES: u32 = frames(1500);
/// A frame's worth of carving is so many steps, or so many thousandths of the most that it can take.
const STEPS_PER_FRAME: u32 = 128;
const PROGRESS_PER_FRAME: u16 = 35;
const FURNISHINGS_PER_FRAME: u32 = 2;

pub struct Play {
    plan: Plan,
    pub level: Level,
    pub phase: Phase,
}

/// A level is made while its card shows.
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub enum Level {
    /// With the carver of a flat maze, and the frames that are first left to drawing the card.
    Carving(Option<LevelCarver>, u8),
    /// With the furnisher, until it is done.
    Made(World, Option<Furnisher>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Card,
    /// The player has asked to begin before the level is ready.
    Impatient,
    Playing,
    Paused(Choice),
    /// Caught or won, for this many frames.
    Over(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    Hint,
    Restart,
    Quit,
}

impl Choice {
    const ALL: [Self; 4] = [Self::Resume, Self::Hint, Self::Restart, Self::Quit];

    fn after(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }
}

impl Play {
    #[inline(always)] // Spares a copy on the stack.
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        let (plan, phase) = if context.mode == Mode::Interactive {
            if context.progress.levels_won() == 0 {
                context.progress.seed = context.take_seed(round);
            }
            (Plan::new(round, context.progress.seed), Phase::Card)
        } else {
            let number = DEMO_LEVELS[round as usize % DEMO_LEVELS.len()];
            (
                Plan::new(number.into(), context.take_seed(round)),
                Phase::Impatient,
            )
        };
        let grid = plan.grid(context.area.size.width, context.area.size.height)?;
        let ([start, exit], maze) = (corners(grid), &mut context.canvas.maze);
        maze.reset(grid)?;
        let scratch = context.memory.scratch();
        let carver = (maze.view_mut().into_flat().ok())
            .map(|mut flat| {
                LevelCarver::new(plan.level, start, exit, plan.seed, &mut flat, scratch)
            })
            .transpose()?;
        Ok(Self {
            plan,
            level: Level::Carving(carver, 3),
            phase,
        })
    }

    /// Does a frame's worth of making the level.
    #[inline(never)] // Its stack is needed only here.
    fn prepare(&mut self, context: &mut Context) -> Result<(), Error> {
        match &mut self.level {
            Level::Carving(_, frames @ 1..) => *frames -= 1,
            Level::Carving(carver, _) => {
                if carve(carver.as_mut(), &mut self.plan.seed, context)? {
                    self.begin_furnishing(context)?;
                }
            }
            Level::Made(world, None) if self.phase == Phase::Impatient => {
                scene::frame(world, context);
                self.enter(Phase::Playing, context);
            }
            Level::Made(world, unfinished) => {
                if let Some(furnisher) = unfinished
                    && furnish(furnisher, world)?
                {
                    let (grid, mut recipe) = (world.board.maze.grid(), Recipe::new(self.plan.seed));
                    recipe.difficulty = grid.is_flat().then(|| self.plan.level.difficulty());
                    context.log_maze(grid, &recipe, furnisher.moves);
                    *unfinished = None;
                }
            }
        }
        Ok(())
    }

    #[inline(never)] // The world passes through its stack.
    fn begin_furnishing(&mut self, context: &Context) -> Result<(), Error> {
        self.level = Level::Made(World::new(self.plan, context.canvas.maze), None);
        if let Level::Made(world, furnisher) = &mut self.level {
            *furnisher = Some(Furnisher::new(world)?);
        }
        Ok(())
    }

    fn enter(&mut self, phase: Phase, context: &mut Context) {
        self.phase = phase;
        context.redraw(context.area);
    }

    fn restart(&mut self, context: &mut Context) -> Result<(), Error> {
        if let Level::Made(world, _) = &mut self.level {
            world.restart()?;
            scene::frame(world, context);
        }
        self.enter(Phase::Playing, context);
        Ok(())
    }

    fn is_ready(&self) -> bool {
        matches!(self.level, Level::Made(_, None))
    }

    fn is_at_card(&self) -> bool {
        matches!(self.phase, Phase::Card | Phase::Impatient)
    }

    /// The card that is showing, if one is.
    pub fn card(&self, context: &Context) -> Option<Card> {
        Some(match (self.phase, &self.level) {
            _ if context.mode == Mode::Preview => return None,
            (Phase::Card | Phase::Impatient, _) => {
                texts::level(&self.plan, self.phase == Phase::Card, context)
            }
            (Phase::Paused(choice), _) => texts::pause(choice),
            (Phase::Over(_), Level::Made(world, _)) => texts::outcome(world, context),
            _ => return None,
        })
    }

    #[inline(never)] // Its stack is then not under that of the scene.
    fn paint_card(&self, tile: &mut Tile, context: &Context) {
        if let Some(card) = self.card(context) {
            card.paint(tile, context);
        }
    }

    pub fn is_first_level(&self) -> bool {
        self.plan.number == 0
    }

    pub fn is_pushing_at_a_wall(&self) -> bool {
        matches!(&self.level, Level::Made(world, _) if world.controls.is_blocked)
    }

    /// Gives the player an order, and redraws what that changes.
    pub fn steer(&mut self, context: &mut Context, order: &dyn Fn(&mut World)) {
        if let Level::Made(world, _) = &mut self.level {
            let before = scene::Actors::of(world, context);
            order(world);
            before.redraw_changes(world, context);
        }
    }

    /// Chooses any line that lies under a tap, and gives the button that the tap then stands for.
    pub fn aim_tap(&mut self, place: Point, context: &Context) -> Button {
        let Some(card) = self.card(context) else {
            return Button::Select;
        };
        let middle = context.area.center().x;
        let is_near_an_end = place.x.abs_diff(middle) > card.area(context).size.width / 8;
        match (self.phase, card.line_at(place, context)) {
            (Phase::Paused(_), Some(nth)) => self.phase = Phase::Paused(Choice::Resume.after(nth)),
            // The arrows are at the ends of the title, and the way back is in the status bar.
            (Phase::Card, Some(0)) if is_near_an_end && place.x < middle => return Button::Left,
            (Phase::Card, Some(0)) if is_near_an_end => return Button::Right,
            (Phase::Card, _)
                if place.y < context.area.top_left.y && !Room::of(context).is_short =>
            {
                return Button::Up;
            }
            _ => {}
        }
        Button::Select
    }

    fn pause(&mut self, context: &mut Context) {
        if let Level::Made(world, _) = &mut self.level {
            // The button that resumes may still be down afterwards.
            (world.controls.may_run, world.controls.is_blocked) = (false, false);
        }
        self.enter(Phase::Paused(Choice::Resume), context);
    }
}

impl ScreenState for Play {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        let is_demo = context.mode != Mode::Interactive;
        match (self.phase, &mut self.level) {
            (Phase::Card | Phase::Impatient, _) => self.prepare(context)?,
            (Phase::Playing, Level::Made(world, _)) => {
                let before = scene::Actors::of(world, context);
                if is_demo {
                    world.play_by_itself()?;
                }
                world.tick(context.holding.is_running())?;
                before.redraw_changes(world, context);
                if world.score.state == State::Won && !is_demo {
                    let stars = world.stars().into_iter().map(u32::from).sum();
                    context
                        .progress
                        .add_win(self.plan.number, stars, world.score.tenths());
                    context.is_progress_new = true;
                }
                if matches!(world.score.state, State::Won | State::Caught) {
                    self.enter(Phase::Over(0), context);
                }
            }
            (Phase::Over(DEMO_END_FRAMES..), _) if is_demo => return Ok(Outcome::Next),
            (Phase::Over(CAUGHT_FRAMES..), Level::Made(world, _))
                if !is_demo && world.score.state == State::Caught =>
            {
                self.restart(context)?;
            }
            (Phase::Over(frames), _) => self.phase = Phase::Over(frames.saturating_add(1)),
            (Phase::Paused(_), _) => return Ok(Outcome::Wait),
            _ => {}
        }
        Ok(Outcome::Stay)
    }

    fn press(&mut self, button: Button, context: &mut Context) -> Result<Outcome, Error> {
        let number = self.plan.number;
        match (self.phase, button, &mut self.level) {
            (Phase::Card | Phase::Impatient, Button::Up, _)
            | (Phase::Paused(Choice::Quit), Button::Select, _) => {
                return Ok(Outcome::Leave);
            }
            (Phase::Card, Button::Left, _) if number > 0 => return Ok(Outcome::Previous),
            (Phase::Card, Button::Right, _) if number < context.progress.levels_won() => {
                return Ok(Outcome::Next);
            }
            (Phase::Card, Button::Select, _) => {
                self.enter(Phase::Impatient, context);
                if self.is_ready() {
                    self.prepare(context)?;
                }
            }
            (Phase::Playing, Button::Select, _) => self.pause(context),
            (Phase::Playing, ..) => self.steer(context, &|world| world.press(button)),
            (Phase::Paused(choice), Button::Up | Button::Down, _) => {
                let steps = if button == Button::Down {
                    1
                } else {
                    Choice::ALL.len() - 1
                };
                self.phase = Phase::Paused(choice.after(steps));
                context.redraw(texts::pause(choice).area(context));
            }
            (Phase::Paused(Choice::Restart), Button::Select, _) => self.restart(context)?,
            (Phase::Paused(choice), Button::Select, Level::Made(world, _)) => {
                if choice == Choice::Hint {
                    world.hint()?;
                }
                self.enter(Phase::Playing, context);
            }
            (Phase::Over(_), Button::Select, Level::Made(world, _)) => {
                if world.score.state == State::Won {
                    return Ok(Outcome::Next);
                }
                self.restart(context)?;
            }
            _ => {}
        }
        Ok(Outcome::Stay)
    }

    fn repeat(&mut self, button: Button, context: &mut Context) -> Result<Outcome, Error> {
        match self.phase {
            Phase::Card if button != Button::Up => self.press(button, context),
            _ => Ok(Outcome::Stay),
        }
    }

    /// The tour would take the place of an attempt, so one that is under way is paused.
    fn idle(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        match (self.phase, &self.level) {
            _ if context.mode != Mode::Interactive => return Ok(Outcome::Tour),
            (Phase::Playing, _) => {}
            (Phase::Over(_), Level::Made(world, _)) if world.score.state == State::Caught => {
                self.restart(context)?;
            }
            _ => return Ok(Outcome::Tour),
        }
        self.pause(context);
        Ok(Outcome::Wait)
    }

    fn status(&self, context: &Context) -> Status {
        let holds_prompt = context.mode == Mode::Interactive && Room::of(context).is_short;
        match (self.phase, &self.level) {
            (Phase::Card | Phase::Impatient, _) | (_, Level::Carving(..)) => {
                texts::card_status(holds_prompt, self.phase == Phase::Card, context)
            }
            (_, Level::Made(world, _)) if holds_prompt && world.score.state == State::Won => {
                let mut status = Status::default();
                texts::prompt_for_more(&mut status.left, context);
                status
            }
            (_, Level::Made(world, _)) => texts::status(world, context.layout),
        }
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        if let (Level::Made(world, _), false) = (&self.level, self.is_at_card()) {
            scene::paint(tile, world, context);
        }
        self.paint_card(tile, context);
    }
}

/// Does a frame's worth of furnishing, and says whether the level is done.
fn furnish(furnisher: &mut Furnisher, world: &mut World) -> Result<bool, Error> {
    // A layout takes twice as long to search.
    for _ in 0..FURNISHINGS_PER_FRAME >> u32::from(!world.board.maze.grid().is_flat()) {
        if furnisher.step(world)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Does a frame's worth of carving, and says whether the maze is done.
#[inline(never)] // Its stack is then not under that of the furnishing.
fn carve(
    carver: Option<&mut LevelCarver>,
    seed: &mut u64,
    context: &mut Context,
) -> Result<bool, Error> {
    let (maze, scratch) = (&mut context.canvas.maze, context.memory.scratch());
    let (Some(carver), Ok(mut flat)) = (carver, maze.view_mut().into_flat()) else {
        // On a layout, a board would take seconds to reach a level. This winds well, and weaves most.
        maze.carve(Algorithm::Backtracker, scratch, &mut SeededRng::new(*seed))?;
        let is_crowded = (maze.grid().cells()).any(|cell| is_crowded(maze, cell, 0));
        *seed = seed.wrapping_add(is_crowded.into());
        return Ok(!is_crowded);
    };
    // A frame that has done more than its share leaves the next one less.
    let frame_of = |carver: &LevelCarver| carver.progress().thousandths() / PROGRESS_PER_FRAME;
    let frame = frame_of(carver);
    for _ in 0..STEPS_PER_FRAME {
        if carver.step(&mut flat, scratch)?.is_none() {
            return Ok(true);
        }
        if frame_of(carver) != frame {
            break;
        }
    }
    Ok(false)
}

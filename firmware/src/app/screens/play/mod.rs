//! Play: the game's screens, from a level's card to its stars. The rules are in `game`.

mod card;
mod scene;
mod texts;

use hedgerow_core::steps::{Job, LevelCarver};
use hedgerow_core::{Error, Graph, Recipe, Step};

use crate::Button;
use crate::app::context::{Context, Mode};
use crate::app::screen::{Outcome, ScreenState};
use crate::app::status::Status;
use crate::clock::frames;
use crate::game::{Furnisher, Plan, State, World, corners};
use crate::paint::Tile;

/// The levels that a demonstration goes round.
const DEMO_LEVELS: [u8; 6] = [2, 6, 4, 8, 16, 13];
const CAUGHT_FRAMES: u32 = frames(1200);
const DEMO_END_FRAMES: u32 = frames(1500);
/// A frame's worth of carving is so many walls, or fewer steps of any other kind.
const WALLS_PER_FRAME: u32 = 42;
const WALLS_PER_STEP: u32 = 7;
/// Nor is it more than this, as cells times thousandths of the most that carving can take.
const PROGRESS_PER_FRAME: u32 = 1500;

pub struct Play {
    plan: Plan,
    pub level: Level,
    pub phase: Phase,
}

/// A level is made while its card shows.
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub enum Level {
    Carving(LevelCarver),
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
        let carver = LevelCarver::new(
            plan.level,
            start,
            exit,
            plan.seed,
            maze,
            context.memory.scratch(),
        )?;
        Ok(Self {
            plan,
            level: Level::Carving(carver),
            phase,
        })
    }

    /// Does a frame's worth of making the level.
    #[inline(never)] // Its stack is needed only here.
    fn prepare(&mut self, context: &mut Context) -> Result<(), Error> {
        match &mut self.level {
            Level::Carving(carver) => {
                if carve(carver, context)? {
                    self.level = Level::Made(World::new(self.plan, context.canvas.maze), None);
                    if let Level::Made(world, furnisher) = &mut self.level {
                        *furnisher = Some(Furnisher::new(world)?);
                    }
                }
            }
            Level::Made(world, None) if self.phase == Phase::Impatient => {
                scene::frame(world, context);
                self.enter(Phase::Playing, context);
            }
            Level::Made(world, unfinished) => {
                if let Some(furnisher) = unfinished
                    && furnisher.step(world)?
                {
                    let recipe = Recipe::new(self.plan.seed).with_level(self.plan.level);
                    context.log_maze(world.board.maze.grid(), &recipe, furnisher.moves);
                    *unfinished = None;
                }
            }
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
                world.tick(context.holding.is_more_than_a_tap())?;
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
            (Phase::Playing, Button::Select, _) => {
                self.enter(Phase::Paused(Choice::Resume), context)
            }
            (Phase::Playing, _, Level::Made(world, _)) => {
                let before = scene::Actors::of(world, context);
                world.press(button);
                before.redraw_changes(world, context);
            }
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

    fn status(&self, context: &Context) -> Status {
        match (self.phase, &self.level) {
            (Phase::Card | Phase::Impatient, _) | (_, Level::Carving(_)) => {
                texts::card_status(context)
            }
            (_, Level::Made(world, _)) => texts::status(world),
        }
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let card = match (self.phase, &self.level) {
            (Phase::Impatient, _) if context.mode == Mode::Preview => return,
            (Phase::Card | Phase::Impatient, _) | (_, Level::Carving(_)) => {
                texts::level(&self.plan, self.phase == Phase::Card, &context.progress)
            }
            (phase, Level::Made(world, _)) => {
                scene::paint(tile, world, &context.canvas.view);
                match phase {
                    Phase::Paused(choice) => texts::pause(choice),
                    Phase::Over(_) if context.mode != Mode::Preview => texts::outcome(world),
                    _ => return,
                }
            }
        };
        card.paint(tile, context);
    }
}

/// Does a frame's worth of carving, and says whether the maze is done.
fn carve(carver: &mut LevelCarver, context: &mut Context) -> Result<bool, Error> {
    let maze = &mut context.canvas.maze;
    let cells = u32::from(maze.columns()) * u32::from(maze.rows());
    let progress = |carver: &LevelCarver| u32::from(carver.progress().thousandths());
    let (limit, mut walls) = (progress(carver) + PROGRESS_PER_FRAME / cells.max(1), 0);
    while walls < WALLS_PER_FRAME && progress(carver) < limit {
        walls += match carver.step(maze, context.memory.scratch())? {
            Some(Step::Opened(..)) => 1,
            Some(_) => WALLS_PER_STEP,
            None => return Ok(true),
        };
    }
    Ok(false)
}

//! Mouse: a robot explores a contest maze that it can only sense, then races through it.

use embedded_graphics::prelude::*;
use heapless::Vec;
use hedgerow_core::geometry::Spot;
use hedgerow_core::mouse::race::{Robot, Style};
use hedgerow_core::mouse::{self, Action, MIN_CONTEST_SIDE, Position, Reading, Turn, center_goals};
use hedgerow_core::{
    Algorithm, Cell, Direction, Error, Fraction, Graph, Grid, GridKind, Maze, SeededRng, Square,
};

use crate::app::context::Context;
use crate::app::memory;
use crate::app::pace::Pause;
use crate::app::screen::{Outcome, ScreenState};
use crate::app::status::Status;
use crate::area::{parts, rect, union};
use crate::clock::FRAME_MS;
use crate::drawing::{Marker, Pen};
use crate::paint::{Ink, Tile};

const MOST_CELLS: usize = 12 * 12;
const START: Position = Position::new(0, 0);
const THOUGHTS_PER_FRAME: u32 = 10;
/// The race is shown this many times as fast as it is run.
const RACE_SPEED: u32 = 2;

pub struct Mouse {
    grid: Square,
    seed: u64,
    heading: Direction,
    at: Cell,
    moves: u32,
    rest_frames: u32,
    /// The maze as it is. The canvas's has only the walls that the mouse has seen.
    truth: Maze<Square, [u8; MOST_CELLS / 4]>,
    phase: Phase,
    race: Race,
}

enum Phase {
    Building,
    Exploring(mouse::Phase),
    Planning,
    Racing,
    Done(Pause),
}

#[derive(Default)]
struct Race {
    ways: Vec<Direction, MOST_CELLS>,
    time_ms: u32,
    clock_ms: u32,
}

impl Race {
    /// The start, the gaps that have been passed, and at the end the goal.
    fn line(&self, grid: Square) -> impl Iterator<Item = Spot> + Clone {
        let start = START.to_cell(grid);
        let cells = self.ways.iter().scan(start, |cell, &way| {
            Some((*cell, *cell = cell.toward(way)?, *cell))
        });
        let gaps = cells.clone().map(move |(from, (), to)| {
            let (from, to) = (grid.center(from), grid.center(to));
            Spot::new(from.x.midpoint(to.x), from.y.midpoint(to.y))
        });
        let end = cells.last().map(|(_, (), goal)| grid.center(goal));
        let passed = (self.ways.len() as u32 + 1) * self.clock_ms / self.time_ms.max(1);
        [grid.center(start)]
            .into_iter()
            .chain(gaps)
            .chain(end)
            .take(passed as usize + 1)
    }
}

impl Mouse {
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        let allows = |columns: usize, rows: usize| {
            let fits = |grid: Square| grid.sizes().racer_words() <= memory::WORDS;
            columns * rows <= MOST_CELLS
                && columns.max(rows) <= 16
                && Square::new(columns as u16, rows as u16).is_ok_and(fits)
        };
        let any = context.cover(
            GridKind::Square,
            context.layout.pitch(7, 13),
            allows,
            Ink::UNVISITED,
        )?;
        let grid = Square::new(any.columns(), any.rows())?;
        for cell in any.cells() {
            for next in [Direction::East, Direction::South]
                .into_iter()
                .filter_map(|way| cell.toward(way))
            {
                // Only the outer wall refuses.
                context.canvas.maze.set_open(cell, next, true).ok();
            }
        }
        Ok(Self {
            grid,
            seed: context.take_seed(round),
            truth: Maze::new(grid, [0; _])?,
            at: START.to_cell(grid),
            heading: Direction::North,
            moves: 0,
            rest_frames: 0,
            phase: Phase::Building,
            race: Race::default(),
        })
    }

    fn build(&mut self, context: &mut Context) -> Result<(), Error> {
        let (scratch, rng) = (context.memory.scratch(), &mut SeededRng::new(self.seed));
        if self.grid.columns().min(self.grid.rows()) >= MIN_CONTEST_SIDE {
            self.truth
                .carve_contest(Algorithm::Backtracker, scratch, rng)?;
        } else {
            // Too small for the rules, but loops still give it a choice.
            self.truth.carve(Algorithm::Backtracker, scratch, rng)?;
            self.truth.braid(Fraction::ONE, rng);
            self.truth
                .set_open(self.at, Position::new(0, 1).to_cell(self.grid), true)?;
        }
        let (racer, goals) = (context.memory.racer(), center_goals(self.grid));
        racer.reset(self.grid, START, Direction::North, goals, Robot::HALF_SIZE)?;
        self.phase = Phase::Exploring(racer.phase());
        Ok(())
    }

    fn explore(&mut self, context: &mut Context) {
        let racer = context.memory.racer();
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(|turn| {
            let beyond = self.at.toward(turn.apply(self.heading)).unwrap_or(self.at);
            let is_open = self.truth.is_open(self.at, beyond);
            context.canvas.maze.set_open(self.at, beyond, is_open).ok();
            !is_open
        });
        racer.sense(Reading { left, front, right });
        let action = (0..THOUGHTS_PER_FRAME).find_map(|_| racer.think());
        let (next, heading) = (racer.position().to_cell(self.grid), racer.heading());
        self.phase = match action {
            Some(Action::Done | Action::Unreachable) => Phase::Planning,
            _ => Phase::Exploring(racer.phase()),
        };
        context.set_floor(self.at, Ink::GROUND);
        context.redraw_marker(next);
        self.moves += u32::from(next != self.at);
        (self.at, self.heading, self.rest_frames) =
            (next, heading, if action.is_some() { 2 } else { 0 });
    }

    fn plan(&mut self, context: &mut Context) -> Result<(), Error> {
        let racer = context.memory.racer();
        if !(0..THOUGHTS_PER_FRAME).any(|_| racer.think_of_run(Style::Fastest)) {
            return Ok(());
        }
        let run = racer.run(Style::Fastest)?;
        let ways = run.iter().flat_map(|run| run.ways());
        ways.for_each(|way| _ = self.race.ways.push(way));
        self.race.time_ms = run.map_or(0, |run| run.time_ms());
        (self.phase, self.rest_frames) = (Phase::Racing, 24);
        context.redraw_marker(self.at);
        Ok(())
    }
}

impl ScreenState for Mouse {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        if self.rest_frames > 0 {
            self.rest_frames -= 1;
            return Ok(Outcome::Stay);
        }
        match &mut self.phase {
            Phase::Building => self.build(context)?,
            Phase::Exploring(_) => self.explore(context),
            Phase::Planning => self.plan(context)?,
            Phase::Racing => {
                let race = &mut self.race;
                let (view, drawn) = (context.canvas.view, race.line(self.grid).count());
                race.clock_ms = race.time_ms.min(race.clock_ms + RACE_SPEED * FRAME_MS);
                let moved = race
                    .line(self.grid)
                    .skip(drawn - 1)
                    .map(|spot| view.square(spot, view.marker_width()));
                context.redraw(moved.reduce(union).unwrap_or_default());
                if race.clock_ms == race.time_ms {
                    self.phase = Phase::Done(Pause::NEW);
                }
            }
            Phase::Done(pause) => return Ok(pause.tick()),
        }
        Ok(Outcome::Stay)
    }

    fn status(&self, _: &Context) -> Status {
        let doing = match &self.phase {
            Phase::Racing | Phase::Done(_) => {
                let hundredths = self.race.clock_ms / 10;
                let mut status = Status::new("Speed run");
                status
                    .right
                    .number(hundredths / 100)
                    .text(".")
                    .number(hundredths / 10 % 10)
                    .number(hundredths % 10);
                return status.with_note(" s");
            }
            Phase::Building | Phase::Exploring(mouse::Phase::Seeking) => "Exploring",
            Phase::Exploring(mouse::Phase::Proving) => "Proving route",
            _ => "Going home",
        };
        Status::new(doing).with_count(self.moves, "move")
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let (canvas, view) = (&context.canvas, &context.canvas.view);
        canvas.paint(tile);
        // Posts stand at every corner, as in a real contest maze.
        for cell in view.cells_in(&canvas.grid(), tile.bounding_box()) {
            let corner =
                view.origin + Point::new(cell.x().into(), cell.y().into()) * view.pitch.into();
            tile.fill(
                rect(
                    corner.x,
                    corner.y,
                    view.wall_width.into(),
                    view.wall_width.into(),
                ),
                Ink::HEDGE,
            );
        }
        for goal in center_goals(self.grid) {
            canvas.mark_goal(tile, goal.to_cell(self.grid));
        }

        if let Phase::Racing | Phase::Done(_) = self.phase {
            let (mut pen, mut last) = (Pen::new(tile, view), self.grid.center(self.at));
            for spot in self.race.line(self.grid) {
                let Ok(()) = pen.line(
                    view.pixel(last),
                    view.pixel(spot),
                    view.path_width(),
                    Ink::PATH,
                );
                last = spot;
            }
            let Ok(()) = pen.mark(last, Marker::Disc, view.marker_width(), Ink::ACTOR);
            return;
        }

        // The mouse: a wedge that points the way it faces.
        let (x, y, width, _) = parts(canvas.marker_area(self.at));
        for depth in 0..width {
            let inset = (width - 1 - depth) / 2;
            let (across, far) = (width - 2 * inset, width - 1 - depth);
            let slice = match self.heading {
                Direction::North => rect(x + inset, y + depth, across, 1),
                Direction::South => rect(x + inset, y + far, across, 1),
                Direction::West => rect(x + depth, y + inset, 1, across),
                Direction::East => rect(x + far, y + inset, 1, across),
            };
            tile.fill(slice, Ink::ACTOR);
        }
    }
}

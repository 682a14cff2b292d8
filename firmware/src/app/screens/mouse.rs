//! Mouse: a robot explores a maze that it can only sense, then races through it.

use embedded_graphics::prelude::*;
use heapless::Deque;
use hedgerow_core::mouse::{
    self, Action, Command, Explorer, Position, Reading, Turn, center_goals,
};
use hedgerow_core::{Builder, Cell, Direction, Error, Fraction, Graph, GridKind, Recipe, Square};

use crate::app::canvas::Walls;
use crate::app::pace::Pause;
use crate::app::{
    context::Context,
    screen::{Outcome, Screen},
    status::Status,
};

use crate::area::{parts, rect};
use crate::paint::{Ink, Tile};

/// A contest maze is this many cells each way.
const SIDE: u16 = 16;
const START: Position = Position::new(0, 0);
const BUILDING_STEPS_PER_FRAME: u32 = 200;
const TURN_COST: u16 = 2;

pub struct Mouse {
    grid: Square,
    heading: Direction,
    at: Cell,
    moves: u32,
    rest_frames: u32,
    /// The maze as it is. The canvas's has only the walls that the mouse has seen.
    truth: Walls,
    explorer: Explorer<[u32; Square::of::<SIDE, SIDE>().sizes().explorer_words()]>,

    phase: Phase,
}

enum Phase {
    Building(Builder),
    Exploring,
    /// A frame of its own, so that planning and redrawing the status do not share a tick.
    Planning,
    /// With the heading for each cell of the run.
    Racing(Deque<Direction, { (SIDE * SIDE) as usize }>),
    Done(Pause),
}

impl Mouse {
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        let pitch = context.layout.pitch(7, 13);
        let any = context.cover(
            GridKind::Square,
            pitch,
            |columns, rows| columns.max(rows) <= SIDE.into(),
            Ink::UNVISITED,
        )?;
        let grid = Square::new(any.columns(), any.rows())?;
        let mut truth = context.canvas.maze;
        // Loops give the mouse more than one route to choose from.
        let recipe =
            Recipe::new(context.take_seed(round)).with_braid(Fraction::from_thousandths(700));
        let builder = Builder::new(&recipe, &mut truth, &mut context.scratch)?;
        for cell in any.cells() {
            for next in [Direction::East, Direction::South]
                .into_iter()
                .filter_map(|way| cell.toward(way))
            {
                // Only the outer wall refuses.
                context.canvas.maze.set_open(cell, next, true).ok();
            }
        }
        let explorer = Explorer::new(grid, START, Direction::North, center_goals(grid), [0; _])?;
        let (at, heading) = (START.to_cell(grid), Direction::North);
        Ok(Self {
            grid,
            truth,
            explorer,
            at,
            heading,
            moves: 0,
            rest_frames: 0,
            phase: Phase::Building(builder),
        })
    }

    fn explore(&mut self, context: &mut Context) {
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(|turn| {
            let beyond = self.at.toward(turn.apply(self.heading)).unwrap_or(self.at);
            let is_open = self.truth.is_open(self.at, beyond);
            context.canvas.maze.set_open(self.at, beyond, is_open).ok();
            !is_open
        });
        context.set_floor(self.at, Ink::GROUND);
        self.explorer.sense(Reading { left, front, right });
        match self.explorer.next_action() {
            Action::Move(_) | Action::Look(_) => {
                self.go(
                    self.explorer.position().to_cell(self.grid),
                    self.explorer.heading(),
                    context,
                );
                // A small maze would be over in a blink at the pace of a full one.
                self.rest_frames = if self.grid.rows() == SIDE { 1 } else { 3 };
            }
            Action::Done | Action::Unreachable => (self.phase, self.moves) = (Phase::Planning, 0),
        }
    }

    fn plan_race(&mut self, context: &mut Context) -> Result<(), Error> {
        // A straight costs a cell's time more than its length, for speeding up and braking.
        let commands =
            self.explorer
                .speed_run(TURN_COST, |cells| cells + 1, &mut context.scratch)?;
        let (mut run, mut heading) = (Deque::new(), Direction::North);
        for command in commands.into_iter().flatten() {
            match command {
                Command::Turn(turn) => heading = turn.apply(heading),
                Command::Forward(cells) => (0..cells).for_each(|_| _ = run.push_back(heading)),
            }
        }
        (self.phase, self.rest_frames) = (Phase::Racing(run), 24);
        Ok(())
    }

    fn go(&mut self, next: Cell, heading: Direction, context: &mut Context) {
        context.redraw_marker(self.at);
        context.redraw_marker(next);
        self.moves += u32::from(next != self.at);
        (self.at, self.heading) = (next, heading);
    }
}

impl Screen for Mouse {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        if self.rest_frames > 0 {
            self.rest_frames -= 1;
            return Ok(Outcome::Stay);
        }
        match &mut self.phase {
            Phase::Building(builder) => {
                if (0..BUILDING_STEPS_PER_FRAME).any(|_| {
                    builder
                        .step(&mut self.truth, &mut context.scratch)
                        .is_none()
                }) {
                    self.phase = Phase::Exploring;
                }
            }
            Phase::Exploring => self.explore(context),
            Phase::Planning => self.plan_race(context)?,
            Phase::Racing(run) => match run.pop_front() {
                Some(heading) => {
                    let next = self.at.toward(heading).unwrap_or(self.at);
                    context.set_trail(self.at, next, true)?;
                    self.rest_frames = if heading == self.heading { 0 } else { 3 };
                    self.go(next, heading, context);
                }
                None => self.phase = Phase::Done(Pause::NEW),
            },
            Phase::Done(pause) => return Ok(pause.tick()),
        }
        Ok(Outcome::Stay)
    }

    fn status(&self) -> Status {
        let doing = match (&self.phase, self.explorer.phase()) {
            (Phase::Planning | Phase::Racing(_) | Phase::Done(_), _) => "Speed run",
            (_, mouse::Phase::Seeking) => "Exploring",
            (_, mouse::Phase::Returning) => "Going home",
            _ => "Proving route",
        };
        Status::new(doing.into()).with_count(self.moves, "move")
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let (canvas, view) = (&context.canvas, &context.canvas.view);
        canvas.paint(tile, Ink::PATH);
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

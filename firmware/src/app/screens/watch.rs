//! Watch: a maze is carved, a search spreads through it, and the path appears.

use heapless::Deque;
use hedgerow_core::geometry::Spot;
use hedgerow_core::steps::{Carver, Job, Search};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Graph, Grid, GridKind, Recipe, SeededRng, Step,
};

use crate::app::canvas::fits_canvas;
use crate::app::context::{Context, Mode};
use crate::app::pace::{Pace, Pause};
use crate::app::{
    screen::{Outcome, ScreenState},
    status::Status,
};
use crate::drawing::Marker;
use crate::game::corners;
use crate::paint::{Ink, Tile};

const CARVING_MS: u32 = 4000;
const SEARCHING_MS: u32 = 3500;
const TRACING_MS: u32 = 1500;

pub struct Watch {
    pub recipe: Recipe,
    start: Cell,
    goal: Cell,
    cells: u32,
    /// The length of the path so far.
    moves: u32,
    pace: Pace,
    phase: Phase,
}

enum Phase {
    /// With the cell that the carver is at.
    Carving(Carver, Option<Cell>),
    /// With the newest cells shown, and the shades that they will settle to.
    Searching(Search, Deque<(Cell, u8), 5>),
    /// Back from the goal, with the cell that the path has reached.
    Tracing(Search, Cell),
    Done(Pause),
}

impl Watch {
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        // The menu opens on a polar grid, which suits its square preview.
        let first_kind = if context.mode == Mode::Preview {
            GridKind::Polar as usize
        } else {
            0
        };
        let (algorithm, kind) = pairing(round as usize, Algorithm::ALL.len(), GridKind::ALL.len());
        let algorithm = Algorithm::ALL[algorithm];
        let mut grid = cover(
            context,
            GridKind::ALL[(first_kind + kind) % GridKind::ALL.len()],
        )?;
        // Two rings make no maze.
        if !algorithm.supports(&grid) || (grid.kind().geometry().is_round && grid.rows() < 3) {
            grid = cover(context, GridKind::Square)?;
        }
        let recipe = Recipe::new(context.take_seed(round)).with_algorithm(algorithm);
        // The same maze as the recipe's, without the code for all else that a recipe can ask.
        let (maze, rng) = (&mut context.canvas.maze, SeededRng::new(recipe.seed));
        let carver = Carver::new(algorithm, maze, context.memory.scratch(), rng)?;
        let [start, goal] = corners(grid);
        let cells = grid.cells().count() as u32;
        Ok(Self {
            recipe,
            start,
            goal,
            cells,
            moves: 0,
            pace: Pace::new(cells, CARVING_MS),
            phase: Phase::Carving(carver, None),
        })
    }

    fn head(&self) -> Option<Cell> {
        if let Phase::Carving(.., head) = self.phase {
            head
        } else {
            None
        }
    }

    fn carve(&mut self, context: &mut Context) -> Result<(), Error> {
        let Phase::Carving(carver, head) = &mut self.phase else {
            return Ok(());
        };
        match carver.step(&mut context.canvas.maze, context.memory.scratch())? {
            Some(Step::Opened(from, to)) => {
                // The wall lay within the area of either cell.
                if context.canvas.floors[context.canvas.index(from)] != Ink::GROUND {
                    context.set_floor(from, Ink::GROUND);
                }
                context.set_floor(to, Ink::GROUND);
                *head = Some(to);
                self.pace.count_step();
            }
            Some(step) => {
                if let Step::Moved(cell) = step {
                    *head = Some(cell);
                }
                self.pace.count_quiet_step();
            }
            None => {
                let Self { start, goal, .. } = *self;
                let search = Search::new(&context.canvas.maze, [start], context.memory.scratch())?;
                context.set_floor(start, Ink::wave(0));
                context.redraw_cell(goal);
                (self.phase, self.pace) = (
                    Phase::Searching(search, Deque::new()),
                    Pace::new(self.cells, SEARCHING_MS),
                );
            }
        }
        Ok(())
    }

    fn search(&mut self, context: &mut Context) -> Result<(), Error> {
        let Phase::Searching(search, front) = &mut self.phase else {
            return Ok(());
        };
        let (cell, distance) = match search.step(&context.canvas.maze, context.memory.scratch())? {
            Some(Step::Reached(cell, distance)) => (cell, distance),
            Some(_) => return Ok(()),
            // In a perfect maze the wave meets the goal before it runs out.
            None => return Err(Error::Disturbed),
        };
        let is_goal = cell == self.goal;
        front.push_back((cell, (distance / 3) as u8)).ok();
        context.set_floor(cell, Ink::WAVE_FRONT);
        while (is_goal || front.is_full())
            && let Some((oldest, shade)) = front.pop_front()
        {
            context.set_floor(oldest, Ink::wave(shade));
        }
        self.pace.count_step();

        if is_goal {
            context
                .canvas
                .floors
                .iter_mut()
                .for_each(|floor| *floor = floor.faded());
            context.redraw(context.area);
            context.log_maze(context.canvas.grid(), &self.recipe, distance);
            (self.phase, self.pace) = (
                Phase::Tracing(search.clone(), cell),
                Pace::new(distance, TRACING_MS),
            );
        }
        Ok(())
    }

    fn trace(&mut self, context: &mut Context) -> Result<(), Error> {
        let Phase::Tracing(search, at) = &mut self.phase else {
            return Ok(());
        };
        let way = search.path_from(&context.canvas.maze, context.memory.scratch(), *at);
        let Some(next) = way.and_then(|mut way| way.nth(1)) else {
            self.phase = Phase::Done(Pause::NEW);
            return Ok(());
        };
        context.lay_trail(*at, next)?;
        (*at, self.moves) = (next, self.moves + 1);
        self.pace.count_step();
        Ok(())
    }
}

impl ScreenState for Watch {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        let head = self.head();
        self.pace.next_frame();
        while self.pace.allows_step() {
            match self.phase {
                Phase::Carving(..) => self.carve(context)?,
                Phase::Searching(..) => self.search(context)?,
                Phase::Tracing(..) => self.trace(context)?,
                Phase::Done(ref mut pause) => return Ok(pause.tick()),
            }
        }
        if self.head() != head {
            for cell in [head, self.head()].into_iter().flatten() {
                context.redraw_marker(cell);
            }
        }
        Ok(Outcome::Stay)
    }

    fn status(&self, _: &Context) -> Status {
        let status = Status::new(self.recipe.algorithm.name());
        match self.phase {
            Phase::Carving(..) => status.with_note("carving"),
            Phase::Searching(..) => status.with_note("searching"),
            Phase::Tracing(..) | Phase::Done(_) => status.with_count(self.moves, "move"),
        }
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let canvas = &context.canvas;
        canvas.paint(tile);
        if let Phase::Carving(_, head) = self.phase {
            head.into_iter()
                .for_each(|cell| canvas.mark(tile, cell, Marker::Disc, Ink::ACTOR));
        } else {
            canvas.mark(tile, self.start, Marker::Square, Ink::START);
            canvas.mark_goal(tile, self.goal);
        }
    }
}

/// The numbers of a round's algorithm and grid. Both change from round to round, and each pass
/// through the algorithms starts one grid later, so every pair comes up whatever the two counts.
fn pairing(round: usize, algorithms: usize, kinds: usize) -> (usize, usize) {
    let (pass, algorithm) = (round / algorithms, round % algorithms);
    (algorithm, (pass + algorithm) % kinds)
}

fn cover(context: &mut Context, kind: GridKind) -> Result<AnyGrid<'static>, Error> {
    let geometry = kind.geometry();
    // Slanting walls take more of the room inside a cell.
    let walls = if geometry.is_staggered { 2 } else { 0 };
    // Curved floors take far longer to fill, so a round maze that fills the screen has fewer.
    let is_slow = geometry.is_round && context.mode != Mode::Preview;
    let room = context.layout.pitch(6, if is_slow { 17 } else { 12 });
    let pitch = room * Spot::CELL / geometry.breadth + walls;
    context.cover(kind, pitch, fits_canvas, Ink::UNVISITED)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_pair_comes_up_however_many_algorithms_and_grids_there_are() {
        for (algorithms, kinds) in [(11, 4), (12, 4), (12, 6), (15, 5)] {
            let pairs =
                (0..algorithms * kinds).map(|round| super::pairing(round, algorithms, kinds));
            assert_eq!(pairs.collect::<HashSet<_>>().len(), algorithms * kinds);
        }
    }
}

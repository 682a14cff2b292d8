//! Watch: a maze is carved, a search spreads through it, and the path appears.

use heapless::Deque;
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::steps::{Carver, Job, Search};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, Recipe, SeededRng, Step,
};

use crate::app::canvas::fits_canvas;
use crate::app::context::{Context, Mode};
use crate::app::pace::{Pace, Pause};
use crate::app::{
    screen::{Outcome, ScreenState},
    status::Status,
};
use crate::clock::frames;
use crate::drawing::Marker;
use crate::game::corners;
use crate::paint::{Ink, Sprite, Tile};

const CARVING_MS: u32 = 4000;
const SEARCHING_MS: u32 = 3500;
const TRACING_MS: u32 = 1500;
/// A floor stays in sight for at least this long.
const STOREY_FRAMES: u32 = frames(900);
const ROLL_FRAMES: u32 = frames(160);
/// Whether each is wrapped and woven, and its floors.
const LAYOUTS: [(bool, bool, u8); 3] = [(false, true, 1), (false, false, 2), (true, false, 1)];

pub struct Watch {
    pub recipe: Recipe,
    start: Cell,
    goal: Cell,
    cells: u32,
    /// The length of the path so far.
    moves: u32,
    /// Where the last thing happened, and the frames for which one floor has been shown.
    latest: Cell,
    storey_frames: u32,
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
        // The menu opens on a polar grid, which suits its square preview. That is too small for a layout.
        let (first_kind, looks) = match context.mode {
            Mode::Preview => (GridKind::Polar as usize, GridKind::ALL.len()),
            _ => (0, GridKind::ALL.len() + LAYOUTS.len()),
        };
        let (algorithm, look) = pairing(round as usize, Algorithm::ALL.len(), looks);
        let (algorithm, look) = (Algorithm::ALL[algorithm], (first_kind + look) % looks);
        let mut grid = match GridKind::ALL.get(look) {
            Some(&kind) => cover(context, kind)?.into(),
            None => lay_out(context, LAYOUTS[look - GridKind::ALL.len()])?,
        };
        // Two rings make no maze.
        if !algorithm.supports(&grid) || (grid.kind().geometry().is_round && grid.rows() < 3) {
            grid = cover(context, GridKind::Square)?.into();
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
            latest: start,
            storey_frames: STOREY_FRAMES,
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

    /// Is called in each frame, with the floor that should be shown once this one has had its time.
    fn show_storey(&mut self, storey: u8, context: &mut Context) {
        self.storey_frames = self.storey_frames.saturating_add(1);
        if storey != context.canvas.storey && self.storey_frames > STOREY_FRAMES {
            (context.canvas.storey, self.storey_frames) = (storey, 0);
            context.redraw(context.area);
        }
    }

    /// Once it is solved, floors are shown in turn, and a tube rolls round.
    fn show_the_rest(&mut self, context: &mut Context) {
        let grid = context.canvas.grid();
        self.show_storey((context.canvas.storey + 1) % grid.floors(), context);
        let view = &mut context.canvas.view;
        if let Some(girth) = view.girth(&grid)
            && self.storey_frames.is_multiple_of(ROLL_FRAMES)
        {
            view.origin.x -= i32::from(view.pitch / 2);
            if view.origin.x + girth / 2 < context.area.top_left.x {
                view.origin.x += girth;
            }
            context.redraw(context.area);
        }
    }

    fn carve(&mut self, context: &mut Context) -> Result<(), Error> {
        let Phase::Carving(carver, head) = &mut self.phase else {
            return Ok(());
        };
        match carver.step(&mut context.canvas.maze, context.memory.scratch())? {
            Some(Step::Swapped { opened, .. }) => context.redraw_cell(opened.0),
            Some(Step::Opened(from, to)) => {
                if !context.canvas.grid().is_flat() {
                    context.redraw(context.canvas.link_area(from, to));
                }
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
        self.latest = cell;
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
            if context.canvas.grid().is_wrapped() {
                context.redraw(context.area);
            }
            return Ok(());
        };
        context.lay_trail(*at, next)?;
        (*at, self.latest, self.moves) = (next, next, self.moves + 1);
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
                Phase::Done(ref mut pause) => {
                    let outcome = pause.tick();
                    self.show_the_rest(context);
                    return Ok(outcome);
                }
            }
        }
        self.latest = self.head().unwrap_or(self.latest);
        self.show_storey(context.canvas.grid().floor_of(self.latest), context);
        if self.head() != head {
            for cell in [head, self.head()].into_iter().flatten() {
                context.redraw_marker(cell);
            }
        }
        Ok(Outcome::Stay)
    }

    fn status(&self, context: &Context) -> Status {
        let mut status = Status::new(self.recipe.algorithm.name());
        if context.canvas.grid().floors() > 1 {
            let floor = status.right.sprite(Sprite::Stairs);
            floor.number(context.canvas.storey.into()).text(" ");
        }
        match self.phase {
            Phase::Carving(..) => status.with_note("carving"),
            Phase::Searching(..) => status.with_note("searching"),
            Phase::Tracing(..) | Phase::Done(_) => status.with_count(self.moves, "move"),
        }
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let canvas = &context.canvas;
        let girth = canvas.view.girth(&canvas.grid());
        let is_done = matches!(self.phase, Phase::Done(_));
        tile.round(girth.filter(|_| is_done), &|tile| {
            canvas.paint(tile);
            if let Phase::Carving(_, head) = self.phase {
                head.into_iter()
                    .for_each(|cell| canvas.mark(tile, cell, Marker::Disc, Ink::ACTOR));
            } else {
                canvas.mark(tile, self.start, Marker::Square, Ink::START);
                canvas.mark_goal(tile, self.goal);
            }
        });
    }
}

/// The numbers of a round's algorithm and grid. Both change from round to round, and each pass
/// through the algorithms starts one grid later, so every pair comes up whatever the two counts.
fn pairing(round: usize, algorithms: usize, kinds: usize) -> (usize, usize) {
    let (pass, algorithm) = (round / algorithms, round % algorithms);
    (algorithm, (pass + algorithm) % kinds)
}

/// Squares in one of the [`LAYOUTS`], or flat ones on a display that is too small for that.
fn lay_out(
    context: &mut Context,
    (is_wrapped, is_woven, floors): (bool, bool, u8),
) -> Result<AnyLayout<'static>, Error> {
    // Marks need larger cells.
    let pitch = context.layout.pitch(9, 16);
    let allows = |columns, rows| fits_canvas(columns, 2 * rows);
    let flat = context.cover(GridKind::Square, pitch, allows, Ink::UNVISITED)?;
    let grid = AnyLayout::of(flat, is_wrapped, is_woven.then_some(Fraction::ONE), floors);
    let (grid, view) = (grid.unwrap_or(flat.into()), context.canvas.view);
    context.canvas.reset(grid, view, Ink::UNVISITED)?;
    Ok(grid)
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

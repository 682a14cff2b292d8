//! Watch: a maze is carved, a search spreads through it, and the path appears.

use heapless::{Deque, Vec};
use hedgerow_core::{
    Algorithm, AnyGrid, Builder, Built, Cell, Error, Graph, GridKind, Recipe, Search, Step,
};

use super::board::fits_board;
use super::pace::{Pace, Pause};
use super::stage::{Audience, Stage};
use super::{
    scene::{Outcome, Screen},
    status::Status,
};
use crate::drawing::Marker;
use crate::paint::{Ink, Tile};

const CARVING_MS: u32 = 4000;
const SEARCHING_MS: u32 = 3500;
const TRACING_MS: u32 = 1500;

pub(super) struct Watch {
    pub(super) recipe: Recipe,
    built: Built,
    cells: u32,
    /// The length of the path so far.
    moves: u32,
    pace: Pace,
    phase: Phase,
}

enum Phase {
    /// With the cell that the carver is at.
    Carving(Builder, Option<Cell>),
    Searching(Wave),
    /// Back from the goal, with the cell that the path has reached.
    Tracing(Search, Cell),
    Done(Pause),
}

struct Wave {
    search: Search,
    /// Cells that the search has reached, with their distances.
    unshown: Vec<(Cell, u32), 6>,
    /// The newest cells shown, and the shades that they will settle to.
    crest: Deque<(Cell, u8), 5>,
}

impl Wave {
    fn next_cell(&mut self, stage: &mut Stage) -> Option<(Cell, u32)> {
        while self.unshown.is_empty() {
            self.unshown = stage.spread(&mut self.search)?;
        }
        self.unshown.pop()
    }
}

impl Watch {
    /// There are 11 algorithms and 4 grids, so the rounds come to every pair.
    pub fn new(round: u32, stage: &mut Stage) -> Result<Self, Error> {
        let algorithm = Algorithm::ALL[round as usize % Algorithm::ALL.len()];
        // The menu opens on a polar grid, which suits its square preview.
        let turn = round as usize % GridKind::ALL.len()
            + if stage.audience == Audience::Menu {
                3
            } else {
                0
            };
        let mut grid = cover(stage, GridKind::ALL[turn % GridKind::ALL.len()])?;
        if !algorithm.supports(&grid) {
            grid = cover(stage, GridKind::Square)?;
        }
        let recipe = Recipe::new(stage.take_seed(round)).with_algorithm(algorithm);
        let builder = Builder::new(&recipe, &mut stage.board.maze, &mut stage.scratch)?;
        let cells = grid.cells().count() as u32;
        Ok(Self {
            recipe,
            built: builder.built(),
            cells,
            moves: 0,
            pace: Pace::new(cells, CARVING_MS),
            phase: Phase::Carving(builder, None),
        })
    }

    fn head(&self) -> Option<Cell> {
        if let Phase::Carving(_, head) = self.phase {
            head
        } else {
            None
        }
    }

    fn carve(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let Phase::Carving(builder, head) = &mut self.phase else {
            return Ok(());
        };
        match builder.step(&mut stage.board.maze, &mut stage.scratch) {
            Some(Step::Opened(from, to)) => {
                // The wall lay within the area of either cell.
                if stage.board.floors[stage.board.index(from)] != Ink::GROUND {
                    stage.set_floor(from, Ink::GROUND);
                }
                stage.set_floor(to, Ink::GROUND);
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
                let Built { start, goal, .. } = self.built;
                let search = Search::new(&stage.board.maze, [start], &mut stage.scratch)?;
                stage.set_floor(start, Ink::wave(0));
                stage.redraw_cell(goal);
                (self.phase, self.pace) = (
                    Phase::Searching(Wave {
                        search,
                        unshown: Vec::new(),
                        crest: Deque::new(),
                    }),
                    Pace::new(self.cells, SEARCHING_MS),
                );
            }
        }
        Ok(())
    }

    /// Shows one more cell of the wave.
    fn search(&mut self, stage: &mut Stage) {
        let Phase::Searching(wave) = &mut self.phase else {
            return;
        };
        let Some((cell, distance)) = wave.next_cell(stage) else {
            // In a perfect maze the wave meets the goal before it runs out.
            self.phase = Phase::Done(Pause::NEW);
            return;
        };
        let is_goal = cell == self.built.goal;
        wave.crest.push_back((cell, (distance / 3) as u8)).ok();
        stage.set_floor(cell, Ink::CREST);
        while (is_goal || wave.crest.is_full())
            && let Some((oldest, shade)) = wave.crest.pop_front()
        {
            stage.set_floor(oldest, Ink::wave(shade));
        }
        self.pace.count_step();

        if is_goal {
            stage
                .board
                .floors
                .iter_mut()
                .for_each(|floor| *floor = floor.ebbed());
            stage.redraw(stage.area);
            stage.log_maze(&self.recipe, self.built, distance);
            (self.phase, self.pace) = (
                Phase::Tracing(wave.search.clone(), cell),
                Pace::new(distance, TRACING_MS),
            );
        }
    }

    fn trace(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let Phase::Tracing(search, at) = &mut self.phase else {
            return Ok(());
        };
        let Some(next) = stage.way_from(search, *at).nth(1) else {
            self.phase = Phase::Done(Pause::NEW);
            return Ok(());
        };
        stage.set_thread(*at, next, true)?;
        (*at, self.moves) = (next, self.moves + 1);
        self.pace.count_step();
        Ok(())
    }
}

impl Screen for Watch {
    fn tick(&mut self, stage: &mut Stage) -> Result<Outcome, Error> {
        let head = self.head();
        self.pace.next_frame();
        while self.pace.allows_step() {
            match self.phase {
                Phase::Carving(..) => self.carve(stage)?,
                Phase::Searching(..) => self.search(stage),
                Phase::Tracing(..) => self.trace(stage)?,
                Phase::Done(ref mut pause) => return Ok(pause.tick()),
            }
        }
        if self.head() != head {
            for cell in [head, self.head()].into_iter().flatten() {
                stage.redraw_marker(cell);
            }
        }
        Ok(Outcome::Stay)
    }

    fn status(&self) -> Status {
        let status = Status::new(self.recipe.algorithm.name().into());
        match self.phase {
            Phase::Carving(..) => status.with_note("carving"),
            Phase::Searching(..) => status.with_note("searching"),
            Phase::Tracing(..) | Phase::Done(_) => status.with_count(self.moves, "move"),
        }
    }

    fn paint(&self, tile: &mut Tile, stage: &Stage) {
        let board = &stage.board;
        board.paint(tile, Ink::PATH);
        if let Phase::Carving(_, head) = self.phase {
            head.into_iter()
                .for_each(|cell| board.mark(tile, cell, Marker::Disc, Ink::ACTOR));
        } else {
            board.mark(tile, self.built.start, Marker::Square, Ink::START);
            board.mark_goal(tile, self.built.goal);
        }
    }
}

fn cover(stage: &mut Stage, kind: GridKind) -> Result<AnyGrid<'static>, Error> {
    let (compact, roomy) = match kind {
        GridKind::Hex => (8, 14),
        GridKind::Triangle => (12, 22),
        GridKind::Polar => (6, 12),
        _ => (6, 13),
    };
    stage.cover(
        kind,
        stage.layout.pick(compact, roomy),
        fits_board,
        Ink::THICKET,
    )
}

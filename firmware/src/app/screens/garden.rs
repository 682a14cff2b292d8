//! Garden: diagonal hedges, flooded region by region.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::{
    Cell, Error, Graph, GridKind, Hedge, Regions, SeededRng, Square, rand_core::Rng,
};

use super::board::{MOST_CELLS, fits_board, floor_index};
use super::pace::{Pace, Pause};
use super::{
    scene::{Outcome, Screen},
    stage::Stage,
    status::Status,
};
use crate::paint::{Ink, Tile};

/// Slow enough that a 240×240 garden takes one step a frame, which keeps a Pico within its tick.
const FLOODING_MS: u32 = 8000;

/// A square is two triangular cells and takes two bits.
type Hedges = hedgerow_core::Garden<[u8; MOST_CELLS / 8]>;

pub(super) struct Garden {
    hedges: Hedges,
    regions: Regions,
    pace: Pace,
    pause: Option<Pause>,
}

impl Garden {
    pub fn new(round: u32, stage: &mut Stage) -> Result<Self, Error> {
        let pitch = stage.layout.pick(11, 17);
        let grid = stage.cover(
            GridKind::Square,
            pitch,
            |columns, rows| fits_board(2 * columns, rows),
            Ink::GROUND,
        )?;
        let squares = Square::new(grid.columns(), grid.rows())?;
        let mut hedges = Hedges::new(squares, [0; _])?;
        let mut rng = SeededRng::new(stage.take_seed(round));
        let mut cells = 0;
        for square in grid.cells() {
            // A few gaps join small regions into winding ones.
            let hedge = match rng.next_u32() % 32 {
                0..2 => Hedge::None,
                2..17 => Hedge::Slash,
                _ => Hedge::Backslash,
            };
            hedges.set_hedge(square, hedge)?;
            cells += 2;
        }
        let regions = Regions::new(&hedges, &mut stage.scratch)?;
        Ok(Self {
            hedges,
            regions,
            pace: Pace::new(cells, FLOODING_MS),
            pause: None,
        })
    }

    fn paint_beds(&self, tile: &mut Tile, stage: &Stage) {
        let (grid, view) = (stage.board.grid(), &stage.board.view);
        // A dark verge, laid first, sets the hedges off from the beds.
        for (width, ink) in [
            (view.wall_width + 2, Ink::BAR),
            (view.wall_width, Ink::HEDGE),
        ] {
            let Ok(()) = view.each_cell(&grid, tile.bounding_box(), |square| {
                let halves = [0, 1].map(|half| Cell::new(2 * square.x() + half, square.y()));
                for cell in halves.into_iter().filter(|_| ink == Ink::HEDGE) {
                    let corners = self
                        .hedges
                        .corners(cell)
                        .map(|spot| view.square(spot, 1).top_left);
                    tile.underlay(
                        &corners,
                        stage.board.floors[floor_index(&self.hedges, cell)],
                    );
                }
                match self.hedges.hedge(square) {
                    Hedge::None => Ok(()),
                    _ => view.stroke(tile, &self.hedges.corners(halves[0])[..2], width, ink),
                }
            });
        }
    }
}

impl Screen for Garden {
    fn tick(&mut self, stage: &mut Stage) -> Result<Outcome, Error> {
        self.pace.next_frame();
        while self.pause.is_none() && self.pace.allows_step() {
            let mut flooded = heapless::Vec::<_, 4>::new();
            if !self
                .regions
                .step(&self.hedges, &mut stage.scratch, |cell, region| {
                    _ = flooded.push((cell, region))
                })
            {
                self.pause = Some(Pause::NEW);
            }
            for &(cell, region) in &flooded {
                stage.board.floors[floor_index(&self.hedges, cell)] = Ink::bed(region as u8);
                stage.redraw_cell(Cell::new(cell.x() / 2, cell.y()));
                self.pace.count_step();
            }
        }
        Ok(self.pause.as_mut().map_or(Outcome::Stay, Pause::tick))
    }

    fn status(&self) -> Status {
        Status::new("Garden".into()).with_count(self.regions.count(), "region")
    }

    fn paint(&self, tile: &mut Tile, stage: &Stage) {
        let view = &stage.board.view;
        let border = Rectangle::new(view.origin, view.size);
        tile.within(border, |tile| self.paint_beds(tile, stage));
        tile.outline(border, view.wall_width.into(), Ink::HEDGE);
    }
}

//! Garden: diagonal hedges, flooded region by region.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::garden::Hedge;
use hedgerow_core::rand_core::Rng;
use hedgerow_core::steps::{Job, Regions};
use hedgerow_core::{Cell, Error, Graph, GridKind, SeededRng, Square, Step};

use crate::app::canvas::fits_canvas;
use crate::app::pace::{Pace, Pause};
use crate::app::{
    context::Context,
    screen::{Outcome, ScreenState},
    status::Status,
};
use crate::drawing::Pen;
use crate::paint::{Ink, Tile};
use crate::walls::MOST_CELLS;

/// Slow enough that a 240×240 garden takes one step a frame, which keeps a Pico within its tick.
const FLOODING_MS: u32 = 8000;

/// A square is two triangular cells and takes two bits.
type Hedges = hedgerow_core::garden::Garden<[u8; MOST_CELLS / 8]>;

pub struct Garden {
    hedges: Hedges,
    regions: Regions,
    pace: Pace,
    pause: Option<Pause>,
}

impl Garden {
    pub fn new(round: u32, context: &mut Context) -> Result<Self, Error> {
        let pitch = context.layout.pitch(11, 17);
        let grid = context.cover(
            GridKind::Square,
            pitch,
            |columns, rows| fits_canvas(2 * columns, rows),
            Ink::GROUND,
        )?;
        let squares = Square::new(grid.columns(), grid.rows())?;
        let mut hedges = Hedges::new(squares, [0; _])?;
        let mut rng = SeededRng::new(context.take_seed(round));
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
        Ok(Self {
            regions: Regions::new(&hedges, context.memory.scratch())?,
            hedges,
            pace: Pace::new(cells, FLOODING_MS),
            pause: None,
        })
    }

    fn paint_beds(&self, tile: &mut Tile, context: &Context) {
        let (grid, view) = (context.canvas.grid(), &context.canvas.view);
        let (hedges, is_mono) = (&self.hedges, tile.is_mono);
        let (squares, mut pen) = (
            view.cells_in(&grid, tile.bounding_box().offset(1)),
            Pen::new(tile, view),
        );
        let halves = |square: Cell| [0, 1].map(|half| Cell::new(2 * square.x() + half, square.y()));
        let corners = |cell| hedges.corners(cell).map(|spot| view.pixel(spot));
        for cell in squares.clone().flat_map(halves) {
            let ink = context.canvas.floors[cell.index(hedges.columns())];
            if ink != Ink::GROUND {
                let middle = Point::new_equal((view.wall_width / 2).into());
                let Ok(()) = pen.polygon(&corners(cell).map(|corner| corner + middle), ink);
            }
        }
        // A dark verge, laid first, sets the hedges off from the beds. In one colour the verge is
        // all that is left of a hedge beside a bed, so that each region is one bright shape.
        for (width, ink) in [
            (view.wall_width + if is_mono { 1 } else { 2 }, Ink::BAR),
            (view.wall_width, Ink::HEDGE),
        ] {
            for square in squares
                .clone()
                .filter(|&square| hedges.hedge(square) != Hedge::None)
            {
                let is_flooded =
                    |cell: Cell| context.canvas.floors[cell.index(hedges.columns())] != Ink::GROUND;
                if is_mono && ink == Ink::HEDGE && halves(square).into_iter().any(is_flooded) {
                    continue;
                }
                let [from, to, _] = corners(halves(square)[0]);
                let Ok(()) = pen.line(from, to, width, ink);
            }
        }
    }
}

impl ScreenState for Garden {
    fn tick(&mut self, context: &mut Context) -> Result<Outcome, Error> {
        self.pace.next_frame();
        while self.pause.is_none() && self.pace.allows_step() {
            match self.regions.step(&self.hedges, context.memory.scratch())? {
                Some(Step::Labelled(cell, region)) => {
                    let index = cell.index(self.hedges.columns());
                    context.canvas.floors[index] = Ink::bed(region as u8);
                    context.redraw_cell(Cell::new(cell.x() / 2, cell.y()));
                    self.pace.count_step();
                }
                Some(_) => {}
                None => self.pause = Some(Pause::NEW),
            }
        }
        Ok(self.pause.as_mut().map_or(Outcome::Stay, Pause::tick))
    }

    fn status(&self, _: &Context) -> Status {
        Status::new("Garden").with_count(self.regions.count(), "region")
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let view = &context.canvas.view;
        let border = Rectangle::new(view.origin, view.size);
        tile.within(border, |tile| self.paint_beds(tile, context));
        if tile.is_mono {
            tile.outline(border, 2 * i32::from(view.wall_width), Ink::GROUND);
        }
        tile.outline(border, view.wall_width.into(), Ink::HEDGE);
    }
}

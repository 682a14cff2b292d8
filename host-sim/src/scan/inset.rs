//! Corridors that are drawn as outlines, with hollow walls between them.
//!
//! Their lines fit a lattice that is several times too fine. This finds the maze's own cells in it.

use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Graph, Grid, GridKind};

use super::cells::Sides;
use super::lattice::Lattice;
use crate::puzzle::openings::CLOCKWISE;

/// The most fine cells from one corridor to the next.
const MOST_PITCH: u16 = 12;
const LEAST_SIDE: u16 = 3;

/// How a maze's cells lie in the fine ones: a `room` of them, and then a wall, in each `pitch`.
#[derive(Clone, Copy)]
struct Inset<'a> {
    fine: &'a Sides,
    pitch: u16,
    room: u16,
}

pub fn widened(fine: &Sides) -> Option<Sides> {
    let grid = fine.lattice.grid;
    let pitches = (2..=MOST_PITCH).filter(|_| grid.kind() == GridKind::Square);
    let mut insets =
        pitches.flat_map(|pitch| (1..pitch).map(move |room| Inset { fine, pitch, room }));
    let inset = insets.find(|inset| inset.fits())?;

    let (pitch, margin) = (
        f64::from(inset.pitch),
        f64::from(inset.pitch - inset.room) / 2.0,
    );
    let size = [grid.columns(), grid.rows()].map(|side| side.div_ceil(inset.pitch).into());
    let [origin, step] = [-margin, pitch].map(|cells| [cells * f64::from(Spot::CELL); 2]);
    let mut lattice = Lattice::new(GridKind::Square, size, origin, step)?;
    lattice.projection = fine.lattice.projection.after(lattice.projection);
    Some(Sides::from_fn(lattice, |cell, side| {
        inset.is_open(cell, side)
    }))
}

impl Inset<'_> {
    /// Whether a side of one of the maze's own cells is open.
    fn is_open(self, cell: Cell, side: usize) -> bool {
        let corner = if matches!(side, 1 | 2) {
            self.room - 1
        } else {
            0
        };
        let [x, y] = [cell.x(), cell.y()].map(|at| at * self.pitch + corner);
        self.fine.is_open(Cell::new(x, y), side)
    }

    fn is_floor(self, fine: Cell) -> bool {
        let cell = Cell::new(fine.x() / self.pitch, fine.y() / self.pitch);
        match [fine.x(), fine.y()].map(|at| at % self.pitch < self.room) {
            [true, true] => true,
            [false, true] => self.is_open(cell, 1),
            [true, false] => self.is_open(cell, 2),
            [false, false] => false,
        }
    }

    /// Whether lines run all round that floor, and nowhere across it.
    fn fits(self) -> bool {
        let grid = self.fine.lattice.grid;
        let is_whole =
            |side: u16| side % self.pitch == self.room && side / self.pitch + 1 >= LEAST_SIDE;
        let is_outlined = |cell: Cell| {
            CLOCKWISE.into_iter().enumerate().all(|(side, way)| {
                let next = cell.toward(way).filter(|&next| grid.contains(next));
                next.is_none_or(|next| self.fine.is_open(cell, side) == self.is_floor(next))
            })
        };
        is_whole(grid.columns())
            && is_whole(grid.rows())
            && grid
                .cells()
                .filter(|&cell| self.is_floor(cell))
                .all(is_outlined)
    }
}

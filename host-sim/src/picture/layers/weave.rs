//! A weave's walls. Corridors are narrower than their cells, which leaves room to see one go under another.

use std::collections::HashSet;
use std::io;

use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Direction, Graph, Grid};

use super::Floor;
use crate::picture::pen::{Canvas, Ink, Pen, Stroke};
use crate::picture::{runs, theme};
use crate::puzzle::Opening;
use crate::puzzle::openings::CLOCKWISE;

/// From a cell's side to the wall of its corridor.
pub const INSET: i32 = Spot::CELL * 5 / 32;
const HALF: i32 = Spot::CELL / 2;
const INNER: i32 = HALF - INSET;

/// `gaps` are the outer sides that are open.
pub(super) fn draw(canvas: &mut dyn Canvas, floor: Floor<'_>, gaps: &[Opening]) -> io::Result<()> {
    let (Floor { flat, page, .. }, gaps) = (floor, gaps.iter().copied().collect());
    let (weave, grid) = (Weave { floor, gaps }, flat.grid());
    if !flat.look.is_black && flat.shading.is_none() {
        let ink = Ink::fill("hedge", theme::tint(flat.look.wall_ink(), 22));
        Pen::trace(canvas, page, ink, |pen| {
            let mut patches = grid.cells().flat_map(|cell| weave.hedge(cell));
            patches.try_for_each(|corners| pen.polygon(corners))
        })?;
    }
    let ink = Ink::line("walls", flat.look.wall_ink(), page.stroke);
    Pen::trace(canvas, page, ink, |pen| {
        let walls = grid.cells().flat_map(|cell| weave.walls(cell));
        runs::trace_merged(pen, walls, 3 * usize::from(grid.columns()), None)
    })
}

struct Weave<'a> {
    floor: Floor<'a>,
    gaps: HashSet<Opening>,
}

impl Weave<'_> {
    fn is_level(&self, cell: Cell, way: Direction) -> bool {
        let mut is_open = false;
        let map = &self.floor.flat.puzzle.map;
        map.neighbours(cell, |next| is_open |= Some(next) == cell.toward(way));
        is_open
    }

    /// Whether a tunnel passes this side of a bridge.
    fn is_arch(&self, cell: Cell, way: Direction) -> bool {
        let Floor { maze, flat, .. } = self.floor;
        let tunnel = (flat.grid().contains(cell)).then(|| maze.tunnel_under(self.floor.cell(cell)));
        (tunnel.flatten()).is_some_and(|along| along == way || along == way.opposite())
    }

    /// Whether a corridor leaves the middle of `cell` this way.
    fn is_open(&self, cell: Cell, way: Direction) -> bool {
        self.is_level(cell, way)
            || cell.toward(way).is_some_and(|next| self.is_arch(next, way))
            || self.gaps.contains(&Opening::facing(cell, way))
    }

    /// Whether the corner between two sides is in the middle of a room, where no post need stand.
    fn is_clear(&self, cell: Cell, [first, second]: [Direction; 2]) -> bool {
        let goes_round = |one, other| {
            self.is_level(cell, one)
                && cell
                    .toward(one)
                    .is_some_and(|next| self.is_level(next, other))
        };
        goes_round(first, second) && goes_round(second, first)
    }

    /// Each side of `cell`, those on its left and right, and a function from distances out and to the right to a spot.
    fn sides(
        &self,
        cell: Cell,
    ) -> impl Iterator<Item = ([Direction; 3], impl Fn(i32, i32) -> Spot)> {
        let center = self.floor.flat.grid().center(cell);
        [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .into_iter()
            .zip(0..)
            .map(move |((x, y), nth)| {
                let spot = move |out, right| {
                    Spot::new(
                        center.x + x * out - y * right,
                        center.y + y * out + x * right,
                    )
                };
                ([0, 3, 1].map(|turn| CLOCKWISE[(nth + turn) % 4]), spot)
            })
    }

    fn walls(&self, cell: Cell) -> Vec<Stroke> {
        let mut walls = Vec::new();
        for ([way, left, right], spot) in self.sides(cell) {
            let is_open = self.is_open(cell, way);
            if !is_open {
                walls.push(Stroke::line(spot(INNER, -INNER), spot(INNER, INNER)));
            }
            for (beside, offset) in [(left, -INNER), (right, INNER)] {
                if (is_open || self.is_arch(cell, way)) && !self.is_clear(cell, [way, beside]) {
                    walls.push(Stroke::line(spot(INNER, offset), spot(HALF, offset)));
                }
            }
        }
        // So that each run is met from its top left end.
        walls.sort_by_key(|wall| wall.from.x + wall.from.y + wall.to.x + wall.to.y);
        walls
    }

    /// The parts of `cell` that no corridor covers.
    fn hedge(&self, cell: Cell) -> impl Iterator<Item = [Spot; 4]> {
        self.sides(cell).filter_map(move |([way, _, right], spot)| {
            let is_closed = !self.is_open(cell, way) && !self.is_arch(cell, way);
            let left = if is_closed { -INNER } else { INNER };
            let corners = [(INNER, left), (HALF, left), (HALF, HALF), (INNER, HALF)];
            (!self.is_clear(cell, [way, right]))
                .then(|| corners.map(|(out, right)| spot(out, right)))
        })
    }
}

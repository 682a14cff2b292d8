//! Reading thin walls on a lattice, if the maze that they make is the one in the picture.

use anyhow::Result;
use hedgerow_core::geometry::{Edge, Spot};
use hedgerow_core::{Cell, Graph, Grid};

use super::bitmap::{Bitmap, middle_of};
use super::lattice::Lattice;
use super::outline::Outline;
use super::projection::{between, distance};
use crate::limits::buffer;
use crate::picture::{Stroke, Xy};
use crate::puzzle::{Puzzle, border, slot, slots};

/// The points on the walls' faces that must lie on the lattice, and the share that need not.
const PROBES: usize = 400;
const MOST_STRAY: f64 = 0.04;
/// The most places at which one wall is looked at.
const MOST_SAMPLES: f64 = 24.0;

/// The maze that a lattice is matched against.
pub struct Survey<'a> {
    outline: &'a Outline,
    /// Marks and drawn paths, which hide what is under them.
    paint: &'a Bitmap,
    probes: Vec<Xy>,
    /// What is plainly no floor.
    paper: Option<&'a Bitmap>,
    /// A sealed room with one of these is no hole.
    marks: &'a [Xy],
}

/// For each cell, a bit for each of its sides that is open.
pub struct Sides {
    pub lattice: Lattice,
    open: Vec<u8>,
    /// Empty, unless the maze has a shape of its own.
    mask: Vec<u8>,
}

impl<'a> Survey<'a> {
    pub fn new(
        outline: &'a Outline,
        paint: &'a Bitmap,
        paper: Option<&'a Bitmap>,
        marks: &'a [Xy],
    ) -> Self {
        let faces = outline
            .floor
            .grown(outline.widths.clearance() + 1)
            .and(&outline.walls);
        let mut probes: Vec<Xy> = faces
            .pixels()
            .step_by((faces.count() / PROBES) | 1)
            .map(middle_of)
            .collect();
        // Out of order, so that a wrong lattice fails after a few.
        probes.sort_by_key(|&[x, y]| ((x * 7919.0 + y * 104_729.0) as u64) % 251);
        Self {
            outline,
            paint,
            probes,
            paper,
            marks,
        }
    }

    /// `None` unless the ink lies along the lattice, each side is plainly walled or open,
    /// nothing stands in the way through an open one, and an outer wall holds it all.
    pub fn sides(&self, lattice: Lattice) -> Result<Option<Sides>> {
        let allowed = (MOST_STRAY * self.probes.len() as f64) as usize;
        if slots(&lattice.grid) < 2
            || self
                .probes
                .iter()
                .filter(|&&probe| !self.is_on_a_side(&lattice, probe))
                .nth(allowed)
                .is_some()
        {
            return Ok(None);
        }
        let grid = lattice.grid;
        let (mut open, mut outer, mut gaps): (Vec<u8>, _, _) = (buffer(slots(&grid))?, 0, 0);
        for cell in grid.cells() {
            for (side, edge) in grid
                .edges(cell)
                .enumerate()
                .filter(|(_, edge)| edge.neighbour.is_none_or(|next| cell < next))
            {
                outer += usize::from(edge.neighbour.is_none());
                match (self.is_walled(&lattice, cell, edge), edge.neighbour) {
                    (Some(true), _) => continue,
                    // An arrow may lie in a gap.
                    (_, None) => gaps += 1,
                    (Some(false), Some(next)) if self.is_clear(&lattice, [cell, next]) => {
                        let back = grid
                            .edges(next)
                            .position(|edge| edge.neighbour == Some(cell));
                        open[slot(&grid, next)] |= back.map_or(0, |side| 1 << side);
                    }
                    _ => return Ok(None),
                }
                open[slot(&grid, cell)] |= 1 << side;
            }
        }
        let mut sides = Sides {
            lattice,
            open,
            mask: Vec::new(),
        };
        let outside = if gaps > 0 || self.paper.is_some() {
            self.outside(&sides)?
        } else {
            buffer(slots(&grid))?
        };
        if outside.contains(&true) || !matches!(gaps, 0 | 2) {
            sides.mask = self.shape(&sides, &outside)?;
        }
        // A few cells behind a wide gap look as if they were outside.
        let is_walled = outside.iter().filter(|&&is_outside| is_outside).count()
            <= 8.max(slots(&grid) / 50)
            && (3 * gaps <= outer || gaps == 2);
        Ok((is_walled || !sides.mask.is_empty()).then_some(sides))
    }

    /// How far from its place a wall may be, in a corridor of this width.
    fn slack(room: f64) -> f64 {
        (0.15 * room).max(0.45)
    }

    fn is_on_a_side(&self, lattice: &Lattice, point: Xy) -> bool {
        let wall = self.outline.widths.wall;
        let reach = wall / 2.0 + Self::slack(lattice.pitch() - wall);
        let mut edges = lattice
            .near(point)
            .flat_map(|cell| lattice.grid.edges(cell));
        edges.any(|edge| {
            let (stroke, ends) = (
                Stroke::from(edge.segment),
                [edge.segment.start(), edge.segment.end()].map(|end| lattice.place(end)),
            );
            let [to_start, to_end, length] = [
                distance(point, ends[0]),
                distance(point, ends[1]),
                distance(ends[0], ends[1]),
            ];
            let share = (1.0 + (to_start.powi(2) - to_end.powi(2)) / length.powi(2)) / 2.0;
            distance(point, lattice.along(&stroke, share.clamp(0.0, 1.0))) <= reach
                || to_start <= reach + wall / 4.0
        })
    }

    /// `None` if a wall runs only part of the way.
    fn is_walled(&self, lattice: &Lattice, cell: Cell, edge: Edge) -> Option<bool> {
        let (stroke, wall) = (Stroke::from(edge.segment), self.outline.widths.wall);
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| lattice.along(&stroke, share));
        let (length, center) = (distance(from, to), lattice.center(cell));
        let slack = Self::slack((2.0 * distance(center, middle)).min(lattice.pitch()) - wall);
        let across = [to[1] - from[1], from[0] - to[0]].map(|step| step * slack / length);
        let is_inked = |ink: &Bitmap, [x, y]: Xy| {
            ink.meets(
                [x - across[0], y - across[1]],
                [x + across[0], y + across[1]],
            )
        };

        // The walls that meet this side are no part of it.
        let inset = ((0.6 * wall + slack + 0.75) / length).min(0.5);
        let count = (length * (1.0 - 2.0 * inset)).clamp(1.0, MOST_SAMPLES) as usize;
        let point = |nth: usize, inset: f64| {
            lattice.along(
                &stroke,
                inset + (1.0 - 2.0 * inset) * (nth as f64 + 0.5) / count as f64,
            )
        };
        let (mut walled, mut open) = (0, 0);
        for point in (0..count).map(|nth| point(nth, inset)) {
            if is_inked(&self.outline.walls, point) {
                walled += 1;
            } else if !self.paint.covers(point) {
                open += 1;
            }
        }
        // A wall that stands alone is as small as a dot or a letter, but it runs from end to end.
        let stands_alone = || {
            [between(from, to, 0.05), between(from, to, 0.95)]
                .into_iter()
                .chain((0..count).map(|nth| point(nth, 0.0)))
                .all(|point| {
                    is_inked(&self.outline.ink, point) && !is_inked(&self.outline.walls, point)
                })
        };
        match (walled, open) {
            _ if walled > 4 * open => Some(true),
            _ if open >= 3 * walled => Some(stands_alone()),
            _ => None,
        }
    }

    fn is_clear(&self, lattice: &Lattice, step: [Cell; 2]) -> bool {
        let mut last = lattice.center(step[0]);
        lattice.trace(&step).all(|point| {
            !self
                .outline
                .walls
                .meets(std::mem::replace(&mut last, point), point)
        })
    }

    /// The mask of the maze's shape. It is empty if there is none with at most two gaps.
    fn shape(&self, sides: &Sides, outside: &[bool]) -> Result<Vec<u8>> {
        let (whole, mut mask) = (sides.lattice.grid, Vec::new());
        let (is_inside, is_open) = (
            |cell| !outside[slot(&whole, cell)],
            |cell, side| sides.is_open(cell, side),
        );
        if !whole.cells().any(is_inside) {
            return Ok(mask);
        }
        let marked: Vec<Cell> = self
            .marks
            .iter()
            .filter_map(|&mark| sides.lattice.cell_at(mark))
            .collect();
        let shaped = border::cut_out(
            whole,
            is_inside,
            is_open,
            &marked,
            outside.contains(&true),
            &mut mask,
        )?;
        let is_cut = (2..whole.cells().count()).contains(&shaped.cells().count())
            && border::of_sides(shaped, is_open)?.openings.len() <= 2;
        Ok(if is_cut { mask } else { Vec::new() })
    }

    /// The cells that lie outside the maze. A gap in its wall has ink at both ends, and open
    /// ground has not.
    fn outside(&self, sides: &Sides) -> Result<Vec<bool>> {
        let (lattice, grid) = (&sides.lattice, sides.lattice.grid);
        let slack = Self::slack(lattice.pitch() - self.outline.widths.wall).max(0.7);
        let is_bare = |corner: Spot| {
            let [x, y] = lattice.place(corner);
            let is_inked = |down: f64| {
                self.outline
                    .ink
                    .meets([x - slack, y + down], [x + slack, y + down])
            };
            let rows = (2.0 * slack).ceil();
            !(0..=rows as usize).any(|row| is_inked(slack * (2.0 * row as f64 / rows - 1.0)))
                && !self.paint.covers([x, y])
        };
        let ways = |cell: Cell| {
            let open = grid
                .edges(cell)
                .enumerate()
                .filter(move |&(side, _)| sides.is_open(cell, side));
            open.map(|(_, edge)| edge)
        };
        let is_wide = |edge: &Edge| is_bare(edge.segment.start()) || is_bare(edge.segment.end());
        let mut outside: Vec<bool> = buffer(slots(&grid))?;
        let mut stack: Vec<Cell> = grid
            .cells()
            .filter(|&cell| ways(cell).any(|edge| edge.neighbour.is_none() && is_wide(&edge)))
            .collect();
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut outside[slot(&grid, cell)], true) {
                stack.extend(ways(cell).filter(is_wide).filter_map(|edge| edge.neighbour));
            }
        }
        if let Some(paper) = self.paper {
            for cell in grid.cells() {
                // An arrow may cover the middle.
                let inward = |corner| between(lattice.place(corner), lattice.center(cell), 0.6);
                outside[slot(&grid, cell)] |= paper.covers(lattice.center(cell))
                    || grid
                        .corners(cell)
                        .any(|corner| paper.covers(inward(corner)));
            }
        }
        Ok(outside)
    }
}

impl Sides {
    pub fn from_fn(lattice: Lattice, is_open: impl Fn(Cell, usize) -> bool) -> Self {
        let bits = |cell| {
            let sides = 0..lattice.grid.edges(cell).count();
            sides
                .map(|side| u8::from(is_open(cell, side)) << side)
                .sum()
        };
        let open = lattice.grid.cells().map(bits).collect();
        Self {
            lattice,
            open,
            mask: Vec::new(),
        }
    }

    pub fn has_inner_walls(&self) -> bool {
        let grid = self.lattice.grid;
        grid.cells().any(|cell| {
            let mut sides = grid.edges(cell).enumerate();
            sides.any(|(side, edge)| edge.neighbour.is_some() && !self.is_open(cell, side))
        })
    }

    pub fn is_shaped(&self) -> bool {
        !self.mask.is_empty()
    }

    /// Any mask goes in `store`.
    pub fn puzzle<'mask>(&self, store: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
        store.clone_from(&self.mask);
        let grid = if store.is_empty() {
            self.lattice.grid
        } else {
            self.lattice.grid.with_mask(store)?
        };
        border::of_sides(grid, |cell, side| self.is_open(cell, side))
    }

    pub fn is_open(&self, cell: Cell, side: usize) -> bool {
        self.open[slot(&self.lattice.grid, cell)] >> side & 1 == 1
    }
}

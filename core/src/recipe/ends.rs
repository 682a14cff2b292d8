//! Where a recipe's start and goal go.

use super::{Placement, Recipe};
use crate::difficulty::{Ends, Level};
use crate::geometry::Spot;
use crate::graph::Bounds;
use crate::level::outer_edge;
use crate::random::Choose;
use crate::{Cell, Error, Grid, SeededRng};

impl Recipe {
    /// The ends that are given, with corners for the others.
    pub(super) fn first_ends(&self, grid: &impl Grid) -> Result<[Cell; 2], Error> {
        let (mut first, mut last) = corners(grid).ok_or(Error::Empty)?;
        if self.has_outer_ends && grid.kind().geometry().is_round {
            let rim = grid.cells().filter(|&cell| self.allows_end(grid, cell));
            first = rim
                .clone()
                .min_by_key(|&cell| grid.center(cell).y)
                .unwrap_or(first);
            last = rim
                .max_by_key(|&cell| apart(grid, first, cell))
                .unwrap_or(last);
        }
        if self.has_outer_ends && grid.is_wrapped() {
            // A triangle in a corner may have had only its side on the outer wall.
            let rim = || grid.cells().filter(|&cell| self.allows_end(grid, cell));
            (first, last) = (rim().next().unwrap_or(first), rim().last().unwrap_or(last));
        }
        if self.start == Placement::At(last) || self.goal == Placement::At(first) {
            (first, last) = (last, first);
        }
        let place = |placement, corner| match placement {
            Placement::At(cell) => grid.check(cell),
            _ => Ok(corner),
        };
        Ok([place(self.start, first)?, place(self.goal, last)?])
    }

    pub(super) fn allows_end(&self, grid: &impl Grid, cell: Cell) -> bool {
        !self.has_outer_ends || outer_edge(grid, cell).is_some()
    }

    /// A random cell for an end that is not `taken`, unless there is no other.
    pub(super) fn random_end(
        &self,
        taken: Option<Cell>,
        grid: &impl Grid,
        rng: &mut SeededRng,
    ) -> Option<Cell> {
        let is_free = |&cell: &Cell| Some(cell) != taken && self.allows_end(grid, cell);
        // About one cell in each row is on the outer wall.
        let draws = if self.has_outer_ends {
            16 * u32::from(grid.columns().max(grid.rows()))
        } else {
            16
        };
        let drawn = (0..draws).map(|_| rng.fair_cell(grid)).find(is_free);
        drawn
            .or_else(|| grid.cell_after(taken?).filter(is_free))
            .or_else(|| grid.first_cell())
    }
}

/// The ends for a level. A maze whose ends are near each other, or in its middle, cannot be hard.
pub(super) struct SuitedEnds<'a>(pub(super) &'a Recipe, pub(super) [Cell; 2]);

impl Ends for SuitedEnds<'_> {
    fn pick(&self, grid: &impl Grid, rng: &mut SeededRng) -> [Cell; 2] {
        let Self(recipe, [mut start, mut goal]) = *self;
        let rivals = |placement| match placement {
            Placement::Random => {
                4 + 4 * u32::from(
                    recipe
                        .difficulty
                        .map_or(0, |difficulty| Level::nearest(difficulty).number()),
                )
            }
            Placement::Farthest => 64,
            Placement::Corner if grid.mask_bits().is_some() => 64,
            _ => 0,
        };
        let mut far_from = |other: Cell, rivals: u32| {
            let cells = (0..rivals).filter_map(|_| recipe.random_end(Some(other), grid, rng));
            cells.max_by_key(|&cell| apart(grid, other, cell))
        };
        goal = far_from(start, rivals(recipe.goal).min(1)).unwrap_or(goal);
        start = far_from(goal, rivals(recipe.start)).unwrap_or(start);
        goal = far_from(start, rivals(recipe.goal)).unwrap_or(goal);
        let are_defaults =
            rivals(recipe.start) > 0 && [recipe.start, recipe.goal] == [Placement::Corner; 2];
        // People begin at the top, or at the left of a wide shape.
        let [from, to] = [start, goal].map(|end| grid.center(end));
        let is_wide = from.x.abs_diff(to.x) / 2 > from.y.abs_diff(to.y);
        let floors = [start, goal].map(|end| grid.floor_of(end));
        if are_defaults
            && if floors[0] != floors[1] {
                floors[1] < floors[0]
            } else if is_wide {
                to.x < from.x
            } else {
                to.y < from.y
            }
        {
            [goal, start]
        } else {
            [start, goal]
        }
    }
}

/// The floors between two cells, and then how far apart they are on the page.
fn apart(grid: &impl Grid, a: Cell, b: Cell) -> (u8, u64) {
    (
        grid.floor_of(a).abs_diff(grid.floor_of(b)),
        grid.offset(a, b).distance_squared(Spot::default()),
    )
}

fn corners(grid: &impl Grid) -> Option<(Cell, Cell)> {
    let first = grid.first_cell()?;
    let mut last = Cell::new(grid.columns(), grid.rows()).shifted(-1, -1);
    while !grid.has(last) {
        last = grid.slot_before(last)?;
    }
    if !grid.kind().geometry().is_round || first.y() == grid.on_floor(last, 0).y() {
        return Some((first, last));
    }
    let rim = grid.cells().find(|cell| cell.y() == last.y())?;
    Some((
        grid.on_floor(rim, 0),
        grid.on_floor(first, grid.floor_of(last)),
    ))
}

//! Which unknown passages are worth a look, when moves are short.
//!
//! A short cut gains nothing until all of it is confirmed, and the robot must be able to come back
//! the way it went in. So the fewer moves it has to spare, the nearer to known passages it keeps.

use super::mind::Mind;
use super::planner::Budget;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::mouse::passages::Passages;
use crate::search::Search;
use crate::{Cell, Direction, Graph};

/// The spare moves that it wants for each cell of depth. It takes the next when nothing is left to gain.
pub(super) const MOVES_PER_DEPTH: [u32; 3] = [12, 6, 3];
const WORK_PER_CELL: u32 = 300;

/// A flood of the planner's course from the known passages. Its labels are in the planner's idle table.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    search: Search,
    depth: u32,
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Seeding(Cell),
    Spreading,
    Closing(Cell),
}

impl Reach {
    pub(super) fn new(mind: &mut Mind<'_>, moves_per_depth: u32) -> Option<Self> {
        let (grid, clock) = (mind.state.grid, mind.state.clock);
        let spare = clock.moves_left?.saturating_sub(clock.moves_home);
        Some(Self {
            search: Search::new(&grid, [], mind.table).ok()?,
            depth: spare.checked_div(moves_per_depth)?,
            stage: Stage::Seeding(Cell::default()),
        })
    }

    /// Closes the passages of the course that are out of reach, and says whether it is done.
    pub(super) fn work(&mut self, mind: &mut Mind<'_>, budget: &mut Budget) -> bool {
        let grid = mind.state.grid;
        while !budget.is_spent() {
            budget.spend(WORK_PER_CELL);
            let (course, known) = (
                Passages {
                    grid,
                    bits: mind.course,
                },
                Passages {
                    grid,
                    bits: mind.known,
                },
            );
            self.stage = match self.stage {
                Stage::Seeding(cell) => {
                    if Direction::ALL
                        .into_iter()
                        .any(|way| known.through(cell, way).is_some())
                    {
                        self.search.add_source(&course, mind.table, cell);
                    }
                    grid.slot_after(cell)
                        .map_or(Stage::Spreading, Stage::Seeding)
                }
                Stage::Spreading => {
                    let mut is_deep = false;
                    let note = |_, depth| is_deep = depth > self.depth;
                    match self.search.spread(&course, mind.table, note) && !is_deep {
                        true => Stage::Spreading,
                        false => Stage::Closing(Cell::default()),
                    }
                }
                Stage::Closing(cell) => {
                    let index = grid.index(cell);
                    let beyond = [
                        index.wrapping_add(grid.columns().into()),
                        index.wrapping_sub(1),
                    ];
                    let is_reached = |index| mind.table.field(2, index) != 0;
                    let [south, west] =
                        beyond.map(|next| u32::from(is_reached(index) && is_reached(next)));
                    mind.course.set_field(
                        2,
                        index,
                        mind.course.field(2, index) & (west << 1 | south),
                    );
                    match grid.slot_after(cell) {
                        Some(next) => Stage::Closing(next),
                        None => return true,
                    }
                }
            };
        }
        false
    }
}

//! The quickest run over the known passages, for the caller's costs.
//!
//! A run is a series of straights, with a quarter turn between each two. A straight's cost
//! depends on its whole length, so the planner works in straights, not in cells.
//!
//! Its table has two entries for each cell: the least cost to a goal if the next straight runs
//! north or south, and the least if it runs east or west.
//!
//! ```text
//!   a - b - G      From b, east:   straight(1)
//!   |              From a, east:   straight(2)
//!   S              From S, north:  straight(1) + turn + (a, east)
//! ```
//!
//! It starts from the goals. Whenever an entry falls, it tries every straight that could end in
//! that cell and turn onto that axis, and lowers the entry where the straight starts. This is the
//! Bellman-Ford method: a bit marks each entry that fell, so it needs no priority queue.
//!
//! The commands are then read forward: from each stop, take the turn and straight whose cost,
//! with the table's entry at its end, is least.

use core::fmt;
use core::iter::FusedIterator;

use super::map::Map;
use super::state::Explorer;
use crate::bits::{Bits, Words};
use crate::error::claim;
use crate::graph::Bounds;
use crate::mouse::{Command, Turn};
use crate::{Cell, Direction, Error, Graph, Sizes};

const NO_WAY: u32 = u32::MAX;
const BOTH_AXES: u32 = 0b11;

/// 0 for north and south, and 1 for east and west.
const fn axis(direction: Direction) -> u32 {
    direction as u32 & 1
}

impl Sizes {
    /// Scratch words to plan a [speed run](Explorer::speed_run).
    pub const fn speed_run_words(self) -> usize {
        self.shape
            .plane(2)
            .wrapping_add((self.shape.slots() as usize).wrapping_mul(2))
    }
}

impl<S: AsRef<[u32]>> Explorer<S> {
    /// The cheapest run from the start and its heading to a goal, through walls known to be open,
    /// or `None` if there is none yet.
    ///
    /// `turn_cost` is for a quarter turn. `straight_cost` is for a whole straight of so many
    /// cells, so it can allow for acceleration; 0 counts as 1. Only its first turn can be a half turn.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # use hedgerow_core::mouse::*;
    /// # const GRID: Square = Square::of::<1, 3>();
    /// # let (start, goals) = (Position::new(0, 0), center_goals(GRID));
    /// # let mut mouse = Explorer::new(GRID, start, Direction::North, goals, [0; 16])?;
    /// # mouse.set_wall(start, Direction::North, Wall::Open);
    /// let mut scratch = [0; GRID.sizes().speed_run_words()];
    /// let run = mouse.speed_run(300, |cells| 200 + 80 * cells, &mut scratch)?.unwrap();
    /// assert_eq!(run.cost(), 280);
    /// assert!(run.eq([Command::Forward(1)]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::speed_run_words`].
    pub fn speed_run<'a, F: Fn(u16) -> u16>(
        &'a self,
        turn_cost: u16,
        straight_cost: F,
        scratch: &'a mut [u32],
    ) -> Result<Option<SpeedRun<'a, F>>, Error> {
        let sizes = self.grid.sizes();
        claim(scratch, sizes.speed_run_words())?;
        let (changed, table) = scratch.cut(sizes.shape.plane(2));
        let table = table.cut((sizes.shape.slots() as usize).wrapping_mul(2)).0;
        let costs = Costs {
            map: self.map(),
            turn: turn_cost.into(),
            straight: straight_cost,
        };
        costs.fill(table, changed);
        let mut run = SpeedRun {
            costs,
            table,
            at: self.start,
            heading: self.start_heading,
            cost: 0,
            straight: None,
            has_moved: false,
        };
        if !run.costs.map.is_goal(run.at) {
            let Some((cost, ..)) = run.best_straight() else {
                return Ok(None);
            };
            run.cost = cost;
        }
        Ok(Some(run))
    }
}

#[derive(Clone)]
struct Costs<'a, F> {
    map: Map<'a>,
    turn: u32,
    straight: F,
}

impl<F: Fn(u16) -> u16> Costs<'_, F> {
    /// The table's entry for starting a straight in `direction` or its opposite.
    fn entry(&self, cell: Cell, direction: Direction) -> u32 {
        self.map.known.index(cell) << 1 | axis(direction)
    }

    /// Each cell that a straight can reach, with its length and cost.
    fn straights(
        &self,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = (Cell, u16, u32)> {
        (1..u16::MAX).scan(cell, move |cell, length| {
            *cell = self.map.known.through(*cell, direction)?;
            Some((*cell, length, (self.straight)(length).max(1).into()))
        })
    }

    /// The cost of the rest of a run, on stopping in `cell` after a straight in `direction`.
    fn onward(&self, table: &[u32], cell: Cell, direction: Direction) -> u32 {
        if self.map.is_goal(cell) {
            return 0;
        }
        table
            .word(self.entry(cell, Turn::Right.apply(direction)))
            .saturating_add(self.turn)
    }

    /// Lowers the entries of `table` until none can fall. `changed` has a bit for each entry.
    fn fill(&self, table: &mut [u32], changed: &mut [u32]) {
        table.fill(NO_WAY);
        let grid = self.map.known.grid;
        self.map
            .goals()
            .for_each(|goal| changed.set_field(2, grid.index(goal), BOTH_AXES));
        while changed.iter().any(|&word| word != 0) {
            for end in grid.cells() {
                let axes = changed.field(2, grid.index(end));
                if axes == 0 {
                    continue;
                }
                changed.flip_field(2, grid.index(end), axes);
                // A changed entry is for leaving along one axis, so for arriving along the other.
                for direction in Direction::ALL
                    .into_iter()
                    .filter(|&way| axes >> axis(Turn::Right.apply(way)) & 1 != 0)
                {
                    let onward = self.onward(table, end, direction);
                    for (cell, _, cost) in self.straights(end, direction) {
                        let (entry, total) =
                            (self.entry(cell, direction), onward.saturating_add(cost));
                        if total < table.word(entry) {
                            table.set_word(entry, total);
                            changed.set_bit(entry, true);
                        }
                    }
                }
            }
        }
    }
}

/// The commands of a speed run, in order.
#[derive(Clone)]
pub struct SpeedRun<'a, F> {
    costs: Costs<'a, F>,
    table: &'a [u32],
    at: Cell,
    heading: Direction,
    cost: u32,
    /// The straight that follows the turn just given.
    straight: Option<u16>,
    has_moved: bool,
}

impl<F: Fn(u16) -> u16> SpeedRun<'_, F> {
    /// The cost of the whole run.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The cost to the goal by the best next turn and straight, and where that ends.
    fn best_straight(&self) -> Option<(u32, Turn, u16, Cell)> {
        let (mut best, mut least) = (None, NO_WAY);
        for (turn, quarters) in Turn::BY_EFFORT.into_iter().zip([0, 1, 1, 2]) {
            if self.has_moved && quarters != 1 {
                continue;
            }
            let direction = turn.apply(self.heading);
            for (end, length, cost) in self.costs.straights(self.at, direction) {
                let turning = self.costs.turn.wrapping_mul(quarters);
                let total = self
                    .costs
                    .onward(self.table, end, direction)
                    .saturating_add(cost)
                    .saturating_add(turning);
                if total < least {
                    (best, least) = (Some((total, turn, length, end)), total);
                }
            }
        }
        best
    }
}

impl<F: Fn(u16) -> u16> Iterator for SpeedRun<'_, F> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if let Some(length) = self.straight.take() {
            return Some(Command::Forward(length));
        }
        if self.costs.map.is_goal(self.at) {
            return None;
        }
        let (_, turn, length, end) = self.best_straight()?;
        (self.at, self.heading, self.has_moved) = (end, turn.apply(self.heading), true);
        if turn == Turn::Straight {
            return Some(Command::Forward(length));
        }
        self.straight = Some(length);
        Some(Command::Turn(turn))
    }
}

impl<F: Fn(u16) -> u16> FusedIterator for SpeedRun<'_, F> {}

impl<F> fmt::Debug for SpeedRun<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpeedRun")
            .field("cost", &self.cost)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{East, North, South};
    use crate::Square;
    use crate::mouse::{Position, Wall};

    /// The cost and commands of the run from 0,0 to `goal`, when only `routes` are known.
    fn planned(
        routes: &[&[Direction]],
        heading: Direction,
        goal: Position,
        turn_cost: u16,
    ) -> Option<(u32, String)> {
        const GRID: Square = Square::of::<4, 4>();
        let start = Position::new(0, 0);
        let mut mouse = Explorer::new(GRID, start, heading, [goal], [0; 32]).unwrap();
        for route in routes {
            route.iter().fold(start.to_cell(GRID), |cell, &way| {
                mouse.set_wall(Position::from_cell(cell, GRID), way, Wall::Open);
                cell.toward(way).unwrap()
            });
        }
        let mut scratch = [0; GRID.sizes().speed_run_words()];
        let run = mouse
            .speed_run(turn_cost, |cells| 10 + cells, &mut scratch)
            .unwrap()?;
        Some((
            run.cost(),
            run.map(|command| command.to_string())
                .collect::<Vec<_>>()
                .join(", "),
        ))
    }

    #[test]
    fn the_drawing_above() {
        let run = planned(&[&[North, East, East]], North, Position::new(2, 1), 5);
        assert_eq!(
            run,
            Some((11 + 5 + 12, "straight 1, spin right, straight 2".into()))
        );
    }

    #[test]
    fn a_longer_route_wins_if_it_has_fewer_straights() {
        let stairs: &[_] = &[North, East, North, East];
        let round: &[_] = &[North, North, North, East, East, South];
        let run = planned(&[stairs, round], North, Position::new(2, 2), 5).unwrap();
        assert_eq!(
            run.1,
            "straight 3, spin right, straight 2, spin right, straight 1"
        );
    }

    #[test]
    fn only_the_first_turn_can_be_a_half_turn() {
        let run = planned(&[&[North]], South, Position::new(0, 1), 5);
        assert_eq!(run, Some((2 * 5 + 11, "spin around, straight 1".into())));
    }

    #[test]
    fn unknown_walls_give_no_run() {
        assert_eq!(planned(&[&[North]], North, Position::new(0, 2), 5), None);
    }
}

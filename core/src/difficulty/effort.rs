//! How many cells the scouts and the walkers visit, found without running any of them.
//!
//! In a perfect maze the solution is one line of cells, and every other cell lies in a branch
//! that hangs from it. Every solver visits the whole solution, so only the branches differ:
//!
//! ```text
//!   S - a - b - c      The solution is S a b c d G.
//!       |       |
//!       x       d      One branch, x y, hangs from a.
//!       |       |
//!       y       G
//! ```
//!
//! - A **scout** goes on from the nearest-looking cell that it has found. To finish, it must at
//!   some time pick the worst-looking cell that is still ahead on the solution, here `b` or `c`.
//!   Before that it takes every cell of the branch that looks better, and can be reached through
//!   such cells.
//! - A **walker** at `a` compares `x` with `b`. It sees all of the branch if `x` leads nearer and
//!   `b` does not, none of it if the reverse holds, and all of it half the time if they tie.
//!
//! So one walk back along the solution, with a tour of each branch, counts all four solvers.

use core::array::from_fn;

use super::tree::{Tree, Wall};
use crate::geometry::Spot;
use crate::graph::Bounds;
use crate::layout::FLOOR_DISTANCE;
use crate::{Cell, Grid};

/// For each of the two scouts and then the two walkers, in halves to keep a coin toss whole.
type Visits = [u32; 4];

/// How far the goal is as the crow flies, squared, and in moves if there were no walls. One
/// scout and one walker go by each; tuning for only one would fool few other solvers.
type Distances = [u64; 2];

pub(super) fn distances_to(grid: impl Grid, goal: Cell) -> impl Fn(Cell) -> Distances + Copy {
    let target = grid.center(goal);
    move |cell| {
        let crow = if grid.is_flat() {
            grid.center(cell).distance_squared(target)
        } else {
            let floors = grid.floor_of(cell).abs_diff(grid.floor_of(goal));
            let rise = Spot::new(i32::from(floors) * FLOOR_DISTANCE as i32 * Spot::CELL, 0);
            let squared = |spot: Spot| spot.distance_squared(Spot::default());
            squared(grid.offset(cell, goal)).wrapping_add(squared(rise))
        };
        [crow, grid.moves_apart(cell, goal).into()]
    }
}

/// How each walker takes a turning, in halves: 0 if the way onward looks better, 1 for a tie, 2 if the turning does.
pub(super) fn lure([here, turning, onward]: [Distances; 3]) -> [u32; 2] {
    from_fn(|metric| {
        // Whether a step to `there` leads nearer, level or farther.
        let gain = |there: Distances| here[metric].cmp(&there[metric]);
        1_u32.wrapping_add_signed(gain(turning).cmp(&gain(onward)) as i32)
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    visits: Visits,
}

impl Effort {
    /// The effort of solvers who set out from the tree's root for `target`.
    ///
    /// The scout who counts moves is unlucky, and also takes the cells that tie with the worst one ahead.
    pub(super) fn measure(tree: &Tree<'_, impl Grid>, target: Cell) -> Self {
        let (grid, mut effort) = (tree.grid, Self::default());
        let distances = distances_to(grid, target);
        // Back along the solution, so that the worst cell ahead is known.
        let (mut onward, mut ahead, mut worst_ahead) = (None, [0; 2], [0; 2]);
        for cell in tree.route(target) {
            let (here, behind) = (distances(cell), tree.way_up(cell));
            effort.add([2; 4]);
            for side in tree.links(cell) {
                if onward.is_none_or(|onward| side == onward)
                    || (side == behind && cell != tree.goal)
                {
                    continue;
                }
                let walkers = lure([here, distances(grid.across(cell, side)), ahead]);
                let tempts = |cell| {
                    let there = distances(cell);
                    [there[0] < worst_ahead[0], there[1] <= worst_ahead[1]]
                };
                effort.tour(tree, (cell, side), walkers, tempts);
            }
            (ahead, worst_ahead) = (
                here,
                from_fn(|metric| worst_ahead[metric].max(here[metric])),
            );
            onward = Some(grid.back(cell, behind));
        }
        effort
    }

    /// Goes round the branch beyond a wall with one hand on the hedge, which needs no stack.
    #[inline]
    fn tour(
        &mut self,
        tree: &Tree<'_, impl Grid>,
        (root, mut side): Wall,
        [crow_walker, grid_walker]: [u32; 2],
        tempts_scouts: impl Fn(Cell) -> [bool; 2],
    ) {
        let grid = tree.grid;
        let (mut cell, mut depth) = (root, 0_u32);
        // How deep into the branch each scout has come along.
        let mut reach = [0; 2];
        for _ in 0..grid.slots().wrapping_mul(2) {
            let (next, back) = (grid.across(cell, side), grid.back(cell, side));
            if next == root {
                return;
            }
            (cell, side) = (next, tree.links(next).after(back));
            if tree.way_up(next) != back {
                // This step backs out toward the solution, through a cell that is counted.
                depth = depth.wrapping_sub(1);
                reach = reach.map(|reach| depth.min(reach));
                continue;
            }
            let tempts = if reach.contains(&depth) {
                tempts_scouts(next)
            } else {
                [false; 2]
            };
            let follows: [u32; 2] =
                from_fn(|metric| u32::from(tempts[metric] && reach[metric] == depth));
            reach = from_fn(|metric| reach[metric].wrapping_add(follows[metric]));
            depth = depth.wrapping_add(1);
            let seen = self.add([follows[0] << 1, follows[1] << 1, crow_walker, grid_walker]);
            if seen == 0 {
                // Nobody comes here, so nobody comes to the cells beyond: turn back.
                side = back;
            }
        }
    }

    /// Counts one cell, and gives its visits in all.
    #[inline]
    fn add(&mut self, visits: Visits) -> u32 {
        self.visits = from_fn(|solver| self.visits[solver].wrapping_add(visits[solver]));
        sum(visits)
    }

    /// The cells that the solvers visit on average.
    pub(super) fn visited(self) -> u32 {
        sum(self.visits) / 8
    }

    pub(super) fn visited_by_each(self) -> [u32; 4] {
        self.visits.map(|halves| halves / 2)
    }
}

#[inline]
fn sum(visits: Visits) -> u32 {
    visits.into_iter().fold(0, u32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Maze, Square};

    /// The visits in halves, in a 3×3 maze whose passages join `lines`.
    fn measured(lines: &[&[(u16, u16)]], start: (u16, u16), goal: (u16, u16)) -> Visits {
        let grid = Square::of::<3, 3>();
        let mut maze = Maze::new(grid, [0; 3]).unwrap();
        for pair in lines.iter().flat_map(|line| line.windows(2)) {
            maze.set_open(pair[0].into(), pair[1].into(), true).unwrap();
        }
        let mut nodes = [0; 3];
        let mut tree = Tree::new(grid, start.into(), &mut nodes);
        tree.grow(&maze.view(), &mut [0; 16]).unwrap();
        Effort::measure(&tree, goal.into()).visits
    }

    const TOP_AND_RIGHT: &[(u16, u16)] = &[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)];

    #[test]
    fn a_branch_that_leads_nearer_tempts_scouts_and_half_the_walkers() {
        // The drawing above. `x` is nearer than the corner `b` in a straight line, and as near in moves.
        let visits = measured(&[TOP_AND_RIGHT, &[(1, 0), (1, 1), (1, 2)]], (0, 0), (2, 2));
        assert_eq!(visits, [10 + 4, 10 + 4, 10 + 2, 10 + 2]);
    }

    #[test]
    fn nobody_takes_a_branch_that_leads_away() {
        assert_eq!(
            measured(&[TOP_AND_RIGHT, &[(2, 1), (1, 1), (0, 1)]], (0, 0), (2, 2)),
            [10; 4]
        );
    }

    #[test]
    fn a_scout_stops_where_a_branch_turns_bad_but_a_walker_sees_it_all() {
        // The solution first leads away from the goal, round by the right-hand side.
        let solution = &[(1, 1), (2, 1), (2, 2), (1, 2), (0, 2)];
        let visits = measured(
            &[solution, &[(1, 1), (0, 1), (0, 0), (1, 0), (2, 0)]],
            (1, 1),
            (0, 2),
        );
        assert_eq!(visits, [10 + 4, 10 + 6, 10 + 8, 10 + 8]);
    }
}

//! Drawing a maze of about the right level: first its route, then the wrong turnings.
//!
//! A solver searches only what looks better than the worst place still ahead on the route. So a
//! hard route goes nearly all the way, comes nearly all the way back, and only then arrives. An
//! easy one makes straight for the goal, among long straight corridors.

use super::rating::{FORK_CELLS, Scales, TOP};
use super::tree::Tree;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::{Side, Sides};
use crate::random::Choose;
use crate::search::nearer;
use crate::{Cell, Grid, SeededRng};

/// Chances are out of this.
const SURE: u32 = TOP as u32;

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    start: Cell,
    scales: Scales,
    /// The level, from 0 to [`TOP`].
    place: i32,
    /// The end of the corridor that is growing, and the moves from there to where it began.
    at: Cell,
    depth: u32,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Route(Route),
    /// Growing a fork from every few cells of the route. `credit` counts up to the next.
    Forks {
        root: Cell,
        route_cells: u32,
        credit: u32,
        quota: u32,
    },
    /// Filling what is left: from the forks, and only then from the route, which adds forks.
    Rest {
        root: Cell,
        is_from_route: bool,
    },
}

/// The route's walk, which goes from the goal to the start.
#[derive(Clone, Debug)]
struct Route {
    /// The moves to the start if there were no walls: from here, and from where each leg ends.
    distance: u32,
    turns: [u32; 3],
    leg: u8,
    /// 1 or -1: on which side of the straight line the first leg keeps.
    hand: i64,
    /// The chance that a step makes room for the other legs.
    spread: u32,
}

impl Sketch {
    /// `fewest` is the moves between the ends with no walls.
    pub(super) fn new(
        tree: &mut Tree<'_, impl Grid>,
        start: Cell,
        fewest: u32,
        (scales, place): (Scales, i32),
        rng: &mut SeededRng,
    ) -> Self {
        tree.clear();
        // How much of the way the route comes back, in 64ths.
        let swing = (place / 80)
            .wrapping_add(rng.below(20) as i32)
            .wrapping_sub(14)
            .clamp(0, 58) as u32;
        let part = |sixty_fourths: u32| {
            (fewest / 128)
                .wrapping_mul(sixty_fourths)
                .wrapping_add((fewest % 128).wrapping_mul(sixty_fourths) / 128)
        };
        let route = Route {
            distance: fewest,
            turns: [part(64 - swing), part(64 + swing), 0],
            leg: if swing == 0 { 2 } else { 0 },
            hand: if rng.coin() { 1 } else { -1 },
            spread: swing.wrapping_mul(SURE / 64),
        };
        Self {
            start,
            scales,
            place,
            at: tree.goal,
            depth: 0,
            stage: Stage::Route(route),
        }
    }

    /// Handles one cell, or says that the maze is whole. `labels` begin as those of a search from
    /// the start with no walls, and later mark the route.
    pub(super) fn step(
        &mut self,
        tree: &mut Tree<'_, impl Grid>,
        labels: &mut [u32],
        rng: &mut SeededRng,
    ) -> bool {
        let grid = tree.grid;
        let free = tree.ways_to_bare_cells(self.at);
        match self.stage {
            Stage::Route(_) if self.at != self.start => self.walk_route(tree, free, labels, rng),
            Stage::Route(_) => {
                labels.fill(0);
                tree.climb(self.start)
                    .chain([tree.goal])
                    .for_each(|cell| labels.raise_bit(grid.index(cell)));
                self.stage = Stage::Forks {
                    root: self.start,
                    route_cells: tree.depth(self.start),
                    credit: 0,
                    quota: 0,
                };
                self.depth = 0;
            }
            Stage::Forks { ref mut quota, .. } if *quota > 0 && !free.is_empty() => {
                *quota = quota.wrapping_sub(1);
                self.advance(tree, self.choose(tree, free, rng));
            }
            Stage::Forks { quota: 1.., .. } if self.depth > 1 => self.retreat(tree),
            Stage::Forks { root, .. } if root == tree.goal => {
                self.begin_rest(grid.first_cell().unwrap_or(root), false)
            }
            Stage::Forks {
                root,
                route_cells,
                credit,
                quota,
            } => {
                let (forks, size) = self.forks(route_cells);
                // A fork that was hemmed in before it grew deep is tried again.
                let is_spent = self.depth > 0 && size.wrapping_sub(quota) >= FORK_CELLS;
                let credit = credit.saturating_add(forks).saturating_sub(if is_spent {
                    route_cells
                } else {
                    0
                });
                let root = grid.across(root, tree.way_up(root));
                let quota = if credit >= route_cells / 2 && root != tree.goal && credit < u32::MAX {
                    size
                } else {
                    0
                };
                (self.at, self.depth, self.stage) = (
                    root,
                    0,
                    Stage::Forks {
                        root,
                        route_cells,
                        credit,
                        quota,
                    },
                );
            }
            Stage::Rest {
                root,
                is_from_route,
            } => {
                let may_grow = self.depth > 0
                    || (!tree.is_bare(root) && labels.bit(grid.index(root)) == is_from_route);
                match grid.cell_after(root) {
                    _ if may_grow && !free.is_empty() => {
                        self.advance(tree, self.choose(tree, free, rng))
                    }
                    _ if self.depth > 0 => self.retreat(tree),
                    Some(next) => self.begin_rest(next, is_from_route),
                    None if is_from_route => return false,
                    None => self.begin_rest(grid.first_cell().unwrap_or(root), true),
                }
            }
        }
        true
    }

    fn begin_rest(&mut self, root: Cell, is_from_route: bool) {
        (self.at, self.depth, self.stage) = (
            root,
            0,
            Stage::Rest {
                root,
                is_from_route,
            },
        );
    }

    /// How many forks to grow, and the cells of each.
    fn forks(&self, route_cells: u32) -> (u32, u32) {
        let forks = self.scales.forks.value(self.place).max(1);
        (
            forks,
            (self.scales.cells.saturating_sub(route_cells) / forks / 2).max(FORK_CELLS),
        )
    }

    fn walk_route(
        &mut self,
        tree: &mut Tree<'_, impl Grid>,
        free: Sides,
        labels: &[u32],
        rng: &mut SeededRng,
    ) {
        let (grid, at, start) = (tree.grid, self.at, self.start);
        let Stage::Route(mut route) = self.stage.clone() else {
            return;
        };
        // -1 for a step toward the start, 1 for a step away, and 0 for neither.
        let label = |cell| labels.field(2, grid.index(cell));
        let change = |side| match label(grid.across(at, side)) {
            there if there == nearer(label(at)) => -1,
            there => i32::from(there != label(at)),
        };
        let free = free.retain(|side| route.leg == 2 || grid.across(at, side) != start);
        let side = if !free.is_empty() {
            let onward = free.retain(|side| change(side) == if route.leg == 1 { 1 } else { -1 });
            // The walk dawdles by as much as leaves the route at its length.
            let (needed, allowed) = (
                route.moves_needed(),
                self.scales
                    .route
                    .value(self.place)
                    .saturating_sub(self.depth),
            );
            let is_hurried =
                !onward.is_empty() && rng.below(allowed) <= needed.saturating_add(needed / 8);
            let choices = if is_hurried { onward } else { free };
            let side = if rng.below(SURE) < route.spread && is_hurried {
                route.roomiest(tree, start, at, choices)
            } else {
                self.choose(tree, choices, rng)
            };
            self.advance(tree, side);
            side
        } else if self.depth > 0 {
            self.retreat(tree);
            tree.way_up(at)
        } else {
            // The walk has been everywhere else without turning home.
            if let Some(side) = grid
                .sides(start)
                .find(|&side| !tree.is_bare(grid.across(start, side)))
            {
                tree.attach(start, side);
            }
            self.at = start;
            return;
        };
        route.distance = route.distance.wrapping_add_signed(change(side));
        route.leg = match route.leg {
            0 if route.distance <= route.turns[0].max(1) => 1,
            1 if route.distance >= route.turns[1] => 2,
            leg => leg,
        };
        self.stage = Stage::Route(route);
    }

    /// One of `choices`: at low levels mostly the straightest, and at the highest often the least so.
    fn choose(&self, tree: &Tree<'_, impl Grid>, choices: Sides, rng: &mut SeededRng) -> Side {
        let (grid, any, draw) = (tree.grid, choices.pick(rng), rng.below(SURE));
        let twist = self.place as u32;
        // A route that never turned would run along the outer wall.
        let least_twist = if matches!(self.stage, Stage::Route(_)) {
            SURE / 2
        } else {
            SURE / 16
        };
        let is_straight = draw >= twist.max(least_twist);
        if self.depth == 0 || !(is_straight || draw < twist.saturating_sub(SURE / 4 * 3) << 1) {
            return any;
        }
        // Two cells back as well, since a row of triangles zigzags.
        let straightness = |&side: &Side| {
            let next = grid.center(grid.across(self.at, side));
            let behind = tree.climb(self.at).skip(1).take(2);
            behind.fold(0_u64, |sum, cell| {
                sum.wrapping_add(grid.center(cell).distance_squared(next))
            })
        };
        if is_straight {
            choices.max_by_key(straightness)
        } else {
            choices.min_by_key(straightness)
        }
        .unwrap_or(any)
    }

    fn advance(&mut self, tree: &mut Tree<'_, impl Grid>, side: Side) {
        let next = tree.grid.across(self.at, side);
        tree.attach(next, tree.grid.back(self.at, side));
        (self.at, self.depth) = (next, self.depth.wrapping_add(1));
    }

    fn retreat(&mut self, tree: &Tree<'_, impl Grid>) {
        (self.at, self.depth) = (
            tree.grid.across(self.at, tree.way_up(self.at)),
            self.depth.wrapping_sub(1),
        );
    }
}

impl Route {
    /// The fewest moves that finish the legs that are left.
    fn moves_needed(&self) -> u32 {
        let legs = self.turns.into_iter().skip(self.leg.into());
        legs.fold((0_u32, self.distance), |(moves, from), to| {
            (moves.wrapping_add(from.abs_diff(to)), to)
        })
        .0
    }

    /// The choice that keeps the first leg to one side, the last to the other, and the second between.
    fn roomiest(&self, tree: &Tree<'_, impl Grid>, start: Cell, at: Cell, choices: Sides) -> Side {
        let grid = tree.grid;
        let from_goal = |cell| {
            let (there, goal) = (grid.center(cell), grid.center(tree.goal));
            [there.x.wrapping_sub(goal.x), there.y.wrapping_sub(goal.y)].map(i64::from)
        };
        let [along_x, along_y] = from_goal(start);
        let room = |&side: &Side| {
            let [x, y] = from_goal(grid.across(at, side));
            let aside = x
                .wrapping_mul(along_y)
                .wrapping_sub(y.wrapping_mul(along_x))
                .wrapping_mul(self.hand);
            match self.leg {
                0 => aside,
                1 => aside.wrapping_abs().wrapping_neg(),
                _ => aside.wrapping_neg(),
            }
        };
        choices.max_by_key(room).unwrap_or_default()
    }
}

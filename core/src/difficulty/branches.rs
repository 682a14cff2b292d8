//! Growing the wrong turnings off a route, until they fill the maze.
//!
//! Forks are spread along the route, at turnings that tempt solvers as much as the level asks. They
//! then take the rest of their [lenses](super::plan), and only then the cells that nobody would search.

use super::effort::{distances_to, lure};
use super::pattern::Pattern;
use super::rating::{FORK_CELLS, TOP};
use super::tree::{Tree, Wall};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::{Side, Sides};
use crate::{Cell, Error, Grid, SeededRng};

/// One trip along the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// The rooms that it crosses join it whole, before any fork can take a part.
    Rooms,
    Forks,
    /// The forks grow: within their lenses or not, and perhaps only those that tempt as they should.
    Growth {
        is_in_lens: bool,
        is_picky: bool,
    },
    /// What no fork can reach joins the route.
    Pockets,
}

pub(super) const PASSES: [Pass; 7] = [
    Pass::Rooms,
    Pass::Forks,
    Pass::Growth {
        is_in_lens: true,
        is_picky: true,
    },
    Pass::Growth {
        is_in_lens: true,
        is_picky: false,
    },
    Pass::Growth {
        is_in_lens: false,
        is_picky: true,
    },
    Pass::Growth {
        is_in_lens: false,
        is_picky: false,
    },
    Pass::Pockets,
];

/// What the branches should be like.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wanted {
    pub(super) forks: u32,
    /// The share of them that solvers search, of [`TOP`].
    pub(super) effort: i32,
}

pub(super) struct Grower<'a, 'tree, G, P> {
    pub(super) tree: &'a mut Tree<'tree, G>,
    pub(super) pattern: &'a P,
    pub(super) start: Cell,
    /// Those of the route.
    pub(super) moves: u32,
    pub(super) wanted: Wanted,
    pub(super) rng: &'a mut SeededRng,
    /// Only a disturbed scratch can run this out.
    pub(super) steps_left: u32,
}

/// How far a branch may grow: by `cells`, and under these moves from the goal and from the start.
#[derive(Clone, Copy)]
struct Limit {
    cells: u32,
    lens: [u32; 2],
}

impl Limit {
    const fn of(cells: u32) -> Self {
        Self {
            cells,
            lens: [u32::MAX; 2],
        }
    }
}

impl<G: Grid, P: Pattern> Grower<'_, '_, G, P> {
    /// `worst_ahead` is kept from the first pass to the last.
    #[inline(never)]
    pub(super) fn pass(
        &mut self,
        pass: Pass,
        cells: u32,
        worst_ahead: &mut [u32],
    ) -> Result<(), Error> {
        let (grid, goal, moves) = (self.tree.grid, self.tree.goal, self.moves);
        if pass == Pass::Forks {
            self.note_worst_ahead(worst_ahead);
        }
        let share = cells
            .saturating_sub(moves)
            .checked_div(self.wanted.forks)
            .unwrap_or(0)
            / 2;
        let (mut behind, mut cell, mut worst_behind, mut credit) =
            (self.start, self.start, 0, moves / 2);
        for _ in 0..=moves {
            let ahead = if cell == goal {
                goal
            } else {
                grid.across(cell, self.tree.way_up(cell))
            };
            worst_behind = grid.moves_apart(cell, self.start).max(worst_behind);
            credit = credit.saturating_add(self.wanted.forks);
            let lens = [worst_ahead.field(16, grid.index(cell)), worst_behind];
            for side in grid.sides(cell) {
                let (wall, next) = ((cell, side), grid.across(cell, side));
                let is_bare = self.tree.is_bare(next);
                if !is_bare && (next == ahead || next == behind || !self.tree.links(cell).has(side))
                {
                    continue;
                }
                let misfit = |grower: &Self| grower.misfit([behind, cell, ahead], next);
                match pass {
                    Pass::Rooms | Pass::Forks if !is_bare => {}
                    Pass::Rooms if self.is_in_a_room(cell) && self.is_in_a_room(next) => {
                        self.grow(wall, &mut Limit::of(0))
                    }
                    // The longer a fork is overdue, the less well it need fit.
                    Pass::Forks
                        if cell != goal
                            && credit >= moves
                            && credit.wrapping_sub(moves)
                                >= misfit(self).saturating_sub(2).wrapping_mul(moves / 4) =>
                    {
                        let limit = Limit {
                            cells: share.max(FORK_CELLS),
                            lens,
                        };
                        credit =
                            credit.wrapping_sub(if self.fork(wall, limit) { moves } else { 0 });
                    }
                    // A route with no stubs would stand out from a texture that has many.
                    Pass::Forks
                        if self.pattern.has_passage(&grid, wall) == Some(true)
                            && !self.is_in_a_room(next) =>
                    {
                        let cells = self.rng.below(3).wrapping_add(1);
                        self.grow(wall, &mut Limit::of(cells));
                    }
                    Pass::Growth {
                        is_in_lens,
                        is_picky,
                    } if !is_bare
                        && self.tree.has_behind(wall, FORK_CELLS)
                        && (!is_picky || misfit(self) <= 2) =>
                    {
                        let whole = Limit::of(u32::MAX);
                        self.grow(
                            wall,
                            &mut if is_in_lens {
                                Limit { lens, ..whole }
                            } else {
                                whole
                            },
                        );
                    }
                    Pass::Pockets if is_bare || !self.tree.has_behind(wall, FORK_CELLS) => {
                        self.grow(wall, &mut Limit::of(u32::MAX))
                    }
                    _ => {}
                }
            }
            (behind, cell) = (cell, ahead);
        }
        if cell == goal && self.spend() {
            Ok(())
        } else {
            Err(Error::Disturbed)
        }
    }

    /// For each cell of the route, the most moves from the goal that it is yet to be.
    fn note_worst_ahead(&mut self, worst_ahead: &mut [u32]) {
        let (grid, goal, mut worst) = (self.tree.grid, self.tree.goal, 0);
        self.tree.hang_from(self.start);
        for cell in self.tree.route(goal) {
            worst = grid.moves_apart(cell, goal).max(worst).min(u16::MAX.into());
            worst_ahead.set_field(16, grid.index(cell), worst);
        }
        self.tree.hang_from(goal);
    }

    /// How far a turning is from tempting walkers as much as it should. An easy maze must be easy from its start.
    fn misfit(&self, [behind, here, ahead]: [Cell; 3], turning: Cell) -> u32 {
        let tempted = |onward, end| {
            let distances = distances_to(self.tree.grid, end);
            let [first, second] = lure([distances(here), distances(turning), distances(onward)]);
            first.wrapping_add(second)
        };
        let (forward, back) = (tempted(ahead, self.tree.goal), tempted(behind, self.start));
        let wanted = (self.wanted.effort.clamp(0, TOP) * 4 / TOP) as u32;
        (forward.saturating_sub(wanted) << 1)
            .wrapping_add(forward.wrapping_add(back).abs_diff(wanted << 1))
    }

    /// Grows a branch, outside its lens if it must, and says whether it is deep enough to be a fork.
    fn fork(&mut self, wall: Wall, mut limit: Limit) -> bool {
        let allowed = limit.cells;
        self.grow(wall, &mut limit);
        let rest = &mut Limit::of(FORK_CELLS.saturating_sub(allowed.wrapping_sub(limit.cells)));
        self.grow(wall, rest);
        rest.cells == 0
    }

    fn spend(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left > 0
    }

    fn is_in_a_room(&self, cell: Cell) -> bool {
        self.pattern.is_in_a_room(&self.tree.grid, cell)
    }

    fn allows(&self, limit: &Limit, cell: Cell) -> bool {
        let is_within =
            |end, moves| moves == u32::MAX || self.tree.grid.moves_apart(cell, end) < moves;
        limit.cells > 0
            && is_within(self.tree.goal, limit.lens[0])
            && is_within(self.start, limit.lens[1])
    }

    /// Goes round the branch beyond a wall with one hand on the hedge, and takes the bare cells that it passes.
    fn grow(&mut self, (root, mut side): Wall, limit: &mut Limit) {
        let (grid, mut cell) = (self.tree.grid, root);
        if self.tree.is_bare(grid.across(root, side)) {
            self.claim((root, side), limit);
        }
        while self.spend() {
            let (next, back) = (grid.across(cell, side), grid.back(cell, side));
            if next == root || limit.cells == 0 {
                return;
            }
            (cell, side) = (next, back);
            if self.tree.way_up(next) == back {
                if !self.allows(limit, next) {
                    continue;
                }
                for side in self.tree.ways_to_bare_cells(next) {
                    let beyond = grid.across(next, side);
                    if self.tree.is_bare(beyond) && self.allows(limit, beyond) {
                        self.claim((next, side), limit);
                    }
                }
            }
            side = self.tree.links(next).after(back);
        }
    }

    /// Takes the bare cell beyond a wall, and the rest of its room or all that the texture joins to it.
    fn claim(&mut self, wall: Wall, limit: &mut Limit) {
        let (grid, mut at) = (self.tree.grid, self.tree.extend(wall));
        let (is_a_room, mut ahead) = (self.is_in_a_room(at), wall.1);
        limit.cells = limit.cells.saturating_sub(1);
        while self.spend() {
            let free = self.tree.ways_to_bare_cells(at).retain(|side| {
                let next = grid.across(at, side);
                self.is_in_a_room(next) == is_a_room
                    && (is_a_room
                        || (self.pattern.has_passage(&grid, (at, side)) != Some(false)
                            && self.allows(limit, next)))
            });
            if !free.is_empty() {
                ahead = self.choose(free, ahead);
                (at, limit.cells) = (self.tree.extend((at, ahead)), limit.cells.saturating_sub(1));
                continue;
            }
            at = grid.across(at, self.tree.way_up(at));
            if at == wall.0 {
                return;
            }
        }
    }

    /// An easy maze has straighter corridors, which the eye follows quickly.
    fn choose(&mut self, free: Sides<G::Width>, ahead: Side) -> Side {
        let goes_straight = free.has(ahead)
            && self.rng.below(TOP as u32) as i32 > self.wanted.effort.saturating_add(TOP / 2);
        if goes_straight {
            ahead
        } else {
            free.pick(self.rng)
        }
    }
}

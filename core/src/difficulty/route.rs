//! Walking a route by its [`Plan`], from the goal to the start.

use super::pattern::Pattern;
use super::plan::{Plan, is_outer};
use super::tree::Tree;
use crate::bits::Bits;
use crate::graph::{Bounds, same_size_as};
use crate::grid::{Side, Sides};
use crate::search::{Search, nearer};
use crate::{Cell, Error, Graph, Grid, SeededRng};

/// After this many moves in a line, the route turns if it can.
const LONGEST_LINE: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Route {
    plan: Plan,
    /// The moves that it should have.
    moves: u32,
    /// The stop that it makes for.
    stop: u8,
    /// Its end, and the moves from there to the goal.
    at: Cell,
    pub(super) depth: u32,
}

impl Route {
    pub(super) fn new(plan: Plan, moves: u32) -> Self {
        Self {
            plan,
            moves,
            stop: 1,
            at: plan.stop(0),
            depth: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.at == self.plan.start()
    }

    /// Walks to the next stop, unless the route has walled that off.
    #[inline(never)]
    pub(super) fn walk_leg(
        &mut self,
        tree: &mut Tree<'_, impl Grid>,
        pattern: &impl Pattern,
        labels: &mut [u32],
        rng: &mut SeededRng,
    ) -> Result<(), Error> {
        let (grid, stop) = (tree.grid, self.plan.stop(self.stop));
        let (is_last, is_retry) = (stop == self.plan.start(), self.stop > self.plan.legs);
        self.stop = if is_last {
            self.stop.max(self.plan.legs)
        } else {
            self.stop
        }
        .checked_add(1)
        .ok_or(Error::Disturbed)?;
        let reserved = (!is_last).then_some(self.plan.start());
        let space = Space {
            tree,
            pattern: (!is_retry).then_some(pattern),
            at: self.at,
            reserved,
        };
        let (reached, beyond) = (
            search(&space, stop, self.at, labels)?,
            self.plan.moves_from(&grid, self.stop.wrapping_sub(1)),
        );
        if reached.is_none() && !is_last {
            return Ok(());
        }
        let (mut distance, mut line) = (reached.unwrap_or(0), (Side::default(), 0_u32));
        for _ in 0..grid.slots().saturating_mul(2) {
            let (at, label) = (self.at, |cell| labels.field(2, grid.index(cell)));
            let space = Space {
                tree,
                pattern: (!is_retry).then_some(pattern),
                at,
                reserved,
            };
            let free = grid.sides(at).retain(|side| {
                let next = grid.across(at, side);
                label(next) != 0 && space.contains(next)
            });
            let change = |side| match label(grid.across(at, side)) {
                there if there == nearer(label(at)) => -1,
                there => i32::from(there != label(at)),
            };
            if at == stop || (free.is_empty() && at == tree.goal) {
                break;
            }
            if free.is_empty() {
                distance = distance.saturating_add_signed(change(tree.way_up(at)));
                (self.at, self.depth) = (tree.detach(at), self.depth.saturating_sub(1));
                labels.set_field(2, grid.index(at), 0);
                continue;
            }
            // The walk dawdles by as much as leaves the route at its length.
            let needed = distance.saturating_add(beyond);
            let is_hurried = rng.below(self.moves.saturating_sub(self.depth)) <= needed
                || pattern.is_in_a_room(&grid, at);
            let wishes: [&dyn Fn(Side) -> bool; 4] = [
                &|side| side != line.0 || line.1 < (self.moves / 4).min(LONGEST_LINE),
                &|side| !is_hurried || change(side) < 0,
                &|side| pattern.has_passage(&grid, (at, side)) != Some(false),
                &|side| !is_outer(&grid, grid.across(at, side)),
            ];
            let side = wishes.into_iter().fold(free, Sides::prefer).pick(rng);
            distance = distance.saturating_add_signed(change(side));
            line = (
                side,
                if side == line.0 {
                    line.1.wrapping_add(1)
                } else {
                    1
                },
            );
            (self.at, self.depth) = (tree.extend((at, side)), self.depth.wrapping_add(1));
        }
        Ok(())
    }
}

/// Labels the cells of `space` by their moves from `from`, and gives those of `to`.
fn search(
    space: &impl Graph,
    from: Cell,
    to: Cell,
    labels: &mut [u32],
) -> Result<Option<u32>, Error> {
    let (mut search, mut moves) = (
        Search::new(space, [from], labels)?,
        (from == to).then_some(0),
    );
    while search.spread(space, labels, |cell, distance| {
        if cell == to {
            moves = Some(distance);
        }
    }) {}
    Ok(moves)
}

/// The moves from the start to the goal with no walls. It clears the tree, and leaves the search's `labels`.
pub(super) fn fewest_moves<P: Pattern>(
    tree: &mut Tree<'_, impl Grid>,
    start: Cell,
    labels: &mut [u32],
) -> Result<u32, Error> {
    tree.clear();
    let grid = tree.grid;
    if !grid.is_flat() {
        tree.grid = grid.plain();
    }
    let space = Space {
        tree,
        pattern: None::<&P>,
        at: tree.goal,
        reserved: None,
    };
    let moves = search(&space, start, tree.goal, labels);
    if !grid.is_flat() {
        tree.grid = grid;
    }
    Ok(moves?.unwrap_or(0))
}

/// The cells that a route which has got to `at` may yet take.
struct Space<'a, G, P> {
    tree: &'a Tree<'a, G>,
    pattern: Option<&'a P>,
    at: Cell,
    /// The start, until the last leg.
    reserved: Option<Cell>,
}

impl<G: Grid, P: Pattern> Graph for Space<'_, G, P> {
    same_size_as!(|self| self.tree.grid);

    fn contains(&self, cell: Cell) -> bool {
        let grid = &self.tree.grid;
        let is_free = |cell| self.tree.is_bare(cell) && Some(cell) != self.reserved;
        // A room that the route came to twice would be a short cut.
        let room = self.pattern.and_then(|pattern| pattern.room_of(grid, cell));
        cell == self.at
            || (is_free(cell)
                && room.is_none_or(|room| room.contains(self.at) || room.cells().all(is_free)))
    }

    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        self.tree.grid.around(cell, |_, next, _| visit(next));
    }
}

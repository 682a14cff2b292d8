//! Cheapest paths, by A* or by Dijkstra's algorithm, which is A* with no estimate.

use core::fmt;
use core::iter::FusedIterator;

use super::heap::{END, Entry, Heap, NODE_WORDS, Node};
use super::trail::{CODE_BITS, Trail};
use crate::bits::{Bits, Words, words_for};
use crate::error::{claim, require};
use crate::graph::Bounds;
use crate::job::Job;
use crate::ways::Visitor;
use crate::{Cell, Error, Graph, Sizes, Step};

impl Sizes {
    /// Scratch words for [`cheapest_path`]: 4 bits a cell, and a queue. They also serve any other search.
    ///
    /// Any other length changes only the queue. If that fills, the search gives [`Error::QueueFull`].
    /// It can on open ground where scattered cells cost over ten times as much as the rest: there, add
    /// two words for each cell.
    pub const fn route_words(self) -> usize {
        let (columns, rows) = (self.shape.columns, self.shape.rows);
        fixed_words(columns, rows).wrapping_add(8 * NODE_WORDS * (columns as usize + rows as usize))
    }
}

/// Where a search is going: a [`Cell`], or any cell that passes a test such as `|cell: Cell| …`.
pub trait Goal {
    /// Whether the search may end at `cell`.
    fn is_met(&self, cell: Cell) -> bool;

    /// The one cell that meets the goal, if it is known. A search can steer toward that.
    fn cell(&self) -> Option<Cell> {
        None
    }
}

impl Goal for Cell {
    #[inline]
    fn is_met(&self, cell: Cell) -> bool {
        *self == cell
    }

    #[inline]
    fn cell(&self) -> Option<Cell> {
        Some(*self)
    }
}

impl<F: Fn(Cell) -> bool> Goal for F {
    #[inline]
    fn is_met(&self, cell: Cell) -> bool {
        self(cell)
    }
}

/// The cheapest path from `start` to `goal`, or `None` if there is no way or either is blocked.
///
/// Toward a cell it is A*. Toward the nearest cell that passes a test, it is Dijkstra's algorithm.
/// Moves may be one-way, by [`Graph::neighbours`] or by [`Graph::cost`].
///
/// ```
/// # use hedgerow_core::{terrain::*, *};
/// let (room, mut scratch) = (Square::of::<9, 9>(), [0; Sizes::new(9, 9).route_words()]);
/// let is_on_a_wall = |cell: Cell| cell.x() == 0 || cell.x() == 8;
/// let route = cheapest_path(&room, Cell::new(6, 4), is_on_a_wall, &mut scratch)?.unwrap();
/// assert_eq!((route.cost(), route.last()), (2, Some(Cell::new(8, 4))));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// [`Error::BufferTooSmall`] or [`Error::QueueFull`] (see [`Sizes::route_words`](crate::Sizes::route_words)), [`Error::Outside`]
/// for an end beyond the columns or rows, [`Error::TooLarge`], [`Error::BadCost`], or
/// [`Error::CostOverflow`] if there is no path that costs less than `u32::MAX`, but may be one.
pub fn cheapest_path<'a, M: Graph>(
    map: &'a M,
    start: Cell,
    goal: impl Goal,
    scratch: &'a mut [u32],
) -> Result<Option<Route<'a, M>>, Error> {
    let mut router = Router::new(map, start, goal, scratch)?;
    router.run(map, scratch, u32::MAX)?;
    Ok(router.route(map, scratch))
}

/// The cells of a cheapest path, both ends included.
pub struct Route<'a, M> {
    map: &'a M,
    codes: &'a [u32],
    nodes: &'a [Node],
    trail: Trail,
    next: Option<Cell>,
    moves: u32,
    cost: u32,
}

impl<M> Route<'_, M> {
    /// The cost of the whole path.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The moves that are left: one fewer than the cells.
    pub fn moves(&self) -> u32 {
        self.moves
    }
}

impl<M: Graph> Iterator for Route<'_, M> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.next.take()?;
        if let Some(fewer) = self.moves.checked_sub(1) {
            self.moves = fewer;
            self.next = self.trail.follow(self.map, self.codes, self.nodes, cell);
        }
        Some(cell)
    }
}

impl<M: Graph> FusedIterator for Route<'_, M> {}

impl<M> Clone for Route<'_, M> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<M: Graph> fmt::Debug for Route<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// [`cheapest_path`] as a [`Job`]. A step handles one cell. [`Stepper`](crate::steps::Stepper) has an example.
// The scratch holds the trail's codes, the recent nodes, and the nodes.
#[derive(Clone, Debug)]
pub struct Router<G = Cell> {
    goal: G,
    /// No cell is settled twice, or passed twice on the way back, unless the codes were overwritten.
    steps_left: u32,
    heap: Heap,
    trail: Trail,
    start: Cell,
    /// Whether a move was left out because its total was too large.
    has_overflowed: bool,
    phase: Phase,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Searching,
    /// Walking back from the goal, and turning each link round to point at `onward`.
    Reversing {
        cell: Cell,
        onward: Cell,
        moves: u32,
        cost: u32,
    },
    Found {
        moves: u32,
        cost: u32,
    },
    NoWay,
    Failed(Error),
}

impl<G: Goal> Router<G> {
    /// Starts a search.
    ///
    /// # Errors
    /// Those of [`cheapest_path`] that need no search.
    #[inline]
    pub fn new(map: &impl Graph, start: Cell, goal: G, scratch: &mut [u32]) -> Result<Self, Error> {
        map.check_size()?;
        let fixed = fixed_words(map.columns(), map.rows());
        require(scratch, fixed.wrapping_add(NODE_WORDS))?;
        let ends = [start, goal.cell().unwrap_or(start)];
        if let Some(&end) = ends.iter().find(|&&end| !map.spans(end)) {
            return Err(Error::Outside(end));
        }
        if let Some(cell) = goal
            .cell()
            .filter(|&cell| map.contains(cell) && map.estimate(cell, cell) != 0)
        {
            return Err(Error::BadCost(cell, cell));
        }
        claim(scratch, words_for(CODE_BITS, map.slots()))?;
        let (_, recent, nodes) = split(map, scratch);
        recent.fill(END);
        let mut router = Self {
            goal,
            steps_left: map.slots().saturating_add(1).saturating_mul(2),
            heap: Heap::new(),
            trail: Trail::EMPTY,
            start,
            has_overflowed: false,
            phase: Phase::Searching,
        };
        if ends.iter().all(|&end| map.contains(end)) {
            router.heap.push(
                nodes,
                Entry {
                    key: estimate(map, &router.goal, start),
                    cell: start,
                    from: start,
                },
            );
        }
        Ok(router)
    }

    /// Handles up to `cells` cells, and says whether there is more to do.
    #[inline]
    fn run(&mut self, map: &impl Graph, scratch: &mut [u32], cells: u32) -> Result<bool, Error> {
        let (codes, recent, nodes) = split(map, scratch);
        self.run_on(map, codes, recent, nodes, cells)
    }

    /// The buffers are separate arguments so that the compiler knows that they do not overlap.
    #[inline(never)]
    fn run_on(
        &mut self,
        map: &impl Graph,
        codes: &mut [u32],
        recent: &mut [u32],
        nodes: &mut [Node],
        cells: u32,
    ) -> Result<bool, Error> {
        for _ in 0..cells {
            let outcome = match self.phase {
                Phase::Searching => self.settle(map, codes, recent, nodes),
                Phase::Reversing { .. } => self.reverse(map, codes, nodes),
                Phase::Found { .. } | Phase::NoWay => return Ok(false),
                Phase::Failed(error) => return Err(error),
            };
            if outcome.is_none() {
                let queue = nodes
                    .len()
                    .saturating_mul(2 * NODE_WORDS)
                    .max(recent.len() / 2);
                self.phase = Phase::Failed(Error::QueueFull {
                    suggested: fixed_words(map.columns(), map.rows()).saturating_add(queue),
                });
            }
        }
        Ok(true)
    }

    /// Settles the most promising cell, and queues its neighbours; `None` if the queue is full.
    #[inline(always)]
    fn settle(
        &mut self,
        map: &impl Graph,
        codes: &mut [u32],
        recent: &mut [u32],
        nodes: &mut [Node],
    ) -> Option<()> {
        let Some(entry) = self
            .heap
            .pop(nodes, |cell| codes.field(CODE_BITS, map.index(cell)) != 0)
        else {
            self.phase = if self.has_overflowed {
                Phase::Failed(Error::CostOverflow)
            } else {
                Phase::NoWay
            };
            return Some(());
        };
        let Entry { key, cell, from } = entry;
        let cost = map
            .spans(cell)
            .then(|| key.checked_sub(estimate(map, &self.goal, cell)));
        let Some(Some(cost)) = cost else {
            self.phase = Phase::Failed(Error::Disturbed);
            return Some(());
        };
        self.trail
            .link(map, codes, (&mut self.heap, nodes), cell, from)?;
        if self.goal.is_met(cell) {
            self.phase = Phase::Reversing {
                cell,
                onward: cell,
                moves: 0,
                cost,
            };
            return Some(());
        }
        let mut expansion = Expansion {
            router: self,
            map,
            codes,
            recent,
            nodes,
            entry,
            cost,
            is_full: false,
        };
        map.offer_neighbours(cell, &mut expansion);
        (!expansion.is_full).then_some(())
    }

    #[inline(always)]
    fn reverse(&mut self, map: &impl Graph, codes: &mut [u32], nodes: &mut [Node]) -> Option<()> {
        let Phase::Reversing {
            cell,
            onward,
            moves,
            cost,
        } = self.phase
        else {
            return Some(());
        };
        let before = self.trail.follow(map, codes, nodes, cell);
        self.trail
            .link(map, codes, (&mut self.heap, nodes), cell, onward)?;
        self.phase = match before.filter(|&before| map.has(before) && moves < map.slots()) {
            _ if cell == self.start => Phase::Found { moves, cost },
            Some(before) => Phase::Reversing {
                cell: before,
                onward: cell,
                moves: moves.wrapping_add(1),
                cost,
            },
            // Only a change to the map or the scratch can lose the way back.
            None => Phase::Failed(Error::Disturbed),
        };
        Some(())
    }

    /// The cheapest path, once the job is done and if there is one. It is kept in the scratch, so read
    /// it before the scratch or the map changes.
    pub fn route<'a, M: Graph>(&self, map: &'a M, scratch: &'a [u32]) -> Option<Route<'a, M>> {
        let Phase::Found { moves, cost } = self.phase else {
            return None;
        };
        let (nodes, _) = scratch
            .get(fixed_words(map.columns(), map.rows())..)?
            .as_chunks();
        Some(Route {
            map,
            codes: scratch,
            nodes,
            trail: self.trail,
            next: Some(self.start),
            moves,
            cost,
        })
    }
}

impl<G: Goal, M: Graph> Job<M> for Router<G> {
    fn step(&mut self, map: M, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        let is_busy = matches!(self.phase, Phase::Searching | Phase::Reversing { .. });
        if is_busy && (self.steps_left == 0 || !self.heap.fits(split(&map, scratch).2)) {
            self.phase = Phase::Failed(Error::Disturbed);
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        Ok(self.run(&map, scratch, 1)?.then_some(Step::Busy))
    }
}

/// Queues the unsettled neighbours of `entry`'s cell, which was reached for `cost`.
struct Expansion<'a, M, G> {
    router: &'a mut Router<G>,
    map: &'a M,
    codes: &'a [u32],
    recent: &'a mut [u32],
    nodes: &'a mut [Node],
    entry: Entry,
    cost: u32,
    is_full: bool,
}

impl<M: Graph, G: Goal> Visitor for Expansion<'_, M, G> {
    #[inline(always)]
    fn wants(&self, index: u32) -> bool {
        self.codes.get_field(CODE_BITS, index) == Some(0)
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, index: u32) {
        let from = self.entry.cell;
        let Some(step) = self.map.cost(from, cell) else {
            return;
        };
        let key = self.cost.saturating_add(step).saturating_add(estimate(
            self.map,
            &self.router.goal,
            cell,
        ));
        if step == 0 || key < self.entry.key {
            self.router.phase = Phase::Failed(Error::BadCost(from, cell));
            return;
        }
        if key == u32::MAX {
            self.router.has_overflowed = true;
            return;
        }
        // No cost is stored for each cell. A small table finds most of those that are queued already.
        let place =
            (index.wrapping_mul(0x9E37_79B1) >> 14) & (self.recent.len() as u32).wrapping_sub(1);
        let queued = self.nodes.get(self.recent.word(place) as usize);
        if queued.is_some_and(|&[queued_key, queued_cell, ..]| {
            (queued_cell == cell.0) & (queued_key <= key)
        }) {
            return;
        }
        let (heap, entry) = (&mut self.router.heap, Entry { key, cell, from });
        let is_settled = |cell| self.codes.field(CODE_BITS, self.map.index(cell)) != 0;
        if heap.is_full(self.nodes) && !heap.purge(self.nodes, is_settled) {
            self.is_full = true;
        } else if let Some(node) = heap.push(self.nodes, entry) {
            self.recent.set_word(place, node);
        }
    }
}

#[inline(always)]
fn estimate(map: &impl Graph, goal: &impl Goal, cell: Cell) -> u32 {
    goal.cell().map_or(0, |goal| map.estimate(cell, goal))
}

/// The length of the table of recent nodes: a power of two.
#[inline]
const fn recent_words(columns: u16, rows: u16) -> usize {
    (2 * (columns as usize + rows as usize)).next_power_of_two()
}

#[inline]
const fn fixed_words(columns: u16, rows: u16) -> usize {
    words_for(CODE_BITS, columns as u32 * rows as u32).wrapping_add(recent_words(columns, rows))
}

#[inline]
fn split<'a>(
    map: &impl Graph,
    scratch: &'a mut [u32],
) -> (&'a mut [u32], &'a mut [u32], &'a mut [Node]) {
    let (codes, rest) = scratch.cut(words_for(CODE_BITS, map.slots()));
    let (recent, nodes) = rest.cut(recent_words(map.columns(), map.rows()));
    (codes, recent, nodes.as_chunks_mut().0)
}

//! The cells that every route must pass, in one flood.
//!
//! All of them lie on a shortest path. The flood follows that path, and may touch the cells ahead
//! but not spread from them. A cell is a chokepoint if, when its turn comes, no later one has been
//! touched: nothing before it leads past it.

use crate::bits::{Bits, Words, words_for};
use crate::error::{claim, require};
use crate::graph::{Bounds, same_size_as};
use crate::job::Job;
use crate::search::{Search, descend};
use crate::sizes::larger;
use crate::ways::{Each, Visitor};
use crate::{Algorithm, Cell, Error, Graph, Sizes, Step};

impl Sizes {
    /// Scratch words for [`chokepoints`]. The queue's share, `2 * (columns + rows)`, may be left
    /// out at a cost in time.
    pub const fn chokepoint_words(self) -> usize {
        words_for(1, self.shape.slots()).wrapping_add(self.search_words())
    }

    /// Scratch words for all that a game calls: carving with `algorithm`, the searches, distance
    /// fields, and all of [`level`](crate::level). Only [A*](Self::route_words) takes more.
    pub const fn game_words(self, algorithm: Algorithm) -> usize {
        larger(self.carve_words(algorithm), self.chokepoint_words())
    }
}

/// Calls `found` with each cell that every route from `start` to `goal` must pass, in order, and
/// says whether there is a route. The ends themselves are left out. See the [module's example](super).
///
/// # Errors
/// Those of [`Search::new`], with [`Sizes::chokepoint_words`](crate::Sizes::chokepoint_words) for the length; or [`Error::OneWay`].
pub fn chokepoints(
    map: &impl Graph,
    start: Cell,
    goal: Cell,
    scratch: &mut [u32],
    mut found: impl FnMut(Cell),
) -> Result<bool, Error> {
    let mut job = Chokepoints::new(map, start, goal, scratch)?;
    while job.advance(map, scratch, &mut found)? {}
    Ok(job.has_route())
}

/// [`chokepoints`] as a [`Job`]. It gives [`Step::Chokepoint`] for each, in order.
// Its scratch is a bit for each cell that lies ahead, and then a search's.
#[derive(Clone, Debug)]
pub struct Chokepoints {
    search: Search,
    start: Cell,
    goal: Cell,
    /// How many cells lie ahead. Counting them ends the job even if the marks are overwritten.
    moves: u32,
    phase: Phase,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Searching,
    Marking(Cell),
    /// Flooding from a cell of the path, with this many of those ahead touched.
    Flooding(Cell, u32),
    Done {
        has_route: bool,
    },
}

impl Chokepoints {
    /// Starts to look for the cells between `start` and `goal`.
    ///
    /// # Errors
    /// Those of [`chokepoints`] that need no search.
    pub fn new(
        map: &impl Graph,
        start: Cell,
        goal: Cell,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        map.check_size()?;
        let marks = words_for(1, map.slots());
        require(scratch, marks.wrapping_add(words_for(2, map.slots())))?;
        claim(scratch, marks)?;
        if !map.spans(start) {
            return Err(Error::Outside(start));
        }
        let search = Search::new(map, [goal], scratch.cut(marks).1)?;
        Ok(Self {
            search,
            start,
            goal,
            moves: 0,
            phase: Phase::Searching,
        })
    }

    /// Whether a route to the goal has been found.
    pub fn has_route(&self) -> bool {
        matches!(
            self.phase,
            Phase::Marking(_) | Phase::Flooding(..) | Phase::Done { has_route: true }
        )
    }

    /// Handles one cell, and says whether there is more to do.
    fn advance(
        &mut self,
        map: &impl Graph,
        scratch: &mut [u32],
        mut found: impl FnMut(Cell),
    ) -> Result<bool, Error> {
        let (ahead, scratch) = scratch.cut(words_for(1, map.slots()));
        self.phase = match self.phase {
            Phase::Searching if self.search.has_reached(map, scratch, self.start) => {
                Phase::Marking(self.start)
            }
            Phase::Searching if self.search.spread(map, scratch, |_, _| {}) => Phase::Searching,
            Phase::Searching => Phase::Done { has_route: false },
            Phase::Marking(cell) if cell == self.goal => {
                self.search = Search::new(map, [self.start], scratch)?;
                Phase::Flooding(self.start, 0)
            }
            Phase::Marking(_) if self.moves > map.slots() => return Err(Error::Disturbed),
            Phase::Marking(cell) => {
                let next = descend(map, scratch, cell)
                    .filter(|&next| !ahead.bit(map.index(next)))
                    .ok_or(Error::OneWay)?;
                ahead.raise_bit(map.index(next));
                self.moves = self.moves.wrapping_add(1);
                Phase::Marking(next)
            }
            Phase::Flooding(cell, _) if cell == self.goal => Phase::Done { has_route: true },
            Phase::Flooding(cell, mut touched) => {
                let count =
                    |cell, _| touched = touched.wrapping_add(ahead.field(1, map.index(cell)));
                if self.search.spread(&Dammed { map, ahead }, scratch, count) {
                    Phase::Flooding(cell, touched)
                } else {
                    // A shortest path has no short cuts, so only its next cell is beside this one.
                    let mut next = None;
                    map.offer_neighbours(
                        cell,
                        &mut Each(|cell| {
                            next = next.or(ahead.bit(map.index(cell)).then_some(cell))
                        }),
                    );
                    let next = next.ok_or(Error::OneWay)?;
                    if touched == 1 && next != self.goal {
                        found(next);
                    }
                    ahead.flip_bit(map.index(next));
                    self.moves = self.moves.checked_sub(1).ok_or(Error::Disturbed)?;
                    self.search.spread_again(map, scratch, next);
                    Phase::Flooding(next, touched.wrapping_sub(1))
                }
            }
            Phase::Done { .. } => return Ok(false),
        };
        Ok(true)
    }
}

impl<M: Graph> Job<M> for Chokepoints {
    fn step(&mut self, map: M, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        let mut step = Step::Busy;
        self.search
            .check(&map, scratch.cut(words_for(1, map.slots())).1)?;
        if let Phase::Marking(cell) | Phase::Flooding(cell, _) = self.phase
            && !map.has(cell)
        {
            return Err(Error::Disturbed);
        }
        let is_busy = self.advance(&map, scratch, |cell| step = Step::Chokepoint(cell));
        Ok(is_busy
            .map_err(|error| map.true_cause(error))?
            .then_some(step))
    }
}

/// The map, with no moves out of the cells that lie ahead.
struct Dammed<'a, M> {
    map: &'a M,
    ahead: &'a [u32],
}

impl<M: Graph> Graph for Dammed<'_, M> {
    same_size_as!(|self| self.map);

    fn contains(&self, cell: Cell) -> bool {
        self.map.contains(cell)
    }

    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        if !self.ahead.bit(self.index(cell)) {
            self.map.offer_neighbours(cell, visitor);
        }
    }
}

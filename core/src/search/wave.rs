//! The wave behind shortest paths, flood fills and the mice.
//!
//! A cell's label is its distance modulo 3, or 0 until it is reached. Neighbours differ in
//! distance by at most one, so that is enough to tell which of them is nearer.

use super::frontier::Frontier;
use crate::bits::{Bits, Words, words_for};
use crate::error::claim;
use crate::graph::Bounds;
use crate::job::Job;
use crate::ways::{Each, Visitor};
use crate::{Cell, Error, Graph, Sizes, Step};

impl Sizes {
    /// The fewest scratch words that can search or flood-fill: 2 bits a cell.
    ///
    /// Any words beyond these are the queue. A short queue, even none, costs time but never
    /// changes an answer.
    #[inline]
    pub const fn min_search_words(self) -> usize {
        words_for(2, self.shape.slots())
    }

    /// Scratch words to search or flood-fill, with a queue that few maps outgrow.
    pub const fn search_words(self) -> usize {
        let queue = 2 * (self.shape.columns as usize + self.shape.rows as usize);
        self.min_search_words().wrapping_add(queue)
    }
}

/// A breadth-first search as a [`Job`]. It gives [`Step::Reached`] once for each cell but its sources,
/// the nearest first. Search from the goal, and paths lead there from every cell.
///
/// ```
/// use hedgerow_core::steps::{Job, Search};
/// use hedgerow_core::{Cell, Square, Step};
///
/// const ROOM: Square = Square::of::<3, 3>();
/// let mut scratch = [0; ROOM.sizes().search_words()];
/// let mut search = Search::new(&ROOM, [Cell::new(0, 0)], &mut scratch)?;
/// while let Some(step) = search.step(&ROOM, &mut scratch)? {
///     if let Step::Reached(cell, distance) = step {
///         println!("{cell} is {distance} moves away");
///     }
/// }
/// let path = search.path_from(&ROOM, &scratch, Cell::new(2, 1));
/// assert_eq!(path.map(|path| path.moves()), Some(3));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    frontier: Frontier,
    /// The distance of the cells that are now being reached, and its label.
    pub(super) distance: u32,
    label: u32,
    /// The cells that steps have reached. More than the graph has means that labels were erased.
    reached: u32,
}

impl Search {
    const IDLE: Self = Self {
        frontier: Frontier::EMPTY,
        distance: 0,
        label: 1,
        reached: 0,
    };

    /// Starts a search with each of `sources` reached, at distance 0. Blocked ones are skipped.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::min_search_words`](crate::Sizes::min_search_words), [`Error::Outside`] for a source
    /// beyond the columns or rows, or [`Error::TooLarge`] past twice [`MAX_CELLS`](crate::MAX_CELLS).
    pub fn new(
        graph: &impl Graph,
        sources: impl IntoIterator<Item = Cell>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        graph.check_size()?;
        claim(scratch, label_words(graph))?;
        let mut search = Self::IDLE;
        for source in sources {
            if !graph.spans(source) {
                return Err(Error::Outside(source));
            }
            search.add_source(graph, scratch, source);
        }
        Ok(search)
    }

    /// Spreads from one cell to all its neighbours at once, which is quicker than a step for each,
    /// and calls `reached` with them. Returns `false` once there is nothing left to do.
    #[inline]
    pub(crate) fn spread(
        &mut self,
        graph: &impl Graph,
        scratch: &mut [u32],
        mut reached: impl FnMut(Cell, u32),
    ) -> bool {
        let (labels, queue) = scratch.cut(label_words(graph));
        match self.take(graph, labels, queue, || false) {
            Taken::Cell(cell) if graph.spans(cell) => {
                let mut count = self.reached;
                let reached = |cell, distance| {
                    count = count.wrapping_add(1);
                    reached(cell, distance);
                };
                graph.offer_neighbours(
                    cell,
                    &mut Wave {
                        search: self,
                        labels,
                        queue,
                        reached,
                    },
                );
                self.reached = count;
            }
            Taken::Cell(_) | Taken::Nothing => {}
            Taken::All => return false,
        }
        true
    }

    /// Checks that `scratch` can be this search's. A job asks before each step, so that it always ends.
    #[inline]
    pub(crate) fn check(&self, graph: &impl Graph, scratch: &[u32]) -> Result<(), Error> {
        match scratch.get(label_words(graph)..) {
            Some(queue) if self.reached <= graph.slots() && self.frontier.fits(queue) => Ok(()),
            _ => Err(Error::Disturbed),
        }
    }

    /// Whether the search has reached `cell`.
    #[inline]
    pub fn has_reached(&self, graph: &impl Graph, scratch: &[u32], cell: Cell) -> bool {
        graph.spans(cell) && scratch.field(2, graph.index(cell)) != 0
    }

    /// Runs until the cell at `index` is reached, and gives its distance.
    #[inline(never)]
    pub(crate) fn run_to(
        &mut self,
        graph: &impl Graph,
        scratch: &mut [u32],
        index: u32,
    ) -> Option<u32> {
        let (labels, queue) = scratch.cut(label_words(graph));
        loop {
            match self.take(graph, labels, queue, || labels.field(2, index) != 0) {
                Taken::Cell(cell) => graph.offer_neighbours(
                    cell,
                    &mut Wave {
                        search: self,
                        labels,
                        queue,
                        reached: |_, _| {},
                    },
                ),
                Taken::Nothing => {}
                Taken::All => return (labels.field(2, index) != 0).then_some(self.distance),
            }
        }
    }

    /// The next cell to spread from. Between rings, it asks whether the search has gone far enough.
    #[inline]
    fn take(
        &mut self,
        graph: &impl Graph,
        labels: &[u32],
        queue: &[u32],
        is_enough: impl Fn() -> bool,
    ) -> Taken {
        loop {
            if let Some(cell) = self.frontier.pop(queue) {
                return Taken::Cell(cell);
            }
            if self.frontier.has_spill() {
                return self.take_spilled(graph, labels);
            }
            if is_enough() || !self.frontier.start_ring() {
                return Taken::All;
            }
            (self.distance, self.label) = (self.distance.wrapping_add(1), farther(self.label));
        }
    }

    #[cold]
    #[inline(never)]
    fn take_spilled(&mut self, graph: &impl Graph, labels: &[u32]) -> Taken {
        let cell = self.frontier.rescan(graph);
        // An older cell with this label has no new neighbours, so it does no harm.
        let is_in_ring = labels.field(2, graph.index(cell)) == nearer(self.label);
        if is_in_ring {
            Taken::Cell(cell)
        } else {
            Taken::Nothing
        }
    }

    /// Makes a source of a cell that has been reached already.
    pub(crate) fn spread_again(&mut self, graph: &impl Graph, scratch: &mut [u32], cell: Cell) {
        scratch.set_field(2, graph.index(cell), 0);
        self.add_source(graph, scratch, cell);
    }

    /// Reaches `cell` unless it is blocked or reached already, and says whether it did.
    #[inline]
    pub(crate) fn add_source(
        &mut self,
        graph: &impl Graph,
        scratch: &mut [u32],
        cell: Cell,
    ) -> bool {
        let (labels, queue) = scratch.cut(label_words(graph));
        let mut wave = Wave {
            search: self,
            labels,
            queue,
            reached: |_, _| {},
        };
        let is_new = graph.has(cell) && wave.wants(graph.index(cell));
        if is_new {
            wave.visit(cell, graph.index(cell));
        }
        is_new
    }
}

impl<M: Graph> Job<M> for Search {
    fn step(&mut self, map: M, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        self.check(&map, scratch)?;
        let (labels, queue) = scratch.cut(label_words(&map));
        let (mut before, distance) = (self.frontier.clone(), self.distance);
        let cell = match self.take(&map, labels, queue, || false) {
            Taken::Cell(cell) if map.spans(cell) => cell,
            Taken::Cell(_) => return Err(Error::Disturbed),
            Taken::Nothing => return Ok(Some(Step::Busy)),
            Taken::All => return Ok(None),
        };
        let (mut first, mut has_more) = (None, false);
        let note = |next| {
            if labels.get_field(2, map.index(next)) == Some(0) {
                (has_more, first) = (first.is_some(), first.or(Some(next)));
            }
        };
        map.offer_neighbours(cell, &mut Each(note));
        let Some(next) = first else {
            return Ok(Some(Step::Busy));
        };
        // A step reaches one cell, so a cell with more to reach stays first in line.
        if has_more {
            if self.distance != distance {
                before.start_ring();
            }
            self.frontier = before;
        }
        self.reached = self.reached.wrapping_add(1);
        self.add_source(&map, scratch, next);
        Ok(Some(Step::Reached(next, self.distance)))
    }
}

/// Labels and queues the cells that have not been reached.
struct Wave<'a, F> {
    search: &'a mut Search,
    labels: &'a mut [u32],
    queue: &'a mut [u32],
    reached: F,
}

impl<F: FnMut(Cell, u32)> Visitor for Wave<'_, F> {
    #[inline(always)]
    fn wants(&self, index: u32) -> bool {
        // A place past the end could never be labelled, and would be queued for ever.
        self.labels.get_field(2, index) == Some(0)
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, index: u32) {
        self.labels.flip_field(2, index, self.search.label);
        self.search.frontier.push(self.queue, cell);
        (self.reached)(cell, self.search.distance);
    }
}

enum Taken {
    Cell(Cell),
    /// A rescan found no cell in this place.
    Nothing,
    All,
}

#[inline]
pub(super) fn label_words(graph: &impl Graph) -> usize {
    words_for(2, graph.slots())
}

/// The label of the cells one move farther from the sources.
#[inline]
const fn farther(label: u32) -> u32 {
    if label >= 3 { 1 } else { label + 1 }
}

/// The label of the cells one move nearer to the sources.
#[inline]
pub(crate) const fn nearer(label: u32) -> u32 {
    if label <= 1 { 3 } else { label - 1 }
}

//! Breadth-first search: the one wave behind paths, flood fills and the micromouse.
//!
//! A cell's label is its distance modulo 3, or 0 until it is reached. Neighbours differ in
//! distance by at most one, so that is enough to tell which of them is nearer.

mod flood;
mod frontier;
mod path;

pub use flood::{Region, Regions, count_regions, flood_fill, label_regions};
use frontier::{Frontier, Next};
pub(crate) use path::descend;
pub use path::{Path, path_to_nearest, shortest_path};

use crate::bits::{Bits, Words, words_for};
use crate::error::claim;
use crate::graph::{Bounds, Private};
use crate::{Cell, Error, Graph, MAX_CELLS};

/// The fewest scratch words that can search a graph of this size: 2 bits a cell.
///
/// Any words beyond these are the queue. A short queue, even none, costs time but never
/// changes an answer.
#[inline]
pub const fn min_search_words(columns: u16, rows: u16) -> usize {
    words_for(2, columns as u32 * rows as u32)
}

/// Scratch words to search a graph of this size, with a queue that few maps outgrow.
pub const fn search_words(columns: u16, rows: u16) -> usize {
    min_search_words(columns, rows).wrapping_add(2 * (columns as usize + rows as usize))
}

/// A breadth-first search that runs a step at a time.
///
/// It holds no borrow, so it can live beside the buffers that it works on. Pass the same graph
/// and scratch to every call. Search from the goal, and paths lead there from every cell.
///
/// ```
/// use hedgerow_core::{Cell, Search, Square};
///
/// const ROOM: Square = Square::of::<3, 3>();
/// let mut scratch = [0; ROOM.sizes().search_words()];
/// let mut search = Search::new(&ROOM, [Cell::new(0, 0)], &mut scratch)?;
/// let mut farthest = 0;
/// while search.step(&ROOM, &mut scratch, |_cell, distance| farthest = distance) {}
/// assert_eq!(farthest, 4);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Search {
    frontier: Frontier,
    /// The distance of the cells that are now being reached, and its label.
    distance: u32,
    label: u32,
}

impl Search {
    const IDLE: Self = Self {
        frontier: Frontier::EMPTY,
        distance: 0,
        label: 1,
    };

    /// Starts a search with each of `sources` reached, at distance 0. Blocked ones are skipped.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`min_search_words`], [`Error::Outside`] for a source
    /// beyond the columns or rows, or [`Error::TooLarge`] past twice [`MAX_CELLS`].
    pub fn new(
        graph: &impl Graph,
        sources: impl IntoIterator<Item = Cell>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        // A garden of the largest size has two cells to a square.
        if graph.slots() > 2 * MAX_CELLS {
            return Err(Error::TooLarge);
        }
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

    /// Spreads from one cell, and calls `reached` with each new cell and its distance. Distances
    /// never fall. Returns `false` once there is nothing left to do.
    #[inline(always)]
    pub fn step(
        &mut self,
        graph: &impl Graph,
        scratch: &mut [u32],
        mut reached: impl FnMut(Cell, u32),
    ) -> bool {
        let (labels, queue) = scratch.cut(label_words(graph));
        if self.frontier.is_ring_done() {
            if !self.frontier.start_ring() {
                return false;
            }
            self.distance = self.distance.wrapping_add(1);
            self.label = farther(self.label);
        }
        let cell = match self.frontier.pop(graph, queue) {
            Next::Queued(cell) => cell,
            // An older cell with this label has no new neighbours, so it does no harm.
            Next::Rescanned(cell) if labels.field(2, graph.index(cell)) == nearer(self.label) => {
                cell
            }
            Next::Rescanned(_) => return true,
        };
        graph.indexed_neighbours(
            cell,
            #[inline(always)]
            |next, index| {
                if let Some(word) = labels.get_mut(index as usize / 16) {
                    let shift = index % 16 * 2;
                    if *word >> shift & 3 == 0 {
                        *word |= self.label << shift;
                        self.frontier.push(queue, next);
                        reached(next, self.distance);
                    }
                }
            },
            Private,
        );
        true
    }

    /// Whether the search has reached `cell`.
    #[inline]
    pub fn has_reached(&self, graph: &impl Graph, scratch: &[u32], cell: Cell) -> bool {
        graph.spans(cell) && scratch.field(2, graph.index(cell)) != 0
    }

    /// A shortest path from `cell` to the nearest source, if the search has reached `cell`.
    pub fn path_from<'a, G: Graph>(
        &self,
        graph: &'a G,
        scratch: &'a [u32],
        cell: Cell,
    ) -> Option<Path<'a, G>> {
        self.has_reached(graph, scratch, cell)
            .then(|| Path::new(graph, scratch, cell, self.distance))
    }

    /// Steps until `target` is reached, and gives its distance.
    pub(crate) fn run_to(
        &mut self,
        graph: &impl Graph,
        scratch: &mut [u32],
        target: Cell,
    ) -> Option<u32> {
        // Copied so that the state stays in registers.
        let mut search = self.clone();
        let mut is_found = search.has_reached(graph, scratch, target);
        while !is_found && search.step(graph, scratch, |cell, _| is_found |= cell == target) {}
        *self = search;
        is_found.then_some(self.distance)
    }

    /// Reaches `cell` unless it is blocked or reached already, and says whether it did.
    #[inline]
    fn add_source(&mut self, graph: &impl Graph, scratch: &mut [u32], cell: Cell) -> bool {
        let is_new = !self.has_reached(graph, scratch, cell) && graph.has(cell);
        if is_new {
            let (labels, queue) = scratch.cut(label_words(graph));
            labels.flip_field(2, graph.index(cell), self.label);
            self.frontier.push(queue, cell);
        }
        is_new
    }
}

#[inline(always)]
fn label_words(graph: &impl Graph) -> usize {
    min_search_words(graph.columns(), graph.rows())
}

/// The label of the cells one move farther from the sources.
#[inline(always)]
const fn farther(label: u32) -> u32 {
    if label >= 3 { 1 } else { label + 1 }
}

/// The label of the cells one move nearer to the sources.
#[inline(always)]
pub(crate) const fn nearer(label: u32) -> u32 {
    if label <= 1 { 3 } else { label - 1 }
}

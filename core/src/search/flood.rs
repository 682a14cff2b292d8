//! Flood fill: a search that runs until its region is full.

use core::fmt;

use super::wave::{Search, label_words};
use super::word_flood::WordFlood;
use crate::bits::Bits;
use crate::graph::{Bounds, Internal};
use crate::job::Job;
use crate::{Cell, Error, Graph, Step};

/// The region of `cell`: all that can be reached from it. A blocked cell's is empty.
///
/// ```
/// # use hedgerow_core::*;
/// let tiles = Tiles::from_bytes(Square::of::<5, 1>(), [0b00100])?; // ..#..
/// let mut scratch = [0; Sizes::new(5, 1).search_words()];
/// let region = flood_fill(&tiles, Cell::new(0, 0), &mut scratch)?;
/// assert!(region.size() == 2 && !region.contains(Cell::new(3, 0)));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`Search::new`].
pub fn flood_fill<'a, G: Graph>(
    graph: &'a G,
    cell: Cell,
    scratch: &'a mut [u32],
) -> Result<Region<'a, G>, Error> {
    if let Some(flood) = WordFlood::new(graph, scratch).filter(|_| graph.spans(cell)) {
        let words = flood.region(cell);
        let labels = scratch.get(..words).unwrap_or_default();
        return Ok(Region {
            graph,
            labels,
            has_one_bit_labels: true,
        });
    }
    let mut search = Search::new(graph, [cell], scratch)?;
    // No cell has this index, so the one compiled search loop serves here too.
    search.run_to(graph, scratch, graph.slots());
    let labels = scratch.get(..label_words(graph)).unwrap_or_default();
    Ok(Region {
        graph,
        labels,
        has_one_bit_labels: false,
    })
}

/// The number of regions.
///
/// ```
/// # use hedgerow_core::*;
/// let tiles = Tiles::from_bytes(Square::of::<5, 1>(), [0b00100])?; // ..#..
/// assert_eq!(count_regions(&tiles, &mut [0; Sizes::new(5, 1).search_words()])?, 2);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`Search::new`].
pub fn count_regions(graph: &impl Graph, scratch: &mut [u32]) -> Result<u32, Error> {
    match WordFlood::new(graph, scratch) {
        Some(flood) => Ok(flood.count_regions()),
        None => label_regions(graph, scratch, |_, _| {}),
    }
}

/// Calls `label` once for each cell, with the number of its region, and counts the regions.
///
/// Regions are numbered from 0, in the reading order of their first cells, and each is finished
/// before the next begins.
///
/// ```
/// # use hedgerow_core::*;
/// let tiles = Tiles::from_bytes(Square::of::<5, 1>(), [0b00100])?; // ..#..
/// let mut regions = [None; 5];
/// label_regions(&tiles, &mut [0; Sizes::new(5, 1).search_words()], |cell, region| {
///     regions[cell.index(5)] = Some(region);
/// })?;
/// assert_eq!(regions, [Some(0), Some(0), None, Some(1), Some(1)]);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`Search::new`].
pub fn label_regions(
    graph: &impl Graph,
    scratch: &mut [u32],
    mut label: impl FnMut(Cell, u32),
) -> Result<u32, Error> {
    let (mut search, mut count) = (Search::new(graph, [], scratch)?, 0_u32);
    for cell in graph.cells() {
        if search.add_source(graph, scratch, cell) {
            label(cell, count);
            while search.spread(graph, scratch, |cell, _| label(cell, count)) {}
            count = count.wrapping_add(1);
        }
    }
    Ok(count)
}

/// The cells that one flood fill reached.
pub struct Region<'a, G> {
    graph: &'a G,
    labels: &'a [u32],
    has_one_bit_labels: bool,
}

impl<G: Graph> Region<'_, G> {
    /// The number of cells.
    pub fn size(&self) -> u32 {
        let reached = |&word: &u32| {
            if self.is_word_wide() {
                word
            } else {
                (word | word >> 1) & 0x5555_5555
            }
        };
        self.labels
            .iter()
            .map(reached)
            .map(u32::count_ones)
            .fold(0, u32::wrapping_add)
    }

    /// Whether `cell` is in the region.
    pub fn contains(&self, cell: Cell) -> bool {
        let width = if self.is_word_wide() { 1 } else { 2 };
        self.graph.spans(cell) && self.labels.field(width, self.graph.index(cell)) != 0
    }

    /// Asks the map too, so that the test compiles to nothing for any other kind.
    #[inline]
    fn is_word_wide(&self) -> bool {
        self.graph.blocked_bits(Internal).is_some() && self.has_one_bit_labels
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.graph.cells().filter(|&cell| self.contains(cell))
    }
}

impl<G: Graph> fmt::Debug for Region<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}

/// [`label_regions`] as a [`Job`]. It gives [`Step::Labelled`] once for each cell.
#[derive(Clone, Debug)]
pub struct Regions {
    search: Search,
    /// The next place to look for a region that is still dry.
    scan: Option<Cell>,
    count: u32,
}

impl Regions {
    /// Starts with every cell dry.
    ///
    /// # Errors
    /// Those of [`Search::new`].
    pub fn new(graph: &impl Graph, scratch: &mut [u32]) -> Result<Self, Error> {
        Ok(Self {
            search: Search::new(graph, [], scratch)?,
            scan: Some(Cell::default()),
            count: 0,
        })
    }

    /// The regions found so far.
    pub fn count(&self) -> u32 {
        self.count
    }
}

impl<M: Graph> Job<M> for Regions {
    fn step(&mut self, map: M, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        let cell = match (self.search.step(&map, scratch)?, self.scan) {
            (Some(Step::Reached(cell, _)), _) => cell,
            (None, Some(cell)) => {
                self.scan = map.slot_after(cell);
                if !self.search.add_source(&map, scratch, cell) {
                    return Ok(Some(Step::Busy));
                }
                self.count = self.count.wrapping_add(1);
                cell
            }
            (step, _) => return Ok(step),
        };
        Ok(Some(Step::Labelled(cell, self.count.wrapping_sub(1))))
    }
}

//! What searches need to know about a map.

use crate::ways::Ways;
use crate::{Cell, Direction, Error, MAX_CELLS};

/// Cells with open neighbours: all that [`shortest_path`](crate::shortest_path) and
/// [`flood_fill`](crate::flood_fill) need.
///
/// Mazes, tile grids and gardens implement it. A tile map of your own needs three methods:
///
/// ```
/// use hedgerow_core::{Cell, Graph, search_words, shortest_path};
///
/// struct Level([&'static [u8; 4]; 3]);
///
/// impl Graph for Level {
///     fn columns(&self) -> u16 { 4 }
///     fn rows(&self) -> u16 { 3 }
///     fn contains(&self, cell: Cell) -> bool {
///         self.0[usize::from(cell.y())][usize::from(cell.x())] != b'#'
///     }
/// }
///
/// let level = Level([b".#..", b".#.#", b"...."]);
/// let mut scratch = [0; search_words(4, 3)];
/// let path = shortest_path(&level, Cell::new(0, 0), Cell::new(3, 0), &mut scratch)?;
/// assert_eq!(path.map(|path| path.moves()), Some(7));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
///
/// For doors or portals, override [`neighbours`](Self::neighbours) too. For costs and diagonal
/// moves, see [`terrain`](crate::terrain).
pub trait Graph {
    /// Every cell's `x` is below this.
    fn columns(&self) -> u16;

    /// Every cell's `y` is below this.
    fn rows(&self) -> u16;

    /// Whether `cell` is a place to stand: not blocked, and not masked out.
    ///
    /// Searches ask only about cells within [`columns`](Self::columns) and [`rows`](Self::rows).
    fn contains(&self, cell: Cell) -> bool;

    /// Calls `visit` with each cell that is one move from `cell`; by default, those below, left,
    /// above and right of it.
    ///
    /// For a breadth-first search, every move must work in both directions, or the result may be
    /// [`Error::OneWay`]. Give each neighbour once, and never `cell` itself, or [`Stats`](crate::Stats) miscounts.
    ///
    /// Among equally short paths, the one that takes the earlier neighbour wins. Searches ask only
    /// about cells that the graph contains, and ignore a neighbour that it does not.
    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        for direction in Direction::ALL {
            if let Some(next) = cell.toward(direction).filter(|&next| self.has(next)) {
                visit(next);
            }
        }
    }

    /// Every cell that the graph contains, in reading order.
    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        core::iter::successors(self.first_cell(), |&cell| self.cell_after(cell))
    }

    /// Whether every move is certain to work in both directions, so that no path needs checking.
    #[doc(hidden)]
    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        false
    }

    /// A bit for each place, set if it is blocked, if that is the whole of a four-way map.
    #[doc(hidden)]
    #[inline]
    fn blocked_bits(&self, _: Internal) -> Option<&[u8]> {
        None
    }

    /// Offers each neighbour to `visitor`. The crate's own maps do it faster.
    #[doc(hidden)]
    #[inline]
    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        self.neighbours(cell, |next| {
            if self.has(next) && visitor.wants(self.index(next)) {
                visitor.visit(next, self.index(next));
            }
        });
    }
}

/// An argument that other crates cannot name, which keeps a method of [`Graph`] to this crate.
#[derive(Clone, Copy, Debug)]
pub struct Internal;

/// Takes some of a cell's neighbours. A map may ask first, and so skip reading a wall.
///
/// Other crates cannot name this, so they can neither call nor override what takes it.
pub trait Visitor {
    /// May be asked of any index at all, and of every neighbour before the first is visited.
    fn wants(&self, index: u32) -> bool;
    fn visit(&mut self, cell: Cell, index: u32);

    /// Whether its `offer_ways` needs no branch at all, which pays even among open tiles.
    #[inline(always)]
    fn is_branchless(&self) -> bool {
        false
    }

    /// Is offered a square's open neighbours all at once.
    #[inline(always)]
    fn offer_ways<const N: usize>(&mut self, ways: Ways<N>) {
        ways.offer_each(self);
    }
}

/// Takes every neighbour.
pub(crate) struct Each<F>(pub(crate) F);

impl<F: FnMut(Cell)> Visitor for Each<F> {
    #[inline]
    fn wants(&self, _: u32) -> bool {
        true
    }

    #[inline]
    fn visit(&mut self, cell: Cell, _: u32) {
        self.0(cell);
    }
}

/// What follows from a graph's columns and rows.
pub(crate) trait Bounds: Graph {
    /// Columns times rows: the length of an array with an entry for each cell.
    #[inline]
    fn slots(&self) -> u32 {
        u32::from(self.columns()) * u32::from(self.rows())
    }

    #[inline]
    fn index(&self, cell: Cell) -> u32 {
        cell.slot(self.columns())
    }

    #[inline]
    fn spans(&self, cell: Cell) -> bool {
        cell.x() < self.columns() && cell.y() < self.rows()
    }

    /// [`Graph::contains`] for any cell at all.
    #[inline]
    fn has(&self, cell: Cell) -> bool {
        self.spans(cell) && self.contains(cell)
    }

    /// Whether a search can number every place. A garden of the largest size has two to a square.
    #[inline]
    fn check_size(&self) -> Result<(), Error> {
        if self.slots() > 2 * MAX_CELLS {
            Err(Error::TooLarge)
        } else {
            Ok(())
        }
    }

    fn check(&self, cell: Cell) -> Result<Cell, Error> {
        if self.has(cell) {
            Ok(cell)
        } else {
            Err(Error::Outside(cell))
        }
    }

    /// The next place in reading order, whether or not it holds a cell.
    #[inline]
    fn slot_after(&self, cell: Cell) -> Option<Cell> {
        let next = match cell.shifted(1, 0) {
            next if next.x() < self.columns() => next,
            _ => Cell::new(0, cell.y().checked_add(1)?),
        };
        (next.y() < self.rows()).then_some(next)
    }

    fn slot_before(&self, cell: Cell) -> Option<Cell> {
        match cell.x() {
            0 => Some(Cell::new(
                self.columns().checked_sub(1)?,
                cell.y().checked_sub(1)?,
            )),
            _ => Some(cell.shifted(-1, 0)),
        }
    }

    #[inline]
    fn cell_after(&self, mut cell: Cell) -> Option<Cell> {
        loop {
            cell = self.slot_after(cell)?;
            if self.has(cell) {
                return Some(cell);
            }
        }
    }

    fn first_cell(&self) -> Option<Cell> {
        let origin = Cell::default();
        if self.has(origin) {
            Some(origin)
        } else {
            self.cell_after(origin)
        }
    }

    fn cell_count(&self) -> u32 {
        self.cells().fold(0, |count, _| count.wrapping_add(1))
    }

    fn degree(&self, cell: Cell) -> u32 {
        let mut degree = 0_u32;
        self.offer_neighbours(cell, &mut Each(|_| degree = degree.wrapping_add(1)));
        degree
    }
}

impl<G: Graph + ?Sized> Bounds for G {}

/// The methods of a [`Graph`] that has the same cells and moves as one of its fields.
macro_rules! same_graph_as {
    ($field:tt) => {
        #[inline]
        fn columns(&self) -> u16 {
            self.$field.columns()
        }

        #[inline]
        fn rows(&self) -> u16 {
            self.$field.rows()
        }

        #[inline]
        fn contains(&self, cell: Cell) -> bool {
            self.$field.contains(cell)
        }

        #[inline]
        fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
            self.$field.neighbours(cell, visit);
        }

        #[inline]
        fn is_known_two_way(&self, internal: crate::graph::Internal) -> bool {
            self.$field.is_known_two_way(internal)
        }

        #[inline(always)]
        fn offer_neighbours(&self, cell: Cell, visitor: &mut impl crate::graph::Visitor) {
            self.$field.offer_neighbours(cell, visitor);
        }
    };
}

pub(crate) use same_graph_as;

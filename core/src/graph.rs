//! What searches need to know about a map.

use crate::ways::{Each, Visitor};
use crate::{Cell, Direction, Error, MAX_CELLS};

/// A map: cells, the moves between them, and what those cost. Every search takes one.
///
/// Grids, mazes, tiles and gardens are maps, and so is a reference to any map. A tile map of your
/// own needs three methods:
///
/// ```
/// use hedgerow_core::{Cell, Graph, Sizes, shortest_path};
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
/// let mut scratch = [0; Sizes::new(4, 3).search_words()];
/// let path = shortest_path(&level, Cell::new(0, 0), Cell::new(3, 0), &mut scratch)?;
/// assert_eq!(path.map(|path| path.moves()), Some(7));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
///
/// For doors or portals, override [`neighbours`](Self::neighbours) too. For mud or hills, override
/// [`cost`](Self::cost). For diagonal moves, see [`TileMoves`](crate::terrain::TileMoves).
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

    /// The cost of the move from `from` to its neighbour `to`, or `None` if that move cannot be
    /// made in this direction. A cost of 0 gives [`Error::BadCost`].
    ///
    /// Only the searches in [`terrain`](crate::terrain) ask. The others count moves.
    ///
    /// ```
    /// use hedgerow_core::terrain::cheapest_path;
    /// use hedgerow_core::{Cell, Graph, Sizes};
    ///
    /// struct Hill([u32; 4]);
    ///
    /// impl Graph for Hill {
    ///     fn columns(&self) -> u16 { 4 }
    ///     fn rows(&self) -> u16 { 1 }
    ///     fn contains(&self, _: Cell) -> bool { true }
    ///     fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
    ///         let climb = self.0[to.index(4)].saturating_sub(self.0[from.index(4)]);
    ///         (climb < 5).then_some(1 + climb) // A cliff can only be jumped down.
    ///     }
    /// }
    ///
    /// let (hill, mut scratch) = (Hill([0, 2, 6, 0]), [0; Sizes::new(4, 1).route_words()]);
    /// let (west, east) = (Cell::new(0, 0), Cell::new(3, 0));
    /// assert_eq!(cheapest_path(&hill, west, east, &mut scratch)?.unwrap().cost(), 9);
    /// assert!(cheapest_path(&hill, east, west, &mut scratch)?.is_none());
    /// # Ok::<(), hedgerow_core::Error>(())
    /// ```
    #[inline]
    fn cost(&self, _from: Cell, _to: Cell) -> Option<u32> {
        Some(1)
    }

    /// A guess at the cost from `from` to `goal`, which steers A*. The default of 0 is always safe.
    ///
    /// It must be 0 at the goal, and no move may lower it by more than that move costs. A search
    /// that meets a move which does gives [`Error::BadCost`].
    #[inline]
    fn estimate(&self, _from: Cell, _goal: Cell) -> u32 {
        0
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

    /// Whether every move is certain to cost 1, so that a plain queue keeps cells in order.
    #[doc(hidden)]
    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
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

    /// What to tell of a job's `error`. A sound map can seem one-way once the scratch is overwritten.
    #[cold]
    fn true_cause(&self, error: Error) -> Error {
        let all_round = |cell, test: &dyn Fn(Cell) -> bool| {
            let mut holds = true;
            self.offer_neighbours(cell, &mut Each(|next| holds &= test(next)));
            holds
        };
        let is_two_way = |cell| all_round(cell, &|next| !all_round(next, &|back| back != cell));
        if error == Error::OneWay && self.cells().all(is_two_way) {
            return Error::Disturbed;
        }
        error
    }

    fn degree(&self, cell: Cell) -> u32 {
        let mut degree = 0_u32;
        self.offer_neighbours(cell, &mut Each(|_| degree = degree.wrapping_add(1)));
        degree
    }
}

impl<G: Graph + ?Sized> Bounds for G {}

/// The methods of a [`Graph`] that has the same columns and rows as another.
macro_rules! same_size_as {
    (|$this:ident| $other:expr) => {
        #[inline]
        fn columns(&$this) -> u16 {
            $other.columns()
        }

        #[inline]
        fn rows(&$this) -> u16 {
            $other.rows()
        }
    };
}

/// The methods of a [`Graph`] that has the same cells and moves as another, whatever they cost.
macro_rules! same_moves_as {
    (|$this:ident| $other:expr) => {
        crate::graph::same_size_as!(|$this| $other);

        #[inline]
        fn contains(&$this, cell: Cell) -> bool {
            $other.contains(cell)
        }

        #[inline]
        fn neighbours(&$this, cell: Cell, visit: impl FnMut(Cell)) {
            $other.neighbours(cell, visit);
        }

        #[inline]
        fn is_known_two_way(&$this, internal: crate::graph::Internal) -> bool {
            $other.is_known_two_way(internal)
        }

        #[inline]
        fn blocked_bits(&$this, internal: crate::graph::Internal) -> Option<&[u8]> {
            $other.blocked_bits(internal)
        }

        #[inline(always)]
        fn offer_neighbours(&$this, cell: Cell, visitor: &mut impl crate::ways::Visitor) {
            $other.offer_neighbours(cell, visitor);
        }
    };
}

/// The methods of a [`Graph`] whose moves cost what they do in another.
macro_rules! same_costs_as {
    (|$this:ident| $other:expr) => {
        #[inline]
        fn cost(&$this, from: Cell, to: Cell) -> Option<u32> {
            $other.cost(from, to)
        }

        #[inline]
        fn estimate(&$this, from: Cell, goal: Cell) -> u32 {
            $other.estimate(from, goal)
        }

        #[inline]
        fn has_unit_costs(&$this, internal: crate::graph::Internal) -> bool {
            $other.has_unit_costs(internal)
        }
    };
}

pub(crate) use {same_costs_as, same_moves_as, same_size_as};

impl<G: Graph + ?Sized> Graph for &G {
    same_moves_as!(|self| (**self));
    same_costs_as!(|self| (**self));
}

impl<G: Graph + ?Sized> Graph for &mut G {
    same_moves_as!(|self| (**self));
    same_costs_as!(|self| (**self));
}

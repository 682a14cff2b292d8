//! Eller's algorithm: finish one row at a time, knowing only which of its cells are joined.

use rand_core::Rng;

use super::{Carve, Change};
use crate::error::require;
use crate::graph::Bounds;
use crate::grid::{Shape, Side};
use crate::partition::Partition;
use crate::{Cell, Error, Grid};

/// A word for each column.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.columns as usize
}

/// Which walls of a cell in an [`Endless`] maze are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Openings {
    /// The cell's column.
    pub x: u16,
    /// Whether it leads to the cell on its right.
    pub east: bool,
    /// Whether it leads to the cell below it, in the next row.
    pub south: bool,
}

/// Settles one cell. A group must go on downward, or in the last row to the right.
#[inline]
fn settle(
    groups: &mut Partition<'_>,
    x: u16,
    columns: u16,
    is_last_row: bool,
    rng: &mut impl Rng,
) -> Openings {
    let coins = rng.next_u32();
    let right = x.wrapping_add(1);
    let must_join = is_last_row && groups.is_alone(x);
    let east = right < columns && !groups.are_joined(x, right) & (must_join | (coins >> 31 != 0));
    if east {
        groups.join(x, right);
    }
    // Three in five, so that there are about as many passages down as across.
    let south = !is_last_row && groups.is_alone(x) | (coins & 0xFFFF >= 0x9999);
    if !south {
        groups.isolate(x);
    }
    Openings { x, east, south }
}

#[derive(Clone, Debug)]
pub(super) struct Eller {
    next: Option<Cell>,
    /// A step opens one wall, so a cell's second waits here.
    to_open_south: Option<Cell>,
}

impl Carve for Eller {
    fn start(grid: &impl Grid, scratch: &mut [u32], _: &mut impl Rng) -> Self {
        Partition(scratch).separate_all(grid.columns());
        Self {
            next: grid.first_cell(),
            to_open_south: None,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        if let Some(cell) = self.to_open_south.take() {
            return Some(Change::Open(cell, Side::SOUTH));
        }
        let cell = self.next?;
        self.next = grid.slot_after(cell);
        let is_last_row = cell.y().wrapping_add(1) == grid.rows();
        let open = settle(
            &mut Partition(scratch),
            cell.x(),
            grid.columns(),
            is_last_row,
            rng,
        );
        self.to_open_south = open.south.then_some(cell);
        Some(if open.east {
            Change::Open(cell, Side::EAST)
        } else {
            Change::None
        })
    }
}

/// A square maze of any length, made row by row in one word a column.
///
/// It is [`Algorithm::Eller`](crate::Algorithm::Eller) with no stored maze: the same generator
/// gives the same rows. The rows so far have no loops, and the last row joins them all up.
///
/// ```
/// use hedgerow_core::carve::Endless;
/// use hedgerow_core::SeededRng;
///
/// let mut rng = SeededRng::new(3);
/// let mut maze = Endless::new(8, [0; 8])?;
/// for _ in 0..1000 {
///     let mut ways_down = 0;
///     maze.next_row(&mut rng, |cell| ways_down += u32::from(cell.south));
///     assert!(ways_down > 0);
/// }
/// maze.last_row(&mut rng, |cell| assert!(!cell.south));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Endless<S> {
    columns: u16,
    scratch: S,
}

impl<S: AsMut<[u32]>> Endless<S> {
    /// Starts a maze that is `columns` wide. `scratch` may hold anything.
    ///
    /// # Errors
    /// [`Error::Empty`], or [`Error::BufferTooSmall`] under one word a column.
    pub fn new(columns: u16, mut scratch: S) -> Result<Self, Error> {
        if columns == 0 {
            return Err(Error::Empty);
        }
        require(scratch.as_mut(), columns.into())?;
        Partition(scratch.as_mut()).separate_all(columns);
        Ok(Self { columns, scratch })
    }

    /// Calls `visit` with each cell of the next row, from the left.
    pub fn next_row(&mut self, rng: &mut impl Rng, visit: impl FnMut(Openings)) {
        self.row(false, rng, visit);
    }

    /// Ends the maze with a row that makes it perfect.
    pub fn last_row(mut self, rng: &mut impl Rng, visit: impl FnMut(Openings)) {
        self.row(true, rng, visit);
    }

    fn row(&mut self, is_last: bool, rng: &mut impl Rng, mut visit: impl FnMut(Openings)) {
        let mut groups = Partition(self.scratch.as_mut());
        for x in 0..self.columns {
            visit(settle(&mut groups, x, self.columns, is_last, rng));
        }
    }
}

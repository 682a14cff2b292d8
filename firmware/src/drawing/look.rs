//! What the program says of each cell.

use hedgerow_core::Cell;

/// How one cell is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CellLook<C> {
    /// As the style says.
    #[default]
    Plain,
    /// With its floor in this colour. On a tile map, this colours a blocked tile too.
    Color(C),
    /// Not at all, as in darkness: no floor, path or marker, and only the walls that it shares
    /// with a cell that is shown.
    Hidden,
}

/// Gives each cell its look. Any `Fn(Cell) -> CellLook<C>` does.
pub trait CellLooks<C> {
    /// The look of `cell`.
    fn look(&self, cell: Cell) -> CellLook<C>;
}

impl<C, F: Fn(Cell) -> CellLook<C>> CellLooks<C> for F {
    #[inline]
    fn look(&self, cell: Cell) -> CellLook<C> {
        self(cell)
    }
}

/// Leaves every cell plain.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AllPlain;

impl<C> CellLooks<C> for AllPlain {
    #[inline]
    fn look(&self, _: Cell) -> CellLook<C> {
        CellLook::Plain
    }
}

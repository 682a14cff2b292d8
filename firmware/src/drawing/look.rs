//! What the program says of each cell.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::Cell;
use hedgerow_core::sight::Visibility;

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
    /// Dimly, as a place that is out of sight: with every other pixel left out, or with its walls
    /// in the style's [remembered colour](crate::MazeStyle::with_remembered_color).
    Remembered,
}

/// To draw a [`Fog`](hedgerow_core::sight::Fog), pass `|cell| fog.at(cell).into()` to `with_cells`.
impl<C> From<Visibility> for CellLook<C> {
    fn from(visibility: Visibility) -> Self {
        match visibility {
            Visibility::Unseen => Self::Hidden,
            Visibility::Remembered => Self::Remembered,
            Visibility::Visible => Self::Plain,
        }
    }
}

impl<C> CellLook<C> {
    pub(super) fn visibility(&self) -> Visibility {
        match self {
            Self::Hidden => Visibility::Unseen,
            Self::Remembered => Visibility::Remembered,
            Self::Plain | Self::Color(_) => Visibility::Visible,
        }
    }
}

/// Gives each cell its look. Any `Fn(Cell) -> CellLook<C>` does.
pub trait CellLooks<C> {
    /// If no look is ever [`Remembered`](CellLook::Remembered), `false` leaves out the code that dims.
    const DIMS: bool = true;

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

/// Looks of which none is [`Remembered`](CellLook::Remembered).
pub(crate) struct Undimmed<F>(pub F);

impl<C, F: Fn(Cell) -> CellLook<C>> CellLooks<C> for Undimmed<F> {
    const DIMS: bool = false;

    #[inline]
    fn look(&self, cell: Cell) -> CellLook<C> {
        self.0(cell)
    }
}

impl<C> CellLooks<C> for AllPlain {
    const DIMS: bool = false;

    #[inline]
    fn look(&self, _: Cell) -> CellLook<C> {
        CellLook::Plain
    }
}

/// Gives cells their images. Any `Fn(Cell) -> Option<impl ImageDrawable>` does.
pub trait CellImages<C> {
    /// What is drawn.
    type Image: ImageDrawable<Color = C>;

    /// The image of `cell`, if it has one.
    fn image(&self, cell: Cell) -> Option<Self::Image>;
}

impl<I: ImageDrawable, F: Fn(Cell) -> Option<I>> CellImages<I::Color> for F {
    type Image = I;

    #[inline]
    fn image(&self, cell: Cell) -> Option<I> {
        self(cell)
    }
}

/// The images of a drawing that has none.
impl<C: PixelColor> CellImages<C> for AllPlain {
    type Image = NoImage<C>;

    #[inline]
    fn image(&self, _: Cell) -> Option<NoImage<C>> {
        None
    }
}

/// A type with no values, so that no code is linked to draw one.
pub struct NoImage<C>(core::convert::Infallible, core::marker::PhantomData<C>);

impl<C> OriginDimensions for NoImage<C> {
    fn size(&self) -> Size {
        match self.0 {}
    }
}

impl<C: PixelColor> ImageDrawable for NoImage<C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, _: &mut D) -> Result<(), D::Error> {
        match self.0 {}
    }

    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        _: &mut D,
        _: &Rectangle,
    ) -> Result<(), D::Error> {
        match self.0 {}
    }
}

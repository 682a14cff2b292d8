//! One changed area of the picture.

use core::fmt;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::Theme;
use crate::paint::Tile;

/// A rectangle of the app's picture that has changed, with its pixels.
///
/// Draw it on a `DrawTarget`, or send its [`colors`](Self::colors) any other way.
#[derive(Clone, Copy)]
pub struct Patch<'a, C> {
    pub(crate) tile: &'a Tile,
    pub(crate) theme: &'a Theme<C>,
    pub(crate) ends_frame: bool,
}

impl Patch<'_, ()> {
    /// No patch has more pixels than this.
    pub const MAX_PIXELS: usize = (Tile::SIZE.width * Tile::SIZE.height) as usize;
}

impl<C: PixelColor> Patch<'_, C> {
    /// Where it lies on the display.
    pub fn area(&self) -> Rectangle {
        self.tile.area()
    }

    /// Its pixels, row by row from the top left.
    #[inline]
    pub fn colors(&self) -> impl ExactSizeIterator<Item = C> {
        let theme = self.theme;
        self.tile.inks().iter().map(move |&ink| theme.color_of(ink))
    }

    /// Whether it is the last patch of a frame, and so the time to flush a driver's buffer.
    pub fn ends_frame(&self) -> bool {
        self.ends_frame
    }
}

impl<C: PixelColor> Drawable for Patch<'_, C> {
    type Color = C;
    type Output = ();

    #[inline(never)] // Gives the loop over pixels the registers to itself.
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        target.fill_contiguous(&self.area(), self.colors())
    }
}

impl<C> fmt::Debug for Patch<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Patch")
            .field("area", &self.tile.area())
            .finish_non_exhaustive()
    }
}

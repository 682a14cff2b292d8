//! How the app's picture reaches a display.
//!
//! The app keeps no frame buffer. It hands out each changed area as a [`Patch`], and everything
//! else is built on that:
//!
//! | The driver is | Wrap it in | Call |
//! |---|---|---|
//! | an embedded-graphics `DrawTarget` | [`Panel`] | [`Runner::poll`](crate::Runner::poll) |
//! | async | a type of yours that implements [`AsyncPanel`] | [`Runner::poll_async`](crate::Runner::poll_async) |
//! | anything else | nothing | [`App::next_patch`](crate::App::next_patch) |

mod panel;
mod patch;

use embedded_graphics::prelude::*;

use crate::Theme;
pub use panel::{Calls, Panel};
pub use patch::Patch;

/// A [`Panel`] or an [`AsyncPanel`]: what a [`Runner`](crate::Runner) lays the app out for.
pub trait AnyPanel {
    /// Its size and shape.
    fn outline(&self) -> (Size, DisplayShape);
}

impl<D: DrawTarget, C> AnyPanel for Panel<D, C> {
    fn outline(&self) -> (Size, DisplayShape) {
        (self.driver.display.bounding_box().size, self.shape)
    }
}

impl<P: AsyncPanel> AnyPanel for P {
    fn outline(&self) -> (Size, DisplayShape) {
        (self.size(), self.shape())
    }
}

/// The part of a display's pixels that can be seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DisplayShape {
    /// All of them.
    #[default]
    Rectangle,
    /// The largest circle that fits, as on a GC9A01.
    Round,
}

/// A display with an async driver. The porting guide has a whole example.
#[expect(async_fn_in_trait, reason = "a board's executor needs no `Send`")]
pub trait AsyncPanel {
    /// The type of a pixel.
    type Color: PixelColor;
    /// Any type. After an error, the runner calls [`init`](Self::init) until it succeeds.
    type Error;

    /// The width and height in pixels.
    fn size(&self) -> Size;

    /// The colours to draw in.
    fn theme(&self) -> Theme<Self::Color>;

    /// Whether the corners can be seen.
    fn shape(&self) -> DisplayShape {
        DisplayShape::Rectangle
    }

    /// Makes the display ready: before the first patch, and again after any error.
    async fn init(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Draws one patch. A driver with a buffer should flush it when the patch
    /// [ends a frame](Patch::ends_frame).
    async fn show(&mut self, patch: Patch<'_, Self::Color>) -> Result<(), Self::Error>;

    /// Learns whether the display is there, twice a second while the picture is still. By default it
    /// shows `pixel`, which ends no frame. A driver with a buffer should send any short command instead.
    async fn check(&mut self, pixel: Patch<'_, Self::Color>) -> Result<(), Self::Error> {
        self.show(pixel).await
    }
}

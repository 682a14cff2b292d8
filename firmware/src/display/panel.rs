//! A blocking display driver, with the calls that `DrawTarget` lacks.

use core::fmt;

use embedded_graphics::prelude::*;

use super::{DisplayShape, Patch};
use crate::Theme;

/// A display driver, with its theme and the calls that [`DrawTarget`] lacks.
///
/// A call may capture a bus or a delay, and may fail with an error of any type.
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use hedgerow_firmware::{Panel, Theme};
/// # type Oled = MockDisplay<BinaryColor>;
/// # fn init(_: &mut Oled, _: &mut u32) -> Result<(), u8> { Ok(()) }
/// # fn flush(_: &mut Oled) -> Result<(), u8> { Ok(()) }
/// # let (oled, mut delay) = (Oled::new(), 0);
///
/// let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
/// let panel = Panel::new(oled, theme).on_init(|oled| init(oled, &mut delay)).on_frame(flush);
/// ```
pub struct Panel<D: DrawTarget, C = ()> {
    pub(crate) driver: Driver<D, C>,
    pub(crate) theme: Theme<D::Color>,
    pub(crate) shape: DisplayShape,
}

impl<D: DrawTarget> Panel<D> {
    /// A display that is ready for use, and shows at once what is drawn on it.
    pub fn new(display: D, theme: Theme<D::Color>) -> Self {
        Self {
            driver: Driver { display, calls: () },
            theme,
            shape: DisplayShape::Rectangle,
        }
    }
}

impl<D: DrawTarget, C: Calls<D>> Panel<D, C> {
    /// Calls `init` before the first drawing, and again after any error until it succeeds.
    #[must_use]
    pub fn on_init<E>(self, init: impl FnMut(&mut D) -> Result<(), E>) -> Panel<D, impl Calls<D>> {
        self.on(Moment::Init, init)
    }

    /// Calls `flush` once a frame is drawn. This is right for any driver with a buffer of its own.
    #[must_use]
    pub fn on_frame<E>(
        self,
        flush: impl FnMut(&mut D) -> Result<(), E>,
    ) -> Panel<D, impl Calls<D>> {
        self.on(Moment::Frame, flush)
    }

    /// Calls `flush` after each changed area. That sends fewer bytes with a driver that flushes only
    /// what changed, such as `ssd1306`, but is far slower with one that sends it all.
    #[must_use]
    pub fn on_patch<E>(
        self,
        flush: impl FnMut(&mut D) -> Result<(), E>,
    ) -> Panel<D, impl Calls<D>> {
        self.on(Moment::Patch, flush)
    }

    /// Calls `check` twice a second while the picture is still, to learn whether the display is there.
    ///
    /// Without it, the check is a patch of one pixel that ends no frame. That never reaches a display
    /// which is flushed [`on_frame`](Self::on_frame), so give such a one any short command.
    #[must_use]
    pub fn on_check<E>(
        self,
        check: impl FnMut(&mut D) -> Result<(), E>,
    ) -> Panel<D, impl Calls<D>> {
        self.on(Moment::Check, check)
    }

    /// Lays the app out for a display that is not a rectangle.
    #[must_use]
    pub fn with_shape(self, shape: DisplayShape) -> Self {
        Self { shape, ..self }
    }

    /// The driver, for calls such as setting the brightness.
    pub fn display_mut(&mut self) -> &mut D {
        &mut self.driver.display
    }

    fn on<F>(self, moment: Moment, call: F) -> Panel<D, (Moment, F, C)> {
        let Driver { display, calls } = self.driver;
        Panel {
            driver: Driver {
                display,
                calls: (moment, call, calls),
            },
            theme: self.theme,
            shape: self.shape,
        }
    }
}

impl<D: DrawTarget, C> fmt::Debug for Panel<D, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Panel").finish_non_exhaustive()
    }
}

/// When a call is made. Other crates cannot name this, so only a [`Panel`] makes [`Calls`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Init,
    Patch,
    Frame,
    Check,
}

/// The calls that a [`Panel`] was given. A function that takes any panel asks for
/// `Panel<D, impl Calls<D>>`.
pub trait Calls<D> {
    /// Whether the call for `moment` succeeded, if there is one.
    #[doc(hidden)]
    fn make(&mut self, moment: Moment, display: &mut D) -> Option<bool>;
}

impl<D> Calls<D> for () {
    fn make(&mut self, _: Moment, _: &mut D) -> Option<bool> {
        None
    }
}

#[doc(hidden)]
impl<D, E, F: FnMut(&mut D) -> Result<(), E>, C: Calls<D>> Calls<D> for (Moment, F, C) {
    fn make(&mut self, moment: Moment, display: &mut D) -> Option<bool> {
        let (own_moment, call, earlier) = self;
        if moment == *own_moment {
            Some(call(display).is_ok())
        } else {
            earlier.make(moment, display)
        }
    }
}

pub(crate) struct Driver<D, C> {
    pub display: D,
    calls: C,
}

/// Each says whether the display answered.
impl<D: DrawTarget, C: Calls<D>> Driver<D, C> {
    pub fn init(&mut self) -> bool {
        self.make(Moment::Init).unwrap_or(true)
    }

    pub fn show(&mut self, patch: Patch<'_, D::Color>) -> bool {
        patch.draw(&mut self.display).is_ok()
            && self.make(Moment::Patch).unwrap_or(true)
            && (!patch.ends_frame() || self.make(Moment::Frame).unwrap_or(true))
    }

    pub fn check(&mut self, pixel: Patch<'_, D::Color>) -> bool {
        self.make(Moment::Check).unwrap_or_else(|| self.show(pixel))
    }

    fn make(&mut self, moment: Moment) -> Option<bool> {
        self.calls.make(moment, &mut self.display)
    }
}

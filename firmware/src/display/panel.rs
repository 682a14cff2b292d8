//! A blocking display driver, with the calls that `DrawTarget` lacks.

use core::fmt;

use embedded_graphics::prelude::*;

use super::{DisplayShape, Patch};
use crate::Theme;

type Hook<D, E> = fn(&mut D) -> Result<(), E>;

/// A display driver, with its theme and the calls that [`DrawTarget`] lacks.
///
/// `I` and `F` are the errors of its init and flush calls, which may be of any type.
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use hedgerow_firmware::{Panel, Theme};
/// # type Oled = MockDisplay<BinaryColor>;
/// # fn init(_: &mut Oled) -> Result<(), u8> { Ok(()) }
/// # fn flush(_: &mut Oled) -> Result<(), u8> { Ok(()) }
/// # let oled = Oled::new();
///
/// let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
/// let panel = Panel::new(oled, theme).on_init(init).on_frame(flush);
/// ```
pub struct Panel<D: DrawTarget, I = <D as DrawTarget>::Error, F = <D as DrawTarget>::Error> {
    pub(crate) driver: Driver<D, I, F>,
    pub(crate) theme: Theme<D::Color>,
    pub(crate) shape: DisplayShape,
}

pub(crate) struct Driver<D, I, F> {
    pub display: D,
    init: Hook<D, I>,
    flush: Hook<D, F>,
    flushes_each_patch: bool,
}

impl<D: DrawTarget> Panel<D> {
    /// A display that is ready for use, and shows at once what is drawn on it.
    pub fn new(display: D, theme: Theme<D::Color>) -> Self {
        let driver = Driver {
            display,
            init: |_| Ok(()),
            flush: |_| Ok(()),
            flushes_each_patch: false,
        };
        Self {
            driver,
            theme,
            shape: DisplayShape::Rectangle,
        }
    }

    /// [`on_init`](Self::on_init) for a call that fails as drawing does. A closure then need not
    /// name its error.
    #[must_use]
    pub fn with_init(self, init: fn(&mut D) -> Result<(), D::Error>) -> Self {
        self.on_init(init)
    }

    /// The same for [`on_frame`](Self::on_frame).
    #[must_use]
    pub fn with_flush(self, flush: fn(&mut D) -> Result<(), D::Error>) -> Self {
        self.on_frame(flush)
    }
}

impl<D: DrawTarget, I, F> Panel<D, I, F> {
    /// Calls `init` before the first drawing, and again after any error until it succeeds.
    #[must_use]
    pub fn on_init<E>(self, init: fn(&mut D) -> Result<(), E>) -> Panel<D, E, F> {
        let Self {
            driver:
                Driver {
                    display,
                    flush,
                    flushes_each_patch,
                    ..
                },
            theme,
            shape,
        } = self;
        Panel {
            driver: Driver {
                display,
                init,
                flush,
                flushes_each_patch,
            },
            theme,
            shape,
        }
    }

    /// Calls `flush` once a frame is drawn. This is right for any driver with a buffer of its own.
    #[must_use]
    pub fn on_frame<E>(self, flush: fn(&mut D) -> Result<(), E>) -> Panel<D, I, E> {
        let Self {
            driver: Driver { display, init, .. },
            theme,
            shape,
        } = self;
        Panel {
            driver: Driver {
                display,
                init,
                flush,
                flushes_each_patch: false,
            },
            theme,
            shape,
        }
    }

    /// Calls `flush` after each changed area instead. That sends fewer bytes with a driver that
    /// flushes only what changed, such as `ssd1306`, but is far slower with one that sends it all.
    #[must_use]
    pub fn on_patch<E>(self, flush: fn(&mut D) -> Result<(), E>) -> Panel<D, I, E> {
        let mut panel = self.on_frame(flush);
        panel.driver.flushes_each_patch = true;
        panel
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
}

impl<D: DrawTarget, I, F> Driver<D, I, F> {
    /// Whether the display answered.
    pub fn init(&mut self) -> bool {
        (self.init)(&mut self.display).is_ok()
    }

    /// Whether the display took the patch.
    pub fn show(&mut self, patch: Patch<'_, D::Color>) -> bool {
        let needs_flush = self.flushes_each_patch || patch.ends_frame();
        patch.draw(&mut self.display).is_ok()
            && (!needs_flush || (self.flush)(&mut self.display).is_ok())
    }
}

impl<D: DrawTarget, I, F> fmt::Debug for Panel<D, I, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Panel").finish_non_exhaustive()
    }
}

//! What every board's main loop does: buttons, seeding, drawing, retries and logs.

use core::fmt::{self, Debug};

use embedded_graphics::prelude::*;

use crate::{App, Theme, area::rect, input::Keypad, log};

/// The seed that `HEDGEROW_SEED` fixed at build time, if it did.
const FIXED_SEED: Option<u64> = match option_env!("HEDGEROW_SEED") {
    Some(digits) if !digits.is_empty() => match u64::from_str_radix(digits, 10) {
        Ok(seed) => Some(seed),
        Err(_) => panic!("HEDGEROW_SEED must be a whole number from 0 to 18446744073709551615"),
    },
    _ => None,
};

/// How often a lost display is tried again, and a quiet one is checked.
const CHECK_MS: u32 = 500;

type Hook<D> = fn(&mut D) -> Result<(), <D as DrawTarget>::Error>;

/// A display driver, with its theme and the calls that [`DrawTarget`] lacks.
pub struct Panel<D: DrawTarget> {
    display: D,
    theme: Theme<D::Color>,
    init: Hook<D>,
    flush: Hook<D>,
}

impl<D: DrawTarget> Panel<D> {
    /// A display that is ready for use, and shows at once what is drawn on it.
    pub fn new(display: D, theme: Theme<D::Color>) -> Self {
        Self {
            display,
            theme,
            init: |_| Ok(()),
            flush: |_| Ok(()),
        }
    }

    /// Calls `init` before the first drawing, and again after any error until it succeeds.
    #[must_use]
    pub fn with_init(self, init: fn(&mut D) -> Result<(), D::Error>) -> Self {
        Self { init, ..self }
    }

    /// Calls `flush` after drawing each changed area, for a driver with a buffer of its own.
    #[must_use]
    pub fn with_flush(self, flush: fn(&mut D) -> Result<(), D::Error>) -> Self {
        Self { flush, ..self }
    }

    /// The driver, for calls such as setting the brightness.
    pub fn display_mut(&mut self) -> &mut D {
        &mut self.display
    }
}

impl<D: DrawTarget> Debug for Panel<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Panel").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Untried,
    Up,
    Lost,
}

/// Runs the [`App`] on a board, which has only to read its clock and its buttons.
///
/// It debounces and repeats the buttons, mixes their timing into the seed, and keeps trying a
/// display that fails. With the `defmt` feature it logs errors, and the settings of each maze.
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use hedgerow_firmware::{Panel, Runner, Theme};
/// # let mut display = MockDisplay::new();
/// # display.set_allow_overdraw(true);
/// # let (entropy, milliseconds, buttons_held) = (7, 0..100, || [false; 5]);
///
/// let mut panel = Panel::new(display, Theme::mono(BinaryColor::Off, BinaryColor::On));
/// let mut runner = Runner::new(&panel, entropy);
/// for now in milliseconds {
///     while runner.poll(&mut panel, now, buttons_held()) {}
/// }
/// ```
#[derive(Debug)]
pub struct Runner {
    link: Link,
    last_check: u32,
    keypad: Keypad,
    app: App,
}

impl Runner {
    /// Starts the app at the size of `panel`, seeded by `entropy`.
    ///
    /// If the environment variable `HEDGEROW_SEED` was set at build time, that is the seed, and
    /// neither `entropy` nor the timing of buttons changes it.
    #[inline(always)] // Lets the app be built in its final place, not copied there through the stack.
    pub fn new<D: DrawTarget>(panel: &Panel<D>, entropy: u64) -> Self {
        let size = panel.display.bounding_box().size;
        let seed = FIXED_SEED.unwrap_or(entropy);
        log!(
            info,
            "hedgerow on {=u32}x{=u32} pixels, seed {=u64}",
            size.width,
            size.height,
            seed
        );
        Self {
            app: App::new(size, seed),
            keypad: Keypad::default(),
            link: Link::Untried,
            last_check: 0,
        }
    }

    /// Reads the buttons, then advances the app by a frame or draws one tile.
    ///
    /// `now_ms` may wrap round. `held` says which buttons are down, in the order of
    /// [`Button::ALL`](crate::Button::ALL).
    ///
    /// Returns `true` if it drew, and should be called again at once. Otherwise the board may
    /// sleep for a millisecond.
    #[inline(never)] // In a caller's large stack frame, the code would grow.
    pub fn poll<D: DrawTarget>(
        &mut self,
        panel: &mut Panel<D>,
        now_ms: u32,
        held: [bool; 5],
    ) -> bool {
        for button in self.keypad.sample(now_ms, held) {
            if FIXED_SEED.is_none() {
                self.app.stir(now_ms);
            }
            log!(debug, "button {}", button);
            // A screen that this press opens must not inherit frames that the last one missed.
            self.app.skip_to(now_ms);
            self.app.press(button);
        }
        // A half-drawn frame is finished first, or a slow display would tear.
        if self.link != Link::Up || self.app.damage().is_empty() {
            self.app.tick(now_ms);
        }
        self.refresh(panel, now_ms).unwrap_or_else(|_| {
            if self.link != Link::Lost {
                log!(error, "no answer from the display; retrying");
            }
            (self.link, self.last_check) = (Link::Lost, now_ms);
            false
        })
    }

    fn refresh<D: DrawTarget>(
        &mut self,
        panel: &mut Panel<D>,
        now_ms: u32,
    ) -> Result<bool, D::Error> {
        if self.link == Link::Untried || now_ms.wrapping_sub(self.last_check) >= CHECK_MS {
            self.last_check = now_ms;
            if self.link == Link::Up {
                // Only a write shows that a display has gone, and it comes back blank.
                self.app.damage().add(rect(0, 0, 1, 1));
            } else {
                (panel.init)(&mut panel.display)?;
                log!(info, "display ready");
                self.link = Link::Up;
                self.app.invalidate();
            }
        }
        if self.link == Link::Up
            && let Some(area) = self.app.damage().take()
        {
            self.app.draw_tile(area, &mut panel.display, &panel.theme)?;
            (panel.flush)(&mut panel.display)?;
            return Ok(true);
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::BinaryColor;

    use super::*;
    use crate::{Button, test_display::TestDisplay};

    /// The picture after two seconds, with `presses` from the time `start`.
    fn run(presses: &[Button], start: u32, calls_left: Option<usize>) -> TestDisplay<BinaryColor> {
        let mut display = TestDisplay::new(Size::new(128, 64));
        (display.calls_left, display.is_on) = (calls_left, false);
        let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
        let mut panel = Panel::new(display, theme)
            .with_init(TestDisplay::init)
            .with_flush(TestDisplay::call);
        let mut runner = Runner::new(&panel, 7);
        for time in 0..2000 {
            let pressed = presses.get(time as usize / 100).filter(|_| time % 100 < 50);
            runner.poll(
                &mut panel,
                start.wrapping_add(time),
                Button::ALL.map(|button| Some(&button) == pressed),
            );
        }
        panel.display
    }

    #[test]
    fn a_display_that_fails_at_any_call_ends_up_right() {
        let test_card = [Button::Up, Button::Select];
        let healthy = run(&test_card, 0, None);
        assert!(healthy.pixels.iter().all(Option::is_some));
        // Start-up, two full redraws with their flushes, and the first checks of a quiet display.
        for calls in 0..37 {
            let display = run(&test_card, u32::MAX - 300, Some(calls));
            assert_eq!(display.calls_left, None, "call {calls} never came");
            assert!(display.pixels == healthy.pixels, "failure at call {calls}");
        }
    }

    #[test]
    fn the_timing_of_buttons_changes_the_maze() {
        let level = |start| run(&[Button::Down, Button::Select], start, None).pixels;
        assert!(level(0) == level(0));
        assert!(level(0) != level(20));
    }
}

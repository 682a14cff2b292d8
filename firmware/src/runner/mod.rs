//! What every board's main loop does: buttons, seeding, drawing, retries and logs.

use embedded_graphics::prelude::*;
use embedded_storage::nor_flash::NorFlash;

use crate::display::{AnyPanel, AsyncPanel, Calls, Panel};
use crate::save::{self, Store};
use crate::{App, Button, Controls, Screens, input::Keypad, log};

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
/// A slow display is shown every few frames, so that the app still keeps time.
const MOST_FRAMES_UNSHOWN: u8 = 4;

/// About a second, on a board that sleeps between polls.
const POLLS_BETWEEN_LOADS: u16 = 1000;

/// What the display is wanted for next.
enum Job {
    Init,
    Show,
    /// Only a write shows that a display has gone, and it comes back blank.
    Check,
    /// Nothing, but the app has another frame to make up.
    CatchUp,
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Link {
    Untried,
    Up,
    Lost,
}

/// Runs the [`App`] on a board, which has only to read its clock and its buttons.
///
/// It debounces the buttons, mixes their timing into the seed, and keeps trying a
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
    frames_unshown: u8,
    /// `None` once the store has been read.
    polls_until_load: Option<u16>,
    is_seed_fixed: bool,
    keypad: Keypad,
    app: App,
}

impl Runner {
    /// Starts the app at the size of `panel`, seeded by `entropy`.
    ///
    /// If the environment variable `HEDGEROW_SEED` was set at build time, that is the seed, and
    /// neither `entropy` nor the timing of buttons changes it.
    #[inline(always)] // Lets the app be built in its final place, not copied there through the stack.
    pub fn new(panel: &impl AnyPanel, entropy: u64) -> Self {
        let ((size, shape), seed) = (panel.outline(), FIXED_SEED.unwrap_or(entropy));
        log!(
            info,
            "hedgerow on {=u32}x{=u32} pixels, seed {=u64}",
            size.width,
            size.height,
            seed
        );
        Self {
            app: App::with_screens(size, shape, Screens::ALL, seed),
            is_seed_fixed: FIXED_SEED.is_some(),
            keypad: Keypad::default(),
            link: Link::Untried,
            last_check: 0,
            frames_unshown: 0,
            polls_until_load: Some(0),
        }
    }

    /// Puts only these screens in the menu. Call it straight after [`new`](Self::new), and the others
    /// take no flash.
    ///
    /// ```
    /// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
    /// use hedgerow_firmware::{Panel, Runner, Screen, Screens, Theme};
    /// # let panel = Panel::new(MockDisplay::<Rgb565>::new(), Theme::color());
    ///
    /// let mut runner = Runner::new(&panel, 7);
    /// runner.set_screens(Screens::only(&[Screen::PLAY]));
    /// ```
    #[inline(always)]
    pub fn set_screens(&mut self, screens: Screens) {
        self.app.set_screens(screens);
    }

    /// Suits the app to a board that has other controls than five buttons.
    #[inline(always)]
    pub fn set_controls(&mut self, controls: Controls) {
        self.app.set_controls(controls);
    }

    /// Keeps the timing of presses out of the seed, so that the board shows what the simulator does.
    pub fn fix_seed(&mut self) {
        self.is_seed_fixed = true;
    }

    /// Takes a reading of a touch screen, as [`App::touch`] does. Call it every 20 ms or sooner.
    pub fn touch(&mut self, now_ms: u32, place: Option<Point>) {
        if place.is_some() && !self.is_seed_fixed {
            self.app.stir(now_ms);
        }
        self.app.touch(place);
    }

    /// Reads the buttons, advances the app if a frame is due, and draws at most one patch.
    ///
    /// `now_ms` may wrap round. `held` says which buttons are down, in the order of
    /// [`Button::ALL`](crate::Button::ALL).
    ///
    /// Returns `true` if it should be called again at once. Otherwise the board may sleep for a
    /// millisecond.
    #[inline(never)] // In a caller's large stack frame, the code would grow.
    pub fn poll<D: DrawTarget>(
        &mut self,
        panel: &mut Panel<D, impl Calls<D>>,
        now_ms: u32,
        held: [bool; 5],
    ) -> bool {
        let Panel { driver, theme, .. } = panel;
        let has_answered = match self.next_job(now_ms, held) {
            Job::Init => Some(driver.init()),
            Job::Show => self.app.next_patch(theme).map(|patch| driver.show(patch)),
            Job::Check => self.app.one_pixel(theme).map(|pixel| driver.check(pixel)),
            Job::CatchUp => return true,
            Job::Rest => return false,
        };
        self.note_answer(has_answered != Some(false), now_ms)
    }

    /// [`poll`](Self::poll), for a display with an async driver.
    ///
    /// If the future is dropped before it is done, the display is started again and redrawn.
    pub async fn poll_async(
        &mut self,
        panel: &mut impl AsyncPanel,
        now_ms: u32,
        held: [bool; 5],
    ) -> bool {
        let (job, theme) = (self.next_job(now_ms, held), panel.theme());
        let patch = match job {
            Job::Init => None,
            Job::Show => self.app.next_patch(&theme),
            Job::Check => self.app.one_pixel(&theme),
            Job::CatchUp => return true,
            Job::Rest => return false,
        };
        // It stays untried if this future is dropped.
        let link = core::mem::replace(&mut self.link, Link::Untried);
        let has_answered = match (job, patch) {
            (Job::Init, _) => panel.init().await.is_ok(),
            (Job::Check, Some(pixel)) => panel.check(pixel).await.is_ok(),
            (_, Some(patch)) => panel.show(patch).await.is_ok(),
            (_, None) => true,
        };
        self.link = link;
        self.note_answer(has_answered, now_ms)
    }

    /// Keeps Play's progress in `store`. Call it before each poll.
    ///
    /// The first call loads the progress, and later ones save it once a win is on the display.
    /// If the store fails, that is logged and the game goes on. A flash that cannot be read is
    /// tried again now and then, and nothing is saved over it meanwhile.
    #[inline(never)] // Its stack is needed only here.
    pub fn keep_progress(&mut self, store: &mut Store<impl NorFlash>) {
        let outcome = match self.polls_until_load {
            Some(0) => {
                let outcome = store.load().map(|progress| self.app.restore(progress));
                self.polls_until_load =
                    (outcome == Err(save::Error::Flash)).then_some(POLLS_BETWEEN_LOADS);
                outcome
            }
            Some(polls) => return self.polls_until_load = Some(polls - 1),
            None if self.link == Link::Up && !self.app.damage().is_empty() => return,
            None => self
                .app
                .take_new_progress()
                .map_or(Ok(()), |progress| store.save(progress)),
        };
        if let Err(_error) = outcome {
            log!(error, "progress is not kept: {}", _error);
        }
    }

    /// All of a poll that does not touch the display.
    fn next_job(&mut self, now_ms: u32, held: [bool; 5]) -> Job {
        for (button, is_closed) in Button::ALL.into_iter().zip(held) {
            match self.keypad.sample(button, now_ms, is_closed) {
                Some(true) => {
                    if !self.is_seed_fixed {
                        self.app.stir(now_ms);
                    }
                    log!(debug, "button {}", button);
                    // A screen that this press opens must not inherit frames that the last one missed.
                    self.app.skip_to(now_ms);
                    self.app.hold(button);
                }
                Some(false) => self.app.release(button),
                None => {}
            }
        }
        // A half-drawn frame is finished first, or a slow display would tear.
        if self.link != Link::Up || !self.app.damage().is_mid_frame() {
            self.app.tick(now_ms);
            self.frames_unshown += 1;
            if self.app.is_frame_due(now_ms) && self.frames_unshown < MOST_FRAMES_UNSHOWN {
                return Job::CatchUp;
            }
        }
        self.frames_unshown = 0;

        let is_check_due = now_ms.wrapping_sub(self.last_check) >= CHECK_MS;
        match self.link {
            Link::Untried => Job::Init,
            Link::Lost if is_check_due => Job::Init,
            Link::Lost => Job::Rest,
            Link::Up if !self.app.damage().is_empty() => Job::Show,
            Link::Up if is_check_due => Job::Check,
            Link::Up => Job::Rest,
        }
    }

    fn note_answer(&mut self, has_answered: bool, now_ms: u32) -> bool {
        let link = if has_answered { Link::Up } else { Link::Lost };
        if link != self.link && has_answered {
            log!(info, "display ready");
            self.app.invalidate();
        } else if link != self.link {
            log!(error, "no answer from the display; retrying");
        }
        (self.link, self.last_check) = (link, now_ms);
        has_answered
    }
}

#[cfg(test)]
mod tests;

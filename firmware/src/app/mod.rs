//! The app: a menu, its screens, and the tour that runs when nobody presses a button.

mod camera;
mod canvas;
mod context;
mod controls;
mod holding;
mod layout;
mod logo;
#[cfg(feature = "defmt")]
mod maze_log;
mod memory;
mod menu;
mod pace;
mod screen;
mod screens;
mod status;
#[cfg(test)]
mod tests;

use core::fmt;

use embedded_graphics::prelude::*;
use hedgerow_core::Error;

use crate::area::rect;
use crate::clock::{self, frames};
use crate::display::{DisplayShape, Patch};
use crate::input::Finger;
use crate::paint::{Damage, Tile};
use crate::save::Progress;
use crate::{Button, Theme, log};
use context::{Context, Mode};
pub use controls::Controls;
use layout::Layout;
use menu::Menu;
use screen::{Outcome, ScreenState};
use screens::{ActiveScreen, Entry};
pub use screens::{Screen, Screens};
use status::Status;

/// A board that has fallen further behind than this skips the frames that it has missed.
const MOST_LAG_MS: u32 = 1000;
const MENU_IDLE_FRAMES: u32 = frames(8_000);
const SCREEN_IDLE_FRAMES: u32 = frames(120_000);
const TOUR: [Entry; 6] = [
    Entry::Watch,
    Entry::Garden,
    Entry::Watch,
    Entry::Mouse,
    Entry::Watch,
    Entry::Play,
];

/// The menu and its screens, driven by five buttons and a millisecond clock.
///
/// The app holds all of its memory, about 11 KiB, and no frame buffer. The same seed, presses and
/// times give the same pixels on every machine. On a board, [`Runner`](crate::Runner) drives it.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
/// use hedgerow_firmware::{App, Button, Theme};
///
/// let mut display = MockDisplay::new();
/// let theme = Theme::mono(BinaryColor::Off, BinaryColor::On);
/// let mut app = App::new(display.size(), 7);
/// app.press(Button::Select);
/// app.tick(20);
/// app.draw(&mut display, &theme)?;
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub struct App {
    screens: &'static [Screen],
    /// The menu's choice, or the screen that the tour has reached.
    chosen: usize,
    /// The choice that the end of the tour goes back to.
    before_tour: usize,
    tour_stop: usize,
    /// How many mazes of each screen have been seen through; in Play, the level.
    rounds: [u32; Screens::MOST],
    /// The same for previews and the tour, which leave a player's level alone.
    demo_rounds: [u32; Screens::MOST],
    last_frame_ms: Option<u32>,
    idle_frames: u32,
    is_awake: bool,
    act: fn(&mut Self, Button, bool),
    finger: Finger,
    status: Status,
    active: ActiveScreen,
    context: Context,
    tile: Tile,
}

impl App {
    /// The time between two frames of animation, in milliseconds.
    pub const FRAME_MS: u32 = clock::FRAME_MS;

    /// Starts at the menu, for a display of `size` whose top left pixel is 0, 0. The app uses at
    /// most 4096 pixels each way.
    ///
    /// The first maze is carved from `seed`, the next from `seed + 1`, and so on.
    #[inline(always)] // Lets the app be built in its final place, not copied there through the stack.
    pub fn new(size: Size, seed: u64) -> Self {
        Self::with_screens(size, DisplayShape::Rectangle, Screens::ALL, seed)
    }

    /// [`new`](Self::new), for a display that may be round, and with only these screens in the menu.
    #[inline(always)]
    pub fn with_screens(size: Size, shape: DisplayShape, screens: Screens, seed: u64) -> Self {
        Self {
            context: Context::new(Layout::new(size, shape), screens.0.len(), seed),
            tile: Tile::new(),
            active: ActiveScreen::None,
            is_awake: false,
            status: Status::default(),
            screens: screens.0,
            act: Controls::FIVE_BUTTONS.act,
            finger: Finger::default(),
            chosen: 0,
            before_tour: 0,
            tour_stop: 0,
            rounds: [0; _],
            demo_rounds: [0; _],
            last_frame_ms: None,
            idle_frames: 0,
        }
    }

    /// Suits the app to a board that has other controls than five buttons.
    #[inline(always)]
    pub fn set_controls(&mut self, controls: Controls) {
        (self.act, self.context.manner) = (controls.act, controls.manner);
        self.invalidate();
    }

    /// Acts on one short press of `button`.
    pub fn press(&mut self, button: Button) {
        self.take(button, false);
    }

    /// Presses `button` and keeps it down until [`release`](Self::release). A held direction repeats
    /// in menus, and in Play it follows a corridor.
    pub fn hold(&mut self, button: Button) {
        let is_runner = (button == Button::Select) == self.context.manner.is_aimed;
        self.context.holding.hold(button, is_runner);
        self.press(button);
    }

    /// Lets go of `button`.
    pub fn release(&mut self, button: Button) {
        self.context.holding.release(button);
    }

    /// Goes on from saved progress, in place of the app's own. It returns to the menu.
    pub fn restore(&mut self, progress: Progress) {
        (self.context.progress, self.context.is_progress_new) = (progress, false);
        self.is_awake = false;
    }

    /// The progress to save, if a level has been won since the last call.
    pub fn take_new_progress(&mut self) -> Option<&Progress> {
        core::mem::take(&mut self.context.is_progress_new).then_some(&self.context.progress)
    }

    /// Advances by one frame, if one is due at `now_ms`. The clock may wrap round.
    ///
    /// Call it at least every [`FRAME_MS`](Self::FRAME_MS); further calls make up for late ones.
    pub fn tick(&mut self, now_ms: u32) {
        self.wake();
        let since_frame = self
            .last_frame_ms
            .map(|last| (last, now_ms.wrapping_sub(last)));
        match since_frame {
            None => return self.skip_to(now_ms),
            Some((_, ..Self::FRAME_MS)) => return,
            Some((last, Self::FRAME_MS..MOST_LAG_MS)) => {
                self.last_frame_ms = Some(last.wrapping_add(Self::FRAME_MS))
            }
            Some(_) => self.skip_to(now_ms),
        }

        self.idle_frames = self.idle_frames.saturating_add(1);
        if let Some(button) = self.context.holding.tick() {
            self.take(button, true);
        }
        match (self.context.mode, self.idle_frames) {
            (Mode::Preview, MENU_IDLE_FRAMES..) | (Mode::Interactive, SCREEN_IDLE_FRAMES..) => {
                self.run(&|state, context| state.idle(context))
            }
            _ => self.run(&|state, context| state.tick(context)),
        }
    }

    /// Draws what has changed since the last call.
    ///
    /// # Errors
    /// Passes on the display's error. The next call then draws everything.
    pub fn draw<D: DrawTarget>(
        &mut self,
        display: &mut D,
        theme: &Theme<D::Color>,
    ) -> Result<(), D::Error> {
        while let Some(patch) = self.next_patch(theme) {
            patch.draw(display).inspect_err(|_| self.invalidate())?;
        }
        Ok(())
    }

    /// Paints the next area that has changed, or returns `None` if the display is up to date.
    ///
    /// The area then counts as drawn. If it cannot be, call [`invalidate`](Self::invalidate).
    ///
    /// ```
    /// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    /// use hedgerow_firmware::{App, Theme};
    ///
    /// let (mut app, theme) = (App::new(Size::new(240, 240), 7), Theme::<Rgb565>::color());
    /// let mut pixels = 0;
    /// while let Some(patch) = app.next_patch(&theme) {
    ///     pixels += patch.colors().len(); // Send them to patch.area().
    /// }
    /// assert_eq!(pixels, 240 * 240);
    /// ```
    pub fn next_patch<'a, C: PixelColor>(
        &'a mut self,
        theme: &'a Theme<C>,
    ) -> Option<Patch<'a, C>> {
        self.wake();
        let area = self.damage().take()?;
        self.tile.begin(area, theme.is_mono());
        self.paint();
        let ends_frame = !self.damage().is_mid_frame();
        Some(Patch {
            tile: &self.tile,
            theme,
            ends_frame,
        })
    }

    /// Makes the next [`draw`](Self::draw) draw everything, for a display that has lost its picture.
    pub fn invalidate(&mut self) {
        self.damage().add_everything();
    }

    /// Mixes `entropy`, such as the time of a press, into the seeds of the mazes to come.
    pub fn stir(&mut self, entropy: u32) {
        self.context.stir(entropy);
    }

    /// Changes the menu, and returns to it.
    #[inline(always)] // Lets the compiler see that the first screens are never used.
    pub(crate) fn set_screens(&mut self, screens: Screens) {
        (self.screens, self.is_awake) = (screens.0, false);
        self.context.menu = Menu::new(self.context.layout, screens.0.len() as i32);
    }

    /// One pixel of the picture, as a patch that ends no frame.
    pub(crate) fn one_pixel<'a, C: PixelColor>(
        &'a mut self,
        theme: &'a Theme<C>,
    ) -> Option<Patch<'a, C>> {
        self.damage().add(rect(0, 0, 1, 1));
        let ends_frame = false;
        self.next_patch(theme).map(|patch| Patch {
            ends_frame,
            ..patch
        })
    }

    /// Forgets the frames that were due up to `now_ms`.
    pub(crate) fn skip_to(&mut self, now_ms: u32) {
        self.last_frame_ms = Some(now_ms - now_ms % Self::FRAME_MS);
    }

    #[cfg(test)]
    pub(crate) fn progress(&self) -> &Progress {
        &self.context.progress
    }

    pub(crate) fn damage(&mut self) -> &mut Damage {
        &mut self.context.damage
    }

    pub(crate) fn is_frame_due(&self, now_ms: u32) -> bool {
        self.last_frame_ms
            .is_some_and(|last| now_ms.wrapping_sub(last) >= Self::FRAME_MS)
    }

    /// Opens the menu on first use. Doing so in `new` would cost a copy of the app on the stack.
    fn wake(&mut self) {
        if !self.is_awake {
            self.is_awake = true;
            self.show(0, Mode::Preview);
        }
    }

    fn take(&mut self, button: Button, is_repeat: bool) {
        self.wake();
        self.idle_frames = 0;
        let mode = self.context.mode;
        (self.act)(self, button, is_repeat);
        // The button that leaves one screen must not go on to leaf through the next.
        if self.context.mode != mode {
            self.context.holding.stop_repeating();
        }
    }

    /// Does what `button` does when there are five.
    fn act_on(&mut self, button: Button, is_repeat: bool) {
        if self.context.mode == Mode::Tour {
            self.chosen = self.before_tour;
        }
        let last = self.screens.len().saturating_sub(1);
        let (previous, next) = (
            self.chosen.checked_sub(1).unwrap_or(last),
            if self.chosen < last {
                self.chosen + 1
            } else {
                0
            },
        );
        match (self.context.mode, button) {
            (Mode::Preview | Mode::Tour, Button::Up) => self.show(previous, Mode::Preview),
            (Mode::Preview | Mode::Tour, Button::Down) => self.show(next, Mode::Preview),
            (Mode::Preview, Button::Select | Button::Right) => {
                self.show(self.chosen, Mode::Interactive)
            }
            (Mode::Preview, Button::Left) => {}
            // The tour hides the menu, so this press has not chosen what it would open.
            (Mode::Tour, _) => self.show(self.chosen, Mode::Preview),
            (Mode::Interactive, _) if is_repeat => {
                self.run(&|state, context| state.repeat(button, context))
            }
            (Mode::Interactive, _) => self.run(&|state, context| state.press(button, context)),
        }
    }

    fn screen(&self) -> Option<&'static Screen> {
        self.screens.get(self.chosen)
    }

    fn paint(&mut self) {
        let (screen, tile, context) = (self.screen(), &mut self.tile, &self.context);
        if let Some(screen) = screen {
            if context.mode == Mode::Preview {
                context.menu.paint(tile, self.screens, screen);
            } else if screen.entry != Entry::TestCard {
                self.status.paint(tile, context.layout);
            }
            if let Some(state) = (screen.state)(&mut self.active) {
                tile.within(context.area, |tile| state.paint(tile, context));
            }
        }
        tile.finish();
    }

    /// Shows the tour's next stop, passing over screens that this app lacks.
    fn tour(&mut self) {
        for _ in TOUR {
            let entry = TOUR[self.tour_stop];
            if let Some(nth) = self.screens.iter().position(|screen| screen.entry == entry) {
                return self.show(nth, Mode::Tour);
            }
            self.tour_stop = (self.tour_stop + 1) % TOUR.len();
        }
        self.idle_frames = 0;
    }

    fn show(&mut self, nth: usize, mode: Mode) {
        (self.chosen, self.context.mode) = (nth, mode);
        let (layout, entry) = (
            self.context.layout,
            self.screen().map(|screen| screen.entry),
        );
        self.context.area = match (mode, entry) {
            (Mode::Preview, _) => self.context.menu.preview,
            (_, Some(Entry::TestCard)) => layout.display(),
            _ => layout.content(),
        };
        self.rounds[Entry::Play as usize] = self.context.progress.levels_won();
        self.start_round(0);
        self.invalidate();
    }

    /// Starts the maze that is `step` on from the last.
    fn start_round(&mut self, step: i32) {
        let Some(screen) = self.screen() else { return };
        let is_playing = self.context.mode == Mode::Interactive;
        let rounds = if is_playing {
            &mut self.rounds
        } else {
            &mut self.demo_rounds
        };
        let round = &mut rounds[screen.entry as usize];
        *round = round.saturating_add_signed(step);
        if let Err(error) = (screen.start)(&mut self.active, *round, &mut self.context) {
            self.give_up(error);
        }
        self.update_status();
    }

    /// Lets the screen act, and does what it then asks.
    fn run(&mut self, act: &dyn Fn(&mut dyn ScreenState, &mut Context) -> Result<Outcome, Error>) {
        let Some(screen) = self.screen() else { return };
        let outcome = match (screen.state)(&mut self.active) {
            Some(state) => act(state, &mut self.context),
            None if self.context.mode == Mode::Preview => Ok(Outcome::Stay),
            None => Ok(Outcome::Leave),
        };
        match outcome {
            Err(error) => self.give_up(error),
            Ok(Outcome::Stay) => self.update_status(),
            Ok(Outcome::Wait) => self.idle_frames = 0,
            Ok(Outcome::Tour) => {
                self.before_tour = self.chosen;
                self.tour();
            }
            Ok(Outcome::Leave) => self.show(self.chosen, Mode::Preview),
            Ok(_) if self.context.mode == Mode::Tour => {
                let round = &mut self.demo_rounds[screen.entry as usize];
                (*round, self.tour_stop) =
                    (round.wrapping_add(1), (self.tour_stop + 1) % TOUR.len());
                self.tour();
            }
            Ok(outcome) => {
                self.context.redraw(self.context.area);
                self.start_round(if outcome == Outcome::Next { 1 } else { -1 });
            }
        }
    }

    /// Screens size their mazes to the buffers, so the core has no cause to refuse one. If it
    /// does, a test fails, but a board logs it and goes back to the menu.
    fn give_up(&mut self, error: Error) {
        log!(error, "the core refused: {}", error);
        debug_assert!(false, "the core refused: {error}");
        self.active = ActiveScreen::None;
        self.invalidate();
    }

    fn update_status(&mut self) {
        if self.context.mode != Mode::Preview
            && let Some(state) = self
                .screen()
                .and_then(|screen| (screen.state)(&mut self.active))
        {
            let status = state.status(&self.context);
            self.status
                .update(status, self.context.layout, &mut self.context.damage);
        }
    }
}

impl fmt::Debug for App {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("App")
            .field("screen", &self.screen())
            .finish_non_exhaustive()
    }
}

//! The app: a menu, its screens, and the tour that runs when nobody presses a button.

mod banner;
mod camera;
mod canvas;
mod context;
mod layout;
mod logo;
#[cfg(feature = "defmt")]
mod maze_log;
mod menu;
mod pace;
mod screen;
mod screens;
mod status;
mod steering;
#[cfg(test)]
mod tests;

use core::fmt;

use embedded_graphics::prelude::*;

use crate::display::{DisplayShape, Patch};
use crate::paint::{Damage, Tile};
use crate::{Button, Theme, log};
use context::{Context, Mode};
use layout::Layout;
use menu::Entry;
use pace::frames;
use screen::Outcome;
use screens::{ActiveScreen, TestCard};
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
/// The app holds all of its memory, about 10 KiB, and no frame buffer. The same seed, presses and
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
    /// The menu's choice, or the screen that the tour has reached.
    entry: Entry,
    tour_stop: usize,
    /// How many mazes of each screen have been seen through; in Play, the levels won.
    rounds: [u32; Entry::ALL.len()],
    /// The same for previews and the tour, which leave a player's level alone.
    demo_rounds: [u32; Entry::ALL.len()],
    last_frame_ms: Option<u32>,
    idle_frames: u32,
    is_awake: bool,
    status: Status,
    active: ActiveScreen,
    context: Context,
    tile: Tile,
}

impl App {
    /// The time between two frames of animation, in milliseconds.
    pub const FRAME_MS: u32 = pace::FRAME_MS;

    /// Starts at the menu, for a display of `size` whose top left pixel is 0, 0. The app uses at
    /// most 4096 pixels each way.
    ///
    /// The first maze is carved from `seed`, the next from `seed + 1`, and so on.
    #[inline(always)] // Lets the app be built in its final place, not copied there through the stack.
    pub fn new(size: Size, seed: u64) -> Self {
        Self::with_shape(size, DisplayShape::Rectangle, seed)
    }

    /// [`new`](Self::new), for a display that may be round.
    #[inline(always)]
    pub fn with_shape(size: Size, shape: DisplayShape, seed: u64) -> Self {
        Self {
            context: Context::new(Layout::new(size, shape), seed),
            tile: Tile::new(),
            active: ActiveScreen::TestCard(TestCard),
            is_awake: false,
            status: Status::default(),
            entry: Entry::Watch,
            tour_stop: 0,
            rounds: [0; _],
            demo_rounds: [0; _],
            last_frame_ms: None,
            idle_frames: 0,
        }
    }

    /// Acts on one press of `button`.
    pub fn press(&mut self, button: Button) {
        self.wake();
        self.idle_frames = 0;
        match (self.context.mode, button) {
            (Mode::Preview, Button::Up) => self.show(self.entry.previous(), Mode::Preview),
            (Mode::Preview, Button::Down) => self.show(self.entry.next(), Mode::Preview),
            (Mode::Preview, Button::Select | Button::Right) => {
                self.show(self.entry, Mode::Interactive)
            }
            (Mode::Preview, Button::Left) => {}
            (Mode::Tour, _) => self.show(Entry::Watch, Mode::Preview),
            (Mode::Interactive, _) => {
                let outcome = self.active.screen().press(button, &mut self.context);
                self.follow(outcome);
            }
        }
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
        match (self.context.mode, self.idle_frames) {
            (Mode::Preview, MENU_IDLE_FRAMES..) | (Mode::Interactive, SCREEN_IDLE_FRAMES..) => {
                self.show(TOUR[self.tour_stop], Mode::Tour);
            }
            _ => match self.active.screen().tick(&mut self.context) {
                Ok(outcome) => self.follow(outcome),
                Err(error) => self.give_up(error),
            },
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

    /// Forgets the frames that were due up to `now_ms`.
    pub(crate) fn skip_to(&mut self, now_ms: u32) {
        self.last_frame_ms = Some(now_ms - now_ms % Self::FRAME_MS);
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
            self.show(Entry::Watch, Mode::Preview);
        }
    }

    fn paint(&mut self) {
        let (tile, context) = (&mut self.tile, &self.context);
        if context.mode == Mode::Preview {
            context.menu.paint(tile, self.entry);
        } else if self.entry != Entry::TestCard {
            self.status.paint(tile, context.layout);
        }
        tile.within(context.area, |tile| {
            self.active.screen().paint(tile, context)
        });
        tile.finish();
    }

    fn show(&mut self, entry: Entry, mode: Mode) {
        let layout = self.context.layout;
        self.context.area = match (mode, entry) {
            (Mode::Preview, _) => self.context.menu.preview,
            (_, Entry::TestCard) => layout.display(),
            _ => layout.content(),
        };
        (self.entry, self.context.mode) = (entry, mode);
        self.start_round();
        self.invalidate();
    }

    fn round(&mut self) -> &mut u32 {
        let playing = self.context.mode == Mode::Interactive;
        let rounds = if playing {
            &mut self.rounds
        } else {
            &mut self.demo_rounds
        };
        &mut rounds[self.entry as usize]
    }

    fn start_round(&mut self) {
        let round = *self.round();
        if let Err(error) = self.active.start(self.entry, round, &mut self.context) {
            self.give_up(error);
        }
        self.update_status();
    }

    fn follow(&mut self, outcome: Outcome) {
        let step = match outcome {
            Outcome::Stay => return self.update_status(),
            Outcome::Leave => return self.show(self.entry, Mode::Preview),
            Outcome::Next => 1,
            Outcome::Previous => -1,
        };
        *self.round() = self.round().saturating_add_signed(step);
        if self.context.mode == Mode::Tour {
            self.tour_stop = (self.tour_stop + 1) % TOUR.len();
            self.show(TOUR[self.tour_stop], Mode::Tour);
        } else {
            self.context.redraw(self.context.area);
            self.start_round();
        }
    }

    /// Screens size their mazes to the buffers, so the core has no cause to refuse one. If it
    /// does, a test fails, but a board logs it and carries on.
    fn give_up(&mut self, error: hedgerow_core::Error) {
        log!(error, "the core refused: {}", error);
        debug_assert!(false, "the core refused: {error}");
        self.active = ActiveScreen::TestCard(TestCard);
        self.invalidate();
    }

    fn update_status(&mut self) {
        if self.context.mode != Mode::Preview {
            let status = self.active.screen().status();
            self.status
                .update(status, self.context.layout, &mut self.context.damage);
        }
    }
}

impl fmt::Debug for App {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("App")
            .field("screen", &self.entry)
            .finish_non_exhaustive()
    }
}

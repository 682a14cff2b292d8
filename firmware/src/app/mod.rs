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

use embedded_graphics::{prelude::*, primitives::Rectangle};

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
/// The app holds all of its memory, about 6 KiB, and no frame buffer. The same seed, presses and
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
        Self {
            context: Context::new(Layout::new(size), seed),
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
        self.wake();
        while let Some(area) = self.damage().take() {
            self.draw_tile(area, display, theme)
                .inspect_err(|_| self.invalidate())?;
        }
        Ok(())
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

    #[inline(never)] // Keeps the tile off the stack while a screen starts.
    pub(crate) fn draw_tile<D: DrawTarget>(
        &mut self,
        area: Rectangle,
        display: &mut D,
        theme: &Theme<D::Color>,
    ) -> Result<(), D::Error> {
        let mut tile = Tile::new(area, theme);
        self.paint(&mut tile);
        tile.send(display, theme)
    }

    /// Opens the menu on first use. Doing so in `new` would cost a copy of the app on the stack.
    fn wake(&mut self) {
        if !self.is_awake {
            self.is_awake = true;
            self.show(Entry::Watch, Mode::Preview);
        }
    }

    fn paint(&mut self, tile: &mut Tile) {
        let layout = self.context.layout;
        if self.context.mode == Mode::Preview {
            menu::paint(tile, layout, self.entry);
        } else if self.entry != Entry::TestCard {
            tile.within(layout.bar(), |tile| self.status.paint(tile, layout));
        }
        tile.within(self.context.area, |tile| {
            self.active.screen().paint(tile, &self.context)
        });
    }

    fn show(&mut self, entry: Entry, mode: Mode) {
        let layout = self.context.layout;
        self.context.area = match (mode, entry) {
            (Mode::Preview, _) => menu::preview(layout),
            (_, Entry::TestCard) => layout.display(),
            _ => layout.content(),
        };
        (self.entry, self.context.mode) = (entry, mode);
        self.invalidate();
        self.start_round();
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
        self.context.damage.add(self.context.area);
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

//! The app: a menu, its screens, and the tour that runs when nobody presses a button.

mod banner;
mod board;
mod camera;
#[cfg(feature = "defmt")]
mod command;
mod garden;
mod layout;
mod logo;
mod menu;
mod mouse;
mod pace;
mod play;
mod scene;
mod stage;
mod status;
mod steering;
mod test_card;
#[cfg(test)]
mod tests;
mod watch;

use core::fmt;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::paint::{Damage, Tile};
use crate::{Button, Theme, log};
use layout::Layout;
use menu::Entry;
use pace::frames;
use scene::{Outcome, Scene};
use stage::{Audience, Stage};
use status::Status;

/// A board that has fallen further behind than this skips the frames that it has missed.
const MOST_LAG_MS: u32 = 1000;
const MENU_PATIENCE: u32 = frames(8_000);
const SCREEN_PATIENCE: u32 = frames(120_000);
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
    scene: Scene,
    stage: Stage,
}

impl App {
    /// The time between two frames of animation, in milliseconds.
    pub const FRAME_MS: u32 = 20;

    /// Starts at the menu, for a display of `size` whose top left pixel is 0, 0. The app uses at
    /// most 4096 pixels each way.
    ///
    /// The first maze is carved from `seed`, the next from `seed + 1`, and so on.
    #[inline(always)] // Lets the app be built in its final place, not copied there through the stack.
    pub fn new(size: Size, seed: u64) -> Self {
        Self {
            stage: Stage::new(Layout::new(size), seed),
            scene: Scene::TestCard(test_card::TestCard),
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
        match (self.stage.audience, button) {
            (Audience::Menu, Button::Up) => self.show(self.entry.previous(), Audience::Menu),
            (Audience::Menu, Button::Down) => self.show(self.entry.next(), Audience::Menu),
            (Audience::Menu, Button::Select | Button::Right) => {
                self.show(self.entry, Audience::Player)
            }
            (Audience::Menu, Button::Left) => {}
            (Audience::Tour, _) => self.show(Entry::Watch, Audience::Menu),
            (Audience::Player, _) => {
                let outcome = self.scene.screen().press(button, &mut self.stage);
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
        match (self.stage.audience, self.idle_frames) {
            (Audience::Menu, MENU_PATIENCE..) | (Audience::Player, SCREEN_PATIENCE..) => {
                self.show(TOUR[self.tour_stop], Audience::Tour);
            }
            _ => match self.scene.screen().tick(&mut self.stage) {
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
        self.stage.stir(entropy);
    }

    /// Forgets the frames that were due up to `now_ms`.
    pub(crate) fn skip_to(&mut self, now_ms: u32) {
        self.last_frame_ms = Some(now_ms - now_ms % Self::FRAME_MS);
    }

    pub(crate) fn damage(&mut self) -> &mut Damage {
        &mut self.stage.damage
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
            self.show(Entry::Watch, Audience::Menu);
        }
    }

    fn paint(&mut self, tile: &mut Tile) {
        let layout = self.stage.layout;
        if self.stage.audience == Audience::Menu {
            menu::paint(tile, layout, self.entry);
        } else if self.entry != Entry::TestCard {
            tile.within(layout.bar(), |tile| self.status.paint(tile, layout));
        }
        tile.within(self.stage.area, |tile| {
            self.scene.screen().paint(tile, &self.stage)
        });
    }

    fn show(&mut self, entry: Entry, audience: Audience) {
        let layout = self.stage.layout;
        self.stage.area = match (audience, entry) {
            (Audience::Menu, _) => menu::preview(layout),
            (_, Entry::TestCard) => layout.display(),
            _ => layout.stage(),
        };
        (self.entry, self.stage.audience) = (entry, audience);
        self.invalidate();
        self.start_round();
    }

    fn round(&mut self) -> &mut u32 {
        let playing = self.stage.audience == Audience::Player;
        let rounds = if playing {
            &mut self.rounds
        } else {
            &mut self.demo_rounds
        };
        &mut rounds[self.entry as usize]
    }

    fn start_round(&mut self) {
        let round = *self.round();
        if let Err(error) = self.scene.start(self.entry, round, &mut self.stage) {
            self.give_up(error);
        }
        self.stage.damage.add(self.stage.area);
        self.update_status();
    }

    fn follow(&mut self, outcome: Outcome) {
        let step = match outcome {
            Outcome::Stay => return self.update_status(),
            Outcome::Leave => return self.show(self.entry, Audience::Menu),
            Outcome::Next => 1,
            Outcome::Previous => -1,
        };
        *self.round() = self.round().saturating_add_signed(step);
        if self.stage.audience == Audience::Tour {
            self.tour_stop = (self.tour_stop + 1) % TOUR.len();
            self.show(TOUR[self.tour_stop], Audience::Tour);
        } else {
            self.start_round();
        }
    }

    /// Screens size their mazes to the buffers, so the core has no cause to refuse one. If it
    /// does, a test fails, but a board logs it and carries on.
    fn give_up(&mut self, error: hedgerow_core::Error) {
        log!(error, "the core refused: {}", error);
        debug_assert!(false, "the core refused: {error}");
        self.scene = Scene::TestCard(test_card::TestCard);
        self.invalidate();
    }

    fn update_status(&mut self) {
        if self.stage.audience != Audience::Menu {
            let status = self.scene.screen().status();
            self.status
                .update(status, self.stage.layout, &mut self.stage.damage);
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

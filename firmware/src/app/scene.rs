//! Whichever screen is running.

use hedgerow_core::Error;

use super::{garden::Garden, mouse::Mouse, play::Play, test_card, watch::Watch};
use super::{menu::Entry, stage::Stage, status::Status};
use crate::{Button, log, paint::Tile};

/// What the app should do after a frame or a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Stay,
    Next,
    Previous,
    Leave,
}

#[expect(clippy::large_enum_variant, reason = "there is one scene, and no heap")]
pub(super) enum Scene {
    Watch(Watch),
    Play(Play),
    Garden(Garden),
    Mouse(Mouse),
    TestCard,
    /// Nothing has started.
    Blank,
}

impl Scene {
    /// Starts the screen for `entry`, on its maze number `round`.
    pub fn start(&mut self, entry: Entry, round: u32, stage: &mut Stage) {
        let scene = match entry {
            Entry::Watch => Watch::new(round, stage).map(Self::Watch),
            Entry::Play => Play::new(round, stage).map(Self::Play),
            Entry::Garden => Garden::new(round, stage).map(Self::Garden),
            Entry::Mouse => Mouse::new(round, stage).map(Self::Mouse),
            Entry::TestCard => Ok(Self::TestCard),
        };
        *self = scene.unwrap_or_else(|error| {
            report(error);
            Self::TestCard
        });
    }

    pub fn press(&mut self, button: Button, stage: &mut Stage) -> Outcome {
        match (self, button) {
            (Self::Play(play), _) => play.press(button, stage),
            (Self::TestCard, _) | (_, Button::Select) => Outcome::Leave,
            (_, Button::Right | Button::Down) => Outcome::Next,
            (_, Button::Left | Button::Up) => Outcome::Previous,
        }
    }

    pub fn tick(&mut self, stage: &mut Stage) -> Outcome {
        let outcome = match self {
            Self::Watch(watch) => watch.tick(stage),
            Self::Play(play) => play.tick(stage),
            Self::Garden(garden) => Ok(garden.tick(stage)),
            Self::Mouse(mouse) => mouse.tick(stage),
            Self::TestCard | Self::Blank => Ok(Outcome::Stay),
        };
        outcome.unwrap_or_else(|error| {
            report(error);
            Outcome::Leave
        })
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Watch(watch) => watch.status(),
            Self::Play(play) => play.status(),
            Self::Garden(garden) => garden.status(),
            Self::Mouse(mouse) => mouse.status(),
            Self::TestCard | Self::Blank => Status::default(),
        }
    }

    pub fn paint(&self, tile: &mut Tile, stage: &Stage) {
        match self {
            Self::Watch(watch) => watch.paint(tile, stage),
            Self::Play(play) => play.paint(tile, stage),
            Self::Garden(garden) => garden.paint(tile, stage),
            Self::Mouse(mouse) => mouse.paint(tile, stage),
            Self::TestCard => test_card::paint(tile, stage.layout, stage.area),
            Self::Blank => {}
        }
    }
}

/// Screens size their mazes to the buffers, so the core has no cause to refuse one. If it does,
/// a test fails, but a board only logs it.
fn report(error: Error) {
    log!(error, "the core refused: {}", error);
    debug_assert!(false, "the core refused: {error}");
}

//! Whichever screen is running.

use hedgerow_core::Error;

use super::{garden::Garden, mouse::Mouse, play::Play, test_card::TestCard, watch::Watch};
use super::{menu::Entry, stage::Stage, status::Status};
use crate::{Button, paint::Tile};

/// What the app should do after a frame or a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Stay,
    Next,
    Previous,
    Leave,
}

/// What the menu opens. Whatever changes a screen's picture must also mark it on the stage.
pub(super) trait Screen {
    /// By default Select leaves, and the other buttons leaf through the mazes.
    fn press(&mut self, button: Button, _: &mut Stage) -> Outcome {
        match button {
            Button::Select => Outcome::Leave,
            Button::Right | Button::Down => Outcome::Next,
            Button::Left | Button::Up => Outcome::Previous,
        }
    }

    /// Advances by one frame.
    fn tick(&mut self, _: &mut Stage) -> Result<Outcome, Error> {
        Ok(Outcome::Stay)
    }

    fn status(&self) -> Status {
        Status::default()
    }

    /// Paints the part of the stage that lies on `tile`.
    fn paint(&self, tile: &mut Tile, stage: &Stage);
}

#[expect(clippy::large_enum_variant, reason = "there is one scene, and no heap")]
pub(super) enum Scene {
    Watch(Watch),
    Play(Play),
    Garden(Garden),
    Mouse(Mouse),
    TestCard(TestCard),
}

impl Scene {
    /// Starts the screen for `entry`, on its maze number `round`.
    pub fn start(&mut self, entry: Entry, round: u32, stage: &mut Stage) -> Result<(), Error> {
        *self = match entry {
            Entry::Watch => Self::Watch(Watch::new(round, stage)?),
            Entry::Play => Self::Play(Play::new(round, stage)?),
            Entry::Garden => Self::Garden(Garden::new(round, stage)?),
            Entry::Mouse => Self::Mouse(Mouse::new(round, stage)?),
            Entry::TestCard => Self::TestCard(TestCard),
        };
        Ok(())
    }

    pub fn screen(&mut self) -> &mut dyn Screen {
        match self {
            Self::Watch(screen) => screen,
            Self::Play(screen) => screen,
            Self::Garden(screen) => screen,
            Self::Mouse(screen) => screen,
            Self::TestCard(screen) => screen,
        }
    }
}

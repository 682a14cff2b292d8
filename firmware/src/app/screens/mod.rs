//! The screens that the menu opens, one to a file. None knows of another.

mod garden;
mod mouse;
pub mod play;
mod test_card;
mod watch;

use hedgerow_core::Error;

use garden::Garden;
use mouse::Mouse;
use play::Play;
pub use test_card::TestCard;
use watch::Watch;

use crate::app::context::Context;
use crate::app::menu::Entry;
use crate::app::screen::Screen;

pub enum ActiveScreen {
    Watch(Watch),
    Play(Play),
    Garden(Garden),
    Mouse(Mouse),
    TestCard(TestCard),
}

impl ActiveScreen {
    /// Starts the screen for `entry`, on its maze number `round`.
    pub fn start(&mut self, entry: Entry, round: u32, context: &mut Context) -> Result<(), Error> {
        *self = match entry {
            Entry::Watch => Self::Watch(Watch::new(round, context)?),
            Entry::Play => Self::Play(Play::new(round, context)?),
            Entry::Garden => Self::Garden(Garden::new(round, context)?),
            Entry::Mouse => Self::Mouse(Mouse::new(round, context)?),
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

//! What the app asks of a screen.

use hedgerow_core::Error;

use super::context::Context;
use super::status::Status;
use crate::Button;
use crate::paint::Tile;

/// What the app should do after a frame or a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Stay,
    Next,
    Previous,
    Leave,
}

/// What the menu opens. Whatever changes a screen's picture must also mark it in the context.
pub trait Screen {
    /// By default Select leaves, and the other buttons leaf through the mazes.
    fn press(&mut self, button: Button, _: &mut Context) -> Outcome {
        match button {
            Button::Select => Outcome::Leave,
            Button::Right | Button::Down => Outcome::Next,
            Button::Left | Button::Up => Outcome::Previous,
        }
    }

    /// Advances by one frame.
    fn tick(&mut self, _: &mut Context) -> Result<Outcome, Error> {
        Ok(Outcome::Stay)
    }

    fn status(&self) -> Status {
        Status::default()
    }

    /// Paints the part of the screen's area that lies on `tile`.
    fn paint(&self, tile: &mut Tile, context: &Context);
}

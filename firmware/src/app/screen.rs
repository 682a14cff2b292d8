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
    /// Stay, and do not let the tour begin.
    Wait,
    Next,
    Previous,
    Leave,
    Tour,
}

/// What the menu opens. Whatever changes a screen's picture must also mark it in the context.
pub trait ScreenState {
    /// By default Select leaves, and the other buttons leaf through the mazes.
    fn press(&mut self, button: Button, _: &mut Context) -> Result<Outcome, Error> {
        Ok(match button {
            Button::Select => Outcome::Leave,
            Button::Right | Button::Down => Outcome::Next,
            Button::Left | Button::Up => Outcome::Previous,
        })
    }

    /// Acts on a direction that is still held. By default, it is pressed again.
    fn repeat(&mut self, button: Button, context: &mut Context) -> Result<Outcome, Error> {
        self.press(button, context)
    }

    /// Advances by one frame.
    fn tick(&mut self, _: &mut Context) -> Result<Outcome, Error> {
        Ok(Outcome::Stay)
    }

    /// Acts on a long time with no press.
    fn idle(&mut self, _: &mut Context) -> Result<Outcome, Error> {
        Ok(Outcome::Tour)
    }

    fn status(&self, _: &Context) -> Status {
        Status::default()
    }

    /// Paints the part of the screen's area that lies on `tile`.
    fn paint(&self, tile: &mut Tile, context: &Context);
}

//! The app on a simulated board.

use std::time::Duration;

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;
use hedgerow_firmware::{App, Controls, Screens, Theme, save::Progress};

use super::{
    frame::Frame,
    model::{Colors, Model},
};

/// The time between two frames.
pub const FRAME_TIME: Duration = Duration::from_millis(App::FRAME_MS as u64);

pub struct Device {
    pub app: App,
    model: Model,
    frame: Frame,
    now_ms: u32,
}

impl Device {
    pub fn new(model: Model, controls: Controls, seed: u64, progress: Progress) -> Self {
        let mut app = App::with_screens(model.size, model.shape, Screens::ALL, seed);
        app.set_controls(controls);
        app.restore(progress);
        app.tick(0);
        Self {
            app,
            model,
            frame: Frame::new(model.size, model.shape),
            now_ms: 0,
        }
    }

    pub fn now_ms(&self) -> u32 {
        self.now_ms
    }

    /// Moves the clock on, by one frame's time at most.
    pub fn advance(&mut self, milliseconds: u32) {
        self.now_ms = self.now_ms.wrapping_add(milliseconds);
        self.app.tick(self.now_ms);
    }

    /// What the display shows, drawn in the real display's own colour type.
    pub fn frame(&mut self) -> &Frame {
        let (app, frame) = (&mut self.app, &mut self.frame);
        let Ok(()) = match self.model.colors {
            Colors::Mono => app.draw(
                &mut frame.color_converted(),
                &Theme::mono(BinaryColor::Off, BinaryColor::On),
            ),
            Colors::Grey => app.draw(&mut frame.color_converted(), &Theme::<Gray4>::grey()),
            Colors::Full => app.draw(&mut frame.color_converted(), &Theme::<Rgb565>::color()),
        };
        frame
    }
}

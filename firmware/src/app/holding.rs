//! The buttons that are being held down.

use crate::Button;
use crate::clock::frames;

/// A finger's tap is over sooner than this.
const TAP_FRAMES: u32 = frames(200);
const FIRST_REPEAT_FRAMES: u32 = frames(300);
const REPEAT_FRAMES: u32 = frames(100);
const LONG_FRAMES: u32 = frames(800);

#[derive(Default)]
pub struct Holding {
    /// A bit for each button that is down and would make the player run.
    runners: u8,
    run_frames: u32,
    /// Only the latest direction repeats.
    latest: Option<Button>,
    latest_frames: u32,
}

impl Holding {
    pub fn hold(&mut self, button: Button, is_runner: bool) {
        if is_runner {
            // A run goes on through a change of button, but two taps that overlap make none.
            if !self.is_running() {
                self.run_frames = 0;
            }
            self.runners |= 1 << button as u8;
        }
        if button != Button::Select {
            (self.latest, self.latest_frames) = (Some(button), 0);
        }
    }

    pub fn release(&mut self, button: Button) {
        self.runners &= !(1 << button as u8);
        self.latest.take_if(|latest| *latest == button);
    }

    pub fn stop_repeating(&mut self) {
        self.latest = None;
    }

    pub fn is_running(&self) -> bool {
        self.runners != 0 && self.run_frames >= TAP_FRAMES
    }

    /// Whether the latest direction has been down for long enough to stand for another button.
    pub fn is_long(&self) -> bool {
        self.latest_frames >= LONG_FRAMES
    }

    /// Advances by one frame, and gives the button that repeats in it.
    pub fn tick(&mut self) -> Option<Button> {
        self.run_frames = self.run_frames.saturating_add(1);
        self.latest_frames = self.latest_frames.saturating_add(1);
        let since_first = self.latest_frames.checked_sub(FIRST_REPEAT_FRAMES)?;
        self.latest
            .filter(|_| since_first.is_multiple_of(REPEAT_FRAMES))
    }
}

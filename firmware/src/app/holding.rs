//! The directions that are being held down.

use crate::Button;
use crate::clock::frames;

/// A finger's tap is over sooner than this.
const TAP_FRAMES: u32 = frames(200);
const FIRST_REPEAT_FRAMES: u32 = frames(300);
const REPEAT_FRAMES: u32 = frames(100);

#[derive(Default)]
pub struct Holding {
    /// A bit for each button.
    down: u8,
    /// How long any of them has been down.
    frames: u32,
    /// Only the latest repeats.
    latest: Option<Button>,
    frames_until_repeat: u32,
}

impl Holding {
    pub fn hold(&mut self, button: Button) {
        if self.down == 0 {
            self.frames = 0;
        }
        self.down |= 1 << button as u8;
        (self.latest, self.frames_until_repeat) = (Some(button), FIRST_REPEAT_FRAMES);
    }

    pub fn release(&mut self, button: Button) {
        self.down &= !(1 << button as u8);
        self.latest.take_if(|latest| *latest == button);
    }

    pub fn is_more_than_a_tap(&self) -> bool {
        self.down != 0 && self.frames >= TAP_FRAMES
    }

    /// Advances by one frame, and gives the button that repeats in it.
    pub fn tick(&mut self) -> Option<Button> {
        self.frames = self.frames.saturating_add(1);
        self.frames_until_repeat = self
            .frames_until_repeat
            .checked_sub(1)
            .unwrap_or(REPEAT_FRAMES - 1);
        self.latest.filter(|_| self.frames_until_repeat == 0)
    }
}

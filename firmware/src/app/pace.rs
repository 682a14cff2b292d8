//! The speed of animations.

use super::screen::Outcome;
use crate::clock::frames;

/// Spreads a number of steps evenly over a time, so that large and small mazes take as long.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    steps: i32,
    frames: i32,
    credit: i32,
}

impl Pace {
    pub fn new(steps: u32, milliseconds: u32) -> Self {
        Self {
            steps: steps.max(1) as i32,
            frames: frames(milliseconds) as i32,
            credit: 0,
        }
    }

    /// Allows one frame's share of the steps.
    pub fn next_frame(&mut self) {
        self.credit = self.credit.min(0) + self.steps;
    }

    pub fn allows_step(&self) -> bool {
        self.credit > 0
    }

    pub fn count_step(&mut self) {
        self.credit -= self.frames;
    }

    /// Counts a step that shows little, and so may go by many times as fast.
    pub fn count_quiet_step(&mut self) {
        self.credit -= self.frames / 32 + 1;
    }
}

/// The pause in which a finished maze is left to be looked at.
#[derive(Clone, Copy, Debug)]
pub struct Pause(u32);

impl Pause {
    pub const NEW: Self = Self(frames(2500));

    pub fn tick(&mut self) -> Outcome {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 {
            Outcome::Next
        } else {
            Outcome::Stay
        }
    }
}

//! The chasers. They hunt and nap by turns, so that even a dead end has a way out.

use hedgerow_core::{Cell, SeededRng};

use super::board::{Board, Thing};
use super::walker::Walker;
use crate::clock::frames;

/// They go for a player who is this many moves away, and wander otherwise.
pub const SENSE_MOVES: u32 = 8;
/// A third of the player's speed, and a little slower than a player in mud.
const STEP_FRAMES: u32 = frames(400);
const NAP_FRAMES: u32 = frames(3000);
const HUNT_FRAMES: u32 = frames(3200);
/// The end of a nap, in which they blink as a warning.
const STIR_FRAMES: u32 = frames(800);
const BLINK_FRAMES: u32 = frames(100);
/// Each catch makes naps this much longer, so that no level can be a trap.
const MERCY_FRAMES: u32 = frames(500);

/// All spiders keep the same rhythm, which begins with a nap.
pub fn are_hunting(clock: u32, catches: u8) -> bool {
    let nap = NAP_FRAMES + MERCY_FRAMES * u32::from(catches);
    clock % (nap + HUNT_FRAMES) >= nap
}

pub fn look_awake(clock: u32, catches: u8) -> bool {
    let is_stirring = are_hunting(clock + STIR_FRAMES, catches);
    are_hunting(clock, catches) || (is_stirring && (clock / BLINK_FRAMES).is_multiple_of(2))
}

#[derive(Clone, Copy, Debug)]
pub struct Spider {
    den: Cell,
    pub walker: Walker,
}

impl Spider {
    pub fn new(den: Cell) -> Self {
        Self {
            den,
            walker: Walker::at(den),
        }
    }

    pub fn go_home(&mut self) {
        self.walker = Walker::at(self.den);
    }

    /// Moves for one frame. The board's last survey is from the player.
    pub fn hunt(&mut self, board: &Board, rng: &mut SeededRng) {
        let Walker { from, to: at, .. } = self.walker;
        if !self.walker.is_moving() {
            let next = board.toward(at).or_else(|| {
                let mut onward = board.exits(at, Some(Thing::Lock));
                onward = super::board::only(&onward, &|next| next != from);
                onward.get(rng.below(onward.len() as u32) as usize).copied()
            });
            self.walker.set_out(next.unwrap_or(from), STEP_FRAMES);
        }
        self.walker.advance(1);
    }
}

//! Time, which the game and the app both count in frames.

pub const FRAME_MS: u32 = 20;

pub const fn frames(milliseconds: u32) -> u32 {
    milliseconds / FRAME_MS
}

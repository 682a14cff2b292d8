//! The boards' images, run in emulators. `--nocapture` shows the measured figures.

#[path = "../racing/courses.rs"]
mod courses;
mod lm3s6965;
mod logged;
mod microbit;
mod pico;
mod pico_emulator;
mod pico_speed;
mod qemu;
mod replanning;
mod rig;
mod wirings;

/// The seed that an image is given.
const SEED: u64 = 7;

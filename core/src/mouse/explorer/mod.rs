//! The mouse that fits in 384 bytes.

mod map;
mod planning;
mod saved;
mod sensing;
mod speed_run;
mod state;

pub use speed_run::SpeedRun;
pub use state::Explorer;

//! A micromouse's brain: explore an unknown maze, prove the shortest route, and plan a speed run.
//!
//! The [`Explorer`] is tiny. The [`Racer`](race::Racer) takes more memory, and proves the run of least time.
//!
//! Neither knows anything of motors. Tell the [`Explorer`] what the robot senses, and do what it says:
//!
//! ```
//! use hedgerow_core::mouse::{Action, Explorer, Position, Reading, center_goals};
//! use hedgerow_core::{Direction, Square};
//!
//! const GRID: Square = Square::of::<1, 3>();
//! let buffer = [0; GRID.sizes().explorer_words()];
//! let mut mouse = Explorer::new(GRID, Position::new(0, 0), Direction::North, center_goals(GRID), buffer)?;
//! loop {
//!     mouse.sense(Reading { left: true, front: false, right: true }); // From the sensors.
//!     match mouse.next_action() {
//!         Action::Move(turn) => { /* Turn, then drive one cell. */ }
//!         Action::Look(turn) => { /* Turn on the spot. */ }
//!         Action::Done | Action::Unreachable => break,
//!     }
//! }
//! assert_eq!(mouse.route().map(|route| route.count()), Some(2));
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! As in contests, a [`Position`] counts from the **bottom** left, and north is `y + 1`.

mod action;
mod command;
mod contest;
mod explorer;
mod passages;
mod pose;
pub mod race;
mod saved;
mod wall;

pub use action::{Action, Phase, Reading};
pub use command::Command;
pub use contest::MIN_CONTEST_SIDE;
pub use explorer::{Explorer, SpeedRun};
pub use pose::{Position, Turn, center_goals};
pub use wall::Wall;

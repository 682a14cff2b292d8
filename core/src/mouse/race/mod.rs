//! A micromouse that races: it proves the run of least time, with smooth turns and diagonals, and
//! copes with wrong readings.
//!
//! ```
//! use hedgerow_core::mouse::race::{Racer, Robot, Style};
//! use hedgerow_core::mouse::{Action, Position, Reading, center_goals};
//! use hedgerow_core::{Direction, Square};
//!
//! const GRID: Square = Square::of::<1, 5>();
//! let (start, buffer) = (Position::new(0, 0), [0; GRID.sizes().racer_words()]);
//! let mut mouse = Racer::new(GRID, start, Direction::North, center_goals(GRID), Robot::HALF_SIZE, buffer)?;
//! loop {
//!     let front = mouse.position().y == if mouse.heading() == Direction::North { 4 } else { 0 };
//!     mouse.sense(Reading { left: true, front, right: true }); // From the sensors.
//!     match mouse.next_action() {
//!         Action::Move(turn) => { /* Turn, then drive one cell. */ }
//!         Action::Look(turn) => { /* Turn on the spot, if at all. */ }
//!         Action::Done | Action::Unreachable => break,
//!     }
//! }
//! let run = mouse.run(Style::Fastest)?.expect("the goal was reached");
//! assert_eq!(run.commands().map(|command| command.to_string()).collect::<Vec<_>>(), ["straight 2"]);
//! # Ok::<(), hedgerow_core::Error>(())
//! ```

mod clock;
mod command;
mod evidence;
mod exploring;
mod map;
mod mind;
mod place;
mod planner;
mod planning;
mod racer;
mod reach;
mod robot;
mod rules;
mod run;
mod saved;
mod sensing;

pub use command::{Command, Side, Smooth};
pub use racer::Racer;
pub use robot::{Profile, Robot};
pub use run::{Run, Style};

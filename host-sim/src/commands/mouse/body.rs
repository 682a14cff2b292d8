//! The robot's body: it keeps its own place, cannot pass through a wall, and may be faulty.

use anyhow::{Result, ensure};
use hedgerow_core::mouse::{Action, Position, Reading, Turn};
use hedgerow_core::{Cell, Direction, Fraction, SeededRng, Square};

use super::Brain;
use crate::limits::buffer;
use crate::puzzle::{Walls, slot, slots};
use crate::system::progress;

/// The moves after a slip at which a builder sees that something is wrong.
const MOVES_UNTIL_SEEN: u64 = 6;
/// A robot that is lost this often is left where it is.
const MOST_CARRIES: u64 = 4;

pub struct Faults {
    pub noise: Fraction,
    pub rng: SeededRng,
    /// The move on which the wheels spin, counted from 1.
    pub slip: Option<u64>,
    /// The side that always reads wrong from within its cell.
    pub stuck: Option<(Cell, Direction)>,
}

/// Where the mouse went.
pub struct Trip {
    pub moves: u64,
    pub bumps: u64,
    pub carries: u64,
    /// For each cell, 1 if the mouse stood there.
    pub visited: Vec<u8>,
}

/// Obeys the mouse until it has finished.
pub fn explore(
    mouse: &mut Brain,
    maze: &Walls<'_>,
    frame: Square,
    mut faults: Faults,
) -> Result<Trip> {
    progress::start("exploring", None);
    let mut trip = Trip {
        moves: 0,
        bumps: 0,
        carries: 0,
        visited: buffer(slots(maze))?,
    };
    let is_faultless =
        faults.noise == Fraction::ZERO && faults.slip.is_none() && faults.stuck.is_none();
    let home = (mouse.pose().0.to_cell(frame), mouse.pose().1);
    let (mut at, mut heading) = home;
    loop {
        trip.visited[slot(maze, at)] = 1;
        let beyond = |way| at.toward(way).filter(|&next| maze.is_open(at, next));
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(|turn| {
            let way = turn.apply(heading);
            let is_noisy = faults.rng.below(1000) < faults.noise.thousandths().into();
            beyond(way).is_none() != (is_noisy || faults.stuck == Some((at, way)))
        });
        let (action, bumps) = (mouse.decide(Reading { left, front, right }), trip.bumps);
        if let Action::Look(turn) | Action::Move(turn) = action {
            heading = turn.apply(heading);
        }
        if let Action::Move(_) = action {
            if let Some(next) = beyond(heading) {
                trip.moves += 1;
                at = if faults.slip == Some(trip.moves) {
                    at
                } else {
                    next
                };
            } else {
                ensure!(
                    !is_faultless,
                    "the mouse drove into a wall at {}",
                    Position::from_cell(at, frame)
                );
                mouse.bump();
                trip.bumps += 1;
            }
        }
        let has_stopped = matches!(action, Action::Done | Action::Unreachable);
        let is_seen_astray = faults.slip.take_if(|&mut slip| {
            trip.moves
                .checked_sub(slip)
                .is_some_and(|since| since >= MOVES_UNTIL_SEEN || has_stopped || trip.bumps > bumps)
        });
        if is_seen_astray.is_some()
            || (mouse.is_lost() && !is_faultless && trip.carries < MOST_CARRIES)
        {
            mouse.restart();
            ((at, heading), trip.carries) = (home, trip.carries + 1);
        } else if has_stopped {
            if let Some(slip) = faults.slip {
                progress::note(format_args!(
                    "the search ended before move {slip}, so nothing slipped"
                ));
            }
            return Ok(trip);
        }
        // Only the racer promises to stop whatever it is told.
        ensure!(
            is_faultless || trip.moves + trip.bumps <= 1000 * slots(maze) as u64,
            "the explorer cannot settle with this much noise; --race can"
        );
    }
}

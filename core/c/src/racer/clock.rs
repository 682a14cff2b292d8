//! A racer's budget of moves.

use core::ffi::c_void;

use hedgerow_core::mouse::race::Racer;

use super::NO_PATH;
use crate::memory::{Words, ask, resident};
use crate::status::{HedgerowStatus, status};

/// No budget of moves, as at first.
pub const HEDGEROW_NO_LIMIT: u32 = 0xFFFF_FFFF;

/// Gives the moves that the robot may still make, the way home included, or HEDGEROW_NO_LIMIT.
/// The racer then explores only what it has the moves for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_moves_left(
    memory: *mut c_void,
    moves: u32,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Racer<Words>>(memory)? };
        mouse.set_moves_left(Some(moves).filter(|&moves| moves != HEDGEROW_NO_LIMIT));
        Ok(())
    })
}

/// Gives what is left of that budget, or HEDGEROW_NO_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_moves_left(
    memory: *mut c_void,
    moves: *mut u32,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, moves, |mouse: &mut Racer<Words>| {
            Ok(mouse.moves_left().unwrap_or(HEDGEROW_NO_LIMIT))
        })
    }
}

/// Gives the moves to the start by known passages, or HEDGEROW_ERROR_NO_PATH if they do not lead there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_moves_home(
    memory: *mut c_void,
    moves: *mut u32,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, moves, |mouse: &mut Racer<Words>| {
            mouse.moves_home().ok_or(NO_PATH)
        })
    }
}

/// Gives the most by which more exploring could shorten the fastest run. It comes from the plans
/// of hedgerow_racer_think_ahead, and is HEDGEROW_ERROR_NO_PATH until they have found a run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_possible_gain_ms(
    memory: *mut c_void,
    gain_ms: *mut u32,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, gain_ms, |mouse: &mut Racer<Words>| {
            mouse.possible_gain_ms().ok_or(NO_PATH)
        })
    }
}

//! The mouse that proves the run of least time.

pub mod clock;
pub mod robot;
pub mod run;

use core::ffi::c_void;

use hedgerow_core::mouse::race::Racer;
use hedgerow_core::mouse::{Action, Reading, Turn};

use crate::memory::{Resident, Words, answer, ask, input, list, output, resident, save, settle};
use crate::mouse::*;
use crate::status::{Fault, HEDGEROW_ERROR_NO_PATH, HedgerowStatus, number_of, pick, status};
use robot::HedgerowRobot;

const NO_PATH: Fault = Fault(HEDGEROW_ERROR_NO_PATH);

impl Resident for Racer<Words> {
    const KIND: usize = 0x5241_4345;
}

/// Sets up a racer in HEDGEROW_RACER_BYTES. With a `goal_count` of 0, it seeks the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_init(
    memory: *mut c_void,
    bytes: usize,
    course: HedgerowCourse,
    goals: *const HedgerowPosition,
    goal_count: usize,
    robot: HedgerowRobot,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let goals = unsafe { input(goals, goal_count)? };
        let (grid, start, heading) = course.parts()?;
        let make = |words| {
            Ok(Racer::new(
                grid,
                start,
                heading,
                goals_or_centre(goals, grid),
                robot.into(),
                words,
            )?)
        };
        // SAFETY: the header's contract.
        unsafe { settle(memory, bytes, make) }
    })
}

/// Sets up a racer at its start, with a map that either mouse saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_restore(
    memory: *mut c_void,
    bytes: usize,
    saved: *const u8,
    length: usize,
    robot: HedgerowRobot,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let saved = unsafe { input(saved, length)? };
        // SAFETY: the header's contract.
        unsafe {
            settle(memory, bytes, |words| {
                Ok(Racer::restore(saved, robot.into(), words)?)
            })
        }
    })
}

/// Gives it one reading of the walls round the robot: true for a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_sense(
    memory: *mut c_void,
    left: bool,
    front: bool,
    right: bool,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Racer<Words>>(memory)? };
        mouse.sense(Reading { left, front, right });
        Ok(())
    })
}

/// Does a bounded amount of work toward the next action. Call it until the action is not
/// HEDGEROW_ACTION_THINKING. The mouse assumes that the action is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_think(
    memory: *mut c_void,
    action: *mut HedgerowAction,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe { act(memory, action, Racer::think) }
}

/// Gives the next action at once, from the plans that are ready. The mouse assumes that it is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_action_now(
    memory: *mut c_void,
    action: *mut HedgerowAction,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe { act(memory, action, |mouse| Some(mouse.action_now())) }
}

unsafe fn act(
    memory: *mut c_void,
    action: *mut HedgerowAction,
    decide: impl FnOnce(&mut Racer<Words>) -> Option<Action>,
) -> HedgerowStatus {
    let question = |mouse: &mut Racer<Words>| {
        Ok(HedgerowAction::new(
            decide(mouse),
            mouse.position(),
            mouse.heading(),
            mouse.phase(),
        ))
    };
    // SAFETY: the header's contract.
    unsafe { ask(memory, action, question) }
}

/// Does a bounded part of the planning while the robot drives, and says whether there was any to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_think_ahead(
    memory: *mut c_void,
    is_busy: *mut bool,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, is_busy, |mouse: &mut Racer<Words>| {
            Ok(mouse.think_ahead())
        })
    }
}

/// Takes back the last move, because the robot turned and then hit a wall. In a batch, call
/// hedgerow_racer_abandon_batch first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_bump(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Racer::<Words>::bump))
}

/// Gives what it believes of one side of a cell, such as HEDGEROW_WALL_OPEN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_wall(
    memory: *mut c_void,
    position: HedgerowPosition,
    side: i32,
    wall: *mut i32,
) -> HedgerowStatus {
    let question = |mouse: &mut Racer<Words>| {
        let believed = mouse.wall(position.into(), pick(&HEADINGS, side)?);
        Ok(number_of(&WALLS, &believed))
    };
    // SAFETY: the header's contract.
    unsafe { ask(memory, wall, question) }
}

/// Tells it of any one wall, or makes it forget one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_wall(
    memory: *mut c_void,
    position: HedgerowPosition,
    side: i32,
    wall: i32,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Racer<Words>>(memory)? };
        mouse.set_wall(position.into(), pick(&HEADINGS, side)?, pick(&WALLS, wall)?);
        Ok(())
    })
}

/// Writes its map into HEDGEROW_SAVED_BYTES, and gives the number of bytes that matter. In the middle of a search,
/// the walls that were found since its place was last sure are left out, as by hedgerow_racer_restart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_save(
    memory: *mut c_void,
    saved: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe { save(memory, saved, capacity, length, Racer::<Words>::save) }
}

/// After a move, takes up to 24 more through cells with nothing left to sense. Each is a turn,
/// such as HEDGEROW_TURN_LEFT, and then one cell ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_next_batch(
    memory: *mut c_void,
    turns: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, turns, count) = unsafe {
            (
                resident::<Racer<Words>>(memory)?,
                output(turns, capacity)?,
                answer(count)?,
            )
        };
        let mut batch = [Turn::Straight; 24];
        let batch = mouse.next_batch(&mut batch[..capacity.min(24)]);
        list(
            batch.iter().map(|turn| number_of(&TURNS, turn) as u8),
            turns,
            count,
        )
    })
}

/// Takes back the moves of the last batch after the first `begun`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_abandon_batch(
    memory: *mut c_void,
    begun: usize,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident::<Racer<Words>>(memory) }.map(|mouse| mouse.abandon_batch(begun)))
}

/// Sets by how many readings one answer must lead before it is believed: 1 to 5. It is 1 at first,
/// and rises by itself once the sensors have disagreed with themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_readings(
    memory: *mut c_void,
    readings: u8,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Racer<Words>>(memory)? };
        mouse.set_readings(pick(&[1, 2, 3, 4, 5], i32::from(readings) - 1)?);
        Ok(())
    })
}

/// Says where the robot really is, after a race or a crash. At the start, or anywhere but where it
/// thought it was, the racer forgets what it has learnt since its place was last sure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_pose(
    memory: *mut c_void,
    position: HedgerowPosition,
    heading: i32,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Racer<Words>>(memory)? };
        Ok(mouse.set_pose(position.into(), pick(&HEADINGS, heading)?)?)
    })
}

/// Does the same for a robot that has been carried to its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_restart(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Racer::<Words>::restart))
}

/// Replaces the goals, and keeps the map. With a `goal_count` of 0, it seeks the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_goals(
    memory: *mut c_void,
    goals: *const HedgerowPosition,
    goal_count: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, goals) =
            unsafe { (resident::<Racer<Words>>(memory)?, input(goals, goal_count)?) };
        Ok(mouse.set_goals(goals_or_centre(goals, mouse.grid()))?)
    })
}

/// Stops exploring, and heads for the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_go_home(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Racer::<Words>::go_home))
}

/// Explores again, after going home or giving up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_explore(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Racer::<Words>::explore))
}

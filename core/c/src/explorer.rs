//! The small mouse, which proves the route of fewest cells.

use core::ffi::c_void;

use hedgerow_core::mouse::{Explorer, Reading, race::Command};

use crate::memory::{
    Resident, Words, answer, ask, input, list, output, resident, save, settle, zeroed,
};
use crate::mouse::*;
use crate::status::{Fault, HEDGEROW_ERROR_NO_PATH, HedgerowStatus, number_of, pick, status};

impl Resident for Explorer<Words> {
    const KIND: usize = 0x4558_504c;
}

/// Sets up an explorer in HEDGEROW_EXPLORER_BYTES. With a `goal_count` of 0, it seeks the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_init(
    memory: *mut c_void,
    bytes: usize,
    course: HedgerowCourse,
    goals: *const HedgerowPosition,
    goal_count: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let goals = unsafe { input(goals, goal_count)? };
        let (grid, start, heading) = course.parts()?;
        let make = |words| {
            Ok(Explorer::new(
                grid,
                start,
                heading,
                goals_or_centre(goals, grid),
                words,
            )?)
        };
        // SAFETY: the header's contract.
        unsafe { settle(memory, bytes, make) }
    })
}

/// Sets up an explorer at its start, with a map that an explorer saved. A racer's is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_restore(
    memory: *mut c_void,
    bytes: usize,
    saved: *const u8,
    length: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let saved = unsafe { input(saved, length)? };
        // SAFETY: the header's contract.
        unsafe { settle(memory, bytes, |words| Ok(Explorer::restore(saved, words)?)) }
    })
}

/// Gives it one reading of the walls round the robot: true for a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_sense(
    memory: *mut c_void,
    left: bool,
    front: bool,
    right: bool,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Explorer<Words>>(memory)? };
        mouse.sense(Reading { left, front, right });
        Ok(())
    })
}

/// Does a bounded amount of work toward the next action. Call it until the action is not
/// HEDGEROW_ACTION_THINKING. The mouse assumes that the action is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_think(
    memory: *mut c_void,
    action: *mut HedgerowAction,
) -> HedgerowStatus {
    let question = |mouse: &mut Explorer<Words>| {
        let decided = mouse.think();
        Ok(HedgerowAction::new(
            decided,
            mouse.position(),
            mouse.heading(),
            mouse.phase(),
        ))
    };
    // SAFETY: the header's contract.
    unsafe { ask(memory, action, question) }
}

/// Takes back the last move, because the robot turned and then hit a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_bump(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Explorer::<Words>::bump))
}

/// Gives what it believes of one side of a cell, such as HEDGEROW_WALL_OPEN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_wall(
    memory: *mut c_void,
    position: HedgerowPosition,
    side: i32,
    wall: *mut i32,
) -> HedgerowStatus {
    let question = |mouse: &mut Explorer<Words>| {
        let believed = mouse.wall(position.into(), pick(&HEADINGS, side)?);
        Ok(number_of(&WALLS, &believed))
    };
    // SAFETY: the header's contract.
    unsafe { ask(memory, wall, question) }
}

/// Tells it of any one wall, or makes it forget one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_set_wall(
    memory: *mut c_void,
    position: HedgerowPosition,
    side: i32,
    wall: i32,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let mouse = unsafe { resident::<Explorer<Words>>(memory)? };
        mouse.set_wall(position.into(), pick(&HEADINGS, side)?, pick(&WALLS, wall)?);
        Ok(())
    })
}

/// Writes its map into HEDGEROW_SAVED_BYTES, and gives the number of bytes that matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_save(
    memory: *mut c_void,
    saved: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe { save(memory, saved, capacity, length, Explorer::<Words>::save) }
}

/// Resumes from the start with its map, after a crash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_restart(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Explorer::<Words>::restart))
}

/// Forgets every closed inner wall, after HEDGEROW_ACTION_UNREACHABLE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_doubt_walls(memory: *mut c_void) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { resident(memory) }.map(Explorer::<Words>::doubt_walls))
}

/// What an explorer's speed run costs, in any one unit.
#[repr(C)]
pub struct HedgerowCosts {
    /// A quarter turn on the spot.
    pub turn: u16,
    /// Each straight, for speeding up and braking.
    pub straight: u16,
    /// Each cell of a straight.
    pub cell: u16,
}

/// Lists the cheapest run of straights and spins through known passages, using
/// HEDGEROW_SPEED_RUN_WORDS of scratch. `count` gets their number even if more than `capacity` are needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_explorer_speed_run(
    memory: *mut c_void,
    costs: HedgerowCosts,
    scratch: *mut u32,
    words: usize,
    commands: *mut HedgerowCommand,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, scratch, commands, count) = unsafe {
            (
                resident::<Explorer<Words>>(memory)?,
                zeroed(output(scratch, words)?),
                output(commands, capacity)?,
                answer(count)?,
            )
        };
        let straight = |cells: u16| {
            costs
                .cell
                .saturating_mul(cells)
                .saturating_add(costs.straight)
        };
        let run = mouse
            .speed_run(costs.turn, straight, scratch)?
            .ok_or(Fault(HEDGEROW_ERROR_NO_PATH))?;
        list(
            run.map(Command::from).filter_map(HedgerowCommand::of),
            commands,
            count,
        )
    })
}

//! The mouse that proves the run of least time.

use core::ffi::c_void;

use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Reading, Turn};

use crate::memory::{Resident, Words, answer, input, list, output, resident, settle, zeroed};
use crate::mouse::*;
use crate::status::{Fault, HEDGEROW_ERROR_NO_PATH, HedgerowStatus, number_of, pick, status};

impl Resident for Racer<Words> {
    const KIND: usize = 0x5241_4345;
}

/// Smooth turns and diagonals.
pub const HEDGEROW_STYLE_FASTEST: i32 = 0;
/// No diagonals.
pub const HEDGEROW_STYLE_CAUTIOUS: i32 = 1;

const STYLES: [Style; 2] = [Style::Fastest, Style::Cautious];

/// A robot's speeds in millimetres and seconds, and its turns in milliseconds.
#[repr(C)]
pub struct HedgerowRobot {
    /// The side of a cell.
    pub cell_mm: u16,
    /// The speed at which each line begins and ends.
    pub base_speed: u16,
    /// Along rows and columns.
    pub straight_acceleration: u16,
    /// Likewise.
    pub straight_top_speed: u16,
    /// Along diagonals.
    pub diagonal_acceleration: u16,
    /// Likewise.
    pub diagonal_top_speed: u16,
    /// Into or out of a diagonal, by 45 degrees.
    pub turn45_ms: u16,
    /// A smooth quarter turn.
    pub turn90_ms: u16,
    /// Into or out of a diagonal, by 135 degrees.
    pub turn135_ms: u16,
    /// A smooth half turn.
    pub turn180_ms: u16,
    /// From one diagonal to another.
    pub v90_ms: u16,
    /// To stop, turn on the spot and set off, in a cautious run.
    pub spin_ms: u16,
}

impl From<HedgerowRobot> for Robot {
    fn from(given: HedgerowRobot) -> Self {
        let mut robot = Self::HALF_SIZE;
        robot.cell_mm = given.cell_mm;
        robot.base_speed = given.base_speed;
        robot.straight.acceleration = given.straight_acceleration;
        robot.straight.top_speed = given.straight_top_speed;
        robot.diagonal.acceleration = given.diagonal_acceleration;
        robot.diagonal.top_speed = given.diagonal_top_speed;
        robot.turn45_ms = given.turn45_ms;
        robot.turn90_ms = given.turn90_ms;
        robot.turn135_ms = given.turn135_ms;
        robot.turn180_ms = given.turn180_ms;
        robot.v90_ms = given.v90_ms;
        robot.spin_ms = given.spin_ms;
        robot
    }
}

/// A robot for half-size contests. Change its fields to describe your own.
#[unsafe(no_mangle)]
pub extern "C" fn hedgerow_half_size_robot() -> HedgerowRobot {
    let robot = Robot::HALF_SIZE;
    HedgerowRobot {
        cell_mm: robot.cell_mm,
        base_speed: robot.base_speed,
        straight_acceleration: robot.straight.acceleration,
        straight_top_speed: robot.straight.top_speed,
        diagonal_acceleration: robot.diagonal.acceleration,
        diagonal_top_speed: robot.diagonal.top_speed,
        turn45_ms: robot.turn45_ms,
        turn90_ms: robot.turn90_ms,
        turn135_ms: robot.turn135_ms,
        turn180_ms: robot.turn180_ms,
        v90_ms: robot.v90_ms,
        spin_ms: robot.spin_ms,
    }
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
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, action) = unsafe { (resident::<Racer<Words>>(memory)?, answer(action)?) };
        action.write(HedgerowAction::new(
            mouse.think(),
            mouse.position(),
            mouse.heading(),
            mouse.phase(),
        ));
        Ok(())
    })
}

/// Takes back the last move, because the robot turned and then hit a wall.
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
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, wall) = unsafe { (resident::<Racer<Words>>(memory)?, answer(wall)?) };
        wall.write(number_of(
            &WALLS,
            &mouse.wall(position.into(), pick(&HEADINGS, side)?),
        ));
        Ok(())
    })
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

/// Writes its map into HEDGEROW_SAVED_BYTES, and gives the number of bytes that matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_save(
    memory: *mut c_void,
    saved: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, saved, length) = unsafe {
            (
                resident::<Racer<Words>>(memory)?,
                zeroed(output(saved, capacity)?),
                answer(length)?,
            )
        };
        length.write(mouse.save(saved)?.len());
        Ok(())
    })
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

/// Sets by how many readings one answer must lead before it is believed: 1 to 5, and 2 at first.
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

/// Says where the robot is, after a race or a crash.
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

/// Does a bounded part of the work of hedgerow_racer_run, and says whether it is all done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_think_of_run(
    memory: *mut c_void,
    style: i32,
    is_done: *mut bool,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, is_done) = unsafe { (resident::<Racer<Words>>(memory)?, answer(is_done)?) };
        is_done.write(mouse.think_of_run(pick(&STYLES, style)?));
        Ok(())
    })
}

/// What is known of a run besides its commands.
#[repr(C)]
pub struct HedgerowRun {
    /// The number of its commands, even if there was no room for them all.
    pub count: usize,
    /// How long it takes.
    pub time_ms: u32,
    /// The cells that are known to lie open ahead of its end.
    pub braking_cells: u16,
    /// Whether no unknown wall could hide a faster run. After a restore, think again first.
    pub is_proven: bool,
}

/// Lists the best run through the passages that are known so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_run(
    memory: *mut c_void,
    style: i32,
    commands: *mut HedgerowCommand,
    capacity: usize,
    summary: *mut HedgerowRun,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (mouse, commands, summary) = unsafe {
            (
                resident::<Racer<Words>>(memory)?,
                output(commands, capacity)?,
                answer(summary)?,
            )
        };
        let (is_proven, mut count) = (mouse.is_proven(), core::mem::MaybeUninit::new(0));
        let run = mouse
            .run(pick(&STYLES, style)?)?
            .ok_or(Fault(HEDGEROW_ERROR_NO_PATH))?;
        summary.write(HedgerowRun {
            count: run.commands().fold(0, |count, _| count.wrapping_add(1)),
            time_ms: run.time_ms(),
            braking_cells: run.braking_cells(),
            is_proven,
        });
        list(
            run.commands().filter_map(HedgerowCommand::of),
            commands,
            &mut count,
        )
    })
}

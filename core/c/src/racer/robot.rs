//! The robot that a racer plans for.

use core::ffi::c_void;

use hedgerow_core::mouse::race::{Racer, Robot};

use crate::memory::{Words, resident};
use crate::status::{HedgerowStatus, status};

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
    /// To stop, turn on the spot and set off.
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

/// Takes new speeds for the runs to come. The map is kept, and the next actions prove the run again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_set_robot(
    memory: *mut c_void,
    robot: HedgerowRobot,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| Ok(unsafe { resident::<Racer<Words>>(memory)? }.set_robot(robot.into())?))
}

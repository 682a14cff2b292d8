//! A racer's runs.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use hedgerow_core::Error;
use hedgerow_core::mouse::race::{Racer, Run, Style};

use super::NO_PATH;
use crate::memory::{Words, answer, ask, list, output, resident};
use crate::mouse::{HEADINGS, HedgerowCommand, HedgerowPosition};
use crate::status::{HedgerowStatus, Outcome, number_of, pick, status};

/// Smooth turns and diagonals.
pub const HEDGEROW_STYLE_FASTEST: i32 = 0;
/// No diagonals.
pub const HEDGEROW_STYLE_CAUTIOUS: i32 = 1;

const STYLES: [Style; 2] = [Style::Fastest, Style::Cautious];

/// Does a bounded part of the work of hedgerow_racer_run, and says whether it is all done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_think_of_run(
    memory: *mut c_void,
    style: i32,
    is_done: *mut bool,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, is_done, |mouse: &mut Racer<Words>| {
            Ok(mouse.think_of_run(pick(&STYLES, style)?))
        })
    }
}

/// Does a bounded part of the work of hedgerow_racer_run_home, and says whether it is all done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_think_of_run_home(
    memory: *mut c_void,
    style: i32,
    is_done: *mut bool,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    unsafe {
        ask(memory, is_done, |mouse: &mut Racer<Words>| {
            Ok(mouse.think_of_run_home(pick(&STYLES, style)?))
        })
    }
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
    /// Where it ends. Once it is driven, give this and the heading to hedgerow_racer_set_pose.
    pub end: HedgerowPosition,
    /// The way that the robot faces there.
    pub end_heading: i32,
}

/// Lists the best run from the start, through passages that were driven or seen from both sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_run(
    memory: *mut c_void,
    style: i32,
    commands: *mut HedgerowCommand,
    capacity: usize,
    summary: *mut HedgerowRun,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { list_run(Racer::run, memory, style, commands, capacity, summary) })
}

/// Lists the best known run from where the robot is to the start. It may begin with spins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_racer_run_home(
    memory: *mut c_void,
    style: i32,
    commands: *mut HedgerowCommand,
    capacity: usize,
    summary: *mut HedgerowRun,
) -> HedgerowStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { list_run(Racer::run_home, memory, style, commands, capacity, summary) })
}

unsafe fn list_run(
    plan: fn(&mut Racer<Words>, Style) -> Result<Option<Run<'_>>, Error>,
    memory: *mut c_void,
    style: i32,
    commands: *mut HedgerowCommand,
    capacity: usize,
    summary: *mut HedgerowRun,
) -> Outcome {
    // SAFETY: the header's contract.
    let (mouse, commands, summary) = unsafe {
        (
            resident::<Racer<Words>>(memory)?,
            output(commands, capacity)?,
            answer(summary)?,
        )
    };
    let is_proven = mouse.is_proven();
    let run = plan(mouse, pick(&STYLES, style)?)?.ok_or(NO_PATH)?;
    let (end, heading) = run.end();
    summary.write(HedgerowRun {
        count: run.commands().fold(0, |count, _| count.wrapping_add(1)),
        time_ms: run.time_ms(),
        braking_cells: run.braking_cells(),
        is_proven,
        end: HedgerowPosition { x: end.x, y: end.y },
        end_heading: number_of(&HEADINGS, &heading),
    });
    list(
        run.commands().filter_map(HedgerowCommand::of),
        commands,
        &mut MaybeUninit::uninit(),
    )
}

//! Fields of view and lines of sight, on tiles and in mazes.

use core::ffi::c_void;

use hedgerow_core::sight::{Scenery, field_of_view, line_of_sight};
use hedgerow_core::{Cell, Error};

use crate::maze::{HedgerowCell, Maze};
use crate::memory::{ask, resident, update};
use crate::status::{Fault, HEDGEROW_ERROR_TOO_SHORT, HedgerowStatus, Outcome, status};
use crate::tiles::Tiles;

/// A cell that has never been in view.
pub const HEDGEROW_UNSEEN: u8 = 0;
/// One that has been, but is not now.
pub const HEDGEROW_REMEMBERED: u8 = 1;
/// One that is in view.
pub const HEDGEROW_VISIBLE: u8 = 2;

fn look(map: &impl Scenery, eye: Cell, radius: u8, fog: &mut [u8]) -> Outcome {
    let cells = usize::from(map.columns()).wrapping_mul(map.rows().into());
    let fog = fog
        .get_mut(..cells)
        .ok_or(Fault(HEDGEROW_ERROR_TOO_SHORT))?;
    if eye.x() >= map.columns() || eye.y() >= map.rows() {
        return Err(Error::Outside(eye).into());
    }
    for cell in &mut *fog {
        *cell = HEDGEROW_REMEMBERED.min(*cell);
    }
    Ok(field_of_view(map, eye, radius, |cell| {
        if let Some(cell) = fog.get_mut(cell.index(map.columns())) {
            *cell = HEDGEROW_VISIBLE;
        }
    })?)
}

/// Sets `fog[y * columns + x]` to HEDGEROW_VISIBLE for each tile in view within `radius`, and turns the
/// rest that were visible to HEDGEROW_REMEMBERED. Fill `fog` with HEDGEROW_UNSEEN for each new map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_look(
    memory: *mut c_void,
    eye: HedgerowCell,
    radius: u8,
    fog: *mut u8,
    capacity: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (tiles, fog) = unsafe { (resident::<Tiles>(memory)?, update(fog, capacity)?) };
        look(&tiles.map, eye.into(), radius, fog)
    })
}

/// As hedgerow_tiles_look, through the thin walls of a maze on any grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_look(
    memory: *mut c_void,
    eye: HedgerowCell,
    radius: u8,
    fog: *mut u8,
    capacity: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (maze, fog) = unsafe { (resident::<Maze>(memory)?, update(fog, capacity)?) };
        look(&maze.walls, eye.into(), radius, fog)
    })
}

/// Says whether two tiles see each other, however far apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_line_of_sight(
    memory: *mut c_void,
    a: HedgerowCell,
    b: HedgerowCell,
    is_clear: *mut bool,
) -> HedgerowStatus {
    let question = |tiles: &mut Tiles| Ok(line_of_sight(&tiles.map, a.into(), b.into()));
    // SAFETY: the header's contract.
    unsafe { ask(memory, is_clear, question) }
}

/// Says whether two cells of a maze see each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_line_of_sight(
    memory: *mut c_void,
    a: HedgerowCell,
    b: HedgerowCell,
    is_clear: *mut bool,
) -> HedgerowStatus {
    let question = |maze: &mut Maze| Ok(line_of_sight(&maze.walls, a.into(), b.into()));
    // SAFETY: the header's contract.
    unsafe { ask(memory, is_clear, question) }
}

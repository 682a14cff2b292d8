//! Maps of whole tiles: digging them, and paths, distances and doorways on them.

use core::ffi::c_void;

use hedgerow_core::level::doorways;
use hedgerow_core::terrain::{
    Body, Corners, DIAGONAL_COST, DistanceField, JumpMap, STRAIGHT_COST, TileMoves, cheapest_path,
};
use hedgerow_core::{Cell, Error, Graph, SeededRng, Square};

use crate::maze::{HedgerowCell, Maze};
use crate::memory::{
    Resident, Words, answer, ask, list, output, resident, settle, split_bytes, zeroed,
};
use crate::status::{
    Fault, HEDGEROW_ERROR_BAD_VALUE, HEDGEROW_ERROR_NO_PATH, HEDGEROW_ERROR_TOO_SHORT,
    HedgerowStatus, Outcome, status,
};

/// One cave.
pub const HEDGEROW_DUNGEON_CAVE: i32 = 0;
/// Rooms and corridors.
pub const HEDGEROW_DUNGEON_ROOMS: i32 = 1;
/// The distance of a place that cannot be reached.
pub const HEDGEROW_UNREACHED: u16 = 65535;

/// A straight line of tiles from wall to wall.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HedgerowDoorway {
    /// Its top or left tile.
    pub first: HedgerowCell,
    /// Its bottom or right one.
    pub last: HedgerowCell,
}

pub(crate) struct Tiles {
    pub(crate) map: JumpMap<&'static mut [u8]>,
    scratch: Words,
}

impl Resident for Tiles {
    const KIND: usize = 0x5449_4c45;
}

impl Tiles {
    fn check(&self, cell: HedgerowCell) -> Outcome<Cell> {
        let is_inside = self.map.tiles().grid().contains(cell.into());
        Ok(is_inside
            .then_some(cell.into())
            .ok_or(Error::Outside(cell.into()))?)
    }
}

/// Sets up a map with every tile open, in HEDGEROW_TILES_BYTES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_init(
    memory: *mut c_void,
    bytes: usize,
    columns: u16,
    rows: u16,
) -> HedgerowStatus {
    status(|| {
        let grid = Square::new(columns, rows)?;
        let make = |words: Words| {
            let (by_row, rest) = split_bytes(words, grid.sizes().tile_bytes())?;
            let (by_column, scratch) = split_bytes(rest, grid.sizes().tile_bytes())?;
            let map = JumpMap::new(hedgerow_core::Tiles::new(grid, by_row)?, by_column)?;
            Ok(Tiles { map, scratch })
        };
        // SAFETY: the header's contract.
        unsafe { settle(memory, bytes, make) }
    })
}

/// Blocks or opens a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_set_blocked(
    memory: *mut c_void,
    tile: HedgerowCell,
    is_blocked: bool,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let tiles = unsafe { resident::<Tiles>(memory)? };
        Ok(tiles.map.set_blocked(tile.into(), is_blocked)?)
    })
}

/// Says whether a tile is blocked. One outside the map is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_is_blocked(
    memory: *mut c_void,
    tile: HedgerowCell,
    is_blocked: *mut bool,
) -> HedgerowStatus {
    let question = |tiles: &mut Tiles| Ok(!tiles.map.contains(tile.into()));
    // SAFETY: the header's contract.
    unsafe { ask(memory, is_blocked, question) }
}

/// Digs the HEDGEROW_DUNGEON_ that `hedgerow generate --dungeon` makes from this corridor width and seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_dig(
    memory: *mut c_void,
    dungeon: i32,
    width: u8,
    seed: u64,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let Tiles { map, scratch } = unsafe { resident::<Tiles>(memory)? };
        let rng = &mut SeededRng::new(seed);
        Ok(match dungeon {
            HEDGEROW_DUNGEON_CAVE => map.edit(|tiles| tiles.dig_cave(width, scratch, rng)),
            HEDGEROW_DUNGEON_ROOMS => {
                map.edit(|tiles| tiles.dig_rooms(width, scratch, rng, |_| {}))
            }
            _ => return Err(Fault(HEDGEROW_ERROR_BAD_VALUE)),
        }?)
    })
}

/// Copies a square maze, with a whole tile for each wall. The map must have 2 * columns + 1 by 2 * rows + 1 tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_copy_maze(
    memory: *mut c_void,
    maze: *mut c_void,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract. Memory holds one kind of thing, so these cannot be the same.
        let (tiles, maze) = unsafe { (resident::<Tiles>(memory)?, resident::<Maze>(maze)?) };
        let square = maze
            .walls
            .grid()
            .as_square()
            .ok_or(Fault(HEDGEROW_ERROR_BAD_VALUE))?;
        let maze = hedgerow_core::Maze::from_bytes(square, maze.walls.as_bytes())?;
        let (view, grid) = (maze.as_tiles()?, tiles.map.tiles().grid());
        if Square::new(view.columns(), view.rows()) != Ok(grid) {
            return Err(Fault(HEDGEROW_ERROR_BAD_VALUE));
        }
        Ok(grid
            .cells()
            .try_for_each(|tile| tiles.map.set_blocked(tile, !view.contains(tile)))?)
    })
}

/// Lists the places on a shortest path for a body of `side` by `side` tiles, with both ends. A place
/// is the body's top left tile, and no diagonal cuts a corner. `count` gets their number even if
/// more than `capacity` are needed.
///
/// With a side of 1 it searches by jump points, or by the slower A* if the memory has no room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_path(
    memory: *mut c_void,
    start: HedgerowCell,
    goal: HedgerowCell,
    side: u8,
    has_diagonals: bool,
    cells: *mut HedgerowCell,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (tiles, cells, count) = unsafe {
            (
                resident::<Tiles>(memory)?,
                output(cells, capacity)?,
                answer(count)?,
            )
        };
        let (start, goal, no_path) = (
            tiles.check(start)?,
            tiles.check(goal)?,
            Fault(HEDGEROW_ERROR_NO_PATH),
        );
        let Tiles { map, scratch } = tiles;
        let jumped = match (side, has_diagonals) {
            (0, _) => return Err(Fault(HEDGEROW_ERROR_BAD_VALUE)),
            (1, true) => map.diagonal_path(start, goal, scratch).ok(),
            (1, false) => map.straight_path(start, goal, scratch).ok(),
            _ => None,
        };
        if let Some(route) = jumped {
            return list(route.ok_or(no_path)?.map(HedgerowCell::from), cells, count);
        }
        let body = Body::new(&*map, side);
        let moves = match has_diagonals {
            true => {
                TileMoves::diagonal(body, Corners::Avoid).with_costs(STRAIGHT_COST, DIAGONAL_COST)
            }
            false => TileMoves::straight(body),
        };
        let route = cheapest_path(&moves, start, goal, scratch)?;
        list(route.ok_or(no_path)?.map(HedgerowCell::from), cells, count)
    })
}

/// Sets `distances[y * columns + x]` to the moves in four directions that a body of `side` by `side`
/// tiles takes from there to cover `goal`, or to HEDGEROW_UNREACHED if that is over `radius`. A monster
/// gives chase by stepping to a lower number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_distances(
    memory: *mut c_void,
    goal: HedgerowCell,
    side: u8,
    radius: u16,
    distances: *mut u16,
    capacity: usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (tiles, distances) = unsafe {
            (
                resident::<Tiles>(memory)?,
                zeroed(output(distances, capacity)?),
            )
        };
        let (goal, radius) = (
            tiles.check(goal)?,
            radius.min(HEDGEROW_UNREACHED - 1).into(),
        );
        if side == 0 {
            return Err(Fault(HEDGEROW_ERROR_BAD_VALUE));
        }
        let body = Body::new(&tiles.map, side);
        Ok(DistanceField::new(distances).fill(
            &body,
            body.places_over(goal),
            Some(radius),
            tiles.scratch,
        )?)
    })
}

/// Lists the places for a door of up to `widest` tiles that every route from `start` to `goal` must
/// pass: those along a row, then those along a column. `count` is as for a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_tiles_doorways(
    memory: *mut c_void,
    start: HedgerowCell,
    goal: HedgerowCell,
    widest: u8,
    doors: *mut HedgerowDoorway,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (tiles, doors, count) = unsafe {
            (
                resident::<Tiles>(memory)?,
                output(doors, capacity)?,
                answer(count)?,
            )
        };
        let mut found = 0_usize;
        let has_route = doorways(
            &tiles.map,
            start.into(),
            goal.into(),
            widest,
            tiles.scratch,
            |door| {
                let (first, last) = (door.top_left.into(), door.bottom_right.into());
                doors
                    .get_mut(found)
                    .map(|place| place.write(HedgerowDoorway { first, last }));
                found = found.wrapping_add(1);
            },
        )?;
        count.write(found);
        match has_route {
            false => Err(Fault(HEDGEROW_ERROR_NO_PATH)),
            true if found > doors.len() => Err(Fault(HEDGEROW_ERROR_TOO_SHORT)),
            true => Ok(()),
        }
    })
}

//! Carving, shortest paths and flood fill.

use core::ffi::c_void;

use hedgerow_core::difficulty::Level;
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Graph, GridKind, Recipe, SeededRng, flood_fill, shortest_path,
};

use crate::memory::{
    Resident, Words, answer, ask, list, output, resident, settle, split_bytes, zeroed,
};
use crate::status::{
    Fault, HEDGEROW_ERROR_BAD_VALUE, HEDGEROW_ERROR_NO_PATH, HEDGEROW_ERROR_TOO_SHORT,
    HedgerowStatus, pick, status,
};

/// A grid of squares.
pub const HEDGEROW_GRID_SQUARE: i32 = 0;
/// Of hexagons.
pub const HEDGEROW_GRID_HEX: i32 = 1;
/// Of triangles.
pub const HEDGEROW_GRID_TRIANGLE: i32 = 2;
/// Of rings, as many as it has rows.
pub const HEDGEROW_GRID_POLAR: i32 = 3;

/// The algorithm `backtracker`.
pub const HEDGEROW_BACKTRACKER: i32 = 0;
/// The algorithm `kruskal`.
pub const HEDGEROW_KRUSKAL: i32 = 1;
/// The algorithm `prim`.
pub const HEDGEROW_PRIM: i32 = 2;
/// The algorithm `wilson`.
pub const HEDGEROW_WILSON: i32 = 3;
/// The algorithm `aldous-broder`.
pub const HEDGEROW_ALDOUS_BRODER: i32 = 4;
/// The algorithm `hunt-and-kill`.
pub const HEDGEROW_HUNT_AND_KILL: i32 = 5;
/// The algorithm `growing-tree`.
pub const HEDGEROW_GROWING_TREE: i32 = 6;
/// The algorithm `eller`.
pub const HEDGEROW_ELLER: i32 = 7;
/// The algorithm `sidewinder`.
pub const HEDGEROW_SIDEWINDER: i32 = 8;
/// The algorithm `binary-tree`.
pub const HEDGEROW_BINARY_TREE: i32 = 9;
/// The algorithm `division`.
pub const HEDGEROW_DIVISION: i32 = 10;

/// A place in a maze, from 0,0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HedgerowCell {
    /// The column.
    pub x: u16,
    /// The row, counted downward.
    pub y: u16,
}

impl From<HedgerowCell> for Cell {
    fn from(HedgerowCell { x, y }: HedgerowCell) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for HedgerowCell {
    fn from(cell: Cell) -> Self {
        Self {
            x: cell.x(),
            y: cell.y(),
        }
    }
}

pub(crate) struct Maze {
    pub(crate) walls: hedgerow_core::Maze<AnyGrid<'static>, &'static mut [u8]>,
    scratch: Words,
}

impl Resident for Maze {
    const KIND: usize = 0x4d41_5a45;
}

/// Sets up a maze with every wall standing, in HEDGEROW_MAZE_BYTES or HEDGEROW_ANY_MAZE_BYTES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_init(
    memory: *mut c_void,
    bytes: usize,
    grid: i32,
    columns: u16,
    rows: u16,
) -> HedgerowStatus {
    status(|| {
        let grid = AnyGrid::new(pick(GridKind::ALL, grid)?, columns, rows)?;
        let make = |words: Words| {
            let (walls, scratch) = split_bytes(words, grid.sizes().wall_bytes())?;
            Ok(Maze {
                walls: hedgerow_core::Maze::new(grid, walls)?,
                scratch,
            })
        };
        // SAFETY: the header's contract.
        unsafe { settle(memory, bytes, make) }
    })
}

/// Carves the maze that `hedgerow generate` makes from this algorithm and seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_carve(
    memory: *mut c_void,
    algorithm: i32,
    seed: u64,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let maze = unsafe { resident::<Maze>(memory)? };
        Ok(maze.walls.carve(
            pick(Algorithm::ALL, algorithm)?,
            maze.scratch,
            &mut SeededRng::new(seed),
        )?)
    })
}

/// Carves a maze of a level from 1 to 10, between the default ends of `hedgerow generate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_carve_level(
    memory: *mut c_void,
    level: u8,
    seed: u64,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let maze = unsafe { resident::<Maze>(memory)? };
        let level = Level::new(level).ok_or(Fault(HEDGEROW_ERROR_BAD_VALUE))?;
        Recipe::new(seed)
            .with_level(level)
            .build(&mut maze.walls, maze.scratch)?;
        Ok(())
    })
}

/// Carves a square maze that follows the rules of micromouse contests.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_carve_contest(
    memory: *mut c_void,
    seed: u64,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let maze = unsafe { resident::<Maze>(memory)? };
        let grid = maze
            .walls
            .grid()
            .as_square()
            .ok_or(Fault(HEDGEROW_ERROR_BAD_VALUE))?;
        let mut square = hedgerow_core::Maze::new(grid, maze.walls.view_mut().into_storage())?;
        Ok(square.carve_contest(
            Algorithm::Backtracker,
            maze.scratch,
            &mut SeededRng::new(seed),
        )?)
    })
}

/// Says whether a passage joins two cells. None leads out of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_is_open(
    memory: *mut c_void,
    a: HedgerowCell,
    b: HedgerowCell,
    is_open: *mut bool,
) -> HedgerowStatus {
    let question = |maze: &mut Maze| Ok(maze.walls.is_open(a.into(), b.into()));
    // SAFETY: the header's contract.
    unsafe { ask(memory, is_open, question) }
}

/// Opens or closes the wall between two cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_set_open(
    memory: *mut c_void,
    a: HedgerowCell,
    b: HedgerowCell,
    is_open: bool,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let maze = unsafe { resident::<Maze>(memory)? };
        Ok(maze.walls.set_open(a.into(), b.into(), is_open)?)
    })
}

/// Lists the cells of a shortest path, with both ends. `count` gets their number even if more
/// than `capacity` are needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_shortest_path(
    memory: *mut c_void,
    start: HedgerowCell,
    goal: HedgerowCell,
    cells: *mut HedgerowCell,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (maze, cells, count) = unsafe {
            (
                resident::<Maze>(memory)?,
                output(cells, capacity)?,
                answer(count)?,
            )
        };
        let path = shortest_path(&maze.walls, start.into(), goal.into(), maze.scratch)?;
        let path = path.ok_or(Fault(HEDGEROW_ERROR_NO_PATH))?;
        list(path.map(HedgerowCell::from), cells, count)
    })
}

/// Counts the cells that can be reached from one. Unless `capacity` is 0, it also sets
/// `reached[y * columns + x]` to 1 for each of them, and the rest to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hedgerow_maze_flood_fill(
    memory: *mut c_void,
    from: HedgerowCell,
    reached: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (maze, reached, count) = unsafe {
            (
                resident::<Maze>(memory)?,
                zeroed(output(reached, capacity)?),
                answer(count)?,
            )
        };
        let region = flood_fill(&maze.walls, from.into(), maze.scratch)?;
        count.write(region.size() as usize);
        for cell in region.cells().filter(|_| capacity > 0) {
            *reached
                .get_mut(cell.index(maze.walls.columns()))
                .ok_or(Fault(HEDGEROW_ERROR_TOO_SHORT))? = 1;
        }
        Ok(())
    })
}

//! The cases behind `tests/stored/seeds.tsv`, which holds the promise that a seed gives the same
//! maze on every target and in every release. Add cases at the end. A row changes only with an
//! entry in `CHANGELOG.md`.

#![no_std]

use core::fmt;
use core::hash::Hasher;

use fnv::FnvHasher;
use hedgerow_core::difficulty::Level;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, Hex, Maze, Placement, Recipe,
    SeededRng, Sizes, Square, shortest_path,
};

/// The size of every grid but the polar one, which has half as many rings as this has rows.
const COLUMNS: u16 = 19;
const ROWS: u16 = 14;
const ROOMIEST: Sizes = Hex::of::<COLUMNS, ROWS>().sizes();
/// The largest maze of a level that a 16 KiB board can hold.
const MEDIUM: Sizes = Square::of::<48, 48>().sizes();
/// Over 32 bits, so that a target which cut seeds short would show.
const SEED: u64 = 0x1234_5678_9ABC;

/// One line of the table.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The grid's name.
    pub grid: &'static str,
    /// The algorithm's name, or the setting that the case is about.
    pub case: &'static str,
    /// The FNV-1a hash of the packed maze.
    pub maze: u64,
    /// That of its shortest path.
    pub path: u64,
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            grid,
            case,
            maze,
            path,
        } = self;
        write!(formatter, "{grid}\t{case}\t{maze:016x}\t{path:016x}")
    }
}

/// Builds every case that fits in 16 KiB of RAM, in the order of the table.
pub fn each_row(mut visit: impl FnMut(Row)) -> Result<(), Error> {
    let (mut walls, mut scratch) = ([0; MEDIUM.wall_bytes()], [0; MEDIUM.level_words()]);
    let mut table = Table {
        walls: &mut walls,
        scratch: &mut scratch,
        visit: &mut visit,
    };
    ordinary(&mut table)?;
    tiny(&mut table)?;
    medium(&mut table)?;
    rooms(&mut table)?;
    levels(&mut table)?;
    contests(&mut table)?;
    textures_and_loops(&mut table)?;
    layouts(&mut table)
}

/// Builds the cases of `seeds-large.tsv`, which need a megabyte of each buffer.
pub fn each_large_row(
    walls: &mut [u8],
    scratch: &mut [u32],
    mut visit: impl FnMut(Row),
) -> Result<(), Error> {
    let mut table = Table {
        walls,
        scratch,
        visit: &mut visit,
    };
    let plain = Recipe::new(SEED);
    for &kind in GridKind::ALL {
        // Past 16 rings, arcs are found another way.
        let grid = AnyGrid::new(kind, 130, if kind == GridKind::Polar { 40 } else { 70 })?;
        table.add_each_algorithm(grid, "large")?;
        table.add(grid, "large-easy", plain.with_difficulty(Fraction::ZERO))?;
        table.add(grid, "large-hard", plain.with_difficulty(Fraction::ONE))?;
        // Over a thousand dead ends, whose share is worked out in two parts.
        let braided = plain
            .with_algorithm(Algorithm::Prim)
            .with_braid(Fraction::from_thousandths(333));
        table.add(grid, "large-braid", braided)?;
    }
    for (case, columns, rows) in [("widest", u16::MAX, 2), ("tallest", 2, u16::MAX)] {
        let grid = AnyGrid::new(GridKind::Square, columns, rows)?;
        let recipe = plain.with_ends(Placement::Random, Placement::Random);
        for algorithm in [
            Algorithm::Backtracker,
            Algorithm::Kruskal,
            Algorithm::Division,
        ] {
            table.add(grid, case, recipe.with_algorithm(algorithm))?;
        }
    }
    Ok(())
}

/// Grids whose walls are too few to fill Kruskal's counter, and whose ends can hardly differ.
fn tiny(table: &mut Table<'_>) -> Result<(), Error> {
    let plain = Recipe::new(SEED);
    for &kind in GridKind::ALL {
        table.add_each_algorithm(AnyGrid::new(kind, 3, 2)?, "tiny")?;
        let recipe = plain
            .with_ends(Placement::Random, Placement::Random)
            .with_difficulty(Fraction::ONE);
        for (case, columns, rows) in [
            ("one-cell", 1, 1),
            ("two-across", 2, 1),
            ("tiny-hard", 4, 3),
        ] {
            table.add(AnyGrid::new(kind, columns, rows)?, case, recipe)?;
        }
    }
    Ok(())
}

/// A large level, and masks that random draws mostly miss.
fn medium(table: &mut Table<'_>) -> Result<(), Error> {
    let plain = Recipe::new(SEED);
    let grid = AnyGrid::new(GridKind::Square, 48, 48)?;
    table.add(
        grid,
        "medium-easy",
        plain.with_difficulty(Fraction::from_thousandths(200)),
    )?;
    table.add(grid, "medium-hard", plain.with_difficulty(Fraction::ONE))?;

    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
        let (grid, mut mask) = (AnyGrid::new(kind, 40, 36)?, [0; 40 * 36 / 8]);
        let kept = (Cell::new(21, 17), Cell::new(24, 19));
        for cell in grid.cells() {
            if (kept.0.x()..=kept.1.x()).contains(&cell.x())
                && (kept.0.y()..=kept.1.y()).contains(&cell.y())
            {
                let bit = usize::from(cell.y()) * 40 + usize::from(cell.x());
                mask[bit / 8] |= 1 << (bit % 8);
            }
        }
        let grid = grid.with_mask(&mask)?;
        table.add_each_algorithm(grid, "sparse")?;
        table.add(grid, "sparse-hard", plain.with_difficulty(Fraction::ONE))?;
    }
    Ok(())
}

/// Large rooms and small ones, before the ends are placed and within a level.
fn rooms(table: &mut Table<'_>) -> Result<(), Error> {
    let plain = Recipe::new(SEED).with_ends(Placement::Random, Placement::Farthest);
    for &kind in GridKind::ALL {
        let grid = AnyGrid::new(kind, 30, 16)?;
        table.add(
            grid,
            "few-rooms",
            plain
                .with_rooms(2)
                .with_braid(Fraction::from_thousandths(300)),
        )?;
        table.add(
            grid,
            "many-rooms",
            plain.with_rooms(20).with_difficulty(Fraction::ONE),
        )?;
    }
    Ok(())
}

/// Levels between corners, between ends that are picked to suit, and with ends on the outer wall.
fn levels(table: &mut Table<'_>) -> Result<(), Error> {
    let (plain, mut mask) = (Recipe::new(SEED), [0xFF; ROOMIEST.mask_bytes()]);
    mask[4] = 0b1100_0011;
    let loose = plain.with_ends(Placement::Random, Placement::Farthest);
    for &kind in GridKind::ALL {
        let grid = AnyGrid::new(kind, 14, if kind == GridKind::Polar { 6 } else { 11 })?;
        table.add(grid, "level-1", plain.with_level(Level::EASIEST))?;
        table.add(grid, "level-10", plain.with_level(Level::HARDEST))?;
        table.add(grid, "level-loose", loose.with_level(Level::of::<6>()))?;
        table.add(
            grid.with_mask(&mask)?,
            "level-mask",
            plain.with_level(Level::of::<4>()).with_outer_ends(),
        )?;
        table.add(grid, "outer", plain.with_outer_ends())?;
        table.add(grid, "outer-loose", loose.with_outer_ends())?;
    }
    Ok(())
}

fn textures_and_loops(table: &mut Table<'_>) -> Result<(), Error> {
    let level = Recipe::new(SEED).with_level(Level::of::<7>());
    for &kind in GridKind::ALL {
        let grid = AnyGrid::new(kind, 14, if kind == GridKind::Polar { 6 } else { 11 })?;
        table.add(
            grid,
            "level-texture",
            level.with_algorithm(Algorithm::Kruskal),
        )?;
        table.add(grid, "level-braid", level.with_braid(Fraction::ONE))?;
    }
    Ok(())
}

/// Each layout on each grid that can have it, and then all three together.
fn layouts(table: &mut Table<'_>) -> Result<(), Error> {
    let (plain, mut mask) = (Recipe::new(SEED), [0xFF; ROOMIEST.mask_bytes()]);
    mask[4] = 0b1100_0011;
    let weave = Some(Fraction::from_thousandths(700));
    for &kind in GridKind::ALL {
        let flat = AnyGrid::new(kind, 12, if kind == GridKind::Polar { 5 } else { 9 })?;
        for (case, flat, is_wrapped, weave, floors) in [
            ("wrap", flat, true, None, 1),
            ("weave", flat, false, weave, 1),
            ("floors", flat, false, None, 3),
            (
                "masked-weave-floors",
                flat.with_mask(&mask)?,
                false,
                weave,
                2,
            ),
            ("wrap-weave-floors", flat, true, weave, 2),
        ] {
            let Ok(grid) = AnyLayout::of(flat, is_wrapped, weave, floors) else {
                continue;
            };
            for algorithm in supported(grid).filter(|_| kind == GridKind::Square) {
                table.add(grid, case, plain.with_algorithm(algorithm))?;
            }
            let looped = plain
                .with_rooms(1)
                .with_braid(Fraction::from_thousandths(500));
            table.add(grid, case, looped.with_outer_ends())?;
            table.add(grid, case, plain.with_level(Level::of::<6>()))?;
        }
    }
    Ok(())
}

fn contests(table: &mut Table<'_>) -> Result<(), Error> {
    for (case, columns, rows) in [("contest", 16, 16), ("contest-small", 5, 6)] {
        let mut maze = Maze::new(Square::new(columns, rows)?, &mut *table.walls)?;
        maze.carve_contest(
            Algorithm::Backtracker,
            table.scratch,
            &mut SeededRng::new(SEED),
        )?;
        let grid = AnyGrid::from(maze.grid());
        let maze = Maze::from_bytes(grid, maze.into_storage())?;
        let ends = [Cell::new(0, rows - 1), Cell::new(columns / 2, rows / 2)];
        (table.visit)(row(&maze, case, ends, table.scratch)?);
    }
    Ok(())
}

fn ordinary(table: &mut Table<'_>) -> Result<(), Error> {
    let plain = Recipe::new(SEED);
    let share = Fraction::from_thousandths;
    let mut mask = [0xFF; ROOMIEST.mask_bytes()];
    mask[4] = 0b1100_0011;
    mask[20] = 0b1000_0001;

    for &kind in GridKind::ALL {
        let grid = AnyGrid::new(
            kind,
            COLUMNS,
            if kind == GridKind::Polar {
                ROWS / 2
            } else {
                ROWS
            },
        )?;
        for algorithm in supported(grid) {
            table.add(grid, algorithm.name(), plain.with_algorithm(algorithm))?;
        }
        for (case, recipe) in [
            ("easy", plain.with_difficulty(share(50))),
            ("hard", plain.with_difficulty(share(900))),
            ("easiest", plain.with_difficulty(Fraction::ZERO)),
            ("hardest", plain.with_difficulty(Fraction::ONE)),
            ("braid", plain.with_braid(share(600))),
            (
                "random-ends",
                plain.with_ends(Placement::Random, Placement::Random),
            ),
            (
                "farthest",
                plain.with_ends(Placement::Corner, Placement::Farthest),
            ),
            (
                "longest",
                plain.with_ends(Placement::Farthest, Placement::Farthest),
            ),
            (
                "all-together",
                plain
                    .with_ends(Placement::Random, Placement::Farthest)
                    .with_difficulty(share(500))
                    .with_braid(share(200)),
            ),
        ] {
            table.add(grid, case, recipe)?;
        }
        table.add(grid.with_mask(&mask)?, "mask", plain)?;
    }
    Ok(())
}

/// The algorithms of the first release that can carve `grid`. A later one gets cases of its own.
fn supported(grid: impl Grid) -> impl Iterator<Item = Algorithm> {
    let first_released = Algorithm::ALL.iter().take(11).copied();
    first_released.filter(move |algorithm| algorithm.supports(&grid))
}

struct Table<'a> {
    walls: &'a mut [u8],
    scratch: &'a mut [u32],
    visit: &'a mut dyn FnMut(Row),
}

impl Table<'_> {
    fn add_each_algorithm(&mut self, grid: AnyGrid<'_>, case: &'static str) -> Result<(), Error> {
        supported(grid).try_for_each(|algorithm| {
            self.add(grid, case, Recipe::new(SEED).with_algorithm(algorithm))
        })
    }

    fn add(&mut self, grid: impl Grid, case: &'static str, recipe: Recipe) -> Result<(), Error> {
        let mut maze = Maze::new(grid, &mut *self.walls)?;
        let built = recipe.build(&mut maze, self.scratch)?;
        (self.visit)(row(&maze, case, [built.start, built.goal], self.scratch)?);
        Ok(())
    }
}

fn row(
    maze: &Maze<impl Grid, &mut [u8]>,
    case: &'static str,
    [start, goal]: [Cell; 2],
    scratch: &mut [u32],
) -> Result<Row, Error> {
    let path = shortest_path(maze, start, goal, scratch)?;
    let path = path
        .into_iter()
        .flatten()
        .flat_map(|cell| [cell.x(), cell.y()]);
    Ok(Row {
        grid: maze.grid().kind().name(),
        case,
        maze: hash(maze.pack(start, goal)?),
        path: hash(path.flat_map(u16::to_le_bytes)),
    })
}

fn hash(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hasher = FnvHasher::default();
    bytes.for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}

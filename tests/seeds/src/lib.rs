//! The cases behind `tests/stored/seeds.tsv`, which holds the promise that a seed gives the same
//! maze on every target and in every release. Add cases at the end, and never change a row.

#![no_std]

use core::hash::Hasher;

use fnv::FnvHasher;
use hedgerow_core::{
    Algorithm, AnyGrid, Error, Fraction, Grid, GridKind, Maze, Placement, Recipe, Sizes,
    shortest_path,
};

/// The size of every grid but the polar one, which has half as many rings as this has rows.
const COLUMNS: u16 = 19;
const ROWS: u16 = 14;
const ROOMIEST: Sizes = hedgerow_core::Hex::of::<COLUMNS, ROWS>().sizes();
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

/// Builds every case, in the order of the table.
pub fn each_row(mut visit: impl FnMut(Row)) -> Result<(), Error> {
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
        for algorithm in Algorithm::ALL
            .iter()
            .filter(|algorithm| algorithm.supports(&grid))
        {
            visit(row(
                grid,
                algorithm.name(),
                plain.with_algorithm(*algorithm),
            )?);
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
            visit(row(grid, case, recipe)?);
        }
        visit(row(grid.with_mask(&mask)?, "mask", plain)?);
    }
    Ok(())
}

fn row(grid: AnyGrid<'_>, case: &'static str, recipe: Recipe) -> Result<Row, Error> {
    let mut maze = Maze::new(grid, [0; ROOMIEST.wall_bytes()])?;
    let mut scratch = [0; ROOMIEST.carve_words(Algorithm::Prim)];
    let built = recipe.build(&mut maze, &mut scratch)?;
    let path = shortest_path(&maze, built.start, built.goal, &mut scratch)?
        .into_iter()
        .flatten();
    Ok(Row {
        grid: grid.kind().name(),
        case,
        maze: hash(maze.pack(built.start, built.goal)?),
        path: hash(
            path.flat_map(|cell| [cell.x(), cell.y()])
                .flat_map(u16::to_le_bytes),
        ),
    })
}

fn hash(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut hasher = FnvHasher::default();
    bytes.for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}

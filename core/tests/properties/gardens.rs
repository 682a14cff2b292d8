//! Three ways to count a garden's regions agree.

use hedgerow_core::garden::{Garden, GardenCounter, Hedge};
use hedgerow_core::{Cell, Graph, Sizes, Square, Tiles, count_regions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle;
use crate::searching::check_searches;
use crate::support::{dirty, seeded};

/// Draws each square as 3×3 tiles, in which a hedge is three blocked ones, and floods that.
fn regions_when_enlarged(garden: &Garden<Vec<u8>>) -> u32 {
    let grid = Square::new(garden.grid().columns() * 3, garden.rows() * 3).unwrap();
    let mut tiles = Tiles::new(grid, vec![0; grid.sizes().tile_bytes()]).unwrap();
    for tile in grid.cells() {
        let is_hedge = match garden.hedge(Cell::new(tile.x() / 3, tile.y() / 3)) {
            Hedge::None => false,
            Hedge::Backslash => tile.x() % 3 == tile.y() % 3,
            Hedge::Slash => tile.x() % 3 + tile.y() % 3 == 2,
        };
        tiles.set_blocked(tile, is_hedge).unwrap();
    }
    oracle::regions(&tiles).into_values().max().unwrap() + 1
}

fn plantings() -> impl Strategy<Value = Vec<Vec<Hedge>>> {
    const MOSTLY_HEDGES: &[Hedge] = &[
        Hedge::None,
        Hedge::Slash,
        Hedge::Slash,
        Hedge::Backslash,
        Hedge::Backslash,
    ];
    (1..14_usize).prop_flat_map(|columns| vec(vec(select(MOSTLY_HEDGES), columns), 1..14))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn flooding_streaming_and_enlarging_agree(rows in plantings(), seed: u64) {
        let grid = Square::new(rows[0].len() as u16, rows.len() as u16)?;
        let mut garden = Garden::new(grid, vec![0xFF; grid.sizes().garden_bytes()])?;
        for (square, &hedge) in grid.cells().zip(rows.iter().flatten()) {
            garden.set_hedge(square, hedge)?;
        }
        let mut counter = GardenCounter::new(grid.columns(), dirty(Sizes::new(grid.columns(), 1).counter_words()))?;
        rows.into_iter().for_each(|row| counter.push_row(row));

        let expected = regions_when_enlarged(&garden);
        prop_assert_eq!(count_regions(&garden, &mut dirty(grid.sizes().garden_words()))?, expected);
        prop_assert_eq!(counter.finish(), u64::from(expected));
        check_searches(&garden, seed);
    }
}

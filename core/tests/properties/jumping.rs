//! Jump point search against A*.

use hedgerow_core::steps::{Job, Jumper, Stepper};
use hedgerow_core::terrain::{
    Corners, DIAGONAL_COST, JumpMap, JumpRoute, STRAIGHT_COST, TileMoves, cheapest_path,
};
use hedgerow_core::{Algorithm, Cell, Error, Graph, Maze, SeededRng, Square, Tiles};

use crate::support::{any_cell, around, dirty, scattered};

type Map = JumpMap<Vec<u8>>;

fn jump_map(tiles: Tiles<Vec<u8>>) -> Map {
    let storage = vec![0xA5; tiles.grid().sizes().tile_bytes()];
    JumpMap::new(tiles, storage).unwrap()
}

fn any_place(map: &impl Graph, rng: &mut SeededRng) -> Cell {
    let [x, y] = [map.columns(), map.rows()].map(|length| rng.below(length.into()) as u16);
    Cell::new(x, y)
}

/// Scattered tiles, mazes, caves and rooms, with sides that are shorter and longer than a word.
fn any_map(seed: u64) -> Map {
    let rng = &mut SeededRng::new(seed);
    let [columns, rows] = [(); 2].map(|()| {
        let longest = [4, 20, 70, 150][rng.below(4) as usize];
        1 + rng.below(longest) as u16
    });
    let mut tiles = scattered(
        columns,
        rows,
        [0, 1, 3, 10, 25, 40][rng.below(6) as usize],
        seed,
    );
    let scratch = &mut dirty(tiles.grid().sizes().route_words());
    match seed % 6 {
        _ if columns.min(rows) < 5 => {}
        0 => tiles.dig_cave(1, scratch, rng).unwrap(),
        1 => tiles
            .dig_rooms(1 + rng.below(3) as u8, scratch, rng, |_| {})
            .unwrap(),
        2 => {
            let grid = Square::new(columns / 2, rows / 2).unwrap();
            let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
            maze.carve(Algorithm::Wilson, scratch, rng).unwrap();
            let storage = vec![0; grid.sizes().tiled().tile_bytes()];
            tiles = Tiles::copy_of(&maze.as_tiles().unwrap(), storage).unwrap();
        }
        _ => {}
    }
    jump_map(tiles)
}

fn find<'a>(
    map: &Map,
    has_diagonals: bool,
    [start, goal]: [Cell; 2],
    table: &'a mut [u32],
) -> Result<Option<JumpRoute<'a>>, Error> {
    match has_diagonals {
        true => map.diagonal_path(start, goal, table),
        false => map.straight_path(start, goal, table),
    }
}

/// The route must be as cheap as that of A*, and be made of moves that A* could take.
fn check(map: &Map, has_diagonals: bool, [start, goal]: [Cell; 2], route: Option<JumpRoute<'_>>) {
    let moves = match has_diagonals {
        true => TileMoves::diagonal(map, Corners::Avoid).with_costs(STRAIGHT_COST, DIAGONAL_COST),
        false => TileMoves::straight(map),
    };
    let scratch = &mut dirty(map.tiles().grid().sizes().route_words());
    let best = cheapest_path(&moves, start, goal, scratch).unwrap();
    let cost = route.as_ref().map(JumpRoute::cost);
    assert_eq!(cost, best.map(|route| route.cost()), "{start} to {goal}");
    let Some(route) = route else { return };
    let path: Vec<Cell> = route.clone().collect();
    assert_eq!((path[0], path[path.len() - 1]), (start, goal));
    assert!(
        path.windows(2)
            .all(|pair| around(&moves, pair[0]).contains(&pair[1]))
    );
    assert_eq!(
        path.windows(2)
            .map(|pair| moves.cost(pair[0], pair[1]))
            .sum::<Option<u32>>(),
        cost
    );
    for walked in [0, path.len() / 2, path.len()] {
        let mut rest = route.clone();
        rest.by_ref().take(walked).for_each(drop);
        assert_eq!(
            rest.moves() as usize,
            (path.len() - walked).saturating_sub(1)
        );
    }
}

#[test]
fn paths_are_as_short_as_those_of_a_star_while_tiles_change() {
    let mut found = 0;
    for seed in 0..1500 {
        let (mut map, rng) = (any_map(seed), &mut SeededRng::new(!seed));
        // Each search finds the table as the last one left it.
        let table = &mut dirty(map.tiles().grid().sizes().jump_words());
        for turn in 0..12 {
            let ends = [(); 2].map(|()| any_place(&map, rng));
            let route = find(&map, turn % 2 == 0, ends, table).unwrap();
            found += u32::from(route.is_some());
            check(&map, turn % 2 == 0, ends, route);
            map.set_blocked(any_place(&map, rng), rng.below(3) == 0)
                .unwrap();
        }
    }
    assert!(found > 8_000, "{found}");
}

#[test]
fn a_short_table_gives_the_right_path_or_a_length_to_try() {
    let mut refusals = 0;
    for seed in 0..400 {
        let (map, rng) = (any_map(seed), &mut SeededRng::new(!seed));
        let ends = [(); 2].map(|()| any_place(&map, rng));
        let mut words = rng.below(40) as usize;
        loop {
            match find(&map, seed % 4 < 2, ends, &mut dirty(words)) {
                Err(Error::QueueFull { suggested }) if suggested > words => words = suggested,
                route => break check(&map, seed % 4 < 2, ends, route.unwrap()),
            }
            refusals += 1;
        }
    }
    assert!(refusals > 250, "{refusals}");
}

#[test]
fn rooms_and_caves_need_a_point_for_every_sixth_tile_at_most() {
    for seed in 0..200 {
        let (mut map, rng) = (jump_map(scattered(48, 32, 0, 0)), &mut SeededRng::new(seed));
        let table = &mut dirty(48 * 32);
        map.edit(|tiles| match seed % 2 {
            0 => tiles.dig_cave(1, table, rng),
            _ => tiles.dig_rooms(1, table, rng, |_| {}),
        })
        .unwrap();
        for turn in 0..20 {
            let ends = [(); 2].map(|()| any_cell(&map, rng));
            assert!(
                matches!(find(&map, turn % 2 == 0, ends, table), Ok(Some(_))),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn steps_give_the_path_of_one_call() {
    for seed in 0..100 {
        let (map, rng) = (any_map(seed), &mut SeededRng::new(!seed));
        let [start, goal] = [(); 2].map(|()| any_place(&map, rng));
        let table = &mut dirty(map.tiles().grid().sizes().jump_words());
        let whole = map
            .diagonal_path(start, goal, table)
            .unwrap()
            .map(Vec::from_iter);
        let begin = |map: &mut &Map, table: &mut [u32]| Jumper::diagonal(map, start, goal, table);
        let mut search = Stepper::new(&map, table, begin).unwrap();
        let (jumper, _, table) = search.finish().unwrap();
        assert_eq!(jumper.route(table).map(Vec::from_iter), whole);
    }
}

#[test]
fn a_search_ends_though_its_table_is_overwritten() {
    for seed in 0..300 {
        let (map, rng) = (
            jump_map(scattered(40, 40, 20, seed)),
            &mut SeededRng::new(seed),
        );
        let table = &mut dirty(3000);
        let mut jumper = Jumper::diagonal(&map, Cell::new(0, 0), Cell::new(39, 39), table).unwrap();
        let steps = (0..1000).take_while(|_| {
            let noise = [
                rng.below(40),
                rng.below(40) << 8 | 0xFF,
                rng.below(u32::MAX),
            ];
            table[rng.below(200) as usize] = noise[rng.below(3) as usize];
            matches!(jumper.step(&map, table), Ok(Some(_)))
        });
        assert!(steps.count() <= 501);
        assert!(jumper.route(table).into_iter().flatten().count() < 1 << 26);
    }
}

#[test]
fn an_edit_reaches_both_copies_and_an_end_must_be_on_the_map() {
    let (mut map, table) = (jump_map(scattered(40, 30, 0, 0)), &mut dirty(3000));
    map.edit(|tiles| tiles.dig_cave(1, table, &mut SeededRng::new(1)))
        .unwrap();
    let ends = [map.cells().next(), map.cells().last()].map(Option::unwrap);
    check(&map, true, ends, find(&map, true, ends, table).unwrap());

    let outside = Cell::new(40, 0);
    assert_eq!(
        map.straight_path(ends[0], outside, table).err(),
        Some(Error::Outside(outside))
    );
    let swapped = map.edit(|tiles| Ok(core::mem::replace(tiles, scattered(90, 90, 0, 0))));
    assert!(matches!(swapped, Err(Error::BufferTooSmall { .. })));
    assert!(map.diagonal_path(ends[0], ends[1], table).is_err());
}

//! Rooms, whole tiles and places, against their definitions.

use hedgerow_core::level::{Blocked, check_rooms, chokepoints, dead_ends, farthest};
use hedgerow_core::terrain::{DistanceField, Weighted};
use hedgerow_core::{
    Algorithm, Cell, Error, Graph, Maze, Recipe, SeededRng, Sizes, Square, Stats, Tiles,
    count_regions, flood_fill, shortest_path,
};
use proptest::prelude::*;

use crate::support::{
    any_cell, around, carved, dirty, grids, riddled, scattered, seeded, square, walled,
};

fn moves(map: &impl Graph, from: Cell, to: Cell) -> Option<u32> {
    let mut scratch = dirty(Sizes::new(map.columns(), map.rows()).search_words());
    shortest_path(map, from, to, &mut scratch)
        .unwrap()
        .map(|path| path.moves())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chokepoints_are_the_cells_whose_loss_cuts_the_route(grid in grids(11), open in 40..90_u32, has_queue: bool, seed: u64) {
        let (maze, mut rng) = (riddled(grid, open, seed), SeededRng::new(seed));
        let [start, goal] = [(); 2].map(|()| any_cell(&maze, &mut rng));
        let (columns, rows) = (grid.columns(), grid.rows());
        let queue = if has_queue { 0 } else { 2 * usize::from(columns + rows) };
        let (mut scratch, mut found) = (dirty(Sizes::new(columns, rows).chokepoint_words() - queue), Vec::new());
        let has_route = chokepoints(&maze, start, goal, &mut scratch, |cell| found.push(cell)).unwrap();
        assert_eq!(has_route, moves(&maze, start, goal).is_some());

        let cuts = |door| moves(&Blocked::new(&maze, |cell| cell == door), start, goal).is_none();
        let mut expected: Vec<_> = maze.cells().filter(|&cell| has_route && cell != start && cell != goal && cuts(cell)).collect();
        expected.sort_by_key(|&cell| moves(&maze, start, cell));
        assert_eq!(found, expected);

        let (distance, cell) = maze.cells().filter_map(|cell| Some((moves(&maze, start, cell)?, cell))).max().unwrap();
        assert_eq!(farthest(&maze, start, &mut scratch), Ok((cell, distance)));
        assert_eq!(dead_ends(&maze).count() as u32, Stats::of(&maze, &mut scratch).unwrap().dead_ends);
    }

    #[test]
    fn rooms_are_open_apart_and_as_many_as_asked(grid in grids(30), share in 0..=100_u32, seed: u64) {
        let Err(Error::TooManyRooms { most }) = check_rooms(&grid, u16::MAX) else { panic!() };
        let (mut maze, mut rng, mut rooms) = (walled(grid), SeededRng::new(seed), Vec::new());
        assert_eq!(maze.add_rooms(most + 1, &mut rng, |_| panic!()), Err(Error::TooManyRooms { most }));
        let count = (u32::from(most) * share / 100) as u16;
        maze.add_rooms(count, &mut rng, |room| rooms.push(room)).unwrap();
        assert_eq!(rooms.len(), count.into());
        let room_of = |cell| rooms.iter().position(|room| room.contains(cell));
        for cell in grid.cells() {
            for next in around(&grid, cell) {
                assert_eq!(maze.is_open(cell, next), room_of(cell).is_some() && room_of(next).is_some());
                assert!(!maze.is_open(cell, next) || room_of(cell) == room_of(next));
            }
        }
        let mut scratch = dirty(grid.sizes().search_words());
        for room in &rooms {
            assert!(room.cells().count() >= 4 && flood_fill(&maze, room.center(), &mut scratch).unwrap().cells().eq(room.cells()));
        }
    }

    #[test]
    fn tiles_show_each_wall_and_each_post_that_holds_one(columns in 1..9_u16, rows in 1..9_u16, open in 0..=100_u32, seed: u64) {
        let any = riddled(square(columns, rows), open, seed);
        let maze = Maze::from_bytes(Square::new(columns, rows).unwrap(), any.as_bytes()).unwrap();
        let tiles = maze.as_tiles().unwrap();
        let is_passage = |x: u16, y: u16| {
            let [a, b] = [(x.wrapping_sub(1) / 2, y.wrapping_sub(1) / 2), (x / 2, y / 2)].map(Cell::from);
            maze.is_open(a, b)
        };
        for (x, y) in (0..2 * columns + 3).flat_map(|x| (0..2 * rows + 3).map(move |y| (x, y))) {
            let is_open = match (x % 2, y % 2) {
                (1, 1) => maze.contains(Cell::new(x / 2, y / 2)),
                (0, 0) => x > 0 && y > 0 && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().all(|&(x, y)| is_passage(x, y)),
                _ => is_passage(x, y),
            };
            assert_eq!(tiles.contains(Cell::new(x, y)), is_open, "{x},{y}");
        }
        let [first, last] = [Cell::new(0, 0), Cell::new(columns - 1, rows - 1)];
        let [from, to] = [first, last].map(|cell| tiles.tile_of(cell).unwrap());
        assert_eq!((tiles.cell_of(to), moves(&tiles, from, to)), (Some(last), moves(&maze, first, last).map(|moves| 2 * moves)));
    }

    #[test]
    fn the_word_wide_flood_agrees_with_the_plain_one(columns in 1..100_u16, rows in 1..40_u16, blocked in 0..60_u32, seed: u64) {
        let (tiles, mut rng) = (scattered(columns, rows, blocked, seed), SeededRng::new(seed));
        let (plain, cell) = (Blocked::new(&tiles, |_| false), any_cell(&tiles.grid(), &mut rng));
        let words = Sizes::new(columns, rows).min_search_words() + rng.below(2) as usize;
        let (mut ours, mut theirs) = (dirty(words), dirty(Sizes::new(columns, rows).search_words()));
        assert_eq!(count_regions(&tiles, &mut ours), count_regions(&plain, &mut theirs));
        let (fast, plain) = (flood_fill(&tiles, cell, &mut ours).unwrap(), flood_fill(&plain, cell, &mut theirs).unwrap());
        assert!(fast.size() == plain.size() && fast.cells().eq(plain.cells()));
    }
}

#[test]
fn the_farthest_cell_from_a_blocked_one_is_refused_as_such() {
    let tiles = Tiles::from_bytes(Square::of::<3, 1>(), [0b010]).unwrap();
    let from = |x| farthest(&tiles, Cell::new(x, 0), &mut dirty(8));
    assert_eq!(from(1), Err(Error::Blocked(Cell::new(1, 0))));
    assert_eq!(from(3), Err(Error::Outside(Cell::new(3, 0))));
}

#[test]
fn one_small_buffer_serves_a_game_on_41_by_31_tiles() -> Result<(), Error> {
    const GRID: Square = Square::of::<20, 15>();
    let mut scratch = [u32::MAX; GRID.sizes().tiled().game_words(Algorithm::Backtracker)];
    assert!(size_of_val(&scratch) < 1200);
    let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
    maze.carve(Algorithm::Backtracker, &mut scratch, &mut SeededRng::new(1))?;
    let (tiles, hero) = (maze.as_tiles()?, Cell::new(1, 1));
    let (exit, moves) = farthest(&tiles, hero, &mut scratch)?;
    assert!(chokepoints(&tiles, hero, exit, &mut scratch, |_| {})?);
    let mut field = DistanceField::new([0_u16; 41 * 31]);
    field.fill(
        &Weighted::new(tiles, |_, _| Some(3)),
        [hero],
        None,
        &mut scratch,
    )?;
    assert_eq!(field.distance(exit), Some(3 * moves));
    Ok(())
}

#[test]
fn a_recipe_opens_rooms_after_carving() {
    let grid = square(20, 14);
    let (mut maze, mut scratch, mut before) = (
        walled(grid),
        dirty(grid.sizes().level_words()),
        walled(grid),
    );
    Recipe::new(3).build(&mut before, &mut scratch).unwrap();
    Recipe::new(3)
        .with_rooms(4)
        .build(&mut maze, &mut scratch)
        .unwrap();
    let keeps_passages = |cell| {
        around(&before, cell)
            .iter()
            .all(|&next| maze.is_open(cell, next))
    };
    assert!(maze != before && maze.cells().all(keeps_passages));
    let mut maze = carved(grid, Algorithm::Prim, 1);
    assert_eq!(
        Recipe::new(3).with_rooms(36).build(&mut maze, &mut scratch),
        Err(Error::TooManyRooms { most: 35 })
    );
    assert_eq!(maze, carved(grid, Algorithm::Prim, 1));
}

#[test]
fn a_tiled_level_needs_no_more_scratch_than_its_maze_or_its_searches() {
    const GRID: Square = Square::of::<20, 15>();
    for &algorithm in Algorithm::ALL {
        let words = GRID.sizes().tiled().game_words(algorithm);
        assert_eq!(words, GRID.sizes().carve_words(algorithm).max(1056 / 4));
    }
}

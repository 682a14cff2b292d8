//! What a release promises of the libraries: the same maze for a seed, and that saved files open.

use std::fmt::Write;

use hedgerow_core::mouse::race::{Racer, Robot};
use hedgerow_core::mouse::{Action, Explorer, Phase, Position, Wall};
use hedgerow_core::{Direction, Error, Square};
use hedgerow_firmware::save::Progress;
use hedgerow_seeds::{Row, each_large_row, each_row};

/// Checks the rows that `build` gives against those that were stored.
fn check_table(stored: &str, build: impl FnOnce(&mut dyn FnMut(Row)) -> Result<(), Error>) {
    let mut table = String::from("grid\tcase\tmaze\tpath\n");
    build(&mut |row| writeln!(table, "{row}").unwrap()).unwrap();
    assert!(
        table.lines().eq(stored.lines()),
        "the table is now:\n{table}"
    );
}

#[test]
fn seeds_give_the_mazes_of_the_table() {
    check_table(include_str!("../stored/seeds.tsv"), |add| each_row(add));
}

#[test]
fn seeds_give_the_large_mazes_of_their_table() {
    check_table(include_str!("../stored/seeds-large.tsv"), |add| {
        each_large_row(&mut vec![0; 1 << 20], &mut vec![0; 1 << 18], add)
    });
}

/// ```text
/// o---o---o---o
/// |       ? G |
/// o   o---o ? o
/// | S |   ?   |
/// o---o---o---o
/// ```
#[test]
fn a_version_1_mouse_map_opens() {
    const GRID: Square = Square::of::<3, 2>();
    let saved = include_bytes!("../stored/mouse-map-v1.bin");
    let mut mouse = Explorer::restore(saved, [0; GRID.sizes().explorer_words()]).unwrap();
    assert_eq!(
        (mouse.grid(), mouse.position(), mouse.heading()),
        (GRID, Position::new(0, 0), Direction::North)
    );
    assert!(mouse.is_goal(Position::new(2, 1)) && !mouse.is_goal(Position::new(2, 0)));
    assert!(mouse.goals().eq([Position::new(2, 1)]) && mouse.start() == mouse.position());
    assert_eq!(mouse.phase(), Phase::Seeking);
    let walls = Direction::ALL.map(|direction| mouse.wall(Position::new(1, 1), direction));
    assert_eq!(
        walls,
        [Wall::Closed, Wall::Open, Wall::Closed, Wall::Unknown]
    );
    assert_eq!(mouse.save(&mut [0; 32]), Ok(&saved[..]));
    assert!(matches!(mouse.next_action(), Action::Move(_)));
}

/// A map of 3 by 2, after the racer has read the walls at its start twice.
#[test]
fn a_version_1_racer_map_opens() {
    const GRID: Square = Square::of::<3, 2>();
    let saved = include_bytes!("../stored/racer-map-v1.bin");
    let mouse = Racer::restore(saved, Robot::HALF_SIZE, [0; GRID.sizes().racer_words()]).unwrap();
    let walls =
        [Direction::North, Direction::East].map(|side| mouse.wall(Position::new(0, 0), side));
    assert_eq!((mouse.grid(), walls), (GRID, [Wall::Open, Wall::Closed]));
    assert!(
        mouse.is_goal(Position::new(2, 1))
            && mouse.wall(Position::new(1, 1), Direction::East) == Wall::Unknown
    );
    assert_eq!(mouse.save(&mut [0; 32]), Ok(&saved[..]));
}

/// All 36 levels of seed 7, with every star.
#[test]
fn a_version_1_game_opens() {
    let saved = include_bytes!("../stored/game-v1.sav");
    let progress = Progress::from_bytes(saved).unwrap();
    assert_eq!((progress.levels_won(), progress.stars()), (36, 108));
    assert_eq!(&progress.to_bytes(), saved);
}

//! The racer, against the referee.

use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Explorer, Phase, Position, Reading, Wall, center_goals};
use hedgerow_core::{Algorithm, Direction, Error, Maze, SeededRng, Square};
use proptest::prelude::*;

use crate::body::{Body, Mouse};
use crate::referee::{FAST, Referee, Walls};
use crate::support::{dirty, riddled, seeded, square};

const CAUTIOUS: [&str; 3] = ["turn90", "turn180", "spin"];
const CORNER: Position = Position::new(0, 0);

pub fn contest(seed: u64) -> Walls {
    let mut maze = Maze::new(Square::of::<16, 16>(), vec![0; 64]).unwrap();
    maze.carve_contest(
        Algorithm::Backtracker,
        &mut [0; 99],
        &mut SeededRng::new(seed),
    )
    .unwrap();
    maze
}

pub fn racer(grid: Square, robot: Robot) -> Mouse {
    Racer::new(
        grid,
        CORNER,
        Direction::North,
        center_goals(grid),
        robot,
        dirty(grid.sizes().racer_words()),
    )
    .unwrap()
}

/// The time of the racer's run, once the referee has driven it.
pub fn checked_ms(mouse: &mut Mouse, referee: &Referee<'_>, style: Style) -> Option<f64> {
    let run = mouse.run(style).unwrap()?;
    let (end, time) = referee
        .replay(run.commands().map(|command| command.to_string()))
        .expect("the run is clear");
    assert!(
        (f64::from(run.time_ms()) - time).abs() <= 0.51 * run.commands().count() as f64,
        "{run:?}"
    );
    let grid = referee.maze.grid();
    let last = run.ways().fold(CORNER.to_cell(grid), |cell, way| {
        assert!(!referee.maze.has_wall(cell, way));
        cell.toward(way).unwrap()
    });
    assert!(referee.goals.contains(&Position::from_cell(last, grid)));
    assert!(
        referee
            .drive(end, &format!("straight {}", run.braking_cells()))
            .is_some()
    );
    Some(time)
}

fn robots() -> impl Strategy<Value = Robot> {
    let any = (
        50..200_u16,
        30..900_u16,
        [0..3000_u16, 0..3000],
        [1..9000_u16, 1..9000],
        [(); 6].map(|()| 100..3000_u16),
        1..20_u16,
    );
    let built = any.prop_map(|(cell, base, gains, rates, turns, slowness)| {
        let mut robot = Robot::HALF_SIZE;
        (robot.cell_mm, robot.base_speed) = (cell, base.max(cell / 3));
        for (nth, line) in [&mut robot.straight, &mut robot.diagonal]
            .into_iter()
            .enumerate()
        {
            (line.acceleration, line.top_speed) = (rates[nth], robot.base_speed + gains[nth]);
        }
        // Slow turns take a run far past what 16 bits hold.
        [
            robot.turn45_ms,
            robot.turn90_ms,
            robot.turn135_ms,
            robot.turn180_ms,
            robot.v90_ms,
            robot.spin_ms,
        ] = turns.map(|time| time * slowness);
        robot
    });
    prop_oneof![Just(Robot::HALF_SIZE), built]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_proves_the_fastest_run_for_any_robot(columns in 1..11_u16, rows in 1..11_u16, open in 55..95_u32, seed: u64, robot in robots()) {
        let grid = Square::new(columns, rows).unwrap();
        let maze = Maze::from_bytes(grid, riddled(square(columns, rows), open, seed).into_storage()).unwrap();
        let (mut mouse, goals) = (racer(grid, robot), [Position::new(columns - 1, (seed % u64::from(rows)) as u16)]);
        mouse.set_goals(goals).unwrap();
        let (referee, mut body) = (Referee { maze: &maze, robot, goals: &goals }, Body::new(&maze));
        (body.takes_batches, body.thoughts) = (true, (seed % 3 > 0).then_some(seed as u32 % 8 + 1));
        let is_done = body.obey(&mut mouse, u32::MAX) == Some(Action::Done);
        prop_assert_eq!((is_done, mouse.is_proven()), (referee.best_ms(&CAUTIOUS).is_some(), is_done));
        prop_assert!(!is_done || body.pose == (CORNER, Direction::North));
        let is_near = |ours: Option<f64>, best: Option<f64>| ours.is_some() == best.is_some() && ours.zip(best).is_none_or(|(ours, best)| ours <= best + 5.0);
        let after_a_spin = || referee.best_from(([1, 1], [1, 0]), &FAST).map(|time| time + f64::from(robot.spin_ms));
        prop_assert!(is_near(checked_ms(&mut mouse, &referee, Style::Fastest), referee.best_ms(&FAST).into_iter().chain(after_a_spin()).reduce(f64::min)));

        for (cell, side) in hedgerow_core::Graph::cells(&grid).flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
            mouse.set_wall(Position::from_cell(cell, grid), side, if maze.has_wall(cell, side) { Wall::Closed } else { Wall::Open });
        }
        prop_assert!(is_near(checked_ms(&mut mouse, &referee, Style::Cautious), referee.best_ms(&CAUTIOUS)));
    }

    #[test]
    fn it_ends_whatever_the_sensors_say(seed: u64, wrong_readings in proptest::sample::select(vec![200, 500, 800, 1000])) {
        let maze = Maze::from_bytes(Square::of::<5, 4>(), riddled(square(5, 4), 70, seed).into_storage()).unwrap();
        let mut body = Body { wrong_readings, rng: SeededRng::new(seed), ..Body::new(&maze) };
        prop_assert!(body.obey(&mut racer(maze.grid(), Robot::HALF_SIZE), 2000).is_some());
    }
}

#[test]
fn a_driven_passage_stays_open_and_a_false_wall_is_doubted() {
    let maze = Maze::from_bytes(
        Square::of::<1, 7>(),
        riddled(square(1, 7), 100, 0).into_storage(),
    )
    .unwrap();
    let (mut mouse, mut body) = (racer(maze.grid(), Robot::HALF_SIZE), Body::new(&maze));
    body.obey(&mut mouse, 1);
    let boxed_in = Reading {
        left: true,
        front: true,
        right: true,
    };
    (0..9).for_each(|_| mouse.sense(boxed_in));
    mouse.set_pose(body.pose.0, Direction::South).unwrap();
    (0..9).for_each(|_| mouse.sense(boxed_in));
    assert_eq!(
        [Direction::North, Direction::South].map(|side| mouse.wall(body.pose.0, side)),
        [Wall::Closed, Wall::Open]
    );
    body.pose.1 = Direction::South;
    assert_eq!(body.obey(&mut mouse, 99), Some(Action::Done));
}

#[test]
fn it_goes_home_when_called_and_carries_on_from_a_saved_map() {
    for seed in 0..6 {
        let (maze, robot) = (contest(seed), Robot::HALF_SIZE);
        let (grid, goals) = (maze.grid(), center_goals(maze.grid()).collect::<Vec<_>>());
        let (mut mouse, mut body, referee) = (
            racer(grid, robot),
            Body {
                takes_batches: true,
                ..Body::new(&maze)
            },
            Referee {
                maze: &maze,
                robot,
                goals: &goals,
            },
        );
        while mouse.phase() == Phase::Seeking {
            body.obey(&mut mouse, body.moves + 1);
        }
        let first = checked_ms(&mut mouse, &referee, Style::Fastest).unwrap();
        mouse.go_home();
        assert_eq!(
            (body.obey(&mut mouse, u32::MAX), body.pose.0),
            (Some(Action::Done), CORNER)
        );
        assert!(body.batched_moves > 0);

        let mut page = vec![0xFF; grid.sizes().saved_racer_bytes() + 3];
        let saved = mouse.save(&mut page).unwrap().to_vec();
        let mut mouse = Racer::restore(&page, robot, dirty(grid.sizes().racer_words())).unwrap();
        assert_eq!(mouse.save(&mut page), Ok(&saved[..]));
        body.obey(&mut mouse, u32::MAX);
        let best = checked_ms(&mut mouse, &referee, Style::Fastest).unwrap();
        assert!(
            mouse.is_proven()
                && best <= first + 5.0
                && best <= referee.best_ms(&FAST).unwrap() + 5.0
        );
        page[40] ^= 1;
        assert_eq!(
            Racer::restore(&page, robot, dirty(grid.sizes().racer_words())).err(),
            Some(Error::Damaged)
        );
    }
}

#[test]
fn it_takes_over_an_explorer_s_map() {
    let grid = Square::of::<1, 5>();
    let mut explorer =
        Explorer::new(grid, CORNER, Direction::North, center_goals(grid), [0; 32]).unwrap();
    (0..2).for_each(|y| explorer.set_wall(Position::new(0, y), Direction::North, Wall::Open));
    explorer.set_wall(Position::new(0, 3), Direction::North, Wall::Closed);
    let mut mouse = Racer::restore(
        explorer.save(&mut [0; 32]).unwrap(),
        Robot::HALF_SIZE,
        dirty(99),
    )
    .unwrap();
    assert_eq!(
        [1, 2, 3].map(|y| mouse.wall(Position::new(0, y), Direction::North)),
        [Wall::Open, Wall::Unknown, Wall::Closed]
    );
    assert_eq!(
        mouse.run(Style::Fastest).unwrap().map(|run| run.time_ms()),
        Some(260)
    );
}

#[test]
fn it_fits_its_memory_and_refuses_misuse() {
    let bytes = |words: usize| 4 * words + size_of::<Racer<[u32; 0]>>();
    let sizes = [Square::of::<16, 16>(), Square::of::<32, 32>()]
        .map(|grid| bytes(grid.sizes().racer_words()));
    println!("bytes: {sizes:?}");
    assert!(sizes[0] <= 8 * 1024 && sizes[1] <= 32 * 1024);

    let (grid, mut buffer) = (Square::of::<16, 16>(), dirty(2000));
    let mut with = |change: fn(&mut Robot)| {
        let mut robot = Robot::HALF_SIZE;
        change(&mut robot);
        Racer::new(
            grid,
            CORNER,
            Direction::North,
            center_goals(grid),
            robot,
            &mut buffer[..],
        )
        .map(drop)
    };
    assert_eq!(with(|robot| robot.v90_ms = 0).err(), Some(Error::BadRobot));
    assert_eq!(
        with(|robot| robot.cell_mm = 60_000).err(),
        Some(Error::CostOverflow)
    );
    assert_eq!(with(|_| {}), Ok(()));
}

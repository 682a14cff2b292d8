//! The racer when things go wrong, or time is short.

use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Phase, Position, Turn, Wall, center_goals};
use hedgerow_core::{Direction, Graph, Maze, Square};
use proptest::prelude::*;

use crate::body::{Body, HOME, Mouse};
use crate::racing::{checked_ms, contest, racer};
use crate::referee::{FAST, Referee, Walls};
use crate::support::{dirty, riddled, seeded, square};

const ROBOT: Robot = Robot::HALF_SIZE;

/// The time of the racer's fastest run, which must be legal.
fn run_ms(mouse: &mut Mouse, maze: &Walls, robot: Robot) -> Option<f64> {
    let goals = &center_goals(maze.grid()).collect::<Vec<_>>();
    checked_ms(mouse, &Referee { maze, robot, goals }, Style::Fastest)
}

fn best_ms(maze: &Walls, robot: Robot) -> f64 {
    let goals = &center_goals(maze.grid()).collect::<Vec<_>>();
    Referee { maze, robot, goals }.best_ms(&FAST).unwrap()
}

fn arena(seed: u64) -> Walls {
    Maze::from_bytes(
        Square::of::<7, 6>(),
        riddled(square(7, 6), 72, seed).into_storage(),
    )
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whichever_side_is_stuck_no_run_hits_a_wall(seed: u64) {
        let maze = arena(seed);
        for (cell, side) in maze.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
            let (mut mouse, stuck) = (racer(maze.grid(), ROBOT), Some((Position::from_cell(cell, maze.grid()), side)));
            let mut body = Body { stuck, ..Body::new(&maze) };
            body.finish(&mut mouse);
            let has_run = run_ms(&mut mouse, &maze, ROBOT).is_some();
            if maze.has_wall(cell, side) {
                let mut faultless = racer(maze.grid(), ROBOT);
                Body::new(&maze).finish(&mut faultless);
                prop_assert_eq!(has_run, faultless.is_proven(), "{:?}", stuck);
            }
        }
    }

    #[test]
    fn a_slip_on_a_clock_never_leaves_it_standing(seed: u64, takes_batches: bool) {
        let maze = arena(seed);
        for slip in 1..30 {
            let (mut mouse, mut body) = (racer(maze.grid(), ROBOT), Body { slip: Some(slip), thoughts: Some(9), takes_batches, ..Body::new(&maze) });
            mouse.set_moves_left(Some(150));
            prop_assert!((0..2000).any(|_| matches!(body.act(&mut mouse), Action::Done | Action::Unreachable)), "{}", slip);
        }
    }

    #[test]
    fn it_is_home_within_any_budget_and_knows_the_way_there(seed: u64, thoughts in proptest::option::of(1..20_u32), takes_batches: bool) {
        let maze = arena(seed);
        for budget in 0..70 {
            let (mut mouse, mut body) = (racer(maze.grid(), ROBOT), Body { thoughts, takes_batches, ..Body::new(&maze) });
            mouse.set_moves_left(Some(budget));
            let end = loop {
                let (mut twin, mut homing) = (mouse.clone(), Body { pose: body.pose, ..Body::new(&maze) });
                let moves_home = twin.moves_home().unwrap();
                twin.go_home();
                homing.obey(&mut twin, u32::MAX);
                prop_assert!(homing.pose == HOME && homing.moves <= moves_home && moves_home <= budget - body.moves);
                if let end @ (Action::Done | Action::Unreachable) = body.act(&mut mouse) {
                    break end;
                }
            };
            prop_assert_eq!(mouse.moves_left(), Some(budget - body.moves));
            prop_assert_eq!((body.pose, end), (HOME, Action::Done));
        }
    }
}

#[test]
fn after_a_slip_a_carry_home_or_a_reset_leaves_no_false_passage() {
    let mut noticed = 0;
    for (seed, slip) in (0..4).flat_map(|seed| (1..100).step_by(7).map(move |slip| (seed, slip))) {
        let maze = contest(seed);
        let (mut mouse, mut body) = (racer(maze.grid(), ROBOT), Body::new(&maze));
        let mut switched_off = mouse.clone();
        noticed += u32::from(body.slip_and_be_carried(&mut mouse, slip, u32::MAX));
        body.finish(&mut mouse);
        assert!(run_ms(&mut mouse, &maze, ROBOT).unwrap() <= best_ms(&maze, ROBOT) + 5.0);

        Body {
            slip: Some(slip),
            ..Body::new(&maze)
        }
        .obey(&mut switched_off, slip + 6);
        let saved = switched_off.save(&mut [0; 400]).unwrap().to_vec();
        let mut mouse = Racer::restore(&saved, ROBOT, dirty(2000)).unwrap();
        Body::new(&maze).finish(&mut mouse);
        assert!(
            run_ms(&mut mouse, &maze, ROBOT).unwrap() <= best_ms(&maze, ROBOT) + 5.0,
            "seed {seed}, slip {slip}"
        );
    }
    assert!(
        noticed >= 30,
        "it noticed {noticed} of 60 before it hit a wall"
    );
}

/// A racer at the far end of a known corridor, which has made its first move home and taken a batch.
fn in_a_batch() -> Mouse {
    let maze = Maze::from_bytes(
        Square::of::<1, 9>(),
        riddled(square(1, 9), 100, 0).into_storage(),
    )
    .unwrap();
    let (mut mouse, mut body) = (racer(maze.grid(), ROBOT), Body::new(&maze));
    mouse.set_goals([Position::new(0, 8)]).unwrap();
    body.obey(&mut mouse, 9);
    assert_eq!(mouse.next_batch(&mut [Turn::Left; 6]), [Turn::Straight; 6]);
    mouse
}

#[test]
fn a_batch_can_be_abandoned_and_a_bump_in_it_is_recorded_where_the_robot_is() {
    for begun in 0..8 {
        let mut mouse = in_a_batch();
        mouse.abandon_batch(begun.into());
        let y = 7 - begun.min(6);
        assert_eq!((mouse.position().y, mouse.heading()), (y, Direction::South));
        mouse.bump();
        let closed =
            (1..9).filter(|&y| mouse.wall(Position::new(0, y), Direction::South) == Wall::Closed);
        assert_eq!((mouse.position().y, closed.collect()), (y + 1, vec![y + 1]));
    }
    let mut mouse = in_a_batch();
    mouse.bump();
    assert_eq!(
        (mouse.phase(), mouse.next_action()),
        (Phase::Lost, Action::Unreachable)
    );
}

#[test]
fn the_possible_gain_is_never_too_small_and_ends_at_nothing() {
    for maze in (0..4).map(contest) {
        let (mut mouse, best) = (racer(maze.grid(), ROBOT), best_ms(&maze, ROBOT));
        let mut body = Body {
            thoughts: Some(20),
            ..Body::new(&maze)
        };
        assert_eq!(mouse.possible_gain_ms(), None);
        let mut gains = Vec::new();
        while body.obey(&mut mouse, body.moves + 5).is_none() {
            if let Some(gain) = mouse.possible_gain_ms() {
                assert!(
                    run_ms(&mut mouse.clone(), &maze, ROBOT).unwrap() - f64::from(gain)
                        <= best + 15.0
                );
                gains.push(gain);
            }
        }
        assert!(gains[0] > 0 && mouse.possible_gain_ms() == Some(0));
    }
}

#[test]
fn it_races_home_and_takes_new_speeds() {
    for maze in (0..6).map(contest) {
        let (mut mouse, mut body) = (racer(maze.grid(), ROBOT), Body::new(&maze));
        body.finish(&mut mouse);
        for style in [Style::Cautious, Style::Fastest] {
            let (at, heading) = mouse.run(style).unwrap().unwrap().end();
            mouse.set_pose(at, heading).unwrap();
            let run = mouse.run_home(style).unwrap().unwrap();
            let referee = Referee {
                maze: &maze,
                robot: ROBOT,
                goals: &[HOME.0],
            };
            let way = [[0, -1], [-1, 0], [0, 1], [1, 0]][heading as usize];
            let from = ([at.x, at.y].map(|nth| 2 * i32::from(nth) + 1), way);
            let (_, time) = referee
                .replay_from(from, run.commands().map(|command| command.to_string()))
                .unwrap();
            assert!((time - f64::from(run.time_ms())).abs() < 20.0 && run.end().0 == HOME.0);
            mouse.restart();
            assert!(mouse.is_proven());
        }
        let mut clumsy = ROBOT;
        (
            clumsy.turn45_ms,
            clumsy.turn135_ms,
            clumsy.straight.top_speed,
        ) = (900, 1200, 4000);
        mouse.set_robot(clumsy).unwrap();
        assert!(!mouse.is_proven());
        body.finish(&mut mouse);
        assert!(run_ms(&mut mouse, &maze, clumsy).unwrap() <= best_ms(&maze, clumsy) + 5.0);
    }
}

#[test]
fn with_hardly_time_to_think_or_asked_for_a_run_in_every_cell_it_still_proves_the_best() {
    for (seed, maze) in (0..60).map(|seed| (seed, contest(seed))) {
        let (mut mouse, mut body) = (
            racer(maze.grid(), ROBOT),
            Body {
                thoughts: Some(1),
                ..Body::new(&maze)
            },
        );
        let is_done = (0..20_000).any(|_| {
            if seed == 0 {
                mouse.run(Style::Fastest).unwrap();
            }
            body.act(&mut mouse) == Action::Done
        });
        assert!(
            is_done && run_ms(&mut mouse, &maze, ROBOT).unwrap() <= best_ms(&maze, ROBOT) + 5.0,
            "seed {seed}"
        );
    }
}

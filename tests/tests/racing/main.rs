//! The racer on a contest day, judged by the referee. `--nocapture` shows the measured figures.

#[path = "../../../core/tests/properties/body.rs"]
mod body;
mod courses;
#[path = "../../../core/tests/properties/referee.rs"]
mod referee;

use std::sync::LazyLock;
use std::{env, fmt, fs};

use body::{Body, HOME, Mouse};
use courses::Course;
use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Phase, Position};
use hedgerow_core::{Direction, SeededRng};
use referee::{FAST, Referee};
use test_support::repository;

/// Fewer calls of `think_ahead` than fit in a million Cortex-M0 instructions, beside a decision.
const THOUGHTS_PER_CELL: u32 = 20;

struct Contest {
    course: Course,
    best_ms: f64,
}

struct Set {
    title: &'static str,
    contests: Vec<Contest>,
    /// The peer's mean search, where it is known.
    peer_moves: Option<f64>,
    /// The trials of each fault in each maze.
    trials: u64,
    /// For each budget, the most of the first goal's excess that may be left.
    on_a_clock: [f64; 5],
}

static SETS: LazyLock<[Set; 2]> = LazyLock::new(|| {
    let is_thorough = env::var_os("ALL_RACES").is_some();
    let folder = repository().join("../shared/data/micromouse");
    let table = fs::read_to_string(folder.join("race.tsv"))
        .expect("../shared should lie beside the checkout");
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 397);
    let classic = rows.iter().map(|row| Contest {
        course: Course::read(&folder.join(row[0])),
        best_ms: row[1].parse().unwrap(),
    });
    let half_size = Course::half_size().into_iter().map(|course| Contest {
        best_ms: referee(&course).best_ms(&FAST).unwrap(),
        course,
    });
    [
        Set {
            title: "16×16",
            contests: classic.collect(),
            peer_moves: Some(mean(rows.iter().map(|row| row[3].parse::<f64>().unwrap()))),
            trials: if is_thorough { 4 } else { 1 },
            on_a_clock: [0.8, 0.58, 0.32, 0.09, 0.01],
        },
        Set {
            title: "32×32",
            contests: half_size.collect(),
            peer_moves: None,
            trials: if is_thorough { 16 } else { 1 },
            on_a_clock: [1.0, 1.0, 1.0, 1.0, 0.33],
        },
    ]
});

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn referee(course: &Course) -> Referee<'_> {
    Referee {
        maze: &course.maze,
        robot: Robot::HALF_SIZE,
        goals: &course.goals,
    }
}

/// How the trials of a set ended.
#[derive(Default)]
struct Tally {
    trials: u32,
    no_run: u32,
    hits: u32,
    /// For each legal run, how much longer than the best it takes, as a share of that.
    excesses: Vec<f64>,
    moves: u32,
    looks: u32,
}

impl Tally {
    /// Has `drive` take a new racer through each maze, with each of `trials` seeds.
    fn of(set: &Set, trials: u64, drive: impl Fn(&mut Mouse, &mut Body<'_>)) -> Self {
        let mut tally = Self::default();
        for (Contest { course, best_ms }, nth) in set.contests.iter().zip(0..) {
            for trial in 0..trials {
                let (grid, goals) = (course.maze.grid(), course.goals.iter().copied());
                let buffer = vec![0; grid.sizes().racer_words()];
                let mut mouse =
                    Racer::new(grid, HOME.0, HOME.1, goals, Robot::HALF_SIZE, buffer).unwrap();
                let mut body = Body::new(&course.maze);
                body.rng = SeededRng::new(nth * trials + trial);
                drive(&mut mouse, &mut body);
                let run = mouse.run(Style::Fastest).unwrap();
                match run.map(|run| {
                    referee(course).replay(run.commands().map(|command| command.to_string()))
                }) {
                    None => tally.no_run += 1,
                    Some(None) => {
                        println!("the run hits a wall in {}, trial {trial}", course.name);
                        tally.hits += 1;
                    }
                    Some(Some((_, time))) => tally.excesses.push(time / best_ms - 1.0),
                }
                tally.trials += 1;
                tally.moves += body.moves;
                tally.looks += body.looks;
            }
        }
        tally
    }

    fn share(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.trials)
    }

    fn slower(&self) -> u32 {
        self.excesses
            .iter()
            .filter(|&&excess| excess > 0.003)
            .count() as u32
    }

    fn mean_excess(&self) -> f64 {
        mean(self.excesses.iter().copied())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            trials,
            no_run,
            hits,
            ..
        } = self;
        write!(
            f,
            "{trials} trials, {no_run} with no run, {hits} hit a wall, {} slower; mean excess {:.1}%, moves {:.1}, looks {:.1}",
            self.slower(),
            100.0 * self.mean_excess(),
            self.share(self.moves),
            self.share(self.looks)
        )
    }
}

#[test]
fn with_no_faults_it_finds_the_best_run_even_if_it_cannot_stop_to_think() {
    for set in &*SETS {
        for thoughts in [None, Some(THOUGHTS_PER_CELL)] {
            let tally = Tally::of(set, 1, |mouse, body| {
                body.thoughts = thoughts;
                assert_eq!(body.obey(mouse, u32::MAX), Some(Action::Done));
                assert!(mouse.is_proven());
            });
            println!(
                "{}, thoughts {thoughts:?}: {tally}; the peer's moves {:.1?}",
                set.title, set.peer_moves
            );
            assert_eq!(
                [tally.no_run, tally.hits, tally.slower(), tally.looks],
                [0; 4]
            );
            assert!(
                set.peer_moves
                    .is_none_or(|peer| tally.share(tally.moves) < peer)
            );
        }
    }
}

#[test]
fn wrong_readings_seldom_spoil_a_run() {
    for set in &*SETS {
        for (wrong_readings, most_spoilt) in [(10, 0.005), (50, 0.05)] {
            let tally = Tally::of(set, set.trials.div_ceil(4), |mouse, body| {
                body.wrong_readings = wrong_readings;
                body.finish(mouse);
            });
            println!(
                "{}, {wrong_readings} wrong readings in 1,000: {tally}",
                set.title
            );
            assert!(tally.share(tally.no_run + tally.hits) <= most_spoilt);
        }
    }
}

/// The cells where a search with no faults stands, in order.
fn faultless_trip(mouse: &Mouse, body: &Body<'_>) -> Vec<Position> {
    let (mut mouse, mut body, mut trip) = (mouse.clone(), Body::new(body.maze), Vec::new());
    while body.obey(&mut mouse, body.moves + 1).is_none() {
        trip.push(body.pose.0);
    }
    trip
}

#[test]
fn after_a_slip_it_is_carried_home_and_finds_a_legal_run() {
    for set in &*SETS {
        for (more, takes_batches) in [(6, false), (6, true), (u32::MAX, false)] {
            let tally = Tally::of(set, set.trials, |mouse, body| {
                let slip = 1 + body.rng.below(faultless_trip(mouse, body).len() as u32);
                body.takes_batches = takes_batches;
                if more == u32::MAX {
                    // Only the racer's own word has it carried home.
                    body.slip = Some(slip);
                } else {
                    body.slip_and_be_carried(mouse, slip, more);
                }
                body.finish(mouse);
            });
            println!(
                "{}, a slip and {more} more moves, batches {takes_batches}: {tally}",
                set.title
            );
            assert!(tally.share(tally.no_run + tally.hits) <= 0.01);
        }
    }
}

#[test]
fn with_a_stuck_sensor_no_run_hits_a_wall() {
    for set in &*SETS {
        for reads_open in [true, false] {
            let tally = Tally::of(set, set.trials, |mouse, body| {
                let (trip, grid) = (faultless_trip(mouse, body), body.maze.grid());
                let sides = trip
                    .iter()
                    .flat_map(|&at| Direction::ALL.map(|side| (at, side)));
                let sides: Vec<_> = sides
                    .filter(|&(at, side)| body.maze.has_wall(at.to_cell(grid), side) == reads_open)
                    .collect();
                body.stuck = Some(sides[body.rng.below(sides.len() as u32) as usize]);
                body.finish(mouse);
            });
            println!(
                "{}, one side stuck, reading open {reads_open}: {tally}",
                set.title
            );
            assert_eq!(tally.hits, 0);
        }
    }
}

fn go_home_at_the_first_goal(mouse: &mut Mouse, body: &mut Body<'_>) {
    while mouse.phase() == Phase::Seeking {
        body.act(mouse);
        if mouse.is_goal(mouse.position()) {
            mouse.go_home();
        }
    }
    body.obey(mouse, u32::MAX);
}

#[test]
fn on_a_clock_it_is_home_in_time_and_more_moves_give_faster_runs() {
    for set in &*SETS {
        let first = Tally::of(set, 1, go_home_at_the_first_goal);
        println!("{}, home at the first goal: {first}", set.title);
        for (percent, most_of_first) in [110, 125, 150, 200, 300].into_iter().zip(set.on_a_clock) {
            let tally = Tally::of(set, 1, |mouse, body| {
                let mut least = Body::new(body.maze);
                go_home_at_the_first_goal(&mut mouse.clone(), &mut least);
                let budget = least.moves * percent / 100;
                mouse.set_moves_left(Some(budget));
                body.thoughts = Some(THOUGHTS_PER_CELL);
                assert_eq!(
                    (body.obey(mouse, budget + 1), body.pose),
                    (Some(Action::Done), HOME)
                );
            });
            println!("{}, {percent}% of those moves: {tally}", set.title);
            // It cannot know of a short way home that it has yet to find, so it may turn back early.
            assert!(tally.hits == 0 && tally.share(tally.no_run) < 0.01);
            assert!(tally.mean_excess() <= most_of_first * first.mean_excess());
        }
    }
}

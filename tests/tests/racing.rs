//! The racer in the contest mazes of `../shared/data/micromouse/race.tsv`.

#[path = "../../core/tests/properties/referee.rs"]
#[expect(dead_code, reason = "the table has the best times")]
mod referee;

use std::fs;

use hedgerow_core::mouse::center_goals;
use hedgerow_core::mouse::race::Robot;
use hedgerow_core::{Maze, Packed};
use referee::Referee;
use serde_json::Value;
use test_support::{hedgerow, repository};

/// For each maze: the time of the racer's run if the referee can drive it, the best time, and the
/// racer's and the peer's search moves.
fn races(noise: &str) -> Vec<(Option<f64>, [f64; 3])> {
    let folder = repository().join("../shared/data/micromouse");
    let table = fs::read_to_string(folder.join("race.tsv"))
        .expect("../shared should lie beside the checkout");
    let race = |(seed, row): (usize, &str)| {
        let fields: Vec<&str> = row.split('\t').collect();
        let output = |arguments: &[&str]| {
            hedgerow()
                .args(arguments)
                .arg(folder.join(fields[0]))
                .output()
                .unwrap()
                .stdout
        };
        let packed = output(&["convert", "--to", "packed"]);
        let walls = Packed::parse(&packed).unwrap().maze;
        let maze =
            Maze::from_bytes(walls.grid().as_square().unwrap(), walls.as_bytes().to_vec()).unwrap();
        let report: Value = serde_json::from_slice(&output(&[
            "mouse",
            "--race",
            "--json",
            "--noise",
            noise,
            "--seed",
            &seed.to_string(),
        ]))
        .unwrap();
        let referee = Referee {
            maze: &maze,
            robot: Robot::HALF_SIZE,
            goals: &center_goals(maze.grid()).collect::<Vec<_>>(),
        };
        let run = serde_json::from_value::<Vec<String>>(report["run"].clone())
            .ok()
            .and_then(|run| referee.replay(run));
        assert!(
            run.is_none_or(
                |(_, time)| (report["run_ms"].as_f64().unwrap() / time - 1.0).abs() < 0.002
            ),
            "{row}"
        );
        (
            run.map(|(_, time)| time),
            [
                fields[1].parse().unwrap(),
                report["search_moves"].as_f64().unwrap(),
                fields[3].parse().unwrap(),
            ],
        )
    };
    let races: Vec<_> = table.lines().enumerate().skip(1).map(race).collect();
    assert_eq!(races.len(), 397);
    races
}

#[test]
fn every_run_is_the_fastest_and_wrong_readings_seldom_spoil_it() {
    let all = std::thread::scope(|scope| {
        ["0", "0.01", "0.05"]
            .map(|noise| scope.spawn(move || (noise, races(noise))))
            .map(|thread| thread.join().unwrap())
    });
    for ((noise, races), least_clear) in all.into_iter().zip([1.0, 0.995, 0.95]) {
        let mean = |column: usize| {
            races
                .iter()
                .map(|(_, numbers)| numbers[column])
                .sum::<f64>()
                / races.len() as f64
        };
        let clear = races.iter().filter(|(time, _)| time.is_some()).count();
        let fastest = races
            .iter()
            .filter(|(time, [best, ..])| {
                time.is_some_and(|time| (time / best - 1.0).abs() <= 0.003)
            })
            .count();
        println!(
            "noise {noise}: {clear} clear runs, {fastest} fastest; {:.1} search moves to the peer's {:.1}",
            mean(1),
            mean(2)
        );
        assert!(clear as f64 >= least_clear * races.len() as f64);
        assert!(noise != "0" || (fastest == races.len() && mean(1) <= 0.9 * mean(2)));
    }
}

//! The 847 contest mazes in `../shared/data/micromouse`, against their table of answers.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use test_support::{Mms, hedgerow, repository};

struct Contest {
    file: PathBuf,
    moves: Option<usize>,
    regions: u64,
}

fn contests() -> Vec<Contest> {
    let folder = repository().join("../shared/data/micromouse");
    let table = fs::read_to_string(folder.join("expected.tsv"))
        .expect("../shared should lie beside the checkout");
    let contest = |row: &str| {
        let fields: Vec<&str> = row.split('\t').collect();
        let moves = (fields[3] != "none").then(|| fields[3].parse().unwrap());
        Contest {
            file: folder.join(fields[0]),
            moves,
            regions: fields[4].parse().unwrap(),
        }
    };
    let contests: Vec<Contest> = table.lines().skip(1).map(contest).collect();
    assert_eq!(contests.len(), 847);
    contests
}

impl Contest {
    fn status(&self) -> Option<i32> {
        Some(self.moves.is_none().into())
    }

    fn ask(&self, arguments: &[&str]) -> (Option<i32>, Value) {
        let output = hedgerow().args(arguments).arg(&self.file).output().unwrap();
        let answer = serde_json::from_slice(&output.stdout);
        (
            output.status.code(),
            answer.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))),
        )
    }
}

/// `mouse` exits 2 if the explorer drives into a wall.
#[test]
fn every_maze_gives_its_moves_and_regions_and_the_mouse_proves_them() {
    for contest in contests() {
        for command in ["solve", "mouse"] {
            let (status, answer) = contest.ask(&[command, "--json"]);
            let moves = answer["moves"].as_u64().map(|moves| moves as usize);
            assert_eq!(
                (status, moves),
                (contest.status(), contest.moves),
                "{command} {:?}",
                contest.file
            );
        }
        assert_eq!(
            contest.ask(&["regions"]),
            (Some(0), contest.regions.into()),
            "{:?}",
            contest.file
        );
    }
}

/// The stand-in takes a binary file's bytes as they are, so none of our reading is trusted here.
#[test]
fn the_mms_mouse_never_crashes_in_a_binary_maze() {
    let mut driven = 0;
    for contest in contests()
        .iter()
        .filter(|contest| contest.file.parent().unwrap().ends_with("binary"))
    {
        let run = Mms {
            width: 16,
            walls: fs::read(&contest.file).unwrap(),
            ..Mms::default()
        }
        .run();
        let moves = run.coloured.len().checked_sub(1);
        assert_eq!(
            (run.status, run.crashes, moves),
            (contest.status(), 0, contest.moves),
            "{:?}",
            contest.file
        );
        driven += 1;
    }
    assert_eq!(driven, 408);
}

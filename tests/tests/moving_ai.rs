//! The problems in `../shared/data/movingai`, against their published lengths.

use std::fs;

use test_support::{hedgerow, repository, stdout_of};

#[test]
fn solve_with_diagonals_gives_every_published_length() {
    let (folder, mut solved) = (repository().join("../shared/data/movingai"), 0);
    for name in ["16room_000", "maze512-8-0", "random512-25-0"] {
        let [map, scenarios] =
            ["map", "map.scen"].map(|kind| folder.join(format!("{name}.{kind}")));
        let problems =
            fs::read_to_string(&scenarios).expect("../shared should lie beside the checkout");
        let lengths = stdout_of(
            hedgerow()
                .args(["solve", "--diagonals", "--scenarios"])
                .args([scenarios, map]),
        );
        for (problem, ours) in problems.lines().skip(1).zip(lengths.lines()) {
            let [ours, published] = [ours, problem.rsplit('\t').next().unwrap()]
                .map(|length| length.parse::<f64>().unwrap());
            // The published lengths have six significant digits.
            assert!(
                (ours - published).abs() <= published * 1e-5,
                "{problem}: {ours}"
            );
            solved += 1;
        }
    }
    assert_eq!(solved, 489);
}

//! The mazes in a board's log.

use test_support::Solution;

/// Runs the command in each line that has one, checks the logged length of its path, and gives
/// the solutions.
pub fn reproduce(log: &[String]) -> Vec<Solution> {
    let mazes = log.iter().filter_map(|line| {
        line.strip_prefix("info: path of ")?
            .split_once(" moves in: hedgerow ")
    });
    let solve = |(moves, arguments): (&str, &str)| {
        let solution = Solution::of(arguments);
        assert_eq!(solution.moves().to_string(), moves, "{arguments}");
        solution
    };
    mazes.map(solve).collect()
}

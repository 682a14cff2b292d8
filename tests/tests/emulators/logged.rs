//! The mazes in a board's log.

use test_support::Solution;

/// The length of the path and the arguments of the command, from each line that has them.
pub fn commands(log: &[String]) -> impl Iterator<Item = (&str, &str)> {
    log.iter().filter_map(|line| {
        line.strip_prefix("info: path of ")?
            .split_once(" moves in: hedgerow ")
    })
}

/// Runs each of those commands, checks the logged length of its path, and gives the solutions.
pub fn reproduce(log: &[String]) -> Vec<Solution> {
    let solve = |(moves, arguments): (&str, &str)| {
        let solution = Solution::of(arguments);
        assert_eq!(solution.moves().to_string(), moves, "{arguments}");
        solution
    };
    commands(log).map(solve).collect()
}

//! `hedgerow solve --scenarios`: the length of each path of a benchmark.

use std::path::Path;

use anyhow::Result;

use crate::commands::Outcome;
use crate::feedback::Feedback;
use crate::formats::{Lines, scenarios};
use crate::puzzle::Puzzle;
use crate::puzzle::diagonals::{Finder, length};
use crate::system::progress::Console;
use crate::system::{files, output};

pub fn run(
    puzzle: &Puzzle<'_>,
    file: &Path,
    has_diagonals: bool,
    is_json: bool,
) -> Result<Outcome> {
    let mut finder = Finder::new(&puzzle.map, "--scenarios", has_diagonals)?;
    let lines = Lines::new(&file.display().to_string(), files::open(file)?);
    let problems = scenarios::read(lines, puzzle.frame())?;
    Console.begin("solving", Some(problems.len() as u64));
    let mut lengths = Vec::new();
    for [start, goal] in problems {
        lengths.push(length(&finder.path(start, goal)?));
        Console.reach(lengths.len() as u64);
    }
    output::to_stdout(|out| {
        if is_json {
            return Ok(writeln!(out, "{}", serde_json::json!(lengths))?);
        }
        let decimals = if has_diagonals { 8 } else { 0 };
        for length in &lengths {
            match length {
                Some(length) => writeln!(out, "{length:.decimals$}")?,
                None => writeln!(out, "none")?,
            }
        }
        Ok(())
    })?;
    Ok(if lengths.contains(&None) {
        Outcome::NoPath
    } else {
        Outcome::Done
    })
}

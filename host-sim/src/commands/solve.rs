//! `hedgerow solve`: the shortest path.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::Cell;

use crate::commands::Outcome;
use crate::commands::input::InputWithEnds;
use crate::commands::picture_file::PictureFile;
use crate::diagonals;
use crate::picture::Scene;
use crate::puzzle::{Puzzle, moves};
use crate::system::output;
use crate::system::progress::Console;

const EXAMPLES: &str = "\
Examples:
  hedgerow solve matrix.txt
  hedgerow solve arena.map --start 1,3 --goal 40,25 -o path.png
  hedgerow solve arena.map --start 1,3 --goal 40,25 --diagonals
  hedgerow generate --format json | hedgerow solve --json";

/// Print the shortest path through a maze, then the number of cells on it
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputWithEnds,

    /// On a map of tiles, also move diagonally, but cut no corner; print the path's length too
    #[arg(long)]
    diagonals: bool,

    /// Print the moves and the path as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the path, as .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PictureFile>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut mask = Vec::new();
    let mut puzzle = args.input.read(&mut mask)?;
    let path = if args.diagonals {
        diagonals::solve(&mut puzzle, &Console)?
    } else {
        puzzle.solve(&Console)?
    };
    let length = args.diagonals.then(|| diagonals::length(&path));
    if let Some(target) = &args.output {
        target.draw(&Scene::new(&puzzle, &path), "Shortest path")?;
    }
    output::to_stdout(|out| {
        if args.json {
            write!(
                out,
                "{{\"moves\": {}, \"path\": ",
                serde_json::json!(moves(&path))
            )?;
            write_json_path(out, &puzzle, &path)?;
            if let Some(length) = length {
                write!(out, ", \"cost\": {}", serde_json::json!(length))?;
            }
            writeln!(out, "}}")?;
        } else if !path.is_empty() {
            write_cells(out, &puzzle, &path, ["(", ")", "->"])?;
            writeln!(out, "\n{}", path.len())?;
            if let Some(length) = length.flatten() {
                writeln!(out, "length {length:.4}")?;
            }
        }
        Ok(())
    })?;
    Ok(if path.is_empty() {
        Outcome::NoPath
    } else {
        Outcome::Done
    })
}

fn write_json_path(out: &mut dyn Write, puzzle: &Puzzle<'_>, path: &[Cell]) -> Result<()> {
    write!(out, "[")?;
    write_cells(out, puzzle, path, ["[", "]", ", "])?;
    Ok(write!(out, "]")?)
}

fn write_cells(
    out: &mut dyn Write,
    puzzle: &Puzzle<'_>,
    path: &[Cell],
    marks: [&str; 3],
) -> Result<()> {
    let (frame, [open, close, between]) = (puzzle.frame(), marks);
    for (nth, &cell) in path.iter().enumerate() {
        let [a, b] = puzzle.coordinates.of(cell, frame);
        write!(
            out,
            "{}{open}{a},{b}{close}",
            if nth == 0 { "" } else { between }
        )?;
    }
    Ok(())
}

//! `hedgerow solve`: the shortest path.

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow};
use hedgerow_core::Cell;

use crate::commands::input::InputWithEnds;
use crate::commands::picture_file::PictureFile;
use crate::commands::{Outcome, scenarios};
use crate::formats::original::Layout;
use crate::formats::write::{self, Document};
use crate::formats::{Question, Reading};
use crate::picture::{self, Scene};
use crate::puzzle::{Map, Puzzle, diagonals, moves};
use crate::system::output;
use crate::system::progress::Console;

const EXAMPLES: &str = "\
Examples:
  hedgerow solve maze.txt -o solved.txt
  hedgerow solve maze.png -o solved.png
  hedgerow solve arena.map --start 1,3 --goal 40,25 -o path.png
  hedgerow solve arena.map --start 1,3 --goal 40,25 --diagonals
  hedgerow solve arena.map --diagonals --scenarios arena.map.scen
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

    /// Print one length for each problem of this Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "goal", "output"])]
    scenarios: Option<PathBuf>,

    /// Print the moves and the path as JSON
    #[arg(long)]
    json: bool,

    /// Also show the path, as .svg, .png, .html or .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<Target>,
}

#[derive(Clone, Debug)]
enum Target {
    Text(PathBuf),
    Picture(PictureFile),
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(path: &str) -> Result<Self> {
        if write::Format::of(path.as_ref()) == Some(write::Format::Text) {
            return Ok(Self::Text(path.into()));
        }
        let picture = path
            .parse()
            .map_err(|_| anyhow!("the name must end in .svg, .png, .html or .txt"));
        picture.map(Self::Picture)
    }
}

impl Target {
    /// Marks the path in a copy of the file where it can, and else draws the maze anew.
    fn show(&self, puzzle: &Puzzle<'_>, path: &[Cell], layout: Option<&Layout>) -> Result<()> {
        match (self, layout) {
            (Self::Text(name), Some(Layout::Text(layout))) => {
                output::to_file(name, |out| layout.write(out, path))
            }
            (Self::Text(name), _) => {
                let format = if matches!(puzzle.map, Map::Tiles(_)) {
                    write::Format::Tiles
                } else {
                    write::Format::Text
                };
                let document = Document {
                    puzzle,
                    path,
                    title: None,
                    recipe: None,
                };
                output::to_file(name, |out| document.write(out, format, &Console))
            }
            (Self::Picture(picture), Some(Layout::Pixels(layout)))
                if picture.format == picture::Format::Png =>
            {
                output::to_file(&picture.path, |out| layout.write(out, puzzle, path))
            }
            (Self::Picture(picture), _) => picture.draw(&Scene::new(puzzle, path), "Shortest path"),
        }
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut mask = Vec::new();
    let question = if args.diagonals || args.scenarios.is_some() {
        Question::Maze
    } else {
        Question::Path
    };
    let Reading {
        mut puzzle, layout, ..
    } = args.input.read(question, &mut mask)?;
    if let Some(file) = &args.scenarios {
        return scenarios::run(&puzzle, file, args.diagonals, args.json);
    }
    let path = if args.diagonals {
        diagonals::solve(&mut puzzle, &Console)?
    } else {
        puzzle.solve(&Console)?
    };
    let length = args.diagonals.then(|| diagonals::length(&path));
    let line = match &layout {
        Some(Layout::Pixels(layout)) => Some(layout.line(&path)?),
        _ => None,
    };
    if let Some(target) = &args.output {
        target.show(&puzzle, &path, layout.as_ref())?;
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
            if let Some(line) = line {
                let corners: Vec<String> = line.iter().map(|[x, y]| format!("[{x},{y}]")).collect();
                write!(out, ", \"line\": [{}]", corners.join(", "))?;
            }
            writeln!(out, "}}")?;
        } else if !path.is_empty() {
            puzzle.write_cells(out, &path, Puzzle::ARROWS)?;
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
    puzzle.write_cells(out, path, ["[", "]", ", "])?;
    Ok(write!(out, "]")?)
}

//! `hedgerow solve` and `hedgerow regions`, from memory to a picture.

use std::io::Cursor;

use anyhow::{Result, ensure};

use super::{MOST_SVG_CELLS, Notes, Reply, parse};
use crate::formats::original::Layout;
use crate::formats::{Options, Question, Reading, Source};
use crate::picture::{Format, Scene, draw_regions};
use crate::puzzle::{Ends, NO_PATH, Puzzle, diagonals, moves, slots};

const MOST_CELLS: usize = 4_000_000;

#[derive(clap::Parser)]
struct Flags {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    ends: Ends,
    #[arg(long)]
    diagonals: bool,
}

pub fn path(
    name: &str,
    args: &[String],
    file: Vec<u8>,
    reply: &mut Reply,
    out: &mut Vec<u8>,
    notes: &Notes,
) -> Result<()> {
    let (flags, mut mask) = (parse::<Flags>(args)?, Vec::new());
    let source = Source::new(name, Cursor::new(file), &flags.options)?;
    let question = if flags.diagonals {
        Question::Maze
    } else {
        Question::Path
    };
    let Reading {
        mut puzzle, layout, ..
    } = source.read(&flags.ends, question, &mut mask, notes)?;
    // A picture is drawn on, however many pixels it is read in.
    let is_picture = matches!(layout, Some(Layout::Pixels(_)));
    let (format, extension) = if is_picture {
        (Format::Png, "png")
    } else {
        picture_for(&puzzle)?
    };
    let path = if flags.diagonals {
        diagonals::solve(&mut puzzle, notes)?
    } else {
        puzzle.solve(notes)?
    };
    if let Some(Layout::Pixels(layout)) = layout {
        layout.write(out, &puzzle, &path)?;
    } else {
        format.write_plainly(out, &Scene::new(&puzzle, &path), "Shortest path")?;
    }
    reply.summary = match moves(&path) {
        None => NO_PATH.into(),
        Some(1) => "1 move".into(),
        Some(moves) => format!("{moves} moves"),
    };
    reply.set_command(&["solve", name], args, format!("solved.{extension}"))
}

pub fn regions(
    name: &str,
    args: &[String],
    file: Vec<u8>,
    reply: &mut Reply,
    out: &mut Vec<u8>,
    notes: &Notes,
) -> Result<()> {
    let (flags, mut mask) = (parse::<Flags>(args)?, Vec::new());
    let puzzle = Source::new(name, Cursor::new(file), &flags.options)?
        .read(&Ends::default(), Question::Regions, &mut mask, notes)?
        .puzzle;
    let (format, extension) = picture_for(&puzzle)?;
    draw_regions(puzzle, |scene, title| {
        reply.summary = title.into();
        format.write_plainly(out, scene, title)
    })?;
    reply.set_command(&["regions", name], args, format!("regions.{extension}"))
}

fn picture_for(puzzle: &Puzzle<'_>) -> Result<(Format, &'static str)> {
    let cells = slots(&puzzle.frame());
    ensure!(
        cells <= MOST_CELLS,
        "{cells} cells is past this page's limit of {MOST_CELLS}; the hedgerow command takes larger mazes"
    );
    Ok(if cells > MOST_SVG_CELLS {
        (Format::Png, "png")
    } else {
        (Format::Svg, "svg")
    })
}

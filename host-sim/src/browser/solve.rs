//! `hedgerow solve` and `hedgerow regions`, from memory to a picture.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use hedgerow_core::Graph;
use serde::Deserialize;

use super::{Flag, MOST_SVG_CELLS, Reply, args_of, parse};
use crate::feedback::Feedback;
use crate::formats::original::Layout;
use crate::formats::{Lines, Options, Question, Reading, Source};
use crate::picture::{Format, Page, Scene, Size, Xy, draw_regions};
use crate::puzzle::{Ends, Map, NO_PATH, Puzzle, diagonals, moves, slots};

const MOST_CELLS: usize = 4_000_000;

#[derive(Deserialize)]
pub struct Request {
    name: String,
    flags: Vec<Flag>,
    #[serde(default)]
    wants_regions: bool,
    /// A pixel of the picture that the same request gave. The reply is then only the nearest cell.
    click: Option<Xy>,
}

#[derive(clap::Parser)]
struct Flags {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    ends: Ends,
    #[arg(long)]
    diagonals: bool,
}

pub fn run(
    mut request: Request,
    file: Vec<u8>,
    reply: &mut Reply,
    feedback: &dyn Feedback,
) -> Result<()> {
    let (flags, mut mask) = (parse::<Flags>(&args_of(&request.flags))?, Vec::new());
    let question = if request.wants_regions || flags.diagonals {
        Question::Maze
    } else {
        Question::Path
    };
    let source = Source::new(&request.name, Cursor::new(file), &flags.options)?;
    let reading = source.read(&flags.ends, question, &mut mask, feedback)?;
    reply.is_garden = matches!(reading.puzzle.map, Map::Garden(_));
    if let Some(point) = request.click {
        reply.text = Some(nearest_place(&reading, point)?);
        return Ok(());
    }
    if !request.wants_regions && !reply.is_garden {
        return show_path(&request, flags.diagonals, reading, reply, feedback);
    }
    request.flags.retain(|(option, _)| option != "diagonals");
    let format = format_for(&reading.puzzle)?;
    draw_regions(reading.puzzle, |scene, title| {
        reply.summary = title.into();
        format.write_plainly(&mut reply.bytes, scene, title)
    })?;
    let (words, args) = (["regions", &request.name], args_of(&request.flags));
    reply.set_command(&words, &args, file_name("regions", format))
}

/// A maze that lacks an end is shown all the same, so that one can be clicked. It has no command.
fn show_path(
    request: &Request,
    has_diagonals: bool,
    reading: Reading<'_>,
    reply: &mut Reply,
    feedback: &dyn Feedback,
) -> Result<()> {
    let Reading {
        mut puzzle, layout, ..
    } = reading;
    // A picture is drawn on, however many pixels it is read in.
    let format = match layout {
        Some(Layout::Pixels(_)) => Format::Png,
        _ => format_for(&puzzle)?,
    };
    let path = match (puzzle.has_ends(), has_diagonals) {
        (false, _) => Vec::new(),
        (true, false) => puzzle.solve(feedback)?,
        (true, true) => diagonals::solve(&mut puzzle, feedback)?,
    };
    feedback.begin("drawing", None);
    if let Some(Layout::Pixels(layout)) = layout {
        layout.write(&mut reply.bytes, &puzzle, &path)?;
    } else {
        let scene = Scene::new(&puzzle, &path);
        format.write_plainly(&mut reply.bytes, &scene, "Shortest path")?;
    }
    reply.file = file_name("solved", format);
    if !puzzle.has_ends() {
        reply.lacks = Some(puzzle.start.map_or("start", |_| "goal"));
        return Ok(());
    }
    reply.summary = match moves(&path) {
        None => NO_PATH.into(),
        Some(1) => "1 move".into(),
        Some(moves) => format!("{moves} moves"),
    };
    let mut text = Vec::new();
    puzzle.write_cells(&mut text, &path, Puzzle::ARROWS)?;
    reply.text = Some(String::from_utf8(text)?);
    let (words, args) = (["solve", &request.name], args_of(&request.flags));
    reply.set_command(&words, &args, reply.file.clone())
}

/// The name of the open cell that is drawn nearest to `point`.
fn nearest_place(Reading { puzzle, layout, .. }: &Reading<'_>, point: Xy) -> Result<String> {
    let grid = puzzle.layout();
    let center: Box<dyn Fn(_) -> Xy> = if let Some(Layout::Pixels(layout)) = layout {
        Box::new(|cell| layout.center(cell))
    } else {
        let page = Page::fit(grid, Size::default(), format_for(puzzle)?)?;
        Box::new(move |cell| page.center(grid, cell))
    };
    let away = |[x, y]: Xy| (x - point[0]).powi(2) + (y - point[1]).powi(2);
    let cells = puzzle.map.cells().map(|cell| (away(center(cell)), cell));
    let nearest = cells.min_by(|one, other| one.0.total_cmp(&other.0));
    let (_, cell) = nearest.context("this maze is all wall")?;
    Ok(puzzle.name(cell).to_string())
}

/// A file as the readers see it, if it is text.
pub fn text_of(file: Vec<u8>) -> Option<String> {
    let text = Lines::new("", Cursor::new(file)).into_string().ok()?;
    let is_binary = text.contains(|c: char| c.is_control() && !c.is_whitespace());
    (!is_binary).then_some(text)
}

fn format_for(puzzle: &Puzzle<'_>) -> Result<Format> {
    let cells = slots(&puzzle.layout());
    ensure!(
        cells <= MOST_CELLS,
        "this maze is past the page's limit of 4 million cells; the hedgerow command takes larger ones"
    );
    Ok(if cells > MOST_SVG_CELLS {
        Format::Png
    } else {
        Format::Svg
    })
}

fn file_name(stem: &str, format: Format) -> String {
    let extension = if format == Format::Png { "png" } else { "svg" };
    format!("{stem}.{extension}")
}

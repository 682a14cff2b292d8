//! `hedgerow generate`, into memory.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{MOST_SVG_CELLS, Notes, Reply, parse};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::generator::settings::{Format, Seed, Settings};
use crate::generator::{Inputs, Job, Order};

const MOST_CELLS: usize = 250_000;
const MOST_BOOK_MAZES: usize = 200;
const MOST_BOOK_CELLS: usize = 1_000_000;

pub fn run(
    args: &[String],
    output: Option<String>,
    mask: Vec<u8>,
    reply: &mut Reply,
    out: &mut Vec<u8>,
    notes: &Notes,
) -> Result<()> {
    let settings: Settings = parse(args)?;
    let Some(Seed::Given(seed)) = settings.seed else {
        bail!("give a number for the seed, so that a link makes the same maze");
    };
    ensure!(
        settings.font.is_none(),
        "this page has one font; the hedgerow command takes others"
    );
    let checked = |output: &str, feedback: &dyn Feedback| {
        let read = |name: &Path| Mask::read(&name.display().to_string(), Cursor::new(mask.clone()));
        let mask = settings.mask.as_deref().map(read).transpose()?;
        let order = Order {
            settings: settings.clone(),
            ..Order::default()
        };
        Job::new(
            order,
            Format::for_file(output.as_ref(), None, "--format")?,
            Inputs { mask, font: None },
            feedback,
        )
    };
    let cells = checked(
        if settings.book_option().is_some() {
            "maze.pdf"
        } else {
            "maze.json"
        },
        &Silent,
    )?
    .most_cells();
    check_size(cells, settings.count().unwrap_or(1) as usize)?;

    let shown = if cells > MOST_SVG_CELLS {
        "maze.png"
    } else {
        "maze.svg"
    };
    let job = checked(output.as_deref().unwrap_or(shown), notes)?;
    ensure!(
        job.file_count().is_none(),
        "a range of levels makes several mazes: use the book for that"
    );
    job.run(seed, 0, None, notes, |write| write(out))?;
    reply.set_command(&["generate"], args, output.unwrap_or(shown.into()))
}

fn check_size(cells: usize, mazes: usize) -> Result<()> {
    let advice = "the hedgerow command makes larger ones";
    ensure!(
        cells <= MOST_CELLS,
        "{cells} cells is past this page's limit of {MOST_CELLS}; {advice}"
    );
    ensure!(
        mazes <= MOST_BOOK_MAZES && mazes * cells <= MOST_BOOK_CELLS,
        "a book from this page has at most {MOST_BOOK_MAZES} mazes and {MOST_BOOK_CELLS} cells; {advice}"
    );
    Ok(())
}

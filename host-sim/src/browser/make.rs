//! `hedgerow generate`, into memory.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::CommandFactory;
use serde::Deserialize;

use super::{Flag, MOST_SVG_CELLS, Reply, args_of, parse};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::generator::settings::{Format, Seed, Settings};
use crate::generator::{Inputs, Job, Order, bind, config, values};
use crate::limits::TooManyCells;

const MOST_CELLS: usize = 250_000;
const MOST_BOOK_MAZES: u64 = 200;
const MOST_BOOK_CELLS: usize = 1_000_000;
const CONFIG: &str = "book.cfg";

#[derive(Deserialize)]
pub struct Request {
    /// The settings of a maze, or of each chapter of a book.
    blocks: Vec<Vec<Flag>>,
    /// With none, it makes a picture to show.
    output: Option<String>,
    /// Whether to stop once the settings are checked and the command is known.
    #[serde(default)]
    is_check: bool,
}

pub fn run(
    request: Request,
    mask: &[u8],
    reply: &mut Reply,
    feedback: &dyn Feedback,
) -> Result<()> {
    let format_of = |name: &str| Format::of(name.as_ref()).context("no such format");
    let asked = request.output.as_deref();
    let (mut jobs, mut output) = (Vec::new(), String::new());
    for (nth, block) in request.blocks.iter().enumerate() {
        reply.block = Some(nth);
        let (settings, seed) = settings_of(block)?;
        // The picture's format depends on the size, which any format tells.
        let is_large = asked.is_none()
            && job_of(&settings, Format::Json, mask, &Silent)?.most_cells() > MOST_SVG_CELLS;
        output = asked
            .unwrap_or(if is_large { "maze.png" } else { "maze.svg" })
            .into();
        let job = job_of(&settings, format_of(&output)?, mask, feedback)?;
        ensure!(
            job.file_count().is_none(),
            "--level: a range of levels makes several mazes: use the book for that"
        );
        jobs.push((job, seed));
    }
    reply.block = None;
    check_book(jobs.iter().map(|(job, _)| job))?;

    if let [block] = &request.blocks[..] {
        reply.set_command(&["generate"], &args_of(block), output)?;
    } else {
        reply.text = Some(config::write(&request.blocks)?);
        reply.set_command(&["generate", "-c", CONFIG], &[], output)?;
    }
    let parts: Vec<_> = jobs.iter().map(|(job, seed)| (job, *seed)).collect();
    match parts[..] {
        _ if request.is_check => Ok(()),
        [(job, seed)] => job.run(seed, 0, None, feedback, |write| write(&mut reply.bytes)),
        _ => bind(&parts, feedback, |write| write(&mut reply.bytes)),
    }
}

/// With the seed.
fn settings_of(block: &[Flag]) -> Result<(Settings, u64)> {
    if let Some((_, Some(count))) = block.iter().find(|(option, _)| option == "count") {
        values::whole_up_to::<MOST_BOOK_MAZES>(count).context("--count")?;
    }
    let settings: Settings = parse(&args_of(block))?;
    let Some(Seed::Given(seed)) = settings.seed else {
        bail!("--seed: give a number, so that a link makes the same maze");
    };
    Ok((settings, seed))
}

/// An error begins with the flag that is at fault, where one is.
fn job_of(
    settings: &Settings,
    format: Format,
    mask: &[u8],
    feedback: &dyn Feedback,
) -> Result<Job> {
    let read = |name: &Path| Mask::read(&name.display().to_string(), Cursor::new(mask.to_vec()));
    let mask = (settings.mask.as_deref().map(read).transpose()).context("--mask")?;
    let command = Settings::command();
    let options = command.get_arguments().filter_map(clap::Arg::get_long);
    let order = Order {
        settings: settings.clone(),
        origins: (options.map(|option| (option.into(), format!("--{option}")))).collect(),
    };
    match Job::new(order, format, Inputs { mask, font: None }, feedback) {
        Ok(job) if job.most_cells() <= MOST_CELLS => Ok(job),
        Err(error) if !error.is::<TooManyCells>() => Err(error),
        _ => bail!(
            "--rows: this size is past the page's limit of 250,000 cells: ask for fewer columns, rows or floors"
        ),
    }
}

fn check_book<'a>(jobs: impl Iterator<Item = &'a Job>) -> Result<()> {
    let (mut mazes, mut cells) = (0, 0);
    for job in jobs {
        let count = job.settings().count().unwrap_or(1);
        mazes += u64::from(count);
        cells += count as usize * job.most_cells();
    }
    ensure!(
        mazes <= MOST_BOOK_MAZES && cells <= MOST_BOOK_CELLS,
        "--count: a book from this page has at most {MOST_BOOK_MAZES} mazes and a million cells: ask for fewer mazes, or smaller ones"
    );
    Ok(())
}

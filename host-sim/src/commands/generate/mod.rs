//! `hedgerow generate`: new mazes, from flags and config files.

mod destination;

use std::collections::hash_map::{Entry, HashMap};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::commands::maze_file::MazeFile;
use crate::formats::Lines;
use crate::formats::mask::Mask;
use crate::generator::settings::{Format, MAX_COUNT, Seed, Settings};
use crate::generator::{self, Inputs, Job, Order, config};
use crate::system::progress::{self, Console};
use crate::system::{files, output};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate --columns 30 --rows 20 --level 8 -o maze.svg
  hedgerow generate --grid polar --rows 12 --solution -o round.png
  hedgerow generate --grid hex --goal farthest --count 10 -o puzzle.html
  hedgerow generate --count 20 --level 1-10 --answers --openings -o book.pdf
  hedgerow generate --text Maya --openings --page a4-landscape -o maya.pdf
  hedgerow generate -c course.cfg --seed 5";

/// Make a maze, as a picture, text or data
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Read settings from a file of `option = value` lines; flags override it
    #[arg(short, long, value_name = "CONFIG")]
    config: Option<PathBuf>,

    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let jobs = checked_jobs(args)?;
    let total: usize = jobs
        .iter()
        .map(|(job, _)| job.settings().count().unwrap_or(1) as usize)
        .sum();
    ensure!(
        total as u64 <= MAX_COUNT,
        "{total} mazes is past the limit of {MAX_COUNT}"
    );
    for (job, path) in &jobs {
        destination::each(path.as_deref(), job.file_count())
            .flatten()
            .try_for_each(|path| output::check(&path))?;
    }

    let (mut repeats, mut begun) = (destination::Repeats::default(), 0);
    for group in by_book(&jobs)? {
        // The parts of a book that have no seed share one.
        let mut random = None;
        let mut seed_of = |job: &Job| match job.settings().seed {
            Some(Seed::Given(seed)) => seed,
            _ => *random.get_or_insert_with(|| reported(random_seed())),
        };
        let parts: Vec<_> = group.iter().map(|(job, _)| (job, seed_of(job))).collect();
        let ((job, path), first_seed) = (group[0], parts[0].1);
        if let Some(folder) = job.settings().out_dir.as_ref().filter(|_| path.is_some()) {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        for (nth, path) in (0..).zip(destination::each(path.as_deref(), job.file_count())) {
            begun += 1;
            if total > 1 {
                progress::item(begun, total);
            }
            let file = MazeFile::new(path.map(|path| repeats.unused(path)), job.format())?;
            if job.is_book() {
                generator::bind(&parts, &Console, |write| file.write(write))?;
            } else {
                job.run(first_seed, nth, file.tileset(), &Console, |write| {
                    file.write(write)
                })?;
            }
        }
    }
    Ok(())
}

/// A job, and its file or `None` for standard output.
type Task = (Job, Option<PathBuf>);

/// The tasks in order. Those that name one book are together, and each of the others is alone.
fn by_book(tasks: &[Task]) -> Result<Vec<Vec<&Task>>> {
    let (mut groups, mut books): (Vec<Vec<&Task>>, _) = (Vec::new(), HashMap::new());
    for task @ (job, path) in tasks {
        let name = (
            path.as_deref().map(std::path::absolute).transpose()?,
            job.format().extension(),
        );
        let nth = if job.is_book() {
            *books.entry(name).or_insert(groups.len())
        } else {
            groups.len()
        };
        match groups.get_mut(nth) {
            Some(group) => job.check_against(&group[0].0).map(|()| group.push(task))?,
            None => groups.push(vec![task]),
        }
    }
    Ok(groups)
}

/// Each order of the config or the flags. All inputs have then been read.
fn checked_jobs(args: &Args) -> Result<Vec<Task>> {
    let orders = match &args.config {
        Some(path) => config::read(path, &Disk, &Console)?,
        None => vec![Order::default()],
    };
    let mut fonts: HashMap<PathBuf, Rc<[u8]>> = HashMap::new();
    let check = |order: Order| {
        let order = Order {
            settings: args.settings.clone().over(order.settings),
            ..order
        };
        let (format, path) = destination::choose(&order.settings)?;
        let open = |path: &Path| Mask::read(&path.display().to_string(), files::open(path)?);
        let mask = order
            .settings
            .mask
            .as_deref()
            .map(open)
            .transpose()
            .map_err(|error| order.blame("mask", error))?;
        let font = match order.settings.font.clone().map(|path| fonts.entry(path)) {
            Some(Entry::Occupied(known)) => Some(known.get().clone()),
            Some(Entry::Vacant(new)) => {
                let font =
                    files::read_font(new.key()).map_err(|error| order.blame("font", error))?;
                Some(new.insert(font.into()).clone())
            }
            None => None,
        };
        Ok((
            Job::new(order, format, Inputs { mask, font }, &Console)?,
            path,
        ))
    };
    orders.into_iter().map(check).collect()
}

struct Disk;

impl config::Files for Disk {
    fn open(&self, path: &Path) -> Result<Lines> {
        if path == Path::new("-") {
            return Ok(Lines::new("standard input", files::stdin()));
        }
        Ok(Lines::new(&path.display().to_string(), files::open(path)?))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// Prints one carved and solved maze as text.
pub fn demo(seed: u64) -> Result<()> {
    let settings = Settings {
        columns: Some(19),
        rows: Some(10),
        solution: Some(true),
        ..Settings::default()
    };
    let job = Job::new(
        Order {
            settings,
            ..Order::default()
        },
        Format::Text,
        Inputs::default(),
        &Console,
    )?;
    job.run(reported(seed), 0, None, &Console, |write| {
        output::to_stdout(write)
    })
}

/// A new seed, short enough to type.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) & u64::from(u32::MAX)
}

pub fn reported(seed: u64) -> u64 {
    progress::note(format_args!("seed {seed}"));
    seed
}

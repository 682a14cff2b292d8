//! `hedgerow generate`: new mazes, from flags and config files.

mod command;
pub mod config;
mod destination;
mod job;
pub mod mask;
mod settings;

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use config::Order;
use job::Job;
use settings::{Format, MAX_COUNT, Seed, Settings};

use crate::read::{self, Lines};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate --columns 30 --rows 20 --difficulty 0.8 -o maze.svg
  hedgerow generate --grid polar --rows 12 --solution -o round.png
  hedgerow generate --grid hex --goal farthest --count 10 -o puzzle.html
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
    let orders = match &args.config {
        Some(path) => config::read(path, &open_config)?,
        None => vec![Order {
            settings: Settings::default(),
            origins: BTreeMap::new(),
        }],
    };
    let mut jobs = Vec::new();
    for order in orders {
        let settings = args.settings.clone().over(order.settings);
        let (format, path) = destination::choose(&settings)?;
        jobs.push((Job::new(Order { settings, ..order }, format)?, path));
    }
    let total: usize = jobs
        .iter()
        .map(|(job, _)| job.settings.count.unwrap_or(1) as usize)
        .sum();
    ensure!(
        total as u64 <= MAX_COUNT,
        "{total} mazes is past the limit of {MAX_COUNT}"
    );

    let (mut taken, mut begun) = (destination::Taken::default(), 0);
    for (job, path) in jobs {
        let first_seed = match job.settings.seed {
            Some(Seed::Given(seed)) => seed,
            _ => reported(random_seed()),
        };
        if let Some(folder) = job.settings.out_dir.as_ref().filter(|_| path.is_some()) {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        for nth in 0..job.settings.count.unwrap_or(1) {
            begun += 1;
            if total > 1 {
                progress::item(begun, total);
            }
            job.run(first_seed.wrapping_add(nth.into()), |write| {
                match (&path, job.settings.count) {
                    (None, _) => output::to_stdout(write),
                    (Some(path), None) => output::to_file(&taken.claim(path.clone()), write),
                    (Some(path), Some(count)) => output::to_file(
                        &taken.claim(destination::numbered(path, nth + 1, count)),
                        write,
                    ),
                }
            })?;
        }
    }
    Ok(())
}

fn open_config(path: &Path) -> Result<Lines> {
    if path == Path::new("-") {
        return Ok(Lines::new("standard input", std::io::stdin()));
    }
    Ok(Lines::new(&path.display().to_string(), read::open(path)?))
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
            origins: BTreeMap::new(),
        },
        Format::Text,
    )?;
    job.run(reported(seed), |write| output::to_stdout(write))
}

/// A new seed, short enough to type.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) & u64::from(u32::MAX)
}

fn reported(seed: u64) -> u64 {
    progress::note(format_args!("seed {seed}"));
    seed
}

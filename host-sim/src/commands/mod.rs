//! The command line, one command to a file or folder.

mod convert;
mod generate;
mod input;
mod maze_file;
mod mouse;
mod picture_file;
mod regions;
mod report;
mod scenarios;
mod sim;
mod solve;
mod stats;
mod uf2;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::puzzle::NO_PATH;
use crate::system::{output, progress, signals};

const EXAMPLES: &str = "\
Examples:
  hedgerow sim --display oled
  hedgerow generate --columns 30 --rows 20 --level 8 -o maze.svg
  hedgerow solve matrix.txt -o path.png
  hedgerow regions garden.txt
  hedgerow stats maze.json
  hedgerow convert drawn.txt -o maze.packed
  hedgerow mouse contest.maz -o explored.svg
  hedgerow uf2 --list
  hedgerow completions bash

Exit status: 0 done, 1 no path exists, 2 bad input or a failure to read or write.";

/// Carve, solve and flood-fill mazes. With no command, run the simulator.
#[derive(Parser)]
#[command(name = "hedgerow", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Sim(sim::Args),
    Generate(Box<generate::Args>),
    Solve(solve::Args),
    Regions(regions::Args),
    Stats(stats::Args),
    Convert(convert::Args),
    Mouse(mouse::Args),
    Uf2(uf2::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  hedgerow completions bash > hedgerow.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Done,
    NoPath,
    /// There may be a path, but the mouse has none to offer.
    NoRoute(Option<u32>),
}

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    signals::watch();
    let result = run(Cli::parse().command);
    progress::clear();
    match result {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::NoPath) => {
            progress::note(NO_PATH);
            ExitCode::from(1)
        }
        Ok(Outcome::NoRoute(most_moves)) => {
            let limit = most_moves
                .map(|moves| format!(" within {moves} moves"))
                .unwrap_or_default();
            progress::note(format_args!("the mouse found no route to the goal{limit}"));
            ExitCode::from(1)
        }
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            progress::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Option<Command>) -> Result<Outcome> {
    match command {
        None => sim::run(&sim::Args::default())?,
        Some(Command::Sim(args)) => sim::run(&args)?,
        Some(Command::Generate(args)) => generate::run(&args)?,
        Some(Command::Solve(args)) => return solve::run(&args),
        Some(Command::Regions(args)) => regions::run(&args)?,
        Some(Command::Stats(args)) => stats::run(&args)?,
        Some(Command::Convert(args)) => convert::run(&args)?,
        Some(Command::Mouse(args)) => return mouse::run(&args),
        Some(Command::Uf2(args)) => uf2::run(&args)?,
        Some(Command::Completions { shell }) => {
            // clap_complete panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hedgerow", &mut script);
            output::to_stdout(|out| Ok(out.write_all(&script)?))?;
        }
    }
    Ok(Outcome::Done)
}

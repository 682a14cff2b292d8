//! The `hedgerow` command.

mod sim;

use clap::Parser;

#[derive(Parser)]
enum Command {
    Sim(sim::Args),
}

fn main() -> anyhow::Result<()> {
    let Command::Sim(args) = Command::parse();
    sim::run(&args)
}

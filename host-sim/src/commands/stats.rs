//! `hedgerow stats`: the numbers that describe a maze.

use anyhow::Result;
use serde_json::json;

use crate::commands::input::InputWithEnds;
use crate::commands::report;
use crate::formats::{Question, decimal};
use crate::puzzle::{Map, moves, slots};
use crate::system::progress;
use crate::system::progress::Console;

const EXAMPLES: &str = "\
Examples:
  hedgerow stats contest.maz
  hedgerow generate --level 8 --format packed | hedgerow stats --json";

/// Count a maze's cells, regions, dead ends, junctions and loops, and give its level
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputWithEnds,

    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut mask = Vec::new();
    let mut puzzle = args.input.read(Question::Maze, &mut mask)?.puzzle;
    progress::start("counting", None);
    let (cells, regions, stats) = match &puzzle.map {
        // A garden is searched as half squares, whose dead ends and loops mean nothing.
        Map::Garden(garden) => (slots(&garden.grid()), puzzle.map.count_regions()?, None),
        map => {
            let stats = map.stats()?;
            (stats.cells as usize, stats.regions, Some(stats))
        }
    };
    let path = if puzzle.has_ends() {
        puzzle.solve(&Console)?
    } else {
        Vec::new()
    };
    let rating = match path.first().zip(path.last()) {
        Some((&start, &goal)) => puzzle.rate(start, goal)?,
        None => None,
    };
    let rows = [
        ("cells", json!(cells)),
        ("regions", json!(regions)),
        ("dead_ends", json!(stats.map(|stats| stats.dead_ends))),
        ("junctions", json!(stats.map(|stats| stats.junctions))),
        ("loops", json!(stats.map(|stats| stats.loops))),
        ("solution_moves", json!(moves(&path))),
        (
            "difficulty",
            json!(rating.map(|rating| decimal(rating.difficulty))),
        ),
        ("level", json!(rating.map(|rating| rating.level.number()))),
    ];
    report::print(&rows, args.json)
}

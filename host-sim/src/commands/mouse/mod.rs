//! `hedgerow mouse`: one of the core's mice, in a maze that it can only sense.

mod body;
mod brain;
mod mms;

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use hedgerow_core::mouse::race::{Robot, Style};
use hedgerow_core::mouse::{Position, Wall};
use hedgerow_core::{Cell, Direction, Fraction, Graph, Grid, GridKind, SeededRng, Square};
use serde_json::{Value, json};

use crate::commands::input::InputWithEnds;
use crate::commands::picture_file::PictureFile;
use crate::commands::{Outcome, generate, report};
use crate::fields;
use crate::formats::{Lines, Question, robot};
use crate::generator::values::fraction;
use crate::picture::{Look, Scene, Shading, theme};
use crate::puzzle::{Map, Puzzle, Walls, moves, open_where, tiles_as_walls, walled};
use crate::system::files;
use crate::system::progress::Console;
use body::{Faults, explore};
use brain::Brain;

const NOT_SQUARE: &str = "a micromouse needs a flat square grid";
const EXAMPLES: &str = "\
Examples:
  hedgerow mouse contest.maz -o explored.svg
  hedgerow generate --contest | hedgerow mouse --race --json
  hedgerow mouse contest.maz --race --robot robot.txt --noise 0.01 -o run.svg
  hedgerow mouse contest.maz --race --max-moves 250 --slip 40 --stuck 0,3,east
  hedgerow mouse --mms --race";

/// Explore a maze as a micromouse does, until the best route is proven
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputWithEnds,

    /// Prove the run of least time, with smooth turns and diagonals
    #[arg(long)]
    race: bool,

    /// The racer's speeds and turn times [default: a half-size robot]
    #[arg(long, value_name = "FILE", requires = "race")]
    robot: Option<PathBuf>,

    /// Race with no diagonals
    #[arg(long, requires = "race")]
    cautious: bool,

    /// The way that the mouse faces at the start [default: north]
    #[arg(long, value_name = "WAY", value_parser = heading)]
    heading: Option<Direction>,

    /// The share of wall readings that are wrong [default: 0]
    #[arg(long, value_name = "0..1", value_parser = fraction)]
    noise: Option<Fraction>,

    /// Picks the wrong readings [default: random, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Spin the wheels on this move; the racer is then carried home, and recovers
    #[arg(long, value_name = "N", requires = "race", value_parser = clap::value_parser!(u64).range(1..))]
    slip: Option<u64>,

    /// Make this side of this cell always read wrong from within it
    #[arg(long, value_name = "X,Y,SIDE", requires = "race", value_parser = side_of_a_cell)]
    stuck: Option<([u64; 2], Direction)>,

    /// The most moves that the search may take, the way home included
    #[arg(long, value_name = "N", requires = "race")]
    max_moves: Option<u32>,

    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,

    /// Also draw what it explored and the route, as .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PictureFile>,

    /// Be the mouse in the mms simulator, over standard input and output
    #[arg(long, conflicts_with_all = ["file", "format", "start", "goal", "heading", "noise", "slip", "stuck", "max_moves", "json", "output"])]
    mms: bool,
}

fn heading(text: &str) -> Result<Direction> {
    let is_named = |way: &Direction| {
        !text.is_empty()
            && format!("{way:?}")
                .to_lowercase()
                .starts_with(&text.to_lowercase())
    };
    Direction::ALL
        .into_iter()
        .find(is_named)
        .context("expected north, east, south or west")
}

fn side_of_a_cell(text: &str) -> Result<([u64; 2], Direction)> {
    let cell = text.trim().trim_end_matches(char::is_alphabetic);
    let side = heading(&text.trim()[cell.len()..]).ok();
    let cell = fields::pair(cell.trim_end_matches([',', ' '])).ok();
    cell.zip(side)
        .context("expected a cell and a side, such as 3,4,north")
}

pub fn run(args: &Args) -> Result<Outcome> {
    let robot = match &args.robot {
        Some(path) => Some(robot::read(Lines::new(
            &path.display().to_string(),
            files::open(path)?,
        ))?),
        None => args.race.then_some(Robot::HALF_SIZE),
    };
    let style = if args.cautious {
        Style::Cautious
    } else {
        Style::Fastest
    };
    if args.mms {
        return mms::run(io::stdin().lock(), io::stdout().lock(), robot, style);
    }
    let (mut mask, mut tile_mask) = (Vec::new(), Vec::new());
    let mut puzzle = args.input.read(Question::Contest, &mut mask)?.puzzle;
    ensure!(puzzle.layout().is_flat(), NOT_SQUARE);
    let (start, frame) = (puzzle.enter(&Console)?, puzzle.frame());
    let (place, heading) = (
        |cell| Position::from_cell(cell, frame),
        args.heading.unwrap_or(Direction::North),
    );
    let mut mouse = Brain::new(
        frame,
        (place(start), heading),
        puzzle.goals.iter().copied().map(place),
        robot,
    )?;
    let maze = match &puzzle.map {
        Map::Tiles(tiles) => &tiles_as_walls(tiles, &mut tile_mask)?,
        Map::Walls(maze) if maze.grid().kind() == GridKind::Square => maze,
        _ => bail!(NOT_SQUARE),
    };

    let noise = args.noise.unwrap_or_default();
    let seed = args.seed.unwrap_or_else(|| {
        if noise > Fraction::ZERO {
            generate::reported(generate::random_seed())
        } else {
            0
        }
    });
    let stuck = match args.stuck {
        Some((name, side)) => Some((puzzle.coordinates.cell("stuck cell", name, frame)?, side)),
        None => None,
    };
    if let Brain::Racer(racer) = &mut mouse {
        racer.set_moves_left(args.max_moves);
    }
    let faults = Faults {
        noise,
        rng: SeededRng::new(seed),
        slip: args.slip,
        stuck,
    };
    let trip = explore(&mut mouse, maze, frame, faults)?;
    let (route, race) = route_of(&mut mouse, frame, style)?;
    let hits_a_wall = route.windows(2).any(|step| !maze.is_open(step[0], step[1]));
    let mut rows = vec![
        ("moves", json!(moves(&route))),
        ("search_moves", json!(trip.moves)),
        (
            "cells_visited",
            json!(trip.visited.iter().filter(|&&visited| visited == 1).count()),
        ),
        ("cells", json!(maze.cells().count())),
    ];
    if args.noise.is_some() || args.slip.is_some() || stuck.is_some() {
        rows.extend([
            ("bumps", json!(trip.bumps)),
            ("hits_a_wall", json!(hits_a_wall)),
        ]);
        rows.extend(args.race.then(|| ("carried_home", json!(trip.carries))));
    }
    rows.extend(race.into_iter().flatten());
    if let (Brain::Racer(racer), Some(_)) = (&mut mouse, args.max_moves) {
        while racer.think_ahead() {}
        rows.push(("possible_gain_ms", json!(racer.possible_gain_ms())));
    }
    if let Some(target) = &args.output {
        let known = Puzzle {
            goals: puzzle.goals.clone(),
            openings: puzzle.openings.clone(),
            start: Some(start),
            ..Puzzle::bare(Map::Walls(sensed_walls(&mouse, maze, frame)?))
        };
        let shading = Some(Shading {
            colours: &[theme::VISITED],
            shades: trip.visited,
        });
        let look = Look {
            is_racing: args.race && !args.cautious,
            ..Look::default()
        };
        target.draw(
            &Scene {
                shading,
                unseen: Some(maze),
                look,
                ..Scene::new(&known, &route)
            },
            "Micromouse",
        )?;
    }
    report::print(&rows, args.json)?;
    Ok(if route.is_empty() {
        Outcome::NoRoute(args.max_moves)
    } else {
        Outcome::Done
    })
}

type RaceReport = [(&'static str, Value); 3];

/// The cells of the route that the mouse has found, and a racer's commands for it.
fn route_of(
    mouse: &mut Brain,
    frame: Square,
    style: Style,
) -> Result<(Vec<Cell>, Option<RaceReport>)> {
    let racer = match mouse {
        Brain::Explorer(explorer) => {
            return Ok((
                explorer
                    .route()
                    .into_iter()
                    .flatten()
                    .map(|place| place.to_cell(frame))
                    .collect(),
                None,
            ));
        }
        Brain::Racer(racer) => racer,
    };
    let start = racer.start().to_cell(frame);
    let run = racer.run(style)?;
    let mut ways = run.iter().flat_map(|run| run.ways());
    let route =
        std::iter::successors(run.map(|_| start), |cell| cell.toward(ways.next()?)).collect();
    let report = [
        ("run_ms", json!(run.map(|run| run.time_ms()))),
        ("braking_cells", json!(run.map(|run| run.braking_cells()))),
        (
            "run",
            json!(run.map(|run| {
                run.commands()
                    .map(|command| command.to_string())
                    .collect::<Vec<_>>()
            })),
        ),
    ];
    Ok((route, Some(report)))
}

/// The maze with only the walls that the mouse has seen.
fn sensed_walls<'mask>(mouse: &Brain, maze: &Walls<'mask>, frame: Square) -> Result<Walls<'mask>> {
    let mut known = walled(maze.grid())?;
    open_where(&mut known, |cell, next| {
        cell.direction_to(next)
            .is_some_and(|side| mouse.wall(Position::from_cell(cell, frame), side) != Wall::Closed)
    })?;
    Ok(known)
}

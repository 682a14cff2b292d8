//! `hedgerow mouse`: one of the core's mice, in a maze that it can only sense.

mod brain;
mod mms;

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use hedgerow_core::mouse::race::{Robot, Style};
use hedgerow_core::mouse::{Action, Position, Reading, Turn, Wall};
use hedgerow_core::{Cell, Direction, Fraction, Graph, Grid, GridKind, SeededRng, Square};
use serde_json::{Value, json};

use crate::commands::input::InputWithEnds;
use crate::commands::picture_file::PictureFile;
use crate::commands::{Outcome, generate, report};
use crate::formats::{Lines, Question, robot};
use crate::generator::values::fraction;
use crate::limits::buffer;
use crate::picture::{Look, Scene, Shading, theme};
use crate::puzzle::{Map, Puzzle, Walls, moves, open_where, slot, slots, tiles_as_walls, walled};
use crate::system::progress::Console;
use crate::system::{files, progress};
use brain::Brain;

const EXAMPLES: &str = "\
Examples:
  hedgerow mouse contest.maz -o explored.svg
  hedgerow generate --contest | hedgerow mouse --race --json
  hedgerow mouse contest.maz --race --robot robot.txt --noise 0.01 -o run.svg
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

    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,

    /// Also draw what it explored and the route, as .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PictureFile>,

    /// Be the mouse in the mms simulator, over standard input and output
    #[arg(long, conflicts_with_all = ["file", "format", "start", "goal", "heading", "noise", "json", "output"])]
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
        _ => bail!("a micromouse needs a square grid"),
    };

    let noise = args.noise.unwrap_or_default();
    let seed = args.seed.unwrap_or_else(|| {
        if noise > Fraction::ZERO {
            generate::reported(generate::random_seed())
        } else {
            0
        }
    });
    let trip = explore(&mut mouse, maze, frame, noise, SeededRng::new(seed))?;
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
    rows.extend(
        args.noise
            .map(|_| {
                [
                    ("bumps", json!(trip.bumps)),
                    ("hits_a_wall", json!(hits_a_wall)),
                ]
            })
            .into_iter()
            .flatten(),
    );
    rows.extend(race.into_iter().flatten());
    if args.race
        && route.is_empty()
        && !start
            .toward(heading)
            .is_some_and(|next| maze.is_open(start, next))
    {
        progress::note(
            "a race cannot begin facing a wall: face another way with --heading, or give --cautious",
        );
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
        Outcome::NoRoute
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

/// Where the mouse went.
struct Trip {
    moves: u64,
    bumps: u64,
    /// For each cell, 1 if the mouse stood there.
    visited: Vec<u8>,
}

/// Plays the robot's body: it keeps its own place, and cannot pass through a wall.
fn explore(
    mouse: &mut Brain,
    maze: &Walls<'_>,
    frame: Square,
    noise: Fraction,
    mut rng: SeededRng,
) -> Result<Trip> {
    progress::start("exploring", None);
    let mut trip = Trip {
        moves: 0,
        bumps: 0,
        visited: buffer(slots(maze))?,
    };
    let (mut at, mut heading) = (mouse.pose().0.to_cell(frame), mouse.pose().1);
    loop {
        trip.visited[slot(maze, at)] = 1;
        let beyond = |turn: Turn| {
            at.toward(turn.apply(heading))
                .filter(|&next| maze.is_open(at, next))
        };
        let read = |turn| beyond(turn).is_none() != (rng.below(1000) < noise.thousandths().into());
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(read);
        match mouse.decide(Reading { left, front, right }) {
            Action::Look(turn) => heading = turn.apply(heading),
            Action::Move(turn) => {
                match beyond(turn) {
                    Some(next) => (at, trip.moves) = (next, trip.moves + 1),
                    None if noise == Fraction::ZERO => bail!(
                        "the mouse drove into a wall at {}",
                        Position::from_cell(at, frame)
                    ),
                    None => {
                        mouse.bump();
                        trip.bumps += 1;
                    }
                }
                heading = turn.apply(heading);
            }
            Action::Done | Action::Unreachable => return Ok(trip),
        }
        // Only the racer promises to stop whatever it is told.
        if noise > Fraction::ZERO && trip.moves + trip.bumps > 1000 * slots(maze) as u64 {
            bail!("the explorer cannot settle with this much noise; --race can");
        }
    }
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

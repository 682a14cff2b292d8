//! `hedgerow mouse`: the core's explorer, in a maze that it can only sense.

mod mms;

use std::io;

use anyhow::{Result, bail, ensure};
use hedgerow_core::mouse::{Action, Explorer, Position, Reading, Turn, Wall};
use hedgerow_core::{Cell, Direction, Graph, Grid, GridKind, Square};
use serde_json::json;

use crate::commands::Outcome;
use crate::commands::input::InputWithEnds;
use crate::commands::picture_file::PictureFile;
use crate::commands::report;
use crate::limits::buffer;
use crate::picture::{Scene, Shading, theme};
use crate::puzzle::{Map, Puzzle, Walls, moves, open_where, slot, slots, tiles_as_walls, walled};
use crate::system::progress;
use crate::system::progress::Console;

/// The explorer floods the maze again at each new wall, so its time grows faster than the cells.
const MAX_CELLS: usize = 256 * 256;

const EXAMPLES: &str = "\
Examples:
  hedgerow mouse contest.maz -o explored.svg
  hedgerow generate --columns 16 --rows 16 --braid 0.3 --format micromouse | hedgerow mouse --json
  hedgerow mouse --mms";

/// Explore a maze as a micromouse does, until the best route is proven shortest
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputWithEnds,

    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,

    /// Also draw what it explored and the route, as .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PictureFile>,

    /// Be the mouse in the mms simulator, over standard input and output
    #[arg(long, exclusive = true)]
    mms: bool,
}

type Mouse = Explorer<Vec<u32>>;

pub fn run(args: &Args) -> Result<Outcome> {
    if args.mms {
        return mms::run(io::stdin().lock(), io::stdout().lock());
    }
    let (mut mask, mut tile_mask) = (Vec::new(), Vec::new());
    let mut puzzle = args.input.read(&mut mask)?;
    let (start, frame) = (puzzle.enter(&Console)?, puzzle.frame());
    let place = |cell| Position::from_cell(cell, frame);
    let mut mouse = new_mouse(frame, place(start), puzzle.goals.iter().copied().map(place))?;
    let maze = match &puzzle.map {
        Map::Tiles(tiles) => &tiles_as_walls(tiles, &mut tile_mask)?,
        Map::Walls(maze) if maze.grid().kind() == GridKind::Square => maze,
        _ => bail!("a micromouse needs a square grid"),
    };

    let trip = explore(&mut mouse, maze)?;
    let route: Vec<Cell> = mouse
        .route()
        .into_iter()
        .flatten()
        .map(|place| place.to_cell(frame))
        .collect();
    let rows = [
        ("moves", json!(moves(&route))),
        ("search_moves", json!(trip.moves)),
        (
            "cells_visited",
            json!(trip.visited.iter().filter(|&&visited| visited == 1).count()),
        ),
        ("cells", json!(maze.cells().count())),
    ];
    if let Some(target) = &args.output {
        let known = Puzzle {
            goals: puzzle.goals.clone(),
            openings: puzzle.openings.clone(),
            start: Some(start),
            ..Puzzle::bare(Map::Walls(sensed_walls(&mouse, maze)?))
        };
        let shading = Some(Shading {
            colours: &[theme::VISITED],
            shades: trip.visited,
        });
        target.draw(
            &Scene {
                shading,
                unseen: Some(maze),
                ..Scene::new(&known, &route)
            },
            "Micromouse",
        )?;
    }
    report::print(&rows, args.json)?;
    Ok(if route.is_empty() {
        Outcome::NoPath
    } else {
        Outcome::Done
    })
}

fn new_mouse(
    grid: Square,
    start: Position,
    goals: impl Iterator<Item = Position>,
) -> Result<Mouse> {
    let (columns, rows) = (grid.columns(), grid.rows());
    ensure!(
        slots(&grid) <= MAX_CELLS,
        "{columns} by {rows} is past the mouse's limit of {MAX_CELLS} cells"
    );
    Ok(Explorer::new(
        grid,
        start,
        Direction::North,
        goals,
        buffer(grid.sizes().explorer_words())?,
    )?)
}

/// Where the mouse went.
struct Trip {
    moves: u64,
    /// For each cell, 1 if the mouse stood there.
    visited: Vec<u8>,
}

/// Plays the robot's body: it keeps its own place, and cannot pass through a wall.
fn explore(mouse: &mut Mouse, maze: &Walls<'_>) -> Result<Trip> {
    progress::start("exploring", None);
    let mut trip = Trip {
        moves: 0,
        visited: buffer(slots(maze))?,
    };
    let (mut at, mut heading) = (mouse.position().to_cell(mouse.grid()), mouse.heading());
    loop {
        trip.visited[slot(maze, at)] = 1;
        let beyond = |turn: Turn| {
            at.toward(turn.apply(heading))
                .filter(|&next| maze.is_open(at, next))
        };
        let [left, front, right] =
            [Turn::Left, Turn::Straight, Turn::Right].map(|turn| beyond(turn).is_none());
        mouse.sense(Reading { left, front, right });
        match mouse.next_action() {
            Action::Look(turn) => heading = turn.apply(heading),
            Action::Move(turn) => {
                let Some(next) = beyond(turn) else {
                    bail!(
                        "the mouse drove into a wall at {}",
                        Position::from_cell(at, mouse.grid())
                    );
                };
                (at, heading) = (next, turn.apply(heading));
                trip.moves += 1;
            }
            Action::Done | Action::Unreachable => return Ok(trip),
        }
    }
}

/// The maze with only the walls that the mouse has seen.
fn sensed_walls<'mask>(mouse: &Mouse, maze: &Walls<'mask>) -> Result<Walls<'mask>> {
    let mut known = walled(maze.grid())?;
    open_where(&mut known, |cell, next| {
        let place = Position::from_cell(cell, mouse.grid());
        cell.direction_to(next)
            .is_some_and(|side| mouse.wall(place, side) != Wall::Closed)
    })?;
    Ok(known)
}

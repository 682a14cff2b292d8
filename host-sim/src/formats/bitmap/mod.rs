//! Pictures of rectangular mazes.

mod overlay;
mod ruling;
mod shades;

use std::cell::Cell as Counter;

use anyhow::{Context, Result, bail};
use hedgerow_core::{Cell, Direction, Graph, Square, Tiles};

pub use overlay::PixelLayout;

use super::original::Layout;
use super::{Options, border};
use crate::feedback::Feedback;
use crate::limits::{self, buffer};
use crate::puzzle::{Fallback, Map, Puzzle, slots};
use ruling::{Edges, Ruling};
use shades::{DARK, GOAL, LIGHT, START, Shades};

struct Reading {
    puzzle: Puzzle<'static>,
    rulings: [Ruling; 2],
}

impl Reading {
    fn has_two_gaps(&self) -> bool {
        matches!(&self.puzzle.fallback, Fallback::Gaps(gaps) if gaps.len() == 2)
    }
}

pub fn read(
    file: &[u8],
    options: &Options,
    feedback: &dyn Feedback,
) -> Result<(Puzzle<'static>, Option<Layout>)> {
    let shades = Shades::of(file)?;
    let reading = match options.wall.as_deref().map(str::to_lowercase).as_deref() {
        None => read_either_way(&shades, feedback)?,
        Some("dark" | "black") => read_as(&shades, DARK)?,
        Some("light" | "white") => read_as(&shades, LIGHT)?,
        Some(_) => bail!("for a picture, --wall is `dark` or `light`"),
    };
    let Reading { mut puzzle, rulings } = reading.context(
        "no rectangular maze was found: it must be upright, with an outer wall; if the walls are the lighter colour, give --wall light",
    )?;
    let unit = if matches!(puzzle.map, Map::Walls(_)) {
        "cells"
    } else {
        "tiles"
    };
    feedback.note(&format_args!(
        "the picture is read as {} by {} {unit}",
        rulings[0].count, rulings[1].count
    ));
    puzzle.start = marked(&shades, START, rulings);
    puzzle.goals.extend(marked(&shades, GOAL, rulings));
    Ok((puzzle, Some(Layout::Pixels(PixelLayout(rulings)))))
}

/// Dark is wall, unless only the light colour makes an outer wall with two gaps, or a thin one.
fn read_either_way(shades: &Shades, feedback: &dyn Feedback) -> Result<Option<Reading>> {
    let dark = read_as(shades, DARK)?;
    // Light walls show as a few dark gaps in the edge of all that is light.
    let has_dark_gaps = |bounds: [[usize; 2]; 2]| {
        let [[left, right], [top, bottom]] = bounds;
        let edge = (left..=right)
            .flat_map(|x| [[x, top], [x, bottom]])
            .chain((top..=bottom).flat_map(|y| [[left, y], [right, y]]));
        (1..(right - left + bottom - top) / 2)
            .contains(&edge.filter(|&pixel| shades.at(pixel) == DARK).count())
    };
    if dark.as_ref().is_some_and(Reading::has_two_gaps)
        && !shades.bounds(LIGHT).is_some_and(has_dark_gaps)
    {
        return Ok(dark);
    }
    let is_scarce = 3 * shades
        .pixels
        .iter()
        .filter(|&&shade| shade == LIGHT)
        .count()
        < shades.pixels.len();
    let is_likelier = |light: &Reading| {
        light.has_two_gaps() || (is_scarce && matches!(light.puzzle.map, Map::Walls(_)))
    };
    let Some(light) = read_as(shades, LIGHT)?.filter(is_likelier) else {
        return Ok(dark);
    };
    feedback.note(&"the light colour is taken as wall; if the dark one is, give --wall dark");
    Ok(Some(light))
}

fn read_as(shades: &Shades, wall: u8) -> Result<Option<Reading>> {
    let outer_wall = ruling::outer_wall(shades, wall);
    let whole = [0..shades.width, 0..shades.height];
    // With a margin but no outer wall, a path could go round the outside.
    let has_margin = || {
        shades.bounds(wall).is_none_or(|bounds| {
            (0..2).all(|axis| bounds[axis][0] > 0 && bounds[axis][1] + 1 < whole[axis].end)
        })
    };
    if outer_wall.is_none() && has_margin() {
        return Ok(None);
    }
    let edges = Edges::of(shades, wall, outer_wall.as_ref().unwrap_or(&whole));
    let mut tiles = edges.each_ref().map(Edges::tiles);
    if let (Some(frame), [Some(across), Some(down)]) =
        (&outer_wall, edges.each_ref().map(Edges::cells))
        && tiles[0].count > 2 * across.count + 1
        && tiles[1].count > 2 * down.count + 1
        && let Some(puzzle) = read_cells(shades, wall, [across, down])?
    {
        // With no passage at all, the lines only part one tile from the next.
        if !matches!(&puzzle.map, Map::Walls(maze) if maze.as_bytes().iter().all(|&byte| byte == 0))
        {
            return Ok(Some(Reading {
                puzzle,
                rulings: [across, down],
            }));
        }
        tiles = [across.filling(&frame[0]), down.filling(&frame[1])];
    }
    let grid = grid_of(tiles)?;
    let mut map = Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?;
    for tile in grid.cells() {
        let middle = [tiles[0].middle(tile.x()), tiles[1].middle(tile.y())];
        map.set_blocked(tile, shades.at(middle.map(|at| at as usize)) == wall)?;
    }
    Ok(Some(Reading {
        puzzle: border::of_tiles(map),
        rulings: tiles,
    }))
}

fn grid_of([across, down]: [Ruling; 2]) -> Result<Square> {
    limits::square(across.count as u64, down.count as u64)
}

/// The maze with thin walls, unless too many of them stop part of the way along a cell.
fn read_cells(shades: &Shades, wall: u8, rulings: [Ruling; 2]) -> Result<Option<Puzzle<'static>>> {
    let (grid, partial) = (grid_of(rulings)?, Counter::new(0));
    let puzzle = border::of_walls(grid, |cell, side| {
        let axis = usize::from(matches!(side, Direction::North | Direction::South));
        let (through, along, place) = (rulings[axis], rulings[1 - axis], [cell.x(), cell.y()]);
        let outward = if matches!(side, Direction::East | Direction::South) {
            0.5
        } else {
            -0.5
        };
        let pixels = |middle: f64, reach: f64| {
            (middle - reach.max(0.0)) as usize..=(middle + reach.max(0.0)) as usize
        };
        let depth = pixels(
            through.middle(place[axis]) + outward * through.pitch,
            through.wall / 2.0 + (through.room() / 4.0).min(1.0) - 0.5,
        );
        let (mut walled, mut open) = (0, 0);
        for at in pixels(
            along.middle(place[1 - axis]),
            0.4 * along.room() - along.wall / 2.0 - 1.0,
        ) {
            let mut seen = depth
                .clone()
                .map(|deep| shades.at(if axis == 0 { [deep, at] } else { [at, deep] }));
            // Where a coloured mark covers the place, it tells nothing.
            if seen.clone().any(|shade| shade == wall) {
                walled += 1;
            } else if seen.all(|shade| shade <= DARK) {
                open += 1;
            }
        }
        partial.set(partial.get() + usize::from(walled > 0 && open > 0));
        walled > open
    })?;
    Ok((partial.get() <= 4 + slots(&grid) / 25).then_some(puzzle))
}

/// The cell in the middle of the one small patch of a colour.
fn marked(shades: &Shades, shade: u8, rulings: [Ruling; 2]) -> Option<Cell> {
    let bounds = shades.bounds(shade)?;
    let [x, y] = [0, 1].map(|axis| {
        let ([first, last], ruling) = (bounds[axis], rulings[axis]);
        let is_small = (last - first) as f64 <= ruling.pitch * (ruling.count as f64 / 8.0).max(1.5);
        ruling
            .nth_at((first + last + 1) as f64 / 2.0)
            .filter(|_| is_small)
    });
    Some(Cell::new(x?, y?))
}

#[cfg(test)]
mod tests;

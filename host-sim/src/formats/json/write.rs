//! A maze as JSON, streamed.

use std::io::{self, Write};

use anyhow::Result;
use hedgerow_core::difficulty::Level;
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Fraction, Graph, Grid, Maze, Recipe};

use super::VERSION;
use crate::formats::decimal;
use crate::formats::write::Document;
use crate::limits::buffer;
use crate::puzzle::{slot, slots};

pub fn write(
    out: &mut dyn Write,
    maze: &Maze<impl Grid, Vec<u8>>,
    [start, goal]: [Cell; 2],
    Document {
        puzzle,
        path,
        title: name,
        recipe,
    }: Document<'_>,
) -> Result<()> {
    let grid = maze.grid();
    let mut indices: Vec<u32> = buffer(slots(maze))?;
    grid.cells()
        .zip(0..)
        .for_each(|(cell, index)| indices[slot(maze, cell)] = index);
    let index = |cell| indices[slot(maze, cell)];

    let (kind, columns, rows) = (grid.kind(), grid.columns(), puzzle.grid().rows());
    let version = match grid.is_flat() {
        true => 1 + u64::from(!puzzle.openings.is_empty()),
        false => VERSION,
    };
    write!(
        out,
        r#"{{"version": {version}, "grid": "{kind}", "columns": {columns}, "rows": {rows},"#
    )?;
    if !grid.is_flat() {
        let (floors, wrap, weave) = (grid.floors(), grid.is_wrapped(), grid.is_woven());
        write!(
            out,
            r#" "floors": {floors}, "wrap": {wrap}, "weave": {weave},"#
        )?;
    }
    if let Some(recipe) = recipe {
        write_recipe(out, recipe)?;
    }
    if let Some(name) = name {
        write!(out, r#" "name": {},"#, serde_json::json!(name))?;
    }
    write_list(out, "cells", 1, grid.cells(), |out, cell| {
        let Spot { x, y } = grid.center(cell);
        let [x, y] = [x, y]
            .map(|length| (f64::from(length) / f64::from(Spot::CELL) * 1000.0).round() / 1000.0);
        let (column, row) = (cell.x(), grid.on_floor(cell, 0).y());
        write!(out, r#"{{"at": [{column}, {row}], "center": [{x}, {y}]"#)?;
        if grid.floors() > 1 {
            write!(out, r#", "floor": {}"#, grid.floor_of(cell))?;
        }
        out.write_all(b"}")
    })?;
    let passages = grid.cells().flat_map(|cell| {
        let beside = grid.edges(cell).filter_map(|edge| edge.neighbour);
        let mut farther = Vec::new();
        if !grid.is_flat() {
            maze.neighbours(cell, |next| farther.push(next));
            farther.retain(|&next| {
                matches!(grid.passage(cell, next), Passage::Tunnel | Passage::Stairs)
            });
        }
        (beside.chain(farther))
            .filter(move |&next| cell < next && maze.is_open(cell, next))
            .map(move |next| (cell, next))
    });
    write_list(out, "passages", 8, passages, |out, (a, b)| {
        write!(out, "[{}, {}]", index(a), index(b))
    })?;
    if !puzzle.openings.is_empty() {
        write_list(
            out,
            "openings",
            8,
            puzzle.openings.iter(),
            |out, opening| write!(out, "[{}, {}]", index(opening.cell), opening.side),
        )?;
    }
    if !path.is_empty() {
        write_list(out, "solution", 16, path.iter(), |out, &cell| {
            write!(out, "{}", index(cell))
        })?;
    }
    Ok(writeln!(
        out,
        "\n \"start\": {}, \"goal\": {}}}",
        index(start),
        index(goal)
    )?)
}

fn write_recipe(out: &mut dyn Write, recipe: &Recipe) -> io::Result<()> {
    let level = recipe
        .difficulty
        .map(Level::nearest)
        .filter(|level| Some(level.difficulty()) == recipe.difficulty);
    if let Some(level) = level {
        write!(out, r#" "level": {level},"#)?;
    }
    write!(out, r#" "algorithm": "{}","#, recipe.algorithm)?;
    write!(out, r#" "seed": "{}","#, recipe.seed)?;
    if let Some(difficulty) = recipe.difficulty.filter(|_| level.is_none()) {
        write!(out, r#" "difficulty": {},"#, decimal(difficulty))?;
    }
    if recipe.rooms > 0 {
        write!(out, r#" "rooms": {},"#, recipe.rooms)?;
    }
    if recipe.braid > Fraction::ZERO {
        write!(out, r#" "braid": {},"#, decimal(recipe.braid))?;
    }
    Ok(())
}

fn write_list<T>(
    out: &mut dyn Write,
    name: &str,
    per_line: usize,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "\n \"{name}\": [")?;
    for (nth, item) in items.enumerate() {
        out.write_all(match nth {
            0 => b"\n  ",
            _ if nth % per_line == 0 => b",\n  ",
            _ => b", ",
        })?;
        write_item(out, item)?;
    }
    write!(out, "],")
}

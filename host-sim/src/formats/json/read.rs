//! The JSON that `generate` writes.

use std::io::BufReader;

use anyhow::{Context, Result, anyhow, ensure};
use hedgerow_core::{Cell, Graph, GridKind};
use serde::{Deserialize, Deserializer, de};

use super::VERSION;
use crate::formats::Lines;
use crate::limits;
use crate::puzzle::{Coordinates, Opening, Puzzle, keep_only, walled};

#[derive(Deserialize)]
struct Document {
    /// Checked as it is read, so that a later version's layout is not blamed instead.
    #[serde(deserialize_with = "known_version")]
    version: u64,
    grid: String,
    columns: u64,
    rows: u64,
    cells: Vec<Entry>,
    passages: Vec<[u32; 2]>,
    /// Read only from version 2, since a version 1 file may have any member of its own by this name.
    #[serde(default)]
    openings: serde_json::Value,
    start: u32,
    goal: u32,
}

#[derive(Deserialize)]
struct Entry {
    at: [u32; 2],
}

fn known_version<'de, D: Deserializer<'de>>(json: D) -> Result<u64, D::Error> {
    match u64::deserialize(json)? {
        version @ 1..=VERSION => Ok(version),
        other => Err(de::Error::custom(format!(
            "this release reads up to version {VERSION}, not version {other}"
        ))),
    }
}

pub fn read(lines: Lines, mask: &mut Vec<u8>) -> Result<Puzzle<'_>> {
    let (name, text) = lines.into_rest();
    let document: Document =
        serde_json::from_reader(BufReader::new(text)).with_context(|| name.clone())?;
    document.into_puzzle(mask).context(name)
}

impl Document {
    fn into_puzzle(self, mask: &mut Vec<u8>) -> Result<Puzzle<'_>> {
        let kind = GridKind::ALL
            .iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(&self.grid));
        let kind = kind.with_context(|| format!("{:?} is not a kind of grid", self.grid))?;
        let mut grid = limits::grid(*kind, self.columns, self.rows)?;
        let locate = |(nth, entry): (usize, Entry)| {
            Coordinates::TOP_LEFT
                .cell_in("cell", entry.at.map(u64::from), grid)
                .with_context(|| format!("cells[{nth}]"))
        };
        let cells: Vec<Cell> = self
            .cells
            .into_iter()
            .enumerate()
            .map(locate)
            .collect::<Result<_>>()?;
        ensure!(!cells.is_empty(), "`cells` is empty");

        let listed = keep_only(grid, cells.iter().copied(), mask)?;
        let distinct: usize = listed
            .mask()
            .into_iter()
            .flatten()
            .map(|byte| byte.count_ones() as usize)
            .sum();
        ensure!(distinct == cells.len(), "`cells` lists a cell twice");
        if grid.cells().nth(distinct).is_some() {
            grid = listed;
        }
        let cell = |index: u32| {
            let last = cells.len() - 1;
            cells
                .get(index as usize)
                .copied()
                .ok_or_else(|| anyhow!("index {index} is past the last cell, {last}"))
        };
        let mut maze = walled(grid)?;
        for (nth, &[a, b]) in self.passages.iter().enumerate() {
            let mut open = || anyhow::Ok(maze.set_open(cell(a)?, cell(b)?, true)?);
            open().with_context(|| format!("passages[{nth}]"))?;
        }
        let listed: Option<Vec<[u32; 2]>> = match self.version {
            1 => None,
            _ => serde_json::from_value(self.openings).context("openings")?,
        };
        let opening = |[index, side]: [u32; 2]| {
            let opening = Opening {
                cell: cell(index)?,
                side: side as usize,
            };
            opening
                .segment(grid)
                .map(|_| opening)
                .with_context(|| format!("side {side} of cell {index} is no outer wall"))
        };
        Ok(Puzzle {
            openings: listed
                .into_iter()
                .flatten()
                .map(opening)
                .collect::<Result<_>>()
                .context("openings")?,
            ..Puzzle::between(
                maze,
                cell(self.start).context("start")?,
                cell(self.goal).context("goal")?,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_alike, assert_refused};

    const MAZE: &str = r#"{"version": 1, "grid": "square", "columns": 3, "rows": 1,
        "cells": [{"at": [0, 0]}, {"at": [1, 0]}, {"at": [2, 0]}], "passages": [[0, 1]], "start": 0, "goal": 1}"#;

    #[test]
    fn order_and_unknown_members_do_not_matter() {
        let shuffled = r#"{"goal": 0, "start": 2, "passages": [[0, 2]], "mine": [1], "rows": 1, "columns": 3,
            "cells": [{"at": [1, 0]}, {"at": [2, 0]}, {"at": [0, 0]}], "grid": "Square", "version": 1}"#;
        assert_alike(MAZE, &[shuffled]);
    }

    #[test]
    fn faults_name_their_place() {
        for (from, to, expected) in [
            (
                "\"version\": 1",
                "\"version\": 3, \"cells\": 0",
                "reads up to version 2, not version 3",
            ),
            (
                "\"version\": 1",
                "\"version\": 2, \"openings\": [[0, 1]]",
                "side 1 of cell 0 is no outer wall",
            ),
            (
                "[2, 0]",
                "[3, 0]",
                "cells[2]: the cell 3,0 is outside the grid",
            ),
            ("[2, 0]", "[1, 0]", "lists a cell twice"),
            (
                "[0, 1]",
                "[0, 2]",
                "passages[0]: cells 0,0 and 2,0 share no wall",
            ),
            (
                "\"goal\": 1",
                "\"goal\": 3",
                "goal: index 3 is past the last cell, 2",
            ),
            ("\"goal\": 1}", "\"goal\": 1", "line 2"),
            ("\"rows\": 1", "\"rows\": 99999999999", "past the limit"),
        ] {
            assert_refused(&[(&MAZE.replace(from, to), expected)]);
        }
    }
}

//! The JSON that `generate` writes.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, ensure};
use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Error, Fraction, Graph, Grid, GridKind};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::VERSION;
use crate::formats::lines::{HEAD_BYTES, Lines};
use crate::limits::{self, Layers};
use crate::puzzle::{Coordinates, Opening, Place, Puzzle, keep_only, walled};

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
    /// These are read only from the version that added them, since an older file may have any members of its own.
    #[serde(default)]
    openings: Value,
    #[serde(default)]
    floors: Value,
    #[serde(default)]
    wrap: Value,
    #[serde(default)]
    weave: Value,
    start: u32,
    goal: u32,
}

#[derive(Deserialize)]
struct Entry {
    at: [u16; 2],
    #[serde(default, deserialize_with = "any_floor")]
    floor: Option<u8>,
}

/// `None` for what is no floor, which only a maze that has floors objects to.
fn any_floor<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u8>, D::Error> {
    Ok(u8::deserialize(Value::deserialize(json)?).ok())
}

/// The member `name`, if the file has it and its version is at least `since`.
fn member<T: DeserializeOwned>(
    name: &str,
    value: &Value,
    [version, since]: [u64; 2],
) -> Result<Option<T>> {
    if version < since {
        return Ok(None);
    }
    serde_json::from_value(value.clone()).with_context(|| name.to_owned())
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
    let mut text = BufReader::new(text);
    let document = Document::deserialize(&mut serde_json::Deserializer::from_reader(&mut text));
    let document = document.with_context(|| name.clone())?;
    // Markdown's closing fence or a remark may follow, but nothing that could be more of the maze.
    for line in text.take(HEAD_BYTES).lines() {
        ensure!(
            !line?.contains(['{', '}', ']']),
            "{name}: more JSON follows the maze: a file holds one"
        );
    }
    document.into_puzzle(mask).context(name)
}

impl Document {
    fn into_puzzle(self, mask: &mut Vec<u8>) -> Result<Puzzle<'_>> {
        let kind = GridKind::ALL
            .iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(&self.grid));
        let kind = kind.with_context(|| format!("{:?} is not a kind of grid", self.grid))?;
        let (mut flat, since) = (
            limits::grid(*kind, self.columns, self.rows)?,
            [self.version, 3],
        );
        let layers = Layers {
            is_wrapped: member("wrap", &self.wrap, since)?.unwrap_or(false),
            weave: (member("weave", &self.weave, since)? == Some(true)).then_some(Fraction::ONE),
            floors: member("floors", &self.floors, since)?.unwrap_or(1),
        };
        let whole = layers.on(flat).map_err(|(_, error)| error)?;
        let locate = |(nth, entry): (usize, Entry)| {
            let floor = match whole.floors() {
                1 => Ok(0),
                floors => (entry.floor)
                    .with_context(|| format!("expected a `floor` from 0 to {}", floors - 1)),
            };
            let place = floor.map(|floor| Place {
                at: entry.at.map(u64::from),
                floor: Some(floor.into()).filter(|&floor| floor > 0),
            });
            (place.and_then(|place| Coordinates::TOP_LEFT.cell_on("cell", place, whole)))
                .with_context(|| format!("cells[{nth}]"))
        };
        let cells: Vec<Cell> = self
            .cells
            .into_iter()
            .enumerate()
            .map(locate)
            .collect::<Result<_>>()?;
        ensure!(!cells.is_empty(), "`cells` is empty");

        let mut sorted = cells.clone();
        sorted.sort_unstable();
        sorted.dedup();
        ensure!(
            { sorted }.len() == cells.len(),
            "`cells` lists a cell twice"
        );
        let ground = cells.iter().map(|&cell| whole.on_floor(cell, 0));
        let listed = keep_only(flat, ground, mask)?;
        let kept = listed.mask().into_iter().flatten();
        let kept: usize = kept.map(|byte| byte.count_ones() as usize).sum();
        ensure!(
            kept * usize::from(whole.floors()) == cells.len(),
            "`cells` must list the same cells on every floor"
        );
        if flat.cells().nth(kept).is_some() {
            flat = listed;
        }
        let grid = layers.on(flat).map_err(|(_, error)| error)?;
        let cell = |index: u32| {
            let last = cells.len() - 1;
            cells
                .get(index as usize)
                .copied()
                .ok_or_else(|| anyhow!("index {index} is past the last cell, {last}"))
        };
        let mut maze = walled(grid)?;
        // A tunnel needs its bridge first.
        for are_tunnels in [false, true]
            .into_iter()
            .take(1 + usize::from(grid.is_woven()))
        {
            for (nth, &[a, b]) in self.passages.iter().enumerate() {
                let mut open = || {
                    let (a, b) = (cell(a)?, cell(b)?);
                    if (grid.passage(a, b) == Passage::Tunnel) != are_tunnels {
                        return Ok(());
                    }
                    let name = |cell| Coordinates::TOP_LEFT.place(cell, grid);
                    maze.set_open(a, b, true).map_err(|error| match error {
                        Error::Blocked(_) => anyhow!(
                            "the tunnel from {} to {} must pass under a straight corridor that crosses it",
                            name(a),
                            name(b)
                        ),
                        _ => anyhow!("cells {} and {} share no wall", name(a), name(b)),
                    })
                };
                open().with_context(|| format!("passages[{nth}]"))?;
            }
        }
        let listed: Option<Vec<[u32; 2]>> = member("openings", &self.openings, [self.version, 2])?;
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
                maze.into(),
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
    fn words_may_stand_round_it_but_no_second_maze() {
        assert_alike(MAZE, &[&format!("Mine:\n```json\n{MAZE}\n```\nThanks.")]);
        assert_refused(&[(&MAZE.repeat(2), "more JSON follows the maze")]);
    }

    #[test]
    fn faults_name_their_place() {
        for (from, to, expected) in [
            (
                "\"version\": 1",
                "\"version\": 4, \"cells\": 0",
                "reads up to version 3, not version 4",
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

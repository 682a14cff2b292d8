//! A maze of any kind, with its start and goals, as the commands see it.

pub mod border;
mod coordinates;
pub mod diagonals;
mod ends;
mod map;
pub mod openings;
mod rating;
mod reshape;

use std::io::Write;

use anyhow::Result;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Cell, Graph, Square};

pub use coordinates::{Axes, Coordinates, Place};
pub use ends::{End, Ends, Fallback};
pub use map::{
    Layered, Map, Walls, keep_only, open_where, search_words, slot, slots, tiles_as_walls, walled,
};
pub use openings::Opening;
pub use reshape::tile_frame;

use crate::feedback::Feedback;

pub const NO_PATH: &str = "no path leads from the start to the goal";

#[derive(Debug)]
pub struct Puzzle<'mask> {
    pub map: Map<'mask>,
    pub coordinates: Coordinates,
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
    /// The gaps in the outer wall of a maze with thin walls.
    pub openings: Vec<Opening>,
    /// The cells that only join the letters of a word. A picture draws them more lightly.
    pub bridges: Vec<Cell>,
    /// What stands in for a start or goal that neither the file nor a flag names.
    pub fallback: Fallback,
}

impl<'mask> Puzzle<'mask> {
    /// How [`write_cells`](Self::write_cells) shows a path to a person.
    pub const ARROWS: [&'static str; 3] = ["(", ")", "->"];

    /// A map with no start or goal.
    pub fn bare(map: Map<'mask>) -> Self {
        Self {
            map,
            coordinates: Coordinates::TOP_LEFT,
            start: None,
            goals: Vec::new(),
            openings: Vec::new(),
            bridges: Vec::new(),
            fallback: Fallback::None,
        }
    }

    /// A maze in `generate`'s coordinates.
    pub fn between(map: Map<'mask>, start: Cell, goal: Cell) -> Self {
        Self {
            start: Some(start),
            goals: vec![goal],
            ..Self::bare(map)
        }
    }

    /// A micromouse's maze: from the bottom left to the centre, in its coordinates.
    pub fn into_contest(mut self) -> Self {
        (self.coordinates, self.fallback) = (Coordinates::BOTTOM_LEFT, Fallback::Contest);
        self.fall_back();
        self
    }

    /// The columns and rows of the file, or of one floor.
    pub fn frame(&self) -> Square {
        let grid = self.grid();
        Square::new(grid.columns(), grid.rows()).expect("every grid fits its frame")
    }

    /// The grid that a picture shows, once for each floor.
    pub fn grid(&self) -> AnyGrid<'mask> {
        match &self.map {
            Map::Walls(maze) => maze.grid(),
            Map::Layered(maze) => maze.grid().flat(),
            Map::Tiles(tiles) => tiles.grid().into(),
            Map::Garden(garden) => garden.grid().into(),
        }
    }

    pub fn layout(&self) -> AnyLayout<'mask> {
        match &self.map {
            Map::Layered(maze) => maze.grid(),
            _ => self.grid().into(),
        }
    }

    /// `cell` as a message or an answer names it.
    pub fn name(&self, cell: Cell) -> Place {
        self.coordinates.place(cell, self.layout())
    }

    /// Writes the names of `cells`, with marks before and after each, and between them.
    pub fn write_cells(&self, out: &mut dyn Write, cells: &[Cell], marks: [&str; 3]) -> Result<()> {
        let [open, close, between] = marks;
        for (nth, &cell) in cells.iter().enumerate() {
            let before = if nth == 0 { "" } else { between };
            write!(out, "{before}{open}{}{close}", self.name(cell))?;
        }
        Ok(())
    }

    /// The cells of the shortest path to the nearest goal; none if there is no way.
    pub fn solve(&mut self, feedback: &dyn Feedback) -> Result<Vec<Cell>> {
        let start = self.enter(feedback)?;
        feedback.begin("solving", None);
        self.map.shortest_path(start, &self.goals)
    }
}

/// The moves along a path, if there is one.
pub fn moves(path: &[Cell]) -> Option<usize> {
    path.len().checked_sub(1)
}

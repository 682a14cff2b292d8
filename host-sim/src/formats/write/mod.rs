//! Writing any maze as text or data. Pictures have a module of their own.

mod c;
mod format;
pub mod text;
mod tiled;
mod tiles;

use std::io::Write;

use anyhow::{Result, bail};
use hedgerow_core::mouse::{Position, center_goals};
use hedgerow_core::{Cell, Grid, Maze, Recipe};

pub use format::Format;

use super::cell_walls::{binary, list};
use super::{garden, json};
use crate::feedback::Feedback;
use crate::picture::Caption;
use crate::puzzle::{Map, Puzzle};
use crate::solid::{Form, Solid, Wishes};
use tiles::TileMap;

/// A maze, and what a file may say about it.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub path: &'a [Cell],
    pub title: Option<&'a str>,
    pub recipe: Option<&'a Recipe>,
}

impl<'a> Document<'a> {
    fn with(mut self, puzzle: &'a Puzzle<'a>, path: &'a [Cell]) -> Self {
        (self.puzzle, self.path) = (puzzle, path);
        self
    }

    /// Writes it in a format that is no picture, and says what that format leaves out.
    pub fn write(self, out: &mut dyn Write, format: Format, feedback: &dyn Feedback) -> Result<()> {
        let (puzzle, path, title) = (self.puzzle, self.path, self.title);
        let maze = match (&puzzle.map, format) {
            (Map::Garden(garden), Format::Garden | Format::Text) => {
                return garden::write(out, garden);
            }
            (Map::Garden(_), _) => bail!(
                "a garden's hedges are diagonal, which {format} cannot hold: use svg, png or html"
            ),
            (Map::Tiles(tiles), _) if format.has_tiles() => {
                if puzzle.has_ends()
                    && (self.recipe.is_none() || puzzle.goals.len() > 1)
                    && matches!(format, Format::Csv | Format::MovingAi)
                {
                    feedback.note(&format_args!(
                        "the {format} format holds no ends, except as gaps in the border"
                    ));
                }
                let map = TileMap::new(puzzle, tiles, path)?;
                return match format {
                    Format::Tiled => tiled::write(out, &map, title, None),
                    Format::C => {
                        let ends = match puzzle.has_ends() {
                            true => self.start_and_goal(format, feedback)?.map(Some),
                            false => [puzzle.start, puzzle.goals.first().copied()],
                        };
                        c::write(out, &map, ends, title)
                    }
                    Format::Csv => map.write_csv(out),
                    Format::Matrix => map.write_matrix(out, self.start_and_goal(format, feedback)?),
                    Format::MovingAi => map.write_moving_ai(out),
                    _ => map.write_characters(out),
                };
            }
            (Map::Tiles(tiles), _) => {
                let mut mask = Vec::new();
                let puzzle = &puzzle.to_walls(tiles, &mut mask, feedback)?;
                return self.with(puzzle, &[]).write(out, format, feedback);
            }
            (_, Format::Stl | Format::Dxf) => {
                let form = if format == Format::Stl {
                    Form::Stl
                } else {
                    Form::Dxf
                };
                let solid = Solid::new(puzzle.layout(), form, Wishes::default())?;
                return solid.write(out, puzzle, Caption::plain(""), feedback);
            }
            (Map::Layered(maze), _) => return self.write_cells(out, maze, format, feedback),
            (Map::Walls(maze), Format::Json | Format::Packed) => {
                return self.write_cells(out, maze, format, feedback);
            }
            (Map::Walls(maze), _) => maze,
        };
        self.check(format, feedback)?;
        match format {
            _ if format.has_tiles() => {
                let (puzzle, path) = &puzzle.to_tiles(maze, path)?;
                self.with(puzzle, path).write(out, format, feedback)
            }
            Format::Numbers | Format::Binary => {
                if puzzle.has_ends() && !has_contest_ends(puzzle) {
                    feedback.note(&format_args!("the {format} format holds no ends: its readers go from the bottom left to the centre"));
                }
                match format {
                    Format::Binary => binary::write(out, maze),
                    _ => list::write_numbers(out, maze),
                }
            }
            Format::Micromouse => text::write(out, maze, puzzle, path, text::Style::Micromouse),
            _ => text::write(out, maze, puzzle, path, text::Style::Plain),
        }
    }

    /// Refuses a maze with thin walls that `format` cannot hold, and says what it leaves out.
    fn check(self, format: Format, feedback: &dyn Feedback) -> Result<()> {
        format.check(self.puzzle.layout())?;
        if !self.puzzle.openings.is_empty() && !format.holds_openings() {
            feedback.note(&format_args!(
                "the {format} format holds no gaps in the outer wall, so they are closed"
            ));
        }
        Ok(())
    }

    /// Writes it in one of the two formats that hold any grid.
    fn write_cells(
        self,
        out: &mut dyn Write,
        maze: &Maze<impl Grid, Vec<u8>>,
        format: Format,
        feedback: &dyn Feedback,
    ) -> Result<()> {
        self.check(format, feedback)?;
        let [start, goal] = self.start_and_goal(format, feedback)?;
        match format {
            Format::Json => json::write(out, maze, [start, goal], self),
            _ => Ok(out.write_all(&maze.pack(start, goal)?.collect::<Vec<_>>())?),
        }
    }

    /// The ends, for a format that holds one of each.
    fn start_and_goal(self, format: Format, feedback: &dyn Feedback) -> Result<[Cell; 2]> {
        let (start, goals) = (self.puzzle.required_start()?, &self.puzzle.goals);
        if let [goal] = goals[..] {
            return Ok([start, goal]);
        }
        let nearest = self
            .puzzle
            .map
            .shortest_path(start, goals)?
            .pop()
            .unwrap_or(goals[0]);
        feedback.note(&format_args!(
            "the {format} format holds one goal, so the nearest is kept"
        ));
        Ok([start, nearest])
    }
}

fn has_contest_ends(puzzle: &Puzzle<'_>) -> bool {
    let frame = puzzle.frame();
    let mut ends = [Position::new(0, 0)]
        .into_iter()
        .chain(center_goals(frame))
        .map(|end| end.to_cell(frame));
    puzzle.ends().count() == 1 + center_goals(frame).count()
        && ends.all(|end| puzzle.ends().any(|own| own == end))
}

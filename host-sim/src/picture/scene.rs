//! What a picture shows, layer by layer.

use std::io;

use hedgerow_core::{AnyGrid, Cell, Garden, Graph, Grid, Hedge};

use super::areas::{self, corner};
use super::page::Page;
use super::pen::{Canvas, Ink, Pen, Stroke};
use super::theme::{self, Colour};
use super::{markers, runs};
use crate::puzzle::{Map, Puzzle, Walls, slot};

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub path: &'a [Cell],
    pub shading: Option<Shading>,
    /// Walls to draw faintly, under the puzzle's own.
    pub unseen: Option<&'a Walls<'a>>,
}

pub struct Shading {
    pub colours: &'static [Colour],
    /// For each place, 0 for no colour or the number of one, from 1.
    pub shades: Vec<u8>,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, path: &'a [Cell]) -> Self {
        Self {
            puzzle,
            path,
            shading: None,
            unseen: None,
        }
    }

    pub fn grid(&self) -> AnyGrid<'a> {
        self.puzzle.grid()
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, page: &Page) -> io::Result<()> {
        let (map, grid) = (&self.puzzle.map, self.grid());
        let mut fill = |class, colour, chosen: &dyn Fn(Cell) -> bool| {
            Pen::trace(
                canvas,
                page,
                Ink {
                    class,
                    colour,
                    stroke: None,
                },
                |pen| areas::trace(pen, map, chosen),
            )
        };
        if grid.mask().is_some() {
            fill("floor", theme::FLOOR, &|cell| grid.contains(cell))?;
        }
        if let Some(Shading { colours, shades }) = &self.shading {
            for (shade, &colour) in (1..).zip(*colours) {
                fill("region", colour, &|cell| shades[slot(map, cell)] == shade)?;
            }
        }
        if let Map::Tiles(tiles) = map {
            fill("blocked", theme::HEDGE, &|cell| !tiles.contains(cell))?;
        }

        let line = |class, colour, width| Ink {
            class,
            colour,
            stroke: Some(width),
        };
        if let Some(maze) = self.unseen {
            Pen::trace(
                canvas,
                page,
                line("unseen", theme::UNSEEN, page.stroke),
                |pen| runs::trace_walls(pen, maze, &self.puzzle.openings),
            )?;
        }
        Pen::trace(
            canvas,
            page,
            line("walls", theme::HEDGE, page.stroke),
            |pen| match map {
                Map::Walls(maze) => runs::trace_walls(pen, maze, &self.puzzle.openings),
                Map::Tiles(_) => trace_border(pen, grid),
                Map::Garden(garden) => {
                    trace_border(pen, grid).and_then(|()| trace_hedges(pen, garden))
                }
            },
        )?;
        // In small cells the path fills the passage, or it would be lost among the walls.
        let path_width = (page.room * 0.45).max(3.0).min(page.room * 1.3);
        let steps = self
            .path
            .windows(2)
            .map(|pair| grid.link(pair[0], pair[1]).into());
        Pen::trace(
            canvas,
            page,
            line("solution", theme::PATH, path_width),
            |pen| runs::trace_path(pen, steps),
        )?;

        let center = |cell| page.place(grid.center(cell));
        for &goal in &self.puzzle.goals {
            markers::GOAL.draw(canvas, page, center(goal))?;
        }
        self.puzzle.start.map_or(Ok(()), |start| {
            markers::START.draw(canvas, page, center(start))
        })
    }
}

fn trace_border(pen: &mut Pen<'_>, grid: AnyGrid<'_>) -> io::Result<()> {
    let (right, bottom) = (grid.columns(), grid.rows());
    let corners = [
        corner(0, 0),
        corner(right, 0),
        corner(right, bottom),
        corner(0, bottom),
        corner(0, 0),
    ];
    corners
        .windows(2)
        .try_for_each(|side| pen.stroke(Stroke::line(side[0], side[1])))
}

fn trace_hedges(pen: &mut Pen<'_>, garden: &Garden<Vec<u8>>) -> io::Result<()> {
    let grid = garden.grid();
    let hedges = grid
        .cells()
        .filter(|&square| garden.hedge(square) != Hedge::None)
        .map(|square| {
            let [from, to, _] = garden.corners(Cell::new(2 * square.x(), square.y()));
            Stroke::line(from, to)
        });
    runs::trace_merged(pen, hedges, grid.columns(), None)
}

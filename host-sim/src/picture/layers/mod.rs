//! Pictures of mazes that are not flat. Each floor is drawn as a flat maze, with marks for what joins it up.

mod label;
mod seam;
mod spread;
mod stairs;
mod weave;

use std::io;

use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Grid};

pub use spread::Spread;
pub use weave::INSET;

use super::pen::{Canvas, Ink, Pen};
use super::{Page, Scene, Shading, route, runs};
use crate::puzzle::{Layered, Map, Opening, Puzzle, open_where, slots, walled};
use label::Labels;

/// One floor of a maze.
#[derive(Clone, Copy)]
struct Floor<'a> {
    maze: &'a Layered<'a>,
    number: u8,
    /// It alone, with no seam, tunnels or stairs.
    flat: &'a Scene<'a>,
    page: &'a Page,
}

impl Floor<'_> {
    /// The maze's own name for a cell of the flat floor.
    fn cell(self, flat: Cell) -> Cell {
        self.maze.grid().on_floor(flat, self.number)
    }
}

pub fn draw(
    scene: &Scene<'_>,
    maze: &Layered<'_>,
    canvas: &mut dyn Canvas,
    page: &Page,
) -> io::Result<()> {
    let (grid, labels) = (maze.grid(), Labels::new().map_err(io::Error::other)?);
    let (mut letters, mut gaps) = (stairs::Letters::default(), seam::Numbers::default());
    for number in 0..grid.floors() {
        let puzzle = flat_floor(scene.puzzle, maze, number).map_err(io::Error::other)?;
        let shading = scene.shading.as_ref().map(|shading| {
            let count = slots(&grid.flat());
            Shading {
                colours: shading.colours,
                shades: shading.shades[usize::from(number) * count..][..count].to_vec(),
            }
        });
        let flat = &Scene {
            shading,
            look: scene.look,
            ..Scene::new(&puzzle, &[])
        };
        let page = &page.of_floor(number);
        let floor = Floor {
            maze,
            number,
            flat,
            page,
        };
        flat.draw_ground(canvas, page)?;
        let seam = seam::gaps(floor);
        let open: Vec<Opening> = seam.iter().chain(&puzzle.openings).copied().collect();
        if grid.is_woven() {
            weave::draw(canvas, floor, &open)?;
        } else {
            flat.draw_walls(canvas, page, &open)?;
        }
        draw_path(canvas, floor, scene.path)?;
        if !scene.look.is_bare() {
            gaps.draw(canvas, floor, &seam, &labels)?;
        }
        draw_name(canvas, floor, &labels)?;
        flat.draw_ends(canvas, page)?;
        letters.draw(canvas, floor, scene.path, &labels)?;
    }
    Ok(())
}

fn flat_floor<'a>(
    whole: &Puzzle<'a>,
    maze: &Layered<'a>,
    number: u8,
) -> anyhow::Result<Puzzle<'a>> {
    let grid = maze.grid();
    let mut walls = walled(grid.flat())?;
    open_where(&mut walls, |a, b| {
        maze.is_open(grid.on_floor(a, number), grid.on_floor(b, number))
    })?;
    let flat = |&cell: &Cell| (grid.floor_of(cell) == number).then(|| grid.on_floor(cell, 0));
    let opening = |opening: &Opening| {
        let cell = flat(&opening.cell)?;
        Some(Opening { cell, ..*opening })
    };
    Ok(Puzzle {
        start: whole.start.as_ref().and_then(flat),
        goals: whole.goals.iter().filter_map(flat).collect(),
        openings: whole.openings.iter().filter_map(opening).collect(),
        bridges: whole.bridges.clone(),
        ..Puzzle::bare(Map::Walls(walls))
    })
}

/// The path is broken wherever it leaves sight.
fn draw_path(canvas: &mut dyn Canvas, floor: Floor<'_>, path: &[Cell]) -> io::Result<()> {
    let (grid, Floor { flat, page, .. }) = (floor.maze.grid(), floor);
    Pen::trace(canvas, page, flat.look.path_ink(page), |pen| {
        let mut past = 0_usize;
        for piece in path.chunk_by(|&a, &b| grid.passage(a, b) == Passage::Plain) {
            let before = past.checked_sub(1).and_then(|nth| path.get(nth));
            past += piece.len();
            if grid.floor_of(piece[0]) != floor.number {
                continue;
            }
            let ends = [
                (piece[0], before, true),
                (piece[piece.len() - 1], path.get(past), false),
            ];
            let gates = ends.map(|(end, beyond, is_start)| match beyond {
                Some(&beyond) => Some(grid.link(end, beyond).end()),
                None => Some(flat.gate(grid.on_floor(end, 0), is_start)?.0),
            });
            let cells: Vec<Cell> = piece.iter().map(|&cell| grid.on_floor(cell, 0)).collect();
            let strokes = route::strokes(grid.flat(), &cells, gates);
            runs::trace_path(pen, strokes.filter(|stroke| stroke.from != stroke.to))?;
        }
        Ok(())
    })
}

fn draw_name(canvas: &mut dyn Canvas, floor: Floor<'_>, labels: &Labels) -> io::Result<()> {
    let Floor { flat, page, .. } = floor;
    let name = match floor.number {
        _ if floor.maze.grid().floors() == 1 => return Ok(()),
        0 => "Ground floor".into(),
        number => format!("Floor {number}"),
    };
    let (middle, size) = page.spread.name_place();
    let ink = Ink::fill("label", flat.look.wall_colour());
    labels.draw(canvas, ink, &name, page.place(middle), size * page.cell)
}

//! Mazes in pictures.
//!
//! One method serves them all: tell the walls' colour, find their outline, and keep inside it. If
//! a lattice explains the walls, the maze is read in its cells or tiles; if not, in pixels.

mod bitmap;
mod cells;
mod choice;
mod fit;
mod freehand;
mod gather;
mod glyphs;
mod inks;
mod inset;
mod lattice;
mod layers;
mod marks;
mod outline;
mod overlay;
mod paint;
mod patches;
mod projection;
mod rock;
mod ruling;
mod tiles;
mod tones;
mod upright;

use anyhow::{Context, Result};
use hedgerow_core::{Cell, Graph, Grid, GridKind};

pub use bitmap::Bitmap;
pub use overlay::PixelLayout;

use crate::feedback::Feedback;
use crate::picture::{Tiling, Xy};
use crate::pixels::Pixels;
use crate::puzzle::{Ends, Fallback, Map, Puzzle, border, slots};
use choice::Choice;
use fit::Fit;
use lattice::Lattice;
use marks::{Ground, Marked, Marks};
use outline::{Border, Outline};
use paint::Paint;
use patches::{Joins, Patches};
use tiles::Paper;
use tones::{Hue, Tones};

const NO_MAZE: &str = "no maze was found in the picture: it needs walls and corridors in two colours, and an outer wall. If it has those, crop away what lies round them";

/// The share of a maze that may be in neither of its main colours.
const MOST_MURK: f64 = 0.25;

/// A picture, sorted into ink and paint.
struct Picture {
    ink: Patches,
    paint: Paint,
    /// What is halfway between the main colours.
    grey: Bitmap,
    paper: Option<Bitmap>,
    is_ours: bool,
}

/// A maze in a picture, before it is known whether it has cells.
struct Scan<'a> {
    picture: &'a Picture,
    outline: Outline,
    marks: Marks,
}

/// `wall` is the walls' shade, if a flag names it. The `flags` count from `origin`.
pub fn read<'mask>(
    file: Vec<u8>,
    wall: Option<&str>,
    origin: u8,
    flags: &Ends,
    mask: &'mask mut Vec<u8>,
    feedback: &dyn Feedback,
) -> Result<(Puzzle<'mask>, PixelLayout)> {
    feedback.begin("finding the maze", None);
    layers::check_file(&file)?;
    let pixels = Pixels::decode(&file)?;
    if wall.is_none()
        && let Some(tiling) = Tiling::of(&file, &pixels)
        && let size = tiling.size.map(usize::from)
        && let Some(lattice) =
            Lattice::new(GridKind::Square, size, tiling.origin, [tiling.pitch; 2])
        && let Some(puzzle) = tiling.into_puzzle()?
    {
        feedback.note(&reading(&puzzle, &lattice));
        let layout = PixelLayout {
            file,
            lattice,
            walls: Bitmap::new([0; 2]),
            corridor: lattice.pitch(),
            is_freehand: false,
        };
        return Ok((puzzle, layout));
    }
    let Tones {
        dark,
        light,
        ground,
        hues,
        is_ours,
        paper,
    } = Tones::of(pixels)?;
    let paint = Paint::of(hues, dark.size());
    let rock = dark.clone().without(&paint.spots);
    layers::check_ink(&rock, &paint.all)?;
    let is_dark = choice::shades(wall)?.contains(&true);
    let marker = [Hue::Blue, Hue::Green]
        .into_iter()
        .find_map(|hue| paint.spot_width(hue));
    let marker = marker.map(|width| rock::Marker { width, is_ours });
    let dungeon = is_dark.then(|| rock::find(&rock, marker)).transpose()?;
    let (choice, dug) = match dungeon.flatten() {
        Some(dungeon) => {
            let choice = Choice {
                outline: dungeon.outline,
                framed: None,
                ink: rock,
            };
            let fit = Fit::Tiles(dungeon.tiles, Paper::Plain);
            (choice, Some((dungeon.lattice, fit)))
        }
        None => {
            drop(rock);
            let choice = choice::choose(&dark, &light, ground.as_ref(), &paint, wall)?;
            (choice.context(NO_MAZE)?, None)
        }
    };
    let paper = paper.map(|paper| paper.without(&paint.spots));
    let picture = Picture {
        ink: Patches::of(choice.ink, Joins::Corners),
        grey: dark.and(&light),
        paint,
        paper,
        is_ours,
    };

    let mut scan = Scan::new(&picture, choice.outline)?;
    let mut found = if dug.is_some() {
        dug
    } else {
        fit::find(&scan)?
    };
    if let Some(outline) = choice.framed.filter(|_| found.is_none()) {
        let whole = Scan::new(&picture, outline)?;
        found = fit::find(&whole)?;
        scan = if found.is_some() { whole } else { scan };
    }
    if !matches!(found, Some((_, Fit::Tiles(..)))) {
        layers::check_floors(&scan.outline.walls)?;
    }
    let corridor = scan.outline.widths.corridor;
    let Some((lattice, fit)) = found else {
        layers::check_gaps(&scan.outline)?;
        let advice = wall.map_or(
            ", or say which is wall with --wall dark or --wall light",
            |_| "",
        );
        let (puzzle, floor) =
            freehand::read(&scan, flags, origin)?.with_context(|| format!("{NO_MAZE}{advice}"))?;
        feedback.note(&"the picture fits no grid of cells, so places and moves count its pixels");
        let lattice =
            Lattice::new(GridKind::Square, floor.size(), [0.0; 2], [1.0; 2]).context(NO_MAZE)?;
        return Ok((
            puzzle,
            PixelLayout {
                file,
                lattice,
                walls: floor.inverse(),
                corridor,
                is_freehand: true,
            },
        ));
    };
    let (mut puzzle, walls) = match fit {
        Fit::Cells(sides) => (sides.puzzle(mask)?, scan.outline.walls.clone()),
        Fit::Tiles(tiles, paper) => {
            let ends: Vec<Cell> = scan
                .marks
                .middles()
                .filter_map(|mark| lattice.cell_at(mark))
                .collect();
            let puzzle = border::of_tiles(tiles, &ends, |tile| {
                !scan.outline.inside.covers(lattice.center(tile))
            })?;
            // On squared paper, every route crosses lines. Each tile has been checked instead.
            (
                puzzle,
                if paper == Paper::Plain {
                    scan.tile_ink().clone()
                } else {
                    Bitmap::new([0; 2])
                },
            )
        }
    };
    scan.place_ends(&mut puzzle, &lattice);
    layers::check_seam(&puzzle)?;
    feedback.note(&reading(&puzzle, &lattice));
    Ok((
        puzzle,
        PixelLayout {
            file,
            lattice,
            walls,
            corridor: corridor.min(lattice.pitch()),
            is_freehand: false,
        },
    ))
}

/// Says how places are counted.
fn reading(puzzle: &Puzzle<'_>, lattice: &Lattice) -> String {
    let (columns, rows) = (lattice.grid.columns(), lattice.grid.rows());
    match (&puzzle.map, lattice.grid.kind()) {
        (Map::Tiles(_), _) => format!("the picture is read as {columns} by {rows} tiles"),
        (_, GridKind::Square) => format!("the picture is read as {columns} by {rows} cells"),
        (_, GridKind::Polar) => format!("the picture is read as {rows} rings of cells"),
        (_, kind) => format!("the picture is read as {columns} by {rows} {kind} cells"),
    }
}

impl<'a> Scan<'a> {
    fn new(picture: &'a Picture, outline: Outline) -> Result<Self> {
        let marks = Marks {
            spots: picture.paint.spots_near(&outline)?,
            glyphs: glyphs::find(&picture.ink, &outline),
        };
        let mut scan = Self {
            picture,
            outline,
            marks,
        };
        // Any two specks on a desk could pass for letters.
        if scan.marks.glyphs.len() == 2
            && scan.outline.gaps.is_empty()
            && scan.may_be_a_scene()
            && scan.murk() > 0.1
        {
            scan.marks.glyphs.clear();
        }
        Ok(scan)
    }

    /// Whether the outline may be that of a desk, with all that lies on it.
    fn may_be_a_scene(&self) -> bool {
        let size = self.picture.grey.size();
        self.outline.bounds.touches_the_edge(size) && !self.picture.is_ours && self.murk() > 0.005
    }

    /// The share of the maze that is in neither main colour. A photograph of a scene has much.
    fn murk(&self) -> f64 {
        let (picture, inside) = (self.picture, &self.outline.inside);
        picture
            .grey
            .clone()
            .or(&picture.paint.all)
            .and(inside)
            .count() as f64
            / inside.count() as f64
    }

    /// The ink that tiles are made of. A border that stands for the picture's edge is none.
    fn tile_ink(&self) -> &Bitmap {
        if self.outline.border == Border::Edge {
            &self.picture.ink.bitmap
        } else {
            &self.outline.ink
        }
    }

    fn place_ends(&self, puzzle: &mut Puzzle<'_>, lattice: &Lattice) {
        let cell_at = |point| {
            lattice
                .cell_at(point)
                .filter(|&cell| puzzle.map.contains(cell))
        };
        let gaps: Vec<Xy> = match &puzzle.fallback {
            Fallback::Gaps(gaps) => gaps.iter().map(|&gap| lattice.center(gap)).collect(),
            _ => Vec::new(),
        };
        // Hedgerow's arrows lie along a cell's last passage.
        let leads_on = |from: Xy, heading: Xy| {
            let mut onward = from;
            cell_at(from).into_iter().for_each(|cell| {
                puzzle
                    .map
                    .neighbours(cell, |next| onward = lattice.center(next))
            });
            heading[0] * (onward[0] - from[0]) + heading[1] * (onward[1] - from[1]) > 0.0
        };
        match self.marks.ends(
            &Ground {
                is_floor: &|point| cell_at(point).is_some(),
                gaps: &gaps,
                pitch: lattice.pitch(),
            },
            leads_on,
        ) {
            Ok(Marked { start, goals }) => {
                let mut goals: Vec<Cell> = goals.into_iter().filter_map(cell_at).collect();
                goals.sort();
                goals.dedup();
                let start = start.and_then(cell_at);
                if start.is_some_and(|start| goals.contains(&start)) && slots(&lattice.grid) > 1 {
                    puzzle.fallback = Fallback::Unclear(marks::UNCLEAR.into());
                } else {
                    (puzzle.start, puzzle.goals) = (start, goals);
                }
            }
            Err(fault) => puzzle.fallback = Fallback::Unclear(fault.to_string()),
        }
    }
}

#[cfg(test)]
mod tests;

//! Signs that a picture shows bridges, floors or a seam. Read as a flat maze, it would give a wrong answer.

use std::collections::HashSet;
use std::io::Cursor;

use anyhow::{Result, bail};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Graph, Grid};

use super::bitmap::{Bitmap, Pixel};
use super::outline::Outline;
use super::patches::Bounds;
use crate::picture::LAYERS_KEYWORD;
use crate::puzzle::{Fallback, Puzzle};

/// In pixels. A narrower corridor is too blurred to measure.
const NARROWEST: isize = 4;

const MOST_GAPS: usize = 1000;
const SEAM: &str = "the left and right edges seem to meet in a seam";

fn refuse(what: &str) -> Result<()> {
    bail!(
        "{what}, which cannot be read from a picture: use the maze's JSON or packed file, or make it again with --solution"
    )
}

/// One of our own PNGs says so itself.
pub fn check_file(file: &[u8]) -> Result<()> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info();
    let is_marked = |info: &png::Info<'_>| {
        (info.uncompressed_latin1_text.iter()).any(|chunk| chunk.keyword == LAYERS_KEYWORD)
    };
    match reader {
        Ok(reader) if is_marked(reader.info()) => refuse("this maze has bridges, floors or a seam"),
        _ => Ok(()),
    }
}

pub fn check_bridges(ink: &Bitmap) -> Result<()> {
    let mut turned = Bitmap::new([ink.height, ink.width]);
    for y in 0..ink.height {
        ink.runs(y).flatten().for_each(|x| turned.fill(x, y..y + 1));
    }
    let views = [ink, &turned].map(Probe);
    let is_woven = views
        .into_iter()
        .find_map(Probe::find_bridge)
        .is_some_and(|bridge| {
            let [[tips, lines], [more_tips, more_lines]] =
                views.map(|view| view.count_tips(bridge));
            // The lines round a weave's corridors have no loose ends. Those that there are belong to labels.
            tips + more_tips <= 4 + (lines + more_lines) / 16
        });
    if is_woven {
        return refuse("a passage here seems to go under a bridge");
    }
    Ok(())
}

/// The measures of a bridge, in pixels.
#[derive(Clone, Copy)]
struct Bridge {
    width: isize,
    rail: isize,
}

type Point = [isize; 2];

#[derive(Clone, Copy)]
struct Probe<'a>(&'a Bitmap);

impl Probe<'_> {
    /// How many pixels, from `from` on, are ink or are not, up to `most`.
    fn run(self, is_ink: bool, [x, y]: Point, [right, down]: Point, most: isize) -> isize {
        let is_alike = |&nth: &isize| {
            self.0
                .has([x + nth * right, y + nth * down].map(|at| at as usize))
                == is_ink
        };
        (0..most).take_while(is_alike).count() as isize
    }

    /// The first and the last pixel of the floor in a row.
    fn floor(self, point: Point, most: isize) -> [isize; 2] {
        [-1, 1].map(|way| point[0] + way * (self.run(false, point, [way, 0], most) - 1))
    }

    /// A place where a corridor that runs down the page goes under one that runs across.
    fn find_bridge(self) -> Option<Bridge> {
        (0..self.0.height).find_map(|y| {
            let mut left = None;
            self.0.runs(y).find_map(|run| {
                let x = (left.replace(run.end)? + run.start) / 2;
                (self.0.has([x, y + 1])).then(|| self.bridge_below([x as isize, y as isize]))?
            })
        })
    }

    /// The loose ends of the lines that run down the page and are as thin as a rail, and their length in corridors' widths.
    fn count_tips(self, Bridge { width, rail }: Bridge) -> [isize; 2] {
        let (mut tips, mut length) = (0, 0);
        for y in 0..self.0.height {
            for run in self.0.runs(y).filter(|run| run.len() as isize <= rail + 1) {
                let (x, y, span) = (run.start as isize, y as isize, run.len() as isize);
                let is_a_tip = |&way: &isize| {
                    self.run(false, [x - 1, y + way], [1, 0], span + 2) == span + 2
                        && self.run(true, [x + span / 2, y], [0, -way], width / 3) == width / 3
                };
                tips += [-1, 1].iter().filter(|way| is_a_tip(way)).count() as isize;
                length += 1;
            }
        }
        [tips, length / width]
    }

    /// `end` is the last pixel of a corridor, before the rail.
    fn bridge_below(self, end @ [x, y]: Point) -> Option<Bridge> {
        let sides = self.floor([x, y - 1], self.0.width as isize / 6);
        let width = sides[1] - sides[0] + 1;
        let rail = self.run(true, [x, y + 1], [0, 1], width);
        let deck = self.run(false, [x, y + 1 + rail], [0, 1], 2 * width);
        let far_rail = self.run(true, [x, y + 1 + rail + deck], [0, 1], width);
        let (beyond, slack) = ([x, y + 1 + rail + deck + far_rail], 1 + width / 8);
        if width < NARROWEST || 2 * rail.max(far_rail) > width || (deck - width).abs() > 2 * slack {
            return None;
        }
        let far_sides = self.floor([x, beyond[1] + 1], width);
        let span = self.floor([x, y + 1 + rail + deck / 2], 2 * width);
        let crosses = (0..2).all(|nth| {
            (far_sides[nth] - sides[nth]).abs() <= slack
                && (span[nth] - sides[nth]).abs() > rail + width / 2
        });
        // Thin walls have all that too. Only a weave has a hedge beside each mouth of the tunnel.
        let corners = [(end, -1), (beyond, 1)].map(|([_, y], down)| {
            [(sides[0] - 1, -1), (sides[1] + 1, 1)].map(|(x, right)| {
                let wall = self.run(true, [x, y + down], [right, 0], width);
                let gap = self.run(false, [x + right * wall, y + down], [right, down], width);
                (wall, gap)
            })
        });
        let corners = corners.as_flattened();
        let is_solid =
            |&(wall, _): &(isize, isize)| 2 * wall >= 5 * rail.max(far_rail) && 5 * wall >= width;
        let is_hollow =
            |&(_, gap): &(isize, isize)| 3 * gap < 2 * width && (gap - corners[0].1).abs() <= 1;
        let are_straight = [(y + 1, rail), (beyond[1] - far_rail, far_rail)]
            .iter()
            .all(|&(top, rail)| {
                (top..top + rail).any(|y| self.run(true, [sides[0], y], [1, 0], width) == width)
            });
        let has_hedges = corners.iter().all(is_solid) || corners.iter().all(is_hollow);
        (crosses && are_straight && has_hedges).then_some(Bridge { width, rail })
    }
}

/// Refuses `walls` that a blank band parts into blocks, of which the first and the last are alike in size.
pub fn check_floors(walls: &Bitmap, bounds: Bounds) -> Result<()> {
    let mut is_inked = [vec![false; walls.width], vec![false; walls.height]];
    for y in bounds.span(1) {
        for run in walls.runs(y) {
            is_inked[0][run].fill(true);
            is_inked[1][y] = true;
        }
    }
    let is_parted = |axis: usize| {
        let span = bounds.span(axis);
        let lines = is_inked[axis][span.clone()].chunk_by(|a, b| a == b);
        let blocks: Vec<usize> = (lines.filter(|block| block[0]).map(<[bool]>::len))
            .filter(|&length| 8 * length > span.len())
            .collect();
        matches!(blocks[..], [first, .., last] if 12 * first.abs_diff(last) <= first)
    };
    if is_parted(0) || is_parted(1) {
        return refuse("this seems to be the floors of one maze, or several mazes");
    }
    Ok(())
}

/// Refuses a maze whose left and right walls have their gaps at the same heights, unless those are its ends.
pub fn check_seam(puzzle: &Puzzle<'_>) -> Result<()> {
    let grid = puzzle.grid();
    let gaps_in = |column: u16| -> HashSet<i32> {
        let openings = puzzle
            .openings
            .iter()
            .filter(|opening| opening.cell.x() == column);
        let walls = openings.filter_map(|opening| opening.segment(grid));
        // Twice the height of its middle, unless it is part of the top or the bottom.
        let heights = walls.map(|wall| wall.start().y + wall.end().y);
        heights
            .filter(|y| (Spot::CELL / 2..2 * grid.extent().y - Spot::CELL / 2).contains(y))
            .collect()
    };
    let (left, right) = (gaps_in(0), gaps_in(grid.columns() - 1));
    // An entrance beside a corner, or a blur, may spoil a pair or two.
    let pairs = left.intersection(&right).count();
    let are_alike =
        pairs > 0 && (left == right || (pairs > 1 && 2 * pairs >= left.len().max(right.len())));
    let is_at_a_gap = |end| puzzle.openings.iter().any(|opening| opening.cell == end);
    let are_ends =
        puzzle.openings.len() == 2 && (!puzzle.has_ends() || puzzle.ends().any(is_at_a_gap));
    let has_no_border = puzzle.fallback == Fallback::None;
    if are_alike && !are_ends && !has_no_border && !grid.kind().geometry().is_round {
        return refuse(SEAM);
    }
    Ok(())
}

/// The same for a maze that fits no grid.
pub fn check_gaps(outline: &Outline) -> Result<()> {
    let (span, slack) = (outline.bounds.span(0), outline.widths.corridor / 2.0);
    let is_level = |&[left, y]: &Pixel, &[right, other]: &Pixel| {
        (y.abs_diff(other) as f64) < slack && 4 * right.saturating_sub(left) > 3 * span.len()
    };
    let gaps = || outline.gaps.iter().take(MOST_GAPS);
    if gaps()
        .filter(|left| gaps().any(|right| is_level(left, right)))
        .count()
        > 1
    {
        return refuse(SEAM);
    }
    Ok(())
}

//! Signs that a picture shows bridges, floors or a seam. Read as a flat maze, it would give a wrong answer.

use std::collections::HashSet;
use std::io::Cursor;
use std::ops::Range;

use anyhow::{Result, bail};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Graph, Grid};

use super::bitmap::{Bitmap, Pixel};
use super::outline::Outline;
use super::patches::Bounds;
use super::upright;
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

/// Looks for bridges, and for the numbers of a seam, whichever way up the picture is.
pub fn check_ink(ink: &Bitmap, paint: &Bitmap) -> Result<()> {
    let (all, tilt) = (ink.clone().or(paint), upright::tilt(ink));
    let angles = || [0.0].into_iter().chain(tilt);
    if angles().any(|angle| is_woven(&upright::turned(ink, angle))) {
        return refuse("a passage here seems to go under a bridge");
    }
    // The tilt may be that of a hexagon's or a triangle's slanting walls.
    let slants = tilt.into_iter().flat_map(|tilt| [tilt - 30.0, tilt + 30.0]);
    for angle in angles().chain(slants) {
        let [all, ink] = [&all, ink].map(|bitmap| upright::turned(bitmap, angle));
        if has_numbered_gaps(&all, &ink) || has_numbered_gaps(&transposed(&all), &transposed(&ink))
        {
            return refuse(SEAM);
        }
    }
    Ok(())
}

fn transposed(ink: &Bitmap) -> Bitmap {
    let mut turned = Bitmap::new([ink.height, ink.width]);
    for y in 0..ink.height {
        ink.runs(y).flatten().for_each(|x| turned.fill(x, y..y + 1));
    }
    turned
}

fn is_woven(ink: &Bitmap) -> bool {
    let turned = transposed(ink);
    let views = [ink, &turned].map(Probe);
    views
        .into_iter()
        .find_map(Probe::find_bridge)
        .is_some_and(|bridge| {
            let [[tips, lines], [more_tips, more_lines]] =
                views.map(|view| view.count_tips(bridge));
            // The lines round a weave's corridors have no loose ends. Those that there are belong to labels.
            tips + more_tips <= 4 + (lines + more_lines) / 16
        })
}

/// The stretches of `lines` that have ink.
fn blocks(lines: &[bool]) -> Vec<Range<usize>> {
    let mut end = 0;
    let stretches = lines.chunk_by(|a, b| a == b).map(|stretch| {
        end += stretch.len();
        end - stretch.len()..end
    });
    stretches.filter(|stretch| lines[stretch.start]).collect()
}

/// The stretch that is left without the small blocks at either end, such as a title or labels.
fn body(lines: &[bool]) -> Range<usize> {
    let blocks = blocks(lines);
    let widest = blocks.iter().map(Range::len).max().unwrap_or(0);
    let mut large = blocks.into_iter().filter(|block| 4 * block.len() > widest);
    let first = large.next().unwrap_or_default();
    first.start..large.next_back().unwrap_or(first).end
}

/// Whether the same small marks stand to the left and the right of the maze, each beside a gap in its `walls`.
fn has_numbered_gaps(ink: &Bitmap, walls: &Bitmap) -> bool {
    let is_inked = |y| ink.runs(y).next().is_some();
    let rows = body(&Vec::from_iter((0..ink.height).map(is_inked)));
    let mut columns = vec![false; ink.width];
    for run in rows.clone().flat_map(|y| ink.runs(y)) {
        columns[run].fill(true);
    }
    let maze = body(&columns);
    let [left, right] = [0..maze.start, maze.end..ink.width].map(|margin| {
        let inked = margin.filter(|&x| columns[x]);
        inked.clone().next().zip(inked.clone().next_back())
    });
    let Some(((left, left_end), (right, right_end))) = left.zip(right) else {
        return false;
    };
    let width = left_end + 1 - left;
    if 4 * width > maze.len() || width.abs_diff(right_end + 1 - right) > 2 + width / 3 {
        return false;
    }

    let has_mark = |from: usize, y| (from..from + width).any(|x| ink.has([x, y]));
    let marks = [left, right].map(|from| {
        let lines = (0..ink.height).map(|y| rows.contains(&y) && has_mark(from, y));
        blocks(&Vec::from_iter(lines))
    });
    let is_at_a_gap = |mark: &Range<usize>| {
        let (y, depth) = (mark.start.midpoint(mark.end), mark.len() / 3 + 1);
        let mut inside = (maze.start..maze.start + depth).chain(maze.end - depth..maze.end);
        !inside.any(|x| walls.has([x, y]))
    };
    let is_paired = |mark: &&Range<usize>| {
        let is_level = |other: &Range<usize>| {
            mark.start.abs_diff(other.start) + mark.end.abs_diff(other.end) <= 2 + mark.len() / 2
        };
        mark.len() >= NARROWEST as usize && marks[1].iter().any(is_level) && is_at_a_gap(mark)
    };
    let pairs: Vec<_> = marks[0].iter().filter(is_paired).collect();
    match pairs[..] {
        // The arrows of a way in and out are the same upside down, or mirrored, and a 1 is neither.
        [only] if marks[0].len() == 1 => {
            let pixels = only
                .clone()
                .flat_map(|y| (left..=left_end).map(move |x| [x, y]));
            let pixels: Vec<Pixel> = pixels.filter(|&pixel| ink.has(pixel)).collect();
            let is_lopsided = |mirror: &dyn Fn(Pixel) -> Pixel| {
                5 * pixels.iter().filter(|&&at| !ink.has(mirror(at))).count() > pixels.len()
            };
            is_lopsided(&|[x, y]| [x, only.start + only.end - 1 - y])
                && is_lopsided(&|[x, y]| [left + left_end - x, y])
        }
        _ => pairs.len() > 1 && 2 * pairs.len() >= marks[0].len(),
    }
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
                        // A ragged corner is none.
                        && [x - 2 - rail, x + span + 1 + rail].iter().all(|&beside| {
                            self.run(false, [beside, y], [0, -way], width / 3) == width / 3
                        })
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
                // A row away from the rail, whose edge may be ragged.
                let y = y + down * (1 + width / 16);
                let wall = self.run(true, [x, y], [right, 0], width);
                let gap = self.run(false, [x + right * wall, y], [right, down], width);
                (wall, gap)
            })
        });
        let corners = corners.as_flattened();
        let is_solid =
            |&(wall, _): &(isize, isize)| 2 * wall >= 5 * rail.max(far_rail) && 5 * wall >= width;
        let is_hollow = |&(_, gap): &(isize, isize)| {
            3 * gap < 2 * width && (gap - corners[0].1).abs() <= 1 + width / 12
        };
        let are_straight = [(y + 1, rail), (beyond[1] - far_rail, far_rail)]
            .iter()
            .all(|&(top, rail)| {
                let has_ink = |x| (top..top + rail).any(|y| self.run(true, [x, y], [1, 0], 1) == 1);
                (sides[0]..=sides[1]).all(has_ink)
            });
        let has_hedges = corners.iter().all(is_solid) || corners.iter().all(is_hollow);
        (crosses && are_straight && has_hedges).then_some(Bridge { width, rail })
    }
}

/// Refuses `walls` that a blank band parts into blocks, of which the first and the last are alike in size.
pub fn check_floors(walls: &Bitmap) -> Result<()> {
    let walls = upright::turned(walls, upright::tilt(walls).unwrap_or(0.0));
    let Some(bounds) = Bounds::of(&walls) else {
        return Ok(());
    };
    let mut is_inked = [vec![false; walls.width], vec![false; walls.height]];
    for y in bounds.span(1) {
        for run in walls.runs(y) {
            is_inked[0][run].fill(true);
            is_inked[1][y] = true;
        }
    }
    let is_parted = |axis: usize| {
        let span = bounds.span(axis);
        let blocks: Vec<usize> = (blocks(&is_inked[axis][span.clone()]).iter())
            .map(Range::len)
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

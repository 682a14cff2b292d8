//! Signs that a maze's left and right edges meet.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Graph, Grid};

use super::{NARROWEST, blocks, refuse};
use crate::puzzle::{Fallback, Puzzle};
use crate::scan::bitmap::{Bitmap, Pixel};
use crate::scan::outline::Outline;

const MOST_GAPS: usize = 1000;
pub const SEAM: &str = "the left and right edges seem to meet in a seam";

/// The stretch that is left without the small blocks at either end, such as a title or labels.
fn body(lines: &[bool]) -> Range<usize> {
    let blocks = blocks(lines);
    let widest = blocks.iter().map(Range::len).max().unwrap_or(0);
    let mut large = blocks.into_iter().filter(|block| 4 * block.len() > widest);
    let first = large.next().unwrap_or_default();
    first.start..large.next_back().unwrap_or(first).end
}

/// Whether the same small marks stand to the left and the right of the maze, each beside a gap in its `walls`.
pub fn has_numbered_gaps(ink: &Bitmap, walls: &Bitmap) -> bool {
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

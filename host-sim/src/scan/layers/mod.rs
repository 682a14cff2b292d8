//! Signs that a picture shows bridges, floors or a seam. Read as a flat maze, it would give a wrong answer.

mod bridge;
mod seam;

use std::io::Cursor;
use std::ops::Range;

use anyhow::{Result, bail};

pub use seam::{check_gaps, check_seam};

use super::bitmap::Bitmap;
use super::patches::Bounds;
use super::upright;
use crate::picture::LAYERS_KEYWORD;

/// In pixels. A narrower corridor is too blurred to measure.
const NARROWEST: isize = 4;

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
    // The tilt may be that of a hexagon's or a triangle's slanting walls, though a weave has none.
    let slants = tilt.into_iter().flat_map(|tilt| [tilt - 30.0, tilt + 30.0]);
    for (nth, angle) in [0.0].into_iter().chain(tilt).chain(slants).enumerate() {
        let [all, ink] = [&all, ink].map(|bitmap| upright::turned(bitmap, angle));
        let across = ink.transposed();
        if nth < 2 && bridge::is_woven([&ink, &across]) {
            return refuse("a passage here seems to go under a bridge");
        }
        if seam::has_numbered_gaps(&all, &ink)
            || seam::has_numbered_gaps(&all.transposed(), &across)
        {
            return refuse(seam::SEAM);
        }
    }
    Ok(())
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

//! Letters and arrows that are drawn in the walls' own ink.

use super::bitmap::{Pixel, middle_of};
use super::outline::Outline;
use super::patches::{Bounds, Patches};
use super::projection::distance;
use crate::picture::Xy;

pub struct Glyph {
    pub patch: usize,
    pub bounds: Bounds,
    /// Which way an arrow points.
    pub heading: Option<Xy>,
    /// An S is the same upside down, and open at the left. G, E and F are not.
    pub likeness_to_s: f64,
}

/// The largest glyphs in and beside the maze.
pub fn find(ink: &Patches, outline: &Outline) -> Vec<Glyph> {
    let (corridor, is_wall) = (outline.widths.corridor, ink.meeting(&outline.walls));
    let is_glyph = |&nth: &usize| {
        let (patch, [width, height]) = (&ink.all[nth], ink.all[nth].bounds.sides());
        let is_solid = f64::from(patch.area) > 0.8 * width * height;
        !is_wall[nth]
            && !is_solid
            && patch.is_curly()
            && (5_f64.max(0.25 * corridor)..=2.5 * corridor).contains(&patch.bounds.extent())
    };
    let all = (0..ink.all.len())
        .filter(is_glyph)
        .filter(|&nth| outline.bounds.distance(ink.all[nth].bounds) < 1.5 * corridor);
    let mut all: Vec<usize> = all.collect();
    all.sort_by_key(|&nth| u32::MAX - ink.all[nth].perimeter);
    // Two dots of a path may run together.
    let least = all
        .get(1)
        .map_or(0, |&second| ink.all[second].perimeter * 3 / 4);
    all.retain(|&nth| ink.all[nth].perimeter >= least);
    all.truncate(3);
    let glyph = |nth: usize| {
        let (bounds, area) = (ink.all[nth].bounds, f64::from(ink.all[nth].area));
        let sum = ink
            .pixels(nth)
            .map(middle_of)
            .fold([0.0; 2], |sum, [x, y]| [sum[0] + x, sum[1] + y]);
        // An arrow's head outweighs its tail.
        let heading = [0, 1].map(|axis| sum[axis] / area - bounds.middle()[axis]);
        let turned = |pixel: Pixel| {
            [0, 1].map(|axis| (bounds.low[axis] + bounds.high[axis]) as usize - 1 - pixel[axis])
        };
        let symmetry = ink
            .pixels(nth)
            .filter(|&pixel| ink.bitmap.has(turned(pixel)))
            .count() as f64
            / area;
        let indent = bounds
            .span(0)
            .take_while(|&x| !ink.bitmap.has([x, bounds.middle()[1] as usize]))
            .count();
        Glyph {
            patch: nth,
            bounds,
            heading: (distance(heading, [0.0; 2]) > 0.07 * bounds.extent()).then_some(heading),
            likeness_to_s: symmetry + 2.0 * indent as f64 / bounds.sides()[0],
        }
    };
    all.into_iter().map(glyph).collect()
}

//! What is in neither of a picture's main colours: marks, drawn paths and coloured walls.

use anyhow::{Result, ensure};

use super::bitmap::Bitmap;
use super::marks::MOST_APART;
use super::outline::Outline;
use super::patches::{Bounds, Joins, Patch, Patches};
use super::projection::distance;
use super::tones::Hue;

/// A patch that fills less of the square round it is a line, and no spot.
const LEAST_DENSITY: f64 = 0.12;
/// One that fills more is a disc or a square.
const SOLID: f64 = 0.45;
/// More spots of one colour than this are a pattern.
const MOST_SPOTS: usize = 4096;

pub struct Paint {
    pub all: Bitmap,
    /// The solid spots, with any letters on them.
    pub spots: Bitmap,
    /// The lines, which may be walls. Hedgerow's own paths are not among them.
    pub lines: Bitmap,
    patches: Vec<(Hue, Vec<Patch>)>,
}

impl Paint {
    pub fn of(hues: Vec<(Hue, Bitmap)>, size: [usize; 2]) -> Self {
        let blank = Bitmap::new(size);
        let mut paint = Self {
            all: blank.clone(),
            spots: blank.clone(),
            lines: blank,
            patches: Vec::new(),
        };
        for (hue, bitmap) in hues {
            let found = Patches::of(bitmap, Joins::Corners);
            let is_solid =
                |nth: usize| found.all[nth].holes > 0 && found.all[nth].density() > SOLID;
            paint.spots = paint.spots.or(&found.select(is_solid).enclosed(0));
            if hue != Hue::Yellow {
                paint.lines = paint
                    .lines
                    .or(&found.select(|nth| found.all[nth].density() < LEAST_DENSITY));
            }
            paint.all = paint.all.or(&found.bitmap);
            // A short path is as dense as an arrow.
            let least = if hue == Hue::Yellow {
                SOLID
            } else {
                LEAST_DENSITY
            };
            paint.patches.push((
                hue,
                found
                    .all
                    .into_iter()
                    .filter(|patch| patch.density() >= least)
                    .collect(),
            ));
        }
        paint
    }

    /// The spots of each colour that are of a mark's size, and in or beside the maze.
    pub fn spots_near(&self, outline: &Outline) -> Result<Vec<(Hue, Vec<Bounds>)>> {
        let pitch = outline.widths.corridor + outline.widths.wall;
        let largest = (2.5 * pitch).max(outline.bounds.extent() / 6.0);
        let mut marks = Vec::new();
        for (hue, patches) in &self.patches {
            let is_near =
                |patch: &&Patch| outline.bounds.distance(patch.bounds) <= MOST_APART * pitch;
            let mut spots: Vec<&Patch> = patches
                .iter()
                .filter(is_near)
                .filter(|patch| patch.bounds.extent() <= largest)
                .collect();
            if let Some(ring) = spots.iter().find(|ring| {
                ring.holes > 0 && ring.density() < SOLID && ring.bounds.extent() > 2.0 * pitch
            }) {
                ensure!(
                    !spots
                        .iter()
                        .any(
                            |spot| distance(spot.bounds.middle(), ring.bounds.middle()) < 2.0
                                && spot.area < ring.area
                        ),
                    "a ring that is drawn round a mark hides some walls"
                );
            }
            // Smaller ones are crumbs: of a spot that has a letter on it, or of a soft edge.
            let least = spots.iter().map(|spot| spot.area).max().unwrap_or(0) / 3;
            spots.retain(|spot| {
                spot.area >= least && spot.bounds.extent() >= outline.widths.corridor / 10.0
            });
            if (1..MOST_SPOTS).contains(&spots.len()) {
                marks.push((*hue, spots.iter().map(|spot| spot.bounds).collect()));
            }
        }
        Ok(marks)
    }
}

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
    /// Broad floods of colour. What is dark within them is wall, however thin.
    pub floors: Bitmap,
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
            floors: blank.clone(),
            lines: blank,
            patches: Vec::new(),
        };
        for (hue, bitmap) in hues {
            let found = Patches::of(bitmap, Joins::Corners);
            let is_floor = |nth: usize| {
                let (patch, side) = (&found.all[nth], size[0].max(size[1]) as f64);
                let is_broad = patch.thickness() >= 8.0 && patch.density() > 2.0 * LEAST_DENSITY;
                hue != Hue::Yellow && is_broad && 3.0 * patch.bounds.extent() > side
            };
            let is_solid = |nth: usize| {
                found.all[nth].holes > 0 && found.all[nth].density() > SOLID && !is_floor(nth)
            };
            paint.floors = paint.floors.or(&found.select(is_floor));
            paint.spots = paint.spots.or(&found.select(is_solid).enclosed(0));
            if hue != Hue::Yellow {
                paint.lines = paint
                    .lines
                    .or(&found.select(|nth| found.all[nth].density() < LEAST_DENSITY));
            }
            paint.all = paint.all.or(&found.bitmap);
            paint.patches.push((hue, found.all));
        }
        paint.drop_window_buttons(size);
        paint
    }

    /// A screenshot from a Mac has a red, a yellow and a green disc in a row at its top left.
    fn drop_window_buttons(&mut self, size: [usize; 2]) {
        let discs = |hue| {
            let patches = self.patches.iter().filter(move |(own, _)| *own == hue);
            let is_disc = |patch: &&Patch| {
                let [x, y] = patch.bounds.middle();
                (0.6..0.9).contains(&patch.density())
                    && 2.0 * x < size[0] as f64
                    && 5.0 * y < size[1] as f64
            };
            let discs = patches.flat_map(|(_, patches)| patches).filter(is_disc);
            discs.take(16).map(|disc| disc.bounds)
        };
        let next = |disc: Bounds, hue| {
            discs(hue).find(|next| {
                let [right, down] = [0, 1].map(|n| next.middle()[n] - disc.middle()[n]);
                (1.1..2.2).contains(&(right / disc.extent())) && 4.0 * down.abs() < disc.extent()
            })
        };
        let row = |red: Bounds| Some(red.with(next(next(red, Hue::Yellow)?, Hue::Green)?));
        let row = discs(Hue::Red).find_map(row);
        for (_, patches) in &mut self.patches {
            patches.retain(|patch| row.is_none_or(|row| row.overhang(patch.bounds) > 2.0));
        }
    }

    /// The width of the largest spot of this `hue`.
    pub fn spot_width(&self, hue: Hue) -> Option<f64> {
        let (_, patches) = self.patches.iter().find(|(own, _)| *own == hue)?;
        let spots = patches
            .iter()
            .filter(|patch| patch.density() > LEAST_DENSITY);
        spots.map(|spot| spot.bounds.extent()).reduce(f64::max)
    }

    /// The spots of each colour that are of a mark's size, and in or beside the maze.
    pub fn spots_near(&self, outline: &Outline) -> Result<Vec<(Hue, Vec<Bounds>)>> {
        let pitch = outline.widths.corridor + outline.widths.wall;
        let largest = (2.5 * pitch).max(outline.bounds.extent() / 6.0);
        let mut marks = Vec::new();
        for (hue, patches) in &self.patches {
            let is_near =
                |patch: &&Patch| outline.bounds.distance(patch.bounds) <= MOST_APART * pitch;
            let least = if *hue == Hue::Yellow {
                SOLID
            } else {
                LEAST_DENSITY
            };
            // A short path is as dense as an arrow.
            let is_spot =
                |patch: &&Patch| patch.density() >= least && patch.bounds.extent() <= largest;
            let (mut spots, rest): (Vec<&Patch>, Vec<&Patch>) =
                patches.iter().filter(is_near).partition(is_spot);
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
                spot.area >= least && f64::from(spot.area).sqrt() >= outline.widths.corridor / 12.0
            });
            // Compression leaves specks on a coloured wall.
            spots.retain(|spot| {
                let [low, high] = [spot.bounds.low, spot.bounds.high].map(|at| at.map(f64::from));
                4.0 * spot.bounds.extent() >= outline.widths.corridor
                    || !outline.walls.meets(low.map(|at| at - 1.0), high)
                        && !outline
                            .walls
                            .meets([low[0] - 1.0, high[1]], [high[0], low[1] - 1.0])
            });
            // Loose bits of a drawn path or of a flood are far smaller than the rest of it.
            let is_within = |patch: &&&Patch| outline.bounds.overhang(patch.bounds) <= pitch;
            let drawn: u32 = rest.iter().filter(is_within).map(|patch| patch.area).sum();
            let is_bold = |spot: &Patch| {
                rest.iter()
                    .all(|line| spot.thickness() > 1.5 * line.thickness())
            };
            if spots.len() < MOST_SPOTS
                && !spots
                    .iter()
                    .take(4)
                    .any(|spot| 4 * spot.area > drawn || is_bold(spot))
            {
                continue;
            }
            if (1..MOST_SPOTS).contains(&spots.len()) {
                marks.push((*hue, spots));
            }
        }
        // JPEG leaves a fringe of another colour round a mark.
        let largest = |spots: &[&Patch]| spots.iter().map(|spot| spot.area).max().unwrap_or(0);
        let bold: Vec<&Patch> = marks.iter().map(|(_, spots)| spots[0]).collect();
        let is_fringe = |spots: &[&Patch]| {
            let is_beside = |other: &&Patch| other.bounds.distance(spots[0].bounds) < pitch;
            bold.iter().any(|other| {
                6 * largest(spots) < other.area && (is_beside(other) || bold.len() > 2)
            })
        };
        marks.retain(|(_, spots)| !is_fringe(spots));
        let bounds = |spots: Vec<&Patch>| spots.iter().map(|spot| spot.bounds).collect();
        Ok(marks
            .into_iter()
            .map(|(hue, spots)| (hue, bounds(spots)))
            .collect())
    }
}

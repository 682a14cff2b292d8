//! A maze that fits no lattice, as a map with a tile for each pixel.

use std::collections::{HashMap, VecDeque};

use anyhow::{Result, bail, ensure};
use hedgerow_core::{Cell, Square, Tiles};

use super::bitmap::{Bitmap, Pixel, middle_of};
use super::marks::Ground;
use super::outline::{Border, Outline};
use super::patches::{Joins, Patches};
use super::projection::distance;
use super::{MOST_MURK, Scan};
use crate::limits::{self, buffer};
use crate::picture::Xy;
use crate::puzzle::{End, Ends, Fallback, Map, Puzzle};

const NO_ENDS: &str = "no marks or gaps in the picture show both ends";
/// In corridors narrower than this, a soft edge could open or shut the way.
const LEAST_CORRIDOR: f64 = 3.0;
/// Among stray colours, narrower ones are the grain of a texture.
const LEAST_MURKY_CORRIDOR: f64 = 6.0;
/// A drawing has less murk than this, and a photograph more.
const CLEAN: f64 = 0.05;

/// The maze and its floor, if the picture has the look of one.
pub fn read(
    scan: &Scan<'_>,
    flags: &Ends,
    origin: u8,
) -> Result<Option<(Puzzle<'static>, Bitmap)>> {
    let (outline, picture, glyphs) = (&scan.outline, scan.picture, &scan.marks.glyphs);
    let is_glyph = |nth| glyphs.len() == 2 && glyphs.iter().any(|glyph| glyph.patch == nth);
    let ink = outline.ink.clone().without(&picture.ink.select(is_glyph));
    let gaps: Vec<Xy> = outline.gaps.iter().copied().map(middle_of).collect();
    let is_floor = |point| outline.inside.covers(point) && !ink.covers(point);
    let pitch = outline.widths.corridor + outline.widths.wall;
    // The goal's arrow points at a wall.
    let leads_on = |from: Xy, heading: Xy| {
        let step = 0.9 * pitch / distance(heading, [0.0; 2]);
        !ink.meets(from, [0, 1].map(|axis| from[axis] + step * heading[axis]))
    };
    let marked = scan.marks.ends(
        &Ground {
            is_floor: &is_floor,
            gaps: &gaps,
            pitch,
        },
        leads_on,
    );

    let pixel = |point: Xy| point.map(|at| at as usize);
    let flagged = |flag: Option<End>| match flag? {
        End::At(place) => {
            Some((place.at).map(|at| at.wrapping_sub(origin.into()).min(1 << 20) as usize))
        }
        End::Centre => {
            let away = |&pixel: &Pixel| distance(middle_of(pixel), outline.bounds.middle()) as u64;
            outline.floor.pixels().min_by_key(away)
        }
    };
    let (start, goals) = marked
        .as_ref()
        .map_or((None, &[][..]), |marked| (marked.start, &marked.goals));
    let (start, goals): (_, Vec<Pixel>) =
        (start.map(pixel), goals.iter().copied().map(pixel).collect());
    let mut ends = Vec::from_iter(flagged(flags.start).or(start));
    ends.extend(flagged(flags.goal).map_or(goals.clone(), |goal| vec![goal]));

    // A clean plan of rooms will do for a maze, if it has a wall between its ends and no writing.
    let (murk, has_writing) = (
        scan.murk(),
        glyphs.len() > 2 || outline.border == Border::Loop,
    );
    let is_in_the_way = matches!(ends[..], [a, b, ..] if ink.meets(middle_of(a), middle_of(b)));
    let is_plan = is_in_the_way && murk < CLEAN && !has_writing && !outline.is_in_crumbs();
    let is_textured =
        murk >= CLEAN && (LEAST_CORRIDOR..LEAST_MURKY_CORRIDOR).contains(&outline.widths.corridor);
    let has_a_floor = || is_plan || has_corridors(outline);
    if murk >= MOST_MURK || is_textured || !has_a_floor() || is_only_a_box(outline) {
        return Ok(None);
    }
    // An end that is marked at a gap takes its place.
    let is_taken = |gap: &Pixel| {
        ends.iter()
            .any(|&end| distance(middle_of(end), middle_of(*gap)) < 1.5 * outline.widths.corridor)
    };
    let gaps: Vec<Pixel> = outline
        .gaps
        .iter()
        .copied()
        .filter(|gap| ends.len() > 1 || !is_taken(gap))
        .collect();
    if ends.len() < 2 {
        ends.extend(&gaps);
    }

    let floor = floor(outline, &ink, &ends, murk < CLEAN && !scan.may_be_a_scene())?;
    let puzzle = Puzzle {
        start: start.map(tile),
        goals: goals.into_iter().map(tile).collect(),
        fallback: match marked {
            Ok(_) if gaps.is_empty() => Fallback::Unclear(NO_ENDS.into()),
            Ok(_) => Fallback::Gaps(gaps.into_iter().map(tile).collect()),
            Err(fault) => Fallback::Unclear(fault.to_string()),
        },
        ..Puzzle::bare(Map::Tiles(tiles(&floor)?))
    };
    Ok(Some((puzzle, floor)))
}

/// Whether there are corridors enough for a maze: long, narrow and joined up.
fn has_corridors(outline: &Outline) -> bool {
    let (floor, widths) = (&outline.floor, outline.widths);
    let reach = widths.corridor as usize;
    let open_ground = floor.shrunk(reach).grown(reach);
    floor.count() as f64 >= 10.0 * widths.corridor.powi(2)
        && 2 * open_ground.count() <= floor.count()
        && outline.wholeness >= 0.25
        && widths.wall <= 4.0 * widths.corridor
}

/// Whether the ink is little more than a line round the floor, as a chart's is.
fn is_only_a_box(outline: &Outline) -> bool {
    let [width, height] = outline.bounds.sides();
    outline.border == Border::Loop && (outline.perimeter as f64) < 10.0 * (width + height)
}

/// The floor that keeps clear of the walls, and the way to it from each of `ends`.
///
/// The first end is the start. A narrow opening is taken only if there is no other way to a goal.
fn floor(outline: &Outline, ink: &Bitmap, ends: &[Pixel], is_clean: bool) -> Result<Bitmap> {
    ensure!(
        outline.widths.corridor >= LEAST_CORRIDOR,
        "the corridors are too narrow to read: use a larger picture"
    );
    let bare = outline.inside.clone().without(ink);
    let try_with = |clearance: usize| {
        let parts = Patches::of(
            outline.inside.clone().without(&ink.grown(clearance)),
            Joins::Sides,
        );
        // Pockets between the bumps of the outer wall are not the maze's floor.
        let is_main = parts.meeting(&outline.floor);
        let is_outer = parts.meeting(&outline.inside.rim());
        let is_room =
            |nth: usize| f64::from(parts.all[nth].area) >= outline.widths.corridor.powi(2) / 4.0;
        let mut floor = parts.select(|nth| is_main[nth] || (is_room(nth) && !is_outer[nth]));
        let ways: Vec<Vec<Pixel>> = ends
            .iter()
            .map(|&end| way_to(&floor, end, &bare, 4 * clearance + 2))
            .collect();
        let part = |way: &Vec<Pixel>| parts.at(*way.first()?);
        let is_joined = ways
            .iter()
            .skip(1)
            .any(|way| part(way).is_some() && part(way) == part(&ways[0]));
        let boxed_in = ways
            .iter()
            .take(2)
            .position(|way| part(way).is_none_or(|nth| !is_main[nth]));
        ways.into_iter()
            .flatten()
            .for_each(|[x, y]| floor.fill(y, x..x + 1));
        (floor, is_joined, boxed_in)
    };
    let clearance = outline.widths.clearance();
    let (floor, is_joined, boxed_in) = try_with(clearance);
    // A flag on a wall is refused later, by name.
    if is_joined || ends.len() < 2 || !ends.iter().all(|&end| bare.has(end)) {
        return Ok(floor);
    }
    if let (narrow, true, _) = try_with(clearance.div_ceil(2)) {
        return Ok(narrow);
    }
    ensure!(
        !try_with(0).1,
        "the only way through is by a crack far narrower than the corridors, which may be a flaw in the picture: widen it or close it"
    );
    if let Some(nth) = boxed_in {
        let (role, [x, y]) = (["start", "goal"][nth], ends[nth]);
        bail!(
            "the {role} at pixel {x},{y} is shut in, perhaps by a label or a blur: give --{role} as a pixel of the open corridor beside it"
        );
    }
    ensure!(
        is_clean && !is_parted_by_a_hair(outline, ink, ends),
        "no way through was found, but a shadow, a blur or a stray line may hide one: use a clearer picture"
    );
    Ok(floor)
}

/// Whether only lines far thinner than the walls, such as a pencil's, keep the start from a goal.
fn is_parted_by_a_hair(outline: &Outline, ink: &Bitmap, ends: &[Pixel]) -> bool {
    let reach = (outline.widths.wall / 5.0) as usize;
    let bold = ink.shrunk(reach).grown(reach);
    let parts = Patches::of(outline.inside.clone().without(&bold), Joins::Sides);
    ends[1..]
        .iter()
        .any(|&end| parts.at(end) == parts.at(ends[0]))
}

/// The pixels of `bare` from the nearest of `floor` back to `end`; only `end` if that takes more
/// than `most` steps.
fn way_to(floor: &Bitmap, end: Pixel, bare: &Bitmap, most: usize) -> Vec<Pixel> {
    let (mut came_from, mut queue) = (HashMap::from([(end, None)]), VecDeque::from([(end, 0)]));
    while let Some((pixel @ [x, y], steps)) = queue.pop_front() {
        if floor.has(pixel) {
            return std::iter::successors(Some(pixel), |pixel| came_from[pixel]).collect();
        }
        for next in [
            [x + 1, y],
            [x, y + 1],
            [x.wrapping_sub(1), y],
            [x, y.wrapping_sub(1)],
        ] {
            if steps < most && bare.has(pixel) && bare.has(next) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(pixel));
                queue.push_back((next, steps + 1));
            }
        }
    }
    Vec::from_iter(bare.has(end).then_some(end))
}

fn tiles(floor: &Bitmap) -> Result<Tiles<Vec<u8>>> {
    let grid: Square = limits::square(floor.width as u64, floor.height as u64)?;
    let mut tiles = Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?;
    floor
        .inverse()
        .pixels()
        .try_for_each(|pixel| tiles.set_blocked(tile(pixel), true))?;
    Ok(tiles)
}

fn tile([x, y]: Pixel) -> Cell {
    Cell::new(x as u16, y as u16)
}

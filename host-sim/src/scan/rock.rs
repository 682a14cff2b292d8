//! A dungeon: a dark rectangle of rock with rooms dug in it. Neither its rock nor its rooms have a
//! usual width, so its tiles are told from where their edges lie.

use std::iter::once;

use anyhow::Result;
use hedgerow_core::level::Room;
use hedgerow_core::terrain::Body;
use hedgerow_core::{Cell, Graph, GridKind, Tiles};

use super::bitmap::Bitmap;
use super::lattice::Lattice;
use super::outline::{Border, Outline, Widths};
use super::patches::{Bounds, Joins, Patch, Patches};
use super::tiles::{self, Paper};

const LEAST_PITCH: f64 = 3.5;

pub struct Dungeon {
    pub outline: Outline,
    pub lattice: Lattice,
    pub tiles: Tiles<Vec<u8>>,
}

/// The start's mark.
#[derive(Clone, Copy)]
pub struct Marker {
    pub width: f64,
    /// Hedgerow's own nearly fills a tile.
    pub is_ours: bool,
}

pub fn find(dark: &Bitmap, marker: Option<Marker>) -> Result<Option<Dungeon>> {
    if dark.shrunk(LEAST_PITCH as usize).pixels().next().is_none() {
        return Ok(None);
    }
    let patches = Patches::of(dark.clone(), Joins::Corners);
    let is_clear = |patch: &Patch| !patch.bounds.touches_the_edge(dark.size());
    if let Some(dungeon) = among(&patches, &is_clear, marker)? {
        return Ok(Some(dungeon));
    }
    // What reaches the picture's edge may be a desk round a page, or a page round light walls.
    let is_likely = |dungeon: &Dungeon| {
        dungeon.lattice.pitch() >= 2.0 * LEAST_PITCH
            && Body::new(&dungeon.tiles, 2).cells().next().is_some()
            && !has_a_margin(&dungeon.tiles)
    };
    match dark.has([0, 0]) {
        true => Ok(among(&patches, &|_| true, marker)?.filter(is_likely)),
        false => Ok(None),
    }
}

/// Whether floor goes all round the rest, in a rectangle.
fn has_a_margin(tiles: &Tiles<Vec<u8>>) -> bool {
    let corners = tiles.cells().next().zip(tiles.cells().last());
    corners.is_some_and(|(first, last)| {
        let is_on_rim = |tile: &Cell| {
            [first.x(), last.x()].contains(&tile.x()) || [first.y(), last.y()].contains(&tile.y())
        };
        let page = Room::between(first, last);
        tiles.cells().all(|tile| page.contains(tile))
            && page
                .cells()
                .filter(is_on_rim)
                .all(|tile| tiles.contains(tile))
    })
}

fn among(
    patches: &Patches,
    may_be_rock: &dyn Fn(&Patch) -> bool,
    marker: Option<Marker>,
) -> Result<Option<Dungeon>> {
    // An island may outweigh the border.
    let areas = patches
        .all
        .iter()
        .filter(|patch| may_be_rock(patch))
        .map(|patch| patch.area);
    let least = areas.max().unwrap_or(0) / 16;
    let frame =
        patches.select(|nth| may_be_rock(&patches.all[nth]) && patches.all[nth].area > least);
    let Some(bounds) = Bounds::of(&frame) else {
        return Ok(None);
    };
    let edges = edges(&frame, bounds);
    let ours = marker.filter(|marker| marker.is_ours);
    let by_marker = ours.and_then(|marker| coarsest(&edges, bounds, Some(marker.width)));
    let Some(lattice) = by_marker.or_else(|| coarsest(&edges, bounds, None)) else {
        return Ok(None);
    };

    // What is smaller than a tile is a letter, or a dot of a path.
    let pitch = lattice.pitch();
    let inside = frame.enclosed(0);
    let is_small = |patch: &Patch| f64::from(patch.area) < 0.5 * pitch * pitch;
    let rock = patches.select(|nth| !is_small(&patches.all[nth]));
    let is_letter = |patch: &Patch| {
        patch.is_curly()
            && bounds.overhang(patch.bounds) < 0.0
            && (0.3 * pitch..pitch).contains(&patch.bounds.extent())
    };
    let is_marked = marker.is_some_and(|marker| (0.25..1.1).contains(&(marker.width / pitch)))
        || patches.all.iter().any(is_letter);
    let rock = Patches::of(rock.and(&inside), Joins::Corners);
    let tiles = tiles::read(&rock.bitmap, &lattice, Paper::Plain)?;
    let tiles = tiles.filter(|tiles| is_shut(tiles) && (is_marked || is_dug(tiles)));
    let widths = Widths {
        wall: pitch,
        corridor: pitch,
    };
    Ok(tiles.and_then(|tiles| {
        Some(Dungeon {
            outline: Outline::new(&rock, inside, widths, Border::Wall)?,
            lattice,
            tiles,
        })
    }))
}

fn coarsest(edges: &[Vec<usize>; 2], bounds: Bounds, marker: Option<f64>) -> Option<Lattice> {
    // A line round the map may widen it by a tenth of a tile, or by a pixel.
    let extent = bounds.extent();
    let pitches = |tiles: f64| {
        [
            extent / (tiles + 0.1),
            (extent - 1.0) / tiles,
            extent / tiles,
        ]
    };
    let mut fitting = (3..)
        .map(f64::from)
        .take_while(|tiles| extent / tiles >= LEAST_PITCH)
        .flat_map(pitches)
        .filter(|pitch| marker.is_none_or(|width| (0.9 * width..1.7 * width + 2.0).contains(pitch)))
        .filter_map(|pitch| lattice_through(edges, bounds, pitch));
    let first = fitting.next()?;
    // The few edges of a lone room fit several pitches. The closest fit is the likeliest, or a whole one.
    let doubt = |(lattice, error): &(Lattice, f64)| {
        let is_whole = (lattice.pitch() - lattice.pitch().round()).abs() < 1e-6;
        error - if is_whole { 0.3 } else { 0.0 }
    };
    let near = fitting.take_while(|(other, _)| other.pitch() > 0.8 * first.0.pitch());
    let best = once(first)
        .chain(near)
        .min_by(|a, b| doubt(a).total_cmp(&doubt(b)));
    best.map(|(lattice, _)| lattice)
}

/// For each axis, the length of the rock's edges that lie before each pixel, within `bounds`.
fn edges(rock: &Bitmap, bounds: Bounds) -> [Vec<usize>; 2] {
    let [mut upright, mut level] = rock.size().map(|side| vec![0; side + 1]);
    let mut above = Vec::new();
    for y in bounds.span(1) {
        let runs = Vec::from_iter(rock.runs(y));
        let mut ends = Vec::from_iter(runs.iter().flat_map(|run| [run.start, run.end]));
        ends.iter().for_each(|&x| upright[x] += 1);
        // Each end of a run in either row begins or ends a stretch in which they differ.
        std::mem::swap(&mut ends, &mut above);
        ends.extend(&above);
        ends.sort_unstable();
        level[y] = ends.chunks(2).map(|pair| pair[1] - pair[0]).sum();
    }
    let mut edges = [upright, level];
    for (axis, lengths) in edges.iter_mut().enumerate() {
        let span = bounds.span(axis);
        lengths[..span.start + 2].fill(0);
        lengths[span.end - 1..].fill(0);
    }
    edges
}

/// The square tiles of this `pitch` that fill `bounds`, if nearly all `edges` lie between them,
/// and the pixels by which they miss on average.
fn lattice_through(edges: &[Vec<usize>; 2], bounds: Bounds, pitch: f64) -> Option<(Lattice, f64)> {
    let slack = 0.03 * pitch + 0.9;
    let counts = bounds.sides().map(|side| (side / pitch).round());
    let origin = [0, 1].map(|axis| bounds.middle()[axis] - counts[axis] * pitch / 2.0);
    let error = |axis: usize| {
        if (origin[axis] - f64::from(bounds.low[axis])).abs() > 2.0 * slack {
            return None;
        }
        let (mut all, mut astray, mut errors) = (0, 0, 0.0);
        for at in bounds.span(axis) {
            let (length, tiles) = (edges[axis][at], (at as f64 - origin[axis]) / pitch);
            let error = (tiles - tiles.round()).abs() * pitch;
            all += length;
            astray += if error > slack { length } else { 0 };
            errors += error * length as f64;
        }
        (20 * astray < all).then(|| errors / all as f64)
    };
    let error = error(1)?.midpoint(error(0)?);
    let size = counts.map(|count| count as usize);
    Some((
        Lattice::new(GridKind::Square, size, origin, [pitch; 2])?,
        error,
    ))
}

fn is_shut(tiles: &Tiles<Vec<u8>>) -> bool {
    let is_inner = |place: u16, length: u16| (1..length - 1).contains(&place);
    (tiles.cells())
        .all(|tile| is_inner(tile.x(), tiles.columns()) && is_inner(tile.y(), tiles.rows()))
}

/// Whether some rock is thick, and the tiles are not just as small as a thin wall or border.
/// Then all else would be wide, or walls and corridors would take turns.
fn is_dug(tiles: &Tiles<Vec<u8>>) -> bool {
    let frame = tiles.grid();
    let is_rock = |x, y| frame.contains(Cell::new(x, y)) && !tiles.contains(Cell::new(x, y));
    let is_thick = |tile: Cell| {
        let (x, y) = (tile.x(), tile.y());
        is_rock(x, y) && is_rock(x + 1, y) && is_rock(x, y + 1) && is_rock(x + 1, y + 1)
    };
    let (columns, rows) = (frame.columns(), frame.rows());
    let across = (1..columns).filter(|&x| (0..rows).any(|y| is_rock(x, y) != is_rock(x - 1, y)));
    let down = (1..rows).filter(|&y| (0..columns).any(|x| is_rock(x, y) != is_rock(x, y - 1)));
    let widths = [widths(across), widths(down)];
    let take_turns = |widths: &Vec<u16>| {
        widths.len() > 2
            && widths[0] != widths[1]
            && widths.windows(3).all(|three| three[0] == three[2])
    };
    frame.cells().any(is_thick)
        && widths.iter().flatten().any(|&width| width <= 3)
        && !widths.iter().all(take_turns)
}

fn widths(edges: impl Iterator<Item = u16>) -> Vec<u16> {
    let edges = Vec::from_iter(edges);
    edges.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

//! Trying lattices on a maze, until one explains its walls.

use std::ops::RangeInclusive;

use anyhow::Result;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Graph, Grid, GridKind, Tiles};

use super::bitmap::{Bitmap, middle_of};
use super::cells::{Sides, Survey};
use super::inset;
use super::lattice::{self, Lattice};
use super::outline::Widths;
use super::patches::Bounds;
use super::projection::{self, Projection, distance};
use super::ruling::{self, Profile};
use super::tiles::{self, Paper};
use super::tones::Hue;
use super::{MOST_MURK, Scan};
use crate::picture::Xy;
use crate::puzzle::slots;

/// What a lattice makes of the walls.
pub enum Fit {
    Cells(Sides),
    Tiles(Tiles<Vec<u8>>, Paper),
}

/// The lattice that explains the walls, if one does.
pub fn find(scan: &Scan<'_>) -> Result<Option<(Lattice, Fit)>> {
    let (picture, marks) = (scan.picture, Vec::<Xy>::from_iter(scan.marks.middles()));
    let survey = Survey::new(
        &scan.outline,
        &picture.paint.all,
        picture.paper.as_ref(),
        &marks,
    );
    // A box or two among other ink are a diagram, and a few slanting sides among colours are a scene.
    let is_much = |(lattice, _): &(Lattice, Fit)| {
        let is_alone = 2 * scan.outline.perimeter > picture.ink.perimeter();
        let is_plain = || lattice.grid.kind() == GridKind::Square || scan.murk() < MOST_MURK;
        slots(&lattice.grid) > 12 || picture.is_ours || (is_alone && is_plain())
    };
    let found = coarsest(scan, &survey)?.filter(is_much);
    if let Some((_, Fit::Cells(fine))) = &found
        && !picture.is_ours
        && let Some(sides) = inset::widened(fine)
    {
        return Ok(Some((sides.lattice, Fit::Cells(sides))));
    }
    if let Some((lattice, Fit::Cells(sides))) = &found
        && lattice.grid.kind() != GridKind::Polar
        && (sides.is_shaped() || picture.paper.is_some())
    {
        let size = picture.grey.size().map(|side| side as f64);
        for lattice in lattice::whole_frames(lattice, size, scan.outline.widths.wall) {
            if let Some(sides) = survey.sides(lattice)?.filter(Sides::is_shaped) {
                return Ok(Some((lattice, Fit::Cells(sides))));
            }
        }
    }
    Ok(found)
}

/// The coarsest that fits: upright, or else of squares that are seen at an angle.
fn coarsest(scan: &Scan<'_>, survey: &Survey<'_>) -> Result<Option<(Lattice, Fit)>> {
    let outline = &scan.outline;
    if let Some(found) = squares(scan, survey, [&outline.walls, &outline.ink], None)? {
        return Ok(Some(found));
    }
    let room = |lattice: &Lattice| {
        lattice.pitch() * f64::from(lattice.grid.kind().geometry().breadth) / f64::from(Spot::CELL)
            - outline.widths.wall
    };
    // Hexagons that lie on their sides would fit small triangles.
    let least_room = |lattice: &Lattice| match slots(&lattice.grid) {
        ..200 => 0.0,
        _ => 0.42 * outline.widths.corridor - outline.widths.wall / 2.0,
    };
    for lattice in lattice::shaped(outline)
        .into_iter()
        .filter(|lattice| rooms(scan, least_room(lattice)).contains(&room(lattice)))
    {
        if let Some(sides) = survey.sides(lattice)? {
            return Ok(Some((lattice, Fit::Cells(sides))));
        }
    }
    let Some(corners @ [a, b, c, d]) = projection::quadrilateral(projection::hull(&outline.walls))
    else {
        return Ok(None);
    };
    let size = [
        distance(a, b).max(distance(d, c)),
        distance(a, d).max(distance(b, c)),
    ]
    .map(f64::round);
    let view = Projection::onto(size, corners);
    let straightened = Bitmap::from_fn(size.map(|side| side as usize), |pixel| {
        outline.walls.covers(view.of(middle_of(pixel)))
    });
    squares(scan, survey, [&straightened; 2], Some(view))
}

/// `walls` and `ink` are the maze as it looks from straight above, and any `view` puts it back.
fn squares(
    scan: &Scan<'_>,
    survey: &Survey<'_>,
    [walls, ink]: [&Bitmap; 2],
    view: Option<Projection>,
) -> Result<Option<(Lattice, Fit)>> {
    let (Some(bounds), Some(ink_bounds)) = (Bounds::of(walls), Bounds::of(ink)) else {
        return Ok(None);
    };
    let Widths { wall, corridor } = Widths::of(walls, bounds);
    let lattices = |ink: &Bitmap, bounds, thickness: f64, least_room: f64| {
        let rooms = rooms(scan, least_room);
        let all = ruling::squares(&Profile::both(ink, bounds), thickness).into_iter();
        let all = all.filter(move |lattice| rooms.contains(&(lattice.pitch() - thickness)));
        all.map(move |lattice| Lattice {
            projection: view.map_or(lattice.projection, |view| view.after(lattice.projection)),
            ..lattice
        })
    };
    let as_tiles = |lattice: Lattice, paper| {
        // Squares may have writing in them.
        let ink = if paper == Paper::Squared {
            &scan.outline.walls
        } else {
            scan.tile_ink()
        };
        let tiles = tiles::read(ink, &lattice, paper)?;
        anyhow::Ok(tiles.map(|tiles| (lattice, Fit::Tiles(tiles, paper))))
    };
    let in_tiles = || {
        // Any picture is made of tiles, if they are small enough.
        let least = (0.7 * wall.min(corridor)).max(corridor / 4.0).min(8.0);
        // Tiles of a pixel or two cannot be checked, so they need a picture that is sharp and straight.
        let (ink, least) = match view {
            None if scan.murk() < 0.1 => (scan.tile_ink(), least),
            None => (scan.tile_ink(), least.max(3.0)),
            Some(_) => (ink, (0.7 * corridor).max(4.0)),
        };
        let mut all: Vec<Lattice> = lattices(ink, ink_bounds, 0.0, least)
            .filter(could_be_tiles)
            .collect();
        all.sort_by_key(|lattice| {
            !lattice.pitches().into_iter().all(is_whole) || lattice.pitch() < wall.min(corridor)
        });
        all.into_iter()
            .find_map(|lattice| as_tiles(lattice, Paper::Plain).transpose())
    };
    let in_cells = || {
        let as_cells = |lattice| {
            if scan.outline.wholeness < 0.25
                && let Some(found) = as_tiles(lattice, Paper::Squared)?
            {
                return Ok(Some(found));
            }
            let Some(sides) = survey.sides(lattice)? else {
                return anyhow::Ok(None);
            };
            // A chart's frame is a box too. Only a clean drawing is a maze with no wall inside.
            let is_no_maze =
                scan.outline.is_in_crumbs() || (!sides.has_inner_walls() && scan.murk() > 0.1);
            if is_no_maze && !scan.picture.is_ours {
                return Ok(None);
            }
            // Solid squares within a thin border are tiles.
            let has_blocks = lattice
                .grid
                .cells()
                .any(|cell| scan.outline.walls.covers(lattice.center(cell)));
            let tiles = if has_blocks {
                as_tiles(lattice, Paper::Plain)?
            } else {
                None
            };
            let is_squared_paper = has_blocks && scan.outline.wholeness < 0.25;
            Ok(tiles.or((!is_squared_paper).then_some((lattice, Fit::Cells(sides)))))
        };
        lattices(walls, bounds, wall, 0.3 * corridor)
            .find_map(|lattice| as_cells(lattice).transpose())
    };
    // Walls as thick as corridors fit both ways, and are then counted as tiles.
    let is_tiled =
        |room: f64| (wall - room).abs() <= (0.15 * room).max((wall - 2.0).clamp(0.0, 2.0));
    // So are corridors of one pixel, which a lattice of thick walls could miss.
    if is_tiled(corridor) || corridor <= 1.0 {
        return in_tiles().or_else(in_cells).transpose();
    }
    match in_cells().transpose()? {
        Some(cells) if !is_tiled(cells.0.pitch() - wall) => Ok(Some(cells)),
        cells => Ok(in_tiles().transpose()?.or(cells)),
    }
}

/// A few large tiles would fit a small map by chance if they could be oblong, and tiny ones if
/// they could be parts of pixels.
fn could_be_tiles(lattice: &Lattice) -> bool {
    let pitches = lattice.pitches();
    let is_square = (pitches[0] / pitches[1] - 1.0).abs() < 0.08
        || lattice.grid.columns().min(lattice.grid.rows()) > 12;
    is_square
        && pitches
            .iter()
            .all(|pitch| *pitch >= 3.0 || is_whole(*pitch))
}

fn is_whole(pitch: f64) -> bool {
    (pitch - pitch.round()).abs() < 1e-6
}

/// How wide a cell's floor may be. Hedgerow's own start nearly fills one, which shows the size of
/// a maze that has too few walls to.
fn rooms(scan: &Scan<'_>, least: f64) -> RangeInclusive<f64> {
    let start = scan
        .marks
        .spots
        .iter()
        .find(|(hue, _)| *hue == Hue::Blue && scan.picture.is_ours);
    match start
        .map(|(_, spots)| spots[0])
        .filter(|disc| scan.picture.paint.spots.covers(disc.middle()))
    {
        Some(disc) => 0.7 * disc.extent()..=1.4 * disc.extent() + 2.0,
        None => least..=f64::MAX,
    }
}

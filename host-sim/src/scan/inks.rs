//! What may be the walls' ink, given the pixels of one main colour.

use super::bitmap::Bitmap;
use super::outline::Widths;
use super::paint::Paint;
use super::patches::{Bounds, Joins, Patch, Patches};

const FRINGE: usize = 2;

/// The readings of `shade` that are worth a look, the likeliest first. `ground` is a page of a
/// third colour.
pub fn of(shade: &Bitmap, paint: &Paint, ground: Option<&Bitmap>) -> impl Iterator<Item = Patches> {
    let plain = shade.clone().without(&paint.spots);
    let likely = [with_coloured_walls(&plain, paint), Some(plain)];
    let last = ground
        .into_iter()
        .filter_map(|ground| without_ground(&shade.clone().without(&paint.spots), ground));
    let inks = likely.into_iter().flatten().chain(last);
    inks.map(|ink| solid(without_seams(ink, paint)))
}

/// `ink` without the page, if that changes it and leaves more than scraps.
fn without_ground(ink: &Bitmap, ground: &Bitmap) -> Option<Bitmap> {
    // The ground's soft edge would make a wall of its own.
    let firm = ink.clone().without(&ground.grown(FRINGE)).grown(FRINGE);
    let rest = ink.clone().without(ground).and(&firm);
    (rest.count() < ink.count() && 2 * rest.rim().count() > ink.rim().count()).then_some(rest)
}

/// Walls that are drawn as outlines, or as squares with lines between them, made solid.
fn solid(ink: Patches) -> Patches {
    let made_solid = joined_squares(&ink).or_else(|| filled_outlines(&ink));
    made_solid.map_or(ink, |solid| Patches::of(solid, Joins::Corners))
}

fn joined_squares(ink: &Patches) -> Option<Bitmap> {
    let is_square = |patch: &&Patch| patch.density() > 0.85 && patch.bounds.extent() >= 6.0;
    let squares: Vec<&Patch> = ink.all.iter().filter(is_square).collect();
    let perimeter: u64 = squares.iter().map(|patch| u64::from(patch.perimeter)).sum();
    let side = squares.get(squares.len() / 2)?.bounds.extent();
    if squares.len() < 12 || 2 * perimeter < ink.perimeter() {
        return None;
    }
    let reach = (side / 10.0).ceil() as usize;
    Some(ink.bitmap.grown(reach).shrunk(reach))
}

/// Each line of an outline has a narrow hollow on one side, and a wider corridor on the other.
fn filled_outlines(ink: &Patches) -> Option<Bitmap> {
    let whole = ink.perimeter();
    let is_long = |patch: &&Patch| 8 * u64::from(patch.perimeter) > whole && !patch.is_plain();
    ink.all.iter().filter(is_long).find(|line| line.holes > 0)?;
    let floor = Patches::of(ink.bitmap.inverse(), Joins::Sides);
    let thinnest = floor.all.iter().filter(is_long).map(Patch::thickness);
    let thinnest = thinnest.reduce(f64::min)?;
    let is_hollow = |patch: &Patch| {
        patch.thickness() <= 1.3 * thinnest && !patch.bounds.touches_the_edge(ink.bitmap.size())
    };
    let hollows = floor.select(|nth| is_hollow(&floor.all[nth]));
    let filled = Patches::of(hollows.clone().or(&ink.bitmap), Joins::Corners);
    let [inner, outer] = [&floor, &filled].map(|all| all.perimeter_of(&hollows) as f64);
    let bounds = Bounds::of(&hollows)?;
    let is_outlined = 4.0 * inner > whole as f64
        && (0.9..1.3).contains(&(outer / inner))
        && (2.0 * Widths::of(&hollows, bounds).wall..bounds.extent() / 3.0)
            .contains(&Widths::of(&filled.bitmap, bounds).corridor);
    is_outlined.then_some(filled.bitmap)
}

/// The patches of `ink`, but for the grey that two colours blend to where they meet.
fn without_seams(ink: Bitmap, paint: &Paint) -> Patches {
    let patches = Patches::of(ink, Joins::Corners);
    let is_real = patches.meeting(
        &(paint.all.clone().without(&paint.floors))
            .grown(if patches.bitmap.width < 64 { 0 } else { 2 })
            .inverse(),
    );
    if is_real.contains(&false) && is_real.contains(&true) {
        Patches::of(patches.select(|nth| is_real[nth]), Joins::Corners)
    } else {
        patches
    }
}

/// `ink` with the coloured lines that touch it, if there are any. A drawn path seldom does.
fn with_coloured_walls(ink: &Bitmap, paint: &Paint) -> Option<Bitmap> {
    paint.lines.pixels().next()?;
    let lines = Patches::of(paint.lines.clone(), Joins::Corners);
    let touches = lines.meeting(&ink.grown(1));
    touches
        .contains(&true)
        .then(|| lines.select(|nth| touches[nth]).or(ink))
}

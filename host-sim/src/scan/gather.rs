//! Telling a maze's walls from the other ink in a picture: titles, frames, toolbars and desks.

use std::cmp::Reverse;

use super::bitmap::Bitmap;
use super::outline::{Border, Outline, Widths};
use super::patches::{Bounds, Joins, Patch, Patches};
use super::projection::filled_hull;

/// The patches of ink that are tried as a maze's main wall.
const MOST_SEEDS: usize = 4;
/// The times that a maze's hull may grow by the walls that reach into it.
const MOST_ROUNDS: usize = 4;
/// A gap may be twice this many corridors wide.
const GAP_REACH: f64 = 1.25;

/// Each way in which `ink` encloses some floor.
pub fn outlines(ink: &Patches) -> Vec<Outline> {
    let mut seeds: Vec<usize> = (0..ink.all.len()).collect();
    seeds.sort_by_key(|&nth| Reverse(ink.all[nth].perimeter));
    let longest = seeds.first().map_or(0, |&nth| ink.all[nth].perimeter);
    let (mut outlines, mut is_used) = (Vec::<Outline>::new(), vec![false; ink.all.len()]);
    let mut tries = 0..MOST_SEEDS;
    for seed in seeds
        .into_iter()
        .take_while(|&nth| 12 * u64::from(ink.all[nth].perimeter) >= longest.into())
    {
        if is_used[seed] || ink.all[seed].density() > 0.9 || tries.next().is_none() {
            continue;
        }
        let Some(outline) = Gathering::new(ink, seed).outline() else {
            continue;
        };
        if outline.border == Border::Wall {
            is_used
                .iter_mut()
                .zip(ink.meeting(&outline.inside))
                .for_each(|(is_used, is_in)| *is_used |= is_in);
            // The inner rings of a round maze may pass for a maze of their own.
            outlines.retain(|inner| {
                outline.gaps.len() > 2 || outline.bounds.overhang(inner.bounds) >= 0.0
            });
        }
        outlines.push(outline);
    }
    outlines
}

/// The search for the walls that go with one patch.
struct Gathering<'a> {
    ink: &'a Patches,
    seed: usize,
    /// As the seed alone has them.
    rough: Widths,
    /// In a tiny maze, its two letters or arrows are as long as its walls.
    glyphs: Vec<usize>,
}

impl<'a> Gathering<'a> {
    fn new(ink: &'a Patches, seed: usize) -> Self {
        // What lies in a broad page round it is a maze's floor, and no letter.
        let (main, size) = (&ink.all[seed], ink.bitmap.size());
        let is_stubby = |patch: &Patch| {
            patch.is_curly()
                && !(main.bounds.touches_the_edge(size)
                    && main.thickness() > 3.0 * patch.thickness())
                && patch.density() < 0.5
                && patch.bounds.extent() <= 16.0 * patch.thickness()
        };
        let mut glyphs: Vec<usize> = (0..ink.all.len())
            .filter(|&nth| nth != seed && is_stubby(&ink.all[nth]))
            .collect();
        if !matches!(glyphs[..], [a, b] if 2 * ink.all[a].area.abs_diff(ink.all[b].area) <= ink.all[a].area)
        {
            glyphs.clear();
        }
        Self {
            ink,
            seed,
            rough: Widths::of(&ink.select(|nth| nth == seed), ink.all[seed].bounds),
            glyphs,
        }
    }

    /// Walls interlock, so each reaches into the hull of the others. Only a stretch of the outer
    /// wall may not, and a maze that lacks it has too many gaps or a ring missing.
    fn outline(&self) -> Option<Outline> {
        let (all, main) = (&self.ink.all, &self.ink.all[self.seed]);
        let mut is_wall: Vec<bool> = (0..all.len()).map(|nth| nth == self.seed).collect();
        let (hull, near) = self.interlock(&mut is_wall);
        let inner = self.enclose(&is_wall, &hull);

        let touches = |patch: &Patch| patch.bounds.touches_the_edge(hull.size());
        let is_outer_wall = |nth: usize| {
            let patch = &all[nth];
            let is_frame =
                patch.holes > 0 && patch.is_plain() && patch.bounds.overhang(main.bounds) < 0.0;
            let is_alike = (0.5..2.5).contains(&(patch.thickness() / main.thickness()))
                && (touches(main) || !touches(patch) || patch.is_curly());
            near[nth] && !is_wall[nth] && self.is_long(nth) && is_alike && !is_frame
        };
        let outer: Vec<usize> = (0..all.len()).filter(|&nth| is_outer_wall(nth)).collect();
        let is_ring =
            |&nth: &usize| all[nth].bounds.overhang(main.bounds) < 0.0 && !touches(&all[nth]);
        let is_whole = inner
            .as_ref()
            .is_some_and(|inner| matches!(inner.gaps.len(), 0 | 2));
        if outer.is_empty()
            || (is_whole
                && !outer.iter().any(is_ring)
                && all[outer[0]].perimeter < main.perimeter / 2
                && main.is_curly())
        {
            return inner;
        }
        outer.into_iter().for_each(|nth| is_wall[nth] = true);
        let (hull, _) = self.interlock(&mut is_wall);
        self.enclose(&is_wall, &hull).or(inner)
    }

    fn is_long(&self, nth: usize) -> bool {
        let (extent, whole) = (
            self.ink.all[nth].bounds.extent(),
            self.ink.all[self.seed].bounds.extent(),
        );
        (4.0 * extent >= whole || extent > 6.0 * self.rough.corridor) && !self.glyphs.contains(&nth)
    }

    /// Adds the long patches that reach into the walls' hull. Gives that hull, and which patches are near it.
    fn interlock(&self, is_wall: &mut [bool]) -> (Bitmap, Vec<bool>) {
        let mut hull = filled_hull(&self.ink.select(|nth| is_wall[nth]));
        for _ in 0..MOST_ROUNDS {
            let meets = self.ink.meeting(&hull);
            let found: Vec<usize> = (0..meets.len())
                .filter(|&nth| meets[nth] && !is_wall[nth] && self.is_long(nth))
                .collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|nth| is_wall[nth] = true);
            hull = filled_hull(&self.ink.select(|nth| is_wall[nth]));
        }
        let near = self
            .ink
            .meeting(&hull.grown((1.2 * self.rough.corridor + self.rough.wall) as usize));
        (hull, near)
    }

    /// The maze that the long walls make, with the shorter ones in their `hull`.
    fn enclose(&self, is_long: &[bool], hull: &Bitmap) -> Option<Outline> {
        let (ink, rough, bounds) = (self.ink, self.rough, Bounds::of(hull)?);
        let meets = ink.meeting(&hull.grown(rough.wall as usize / 2));
        let is_within = |nth: usize| {
            meets[nth]
                && !self.glyphs.contains(&nth)
                && bounds.overhang(ink.all[nth].bounds) <= rough.wall / 2.0
        };
        // The dots of a path would make the corridors seem narrow.
        let is_island = |patch: &Patch| {
            patch.density() < 0.5
                || (rough.wall > rough.corridor / 4.0 && patch.bounds.extent() >= 0.9 * rough.wall)
        };
        let widths = Widths::of(
            &ink.select(|nth| is_long[nth] || (is_within(nth) && is_island(&ink.all[nth]))),
            bounds,
        );

        let walls = ink.select(|nth| {
            is_long[nth] || (is_within(nth) && ink.all[nth].bounds.extent() > widths.corridor)
        });
        let reach = (GAP_REACH * widths.corridor)
            .min(bounds.sides()[0])
            .min(bounds.sides()[1]);
        let enclosures = Patches::of(walls.enclosed(reach.ceil() as usize), Joins::Corners);
        let own = enclosures.at(ink.pixels(self.seed).next()?)?;

        let long = || {
            (0..is_long.len())
                .filter(|&nth| is_long[nth])
                .map(|nth| &ink.all[nth])
        };
        let is_surround = |outer: &Patch| {
            let is_ground = outer.bounds.touches_the_edge(hull.size())
                && (outer.is_plain() || outer.thickness() > 2.0 * widths.wall);
            let holds_a_maze = || {
                long().any(|inner| {
                    !inner.bounds.touches_the_edge(hull.size())
                        && 2 * inner.perimeter > outer.perimeter
                })
            };
            (is_ground && holds_a_maze())
                || (outer.holes > 0
                    && outer.is_plain()
                    && long().any(|inner| outer.bounds.overhang(inner.bounds) < 0.0))
        };
        let border = if is_surround(&ink.all[self.seed]) {
            Border::Loop
        } else {
            Border::Wall
        };
        let mut outline = Outline::new(ink, enclosures.select(|nth| nth == own), widths, border)?;
        // A frame has no way in and out, and a desk is broader than a wall.
        if outline.gaps.len() == 2
            && outline.wholeness > 0.95
            && ink.all[self.seed].thickness() <= 1.2 * widths.wall
        {
            outline.border = Border::Wall;
        }
        Some(outline)
    }
}

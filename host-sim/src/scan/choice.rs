//! Which colour is wall, and which of the outlines that it makes is the maze.

use anyhow::{Result, bail, ensure};

use super::bitmap::Bitmap;
use super::outline::{self, Border, Outline};
use super::paint::Paint;
use super::patches::Bounds;
use super::projection::filled_hull;
use super::{gather, inks};

/// The maze, as far as can be told without a lattice.
pub struct Choice {
    pub outline: Outline,
    /// The same with a loop round it, which was taken for a frame.
    pub framed: Option<Outline>,
    /// All the ink of the walls' colour.
    pub ink: Bitmap,
}

/// Whether the walls are dark, for each shade that they may be.
pub fn shades(named: Option<&str>) -> Result<&'static [bool]> {
    Ok(match named.map(str::to_lowercase).as_deref() {
        None => &[true, false],
        Some("dark" | "black") => &[true],
        Some("light" | "white") => &[false],
        Some(_) => bail!("for a picture, --wall is `dark` or `light`"),
    })
}

/// The outline that is most like a maze's. `named` is the walls' shade, if a flag gives it.
pub fn choose(
    dark: &Bitmap,
    light: &Bitmap,
    ground: Option<&Bitmap>,
    paint: &Paint,
    named: Option<&str>,
) -> Result<Option<Choice>> {
    let mut best: Option<(Rank, Choice)> = None;
    for &is_dark in shades(named)? {
        for patches in inks::of(if is_dark { dark } else { light }, paint, ground) {
            let mut outlines = gather::outlines(&patches);
            // A light margin from which no wall branches is only the page.
            let is_page = |nth: usize| patches.all[nth].holes > 0 && patches.all[nth].is_plain();
            if !is_dark && named.is_none() && patches.at([0, 0]).is_some_and(is_page) {
                outlines.retain(|outline| !outline.bounds.touches_the_edge(light.size()));
            }
            let (all, ink) = (patches.perimeter(), patches.bitmap);
            outlines.extend(outline::up_to_the_edge(&ink));
            let rank = |outline: &Outline| {
                Rank::of(
                    outline,
                    all,
                    is_dark || named.is_some(),
                    paint.spots_near(outline).is_ok_and(|marks| marks.len() > 1),
                )
            };
            outlines.retain(|outline| rank(outline).is_some());
            // A toolbar lies along the edge, clear of a larger maze.
            let clear: Vec<_> = (outlines.iter())
                .filter(|outline| !outline.bounds.touches_the_edge(ink.size()))
                .map(|outline| (outline.bounds, outline.perimeter))
                .collect();
            outlines.retain(|bar| {
                let outweighs = |&(bounds, perimeter): &(Bounds, u64)| {
                    bounds.distance(bar.bounds) > 0.0 && perimeter > bar.perimeter
                };
                !(bar.bounds.touches_the_edge(ink.size()) && clear.iter().any(outweighs))
            });
            // Whatever else speaks for a loop, it is a frame if a maze with its own wall lies in it.
            let is_a_maze = |inner: &&Outline| {
                inner.border == Border::Wall && inner.gaps.len() <= 2 && 2 * inner.perimeter > all
            };
            let maze = outlines.iter().find(is_a_maze).map(|maze| maze.bounds);
            outlines.sort_by_cached_key(|outline| {
                let is_frame = outline.border == Border::Loop
                    && maze.is_some_and(|maze| outline.bounds.overhang(maze) < 0.0);
                (!is_frame, rank(outline), outline.perimeter)
            });
            let Some((rank, outline)) = outlines
                .pop()
                .and_then(|outline| Some((rank(&outline)?, outline)))
            else {
                continue;
            };
            // The floor of a map with no border may pass for a wall, but then it leaves a mark out.
            let leaves_a_mark_out = || {
                let mut spots = paint
                    .spots_near(&outline)
                    .into_iter()
                    .flatten()
                    .flat_map(|(_, spots)| spots);
                !is_dark && spots.any(|spot| outline.bounds.distance(spot) >= 0.0)
            };
            let is_no_worse = |(best, _): &(Rank, _)| {
                // Light corridors in a dark block would pass for walls, but they ring no one floor.
                let is_dug = best.enclosure == Enclosure::Shut && best.has_one_floor;
                *best >= rank
                    || (best.enclosure == Enclosure::ByTheEdge && leaves_a_mark_out())
                    || (is_dug && !is_dark && !rank.has_one_floor && !has_an_outer_wall(&outline))
            };
            if best.as_ref().is_some_and(is_no_worse) {
                continue;
            }
            let is_another = |other: &Outline| {
                other.bounds.distance(outline.bounds) > 0.0
                    && 2 * other.perimeter > outline.perimeter
                    && other.gaps.len() == outline.gaps.len()
                    && other.wholeness >= 0.75
            };
            ensure!(
                rank.enclosure != Enclosure::WithEnds || !outlines.iter().any(is_another),
                "the picture holds several mazes: crop it to one"
            );
            let framed = outlines.into_iter().find(|other| {
                other.border == Border::Loop
                    && 3 * outline.perimeter < 2 * other.perimeter
                    && other.bounds.overhang(outline.bounds) < 0.0
            });
            let choice = Choice {
                outline,
                framed,
                ink,
            };
            if rank == Rank::BEST {
                return Ok(Some(choice));
            }
            best = Some((rank, choice));
        }
    }
    Ok(best.map(|(_, choice)| choice))
}

/// Whether walls run along most of the convex hull.
fn has_an_outer_wall(outline: &Outline) -> bool {
    let rim = filled_hull(&outline.walls).rim();
    let walled = outline.walls.grown(outline.widths.clearance()).and(&rim);
    3 * walled.count() >= 2 * rim.count()
}

/// The signs of a maze, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Grid lines would cut the floor into crumbs.
    has_a_floor: bool,
    /// Thin walls that are nearly shut. The floor between them could be no such thing.
    is_drawn_in_lines: bool,
    has_slim_walls: bool,
    enclosure: Enclosure,
    has_its_own_wall: bool,
    has_whole_floor: bool,
    has_one_floor: bool,
    is_customary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Enclosure {
    ManyGaps,
    ByTheEdge,
    OneGap,
    Shut,
    /// Two gaps, or none and two marks.
    WithEnds,
}

impl Rank {
    const BEST: Self = Self {
        has_a_floor: true,
        is_drawn_in_lines: true,
        has_slim_walls: true,
        enclosure: Enclosure::WithEnds,
        has_whole_floor: true,
        has_its_own_wall: true,
        has_one_floor: true,
        is_customary: true,
    };

    /// `None` if it is a scrap of `all` the ink's perimeter, or only the light page round a maze.
    fn of(outline: &Outline, all: u64, is_customary: bool, is_marked: bool) -> Option<Self> {
        let (wall, corridor) = (outline.widths.wall, outline.widths.corridor);
        let has_a_margin = || {
            Bounds::of(&outline.floor)
                .is_some_and(|floor| outline.bounds.overhang(floor) < -2.5 * wall)
        };
        let is_shut_by_the_page = outline.gaps.is_empty()
            && match (
                outline.bounds.touches_the_edge(outline.ink.size()),
                1.5 * wall > corridor,
            ) {
                (true, true) => true,
                // Hairlines are walls, even if a label joins them to the picture's edge.
                (true, false) => !is_marked && 8.0 * wall > corridor && has_a_margin(),
                // The page lies on a desk.
                (false, is_thick) => is_thick && has_a_margin(),
            };
        let enclosure = match outline.gaps.len() {
            _ if outline.border == Border::Edge => Enclosure::ByTheEdge,
            2 => Enclosure::WithEnds,
            0 | 1 if is_marked => Enclosure::WithEnds,
            0 => Enclosure::Shut,
            1 => Enclosure::OneGap,
            _ if outline.wholeness < 0.5 => return None,
            _ => Enclosure::ManyGaps,
        };
        (6 * outline.perimeter >= all && (is_customary || !is_shut_by_the_page)).then_some(Self {
            has_a_floor: !outline.is_in_crumbs(),
            is_drawn_in_lines: 2.5 * wall <= corridor && enclosure >= Enclosure::OneGap,
            has_slim_walls: wall <= 1.6 * corridor,
            enclosure,
            has_whole_floor: outline.wholeness >= 0.75,
            has_its_own_wall: outline.border == Border::Wall,
            has_one_floor: outline.wholeness >= 0.95,
            is_customary,
        })
    }
}

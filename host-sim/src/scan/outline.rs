//! A maze in a picture: its walls, what they enclose, and their gaps.

use super::bitmap::{Bitmap, Pixel, middle_of};
use super::patches::{Bounds, Joins, Patches};
use super::projection::distance;

/// The rows, and the columns, in which walls and corridors are measured.
const SAMPLES: usize = 256;

/// How the maze is kept in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Wall,
    /// What lies round other ink, and is more often a frame or a desk than an outer wall.
    Loop,
    /// The picture's edge.
    Edge,
}

pub struct Outline {
    pub border: Border,
    /// The maze's ink, and the same without what is small enough to lie in a corridor.
    pub ink: Bitmap,
    pub walls: Bitmap,
    pub bounds: Bounds,
    /// The walls and all that they enclose.
    pub inside: Bitmap,
    /// The large parts of the floor.
    pub floor: Bitmap,
    pub widths: Widths,
    /// The middle of each gap in the outer wall.
    pub gaps: Vec<Pixel>,
    /// The share of the floor that is in its largest part.
    pub wholeness: f64,
    /// The length of the walls' sides.
    pub perimeter: u64,
}

/// The usual thickness of a wall, and width of a corridor.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub wall: f64,
    pub corridor: f64,
}

impl Widths {
    /// From the stretches of wall and floor that lines cross. Those along a corridor are long, so
    /// a short one is usual.
    pub fn of(walls: &Bitmap, bounds: Bounds) -> Self {
        let (mut stretches, mut outermost) = ([Vec::new(), Vec::new()], Vec::new());
        for axis in 0..2 {
            let lines = bounds.span(1 - axis);
            for line in lines.clone().step_by((lines.len() / SAMPLES) | 1) {
                let pixel = |along| {
                    if axis == 0 {
                        [along, line]
                    } else {
                        [line, along]
                    }
                };
                let is_wall: Vec<bool> = bounds
                    .span(axis)
                    .map(|along| walls.has(pixel(along)))
                    .collect();
                let runs: Vec<&[bool]> = is_wall.chunk_by(|a, b| a == b).collect();
                for (nth, run) in runs.iter().enumerate() {
                    if (1..runs.len() - 1).contains(&nth) {
                        stretches[usize::from(!run[0])].push(run.len());
                    } else if run[0] {
                        outermost.push(run.len());
                    }
                }
            }
        }
        // What runs along the picture's edge may be only the page's margin.
        if !bounds.touches_the_edge(walls.size()) || 4 * stretches[0].len() < outermost.len() {
            stretches[0].extend(outermost);
        }
        stretches
            .iter_mut()
            .for_each(|lengths| lengths.sort_unstable());
        let usual = |skipped: f64| {
            let [wall, corridor] = stretches.each_ref().map(|lengths| {
                let mut left = (skipped * lengths.iter().sum::<usize>() as f64) as usize;
                let is_skipped =
                    |length: &&usize| left.checked_sub(**length).map(|rest| left = rest).is_some();
                let lengths = &lengths[lengths.iter().take_while(is_skipped).count()..];
                lengths
                    .get(lengths.len() / 3)
                    .map_or(bounds.extent(), |&length| length as f64)
            });
            Self { wall, corridor }
        };
        // In a photograph, a line that grazes a ragged wall crosses it many times, but not for long.
        let (all, long) = (usual(0.0), usual(0.05));
        let is_ragged =
            all.corridor < bounds.extent() / 100.0 && long.corridor > 3.0 * all.corridor;
        if is_ragged { long } else { all }
    }

    /// How near to a wall a route may come. An opening of twice this is a crack in the ink.
    pub fn clearance(self) -> usize {
        ((self.corridor + 3.0) / 8.0) as usize
    }
}

/// The whole picture as a maze, if `ink` runs into its edges.
pub fn up_to_the_edge(ink: &Bitmap) -> Option<Outline> {
    let ([right, bottom], mut walled) = (ink.size().map(|side| side - 1), ink.clone());
    let sides = [
        [0, 0, right, 0],
        [0, bottom, right, bottom],
        [0, 0, 0, bottom],
        [right, 0, right, bottom],
    ];
    let (mut touched, mut bare) = (0, 0);
    for [left, top, right, bottom] in sides {
        let pixels = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
        let inked = pixels.clone().filter(|&pixel| ink.has(pixel)).count();
        touched += usize::from(inked > 0);
        if 4 * inked < 3 * pixels.count() {
            (top..=bottom).for_each(|y| walled.fill(y, left..right + 1));
            bare += 1;
        }
    }
    if touched < 3 || bare == 0 {
        return None;
    }
    let patches = Patches::of(walled, Joins::Corners);
    let widths = Widths::of(ink, Bounds::of(&patches.bitmap)?);
    Outline::new(
        &patches,
        Bitmap::new(ink.size()).inverse(),
        widths,
        Border::Edge,
    )
}

impl Outline {
    /// Whether no part of the floor is large enough to be a maze's.
    pub fn is_in_crumbs(&self) -> bool {
        self.wholeness < 0.1
    }

    /// `None` unless walls make most of the rim of what is `inside`, and it has a floor.
    pub fn new(patches: &Patches, inside: Bitmap, widths: Widths, border: Border) -> Option<Self> {
        let rim = inside.rim();
        let on_the_rim = patches.meeting(&rim);
        let ink = patches.bitmap.clone().and(&inside);
        // In the outer wall, even a short bar or a lone post counts.
        let is_wall = |nth: usize| {
            let (patch, extent) = (&patches.all[nth], patches.all[nth].bounds.extent());
            let is_a_dot = (1.5 * widths.wall..3.0 * widths.wall).contains(&extent);
            let is_a_bar = !patch.is_curly() && patch.density() < 0.3 && extent > 6.0 * widths.wall;
            extent > widths.corridor
                || is_a_bar
                || (on_the_rim[nth] && !patch.is_curly() && !is_a_dot)
        };
        let walls = patches.select(is_wall).and(&inside);

        let parts = Patches::of(
            inside.clone().without(&walls.grown(widths.clearance())),
            Joins::Sides,
        );
        let largest = parts.largest_area();
        let floor = parts.select(|nth| parts.all[nth].area >= largest / 10);
        let openings = floor.clone().and(&rim);
        let gaps = middles(&openings, (widths.corridor / 4.0) as usize);
        // Two gaps are much of the rim of a tiny maze.
        if largest == 0 || openings.count() > rim.count() / if gaps.len() == 2 { 2 } else { 3 } {
            return None;
        }
        Some(Self {
            border,
            bounds: Bounds::of(&walls)?,
            gaps,
            wholeness: f64::from(largest) / parts.bitmap.count() as f64,
            perimeter: patches.perimeter_of(&inside),
            ink,
            walls,
            inside,
            floor,
            widths,
        })
    }
}

/// The middle pixel of each group, whose pixels are within twice `reach` of each other.
fn middles(pixels: &Bitmap, reach: usize) -> Vec<Pixel> {
    let groups = Patches::of(pixels.grown(reach), Joins::Corners);
    let mut middles: Vec<Option<Pixel>> = vec![None; groups.all.len()];
    for (pixel, nth) in pixels
        .pixels()
        .filter_map(|pixel| Some((pixel, groups.at(pixel)?)))
    {
        let away = |pixel| distance(middle_of(pixel), groups.all[nth].bounds.middle());
        if middles[nth].is_none_or(|best| away(pixel) < away(best)) {
            middles[nth] = Some(pixel);
        }
    }
    let mut middles: Vec<Pixel> = middles.into_iter().flatten().collect();
    middles.sort_by_key(|&[x, y]| (x + y, y));
    middles
}

//! The grids of squares that fit a maze, found one axis at a time from where its walls begin and end.

use hedgerow_core::GridKind;

use super::bitmap::Bitmap;
use super::lattice::Lattice;
use super::patches::Bounds;

/// The share of the faces' weight that may lie off a ruling.
const MOST_OFF: f64 = 0.06;
/// The spacings that are tried for each axis.
const MOST_RULINGS: usize = 12;

/// Evenly spaced tiles or cells.
#[derive(Clone, Copy, Debug)]
struct Ruling {
    first: f64,
    pitch: f64,
    count: usize,
}

/// For each place along an axis, the lines in which a wall begins there, and has just ended.
pub struct Profile {
    start: usize,
    begins: Vec<u32>,
    ends: Vec<u32>,
    lines: usize,
}

/// A length that is to be ruled, and the faces of walls along it.
struct Span {
    first: f64,
    length: f64,
    thickness: f64,
    /// Where the middle of each wall would be, from `first`, and its weight. The heaviest is first.
    faces: Vec<(f64, f64)>,
    /// The weight that may lie off a ruling.
    allowed: f64,
}

impl Span {
    /// `count` tiles or cells, if nearly every wall lies between two.
    fn ruled(&self, count: usize) -> Option<Ruling> {
        let (pitch, mut off) = (self.length / count as f64, 0.0);
        let slack = (0.12 * pitch)
            .max(self.thickness / 2.0)
            .max(1.25)
            .min(0.3 * pitch);
        let mut strays = self
            .faces
            .iter()
            .filter(|(at, _)| (at - (at / pitch).round() * pitch).abs() > slack);
        let fits = count > 0
            && pitch > self.thickness + 0.99
            && strays.all(|(_, weight)| {
                off += weight;
                off <= self.allowed
            });
        fits.then_some(Ruling {
            first: self.first,
            pitch,
            count,
        })
    }

    /// The coarsest first.
    fn rulings(&self) -> Vec<Ruling> {
        (1..=self.length as usize)
            .filter_map(|count| self.ruled(count))
            .take(MOST_RULINGS)
            .collect()
    }

    /// The ruling that makes squares with `other`.
    fn like(&self, other: Ruling) -> Option<Ruling> {
        self.ruled((self.length / other.pitch).round() as usize)
            .filter(|own| (own.pitch / other.pitch - 1.0).abs() < 0.1)
    }
}

impl Profile {
    pub fn both(walls: &Bitmap, bounds: Bounds) -> [Self; 2] {
        let [mut across, mut down] = [0, 1].map(|axis| {
            let counts = vec![0; bounds.span(axis).len() + 1];
            Self {
                start: bounds.span(axis).start,
                begins: counts.clone(),
                ends: counts,
                lines: bounds.span(1 - axis).len(),
            }
        });
        for y in bounds.span(1) {
            for run in walls.runs(y) {
                across.begins[run.start - across.start] += 1;
                across.ends[run.end - across.start] += 1;
                let bare = |y: usize| run.clone().filter(|&x| !walls.has([x, y])).count() as u32;
                down.begins[y - down.start] += bare(y.wrapping_sub(1));
                down.ends[y + 1 - down.start] += bare(y + 1);
            }
        }
        [across, down]
    }

    /// The inner faces of the outer wall, which may be thicker than the others.
    fn faces(&self) -> Option<[f64; 2]> {
        // A face that is not quite straight is spread over three places.
        let face = |counts: &[u32], at: usize| {
            let near = &counts[at.saturating_sub(1)..counts.len().min(at + 2)];
            let sum: u32 = near.iter().sum();
            (10 * sum as usize >= 4 * self.lines && near.iter().all(|&count| count <= counts[at]))
                .then_some(at as f64)
        };
        let first = (0..self.ends.len()).find_map(|at| face(&self.ends, at))?;
        let last = (0..self.begins.len())
            .rev()
            .find_map(|at| face(&self.begins, at))?;
        (last > first).then_some([first, last])
    }

    /// From one outer wall to the other. The walls between tiles have no `thickness`.
    fn span(&self, [first, last]: [f64; 2], thickness: f64) -> Span {
        // Squared, so that the ragged sides of a tilted wall count for little.
        let weighted = |counts: &[u32], shift: f64| -> Vec<(f64, f64)> {
            let used = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            used.map(|(at, &count)| (at as f64 + shift - first, f64::from(count).powi(2)))
                .collect()
        };
        let mut faces = [
            weighted(&self.begins, thickness / 2.0),
            weighted(&self.ends, -thickness / 2.0),
        ]
        .concat();
        let margin = if thickness > 0.0 {
            thickness + 1.0
        } else {
            0.0
        };
        let spare = 0.002 * faces.iter().map(|face| face.1).sum::<f64>();
        faces.retain(|&(at, _)| at > margin && at < last - first - margin);
        faces.sort_by(|a, b| b.1.total_cmp(&a.1));
        let allowed = spare + MOST_OFF * faces.iter().map(|face| face.1).sum::<f64>();
        Span {
            first: self.start as f64 + first,
            length: last - first,
            thickness,
            faces,
            allowed,
        }
    }

    fn length(&self) -> f64 {
        (self.begins.len() - 1) as f64
    }

    /// `ruling` with the further tiles that the outer wall has room for.
    fn filled(&self, ruling: Ruling) -> Ruling {
        let before = ((ruling.first - self.start as f64) / ruling.pitch).round();
        let first = ruling.first - before * ruling.pitch;
        let count = ((self.start as f64 + self.length() - first) / ruling.pitch).round() as usize;
        Ruling {
            first,
            count,
            ..ruling
        }
    }
}

/// The lattices with walls of this `thickness` between their cells, the likeliest first.
pub fn squares(profiles: &[Profile; 2], thickness: f64) -> Vec<Lattice> {
    let half = thickness / 2.0;
    let outer = profiles
        .each_ref()
        .map(|profile| [half, profile.length() - half]);
    let inner = [0, 1].map(|axis| {
        profiles[axis]
            .faces()
            .map_or(outer[axis], |[first, last]| [first - half, last + half])
    });
    let mut pairs = Vec::new();
    for ends in [Some(outer), (inner != outer).then_some(inner)]
        .into_iter()
        .flatten()
    {
        let spans = [0, 1].map(|axis| profiles[axis].span(ends[axis], thickness));
        let [across, down] = spans.each_ref().map(Span::rulings);
        let (Some(&a), Some(&b)) = (across.first(), down.first()) else {
            continue;
        };
        // The axis with more walls shows the spacing better.
        let squares: Vec<[Ruling; 2]> =
            match (a.count, spans[1].length as usize) >= (b.count, spans[0].length as usize) {
                true => across
                    .iter()
                    .filter_map(|&a| Some([a, spans[1].like(a)?]))
                    .collect(),
                false => down
                    .iter()
                    .filter_map(|&b| Some([spans[0].like(b)?, b]))
                    .collect(),
            };
        pairs.extend(squares.into_iter().map(|pair| (false, pair)));
        // Too few walls show the spacing along a short axis, so its cells are likely to be square.
        pairs.push((a.count.min(b.count) <= 3, [a, b]));
        pairs.extend(
            across
                .get(1)
                .map(|&a| (true, [a, b]))
                .into_iter()
                .chain(down.get(1).map(|&b| (true, [a, b]))),
        );
    }
    // Of two that differ only by a rounding, the first stays first.
    pairs.sort_by_key(|&(is_unlikely, [a, b])| {
        (
            is_unlikely,
            (-4.0 * (a.pitch * b.pitch).ln()).round() as i32,
        )
    });
    let lattice = |(_, mut pair): (bool, [Ruling; 2])| {
        if thickness == 0.0 {
            pair = [0, 1].map(|axis| profiles[axis].filled(pair[axis]));
        }
        Lattice::new(
            GridKind::Square,
            pair.map(|ruling| ruling.count),
            pair.map(|ruling| ruling.first),
            pair.map(|ruling| ruling.pitch),
        )
    };
    pairs.into_iter().filter_map(lattice).collect()
}

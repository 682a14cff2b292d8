//! Flat things as a camera sees them.

use super::bitmap::Bitmap;
use crate::picture::Xy;

pub fn distance(a: Xy, b: Xy) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The point that is `share` of the way from `a` to `b`.
pub fn between(a: Xy, b: Xy, share: f64) -> Xy {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// Twice the area of a triangle. It is positive if the corners run clockwise.
pub fn turn(a: Xy, b: Xy, c: Xy) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// A map of the plane that keeps lines straight.
#[derive(Clone, Copy, Debug)]
pub struct Projection([[f64; 3]; 3]);

impl Projection {
    pub fn upright(origin: Xy, scale: Xy) -> Self {
        Self([
            [scale[0], 0.0, origin[0]],
            [0.0, scale[1], origin[1]],
            [0.0, 0.0, 1.0],
        ])
    }

    /// From a rectangle of `size` at the origin to four corners, clockwise from the top left.
    pub fn onto(size: Xy, [a, b, c, d]: [Xy; 4]) -> Self {
        let [right, below] = [turn(a, c, d), turn(a, b, c)].map(|area| area / turn(b, c, d));
        let row = |axis: usize| {
            [
                right * b[axis] - a[axis],
                below * d[axis] - a[axis],
                a[axis],
            ]
        };
        let from_a_square = Self([row(0), row(1), [right - 1.0, below - 1.0, 1.0]]);
        from_a_square.after(Self::upright([0.0; 2], size.map(f64::recip)))
    }

    pub fn after(self, first: Self) -> Self {
        Self(self.0.map(|row| {
            [0, 1, 2].map(|column| (0..3).map(|nth| row[nth] * first.0[nth][column]).sum())
        }))
    }

    pub fn inverse(self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |row: usize, column: usize| {
            at(row + 1, column + 1) * at(row + 2, column + 2)
                - at(row + 1, column + 2) * at(row + 2, column + 1)
        };
        Self([0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row))))
    }

    #[inline]
    pub fn of(&self, [x, y]: Xy) -> Xy {
        let [x, y, depth] = self.0.map(|row| row[0] * x + row[1] * y + row[2]);
        [x / depth, y / depth]
    }
}

/// The corners of the convex hull, clockwise.
pub fn hull(bitmap: &Bitmap) -> Vec<Xy> {
    let spans = (0..bitmap.height).filter_map(|y| {
        Some((
            y as f64,
            [bitmap.runs(y).next()?.start, bitmap.runs(y).last()?.end],
        ))
    });
    let spans: Vec<(f64, [usize; 2])> = spans.collect();
    let side = |nth: usize| {
        spans
            .iter()
            .flat_map(move |&(y, ends)| [y, y + 1.0].map(|y| [ends[nth] as f64, y]))
    };
    let chain = |points: &mut dyn Iterator<Item = Xy>| {
        let mut chain: Vec<Xy> = Vec::new();
        for point in points {
            while matches!(chain[..], [.., a, b] if turn(a, b, point) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain
    };
    [chain(&mut side(1)), chain(&mut side(0).rev())].concat()
}

/// All that is within the convex hull.
pub fn filled_hull(bitmap: &Bitmap) -> Bitmap {
    let (corners, mut filled) = (hull(bitmap), Bitmap::new(bitmap.size()));
    let mut spans = vec![[usize::MAX, 0]; bitmap.height];
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (top, bottom) = (from[1].min(to[1]) as usize, from[1].max(to[1]) as usize);
        for (y, [left, right]) in (top..).zip(&mut spans[top..bottom]) {
            let [x, _] = between(from, to, (y as f64 + 0.5 - from[1]) / (to[1] - from[1]));
            let x = x.round() as usize;
            (*left, *right) = (x.min(*left), x.max(*right));
        }
    }
    (0..)
        .zip(spans)
        .for_each(|(y, [left, right])| filled.fill(y, left..right));
    filled
}

/// The four corners round a hull, from the top left, if it nearly fills them.
pub fn quadrilateral(mut corners: Vec<Xy>) -> Option<[Xy; 4]> {
    let mut spare = 0.1
        * corners
            .windows(2)
            .map(|side| turn(corners[0], side[0], side[1]))
            .sum::<f64>();
    while corners.len() > 4 {
        // A side is dropped by drawing the two beside it on, until they meet.
        let without = |nth: usize| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|step| corners[(nth + step) % corners.len()]);
            let share = turn(c, d, a) / (turn(c, d, a) - turn(c, d, b));
            let tip = between(a, b, share);
            (share >= 1.0 && share.is_finite()).then(|| (turn(b, tip, c), nth, tip))
        };
        let (added, nth, tip) = (0..corners.len())
            .filter_map(without)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        spare -= added;
        corners.rotate_left(nth);
        corners.splice(1..3, [tip]);
    }
    let first = (0..corners.len()).min_by_key(|&nth| (corners[nth][0] + corners[nth][1]) as i64)?;
    corners.rotate_left(first);
    corners.try_into().ok().filter(|_| spare >= 0.0)
}

//! Rolling a flat solid into an upright tube, with its walls outside.

use std::f64::consts::TAU;

use super::mesh::Facet;

/// The tube has this many flat strips. No facet may span two, or it would cut the curve short.
const STRIPS: f64 = 96.0;

/// `facets` run from 0 to `girth` in x. That is the way round at height `floor`.
pub fn rolled(facets: impl Iterator<Item = Facet>, girth: f64, floor: f64) -> Vec<Facet> {
    // Corners are whole numbers, so none lies on a fold.
    let fold = |nth: f64| (nth * girth / STRIPS).floor() + 0.5;
    let roll = |[x, y, z]: [f64; 3]| {
        let (radius, (sin, cos)) = (girth / TAU + z - floor, (x % girth / girth * TAU).sin_cos());
        [radius * cos, radius * sin, y]
    };
    let mut rolled = Vec::new();
    for facet in facets {
        let [left, right] =
            [f64::min, f64::max].map(|pick| pick(pick(facet[0][0], facet[1][0]), facet[2][0]));
        let [first, last] = [left - 1.0, right + 1.0].map(|x| (x / girth * STRIPS).floor() as i32);
        for nth in (first..=last).map(f64::from) {
            let corners = between(facet, [fold(nth), fold(nth + 1.0)]);
            let fan = corners.windows(2).skip(1);
            rolled.extend(fan.map(|pair| [corners[0], pair[0], pair[1]].map(roll)));
        }
    }
    rolled
}

/// The part of `facet` that lies between two values of x.
fn between(facet: Facet, folds: [f64; 2]) -> Vec<[f64; 3]> {
    let mut corners = Vec::new();
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (facet[from], facet[to])) {
        if (folds[0]..folds[1]).contains(&from[0]) {
            corners.push(from);
        }
        // From the left, so that the facet beyond this edge finds the very same points.
        let (left, right, order) = if from[0] < to[0] {
            (from, to, [0, 1])
        } else {
            (to, from, [1, 0])
        };
        for x in order
            .map(|nth| folds[nth])
            .into_iter()
            .filter(|x| (left[0]..right[0]).contains(x))
        {
            let share = (x - left[0]) / (right[0] - left[0]);
            let [y, z] = [1, 2].map(|axis| left[axis] + share * (right[axis] - left[axis]));
            corners.push([x, y, z]);
        }
    }
    corners
}

//! Turning a picture that was scanned or photographed askew, so that its walls run along its rows.

use std::borrow::Cow;

use hedgerow_core::SeededRng;

use super::bitmap::Bitmap;
use crate::picture::Xy;

/// In degrees.
const LEAST_TILT: f64 = 0.3;
const SAMPLES: usize = 20_000;

/// `ink` with a tilt of so many degrees taken out.
pub fn turned(ink: &Bitmap, angle: f64) -> Cow<'_, Bitmap> {
    if angle == 0.0 {
        return Cow::Borrowed(ink);
    }
    let (turn, middle) = (turning(angle), ink.size().map(|side| side as f64 / 2.0));
    // The picture's corners stay in it.
    let corners = [middle, [middle[0], -middle[1]]].map(&turn);
    let half = [0, 1].map(|axis| corners[0][axis].abs().max(corners[1][axis].abs()));
    Cow::Owned(Bitmap::from_fn(
        half.map(|half| 2 * half as usize),
        |[x, y]| {
            let [x, y] = turn([x as f64 + 0.5 - half[0], y as f64 + 0.5 - half[1]]);
            ink.covers([x + middle[0], y + middle[1]])
        },
    ))
}

/// The angle at which most ink shares its rows and columns, unless that is upright.
pub fn tilt(ink: &Bitmap) -> Option<f64> {
    let points = ink.pixels().step_by((ink.count() / SAMPLES) | 1);
    // The pixels' own middles would line up at 45 degrees.
    let mut rng = SeededRng::new(0);
    let mut within = |at| at as f64 + f64::from(rng.below(256)) / 256.0;
    let points: Vec<Xy> = points.map(|pixel| pixel.map(&mut within)).collect();
    let reach = ink.width + ink.height;
    let sharpness = |angle: f64| {
        let (mut counts, turn) = (vec![[0_u64; 2]; 2 * reach + 1], turning(-angle));
        for place in points.iter().map(|&point| turn(point)) {
            (0..2).for_each(|axis| counts[(place[axis] + reach as f64) as usize][axis] += 1);
        }
        (counts.as_flattened().iter()).fold(0, |sum, count| sum + count * count)
    };
    let best = |middle: f64, span: f64, steps: i32| {
        let angles = (-steps..=steps).map(|nth| middle + span * f64::from(nth) / f64::from(steps));
        let scored = angles.map(|angle| (sharpness(angle), angle));
        scored.max_by_key(|&(score, _)| score).unwrap_or_default().1
    };
    let beats = |angle: f64, apart: f64, tenths: u64| {
        10 * sharpness(angle) >= tenths * sharpness(angle - apart).max(sharpness(angle + apart))
    };
    // Most pictures are upright, and are spared the search. Rings have no angle that stands out.
    let is_upright = beats(0.0, LEAST_TILT, 10) && beats(0.0, 4.0, 11);
    let angle = (!is_upright).then(|| best(best(0.0, 45.0, 90), 0.6, 12));
    angle.filter(|&angle| angle.abs() >= LEAST_TILT && beats(angle, 4.0, 11))
}

fn turning(degrees: f64) -> impl Fn(Xy) -> Xy {
    let (sin, cos) = degrees.to_radians().sin_cos();
    move |[x, y]| [x * cos - y * sin, x * sin + y * cos]
}

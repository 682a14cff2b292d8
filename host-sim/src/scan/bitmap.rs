//! Sets of pixels, a bit each.

use std::ops::Range;

use super::patches::{Joins, Patches};
use crate::picture::Xy;

pub type Pixel = [usize; 2];

pub fn middle_of(pixel: Pixel) -> Xy {
    pixel.map(|at| at as f64 + 0.5)
}

#[derive(Clone)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Row by row. Each row begins a word, and its spare bits are clear.
    words: Vec<u64>,
}

impl Bitmap {
    pub fn new([width, height]: Pixel) -> Self {
        Self {
            width,
            height,
            words: vec![0; width.div_ceil(64) * height],
        }
    }

    pub fn from_fn(size: Pixel, is_set: impl Fn(Pixel) -> bool) -> Self {
        let mut bitmap = Self::new(size);
        for y in 0..size[1] {
            for (nth, word) in bitmap.row_mut(y).iter_mut().enumerate() {
                let columns = 64 * nth..size[0].min(64 * nth + 64);
                *word = columns
                    .rev()
                    .fold(0, |word, x| word << 1 | u64::from(is_set([x, y])));
            }
        }
        bitmap
    }

    /// The pixels whose `bytes` lie in a range, which is asked for at every sixteenth pixel.
    pub fn from_bytes(size: Pixel, bytes: &[u8], range: impl Fn(Pixel) -> [u8; 2]) -> Self {
        let mut bitmap = Self::new(size);
        for (y, row) in bytes.chunks(size[0]).enumerate() {
            let words = bitmap.row_mut(y);
            for (nth, part) in row.chunks(16).enumerate() {
                let [low, high] = range([16 * nth, y]);
                let is_set = |byte: &u8| (low..=high).contains(byte);
                // Most of a picture is flat.
                let bits = match <[u8; 16]>::try_from(part) {
                    Ok(part) if part == [part[0]; 16] => 0xffff * u64::from(is_set(&part[0])),
                    _ => (part.iter().rev())
                        .fold(0, |bits, byte| bits << 1 | u64::from(is_set(byte))),
                };
                words[nth / 4] |= bits << (nth % 4 * 16);
            }
        }
        bitmap
    }

    pub fn size(&self) -> Pixel {
        [self.width, self.height]
    }

    fn row(&self, y: usize) -> &[u64] {
        let stride = self.width.div_ceil(64);
        &self.words[y * stride..][..stride]
    }

    fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.width.div_ceil(64);
        &mut self.words[y * stride..][..stride]
    }

    pub fn has(&self, [x, y]: Pixel) -> bool {
        x < self.width && y < self.height && self.row(y)[x / 64] >> (x % 64) & 1 == 1
    }

    pub fn covers(&self, [x, y]: Xy) -> bool {
        x >= 0.0 && y >= 0.0 && self.has([x as usize, y as usize])
    }

    /// Whether a straight line touches any pixel of the set.
    pub fn meets(&self, from: Xy, to: Xy) -> bool {
        let steps = (to[0] - from[0])
            .abs()
            .max((to[1] - from[1]).abs())
            .ceil()
            .max(1.0);
        let mut last = from;
        (0..=steps as usize).any(|step| {
            let here =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f64 / steps);
            let before = std::mem::replace(&mut last, here);
            // The two pixels beside a diagonal step count, or it could slip through a thin line.
            [here, [before[0], here[1]], [here[0], before[1]]]
                .into_iter()
                .any(|point| self.covers(point))
        })
    }

    pub fn fill(&mut self, y: usize, run: Range<usize>) {
        let (mut x, end) = (run.start, run.end.min(self.width));
        let row = self.row_mut(y);
        while x < end {
            let length = (64 - x % 64).min(end - x);
            row[x / 64] |= u64::MAX >> (64 - length) << (x % 64);
            x += length;
        }
    }

    /// The stretches of row `y` that are set.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        let row = self.row(y);
        let next = move |from: usize, flip: u64| {
            let mut words = row.iter().enumerate().skip(from / 64);
            words.find_map(|(nth, word)| {
                let bits = (word ^ flip) & u64::MAX << from.saturating_sub(64 * nth);
                (bits != 0).then(|| 64 * nth + bits.trailing_zeros() as usize)
            })
        };
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = next(end, 0)?;
            end = next(start, u64::MAX).unwrap_or(self.width);
            Some(start..end)
        })
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.height).flat_map(|y| self.runs(y).flatten().map(move |x| [x, y]))
    }

    pub fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    fn merged(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = merge(*word, other);
        }
        self
    }

    pub fn and(self, other: &Self) -> Self {
        self.merged(other, |a, b| a & b)
    }

    pub fn or(self, other: &Self) -> Self {
        self.merged(other, |a, b| a | b)
    }

    pub fn without(self, other: &Self) -> Self {
        self.merged(other, |a, b| a & !b)
    }

    pub fn transposed(&self) -> Self {
        let mut across = Self::new([self.height, self.width]);
        self.pixels().for_each(|[x, y]| across.fill(x, y..y + 1));
        across
    }

    pub fn inverse(&self) -> Self {
        let mut all = Self::new(self.size());
        (0..self.height).for_each(|y| all.fill(y, 0..self.width));
        all.without(self)
    }

    /// The set, and all that is within `reach` of it along both axes.
    pub fn grown(&self, reach: usize) -> Self {
        let mut grown = Self::new(self.size());
        for y in 0..self.height {
            let mut done = 0;
            for run in self.runs(y) {
                grown.fill(
                    y,
                    run.start.saturating_sub(reach).max(done)..run.end + reach,
                );
                done = run.end + reach;
            }
        }
        let (words, stride) = (&mut grown.words, self.width.div_ceil(64));
        let mut done = 0;
        while done < reach {
            let rows = (done + 1).min(reach - done);
            let shift = (rows * stride).min(words.len());
            (shift..words.len()).for_each(|at| words[at - shift] |= words[at]);
            (shift..words.len())
                .rev()
                .for_each(|at| words[at] |= words[at - shift]);
            done += rows;
        }
        grown
    }

    /// The set, less all that is within `reach` of what is not in it.
    pub fn shrunk(&self, reach: usize) -> Self {
        self.inverse().grown(reach).inverse()
    }

    /// The pixels of the set that lie beside one that is not in it, or at the picture's edge.
    pub fn rim(&self) -> Self {
        let outside = self.with_margin(1).inverse();
        outside.grown(1).without_margin(1).and(self)
    }

    /// All that a square which reaches `reach` from its middle cannot get at from outside.
    pub fn enclosed(&self, reach: usize) -> Self {
        let room = Patches::of(
            self.with_margin(reach + 1).grown(reach).inverse(),
            Joins::Sides,
        );
        let outside = room.select(|nth| nth == 0).grown(reach);
        outside.without_margin(reach + 1).inverse()
    }

    fn with_margin(&self, margin: usize) -> Self {
        let mut padded = Self::new(self.size().map(|side| side + 2 * margin));
        for y in 0..self.height {
            self.runs(y)
                .for_each(|run| padded.fill(y + margin, run.start + margin..run.end + margin));
        }
        padded
    }

    fn without_margin(&self, margin: usize) -> Self {
        let mut cropped = Self::new(self.size().map(|side| side - 2 * margin));
        for y in 0..cropped.height {
            for run in self.runs(y + margin) {
                cropped.fill(
                    y,
                    run.start.saturating_sub(margin)..run.end.saturating_sub(margin),
                );
            }
        }
        cropped
    }
}

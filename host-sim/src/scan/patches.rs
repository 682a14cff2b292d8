//! The connected parts of a bitmap.

use std::ops::Range;

use super::bitmap::{Bitmap, Pixel};
use crate::picture::Xy;

/// Ink joins at corners too. Floor does not, so that it never leaks through a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joins {
    Sides,
    Corners,
}

/// A rectangle, from its first pixel to just past its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

impl Bounds {
    const EMPTY: Self = Self {
        low: [u32::MAX; 2],
        high: [0; 2],
    };

    pub fn of(bitmap: &Bitmap) -> Option<Self> {
        let runs =
            (0..bitmap.height).flat_map(|y| bitmap.runs(y).map(move |run| Self::of_run(y, &run)));
        runs.reduce(Self::with)
    }

    fn of_run(y: usize, run: &Range<usize>) -> Self {
        Self {
            low: [run.start as u32, y as u32],
            high: [run.end as u32, y as u32 + 1],
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub fn span(self, axis: usize) -> Range<usize> {
        self.low[axis] as usize..self.high[axis] as usize
    }

    pub fn sides(self) -> Xy {
        [0, 1].map(|axis| self.span(axis).len() as f64)
    }

    /// The longer side.
    pub fn extent(self) -> f64 {
        self.sides()[0].max(self.sides()[1])
    }

    pub fn middle(self) -> Xy {
        [0, 1].map(|axis| f64::from(self.low[axis] + self.high[axis]) / 2.0)
    }

    /// How far `other` sticks out. It is negative if `other` lies inside with room to spare.
    pub fn overhang(self, other: Self) -> f64 {
        let ends = |axis: usize| {
            [
                (self.low[axis], other.low[axis]),
                (other.high[axis], self.high[axis]),
            ]
        };
        let all = [0, 1].into_iter().flat_map(ends);
        all.map(|(a, b)| f64::from(a) - f64::from(b))
            .fold(f64::MIN, f64::max)
    }

    /// The room between the two. It is negative if they overlap.
    pub fn distance(self, other: Self) -> f64 {
        self.overhang(Self {
            low: other.high,
            high: other.low,
        })
    }

    pub fn touches_the_edge(self, size: Pixel) -> bool {
        (0..2).any(|axis| self.low[axis] == 0 || self.high[axis] as usize == size[axis])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub bounds: Bounds,
    pub area: u32,
    /// The sides of its pixels that lie bare.
    pub perimeter: u32,
    pub holes: i32,
}

impl Patch {
    /// The share of a square round it that it fills.
    pub fn density(&self) -> f64 {
        f64::from(self.area) / self.bounds.extent().powi(2)
    }

    /// Whether it turns back on itself, as a letter does and a dot, a bar or a corner does not.
    pub fn is_curly(&self) -> bool {
        let [width, height] = self.bounds.sides();
        f64::from(self.perimeter) > 2.1 * (width + height)
    }

    /// Whether it has no more sides than a loop round its bounds, so that no wall branches from it.
    pub fn is_plain(&self) -> bool {
        let [width, height] = self.bounds.sides();
        f64::from(self.perimeter) <= 4.2 * (width + height)
    }

    /// The width of its strokes, if it is made of strokes.
    pub fn thickness(&self) -> f64 {
        2.0 * f64::from(self.area) / f64::from(self.perimeter)
    }
}

pub struct Patches {
    pub bitmap: Bitmap,
    /// In the reading order of their first pixels.
    pub all: Vec<Patch>,
    /// The patch of each run, and the first run of each row.
    labels: Vec<u32>,
    firsts: Vec<usize>,
}

impl Patches {
    pub fn of(bitmap: Bitmap, joins: Joins) -> Self {
        let mut firsts = vec![0];
        for y in 0..bitmap.height {
            firsts.push(firsts[y] + bitmap.runs(y).count());
        }
        // A forest in which each run points at an earlier one of its patch.
        let mut labels: Vec<u32> = (0..firsts[bitmap.height] as u32).collect();
        contacts(&bitmap, joins, |above, below, _| {
            let [a, b] = [above, below].map(|run| root(&mut labels, run));
            labels[a.max(b)] = a.min(b) as u32;
        });
        let mut count = 0;
        for run in 0..labels.len() {
            let parent = labels[run] as usize;
            labels[run] = if parent == run { count } else { labels[parent] };
            count += u32::from(parent == run);
        }

        let mut all = vec![
            Patch {
                bounds: Bounds::EMPTY,
                area: 0,
                perimeter: 0,
                holes: 1
            };
            count as usize
        ];
        for y in 0..bitmap.height {
            for (run, &label) in bitmap.runs(y).zip(&labels[firsts[y]..]) {
                let patch = &mut all[label as usize];
                patch.bounds = patch.bounds.with(Bounds::of_run(y, &run));
                patch.area += run.len() as u32;
                patch.perimeter += 2 * run.len() as u32 + 2;
                patch.holes -= 1;
            }
        }
        // Euler's formula: each contact more than a tree needs closes a hole.
        contacts(&bitmap, joins, |_, below, length| {
            let patch = &mut all[labels[below] as usize];
            patch.perimeter -= 2 * length as u32;
            patch.holes += 1;
        });
        Self {
            bitmap,
            all,
            labels,
            firsts,
        }
    }

    fn runs(&self, y: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
        let labels = self.labels[self.firsts[y]..].iter();
        self.bitmap.runs(y).zip(labels.map(|&label| label as usize))
    }

    /// The patch that `pixel` is in.
    pub fn at(&self, pixel @ [x, y]: Pixel) -> Option<usize> {
        let mut runs = self.bitmap.has(pixel).then(|| self.runs(y))?;
        runs.find(|(run, _)| run.contains(&x)).map(|(_, nth)| nth)
    }

    pub fn pixels(&self, nth: usize) -> impl Iterator<Item = Pixel> {
        self.all[nth].bounds.span(1).flat_map(move |y| {
            let own = self.runs(y).filter(move |&(_, label)| label == nth);
            own.flat_map(move |(run, _)| run.map(move |x| [x, y]))
        })
    }

    /// The pixels of the patches that are `chosen` by their number.
    pub fn select(&self, chosen: impl Fn(usize) -> bool) -> Bitmap {
        let is_chosen: Vec<bool> = (0..self.all.len()).map(chosen).collect();
        let mut bitmap = Bitmap::new(self.bitmap.size());
        for y in 0..bitmap.height {
            self.runs(y)
                .filter(|&(_, nth)| is_chosen[nth])
                .for_each(|(run, _)| bitmap.fill(y, run));
        }
        bitmap
    }

    /// For each patch, whether it has a pixel in `other`.
    pub fn meeting(&self, other: &Bitmap) -> Vec<bool> {
        let mut meets = vec![false; self.all.len()];
        for y in 0..self.bitmap.height {
            let mut others = other.runs(y).peekable();
            for (run, nth) in self.runs(y) {
                while others.next_if(|other| other.end <= run.start).is_some() {}
                meets[nth] |= others.peek().is_some_and(|other| other.start < run.end);
            }
        }
        meets
    }

    pub fn perimeter(&self) -> u64 {
        self.all
            .iter()
            .map(|patch| u64::from(patch.perimeter))
            .sum()
    }

    /// The perimeter of the patches that have a pixel in `other`.
    pub fn perimeter_of(&self, other: &Bitmap) -> u64 {
        let members = self.all.iter().zip(self.meeting(other));
        members
            .map(|(patch, is_member)| u64::from(patch.perimeter) * u64::from(is_member))
            .sum()
    }

    pub fn largest_area(&self) -> u32 {
        self.all.iter().map(|patch| patch.area).max().unwrap_or(0)
    }
}

fn root(parents: &mut [u32], mut run: usize) -> usize {
    while parents[run] as usize != run {
        parents[run] = parents[parents[run] as usize];
        run = parents[run] as usize;
    }
    run
}

/// Visits the numbers of every two runs that touch, and the length along which they do.
fn contacts(bitmap: &Bitmap, joins: Joins, mut visit: impl FnMut(usize, usize, usize)) {
    let reach = usize::from(joins == Joins::Corners);
    let (mut above, mut first) = (Vec::<Range<usize>>::new(), 0);
    for y in 0..bitmap.height {
        let (row, mut passed) = (Vec::from_iter(bitmap.runs(y)), 0);
        for (nth, run) in row.iter().enumerate() {
            passed += above[passed..]
                .iter()
                .take_while(|other| other.end + reach <= run.start)
                .count();
            let near = above.iter().enumerate().skip(passed);
            for (other_nth, other) in near.take_while(|(_, other)| other.start < run.end + reach) {
                visit(
                    first + other_nth,
                    first + above.len() + nth,
                    run.end.min(other.end) - run.start.max(other.start),
                );
            }
        }
        (first, above) = (first + above.len(), row);
    }
}

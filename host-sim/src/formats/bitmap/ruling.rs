//! Finding where a picture's maze lies, and how its walls are spaced, along one axis at a time.

use std::ops::Range;

use hedgerow_core::SeededRng;

use super::shades::Shades;

/// A spacing is judged on no more edges than this, which keeps the search linear.
const MOST_EDGES: usize = 256;
/// The rows or columns in which the thickness of walls is measured.
const SAMPLES: usize = 200;

/// Evenly spaced tiles or cells.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    /// Where the first begins, in pixels.
    pub first: f64,
    pub pitch: f64,
    pub count: usize,
    /// How much of each pitch, at its end, is a thin wall.
    pub wall: f64,
}

impl Ruling {
    pub fn room(self) -> f64 {
        self.pitch - self.wall
    }

    pub fn middle(self, nth: u16) -> f64 {
        self.first + f64::from(nth) * self.pitch + self.room() / 2.0
    }

    /// The same spacing, as far as it fits in `span`.
    pub fn filling(self, span: &Range<usize>) -> Self {
        let before = ((self.first - span.start as f64) / self.pitch).round();
        let first = self.first - before * self.pitch;
        Self {
            first,
            count: ((span.end as f64 - first) / self.pitch).round().max(1.0) as usize,
            ..self
        }
    }

    /// The tile or cell at `place`, if there is one.
    pub fn nth_at(self, place: f64) -> Option<u16> {
        let nth = (place - self.first + self.wall / 2.0) / self.pitch;
        (0.0..self.count as f64)
            .contains(&nth)
            .then_some(nth as u16)
    }
}

/// The x and y that the outer wall spans, if `wall` makes one. Margins, captions and the frame
/// of a plot or a page lie outside.
pub fn outer_wall(shades: &Shades, wall: u8) -> Option<[Range<usize>; 2]> {
    let outermost = enclosure(shades, wall, &[0..shades.width, 0..shades.height])?;
    let counts = profiles(shades, wall, &outermost);
    let framed = || {
        let [across, down] = [0, 1]
            .map(|axis| inside_a_frame(&counts[axis], &outermost[axis], outermost[1 - axis].len()));
        enclosure(shades, wall, &[across?, down?])
    };
    framed().or(Some(outermost))
}

/// What is left of `span` inside a frame: a thin, unbroken line at each end, with a clear band inside it.
fn inside_a_frame(counts: &[u32], span: &Range<usize>, length: usize) -> Option<Range<usize>> {
    let least = *counts[span.clone()].iter().min()?;
    let depth = |counts: &mut dyn Iterator<Item = &u32>| {
        let counts: Vec<usize> = counts.map(|&count| count as usize).collect();
        let line = counts
            .iter()
            .take_while(|&&count| 4 * count > length)
            .count();
        let clear = counts[line..]
            .iter()
            .take_while(|&&count| count <= least as usize + 2)
            .count();
        (counts.iter().take(line).any(|&count| count + 2 >= length) && clear > 3 * line)
            .then_some(line + 1)
    };
    let (first, last) = (
        depth(&mut counts[span.clone()].iter())?,
        depth(&mut counts[span.clone()].iter().rev())?,
    );
    Some(span.start + first..span.end - last).filter(|inside| !inside.is_empty())
}

/// The pixels of wall within `area`, in each column and in each row of the picture.
fn profiles(shades: &Shades, wall: u8, area: &[Range<usize>; 2]) -> [Vec<u32>; 2] {
    let (mut columns, mut rows) = (vec![0_u32; shades.width], vec![0; shades.height]);
    for (y, row) in shades
        .rows()
        .enumerate()
        .take(area[1].end)
        .skip(area[1].start)
    {
        let row = &row[area[0].clone()];
        columns[area[0].clone()]
            .iter_mut()
            .zip(row)
            .for_each(|(count, &pixel)| *count += u32::from(pixel == wall));
        rows[y] = row.iter().map(|&pixel| u32::from(pixel == wall)).sum();
    }
    [columns, rows]
}

/// The outermost long walls within `area`, if they hold nearly all of its wall.
fn enclosure(shades: &Shades, wall: u8, area: &[Range<usize>; 2]) -> Option<[Range<usize>; 2]> {
    let [columns, rows] = profiles(shades, wall, area);
    let span = |counts: &[u32]| {
        let most = *counts.iter().max()?;
        let is_long = |&count: &u32| count > 0 && 2 * count >= most;
        Some(counts.iter().position(is_long)?..counts.iter().rposition(is_long)? + 1)
    };
    let frame = [span(&columns)?, span(&rows)?];
    let encloses = |counts: &[u32], span: &Range<usize>, other: &Range<usize>| {
        let sum = |counts: &[u32]| counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        span.len() > 2
            && 20 * counts[span.start].min(counts[span.end - 1]) as usize >= 9 * other.len()
            && 5 * sum(&counts[span.clone()]) > 4 * sum(counts)
    };
    (encloses(&columns, &frame[0], &frame[1]) && encloses(&rows, &frame[1], &frame[0]))
        .then_some(frame)
}

/// Where walls begin and end along one axis of a frame.
pub struct Edges {
    span: Range<usize>,
    /// For each pixel from the frame's side, in how many lines a wall begins there, or has just ended.
    begins: Vec<u32>,
    ends: Vec<u32>,
    /// The commonest thickness of a wall.
    thickness: f64,
}

impl Edges {
    pub fn of(shades: &Shades, wall: u8, frame: &[Range<usize>; 2]) -> [Self; 2] {
        let mut edges = [0, 1].map(|axis| Self {
            span: frame[axis].clone(),
            begins: vec![0; frame[axis].len()],
            ends: vec![0; frame[axis].len()],
            thickness: thickness(shades, wall, frame, axis),
        });
        let [across, down] = &mut edges;
        let rows = shades
            .rows()
            .take(frame[1].end)
            .skip(frame[1].start)
            .map(|row| &row[frame[0].clone()]);
        let begins = |(&before, &here): (&u8, &u8)| u32::from((before != wall) & (here == wall));
        let mut above: Option<&[u8]> = None;
        for (y, row) in rows.enumerate() {
            for (counts, pairs) in [
                (&mut across.begins, row.iter().zip(&row[1..])),
                (&mut across.ends, row[1..].iter().zip(row)),
            ] {
                counts[1..]
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(count, pair)| *count += begins(pair));
            }
            if let Some(above) = above.replace(row) {
                down.begins[y] = above.iter().zip(row).map(begins).sum();
                down.ends[y] = row.iter().zip(above).map(begins).sum();
            }
        }
        edges
    }

    /// Whole tiles of one size; at worst, a tile for each pixel.
    pub fn tiles(&self) -> Ruling {
        let length = self.span.len();
        let all = || weighted(&self.begins, 0.0).chain(weighted(&self.ends, 0.0));
        let exact = all().fold(length, |pitch, (at, _)| {
            crate::formats::common_divisor(pitch, at as usize)
        });
        // With soft edges or an uneven scale, a tile is about as wide as a wall.
        let edges = thinned(all().collect());
        let [fewest, most] =
            [1.5, -1.5].map(|slack| (length as f64 / (self.thickness + slack).max(2.0)) as usize);
        let misses = |count: usize| {
            let pitch = length as f64 / count as f64;
            share_off(&edges, pitch, (0.15 * pitch).max(1.2).min(0.3 * pitch))
        };
        let near = || {
            (fewest.max(1)..=most + 1)
                .map(|count| (misses(count), count))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let near = (exact == 1 && self.thickness > 1.0)
            .then(near)
            .flatten()
            .filter(|&(missed, _)| missed < 0.05);
        let count = near.map_or(length / exact, |(_, count)| count);
        Ruling {
            first: self.span.start as f64,
            pitch: length as f64 / count as f64,
            count,
            wall: 0.0,
        }
    }

    /// The widest cells that have a wall at nearly every edge. The outer wall may be thicker.
    pub fn cells(&self) -> Option<Ruling> {
        let (first, _) = strong(&self.ends, 0.0, 0.3).next()?;
        let (last, _) = strong(&self.begins, self.thickness, 0.3)
            .last()
            .filter(|&(last, _)| last > first)?;
        let inner = strong(&self.ends, 0.0, 0.04).chain(strong(&self.begins, self.thickness, 0.04));
        let slack = (self.thickness / 2.0 + 0.5).max(1.5);
        let inner = inner.filter(|&(at, _)| at > first + slack && at < last - slack);
        let edges = thinned(inner.map(|(at, weight)| (at - first, weight)).collect());
        let pitch = |count: usize| (last - first) / count as f64;
        let mut counts = (1..).take_while(|&count| pitch(count) >= self.thickness + 0.9);
        let count = counts
            .find(|&count| share_off(&edges, pitch(count), slack.min(0.3 * pitch(count))) < 0.1)?;
        Some(Ruling {
            first: self.span.start as f64 + first,
            pitch: pitch(count),
            count,
            wall: self.thickness,
        })
    }
}

/// Each edge's place, moved by `shift`, and its length.
fn weighted(counts: &[u32], shift: f64) -> impl Iterator<Item = (f64, f64)> {
    let edges = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
    edges.map(move |(at, &count)| (at as f64 + shift, f64::from(count)))
}

/// Those that are at least `share` as long as the longest.
fn strong(counts: &[u32], shift: f64, share: f64) -> impl Iterator<Item = (f64, f64)> {
    let least = share * f64::from(counts.iter().copied().max().unwrap_or(0));
    weighted(counts, shift).filter(move |&(_, weight)| weight >= least)
}

/// At most [`MOST_EDGES`], picked at random so that they have no spacing of their own.
fn thinned(edges: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    if edges.len() <= MOST_EDGES {
        return edges;
    }
    let mut rng = SeededRng::new(0);
    (0..MOST_EDGES)
        .map(|_| edges[rng.below(edges.len() as u32) as usize])
        .collect()
}

/// The share of the edges' length that lies over `slack` from every multiple of `pitch`.
fn share_off(edges: &[(f64, f64)], pitch: f64, slack: f64) -> f64 {
    let off = edges
        .iter()
        .filter(|(at, _)| ((at + pitch / 2.0) % pitch - pitch / 2.0).abs() > slack);
    let whole: f64 = edges.iter().map(|(_, weight)| weight).sum();
    off.map(|(_, weight)| weight).sum::<f64>() / whole.max(1.0)
}

/// The commonest length of a run of wall along `axis`, with those at the frame counting for little.
fn thickness(shades: &Shades, wall: u8, frame: &[Range<usize>; 2], axis: usize) -> f64 {
    let mut counts = vec![0_usize; frame[axis].len() + 1];
    let lines = frame[1 - axis].clone();
    for line in lines.clone().step_by((lines.len() / SAMPLES) | 1) {
        let pixel = |along| {
            shades.at(if axis == 0 {
                [along, line]
            } else {
                [line, along]
            })
        };
        let pixels: Vec<u8> = frame[axis].clone().map(pixel).collect();
        let runs: Vec<usize> = pixels
            .split(|&pixel| pixel != wall)
            .map(<[u8]>::len)
            .collect();
        for (nth, &run) in runs.iter().enumerate() {
            counts[run] += if nth == 0 || nth + 1 == runs.len() {
                1
            } else {
                8
            };
        }
    }
    // A run along a wall is longer than one across it, and in a small maze may be as common.
    let most = counts[1..].iter().copied().max().unwrap_or(0);
    (1..counts.len())
        .find(|&run| 2 * counts[run] > most)
        .unwrap_or(1) as f64
}

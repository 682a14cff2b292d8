//! Sorting a picture's pixels into its two main colours, and the rest.

use anyhow::{Context, Result};
use hedgerow_core::Graph;

use crate::formats::png;

pub const LIGHT: u8 = 0;
pub const DARK: u8 = 1;
/// Any other colour, such as that of a drawn path.
pub const OTHER: u8 = 2;
/// Green or blue, and red.
pub const START: u8 = 3;
pub const GOAL: u8 = 4;

/// What shows through clear pixels. Black walls and white ones both stand out from it.
const BACKDROP: u32 = 0xc8;
/// How far a colour may be from every blend of the main two, and still count as one.
const MOST_TINT: f32 = 70.0;
/// The share of the rarer colour that makes a blend count as it. Under a half, so that a line
/// which is smeared over two pixels is kept.
const THRESHOLD: f32 = 0.4;
/// Colours are counted with four bits for each of red, green and blue.
const BINS: usize = 1 << 12;

pub struct Shades {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Shades {
    pub fn of(file: &[u8]) -> Result<Self> {
        let (size, mut bytes) = png::decode(file)?;
        let pixels = bytes.as_chunks().0;
        let [width, height] = [size.columns(), size.rows()].map(usize::from);
        // The middle comes first, since the page round a maze may have a third colour.
        let count_within = |inset: usize| {
            let mut counts = [0_u32; BINS];
            for row in pixels
                .chunks(width)
                .skip(height * inset / 4)
                .take(height - height * inset / 4 * 2)
            {
                row[width * inset / 4..width - width * inset / 4]
                    .iter()
                    .for_each(|&pixel| counts[bin(pixel)] += 1);
            }
            shade_of_each_bin(&counts)
        };
        let shades = (width.min(height) >= 200)
            .then(|| count_within(1))
            .flatten()
            .or_else(|| count_within(0));
        let shades = shades.context("the picture has only one colour")?;
        let length = bytes.len() / 4;
        for at in 0..length {
            bytes[at] = shades[bin(bytes.as_chunks().0[at])];
        }
        bytes.truncate(length);
        bytes.shrink_to_fit();
        Ok(Self {
            width: size.columns().into(),
            height: size.rows().into(),
            pixels: bytes,
        })
    }

    pub fn at(&self, [x, y]: [usize; 2]) -> u8 {
        self.pixels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.width)
    }

    /// The first and last x and y at which a shade is used.
    pub fn bounds(&self, shade: u8) -> Option<[[usize; 2]; 2]> {
        let spans = self
            .rows()
            .enumerate()
            .filter(|(_, row)| row.contains(&shade))
            .filter_map(|(y, row)| {
                let is_it = |&pixel: &u8| pixel == shade;
                Some([
                    [row.iter().position(is_it)?, row.iter().rposition(is_it)?],
                    [y, y],
                ])
            });
        spans.reduce(|a, b| {
            [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])])
        })
    }
}

#[inline]
fn bin([red, green, blue, alpha]: [u8; 4]) -> usize {
    let seen = |value: u8| match alpha {
        u8::MAX => usize::from(value >> 4),
        _ => {
            ((u32::from(value) * u32::from(alpha) + BACKDROP * u32::from(!alpha)) / 255) as usize
                >> 4
        }
    };
    (seen(red) << 8 | seen(green) << 4 | seen(blue)) % BINS
}

fn colour(bin: usize) -> [u8; 3] {
    [8, 4, 0].map(|shift| (bin >> shift & 15) as u8 * 17)
}

fn shade_of_each_bin(counts: &[u32; BINS]) -> Option<[u8; BINS]> {
    let commonest = (0..BINS).max_by_key(|&bin| counts[bin])?;
    let offset = |bin| {
        [0, 1, 2].map(|axis| f32::from(colour(bin)[axis]) - f32::from(colour(commonest)[axis]))
    };
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    // Weighted by contrast, or the blur round the walls could outnumber them.
    let weight = |&bin: &usize| u64::from(counts[bin]) * dot(offset(bin), offset(bin)) as u64;
    let second = (0..BINS).max_by_key(weight).filter(|bin| weight(bin) > 0)?;
    let is_second_dark = png::lightness(colour(second)) < png::lightness(colour(commonest));
    let axis = offset(second);
    Some(std::array::from_fn(|bin| {
        let share = dot(offset(bin), axis) / dot(axis, axis);
        let tint_squared = dot(offset(bin), offset(bin)) - share * share * dot(axis, axis);
        let [red, green, blue] = colour(bin).map(i32::from);
        if tint_squared <= MOST_TINT * MOST_TINT {
            if (share >= THRESHOLD) == is_second_dark {
                DARK
            } else {
                LIGHT
            }
        } else if red > 2 * green.max(blue) {
            GOAL
        } else if green.max(blue) > 2 * red {
            START
        } else {
            OTHER
        }
    }))
}

//! Sorting a picture's pixels into its two main colours, and the hues of any others.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::bitmap::{Bitmap, Pixel};
use super::patches::{Joins, Patches};
use crate::picture::theme;
use crate::pixels::Pixels;

/// What shows through clear pixels. Black walls and white ones both stand out from it.
const BACKDROP: u32 = 0xc8;
/// The rows, and the columns, along which the main colours are looked for.
const SAMPLES: usize = 128;
/// A smaller change of brightness is noise.
const LEAST_STEP: i32 = 32;
/// How far a colour may be from every blend of the main two, and still count as one.
const MOST_TINT: f32 = 62.0;
/// A blend counts as a colour if it has this share of it. That is under a half, so that a line
/// which is smeared over two pixels is kept.
const THRESHOLD: f32 = 0.4;
/// Lighting is taken to be even within this part of the picture's longer side.
const BLOCKS: usize = 48;

/// A tone is a level from darker than the dark colour to lighter than the light one, or a hue.
const DARK: u8 = 40;
const LIGHT: u8 = 200;
const PAPER: u8 = 239;
const FIRST_HUE: u8 = 240;

/// In the order in which they mark the start and not the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Green,
    Blue,
    Purple,
    /// With orange, in which Hedgerow draws paths.
    Yellow,
    Red,
}

pub const HUES: [Hue; 5] = [Hue::Green, Hue::Blue, Hue::Purple, Hue::Yellow, Hue::Red];

pub struct Tones {
    pub dark: Bitmap,
    pub light: Bitmap,
    /// What lies round the maze, if that is flat and of a third colour.
    pub ground: Option<Bitmap>,
    pub hues: Vec<(Hue, Bitmap)>,
    /// Whether it has the very colour of Hedgerow's start or path.
    pub is_ours: bool,
    /// The bare paper, if the floor is tinted as Hedgerow tints a mask's.
    pub paper: Option<Bitmap>,
}

impl Tones {
    pub fn of(pixels: Pixels) -> Result<Self> {
        let size = [pixels.width, pixels.height];
        let [dark, light] = main_colours(&pixels).context("the picture has only one colour")?;
        let ground = ground(&pixels);
        let page = ground.and_then(|ground| flat_ground(&pixels, ground, [dark, light]));
        let colours =
            (0..1 << 15).map(|bin| [10, 5, 0].map(|shift| (bin >> shift & 31) * 255 / 31));
        let table: Vec<u8> = colours
            .map(|colour| tone(colour, [dark, light], ground))
            .collect();
        let (mut is_ours, mut tinted, mut is_used) = (false, 0, [false; 256]);
        let tones = pixels.into_bytes(|pixel, run| {
            let [red, green, blue] = seen(pixel);
            let colour = (red << 16 | green << 8 | blue) as u32;
            is_ours |= colour == theme::START || colour == theme::PATH;
            tinted += run * usize::from(colour == theme::FLOOR);
            let tone = table[(red >> 3 << 10 | green >> 3 << 5 | blue >> 3) as usize];
            is_used[usize::from(tone)] = true;
            if colour == theme::PAPER && tone < FIRST_HUE {
                PAPER
            } else {
                tone
            }
        });
        let only = |tone| Bitmap::from_bytes(size, &tones, |_| [tone; 2]);
        let lighting = Lighting::of(&tones, size);
        let used = HUES
            .into_iter()
            .zip(FIRST_HUE..)
            .filter(|&(_, code)| is_used[usize::from(code)]);
        Ok(Self {
            dark: Bitmap::from_bytes(size, &tones, |pixel| [0, lighting.at(pixel)[0]]),
            light: Bitmap::from_bytes(size, &tones, |pixel| [lighting.at(pixel)[1], PAPER]),
            ground: page,
            hues: used.map(|(hue, code)| (hue, only(code))).collect(),
            is_ours,
            paper: (tinted > tones.len() / 100).then(|| only(PAPER)),
        })
    }
}

type Rgb = [i32; 3];

#[inline]
fn seen([red, green, blue, alpha]: [u8; 4]) -> Rgb {
    [red, green, blue].map(|value| match alpha {
        u8::MAX => value.into(),
        _ => ((u32::from(value) * u32::from(alpha) + BACKDROP * u32::from(!alpha)) / 255) as i32,
    })
}

fn brightness([red, green, blue]: Rgb) -> i32 {
    (red + green + blue) / 3
}

fn chroma([red, green, blue]: Rgb) -> i32 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// The usual colour of the dark stripes, and of the light ones. Counting stripes and not pixels
/// keeps a desk or a large mark from outweighing thin walls.
fn main_colours(pixels: &Pixels) -> Option<[Rgb; 2]> {
    let (size, mut stripes) = ([pixels.width, pixels.height], [Vec::new(), Vec::new()]);
    for axis in 0..2 {
        for line in (0..size[1 - axis]).step_by((size[1 - axis] / SAMPLES) | 1) {
            let colour = |along| {
                seen(if axis == 0 {
                    pixels.at(along, line)
                } else {
                    pixels.at(line, along)
                })
            };
            find_stripes((0..size[axis]).map(colour), &mut stripes);
        }
    }
    let [darks, lights] = stripes;
    let usual = |mut colours: Vec<Rgb>, sign: i32| {
        // A black title may stand above coloured walls, so only the commonest kind counts.
        let kind = |colour: Rgb| (chroma(colour) >= 60).then(|| hue(colour));
        let count = |of: &Option<Hue>| {
            colours
                .iter()
                .filter(|&&colour| kind(colour) == *of)
                .count()
        };
        let commonest = HUES.map(Some).into_iter().chain([None]).max_by_key(count)?;
        if 3 * count(&commonest) >= colours.len() {
            colours.retain(|&colour| kind(colour) == commonest);
        }
        colours.sort_by_key(|&colour| sign * brightness(colour));
        colours.get(colours.len() / 4).copied()
    };
    Some([usual(darks, 1)?, usual(lights, -1)?]).filter(|[dark, light]| dark != light)
}

/// Adds the darkest colour of each dark stripe in `line`, and the lightest of each light one.
fn find_stripes(mut line: impl Iterator<Item = Rgb>, stripes: &mut [Vec<Rgb>; 2]) {
    let Some(first) = line.next() else { return };
    let (mut extremes, mut current) = ([first; 2], None);
    for colour in line {
        for (side, sign) in [(0, 1), (1, -1)] {
            let retreat = sign * (brightness(colour) - brightness(extremes[side]));
            if retreat < 0 {
                extremes[side] = colour;
            } else if retreat >= LEAST_STEP && current != Some(1 - side) {
                stripes[side].push(extremes[side]);
                (extremes, current) = ([colour; 2], Some(1 - side));
            }
        }
    }
    if let Some(side) = current {
        stripes[side].push(extremes[side]);
    }
}

/// The colour of most of the picture's rim, if it has one and is not too small to show a desk.
fn ground(pixels: &Pixels) -> Option<Rgb> {
    let [right, bottom] = [pixels.width - 1, pixels.height - 1];
    let across = (0..=right).flat_map(|x| [[x, 0], [x, bottom]]);
    let rim = across.chain((0..=bottom).flat_map(|y| [[0, y], [right, y]]));
    let mut rim: Vec<Rgb> = rim.map(|[x, y]| seen(pixels.at(x, y))).collect();
    rim.sort_by_key(|&colour| brightness(colour));
    let middle = rim[rim.len() / 2];
    let alike = rim
        .iter()
        .filter(|&&colour| is_within(colour, middle, LEAST_STEP));
    (2 * alike.count() > rim.len() && right.min(bottom) > 64).then_some(middle)
}

/// The pixels of just the `ground`'s colour that reach the rim, unless it is one of the `main` two.
fn flat_ground(pixels: &Pixels, ground: Rgb, main: [Rgb; 2]) -> Option<Bitmap> {
    let is_ground = |[x, y]: Pixel| is_within(seen(pixels.at(x, y)), ground, 2);
    let size = [pixels.width, pixels.height];
    let bottom = (0..size[0]).filter(|&x| is_ground([x, size[1] - 1]));
    if 10 * bottom.count() < 9 * size[0] || main.iter().any(|&colour| is_within(colour, ground, 16))
    {
        return None;
    }
    let parts = Patches::of(Bitmap::from_fn(size, is_ground), Joins::Sides);
    Some(parts.select(|nth| parts.all[nth].bounds.touches_the_edge(size)))
}

fn is_within(a: Rgb, b: Rgb, most: i32) -> bool {
    (0..3).all(|part| (a[part] - b[part]).abs() <= most)
}

fn tone(colour: Rgb, [dark, light]: [Rgb; 2], ground: Option<Rgb>) -> u8 {
    let [offset, axis] =
        [colour, light].map(|end| [0, 1, 2].map(|part| (end[part] - dark[part]) as f32));
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let share = dot(offset, axis) / dot(axis, axis);
    let tint = (dot(offset, offset) - share * share * dot(axis, axis)).sqrt();
    let level = (f32::from(DARK) + share * f32::from(LIGHT - DARK)).min(f32::from(PAPER - 1)) as u8;
    // In shadow, colours fade.
    let most_tint = (0.6 * brightness(colour) as f32).clamp(MOST_TINT / 2.0, MOST_TINT);
    match hue(colour) {
        // The grain of a desk would pass for marks.
        _ if ground.is_some_and(|ground| is_within(colour, ground, LEAST_STEP)) => level,
        // Where a path's edge blends with a wall, it is brown.
        Hue::Yellow if colour[0] < 160 => level,
        hue if tint > most_tint && chroma(colour) as f32 > most_tint.max(40.0) => {
            FIRST_HUE + hue as u8
        }
        _ => level,
    }
}

fn hue(colour: Rgb) -> Hue {
    let [red, green, blue] = colour.map(|value| value as f32);
    match (3_f32.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees()
    {
        -25.0..18.0 => Hue::Red,
        18.0..70.0 => Hue::Yellow,
        70.0..170.0 => Hue::Green,
        -100.0..-25.0 => Hue::Purple,
        _ => Hue::Blue,
    }
}

/// For each block of the picture, the last level that is dark and the first that is light.
struct Lighting {
    shift: u32,
    columns: usize,
    levels: Vec<[u8; 2]>,
}

impl Lighting {
    fn of(tones: &[u8], size: Pixel) -> Self {
        let shift = (size[0].max(size[1]) / BLOCKS).max(16).ilog2();
        let [columns, rows] = size.map(|side| side.div_ceil(1 << shift));
        let mut ranges = vec![[u8::MAX, 0]; columns * rows];
        for (y, row) in tones.chunks(size[0]).enumerate() {
            for (part, [low, high]) in row
                .chunks(1 << shift)
                .zip(&mut ranges[(y >> shift) * columns..])
            {
                *low = part.iter().copied().fold(*low, u8::min);
                *high = part
                    .iter()
                    .map(|&tone| if tone < FIRST_HUE { tone } else { 0 })
                    .fold(*high, u8::max);
            }
        }
        let around = |block: usize| {
            let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
            near(block / columns, rows)
                .flat_map(move |y| near(block % columns, columns).map(move |x| y * columns + x))
        };
        let split = |[low, high]: [u8; 2]| {
            let step = (THRESHOLD * f32::from(high - low)) as u8;
            [high - step, low + step]
        };
        let own = |block| {
            let [low, high] = around(block)
                .map(|near| ranges[near])
                .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
            // Ink darker than the walls, or paper lighter than the floor, must not shift the middle.
            let range = [low.max(DARK), high.min(LIGHT)];
            (f32::from(range[1].checked_sub(range[0])?) >= THRESHOLD * f32::from(LIGHT - DARK))
                .then(|| split(range))
        };
        // A block with no contrast of its own is lit like the nearest that has some.
        let mut levels: Vec<Option<[u8; 2]>> = (0..ranges.len()).map(own).collect();
        let mut queue: VecDeque<usize> = (0..levels.len())
            .filter(|&block| levels[block].is_some())
            .collect();
        while let Some(block) = queue.pop_front() {
            for near in around(block) {
                if levels[near].is_none() {
                    levels[near] = levels[block];
                    queue.push_back(near);
                }
            }
        }
        let levels = levels
            .into_iter()
            .map(|levels| levels.unwrap_or(split([DARK, LIGHT])))
            .collect();
        Self {
            shift,
            columns,
            levels,
        }
    }

    #[inline]
    fn at(&self, [x, y]: Pixel) -> [u8; 2] {
        self.levels[(y >> self.shift) * self.columns + (x >> self.shift)]
    }
}

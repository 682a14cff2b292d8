//! The options of `generate`, which are also the keys of a config file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hedgerow_core::{Algorithm, Fraction, GridKind};

use crate::formats::fields;
pub use crate::formats::write::Format;
use crate::limits::MAX_SIDE;

/// The most mazes that one run writes.
pub const MAX_COUNT: u64 = 100_000;
const MAX_PICTURE_SIDE: u64 = 1_000_000;

#[derive(clap::Parser, Clone, Debug, Default)]
#[command(allow_negative_numbers = true)]
pub struct Settings {
    /// Cells across [default: 12, or the mask's width]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_SIDE>)]
    pub columns: Option<u32>,

    /// Cells down, or rings of a polar grid [default: 8, or the mask's height]
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_SIDE>)]
    pub rows: Option<u32>,

    /// The shape of the cells [default: square]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named(GridKind::ALL, GridKind::name))]
    pub grid: Option<GridKind>,

    /// How to carve [default: backtracker]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Option<Algorithm>,

    /// The same seed and settings give the same maze [default: random, and reported]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<Seed>,

    /// Where to begin, from 0,0 at the top left [default: the first cell]
    #[arg(long, value_name = "X,Y|random|farthest", value_parser = end, allow_hyphen_values = true)]
    pub start: Option<End>,

    /// Where to end [default: the last cell]
    #[arg(long, alias = "end", value_name = "X,Y|random|farthest", value_parser = end, allow_hyphen_values = true)]
    pub goal: Option<End>,

    /// How hard to make it from this start to this goal: 0 is easy, 1 is hard
    #[arg(long, value_name = "0..1", value_parser = fraction)]
    pub difficulty: Option<Fraction>,

    /// Open this many rooms, which makes loops [default: 0]
    #[arg(long, value_name = "N", value_parser = rooms)]
    pub rooms: Option<u16>,

    /// The share of dead ends to remove, which makes loops [default: 0]
    #[arg(long, value_name = "0..1", value_parser = fraction)]
    pub braid: Option<Fraction>,

    /// Cut the grid to a shape: the dots of a text drawing, or the light pixels of a PNG
    #[arg(long, value_name = "FILE")]
    pub mask: Option<PathBuf>,

    /// Keep what the mask would leave out, as for a dark shape on white
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub invert_mask: Option<bool>,

    /// Follow the rules of a micromouse contest; the size is then 16 by 16 unless given
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub contest: Option<bool>,

    /// Draw the shortest path
    #[arg(long, value_name = "BOOL", value_parser = switch, num_args = 0..=1, require_equals = true, default_missing_value = "yes")]
    pub solution: Option<bool>,

    /// Write N mazes to numbered files, with seeds that count up
    #[arg(long, value_name = "N", value_parser = whole_up_to::<MAX_COUNT>)]
    pub count: Option<u32>,

    /// The picture's width [default: to suit the maze]
    #[arg(long, value_name = "PX", value_parser = pixels)]
    pub width: Option<u32>,

    /// The picture's height [default: to suit the maze]
    #[arg(long, value_name = "PX", value_parser = pixels)]
    pub height: Option<u32>,

    /// The thickness of walls [default: about a tenth of a cell]
    #[arg(long, value_name = "PX", value_parser = thickness)]
    pub stroke_width: Option<f64>,

    /// The picture's title [default: Maze]
    #[arg(long, alias = "title", value_name = "TEXT", allow_hyphen_values = true)]
    pub name: Option<String>,

    /// What to write [default: by the extension of -o; else text on a terminal, or svg]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub format: Option<Format>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The folder for the output, made if it is missing
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
}

impl Settings {
    /// These flags, over the settings of a config `file`.
    pub fn over(self, mut file: Self) -> Self {
        // Scripts name files such as maze.maz for a config's own format, so only these replace it.
        let named = self.output.as_deref().and_then(Format::of);
        if named.is_some_and(|named| {
            named.picture().is_some()
                || matches!(
                    named,
                    Format::Text | Format::Json | Format::Packed | Format::Micromouse
                )
        }) {
            file.format = None;
        }
        if self.output.is_some() {
            file.out_dir = None;
        }
        macro_rules! merged {
            ($($field:ident)*) => { Self { $($field: self.$field.or(file.$field)),* } };
        }
        merged!(
            columns rows grid algorithm seed start goal difficulty rooms braid mask invert_mask
            contest solution count width height stroke_width name format output out_dir
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    Given(u64),
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    At([u64; 2]),
    Random,
    Farthest,
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::At([x, y]) => write!(f, "{x},{y}"),
            Self::Random => f.write_str("random"),
            Self::Farthest => f.write_str("farthest"),
        }
    }
}

fn named<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |given| {
        all.iter()
            .copied()
            .find(|&item| name(item).eq_ignore_ascii_case(&given))
            .context("unknown name")
    })
}

fn rooms(text: &str) -> Result<u16> {
    let count = fields::whole(text)
        .ok()
        .and_then(|count| count.try_into().ok());
    count.with_context(|| {
        format!(
            "expected a whole number from 0 to the limit of {}",
            u16::MAX
        )
    })
}

fn whole_up_to<const MOST: u64>(text: &str) -> Result<u32> {
    let number = fields::whole(text)
        .ok()
        .filter(|number| (1..=MOST).contains(number));
    Ok(
        number.with_context(|| format!("expected a whole number from 1 to the limit of {MOST}"))?
            as u32,
    )
}

fn pixels(text: &str) -> Result<u32> {
    whole_up_to::<MAX_PICTURE_SIDE>(text.trim_end_matches("px").trim_end())
}

/// A number that may have a decimal comma.
fn real(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

fn thickness(text: &str) -> Result<f64> {
    let pixels = real(text.trim_end_matches("px").trim_end());
    pixels
        .filter(|pixels| (0.01..=1000.0).contains(pixels))
        .context("expected a number from 0.01 to 1000")
}

fn fraction(text: &str) -> Result<Fraction> {
    let share = text.strip_suffix('%').map_or(real(text), |percent| {
        Some(real(percent.trim_end())? / 100.0)
    });
    let share = share
        .filter(|share| (0.0..=1.0).contains(share))
        .context("expected a number from 0 to 1")?;
    Ok(Fraction::from_thousandths((share * 1000.0).round() as u16))
}

fn seed(text: &str) -> Result<Seed> {
    if text.is_empty() || text.eq_ignore_ascii_case("random") {
        return Ok(Seed::Random);
    }
    let seed = fields::whole(text).ok().map(Seed::Given);
    seed.with_context(|| format!("expected `random` or a whole number from 0 to {}", u64::MAX))
}

fn end(text: &str) -> Result<End> {
    match text.to_lowercase().as_str() {
        "random" => Ok(End::Random),
        "farthest" | "furthest" => Ok(End::Farthest),
        _ => fields::pair(text)
            .ok()
            .map(End::At)
            .context("expected X,Y (from 0,0), `random` or `farthest`"),
    }
}

pub fn switch(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(true),
        "0" | "false" | "no" | "off" => Ok(false),
        _ => bail!("expected 1, true or yes, or 0, false or no"),
    }
}

//! Reading the values of `generate`'s options.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hedgerow_core::Fraction;
use hedgerow_core::difficulty::Level;

use crate::fields;
use crate::picture::theme::Colour;
use crate::picture::{Length, Unit};
use crate::puzzle::{self, Place};

const MAX_PICTURE_SIDE: u64 = 1_000_000;
const MAX_MILLIMETRES: f64 = 100_000.0;
const MAX_LETTERS: usize = 40;
const LEVELS: &str = "expected a level from 1 to 10, or a range such as 3-7";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    Given(u64),
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    At(Place),
    Random,
    Farthest,
    Centre,
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::At(place) => place.fmt(f),
            Self::Random => f.write_str("random"),
            Self::Farthest => f.write_str("farthest"),
            Self::Centre => f.write_str("centre"),
        }
    }
}

pub fn named<T: Copy + Send + Sync + 'static>(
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

pub fn rooms(text: &str) -> Result<u16> {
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

pub fn whole_up_to<const MOST: u64>(text: &str) -> Result<u32> {
    let number = fields::whole(text)
        .ok()
        .filter(|number| (1..=MOST).contains(number));
    Ok(
        number.with_context(|| format!("expected a whole number from 1 to the limit of {MOST}"))?
            as u32,
    )
}

/// A picture's width or height: a whole number of pixels, or a real length.
pub fn side(text: &str) -> Result<Length> {
    match text.parse::<Length>() {
        Ok(length) if length.is_physical() => bounded(length),
        _ => {
            let pixels = whole_up_to::<MAX_PICTURE_SIDE>(text.trim_end_matches("px").trim_end());
            Ok(Length {
                value: pixels
                    .map_err(|error| anyhow!("{error}, or a length such as 180mm"))?
                    .into(),
                unit: Unit::Pixels,
            })
        }
    }
}

fn bounded(length: Length) -> Result<Length> {
    ensure!(
        (0.001..=MAX_MILLIMETRES).contains(&length.millimetres()),
        "expected a length from 0.001mm to the limit of {MAX_MILLIMETRES}mm"
    );
    Ok(length)
}

pub fn thickness(text: &str) -> Result<Length> {
    let length = text
        .parse()
        .ok()
        .filter(|length: &Length| (0.01..=1000.0).contains(&length.value));
    length.context("expected a number from 0.01 to 1000, in pixels or with mm or in")
}

fn is_zero(length: &str) -> bool {
    real(length.trim_end_matches(char::is_alphabetic).trim()) == Some(0.0)
}

/// A length in a thing that is printed or cut, in millimetres.
pub fn depth(text: &str) -> Result<f64> {
    let length = text.parse().ok().map(Length::on_a_solid);
    (length.filter(|length| (0.01..=1000.0).contains(length)))
        .context("expected a length from 0.01mm to 1000mm, such as 6mm or 0.25in")
}

/// In millimetres.
pub fn kerf(text: &str) -> Result<f64> {
    let length = text.parse().ok().map(Length::on_a_solid);
    (length
        .filter(|&length| length <= 20.0)
        .or(is_zero(text).then_some(0.0)))
    .context("expected a length from 0 to 20mm, such as 0.15mm")
}

/// In millimetres.
pub fn gutter(text: &str) -> Result<f64> {
    if is_zero(text) {
        return Ok(0.0);
    }
    let length = text
        .parse()
        .ok()
        .filter(|length: &Length| length.is_physical());
    length
        .map(Length::millimetres)
        .context("expected a length such as 10mm or 0.375in")
}

pub fn colour(text: &str) -> Result<Colour> {
    match csscolorparser::parse(&text.replace(' ', "")).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok(Colour::from_be_bytes([0, red, green, blue])),
        _ => bail!("expected a colour such as navy or #1f6fd0"),
    }
}

pub fn word(text: &str) -> Result<String> {
    let word = text.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(
        (1..=MAX_LETTERS).contains(&word.chars().count()),
        "expected from 1 to the limit of {MAX_LETTERS} letters"
    );
    Ok(word)
}

/// A number that may have a decimal comma.
fn real(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

pub fn difficulty(text: &str) -> Result<Fraction> {
    fraction(text).map_err(|error| match real(text) {
        Some(number) if number > 1.0 => anyhow!("{error}; for a scale of 1 to 10, use `level`"),
        _ => error,
    })
}

/// The level of the first maze and of the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels(Level, Level);

impl Levels {
    pub fn each(self) -> impl Iterator<Item = Level> + Clone {
        let (first, last) = (self.0.number(), self.1.number());
        (0..=first.abs_diff(last)).filter_map(move |step| {
            Level::new(if first < last {
                first + step
            } else {
                first - step
            })
        })
    }
}

impl std::fmt::Display for Levels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0 == self.1 {
            write!(f, "{}", self.0)
        } else {
            write!(f, "{}-{}", self.0, self.1)
        }
    }
}

pub fn levels(text: &str) -> Result<Levels> {
    let (first, last) = text
        .split_once(['-', '–'])
        .or(text.split_once(".."))
        .unwrap_or((text, text));
    let [first, last] =
        [first, last].map(|number| Level::new(fields::whole(number.trim()).ok()?.try_into().ok()?));
    Ok(Levels(first.context(LEVELS)?, last.context(LEVELS)?))
}

pub fn fraction(text: &str) -> Result<Fraction> {
    let share = text.strip_suffix('%').map_or(real(text), |percent| {
        Some(real(percent.trim_end())? / 100.0)
    });
    let share = share
        .filter(|share| (0.0..=1.0).contains(share))
        .context("expected a number from 0 to 1")?;
    Ok(Fraction::from_thousandths((share * 1000.0).round() as u16))
}

pub fn seed(text: &str) -> Result<Seed> {
    if text.is_empty() || text.eq_ignore_ascii_case("random") {
        return Ok(Seed::Random);
    }
    let seed = fields::whole(text).ok().map(Seed::Given);
    seed.with_context(|| format!("expected `random` or a whole number from 0 to {}", u64::MAX))
}

pub fn end(text: &str) -> Result<End> {
    match text.to_lowercase().as_str() {
        "random" => Ok(End::Random),
        "farthest" | "furthest" => Ok(End::Farthest),
        _ => match text.parse() {
            Ok(puzzle::End::At(place)) => Ok(End::At(place)),
            Ok(puzzle::End::Centre) => Ok(End::Centre),
            Err(_) => {
                bail!("expected X,Y or X,Y,FLOOR (all from 0), `centre`, `random` or `farthest`")
            }
        },
    }
}

pub fn switch(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(true),
        "0" | "false" | "no" | "off" => Ok(false),
        _ => bail!("expected 1, true or yes, or 0, false or no"),
    }
}

//! Sizes of paper.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::picture::Length;
use crate::picture::page::Xy;

/// In millimetres. A PDF page may be 200 inches.
const SIDES: std::ops::RangeInclusive<f64> = 50.0..=5080.0;

/// The width and height, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub Xy);

impl Paper {
    pub const A4: Self = Self([210.0, 297.0]);
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase().replace(['"', '”'], "in");
        let measured = || {
            let (width, height) = text.split_once(['x', '×'])?;
            let height: Length = height.parse().ok()?;
            let unit = text.trim_start_matches(|c: char| !c.is_alphabetic() || c == 'x');
            let width: Length = width
                .parse()
                .ok()
                .filter(|width: &Length| width.is_physical())
                .or_else(|| format!("{width}{unit}").parse().ok())?;
            let sides = [width, height].map(Length::millimetres);
            (height.is_physical() && sides.iter().all(|side| SIDES.contains(side)))
                .then_some(Self(sides))
        };
        if let Some(upright) = text.strip_suffix("landscape") {
            let Self([width, height]) = upright.trim_end_matches([' ', '-', ',']).parse()?;
            return Ok(Self([width.max(height), width.min(height)]));
        }
        match text.as_str() {
            "a3" => Ok(Self([297.0, 420.0])),
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self([148.0, 210.0])),
            "a6" => Ok(Self([105.0, 148.0])),
            "legal" => Ok(Self([215.9, 355.6])),
            "letter" => Ok(Self([215.9, 279.4])),
            _ => measured().context("expected a3, a4, a5, letter, a4-landscape, or a size such as 150x200mm or 6x9in, from 50mm to 200in a side"),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.0.map(|side| (side * 1000.0).round() / 1000.0);
        write!(f, "{width}x{height}mm")
    }
}

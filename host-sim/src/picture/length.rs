//! Lengths in pixels, millimetres or inches.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

pub const MM_PER_INCH: f64 = 25.4;
/// As in CSS and SVG.
pub const PIXELS_PER_INCH: f64 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Pixels,
    Millimetres,
    Inches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub value: f64,
    pub unit: Unit,
}

impl Length {
    pub fn is_physical(self) -> bool {
        self.unit != Unit::Pixels
    }

    /// In millimetres. A thing that is printed or cut has no pixels, so a bare number is millimetres too.
    pub fn on_a_solid(self) -> f64 {
        if self.is_physical() {
            self.millimetres()
        } else {
            self.value
        }
    }

    pub fn millimetres(self) -> f64 {
        self.value
            * match self.unit {
                Unit::Pixels => MM_PER_INCH / PIXELS_PER_INCH,
                Unit::Millimetres => 1.0,
                Unit::Inches => MM_PER_INCH,
            }
    }
}

impl FromStr for Length {
    type Err = Error;

    /// The number may have a decimal comma.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let units = [
            ("mm", 1.0, Unit::Millimetres),
            ("cm", 10.0, Unit::Millimetres),
            ("in", 1.0, Unit::Inches),
            ("px", 1.0, Unit::Pixels),
            ("", 1.0, Unit::Pixels),
        ];
        let parse = |(suffix, scale, unit): (&str, f64, Unit)| {
            let value: f64 = text
                .strip_suffix(suffix)?
                .trim()
                .replace(',', ".")
                .parse()
                .ok()?;
            Some(Self {
                value: value * scale,
                unit,
            })
            .filter(|_| value > 0.0 && value.is_finite())
        };
        units
            .into_iter()
            .find_map(parse)
            .context("expected a length such as 240, 8mm or 0.5in")
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, ["", "mm", "in"][self.unit as usize])
    }
}

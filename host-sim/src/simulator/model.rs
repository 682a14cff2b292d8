//! The displays that the simulator can stand in for.

use std::str::FromStr;

use embedded_graphics::geometry::Size;
use hedgerow_firmware::{Controls, display::DisplayShape};

pub const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub size: Size,
    pub colors: Colors,
    pub shape: DisplayShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// One colour, as on an SSD1306.
    Mono,
    /// Sixteen greys, as on an SSD0323.
    Grey,
    /// 16-bit colour, as on an ST7789.
    Full,
}

impl Model {
    pub const OLED: Self = Self::new(Size::new(128, 64), Colors::Mono);
    pub const TFT: Self = Self::new(Size::new(240, 240), Colors::Full);

    pub const fn new(size: Size, colors: Colors) -> Self {
        Self {
            size,
            colors,
            shape: DisplayShape::Rectangle,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let side = |digits: &str| {
            digits
                .trim()
                .parse()
                .ok()
                .filter(|side| (1..=LONGEST_SIDE).contains(side))
        };
        let mut parts = text.split('-').map(str::trim);
        let mut model = match parts.next()? {
            "oled" => Self::OLED,
            "grey" | "gray" => Self::new(Self::OLED.size, Colors::Grey),
            "tft" => Self::TFT,
            size => {
                let (width, height) = size.split_once(['x', '×'])?;
                Self::new(Size::new(side(width)?, side(height)?), Colors::Full)
            }
        };
        for part in parts {
            match part {
                "mono" => model.colors = Colors::Mono,
                "grey" | "gray" => model.colors = Colors::Grey,
                "round" => model.shape = DisplayShape::Round,
                _ => return None,
            }
        }
        Some(model)
    }
}

/// The controls of that name.
pub fn controls(name: &str) -> Result<Controls, &'static str> {
    match name.trim().to_lowercase().as_str() {
        // To the app, a stick that can be pushed in is five buttons, and so is none at all.
        "five" | "5" | "stick" | "none" => Ok(Controls::FIVE_BUTTONS),
        "four" | "4" => Ok(Controls::FOUR_BUTTONS),
        "two" | "2" => Ok(Controls::TWO_BUTTONS),
        "touch" => Ok(Controls::TOUCH),
        _ => Err("expected five, four, two or touch"),
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(&text.to_lowercase()).ok_or_else(|| {
            format!("expected oled, grey, tft, or a size from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}, which -mono, -grey or -round may follow")
        })
    }
}

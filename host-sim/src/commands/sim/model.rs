//! The displays that the simulator can stand in for.

use std::str::FromStr;

use embedded_graphics::geometry::Size;

pub const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// An SSD1306: one colour.
    Oled,
    /// An SSD0323: sixteen greys.
    Grey,
    /// An ST7789 or its like: 16-bit colour.
    Color(Size),
}

impl Model {
    pub const TFT: Self = Self::Color(Size::new(240, 240));

    pub fn size(self) -> Size {
        match self {
            Self::Oled | Self::Grey => Size::new(128, 64),
            Self::Color(size) => size,
        }
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |digits: &str| {
            digits
                .trim()
                .parse()
                .ok()
                .filter(|side| (1..=LONGEST_SIDE).contains(side))
        };
        match text.trim().to_lowercase().as_str() {
            "oled" => Ok(Self::Oled),
            "grey" | "gray" => Ok(Self::Grey),
            "tft" => Ok(Self::TFT),
            size => size
                .split_once(['x', '×'])
                .and_then(|(width, height)| Some(Self::Color(Size::new(side(width)?, side(height)?))))
                .ok_or_else(|| format!("expected oled, grey, tft, or a size from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}")),
        }
    }
}

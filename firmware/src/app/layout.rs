//! Where things go, and how large they are, on a display of any size and shape.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::square_root;

use crate::area::{parts, rect};
use crate::display::DisplayShape;
use crate::paint::{Face, Font};

/// The app uses at most this many pixels each way, which keeps its arithmetic in range.
const LARGEST: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextSize {
    Small,
    Medium,
    /// With the number of times that it is enlarged.
    Large(i32),
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub is_round: bool,
    pub text: TextSize,
}

impl Layout {
    pub fn new(size: Size, shape: DisplayShape) -> Self {
        let (width, height) = (
            size.width.min(LARGEST) as i32,
            size.height.min(LARGEST) as i32,
        );
        let is_round = shape == DisplayShape::Round;
        // The corners that a circle lacks leave less room for text.
        let text = match width.min(height) * if is_round { 5 } else { 6 } / 6 {
            ..120 => TextSize::Small,
            120..200 => TextSize::Medium,
            side => TextSize::Large((side / 240).max(1)),
        };
        Self {
            width,
            height,
            is_round,
            text,
        }
    }

    /// A length in pixels that goes with the text, given its value for small and for large text.
    pub fn pick(self, small: i32, large: i32) -> i32 {
        match self.text {
            TextSize::Small => small,
            TextSize::Medium => (small + large) / 2,
            TextSize::Large(zoom) => large * zoom,
        }
    }

    /// The pixels from cell to cell, given their number at 128×64 and at 240×240.
    ///
    /// It follows the display's area, so that a maze has about as many cells on any display.
    pub fn pitch(self, small: i32, large: i32) -> i32 {
        let side = square_root((self.width * self.height) as u32) as i32;
        let side = if self.is_round { side * 3 / 4 } else { side };
        small + ((large - small) * (side.max(60) - 90) + 75).div_euclid(240 - 90)
    }

    pub fn display(self) -> Rectangle {
        rect(0, 0, self.width, self.height)
    }

    /// The square round the circle of a round display.
    pub fn dial(self) -> Rectangle {
        self.centered_square(self.width.min(self.height))
    }

    fn centered_square(self, side: i32) -> Rectangle {
        rect(
            (self.width - side) / 2,
            (self.height - side) / 2,
            side,
            side,
        )
    }

    /// The status bar. With small text it is one page of an SSD1306. On a round display, it has a
    /// second part at the bottom.
    pub fn bars(self) -> [Rectangle; 2] {
        if !self.is_round {
            return [rect(0, 0, self.width, self.pick(8, 20)), Rectangle::zero()];
        }
        let ((_, top, _, side), margin) = (parts(self.content()), self.pick(0, 2));
        [
            rect(0, 0, self.width, top - margin),
            rect(0, top + side + margin, self.width, top),
        ]
    }

    /// The room for a maze.
    pub fn content(self) -> Rectangle {
        if self.is_round {
            // The largest square in the circle, with a little to spare.
            return self.centered_square(self.width.min(self.height) * 11 / 16);
        }
        let (top, margin) = (self.pick(8, 20), self.pick(0, 3));
        rect(
            margin,
            top + margin,
            self.width - 2 * margin,
            self.height - top - 2 * margin,
        )
    }

    pub fn small_font(self) -> Font {
        self.font(if self.text == TextSize::Small {
            &Face::SMALL
        } else {
            &Face::MEDIUM
        })
    }

    pub fn large_font(self) -> Font {
        self.font(&Face::MEDIUM)
    }

    fn font(self, unless_large: &'static Face) -> Font {
        match self.text {
            TextSize::Large(scale) => Font {
                face: &Face::LARGE,
                scale,
            },
            TextSize::Small | TextSize::Medium => Font {
                face: unless_large,
                scale: 1,
            },
        }
    }
}

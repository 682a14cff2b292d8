//! Where things go, and how large they are, on a display of any size.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::area::rect;
use crate::paint::{Face, Font};

/// The app uses at most this many pixels each way, which keeps its arithmetic in range.
const LARGEST: u32 = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    /// 0 on a display too small for large text; otherwise how many times to enlarge it.
    pub zoom: i32,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let (width, height) = (
            size.width.min(LARGEST) as i32,
            size.height.min(LARGEST) as i32,
        );
        Self {
            width,
            height,
            zoom: width.min(height) / 240,
        }
    }

    pub fn is_compact(self) -> bool {
        self.zoom == 0
    }

    /// One of two lengths in pixels: the first on a compact display, else the second, enlarged.
    pub fn pick(self, compact: i32, roomy: i32) -> i32 {
        if self.is_compact() {
            compact
        } else {
            roomy * self.zoom
        }
    }

    pub fn display(self) -> Rectangle {
        rect(0, 0, self.width, self.height)
    }

    /// The status bar. On a compact display it is one page of an SSD1306.
    pub fn bar(self) -> Rectangle {
        rect(0, 0, self.width, self.pick(8, 20))
    }

    /// All that lies below the status bar.
    pub fn content(self) -> Rectangle {
        let (top, margin) = (self.bar().size.height as i32, self.pick(0, 3));
        rect(
            margin,
            top + margin,
            self.width - 2 * margin,
            self.height - top - 2 * margin,
        )
    }

    pub fn small_font(self) -> Font {
        self.font(&Face::SMALL)
    }

    pub fn large_font(self) -> Font {
        self.font(&Face::MEDIUM)
    }

    fn font(self, compact: &'static Face) -> Font {
        Font {
            face: if self.is_compact() {
                compact
            } else {
                &Face::LARGE
            },
            scale: self.pick(1, 1),
        }
    }
}

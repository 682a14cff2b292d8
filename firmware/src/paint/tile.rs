//! The small part of the display on which screens paint.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::Ink;
use crate::area::{Edges, parts, rect};

/// For a shorter row, a call to `memset` costs more than it saves.
const SHORTEST_MEMSET: usize = 10;

/// Up to 64×32 pixels of the display. Whatever is painted outside them is dropped.
pub(crate) struct Tile {
    /// Whether the theme has one colour, so that shades will turn into patterns.
    pub is_mono: bool,
    area: Rectangle,
    /// What may be painted: the tile, or less.
    clip: Edges,
    /// The rows of `area`, with no gaps between them.
    inks: [Ink; (Self::SIZE.width * Self::SIZE.height) as usize],
}

impl Tile {
    /// A larger tile paints fewer cells twice, but takes more RAM.
    pub const SIZE: Size = Size::new(64, 32);

    #[inline(always)] // As `App::new`.
    pub fn new() -> Self {
        Self {
            is_mono: false,
            area: Rectangle::zero(),
            clip: Edges::default(),
            inks: [Ink::GROUND; _],
        }
    }

    /// Moves to `area`, which must be no larger than a tile, and covers it with bare ground.
    pub fn begin(&mut self, area: Rectangle, is_mono: bool) {
        (self.area, self.clip, self.is_mono) = (area, Edges::of(area), is_mono);
        self.inks[..(area.size.width * area.size.height) as usize].fill(Ink::GROUND);
    }

    /// Ends the painting. In one colour, the gaps of each pattern become bare ground.
    pub fn finish(&mut self) {
        let (left, top, width, height) = parts(self.area);
        let rows = self
            .inks
            .chunks_mut(width.max(1) as usize)
            .zip(top..top + height);
        for (row, y) in rows.take_while(|_| self.is_mono) {
            for (ink, x) in row.iter_mut().zip(left..) {
                if *ink != Ink::GROUND && !ink.covers(x, y) {
                    *ink = Ink::GROUND;
                }
            }
        }
    }

    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// Row by row, from the top left.
    pub fn inks(&self) -> &[Ink] {
        &self.inks[..(self.area.size.width * self.area.size.height) as usize]
    }

    /// Runs `paint`, keeping it inside `area`, unless the tile lies wholly outside.
    pub fn within(&mut self, area: Rectangle, paint: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.overlap(Edges::of(area));
        if !self.clip.is_empty() {
            paint(self);
        }
        self.clip = outer;
    }

    /// Runs `paint`, and for a picture that repeats every `girth` pixels, again to each side.
    pub fn round(&mut self, girth: Option<i32>, paint: &dyn Fn(&mut Self)) {
        let Some(girth) = girth else {
            return paint(self);
        };
        // It is the tile that moves: to one side, to the other, and back.
        for shift in [girth, -2 * girth, girth] {
            self.area.top_left.x += shift;
            (self.clip.left, self.clip.right) = (self.clip.left + shift, self.clip.right + shift);
            paint(self);
        }
    }

    pub fn fill(&mut self, area: Rectangle, ink: Ink) {
        let area = Edges::of(area).overlap(self.clip);
        if !area.is_empty() {
            self.fill_inside(&area.rectangle(), ink);
        }
    }

    #[inline(always)]
    fn fill_inside(&mut self, area: &Rectangle, ink: Ink) {
        let (corner, stride) = (
            area.top_left - self.area.top_left,
            self.area.size.width as usize,
        );
        let (mut start, width) = (
            corner.y as usize * stride + corner.x as usize,
            area.size.width as usize,
        );
        for _ in 0..area.size.height {
            let end = start + width;
            if width >= SHORTEST_MEMSET {
                self.inks[start..end].fill(ink);
            } else {
                // The remainder changes nothing. It spares a bounds check, and a call to `memset`.
                (start..end).for_each(|index| self.inks[index % self.inks.len()] = ink);
            }
            start += stride;
        }
    }

    /// Draws a line of `width` pixels just inside the edge of `area`.
    pub fn outline(&mut self, area: Rectangle, width: i32, ink: Ink) {
        let (x, y, across, down) = parts(area);
        self.fill(rect(x, y, across, width), ink);
        self.fill(rect(x, y + down - width, across, width), ink);
        self.fill(rect(x, y, width, down), ink);
        self.fill(rect(x + across - width, y, width, down), ink);
    }
}

impl Dimensions for Tile {
    fn bounding_box(&self) -> Rectangle {
        self.clip.rectangle()
    }
}

/// Only a [`Pen`](crate::drawing::Pen) draws through this, and it has clipped already.
impl DrawTarget for Tile {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, ink) in pixels {
            self.fill(Rectangle::new(point, Size::new_equal(1)), ink);
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_solid(&mut self, area: &Rectangle, ink: Ink) -> Result<(), Infallible> {
        debug_assert_eq!(Edges::of(*area).overlap(self.clip), Edges::of(*area));
        self.fill_inside(area, ink);
        Ok(())
    }
}

//! The small patch of the display on which screens paint.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Ink, Theme};
use crate::area::{overlap, parts, rect};

const SIDE: usize = 32;

/// Up to 32×32 pixels of the display. Whatever is painted outside them is dropped.
pub(crate) struct Tile {
    /// Whether the theme has one colour, so that shades will turn into patterns.
    pub is_mono: bool,
    corner: Point,
    /// What may be painted: the tile, or less.
    clip: Rectangle,
    inks: [Ink; SIDE * SIDE],
}

impl Tile {
    pub const SIDE: usize = SIDE;

    /// Bare ground over `area`, which must be no larger than a tile.
    #[inline(always)]
    pub fn new<C: PixelColor>(area: Rectangle, theme: &Theme<C>) -> Self {
        Self {
            is_mono: theme.is_mono(),
            corner: area.top_left,
            clip: area,
            inks: [Ink::GROUND; _],
        }
    }

    #[inline(never)] // Gives the loop over pixels the registers to itself.
    pub fn send<D: DrawTarget>(
        &self,
        display: &mut D,
        theme: &Theme<D::Color>,
    ) -> Result<(), D::Error> {
        let (left, top, width, height) = parts(self.clip);
        let (mut x, mut y) = (0, 0);
        let colors = core::iter::from_fn(move || {
            if x == width {
                (x, y) = (0, y + 1);
            }
            if y >= height {
                return None;
            }
            let ink = self.inks[index(x, y)];
            x += 1;
            Some(theme.color_at(ink, left + x - 1, top + y))
        });
        display.fill_contiguous(&self.clip, colors)
    }

    /// Runs `paint`, keeping it inside `area`, unless the tile lies wholly outside.
    pub fn within(&mut self, area: Rectangle, paint: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = overlap(area, outer);
        if !self.clip.is_zero_sized() {
            paint(self);
        }
        self.clip = outer;
    }

    pub fn fill(&mut self, area: Rectangle, ink: Ink) {
        let (x, y, width, height) = parts(overlap(area, self.clip));
        let (x, y) = (x - self.corner.x, y - self.corner.y);
        for row in y..y + height {
            for column in x..x + width {
                self.inks[index(column, row)] = ink;
            }
        }
    }

    /// Fills a polygon, beneath whatever is painted already.
    ///
    /// Its right and bottom edges are left out, so polygons that share an edge share no pixel.
    pub fn underlay(&mut self, corners: &[Point], ink: Ink) {
        // A bit for each pixel. Each edge flips all that lie to its right, so only the inside
        // is flipped an odd number of times.
        let mut inside = [0_u32; SIDE];
        let (left, top, width, height) = parts(self.clip);
        let Some(mut previous) = corners.last() else {
            return;
        };
        for corner in corners {
            let (a, b) = if previous.y < corner.y {
                (previous, corner)
            } else {
                (corner, previous)
            };
            for y in a.y.max(top)..b.y.min(top + height) {
                let x = if a.x == b.x {
                    a.x
                } else {
                    a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
                };
                let column = x.max(left).min(left + width) - self.corner.x;
                inside[(y - self.corner.y) as usize % SIDE] ^=
                    u32::MAX.unbounded_shl(column as u32);
            }
            previous = corner;
        }
        for (row, bits) in self.inks.as_chunks_mut::<SIDE>().0.iter_mut().zip(&inside) {
            let mut bits = *bits;
            for pixel in row {
                if bits == 0 {
                    break;
                }
                if bits & 1 == 1 && *pixel == Ink::GROUND {
                    *pixel = ink;
                }
                bits >>= 1;
            }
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

/// The remainder changes nothing, but spares a bounds check.
#[inline(always)]
fn index(x: i32, y: i32) -> usize {
    (y as usize * SIDE + x as usize) % (SIDE * SIDE)
}

impl Dimensions for Tile {
    fn bounding_box(&self) -> Rectangle {
        self.clip
    }
}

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

    fn fill_solid(&mut self, area: &Rectangle, ink: Ink) -> Result<(), Infallible> {
        self.fill(*area, ink);
        Ok(())
    }
}

//! The small patch of the display on which screens paint.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Ink, Theme, parts, rect};

const SIDE: i32 = 32;

/// Up to 32×32 pixels of the display. Whatever is painted outside them is dropped.
pub(crate) struct Tile {
    inks: [[Ink; SIDE as usize]; SIDE as usize],
    area: Rectangle,
    clip: Rectangle,
}

impl Tile {
    /// Has `paint` fill in `area` a tile at a time, and sends each tile to `display`.
    pub fn cover<D: DrawTarget>(
        area: Rectangle,
        display: &mut D,
        theme: &Theme<D::Color>,
        paint: impl Fn(&mut Self),
    ) -> Result<(), D::Error> {
        let mut tile = Self {
            inks: [[Ink::GROUND; _]; _],
            area,
            clip: area,
        };
        let (left, top, width, height) = parts(area);
        for y in (0..height).step_by(SIDE as usize) {
            for x in (0..width).step_by(SIDE as usize) {
                tile.area = rect(left + x, top + y, SIDE.min(width - x), SIDE.min(height - y));
                tile.clip = tile.area;
                tile.fill(tile.area, Ink::GROUND);
                paint(&mut tile);
                tile.send(display, theme)?;
            }
        }
        Ok(())
    }

    fn send<D: DrawTarget>(
        &self,
        display: &mut D,
        theme: &Theme<D::Color>,
    ) -> Result<(), D::Error> {
        let (left, top, width, height) = parts(self.area);
        let (mut x, mut y) = (0, 0);
        let colors = core::iter::from_fn(move || {
            if x == width {
                (x, y) = (0, y + 1);
            }
            if y >= height {
                return None;
            }
            let ink = *self.inks.get(y as usize)?.get(x as usize)?;
            x += 1;
            Some(theme.color_at(ink, left + x - 1, top + y))
        });
        display.fill_contiguous(&self.area, colors)
    }

    /// Runs `paint`, keeping it inside `area`, unless the tile lies wholly outside.
    pub fn within(&mut self, area: Rectangle, paint: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = self.visible(area);
        if !self.clip.is_zero_sized() {
            paint(self);
        }
        self.clip = outer;
    }

    /// The part of `area` that can be painted.
    pub fn visible(&self, area: Rectangle) -> Rectangle {
        let (x, y, width, height) = parts(area);
        let (clip_x, clip_y, clip_width, clip_height) = parts(self.clip);
        let (left, top) = (x.max(clip_x), y.max(clip_y));
        let right = (x + width).min(clip_x + clip_width);
        let bottom = (y + height).min(clip_y + clip_height);
        rect(left, top, right - left, bottom - top)
    }

    pub fn fill(&mut self, area: Rectangle, ink: Ink) {
        self.each_row(area, |row| row.iter_mut().for_each(|pixel| *pixel = ink));
    }

    fn each_row(&mut self, area: Rectangle, paint: impl Fn(&mut [Ink])) {
        let Rectangle { top_left, size } = self.visible(area);
        let Point { x, y } = top_left - self.area.top_left;
        let (x, y) = (x as usize, y as usize);
        for row in self
            .inks
            .get_mut(y..y + size.height as usize)
            .unwrap_or_default()
        {
            paint(row.get_mut(x..x + size.width as usize).unwrap_or_default());
        }
    }

    /// Fills a polygon, beneath whatever is painted already.
    ///
    /// Its right and bottom edges are left out, so polygons that share an edge share no pixel.
    pub fn underlay(&mut self, corners: &[Point], ink: Ink) {
        let (_, clip_top, _, clip_height) = parts(self.clip);
        let (top, bottom) = corners
            .iter()
            .fold((i32::MAX, i32::MIN), |(top, bottom), corner| {
                (top.min(corner.y), bottom.max(corner.y))
            });
        for y in top.max(clip_top)..bottom.min(clip_top + clip_height) {
            let mut crossings = heapless::Vec::<i32, 8>::new();
            let mut previous = corners[corners.len() - 1];
            for &corner in corners {
                if (previous.y <= y) != (corner.y <= y) {
                    let (a, b) = if previous.y < corner.y {
                        (previous, corner)
                    } else {
                        (corner, previous)
                    };
                    let x = if a.x == b.x {
                        a.x
                    } else {
                        a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
                    };
                    crossings
                        .insert(crossings.iter().filter(|&&other| other < x).count(), x)
                        .ok();
                }
                previous = corner;
            }
            for &[left, right] in crossings.as_chunks().0 {
                self.each_row(rect(left, y, right - left, 1), |row| {
                    row.iter_mut()
                        .filter(|pixel| **pixel == Ink::GROUND)
                        .for_each(|pixel| *pixel = ink);
                });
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

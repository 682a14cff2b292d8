//! The simulated display's pixels.

use std::convert::Infallible;

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use hedgerow_firmware::display::DisplayShape;

use crate::pixels::encode_with;

/// What shows in the corners of a round display. It is dark enough to count as off.
const BEZEL: Rgb888 = Rgb888::new(0x48, 0x48, 0x48);

#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    size: Size,
    shape: DisplayShape,
    pixels: Vec<Rgb888>,
}

impl Frame {
    pub fn new(size: Size, shape: DisplayShape) -> Self {
        Self {
            size,
            shape,
            pixels: vec![BEZEL; size.width as usize * size.height as usize],
        }
    }

    fn index(&self, point: Point) -> Option<usize> {
        let inside = self.bounding_box().contains(point);
        inside.then(|| point.y as usize * self.size.width as usize + point.x as usize)
    }

    fn can_show(&self, point: Point) -> bool {
        // In half pixels.
        let (from_middle, radius) = (
            point * 2 + Point::new_equal(1) - self.size,
            self.size.width.min(self.size.height) as i32,
        );
        self.shape != DisplayShape::Round
            || from_middle.x.pow(2) + from_middle.y.pow(2) <= radius.pow(2)
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Rgb888] {
        &self.pixels
    }

    /// Black outside the display.
    pub fn pixel(&self, point: Point) -> Rgb888 {
        self.index(point)
            .map_or(Rgb888::BLACK, |index| self.pixels[index])
    }

    /// The pixels of `area` row by row, each enlarged `scale` times.
    pub fn enlarged(&self, area: Rectangle, scale: u32) -> impl Iterator<Item = Rgb888> {
        let points = Rectangle::new(Point::zero(), area.size * scale).points();
        points.map(move |point| self.pixel(area.top_left + point / scale as i32))
    }

    /// The same as red, green and blue bytes.
    pub fn to_rgb(&self, area: Rectangle, scale: u32) -> Vec<u8> {
        self.enlarged(area, scale)
            .flat_map(|color| [color.r(), color.g(), color.b()])
            .collect()
    }

    pub fn to_png(&self, scale: u32) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        encode_with(
            &mut bytes,
            (self.size * scale).into(),
            |_| Ok(()),
            [self.to_rgb(self.bounding_box(), scale)],
        )?;
        Ok(bytes)
    }

    /// The smallest rectangle outside which this frame equals `earlier`.
    pub fn changed_since(&self, earlier: &Self) -> Option<Rectangle> {
        let pairs = self.pixels.iter().zip(&earlier.pixels);
        let changed = self
            .bounding_box()
            .points()
            .zip(pairs)
            .filter(|(_, (new, old))| new != old);
        changed
            .map(|(point, _)| (point, point))
            .reduce(|a, b| (a.0.component_min(b.0), a.1.component_max(b.1)))
            .map(|(near, far)| Rectangle::with_corners(near, far))
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Frame {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if let Some(index) = self.index(point).filter(|_| self.can_show(point)) {
                self.pixels[index] = color;
            }
        }
        Ok(())
    }
}

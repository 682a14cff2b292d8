//! A target that moves, clips and dims what is drawn through it.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::area::{Edges, moved};

/// How a remembered cell is dimmed: by leaving out every other pixel, or for plain fills by a colour.
#[derive(Clone, Copy)]
pub struct Dimming<C>(pub Option<C>);

pub struct Stencil<'a, D: DrawTarget> {
    pub(super) target: &'a mut D,
    pub(super) clip: Edges,
    /// Where 0, 0 lies on the target.
    pub(super) origin: Point,
    pub(super) dimming: Option<Dimming<D::Color>>,
    /// A pixel that dimming keeps. It moves with the map, so that scrolling does not flicker.
    pub(super) anchor: Point,
}

impl<D: DrawTarget> Stencil<'_, D> {
    fn place(&self, area: &Rectangle) -> Edges {
        Edges::of(Rectangle::new(
            moved(area.top_left, self.origin.x, self.origin.y),
            area.size,
        ))
    }

    /// Draws pixels that are in the target's own coordinates.
    fn pass(&mut self, pixels: impl Iterator<Item = Pixel<D::Color>>) -> Result<(), D::Error> {
        let (clip, is_dim) = (self.clip, self.dimming.is_some());
        let parity = self.anchor.x ^ self.anchor.y;
        self.target
            .draw_iter(pixels.filter(|&Pixel(Point { x, y }, _)| {
                let is_inside =
                    (clip.left..clip.right).contains(&x) && (clip.top..clip.bottom).contains(&y);
                is_inside && !(is_dim && (x ^ y ^ parity) & 1 == 1)
            }))
    }
}

fn points(area: Edges) -> impl Iterator<Item = Point> {
    (area.top..area.bottom)
        .flat_map(move |y| (area.left..area.right).map(move |x| Point::new(x, y)))
}

impl<D: DrawTarget> Dimensions for Stencil<'_, D> {
    fn bounding_box(&self) -> Rectangle {
        let Rectangle { top_left, size } = self.clip.rectangle();
        Rectangle::new(
            moved(
                top_left,
                self.origin.x.wrapping_neg(),
                self.origin.y.wrapping_neg(),
            ),
            size,
        )
    }
}

impl<D: DrawTarget> DrawTarget for Stencil<'_, D> {
    type Color = D::Color;
    type Error = D::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<D::Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), D::Error> {
        let Point { x, y } = self.origin;
        self.pass(
            pixels
                .into_iter()
                .map(|Pixel(point, color)| Pixel(moved(point, x, y), color)),
        )
    }

    fn fill_contiguous<I: IntoIterator<Item = D::Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), D::Error> {
        let area = self.place(area);
        if self.dimming.is_none() && area.overlap(self.clip).rectangle() == area.rectangle() {
            return self.target.fill_contiguous(&area.rectangle(), colors);
        }
        self.pass(
            points(area)
                .zip(colors)
                .map(|(point, color)| Pixel(point, color)),
        )
    }

    fn fill_solid(&mut self, area: &Rectangle, color: D::Color) -> Result<(), D::Error> {
        let area = self.place(area).overlap(self.clip);
        match self.dimming {
            _ if area.is_empty() => Ok(()),
            None => self.target.fill_solid(&area.rectangle(), color),
            Some(Dimming(Some(dim))) => self.target.fill_solid(&area.rectangle(), dim),
            Some(Dimming(None)) => self.pass(points(area).map(|point| Pixel(point, color))),
        }
    }
}

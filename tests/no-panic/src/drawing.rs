//! The maze drawing, on a display that may be of any size and fail at any call.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use hedgerow_core::{Cell, Grid, Maze, Tiles};
use hedgerow_firmware::drawing::CellLook;
use hedgerow_firmware::{MazeDrawing, MazeStyle};

use crate::{any, drain, keep};

struct Display;

impl Dimensions for Display {
    fn bounding_box(&self) -> Rectangle {
        any()
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> Result<(), ()> {
        drain(pixels);
        any()
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), ()> {
        keep((area, color));
        any()
    }
}

/// An image that may draw anything, anywhere.
struct Picture;

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        any()
    }
}

impl ImageDrawable for Picture {
    type Color = Rgb565;

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        keep(target.bounding_box());
        target.fill_solid(any(), any())?;
        target.fill_contiguous(any(), any::<&[Rgb565]>().iter().copied())?;
        target.draw_iter(any::<&[Pixel<Rgb565>]>().iter().copied())
    }

    fn draw_sub_image<D: DrawTarget<Color = Rgb565>>(
        &self,
        target: &mut D,
        _: &Rectangle,
    ) -> Result<(), D::Error> {
        self.draw(target)
    }
}

pub fn on<G: Grid + 'static>() {
    let style = MazeStyle::<Rgb565>::new(any())
        .with_background(any())
        .with_remembered_color(any())
        .with_path_color(any())
        .with_mark_color(any())
        .with_end_colors(any(), any());
    keep(style.with_wall_width(any()));
    let drawing = MazeDrawing::new(any::<&Maze<G, &[u8]>>(), any(), any::<MazeStyle<Rgb565>>());
    let drawing = drawing
        .with_start(any())
        .with_goal(any())
        .with_path(any::<&[Cell]>().iter().copied());
    let drawing = drawing
        .with_cell_size(any())
        .with_origin(any())
        .with_floor(any())
        .with_center(any())
        .with_focus(any())
        .with_images(any::<fn(Cell) -> Option<Picture>>())
        .with_cells(any::<fn(Cell) -> CellLook<Rgb565>>());
    keep((
        drawing.marker_area(any()),
        drawing.cell_area(any()),
        drawing.cell_at(any()),
        drawing.cell_size(),
    ));
    keep((
        drawing.draw(&mut Display),
        drawing.draw_cell(any(), &mut Display),
    ));
}

pub fn tiles() {
    if let Ok(drawing) =
        MazeDrawing::of_tiles(any::<&Tiles<&[u8]>>(), any(), any::<MazeStyle<Rgb565>>())
    {
        keep(
            drawing
                .with_path(any::<&[Cell]>().iter().copied())
                .draw(&mut Display),
        );
    }
}

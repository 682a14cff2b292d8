//! Fitting a maze to a picture.

use anyhow::{Result, ensure};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{AnyGrid, Grid, GridKind};

use super::Format;
use super::length::{Length, MM_PER_INCH, PIXELS_PER_INCH};
use crate::limits::MAX_PIXELS;

/// Without a width or height, cells shrink from the first size to the second to stay within the
/// third, all in pixels.
const LARGEST_CELL: f64 = 28.0;
const SMALLEST_CELL: f64 = 4.0;
const USUAL_SIDE: f64 = 2400.0;
/// For a PNG whose size is given in millimetres or inches.
const DOTS_PER_INCH: f64 = 300.0;
/// The cells' worth of margin, on both sides together, that arrows outside the walls take.
pub const ARROW_ROOM: f64 = 2.6;

/// What the user asked of a picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub cell: Option<Length>,
    pub stroke: Option<Length>,
    pub has_outer_arrows: bool,
}

/// A place in the picture, in its units from the top left.
pub type Xy = [f64; 2];

/// The picture's size and the maze's place in it, in pixels or, for vectors with a real size, in
/// millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub width: f64,
    pub height: f64,
    /// The width of a cell, and the radius of the circle that fits in one.
    pub cell: f64,
    pub room: f64,
    pub stroke: f64,
    /// The units in a millimetre, if the picture has a real size.
    pub per_mm: Option<f64>,
    origin: Xy,
}

/// A grid's width and height, in cells.
pub fn span(grid: AnyGrid<'_>) -> Xy {
    [grid.extent().x, grid.extent().y].map(|length| f64::from(length) / f64::from(Spot::CELL))
}

/// The radius of the circle that fits in a cell, and how much larger such cells are drawn.
fn roominess(kind: GridKind) -> (f64, f64) {
    let radius =
        (50.0 * f64::from(kind.geometry().breadth) / f64::from(Spot::CELL)).round() / 100.0;
    (radius, if radius < 0.4 { 1.5 } else { 1.0 })
}

impl Page {
    /// Centres a grid.
    pub fn fit(grid: AnyGrid<'_>, size: Size, format: Format) -> Result<Self> {
        let lengths = [size.width, size.height, size.cell, size.stroke];
        let per_mm = if format == Format::Png {
            DOTS_PER_INCH / MM_PER_INCH
        } else {
            1.0
        };
        let per_mm = lengths
            .into_iter()
            .flatten()
            .any(Length::is_physical)
            .then_some(per_mm);
        let [width, height, cell, stroke] = lengths.map(|length| {
            length.map(|length| per_mm.map_or(length.value, |scale| length.millimetres() * scale))
        });
        let (asked, allowance, pixel) = ([width, height], stroke.unwrap_or(0.0), pixel_in(per_mm));

        let cells = span(grid);
        let longest = cells[0].max(cells[1]);
        // Wide enough for the halos round the markers, unless the maze is a thin strip.
        let least_margins = if size.has_outer_arrows {
            ARROW_ROOM
        } else {
            1.0
        };
        let margins = (longest * 0.03)
            .min(cells[0].min(cells[1]) / 4.0)
            .max(least_margins);
        let padded = cells.map(|length| length + margins);
        let (roominess, enlargement) = roominess(grid.kind());
        let fitting = |axis: usize| Some((asked[axis]? - allowance) / padded[axis]);
        let cell = match (cell, (0..2).filter_map(fitting).reduce(f64::min)) {
            (Some(cell), _) => cell,
            // Whole pixels keep square walls sharp.
            (_, Some(cell))
                if grid.kind() == GridKind::Square && cell >= 12.0 && per_mm.is_none() =>
            {
                cell.floor()
            }
            (_, Some(cell)) => cell,
            _ => {
                (USUAL_SIDE / longest)
                    .floor()
                    .clamp(SMALLEST_CELL, LARGEST_CELL)
                    .max(3.0 * allowance / pixel)
                    .ceil()
                    * enlargement
                    * pixel
            }
        };
        ensure!(
            cell > 0.0,
            "walls this thick leave no room for the maze in the picture"
        );
        let fits = |axis: usize| asked[axis].is_none_or(|side| cells[axis] * cell <= side + 1e-6);
        ensure!(
            fits(0) && fits(1),
            "cells of this size do not fit in the picture: leave out --width and --height, or ask for fewer cells"
        );

        let room = cell * roominess;
        let stroke = stroke.unwrap_or(match per_mm {
            Some(scale) => printed_stroke(cell / scale, grid.kind()) * scale,
            None if cell < 4.0 => room / 2.0,
            None => (cell / enlargement / 10.0).round().max(1.0),
        });
        let has_pixels = per_mm.is_none() || format == Format::Png;
        let [width, height] =
            [0, 1].map(
                |axis| match (asked[axis], padded[axis] * cell + allowance) {
                    (Some(side), _) if has_pixels => side.round().max(1.0),
                    (None, side) if has_pixels => side.ceil(),
                    (asked, side) => (asked.unwrap_or(side) * 1000.0).round() / 1000.0,
                },
            );
        ensure!(
            format != Format::Png || width * height <= MAX_PIXELS as f64,
            "a PNG of {width} by {height} is past the limit of {MAX_PIXELS} pixels: ask for a smaller one, or for SVG"
        );
        let origin = [(width, cells[0]), (height, cells[1])].map(|(side, cells)| {
            let margin = (side - cells * cell) / 2.0;
            if margin < stroke + 1.0 || per_mm.is_some() {
                margin
            } else {
                (margin - stroke / 2.0).round() + stroke / 2.0
            }
        });
        Ok(Self {
            width,
            height,
            cell,
            room,
            stroke,
            per_mm,
            origin,
        })
    }

    /// Puts a grid at the top of part of a sheet of paper, as large as it fits unless `size` says. All is in millimetres.
    pub fn in_box(grid: AnyGrid<'_>, size: Size, corner: Xy, [width, height]: Xy) -> Result<Self> {
        let cells = span(grid);
        let margins = if size.has_outer_arrows {
            ARROW_ROOM
        } else {
            0.15
        };
        let fitting = |(side, asked, cells): (f64, Option<Length>, f64)| {
            side.min(asked.map_or(side, Length::millimetres)) / (cells + margins)
        };
        let largest =
            fitting((width, size.width, cells[0])).min(fitting((height, size.height, cells[1])));
        let cell = size.cell.map_or(largest, Length::millimetres);
        ensure!(
            cell <= largest,
            "cells of {cell:.1}mm do not fit on the page, where the most is {:.1}mm: ask for fewer cells, or fewer mazes to a page",
            (largest * 10.0).floor() / 10.0
        );
        Ok(Self {
            width,
            height,
            cell,
            room: cell * roominess(grid.kind()).0,
            stroke: size
                .stroke
                .map_or(printed_stroke(cell, grid.kind()), Length::millimetres),
            per_mm: Some(1.0),
            origin: [
                corner[0] + (width - cells[0] * cell) / 2.0,
                corner[1] + margins * cell / 2.0,
            ],
        })
    }

    /// The size of a screen's pixel, in the picture's units.
    pub fn pixel(&self) -> f64 {
        pixel_in(self.per_mm)
    }

    pub fn length(&self, length: i32) -> f64 {
        f64::from(length) * self.cell / f64::from(Spot::CELL)
    }

    pub fn place(&self, point: Spot) -> Xy {
        [
            self.origin[0] + self.length(point.x),
            self.origin[1] + self.length(point.y),
        ]
    }
}

fn pixel_in(per_mm: Option<f64>) -> f64 {
    per_mm.map_or(1.0, |scale| scale * MM_PER_INCH / PIXELS_PER_INCH)
}

/// In millimetres. On paper, walls a tenth of a large cell thick look heavy.
fn printed_stroke(cell: f64, kind: GridKind) -> f64 {
    (cell / roominess(kind).1 / 10.0).min(0.5 + cell / 32.0)
}

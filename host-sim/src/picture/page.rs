//! Fitting a maze to a picture.

use anyhow::{Result, ensure};
use hedgerow_core::{GridKind, Spot};

use super::Format;
use crate::limits::MAX_PIXELS;

/// Without a width or height, cells shrink from the first size to the second to stay within the
/// third, all in pixels.
const LARGEST_CELL: f64 = 28.0;
const SMALLEST_CELL: f64 = 4.0;
const USUAL_SIDE: f64 = 2400.0;

/// What the user asked of a picture, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub stroke: Option<f64>,
}

/// A place in the picture, in pixels from its top left.
pub type Xy = [f64; 2];

/// The picture's size and the maze's place in it, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub width: u32,
    pub height: u32,
    /// The width of a cell, and the radius of the circle that fits in one.
    pub cell: f64,
    pub room: f64,
    pub stroke: f64,
    origin: Xy,
}

impl Page {
    /// Centres a grid whose bottom right is `extent`.
    pub fn fit(kind: GridKind, extent: Spot, size: Size, format: Format) -> Result<Self> {
        let cells = [extent.x, extent.y].map(|length| f64::from(length) / f64::from(Spot::CELL));
        let longest = cells[0].max(cells[1]);
        // Wide enough for the rings round the markers, unless the maze is a thin strip.
        let margins = (longest * 0.03).min(cells[0].min(cells[1]) / 4.0).max(1.0);
        let padded = cells.map(|length| length + margins);
        let geometry = kind.geometry();
        let roominess =
            (50.0 * f64::from(geometry.breadth) / f64::from(Spot::CELL)).round() / 100.0;
        // Cells with little room inside are drawn larger.
        let enlargement = if roominess < 0.4 { 1.5 } else { 1.0 };
        let asked = [size.width, size.height];
        let allowance = size.stroke.unwrap_or(0.0);
        let fitting = |axis: usize| Some((f64::from(asked[axis]?) - allowance) / padded[axis]);
        let cell = match (0..2).filter_map(fitting).reduce(f64::min) {
            // Whole pixels keep square walls sharp.
            Some(cell) if kind == GridKind::Square && cell >= 12.0 => cell.floor(),
            Some(cell) => cell,
            None => {
                (USUAL_SIDE / longest)
                    .floor()
                    .clamp(SMALLEST_CELL, LARGEST_CELL)
                    .max(3.0 * allowance)
                    .ceil()
                    * enlargement
            }
        };
        ensure!(
            cell > 0.0,
            "a stroke of {allowance} pixels leaves no room for the maze in the picture"
        );
        let room = cell * roominess;
        let stroke = size.stroke.unwrap_or(if cell < 4.0 {
            room / 2.0
        } else {
            (cell / enlargement / 10.0).round().max(1.0)
        });
        let [width, height] = [0, 1]
            .map(|axis| asked[axis].unwrap_or((padded[axis] * cell + allowance).ceil() as u32));
        ensure!(
            format != Format::Png || u64::from(width) * u64::from(height) <= MAX_PIXELS,
            "a PNG of {width} by {height} is past the limit of {MAX_PIXELS} pixels: ask for a smaller one, or for SVG"
        );
        let origin = [(width, cells[0]), (height, cells[1])].map(|(side, cells)| {
            let margin = (f64::from(side) - cells * cell) / 2.0;
            if margin < stroke + 1.0 {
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
            origin,
        })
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

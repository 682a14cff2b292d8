//! Fitting a maze to a picture.

use anyhow::{Result, ensure};
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, GridKind};

use super::layers::{INSET, Spread};
use super::length::{Length, MM_PER_INCH, PIXELS_PER_INCH};
use super::{Format, route};
use crate::limits::MAX_PIXELS;

/// Without a width or height, cells shrink from the first size to the second to stay within the
/// third, all in pixels.
const LARGEST_CELL: f64 = 28.0;
const SMALLEST_CELL: f64 = 4.0;
const USUAL_SIDE: f64 = 2400.0;
/// For a PNG whose size is given in millimetres or inches.
const DOTS_PER_INCH: f64 = 300.0;
/// The cells' worth of margin, on both sides together, that arrows outside the walls take.
const ARROW_ROOM: f64 = 2.6;
/// In millimetres, the radius of the smallest marker in a book.
const BADGE: f64 = 1.8;
const LARGEST_ARROW: f64 = 7.0;

/// What the user asked of a picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub cell: Option<Length>,
    pub stroke: Option<Length>,
    pub has_markers: bool,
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
    /// The radius of a marker that stands outside the maze, if the cells are too small to hold one.
    pub badge: Option<f64>,
    /// The size of an arrow outside the maze.
    pub arrow: f64,
    /// The width of a shape's outer wall, if that is bolder than the others.
    pub outline: Option<f64>,
    origin: Xy,
    pub(super) spread: Spread,
}

/// The top left of a grid's cells, and their width and height, in cells. A mask may leave a margin that is not drawn.
pub(super) fn bounds(grid: AnyGrid<'_>) -> [Xy; 2] {
    let (mut first, mut last) = (Spot::default(), grid.extent());
    if grid.mask().is_some() {
        (first, last) = (last, first);
        // An arc bulges past its ends.
        let bulges = grid
            .cells()
            .filter(|_| grid.kind().geometry().is_round)
            .flat_map(|cell| grid.edges(cell))
            .map(|edge| route::gate(grid, edge.segment).0);
        for corner in grid
            .cells()
            .flat_map(|cell| grid.corners(cell))
            .chain(bulges)
        {
            first = Spot::new(first.x.min(corner.x), first.y.min(corner.y));
            last = Spot::new(last.x.max(corner.x), last.y.max(corner.y));
        }
    }
    let [first, last] = [first, last]
        .map(|spot| [spot.x, spot.y].map(|length| f64::from(length) / f64::from(Spot::CELL)));
    [first, [last[0] - first[0], last[1] - first[1]]]
}

/// The width and height of a picture's cells and labels, in cells.
pub fn span(grid: AnyLayout<'_>) -> Xy {
    Spread::new(grid, None).size
}

/// The radius of the circle that fits in a cell, and how much larger such cells are drawn.
fn roominess(grid: AnyLayout<'_>) -> (f64, f64) {
    let breadth = grid.kind().geometry().breadth - if grid.is_woven() { 2 * INSET } else { 0 };
    let radius = (50.0 * f64::from(breadth) / f64::from(Spot::CELL)).round() / 100.0;
    (radius, if radius < 0.4 { 1.5 } else { 1.0 })
}

impl Page {
    /// Centres a grid.
    pub fn fit(grid: AnyLayout<'_>, size: Size, format: Format) -> Result<Self> {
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

        let spread = Spread::new(grid, asked[0].zip(asked[1]).map(Xy::from));
        let (first, cells) = (spread.first, spread.size);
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
        let (roominess, enlargement) = roominess(grid);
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
                    .clamp(
                        if grid.is_flat() {
                            SMALLEST_CELL
                        } else {
                            2.0 * SMALLEST_CELL
                        },
                        LARGEST_CELL,
                    )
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
            Some(scale) => printed_stroke(cell / scale, grid) * scale,
            None if grid.is_woven() => (cell / 14.0).round().max(1.0).min(cell / 8.0),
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
            badge: None,
            arrow: cell,
            outline: None,
            origin: [origin[0] - first[0] * cell, origin[1] - first[1] * cell],
            spread,
        })
    }

    /// Puts a grid at the top of part of a sheet of paper, as large as it fits unless `size` says. The
    /// page is as large as the maze and its markers. All is in millimetres.
    pub fn in_box(grid: AnyLayout<'_>, size: Size, corner: Xy, room: Xy) -> Result<Self> {
        let (spread, roominess) = (Spread::new(grid, Some(room)), roominess(grid).0);
        let (first, cells) = (spread.first, spread.size);
        let asked = [size.width, size.height].map(|length| length.map(Length::millimetres));
        for ((asked, room), what) in asked.into_iter().zip(room).zip(["width", "height"]) {
            ensure!(
                asked.is_none_or(|asked| asked <= room),
                "this --{what} does not fit on the page, where the most is {:.0}mm",
                room.floor()
            );
        }
        // The largest cell that leaves a margin of so many cells and millimetres, on both sides together.
        let fitting = |margin: f64, millimetres: f64| {
            let along = |axis: usize| {
                (asked[axis].unwrap_or(room[axis]) - millimetres) / (cells[axis] + margin)
            };
            along(0).min(along(1))
        };
        let margin = if size.has_outer_arrows {
            ARROW_ROOM
        } else {
            0.15
        };
        let cell = size.cell.map_or(fitting(margin, 0.0), Length::millimetres);
        let is_cramped = if size.has_outer_arrows {
            cell < 2.0 * BADGE
        } else {
            size.has_markers && cell * roominess < BADGE
        };
        let (margin, millimetres) = match () {
            _ if is_cramped => (0.0, 5.4 * BADGE),
            _ if size.has_outer_arrows && cell > LARGEST_ARROW => (0.0, ARROW_ROOM * LARGEST_ARROW),
            _ => (margin, 0.0),
        };
        let largest = fitting(margin, millimetres);
        let cell = size.cell.map_or(largest, Length::millimetres);
        ensure!(
            cell > 0.0 && cell <= largest,
            "cells of {:.1}mm do not fit on the page, where the most is {:.1}mm: ask for fewer cells, or fewer mazes to a page",
            cell.max(0.1),
            (largest.max(0.0) * 10.0).floor() / 10.0
        );
        let stroke = size
            .stroke
            .map_or(printed_stroke(cell, grid), Length::millimetres);
        let margin = margin * cell + millimetres;
        Ok(Self {
            width: cells[0] * cell,
            height: cells[1] * cell + margin,
            cell,
            room: cell * roominess,
            stroke,
            per_mm: Some(1.0),
            badge: is_cramped.then_some(BADGE),
            arrow: cell.clamp(2.0 * BADGE, LARGEST_ARROW),
            outline: (grid.flat().mask())
                .map(|_| 2.0 * stroke)
                .filter(|_| size.stroke.is_none() && !grid.is_woven()),
            spread,
            origin: [
                corner[0] + (room[0] - cells[0] * cell) / 2.0 - first[0] * cell,
                corner[1] + margin / 2.0 - first[1] * cell,
            ],
        })
    }

    /// The page on which the grid lies where one of its floors does.
    pub(super) fn of_floor(&self, floor: u8) -> Self {
        // Whole pixels keep square walls sharp.
        let whole = |length: f64| self.per_mm.map_or(length.floor(), |_| length);
        let shift = self
            .spread
            .shift(floor)
            .map(|cells| whole(cells * self.cell));
        Self {
            origin: [0, 1].map(|axis| self.origin[axis] + shift[axis]),
            ..*self
        }
    }

    /// Where the middle of a cell is drawn, on whichever floor it is.
    pub fn center(&self, grid: AnyLayout<'_>, cell: Cell) -> Xy {
        let spot = grid.flat().center(grid.on_floor(cell, 0));
        self.of_floor(grid.floor_of(cell)).place(spot)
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
fn printed_stroke(cell: f64, grid: AnyLayout<'_>) -> f64 {
    // A weave has two lines for each wall.
    let share = if grid.is_woven() { 0.7 } else { 1.0 };
    share * (cell / roominess(grid).1 / 10.0).min(0.5 + cell / 32.0)
}

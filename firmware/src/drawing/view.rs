//! From the core's geometry to pixels.
//!
//! All of `drawing` must link with no panic path, so its arithmetic wraps or saturates.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::{Cell, Grid, GridKind};

use crate::area::{moved, parts};

/// A picture is at most this many pixels each way: one that is fitted, and one of an exact size.
const LARGEST: u32 = 1 << 14;
const LARGEST_EXACT: u32 = 1 << 21;
/// A scale is pixels per unit of the core's geometry, with this many bits of fraction.
const SCALE_BITS: u32 = 20;
const CELL_BITS: u32 = Spot::CELL.ilog2();

/// The top left pixels of a wall at the points along one segment.
pub(crate) type Points = heapless::Vec<Point, 5>;

/// Where a grid lies on a display, and how large its cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub origin: Point,
    pub size: Size,
    scale: (u32, u32),
    kind: GridKind,
    /// The pixels from one cell to the next, rounded down.
    pub pitch: u16,
    pub wall_width: u16,
}

impl View {
    /// A view at 0, 0 with cells `pitch` pixels apart.
    ///
    /// Hexagons and triangles are stretched a little, so that all have the same pixels.
    pub fn new(grid: &impl Grid, pitch: u16, wall_width: Option<u16>) -> Self {
        let kind = grid.kind();
        let across = u32::from(pitch) << (SCALE_BITS - CELL_BITS);
        let snapped = |step: u32| {
            let pixels = across
                .wrapping_mul(step)
                .wrapping_add(1 << (SCALE_BITS - 1));
            (pixels >> SCALE_BITS << SCALE_BITS)
                .checked_div(step)
                .unwrap_or(0)
        };
        let geometry = kind.geometry();
        let down = if geometry.is_staggered && (4..1024).contains(&pitch) {
            snapped(geometry.corner_spacing as u32)
        } else {
            across
        };
        // The more sides a cell has, the heavier its walls look.
        let per_pixel = if geometry.sides > 4 { 14 } else { 12 };
        let wall_width = wall_width.unwrap_or(1 + breadth(kind, pitch) / per_pixel);
        Self::scaled(grid, (across, down), pitch, wall_width)
    }

    fn scaled(grid: &impl Grid, scale: (u32, u32), pitch: u16, wall_width: u16) -> Self {
        let (origin, size, kind) = (Point::zero(), Size::zero(), grid.kind());
        let view = Self {
            origin,
            size,
            scale,
            kind,
            pitch,
            wall_width,
        };
        let far = view.pixel(grid.extent());
        Self {
            size: Size::new(far.x as u32, far.y as u32)
                .saturating_add(Size::new_equal(wall_width.into())),
            ..view
        }
    }

    /// A view with cells `pitch` pixels apart, in the middle of `area` if it fits there.
    pub fn exact(grid: &impl Grid, area: Rectangle, pitch: u16, wall_width: Option<u16>) -> Self {
        let cells = (grid.extent().x.max(grid.extent().y) as u32 >> CELL_BITS).wrapping_add(1);
        let pitch = u32::from(pitch).min(LARGEST_EXACT.checked_div(cells).unwrap_or(0)) as u16;
        let thinnest = Self::new(grid, pitch, wall_width.or(Some(1)));
        let usual = Self::new(grid, pitch, wall_width);
        let view = if !usual.fits(area.size) && thinnest.fits(area.size) {
            thinnest
        } else {
            usual
        };
        view.centered_in(area)
    }

    /// The largest view that fits in `area`, in its middle.
    pub fn fit(grid: &impl Grid, area: Rectangle, wall_width: Option<u16>) -> Self {
        let room = area.size.component_min(Size::new_equal(LARGEST));
        let inner = room.saturating_sub(Size::new_equal(wall_width.unwrap_or(1).into()));
        // The low bits of the divisor are given up, so that no 64-bit division lands in firmware.
        let ratio = |pixels: u32, units: i32| {
            (pixels << 16)
                .checked_div((units as u32).div_ceil(1 << (SCALE_BITS - 16)))
                .unwrap_or(0)
        };
        let scale = ratio(inner.width, grid.extent().x).min(ratio(inner.height, grid.extent().y));
        let widest = (scale >> (SCALE_BITS - CELL_BITS)) as u16;

        // Rows of hexagons and triangles are offset by half a cell, which should be whole pixels.
        let is_halved = grid.kind().geometry().is_staggered;
        // Their stretching may also leave room for a larger pitch.
        let pitches = (2..widest.saturating_add(widest / 4 + 1))
            .rev()
            .filter(|pitch| !is_halved || pitch % 2 == 0 || *pitch < 4);
        pitches
            .map(|pitch| Self::new(grid, pitch, wall_width))
            .find(|view| view.fits(room))
            .unwrap_or_else(|| Self::scaled(grid, (scale, scale), widest, wall_width.unwrap_or(1)))
            .centered_in(area)
    }

    fn centered_in(self, area: Rectangle) -> Self {
        let margin = area.size.saturating_sub(self.size);
        Self {
            origin: moved(
                area.top_left,
                (margin.width / 2) as i32,
                (margin.height / 2) as i32,
            ),
            ..self
        }
    }

    /// Moves the picture so that `spot` is in the middle of `area`.
    pub fn center_on(&mut self, spot: Spot, area: Rectangle) {
        let now = self.square(spot, 1).top_left;
        let middle = moved(
            area.top_left,
            (area.size.width / 2) as i32,
            (area.size.height / 2) as i32,
        );
        self.origin = moved(
            self.origin,
            middle.x.wrapping_sub(now.x),
            middle.y.wrapping_sub(now.y),
        );
    }

    /// Moves the picture the least that makes it cover `area`, or to the middle if it is too small.
    pub fn keep_over(&mut self, area: Rectangle) {
        let place = |origin: i32, length: u32, first: i32, room: u32| match length.checked_sub(room)
        {
            Some(spare) => origin.min(first).max(first.saturating_sub_unsigned(spare)),
            None => first.saturating_add_unsigned(room.wrapping_sub(length) / 2),
        };
        self.origin = Point::new(
            place(
                self.origin.x,
                self.size.width,
                area.top_left.x,
                area.size.width,
            ),
            place(
                self.origin.y,
                self.size.height,
                area.top_left.y,
                area.size.height,
            ),
        );
    }

    pub fn fits(&self, room: Size) -> bool {
        self.size.width <= room.width && self.size.height <= room.height
    }

    /// The top left pixel of a wall through `spot`.
    pub fn pixel(&self, spot: Spot) -> Point {
        // Whole cells and the rest apart, since a Cortex-M0 is slow to multiply in 64 bits.
        let scaled = |units: i32, scale: u32| {
            let (cells, rest) = (units as u32 >> CELL_BITS, units as u32 % (1 << CELL_BITS));
            let fine = cells
                .wrapping_mul(scale)
                .wrapping_add(rest.wrapping_mul(scale >> 4) >> (CELL_BITS - 4));
            (fine.wrapping_add(1 << (SCALE_BITS - CELL_BITS - 1)) >> (SCALE_BITS - CELL_BITS))
                as i32
        };
        moved(
            self.origin,
            scaled(spot.x, self.scale.0),
            scaled(spot.y, self.scale.1),
        )
    }

    /// The square of `width` pixels that has `spot` in its middle.
    pub fn square(&self, spot: Spot, width: u16) -> Rectangle {
        let offset = (i32::from(self.wall_width) - i32::from(width)) >> 1;
        Rectangle::new(
            moved(self.pixel(spot), offset, offset),
            Size::new_equal(width.into()),
        )
    }

    /// The place on the grid of a wall whose top left pixel is `point`, rounded down.
    pub fn spot(&self, point: Point) -> Spot {
        let unscaled = |place: i32, origin: i32, scale: u32| {
            let pixels = place.saturating_sub(origin);
            let fine = pixels.unsigned_abs().min(LARGEST_EXACT * 2 - 1) << (SCALE_BITS - CELL_BITS);
            let cells = fine.checked_div(scale).unwrap_or(u32::MAX).min(1 << 20);
            let rest = fine.wrapping_sub(cells.wrapping_mul(scale));
            let part = (rest << 5).checked_div(scale).unwrap_or(0).min(31) << (CELL_BITS - 5);
            ((cells << CELL_BITS | part) as i32).wrapping_mul(pixels.signum())
        };
        Spot::new(
            unscaled(point.x, self.origin.x, self.scale.0),
            unscaled(point.y, self.origin.y, self.scale.1),
        )
    }

    /// The points to join for `segment`: as few as keep an arc within about half a pixel.
    #[inline(always)]
    pub fn points(&self, segment: &Segment) -> Points {
        let (mut points, start, end) = (Points::new(), segment.start(), segment.end());
        let mut add = |spot| _ = points.push(self.pixel(spot));
        add(start);
        if let Some(radius) = segment.radius() {
            // An arc bends by its chord squared over eight times its radius. Halving it leaves a
            // quarter of that. Here, `bend / radius` is in thirty-seconds of a pixel.
            let square = |a: i32, b: i32| (a.abs_diff(b) >> 4).min(128).pow(2);
            let bend = (square(start.x, end.x) + square(start.y, end.y)) * u32::from(self.pitch);
            if bend >= (radius as u32).wrapping_mul(80) {
                segment.points().skip(1).take(3).for_each(&mut add);
            } else if bend >= (radius as u32).wrapping_mul(20) {
                segment.points().nth(2).into_iter().for_each(&mut add);
            }
        }
        add(end);
        points
    }

    /// The width of a marker: nearly all of the room between a cell's walls.
    pub fn marker_width(&self) -> u16 {
        let room = self.room();
        self.centered(if room < 7 {
            room
        } else {
            room.saturating_sub(2 + room / 10 * 2)
        })
    }

    pub fn path_width(&self) -> u16 {
        let room = self.room();
        let width = if room < 5 { 1 } else { (room / 4).max(2) };
        if self.kind == GridKind::Square {
            self.centered(width)
        } else {
            width
        }
    }

    pub fn dot_width(&self) -> u16 {
        self.centered((self.room() / 4).max(1))
    }

    /// The pixels between the walls of a cell.
    pub fn room(&self) -> u16 {
        breadth(self.kind, self.pitch).saturating_sub(self.wall_width)
    }

    /// `width`, or one more if that lets it lie exactly midway between two walls.
    fn centered(&self, width: u16) -> u16 {
        width
            .saturating_add((width ^ self.pitch ^ self.wall_width) & 1)
            .max(1)
    }

    /// The pixels round a wrapped grid.
    pub fn girth(&self, grid: &impl Grid) -> Option<i32> {
        let length = i32::from(grid.columns()).wrapping_mul(self.kind.geometry().step.x);
        (grid.is_wrapped()).then(|| {
            self.pixel(Spot::new(length, 0))
                .x
                .wrapping_sub(self.origin.x)
        })
    }

    /// As [`cells_in`](Self::cells_in), for any floor.
    #[inline(always)]
    pub fn cells_on<G: Grid>(
        &self,
        grid: &G,
        floor: u8,
        clip: Rectangle,
    ) -> impl Iterator<Item = Cell> + Clone + use<G> {
        let rise = grid.on_floor(Cell::new(0, 0), floor).y();
        (self.cells_in(grid, clip))
            .map(move |cell| Cell::new(cell.x(), cell.y().wrapping_add(rise)))
    }

    /// The cells of the ground floor that may have a pixel in `clip`, walls included.
    pub fn cells_in<G: Grid>(
        &self,
        grid: &G,
        clip: Rectangle,
    ) -> impl Iterator<Item = Cell> + Clone + use<G> {
        let (_, _, width, height) = parts(clip);
        let behind = i32::from(self.wall_width).wrapping_neg();
        let near = self.spot(moved(clip.top_left, behind, behind));
        let far = self.spot(Point::new(
            clip.top_left.x.saturating_add(width),
            clip.top_left.y.saturating_add(height),
        ));
        // For the rounding of `spot`, and the chords that stand for arcs.
        let margin = Spot::CELL / 32
            + if self.kind.geometry().is_round {
                Spot::CELL / 16
            } else {
                0
            };
        grid.cells_near(
            Spot::new(near.x.saturating_sub(margin), near.y.saturating_sub(margin)),
            Spot::new(far.x.saturating_add(margin), far.y.saturating_add(margin)),
        )
    }
}

/// The diameter of the largest circle in a cell.
fn breadth(kind: GridKind, pitch: u16) -> u16 {
    (u32::from(pitch).wrapping_mul(kind.geometry().breadth as u32) >> CELL_BITS) as u16
}

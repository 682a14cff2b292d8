//! From the core's geometry to pixels.
//!
//! All of `drawing` must link with no panic path, so its arithmetic wraps or saturates.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::{Cell, Grid, GridKind, Spot};

use crate::area::{gap, moved, parts, rect};

/// A picture is at most this many pixels each way.
const LARGEST: u32 = 1 << 14;
/// A scale is pixels per unit of the core's geometry, with this many bits of fraction.
const SCALE_BITS: u32 = 20;
const CELL_BITS: u32 = Spot::CELL.ilog2();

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
        let mut view = pitches
            .map(|pitch| Self::new(grid, pitch, wall_width))
            .find(|view| view.fits(room))
            .unwrap_or_else(|| Self::scaled(grid, (scale, scale), widest, wall_width.unwrap_or(1)));
        let margin = area.size.saturating_sub(view.size);
        view.origin = moved(
            area.top_left,
            (margin.width / 2) as i32,
            (margin.height / 2) as i32,
        );
        view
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

    /// Where a cell and its walls can reach, if its middle is at the pixel 0, 0.
    fn reach(&self) -> Rectangle {
        let geometry = self.kind.geometry();
        // Stretching makes a staggered grid up to a sixth taller.
        let stretch = if geometry.is_staggered {
            geometry.reach.y / 6
        } else {
            0
        };
        let [across, down] = [geometry.reach.x, geometry.reach.y.wrapping_add(stretch)]
            .map(|units| (i32::from(self.pitch) + 1).wrapping_mul(units) / Spot::CELL + 1);
        let wall = i32::from(self.wall_width);
        let length = |half: i32| half.wrapping_mul(2).wrapping_add(wall);
        rect(
            across.wrapping_neg(),
            down.wrapping_neg(),
            length(across),
            length(down),
        )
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

    fn room(&self) -> u16 {
        breadth(self.kind, self.pitch).saturating_sub(self.wall_width)
    }

    /// `width`, or one more if that lets it lie exactly midway between two walls.
    fn centered(&self, width: u16) -> u16 {
        width
            .saturating_add((width ^ self.pitch ^ self.wall_width) & 1)
            .max(1)
    }

    /// The rows that may have a pixel in `clip`. Only rings are ruled out here, since finding the
    /// middle of a polar cell is slow.
    fn rows_near(&self, grid: &impl Grid, clip: Rectangle) -> Range<u16> {
        if !self.kind.geometry().is_round || self.pitch < 2 {
            return 0..grid.rows();
        }
        let hub = moved(
            self.origin,
            (self.size.width / 2) as i32,
            (self.size.height / 2) as i32,
        );
        let (left, top, width, height) = parts(clip);
        // The least and greatest distance from the hub along one axis, squared.
        let span = |hub: i32, length: i32| {
            let (to_start, to_end) = (hub.unsigned_abs(), hub.abs_diff(length));
            let near = if (0..length).contains(&hub) {
                0
            } else {
                to_start.min(to_end)
            };
            (
                near.saturating_pow(2),
                to_start.max(to_end).saturating_pow(2),
            )
        };
        let (across, down) = (
            span(hub.x.wrapping_sub(left), width),
            span(hub.y.wrapping_sub(top), height),
        );
        let (near, far) = (
            across.0.saturating_add(down.0),
            across.1.saturating_add(down.1),
        );

        let (pitch, margin) = (
            u32::from(self.pitch),
            u32::from(self.pitch / 2) + u32::from(self.wall_width) + 2,
        );
        let first_beyond = |squared: u32, offset: fn(u32, u32) -> u32| {
            let is_beyond =
                |ring: &u16| offset(u32::from(*ring) * pitch, margin).saturating_pow(2) > squared;
            (0..grid.rows()).find(is_beyond).unwrap_or(grid.rows())
        };
        first_beyond(near, u32::saturating_add)..first_beyond(far, u32::saturating_sub)
    }

    /// Visits, in reading order, each cell that may have a pixel in `clip`.
    pub fn each_cell<E>(
        &self,
        grid: &impl Grid,
        clip: Rectangle,
        mut visit: impl FnMut(Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        // Cells in a row or ring are never farther apart than this, so a distant one vouches for
        // the next few.
        let stride =
            (u32::from(self.pitch) + 1) * if self.kind.geometry().is_round { 13 } else { 8 } / 8;
        let reach = self.reach();
        for y in self.rows_near(grid, clip) {
            let mut x = 0;
            while x < grid.columns() {
                let (cell, mut skip) = (Cell::new(x, y), 0);
                if grid.contains(cell) {
                    let Point { x, y } = self.pixel(grid.center(cell));
                    match gap(
                        Rectangle::new(moved(reach.top_left, x, y), reach.size),
                        clip,
                    ) {
                        None => visit(cell)?,
                        Some(pixels) if pixels >= stride => {
                            skip = pixels.checked_div(stride).unwrap_or(0)
                        }
                        Some(_) => {}
                    }
                }
                x = x
                    .saturating_add(skip.try_into().unwrap_or(u16::MAX))
                    .saturating_add(1);
            }
        }
        Ok(())
    }
}

/// The diameter of the largest circle in a cell.
fn breadth(kind: GridKind, pitch: u16) -> u16 {
    (u32::from(pitch).wrapping_mul(kind.geometry().breadth as u32) >> CELL_BITS) as u16
}

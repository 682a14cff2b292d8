//! Rooms: patches of a maze with their inner walls taken down.
//!
//! The grid is cut into equal plots, and each room lies in a plot of its own, clear of that
//! plot's last row and column. So no two rooms touch, and none has to be remembered.

use rand_core::Rng;

use crate::bits::Bits;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::{Cell, Error, Grid, GridKind, Maze, Step};

/// A room is at least 2 rows high, and under its plot's height.
const PLOT_HEIGHTS: core::ops::RangeInclusive<u16> = 3..=7;

/// A rectangle of cells with no walls between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Room {
    /// Its first cell in reading order.
    pub top_left: Cell,
    /// Its last.
    pub bottom_right: Cell,
}

impl Room {
    /// Whether `cell` is in the room.
    pub fn contains(&self, cell: Cell) -> bool {
        (self.top_left.x()..=self.bottom_right.x()).contains(&cell.x())
            && (self.top_left.y()..=self.bottom_right.y()).contains(&cell.y())
    }

    /// The cell in the middle.
    pub fn center(&self) -> Cell {
        Cell::new(
            self.top_left.x().midpoint(self.bottom_right.x()),
            self.top_left.y().midpoint(self.bottom_right.y()),
        )
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        core::iter::successors(Some(self.top_left), move |&cell| self.cell_after(cell))
    }

    /// The room that has `a` and `b` as opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            top_left: Cell::new(a.x().min(b.x()), a.y().min(b.y())),
            bottom_right: Cell::new(a.x().max(b.x()), a.y().max(b.y())),
        }
    }

    pub(super) fn new(top_left: Cell, columns: u16, rows: u16) -> Self {
        Self {
            top_left,
            bottom_right: top_left
                .shifted(columns.into(), rows.into())
                .shifted(-1, -1),
        }
    }

    fn cell_after(&self, cell: Cell) -> Option<Cell> {
        if cell.x() < self.bottom_right.x() {
            return Some(cell.shifted(1, 0));
        }
        (cell.y() < self.bottom_right.y())
            .then(|| Cell::new(self.top_left.x(), cell.y().wrapping_add(1)))
    }
}

impl<G: Grid, S: AsRef<[u8]> + AsMut<[u8]>> Maze<G, S> {
    /// Opens `count` rooms that do not touch, and calls `added` with each. Rooms are 2 to 6 cells
    /// a side, or twice as wide on a triangular grid. The more there are, the smaller they get.
    ///
    /// # Errors
    /// [`Error::TooManyRooms`]; the maze is then unchanged.
    pub fn add_rooms(
        &mut self,
        count: u16,
        rng: &mut impl Rng,
        mut added: impl FnMut(Room),
    ) -> Result<(), Error> {
        let mut carver = RoomCarver::new(Plots::new(&self.grid, count)?, count);
        while carver.step(&mut self.view_mut(), rng, &mut added).is_some() {}
        Ok(())
    }
}

/// Checks that `grid` has space for `count` rooms, with no need for a maze.
///
/// # Errors
/// [`Error::TooManyRooms`], which says how many do fit.
pub fn check_rooms(grid: &impl Grid, count: u16) -> Result<(), Error> {
    Plots::new(grid, count).map(|_| ())
}

/// The plots of a grid, by their top left cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plots {
    width: u16,
    height: u16,
    first: Cell,
    /// How many of them can hold a room.
    usable: u32,
}

impl Plots {
    /// The largest plots of which `count` are usable.
    pub(crate) fn new(grid: &impl Grid, count: u16) -> Result<Self, Error> {
        let mut most = 0;
        for height in PLOT_HEIGHTS.rev() {
            let width = height << width_shift(grid);
            // The last plots need no gap after them. What is left over is shared between the margins.
            let margin = |length: u16, plot: u16| {
                (u32::from(length) + 1)
                    .checked_rem(plot.into())
                    .unwrap_or(0) as u16
                    / 2
            };
            let first = Cell::new(margin(grid.columns(), width), margin(grid.rows(), height));
            let mut plots = Self {
                width,
                height,
                first,
                usable: 0,
            };
            let all = core::iter::successors(Some(first), |&plot| plots.after(grid, plot));
            plots.usable = all
                .filter(|&plot| plots.is_usable(grid, plot))
                .fold(0, |usable, _| u32::wrapping_add(usable, 1));
            // Large rooms need twice their number of plots, so that corridors remain.
            if plots.usable >= u32::from(count) << u32::from(height > *PLOT_HEIGHTS.start()) {
                return Ok(plots);
            }
            most = plots.usable as u16;
        }
        Err(Error::TooManyRooms { most })
    }

    fn after(&self, grid: &impl Grid, plot: Cell) -> Option<Cell> {
        let along = plot
            .offset(self.width.into(), 0)
            .filter(|&next| grid.spans(next));
        along.or_else(|| {
            Some(Cell::new(
                self.first.x(),
                plot.y().checked_add(self.height)?,
            ))
            .filter(|&next| grid.spans(next))
        })
    }

    /// Whether all the cells are there, and each row lies squarely on the next. On a polar grid, a
    /// row does not where the rings double.
    fn is_usable(&self, grid: &impl Grid, plot: Cell) -> bool {
        let (columns, rows) = (self.width.wrapping_sub(1), self.height.wrapping_sub(1));
        let is_inside = plot.offset(columns.into(), rows.into()).is_some();
        let floor = Room::new(plot, columns, rows);
        let rests_on_next = |cell: Cell| grid.side_toward(cell, cell.shifted(0, 1)).is_some();
        // A ring has no edge, so there the gap after the floor must exist too.
        let is_ring = grid.kind() == GridKind::Polar || grid.is_wrapped();
        let has_gap = !is_ring || grid.has(plot.shifted(columns.into(), 0));
        is_inside
            && grid.floor_of(plot) == grid.floor_of(floor.bottom_right)
            && has_gap
            && floor.cells().all(|cell| {
                grid.has(cell)
                    && (grid.kind() != GridKind::Polar
                        || cell.y() == floor.bottom_right.y()
                        || rests_on_next(cell))
            })
    }
}

/// Triangles are half as wide as they are high.
fn width_shift(grid: &impl Grid) -> u16 {
    (grid.kind() == GridKind::Triangle).into()
}

/// Opens rooms a wall at a time.
#[derive(Clone, Debug)]
pub(crate) struct RoomCarver {
    plots: Plots,
    next_plot: Option<Cell>,
    rooms_left: u16,
    /// The room that is being opened, and the cell that has been reached.
    room: Option<(Room, Cell)>,
}

impl RoomCarver {
    pub(crate) fn new(plots: Plots, count: u16) -> Self {
        Self {
            plots,
            next_plot: Some(plots.first),
            rooms_left: count,
            room: None,
        }
    }

    pub(crate) fn step(
        &mut self,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        rng: &mut impl Rng,
        added: impl FnOnce(Room),
    ) -> Option<Step> {
        let grid = maze.grid;
        let Some((room, cell)) = self.room.filter(|&(_, cell)| grid.has(cell)) else {
            let plot = self.next_plot.filter(|_| self.rooms_left > 0)?;
            self.room = self
                .choose(&grid, plot, rng)
                .map(|room| (room, room.top_left));
            if let Some((room, _)) = self.room {
                added(room);
            }
            return Some(Step::Busy);
        };
        let mut inner_walls = grid
            .all_sides(cell)
            .flat()
            .filter(|&side| room.contains(grid.across(cell, side)));
        if let Some(side) = inner_walls.find(|&side| !maze.walls.bit(grid.wall(cell, side))) {
            maze.walls.raise_bit(grid.wall(cell, side));
            return Some(Step::Opened(cell, grid.across(cell, side)));
        }
        if let Some(step) = maze.mend(cell) {
            return Some(step);
        }
        self.room = room.cell_after(cell).map(|cell| (room, cell));
        Some(Step::Busy)
    }

    /// Decides whether `plot` has a room, so that every set of plots is as likely, and where.
    fn choose(&mut self, grid: &impl Grid, plot: Cell, rng: &mut impl Rng) -> Option<Room> {
        self.next_plot = self.plots.after(grid, plot);
        if !self.plots.is_usable(grid, plot) {
            return None;
        }
        let is_chosen = rng.below(self.plots.usable) < self.rooms_left.into();
        self.plots.usable = self.plots.usable.saturating_sub(1);
        if !is_chosen {
            return None;
        }
        self.rooms_left = self.rooms_left.wrapping_sub(1);
        let mut span = |plot: u16, least: u16| {
            // Over half the plot, so that a large maze has few closets.
            let least = least.max(plot / 2 + 1);
            let length = least.wrapping_add(rng.below(plot.saturating_sub(least).into()) as u16);
            (rng.below(plot.saturating_sub(length).into()) as i32, length)
        };
        let ((right, columns), (down, rows)) = (
            span(self.plots.width, 2 << width_shift(grid)),
            span(self.plots.height, 2),
        );
        Some(Room::new(plot.shifted(right, down), columns, rows))
    }
}

//! The maze on the stage, with a floor under each cell and a thread laid through it.

use core::convert::Infallible;

use embedded_graphics::prelude::*;
use heapless::Vec;
use hedgerow_core::{AnyGrid, Cell, Error, Graph, Grid, GridKind, Maze};

use crate::drawing::{Marker, View};
use crate::paint::{Ink, Tile};

/// The most columns times rows in a maze.
pub(super) const MOST_CELLS: usize = 24 * 24;

/// Hexagons have the most walls: three bits a cell.
pub(super) type Walls = Maze<AnyGrid<'static>, [u8; MOST_CELLS * 3 / 8]>;

#[repr(C)] // As `App`.
pub(super) struct Board {
    pub view: View,
    pub maze: Walls,
    /// Open where the thread runs from one cell to the next.
    pub thread: Walls,

    pub floors: [Ink; MOST_CELLS],
}

impl Board {
    #[inline(always)] // As `App::new`.
    pub fn new() -> Self {
        let grid = AnyGrid::from(hedgerow_core::Square::of::<1, 1>());
        let maze = Maze::new(grid, [0; _]).unwrap_or_else(|_| unreachable!());
        Self {
            maze,
            thread: maze,
            view: View::new(&grid, 1, None),
            floors: [Ink::GROUND; _],
        }
    }

    /// Puts every wall up and takes the thread away.
    pub fn reset(&mut self, grid: AnyGrid<'static>, view: View, floor: Ink) -> Result<(), Error> {
        self.maze.reset(grid)?;
        self.thread.reset(grid)?;
        self.view = view;
        self.floors.fill(floor);
        Ok(())
    }

    pub fn grid(&self) -> AnyGrid<'static> {
        self.maze.grid()
    }

    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.maze.columns()) + usize::from(cell.x())
    }

    pub fn paint(&self, tile: &mut Tile, thread_ink: Ink) {
        let (grid, view) = (self.grid(), &self.view);
        let Ok(()) = view.each_cell(
            &grid,
            tile.bounding_box(),
            |cell| -> Result<(), Infallible> {
                let mut floor = self.floors[self.index(cell)];
                if tile.is_mono {
                    // A pattern would blur the walls, so a dot stands for any shade that shows.
                    if floor.shows_in_mono() {
                        let width = if floor == Ink::CREST {
                            view.marker_width()
                        } else {
                            view.dot_width()
                        };
                        self.mark_sized(tile, cell, Marker::Disc, width, floor);
                    }
                    floor = Ink::GROUND;
                }
                // The centre of a polar grid has the most corners: four arcs of five points.
                let mut corners = Vec::<Point, 20>::new();
                for edge in grid.edges(cell) {
                    let stands = edge
                        .neighbour
                        .is_none_or(|next| cell < next && !self.maze.is_open(cell, next));
                    if stands || floor != Ink::GROUND {
                        let spots: Vec<_, 5> = edge.segment.points().collect();
                        for &spot in spots.iter().skip(1).filter(|_| floor != Ink::GROUND) {
                            corners.push(view.square(spot, 1).top_left).ok();
                        }
                        if stands {
                            view.stroke(tile, &spots[..], view.wall_width, Ink::HEDGE)?;
                        }
                    }
                }
                if floor != Ink::GROUND {
                    tile.underlay(&corners, floor);
                }
                self.thread.neighbours(cell, |next| {
                    let spots: Vec<_, 5> =
                        grid.link(cell.min(next), cell.max(next)).points().collect();
                    let Ok(()) = view.stroke(tile, &spots[..], view.path_width(), thread_ink);
                });
                Ok(())
            },
        );
    }

    /// A diamond. Displays with thin walls often lack colour, so there it is hollow, unlike a player.
    pub fn mark_goal(&self, tile: &mut Tile, cell: Cell) {
        self.mark(tile, cell, Marker::Diamond, Ink::GOAL);
        if self.view.wall_width == 1 {
            let hole = self.view.marker_width().saturating_sub(2);
            self.mark_sized(tile, cell, Marker::Diamond, hole, Ink::GROUND);
        }
    }

    pub fn mark_sized(&self, tile: &mut Tile, cell: Cell, marker: Marker, width: u16, ink: Ink) {
        let Ok(()) = self
            .view
            .mark(tile, self.grid().center(cell), marker, width, ink);
    }

    pub fn mark(&self, tile: &mut Tile, cell: Cell, marker: Marker, ink: Ink) {
        self.mark_sized(tile, cell, marker, self.view.marker_width(), ink);
    }
}

/// The largest grid that fits in `room` with cells `pitch` pixels apart and that `allows` its
/// columns and rows. It is at least two cells each way.
pub(super) fn largest_grid(
    kind: GridKind,
    room: Size,
    pitch: u16,
    allows: fn(usize, usize) -> bool,
) -> Result<AnyGrid<'static>, Error> {
    let mut grid = AnyGrid::new(kind, 2, 2)?;
    loop {
        let (columns, rows) = (grid.columns(), grid.rows());
        let size = View::new(&grid, pitch, None).size;
        let mut choices = [(columns + 1, rows), (columns, rows + 1)];
        if size.width * room.height > size.height * room.width {
            choices.swap(0, 1);
        }
        let mut choices = choices
            .into_iter()
            .filter_map(|(columns, rows)| AnyGrid::new(kind, columns, rows).ok());
        let is_better = |larger: &AnyGrid<'_>| {
            *larger != grid
                && allows(larger.columns().into(), larger.rows().into())
                && View::new(larger, pitch, None).fits(room)
        };
        match choices.find(is_better) {
            Some(larger) => grid = larger,
            None => return Ok(grid),
        }
    }
}

/// Whether the board has room for so many columns and rows.
pub(super) fn fits_board(columns: usize, rows: usize) -> bool {
    // A search's queue grows with the sides.
    columns * rows <= MOST_CELLS && columns.max(rows) <= 64
}

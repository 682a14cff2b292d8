//! The maze on the screen's area, with a floor under each cell and a trail laid through it.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use heapless::Vec;
use hedgerow_core::{AnyGrid, Cell, Error, Graph, Grid, GridKind, Maze, Segment, Spot, Square};

use crate::area::union;
use crate::drawing::{Marker, View};
use crate::paint::{Ink, Tile};

/// The most columns times rows in a maze.
pub const MOST_CELLS: usize = 24 * 24;

/// Hexagons have the most walls: three bits a cell.
pub type Walls = Maze<AnyGrid<'static>, [u8; MOST_CELLS * 3 / 8]>;

pub struct Canvas {
    pub view: View,
    pub maze: Walls,
    /// Open where the trail runs from one cell to the next.
    pub trail: Walls,

    pub floors: [Ink; MOST_CELLS],
}

impl Canvas {
    #[inline(always)] // As `App::new`.
    pub fn new() -> Self {
        let grid = AnyGrid::from(Square::of::<1, 1>());
        let Ok(maze) = Maze::new(grid, [0; _]) else {
            unreachable!("one cell fits")
        };
        Self {
            maze,
            trail: maze,
            view: View::new(&grid, 1, None),
            floors: [Ink::GROUND; _],
        }
    }

    /// Puts every wall up and takes the trail away.
    pub fn reset(&mut self, grid: AnyGrid<'static>, view: View, floor: Ink) -> Result<(), Error> {
        self.maze.reset(grid)?;
        self.trail.reset(grid)?;
        self.view = view;
        self.floors.fill(floor);
        Ok(())
    }

    pub fn grid(&self) -> AnyGrid<'static> {
        self.maze.grid()
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.index(self.maze.columns())
    }

    /// The smallest rectangle round a cell and its walls, with a pixel to spare.
    pub fn cell_area(&self, cell: Cell) -> Rectangle {
        let around = |spot| self.view.square(spot, self.view.wall_width + 2);
        let mut area = around(self.grid().center(cell));
        for edge in self.grid().edges(cell) {
            for &spot in &self.spots(&edge.segment) {
                area = union(area, around(spot));
            }
        }
        area
    }

    pub fn marker_area(&self, cell: Cell) -> Rectangle {
        self.view
            .square(self.grid().center(cell), self.view.marker_width())
    }

    /// The smallest rectangle round the markers of two cells and the trail between them.
    pub fn link_area(&self, a: Cell, b: Cell) -> Rectangle {
        let mut area = union(self.marker_area(a), self.marker_area(b));
        for &spot in &self.link(a, b) {
            area = union(area, self.view.square(spot, self.view.path_width()));
        }
        area
    }

    /// The same points from either end.
    fn link(&self, a: Cell, b: Cell) -> Vec<Spot, 5> {
        self.spots(&self.grid().link(a.min(b), a.max(b)))
    }

    pub fn paint(&self, tile: &mut Tile, trail_ink: Ink) {
        let Ok(()) = self
            .view
            .each_cell(&self.grid(), tile.bounding_box(), |cell| {
                self.paint_cell(tile, cell, trail_ink)
            });
    }

    /// Floor and walls share one walk round the cell, since a polar cell's corners are costly.
    fn paint_cell(&self, tile: &mut Tile, cell: Cell, trail_ink: Ink) -> Result<(), Infallible> {
        let (grid, view, floor) = (self.grid(), &self.view, self.floors[self.index(cell)]);
        let has_floor = floor != Ink::GROUND && !tile.is_mono;
        if tile.is_mono && floor.shows_in_mono() {
            // A pattern would blur the walls, so a dot stands for the shade.
            let width = if floor == Ink::WAVE_FRONT {
                view.marker_width()
            } else {
                view.dot_width()
            };
            self.mark_sized(tile, cell, Marker::Disc, width, floor);
        }

        // The centre of a polar grid has the most corners: four arcs of five points.
        let mut corners = Vec::<Point, 20>::new();
        for edge in grid.edges(cell) {
            let stands = self.maze.draws_wall(cell, edge.neighbour);
            if stands || has_floor {
                let spots = self.spots(&edge.segment);
                if stands {
                    view.stroke(tile, &spots[..], view.wall_width, Ink::HEDGE)?;
                }
                for &spot in spots.iter().skip(1).filter(|_| has_floor) {
                    corners.push(view.square(spot, 1).top_left).ok();
                }
            }
        }
        if has_floor {
            tile.underlay(&corners, floor);
        }

        self.trail.neighbours(cell, |next| {
            let spots = self.link(cell, next);
            let Ok(()) = view.stroke(tile, &spots[..], view.path_width(), trail_ink);
        });
        Ok(())
    }

    /// The points to join for `segment`: only its ends, unless it bends by half a pixel or more.
    fn spots(&self, segment: &Segment) -> Vec<Spot, 5> {
        let (start, end) = (segment.start(), segment.end());
        let chord_squared = (end.x - start.x).pow(2) + (end.y - start.y).pow(2);
        let bend = segment
            .radius()
            .map_or(0, |radius| chord_squared / (8 * radius + 1));
        let mut spots = Vec::new();
        if bend * i32::from(self.view.pitch) < Spot::CELL / 2 {
            spots.push(start).ok();
            spots.push(end).ok();
        } else {
            segment.points().for_each(|spot| _ = spots.push(spot));
        }
        spots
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
pub fn largest_grid(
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

/// Whether the canvas has room for so many columns and rows.
pub fn fits_canvas(columns: usize, rows: usize) -> bool {
    // A search's queue grows with the sides.
    columns * rows <= MOST_CELLS && columns.max(rows) <= 64
}

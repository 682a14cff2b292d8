//! The maze on the screen's area, with a floor under each cell and a trail laid through it.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::layout::{AnyLayout, Passage};
use hedgerow_core::{AnyGrid, Cell, Error, Graph, Grid, GridKind, Maze, Square};

use crate::area::{rect, union};
use crate::drawing::{CellLook, Marker, MazeDrawing, MazeStyle, Pen, Undimmed, View};
use crate::paint::{Ink, Tile};
use crate::walls::{MOST_CELLS, Walls, has_marks};

pub const STYLE: MazeStyle<Ink> = MazeStyle::new(Ink::HEDGE).with_mark_color(Ink::TEXT);

pub struct Canvas {
    pub view: View,
    pub maze: Walls,
    /// Open where the trail runs from one cell to the next.
    pub trail: Walls,
    /// Spares the painter from looking for a trail before one is laid.
    pub has_trail: bool,
    /// The storey that is shown, of a maze that has several.
    pub storey: u8,
    pub floors: [Ink; MOST_CELLS],
}

impl Canvas {
    #[inline(always)] // As `App::new`.
    pub fn new() -> Self {
        let grid = AnyGrid::from(Square::of::<1, 1>());
        let Ok(maze) = Maze::new(grid.into(), [0; _]) else {
            unreachable!("one cell fits")
        };
        Self {
            maze,
            trail: maze,
            has_trail: false,
            storey: 0,
            view: View::new(&grid, 1, None),
            floors: [Ink::GROUND; _],
        }
    }

    /// Puts every wall up and takes the trail away.
    pub fn reset(&mut self, grid: AnyLayout<'static>, view: View, floor: Ink) -> Result<(), Error> {
        self.maze.reset(grid)?;
        self.trail.reset(grid)?;
        (self.view, self.has_trail, self.storey) = (view, false, 0);
        self.floors.fill(floor);
        Ok(())
    }

    pub fn grid(&self) -> AnyLayout<'static> {
        self.maze.grid()
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.index(self.maze.columns())
    }

    /// The smallest rectangle round a cell and its walls.
    pub fn cell_area(&self, cell: Cell) -> Rectangle {
        self.view.cell_area(&self.grid(), cell)
    }

    pub fn marker_area(&self, cell: Cell) -> Rectangle {
        self.view
            .square(self.grid().center(cell), self.view.marker_width())
    }

    /// The smallest rectangle round the markers of two cells and the trail between them.
    pub fn link_area(&self, a: Cell, b: Cell) -> Rectangle {
        let mut area = union(self.marker_area(a), self.marker_area(b));
        let width = i32::from(self.view.path_width());
        let offset = (i32::from(self.view.wall_width) - width) >> 1;
        // A passage that leaves sight has a piece at each end, which may reach past the outer wall.
        if self.grid().passage(a, b) != Passage::Plain {
            return union(self.cell_area(a), self.cell_area(b)).offset(width / 2);
        }
        for point in &self.view.points(&self.grid().link(a.min(b), a.max(b))) {
            area = union(area, rect(point.x + offset, point.y + offset, width, width));
        }
        area
    }

    pub fn paint(&self, tile: &mut Tile) {
        // A flat grid's own type is a tenth quicker, which the heaviest frames need.
        match self.maze.view().into_flat() {
            Ok(flat) => self.paint_maze(tile, &flat),
            Err(maze) => self.paint_maze(tile, &maze),
        }
        if tile.is_mono || self.has_trail {
            self.paint_trail(tile);
        }
    }

    #[inline(never)] // Its stack and the trail's are then not both taken.
    fn paint_maze(&self, tile: &mut Tile, maze: &Maze<impl Grid, &[u8]>) {
        let (grid, view, clip, is_mono) =
            (maze.grid(), &self.view, tile.bounding_box(), tile.is_mono);
        let floor = |cell| self.floors[self.index(cell)];
        // A new maze is one colour nearly all over. One fill is far quicker than its many polygons.
        let is_new = !is_mono
            && grid.kind() != GridKind::Square
            && grid.is_flat()
            && view.cells_in(&grid, clip).next().map(floor) == Some(Ink::UNVISITED);
        if is_new {
            tile.fill(self.middle(), Ink::UNVISITED);
        }
        let look = |cell| match floor(cell) {
            ink if is_new && (ink != Ink::UNVISITED || !self.is_in_middle(cell)) => {
                CellLook::Color(ink)
            }
            _ if is_new => CellLook::Plain,
            ink if ink == Ink::GROUND || is_mono => CellLook::Plain,
            ink => CellLook::Color(ink),
        };
        let drawing = MazeDrawing::in_view(grid, *maze, clip, *view, STYLE);
        let Ok(()) = drawing
            .with_floor(self.storey)
            .with_looks(Undimmed(look))
            .draw(tile);
    }

    /// The trail, and in one colour the shades too.
    #[inline(never)]
    fn paint_trail(&self, tile: &mut Tile) {
        let (grid, view, clip, is_mono) =
            (self.grid(), &self.view, tile.bounding_box(), tile.is_mono);
        let floor = |cell| self.floors[self.index(cell)];
        let mut pen = Pen::new(tile, view);
        for cell in view.cells_on(&grid, self.storey, clip) {
            // A pattern would blur the walls, so in one colour a dot stands for the shade.
            if is_mono && floor(cell).shows_in_mono() && !has_marks(&self.maze, cell) {
                let width = if floor(cell) == Ink::WAVE_FRONT {
                    view.marker_width()
                } else {
                    view.dot_width()
                };
                let Ok(()) = pen.mark(grid.center(cell), Marker::Disc, width, floor(cell));
            }
            if self.has_trail {
                self.trail.neighbours(cell, |next| {
                    if let Some(link) = self.link(cell, next) {
                        let Ok(()) = pen.stroke(&link, view.path_width(), Ink::PATH);
                    }
                });
            }
        }
    }

    /// Lays the trail between two cells. Through a tunnel, it takes two steps by way of the bridge.
    pub fn lay_trail(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.has_trail = true;
        if self.grid().passage(from, to) != Passage::Tunnel {
            return self.trail.set_open(from, to, true);
        }
        let bridge = Cell::new(from.x().midpoint(to.x()), from.y().midpoint(to.y()));
        self.trail.set_open(from, bridge, true)?;
        self.trail.set_open(bridge, to, true)
    }

    /// What `cell` draws of a step of the trail.
    fn link(&self, cell: Cell, next: Cell) -> Option<Segment> {
        let grid = self.grid();
        if grid.is_woven() && !self.maze.is_open(cell, next) {
            // The line reaches a little into the bridge's cell, so that draws it too.
            let (mouth, bridge) = match self.maze.tunnel_under(cell) {
                Some(_) => (next, cell),
                None => (cell, next),
            };
            let (right, down) = mouth.offset_to(bridge);
            return bridge
                .offset(right, down)
                .map(|beyond| grid.link(mouth, beyond));
        }
        Some(match grid.passage(cell, next) {
            // The same points from either end.
            Passage::Plain => grid.link(cell.min(next), cell.max(next)),
            _ => grid.link(cell, next),
        })
    }

    /// A rectangle of pixels that lies wholly on the floors of cells.
    fn middle(&self) -> Rectangle {
        let extent = self.grid().extent();
        // Just inside the largest square in a circle.
        let inset = if self.grid().kind().geometry().is_round {
            extent.x * 5 / 32
        } else {
            Spot::CELL / 2
        };
        self.view
            .floor_between(
                Spot::new(inset, inset),
                Spot::new(extent.x - inset, extent.y - inset),
            )
            .rectangle()
    }

    /// Whether [`middle`](Self::middle) covers all of `cell`.
    fn is_in_middle(&self, cell: Cell) -> bool {
        let (grid, is_inner) = (self.grid(), |place: u16, count: u16| {
            place > 0 && place + 1 < count
        });
        if grid.kind().geometry().is_round {
            return 3 * (cell.y() + 1) <= 2 * grid.rows();
        }
        is_inner(cell.x(), grid.columns()) && is_inner(cell.y(), grid.rows())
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
        if self.grid().floor_of(cell) == self.storey {
            let center = self.grid().center(cell);
            let Ok(()) = Pen::new(tile, &self.view).mark(center, marker, width, ink);
        }
    }

    pub fn mark(&self, tile: &mut Tile, cell: Cell, marker: Marker, ink: Ink) {
        self.mark_sized(tile, cell, marker, self.view.marker_width(), ink);
    }
}

/// `pitch`, made even where offset rows need half a cell to be whole pixels.
pub fn drawable_pitch(kind: GridKind, pitch: i32) -> u16 {
    pitch as u16 & !u16::from(kind.geometry().is_staggered)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filling_the_middle_at_once_paints_what_each_cell_would() {
        let area = rect(0, 0, 192, 160);
        for (&kind, pitch) in GridKind::ALL
            .iter()
            .flat_map(|kind| [10, 14, 22, 30].map(|pitch| (kind, pitch)))
        {
            let (grid, mut canvas) = (
                largest_grid(kind, area.size, pitch, fits_canvas).unwrap(),
                Canvas::new(),
            );
            canvas
                .reset(grid.into(), View::fit(&grid, area, None), Ink::UNVISITED)
                .unwrap();
            canvas
                .floors
                .iter_mut()
                .step_by(7)
                .for_each(|floor| *floor = Ink::GROUND);
            for clip in (0..15).map(|nth| rect(nth % 3 * 64, nth / 3 * 32, 64, 32)) {
                let [mut quick, mut plain] = [Tile::new(), Tile::new()];
                quick.begin(clip, false);
                plain.begin(clip, false);
                canvas.paint(&mut quick);
                let drawing = MazeDrawing::in_view(
                    canvas.grid(),
                    canvas.maze.view(),
                    clip,
                    canvas.view,
                    MazeStyle::new(Ink::HEDGE),
                );
                let Ok(()) = drawing
                    .with_cells(|cell| CellLook::Color(canvas.floors[canvas.index(cell)]))
                    .draw(&mut plain);
                assert!(
                    quick.inks() == plain.inks(),
                    "{kind} at pitch {pitch} in {clip:?}"
                );
            }
        }
    }
}

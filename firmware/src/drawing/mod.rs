//! A maze as an embedded-graphics `Drawable`.

mod pen;
mod style;
#[cfg(test)]
mod tests;
mod view;

use core::iter::{Empty, empty};

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::{Cell, Grid, Maze, Spot};

pub(crate) use pen::Marker;
pub use style::MazeStyle;
pub(crate) use view::View;

/// A maze on any grid, as large as fits in a rectangle, with its start, goal and path.
///
/// It draws only what lies on the target, so a rectangle larger than the display scrolls, and a
/// [clipped](embedded_graphics::draw_target::DrawTargetExt::clipped) target redraws a part quickly.
/// Cells need 2 pixels to be told apart, and about 6 for a path to show.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
/// use hedgerow_core::{Hex, Maze, Recipe, shortest_path};
/// use hedgerow_firmware::{MazeDrawing, MazeStyle};
/// # let mut display = MockDisplay::new();
/// # display.set_allow_overdraw(true);
///
/// const GRID: Hex = Hex::of::<7, 8>();
/// const RECIPE: Recipe = Recipe::new(7);
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().recipe_words(&RECIPE)];
/// let built = RECIPE.build(&mut maze, &mut scratch)?;
/// let path = shortest_path(&maze, built.start, built.goal, &mut scratch)?;
///
/// MazeDrawing::new(&maze, display.bounding_box(), MazeStyle::new(BinaryColor::On))
///     .with_start(built.start)
///     .with_goal(built.goal)
///     .with_path(path.into_iter().flatten())
///     .draw(&mut display)?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeDrawing<'a, G, C, P = Empty<Cell>> {
    maze: Maze<G, &'a [u8]>,
    area: Rectangle,
    view: View,
    style: MazeStyle<C>,
    start: Option<Cell>,
    goal: Option<Cell>,
    path: P,
}

impl<'a, G: Grid, C> MazeDrawing<'a, G, C> {
    /// The walls of `maze`, in the middle of `area` and at most 16,384 pixels each way.
    pub fn new(maze: &'a Maze<G, impl AsRef<[u8]>>, area: Rectangle, style: MazeStyle<C>) -> Self {
        let view = View::fit(&maze.grid(), area, style.wall_width);
        Self {
            maze: maze.view(),
            area,
            view,
            style,
            start: None,
            goal: None,
            path: empty(),
        }
    }
}

impl<'a, G: Grid, C, P> MazeDrawing<'a, G, C, P> {
    /// Marks the start with a square.
    #[must_use]
    pub fn with_start(self, cell: Cell) -> Self {
        Self {
            start: Some(cell),
            ..self
        }
    }

    /// Marks the goal with a diamond.
    #[must_use]
    pub fn with_goal(self, cell: Cell) -> Self {
        Self {
            goal: Some(cell),
            ..self
        }
    }

    /// Draws a line through the cells of `path`. A step that no passage allows is left out.
    #[must_use]
    pub fn with_path<I>(self, path: I) -> MazeDrawing<'a, G, C, I::IntoIter>
    where
        I: IntoIterator<Item = Cell, IntoIter: Clone>,
    {
        let Self {
            maze,
            area,
            view,
            style,
            start,
            goal,
            path: _,
        } = self;
        MazeDrawing {
            maze,
            area,
            view,
            style,
            start,
            goal,
            path: path.into_iter(),
        }
    }

    /// The square in the middle of `cell` that a marker takes, clear of walls and neighbours: the
    /// place for a sprite of your own. `None` for a cell outside the grid.
    pub fn marker_area(&self, cell: Cell) -> Option<Rectangle> {
        Some(
            self.view
                .square(self.center(cell)?, self.view.marker_width()),
        )
    }

    fn center(&self, cell: Cell) -> Option<Spot> {
        let grid = self.maze.grid();
        let is_inside = cell.x() < grid.columns() && cell.y() < grid.rows() && grid.contains(cell);
        is_inside.then(|| grid.center(cell))
    }
}

impl<G, C, P> Dimensions for MazeDrawing<'_, G, C, P> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl<G: Grid, C: PixelColor, P: Iterator<Item = Cell> + Clone> Drawable
    for MazeDrawing<'_, G, C, P>
{
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let Self {
            maze, view, style, ..
        } = self;
        let grid = maze.grid();
        if let Some(color) = style.background {
            pen::fill(target, self.area.top_left, self.area.size, color)?;
        }
        if !view.fits(self.area.size) {
            return Ok(());
        }
        view.each_cell(&grid, target.bounding_box(), |cell| {
            let mut walls = grid
                .edges(cell)
                .filter(|edge| maze.draws_wall(cell, edge.neighbour));
            walls.try_for_each(|edge| {
                view.stroke(target, edge.segment.points(), view.wall_width, style.wall)
            })
        })?;

        let mut previous = None;
        for cell in self.path.clone() {
            if let Some(from) = previous
                .replace(cell)
                .filter(|&from| maze.is_open(from, cell))
            {
                view.stroke(
                    target,
                    grid.link(from, cell).points(),
                    view.path_width(),
                    style.path,
                )?;
            }
        }

        for (cell, marker, color) in [
            (self.start, Marker::Square, style.start),
            (self.goal, Marker::Diamond, style.goal),
        ] {
            if let Some(center) = cell.and_then(|cell| self.center(cell)) {
                view.mark(target, center, marker, view.marker_width(), color)?;
            }
        }
        Ok(())
    }
}

//! A maze or a tile map as an embedded-graphics `Drawable`, for programs of your own.

mod look;
mod maps;
mod outline;
mod pen;
mod probe;
mod render;
mod stencil;
mod style;
#[cfg(test)]
mod tests;
mod view;

use core::iter::{Empty, empty};
use core::marker::PhantomData;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Error, Graph, Grid, Maze, Square};

pub(crate) use look::Undimmed;
pub use look::{AllPlain, CellImages, CellLook, CellLooks};
pub use maps::WholeTiles;
pub(crate) use pen::{Marker, Pen};
use probe::Probe;
use render::fill_cell;
pub use style::MazeStyle;
pub(crate) use view::View;

/// A maze on any grid, or a tile map, with its start, goal and path.
///
/// It is as large as fits in a rectangle, unless you [set the size of a cell](Self::with_cell_size).
/// Cells need 2 pixels to be told apart, and about 6 for a path to show. It draws only what lies in
/// both that rectangle and the target, and spends almost no time on the rest.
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
pub struct MazeDrawing<'a, G, C, P = Empty<Cell>, L = AllPlain, M = Maze<G, &'a [u8]>, I = AllPlain>
{
    scene: Scene<G, C, M>,
    path: P,
    looks: L,
    images: I,
    borrow: PhantomData<&'a [u8]>,
}

/// The part of a drawing whose type no `with_` method changes.
#[derive(Clone, Debug)]
struct Scene<G, C, M> {
    grid: G,
    map: M,
    area: Rectangle,
    view: View,
    anchor: Anchor,
    /// Whether it could not be fitted to its area even at the smallest size.
    is_too_large: bool,
    style: MazeStyle<C>,
    start: Option<Cell>,
    goal: Option<Cell>,
    floor: u8,
}

/// Where the picture was put, which a later change of size must not move.
#[derive(Clone, Copy, Debug)]
enum Anchor {
    None,
    Origin(Point),
    Center(Spot),
    Focus(Spot),
}

impl<G, C, M> Scene<G, C, M> {
    fn anchor(&mut self, anchor: Anchor) {
        self.anchor = anchor;
        match anchor {
            Anchor::None => {}
            Anchor::Origin(origin) => self.view.origin = origin,
            Anchor::Center(spot) => self.view.center_on(spot, self.area),
            Anchor::Focus(spot) => {
                self.view.center_on(spot, self.area);
                self.view.keep_over(self.area);
            }
        }
    }
}

impl<'a, G: Grid, C> MazeDrawing<'a, G, C> {
    /// The walls of `maze`, in the middle of `area` and at most 16,384 pixels each way.
    pub fn new(maze: &'a Maze<G, impl AsRef<[u8]>>, area: Rectangle, style: MazeStyle<C>) -> Self {
        let view = View::fit(&maze.grid(), area, style.wall_width);
        let mut drawing = Self::in_view(maze.grid(), maze.view(), area, view, style);
        drawing.scene.is_too_large = !view.fits(area.size);
        drawing
    }
}

impl<'a, C, T: Graph> MazeDrawing<'a, Square, C, Empty<Cell>, AllPlain, WholeTiles<'a, T>> {
    /// A map of whole tiles, in the middle of `area`. Those that `map` does not
    /// [contain](Graph::contains) are filled in the colour of walls.
    ///
    /// # Errors
    /// [`Error::Empty`] or [`Error::TooLarge`].
    pub fn of_tiles(map: &'a T, area: Rectangle, style: MazeStyle<C>) -> Result<Self, Error> {
        let grid = Square::new(map.columns(), map.rows())?;
        let style = MazeStyle {
            wall_width: Some(0),
            ..style
        };
        Ok(Self::in_view(
            grid,
            WholeTiles(map),
            area,
            View::fit(&grid, area, Some(0)),
            style,
        ))
    }
}

impl<G, C, M> MazeDrawing<'_, G, C, Empty<Cell>, AllPlain, M> {
    /// For a caller that has worked the view out already.
    #[inline(always)] // Spares a copy on the stack, as for `with_looks`.
    pub(crate) fn in_view(
        grid: G,
        map: M,
        area: Rectangle,
        view: View,
        style: MazeStyle<C>,
    ) -> Self {
        let scene = Scene {
            grid,
            map,
            area,
            view,
            anchor: Anchor::None,
            is_too_large: false,
            style,
            start: None,
            goal: None,
            floor: 0,
        };
        Self {
            scene,
            path: empty(),
            looks: AllPlain,
            images: AllPlain,
            borrow: PhantomData,
        }
    }
}

impl<'a, G: Grid, C, P, L, M, I> MazeDrawing<'a, G, C, P, L, M, I> {
    /// Sets the pixels from one cell to the next, so that sprites line up. For hexagons and
    /// triangles, use an even number. It is capped so that the picture is under 2 million pixels long.
    ///
    /// ```
    /// # use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
    /// # use hedgerow_core::{Cell, Maze, Square};
    /// # use hedgerow_firmware::{MazeDrawing, MazeStyle};
    /// let maze = Maze::new(Square::of::<20, 10>(), [0; 50])?;
    /// let area = Rectangle::new(Point::zero(), Size::new(321, 161));
    /// let drawing = MazeDrawing::new(&maze, area, MazeStyle::new(BinaryColor::On))
    ///     .with_cell_size(16)
    ///     .with_origin(Point::zero());
    /// let corner = drawing.cell_area(Cell::new(3, 2)).map(|area| area.top_left);
    /// assert_eq!(corner, Some(Point::new(48, 32)));
    /// assert_eq!(drawing.cell_at(Point::new(55, 40)), Some(Cell::new(3, 2)));
    /// # Ok::<(), hedgerow_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_cell_size(mut self, pixels: u16) -> Self {
        let scene = &mut self.scene;
        scene.view = View::exact(&scene.grid, scene.area, pixels, scene.style.wall_width);
        scene.anchor(scene.anchor);
        scene.is_too_large = false;
        self
    }

    /// Puts the top left pixel of the picture at `origin`. Move it to scroll a large map.
    #[must_use]
    pub fn with_origin(mut self, origin: Point) -> Self {
        self.scene.anchor(Anchor::Origin(origin));
        self
    }

    /// Shows this floor of a maze that has several, in place of the ground floor. A floor that it
    /// lacks changes nothing.
    #[must_use]
    #[inline(always)]
    pub fn with_floor(mut self, floor: u8) -> Self {
        if floor < self.scene.grid.floors() {
            self.scene.floor = floor;
        }
        self
    }

    /// Scrolls so that `cell` is in the middle of the area, and shows its floor. A cell outside the grid changes nothing.
    ///
    /// ```
    /// # use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
    /// # use hedgerow_core::{Cell, Hex, Maze};
    /// # use hedgerow_firmware::{MazeDrawing, MazeStyle};
    /// let maze = Maze::new(Hex::of::<20, 10>(), [0; 75])?;
    /// let (area, hero) = (Rectangle::new(Point::zero(), Size::new(128, 64)), Cell::new(13, 7));
    /// let drawing = MazeDrawing::new(&maze, area, MazeStyle::new(BinaryColor::On));
    /// assert_eq!(drawing.with_center(hero).with_cell_size(16).cell_at(area.center()), Some(hero));
    /// # Ok::<(), hedgerow_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_center(mut self, cell: Cell) -> Self {
        if let Some(spot) = self.center(cell) {
            self.scene.anchor(Anchor::Center(spot));
            self.scene.floor = self.scene.grid.floor_of(cell);
        }
        self
    }

    /// Scrolls as a game's camera does: `cell` is as near the middle as it can be, with no space
    /// showing past the edge of the map. It shows the floor of `cell`. A cell outside the grid changes nothing.
    #[must_use]
    pub fn with_focus(mut self, cell: Cell) -> Self {
        if let Some(spot) = self.center(cell) {
            self.scene.anchor(Anchor::Focus(spot));
            self.scene.floor = self.scene.grid.floor_of(cell);
        }
        self
    }

    /// Marks the start with a square.
    #[must_use]
    pub fn with_start(mut self, cell: Cell) -> Self {
        self.scene.start = Some(cell);
        self
    }

    /// Marks the goal with a diamond.
    #[must_use]
    pub fn with_goal(mut self, cell: Cell) -> Self {
        self.scene.goal = Some(cell);
        self
    }

    /// Draws a line through the cells of `path`. A step that no passage allows is left out.
    #[must_use]
    pub fn with_path<Q>(self, path: Q) -> MazeDrawing<'a, G, C, Q::IntoIter, L, M, I>
    where
        Q: IntoIterator<Item = Cell, IntoIter: Clone>,
    {
        MazeDrawing {
            scene: self.scene,
            path: path.into_iter(),
            looks: self.looks,
            images: self.images,
            borrow: PhantomData,
        }
    }

    /// Colours, dims or hides single cells. `looks` is asked only about cells of the grid.
    #[must_use]
    pub fn with_cells<F: Fn(Cell) -> CellLook<C>>(
        self,
        looks: F,
    ) -> MazeDrawing<'a, G, C, P, F, M, I> {
        self.with_looks(looks)
    }

    #[inline(always)]
    pub(crate) fn with_looks<F>(self, looks: F) -> MazeDrawing<'a, G, C, P, F, M, I> {
        MazeDrawing {
            scene: self.scene,
            path: self.path,
            looks,
            images: self.images,
            borrow: PhantomData,
        }
    }

    /// Draws an image of your own in place of a cell's floor, or of a blocked tile. It is put in the
    /// middle of the cell and cut to its [area](Self::cell_area), so [set the cells](Self::with_cell_size)
    /// to its size. `images` is asked only about cells of the grid that are not hidden.
    ///
    /// ```
    /// # use embedded_graphics::{image::ImageRaw, mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
    /// # use hedgerow_core::{Graph, Square, Tiles};
    /// # use hedgerow_firmware::{MazeDrawing, MazeStyle};
    /// # let (tiles, mut display) = (Tiles::from_bytes(Square::of::<2, 2>(), [0b0110])?, MockDisplay::new());
    /// let bricks = ImageRaw::<BinaryColor>::new(&[0xF0, 0x80, 0xF0, 0x20], 4);
    /// MazeDrawing::of_tiles(&tiles, display.bounding_box(), MazeStyle::new(BinaryColor::On))?
    ///     .with_cell_size(4)
    ///     .with_images(|tile| (!tiles.contains(tile)).then_some(bricks))
    ///     .draw(&mut display)?;
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_images<F, T>(self, images: F) -> MazeDrawing<'a, G, C, P, L, M, F>
    where
        F: Fn(Cell) -> Option<T>,
        T: ImageDrawable<Color = C>,
    {
        MazeDrawing {
            scene: self.scene,
            path: self.path,
            looks: self.looks,
            images,
            borrow: PhantomData,
        }
    }

    /// The pixels from one cell to the next.
    pub fn cell_size(&self) -> u16 {
        self.scene.view.pitch
    }

    /// The smallest rectangle round `cell` and its walls, or `None` for a cell outside the grid.
    pub fn cell_area(&self, cell: Cell) -> Option<Rectangle> {
        self.center(cell)
            .map(|_| self.scene.view.cell_area(&self.scene.grid, cell))
    }

    /// The square in the middle of `cell` that a marker takes, clear of walls and neighbours: the
    /// place for a sprite of your own. `None` for a cell outside the grid.
    pub fn marker_area(&self, cell: Cell) -> Option<Rectangle> {
        let view = &self.scene.view;
        Some(view.square(self.center(cell)?, view.marker_width()))
    }

    /// The cell whose floor covers `point`, as for a touch screen. Two cells share each wall.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let Scene {
            grid, view, floor, ..
        } = &self.scene;
        let mut probe = Probe(point);
        let mut nearby = view.cells_on(grid, *floor, probe.bounding_box());
        nearby.find(|&cell| {
            fill_cell(
                &mut Pen::new(&mut probe, view),
                grid,
                cell,
                Default::default(),
            )
            .is_err()
        })
    }

    fn center(&self, cell: Cell) -> Option<Spot> {
        let grid = self.scene.grid;
        let is_inside = cell.x() < grid.columns() && cell.y() < grid.rows() && grid.contains(cell);
        is_inside.then(|| grid.center(cell))
    }
}

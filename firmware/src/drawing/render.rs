//! Putting a drawing on a display: floors, then walls, the path and the markers.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::layout::Passage;
use hedgerow_core::sight::Visibility;
use hedgerow_core::{Cell, Grid};

use super::maps::Map;
use super::outline::Corners;
use super::stencil::Dimming;
use super::{CellImages, CellLook, CellLooks, Marker, MazeDrawing, Pen, Scene};
use crate::area::{Edges, moved};

impl<G, C, P, L, M, I> MazeDrawing<'_, G, C, P, L, M, I>
where
    G: Grid,
    C: PixelColor,
    P: Iterator<Item = Cell> + Clone,
    L: CellLooks<C>,
    M: Map,
    I: CellImages<C>,
{
    /// Draws only the [area](Self::cell_area) of `cell`, as after a sprite has left it. What was
    /// there is erased only if the style has a [background](super::MazeStyle::with_background).
    ///
    /// Unless cells are square, that area overlaps its neighbours, so draw their sprites again.
    ///
    /// # Errors
    /// Passes on the target's error.
    pub fn draw_cell<D: DrawTarget<Color = C>>(
        &self,
        cell: Cell,
        target: &mut D,
    ) -> Result<(), D::Error> {
        match self.cell_area(cell) {
            Some(area) => self.draw_with(Pen::new(target, &self.scene.view).within(area)),
            None => Ok(()),
        }
    }

    fn draw_with<D: DrawTarget<Color = C>>(&self, pen: Pen<'_, D>) -> Result<(), D::Error> {
        let Scene {
            grid,
            area,
            view,
            style,
            ..
        } = &self.scene;
        let pen = &mut pen.within(*area);
        if let Some(color) = style.background {
            pen.fill(&Edges::of(*area), color)?;
        }
        if self.scene.is_too_large || pen.clip().is_zero_sized() {
            return Ok(());
        }
        let cells = view.cells_on(grid, self.scene.floor, pen.clip());
        for cell in cells.clone() {
            self.draw_floor(pen, cell)?;
        }
        if !M::IS_TILED {
            // Bright walls go last, over the corners that they share with dim ones.
            if L::DIMS {
                let dimmed = &mut pen.dimmed(Dimming(style.remembered));
                self.draw_walls(
                    &mut Pen::new(dimmed, view),
                    cells.clone(),
                    Visibility::Remembered,
                )?;
            }
            self.draw_walls(pen, cells, Visibility::Visible)?;
        }
        self.draw_path(pen)?;
        for (cell, marker, color) in [
            (self.scene.start, Marker::Square, style.start),
            (self.scene.goal, Marker::Diamond, style.goal),
        ] {
            if let Some(center) =
                cell.and_then(|cell| self.center(cell).filter(|_| self.shows(cell)))
            {
                pen.mark(center, marker, view.marker_width(), color)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn draw_floor<D: DrawTarget<Color = C>>(
        &self,
        pen: &mut Pen<'_, D>,
        cell: Cell,
    ) -> Result<(), D::Error> {
        let Scene {
            grid,
            map,
            view,
            style,
            ..
        } = &self.scene;
        let (color, dimming) = match self.looks.look(cell) {
            CellLook::Hidden => return Ok(()),
            CellLook::Plain => (None, None),
            CellLook::Color(color) => (Some(color), None),
            CellLook::Remembered => (None, Some(Dimming(style.remembered))),
        };
        if let Some(image) = self.images.image(cell) {
            let (area, size) = (view.cell_area(grid, cell), image.size());
            let margin = |outer: u32, inner: u32| outer.wrapping_sub(inner) as i32 >> 1;
            let origin = moved(
                area.top_left,
                margin(area.size.width, size.width),
                margin(area.size.height, size.height),
            );
            return image.draw(&mut pen.stencil(
                Edges::of(area),
                origin,
                dimming.and(Some(Dimming(None))),
            ));
        }
        let Some(color) = color.or(map.is_blocked(cell).then_some(style.wall)) else {
            return Ok(());
        };
        match dimming {
            Some(dimming) if L::DIMS => fill_cell(
                &mut Pen::new(&mut pen.dimmed(dimming), view),
                grid,
                cell,
                color,
            ),
            _ => fill_cell(pen, grid, cell, color),
        }
    }

    /// Draws the walls whose better known side has this `visibility`.
    #[inline(always)]
    fn draw_walls<D: DrawTarget<Color = C>>(
        &self,
        pen: &mut Pen<'_, D>,
        cells: impl Iterator<Item = Cell>,
        visibility: Visibility,
    ) -> Result<(), D::Error> {
        let Scene {
            grid,
            map,
            view,
            style,
            ..
        } = &self.scene;
        for cell in cells {
            let own = self.visibility(cell);
            if own > visibility {
                continue;
            }
            for edge in map.walls_of(cell) {
                let beyond = edge.neighbour.filter(|_| own != Visibility::Visible);
                if beyond.map_or(own, |next| own.max(self.visibility(next))) == visibility {
                    pen.stroke(&edge.segment, view.wall_width, style.wall)?;
                }
            }
            if (grid.is_woven() || grid.floors() > 1) && own == visibility {
                self.draw_marks(pen, cell)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn draw_marks<D: DrawTarget<Color = C>>(
        &self,
        pen: &mut Pen<'_, D>,
        cell: Cell,
    ) -> Result<(), D::Error> {
        let Scene {
            map, view, style, ..
        } = &self.scene;
        (map.marks_of(cell)).try_for_each(|line| pen.stroke(&line, view.wall_width, style.marks))
    }

    fn draw_path<D: DrawTarget<Color = C>>(&self, pen: &mut Pen<'_, D>) -> Result<(), D::Error> {
        let Scene {
            grid,
            map,
            view,
            style,
            ..
        } = &self.scene;
        let mut previous = None;
        for cell in self.path.clone() {
            let Some(from) = previous
                .replace(cell)
                .filter(|&from| map.allows(from, cell))
            else {
                continue;
            };
            if self.shows(from) && self.shows(cell) {
                pen.stroke(&grid.link(from, cell), view.path_width(), style.path)?;
                if grid.passage(from, cell) != Passage::Plain {
                    pen.stroke(&grid.link(cell, from), view.path_width(), style.path)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn visibility(&self, cell: Cell) -> Visibility {
        self.looks.look(cell).visibility()
    }

    fn shows(&self, cell: Cell) -> bool {
        let Scene { grid, floor, .. } = &self.scene;
        (grid.floors() == 1 || grid.floor_of(cell) == *floor)
            && self.visibility(cell) != Visibility::Unseen
    }
}

pub(super) fn fill_cell<D: DrawTarget>(
    pen: &mut Pen<'_, D>,
    grid: &impl Grid,
    cell: Cell,
    color: D::Color,
) -> Result<(), D::Error> {
    if let Some(floor) = pen.view.square_floor(grid, cell) {
        return pen.fill(&floor, color);
    }
    let mut corners = Corners::new();
    pen.view.trace(grid, cell, &mut corners);
    pen.polygon(&corners, color)
}

impl<G, C, P, L, M, I> Dimensions for MazeDrawing<'_, G, C, P, L, M, I> {
    fn bounding_box(&self) -> Rectangle {
        self.scene.area
    }
}

impl<G, C, P, L, M, I> Drawable for MazeDrawing<'_, G, C, P, L, M, I>
where
    G: Grid,
    C: PixelColor,
    P: Iterator<Item = Cell> + Clone,
    L: CellLooks<C>,
    M: Map,
    I: CellImages<C>,
{
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_with(Pen::new(target, &self.scene.view))
    }
}

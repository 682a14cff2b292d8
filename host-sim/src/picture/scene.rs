//! What a picture shows, layer by layer.

use std::collections::HashSet;
use std::io;

use hedgerow_core::garden::{Garden, Hedge};
use hedgerow_core::geometry::Spot;
use hedgerow_core::level::outer_edge;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid};

use super::areas::{self, corner};
use super::page::{Page, Xy};
use super::pen::{Canvas, Ink, Pen, Stroke};
use super::theme::{self, Colour};
use super::{Markers, layers, markers, route, runs};
use crate::puzzle::{Map, Opening, Puzzle, Walls, open_where, slot, walled};

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub path: &'a [Cell],
    pub shading: Option<Shading>,
    /// Walls to draw faintly, under the puzzle's own.
    pub unseen: Option<&'a Walls<'a>>,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub markers: Markers,
    /// Whether there is only one ink.
    pub is_black: bool,
    /// Whether the path is a racing line, which takes corners in curves and diagonals.
    pub is_racing: bool,
    /// Whether the walls are pale and the path solid, so that it can be traced at a glance.
    pub is_an_answer: bool,
    /// The colours that the user has chosen.
    pub walls: Option<Colour>,
    pub path: Option<Colour>,
}

impl Look {
    pub fn wall_colour(self) -> Colour {
        self.walls.unwrap_or(if self.is_black {
            theme::BLACK
        } else {
            theme::HEDGE
        })
    }

    /// Whether there is to be nothing but walls, as a plotter needs.
    pub(super) fn is_bare(self) -> bool {
        self.is_black && self.markers == Markers::None
    }

    /// The walls' colour as it is drawn.
    pub(super) fn wall_ink(self) -> Colour {
        match self.is_an_answer {
            true => theme::tint(self.wall_colour(), 40),
            false => self.wall_colour(),
        }
    }

    pub(super) fn path_ink(self, page: &Page) -> Ink {
        // In small cells the path fills the passage, or it would be lost among the walls.
        let width = (page.room * 0.45)
            .max(3.0 * page.pixel())
            .min(page.room * 1.3);
        match self.is_black {
            true => Ink {
                is_dotted: !self.is_an_answer,
                ..Ink::line("solution", theme::BLACK, width.min(page.room * 0.7))
            },
            false => Ink::line("solution", self.path.unwrap_or(theme::PATH), width),
        }
    }
}

pub struct Shading {
    pub colours: &'static [Colour],
    /// For each place, 0 for no colour or the number of one, from 1.
    pub shades: Vec<u8>,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, path: &'a [Cell]) -> Self {
        Self {
            puzzle,
            path,
            shading: None,
            unseen: None,
            look: Look::default(),
        }
    }

    pub fn grid(&self) -> AnyGrid<'a> {
        self.puzzle.grid()
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, page: &Page) -> io::Result<()> {
        if let Map::Layered(maze) = &self.puzzle.map {
            return layers::draw(self, maze, canvas, page);
        }
        self.draw_ground(canvas, page)?;
        self.draw_walls(canvas, page, &self.puzzle.openings)?;
        self.draw_path(canvas, page)?;
        self.draw_ends(canvas, page)
    }

    fn fill(
        &self,
        canvas: &mut dyn Canvas,
        page: &Page,
        ink: Ink,
        chosen: &dyn Fn(Cell) -> bool,
    ) -> io::Result<()> {
        Pen::trace(canvas, page, ink, |pen| {
            areas::trace(pen, &self.puzzle.map, chosen)
        })
    }

    /// What lies under the walls.
    pub(super) fn draw_ground(&self, canvas: &mut dyn Canvas, page: &Page) -> io::Result<()> {
        let (map, grid) = (&self.puzzle.map, self.grid());
        let bridges: HashSet<Cell> = self.puzzle.bridges.iter().copied().collect();
        // Letters stand out from their bridges by a stronger tint, which a book has in one ink too.
        let floor = match (bridges.is_empty(), self.look.walls) {
            (false, None) if !self.look.is_black => Some(theme::LETTERS),
            (false, _) if !self.look.is_black || page.outline.is_some() => {
                Some(theme::tint(self.look.wall_colour(), 18))
            }
            _ if self.look.is_black => None,
            (_, walls) => Some(walls.map_or(theme::FLOOR, |colour| theme::tint(colour, 6))),
        };
        if let Some(colour) = floor.filter(|_| grid.mask().is_some()) {
            self.fill(canvas, page, Ink::fill("floor", colour), &|cell| {
                grid.contains(cell) && !bridges.contains(&cell)
            })?;
        }
        for end in self.puzzle.ends().filter(|&end| match page.badge {
            Some(_) => self.look.markers != Markers::None && outer_edge(&grid, end).is_none(),
            None => self.look.markers == Markers::Letters,
        }) {
            let marker = if Some(end) == self.puzzle.start {
                markers::START
            } else {
                markers::GOAL
            };
            marker.draw_halo(
                canvas,
                page,
                page.place(grid.center(end)),
                self.look.is_black,
            )?;
        }
        if let Some(Shading { colours, shades }) = &self.shading {
            for (shade, &colour) in (1..).zip(*colours) {
                self.fill(canvas, page, Ink::fill("region", colour), &|cell| {
                    shades[slot(map, cell)] == shade
                })?;
            }
        }
        Ok(())
    }

    /// `gaps` are the outer walls to leave out.
    pub(super) fn draw_walls(
        &self,
        canvas: &mut dyn Canvas,
        page: &Page,
        gaps: &[Opening],
    ) -> io::Result<()> {
        let (map, grid, wall) = (&self.puzzle.map, self.grid(), self.look.wall_ink());
        if let Map::Tiles(tiles) = map {
            self.fill(canvas, page, Ink::fill("blocked", wall), &|cell| {
                !tiles.contains(cell)
            })?;
        }

        if let Some(maze) = self.unseen {
            Pen::trace(
                canvas,
                page,
                Ink::line("unseen", theme::UNSEEN, page.stroke),
                |pen| runs::trace_walls(pen, maze, gaps),
            )?;
        }
        Pen::trace(
            canvas,
            page,
            Ink::line("walls", wall, page.stroke),
            |pen| match map {
                Map::Walls(maze) => runs::trace_walls(pen, maze, gaps),
                Map::Tiles(_) | Map::Layered(_) => trace_border(pen, grid),
                Map::Garden(garden) => {
                    trace_border(pen, grid).and_then(|()| trace_hedges(pen, garden))
                }
            },
        )?;
        if let Some(width) = page.outline {
            let sides = self.puzzle.bridges.iter().flat_map(|&cell| {
                (0..grid.edges(cell).count()).map(move |side| Opening { cell, side })
            });
            let gaps: Vec<_> = sides.chain(gaps.iter().copied()).collect();
            let mut hollow = walled(grid).map_err(io::Error::other)?;
            open_where(&mut hollow, |_, _| true).map_err(io::Error::other)?;
            Pen::trace(canvas, page, Ink::line("walls", wall, width), |pen| {
                runs::trace_walls(pen, &hollow, &gaps)
            })?;
        }
        Ok(())
    }

    pub(super) fn draw_ends(&self, canvas: &mut dyn Canvas, page: &Page) -> io::Result<()> {
        for &goal in &self.puzzle.goals {
            self.draw_end(canvas, page, goal, false)?;
        }
        self.puzzle
            .start
            .map_or(Ok(()), |start| self.draw_end(canvas, page, start, true))
    }

    /// The gap in the outer wall beside an end. A lone cell with two is entered by the first.
    pub(super) fn gate(&self, end: Cell, is_start: bool) -> Option<(Spot, Xy)> {
        let mut openings = self
            .puzzle
            .openings
            .iter()
            .filter(|opening| opening.cell == end);
        let opening = if is_start {
            openings.next()
        } else {
            openings.next_back()
        };
        Some(route::gate(self.grid(), opening?.segment(self.grid())?))
    }

    fn draw_path(&self, canvas: &mut dyn Canvas, page: &Page) -> io::Result<()> {
        let ink = self.look.path_ink(page);
        if self.look.is_racing {
            return Pen::trace(canvas, page, ink, |pen| {
                runs::trace_path(pen, route::racing_line(self.grid(), self.path).into_iter())
            });
        }
        let gates = [(self.path.first(), true), (self.path.last(), false)]
            .map(|(end, is_start)| Some(self.gate(*end?, is_start)?.0));
        // A bare letter or arrow has no disc to keep the path off it.
        let has_marks_inside = page.badge.is_none()
            && match self.look.markers {
                Markers::Letters => true,
                Markers::Arrows => gates == [None; 2],
                Markers::None => false,
            };
        let (path, gates) = match self.path {
            [_, between @ .., _] if self.look.is_black && has_marks_inside => (between, [None; 2]),
            path => (path, gates),
        };
        Pen::trace(canvas, page, ink, |pen| {
            runs::trace_path(pen, route::strokes(self.grid(), path, gates))
        })
    }

    fn draw_end(
        &self,
        canvas: &mut dyn Canvas,
        page: &Page,
        end: Cell,
        is_start: bool,
    ) -> io::Result<()> {
        let (marker, onward) = if is_start {
            (markers::START, -1.0)
        } else {
            (markers::GOAL, 1.0)
        };
        let center = page.place(self.grid().center(end));
        let (gate, is_black) = (self.gate(end, is_start), self.look.is_black);
        let beyond = |(gate, outward): (Spot, Xy), distance: f64| {
            [0, 1].map(|axis| page.place(gate)[axis] + distance * outward[axis])
        };
        let (middle, outward, length) = match (self.look.markers, gate) {
            (Markers::None, _) => return Ok(()),
            (Markers::Arrows, Some(gate)) => {
                (beyond(gate, 0.7 * page.arrow), gate.1, 0.9 * page.arrow)
            }
            _ if page.badge.is_some() => {
                let wall = outer_edge(&self.grid(), end)
                    .map(|edge| route::gate(self.grid(), edge.segment));
                let (radius, outside) = (page.badge.unwrap_or_default(), gate.or(wall));
                marker.draw_dot(canvas, center, 0.75 * page.room, is_black)?;
                // An end within the maze has its halo.
                return outside.map_or(Ok(()), |wall| {
                    marker.draw_letter(canvas, beyond(wall, 1.5 * radius), radius, is_black)
                });
            }
            // Where one end has a gap, an end within the maze gets its letter.
            (markers, _) if markers == Markers::Letters || !self.puzzle.openings.is_empty() => {
                let radius = (page.room * 0.88 - page.stroke / 2.0).max(page.room / 2.0);
                return marker.draw_letter(canvas, center, radius, is_black);
            }
            // Inside its cell, the arrow lies along a passage.
            _ => {
                let mut inner = [center[0], center[1] + 1.0];
                self.puzzle
                    .map
                    .neighbours(end, |next| inner = page.place(self.grid().center(next)));
                let away = [center[0] - inner[0], center[1] - inner[1]];
                (
                    center,
                    away.map(|length| length / away[0].hypot(away[1])),
                    1.25 * page.room,
                )
            }
        };
        marker.draw_arrow(
            canvas,
            middle,
            outward.map(|share| share * onward * length),
            self.look.is_black,
        )
    }
}

fn trace_border(pen: &mut Pen<'_>, grid: AnyGrid<'_>) -> io::Result<()> {
    let (right, bottom) = (grid.columns(), grid.rows());
    let corners = [
        corner(0, 0),
        corner(right, 0),
        corner(right, bottom),
        corner(0, bottom),
        corner(0, 0),
    ];
    corners
        .windows(2)
        .try_for_each(|side| pen.stroke(Stroke::line(side[0], side[1])))
}

fn trace_hedges(pen: &mut Pen<'_>, garden: &Garden<Vec<u8>>) -> io::Result<()> {
    let grid = garden.grid();
    let hedges = grid
        .cells()
        .filter(|&square| garden.hedge(square) != Hedge::None)
        .map(|square| {
            let [from, to, _] = garden.corners(Cell::new(2 * square.x(), square.y()));
            Stroke::line(from, to)
        });
    runs::trace_merged(pen, hedges, grid.columns().into(), None)
}

//! A grid and its walls.

use core::iter::successors;

use crate::bits::Bits;
use crate::error::{claim, require};
use crate::geometry::{Edge, Segment};
use crate::graph::{Bounds, Internal, same_costs_as, same_size_as};
use crate::grid::{Layout, Side, Sides};
use crate::layout::Passage;
use crate::ways::{Each, Visitor};
use crate::{Cell, Direction, Error, Graph, Grid, GridKind, Square};

/// A grid and its walls, a bit each in the caller's bytes.
///
/// The storage `S` may be an array, a `&mut [u8]`, a `Vec<u8>` or, for a maze that is only read,
/// a `&[u8]` in flash. The outer wall is not stored and cannot be opened.
///
/// ```
/// # use hedgerow_core::*;
/// const GRID: Square = Square::of::<2, 1>();
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// maze.set_open(Cell::new(0, 0), Cell::new(1, 0), true)?;
/// assert!(!maze.has_wall(Cell::new(0, 0), Direction::East));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Maze<G, S> {
    pub(crate) grid: G,
    /// A set bit is a passage. Bits that stand for no inner wall are always clear.
    pub(crate) walls: S,
}

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// The maze that [`as_bytes`](Self::as_bytes) gave, on the same grid.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # const GRID: Square = Square::of::<4, 3>();
    /// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
    /// # Recipe::new(1).build(&mut maze, &mut scratch)?;
    /// assert_eq!(Maze::from_bytes(GRID, maze.as_bytes())?, maze);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::Damaged`] if a passage leads out of the grid or a
    /// tunnel has no bridge over it.
    pub fn from_bytes(grid: G, walls: S) -> Result<Self, Error> {
        require(walls.as_ref(), grid.shape().wall_bytes())?;
        let maze = Self { grid, walls };
        let bytes = maze.as_bytes();
        let stored = grid.shape().walls_per_cell();
        let is_sound = |place: Cell| {
            let inner = if grid.has(place) {
                grid.all_sides(place)
            } else {
                Sides::NONE
            };
            let first = grid.index(place).wrapping_mul(stored);
            let is_clear = |nth| !bytes.bit(first.wrapping_add(nth));
            (0..stored).all(|nth| inner.has(grid.nth_stored(nth)) || is_clear(nth))
                && maze.is_sound_at(place)
        };
        // On plain squares, only a cell on the border has a bit that stands for no inner wall.
        let is_plain = !grid.shape().is_masked && grid.kind() == GridKind::Square && grid.is_flat();
        let last = Cell::new(grid.columns(), grid.rows()).shifted(-1, -1);
        let mut places = successors(Some(Cell::default()), |&place| {
            match (place.x(), place.y()) {
                (0, y) if is_plain && 0 < y && y < last.y() && last.x() > 0 => {
                    Some(Cell::new(last.x(), y))
                }
                _ => grid.slot_after(place),
            }
        });
        let bits = grid.slots().wrapping_mul(stored);
        let is_padded = bytes.field(8, bits / 8) >> (bits % 8) == 0;
        if is_padded && places.all(is_sound) {
            Ok(maze)
        } else {
            Err(Error::Damaged)
        }
    }

    /// The grid.
    #[inline]
    pub fn grid(&self) -> G {
        self.grid
    }

    /// The walls: [`Sizes::wall_bytes`](crate::Sizes::wall_bytes) of them, alike on every target.
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        self.walls
            .as_ref()
            .get(..self.grid.shape().wall_bytes())
            .unwrap_or_default()
    }

    /// Gives the storage back.
    pub fn into_storage(self) -> S {
        self.walls
    }

    /// The same maze on borrowed bytes, so that one copy of a function serves any storage.
    #[inline]
    pub fn view(&self) -> Maze<G, &[u8]> {
        Maze {
            grid: self.grid,
            walls: self.as_bytes(),
        }
    }

    /// Whether a passage joins two cells.
    pub fn is_open(&self, a: Cell, b: Cell) -> bool {
        self.grid
            .side_toward(a, b)
            .is_some_and(|side| self.as_bytes().bit(self.grid.wall(a, side)))
    }

    /// Every wall that stands, the outer one included, each once. See [`walls_of`](Self::walls_of).
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// # const GRID: Square = Square::of::<4, 3>();
    /// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
    /// # Recipe::new(1).build(&mut maze, &mut scratch)?;
    /// for wall in maze.walls() {
    ///     println!("a line from {:?} to {:?}", wall.start(), wall.end());
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn walls(&self) -> impl Iterator<Item = Segment> {
        let edges = self.grid.cells().flat_map(|cell| self.walls_of(cell));
        edges.map(|edge| edge.segment)
    }

    /// The walls that `cell` draws: its outer ones, and those that it shares with a cell that
    /// comes later in reading order. So a picture that is drawn cell by cell has each wall once.
    ///
    /// A wall on a seam is drawn at both edges. One that a tunnel passes under is left out, since
    /// the bridge has [rails](Self::marks_of).
    pub fn walls_of(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        let (grid, walls) = (&self.grid, self.as_bytes());
        let (count, inner) = if grid.has(cell) {
            (Side::COUNT, grid.all_sides(cell))
        } else {
            (0, Sides::NONE)
        };
        // Where a wall lies costs far more to find than whether it is drawn.
        (0..count).filter_map(move |nth| {
            let side = grid.nth_side(cell, nth)?;
            let neighbour = inner.has(side).then(|| grid.across(cell, side));
            let is_left_out = |next: Cell| {
                let is_open = |cell, side| walls.bit(grid.wall(cell, side));
                (next < cell && !(grid.is_wrapped() && grid.passage(cell, next) == Passage::Seam))
                    || is_open(cell, side)
                    || (grid.is_woven()
                        && (is_open(cell, side.tunnel())
                            || is_open(next, grid.back(cell, side).tunnel())))
            };
            if neighbour.is_some_and(is_left_out) {
                return None;
            }
            Some(Edge {
                segment: grid.outline(cell, nth)?.1,
                neighbour,
            })
        })
    }
}

impl<G: Grid, S: AsRef<[u8]> + AsMut<[u8]>> Maze<G, S> {
    /// A maze with every wall standing. `walls` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::wall_bytes`](crate::Sizes::wall_bytes).
    pub fn new(grid: G, mut walls: S) -> Result<Self, Error> {
        claim(walls.as_mut(), grid.shape().wall_bytes())?;
        Ok(Self { grid, walls })
    }

    /// Moves to another grid in the same storage, with every wall standing.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`]; the maze is then unchanged.
    pub fn reset(&mut self, grid: G) -> Result<(), Error> {
        claim(self.walls.as_mut(), grid.shape().wall_bytes())?;
        self.grid = grid;
        Ok(())
    }

    /// Opens or closes the wall between two cells, or their stairs or tunnel. Open a bridge before
    /// the tunnel under it.
    ///
    /// # Errors
    /// [`Error::Outside`], [`Error::NotAdjacent`], or [`Error::Blocked`] if a tunnel would be left with no bridge.
    pub fn set_open(&mut self, a: Cell, b: Cell, open: bool) -> Result<(), Error> {
        let side = self
            .grid
            .side_toward(self.check(a)?, self.check(b)?)
            .ok_or(Error::NotAdjacent(a, b))?;
        let wall = self.grid.wall(a, side);
        self.walls.as_mut().set_bit(wall, open);
        if self.grid.is_woven() {
            let touched = [a, b, self.grid.across(a, side.above())];
            if let Some(cell) = touched.into_iter().find(|&cell| !self.is_sound_at(cell)) {
                self.walls.as_mut().flip_bit(wall);
                return Err(Error::Blocked(cell));
            }
        }
        Ok(())
    }

    /// The same maze on borrowed bytes, to lend to something that takes a maze by value.
    #[inline]
    pub fn view_mut(&mut self) -> Maze<G, &mut [u8]> {
        let walls = self
            .walls
            .as_mut()
            .get_mut(..self.grid.shape().wall_bytes());
        Maze {
            grid: self.grid,
            walls: walls.unwrap_or_default(),
        }
    }
}

impl<S: AsRef<[u8]>> Maze<Square, S> {
    /// Whether `cell` has a wall in `direction`. A cell outside the grid has all four.
    pub fn has_wall(&self, cell: Cell, direction: Direction) -> bool {
        let wall = self.grid.inner_wall(cell, Side::facing(direction));
        wall.is_none_or(|wall| !self.as_bytes().bit(wall))
    }
}

impl<G: Grid, S: AsRef<[u8]>> Graph for Maze<G, S> {
    same_costs_as!(|self| self.grid);
    same_size_as!(|self| self.grid);

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.grid.contains(cell)
    }

    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
        if self.contains(cell) {
            self.offer_neighbours(cell, &mut Each(visit));
        }
    }

    #[inline]
    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        self.grid.offer_through(self.as_bytes(), cell, visitor);
    }
}

impl<G: Grid + PartialEq, S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<Maze<G, T>> for Maze<G, S> {
    fn eq(&self, other: &Maze<G, T>) -> bool {
        self.grid == other.grid && self.as_bytes() == other.as_bytes()
    }
}

impl<G: Grid + Eq, S: AsRef<[u8]>> Eq for Maze<G, S> {}

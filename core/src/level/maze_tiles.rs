//! A square maze seen as whole tiles.

use crate::bits::Bits;
use crate::graph::{Bounds, Internal, same_costs_as, same_size_as};
use crate::grid::Layout;
use crate::terrain::TileMap;
use crate::ways::Visitor;
use crate::{Cell, Error, Graph, Maze, Square};

/// A square maze in which each wall is a whole tile, with no copy made.
///
/// A maze of 20×10 cells is 41×21 tiles. A post with no wall beside it is open, so rooms are clear.
///
/// ```
/// # use hedgerow_core::{level::*, *};
/// let mut maze = Maze::new(Square::of::<2, 1>(), [0])?;
/// maze.set_open(Cell::new(0, 0), Cell::new(1, 0), true)?;
/// let tiles = maze.as_tiles()?;
/// assert_eq!((tiles.columns(), tiles.rows()), (5, 3));
/// assert!(tiles.cells().eq([1, 2, 3].map(|x| Cell::new(x, 1))));
/// assert_eq!(tiles.tile_of(Cell::new(1, 0)), Some(Cell::new(3, 1)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MazeTiles<'a> {
    maze: Maze<Square, &'a [u8]>,
    tiles: Square,
}

impl<S: AsRef<[u8]>> Maze<Square, S> {
    /// This maze as whole tiles, to search or draw like any tile map.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the tiles would be past the limits of a [`Square`].
    #[inline]
    pub fn as_tiles(&self) -> Result<MazeTiles<'_>, Error> {
        let tiles = |cells: u16| {
            cells
                .checked_mul(2)
                .map(|even| even | 1)
                .ok_or(Error::TooLarge)
        };
        Ok(MazeTiles {
            maze: self.view(),
            tiles: Square::new(tiles(self.columns())?, tiles(self.rows())?)?,
        })
    }
}

impl MazeTiles<'_> {
    /// The tile in the middle of one of the maze's cells.
    pub fn tile_of(&self, cell: Cell) -> Option<Cell> {
        self.maze
            .has(cell)
            .then(|| Cell::new(cell.x() << 1 | 1, cell.y() << 1 | 1))
    }

    /// The maze's cell at a tile; `None` where the tile stands for a wall or a post.
    pub fn cell_of(&self, tile: Cell) -> Option<Cell> {
        (self.spans(tile) && tile.x() & tile.y() & 1 == 1)
            .then(|| Cell::new(tile.x() / 2, tile.y() / 2))
    }
}

impl Graph for MazeTiles<'_> {
    same_costs_as!(|self| self.tiles);
    same_size_as!(|self| self.tiles);

    #[inline]
    fn contains(&self, tile: Cell) -> bool {
        // A cell stores its south and west walls. So its tiles are its middle, and those to the
        // south, west and south-west; the top row and the last column belong to no cell.
        let cell = Cell::new(tile.x() / 2, tile.y().wrapping_sub(1) / 2);
        let Maze { grid, walls } = self.maze;
        let (index, row) = (grid.index(cell), u32::from(grid.columns()));
        let (south, west) = (
            |index: u32| walls.bit(index << 1),
            |index: u32| walls.bit(index << 1 | 1),
        );
        grid.spans(cell)
            && match (tile.x() & 1, tile.y() & 1) {
                (1, 1) => true,
                (1, _) => south(index),
                (_, 1) => west(index),
                _ => {
                    south(index)
                        && west(index)
                        && south(index.wrapping_sub(1))
                        && west(index.wrapping_add(row))
                }
            }
    }

    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn offer_neighbours(&self, tile: Cell, visitor: &mut impl Visitor) {
        self.tiles.around(
            tile,
            #[inline(always)]
            |_, next, index| {
                if visitor.wants(index) && self.contains(next) {
                    visitor.visit(next, index);
                }
            },
        );
    }
}

impl TileMap for MazeTiles<'_> {}

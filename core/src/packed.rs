//! A maze as bytes that firmware can use straight from flash.

use crate::graph::Bounds;
use crate::{AnyGrid, Cell, Error, Graph, Grid, GridKind, Maze, Sizes};

const VERSION: u8 = 1;
const HEADER_BYTES: usize = 20;

impl Sizes {
    /// Bytes for a [`Packed`] maze.
    pub const fn packed_bytes(self) -> usize {
        let mask_bytes = if self.shape.is_masked {
            self.mask_bytes()
        } else {
            0
        };
        HEADER_BYTES
            .wrapping_add(self.wall_bytes())
            .wrapping_add(mask_bytes)
    }
}

/// A maze with its start and goal, read in place from the `packed` format.
///
/// | Bytes | Content |
/// |---|---|
/// | 4 | [`MAGIC`](Self::MAGIC) |
/// | 1 | version: 1 |
/// | 1 | grid: 0 square, 1 hex, 2 triangle, 3 polar |
/// | 1 | 1 if a mask follows the walls, else 0 |
/// | 1 | 0 |
/// | 12 | columns, rows, start x and y, goal x and y, as little-endian `u16` |
/// | rest | [`Maze::as_bytes`], then any [mask](AnyGrid::with_mask) |
///
/// ```
/// # use hedgerow_core::*;
/// # const GRID: Square = Square::of::<4, 3>();
/// # let (mut maze, mut scratch) = (Maze::new(GRID, [0; 3])?, [0; 64]);
/// # Recipe::new(1).build(&mut maze, &mut scratch)?;
/// let bytes: Vec<u8> = maze.pack(Cell::new(0, 0), Cell::new(3, 2))?.collect();
/// let packed = Packed::parse(&bytes)?;
/// assert_eq!((packed.maze.as_bytes(), packed.goal), (maze.as_bytes(), Cell::new(3, 2)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Packed<'a> {
    /// The maze, on the bytes that were parsed.
    pub maze: Maze<AnyGrid<'a>, &'a [u8]>,
    /// Where to begin.
    pub start: Cell,
    /// Where to end.
    pub goal: Cell,
}

impl<'a> Packed<'a> {
    /// The first bytes of every packed maze.
    pub const MAGIC: [u8; 4] = *b"\x89HDG";

    /// Borrows the maze at the front of `bytes`, and ignores the rest, as of a flash page.
    ///
    /// The format has no checksum: this checks only that the bytes make a maze.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::UnknownVersion`] or [`Error::TooLarge`].
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (kind, is_masked, rest) = match bytes.strip_prefix(&Self::MAGIC) {
            Some([VERSION, kind, masked @ (0 | 1), 0, rest @ ..]) => (*kind, *masked == 1, rest),
            other => return Err(Error::unreadable(other, VERSION)),
        };
        let (&[size, start, goal], body) = split_cells(rest).ok_or(Error::Damaged)? else {
            return Err(Error::Damaged);
        };
        let [size, start, goal] = [size, start, goal].map(|pair| Cell(u32::from_le_bytes(pair)));
        let kind = *GridKind::ALL.get(usize::from(kind)).ok_or(Error::Damaged)?;
        let read = || {
            let mut grid = AnyGrid::new(kind, size.x(), size.y())?;
            let (walls, mask) = body
                .split_at_checked(grid.sizes().wall_bytes())
                .filter(|_| grid.columns() == size.x())
                .ok_or(Error::Damaged)?;
            if is_masked {
                grid = grid.with_mask(mask)?;
            }
            Ok(Self {
                maze: Maze::from_bytes(grid, walls)?,
                start: grid.check(start)?,
                goal: grid.check(goal)?,
            })
        };
        read().map_err(|error| {
            if error == Error::TooLarge {
                error
            } else {
                Error::Damaged
            }
        })
    }
}

fn split_cells(bytes: &[u8]) -> Option<(&[[u8; 4]], &[u8])> {
    let (cells, body) = bytes.split_first_chunk::<12>()?;
    Some((cells.as_chunks().0, body))
}

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// The bytes of this maze in the [`Packed`] format.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn pack(&self, start: Cell, goal: Cell) -> Result<impl Iterator<Item = u8>, Error> {
        let mask = self.grid.mask_bits();
        let header: [[u8; 4]; HEADER_BYTES / 4] = [
            Packed::MAGIC,
            [VERSION, self.grid.kind() as u8, mask.is_some().into(), 0],
            Cell::new(self.columns(), self.rows()).0.to_le_bytes(),
            self.check(start)?.0.to_le_bytes(),
            self.check(goal)?.0.to_le_bytes(),
        ];
        let body = self.as_bytes().iter().chain(mask.unwrap_or_default());
        Ok(header.into_iter().flatten().chain(body.copied()))
    }
}

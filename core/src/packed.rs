//! A maze as bytes that firmware can use straight from flash.

use crate::graph::Bounds;
use crate::layout::AnyLayout;
use crate::{AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, Maze, Sizes};

/// A flat maze is still written as version 1.
const FLAT: u8 = 1;
const VERSION: u8 = 2;
const MASKED: u8 = 1;
const WRAPPED: u8 = 2;
const WOVEN: u8 = 4;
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
/// | 1 | version: 1 for a flat maze, else 2 |
/// | 1 | grid: 0 square, 1 hex, 2 triangle, 3 polar |
/// | 1 | the sum of 1 if a mask follows the walls, 2 if it is wrapped, and 4 if it is woven |
/// | 1 | the floors above the first |
/// | 12 | a floor's columns and rows, then start x and y, goal x and y, as little-endian `u16` |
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
pub struct Packed<'a, G: Grid = AnyGrid<'a>> {
    /// The maze, on the bytes that were parsed.
    pub maze: Maze<G, &'a [u8]>,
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
    /// [`Error::Damaged`], [`Error::UnknownVersion`], [`Error::TooLarge`], or [`Error::BadLayout`]
    /// for a maze that only [`parse_any`](Packed::parse_any) can hold.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        match bytes.strip_prefix(&Packed::MAGIC) {
            Some([VERSION, ..]) => Err(Error::BadLayout),
            _ => Self::read(bytes, |grid, _, _| Ok(grid)),
        }
    }
}

impl<'a> Packed<'a, AnyLayout<'a>> {
    /// As [`parse`](Packed::parse), for a maze that may have a [layout](crate::layout).
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::UnknownVersion`] or [`Error::TooLarge`].
    pub fn parse_any(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read(bytes, |grid, flags, upper_floors| {
            let weave = (flags & WOVEN != 0).then_some(Fraction::ONE);
            let floors = upper_floors.checked_add(1).ok_or(Error::Damaged)?;
            AnyLayout::of(grid, flags & WRAPPED != 0, weave, floors)
        })
    }
}

impl<'a, G: Grid> Packed<'a, G> {
    /// `lay_out` is given one flat floor, and the header's last two bytes.
    #[inline(always)]
    fn read(
        bytes: &'a [u8],
        lay_out: impl Fn(AnyGrid<'a>, u8, u8) -> Result<G, Error>,
    ) -> Result<Self, Error> {
        let (kind, flags, upper_floors, rest) = match bytes.strip_prefix(&Packed::MAGIC) {
            Some(&[FLAT, kind, flags @ ..=MASKED, 0, ref rest @ ..]) => (kind, flags, 0, rest),
            Some(&[VERSION, kind, flags @ ..8, floors, ref rest @ ..]) if G::RANK > 0 => {
                (kind, flags, floors, rest)
            }
            other => return Err(Error::unreadable(other, VERSION)),
        };
        let (&[size, start, goal], body) = split_cells(rest).ok_or(Error::Damaged)? else {
            return Err(Error::Damaged);
        };
        let [size, start, goal] = [size, start, goal].map(|pair| Cell(u32::from_le_bytes(pair)));
        let kind = *GridKind::ALL.get(usize::from(kind)).ok_or(Error::Damaged)?;
        let read = || {
            let mut floor = AnyGrid::new(kind, size.x(), size.y())?;
            let (walls, mask) = body
                .split_at_checked(lay_out(floor, flags, upper_floors)?.sizes().wall_bytes())
                .filter(|_| floor.columns() == size.x())
                .ok_or(Error::Damaged)?;
            if flags & MASKED != 0 {
                floor = floor.with_mask(mask)?;
            }
            let grid = lay_out(floor, flags, upper_floors)?;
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
        let (grid, mask) = (self.grid, self.grid.mask_bits());
        let flag = |flag, is_set| if is_set { flag } else { 0 };
        let flags = flag(MASKED, mask.is_some())
            | flag(WRAPPED, grid.is_wrapped())
            | flag(WOVEN, grid.is_woven());
        let version = if grid.is_flat() { FLAT } else { VERSION };
        let rows = grid.rows().checked_div(grid.floors().into()).unwrap_or(0);
        let header: [[u8; 4]; HEADER_BYTES / 4] = [
            Packed::MAGIC,
            [
                version,
                grid.kind() as u8,
                flags,
                grid.floors().wrapping_sub(1),
            ],
            Cell::new(self.columns(), rows).0.to_le_bytes(),
            self.check(start)?.0.to_le_bytes(),
            self.check(goal)?.0.to_le_bytes(),
        ];
        let body = self.as_bytes().iter().chain(mask.unwrap_or_default());
        Ok(header.into_iter().flatten().chain(body.copied()))
    }
}

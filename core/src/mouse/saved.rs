//! The layout of both mice's saved maps.

use super::Position;
use super::wall::{Wall, each_wall};
use crate::bits::{Bits, bytes_for};
use crate::error::claim;
use crate::graph::Bounds;
use crate::{Cell, Direction, Error, Graph, Sizes, Square};

pub(super) const EXPLORER: Kind = Kind {
    magic: *b"HMM",
    wall_bits: 2,
};
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 14;
const CHECKSUM_BYTES: usize = 2;
const WALLS: [Wall; 3] = [Wall::Unknown, Wall::Open, Wall::Closed];

/// What differs between the saved maps of the two mice.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) magic: [u8; 3],
    pub(super) wall_bits: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) grid: Square,
    pub(super) start: Position,
    pub(super) heading: Direction,
    pub(super) has_arrived: bool,
}

impl Kind {
    pub(super) const fn bytes(self, sizes: Sizes) -> usize {
        (HEADER_BYTES + CHECKSUM_BYTES)
            .wrapping_add(self.wall_bytes(sizes))
            .wrapping_add(sizes.mask_bytes())
    }

    const fn wall_bytes(self, sizes: Sizes) -> usize {
        bytes_for(self.wall_bits.wrapping_mul(2), sizes.shape.slots())
    }

    pub(super) fn write(
        self,
        bytes: &mut [u8],
        header: Header,
        wall: impl Fn(Cell, Direction) -> u32,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Result<&[u8], Error> {
        let Header {
            grid,
            start,
            heading,
            has_arrived,
        } = header;
        claim(bytes, self.bytes(grid.sizes()))?;
        let bytes = bytes
            .get_mut(..self.bytes(grid.sizes()))
            .unwrap_or_default();
        let (content, checksum) = bytes.split_last_chunk_mut().ok_or(Error::Damaged)?;
        let (header, body) = content
            .split_at_mut_checked(HEADER_BYTES)
            .ok_or(Error::Damaged)?;
        let (walls, goals) = body
            .split_at_mut_checked(self.wall_bytes(grid.sizes()))
            .ok_or(Error::Damaged)?;

        let numbers = [grid.columns(), grid.rows(), start.x, start.y].map(u16::to_le_bytes);
        let flags = [heading as u8, has_arrived.into()];
        let fields = self
            .magic
            .iter()
            .chain(&[VERSION])
            .chain(numbers.as_flattened())
            .chain(&flags);
        header
            .iter_mut()
            .zip(fields)
            .for_each(|(byte, field)| *byte = *field);
        for (cell, direction) in each_wall(grid) {
            walls.flip_field(
                self.wall_bits,
                wall_field(grid, cell, direction),
                wall(cell, direction),
            );
        }
        grid.cells()
            .for_each(|cell| goals.set_bit(grid.index(cell), is_goal(cell)));
        *checksum = crc(content);
        Ok(bytes)
    }
}

pub(super) struct Saved<'a> {
    pub(super) header: Header,
    wall_bits: u32,
    walls: &'a [u8],
    goals: &'a [u8],
}

impl<'a> Saved<'a> {
    pub(super) fn parse(kind: Kind, bytes: &'a [u8]) -> Result<Self, Error> {
        match bytes.strip_prefix(&kind.magic) {
            Some([VERSION, ..]) => Self::checked(kind, bytes).ok_or(Error::Damaged),
            other => Err(Error::unreadable(other, VERSION)),
        }
    }

    fn checked(kind: Kind, bytes: &'a [u8]) -> Option<Self> {
        let &[
            _,
            _,
            columns,
            rows,
            x,
            y,
            [heading, has_arrived @ (0 | 1)],
            ..,
        ] = bytes.as_chunks().0
        else {
            return None;
        };
        let [columns, rows, x, y] = [columns, rows, x, y].map(u16::from_le_bytes);
        let grid = Square::new(columns, rows).ok()?;
        let (content, checksum) = bytes.get(..kind.bytes(grid.sizes()))?.split_last_chunk()?;
        let (walls, goals) = content
            .get(HEADER_BYTES..)?
            .split_at_checked(kind.wall_bytes(grid.sizes()))?;
        let heading = *Direction::ALL.get(usize::from(heading))?;
        let header = Header {
            grid,
            start: Position::new(x, y),
            heading,
            has_arrived: has_arrived == 1,
        };
        (*checksum == crc(content) && grid.spans(Cell::new(x, y))).then_some(Self {
            header,
            wall_bits: kind.wall_bits,
            walls,
            goals,
        })
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = Position> + Clone {
        let grid = self.header.grid;
        let cells = core::iter::successors(grid.first_cell(), move |&cell| grid.slot_after(cell));
        cells
            .filter(move |&cell| self.goals.bit(grid.index(cell)))
            .map(move |cell| Position::from_cell(cell, grid))
    }

    pub(super) fn field(&self, cell: Cell, direction: Direction) -> u32 {
        self.walls.field(
            self.wall_bits,
            wall_field(self.header.grid, cell, direction),
        )
    }

    /// A wall of an explorer's map.
    pub(super) fn wall(&self, cell: Cell, direction: Direction) -> Result<Wall, Error> {
        WALLS
            .get(self.field(cell, direction) as usize)
            .copied()
            .ok_or(Error::Damaged)
    }
}

fn wall_field(grid: Square, cell: Cell, direction: Direction) -> u32 {
    grid.index(cell) << 1 | direction as u32
}

fn crc(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    bytes
        .iter()
        .fold(u16::MAX, |crc, &byte| {
            (0..8).fold(crc ^ u16::from(byte) << 8, shift)
        })
        .to_le_bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_has_its_catalogued_check_value() {
        assert_eq!(super::crc(b"123456789"), 0x29B1_u16.to_le_bytes());
    }
}

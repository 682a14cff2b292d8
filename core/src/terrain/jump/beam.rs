//! Looking along a row or a column, a word of tiles at a time.
//!
//! The map has no padding, so past the end of a line a word holds the next line's tiles. What lies
//! there can only make a beam stop early, or at a place that [`Beam::room`] rules out.

use super::transposed;
use crate::Cell;

/// Tiles along a line, set where blocked. The first is the lowest bit, or going backward the highest.
type Word = usize;
const BYTES: usize = size_of::<Word>();

/// The last tile of a word that can be trusted: a load loses up to 7, and two diagonal moves 2 more.
const SPAN: u32 = Word::BITS - 10;

/// A map's bits, row by row and column by column.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub(super) by_row: &'a [u8],
    pub(super) by_column: &'a [u8],
    pub(super) columns: u16,
    pub(super) rows: u16,
}

impl Lines<'_> {
    /// The tiles from `cell` to the edge of the map in a straight direction.
    #[inline(always)]
    pub(super) fn room(&self, cell: Cell, right: i32, down: i32) -> u32 {
        let (place, length) = match right {
            0 => (cell.y(), self.rows),
            _ => (cell.x(), self.columns),
        };
        if right < 0 || down < 0 {
            place.into()
        } else {
            u32::from(length).saturating_sub(u32::from(place) + 1)
        }
    }
}

/// A set of the eight directions, with one member.
#[inline(always)]
pub(super) const fn way(right: i32, down: i32) -> u32 {
    match (right, down) {
        (1, 0) => 1,
        (-1, 0) => 2,
        (0, 1) => 4,
        (0, -1) => 8,
        (1, 1) => 16,
        (-1, 1) => 32,
        (1, -1) => 64,
        _ => 128,
    }
}

/// The view from a tile, `RIGHT` or `DOWN` along its own line and the two beside it.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a, const RIGHT: i32, const DOWN: i32> {
    bits: &'a [u8],
    index: u32,
    stride: u32,
    /// The line above or to the left, its own, and the one below or to the right.
    before: Word,
    own: Word,
    after: Word,
}

impl<'a, const RIGHT: i32, const DOWN: i32> Beam<'a, RIGHT, DOWN> {
    const IS_FORWARD: bool = RIGHT + DOWN > 0;

    #[inline(always)]
    pub(super) fn new(lines: &Lines<'a>, cell: Cell) -> Self {
        match DOWN {
            0 => Self::at(lines.by_row, cell.slot(lines.columns), lines.columns.into()),
            _ => Self::at(
                lines.by_column,
                transposed(cell).slot(lines.rows),
                lines.rows.into(),
            ),
        }
    }

    #[inline(always)]
    fn at(bits: &'a [u8], index: u32, stride: u32) -> Self {
        Self {
            bits,
            index,
            stride,
            before: Self::read(bits, index.wrapping_sub(stride)),
            own: Self::read(bits, index),
            after: Self::read(bits, index.wrapping_add(stride)),
        }
    }

    /// Moves to the next line, and perhaps a tile along it. Two of the three words serve again.
    #[inline(always)]
    pub(super) fn shift(&mut self, right: i32, down: i32) {
        let (along, across) = if DOWN == 0 {
            (right, down)
        } else {
            (down, right)
        };
        let step = self.stride.wrapping_mul(across as u32);
        self.index = self.index.wrapping_add(step).wrapping_add_signed(along);
        let fresh = Self::read(self.bits, self.index.wrapping_add(step));
        let kept = |word| Self::skip(word, along.unsigned_abs());
        (self.before, self.own, self.after) = if across > 0 {
            (kept(self.own), kept(self.after), fresh)
        } else {
            (fresh, kept(self.before), kept(self.own))
        };
    }

    /// Whether a [`shift`](Self::shift) would end on a blocked tile, or pass the corner of one.
    #[inline(always)]
    pub(super) fn is_barred(&self, right: i32, down: i32) -> bool {
        let (along, across) = if DOWN == 0 {
            (right, down)
        } else {
            (down, right)
        };
        let next = if across > 0 { self.after } else { self.before };
        match along {
            0 => next & Self::tile(0) != 0,
            _ => (next & Self::tile(0)) | ((next | self.own) & Self::tile(1)) != 0,
        }
    }

    /// Whether a wall comes before any jump point. That is most often so, and is quick to tell.
    #[inline(always)]
    pub(super) fn is_dead_end(&self) -> bool {
        !self.reaches(self.corners() | Self::tile(SPAN))
    }

    /// How far it is to the first jump point, and the ways on from there. A tile that is `goal` ahead
    /// counts as one, and none is more than `room` ahead.
    #[inline(always)]
    pub(super) fn jump(self, room: u32, goal: u32) -> Option<(u32, u32)> {
        match self.first_stop(goal)? {
            ahead if ahead > room => None,
            SPAN => Self::jump_far(self.bits, self.index, self.stride, room, goal),
            ahead => Some((ahead, self.ways_at(ahead))),
        }
    }

    /// The same, past the first word.
    #[inline(never)]
    fn jump_far(
        bits: &'a [u8],
        index: u32,
        stride: u32,
        room: u32,
        goal: u32,
    ) -> Option<(u32, u32)> {
        let mut gone = 0_u32;
        loop {
            gone = gone.wrapping_add(SPAN - 1);
            let beam = Self::at(
                bits,
                index.wrapping_add(gone.wrapping_mul((RIGHT + DOWN) as u32)),
                stride,
            );
            match beam.first_stop(goal.wrapping_sub(gone))? {
                ahead if gone.wrapping_add(ahead) > room => return None,
                SPAN => {}
                ahead => return Some((gone.wrapping_add(ahead), beam.ways_at(ahead))),
            }
        }
    }

    /// The distance to a jump point, the goal or the end of the word, unless a wall comes first.
    #[inline(always)]
    fn first_stop(&self, goal: u32) -> Option<u32> {
        let stops = self.corners() | Self::tile(goal.min(SPAN));
        let ahead = || {
            if Self::IS_FORWARD {
                stops.trailing_zeros()
            } else {
                stops.leading_zeros()
            }
        };
        self.reaches(stops).then(ahead)
    }

    /// Straight on, and round each corner that has just been passed.
    #[inline(always)]
    fn ways_at(&self, ahead: u32) -> u32 {
        let turn = |side: Word, across: i32| {
            let (right, down) = if DOWN == 0 { (0, across) } else { (across, 0) };
            let ways = way(right, down) | way(RIGHT | right, DOWN | down);
            ways * u32::from(Self::skip(Self::ends(side), ahead) & Self::tile(0) != 0)
        };
        let is_open = Self::skip(self.own, ahead) & Self::tile(1) == 0;
        turn(self.before, -1) | turn(self.after, 1) | (way(RIGHT, DOWN) * u32::from(is_open))
    }

    /// Whether the first of `tiles` comes before the first wall.
    #[inline(always)]
    fn reaches(&self, tiles: Word) -> bool {
        if Self::IS_FORWARD {
            tiles & !self.own & self.own.wrapping_sub(1) != 0
        } else {
            tiles & !self.own > self.own
        }
    }

    #[inline(always)]
    fn corners(&self) -> Word {
        Self::ends(self.before) | Self::ends(self.after)
    }

    /// The open tiles that follow a blocked one.
    #[inline(always)]
    fn ends(line: Word) -> Word {
        !line
            & if Self::IS_FORWARD {
                line << 1
            } else {
                line >> 1
            }
    }

    #[inline(always)]
    fn tile(ahead: u32) -> Word {
        if Self::IS_FORWARD {
            Word::wrapping_shl(1, ahead)
        } else {
            Word::wrapping_shr(!(Word::MAX >> 1), ahead)
        }
    }

    #[inline(always)]
    fn skip(line: Word, tiles: u32) -> Word {
        if Self::IS_FORWARD {
            line.wrapping_shr(tiles)
        } else {
            line.wrapping_shl(tiles)
        }
    }

    #[inline(always)]
    fn read(bits: &[u8], index: u32) -> Word {
        let byte = index as usize / 8;
        if Self::IS_FORWARD {
            load(bits, byte) >> (index % 8)
        } else {
            load(bits, byte.wrapping_sub(BYTES - 1)) << (7 - index % 8)
        }
    }
}

#[inline(always)]
fn load(bits: &[u8], first: usize) -> Word {
    match bits
        .get(first..first.wrapping_add(BYTES))
        .and_then(<[u8]>::first_chunk)
    {
        Some(&bytes) => Word::from_le_bytes(bytes),
        None => load_across_end(bits, first),
    }
}

#[cold]
#[inline(never)]
fn load_across_end(bits: &[u8], first: usize) -> Word {
    (0..BYTES).rfold(0, |word, nth| {
        let byte = bits.get(first.wrapping_add(nth));
        word << 8 | Word::from(byte.copied().unwrap_or(u8::MAX))
    })
}

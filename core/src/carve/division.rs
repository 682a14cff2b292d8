//! Recursive division, without the recursion: cut a room in two, and open one door in the cut.
//!
//! The smaller part goes first, so at most one room waits for each halving of the area.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::Words;
use crate::grid::{Shape, Side};
use crate::random::Choose;
use crate::{Cell, Grid};

/// Two words for each waiting room.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    2 * (shape.slots() | 1).ilog2() as usize
}

#[derive(Clone, Debug)]
pub(super) struct Division {
    room: Room,
    waiting_words: u32,
}

/// The top left and bottom right cells.
#[derive(Clone, Copy, Debug)]
struct Room(Cell, Cell);

impl Carve for Division {
    fn start(grid: &impl Grid, _: &mut [u32], _: &mut impl Rng) -> Self {
        let last = Cell::new(grid.columns(), grid.rows()).shifted(-1, -1);
        Self {
            room: Room(Cell::default(), last),
            waiting_words: 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, _: impl Grid, waiting: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let Room(first, last) = self.room;
        if first == last {
            let top = self.waiting_words.checked_sub(2)?;
            self.room = Room(Cell(waiting.word(top)), Cell(waiting.word(top | 1)));
            self.waiting_words = top;
            return Some(Change::None);
        }
        let across = u32::from(last.x().wrapping_sub(first.x()));
        let down = u32::from(last.y().wrapping_sub(first.y()));
        let is_upright = across > down || (across == down && rng.coin());
        let (cuts, doors) = if is_upright {
            (across, down + 1)
        } else {
            (down, across + 1)
        };
        let (cut, door) = (rng.below(cuts), rng.below(doors));
        let at = |cut: u32, along: u32| {
            let (right, down) = if is_upright {
                (cut, along)
            } else {
                (along, cut)
            };
            first.shifted(right as i32, down as i32)
        };
        let near = Room(first, at(cut, doors.wrapping_sub(1)));
        let far = Room(at(cut.wrapping_add(1), 0), last);
        let (smaller, larger) = if cut < cuts.div_ceil(2) {
            (near, far)
        } else {
            (far, near)
        };
        waiting.set_word(self.waiting_words, larger.0.0);
        waiting.set_word(self.waiting_words | 1, larger.1.0);
        *self = Self {
            room: smaller,
            waiting_words: self.waiting_words.wrapping_add(2),
        };
        Some(Change::Open(
            at(cut, door),
            if is_upright { Side::EAST } else { Side::SOUTH },
        ))
    }
}

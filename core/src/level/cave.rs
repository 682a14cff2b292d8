//! Caves: random rock, smoothed by a cellular automaton, with tunnels to join what that leaves apart.

use rand_core::Rng;

use super::Room;
use crate::bits::{Bits, Words, words_for};
use crate::error::require;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::terrain::Body;
use crate::{Cell, Error, Graph, Tiles, label_regions};

/// The chance that a tile begins as rock, in 256ths.
const ROCK_SHARE: u32 = 118;
const SMOOTHING_PASSES: u32 = 4;

impl<S: AsRef<[u8]> + AsMut<[u8]>> Tiles<S> {
    /// Replaces the tiles with one cave, inside a blocked border. A [`Body`] that is
    /// `width` tiles square can reach all of it.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// const GRID: Square = Square::of::<48, 24>();
    /// let mut tiles = Tiles::new(GRID, [0; GRID.sizes().tile_bytes()])?;
    /// let mut scratch = [0; GRID.sizes().chokepoint_words()];
    /// tiles.dig_cave(1, &mut scratch, &mut SeededRng::new(7))?;
    /// assert_eq!(count_regions(&tiles, &mut scratch)?, 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::chokepoint_words`](crate::Sizes::chokepoint_words),
    /// which `game_words` covers, or [`Error::BadWidth`]. The tiles are then unchanged.
    pub fn dig_cave(
        &mut self,
        width: u8,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<(), Error> {
        let (grid, inside) = (self.grid(), self.inside(width)?);
        require(scratch, grid.sizes().chokepoint_words())?;
        let (marks, scratch) = scratch.cut(words_for(1, self.slots()));
        self.block_all();
        // The noise is coarser and more open for a large body, which would otherwise fit hardly anywhere.
        let share = ROCK_SHARE - 6 * (u32::from(width).clamp(2, 8) - 2);
        let grain = u16::from(width.saturating_sub(1));
        for tile in inside.cells() {
            let near = |place: u16| {
                place.wrapping_sub(place.wrapping_sub(1).checked_rem(grain).unwrap_or(0))
            };
            let source = Cell::new(near(tile.x()), near(tile.y()));
            let is_rock = if source == tile {
                rng.next_u32() >> 24 < share
            } else {
                !self.contains(source)
            };
            self.set_blocked(tile, is_rock)?;
        }
        for _ in 0..SMOOTHING_PASSES {
            self.smooth(inside, marks)?;
        }
        if Body::new(&*self, width).cells().nth(1).is_none() {
            self.open_all(inside);
        }
        // Short tunnels first, since a long one looks dug.
        let mut longest = 4_i32;
        while self.mark_regions(width, marks, scratch)? > 1 {
            for place in inside.cells() {
                let (body, above) = (Body::new(&*self, width), place.shifted(0, -1));
                if marks.bit(grid.index(above))
                    && !body.contains(above)
                    && let Some(other) = nearest_other(&body, place, longest, marks)
                {
                    self.tunnel(place, other, width, rng);
                }
            }
            longest = longest.saturating_mul(4);
        }
        // Nooks that the body cannot enter.
        for tile in inside.cells().filter(|_| width > 1) {
            if self.contains(tile) && Body::new(&*self, width).places_over(tile).next().is_none() {
                self.set_blocked(tile, true)?;
            }
        }
        Ok(())
    }

    /// Makes each tile what most of the nine round it are.
    fn smooth(&mut self, inside: Room, is_rock: &mut [u32]) -> Result<(), Error> {
        let (bits, row) = (self.as_bytes(), u32::from(self.columns()));
        let three = |middle: u32| {
            let [above, below] = [middle.wrapping_sub(row), middle.wrapping_add(row)];
            bits.field(1, above) + bits.field(1, middle) + bits.field(1, below)
        };
        let (mut left, mut middle) = (0_u32, 0_u32);
        for tile in inside.cells() {
            let index = self.index(tile);
            if tile.x() == 1 {
                (left, middle) = (3, three(index));
            }
            let right = three(index.wrapping_add(1));
            is_rock.set_bit(index, left.wrapping_add(middle).wrapping_add(right) > 4);
            (left, middle) = (middle, right);
        }
        inside
            .cells()
            .try_for_each(|tile| self.set_blocked(tile, is_rock.bit(self.index(tile))))
    }

    /// Counts the regions that a body can move about in. It marks all of every other one, and the
    /// blocked place above the first place of each.
    fn mark_regions(
        &self,
        width: u8,
        marks: &mut [u32],
        scratch: &mut [u32],
    ) -> Result<u32, Error> {
        marks.fill(0);
        let mut last = None;
        label_regions(&Body::new(self, width), scratch, |place, region| {
            marks.flip_field(1, self.index(place), region & 1);
            if last.replace(region) != Some(region) {
                marks.raise_bit(self.index(place.shifted(0, -1)));
            }
        })
    }

    fn tunnel(&mut self, mut place: Cell, to: Cell, width: u8, rng: &mut impl Rng) {
        while place != to {
            let (right, down) = place.offset_to(to);
            place = if rng.below(right.unsigned_abs() + down.unsigned_abs()) < right.unsigned_abs()
            {
                place.shifted(right.signum(), 0)
            } else {
                place.shifted(0, down.signum())
            };
            self.open_all(Body::new(&*self, width).tiles_at(place));
        }
    }
}

/// The nearest place that is surely not in the region that begins at `first`: it comes earlier, or
/// is marked otherwise.
fn nearest_other(map: &impl Graph, first: Cell, longest: i32, marks: &[u32]) -> Option<Cell> {
    let is_marked = |place| marks.bit(map.index(place));
    let is_other =
        |&place: &Cell| map.has(place) && (place < first || is_marked(place) != is_marked(first));
    (1..=longest).find_map(|moves| {
        (moves.wrapping_neg()..=moves).find_map(|right| {
            let down = moves.wrapping_sub(right.wrapping_abs());
            let places = [down.wrapping_neg(), down].map(|down| first.offset(right, down));
            places.into_iter().flatten().find(is_other)
        })
    })
}

//! Moving in four or eight directions over a map of tiles.

use crate::bits::{Bits, low_bits};
use crate::graph::{Bounds, Internal, same_size_as};
use crate::ways::{Each, STEPS, Visitor, Ways};
use crate::{Cell, Graph, Square, Tiles};

/// A map with no thin walls: [`Graph::contains`] alone says where one can walk.
///
/// Only [`TileMoves`] asks for it, so that no diagonal can cross a thin wall. Implement it, with no
/// methods, for a tile map of your own. A [`Maze`](crate::Maze) is not one,
/// but its [`as_tiles`](crate::Maze::as_tiles) is.
#[diagnostic::on_unimplemented(
    note = "if `{Self}` has no thin walls, add `impl TileMap for {Self} {{}}`; for a maze, use `as_tiles`"
)]
pub trait TileMap: Graph {}

impl<M: TileMap + ?Sized> TileMap for &M {}
impl TileMap for Square {}
impl<S: AsRef<[u8]>> TileMap for Tiles<S> {}

/// What a diagonal move may do about the two tiles that it passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Corners {
    /// Both must be open.
    Avoid,
    /// One may be blocked.
    Cut,
    /// Both may be blocked.
    Squeeze,
}

/// A tile map with moves in four or eight directions, and an estimate for A* that suits them.
/// Each move costs 1 until [`with_costs`](Self::with_costs). See the [module's example](super).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TileMoves<M> {
    map: M,
    /// `None` allows no diagonal moves.
    corners: Option<Corners>,
    straight: u32,
    diagonal: u32,
}

impl<M: TileMap> TileMoves<M> {
    /// Moves in four directions.
    pub fn straight(map: M) -> Self {
        Self {
            map,
            corners: None,
            straight: 1,
            diagonal: 1,
        }
    }

    /// Moves in eight directions.
    pub fn diagonal(map: M, corners: Corners) -> Self {
        Self {
            corners: Some(corners),
            ..Self::straight(map)
        }
    }

    /// Sets the costs of a straight move and of a diagonal one. 10 and 14 are usual; 408 and 577
    /// are within two parts in a million of the true lengths.
    #[must_use]
    pub fn with_costs(self, straight: u16, diagonal: u16) -> Self {
        Self {
            straight: straight.into(),
            diagonal: diagonal.into(),
            ..self
        }
    }
}

impl<M: TileMap> TileMoves<M> {
    /// A bit for each of the first `N` of [`STEPS`] that leads to an open tile.
    #[inline(always)]
    fn open_ways<const N: usize>(&self, cell: Cell) -> u32 {
        let is_inner = |place: u16, length: u16| place > 0 && place < length.saturating_sub(1);
        if let Some(blocked) = self.map.blocked_bits(Internal)
            && is_inner(cell.x(), self.columns())
            && is_inner(cell.y(), self.rows())
        {
            let (left, row) = (self.index(cell).wrapping_sub(1), u32::from(self.columns()));
            let three = |index: u32| {
                !(blocked.field(8, index / 8) | blocked.field(8, index / 8 + 1) << 8) >> (index % 8)
            };
            let (above, beside, below) = (
                three(left.wrapping_sub(row)),
                three(left),
                three(left.wrapping_add(row)),
            );
            let straight =
                below >> 1 & 1 | (beside & 1) << 1 | (above & 2) << 1 | (beside & 4) << 1;
            return straight
                | ((below & 1) << 4 | (above & 1) << 5 | (above & 4) << 4 | (below & 4) << 5)
                    & low_bits(0xFF, N as u32);
        }
        let is_open = |(right, down)| cell.offset(right, down).is_some_and(|next| self.has(next));
        STEPS
            .iter()
            .take(N)
            .rfold(0, |ways, &way| ways << 1 | u32::from(is_open(way)))
    }
}

impl<M: TileMap> Graph for TileMoves<M> {
    same_size_as!(|self| self.map);

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.map.contains(cell)
    }

    fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
        if self.has(cell) {
            self.offer_neighbours(cell, &mut Each(visit));
        }
    }

    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }

    #[inline(always)]
    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        let Some(corners) = self.corners else {
            return visitor.offer_ways(Ways::<4> {
                columns: self.columns(),
                cell,
                open: self.open_ways::<4>(cell),
            });
        };
        let open = self.open_ways::<8>(cell);
        // Each diagonal passes the side with its own number, and the next.
        let (one, other) = (open & 0xF, (open & 0xF) >> 1 | (open & 1) << 3);
        let allowed = match corners {
            Corners::Avoid => one & other,
            Corners::Cut => one | other,
            Corners::Squeeze => 0xF,
        };
        visitor.offer_ways(Ways::<8> {
            columns: self.columns(),
            cell,
            open: open & (allowed << 4 | 0xF),
        });
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let is_diagonal = (from.x() != to.x()) & (from.y() != to.y());
        Some(if is_diagonal {
            self.diagonal
        } else {
            self.straight
        })
    }

    #[inline]
    fn estimate(&self, from: Cell, goal: Cell) -> u32 {
        let (across, down) = (
            u32::from(from.x().abs_diff(goal.x())),
            u32::from(from.y().abs_diff(goal.y())),
        );
        // Two straight moves can stand in for a dear diagonal, and a zigzag for dear straight moves.
        let (per_move, per_diagonal) = match self.corners {
            None => (self.straight, self.straight << 1),
            Some(_) => (
                self.straight.min(self.diagonal),
                self.diagonal.min(self.straight << 1),
            ),
        };
        let extra = per_diagonal
            .wrapping_sub(per_move)
            .wrapping_mul(across.min(down));
        per_move
            .wrapping_mul(across.max(down))
            .saturating_add(extra)
    }

    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        self.straight == 1 && self.diagonal == 1
    }
}

//! Copies of a grid, one above another.

use super::{Passage, same_cells, same_picture, scatter};
use crate::bits::{Bits, Word};
use crate::geometry::{Segment, Spot, square_root};
use crate::graph::Bounds;
use crate::grid::{Layout, Shape, Side, Sides, Wide, check_size, graphs};
use crate::ways::Visitor;
use crate::{Cell, Error, Grid};

/// What each floor adds to a cell's [`scatter`]: 2^32 over the golden ratio squared. While under
/// that share of cells can have stairs, none has them both up and down.
const FLOOR_SCATTER: u32 = 0x61C8_8647;
/// A person counts each floor as about so many cells away, since stairs must first be found.
pub(crate) const FLOOR_DISTANCE: u32 = 4;

/// Floors of one grid, joined by stairs. The walls take [1 more bit a cell](crate::Sizes::with_floors).
///
/// Each floor's rows follow those of the floor below. [`Grid::on_floor`] and [`Grid::floor_of`] do
/// that arithmetic. Carvers put stairs in only a few places, but [`Maze::set_open`](crate::Maze::set_open)
/// can put them anywhere.
///
/// ```
/// # use hedgerow_core::{layout::*, *};
/// let tower = Floors::new(Hex::of::<6, 5>(), 3)?;
/// let upstairs = tower.on_floor(Cell::new(2, 1), 2);
/// assert_eq!((upstairs, tower.floor_of(upstairs)), (Cell::new(2, 11), 2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Floors<G> {
    pub(super) grid: G,
    pub(super) count: u8,
    /// 2^31 over the rows of a floor, rounded up, which spares a division.
    pub(super) per_row: u32,
    /// Carvers may put stairs up from a cell whose number is at most this.
    pub(super) stairs: u32,
}

impl<G: Grid> Floors<G> {
    /// `count` floors, each of which is `grid`.
    ///
    /// # Errors
    /// [`Error::Empty`], or [`Error::TooLarge`] if all the rows together are too many for one grid.
    pub fn new(grid: G, count: u8) -> Result<Self, Error> {
        const { assert!(G::RANK < Self::RANK, "this grid has floors already") };
        let rows = grid.rows().checked_mul(count.into());
        check_size(grid.columns(), rows.ok_or(Error::TooLarge)?)?;
        let is_sparse = grid.is_woven() || grid.shape().is_masked;
        let mut floors = Self {
            grid,
            count,
            per_row: (i32::MAX as u32)
                .checked_div(grid.rows().into())
                .unwrap_or(0)
                + 1,
            // About as many places as a floor has cells along one side. Masks and bridges take some away.
            stairs: u32::MAX / (square_root(grid.slots()) >> u32::from(is_sparse)).max(3),
        };
        let is_joined = |floors: &Self| {
            (1..count).all(|upper| grid.cells().any(|cell| floors.has_stairs(cell, upper)))
        };
        while floors.stairs < u32::MAX && !is_joined(&floors) {
            floors.stairs = floors.stairs << 1 | 1;
        }
        Ok(floors)
    }

    /// Whether carvers may put stairs between floor `upper` and the one below, at a cell of the ground floor.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn has_stairs(&self, ground: Cell, upper: u8) -> bool {
        // A bridge that led only to stairs could not be mended.
        self.number(ground, upper) <= self.stairs && !self.grid.is_site(ground)
    }

    #[inline(always)]
    fn number(&self, ground: Cell, upper: u8) -> u32 {
        scatter(ground).wrapping_add(FLOOR_SCATTER.wrapping_mul(upper.into()))
    }

    /// The floor of `cell`, and the cell under it on the ground floor.
    #[inline(always)]
    fn split(&self, cell: Cell) -> (u8, Cell) {
        if self.count == 1 {
            return (0, cell);
        }
        let floor = self.floor_of_row(cell.y());
        (floor, Cell(cell.0.wrapping_sub(self.rise(floor))))
    }

    #[inline]
    fn floor_of_row(&self, row: u16) -> u8 {
        // In halves, since a Cortex-M0 has no 64-bit product.
        let part = |factor: u32| u32::from(row).wrapping_mul(factor);
        (part(self.per_row >> 16).wrapping_add(part(self.per_row & 0xFFFF) >> 16) >> 15) as u8
    }

    /// What a cell's number grows by over so many floors.
    #[inline(always)]
    fn rise(&self, floors: u8) -> u32 {
        (u32::from(self.grid.rows()) << 16).wrapping_mul(floors.into())
    }

    /// The stairs that carvers may put in a cell.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn stairs_at(&self, floor: u8, ground: Cell) -> Sides<Wide> {
        let is_rare = |upper| self.number(ground, upper) <= self.stairs;
        if self.count > 1 && is_rare(floor) | is_rare(floor.wrapping_add(1)) {
            self.stairs_where(floor, &|upper| self.has_stairs(ground, upper))
        } else {
            Sides::NONE
        }
    }

    /// The stairs from `floor` that pass `test`, which is given the upper floor.
    #[inline]
    fn stairs_where(&self, floor: u8, test: &impl Fn(u8) -> bool) -> Sides<Wide> {
        let above = floor.wrapping_add(1);
        Sides::NONE
            .with(Side::UP, above < self.count && test(above))
            .with(Side::DOWN, floor > 0 && test(floor))
    }

    /// [`Layout::passages`], which finds the floor just once.
    fn open_sides(&self, is_open: &impl Fn(u32) -> bool, cell: Cell) -> Sides<Wide> {
        let ((floor, ground), slots) = (self.split(cell), self.grid.slots());
        let (columns, stored) = (self.grid.columns(), self.shape().walls_per_cell());
        let is_open = |floor: u8, owner: Cell, nth| {
            let index = slots
                .wrapping_mul(floor.into())
                .wrapping_add(owner.slot(columns));
            is_open(index.wrapping_mul(stored).wrapping_add(nth))
        };
        let flat = self.grid.all_sides(ground).retain(|side| {
            let (owner, nth) = self.grid.owner(ground, side);
            is_open(floor, owner, nth)
        });
        let is_climbed = |upper: u8| is_open(upper.wrapping_sub(1), ground, stored.wrapping_sub(1));
        Sides::of(flat.0 | self.stairs_where(floor, &is_climbed).0)
    }

    /// The floors between two cells, and those under them on the ground floor.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn apart(&self, a: Cell, b: Cell) -> (u32, Cell, Cell) {
        let ((first, a), (second, b)) = (self.split(a), self.split(b));
        (first.abs_diff(second).into(), a, b)
    }
}

impl<G: Grid> Grid for Floors<G> {
    same_picture!();

    #[inline(always)]
    fn is_wrapped(&self) -> bool {
        self.grid.is_wrapped()
    }

    #[inline(always)]
    fn is_woven(&self) -> bool {
        self.grid.is_woven()
    }

    #[inline(always)]
    fn floors(&self) -> u8 {
        self.count
    }

    #[inline]
    fn floor_of(&self, cell: Cell) -> u8 {
        self.split(cell).0
    }

    #[inline]
    fn on_floor(&self, cell: Cell, floor: u8) -> Cell {
        Cell(self.split(cell).1.0.wrapping_add(self.rise(floor)))
    }

    fn passage(&self, from: Cell, to: Cell) -> Passage {
        match self.apart(from, to) {
            (0, from, to) => self.grid.passage(from, to),
            _ => Passage::Stairs,
        }
    }

    fn offset(&self, from: Cell, to: Cell) -> Spot {
        self.grid
            .offset(self.on_floor(from, 0), self.on_floor(to, 0))
    }

    fn link(&self, from: Cell, to: Cell) -> Segment {
        match self.apart(from, to) {
            (0, from, to) => self.grid.link(from, to),
            _ => Segment::line(self.center(from), self.center(from)),
        }
    }
}

impl<G: Grid> Layout for Floors<G> {
    type Width = Wide;
    const RANK: u8 = 3;

    same_cells!();

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.grid.shape().stacked(self.count)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sides(&self, cell: Cell) -> Sides<Wide> {
        let (floor, ground) = self.split(cell);
        Sides::of(self.grid.sides(ground).0 | self.stairs_at(floor, ground).0)
    }

    #[inline]
    fn all_sides(&self, cell: Cell) -> Sides<Wide> {
        let (floor, ground) = self.split(cell);
        Sides::of(self.grid.all_sides(ground).0 | self.stairs_where(floor, &|_| true).0)
    }

    #[inline(always)]
    fn plain(self) -> Self {
        Self {
            grid: self.grid.plain(),
            stairs: u32::MAX,
            ..self
        }
    }

    #[inline(always)]
    fn nth_stored(&self, nth: u32) -> Side {
        if nth < self.grid.shape().walls_per_cell() {
            self.grid.nth_stored(nth)
        } else {
            Side::UP
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn nth_to_carve(&self, cell: Cell, nth: u32) -> Option<Side> {
        let (floor, ground) = self.spans(cell).then(|| self.split(cell))?;
        if nth == self.kind().facts().walls_per_cell {
            let is_site = self.stairs_at(floor, ground).has(Side::UP) && self.grid.holds(ground);
            return is_site.then_some(Side::UP);
        }
        self.grid.nth_to_carve(ground, nth)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn around(&self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        let (floor, ground) = self.split(cell);
        let (rise, below) = (
            self.rise(floor),
            self.grid.slots().wrapping_mul(floor.into()),
        );
        self.grid.around(
            ground,
            #[inline(always)]
            |side, next, index| {
                visit(
                    side,
                    Cell(next.0.wrapping_add(rise)),
                    index.wrapping_add(below),
                )
            },
        );
        for side in self.stairs_at(floor, ground) {
            let next = self.across(cell, side);
            visit(side, next, self.index(next));
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sides_where(&self, cell: Cell, test: impl Fn(u32) -> bool) -> Sides<Wide> {
        let (floor, ground) = self.split(cell);
        let below = self.grid.slots().wrapping_mul(floor.into());
        let flat = self.grid.sides_where(
            ground,
            #[inline(always)]
            |index| test(index.wrapping_add(below)),
        );
        let stairs = self.stairs_at(floor, ground);
        Sides::of(
            flat.0
                | stairs
                    .retain(|side| test(self.index(self.across(cell, side))))
                    .0,
        )
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        Cell(match side {
            Side::UP => cell.0.wrapping_add(self.rise(1)),
            Side::DOWN => cell.0.wrapping_sub(self.rise(1)),
            _ => {
                let ground = self.on_floor(cell, 0);
                (self.grid.across(ground, side).0).wrapping_add(cell.0.wrapping_sub(ground.0))
            }
        })
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn back(&self, cell: Cell, side: Side) -> Side {
        match side {
            Side::UP | Side::DOWN => Side(side.0 ^ 1),
            _ => self.grid.back(self.on_floor(cell, 0), side),
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn owner(&self, cell: Cell, side: Side) -> (Cell, u32) {
        let last = self.grid.shape().walls_per_cell();
        match side {
            Side::UP => (cell, last),
            Side::DOWN => (self.across(cell, side), last),
            _ => {
                let ground = self.on_floor(cell, 0);
                let (owner, nth) = self.grid.owner(ground, side);
                let rise = cell.0.wrapping_sub(ground.0);
                (Cell(owner.0.wrapping_add(rise)), nth)
            }
        }
    }

    #[inline]
    fn offer_through<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        if self.is_flat() {
            return self.offer_flat(walls, cell, visitor);
        }
        for side in self.open_sides(&|wall| walls.bit(wall), cell) {
            let next = self.across(cell, side);
            if visitor.wants(self.index(next)) {
                visitor.visit(next, self.index(next));
            }
        }
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        let (floors, a, b) = self.apart(a, b);
        (self.grid.moves_apart(a, b)).wrapping_add(floors.wrapping_mul(FLOOR_DISTANCE))
    }

    #[inline]
    fn fewest_moves(&self, a: Cell, b: Cell) -> u32 {
        let (floors, a, b) = self.apart(a, b);
        self.grid.fewest_moves(a, b).wrapping_add(floors)
    }
}

graphs!(Floors<G> where G);

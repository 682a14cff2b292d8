//! Each settled cell's link to another, in 4 bits.
//!
//! Code 0 is a cell that is not settled. Codes 1 to 9 are the places in the 3×3 square round the
//! cell, so 5 links it to itself. The next five count among its other neighbours, as on a polar
//! grid. What is left, such as the way back through a one-way portal, is kept in a list of nodes.

use super::heap::{END, Heap, Node};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::ways::Each;
use crate::{Cell, Graph};

pub(super) const CODE_BITS: u32 = 4;
const FIRST_FAR: u32 = 10;
const LISTED: u32 = 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    /// The newest node of the list.
    listed: u32,
}

impl Trail {
    pub(super) const EMPTY: Self = Self { listed: END };

    /// Links `cell` to `to`; `None` if that needs a node and there is none.
    #[inline(always)]
    pub(super) fn link(
        &mut self,
        map: &impl Graph,
        codes: &mut [u32],
        pool: (&mut Heap, &mut [Node]),
        cell: Cell,
        to: Cell,
    ) -> Option<()> {
        let code = match near_code(cell, to) {
            Some(code) => code,
            None => self.far_code(map, pool, cell, to)?,
        };
        codes.set_field(CODE_BITS, map.index(cell), code);
        Some(())
    }

    #[inline(never)]
    fn far_code(
        &mut self,
        map: &impl Graph,
        (heap, nodes): (&mut Heap, &mut [Node]),
        cell: Cell,
        to: Cell,
    ) -> Option<u32> {
        if let Some((code, _)) = find_far(map, cell, |_, next| next == to) {
            return Some(code);
        }
        let (number, node) = heap.allocate(nodes)?;
        *node = [
            0,
            cell.0,
            to.0,
            core::mem::replace(&mut self.listed, number),
        ];
        Some(LISTED)
    }

    /// The cell that `cell` links to.
    #[inline]
    pub(super) fn follow(
        self,
        map: &impl Graph,
        codes: &[u32],
        nodes: &[Node],
        cell: Cell,
    ) -> Option<Cell> {
        // Dividing by 3 would be a library call on a Cortex-M0.
        const NEAR: [(i8, i8); 9] = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (0, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ];
        let code = codes.field(CODE_BITS, map.index(cell));
        if let Some(&(right, down)) = NEAR.get(code.checked_sub(1)? as usize) {
            return Some(cell.shifted(right.into(), down.into()));
        }
        if code != LISTED {
            return find_far(map, cell, |far_code, _| far_code == code).map(|(_, next)| next);
        }
        let list = core::iter::successors(nodes.get(self.listed as usize), |node| {
            nodes.get(node[3] as usize)
        });
        list.take(nodes.len())
            .find(|node| node[1] == cell.0)
            .map(|node| Cell(node[2]))
    }
}

#[inline(always)]
fn near_code(cell: Cell, to: Cell) -> Option<u32> {
    let place = |to: u16, from: u16| u32::from(to).wrapping_sub(from.into()).wrapping_add(1);
    let (column, row) = (place(to.x(), cell.x()), place(to.y(), cell.y()));
    (column < 3 && row < 3).then(|| row.wrapping_mul(3).wrapping_add(column).wrapping_add(1))
}

/// The first of the far neighbours that have codes to pass `test`, with its code.
fn find_far(map: &impl Graph, cell: Cell, test: impl Fn(u32, Cell) -> bool) -> Option<(u32, Cell)> {
    let (mut codes, mut found) = (FIRST_FAR..LISTED, None);
    map.check(cell).ok()?;
    map.offer_neighbours(
        cell,
        &mut Each(|next| {
            if found.is_none() && near_code(cell, next).is_none() {
                found = codes
                    .next()
                    .filter(|&code| test(code, next))
                    .map(|code| (code, next));
            }
        }),
    );
    found
}

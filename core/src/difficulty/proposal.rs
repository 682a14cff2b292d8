//! Choosing a swap that is likely to help.
//!
//! Opening any wall makes one loop, and closing any passage on that loop leaves the maze perfect.
//! A swap picked blindly seldom matters, so there are two aimed kinds. One reroutes the solution.
//! The other takes a whole branch from where solvers do not go to where they do, or the reverse.

use rand_core::Rng;

use super::effort::{EXPOSURE_BITS, ON_SOLUTION};
use super::tree::{Tree, Wall};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::Sides;
use crate::random::Choose;
use crate::{Cell, Grid};

const SAMPLES: u32 = 64;
const CELLS_PER_RIVAL: u32 = 1024;
const MOST_RIVALS: u32 = 6;

/// The arguments for [`Tree::rehang`], if a swap turned up.
pub(super) fn propose(
    tree: &Tree<'_, impl Grid>,
    exposure: &[u32],
    make_harder: bool,
    rng: &mut impl Rng,
) -> Option<(Cell, Wall)> {
    let is_reroute = rng.below(if make_harder { 4 } else { 2 }) == 0;
    // In a large maze a swap costs far less to find than to judge, so several compete, and the
    // one with the longest loop wins.
    let extra = rng.below((tree.grid.slots() / CELLS_PER_RIVAL).min(MOST_RIVALS));
    let rivals =
        (0..=extra).filter_map(|_| candidate(tree, exposure, is_reroute, make_harder, rng));
    rivals
        .max_by_key(|&(leg_len, _)| leg_len)
        .map(|(_, swap)| swap)
}

fn candidate(
    tree: &Tree<'_, impl Grid>,
    exposure: &[u32],
    is_reroute: bool,
    make_harder: bool,
    rng: &mut impl Rng,
) -> Option<(u32, (Cell, Wall))> {
    let grid = tree.grid;
    let seen = |cell| exposure.field(EXPOSURE_BITS, grid.index(cell));
    let (cell, side, next) = (0..SAMPLES).find_map(|_| {
        let cell =
            Some(rng.cell(&grid)).filter(|&cell| (seen(cell) == ON_SOLUTION) == is_reroute)?;
        let closed = Sides(grid.sides(cell).0 & !tree.links(cell).0);
        let side = (!closed.is_empty()).then(|| closed.pick(rng))?;
        let next = grid.across(cell, side);
        let helps = if make_harder {
            seen(cell) < seen(next)
        } else {
            seen(cell) > seen(next)
        };
        (is_reroute || helps).then_some((cell, side, next))
    })?;

    // The loop is the two climbs from either side of the wall, as far as where they meet.
    let (depth, next_depth) = (tree.depth(cell), tree.depth(next));
    let level_with =
        |from, own: u32, other| tree.climb(from).skip(own.saturating_sub(other) as usize);
    let abreast = level_with(cell, depth, next_depth).zip(level_with(next, next_depth, depth));
    let apart = abreast
        .take_while(|(a, b)| a != b)
        .fold(0_u32, |count, _| count.wrapping_add(1));
    let leg_len = apart.wrapping_add(depth.saturating_sub(next_depth));
    let mut leg = tree.climb(cell).take(leg_len as usize);

    let top = if is_reroute {
        leg.nth(rng.below(leg_len) as usize)
    } else if make_harder {
        leg.take_while(|&above| seen(above) <= seen(cell)).last()
    } else {
        leg.take_while(|&above| seen(above) != ON_SOLUTION).last()
    };
    Some((leg_len, (top?, (cell, side))))
}

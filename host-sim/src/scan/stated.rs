//! A picture that states its own tiles.

use anyhow::Result;
use hedgerow_core::GridKind;

use super::lattice::Lattice;
use crate::picture::Tiling;
use crate::puzzle::{Puzzle, border};

pub fn read(tiling: Tiling) -> Result<Option<(Puzzle<'static>, Lattice)>> {
    let size = tiling.size.map(usize::from);
    let lattice = Lattice::new(GridKind::Square, size, tiling.origin, [tiling.pitch; 2]);
    let Some((lattice, (tiles, start, goals))) = lattice.zip(tiling.into_parts()) else {
        return Ok(None);
    };
    let puzzle = Puzzle {
        start,
        goals,
        ..border::of_tiles(tiles, &[], |_| false)?
    };
    Ok(Some((puzzle, lattice)))
}

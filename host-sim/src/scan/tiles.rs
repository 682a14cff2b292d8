//! Reading whole tiles on a lattice, if each is all wall or all floor.

use anyhow::Result;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Graph, Square, Tiles};

use super::bitmap::Bitmap;
use super::lattice::Lattice;
use crate::limits::buffer;

/// Whether lines part one tile from the next, as on squared paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    Plain,
    Squared,
}

pub fn read(ink: &Bitmap, lattice: &Lattice, paper: Paper) -> Result<Option<Tiles<Vec<u8>>>> {
    let grid = Square::new(lattice.grid.columns(), lattice.grid.rows())?;
    let mut tiles = Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?;
    // A tile's rim may be soft, or a little out of place.
    let reach = ((0.35 - 1.0 / lattice.pitch()).max(0.0) * f64::from(Spot::CELL)) as i32;
    let place = |tile: Cell, [right, down]: [i32; 2]| {
        let middle = |nth: u16| i32::from(nth) * Spot::CELL + Spot::CELL / 2;
        lattice.place(Spot::new(
            middle(tile.x()) + right * reach,
            middle(tile.y()) + down * reach,
        ))
    };
    let blank = (reach > 0).then(|| ink.inverse());
    let mut blocked = 0;
    for tile in grid.cells() {
        let is_wall = ink.covers(place(tile, [0, 0]));
        if let Some(blank) = &blank {
            let other = if is_wall { blank } else { ink };
            let crosses = |[a, b]: [[i32; 2]; 2]| other.meets(place(tile, a), place(tile, b));
            if [[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]
                .into_iter()
                .any(crosses)
            {
                return Ok(None);
            }
        }
        tiles.set_blocked(tile, is_wall)?;
        blocked += usize::from(is_wall);
    }
    // On plain paper nothing lies between two floor tiles, and on squared paper a line always does.
    let is_amiss = |tile: Cell| {
        let onward = [tile.offset(1, 0), tile.offset(0, 1)].into_iter().flatten();
        let mut floors = onward.filter(|&next| grid.contains(next) && tiles.contains(next));
        floors.any(|next| {
            ink.meets(place(tile, [0, 0]), place(next, [0, 0])) != (paper == Paper::Squared)
        })
    };
    let is_exact = lattice.pitch() == 1.0;
    let matches =
        blocked > 0 && tiles.cells().next().is_some() && (is_exact || !tiles.cells().any(is_amiss));
    Ok(matches.then_some(tiles))
}

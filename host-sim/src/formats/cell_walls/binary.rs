//! `.maz` files: a byte of wall bits for each cell, column by column from the bottom left.

use std::io::Write;

use anyhow::{Result, anyhow, bail};
use hedgerow_core::mouse::Position;
use hedgerow_core::{Graph, Square};

use crate::puzzle::{Coordinates, Puzzle, Walls};

pub fn read(bytes: &[u8]) -> Result<Puzzle<'static>> {
    let grid = match bytes.len() {
        256 => Square::of::<16, 16>(),
        1024 => Square::of::<32, 32>(),
        1025.. => {
            bail!("this is too long for a binary micromouse maze, which has 256 bytes or 1024")
        }
        other => bail!(
            "a binary micromouse maze has 256 bytes (16 by 16) or 1024 (32 by 32), not {other}"
        ),
    };
    let offset = |cell| {
        let Position { x, y } = Position::from_cell(cell, grid);
        usize::from(x * grid.rows() + y)
    };
    let walls: Vec<u8> = grid.cells().map(|cell| bytes[offset(cell)]).collect();
    let locate = |cell, fault| anyhow!("byte {}: {fault}", offset(cell));
    super::assemble(grid, &walls, Coordinates::BOTTOM_LEFT, locate)
}

pub fn write(out: &mut dyn Write, maze: &Walls<'_>) -> Result<()> {
    let bytes: Vec<u8> = super::by_columns(maze).map(|(_, walls)| walls).collect();
    Ok(out.write_all(&bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_name_their_cell() {
        let mut bytes = [15; 256];
        bytes[3 * 16 + 5] = 14;
        let expected =
            "byte 53: cell 3,5 has no north wall, but cell 3,6 on its other side has that wall";
        assert_eq!(read(&bytes).unwrap_err().to_string(), expected);
        let short = read(&bytes[1..]).unwrap_err();
        assert!(short.to_string().ends_with("not 255"));
    }
}

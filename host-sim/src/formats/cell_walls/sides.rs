//! A number up to 15 for each cell, whose bits are its sides. Every program orders them its own way.

use anyhow::Result;
use hedgerow_core::{Graph, Square};

use super::bit;
use crate::fields;
use crate::formats::Text;
use crate::limits;
use crate::puzzle::openings::CLOCKWISE;
use crate::puzzle::{Coordinates, Puzzle, slot};

fn row(text: &str) -> Option<Vec<u8>> {
    let number = |field| (fields::without_decimals(field).parse().ok()).filter(|&sum| sum < 16);
    let row: Vec<u8> = fields::split(text).map(number).collect::<Option<_>>()?;
    (row.len() > 2).then_some(row)
}

/// `None` unless there is just one order of the bits in which all neighbours agree about their walls.
pub fn read(text: Text<'_>) -> Option<Result<Puzzle<'static>>> {
    let lines = text.lines().filter(|line| !fields::is_blank(line.text));
    let first = lines
        .clone()
        .take(4)
        .position(|line| row(line.text).is_some())?;
    let rows = lines.skip(first).map_while(|line| row(line.text));
    // This spares a large grid of 0 and 1 from being read twice.
    rows.clone().take(4).flatten().find(|&sum| sum > 9)?;
    let rows: Vec<_> = rows.collect();
    let grid = limits::square(rows[0].len() as u64, rows.len() as u64).ok()?;
    if rows.len() < 3 || rows.iter().any(|row| row.len() != rows[0].len()) {
        return None;
    }
    let sums = rows.concat();
    let orders = (0..256_usize).map(|nth| [0, 2, 4, 6].map(|shift| 1_u8 << (nth >> shift & 3)));
    let mut orders = orders
        .filter(|order| order.iter().fold(0, |all, own| all | own) == 15)
        .filter(|&order| is_consistent(grid, &sums, order));
    let order = orders.next().filter(|_| orders.next().is_none())?;

    // The top is mostly wall, which tells whether a bit is a wall or a way.
    let at_the_top = rows[0].iter().filter(|&sum| sum & order[0] != 0).count();
    let are_walls = 2 * at_the_top > rows[0].len();
    let walls_of = |sum: &u8| {
        let sides = CLOCKWISE.into_iter().zip(order);
        let walls = sides.filter(|(_, own)| (sum & own != 0) == are_walls);
        walls.map(|(side, _)| bit(side)).sum()
    };
    let walls: Vec<u8> = sums.iter().map(walls_of).collect();
    let locate = |_, fault| text.error(fault);
    Some(super::assemble(grid, &walls, Coordinates::TOP_LEFT, locate))
}

/// `order` has the bit of each side, clockwise from the north.
fn is_consistent(grid: Square, sums: &[u8], order: [u8; 4]) -> bool {
    let has = |cell, side: usize| sums[slot(&grid, cell)] & order[side % 4] != 0;
    grid.cells().all(|cell| {
        (1..3).all(|side| {
            let next = cell.toward(CLOCKWISE[side]).filter(|&at| grid.contains(at));
            next.is_none_or(|next| has(cell, side) == has(next, side + 2))
        })
    })
}

//! A number up to 15 for each cell, whose bits are its sides. Every program orders them its own way.

use anyhow::Result;
use hedgerow_core::Cell;

use super::bit;
use crate::fields;
use crate::formats::{Line, Text};
use crate::limits;
use crate::puzzle::openings::CLOCKWISE;
use crate::puzzle::{Coordinates, Puzzle};

/// The rows, and the columns, from which the order of the bits is told.
const SAMPLE: usize = 32;

/// The bit of each side, clockwise from the north.
type Order = [u8; 4];

fn sum(field: &str) -> Option<u8> {
    let is_numeric = field.starts_with(|symbol: char| symbol.is_ascii_digit());
    let sum = is_numeric.then(|| fields::whole(field).ok())??;
    (sum < 16).then_some(sum as u8)
}

/// Each line, or each pair of brackets in it, without any name before it.
fn pieces(text: Text<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().flat_map(|line| {
        let pieces = fields::uncommented(line.text).split([']', '}']);
        let values = pieces.filter_map(|piece| piece.rsplit(['[', '{', '=', ':']).next());
        let filled = values.filter(|text| fields::split(text).next().is_some());
        filled.map(move |text| Line { text, ..line })
    })
}

/// `None` unless there is just one order of the bits in which neighbours agree about their walls.
pub fn read(text: Text<'_>) -> Option<Result<Puzzle<'static>>> {
    let numbers = |piece: &Line<'_>| fields::split(piece.text).filter_map(sum).count();
    let head = pieces(text).take(2 * SAMPLE);
    let head = head.map(|piece| Vec::from_iter(fields::split(piece.text).take(SAMPLE).map(sum)));
    let head: Vec<_> = head
        .filter(|row| row.iter().flatten().count() > 2)
        .collect();
    let is_large = |row: &Vec<Option<u8>>| row.iter().flatten().any(|&sum| sum > 9);
    if head.len() < 3 || !head.iter().any(is_large) {
        return None;
    }
    let order = order_of(&head)?;

    let widths = pieces(text).filter(|piece| numbers(piece) > 2).take(SAMPLE);
    let mut widths = Vec::from_iter(widths.map(|piece| fields::split(piece.text).count()));
    widths.sort_unstable();
    let columns = widths[widths.len() / 2];
    // A damaged row counts too, or the rest would pass for the whole maze.
    let is_row = |piece: &Line<'_>| 2 * numbers(piece) > columns.max(3);
    let rows = pieces(text).skip_while(|piece| !is_row(piece));
    let rows = rows.filter(|piece| is_row(piece) || fields::split(piece.text).count() == columns);
    Some(assemble(text, rows, columns, order))
}

/// The order in which nearly all neighbours agree, if no other comes near it.
fn order_of(rows: &[Vec<Option<u8>>]) -> Option<Order> {
    let across = (rows.iter()).flat_map(|row| row.windows(2).map(|pair| (pair[0], pair[1], 1)));
    let down = (rows.windows(2)).flat_map(|pair| pair[0].iter().zip(&pair[1]));
    let pairs = across.chain(down.map(|(&above, &below)| (above, below, 2)));
    let pairs = Vec::from_iter(pairs.filter_map(|(own, next, side)| Some((own?, next?, side))));
    let faults = |order: Order| {
        let differ = |&&(own, next, side): &&(u8, u8, usize)| {
            (own & order[side] == 0) != (next & order[(side + 2) % 4] == 0)
        };
        pairs.iter().filter(differ).count()
    };
    let orders = (0..256_usize).map(|nth| [0, 2, 4, 6].map(|shift| 1_u8 << (nth >> shift & 3)));
    let orders = orders.filter(|order| order.iter().fold(0, |all, own| all | own) == 15);
    let mut ranked = Vec::from_iter(orders.map(|order| (faults(order), order)));
    ranked.sort_unstable();
    let [(least, order), (second, _)] = [ranked[0], ranked[1]];
    (10 * least <= pairs.len() && 2 * least < second).then_some(order)
}

fn assemble<'a>(
    text: Text<'a>,
    rows: impl Iterator<Item = Line<'a>>,
    columns: usize,
    order: Order,
) -> Result<Puzzle<'static>> {
    // A spreadsheet's #N/A would pass for a comment.
    for line in text.lines() {
        let mut cells = line.text.split([',', ';', '\t']);
        if cells.clone().filter_map(sum).count() + 1 >= columns
            && let Some(cell) = cells.find(|cell| cell.starts_with('#') && !cell.contains(' '))
        {
            return Err(line.error_at(cell, "expected a number up to 15"));
        }
    }
    let (mut sums, mut lines) = (Vec::new(), Vec::new());
    for row in rows {
        for field in fields::split(row.text) {
            let fault = || row.error(format_args!("expected a number up to 15, not {field:.20}"));
            sums.push(sum(field).ok_or_else(fault)?);
        }
        let cells = sums.len() - lines.len() * columns;
        if cells != columns {
            let fault = format_args!("this row has {cells} cells, but most have {columns}");
            return Err(row.error(fault));
        }
        lines.push(row.number);
    }
    let grid = limits::square(columns as u64, lines.len() as u64);
    let grid = grid.map_err(|error| text.error(error))?;

    let last = lines.len() - 1;
    let borders = [
        (0, 1, columns, "above this row"),
        (columns - 1, columns, lines.len(), "at the right"),
        (last * columns, 1, columns, "below this row"),
        (0, columns, lines.len(), "at the left"),
    ];
    let set = |side: usize| {
        let (first, step, length, _) = borders[side];
        let border = sums[first..].iter().step_by(step).take(length);
        border.filter(|&sum| sum & order[side] != 0).count()
    };
    // The border is mostly wall, which tells whether a bit is a wall or a way.
    let are_walls = (0..4).map(set).sum::<usize>() > columns + lines.len();
    for (side, &(first, _, length, place)) in borders.iter().enumerate() {
        let gaps = if are_walls {
            length - set(side)
        } else {
            set(side)
        };
        if gaps > 2.max(length / 10) {
            let fault =
                format_args!("the border has {gaps} gaps {place}, so cells are missing there");
            return Err(text.error_on(lines[first / columns], fault));
        }
    }
    let walls_of = |sum: &u8| {
        let sides = CLOCKWISE.into_iter().zip(order);
        let walls = sides.filter(|(_, own)| (sum & own != 0) == are_walls);
        walls.map(|(side, _)| bit(side)).sum()
    };
    let walls: Vec<u8> = sums.iter().map(walls_of).collect();
    let locate = |cell: Cell, fault| text.error_on(lines[usize::from(cell.y())], fault);
    super::assemble(grid, &walls, Coordinates::TOP_LEFT, locate)
}

//! Grids with a character or a digit for each tile.

mod legend;

use anyhow::{Result, bail};
use hedgerow_core::{Cell, Graph, Square, Tiles};

use super::marks::Marks;
use super::original::{Layout, TextLayout};
use super::rows::{BAD_CELL, Table};
use super::{Options, border};
use crate::feedback::Feedback;
use crate::limits::{self, buffer};
use crate::puzzle::{Map, Puzzle, slots};
use legend::{Legend, Meaning};

pub fn read(
    table: Table,
    options: &Options,
    feedback: &dyn Feedback,
) -> Result<(Puzzle<'static>, Option<Layout>)> {
    if table.width == 0 {
        bail!("{} has no rows", table.name);
    }
    let symbols = table
        .rows
        .iter()
        .flat_map(|row| row.cells.trim_start().chars());
    let mut legend = Legend::new(symbols, options.wall.as_deref());
    let columns = Columns::of(&table, &legend, feedback);
    check_rows(&table, columns, &legend)?;
    let (mut tiles, mut marks) = parse(&table, columns, &legend)?;
    let is_enclosed = is_walled_in(tiles.grid(), |tile| tiles.contains(tile));
    if options.wall.is_none() && legend.walls == "1" && legend.count('0') > 0 && !is_enclosed {
        if is_inside_out(&tiles)? {
            feedback
                .note(&"0 is taken as wall, since it encloses the grid; if 1 is, give --wall 1");
            legend.name_walls("0");
            (tiles, marks) = parse(&table, columns, &legend)?;
        } else {
            feedback.note(&"1 is taken as wall; if 0 is, give --wall 0");
        }
    }

    let mut puzzle = border::of_tiles(tiles);
    let has_blank_floor = legend.count(' ') + legend.count('-') > 0;
    let is_pacman = marks.has('P')
        && has_blank_floor
        && legend.count('.') > 0
        && (legend.walls == "%" || marks.are_among("P"));
    marks.apply(&mut puzzle, &table.name, feedback);
    if is_pacman {
        puzzle.goals = columns
            .tiles(&table)
            .filter(|&(_, symbol)| symbol == '.')
            .map(|(tile, _)| tile)
            .collect();
    }
    let layout = table.is_verbatim.then(|| TextLayout {
        lines: table.rows.iter().map(|row| row.line).collect(),
        first: columns.first,
        step: columns.step,
        trail: if legend.walls.contains('*') { 'o' } else { '*' },
        lettered: puzzle.ends().collect(),
    });
    Ok((puzzle, layout.map(Layout::Text)))
}

/// Which characters of a row are tiles.
#[derive(Clone, Copy)]
struct Columns {
    first: usize,
    step: usize,
    count: usize,
}

impl Columns {
    fn of(table: &Table, legend: &Legend, feedback: &dyn Feedback) -> Self {
        let indents = table
            .rows
            .iter()
            .filter_map(|row| row.cells.chars().position(|c| !c.is_whitespace()));
        let first = indents.min().unwrap_or(0);
        let (width, meaning) = (table.width - first, legend.reader());
        let pairs = || {
            table.rows.iter().flat_map(|row| {
                let mut symbols = row.cells.chars().skip(first);
                std::iter::from_fn(move || Some([symbols.next()?, symbols.next().unwrap_or(' ')]))
            })
        };
        let is_spaced = width > 2 && pairs().all(|[_, second]| second == ' ');
        // Terminals draw a square tile as two characters. A map at twice the scale has its rows doubled too.
        let is_doubled = width >= 6
            && table.rows.len() % 2 == 1
            && table.rows[0]
                .cells
                .chars()
                .filter(|&c| meaning(c) == Meaning::Wall)
                .count()
                * 2
                > width
            && pairs().all(|pair| {
                matches!(
                    pair.map(&meaning),
                    [Meaning::Wall, Meaning::Wall]
                        | [Meaning::Floor | Meaning::Mark, Meaning::Floor]
                )
            });
        if is_doubled {
            feedback.note(&"each tile is two characters wide, and x counts tiles");
        }
        let step = if is_spaced || is_doubled { 2 } else { 1 };
        Self {
            first,
            step,
            count: width.div_ceil(step),
        }
    }

    fn tiles(self, table: &Table) -> impl Iterator<Item = (Cell, char)> {
        table
            .rows
            .iter()
            .zip(0..=u16::MAX)
            .flat_map(move |(row, y)| {
                let symbols = row.cells.chars().skip(self.first).step_by(self.step);
                symbols
                    .zip(0..=u16::MAX)
                    .map(move |(symbol, x)| (Cell::new(x, y), symbol))
            })
    }
}

/// Refuses rows that cannot belong together. Where spaces are floor, a short row ends in floor.
fn check_rows(table: &Table, columns: Columns, legend: &Legend) -> Result<()> {
    let length = |y: usize| {
        table.rows[y]
            .cells
            .chars()
            .skip(columns.first)
            .step_by(columns.step)
            .count()
    };
    let blank = columns.tiles(table).find(|&(_, symbol)| symbol == ' ');
    match blank {
        Some((tile, _)) if legend.count('0') > 0 && legend.count('1') > 0 => {
            let x = columns.first + usize::from(tile.x()) * columns.step;
            return Err(table.error_at(x, tile.y().into(), "a cell is empty: write 0 or 1"));
        }
        None if ['.', '0', 'O', '-', '_']
            .iter()
            .any(|&floor| legend.count(floor) > 1) =>
        {
            if let Some(y) = (1..table.rows.len()).find(|&y| length(y) != length(0)) {
                let fault = format!(
                    "this row has {} cells, but the first has {}",
                    length(y),
                    length(0)
                );
                return Err(table.line(y).error(fault));
            }
        }
        _ => {}
    }
    let meaning = legend.reader();
    let is_border = |y: usize| {
        table.rows[y]
            .cells
            .chars()
            .filter(|&c| meaning(c) == Meaning::Wall)
            .count()
            + 2
            >= length(y)
    };
    let follows_a_gap = |y: usize| table.rows[y].line > table.rows[y - 1].line + 1;
    let parted = (3..table.rows.len())
        .find(|&y| follows_a_gap(y) && !follows_a_gap(y - 1) && is_border(y) && is_border(y - 1));
    match parted.filter(|_| table.is_verbatim) {
        Some(y) => Err(table
            .line(y)
            .error("a second maze begins here; a file holds one")),
        None => Ok(()),
    }
}

fn parse(table: &Table, columns: Columns, legend: &Legend) -> Result<(Tiles<Vec<u8>>, Marks)> {
    let grid = limits::square(columns.count as u64, table.rows.len() as u64)?;
    let (mut tiles, mut marks) = (
        Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?,
        Marks::default(),
    );
    let meaning = legend.reader();
    for (tile, symbol) in columns.tiles(table) {
        let y = usize::from(tile.y());
        match meaning(symbol) {
            Meaning::Wall => tiles.set_blocked(tile, true)?,
            Meaning::Floor => {}
            Meaning::Mark => marks.add(symbol, tile, table.rows[y].line),
            _ if symbol == BAD_CELL => {
                return Err(table.error_at(
                    tile.x().into(),
                    y,
                    "expected 0, 1 or one character in this cell",
                ));
            }
            Meaning::Unknown => {
                let (x, walls) = (
                    columns.first + usize::from(tile.x()) * columns.step,
                    &legend.walls,
                );
                let question = format_args!(
                    "is {symbol:?} a wall? If so, give --wall '{walls}{}'; if not, --wall '{walls}'",
                    symbol.escape_debug()
                );
                return Err(table.error_at(x, y, question));
            }
        }
    }
    Ok((tiles, marks))
}

/// Whether the border is wall at its corners, and has no more than two gaps.
fn is_walled_in(grid: Square, is_open: impl Fn(Cell) -> bool) -> bool {
    let corners = [0, grid.columns() - 1].map(|x| [0, grid.rows() - 1].map(|y| Cell::new(x, y)));
    !corners.as_flattened().iter().any(|&corner| is_open(corner))
        && border::gaps(grid, |tile, _| is_open(tile)).is_some_and(|gaps| gaps.len() <= 2)
}

/// Whether the blocked tiles look like a maze's corridors: walled in, thin, all over and joined.
fn is_inside_out(tiles: &Tiles<Vec<u8>>) -> Result<bool> {
    let grid = tiles.grid();
    let mut inverse = Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?;
    tiles
        .cells()
        .try_for_each(|tile| inverse.set_blocked(tile, true))?;
    let is_thick = |tile: &Cell| {
        [(1, 0), (0, 1), (1, 1)]
            .iter()
            .all(|&(x, y)| tile.offset(x, y).is_some_and(|next| inverse.contains(next)))
    };
    let (count, thick) = (
        inverse.cells().count(),
        inverse.cells().filter(is_thick).count(),
    );
    let inner = slots(&grid)
        .saturating_sub(2 * usize::from(grid.columns() - 1) + 2 * usize::from(grid.rows() - 1));
    Ok(is_walled_in(grid, |tile| inverse.contains(tile))
        && inner >= 9
        && 2 * count >= inner
        && 4 * thick < count
        && Map::Tiles(inverse).count_regions()? <= 1 + count as u32 / 8)
}

#[cfg(test)]
mod tests;

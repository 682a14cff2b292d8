//! Grids with a character or a digit for each tile.

mod canvas;
mod damage;
mod legend;

use anyhow::{Result, anyhow, bail};
use hedgerow_core::{Cell, Direction, Graph, Square, Tiles};

use super::beside::Beside;
use super::original::{Layout, TextLayout};
use super::reading::{Doubt, Reading, Rival};
use super::table::{Form, Row, Table};
use super::{Options, sheet};
use crate::limits::buffer;
use crate::puzzle::{Fallback, Puzzle, border};
use canvas::Canvas;
use legend::{Legend, Walls};

/// `origins` are the numbers that ends written `beside` the grid may count from.
pub fn read(
    table: &Table<'_>,
    beside: &Beside,
    origins: &[u8],
    options: &Options,
) -> Result<Reading<'static>> {
    let canvas = Canvas::of(table)?;
    let named = options
        .wall
        .as_deref()
        .map(|walls| match sheet::symbol(walls) {
            sheet::BAD_CELL => walls.to_ascii_uppercase(),
            symbol => symbol.to_ascii_uppercase().into(),
        });
    let stated = beside
        .wall
        .filter(|_| canvas.count('0') > 0 && canvas.count('1') > 0);
    let (walls, inverse) = match named
        .clone()
        .or(stated.map(String::from))
        .map_or_else(|| Walls::of(&canvas), Walls::Sure)
    {
        Walls::Sure(walls) => (walls, None),
        Walls::Either([usual, other]) => (usual.to_string(), Some(other)),
    };
    // Every wall would be floor. The words are those for a picture, and may hold a mark's letter.
    let is_absent = |named: &String| {
        ["DARK", "LIGHT", "BLACK", "WHITE"].contains(&named.as_str())
            || named.chars().all(|symbol| canvas.count(symbol) == 0)
    };
    if named.as_ref().is_some_and(is_absent)
        && !matches!(Walls::of(&canvas), Walls::Sure(walls) if walls.is_empty())
    {
        bail!(
            "--wall names no wall of this grid: give the character that its walls are drawn with"
        );
    }
    // As tiles, its level walls would be floor.
    if walls == "|"
        && named.is_none()
        && canvas.count(' ') > 0
        && let Some(tile) = canvas.tiles(|symbol| symbol == '_').next()
    {
        return Err(canvas.error_at(tile, "this seems to be a drawing in underscores: begin it with its top border, and delete any words in it"));
    }
    let canvas = laid_out(canvas, &walls)?;
    let read = |walls: &str| {
        let legend = Legend::new(&canvas, walls);
        let mut puzzle = puzzle(&canvas, &legend)?;
        damage::check(&canvas, &legend, &puzzle)?;
        beside.apply(&mut puzzle, origins, table.text)?;
        anyhow::Ok((puzzle, legend))
    };

    let (mut puzzle, mut legend) = read(&walls)?;
    let mut rival = None;
    if let Some(other) = inverse {
        let (inverted, other_legend) = read(&other.to_string())?;
        let is_ring = canvas.ring(other).is_some_and(|gaps| gaps <= 2);
        if (is_ring || is_inside_out(&puzzle, &inverted)?) && is_a_maze(&inverted)? {
            (puzzle, legend) = (inverted, other_legend);
        } else if !(canvas.is_rimmed_with(&walls) && is_a_maze(&puzzle)?) {
            let has_floor = |end: Cell| {
                Direction::ALL.iter().any(|&way| {
                    end.toward(way).is_some_and(|next| {
                        canvas.frame.contains(next) && inverted.map.contains(next)
                    })
                })
            };
            rival = Some(Rival {
                // A ring is as strong a sign as custom is, if the ends stand on its floor.
                doubt: if is_ring && inverted.has_ends() && inverted.ends().all(has_floor) {
                    Doubt::Walls
                } else {
                    Doubt::Custom
                },
                puzzle: inverted,
                refusal: anyhow!(
                    "{}: either {walls} or {other} could be the wall: give --wall {walls} or --wall {other}",
                    table.text.name
                ),
            });
        }
    }
    if let Some(tile) = canvas
        .tiles(|symbol| legend.unknown.contains(symbol))
        .next()
        .filter(|_| named.is_none())
    {
        let (symbol, walls, unknown) = (canvas.at(tile), &legend.walls, &legend.unknown);
        let refusal = canvas.error_at(tile, format_args!("is {symbol:?} a wall? If so, give --wall '{walls}{symbol}'; if not, --wall '{walls}'"));
        // With many symbols unexplained, this may be no grid at all.
        if rival.is_some() || unknown.chars().count() > 3 {
            return Err(refusal);
        }
        let walled = Legend {
            walls: format!("{walls}{unknown}"),
            ..Legend::new(&canvas, walls)
        };
        let mut puzzle = self::puzzle(&canvas, &walled)?;
        beside.apply(&mut puzzle, origins, table.text)?;
        rival = Some(Rival {
            puzzle,
            doubt: Doubt::Walls,
            refusal,
        });
    }
    let could_be_wider = rival.is_none()
        && table.form != Form::Array
        && legend.has_spaces
        && !canvas.is_rimmed_with(&walls);
    if could_be_wider && let Some(wider) = canvas.padded()? {
        let mut puzzle = self::puzzle(&wider, &legend)?;
        beside.apply(&mut puzzle, origins, table.text)?;
        let refusal = table.error(0, "an outer column is empty, and could be floor: write floor as dots, or delete the column");
        rival = Some(Rival {
            puzzle,
            doubt: Doubt::Margin,
            refusal,
        });
    }
    let layout = (table.form == Form::Verbatim).then(|| TextLayout {
        body: String::new(),
        lines: (0..canvas.frame.rows()).map(|y| canvas.line(y)).collect(),
        first: canvas.first,
        step: canvas.step,
        trail: if legend.walls.contains('*') { 'o' } else { '*' },
        lettered: canvas
            .tiles(|symbol| legend.marks.contains(symbol))
            .collect(),
    });
    Ok(Reading {
        puzzle,
        layout: layout.map(Layout::Text),
        rival,
    })
}

/// Settles what can be told only once the walls are known: whether tiles are two characters wide,
/// and whether blank rows and the indent are floor.
fn laid_out<'t>(canvas: Canvas<'t>, walls: &str) -> Result<Canvas<'t>> {
    let (table, frame) = (canvas.table, canvas.frame);
    let is_wall = |x, y| x < frame.columns() && walls.contains(canvas.at(Cell::new(x, y)));
    let walls_in = |y| (0..frame.columns()).filter(|&x| is_wall(x, y)).count();
    let top = walls_in(0);
    // Terminals draw a square tile as two characters. A map at twice the scale has its rows doubled too.
    let is_doubled = canvas.step == 1
        && table.form != Form::Separated
        && frame.columns() >= 6
        && frame.rows() % 2 == 1
        && 2 * top > frame.columns().into()
        && frame.cells().all(|tile| {
            tile.x() % 2 == 1 || is_wall(tile.x(), tile.y()) == is_wall(tile.x() + 1, tile.y())
        })
        && frame.cells().all(|tile| {
            tile.x() % 2 == 0
                || is_wall(tile.x(), tile.y())
                || !canvas.at(tile).is_alphanumeric()
                || [' ', canvas.at(tile)].contains(&canvas.at(Cell::new(tile.x() - 1, tile.y())))
        })
        && !is_a_room_or_two(frame, is_wall);
    let step = if is_doubled { 2 } else { canvas.step };

    let (mut rows, mut first) = (canvas.rows.clone(), canvas.first);
    if table.form != Form::Array
        && (rows.len() < table.rows.len() || first > 0)
        && Legend::new(&canvas, walls).has_spaces
    {
        let side =
            |x| 2 * (0..frame.rows()).filter(|&y| is_wall(x, y)).count() > frame.rows().into();
        let has_sides = (0..frame.columns().min(4)).any(side)
            && (frame.columns().saturating_sub(4)..frame.columns()).any(side);
        // The first row may hold only a mark.
        let top = if top > 0 {
            top
        } else {
            walls_in(1.min(frame.rows() - 1))
        };
        let is_enclosed = has_sides && 2 * top > frame.columns().into();
        let is_full = |row: &Row<'_>| row.cells.chars().count() >= table.width;
        if !is_enclosed
            && table.form == Form::Verbatim
            && table
                .rows
                .iter()
                .all(|row| is_full(row) && !row.cells.starts_with('\t'))
        {
            first %= step;
        }
        let is_double_spaced = rows.windows(2).all(|pair| pair[1] > pair[0] + 1) && rows.len() > 2;
        let is_stripped = !table
            .rows
            .iter()
            .any(|row| !row.is_blank() && row.cells.ends_with(' '));
        let inner = rows[0]..=rows[rows.len() - 1];
        let mut walled = (0..frame.rows()).filter(|&y| walls_in(y) > 0);
        let [above, below] =
            [walled.next(), walled.next_back()].map(|y| y.map_or(0, |y| rows[usize::from(y)]));
        let is_gap = |y| table.form != Form::Verbatim && (above..below).contains(&y);
        rows.clear();
        for (y, row) in table.rows.iter().enumerate() {
            let is_floor = match is_enclosed {
                true => is_full(row) && inner.contains(&y) && !is_gap(y),
                false
                    if row.is_blank()
                        && !is_full(row)
                        && (is_stripped || !row.cells.is_empty())
                        && !is_double_spaced =>
                {
                    return Err(table.error(
                        y,
                        "this empty line could be a row of floor: fill it with dots, or delete it",
                    ));
                }
                false => is_full(row),
            };
            rows.extend((is_floor || !row.is_blank()).then_some(y));
        }
    }
    if (&rows, first, step) == (&canvas.rows, canvas.first, canvas.step) {
        return Ok(canvas);
    }
    Canvas::new(table, rows, first..table.width, step)
}

/// Whether the map has so few sides that they could all fall on even columns by chance.
fn is_a_room_or_two(frame: Square, is_wall: impl Fn(u16, u16) -> bool) -> bool {
    let inner = || {
        frame
            .cells()
            .filter(|tile| tile.y() > 0)
            .map(|tile| (tile.x(), tile.y()))
    };
    let is_side = |x, y| is_wall(x, y) != is_wall(x + 1, y);
    let sides = inner().filter(|&(x, y)| is_side(x, y) && !is_side(x, y - 1));
    let is_room = |(x, y): (u16, u16)| {
        let mut across = x..x.saturating_add(4);
        across.end < frame.columns() && !across.any(|x| is_wall(x, y) || is_wall(x, y - 1))
    };
    sides.count() < 8 && inner().any(is_room)
}

fn puzzle(canvas: &Canvas<'_>, legend: &Legend) -> Result<Puzzle<'static>> {
    let mut tiles = Tiles::new(canvas.frame, buffer(canvas.frame.sizes().tile_bytes())?)?;
    canvas
        .tiles(|symbol| legend.walls.contains(symbol))
        .try_for_each(|tile| tiles.set_blocked(tile, true))?;
    let marked = canvas.tiles(|symbol| legend.marks.contains(symbol));
    let marks: Vec<_> = marked
        .map(|tile| (canvas.at(tile), tile, canvas.line(tile.y())))
        .collect();
    let ends: Vec<Cell> = marks.iter().map(|mark| mark.1).collect();
    let mut puzzle = border::of_tiles(tiles, &ends, |tile| canvas.at(tile) == ' ')?;
    legend.marks.apply(&mut puzzle, &marks, canvas.table.text);
    Ok(puzzle)
}

/// Whether the `usual` floor lies in many scraps that each open to the outside, as the walls of a
/// maze with no border do, while the `other` hangs together.
fn is_inside_out(usual: &Puzzle<'_>, other: &Puzzle<'_>) -> Result<bool> {
    let has_many_gaps = matches!(&usual.fallback, Fallback::Gaps(gaps) if gaps.len() > 4);
    Ok(has_many_gaps
        && usual.ends().next().is_none()
        && usual.map.count_regions()? > 4
        && other.map.count_regions()? == 1)
}

/// Whether what a ring holds is a maze, and not obstacles in an open field: its floor joins its
/// marks, or is corridors that fill it and hang together.
fn is_a_maze(puzzle: &Puzzle<'_>) -> Result<bool> {
    let map = &puzzle.map;
    if let Ok(start) = puzzle.required_start()
        && !map.shortest_path(start, &puzzle.goals)?.is_empty()
    {
        return Ok(true);
    }
    let frame = puzzle.frame();
    let is_floor =
        |tile: Option<Cell>| tile.is_some_and(|tile| frame.contains(tile) && map.contains(tile));
    let is_wide = |tile: &Cell| {
        [(1, 0), (0, 1), (1, 1)]
            .iter()
            .all(|&(x, y)| is_floor(tile.offset(x, y)))
    };
    let (floor, wide) = (map.cells().count(), map.cells().filter(is_wide).count());
    let inner = usize::from(frame.columns().saturating_sub(2))
        * usize::from(frame.rows().saturating_sub(2));
    Ok(inner >= 9
        && 5 * floor >= 2 * inner
        && 4 * wide < floor
        && map.count_regions()? as usize <= 1 + floor / 8)
}

#[cfg(test)]
mod tests;

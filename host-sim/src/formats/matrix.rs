//! Mouse matrices: a size, a start and a goal, then 0 for open and 1 for blocked.

use anyhow::{Result, ensure};
use hedgerow_core::{Cell, Direction, Graph, Square, Tiles};

use super::lines::offset_in;
use super::{Line, Options, Text};
use crate::fields;
use crate::limits::{self, buffer};
use crate::puzzle::{Axes, Coordinates, Map, Puzzle};

const WIDTH_FIRST: &str = "; if the header gives the width and x first, add --width-first, and --origin 0 if it counts from 0";
const NO_SIZE: &str = "a matrix begins with its size, then the start row, start column, goal row \
    and goal column; for a grid with no header, give --format grid";

/// The words that may label the size, the start and the goal.
const LABELS: [&[&str]; 3] = [
    &["size"],
    &["start", "from", "entrance"],
    &["goal", "end", "to", "exit", "finish", "target"],
];

/// The fields of a line, without any label. A title or a comment has none.
fn unlabelled(line: &str) -> impl Iterator<Item = &str> {
    let labelled =
        fields::labelled(line).filter(|(label, _)| LABELS.concat().contains(&label.as_str()));
    let is_comment = line.trim_start().starts_with("//") || fields::has_word(line);
    // `#` begins a comment only after a number, or before a word.
    let walls = (!is_comment && line.trim_start().starts_with('#')).then_some(line);
    fields::split_size(if has_label(line) {
        labelled.map_or("", |(_, numbers)| numbers)
    } else {
        line
    })
    .chain(walls)
}

/// The text from a line that could be a size. Numbers below a maze are its ends instead.
pub fn from_size(text: Text<'_>) -> Option<Text<'_>> {
    let is_size = |line: &str| {
        let labelled = fields::labelled(line).filter(|(label, _)| label == "size");
        fields::is_numeric(labelled.map_or(line, |(_, numbers)| numbers))
    };
    let above = text
        .lines()
        .map(|line| line.text)
        .take_while(|line| !is_size(line));
    let is_in_an_array = above
        .clone()
        .any(|line| line.trim_end().ends_with(['[', '{']));
    let is_below_a_maze = above
        .filter(|line| !fields::is_blank(line) && !fields::has_word(line))
        .nth(2)
        .is_some();
    if is_in_an_array || is_below_a_maze {
        None
    } else {
        text.starting_at(is_size)
    }
}

/// Whether `text` is a sound matrix, or has the header of one and no grid could have it.
pub fn begins(text: Text<'_>) -> bool {
    let lines = text.lines().take(64).map(|line| {
        unlabelled(line.text)
            .map(fields::without_decimals)
            .collect()
    });
    let lines: Vec<Vec<&str>> = lines.filter(|line: &Vec<&str>| !line.is_empty()).collect();
    let [size, rest @ ..] = &lines[..] else {
        return false;
    };
    let digits = |line: &Vec<&str>| line.iter().map(|field| field.len()).sum::<usize>();
    let is_all_bits = (size.len() > 1 || !rest.is_empty())
        && lines
            .iter()
            .flatten()
            .all(|field| ["0", "1"].contains(field));
    let is_a_table = is_all_bits
        || (rest.len() > 2
            && digits(&rest[0]) > 1
            && rest.iter().all(|line| digits(line) == digits(&rest[0])));
    let size_is_a_row = size.len() > 2
        || size[0].starts_with("01")
        || (size.len() == 1
            && digits(size) > 2
            && rest
                .first()
                .is_some_and(|next| next.len() == 1 && digits(next) > 2));

    let most = size
        .iter()
        .filter_map(|side| fields::whole(side).ok())
        .max()
        .unwrap_or(u64::MAX);
    let is_an_end = |field: &&str| {
        fields::whole(field).is_ok_and(|end| end.saturating_sub(1) <= most)
            && (*field == "0" || !field.starts_with('0'))
    };
    let ends_with_a_line = (1..=rest.len())
        .map(|lines| rest[..lines].concat().len())
        .find(|&count| count >= 4)
        .is_none_or(|count| count == 4);
    let has_ends = rest.iter().flatten().take(4).all(is_an_end) && ends_with_a_line;
    let cells = rest
        .iter()
        .flatten()
        .skip(4)
        .flat_map(|field| field.bytes());
    let has_bits = cells.filter(|byte| !b"01".contains(byte)).count() <= 1;
    (has_ends && has_bits && !is_a_table && !size_is_a_row)
        || read(text, &Options::default()).is_ok()
}

pub fn read(text: Text<'_>, options: &Options) -> Result<Puzzle<'static>> {
    let coordinates = Coordinates {
        axes: if options.width_first {
            Axes::TopLeft
        } else {
            Axes::RowColumn
        },
        origin: options.origin.unwrap_or(1),
    };
    let mut lines = text.lines();
    let (numbers, rest) = header(text, &mut lines)?;
    let [rows, columns] = [0, 1].map(|nth| numbers[nth ^ usize::from(options.width_first)].0);
    let grid = limits::square(columns, rows).map_err(|error| text.error_on(numbers[0].1, error))?;
    let end = |role, nth: usize| {
        let [(a, _), (b, line)] = [numbers[nth], numbers[nth + 1]];
        let fits_swapped = !options.width_first && coordinates.cell(role, [b, a], grid).is_ok();
        let cure = "; if the size or the ends have x first, swap them, or both with --width-first";
        let cure = if fits_swapped { cure } else { "" };
        let end = coordinates.cell(role, [a, b], grid);
        end.map_err(|error| text.error_on(line, format_args!("{error}{cure}")))
    };
    let ends = [end("start", 2)?, end("goal", 4)?];
    let mut blocked = body(grid, text, rest, lines)?;
    if options.wall.as_deref() == Some("0") {
        blocked.iter_mut().for_each(|byte| *byte = !*byte);
    }
    let tiles = Tiles::from_bytes(grid, blocked)?;
    ensure!(
        options.origin.is_some() || !seem_to_count_from_0(&ends, &tiles),
        "{}: counted from 1, the start is walled in, and counted from 0 it is not: give --origin 0 or --origin 1",
        text.name
    );
    Ok(Puzzle {
        coordinates,
        start: Some(ends[0]),
        goals: vec![ends[1]],
        ..Puzzle::bare(Map::Tiles(tiles))
    })
}

/// Whether the start is blocked with no way out, and both ends would be open one step down and to the right.
fn seem_to_count_from_0(ends: &[Cell], tiles: &Tiles<Vec<u8>>) -> bool {
    let near = Direction::ALL.map(|way| ends[0].toward(way));
    !near
        .into_iter()
        .flatten()
        .chain([ends[0]])
        .any(|tile| tiles.contains(tile))
        && ends
            .iter()
            .all(|end| end.offset(1, 1).is_some_and(|moved| tiles.contains(moved)))
}

/// A line, and the part of it that is yet to be read.
type Part<'a> = (Line<'a>, &'a str);

/// The two sides and the four numbers of the ends, each with its line, and what follows the last.
fn header<'a>(
    text: Text<'a>,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<(Vec<(u64, usize)>, Part<'a>)> {
    let mut numbers = Vec::new();
    for line in lines {
        let (mut rest, awaited) = (fields::uncommented(line.text), LABELS[numbers.len() / 2]);
        if has_label(rest) {
            match fields::labelled(rest) {
                Some((label, numbers)) if awaited.contains(&label.as_str()) => rest = numbers,
                Some(_) => return Err(line.error(format_args!("expected the {} here", awaited[0]))),
                None => continue,
            }
        }
        // The start and goal may share the size's line. No size is 0.
        let (count, is_first) = (fields::split_size(rest).count(), numbers.is_empty());
        let has_zero = fields::split(rest).take(5).any(|field| field == "0");
        if is_first && count > 2 && (count <= 4 || has_zero) {
            return Err(line.error(NO_SIZE));
        }
        for field in fields::split_size(rest) {
            numbers.push((line.whole(field)?, line.number));
            if numbers.len() == 1 && count != 2 && count != 6 {
                numbers.push(numbers[0]);
            }
            if let [(rows, _), (columns, _)] = numbers[..] {
                limits::square(columns, rows).map_err(|error| line.error(error))?;
            } else if numbers.len() == 6 {
                return Ok((
                    numbers,
                    (line, &rest[offset_in(rest, field) + field.len()..]),
                ));
            }
        }
    }
    Err(text.error("the file ends before the start row, start column, goal row and goal column"))
}

fn has_label(line: &str) -> bool {
    fields::split(line).next().is_some_and(fields::has_word)
}

/// A bit for each cell. A line may hold whole rows, or part of one: any other length would shift
/// the rows below.
fn body<'a>(
    grid: Square,
    text: Text<'_>,
    first: Part<'a>,
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Vec<u8>> {
    let [columns, rows] = [grid.columns(), grid.rows()].map(usize::from);
    let (mut blocked, mut filled): (Vec<u8>, _) = (buffer(grid.sizes().tile_bytes())?, 0);
    // The line on which the latest row began, and how many cells that line held.
    let mut row_start = (0, 0);
    let is_turned = |count| count == rows && rows != columns && rows > 1;
    let wrong_length = |(line, count)| {
        let cure = if is_turned(count) { WIDTH_FIRST } else { "" };
        let fault = format!("this row has {count} cells, but the matrix has {columns} columns");
        Err(text.error_on(line, fault + cure))
    };
    for (line, cells) in [first]
        .into_iter()
        .chain(lines.map(|line| (line, line.text)))
    {
        let before = filled;
        if before == 0 && has_label(cells) {
            continue;
        }
        for field in fields::split(cells) {
            for (at, digit) in fields::without_decimals(field).bytes().enumerate() {
                match (digit, blocked.get_mut(filled / 8)) {
                    (b'1', Some(byte)) => *byte |= 1 << (filled % 8),
                    (b'0' | b'1', _) => {}
                    _ => return Err(line.stray(&field[at..], "0 (open) or 1 (blocked)")),
                }
                filled += 1;
            }
        }
        let (count, begun) = (filled - before, before % columns);
        if count % columns > 0 && has_empty_field(fields::uncommented(cells)) {
            return Err(line.error("a cell is empty: write 0 for open or 1 for blocked"));
        }
        if begun == 0 && count > 0 {
            row_start = (line.number, count);
        }
        if begun + count > columns && (begun > 0 || count % columns > 0) {
            return wrong_length(row_start);
        }
        if filled > columns * rows {
            return Err(line.error(format_args!("the matrix has more than its {rows} rows")));
        }
    }
    if is_turned(row_start.1) || filled % columns > 0 {
        return wrong_length(row_start);
    }
    let fault = format!(
        "the matrix ends after {} of its {rows} rows",
        filled / columns
    );
    ensure!(filled == columns * rows, text.error(fault));
    Ok(blocked)
}

/// Whether a spreadsheet's row has a blank before its last value.
fn has_empty_field(text: &str) -> bool {
    let values = text.trim_end_matches(fields::is_separator);
    values
        .split([',', ';'])
        .any(|field| field.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_alike, assert_refused};

    #[test]
    fn untidy_matrices_read_as_tidy_ones() {
        assert_alike(
            "2\n1 2 2 1\n1 0\n0 0\n",
            &[
                "2 2\n1 2 2 1\n10\n00",
                "Level one,,,\n2,,,\n1,2,2,1\n,,,\n1,0,,\n0,0,,\n",
                "sep=;\n\"2\"\n\"1\";\"2\";\"2\";\"1\"\n1.0;0.0\n0.00;0\n",
                "// 迷宫\n2x2 //大小\n(1,2)\n(2,1)\n1\t0 # top\n\n0\u{a0}0\n",
                "2 1 2 2 1 1 0 0 0",
                "Level 1\nsize,2\nstart,1,2\nGoal,2,1\n1,0\n0,0\n",
                "2\nStart row: 1\nStart column: 2\nEnd = (2, 1)\nMaze 7:\n{{1, 0},\n {0, 0}};\n",
                "Size:\n2\nStart and goal:\n1 2 2 0.1e+01\nCells:\n1.000e+00 0.000e+00\n0E+00 0\n",
                "2\n1\n2\n2\n1\n1\n0\n0\n0\n",
            ],
        );
    }

    #[test]
    fn faults_name_their_line() {
        assert_refused(&[
            ("0\n", "line 1: the size must be at least 1 by 1"),
            (
                "2\ngoal: 1 1\nstart: 2 2\n",
                "line 2: expected the start here",
            ),
            ("3,,\n1,3,3,1\n0,,0\n", "line 3: a cell is empty"),
            ("2\n1 1\n", "line 2: the file ends before"),
            (
                "2\n1 1 3 2\n",
                "line 2: the goal 3,2 is outside the grid: rows run from 1 to 2",
            ),
            ("2\n0 0 1 1\n", "line 2: the start 0,0 is outside the grid"),
            (
                "2\n1 1 2 2\n0 2\n0 0\n",
                "line 3, column 3: stray character '2'",
            ),
            (
                "3\n1 1 2 2\n0 0\n0 0 0 0\n0 0 0\n",
                "line 3: this row has 2 cells, but the matrix has 3",
            ),
            ("2\n1 1 2 2\n0 0 0\n0\n", "line 3: this row has 3 cells"),
            ("2\n1 1 2 2\n0 0\n0\n", "line 4: this row has 1 cells"),
            (
                "2\n1 1 2 2\n0 0\n",
                "line 3: the matrix ends after 1 of its 2 rows",
            ),
            (
                "2\n1 1 2 2\n00\n00\n00\n",
                "line 5: the matrix has more than its 2 rows",
            ),
            (
                "99999999999999999999999\n",
                "line 1, column 1: the number is too large",
            ),
        ]);
    }
}

//! Mouse matrices: a size, a start and a goal, then 0 for open and 1 for blocked.

use anyhow::{Result, bail};
use hedgerow_core::{Cell, Direction, Graph, Square, Tiles};

use super::lines::offset_in;
use super::{Line, Options, Text, fields};
use crate::limits::{self, buffer};
use crate::puzzle::{Axes, Coordinates, Map, Puzzle, slots};

const WIDTH_FIRST: &str = "if the header gives the width and x first, add --width-first";

/// The words that may label the size, the start and the goal.
const LABELS: [&[&str]; 3] = [
    &["size"],
    &["start", "from", "entrance"],
    &["goal", "end", "to", "exit", "finish", "target"],
];

/// The fields of a line, without any label. A title or a comment has none.
fn unlabelled(line: &str) -> impl Iterator<Item = &str> {
    let has_label = fields::split(line).next().is_some_and(fields::has_word);
    let labelled =
        fields::labelled(line).filter(|(label, _)| LABELS.concat().contains(&label.as_str()));
    let is_comment = line.trim_start().starts_with("//") || fields::has_word(line);
    // `#` begins a comment only after a number, or before a word.
    let walls = (!is_comment && line.trim_start().starts_with('#')).then_some(line);
    fields::split_size(if has_label {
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
    let is_all_bits = !rest.is_empty()
        && lines
            .iter()
            .flatten()
            .all(|field| ["0", "1"].contains(field));
    let is_a_table = is_all_bits
        || (rest.len() > 2
            && digits(&rest[0]) > 1
            && rest.iter().all(|line| digits(line) == digits(&rest[0])));
    let size_is_a_row = size.len() > 2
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
    let mut header = Header {
        coordinates,
        grid: None,
        ends: Vec::new(),
        row: None,
    };
    let mut body: Option<Body> = None;
    for line in text.lines() {
        let mut rest = fields::uncommented(line.text);
        let has_label = || {
            fields::split(line.text)
                .next()
                .is_some_and(fields::has_word)
        };
        if body.as_ref().is_none_or(|body| body.filled == 0) && has_label() {
            match fields::labelled(line.text).filter(|_| body.is_none()) {
                Some((label, numbers)) if header.awaits().contains(&label.as_str()) => {
                    rest = numbers
                }
                Some(_) => {
                    return Err(
                        line.error(format_args!("expected the {} here", header.awaits()[0]))
                    );
                }
                None => continue,
            }
        }
        if body.is_none() {
            rest = header.read(&line, rest)?;
            if let (Some(grid), [_, _]) = (header.grid, &header.ends[..]) {
                body = Some(Body::new(grid)?);
            }
        }
        if let Some(body) = &mut body {
            body.read(&line, rest)?;
        }
    }
    let Some(body) = body else {
        return Err(text
            .error("the file ends before the start row, start column, goal row and goal column"));
    };
    if body.has_rows_of_its_height() {
        return Err(text.error_on(body.row_start.0, body.wrong_length()));
    }
    let zeros_are_walls = options.wall.as_deref() == Some("0");
    let tiles = body.finish(zeros_are_walls, text)?;
    if options.origin.is_none() && seem_to_count_from_0(&header.ends, &tiles) {
        bail!(
            "{}: counted from 1, the start is walled in, and counted from 0 it is not: give --origin 0 or --origin 1",
            text.name
        );
    }
    Ok(Puzzle {
        coordinates,
        start: Some(header.ends[0]),
        goals: vec![header.ends[1]],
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

struct Header {
    coordinates: Coordinates,
    grid: Option<Square>,
    /// The start and then the goal, and the row of one whose column is yet to come.
    ends: Vec<Cell>,
    row: Option<u64>,
}

impl Header {
    /// The labels that the next number may have.
    fn awaits(&self) -> &'static [&'static str] {
        LABELS[usize::from(self.grid.is_some()) + self.ends.len()]
    }

    /// Takes what it lacks from `text`, and gives the rest.
    fn read<'a>(&mut self, line: &Line<'_>, text: &'a str) -> Result<&'a str> {
        let mut fields = fields::split_size(text);
        let grid = match (self.grid, fields.clone().count()) {
            (_, 0) => return Ok(text),
            (Some(grid), _) => grid,
            (None, count) if count == 3 || count == 4 || (count > 2 && is_row_of_cells(text)) => {
                return Err(line.error(
                    "a matrix begins with its size, then the start row, start column, goal row and goal column; \
                     for a grid with no header, give --format grid",
                ));
            }
            (None, count) => {
                let mut number = || fields::whole_on(line, fields.next().unwrap_or_default());
                let rows = number()?;
                // The start and goal may share the line.
                let columns = if count == 2 || count == 6 {
                    number()?
                } else {
                    rows
                };
                let (columns, rows) = if self.coordinates.axes == Axes::RowColumn {
                    (columns, rows)
                } else {
                    (rows, columns)
                };
                *self
                    .grid
                    .insert(limits::square(columns, rows).map_err(|error| line.error(error))?)
            }
        };
        for field in fields {
            let number = fields::whole_on(line, field)?;
            let Some(row) = self.row.take() else {
                self.row = Some(number);
                continue;
            };
            let role = if self.ends.is_empty() {
                "start"
            } else {
                "goal"
            };
            let end = self.coordinates.cell(role, [row, number], grid);
            let fits_swapped = self.coordinates.cell(role, [number, row], grid).is_ok();
            self.ends.push(end.map_err(|error| match self.coordinates.axes {
                Axes::RowColumn if fits_swapped => line.error(format_args!("{error}; if the size or the ends have x first, swap them, or both with --width-first")),
                _ => line.error(error),
            })?);
            if self.ends.len() == 2 {
                return Ok(&text[offset_in(text, field) + field.len()..]);
            }
        }
        Ok("")
    }
}

/// No header has a 0 in it.
fn is_row_of_cells(text: &str) -> bool {
    fields::split(text).take(5).any(|field| field == "0")
}

struct Body {
    grid: Square,
    blocked: Vec<u8>,
    filled: usize,
    /// The line on which the latest row began, and how many cells that line held.
    row_start: (usize, usize),
}

impl Body {
    fn new(grid: Square) -> Result<Self> {
        Ok(Self {
            grid,
            blocked: buffer(grid.sizes().tile_bytes())?,
            filled: 0,
            row_start: (0, 0),
        })
    }

    /// A line may hold whole rows, or part of one. Any other length would shift the rows below.
    fn read(&mut self, line: &Line<'_>, text: &str) -> Result<()> {
        let (columns, before) = (usize::from(self.grid.columns()), self.filled);
        for field in fields::split(text) {
            for (at, digit) in fields::without_decimals(field).bytes().enumerate() {
                match (digit, self.blocked.get_mut(self.filled / 8)) {
                    (b'1', Some(byte)) => *byte |= 1 << (self.filled % 8),
                    (b'0' | b'1', _) => {}
                    _ => return Err(line.stray(&field[at..], "0 (open) or 1 (blocked)")),
                }
                self.filled += 1;
            }
        }
        let (count, begun) = (self.filled - before, before % columns);
        if count % columns > 0 && has_empty_field(text) {
            return Err(line.error("a cell is empty: write 0 for open or 1 for blocked"));
        }
        if begun == 0 && count > 0 {
            self.row_start = (line.number, count);
        }
        if begun + count > columns && (begun > 0 || count % columns > 0) {
            return Err(Line {
                number: self.row_start.0,
                ..*line
            }
            .error(self.wrong_length()));
        }
        if self.filled > slots(&self.grid) {
            return Err(line.error(format_args!(
                "the matrix has more than its {} rows",
                self.grid.rows()
            )));
        }
        Ok(())
    }

    fn has_rows_of_its_height(&self) -> bool {
        self.row_start.1 == usize::from(self.grid.rows())
            && self.grid.rows() != self.grid.columns()
            && self.grid.rows() > 1
    }

    fn wrong_length(&self) -> String {
        if self.has_rows_of_its_height() {
            return format!(
                "{}; {WIDTH_FIRST}, and --origin 0 if it counts from 0",
                self.row_length()
            );
        }
        self.row_length()
    }

    fn row_length(&self) -> String {
        format!(
            "this row has {} cells, but the matrix has {} columns",
            self.row_start.1,
            self.grid.columns()
        )
    }

    fn finish(mut self, zeros_are_walls: bool, text: Text<'_>) -> Result<Tiles<Vec<u8>>> {
        let (columns, rows) = (usize::from(self.grid.columns()), self.grid.rows());
        if !self.filled.is_multiple_of(columns) {
            return Err(text.error_on(self.row_start.0, self.wrong_length()));
        }
        if self.filled < slots(&self.grid) {
            return Err(text.error(format_args!(
                "the matrix ends after {} of its {rows} rows",
                self.filled / columns
            )));
        }
        if zeros_are_walls {
            self.blocked.iter_mut().for_each(|byte| *byte = !*byte);
        }
        Ok(Tiles::from_bytes(self.grid, self.blocked)?)
    }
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

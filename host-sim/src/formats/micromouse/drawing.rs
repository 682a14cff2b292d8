//! Drawings: lines of posts and `---`, between lines of `|` and marks.

use anyhow::Result;
use hedgerow_core::{Cell, Direction};

use super::{EAST, NORTH, SOUTH, WEST};
use crate::formats::{Line, Lines, fields};
use crate::limits;
use crate::puzzle::Puzzle;

const POSTS: [char; 3] = ['o', 'O', '+'];

/// Whether a trimmed line could be the top of a drawing.
pub fn is_border(text: &str) -> bool {
    text.starts_with(POSTS)
        && text.contains('-')
        && text.matches(POSTS).count() > 1
        && !fields::has_word(text)
}

pub fn read(mut lines: Lines) -> Result<Puzzle<'static>> {
    let Some(top) = lines.next()? else {
        return Err(lines.error("the drawing is missing"));
    };
    let mut drawing = Drawing::begin(&top)?;
    while let Some(line) = lines.next()? {
        let text = line.text.trim_start();
        let has_walls = text.contains(['|', '-']) || text.starts_with(POSTS);
        let is_caption = !has_walls || fields::has_word(text) || text.starts_with('#');
        if text.starts_with('|') || !is_caption {
            drawing.add(&line)?;
        }
    }
    let Drawing {
        columns,
        line_numbers,
        walls,
        start,
        goals,
        ..
    } = drawing;
    if line_numbers.len() < 3 || line_numbers.len().is_multiple_of(2) {
        return Err(lines.error("the drawing ends without its bottom border"));
    }
    let grid = limits::square(columns as u64, line_numbers.len() as u64 / 2)?;
    let mut puzzle = super::assemble(grid, &walls, |cell, side, fault| {
        let below_top = match side {
            Direction::North => 0,
            Direction::South => 2,
            Direction::East | Direction::West => 1,
        };
        lines.error_on(line_numbers[2 * usize::from(cell.y()) + below_top], fault)
    })?;
    puzzle.start = start.or(puzzle.start);
    if !goals.is_empty() {
        puzzle.goals = goals;
    }
    Ok(puzzle)
}

struct Drawing {
    /// The bytes before the first post, and from one post to the next.
    indent: usize,
    pitch: usize,
    columns: usize,
    /// The file's number for each line of the drawing.
    line_numbers: Vec<usize>,
    /// In reading order, with a spare row below the latest line of posts.
    walls: Vec<u8>,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

impl Drawing {
    fn begin(top: &Line<'_>) -> Result<Self> {
        let border = top.text.trim();
        let pitch = border
            .match_indices(POSTS)
            .nth(1)
            .map(|(at, _)| at)
            .filter(|&pitch| pitch > 1);
        let pitch = pitch
            .ok_or_else(|| top.error("a drawing begins with its top border, such as o---o---o"))?;
        let mut drawing = Self {
            indent: top.text.len() - top.text.trim_start().len(),
            pitch,
            columns: (border.len() - 1).div_ceil(pitch),
            line_numbers: Vec::new(),
            walls: Vec::new(),
            start: None,
            goals: Vec::new(),
        };
        drawing.add(top)?;
        Ok(drawing)
    }

    fn add(&mut self, line: &Line<'_>) -> Result<()> {
        let (y, has_posts) = (
            self.line_numbers.len() / 2,
            self.line_numbers.len().is_multiple_of(2),
        );
        self.line_numbers.push(line.number);
        let rows = (self.line_numbers.len() / 2).max(1);
        limits::square(self.columns as u64, rows as u64).map_err(|error| line.error(error))?;

        let text = line.text.trim_end();
        let (margin, row) = text.split_at_checked(self.indent).unwrap_or((text, ""));
        let beyond = row.get(self.columns * self.pitch + 1..).unwrap_or_default();
        if let Some(outside) = [margin, beyond]
            .map(str::trim_start)
            .into_iter()
            .find(|part| !part.is_empty())
        {
            return Err(line.error_at(outside, "this lies outside the drawing's top border"));
        }
        if has_posts {
            self.add_posts(line, row, y)
        } else {
            self.add_cells(line, row, y)
        }
    }

    fn add_posts(&mut self, line: &Line<'_>, row: &str, y: usize) -> Result<()> {
        self.walls.resize((y + 1) * self.columns, 0);
        for (at, mark) in row.char_indices() {
            match (at % self.pitch, mark) {
                (0, 'o' | 'O' | '+' | '.') | (1.., ' ' | '*') => {}
                (0, ' ' | '-' | '|') if at > 0 => {}
                (0, _) => return Err(line.stray(&row[at..], "a post, o or +")),
                (_, '-') => {
                    let below = y * self.columns + at / self.pitch;
                    self.walls[below] |= NORTH;
                    if let Some(above) = below.checked_sub(self.columns) {
                        self.walls[above] |= SOUTH;
                    }
                }
                _ => return Err(line.stray(&row[at..], "- for a wall, or a space")),
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, line: &Line<'_>, row: &str, y: usize) -> Result<()> {
        let walls = &mut self.walls[y * self.columns..];
        for (at, mark) in row.char_indices() {
            let x = at / self.pitch;
            let cell = Cell::new(x as u16, y as u16);
            match (at % self.pitch, mark.to_ascii_uppercase()) {
                (_, ' ' | '*' | '.') => {}
                (0, '|') => {
                    for (x, side) in [(x, WEST), (x.wrapping_sub(1), EAST)] {
                        if let Some(walls) = walls.get_mut(x) {
                            *walls |= side;
                        }
                    }
                }
                (0, _) => return Err(line.stray(&row[at..], "| for a wall, or a space")),
                (_, 'S') if self.start.is_some() => {
                    return Err(line.error_at(&row[at..], "this is a second start"));
                }
                (_, 'S') => self.start = Some(cell),
                (_, 'G') => self.goals.push(cell),
                _ => return Err(line.stray(&row[at..], "S, G or a space inside a cell")),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_alike, assert_refused};

    #[test]
    fn untidy_drawings_read_as_tidy_ones() {
        assert_alike(
            "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
            &[
                "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+",
                "```\no---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n  0   1\n```\n",
                "Finals 1999\n\n  O---O---O \n\n  | s   * |\n  O---O   O\n  | g   * |  \n  O---O---O\nsolved in 3\n",
            ],
        );
    }

    #[test]
    fn faults_name_their_line_and_cell() {
        assert_refused(&[
            (
                "o---o   o\n|       |\no---o---o\n",
                "line 1: cell 1,0 has no north wall, which leaves the border open",
            ),
            (
                "o---o\n|\no   o\n|   |\no---o\n",
                "line 2: cell 0,1 has no east wall",
            ),
            (
                "o---o\n| ? |\no---o\n",
                "line 2, column 3: stray character '?'",
            ),
            (
                "o---o---o\n|    |  |\no---o---o\n",
                "line 2, column 6: stray character '|'",
            ),
            (
                "o---o\n|   |   |\no---o\n",
                "line 2, column 9: this lies outside",
            ),
            (
                "o---o\n|   |\n|   |\no---o\n",
                "line 3, column 1: stray character '|'; expected a post",
            ),
            (
                "o---o---o\n| S   S |\no---o---o\n",
                "line 2, column 7: this is a second start",
            ),
            (
                "o---o\n|   |\n",
                "line 2: the drawing ends without its bottom border",
            ),
        ]);
    }
}

//! Drawings: lines of posts and `---`, between lines of `|` and marks.

use anyhow::Result;
use hedgerow_core::Cell;

use super::TRAILS;
use crate::feedback::Feedback;
use crate::formats::marks::{Marks, is_mark};
use crate::formats::micromouse::{self, EAST, NORTH, SOUTH, WEST};
use crate::formats::original::{Layout, TextLayout};
use crate::formats::{Line, Lines, border, fields};
use crate::limits;
use crate::puzzle::{Coordinates, Fallback, Puzzle, slot};

const POSTS: [char; 3] = ['o', 'O', '+'];

/// Whether a trimmed line could be the top of a drawing.
pub fn is_border(text: &str) -> bool {
    text.starts_with(POSTS)
        && text.contains('-')
        && text.matches(POSTS).count() > 1
        && !fields::has_word(text)
}

pub fn read(
    mut lines: Lines,
    feedback: &dyn Feedback,
) -> Result<(Puzzle<'static>, Option<Layout>)> {
    let Some(top) = lines.next()? else {
        return Err(lines.error("the drawing is missing"));
    };
    let is_from_a_contest = !top.text.contains('+');
    let mut drawing = Drawing::begin(&top)?;
    // A row with a gap at each end may have no wall to tell it from a caption.
    let mut passed_over = None;
    while let Some(line) = lines.next()? {
        let unlabelled = without_labels(line.text);
        let line = Line {
            text: unlabelled.as_deref().unwrap_or(line.text),
            ..line
        };
        let text = line.text.trim_start();
        let has_walls = text.contains(['|', '-']) || text.starts_with(POSTS);
        let is_caption = !has_walls || fields::has_word(text) || text.starts_with('#');
        if !text.starts_with('|') && is_caption {
            passed_over = Some((line.text.to_owned(), line.number));
            continue;
        }
        let lacks_a_row = text.starts_with(POSTS) && !drawing.line_numbers.len().is_multiple_of(2);
        if let Some((text, number)) = passed_over.take().filter(|_| lacks_a_row) {
            drawing.add(&Line {
                text: &text,
                number,
                ..line
            })?;
        }
        drawing.add(&line)?;
    }
    let Drawing {
        indent,
        pitch,
        columns,
        line_numbers,
        walls,
        marks,
    } = drawing;
    if line_numbers.len() < 3 || line_numbers.len().is_multiple_of(2) {
        return Err(lines.error("the drawing ends without its bottom border"));
    }
    let grid = limits::square(columns as u64, line_numbers.len() as u64 / 2)?;
    let mut puzzle = border::of_walls(grid, |cell, side| {
        walls[slot(&grid, cell)] & micromouse::bit(side) != 0
    })?;
    match puzzle.openings[..] {
        [] if marks.are_among("SG") => {
            (puzzle.coordinates, puzzle.fallback) = (Coordinates::BOTTOM_LEFT, Fallback::Contest)
        }
        // In a contest's file, a lone gap is a slip of the keyboard.
        [gap] if is_from_a_contest => {
            let below_top = [0, 1, 2, 1][gap.side];
            let fault =
                micromouse::missing_wall(grid, gap.cell, gap.direction(), micromouse::OPEN_BORDER);
            return Err(lines.error_on(
                line_numbers[2 * usize::from(gap.cell.y()) + below_top],
                fault,
            ));
        }
        _ => {}
    }
    marks.apply(&mut puzzle, lines.name(), feedback);
    let layout = TextLayout {
        lines: line_numbers.into_iter().skip(1).step_by(2).collect(),
        first: indent + pitch / 2,
        step: pitch,
        trail: '*',
        lettered: puzzle.ends().collect(),
    };
    Ok((puzzle, Some(Layout::Text(layout))))
}

/// A row with blanks for words such as `Start ->` beside its gaps, if it has any.
fn without_labels(text: &str) -> Option<String> {
    const LABELS: [&str; 10] = [
        "start", "entrance", "entry", "finish", "exit", "goal", "end", "-->", "->", "<-",
    ];
    let mut row = (text.contains('|') && (text.contains('-') || fields::has_word(text)))
        .then(|| text.to_owned())?;
    for label in LABELS {
        if let Some(at) = row.to_ascii_lowercase().find(label) {
            row.replace_range(at..at + label.len(), &" ".repeat(label.len()));
        }
    }
    Some(row).filter(|row| !fields::has_word(row))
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
    marks: Marks,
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
            marks: Marks::default(),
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
        let past_the_border = row.char_indices().nth(self.columns * self.pitch + 1);
        let beyond = past_the_border.map_or("", |(at, _)| &row[at..]);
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
                (1.., _) if TRAILS.contains(mark) && mark.is_ascii() && mark != '.' => {}
                (0, _) => return Err(line.stray(&row[at..], "a post, o or +")),
                (_, '-') => {
                    let below = y * self.columns + at / self.pitch;
                    self.walls[below] |= NORTH;
                    if let Some(above) = below.checked_sub(self.columns) {
                        self.walls[above] |= SOUTH;
                    }
                }
                // A letter in a gap belongs to the cell behind it.
                _ if is_mark(mark.to_ascii_uppercase()) => {
                    self.marks.add(
                        mark,
                        Cell::new((at / self.pitch) as u16, y.saturating_sub(1) as u16),
                        line.number,
                    );
                }
                _ => return Err(line.stray(&row[at..], "- for a wall, or a space")),
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, line: &Line<'_>, row: &str, y: usize) -> Result<()> {
        let walls = &mut self.walls[y * self.columns..];
        for (nth, (at, mark)) in row.char_indices().enumerate() {
            let x = nth / self.pitch;
            let cell = Cell::new(x.min(self.columns - 1) as u16, y as u16);
            match (nth % self.pitch, mark.to_ascii_uppercase()) {
                (_, mark) if mark == ' ' || TRAILS.contains(mark) => {}
                (0, '|') => {
                    for (x, side) in [(x, WEST), (x.wrapping_sub(1), EAST)] {
                        if let Some(walls) = walls.get_mut(x) {
                            *walls |= side;
                        }
                    }
                }
                (0, mark) if !(is_mark(mark) && x.is_multiple_of(self.columns)) => {
                    return Err(line.stray(&row[at..], "| for a wall, or a space"));
                }
                (_, 'S') if self.marks.has('S') => {
                    return Err(line.error_at(&row[at..], "this is a second start"));
                }
                (_, mark) if is_mark(mark) => self.marks.add(mark, cell, line.number),
                _ => {
                    return Err(line.stray(
                        &row[at..],
                        "a letter such as S or G, or a space, inside a cell",
                    ));
                }
            }
        }
        Ok(())
    }
}

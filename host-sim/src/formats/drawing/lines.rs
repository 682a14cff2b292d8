//! Drawings in `+---+`, in a contest's `o---o`, or in Unicode's box characters.

use anyhow::Result;
use hedgerow_core::{Cell, Direction, Graph, Square};

use super::{Ruling, gather, place_marks};
use crate::fields;
use crate::formats::original::{Layout, TextLayout};
use crate::formats::reading::Reading;
use crate::formats::symbols::{DASHES, FLOORS, SOLIDS, TRAILS};
use crate::formats::table::{Row, Table};
use crate::formats::{Text, cell_walls};
use crate::limits;
use crate::puzzle::openings::CLOCKWISE;
use crate::puzzle::{Coordinates, Fallback, Puzzle, border};

const CONTEST_SIZES: [Square; 2] = [Square::of::<16, 16>(), Square::of::<32, 32>()];

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const UPRIGHT: u8 = UP | DOWN;
const LEVEL: u8 = LEFT | RIGHT;
const POST: u8 = UPRIGHT | LEVEL;

/// The characters with each set of arms, from 1, and then a bare post.
const GLYPHS: [&str; 16] = [
    "╵╹",
    "╶╺",
    "└┕┖┗╘╙╚╰",
    "╷╻",
    "|│┃║┆┇┊┋╎╏╽╿",
    "┌┍┎┏╒╓╔╭",
    "├┝┞┟┠┡┢┣╞╟╠",
    "╴╸",
    "┘┙┚┛╛╜╝╯",
    "-─━═┄┅┈┉╌╍╼╾",
    "┴┵┶┷┸┹┺┻╧╨╩",
    "┐┑┒┓╕╖╗╮",
    "┤┥┦┧┨┩┪┫╡╢╣",
    "┬┭┮┯┰┱┲┳╤╥╦",
    "+┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬",
    ":",
];

fn arms(glyph: char) -> u8 {
    match glyph {
        '|' => UPRIGHT,
        '-' => LEVEL,
        '+' => POST,
        ':' | '─'..='╿' => (1..)
            .zip(GLYPHS)
            .find(|(_, glyphs)| glyphs.contains(glyph))
            .map_or(0, |(arms, _)| arms),
        _ => 0,
    }
}

/// The arms of each character. On a line that begins with one, `o` is a post.
fn glyphs(text: &str) -> Vec<u8> {
    let has_round_posts = text.trim_start().starts_with(['o', 'O']);
    let arms = |glyph| {
        if has_round_posts && matches!(glyph, 'o' | 'O') {
            POST
        } else {
            arms(glyph)
        }
    };
    text.trim_end().chars().map(arms).collect()
}

/// Whether a line has more than upright walls.
fn is_level(glyphs: &[u8]) -> bool {
    glyphs.iter().any(|&arms| arms != 0 && arms != UPRIGHT)
}

/// Whether a line has only the two posts that mark the corners of a mask's frame.
fn has_only_corners(text: &str) -> bool {
    text.split_whitespace().eq(["+", "+"])
}

/// Drops the empty lines. Between two lines of posts, one is a row with a gap at each end, and
/// next to the corners of a frame they are the rows that a mask leaves out.
fn without_empty_lines(all: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let (mut rows, mut empty) = (Vec::<Row<'_>>::new(), Vec::new());
    let has_posts = |row: &Row<'_>| row.cells.is_ascii() && is_level(&glyphs(&row.cells));
    for mut row in all {
        if fields::is_blank(&row.cells) {
            row.cells = "".into();
            empty.push(row);
            continue;
        }
        if let Some(above) = rows
            .last()
            .filter(|above| has_posts(above) && has_posts(&row))
        {
            let is_margin = has_only_corners(&above.cells) || has_only_corners(&row.cells);
            empty.truncate(if is_margin { usize::MAX } else { 1 });
            rows.append(&mut empty);
        }
        empty.clear();
        rows.push(row);
    }
    rows
}

fn is_row(text: &str) -> bool {
    let is_caption = fields::has_word(text)
        || text
            .trim_start()
            .starts_with(|c: char| c == '#' || c.is_ascii_digit());
    text.trim_start().starts_with(['|', '│', '║'])
        || (!is_caption && glyphs(text).iter().any(|&arms| arms > 0))
}

/// Whether a line could be the first: it has two posts or corners, or one and a wall.
pub fn is_top(text: &str) -> bool {
    let glyphs = glyphs(text);
    let corners = glyphs
        .iter()
        .filter(|&&arms| arms & DOWN > 0 && arms != UPRIGHT)
        .count();
    is_row(text)
        && !text.contains(|glyph| SOLIDS.contains(glyph))
        && corners + usize::from(glyphs.contains(&LEVEL)) > 1
}

/// A drawing's characters, and the lattice that its walls lie on.
pub struct Drawing<'a> {
    table: Table<'a>,
    glyphs: Vec<Vec<u8>>,
    across: Ruling,
    is_ascii: bool,
}

impl<'a> Drawing<'a> {
    /// The drawing that `text` begins with; `None` if its lines lie on no lattice, and so are tiles.
    pub fn find(text: Text<'a>) -> Result<Option<Self>> {
        let is_a_line = |line: &str| {
            !fields::has_word(line)
                && line.contains(['|', '-', '│', '─', '━', '┃', '═', '║', '┐', '┘', '┓', '┛'])
        };
        let filled = text.lines().filter(|line| !fields::is_blank(line.text));
        if !filled.take(8).any(|line| is_a_line(line.text)) {
            return Ok(None);
        }
        let mut table = gather(text, is_row)?;
        table.rows = without_empty_lines(table.rows);
        let glyphs: Vec<Vec<u8>> = table.rows.iter().map(|row| glyphs(&row.cells)).collect();
        let is_ascii = table.rows[0].cells.is_ascii();
        let has_blocks = |row: &&Row<'_>| row.cells.contains(['#', '█']);
        if 2 * table.rows.iter().filter(has_blocks).count() + 2 > table.rows.len().max(4) {
            return Ok(None);
        }

        // A column with one upright in it may be a slip, so it counts only where there are no posts.
        let mut uprights = vec![0; table.width];
        for (x, &arms) in glyphs.iter().flat_map(|row| row.iter().enumerate()) {
            uprights[x] += usize::from(arms != 0 && arms != LEVEL);
        }
        let columns = |least| Ruling::through((0..table.width).filter(|&x| uprights[x] >= least));
        let posts = Ruling::through((0..glyphs[0].len()).filter(|&x| glyphs[0][x] == POST));
        let has_every_post = |ruling: &Ruling| {
            let rows = glyphs.iter().filter(|row| row.contains(&POST));
            rows.clone().count() > 1
                && 4 * rows.clone().flatten().filter(|&&arms| arms == POST).count()
                    >= 3 * rows.count() * (ruling.cells + 1)
        };
        let spans_all = |top: &Ruling| {
            table.width <= top.wall(top.cells) + 2 * top.pitch
                && uprights[..top.first].iter().all(|&count| count < 2)
        };
        let mut strong = [posts.filter(spans_all), columns(2)].into_iter().flatten();
        let is_slip = |ruling: &Ruling| {
            10 * (0..table.width)
                .filter(|&x| !ruling.has_wall_at(x))
                .map(|x| uprights[x])
                .sum::<usize>()
                <= uprights.iter().sum::<usize>() + 4
        };
        let is_strong = |ruling: &Ruling| {
            is_ascii && has_every_post(ruling) && (is_slip(ruling) || ruling.cells > 2)
        };
        let across = strong.find(is_strong).or(columns(1));
        let levels = glyphs.iter().filter(|row| is_level(row)).count();
        let is_lattice = |across: &Ruling| {
            !is_ascii
                || across.pitch > 2
                || (across.pitch == 2 && 2 * levels <= table.rows.len() + 2)
        };
        // Rows that run past a line of posts are damaged, and no tiles.
        let outrun = posts.filter(|top| !spans_all(top) && top.pitch > 1 && top.cells > 2);
        Ok(across.filter(is_lattice).or(outrun).map(|across| Self {
            table,
            glyphs,
            across,
            is_ascii,
        }))
    }

    pub fn table(&self) -> &Table<'a> {
        &self.table
    }

    fn has(&self, x: usize, y: usize, arm: u8) -> bool {
        self.glyphs[y].get(x).is_some_and(|arms| arms & arm > 0)
    }

    fn has_round_posts(&self) -> bool {
        self.is_ascii && !self.table.rows[0].cells.contains('+')
    }

    fn is_level(&self, y: usize) -> bool {
        is_level(&self.glyphs[y])
    }

    /// The lines on which level walls lie.
    fn down(&self) -> Result<Ruling> {
        let (last, levels) = (self.glyphs.len() - 1, || {
            (0..self.glyphs.len()).filter(|&y| self.is_level(y))
        });
        let down = Ruling::through(levels()).filter(|_| self.is_level(last));
        let down = down.ok_or_else(|| {
            self.table
                .error(last, "the drawing ends without its bottom border")
        })?;
        // A plus has all four arms, so it shows a wall only with a line beside it.
        if self.is_ascii && down.pitch == 1 {
            let pitch = levels().nth(1).unwrap_or(2).max(2);
            let y = (0..=last)
                .find(|&y| self.is_level(y) != (y % pitch == 0))
                .unwrap_or(last);
            return Err(self
                .table
                .error(y, "a line of the drawing is missing or doubled here"));
        }
        Ok(down)
    }

    fn has_wall(&self, down: Ruling, cell: Cell, side: Direction) -> bool {
        let x = self
            .across
            .wall(usize::from(cell.x()) + usize::from(side == Direction::East));
        let y = down.wall(usize::from(cell.y()) + usize::from(side == Direction::South));
        let pitch = self.across.pitch;
        match side {
            Direction::North | Direction::South if self.is_ascii => {
                (1..pitch).any(|step| self.has(x + step, y, LEVEL))
            }
            Direction::North | Direction::South if pitch > 1 => self.has(x + pitch / 2, y, LEVEL),
            Direction::North | Direction::South => {
                self.has(x, y, RIGHT) && self.has(x + 1, y, LEFT)
            }
            _ if down.pitch > 1 => self.has(x, y + down.pitch / 2, UPRIGHT),
            _ => self.has(x, y, DOWN) && self.has(x, y + 1, UP),
        }
    }

    /// Each symbol that is no wall, with its cell and line. A wall off the lattice is an error.
    fn marks(&self, down: Ruling) -> Result<Vec<(char, Cell, usize)>> {
        let (mut marks, across) = (Vec::new(), self.across);
        for (y, row) in self.table.rows.iter().enumerate() {
            for (x, glyph) in row
                .cells
                .trim_end()
                .chars()
                .enumerate()
                .filter(|&(_, glyph)| glyph != ' ')
            {
                let (arms, symbol) = (self.glyphs[y][x], glyph.to_ascii_uppercase());
                let is_inside = (across.first..=across.wall(across.cells)).contains(&x);
                let is_on_a_wall = across.has_inner_wall_at(x) || down.has_inner_wall_at(y);
                let fault = match arms {
                    0 if FLOORS.contains(symbol) && symbol != '_'
                        || TRAILS.contains(symbol) && symbol != 'O' =>
                    {
                        continue;
                    }
                    0 if (symbol.is_alphanumeric()
                        || "@$".contains(symbol)
                        || !(symbol.is_ascii() || DASHES.contains(symbol)))
                        && !(is_on_a_wall && self.is_ascii)
                        && !SOLIDS.contains(symbol) =>
                    {
                        // A letter in a gap belongs to the cell behind it.
                        marks.push((
                            symbol,
                            Cell::new(
                                across.cell(x),
                                down.cell(y.saturating_sub(usize::from(down.pitch > 1))),
                            ),
                            row.line,
                        ));
                        continue;
                    }
                    1.. if !is_inside => "this lies outside the drawing's top border".into(),
                    LEVEL => continue,
                    1.. if across.has_wall_at(x) => continue,
                    _ => format!(
                        "stray character {glyph:?}; expected a wall in line with the others, a letter such as S or G, or a space"
                    ),
                };
                return Err(self.table.error_at(x, y, fault));
            }
            let reaches_past = |near: usize| {
                self.glyphs.get(near).is_some_and(|near| {
                    near.iter()
                        .skip(self.glyphs[y].len())
                        .any(|&arms| arms == UPRIGHT)
                })
            };
            if self.is_ascii
                && self.glyphs[y].contains(&POST)
                && (reaches_past(y.wrapping_sub(1)) || reaches_past(y + 1))
            {
                return Err(self
                    .table
                    .error(y, "this line ends before the walls beside it do"));
            }
            let is_shut = |y: usize| self.table.rows[y].cells.split_whitespace().count() == 1;
            if row.is_blank() && self.glyphs.len() > 3 && is_shut(y - 1) && is_shut(y + 1) {
                return Err(self
                    .table
                    .error(y + 1, "a second maze begins here; a file holds one"));
            }
        }
        Ok(marks)
    }

    /// A micromouse counts every drawing from the bottom. Any mask goes in `store`.
    pub fn read<'mask>(
        &self,
        is_for_a_mouse: bool,
        store: &'mask mut Vec<u8>,
    ) -> Result<Reading<'mask>> {
        let (down, across, text) = (self.down()?, self.across, self.table.text);
        let marks = self.marks(down)?;
        let frame = limits::square(across.cells as u64, down.cells as u64)?;
        let is_open = |cell, side: usize| !self.has_wall(down, cell, CLOCKWISE[side]);
        // A shaped maze leaves out the posts round it. Where only inner ones are left out, it has rooms.
        let has_post = |x: usize, y: usize| self.has(across.wall(x), down.wall(y), POST | 16);
        let has_posts = |cell: Cell| {
            [(0, 0), (0, 1), (1, 0), (1, 1)]
                .iter()
                .all(|(x, y)| has_post(usize::from(cell.x()) + x, usize::from(cell.y()) + y))
        };
        let whole = frame.into();
        let mut grid = whole;
        if self.is_ascii && frame.cells().any(has_posts) && !frame.cells().all(has_posts) {
            let shaped = border::cut_out(whole, has_posts, is_open, &[], false, store)?;
            let is_sealed =
                shaped.mask().is_some() && border::of_sides(shaped, is_open)?.openings.len() <= 2;
            if is_sealed && marks.iter().all(|mark| shaped.contains(mark.1)) {
                grid = shaped;
            }
        }
        let mut puzzle = border::of_sides(grid, is_open)?;
        place_marks(&mut puzzle, &marks, text);

        let has_round_posts = self.has_round_posts();
        let is_closed = puzzle.openings.is_empty()
            && grid.mask().is_none()
            && marks.iter().all(|mark| "SG".contains(mark.0));
        if is_for_a_mouse || (has_round_posts && (is_closed || puzzle.openings.len() == 1)) {
            puzzle.coordinates = Coordinates::BOTTOM_LEFT;
        }
        self.check_a_lone_gap(&puzzle, down)?;
        if is_closed
            && (is_for_a_mouse || has_round_posts || CONTEST_SIZES.contains(&frame))
            && !matches!(puzzle.fallback, Fallback::Unclear(_))
        {
            puzzle.fallback = Fallback::Contest;
        }
        let layout = (across.pitch.min(down.pitch) > 1).then(|| TextLayout {
            body: String::new(),
            lines: (0..down.cells)
                .map(|y| self.table.rows[down.wall(y) + down.pitch / 2].line)
                .collect(),
            first: across.first + across.pitch / 2,
            step: across.pitch,
            trail: '*',
            lettered: puzzle.ends().collect(),
        });
        Ok(Reading {
            layout: layout.map(Layout::Text),
            ..puzzle.into()
        })
    }

    /// A lone gap is a slip in a contest's file. So is one that a short line makes, unless it is an end.
    fn check_a_lone_gap(&self, puzzle: &Puzzle<'_>, down: Ruling) -> Result<()> {
        let [gap] = puzzle.openings[..] else {
            return Ok(());
        };
        let is_an_end = puzzle.ends().any(|end| end == gap.cell) || puzzle.ends().count() == 1;
        let y = down.wall(gap.cell.y().into())
            + [0, down.pitch / 2, down.pitch, down.pitch / 2][gap.side];
        if self.has_round_posts() {
            return Err(self.table.error(y, cell_walls::open_border(puzzle, gap)));
        }
        if gap.direction() == Direction::East
            && !is_an_end
            && self.table.rows[y].cells.chars().count() <= self.across.wall(self.across.cells)
            && puzzle.has_ends()
        {
            return Err(self
                .table
                .error(y, "this line ends before the drawing's right wall"));
        }
        Ok(())
    }
}

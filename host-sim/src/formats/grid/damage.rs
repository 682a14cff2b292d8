//! Rows of a grid that have lost or gained something.

use anyhow::Result;
use hedgerow_core::{Cell, Graph};

use super::canvas::Canvas;
use super::legend::Legend;
use crate::formats::sheet::BAD_CELL;
use crate::formats::table::{Form, commonest};
use crate::puzzle::{Fallback, Puzzle};

/// Refuses a row that does not fit the others.
pub fn check(canvas: &Canvas<'_>, legend: &Legend, puzzle: &Puzzle<'_>) -> Result<()> {
    if let Some(tile) = canvas
        .tiles(|symbol| symbol == BAD_CELL || symbol == '\t')
        .next()
    {
        return Err(canvas.error_at(tile, match canvas.table.form {
            _ if canvas.at(tile) == '\t' => "a tab's width is unclear: use spaces",
            Form::Verbatim => "this character cannot be read: save the file as UTF-8",
            Form::Separated => "expected 0, 1 or one character in this cell; write the ends as S and G",
            Form::Array => "expected 0, 1 or one character for each tile; in a string, a backslash is written \\\\",
        }));
    }
    let rows = 0..canvas.frame.rows();
    let lengths: Vec<usize> = rows.clone().map(|y| canvas.length(y)).collect();
    let usual = commonest(lengths.iter().map(|&length| (length, 1))).unwrap_or(0);
    let length = |y: u16| lengths.get(usize::from(y)).copied();
    let odd_one = if legend.has_spaces {
        let is_wall =
            |x: usize, y| x < usual && legend.walls.contains(canvas.at(Cell::new(x as u16, y)));
        let is_walled = |y| length(y) == Some(usual) && is_wall(usual.wrapping_sub(1), y);
        let has_wall = 2 * rows.clone().filter(|&y| is_walled(y)).count() > rows.len()
            && has_top(canvas, legend, usual);
        // Several in a row are the maze's shape, and so is a row that is shorter at both ends.
        let is_alone = |y: u16| {
            [y.wrapping_sub(1), y + 1]
                .iter()
                .all(|&near| length(near).is_none() || is_walled(near))
        };
        let is_edge = |y: u16| y == 0 || y + 1 == rows.end;
        let is_shaped = |y| is_edge(y) && canvas.at(Cell::new(0, y)) == ' ';
        let has_mark = |y| {
            puzzle.ends().any(|end| {
                end.y() == y && usize::from(end.x()) + 2 >= usual || end.y() == y && is_edge(y)
            })
        };
        let is_exit = |y| {
            length(y) < Some(usual)
                && !is_edge(y)
                && !is_wall(usual.wrapping_sub(2), y)
                && lacks_an_end(puzzle, y, usual)
        };
        let is_padded = |y: u16| {
            canvas.table.rows[canvas.rows[usize::from(y)]]
                .cells
                .chars()
                .count()
                == canvas.table.width
                && length(y) < Some(usual)
        };
        let is_odd = |&y: &u16| {
            length(y) != Some(usual)
                && is_alone(y)
                && !(is_shaped(y) || is_padded(y) || has_mark(y) || is_exit(y))
        };
        rows.clone().find(is_odd).filter(|_| has_wall)
    } else {
        rows.clone().find(|&y| length(y) != Some(usual))
    };
    if let Some(y) = odd_one {
        let fault = format_args!(
            "this row has {} cells, but the others have {usual}",
            canvas.length(y)
        );
        return Err(canvas.table.text.error_on(canvas.line(y), fault));
    }
    match canvas.tiles(|symbol| symbol == ' ').next() {
        Some(tile) if !legend.has_spaces => {
            Err(canvas.error_at(tile, "a cell is empty: write a wall or floor here"))
        }
        _ => Ok(()),
    }
}

/// Whether a wall runs along the top or the bottom.
fn has_top(canvas: &Canvas<'_>, legend: &Legend, width: usize) -> bool {
    let walls = |y| {
        (0..canvas.frame.columns())
            .filter(|&x| legend.walls.contains(canvas.at(Cell::new(x, y))))
            .count()
    };
    [0, canvas.frame.rows() - 1]
        .into_iter()
        .any(|y| 3 * walls(y) >= 2 * width)
}

/// Whether the maze has just one end besides a gap at the right of row `y`. Editors strip the
/// spaces that lead to such a gap, so that is the only short row that the file bears out.
fn lacks_an_end(puzzle: &Puzzle<'_>, y: u16, width: usize) -> bool {
    let Fallback::Gaps(gaps) = &puzzle.fallback else {
        return !puzzle.has_ends();
    };
    let is_near = |a: Cell, b: Cell| a.x().abs_diff(b.x()) + a.y().abs_diff(b.y()) <= 1;
    let is_this = |gap: Cell| gap.y() == y && usize::from(gap.x()) + 1 >= width;
    let others = gaps
        .iter()
        .filter(|&&gap| !is_this(gap) && !puzzle.ends().take(2).any(|end| is_near(end, gap)));
    others.count() + puzzle.ends().take(2).count() == 1
}

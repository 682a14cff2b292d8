//! Masks: a shape drawn as text or as a picture, and the cells of a grid that it keeps.

mod join;
mod picture;
mod text;

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use hedgerow_core::{
    AnyGrid, Cell, Graph, Grid, GridKind, Spot, Square, flood_fill, label_regions,
};

use crate::feedback::Feedback;
use crate::formats::Lines;
use crate::limits::buffer;
use crate::pixels;
use crate::puzzle::{keep_only, search_words, slot};

/// The most that a grid may lose of a whole shape, where its cells are too coarse for the tips.
const MOST_STRANDED_PERCENT: usize = 10;

#[derive(Debug, PartialEq, Eq)]
pub struct Mask {
    frame: Square,
    /// Row by row: whether there is a cell.
    kept: Vec<bool>,
    /// For text, the line of the first row.
    first_line: Option<usize>,
}

impl Mask {
    pub fn read(name: &str, mut file: impl Read + 'static) -> Result<Self> {
        let mut head = Vec::new();
        file.by_ref()
            .take(32)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        if !pixels::is_picture(&head) {
            return text::read(Lines::new(name, Cursor::new(head).chain(file)));
        }
        file.take(pixels::MOST_BYTES)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        picture::read(&head).with_context(|| name.to_owned())
    }

    /// The mask that keeps what this one leaves out.
    pub fn inverted(mut self) -> Self {
        self.kept.iter_mut().for_each(|is_kept| *is_kept ^= true);
        self
    }

    /// The columns and rows of a grid for this mask: its own size, or else its proportions.
    pub fn size_for(&self, kind: GridKind, columns: Option<u32>, rows: Option<u32>) -> [u64; 2] {
        let (width, height) = (f64::from(self.columns()), f64::from(self.rows()));
        let geometry = kind.geometry();
        // Seeds depend on the size, so this uses the true √3 and not the core's rounded rows.
        let rows_per_cell = if geometry.is_staggered {
            2.0 / 3_f64.sqrt()
        } else {
            1.0
        };
        let rows_per_column =
            height / width * (rows_per_cell * f64::from(geometry.step.x) / f64::from(Spot::CELL));
        let size = match (columns.map(f64::from), rows.map(f64::from)) {
            (Some(columns), Some(rows)) => [columns, rows],
            (_, None) if geometry.is_round => [width, width.min(height) / 2.0],
            (Some(columns), None) => [columns, columns * rows_per_column],
            (None, Some(rows)) => [rows / rows_per_column, rows],
            (None, None) => [width, height],
        };
        size.map(|length| (length.round() as u64).max(1))
    }

    /// `grid` cut to this shape, stretched over it, in one piece.
    pub fn cut<'a>(
        &self,
        grid: AnyGrid<'_>,
        joins_pieces: bool,
        store: &'a mut Vec<u8>,
        feedback: &dyn Feedback,
    ) -> Result<AnyGrid<'a>> {
        let kept = grid
            .cells()
            .filter(|&cell| self.contains(self.under(grid, cell)));
        if kept.clone().next().is_none() {
            bail!("the mask leaves no cells; --invert-mask keeps its other part");
        }
        let mut sampled = Vec::new();
        let pieces = keep_only(grid, kept, &mut sampled)?;
        if joins_pieces {
            return keep_only(grid, join::join(pieces, grid)?.into_iter(), store);
        }
        let mut scratch = buffer(search_words(&grid))?;
        let anchor = in_largest_piece(&pieces, &mut scratch)?;
        let main = flood_fill(&pieces, anchor, &mut scratch)?;
        let stranded: Vec<Cell> = pieces
            .cells()
            .filter(|&cell| !main.contains(cell))
            .collect();
        if !stranded.is_empty() {
            self.excuse(&stranded, anchor, pieces, feedback)?;
        }
        keep_only(grid, main.cells(), store)
    }

    /// Lets a few `stranded` cells go, if the drawing itself joins them to `anchor`.
    fn excuse(
        &self,
        stranded: &[Cell],
        anchor: Cell,
        grid: AnyGrid<'_>,
        feedback: &dyn Feedback,
    ) -> Result<()> {
        let apart = |cell| {
            let [here, there] = [cell, anchor].map(|cell| self.locate(grid, cell));
            format!("cell {cell} ({here}) cannot be joined to cell {anchor} ({there})")
        };
        let mut scratch = buffer(search_words(self))?;
        let drawn = flood_fill(self, self.under(grid, anchor), &mut scratch)?;
        if let Some(&cell) = stranded
            .iter()
            .find(|&&cell| !drawn.contains(self.under(grid, cell)))
        {
            bail!(
                "the mask is in separate pieces: {}; --join-mask bridges them; for a dark shape on white, give --invert-mask",
                apart(cell)
            );
        }
        if stranded.len() * 100 > grid.cells().count() * MOST_STRANDED_PERCENT {
            bail!(
                "the mask needs a finer grid: {}; give more columns or rows, or --join-mask; for a dark shape on white, give --invert-mask",
                apart(stranded[0])
            );
        }
        feedback.note(&format_args!(
            "the mask is too thin in places for this grid; cells left out: {}",
            stranded.len()
        ));
        Ok(())
    }

    /// The character or pixel that decides `cell`.
    fn under(&self, grid: AnyGrid<'_>, cell: Cell) -> Cell {
        let (place, whole) = if grid.kind().geometry().is_round {
            let (center, extent) = (grid.center(cell), grid.extent());
            ([center.x, center.y], [extent.x, extent.y])
        } else {
            (
                [cell.x(), cell.y()].map(|at| 2 * i32::from(at) + 1),
                [grid.columns(), grid.rows()].map(|n| 2 * i32::from(n)),
            )
        };
        let sides = [self.columns(), self.rows()].map(u64::from);
        let [x, y] =
            [0, 1].map(|axis| (place[axis] as u64 * sides[axis] / whole[axis] as u64) as u16);
        Cell::new(x, y)
    }

    /// Where in its file the mask decides `cell`.
    fn locate(&self, grid: AnyGrid<'_>, cell: Cell) -> String {
        let mark = self.under(grid, cell);
        match self.first_line {
            Some(first) => format!(
                "line {}, column {}",
                first + usize::from(mark.y()),
                mark.x() + 1
            ),
            None => format!("pixel {mark}"),
        }
    }
}

impl Graph for Mask {
    fn columns(&self) -> u16 {
        self.frame.columns()
    }

    fn rows(&self) -> u16 {
        self.frame.rows()
    }

    fn contains(&self, mark: Cell) -> bool {
        self.kept[slot(self, mark)]
    }
}

/// The first cell of the largest region.
fn in_largest_piece(grid: &AnyGrid<'_>, scratch: &mut [u32]) -> Result<Cell> {
    // Each region is finished before the next begins.
    let (mut current, mut first, mut size) = (None, Cell::default(), 0);
    let mut largest = (size, first);
    label_regions(grid, scratch, |cell, region| {
        if current.replace(region) != Some(region) {
            (first, size) = (cell, 0);
        }
        size += 1;
        if size > largest.0 {
            largest = (size, first);
        }
    })?;
    Ok(largest.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(file: impl Into<Vec<u8>>) -> Result<(u16, Vec<bool>)> {
        Mask::read("mask", Cursor::new(file.into())).map(|mask| (mask.columns(), mask.kept))
    }

    fn png(colour: ::png::ColorType, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, 2, 2);
        encoder.set_color(colour);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(samples)
            .unwrap();
        file
    }

    #[test]
    fn every_way_to_draw_a_shape_gives_it() {
        let texts = [
            "X.\n.X\n",
            "Two dots\n\nx.\r\n.\r\n\r\n",
            " #\n#",
            "#.\n.#",
            "Sheet,\n,\nX,.\n.,X",
            ";#\n#;",
            "\tX\nX\t",
            "\"X.\",,\n\".X\",,",
        ]
        .map(Vec::from);
        let pictures = [
            png(::png::ColorType::Grayscale, &[0, 255, 200, 90]),
            png(
                ::png::ColorType::Rgb,
                &[0, 0, 255, 255, 255, 0, 255, 255, 255, 0, 0, 0],
            ),
            png(
                ::png::ColorType::GrayscaleAlpha,
                &[255, 0, 0, 255, 0, 255, 0, 0],
            ),
            png(
                ::png::ColorType::GrayscaleAlpha,
                &[255, 255, 0, 255, 0, 255, 0, 0],
            ),
        ];
        for file in texts.into_iter().chain(pictures) {
            assert_eq!(
                kept(file.clone()).unwrap(),
                (2, vec![false, true, true, false]),
                "{file:?}"
            );
        }
    }

    #[test]
    fn an_unclear_drawing_is_refused() {
        for (file, expected) in [
            ("OX\n", "line 1, column 2: which mark"),
            ("..\n.1", "line 2, column 2: stray"),
            ("\tX\nXXXXX", "line 1: a tab's width is unclear"),
            ("\n", "no drawing"),
        ] {
            assert!(
                kept(file).unwrap_err().to_string().contains(expected),
                "{file:?}"
            );
        }
    }
}

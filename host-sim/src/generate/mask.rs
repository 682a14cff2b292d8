//! Masks: a shape drawn as text or as a PNG, and the cells of a grid that it keeps.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, GridKind};

use crate::limits::{self, MAX_PIXELS, buffer};
use crate::puzzle::keep_only;
use crate::read::{self, Lines, fields};

const PNG_MAGIC: &[u8] = b"\x89PNG";
const INKS: [char; 8] = ['X', '#', '@', '*', 'O', '█', '■', '+'];

#[derive(Debug, PartialEq, Eq)]
pub struct Mask {
    width: usize,
    /// Row by row: whether there is a cell.
    kept: Vec<bool>,
    /// For text, the line of the first row.
    first_line: Option<usize>,
}

impl Mask {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(&path.display().to_string(), read::open(path)?)
    }

    pub fn read(name: &str, mut file: impl Read + 'static) -> Result<Self> {
        let mut head = Vec::new();
        file.by_ref()
            .take(4)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        if head != PNG_MAGIC {
            return Self::from_text(Lines::new(name, Cursor::new(head).chain(file)));
        }
        file.take(8 * MAX_PIXELS)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        Self::from_png(&head).with_context(|| name.to_owned())
    }

    /// Dots are cells. In a drawing without dots, its one kind of ink is.
    fn from_text(mut lines: Lines) -> Result<Self> {
        let (mut rows, mut width, mut first_line) = (Vec::<Vec<u8>>::new(), 0, None);
        let (mut has_dots, mut ink, mut second_ink) = (false, None, None);
        while let Some(line) = lines.next()? {
            let text = line.text.trim_end();
            if first_line.is_none() && (text.is_empty() || fields::has_word(text)) {
                continue;
            }
            first_line.get_or_insert(line.number);
            let mut row = Vec::new();
            for (at, mark) in text.char_indices() {
                row.push(match mark.to_ascii_uppercase() {
                    ' ' | '\u{a0}' => b' ',
                    '.' => b'.',
                    mark if INKS.contains(&mark) => {
                        if *ink.get_or_insert(mark) != mark && second_ink.is_none() {
                            second_ink = Some(line.error_at(
                                &text[at..],
                                "which mark is a cell? Draw the cells as dots",
                            ));
                        }
                        b'#'
                    }
                    _ => {
                        return Err(
                            line.stray(&text[at..], ". for a cell, and X, # or a space for none")
                        );
                    }
                });
            }
            (has_dots, width) = (has_dots || row.contains(&b'.'), width.max(row.len()));
            rows.push(row);
            limits::square(width as u64, rows.len() as u64).map_err(|error| line.error(error))?;
        }
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        if rows.is_empty() {
            return Err(lines.error("the mask has no drawing"));
        }
        if let Some(error) = second_ink.filter(|_| !has_dots) {
            return Err(error);
        }
        let cell = if has_dots { b'.' } else { b'#' };
        let kept = rows
            .iter()
            .flat_map(|row| (0..width).map(move |x| row.get(x) == Some(&cell)))
            .collect();
        Ok(Self {
            width,
            kept,
            first_line,
        })
    }

    /// Light pixels are cells. In a picture with none, on a clear background, opaque pixels are.
    fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let (width, height) = decoder.read_header_info()?.size();
        ensure!(
            u64::from(width) * u64::from(height) <= MAX_PIXELS,
            "{width} by {height} is past the limit of {MAX_PIXELS} pixels"
        );
        let mut reader = decoder.read_info()?;
        let mut samples = buffer(
            reader
                .output_buffer_size()
                .context("the picture is too large")?,
        )?;
        let frame = reader.next_frame(&mut samples)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let shade = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => (
                (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10,
                alpha,
            ),
            [grey, alpha] => (grey.into(), alpha),
            _ => (pixel[0].into(), u8::MAX),
        };
        let shades = pixels
            .map(shade)
            .map(|(lightness, alpha)| (alpha >= 128).then_some(lightness >= 128));
        let is_silhouette = shades.clone().any(|shade| shade.is_none())
            && !shades.clone().any(|shade| shade == Some(true));
        let kept = shades
            .map(|shade| shade.is_some_and(|is_light| is_light || is_silhouette))
            .collect();
        Ok(Self {
            width: frame.width as usize,
            kept,
            first_line: None,
        })
    }

    fn height(&self) -> usize {
        self.kept.len() / self.width
    }

    /// The columns and rows of a grid for this mask: its own size, or else its proportions.
    pub fn size_for(&self, kind: GridKind, columns: Option<u32>, rows: Option<u32>) -> [u64; 2] {
        let (width, height) = (self.width as f64, self.height() as f64);
        let rows_per_column = height / width
            * match kind {
                GridKind::Hex => 2.0 / 3_f64.sqrt(),
                GridKind::Triangle => 1.0 / 3_f64.sqrt(),
                _ => 1.0,
            };
        let size = match (columns.map(f64::from), rows.map(f64::from)) {
            (Some(columns), Some(rows)) => [columns, rows],
            (_, None) if kind == GridKind::Polar => [width, width.min(height) / 2.0],
            (Some(columns), None) => [columns, columns * rows_per_column],
            (None, Some(rows)) => [rows / rows_per_column, rows],
            (None, None) => [width, height],
        };
        size.map(|length| (length.round() as u64).max(1))
    }

    /// `grid` cut to this shape, stretched over it.
    pub fn cut<'a>(
        &self,
        grid: AnyGrid<'_>,
        is_inverted: bool,
        store: &'a mut Vec<u8>,
    ) -> Result<AnyGrid<'a>> {
        let is_kept = |&cell: &Cell| {
            let [x, y] = self.under(grid, cell);
            self.kept[y * self.width + x] != is_inverted
        };
        if !grid.cells().any(|cell| is_kept(&cell)) {
            bail!("the mask leaves no cells; --invert-mask keeps its other part");
        }
        keep_only(grid, grid.cells().filter(is_kept), store)
    }

    /// The character or pixel that decides `cell`.
    fn under(&self, grid: AnyGrid<'_>, cell: Cell) -> [usize; 2] {
        let (place, whole) = if grid.kind() == GridKind::Polar {
            let (center, extent) = (grid.center(cell), grid.extent());
            ([center.x, center.y], [extent.x, extent.y])
        } else {
            (
                [cell.x(), cell.y()].map(|at| 2 * i32::from(at) + 1),
                [grid.columns(), grid.rows()].map(|n| 2 * i32::from(n)),
            )
        };
        let sides = [self.width, self.height()];
        [0, 1].map(|axis| (place[axis] as u64 * sides[axis] as u64 / whole[axis] as u64) as usize)
    }

    /// Where in its file the mask decides `cell`.
    pub fn locate(&self, grid: AnyGrid<'_>, cell: Cell) -> String {
        match (self.under(grid, cell), self.first_line) {
            ([x, y], Some(first)) => format!("line {}, column {}", first + y, x + 1),
            ([x, y], None) => format!("pixel {x},{y}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(file: impl Into<Vec<u8>>) -> Result<(usize, Vec<bool>)> {
        Mask::read("mask", Cursor::new(file.into())).map(|mask| (mask.width, mask.kept))
    }

    fn png(colour: png::ColorType, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 2);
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
        let texts = ["X.\n.X\n", "Two dots\n\nx.\r\n.\r\n\r\n", " #\n#", "#.\n.#"].map(Vec::from);
        let pictures = [
            png(png::ColorType::Grayscale, &[0, 255, 200, 90]),
            png(
                png::ColorType::Rgb,
                &[0, 0, 255, 255, 255, 0, 255, 255, 255, 0, 0, 0],
            ),
            png(
                png::ColorType::GrayscaleAlpha,
                &[255, 0, 0, 255, 0, 255, 0, 0],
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
            ("\n", "no drawing"),
        ] {
            assert!(
                kept(file).unwrap_err().to_string().contains(expected),
                "{file:?}"
            );
        }
    }
}

//! Drawing a path on the picture that its maze came from.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::{Cell, Graph};

use super::ruling::Ruling;
use crate::formats::png;
use crate::picture::theme::{self, Colour};
use crate::puzzle::Opening;

/// Where a picture's cells lie, across and down.
pub struct PixelLayout(pub(super) [Ruling; 2]);

impl PixelLayout {
    /// Writes the picture in `file` with `path` on it, led out through any opening at its ends.
    pub fn write(
        &self,
        out: &mut dyn Write,
        file: &[u8],
        path: &[Cell],
        openings: &[Opening],
    ) -> Result<()> {
        let ((size, mut bytes), [across, down]) = (png::decode(file)?, self.0);
        let sides = [size.columns(), size.rows()].map(usize::from);
        let room = across.room().min(down.room());
        let middle = |cell: Cell| [across.middle(cell.x()), down.middle(cell.y())];
        let mut line = |from: [f64; 2], to: [f64; 2], share: f64, colour: Colour| {
            let ([_, red, green, blue], width) =
                (colour.to_be_bytes(), (room * share).round().max(1.0));
            let [columns, rows] = [0, 1].map(|axis| {
                let [low, high] = [
                    from[axis].min(to[axis]) - width / 2.0,
                    from[axis].max(to[axis]) + width / 2.0,
                ];
                let pixel = |place: f64| ((place + 0.5) as usize).min(sides[axis]);
                pixel(low)..pixel(high)
            });
            for y in rows {
                bytes.as_chunks_mut().0[y * sides[0]..][columns.clone()].fill([
                    red,
                    green,
                    blue,
                    u8::MAX,
                ]);
            }
        };
        for pair in path.windows(2) {
            let (from, to) = (middle(pair[0]), middle(pair[1]));
            // A diagonal is a row of small squares.
            let parts = if pair[0].direction_to(pair[1]).is_some() {
                1
            } else {
                room as u32 + 1
            };
            let part = |nth: u32| {
                [0, 1].map(|axis| {
                    from[axis] + (to[axis] - from[axis]) * f64::from(nth) / f64::from(parts)
                })
            };
            (0..parts).for_each(|nth| line(part(nth), part(nth + 1), 0.4, theme::PATH));
        }
        for (end, colour) in [(path.first(), theme::START), (path.last(), theme::GOAL)] {
            let Some(&end) = end else { continue };
            let at = middle(end);
            if let Some(opening) = openings.iter().find(|opening| opening.cell == end) {
                let [right, below] =
                    [[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]][opening.side];
                line(
                    at,
                    [at[0] + right * across.pitch, at[1] + below * down.pitch],
                    0.4,
                    theme::PATH,
                );
            }
            line(at, at, 0.7, colour);
        }
        png::encode(out, size.columns().into(), size.rows().into(), &bytes)
    }
}

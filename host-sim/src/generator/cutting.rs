//! The grid of an order that has a mask, a shape or a word.

use anyhow::{Context, Result, anyhow};
use hedgerow_core::difficulty::Level;
use hedgerow_core::{AnyGrid, Graph, Grid};

use super::settings::End;
use super::shape::{self, Joining, lettering};
use super::{Order, sizing};
use crate::feedback::{Feedback, Silent};
use crate::formats::mask::Mask;
use crate::limits;
use crate::picture::book::Font;

/// A shape with no level and no size is as large as one of this level.
const USUAL_LEVEL: Level = Level::of::<6>();

/// A grid, and the bits of the cells that are kept.
pub type Cut = (AnyGrid<'static>, Vec<u8>);

impl Order {
    /// The mask of `--shape` or `--text`, or that which was `read` for `--mask`.
    pub(super) fn mask(&self, read: Option<Mask>, font: &Font<'_>) -> Result<Option<Mask>> {
        let settings = &self.settings;
        let is_inverted = settings.invert_mask == Some(true);
        let mask = match (read, settings.shape, &settings.text) {
            (None, None, None) => return Ok(None),
            (Some(mask), None, None) => mask.into_shape(is_inverted),
            (None, ..) if is_inverted => {
                return Err(self.blame(
                    "invert-mask",
                    anyhow!("--invert-mask is for a --mask, and not for a --shape or a --text"),
                ));
            }
            (None, Some(shape), None) => shape.mask()?,
            (None, None, Some(text)) => {
                lettering::mask(text, font).map_err(|error| self.blame("text", error))?
            }
            _ => return Err(self.blame("", anyhow!("give only one of --mask, --shape and --text"))),
        };
        let is_framed = settings.mask.is_none() || self.picks_mask_size();
        let is_round = settings.grid.unwrap_or_default().geometry().is_round;
        Ok(Some(if is_framed {
            mask.framed(is_round)?
        } else {
            mask
        }))
    }

    /// Whether the size is ours to pick. An end at X,Y counts in the cells of a file's own size.
    pub(super) fn picks_mask_size(&self) -> bool {
        let settings = &self.settings;
        let has_places = [settings.start, settings.goal]
            .iter()
            .any(|end| matches!(end, Some(End::At(_))));
        let has_level = settings.level.is_some() || settings.difficulty.is_some();
        settings.columns.or(settings.rows).is_none()
            && (settings.mask.is_none() || (has_level && !has_places))
    }

    pub(super) fn cut(
        &self,
        mask: &Mask,
        level: Option<Level>,
        feedback: &dyn Feedback,
    ) -> Result<Cut> {
        let settings = &self.settings;
        let kind = settings.grid.unwrap_or_default();
        let sized = |columns, rows| {
            let [columns, rows] = shape::size_for(mask, kind, columns, rows);
            limits::grid(kind, columns, rows).map_err(|error| self.blame("rows", error))
        };
        let cut = |grid, feedback| -> Result<Cut> {
            let mut bits = Vec::new();
            let result = shape::cut(mask, grid, self.joining(), &mut bits, feedback).map(drop);
            match &settings.mask {
                Some(name) => result.with_context(|| name.display().to_string())?,
                None => result.map_err(|_| {
                    self.blame("rows", anyhow!("this shape needs more columns or rows"))
                })?,
            }
            Ok((grid, bits))
        };
        if !self.picks_mask_size() {
            return cut(sized(settings.columns, settings.rows)?, feedback);
        }
        let mask_rows = u32::from(mask.rows()) / if kind.geometry().is_round { 2 } else { 1 };
        let cells_at = |level| sizing::cells(level, settings.floors.unwrap_or(1));
        let (mut rows, cells) = match settings.text {
            Some(_) => (
                (f64::from(mask_rows) / lettering::PIXELS_PER_ROW).round() as u32,
                level.map_or(0, cells_at),
            ),
            None => (1, cells_at(level.unwrap_or(USUAL_LEVEL))),
        };
        // A shape with thin parts needs a finer grid than its level does, but never one finer than its own.
        loop {
            let grid = sized(None, Some(rows.max(1)))?;
            let is_finest = rows >= mask_rows && grid.cell_count() as usize >= 20 * cells;
            if shape::cells_under(mask, &grid).count() * 20 >= cells * 19 || is_finest {
                match cut(grid, &Silent) {
                    Err(_) if rows < mask_rows => {}
                    result => return result,
                }
            }
            rows += 1 + rows / 32;
        }
    }

    fn joining(&self) -> Option<Joining> {
        let pieces = (self.settings.join_mask == Some(true)).then_some(Joining::Pieces);
        self.settings
            .text
            .as_ref()
            .map(|_| Joining::Letters)
            .or(pieces)
    }
}

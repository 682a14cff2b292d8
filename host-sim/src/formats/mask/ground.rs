//! Telling a mask's shape from the ground round it.

use anyhow::Result;
use hedgerow_core::{Cell, Graph, label_regions};

use super::Mask;
use crate::limits::buffer;
use crate::puzzle::{search_words, slot, slots};

/// A smaller picture has a cell for each pixel, and its lines are meant as walls.
const LEAST_DRAWING: u16 = 64;

fn rim(mask: &Mask) -> impl Iterator<Item = Cell> + Clone + use<> {
    let (right, bottom) = (mask.columns() - 1, mask.rows() - 1);
    let across = (0..=right).flat_map(move |x| [(x, 0), (x, bottom)]);
    let down = (0..=bottom).flat_map(move |y| [(0, y), (right, y)]);
    across.chain(down).map(Cell::from)
}

/// Whether what the mask keeps is the ground round a shape. The corners decide, or else the rim.
pub fn is_kept(mask: &Mask) -> bool {
    let (right, bottom) = (mask.columns() - 1, mask.rows() - 1);
    let is_kept = |&mark: &Cell| mask.contains(mark);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Cell::from);
    match corners.into_iter().filter(is_kept).count() {
        2 => 2 * rim(mask).filter(is_kept).count() > rim(mask).count(),
        kept => kept > 2,
    }
}

/// For each pixel, whether it is ink or lies within ink, if the mask is a picture in thin lines.
pub fn inside_lines(mask: &Mask) -> Result<Option<Vec<bool>>> {
    let is_picture = mask.first_line.is_none() && mask.columns().max(mask.rows()) >= LEAST_DRAWING;
    if !is_picture || !is_kept(mask) {
        return Ok(None);
    }
    // Each region is finished before the next begins, so only one is held.
    let (mut inside, mut region) = (vec![true; slots(mask)], Vec::new());
    let (right, bottom) = (mask.columns() - 1, mask.rows() - 1);
    let mut close = |region: &mut Vec<Cell>| {
        let is_on_the_rim =
            |mark: &Cell| [0, right].contains(&mark.x()) || [0, bottom].contains(&mark.y());
        let is_inside = !region.iter().any(is_on_the_rim);
        region
            .drain(..)
            .for_each(|mark| inside[slot(mask, mark)] = is_inside);
    };
    let mut current = None;
    label_regions(mask, &mut buffer(search_words(mask))?, |mark, label| {
        if current.replace(label) != Some(label) {
            close(&mut region);
        }
        region.push(mark);
    })?;
    close(&mut region);
    let ink = slots(mask) - mask.cells().count();
    let filled = inside.iter().filter(|&&is_inside| is_inside).count();
    Ok((filled > 3 * ink).then_some(inside))
}

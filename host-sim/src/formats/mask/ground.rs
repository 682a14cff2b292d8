//! Telling a mask's shape from the ground round it.

use hedgerow_core::{Cell, Graph};

use super::{LEAST_DRAWING, Mask};
use crate::scan::Bitmap;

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
pub fn inside_lines(mask: &Mask) -> Option<Vec<bool>> {
    let size = [mask.columns(), mask.rows()].map(usize::from);
    let side = size[0].max(size[1]);
    if mask.first_line.is_some() || side < LEAST_DRAWING {
        return None;
    }
    let keeps_ground = is_kept(mask);
    let ink = Bitmap::from_fn(size, |[x, y]| mask.kept[y * size[0] + x] != keeps_ground);
    // Lines that the mask keeps may be a ring or a word, so they must be thinner, and quite closed.
    let (reaches, thinness) = match keeps_ground {
        true => (&[0, side / 100, side / 30][..], 3),
        false => (&[0][..], 6),
    };
    // Closing a gap in the lines also blunts their corners, so the least that will do is taken.
    let fills = Vec::from_iter(reaches.iter().map(|&reach| ink.enclosed(reach)));
    let most = fills.last()?.count();
    let fill = fills.iter().find(|fill| 5 * fill.count() >= 4 * most)?;
    let pixels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| fill.has([x, y])));
    (fill.count() > thinness * ink.count()).then(|| pixels.collect())
}

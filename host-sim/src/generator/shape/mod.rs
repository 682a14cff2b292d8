//! Cutting a grid to the shape of a mask.

mod join;
pub mod lettering;
pub mod outlines;

use anyhow::{Result, bail};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, GridKind, flood_fill, label_regions};

use crate::feedback::Feedback;
use crate::formats::mask::{Mask, ground};
use crate::limits::buffer;
use crate::puzzle::{keep_only, search_words};

/// The most that a grid may lose of a whole shape, where its cells are too coarse for the tips.
const MOST_STRANDED_PERCENT: usize = 10;

/// What the separate pieces of a mask are, if they are to be bridged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    Pieces,
    Letters,
}

/// The columns and rows of a grid for a mask: its own size, or else its proportions.
pub fn size_for(mask: &Mask, kind: GridKind, columns: Option<u32>, rows: Option<u32>) -> [u64; 2] {
    let (width, height) = (f64::from(mask.columns()), f64::from(mask.rows()));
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

/// The cells of `grid` that a mask keeps, when it is stretched over it.
pub fn cells_under<'a>(
    mask: &'a Mask,
    grid: &'a AnyGrid<'_>,
) -> impl Iterator<Item = Cell> + Clone {
    grid.cells().filter(|&cell| keeps(mask, *grid, cell))
}

pub fn keeps(mask: &Mask, grid: AnyGrid<'_>, cell: Cell) -> bool {
    mask.contains(under(mask, grid, cell))
}

/// `grid` cut to a mask's shape, stretched over it, in one piece.
pub fn cut<'a>(
    mask: &Mask,
    grid: AnyGrid<'_>,
    joining: Option<Joining>,
    store: &'a mut Vec<u8>,
    feedback: &dyn Feedback,
) -> Result<AnyGrid<'a>> {
    let kept = cells_under(mask, &grid);
    if kept.clone().next().is_none() {
        bail!("the mask leaves no cells; --invert-mask keeps its other part");
    }
    let mut sampled = Vec::new();
    let pieces = keep_only(grid, kept, &mut sampled)?;
    if let Some(joining) = joining {
        return keep_only(grid, join::join(pieces, grid, joining)?.into_iter(), store);
    }
    let mut scratch = buffer(search_words(&grid))?;
    let anchor = in_largest_piece(&pieces, &mut scratch)?;
    let main = flood_fill(&pieces, anchor, &mut scratch)?;
    let stranded: Vec<Cell> = pieces
        .cells()
        .filter(|&cell| !main.contains(cell))
        .collect();
    if !stranded.is_empty() {
        excuse(mask, &stranded, anchor, pieces, feedback)?;
    }
    keep_only(grid, main.cells(), store)
}

/// Lets a few `stranded` cells go, if the drawing itself joins them to `anchor`.
fn excuse(
    mask: &Mask,
    stranded: &[Cell],
    anchor: Cell,
    grid: AnyGrid<'_>,
    feedback: &dyn Feedback,
) -> Result<()> {
    let apart = |cell| {
        let [here, there] = [cell, anchor].map(|cell| mask.locate(under(mask, grid, cell)));
        format!("cell {cell} ({here}) cannot be joined to cell {anchor} ({there})")
    };
    let silhouette = if ground::is_kept(mask) {
        "for a dark shape on white, give --invert-mask; or else "
    } else {
        ""
    };
    let mut scratch = buffer(search_words(mask))?;
    let drawn = flood_fill(mask, under(mask, grid, anchor), &mut scratch)?;
    if let Some(&cell) = stranded
        .iter()
        .find(|&&cell| !drawn.contains(under(mask, grid, cell)))
    {
        bail!(
            "the mask is in separate pieces: {}; {silhouette}--join-mask bridges them",
            apart(cell)
        );
    }
    if stranded.len() * 100 > grid.cells().count() * MOST_STRANDED_PERCENT {
        bail!(
            "the mask needs a finer grid: {}; {silhouette}give more columns or rows, or --join-mask",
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
fn under(mask: &Mask, grid: AnyGrid<'_>, cell: Cell) -> Cell {
    let (place, whole) = if grid.kind().geometry().is_round {
        let (center, extent) = (grid.center(cell), grid.extent());
        ([center.x, center.y], [extent.x, extent.y])
    } else {
        (
            [cell.x(), cell.y()].map(|at| 2 * i32::from(at) + 1),
            [grid.columns(), grid.rows()].map(|n| 2 * i32::from(n)),
        )
    };
    let sides = [mask.columns(), mask.rows()].map(u64::from);
    let [x, y] = [0, 1].map(|axis| (place[axis] as u64 * sides[axis] / whole[axis] as u64) as u16);
    Cell::new(x, y)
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

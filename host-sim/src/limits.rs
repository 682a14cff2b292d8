//! What is too large, checked before anything is allocated for it.

use std::fmt;

use anyhow::{Result, anyhow, bail, ensure};
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Error, Fraction, Graph, Grid, GridKind, MAX_CELLS, Square};

/// The most columns or rows.
pub const MAX_SIDE: u64 = u16::MAX as u64;
/// The most pixels in a PNG that is written.
pub const MAX_PIXELS: u64 = 100_000_000;
pub const MAX_FLOORS: u64 = u8::MAX as u64;
const MAX_RINGS: u64 = 4096;

/// The message for a size past any limit, which the page puts its own smaller limit in place of.
#[derive(Debug)]
pub struct TooManyCells(String);

impl fmt::Display for TooManyCells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The square grid of a size that a user gave.
pub fn square(columns: u64, rows: u64) -> Result<Square> {
    let size = || format!("{columns} columns by {rows} rows");
    ensure!(
        columns > 0 && rows > 0,
        "the size must be at least 1 by 1, not {}",
        size()
    );
    let (Ok(columns), Ok(rows)) = (columns.try_into(), rows.try_into()) else {
        bail!("{} is past the limit of {MAX_SIDE} a side", size());
    };
    let message = || format!("{} is past the limit of {MAX_CELLS} cells", size());
    Square::new(columns, rows).map_err(|_| anyhow!(TooManyCells(message())))
}

/// The grid of a kind and size that a user gave. A polar grid ignores `columns`.
pub fn grid(kind: GridKind, columns: u64, rows: u64) -> Result<AnyGrid<'static>> {
    if kind == GridKind::Polar {
        ensure!(
            (1..=MAX_RINGS).contains(&rows),
            TooManyCells(format!(
                "a polar grid has 1 to {MAX_RINGS} rings, not {rows}"
            ))
        );
    } else {
        square(columns, rows)?;
    }
    AnyGrid::new(kind, columns as u16, rows as u16).map_err(|error| match error {
        Error::Disconnected(_) => {
            anyhow!("one column of triangles cannot be connected: use 2 or more columns")
        }
        other => other.into(),
    })
}

/// What a user asks of a grid besides its cells.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    pub is_wrapped: bool,
    pub weave: Option<Fraction>,
    pub floors: u64,
}

impl Layers {
    /// The layout, or else the option that is at fault and why.
    pub fn on(self, grid: AnyGrid<'_>) -> Result<AnyLayout<'_>, (&'static str, anyhow::Error)> {
        let (kind, columns, floors) = (grid.kind(), grid.columns(), self.floors);
        let (what, least) = self.weave.map_or(("a maze", 3), |_| ("a weave", 5));
        let (option, fault) = match kind {
            _ if !(1..=MAX_FLOORS).contains(&floors) => (
                "floors",
                format!("a maze has 1 to {MAX_FLOORS} floors, not {floors}"),
            ),
            _ if self.weave.is_some() && kind != GridKind::Square => (
                "weave",
                format!("only a square grid can be woven, not a {kind} one"),
            ),
            GridKind::Polar if self.is_wrapped => (
                "wrap",
                "a polar grid has no left and right edges to wrap".into(),
            ),
            _ if self.is_wrapped && grid.mask().is_some() => (
                "wrap",
                "a shape, a word or a mask has no straight edges to wrap".into(),
            ),
            _ if self.is_wrapped && columns < least => (
                "wrap",
                format!("to wrap {what}, give it at least {least} columns, not {columns}"),
            ),
            GridKind::Triangle if self.is_wrapped && columns % 2 == 1 => (
                "wrap",
                format!("triangles wrap only with an even number of columns, not {columns}"),
            ),
            _ => match AnyLayout::of(grid, self.is_wrapped, self.weave, floors as u8) {
                Ok(layout) => return Ok(layout),
                Err(_) => {
                    let message = format!(
                        "{floors} floors of this size are past the limit of {MAX_SIDE} rows and {MAX_CELLS} cells in all"
                    );
                    return Err(("floors", anyhow!(TooManyCells(message))));
                }
            },
        };
        Err((option, anyhow!(fault)))
    }
}

/// A zeroed buffer, or an error where `vec!` would abort.
pub fn buffer<T: Copy + Default>(length: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    let megabytes = (length * size_of::<T>()).div_ceil(1_000_000);
    buffer
        .try_reserve_exact(length)
        .map_err(|_| anyhow!("not enough memory: {megabytes} MB more is needed"))?;
    buffer.resize(length, T::default());
    Ok(buffer)
}

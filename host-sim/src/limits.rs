//! What is too large, checked before anything is allocated for it.

use anyhow::{Result, anyhow, bail, ensure};
use hedgerow_core::{AnyGrid, Error, GridKind, MAX_CELLS, Square};

/// The most columns or rows.
pub const MAX_SIDE: u64 = u16::MAX as u64;
/// The most pixels in a PNG that is written.
pub const MAX_PIXELS: u64 = 100_000_000;
const MAX_RINGS: u64 = 4096;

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
    Square::new(columns, rows)
        .map_err(|_| anyhow!("{} is past the limit of {MAX_CELLS} cells", size()))
}

/// The grid of a kind and size that a user gave. A polar grid ignores `columns`.
pub fn grid(kind: GridKind, columns: u64, rows: u64) -> Result<AnyGrid<'static>> {
    if kind == GridKind::Polar {
        ensure!(
            (1..=MAX_RINGS).contains(&rows),
            "a polar grid has 1 to {MAX_RINGS} rings, not {rows}"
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

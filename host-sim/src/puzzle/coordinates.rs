//! How a format names its cells.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::mouse::Position;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, GridKind, Polar, Square};

use crate::fields;

/// A cell as a user names it: two coordinates, and perhaps a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub at: [u64; 2],
    pub floor: Option<u64>,
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<_>> = fields::split(text).map(fields::whole).collect();
        let (at, floor) = match numbers.as_deref() {
            Ok(&[a, b, floor]) => ([a, b], Some(floor)),
            _ => (fields::pair(text)?, None),
        };
        Ok(Self { at, floor })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.at[0], self.at[1])?;
        self.floor.map_or(Ok(()), |floor| write!(f, ",{floor}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// x,y from the top left.
    TopLeft,
    /// x,y from the bottom left.
    BottomLeft,
    /// row,column from the top left.
    RowColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    pub axes: Axes,
    /// The number of the first row and column: 0 or 1.
    pub origin: u8,
}

impl Coordinates {
    pub const TOP_LEFT: Self = Self {
        axes: Axes::TopLeft,
        origin: 0,
    };
    pub const BOTTOM_LEFT: Self = Self {
        axes: Axes::BottomLeft,
        origin: 0,
    };

    /// The name of `cell`.
    pub fn of(self, cell: Cell, frame: Square) -> [u32; 2] {
        let name = match self.axes {
            Axes::TopLeft => [cell.x(), cell.y()],
            Axes::BottomLeft => [cell.x(), Position::from_cell(cell, frame).y],
            Axes::RowColumn => [cell.y(), cell.x()],
        };
        name.map(|number| u32::from(number) + u32::from(self.origin))
    }

    /// The same for any layout.
    pub fn place(self, cell: Cell, layout: AnyLayout<'_>) -> Place {
        let flat = layout.flat();
        let frame = Square::new(flat.columns(), flat.rows()).expect("every grid fits its frame");
        Place {
            at: self.of(layout.on_floor(cell, 0), frame).map(u64::from),
            floor: (layout.floors() > 1).then(|| layout.floor_of(cell).into()),
        }
    }

    /// The place that `[a, b]` names, which `role` describes if it is outside `frame`.
    pub fn cell(self, role: &str, [a, b]: [u64; 2], frame: Square) -> Result<Cell> {
        let (columns, rows) = (u64::from(frame.columns()), u64::from(frame.rows()));
        let first = u64::from(self.origin);
        let (x, y) = match (self.axes, a.wrapping_sub(first), b.wrapping_sub(first)) {
            (Axes::TopLeft, x, y) | (Axes::RowColumn, y, x) => (x, y),
            (Axes::BottomLeft, x, y) => (x, (rows - 1).wrapping_sub(y)),
        };
        if x < columns && y < rows {
            return Ok(Cell::new(x as u16, y as u16));
        }
        let [right, last] = [columns, rows].map(|length| length - 1 + first);
        let range = match self.axes {
            Axes::RowColumn => {
                format!("rows run from {first} to {last} and columns from {first} to {right}")
            }
            _ => format!("x runs from {first} to {right} and y from {first} to {last}"),
        };
        let cure = if a.min(b) < first {
            "; to count from 0, give --origin 0"
        } else {
            ""
        };
        bail!("the {role} {a},{b} is outside the grid: {range}{cure}")
    }

    /// As [`cell`](Self::cell), for any layout. With no floor given, a goal is on the top one.
    pub fn cell_on(self, role: &str, place: Place, layout: AnyLayout<'_>) -> Result<Cell> {
        let top = u64::from(layout.floors() - 1);
        let floor = place.floor.unwrap_or(if role == "goal" { top } else { 0 });
        ensure!(
            floor <= top,
            "the {role} {place} is outside the grid: {}",
            match top {
                0 => "it has no floors, so give two numbers".into(),
                _ => format!("floors run from 0 to {top}"),
            }
        );
        let cell = self.cell_in(role, place.at, layout.flat())?;
        Ok(layout.on_floor(cell, floor as u8))
    }

    /// As [`cell`](Self::cell), for a grid that may have gaps.
    pub fn cell_in(self, role: &str, [a, b]: [u64; 2], grid: AnyGrid<'_>) -> Result<Cell> {
        let first = u64::from(self.origin);
        let y = b.wrapping_sub(first);
        if grid.kind() == GridKind::Polar && y < grid.rows().into() {
            let whole = Polar::new(grid.rows())?;
            let ring = (0..grid.columns()).filter(|&x| whole.contains(Cell::new(x, y as u16)));
            let last = ring.count() as u64 - 1 + first;
            ensure!(
                a <= last,
                "the {role} {a},{b} is outside the grid: in ring {b}, x runs from {first} to {last}"
            );
        }
        let cell = self.cell(role, [a, b], Square::new(grid.columns(), grid.rows())?)?;
        ensure!(
            grid.contains(cell),
            "the {role} {a},{b} is outside the grid: the mask leaves it out"
        );
        Ok(cell)
    }
}

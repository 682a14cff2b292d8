//! The kinds of grid, and the one table that says what each is.

use core::fmt;

use crate::geometry::{CellGeometry, HEX_HALF_SIDE, Spot};

/// The shape of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GridKind {
    /// See [`Square`](crate::Square).
    #[default]
    Square,
    /// See [`Hex`](crate::Hex).
    Hex,
    /// See [`Triangle`](crate::Triangle).
    Triangle,
    /// See [`Polar`](crate::Polar).
    Polar,
}

impl GridKind {
    /// Every kind. Later releases may add to the end.
    pub const ALL: &[Self] = &[Self::Square, Self::Hex, Self::Triangle, Self::Polar];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The size and arrangement of the cells, for fitting a picture of any kind of grid.
    pub const fn geometry(self) -> CellGeometry {
        self.facts().geometry
    }

    #[inline(always)]
    pub(crate) const fn facts(self) -> Facts {
        const CELL: i32 = Spot::CELL;
        const HALF: i32 = CELL / 2;
        match self {
            Self::Square => Facts {
                name: "square",
                walls_per_cell: 2,
                side_bits: 2,
                geometry: CellGeometry {
                    sides: 4,
                    step: Spot::new(CELL, CELL),
                    breadth: CELL,
                    reach: Spot::new(HALF, HALF),
                    corner_spacing: CELL,
                    is_staggered: false,
                    is_round: false,
                },
            },
            Self::Hex => Facts {
                name: "hex",
                walls_per_cell: 3,
                side_bits: 4,
                geometry: CellGeometry {
                    sides: 6,
                    step: Spot::new(CELL, 3 * HEX_HALF_SIDE),
                    breadth: CELL,
                    reach: Spot::new(HALF, 2 * HEX_HALF_SIDE),
                    corner_spacing: HEX_HALF_SIDE,
                    is_staggered: true,
                    is_round: false,
                },
            },
            Self::Triangle => Facts {
                name: "triangle",
                walls_per_cell: 2,
                side_bits: 2,
                geometry: CellGeometry {
                    sides: 3,
                    step: Spot::new(HALF, 3 * HEX_HALF_SIDE),
                    breadth: 2 * HEX_HALF_SIDE,
                    reach: Spot::new(HALF, 2 * HEX_HALF_SIDE),
                    corner_spacing: 3 * HEX_HALF_SIDE,
                    is_staggered: true,
                    is_round: false,
                },
            },
            Self::Polar => Facts {
                name: "polar",
                walls_per_cell: 2,
                side_bits: 4,
                geometry: CellGeometry {
                    sides: 4,
                    step: Spot::new(CELL, CELL),
                    breadth: CELL * 9 / 10,
                    reach: Spot::new(CELL * 18 / 16, CELL * 18 / 16),
                    corner_spacing: 1,
                    is_staggered: false,
                    is_round: true,
                },
            },
        }
    }
}

impl fmt::Display for GridKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A row of the table in [`GridKind::facts`].
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    name: &'static str,
    /// How many of a cell's walls are stored with it. Its neighbours store the others.
    pub(crate) walls_per_cell: u32,
    /// The width of a field that holds a side's number.
    pub(crate) side_bits: u32,
    geometry: CellGeometry,
}

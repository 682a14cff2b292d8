//! The size of a maze whose level is given, but not its size.

use hedgerow_core::difficulty::Level;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Graph, GridKind, Polar};

/// The cells at each level. The smallest suits a child with a crayon, and the largest fills A4 with cells of 6 mm.
const CELLS: [f64; 10] = [
    88.0, 140.0, 210.0, 290.0, 390.0, 510.0, 660.0, 820.0, 1000.0, 1200.0,
];
/// Width over height, of the room on an upright sheet of A4.
pub const UPRIGHT: f64 = 0.72;

/// A smaller floor is too small to get lost on.
const LEAST_FLOOR: f64 = 30.0;

/// Those of each of so many floors.
pub fn cells(level: Level, floors: u32) -> usize {
    (CELLS[usize::from(level.number()) - 1] / f64::from(floors)).max(LEAST_FLOOR) as usize
}

/// The shape of each of so many floors, as near to square as lets them fill a place of this `aspect`.
pub fn floor_aspect(aspect: f64, floors: u32) -> f64 {
    let with = |abreast: u32| aspect * f64::from(floors.div_ceil(abreast)) / f64::from(abreast);
    let waste = |abreast: u32| f64::from(floors.next_multiple_of(abreast)) / f64::from(floors);
    let fault = |&abreast: &u32| with(abreast).ln().abs() + 3.0 * waste(abreast).ln();
    with(
        (1..=floors)
            .min_by(|a, b| fault(a).total_cmp(&fault(b)))
            .unwrap_or(1),
    )
}

/// The columns and rows for so many cells, with the shape `aspect`. The user may have given one.
pub fn for_cells(
    cells: usize,
    kind: GridKind,
    [columns, rows]: [Option<u32>; 2],
    aspect: f64,
) -> [u64; 2] {
    let (cells, geometry) = (cells as f64, kind.geometry());
    if geometry.is_round {
        let holds_them = |&rings: &u16| {
            Polar::new(rings).is_ok_and(|grid| grid.cells().count() as f64 >= 0.9 * cells)
        };
        return [
            1,
            rows.map_or_else(|| (1..).find(holds_them).unwrap_or(1).into(), u64::from),
        ];
    }
    let Spot {
        x: column_step,
        y: row_step,
    } = geometry.step;
    let columns_per_row = aspect * f64::from(row_step) / f64::from(column_step);
    let rows = rows
        .map_or_else(
            || {
                columns.map_or((cells / columns_per_row).sqrt(), |columns| {
                    f64::from(columns) / columns_per_row
                })
            },
            f64::from,
        )
        .round()
        .max(1.0);
    [
        columns.map_or((rows * columns_per_row).round().max(2.0), f64::from),
        rows,
    ]
    .map(|side| side as u64)
}

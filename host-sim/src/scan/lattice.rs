//! A grid laid over a picture, and the grids that are worth trying on one.

use hedgerow_core::geometry::Spot;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, GridKind};

use super::outline::Outline;
use super::projection::{Projection, between, distance, hull};
use crate::picture::{Format, Length, Page, Size, Stroke, Unit, Xy, route};
use crate::puzzle::slots;

const CELL: f64 = Spot::CELL as f64;
/// Smaller cells of any shape but square are a blur.
const LEAST_PITCH: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub grid: AnyGrid<'static>,
    /// From the grid's spots to the picture.
    pub projection: Projection,
}

fn xy(spot: Spot) -> Xy {
    [spot.x.into(), spot.y.into()]
}

impl Lattice {
    /// A grid whose cells lie `pitch` apart, from `origin`.
    pub fn new(kind: GridKind, [columns, rows]: [usize; 2], origin: Xy, pitch: Xy) -> Option<Self> {
        Some(Self {
            grid: AnyGrid::new(kind, columns.try_into().ok()?, rows.try_into().ok()?).ok()?,
            projection: Projection::upright(origin, pitch.map(|pitch| pitch / CELL)),
        })
    }

    pub fn place(&self, spot: Spot) -> Xy {
        self.projection.of(xy(spot))
    }

    pub fn center(&self, cell: Cell) -> Xy {
        self.place(self.grid.center(cell))
    }

    /// The distance from one cell to the next along each axis, at the top left.
    pub fn pitches(&self) -> Xy {
        [Spot::new(Spot::CELL, 0), Spot::new(0, Spot::CELL)]
            .map(|step| distance(self.place(Spot::new(0, 0)), self.place(step)))
    }

    pub fn pitch(&self) -> f64 {
        self.pitches().into_iter().fold(f64::MAX, f64::min)
    }

    /// The point that is `share` of the way along a line or an arc.
    pub fn along(&self, stroke: &Stroke, share: f64) -> Xy {
        let on_the_chord = between(xy(stroke.from), xy(stroke.to), share);
        self.projection
            .of(stroke.radius.map_or(on_the_chord, |radius| {
                let hub = xy(self.grid.extent()).map(|side| side / 2.0);
                between(
                    hub,
                    on_the_chord,
                    f64::from(radius) / distance(hub, on_the_chord),
                )
            }))
    }

    /// Points along the middle of the corridors that `path` takes, after the first.
    pub fn trace<'a>(&'a self, path: &'a [Cell]) -> impl Iterator<Item = Xy> + 'a {
        route::strokes(self.grid, path, [None; 2]).flat_map(move |stroke| {
            let parts = if stroke.radius.is_some() { 4 } else { 1 };
            (1..=parts).map(move |part| self.along(&stroke, f64::from(part) / f64::from(parts)))
        })
    }

    /// The cells at `point`, and just beside it.
    pub fn near(&self, point: Xy) -> impl Iterator<Item = Cell> + use<> {
        let [x, y] = self
            .projection
            .inverse()
            .of(point)
            .map(|at| at.clamp(-1e8, 1e8) as i32);
        let reach = Spot::CELL / 4;
        self.grid.cells_near(
            Spot::new(x - reach, y - reach),
            Spot::new(x + reach, y + reach),
        )
    }

    /// The cell that `point` is in, or at the very side of.
    pub fn cell_at(&self, point: Xy) -> Option<Cell> {
        let spot = self.projection.inverse().of(point);
        let away = |cell: &Cell| distance(xy(self.grid.center(*cell)), spot);
        self.near(point)
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .filter(|cell| away(cell) <= 0.75 * CELL && self.grid.contains(*cell))
    }
}

/// The grids with the cells of `found` that Hedgerow would draw in a picture of this `size`. It
/// counts the rows and columns that a mask leaves empty, and they show only as margin.
pub fn whole_frames(found: &Lattice, size: Xy, wall: f64) -> Vec<Lattice> {
    let (kind, pitch) = (found.grid.kind(), found.pitch());
    let step = xy(kind.geometry().step).map(|step| step * pitch / CELL);
    let pixels = |value| {
        Some(Length {
            value,
            unit: Unit::Pixels,
        })
    };
    let sizes = [false, true].into_iter().flat_map(|has_outer_arrows| {
        let plain = Size {
            has_outer_arrows,
            ..Size::default()
        };
        [
            Size {
                cell: pixels(pitch),
                ..plain
            },
            Size {
                cell: pixels(pitch),
                stroke: pixels(wall),
                ..plain
            },
            Size {
                width: pixels(size[0]),
                ..plain
            },
        ]
    });
    let counts = |axis: usize, least: u16| {
        let most = (size[axis] / step[axis]) as usize;
        usize::from(least).max(most.saturating_sub(8 + most / 30))..=most
    };
    let mut lattices = Vec::new();
    for asked in sizes {
        for frame in counts(0, found.grid.columns())
            .flat_map(|columns| counts(1, found.grid.rows()).map(move |rows| [columns, rows]))
        {
            let Some(Lattice { grid, .. }) = Lattice::new(kind, frame, [0.0; 2], [pitch; 2]) else {
                continue;
            };
            let fits = |page: &Page| {
                distance([page.width, page.height], size) < 0.2 * pitch
                    && (page.cell / pitch - 1.0).abs() < 0.01
            };
            if let Some(page) = Page::fit(grid.into(), asked, Format::Png).ok().filter(fits) {
                let origin =
                    [0, 1].map(|axis| (size[axis] - xy(grid.extent())[axis] * pitch / CELL) / 2.0);
                lattices.extend(Lattice::new(
                    kind,
                    frame,
                    if asked.cell.is_some() {
                        origin
                    } else {
                        page.place(Spot::new(0, 0))
                    },
                    [page.cell; 2],
                ));
            }
        }
    }
    lattices
}

/// The upright grids of hexagons, triangles and rings that span a maze, the coarsest first.
pub fn shaped(outline: &Outline) -> Vec<Lattice> {
    let (wall, corridor) = (outline.widths.wall, outline.widths.corridor);
    let corner = outline.bounds.low.map(|at| f64::from(at) + wall / 2.0);
    let [width, height] = outline.bounds.sides().map(|side| side - wall);
    let pitches = LEAST_PITCH.max(0.4 * corridor)..=3.0 * (corridor + wall);
    let mut lattices = Vec::new();

    for (kind, tip) in [(GridKind::Hex, 1.0 / 3.0), (GridKind::Triangle, 0.0)] {
        let step = f64::from(kind.geometry().step.y) / CELL;
        let sized = (1..).map(|rows| (rows, height / (rows as f64 + tip) / step));
        for (rows, pitch) in sized
            .take_while(|(_, pitch)| pitch >= pitches.start())
            .filter(|(_, pitch)| pitches.contains(pitch))
        {
            let halves = (2.0 * width / pitch).round();
            let across = 2.0 * width / halves;
            if (across / pitch - 1.0).abs() > 0.02 + wall / width {
                continue;
            }
            // A mask may leave out the row or the half cell that such a grid begins with.
            let shifts: &[[usize; 2]] = if kind == GridKind::Hex {
                &[[0, 0], [1, 0], [0, 1], [1, 1]]
            } else {
                &[[0, 0], [1, 0]]
            };
            for &[left, top] in shifts {
                let halves = halves as usize + left;
                let columns = if kind == GridKind::Hex {
                    halves / 2
                } else {
                    halves.saturating_sub(1)
                };
                let origin = [
                    corner[0] - left as f64 * across / 2.0,
                    corner[1] - top as f64 * step * pitch,
                ];
                lattices.extend(Lattice::new(
                    kind,
                    [columns, rows + top],
                    origin,
                    [across, pitch],
                ));
            }
        }
    }
    // A mask may leave out one side of the rings, but Hedgerow draws their hub in the middle.
    let corners = hull(&outline.walls);
    for hub in [
        outline.bounds.middle(),
        outline.walls.size().map(|side| side as f64 / 2.0),
    ] {
        let radius = corners
            .iter()
            .map(|&corner| distance(corner, hub))
            .fold(0.0, f64::max)
            - wall / 2.0
            - 0.5;
        let sized = (2..).map(|rings| (rings, radius / (rings as f64 - 0.5)));
        for (rings, pitch) in sized
            .take_while(|(_, pitch)| pitch >= pitches.start())
            .filter(|(_, pitch)| pitches.contains(pitch))
        {
            lattices.extend(Lattice::new(
                GridKind::Polar,
                [1, rings],
                hub.map(|at| at - radius),
                [pitch; 2],
            ));
        }
    }
    lattices.sort_by_key(|lattice| slots(&lattice.grid));
    lattices
}

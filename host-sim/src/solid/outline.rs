//! The outlines of walls that have a thickness, and of the base under them.
//!
//! Points are whole micrometres, with y running up, so that what should meet meets exactly.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail};
use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::{Cell, Grid, GridKind, Maze};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::core::single::SingleIntOverlay;
use i_overlay::i_float::int::angle::Angle;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::int::arc::ArcOptions;
use i_overlay::mesh::int::stroke::offset::IntStrokeOffset;
use i_overlay::mesh::int::style::{IntLineCap, IntLineJoin, IntStrokeStyle};

use crate::puzzle::{Map, Puzzle};

pub const PER_MM: f64 = 1000.0;

pub type Point = IntPoint<i32>;
/// Each is an outer contour, anticlockwise, and then its holes, clockwise.
pub type Shapes = Vec<Vec<Vec<Point>>>;

pub fn units(millimetres: f64) -> i32 {
    (millimetres * PER_MM).round() as i32
}

/// A maze's lines, which have no thickness yet.
pub struct Plan {
    walls: Vec<Vec<Point>>,
    /// The sides that have no cell beyond them.
    rim: Vec<Vec<Point>>,
    cells: Vec<Vec<Point>>,
    is_square: bool,
    /// The way round, if it is wrapped.
    pub girth: Option<i32>,
}

impl Plan {
    /// `cell` is in millimetres.
    pub fn new(puzzle: &Puzzle<'_>, cell: f64) -> Result<Self> {
        match &puzzle.map {
            Map::Walls(maze) => Ok(Self::of(maze, puzzle, cell)),
            Map::Layered(maze) => Ok(Self::of(maze, puzzle, cell)),
            _ => bail!("only a maze with thin walls can be printed or cut"),
        }
    }

    fn of(maze: &Maze<impl Grid, Vec<u8>>, puzzle: &Puzzle<'_>, cell: f64) -> Self {
        let (grid, scale) = (maze.grid(), cell / f64::from(Spot::CELL));
        let (girth, extent) = (super::girth(puzzle.layout()), grid.extent());
        let length = |spots: i32| units(f64::from(spots) * scale);
        // A place on the seam must round alike at both edges.
        let across = |x: i32| x.div_euclid(girth) * length(girth) + length(x.rem_euclid(girth));
        let point = |spot: Spot| Point::new(across(spot.x), length(extent.y - spot.y));
        let line = |segment: Segment| segment.points().map(point).collect::<Vec<_>>();

        let gaps: HashSet<Segment> = (puzzle.openings.iter())
            .filter_map(|opening| opening.segment(grid))
            .collect();
        let walls = maze.walls().filter(|wall| !gaps.contains(wall));
        let edges = grid.cells().flat_map(|cell| grid.edges(cell));
        let floor = |cell: Cell| {
            grid.edges(cell)
                .flat_map(|edge| line(edge.segment).split_off(1))
                .collect()
        };
        Self {
            walls: walls.map(line).collect(),
            rim: (edges.filter(|edge| edge.neighbour.is_none()))
                .map(|edge| line(edge.segment))
                .collect(),
            cells: grid.cells().map(floor).collect(),
            is_square: grid.kind() == GridKind::Square,
            girth: grid.is_wrapped().then(|| length(girth)),
        }
    }

    /// The walls at this thickness. On a tube, they go on past both edges.
    pub fn walls(&self, thickness: f64) -> Result<Shapes> {
        let Some(girth) = self.girth else {
            return self.thicken(&self.walls, thickness);
        };
        let shifted = |turns: i32| {
            let shift = move |point: &Point| Point::new(point.x + turns * girth, point.y);
            (self.walls.iter()).map(move |wall| wall.iter().map(shift).collect::<Vec<_>>())
        };
        let reach = units(thickness) + girth / 3;
        let is_near = |wall: &Vec<Point>| {
            wall.iter()
                .any(|point| (-reach..girth + reach).contains(&point.x))
        };
        self.thicken(
            &(-1..=1).flat_map(shifted).filter(is_near).collect(),
            thickness,
        )
    }

    /// All of the cells, and half of `thickness` beyond them.
    pub fn base(&self, thickness: f64) -> Result<Shapes> {
        let cells = self.cells.simplify(FillRule::NonZero, Default::default());
        let rim = self.thicken(&self.rim, thickness)?;
        Ok(cells.overlay(&rim, OverlayRule::Union, FillRule::NonZero))
    }

    fn thicken(&self, lines: &Vec<Vec<Point>>, thickness: f64) -> Result<Shapes> {
        let round = ArcOptions {
            max_step: Angle::from_bits(u32::MAX / 11),
            rotation_precision: 16,
        };
        let cap = match self.is_square {
            true => IntLineCap::Square,
            false => IntLineCap::Round(round),
        };
        let style = IntStrokeStyle::new(units(thickness))
            .line_join(IntLineJoin::Round(round))
            .start_cap(cap.clone())
            .end_cap(cap);
        (lines.stroke(&style, false))
            .map_err(|error| anyhow!("the walls cannot be outlined: {error:?}"))
    }
}

/// The least and the greatest corner of the box round `shapes`.
pub fn bounds(shapes: &Shapes) -> [Point; 2] {
    let points = shapes.iter().flatten().flatten();
    let first = [i32::MAX, i32::MIN].map(|far| Point::new(far, far));
    points.fold(first, |[least, most], point| {
        [
            Point::new(least.x.min(point.x), least.y.min(point.y)),
            Point::new(most.x.max(point.x), most.y.max(point.y)),
        ]
    })
}

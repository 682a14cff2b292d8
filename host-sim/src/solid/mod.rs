//! Mazes that you can hold: a solid for a 3D printer, and outlines for a cutter.

mod cut;
mod mesh;
mod outline;
mod tube;

use std::f64::consts::TAU;
use std::io::Write;

use anyhow::{Result, ensure};
use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Graph, Grid};

use crate::feedback::Feedback;
use crate::formats::write::Format;
use crate::picture::{Caption, Length, Size, span};
use crate::puzzle::Puzzle;

const MOST_CELLS: usize = 100_000;
/// These are all in millimetres.
const LONGEST: f64 = 5000.0;
const THINNEST: f64 = 0.1;
/// The breadth of a cell, between the middles of its walls, which suits a ball of 6 mm.
const USUAL_BREADTH: f64 = 10.0;
const USUAL_BASE: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Stl,
    Dxf,
    Svg,
}

impl Form {
    /// The form of a format that has no other use.
    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Stl => Some(Self::Stl),
            Format::Dxf => Some(Self::Dxf),
            _ => None,
        }
    }
}

/// What the user asked for. Bare numbers are millimetres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub size: Size,
    pub wall_height: Option<f64>,
    pub base: Option<f64>,
    pub kerf: f64,
}

/// The measures of a thing, in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    form: Form,
    cell: f64,
    wall: f64,
    wall_height: f64,
    base: f64,
    kerf: f64,
}

impl Solid {
    /// Settles the measures, and refuses any that cannot be made.
    pub fn new(grid: AnyLayout<'_>, form: Form, wishes: Wishes) -> Result<Self> {
        match form {
            Form::Stl => Format::Stl.check(grid)?,
            Form::Dxf => Format::Dxf.check(grid)?,
            Form::Svg => ensure!(
                grid.is_flat(),
                "outlines to cut cannot hold bridges, floors or a seam: leave out --kerf"
            ),
        }
        ensure!(
            grid.cells().nth(MOST_CELLS).is_none(),
            "this maze is past the limit of {MOST_CELLS} cells for a thing that is printed or cut"
        );
        let Wishes { size, kerf, .. } = wishes;
        let [width, height, cell, wall] = [size.width, size.height, size.cell, size.stroke]
            .map(|length| length.map(Length::on_a_solid));
        let in_cells = |length: i32| f64::from(length) / f64::from(Spot::CELL);
        let (breadth, mut cells) = (
            in_cells(grid.kind().geometry().breadth),
            span(grid.flat().into()),
        );
        // What the whole has besides its cells, in walls: half of one each side, and a printed base's lip.
        let mut rims = [if form == Form::Stl { 2.0 } else { 1.0 }; 2];
        if grid.is_wrapped() {
            (cells[0], rims[0]) = (in_cells(girth(grid)), 0.0);
        }
        let share = breadth / 5.0;
        let fitting = [(width, 0), (height, 1)].map(|(side, axis)| match wall {
            Some(wall) => Some((side? - rims[axis] * wall) / cells[axis]),
            None => Some(side? / (cells[axis] + rims[axis] * share)),
        });
        let fitting = fitting.into_iter().flatten().reduce(f64::min);
        ensure!(
            cell.zip(fitting)
                .is_none_or(|(cell, fitting)| cell <= fitting + 1e-6),
            "cells of this size do not fit: leave out --width and --height, or ask for fewer cells"
        );
        let cell = cell
            .or(fitting)
            .unwrap_or((USUAL_BREADTH / breadth).round());
        let solid = Self {
            form,
            cell,
            wall: wall.unwrap_or(cell * share),
            wall_height: (wishes.wall_height)
                .unwrap_or(cell * breadth * if grid.is_wrapped() { 0.3 } else { 0.6 }),
            base: wishes.base.unwrap_or(USUAL_BASE),
            kerf,
        };
        let (room, longest) = (cell * breadth, cell * cells[0].max(cells[1]));
        ensure!(
            solid.wall + kerf <= 0.7 * room,
            "walls{} of {:.2}mm fill cells that are {:.2}mm across: make them at most {:.2}mm, or the cells larger",
            if kerf > 0.0 { " and kerf" } else { "" },
            solid.wall + kerf,
            room.max(0.0),
            (70.0 * room.max(0.0)).floor() / 100.0
        );
        ensure!(
            solid.wall >= THINNEST,
            "walls of {:.3}mm are under the limit of {THINNEST}mm: make them or the cells larger",
            solid.wall
        );
        ensure!(
            longest <= LONGEST,
            "this maze would be {longest:.0}mm long, which is past the limit of {LONGEST}mm: ask for fewer cells, or a smaller --cell-size"
        );
        let radius = cell * cells[0] / TAU;
        ensure!(
            !grid.is_wrapped() || radius >= solid.base + 1.0,
            "a tube that is {:.1}mm across has no room for a base of {}mm: ask for more columns, or larger cells",
            2.0 * radius,
            solid.base
        );
        Ok(solid)
    }

    /// `puzzle` must have thin walls.
    pub fn write(
        self,
        out: &mut dyn Write,
        puzzle: &Puzzle<'_>,
        caption: Caption<'_>,
        feedback: &dyn Feedback,
    ) -> Result<()> {
        feedback.begin("outlining", None);
        let plan = outline::Plan::new(puzzle, self.cell)?;
        match self.form {
            Form::Stl => mesh::write(out, &plan, self),
            Form::Dxf => Ok(cut::Sheet::new(&plan, self)?.write_dxf(out)?),
            Form::Svg => Ok(cut::Sheet::new(&plan, self)?.write_svg(out, caption)?),
        }
    }
}

/// The way round a wrapped grid.
fn girth(grid: AnyLayout<'_>) -> i32 {
    i32::from(grid.columns()) * grid.kind().geometry().step.x
}

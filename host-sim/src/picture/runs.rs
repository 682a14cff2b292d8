//! Joining walls that continue one another into single strokes.

use std::collections::{BTreeMap, HashSet};
use std::{io, mem};

use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::{Graph, Grid, GridKind};

use super::pen::{Pen, Stroke};
use crate::puzzle::{Opening, Walls};

/// Where a run ends, and which way it is going: 0 for an arc, else a number for each slope.
type End = (i32, i32, i64);

/// Traces the walls of `maze`.
pub fn trace_walls(pen: &mut Pen<'_>, maze: &Walls<'_>, openings: &[Opening]) -> io::Result<()> {
    let grid = maze.grid();
    let gaps: HashSet<Segment> = openings
        .iter()
        .filter_map(|opening| opening.segment(grid))
        .collect();
    let mut walls = maze
        .walls()
        .filter(|wall| !gaps.contains(wall))
        .map(Stroke::from);
    if grid.kind() == GridKind::Hex {
        // No two sides of hexagons lie in line.
        return walls.try_for_each(|wall| pen.stroke(wall));
    }
    let hub = grid
        .kind()
        .geometry()
        .is_round
        .then(|| Spot::new(grid.extent().x / 2, grid.extent().y / 2));
    trace_merged(pen, walls, grid.columns().into(), hub)
}

/// Traces `strokes`, which come in reading order from rows of `columns` cells, or from rings round
/// `hub`. A run that has not grown for a whole row is finished, so only a few rows are in memory.
pub fn trace_merged(
    pen: &mut Pen<'_>,
    strokes: impl Iterator<Item = Stroke>,
    columns: usize,
    hub: Option<Spot>,
) -> io::Result<()> {
    let most_in_a_row = 4 * columns;
    let (mut older, mut newer) = (BTreeMap::<End, Stroke>::new(), BTreeMap::new());
    for (nth, stroke) in strokes.enumerate() {
        let mut run = onward(stroke, hub);
        let [right, down] = run.span();
        let way = match (run.radius, hub) {
            (Some(_), _) => 0,
            (None, Some(_)) => 1,
            (None, None) => 2 + right.signum() + 3 * down.signum(),
        };
        let end = |point: Spot| (point.y, point.x, way);
        if let Some(before) = newer
            .remove(&end(run.from))
            .or_else(|| older.remove(&end(run.from)))
        {
            match join(before, run) {
                Some(longer) => run = longer,
                None => pen.stroke(before)?,
            }
        }
        newer.insert(end(run.to), run);
        if (nth + 1) % most_in_a_row == 0 {
            mem::replace(&mut older, mem::take(&mut newer))
                .into_values()
                .try_for_each(|run| pen.stroke(run))?;
        }
    }
    older
        .into_values()
        .chain(newer.into_values())
        .try_for_each(|run| pen.stroke(run))
}

/// Traces a path whose steps come end to end.
pub fn trace_path(pen: &mut Pen<'_>, mut steps: impl Iterator<Item = Stroke>) -> io::Result<()> {
    let Some(mut run) = steps.next() else {
        return Ok(());
    };
    for step in steps {
        let ([a, b], [c, d]) = (run.span(), step.span());
        let goes_on = run.radius == step.radius && (run.radius.is_some() || a * d == b * c);
        match join(run, step).filter(|_| goes_on) {
            Some(longer) => run = longer,
            None => pen.stroke(mem::replace(&mut run, step))?,
        }
    }
    pen.stroke(run)
}

/// `stroke`, turned the way that cells are read: rightward and down, or clockwise and outward.
fn onward(stroke: Stroke, hub: Option<Spot>) -> Stroke {
    let reach = |hub, point| {
        Stroke::line(hub, point)
            .span()
            .map(|length| length * length)
            .iter()
            .sum::<i64>()
    };
    let is_onward = match (stroke.radius, hub) {
        (Some(_), _) => stroke.clockwise,
        (None, Some(hub)) => reach(hub, stroke.from) < reach(hub, stroke.to),
        (None, None) => (stroke.from.y, stroke.from.x) < (stroke.to.y, stroke.to.x),
    };
    if is_onward { stroke } else { stroke.reversed() }
}

/// One stroke for two that continue each other, unless that would be an arc past a quarter turn,
/// whose centre its rounded ends no longer fix well.
fn join(first: Stroke, second: Stroke) -> Option<Stroke> {
    let joined = Stroke {
        to: second.to,
        ..first
    };
    let [right, down] = joined.span();
    let fits = |radius: i32| right * right + down * down <= 2 * i64::from(radius + 2).pow(2);
    joined.radius.is_none_or(fits).then_some(joined)
}

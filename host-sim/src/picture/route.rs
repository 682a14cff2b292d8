//! The line that a path draws.

use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::{AnyGrid, Cell, Grid};

use super::pen::Stroke;

/// The strokes of `path`, from `entrance` to `exit` where those are given.
pub fn strokes<'a>(
    grid: AnyGrid<'a>,
    path: &'a [Cell],
    [entrance, exit]: [Option<Spot>; 2],
) -> impl Iterator<Item = Stroke> + 'a {
    let is_round = grid.kind().geometry().is_round;
    let steps = (1..path.len()).flat_map(move |nth| {
        if !is_round {
            return [None, Some(grid.link(path[nth - 1], path[nth]).into())];
        }
        let ([arrival, departure], [next, _]) = (stay(grid, path, nth - 1), stay(grid, path, nth));
        let (ring, is_radial) = (path[nth - 1].y(), path[nth - 1].y() != path[nth].y());
        let onward = if is_radial {
            Stroke::line(departure, next)
        } else {
            along_ring(grid, ring, departure, next)
        };
        [
            (arrival != departure).then(|| along_ring(grid, ring, arrival, departure)),
            Some(onward),
        ]
    });
    let last = path.len().saturating_sub(1);
    let last_arc = (is_round && last > 0)
        .then(|| stay(grid, path, last))
        .filter(|[from, to]| from != to);
    let way_in = entrance
        .zip(path.first())
        .map(|(gap, &cell)| Stroke::line(gap, grid.center(cell)));
    let way_out = exit
        .zip(path.last())
        .map(|(gap, &cell)| Stroke::line(grid.center(cell), gap));
    let last_arc = last_arc.map(|[from, to]| along_ring(grid, path[last].y(), from, to));
    way_in
        .into_iter()
        .chain(steps.flatten())
        .chain(last_arc)
        .chain(way_out)
}

/// The line from gap to gap along a path through squares, with each bend rounded.
pub fn racing_line(grid: AnyGrid<'_>, path: &[Cell]) -> Vec<Stroke> {
    let blend = |a: Spot, b: Spot, quarters: i32| {
        Spot::new(
            a.x + (b.x - a.x) * quarters / 4,
            a.y + (b.y - a.y) * quarters / 4,
        )
    };
    let [first, last] = [path.first(), path.last()].map(|end| end.map(|&cell| grid.center(cell)));
    let gaps = path
        .windows(2)
        .map(|step| blend(grid.center(step[0]), grid.center(step[1]), 2));
    let mut points: Vec<Spot> = first.into_iter().chain(gaps).chain(last).collect();
    // Cutting each corner again and again converges on a smooth curve.
    for _ in 0..3 {
        let cut = points
            .windows(2)
            .flat_map(|side| [1, 3].map(|quarters| blend(side[0], side[1], quarters)));
        points = first.into_iter().chain(cut).chain(last).collect();
    }
    points
        .windows(2)
        .map(|side| Stroke::line(side[0], side[1]))
        .collect()
}

fn hub(grid: AnyGrid<'_>) -> Spot {
    Spot::new(grid.extent().x / 2, grid.extent().y / 2)
}

/// Where a path arrives in its `nth` cell of a round grid, and where it leaves. It crosses between
/// rings along the spoke of the outer cell, which may be half as wide as the inner.
fn stay(grid: AnyGrid<'_>, path: &[Cell], nth: usize) -> [Spot; 2] {
    let (cell, hub) = (path[nth], hub(grid));
    let place = |other: Option<&Cell>| match other {
        Some(&outer) if outer.y() > cell.y() && cell.y().is_power_of_two() => {
            let inward = |far: i32, hub: i32| {
                hub + (i64::from(far - hub) * i64::from(cell.y()) / i64::from(outer.y())) as i32
            };
            Some(Spot::new(
                inward(grid.center(outer).x, hub.x),
                inward(grid.center(outer).y, hub.y),
            ))
        }
        // Along the ring, it need not pass through the middle.
        Some(beside) if beside.y() == cell.y() => None,
        _ => Some(grid.center(cell)),
    };
    let (arrival, departure) = (
        place(path.get(nth.wrapping_sub(1))),
        place(path.get(nth + 1)),
    );
    [arrival.or(departure), departure.or(arrival)]
        .map(|spot| spot.unwrap_or_else(|| grid.center(cell)))
}

fn along_ring(grid: AnyGrid<'_>, ring: u16, from: Spot, to: Spot) -> Stroke {
    let [[from_x, from_y], [to_x, to_y]] =
        [from, to].map(|spot| Stroke::line(hub(grid), spot).span());
    Stroke {
        radius: Some(i32::from(ring) * Spot::CELL),
        clockwise: from_x * to_y > from_y * to_x,
        ..Stroke::line(from, to)
    }
}

/// The middle of an outer wall, and the way out through it as a vector of length 1.
pub fn gate(grid: AnyGrid<'_>, wall: Segment) -> (Spot, [f64; 2]) {
    let (from, to) = (wall.start(), wall.end());
    let [right, down] = Stroke::line(from, to).span().map(|length| length as f64);
    // A cell's sides run clockwise, so outside is to their left.
    let outward = [down, -right].map(|length| length / right.hypot(down));
    let middle = match wall.radius() {
        Some(radius) => {
            let [x, y] = outward.map(|share| {
                (share * f64::from(if wall.is_clockwise() { radius } else { -radius })) as i32
            });
            Spot::new(hub(grid).x + x, hub(grid).y + y)
        }
        None => Spot::new(from.x.midpoint(to.x), from.y.midpoint(to.y)),
    };
    (middle, outward)
}

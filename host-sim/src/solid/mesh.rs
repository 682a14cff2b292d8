//! One closed solid: walls that stand on a base.
//!
//! The base has a lip, so its outline never meets the walls'. Every face is then bounded by whole
//! contours of one or the other, and so shares each edge with just one other face.

use std::collections::HashSet;
use std::io::Write;

use anyhow::{Context, Result};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::single::SingleIntOverlay;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use stl_io::{Triangle, Vector};

use super::outline::{PER_MM, Plan, Point, Shapes, bounds, units};
use super::{Solid, tube};

/// In the units of the outlines, and anticlockwise as seen from outside.
pub type Facet = [[f64; 3]; 3];

pub fn write(out: &mut dyn Write, plan: &Plan, solid: Solid) -> Result<()> {
    // Outlines that touch at a point would pinch the solid there. A micrometre more joins them.
    let thicknesses = (0..8).map(|nth| solid.wall + f64::from(2 * nth) / PER_MM);
    let mut tries = thicknesses.map(|wall| outlines(plan, wall));
    let [walls, base] = tries
        .find(|shapes| !shapes.as_ref().is_ok_and(are_pinched))
        .context("walls of this thickness just touch: make them a little thinner")??;
    let floor = base.overlay(&walls, OverlayRule::Difference, FillRule::NonZero);
    let [bottom, middle, top] =
        [0.0, solid.base, solid.base + solid.wall_height].map(|z| z * PER_MM);

    let underside = faces(&base, bottom).map(|[a, b, c]| [c, b, a]);
    let facets = (underside
        .chain(faces(&floor, middle))
        .chain(faces(&walls, top)))
    .chain(sides(&base, [bottom, middle], plan.girth))
    .chain(sides(&walls, [middle, top], plan.girth));
    let [least, _] = bounds(&base);
    let (left, front) = (f64::from(least.x), f64::from(least.y));
    let facets = facets.map(|facet| facet.map(|[x, y, z]| [x - left, y - front, z]));
    let facets: Vec<Facet> = match plan.girth {
        Some(girth) => tube::rolled(facets, girth.into(), middle),
        None => facets.collect(),
    };
    let triangles: Vec<Triangle> = facets.into_iter().filter_map(triangle).collect();
    Ok(stl_io::write_stl(&mut { out }, triangles.iter())?)
}

/// The walls and the base. Those of a tube are cut straight through, one girth apart.
fn outlines(plan: &Plan, wall: f64) -> Result<[Shapes; 2]> {
    let walls = plan.walls(wall)?;
    let Some(girth) = plan.girth else {
        return Ok([walls, plan.base(2.0 * wall)?]);
    };
    let ([least, most], lip) = (bounds(&walls), units(wall / 2.0));
    let (front, back) = (least.y - lip, most.y + lip);
    // A cut through a corner could leave it on one side only.
    let corners: HashSet<i32> = walls
        .iter()
        .flatten()
        .flatten()
        .map(|point| point.x.rem_euclid(girth))
        .collect();
    let left = (0..girth).find(|x| !corners.contains(x)).unwrap_or(0);
    let corners = [
        (left, front),
        (left + girth, front),
        (left + girth, back),
        (left, back),
    ];
    let base = vec![vec![corners.map(|(x, y)| Point::new(x, y)).to_vec()]];
    Ok([
        walls.overlay(&base, OverlayRule::Intersect, FillRule::NonZero),
        base,
    ])
}

fn are_pinched(outlines: &[Shapes; 2]) -> bool {
    let mut seen = HashSet::new();
    !(outlines.iter().flatten().flatten().flatten()).all(|point| seen.insert((point.x, point.y)))
}

fn at(point: Point, z: f64) -> [f64; 3] {
    [point.x.into(), point.y.into(), z]
}

/// The flat faces that fill `shapes`, facing up.
fn faces(shapes: &Shapes, z: f64) -> impl Iterator<Item = Facet> {
    let mesh = shapes
        .uncheck_triangulate()
        .into_delaunay()
        .into_triangulation::<usize>();
    (0..mesh.indices.len() / 3)
        .map(move |nth| [0, 1, 2].map(|corner| at(mesh.points[mesh.indices[3 * nth + corner]], z)))
}

/// The upright faces round `shapes`. A tube has none where it is cut.
fn sides(
    shapes: &Shapes,
    [low, high]: [f64; 2],
    girth: Option<i32>,
) -> impl Iterator<Item = Facet> {
    let [least, most] = bounds(shapes);
    let is_cut = move |x: i32| girth.is_some() && (x == least.x || x == most.x);
    let edges = (shapes.iter().flatten())
        .flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    edges
        .filter(move |(a, b)| a.x != b.x || !is_cut(a.x))
        .flat_map(move |(&a, &b)| {
            [
                [at(a, low), at(b, low), at(b, high)],
                [at(a, low), at(b, high), at(a, high)],
            ]
        })
}

/// `None` for a sliver whose corners the format cannot tell apart. Its neighbours close over it.
fn triangle(facet: Facet) -> Option<Triangle> {
    let [a, b, c] = facet.map(|corner| corner.map(|length| (length / PER_MM) as f32));
    let [u, v] = [facet[1], facet[2]].map(|far| [0, 1, 2].map(|axis| far[axis] - facet[0][axis]));
    let normal = [(1, 2), (2, 0), (0, 1)].map(|(p, q)| u[p] * v[q] - u[q] * v[p]);
    let length = normal[0]
        .hypot(normal[1])
        .hypot(normal[2])
        .max(f64::MIN_POSITIVE);
    (a != b && b != c && c != a).then(|| Triangle {
        normal: Vector::new(normal.map(|share| (share / length) as f32)),
        vertices: [a, b, c].map(Vector::new),
    })
}

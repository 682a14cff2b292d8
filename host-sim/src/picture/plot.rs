//! Ordering and joining lines, so that a plotter lifts its pen seldom and moves it little.
//!
//! A stroke must begin or end wherever an odd number of lines meet. So each stroke begins at the
//! nearest such point, and goes on for as long as there is a line to follow.

use std::collections::HashMap;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::pen::Op;
use super::{Page, Scene, Xy};
use crate::puzzle::slots;

/// Ordering takes longer than drawing, and holds every line. So a large maze is ordered only if it
/// is in one ink or has a real size, and a huge one never.
pub fn is_worthwhile(scene: &Scene<'_>, page: &Page) -> bool {
    let is_for_paper = scene.look.is_black || page.per_mm.is_some();
    slots(&scene.puzzle.map) <= if is_for_paper { 100_000 } else { 5_000 }
}

/// A place where lines meet, and each way from it with its line's number and far end.
struct Joint {
    place: Xy,
    ways: Vec<(Op, usize, usize)>,
}

/// The same lines as `ops`.
pub fn ordered(ops: &[Op]) -> Vec<Op> {
    let mut joints = joints(ops);
    let point = |joints: &[Joint], nth: usize| GeomWithData::new(joints[nth].place, nth);
    let odd = (0..joints.len()).filter(|&nth| joints[nth].ways.len() % 2 == 1);
    let mut odd = RTree::bulk_load(odd.map(|nth| point(&joints, nth)).collect());
    let mut ordered = Vec::with_capacity(ops.len());
    let (mut pen, mut unfinished) = (ops.first().map_or([0.0; 2], |op| op.end()), 0..joints.len());
    loop {
        // What is left after the odd points is closed loops.
        let first = odd.pop_nearest_neighbor(pen).map(|point| point.data);
        let Some(mut at) = first.or_else(|| unfinished.find(|&nth| !joints[nth].ways.is_empty()))
        else {
            return ordered;
        };
        ordered.push(Op::Move(joints[at].place));
        while let Some((op, line, next)) = joints[at].ways.pop() {
            joints[next].ways.retain(|way| way.1 != line);
            ordered.push(op);
            at = next;
        }
        odd.remove(&point(&joints, at));
        pen = joints[at].place;
    }
}

fn joints(ops: &[Op]) -> Vec<Joint> {
    let (mut joints, mut numbers, mut from) = (Vec::new(), HashMap::new(), 0);
    for (line, &op) in ops.iter().enumerate() {
        let place = op.end();
        let to = *numbers.entry(place.map(f64::to_bits)).or_insert_with(|| {
            let ways = Vec::new();
            joints.push(Joint { place, ways });
            joints.len() - 1
        });
        let back = match op {
            Op::Move(_) => None,
            Op::Line(_) => Some(Op::Line(joints[from].place)),
            Op::Arc {
                radius, clockwise, ..
            } => Some(Op::Arc {
                to: joints[from].place,
                radius,
                clockwise: !clockwise,
            }),
        };
        if let Some(back) = back {
            joints[from].ways.push((op, line, to));
            joints[to].ways.push((back, line, from));
        }
        from = to;
    }
    joints
}

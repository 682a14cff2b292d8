//! Making one shape of a mask's separate pieces, such as the letters of a word.

use std::collections::VecDeque;

use anyhow::Result;
use hedgerow_core::geometry::Spot;
use hedgerow_core::{AnyGrid, Cell, Graph, Grid, label_regions};

use super::Joining;
use crate::limits::buffer;
use crate::puzzle::{search_words, slot, slots};

/// A piece is a speck if the largest is this many times its size.
const SPECK_RATIO: usize = 200;

#[derive(Clone, Copy)]
struct Piece {
    cells: usize,
    bounds: [Spot; 2],
}

impl Piece {
    fn surrounds(&self, other: &Self) -> bool {
        let ([first, last], [from, to]) = (self.bounds, other.bounds);
        first.x < from.x && first.y < from.y && to.x < last.x && to.y < last.y
    }
}

/// How a wave from the pieces reached a cell.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// From 1; 0 if none has.
    piece: u32,
    from: Cell,
    moves: u32,
}

/// The cells of `pieces` without specks and islands, and those of the shortest bridges between the rest.
pub fn join(pieces: AnyGrid<'_>, whole: AnyGrid<'_>, joining: Joining) -> Result<Vec<Cell>> {
    let (mut reach, mut found): (Vec<Reach>, Vec<Piece>) = (buffer(slots(&whole))?, Vec::new());
    label_regions(
        &pieces,
        &mut buffer(search_words(&whole))?,
        |cell, region| {
            let (at, region) = (whole.center(cell), region as usize);
            found.resize(
                found.len().max(region + 1),
                Piece {
                    cells: 0,
                    bounds: [at; 2],
                },
            );
            let Piece {
                cells,
                bounds: [first, last],
            } = &mut found[region];
            (*cells, *first, *last) = (
                *cells + 1,
                Spot::new(first.x.min(at.x), first.y.min(at.y)),
                Spot::new(last.x.max(at.x), last.y.max(at.y)),
            );
            reach[slot(&whole, cell)] = Reach {
                piece: region as u32 + 1,
                from: cell,
                moves: 0,
            };
        },
    )?;
    let mut largest = found.clone();
    largest.sort_by_key(|piece| std::cmp::Reverse(piece.cells));
    largest.truncate(SPECK_RATIO);
    // What lies well inside a much larger piece is the hole in a letter.
    let is_dropped = |piece: &Piece| {
        largest[0].cells > SPECK_RATIO * piece.cells
            || largest
                .iter()
                .any(|other| other.surrounds(piece) && other.cells > piece.cells)
    };
    let dropped: Vec<bool> = found.iter().map(is_dropped).collect();
    for cell in reach
        .iter_mut()
        .filter(|cell| cell.piece > 0 && dropped[cell.piece as usize - 1])
    {
        cell.piece = 0;
    }

    let mut kept: Vec<Cell> = pieces
        .cells()
        .filter(|&cell| reach[slot(&whole, cell)].piece > 0)
        .collect();
    let (mut queue, mut meetings) = (VecDeque::from(kept.clone()), Vec::new());
    while let Some(cell) = queue.pop_front() {
        let here = reach[slot(&whole, cell)];
        whole.neighbours(cell, |next| match &mut reach[slot(&whole, next)] {
            there @ Reach { piece: 0, .. } => {
                *there = Reach {
                    from: cell,
                    moves: here.moves + 1,
                    ..here
                };
                queue.push_back(next);
            }
            there if there.piece != here.piece => {
                meetings.push((here.moves + there.moves, cell, next))
            }
            _ => {}
        });
    }
    // Kruskal's algorithm, over the places where two waves met.
    meetings.sort();
    if joining == Joining::Letters {
        // Bridges keep to the middle of the word and of a dot, where they look least like strokes.
        let off_middle = |cell| (5 * whole.center(cell).y - 3 * whole.extent().y).abs();
        let off_centre = |cell: Cell| {
            let [first, last] = found[reach[slot(&whole, cell)].piece as usize - 1].bounds;
            (first.x + last.x - 2 * whole.center(cell).x).abs()
        };
        meetings.sort_by_key(|&(moves, cell, _)| (moves, off_middle(cell), off_centre(cell)));
    }
    let mut parents: Vec<usize> = (0..=found.len()).collect();
    for (_, a, b) in meetings {
        let [first, second] =
            [a, b].map(|cell| root(&mut parents, reach[slot(&whole, cell)].piece as usize));
        if first != second {
            parents[first] = second;
            let back =
                |&cell: &Cell| Some(reach[slot(&whole, cell)].from).filter(|&from| from != cell);
            kept.extend(
                [a, b]
                    .into_iter()
                    .flat_map(|end| std::iter::successors(Some(end), back)),
            );
        }
    }
    Ok(kept)
}

fn root(parents: &mut [usize], mut piece: usize) -> usize {
    while parents[piece] != piece {
        parents[piece] = parents[parents[piece]];
        piece = parents[piece];
    }
    piece
}

//! Shortest paths, read straight from a search's labels.

use core::fmt;
use core::iter::FusedIterator;

use super::{Search, nearer};
use crate::bits::Bits;
use crate::graph::{Bounds, Visitor};
use crate::{Cell, Error, Graph};

/// The shortest path from `start` to `goal`, or `None` if there is no way or either is blocked.
///
/// Among equally short paths it takes the [earlier neighbour](Graph::neighbours) at the first
/// step where they differ: on a square grid down, then left, then up, then right.
///
/// # Errors
/// Those of [`Search::new`].
pub fn shortest_path<'a, G: Graph>(
    graph: &'a G,
    start: Cell,
    goal: Cell,
    scratch: &'a mut [u32],
) -> Result<Option<Path<'a, G>>, Error> {
    path_to_nearest(graph, start, [goal], scratch)
}

/// As [`shortest_path`], to whichever of `goals` is nearest.
///
/// # Errors
/// Those of [`Search::new`].
pub fn path_to_nearest<'a, G: Graph>(
    graph: &'a G,
    start: Cell,
    goals: impl IntoIterator<Item = Cell>,
    scratch: &'a mut [u32],
) -> Result<Option<Path<'a, G>>, Error> {
    if !graph.spans(start) {
        return Err(Error::Outside(start));
    }
    let mut search = Search::new(graph, goals, scratch)?;
    search.run_to(graph, scratch, graph.index(start));
    Ok(search.path_from(graph, scratch, start))
}

/// The first neighbour of `cell` that is one move nearer to the sources.
#[inline]
pub(crate) fn descend(graph: &impl Graph, labels: &[u32], cell: Cell) -> Option<Cell> {
    let wanted = nearer(labels.field(2, graph.index(cell)));
    let mut descent = Descent {
        labels,
        wanted,
        found: None,
    };
    graph.offer_neighbours(cell, &mut descent);
    descent.found
}

struct Descent<'a> {
    labels: &'a [u32],
    wanted: u32,
    found: Option<Cell>,
}

impl Visitor for Descent<'_> {
    #[inline]
    fn wants(&self, index: u32) -> bool {
        self.found.is_none() && self.labels.field(2, index) == self.wanted
    }

    #[inline]
    fn visit(&mut self, cell: Cell, _: u32) {
        self.found = Some(cell);
    }
}

/// The cells of a shortest path, both ends included. It needs no buffer of its own.
pub struct Path<'a, G> {
    graph: &'a G,
    labels: &'a [u32],
    next: Option<Cell>,
    /// No true path is longer. It ends the walk if the labels are not this graph's.
    most_moves: u32,
}

impl<'a, G: Graph> Path<'a, G> {
    pub(super) fn new(graph: &'a G, labels: &'a [u32], start: Cell, most_moves: u32) -> Self {
        Self {
            graph,
            labels,
            next: Some(start),
            most_moves,
        }
    }

    /// The moves that are left: one fewer than the cells. This walks a copy of the path.
    pub fn moves(&self) -> u32 {
        self.clone()
            .fold(0_u32, |cells, _| cells.wrapping_add(1))
            .saturating_sub(1)
    }
}

impl<G: Graph> Iterator for Path<'_, G> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = self.next.take()?;
        if let Some(fewer) = self.most_moves.checked_sub(1) {
            self.most_moves = fewer;
            self.next = descend(self.graph, self.labels, cell);
        }
        Some(cell)
    }
}

impl<G: Graph> FusedIterator for Path<'_, G> {}

impl<G> Clone for Path<'_, G> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<G: Graph> fmt::Debug for Path<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

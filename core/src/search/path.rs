//! Shortest paths, read straight from a search's labels.

use core::fmt;
use core::iter::FusedIterator;

use super::wave::{Search, nearer};
use crate::bits::Bits;
use crate::graph::{Bounds, Internal};
use crate::ways::Visitor;
use crate::{Cell, Error, Graph};

/// The shortest path from `start` to `goal`, or `None` if there is no way or either is blocked.
///
/// Among equally short paths it takes the [earlier neighbour](Graph::neighbours) at the first
/// step where they differ: on a square grid down, then left, then up, then right.
///
/// ```
/// # use hedgerow_core::*;
/// let tiles = Tiles::from_bytes(Square::of::<5, 1>(), [0b00100])?; // ..#..
/// let mut scratch = [0; Sizes::new(5, 1).search_words()];
/// let path = shortest_path(&tiles, Cell::new(0, 0), Cell::new(1, 0), &mut scratch)?;
/// assert!(path.unwrap().eq([Cell::new(0, 0), Cell::new(1, 0)]));
/// assert!(shortest_path(&tiles, Cell::new(0, 0), Cell::new(4, 0), &mut scratch)?.is_none());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`Search::new`], or [`Error::OneWay`] if a one-way move in a map of your own keeps
/// the search from following a path that exists.
pub fn shortest_path<'a, G: Graph>(
    graph: &'a G,
    start: Cell,
    goal: Cell,
    scratch: &'a mut [u32],
) -> Result<Option<Path<'a, G>>, Error> {
    let moves = search_back(graph, start, [goal], scratch)?;
    if !graph.is_known_two_way(Internal) {
        let is_sound = match moves {
            Some(moves) => Path::new(graph, scratch, start, moves).last() == Some(goal),
            None => search_back(graph, goal, [start], scratch)?.is_none(),
        };
        if !is_sound {
            return Err(Error::OneWay);
        }
    }
    Ok(moves.map(|moves| Path::new(graph, scratch, start, moves)))
}

/// As [`shortest_path`], to whichever of `goals` is nearest.
///
/// ```
/// # use hedgerow_core::*;
/// let (room, mut scratch) = (Square::of::<9, 1>(), [0; Sizes::new(9, 1).search_words()]);
/// let exits = [Cell::new(0, 0), Cell::new(8, 0)];
/// let path = path_to_nearest(&room, Cell::new(6, 0), exits, &mut scratch)?;
/// assert_eq!(path.and_then(Iterator::last), Some(exits[1]));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`Search::new`], or [`Error::OneWay`] if a one-way move in a map of your own leads
/// the path astray. Such a move can also hide a path.
pub fn path_to_nearest<'a, G: Graph>(
    graph: &'a G,
    start: Cell,
    goals: impl IntoIterator<Item = Cell>,
    scratch: &'a mut [u32],
) -> Result<Option<Path<'a, G>>, Error> {
    let moves = search_back(graph, start, goals, scratch)?;
    let path = moves.map(|moves| Path::new(graph, scratch, start, moves));
    // Each move lowers the distance by at least one, so a walk of full length ends on a goal.
    if !graph.is_known_two_way(Internal) && path.as_ref().map(Path::moves) != moves {
        return Err(Error::OneWay);
    }
    Ok(path)
}

impl Search {
    /// A shortest path from `cell` to the nearest source, if the search has reached `cell`.
    pub fn path_from<'a, G: Graph>(
        &self,
        graph: &'a G,
        scratch: &'a [u32],
        cell: Cell,
    ) -> Option<Path<'a, G>> {
        self.has_reached(graph, scratch, cell)
            .then(|| Path::new(graph, scratch, cell, self.distance))
    }
}

/// Searches from `goals` until it meets `start`, and gives the moves between them.
#[inline(never)]
fn search_back(
    graph: &impl Graph,
    start: Cell,
    goals: impl IntoIterator<Item = Cell>,
    scratch: &mut [u32],
) -> Result<Option<u32>, Error> {
    if !graph.spans(start) {
        return Err(Error::Outside(start));
    }
    // Used where it lies, which spares a copy on the stack.
    match &mut Search::new(graph, goals, scratch) {
        Ok(search) => Ok(search.run_to(graph, scratch, graph.index(start))),
        Err(error) => Err(*error),
    }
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
        self.found = self.found.or(Some(cell));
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
    fn new(graph: &'a G, labels: &'a [u32], start: Cell, most_moves: u32) -> Self {
        Self {
            graph,
            labels,
            next: Some(start),
            most_moves,
        }
    }

    /// The moves that are left: one fewer than the cells. This walks a copy of the path.
    pub fn moves(&self) -> u32 {
        let (mut rest, mut moves) = (self.clone(), 0_u32);
        while rest.next().is_some() && rest.next.is_some() {
            moves = moves.wrapping_add(1);
        }
        moves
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

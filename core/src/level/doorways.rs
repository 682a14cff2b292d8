//! Places for doors that are wider than a tile.
//!
//! Count each short run of tiles from wall to wall as one place, and a doorway is a chokepoint.

use super::{Room, chokepoints};
use crate::graph::{Bounds, Internal, same_size_as};
use crate::terrain::TileMap;
use crate::{Cell, Direction, Error, Graph};

/// Calls `found` with each place for a door that every route from `start` to `goal` must pass, and
/// says whether there is a route. A doorway is a straight line of up to `widest` tiles from wall to
/// wall, with neither end of the route in it.
///
/// Those that lie along a row come first, then those along a column, each in order from `start`.
/// A diagonal move can get round one only by squeezing between two blocked tiles.
///
/// ```
/// # use hedgerow_core::{level::doorways, *};
/// let (hall, mut widths) = (Square::of::<4, 3>(), Vec::new());
/// let mut scratch = [0; Sizes::new(4, 3).chokepoint_words()];
/// let (start, goal) = (Cell::new(0, 1), Cell::new(3, 1));
/// doorways(&hall, start, goal, 3, &mut scratch, |door| widths.push(door.cells().count()))?;
/// assert_eq!(widths, [3, 3]);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// Those of [`chokepoints`].
pub fn doorways(
    map: &impl TileMap,
    start: Cell,
    goal: Cell,
    widest: u8,
    scratch: &mut [u32],
    mut found: impl FnMut(Room),
) -> Result<bool, Error> {
    let mut has_route = false;
    for along in [Direction::East, Direction::South] {
        let runs = Runs { map, along, widest };
        let [start, goal] = [start, goal].map(|end| runs.place_of(end));
        has_route = chokepoints(&runs, start, goal, scratch, |place| {
            runs.run_at(place).into_iter().for_each(&mut found);
        })?;
    }
    Ok(has_route)
}

/// The map, with the first tile of each short run standing for all of it.
struct Runs<'a, M> {
    map: &'a M,
    along: Direction,
    widest: u8,
}

impl<M: TileMap> Runs<'_, M> {
    /// The run through an open tile, if it is short.
    fn run_at(&self, tile: Cell) -> Option<Room> {
        let mut spare = self.widest.checked_sub(1).filter(|_| self.map.has(tile))?;
        let mut end = |direction| {
            let mut end = tile;
            while let Some(next) = end.toward(direction).filter(|&next| self.map.has(next)) {
                (end, spare) = (next, spare.checked_sub(1)?);
            }
            Some(end)
        };
        Some(Room::between(end(self.along.opposite())?, end(self.along)?))
    }

    fn place_of(&self, tile: Cell) -> Cell {
        self.run_at(tile).map_or(tile, |run| run.top_left)
    }
}

impl<M: TileMap> Graph for Runs<'_, M> {
    same_size_as!(|self| self.map);

    fn contains(&self, tile: Cell) -> bool {
        self.map.contains(tile) && self.place_of(tile) == tile
    }

    fn neighbours(&self, place: Cell, mut visit: impl FnMut(Cell)) {
        let run = self.run_at(place).unwrap_or(Room::between(place, place));
        for direction in Direction::ALL {
            let beside = run.cells().filter_map(|tile| tile.toward(direction));
            let mut last = place;
            for next in beside.filter(|&next| !run.contains(next) && self.map.has(next)) {
                let next = self.place_of(next);
                if core::mem::replace(&mut last, next) != next {
                    visit(next);
                }
            }
        }
    }

    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }
}

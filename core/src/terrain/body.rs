//! Maps for something that is larger than a tile.

use crate::graph::{Bounds, same_costs_as, same_size_as};
use crate::level::Room;
use crate::terrain::TileMap;
use crate::{Cell, Graph};

/// A tile map as a body of N×N tiles finds it. A place is the body's top left tile, and is open if
/// all the tiles under the body are. Any search takes it, and a move costs what it does at that tile.
///
/// ```
/// use hedgerow_core::terrain::{Body, DistanceField};
/// use hedgerow_core::{Cell, Square};
///
/// let hall = Square::of::<6, 3>();
/// let (troll, hero) = (Body::new(&hall, 2), Cell::new(5, 2));
/// let mut scent = DistanceField::new([0_u8; 6 * 3]);
/// scent.fill(&troll, troll.places_over(hero), None, &mut [0; 9])?;
/// assert_eq!(scent.distance(Cell::new(0, 0)), Some(5));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Body<M> {
    map: M,
    /// One less than its side.
    reach: u8,
}

impl<M: TileMap> Body<M> {
    /// A body that is `side` tiles each way. A side of 0 counts as 1.
    pub fn new(map: M, side: u8) -> Self {
        Self {
            map,
            reach: side.saturating_sub(1),
        }
    }

    /// The tiles under the body when it is at `place`.
    pub fn tiles_at(&self, place: Cell) -> Room {
        let far = |near: u16| near.saturating_add(self.reach.into());
        Room::between(place, Cell::new(far(place.x()), far(place.y())))
    }

    /// The open places at which the body covers `tile`. They are the goals of a chase.
    pub fn places_over(&self, tile: Cell) -> impl Iterator<Item = Cell> + Clone {
        let near = |far: u16| far.saturating_sub(self.reach.into());
        let places = Room::between(Cell::new(near(tile.x()), near(tile.y())), tile);
        places.cells().filter(|&place| self.has(place))
    }
}

impl<M: TileMap> Graph for Body<M> {
    same_costs_as!(|self| self.map);
    same_size_as!(|self| self.map);

    #[inline]
    fn contains(&self, place: Cell) -> bool {
        let mut tiles = self.tiles_at(place).cells();
        let last = place.offset(self.reach.into(), self.reach.into());
        last.is_some_and(|last| self.spans(last)) && tiles.all(|tile| self.map.contains(tile))
    }

    #[inline]
    fn is_known_two_way(&self, _: crate::graph::Internal) -> bool {
        true
    }
}

impl<M: TileMap> TileMap for Body<M> {}

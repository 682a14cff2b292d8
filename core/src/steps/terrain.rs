//! Steppers that search a map with costs.

use crate::terrain::{Distance, DistanceField, Fill, Goal, Route, Router};
use crate::{Cell, Error, Graph};

/// [`cheapest_path`](crate::terrain::cheapest_path), a step at a time.
///
/// ```
/// use hedgerow_core::steps::Routing;
/// use hedgerow_core::{Cell, Sizes, Square};
///
/// let room = Square::of::<4, 4>();
/// let mut routing = Routing::new(room, Cell::new(0, 0), Cell::new(3, 3), [0; Sizes::new(4, 4).route_words()])?;
/// while routing.step()? {}
/// assert_eq!(routing.route().map(|route| route.cost()), Some(6));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routing<M, G, S> {
    router: Router,
    map: M,
    goal: G,
    scratch: S,
}

impl<M: Graph, G: Goal, S: AsRef<[u32]> + AsMut<[u32]>> Routing<M, G, S> {
    /// Starts a search. To keep the map, pass a reference.
    ///
    /// # Errors
    /// Those of [`cheapest_path`](crate::terrain::cheapest_path) that need no search.
    pub fn new(map: M, start: Cell, goal: G, mut scratch: S) -> Result<Self, Error> {
        let router = Router::new(&map, start, &goal, scratch.as_mut())?;
        Ok(Self {
            router,
            map,
            goal,
            scratch,
        })
    }

    /// Handles one cell. Returns `false` once there is nothing left to do.
    ///
    /// # Errors
    /// The rest of them. Each later step then gives the same error.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.router
            .run(&self.map, &self.goal, self.scratch.as_mut(), 1)
    }

    /// The cheapest path, once the search has found it.
    pub fn route(&self) -> Option<Route<'_, M>> {
        self.router.route(&self.map, self.scratch.as_ref())
    }

    /// Gives the map and the scratch back.
    pub fn into_parts(self) -> (M, S) {
        (self.map, self.scratch)
    }
}

/// [`DistanceField::fill`], a step at a time.
///
/// ```
/// use hedgerow_core::{Cell, Square, steps::Filling, terrain::DistanceField};
///
/// let field = DistanceField::new([0_u8; 16]);
/// let mut filling = Filling::new(field, Square::of::<4, 4>(), [Cell::new(0, 0)], None, [0; 8])?;
/// while filling.step()? {}
/// assert_eq!(filling.field().distance(Cell::new(3, 3)), Some(6));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Filling<D, S, M, Q> {
    fill: Fill,
    field: DistanceField<D, S>,
    map: M,
    queue: Q,
}

impl<D: Distance, S: AsMut<[D]>, M: Graph, Q: AsMut<[u32]>> Filling<D, S, M, Q> {
    /// Starts to fill `field`. To keep the map, pass a reference.
    ///
    /// # Errors
    /// Those of [`DistanceField::fill`] that need no search.
    pub fn new(
        mut field: DistanceField<D, S>,
        map: M,
        goals: impl IntoIterator<Item = Cell>,
        radius: Option<u32>,
        mut queue: Q,
    ) -> Result<Self, Error> {
        let fill = Fill::new(&mut field, &map, goals, radius, queue.as_mut())?;
        Ok(Self {
            fill,
            field,
            map,
            queue,
        })
    }

    /// Handles one cell. Returns `false` once there is nothing left to do.
    ///
    /// # Errors
    /// The rest of them. Each later step then gives the same error.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.fill
            .run(&mut self.field, &self.map, self.queue.as_mut(), 1)
    }

    /// The field. No cell has a distance until [`step`](Self::step) has returned `false`.
    pub fn field(&self) -> &DistanceField<D, S> {
        &self.field
    }

    /// Gives the field, the map and the queue back.
    pub fn into_parts(self) -> (DistanceField<D, S>, M, Q) {
        (self.field, self.map, self.queue)
    }
}

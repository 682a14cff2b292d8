//! Each cell's cost to the nearest goal, and the steps that follow from it.

use core::marker::PhantomData;

use super::distance::Distance;
use super::fill::Fill;
use crate::graph::Bounds;
use crate::job::Job;
use crate::ways::Each;
use crate::{Cell, Error, Graph, Step};

/// Each cell's cost to the nearest goal. Fill it once, and any number of enemies can ask it the way.
///
/// ```
/// use hedgerow_core::terrain::DistanceField;
/// use hedgerow_core::{Cell, Square};
///
/// let (room, hero, rat) = (Square::of::<8, 1>(), Cell::new(1, 0), Cell::new(4, 0));
/// let mut field = DistanceField::new([0_u8; 8]);
/// field.fill(&room, [hero], Some(5), &mut [0; 8 + 1])?;
///
/// assert_eq!(field.distance(rat), Some(3));
/// assert_eq!(field.toward(&room, rat), Some(Cell::new(3, 0)));
/// assert_eq!(field.away(&room, rat), Some(Cell::new(5, 0)));
/// assert_eq!(field.distance(Cell::new(7, 0)), None); // Beyond the radius.
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DistanceField<D, S> {
    distances: S,
    /// The columns and rows of the map; 0 until a fill has succeeded.
    size: (u16, u16),
    number: PhantomData<D>,
}

impl<D: Distance, S: AsRef<[D]>> DistanceField<D, S> {
    /// A field with no cell reached. `storage` may hold anything; it needs a number for each cell.
    pub const fn new(storage: S) -> Self {
        Self {
            distances: storage,
            size: (0, 0),
            number: PhantomData,
        }
    }

    /// Finds each cell's cost to the nearest of `goals`, if that is at most `radius`. Blocked goals
    /// are skipped.
    ///
    /// Any scratch serves as `queue`: a short one costs time, but never changes an answer. Where
    /// every move costs 1, a word for each column and row is plenty. With costs on open ground, it
    /// takes [`route_words`](crate::Sizes::route_words) to be sure of full speed.
    ///
    /// A cell must be a [neighbour](crate::Graph::neighbours) of each of its neighbours. Make a
    /// move one-way by its [cost](Graph::cost).
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] for the field's storage, [`Error::Outside`]
    /// for a goal beyond the columns or rows, [`Error::TooLarge`], [`Error::BadCost`],
    /// [`Error::CostOverflow`] if a distance within the radius does not fit `D`, or
    /// [`Error::OneWay`] if one-way neighbours spoil the answer. No cell is then reached.
    #[inline]
    pub fn fill(
        &mut self,
        map: &impl Graph,
        goals: impl IntoIterator<Item = Cell>,
        radius: Option<u32>,
        queue: &mut [u32],
    ) -> Result<(), Error>
    where
        S: AsMut<[D]>,
    {
        let distances = self.distances.as_mut();
        self.size = (0, 0);
        Fill::new(map, distances, goals, radius, queue)?.run(map, distances, queue, u32::MAX)?;
        self.size = (map.columns(), map.rows());
        Ok(())
    }

    /// The cost from `cell` to the nearest goal; `None` if there is no way within the radius.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        let (columns, rows) = self.size;
        let stored = *self.distances.as_ref().get(cell.index(columns))?;
        (cell.x() < columns && cell.y() < rows && stored != D::UNREACHED).then(|| stored.into())
    }

    /// The next cell on a cheapest way to a goal; `None` on a goal, or with no [`distance`](Self::distance).
    ///
    /// Any step that it gives is a move on `map`, and leads nearer. So `map` may be the filled one
    /// with other enemies [blocked](crate::level::Blocked) out, and they will go round each other.
    pub fn toward(&self, map: &impl Graph, cell: Cell) -> Option<Cell> {
        let here = self.distance(cell)?;
        self.best_step(map, cell, |there, cost| {
            (there < here).then(|| there.saturating_add(cost))
        })
    }

    /// The neighbour that is farthest from the goals, if it is farther than `cell`. One beyond the
    /// radius counts as farthest. This looks one move ahead, so it can lead into a dead end.
    pub fn away(&self, map: &impl Graph, cell: Cell) -> Option<Cell> {
        let here = self.distance(cell)?;
        self.best_step(map, cell, |there, _| (there > here).then_some(!there))
    }

    /// The first neighbour with the lowest `score` of its distance and the move's cost.
    #[inline]
    fn best_step(
        &self,
        map: &impl Graph,
        cell: Cell,
        score: impl Fn(u32, u32) -> Option<u32>,
    ) -> Option<Cell> {
        let (mut best, mut lowest) = (None, u32::MAX);
        if map.has(cell) {
            map.offer_neighbours(
                cell,
                &mut Each(|next| {
                    let there = self.distance(next).unwrap_or(u32::MAX);
                    if let Some(score) = map
                        .cost(cell, next)
                        .and_then(|cost| score(there, cost))
                        .filter(|&score| score < lowest)
                    {
                        (best, lowest) = (Some(next), score);
                    }
                }),
            );
        }
        best
    }

    /// Gives the storage back.
    pub fn into_storage(self) -> S {
        self.distances
    }
}

/// [`DistanceField::fill`] as a [`Job`], whose scratch is the queue. A step handles one cell.
///
/// ```
/// use hedgerow_core::steps::{Filler, Job};
/// use hedgerow_core::{Cell, Square, terrain::DistanceField};
///
/// let (room, mut queue) = (Square::of::<4, 4>(), [0; 8]);
/// let field = DistanceField::new([0_u8; 16]);
/// let mut filler = Filler::new(field, &room, [Cell::new(0, 0)], None, &mut queue)?;
/// while filler.step(&room, &mut queue)?.is_some() {}
/// assert_eq!(filler.field().distance(Cell::new(3, 3)), Some(6));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Filler<D, S> {
    fill: Fill,
    field: DistanceField<D, S>,
}

impl<D: Distance, S: AsMut<[D]>> Filler<D, S> {
    /// Starts to fill `field`.
    ///
    /// # Errors
    /// Those of [`DistanceField::fill`] that need no search.
    pub fn new(
        mut field: DistanceField<D, S>,
        map: &impl Graph,
        goals: impl IntoIterator<Item = Cell>,
        radius: Option<u32>,
        queue: &mut [u32],
    ) -> Result<Self, Error> {
        field.size = (0, 0);
        let fill = Fill::new(map, field.distances.as_mut(), goals, radius, queue)?;
        Ok(Self { fill, field })
    }

    /// Starts to fill the same field again.
    ///
    /// # Errors
    /// Those of [`new`](Self::new). Each step then gives that error.
    pub fn restart(
        &mut self,
        map: &impl Graph,
        goals: impl IntoIterator<Item = Cell>,
        radius: Option<u32>,
        queue: &mut [u32],
    ) -> Result<(), Error> {
        self.field.size = (0, 0);
        let fill = Fill::new(map, self.field.distances.as_mut(), goals, radius, queue);
        self.fill = fill.inspect_err(|&error| self.fill.fail(error))?;
        Ok(())
    }

    /// The field. No cell has a distance until the job is done.
    pub fn field(&self) -> &DistanceField<D, S> {
        &self.field
    }

    /// Gives the field back.
    pub fn into_field(self) -> DistanceField<D, S> {
        self.field
    }
}

impl<D: Distance, S: AsMut<[D]>, M: Graph> Job<M> for Filler<D, S> {
    fn step(&mut self, map: M, queue: &mut [u32]) -> Result<Option<Step>, Error> {
        if !self.fill.fits(queue) {
            return Err(Error::Disturbed);
        }
        let is_busy = self.fill.run(&map, self.field.distances.as_mut(), queue, 1);
        if is_busy.map_err(|error| map.true_cause(error))? {
            return Ok(Some(Step::Busy));
        }
        self.field.size = (map.columns(), map.rows());
        Ok(None)
    }
}

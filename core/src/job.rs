//! What every long job does: one step at a time.

use crate::{Cell, Error};

/// Work that can be spread over frames. `M` is what it works on: `&mut Maze` for a job that changes
/// walls, and any [`Graph`](crate::Graph) for a search. The [module](crate::steps) lists the jobs.
pub trait Job<M> {
    /// Does a little of the work and says what came of it, or gives `None` once it is all done.
    ///
    /// Pass the map and the scratch that the job began with, and let nothing else write to them
    /// meanwhile. If something does, the job still ends, but neither its result nor its error can be trusted.
    ///
    /// # Errors
    /// Those of the job's one-call form, or [`Error::Disturbed`] if it notices such a write.
    /// Start again after an error.
    fn step(&mut self, map: M, scratch: &mut [u32]) -> Result<Option<Step>, Error>;
}

/// What came of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Step {
    /// The wall between two cells came down.
    Opened(Cell, Cell),
    /// The wall between one pair of cells came down, and that between another went up.
    Swapped {
        /// The cells that are now joined.
        opened: (Cell, Cell),
        /// The cells that are now parted.
        closed: (Cell, Cell),
    },
    /// A walker moved to this cell and changed no wall.
    Moved(Cell),
    /// A [`Search`](crate::steps::Search) reached this cell, so many moves from its sources.
    Reached(Cell, u32),
    /// [`Regions`](crate::steps::Regions) found that this cell is in the region of this number.
    Labelled(Cell, u32),
    /// [`Chokepoints`](crate::steps::Chokepoints) found that every route passes this cell.
    Chokepoint(Cell),
    /// Work was done, with nothing to show.
    Busy,
}

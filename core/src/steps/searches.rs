//! Steppers that search a map.

use crate::level::Survey;
use crate::search::{Path, Regions, Search};
use crate::{Cell, Error, Graph};

/// A breadth-first search, a step at a time. Search from the goal, and paths lead there from
/// every cell.
///
/// ```
/// use hedgerow_core::{Cell, Square, steps::Searching};
///
/// const ROOM: Square = Square::of::<3, 3>();
/// let mut search = Searching::new(ROOM, [Cell::new(0, 0)], [0; ROOM.sizes().search_words()])?;
/// while search.step(|cell, distance| println!("{cell} is {distance} moves away")) {}
/// assert_eq!(search.path_from(Cell::new(2, 1)).map(|path| path.moves()), Some(3));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Searching<G, S> {
    search: Search,
    graph: G,
    scratch: S,
}

impl<G: Graph, S: AsRef<[u32]> + AsMut<[u32]>> Searching<G, S> {
    /// Starts with each of `sources` reached, at distance 0. To keep the map, pass a reference.
    ///
    /// # Errors
    /// Those of [`Search::new`].
    pub fn new(
        graph: G,
        sources: impl IntoIterator<Item = Cell>,
        mut scratch: S,
    ) -> Result<Self, Error> {
        let search = Search::new(&graph, sources, scratch.as_mut())?;
        Ok(Self {
            search,
            graph,
            scratch,
        })
    }

    /// Spreads from one cell, and calls `reached` with each new cell and its distance. Distances
    /// never fall. Returns `false` once there is nothing left to do.
    pub fn step(&mut self, reached: impl FnMut(Cell, u32)) -> bool {
        self.search
            .step(&self.graph, self.scratch.as_mut(), reached)
    }

    /// Whether the search has reached `cell`.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.search
            .has_reached(&self.graph, self.scratch.as_ref(), cell)
    }

    /// A shortest path from `cell` to the nearest source, if the search has reached `cell`.
    pub fn path_from(&self, cell: Cell) -> Option<Path<'_, G>> {
        self.search
            .path_from(&self.graph, self.scratch.as_ref(), cell)
    }

    /// The map.
    pub fn graph(&self) -> &G {
        &self.graph
    }

    /// Gives the map and the scratch back.
    pub fn into_parts(self) -> (G, S) {
        (self.graph, self.scratch)
    }
}

/// [`label_regions`](crate::label_regions), a step at a time.
///
/// ```
/// use hedgerow_core::steps::Labelling;
/// use hedgerow_core::{Square, Tiles};
///
/// let tiles = Tiles::from_bytes(Square::of::<5, 1>(), [0b01010])?;
/// let mut labelling = Labelling::new(&tiles, [0; 16])?;
/// while labelling.step(|cell, region| println!("paint {cell} in colour {region}")) {}
/// assert_eq!(labelling.count(), 3);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Labelling<G, S> {
    regions: Regions,
    graph: G,
    scratch: S,
}

impl<G: Graph, S: AsMut<[u32]>> Labelling<G, S> {
    /// Starts with no cell labelled. To keep the map, pass a reference.
    ///
    /// # Errors
    /// Those of [`Search::new`].
    pub fn new(graph: G, mut scratch: S) -> Result<Self, Error> {
        let regions = Regions::new(&graph, scratch.as_mut())?;
        Ok(Self {
            regions,
            graph,
            scratch,
        })
    }

    /// Calls `label` with the next few cells and their regions. Returns `false` once there is
    /// nothing left to do.
    pub fn step(&mut self, label: impl FnMut(Cell, u32)) -> bool {
        self.regions.step(&self.graph, self.scratch.as_mut(), label)
    }

    /// The regions found so far.
    pub fn count(&self) -> u32 {
        self.regions.count()
    }

    /// The map.
    pub fn graph(&self) -> &G {
        &self.graph
    }

    /// Gives the map and the scratch back.
    pub fn into_parts(self) -> (G, S) {
        (self.graph, self.scratch)
    }
}

/// [`chokepoints`](crate::level::chokepoints), a step at a time.
///
/// ```
/// use hedgerow_core::steps::Surveying;
/// use hedgerow_core::{Cell, Sizes, Square};
///
/// let (hall, scratch) = (Square::of::<3, 1>(), [0; Sizes::new(3, 1).chokepoint_words()]);
/// let mut survey = Surveying::new(hall, Cell::new(0, 0), Cell::new(2, 0), scratch)?;
/// let mut door = None;
/// while survey.step(|cell| door = Some(cell))? {}
/// assert_eq!((survey.has_route(), door), (true, Some(Cell::new(1, 0))));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surveying<G, S> {
    survey: Survey,
    graph: G,
    scratch: S,
}

impl<G: Graph, S: AsMut<[u32]>> Surveying<G, S> {
    /// Starts to look for the cells between `start` and `goal`. To keep the map, pass a reference.
    ///
    /// # Errors
    /// Those of [`chokepoints`](crate::level::chokepoints) that need no search.
    pub fn new(graph: G, start: Cell, goal: Cell, mut scratch: S) -> Result<Self, Error> {
        let survey = Survey::new(&graph, start, goal, scratch.as_mut())?;
        Ok(Self {
            survey,
            graph,
            scratch,
        })
    }

    /// Handles one cell, and may call `found`. Returns `false` once there is nothing left to do.
    ///
    /// # Errors
    /// [`Error::OneWay`].
    pub fn step(&mut self, found: impl FnMut(Cell)) -> Result<bool, Error> {
        self.survey.step(&self.graph, self.scratch.as_mut(), found)
    }

    /// Whether a route to the goal has been found.
    pub fn has_route(&self) -> bool {
        self.survey.has_route()
    }

    /// Gives the map and the scratch back.
    pub fn into_parts(self) -> (G, S) {
        (self.graph, self.scratch)
    }
}

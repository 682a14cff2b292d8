//! The kinds of map that a file can hold, and the buffers that searching them takes.

use anyhow::Result;
use hedgerow_core::garden::Garden;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{
    AnyGrid, Cell, Graph, Grid, Maze, Stats, Tiles, count_regions, label_regions, path_to_nearest,
};

use crate::limits::buffer;

pub type Walls<'mask> = Maze<AnyGrid<'mask>, Vec<u8>>;
/// A maze that has a seam, bridges or floors.
pub type Layered<'mask> = Maze<AnyLayout<'mask>, Vec<u8>>;

/// What a file can hold.
#[derive(Debug)]
pub enum Map<'mask> {
    Walls(Walls<'mask>),
    Layered(Layered<'mask>),
    Tiles(Tiles<Vec<u8>>),
    Garden(Garden<Vec<u8>>),
}

/// Evaluates `$body` with `$graph` bound to the map, as its own type.
macro_rules! on_graph {
    ($map:expr, |$graph:ident| $body:expr) => {
        match $map {
            Map::Walls($graph) => $body,
            Map::Layered($graph) => $body,
            Map::Tiles($graph) => $body,
            Map::Garden($graph) => $body,
        }
    };
}

impl Graph for Map<'_> {
    fn columns(&self) -> u16 {
        on_graph!(self, |graph| graph.columns())
    }

    fn rows(&self) -> u16 {
        on_graph!(self, |graph| graph.rows())
    }

    fn contains(&self, cell: Cell) -> bool {
        on_graph!(self, |graph| graph.contains(cell))
    }

    fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
        on_graph!(self, |graph| graph.neighbours(cell, visit));
    }
}

impl<'mask> From<Layered<'mask>> for Map<'mask> {
    /// A flat maze takes the type that is quicker, and that every format knows.
    fn from(maze: Layered<'mask>) -> Self {
        maze.into_flat().map_or_else(Self::Layered, Self::Walls)
    }
}

/// Each of these searches the map as its own type, which is faster than searching the enum.
impl Map<'_> {
    pub fn count_regions(&self) -> Result<u32> {
        let mut scratch = buffer(search_words(self))?;
        Ok(on_graph!(self, |graph| count_regions(graph, &mut scratch))?)
    }

    pub fn label_regions(&self, label: impl FnMut(Cell, u32)) -> Result<u32> {
        let mut scratch = buffer(search_words(self))?;
        Ok(on_graph!(self, |graph| label_regions(
            graph,
            &mut scratch,
            label
        ))?)
    }

    /// The cells of the shortest path to the nearest goal; none if there is no way.
    pub fn shortest_path(&self, start: Cell, goals: &[Cell]) -> Result<Vec<Cell>> {
        let (goals, mut scratch) = (goals.iter().copied(), buffer(search_words(self))?);
        Ok(on_graph!(self, |graph| {
            path_to_nearest(graph, start, goals, &mut scratch)?
                .into_iter()
                .flatten()
                .collect()
        }))
    }

    pub fn stats(&self) -> Result<Stats> {
        let mut scratch = buffer(search_words(self))?;
        Ok(on_graph!(self, |graph| Stats::of(graph, &mut scratch))?)
    }
}

/// Scratch words with which a search of any map takes linear time.
///
/// Each distance at which the wave outgrows its queue costs a pass over the map. With room for a
/// sixteenth of the cells, that can happen at most 32 times.
pub fn search_words(graph: &impl Graph) -> usize {
    hedgerow_core::Sizes::new(graph.columns(), graph.rows()).search_words() + slots(graph) / 16
}

/// The length of an array with an entry for each place in `graph`.
pub fn slots(graph: &impl Graph) -> usize {
    usize::from(graph.columns()) * usize::from(graph.rows())
}

/// The place of `cell` in such an array.
pub fn slot(graph: &impl Graph, cell: Cell) -> usize {
    cell.index(graph.columns())
}

/// `grid` with only `cells`, whose mask goes in `store`.
pub fn keep_only<'mask>(
    grid: AnyGrid<'_>,
    cells: impl Iterator<Item = Cell>,
    store: &'mask mut Vec<u8>,
) -> Result<AnyGrid<'mask>> {
    *store = buffer(grid.sizes().mask_bytes())?;
    for at in cells.map(|cell| slot(&grid, cell)) {
        store[at / 8] |= 1 << (at % 8);
    }
    Ok(grid.with_mask(store)?)
}

/// A maze with every wall standing.
pub fn walled<G: Grid>(grid: G) -> Result<Maze<G, Vec<u8>>> {
    Ok(Maze::new(grid, buffer(grid.sizes().wall_bytes())?)?)
}

/// The wall maze with the same moves as `tiles`.
pub fn tiles_as_walls<'mask>(
    tiles: &Tiles<Vec<u8>>,
    store: &'mask mut Vec<u8>,
) -> Result<Walls<'mask>> {
    let mut maze = walled(keep_only(tiles.grid().into(), tiles.cells(), store)?)?;
    open_where(&mut maze, |_, _| true)?;
    Ok(maze)
}

/// Opens each inner wall that passes `test`, which gets the earlier cell first.
pub fn open_where(maze: &mut Walls<'_>, mut test: impl FnMut(Cell, Cell) -> bool) -> Result<()> {
    let grid = maze.grid();
    for cell in grid.cells() {
        let mut result = Ok(());
        grid.neighbours(cell, |next| {
            if cell < next && test(cell, next) {
                result = result.and(maze.set_open(cell, next, true));
            }
        });
        result?;
    }
    Ok(())
}

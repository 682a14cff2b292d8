//! A maze of any kind, with its start and goals, as the commands see it.

use anyhow::{Context, Result, bail, ensure};
use hedgerow_core::mouse::Position;
use hedgerow_core::{
    AnyGrid, Cell, Garden, Graph, Grid, GridKind, Maze, Polar, Square, Stats, Tiles, count_regions,
    label_regions, path_to_nearest,
};

use crate::feedback::Feedback;
use crate::formats::fields;
use crate::limits::buffer;

pub type Walls<'mask> = Maze<AnyGrid<'mask>, Vec<u8>>;

/// What a file can hold.
#[derive(Debug)]
pub enum Map<'mask> {
    Walls(Walls<'mask>),
    Tiles(Tiles<Vec<u8>>),
    Garden(Garden<Vec<u8>>),
}

/// Evaluates `$body` with `$graph` bound to the map, as its own type.
macro_rules! on_graph {
    ($map:expr, |$graph:ident| $body:expr) => {
        match $map {
            Map::Walls($graph) => $body,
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
    hedgerow_core::search_words(graph.columns(), graph.rows()) + slots(graph) / 16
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
pub fn walled(grid: AnyGrid<'_>) -> Result<Walls<'_>> {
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

/// How a format names its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// x,y from 0,0 at the top left.
    TopLeft,
    /// x,y from 0,0 at the bottom left.
    BottomLeft,
    /// row,column from 1,1 at the top left.
    RowColumn,
}

impl Coordinates {
    /// The name of `cell`.
    pub fn of(self, cell: Cell, frame: Square) -> [u32; 2] {
        let (x, y) = (u32::from(cell.x()), u32::from(cell.y()));
        match self {
            Self::TopLeft => [x, y],
            Self::BottomLeft => [x, Position::from_cell(cell, frame).y.into()],
            Self::RowColumn => [y + 1, x + 1],
        }
    }

    /// The place that `[a, b]` names, which `role` describes if it is outside `frame`.
    pub fn cell(self, role: &str, [a, b]: [u64; 2], frame: Square) -> Result<Cell> {
        let (columns, rows) = (u64::from(frame.columns()), u64::from(frame.rows()));
        let (x, y) = match self {
            Self::TopLeft => (a, b),
            Self::BottomLeft => (a, (rows - 1).wrapping_sub(b)),
            Self::RowColumn => (b.wrapping_sub(1), a.wrapping_sub(1)),
        };
        if x < columns && y < rows {
            return Ok(Cell::new(x as u16, y as u16));
        }
        let range = match self {
            Self::RowColumn => format!("rows run from 1 to {rows} and columns from 1 to {columns}"),
            _ => format!(
                "x runs from 0 to {} and y from 0 to {}",
                columns - 1,
                rows - 1
            ),
        };
        bail!("the {role} {a},{b} is outside the grid: {range}")
    }

    /// As [`cell`](Self::cell), for a grid that may have gaps.
    pub fn cell_in(self, role: &str, place: [u64; 2], grid: AnyGrid<'_>) -> Result<Cell> {
        if let (GridKind::Polar, [x, y]) = (grid.kind(), place)
            && y < grid.rows().into()
        {
            let whole = Polar::new(grid.rows())?;
            let ring = (0..grid.columns()).filter(|&x| whole.contains(Cell::new(x, y as u16)));
            let last = ring.count() as u64 - 1;
            ensure!(
                x <= last,
                "the {role} {x},{y} is outside the grid: in ring {y}, x runs from 0 to {last}"
            );
        }
        let cell = self.cell(role, place, Square::new(grid.columns(), grid.rows())?)?;
        ensure!(
            grid.contains(cell),
            "the {role} {},{} is outside the grid: the mask leaves it out",
            place[0],
            place[1]
        );
        Ok(cell)
    }
}

/// The flags that move a file's start and goal.
#[derive(clap::Args, Debug, Default)]
pub struct Ends {
    /// Start here instead, in the file's own coordinates
    #[arg(long, value_name = "A,B", value_parser = fields::pair, allow_hyphen_values = true)]
    start: Option<[u64; 2]>,

    /// End here instead, in the file's own coordinates
    #[arg(long, value_name = "A,B", value_parser = fields::pair, allow_hyphen_values = true)]
    goal: Option<[u64; 2]>,
}

#[derive(Debug)]
pub struct Puzzle<'mask> {
    pub map: Map<'mask>,
    pub coordinates: Coordinates,
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
}

impl<'mask> Puzzle<'mask> {
    /// A map with no start or goal.
    pub fn bare(map: Map<'mask>) -> Self {
        Self {
            map,
            coordinates: Coordinates::TopLeft,
            start: None,
            goals: Vec::new(),
        }
    }

    /// A maze in `generate`'s coordinates.
    pub fn between(maze: Walls<'mask>, start: Cell, goal: Cell) -> Self {
        Self {
            start: Some(start),
            goals: vec![goal],
            ..Self::bare(Map::Walls(maze))
        }
    }

    /// The columns and rows of the file.
    pub fn frame(&self) -> Square {
        match &self.map {
            Map::Walls(maze) => {
                Square::new(maze.columns(), maze.rows()).expect("every grid fits its frame")
            }
            Map::Tiles(tiles) => tiles.grid(),
            Map::Garden(garden) => garden.grid(),
        }
    }

    /// Applies `--start` and `--goal`.
    pub fn move_ends(&mut self, ends: &Ends) -> Result<()> {
        let cell = |role, place| match &self.map {
            Map::Walls(maze) => self.coordinates.cell_in(role, place, maze.grid()),
            Map::Tiles(tiles) => self.coordinates.cell(role, place, tiles.grid()),
            Map::Garden(_) => bail!("a garden has no {role}"),
        };
        let start = ends.start.map(|place| cell("start", place)).transpose()?;
        if let Some(goal) = ends.goal {
            self.goals = vec![cell("goal", goal)?];
        }
        self.start = start.or(self.start);
        Ok(())
    }

    pub fn has_ends(&self) -> bool {
        self.start.is_some() && !self.goals.is_empty()
    }

    /// The start, once it is certain that a search can begin there and has somewhere to go.
    pub fn enter(&mut self, feedback: &dyn Feedback) -> Result<Cell> {
        ensure!(
            !matches!(self.map, Map::Garden(_)),
            "this is a garden, which has no start or goal: try `hedgerow regions`"
        );
        let start = self.start.filter(|_| self.has_ends());
        let start =
            start.context("this file names no start and goal: give --start X,Y and --goal X,Y")?;
        let [a, b] = self.coordinates.of(start, self.frame());
        if let Map::Tiles(tiles) = &mut self.map
            && !tiles.contains(start)
        {
            feedback.warning(&format_args!(
                "the start {a},{b} is blocked; entering it anyway"
            ));
            tiles.set_blocked(start, false)?;
        }
        Ok(start)
    }

    /// The cells of the shortest path to the nearest goal; none if there is no way.
    pub fn solve(&mut self, feedback: &dyn Feedback) -> Result<Vec<Cell>> {
        let start = self.enter(feedback)?;
        feedback.begin("solving", None);
        let (goals, mut scratch) = (self.goals.iter().copied(), buffer(search_words(&self.map))?);
        Ok(on_graph!(&self.map, |graph| {
            path_to_nearest(graph, start, goals, &mut scratch)?
                .into_iter()
                .flatten()
                .collect()
        }))
    }
}

/// The moves along a path, if there is one.
pub fn moves(path: &[Cell]) -> Option<usize> {
    path.len().checked_sub(1)
}

//! Carving mazes that follow the rules of micromouse contests.

use rand_core::Rng;

use super::{Position, Turn, center_goals};
use crate::graph::Bounds;
use crate::random::Choose;
use crate::search::Search;
use crate::{Algorithm, Cell, Direction, Error, Graph, Maze, Square, flood_fill};

/// The fewest columns or rows in which a contest maze has a route round its centre.
pub const MIN_CONTEST_SIDE: u16 = 5;

/// Each pass opens one inner wall in this many, where the posts allow it.
const WALLS_PER_LOOP: u32 = 10;
const MOST_PASSES: u32 = 8;
const MOST_CARVINGS: u32 = 1000;

impl<S: AsRef<[u8]> + AsMut<[u8]>> Maze<Square, S> {
    /// Carves a maze as micromouse contests have them. `algorithm` sets the texture of its corridors.
    ///
    /// - The start, at the bottom left, is open only to the north.
    /// - The [centre](center_goals) is one room, with one entrance.
    /// - Every post outside that room has a wall on it.
    /// - There are several routes, and a mouse that keeps to one wall never finds the centre.
    ///
    /// ```
    /// # use hedgerow_core::*;
    /// const GRID: Square = Square::of::<16, 16>();
    /// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
    /// let mut scratch = [0; GRID.sizes().scratch_words(Algorithm::Backtracker)];
    /// maze.carve_contest(Algorithm::Backtracker, &mut scratch, &mut SeededRng::new(7))?;
    /// assert!(maze.has_wall(Cell::new(0, 15), Direction::East));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::scratch_words`](crate::Sizes::scratch_words), or
    /// [`Error::NoContestMaze`].
    pub fn carve_contest(
        &mut self,
        algorithm: Algorithm,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<(), Error> {
        if self.columns().min(self.rows()) < MIN_CONTEST_SIDE {
            return Err(Error::NoContestMaze);
        }
        let mut draft = Draft {
            start: Position::new(0, 0).to_cell(self.grid),
            maze: self.view_mut(),
        };
        for _ in 0..MOST_CARVINGS {
            draft.maze.carve(algorithm, scratch, rng)?;
            draft.wall_off_the_ends()?;
            draft.reconnect(scratch, rng)?;
            for _ in 0..MOST_PASSES {
                draft.add_loops(rng)?;
                let (outside, inside) = draft.farthest_entrance(scratch)?;
                draft.maze.set_open(outside, inside, true)?;
                if !draft.yields_to_a_wall_follower() {
                    return Ok(());
                }
                draft.maze.set_open(outside, inside, false)?;
            }
        }
        Err(Error::NoContestMaze)
    }
}

struct Draft<'a> {
    maze: Maze<Square, &'a mut [u8]>,
    start: Cell,
}

impl Draft<'_> {
    #[inline(never)]
    fn is_goal(&self, cell: Cell) -> bool {
        let is_central =
            |place: u16, length: u16| (2 * u32::from(place) + 1).abs_diff(length.into()) <= 1;
        is_central(cell.x(), self.maze.columns()) && is_central(cell.y(), self.maze.rows())
    }

    /// Not inlined, to spare a board's flash.
    #[inline(never)]
    fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        self.maze.has_wall(cell, side)
    }

    /// The cell beyond a wall that the rules leave free.
    #[inline(never)]
    fn beyond_free_wall(&self, cell: Cell, side: Direction) -> Option<Cell> {
        let is_free = |cell| self.maze.has(cell) && cell != self.start && !self.is_goal(cell);
        cell.toward(side)
            .filter(|&next| is_free(cell) && is_free(next) && self.has_wall(cell, side))
    }

    fn wall_off_the_ends(&mut self) -> Result<(), Error> {
        let grid = self.maze.grid;
        for goal in center_goals(grid).map(|goal| goal.to_cell(grid)) {
            for next in Direction::ALL
                .into_iter()
                .filter_map(|side| goal.toward(side))
            {
                self.maze.set_open(goal, next, self.is_goal(next))?;
            }
        }
        self.maze
            .set_open(self.start, self.start.shifted(1, 0), false)?;
        self.maze
            .set_open(self.start, self.start.shifted(0, -1), true)
    }

    /// Joins the few parts that the new walls have cut off, each by a random wall.
    fn reconnect(&mut self, scratch: &mut [u32], rng: &mut impl Rng) -> Result<(), Error> {
        loop {
            let maze = self.maze.view();
            let reached = flood_fill(&maze, self.start, scratch)?;
            let (mut count, mut chosen) = (0_u32, None);
            for cell in reached.cells() {
                let beyond = Direction::ALL
                    .into_iter()
                    .filter_map(|side| self.beyond_free_wall(cell, side));
                for next in beyond.filter(|&next| !reached.contains(next)) {
                    count = count.wrapping_add(1);
                    chosen = if rng.below(count) == 0 {
                        Some((cell, next))
                    } else {
                        chosen
                    };
                }
            }
            let Some((cell, next)) = chosen else {
                return Ok(());
            };
            self.maze.set_open(cell, next, true)?;
        }
    }

    fn add_loops(&mut self, rng: &mut impl Rng) -> Result<(), Error> {
        let grid = self.maze.grid;
        for cell in grid.cells() {
            for side in [Direction::East, Direction::South] {
                let Some(next) = self.beyond_free_wall(cell, side) else {
                    continue;
                };
                // The other three walls that meet at one end of this one.
                let has_another_wall = |end: Turn| {
                    let end = end.apply(side);
                    self.has_wall(cell, end)
                        || self.has_wall(next, end)
                        || cell
                            .toward(end)
                            .is_none_or(|beside| self.has_wall(beside, side))
                };
                if rng.below(WALLS_PER_LOOP) == 0
                    && has_another_wall(Turn::Left)
                    && has_another_wall(Turn::Right)
                {
                    self.maze.set_open(cell, next, true)?;
                }
            }
        }
        Ok(())
    }

    /// The cells on both sides of the centre's wall, where that is farthest from the start.
    fn farthest_entrance(&self, scratch: &mut [u32]) -> Result<(Cell, Cell), Error> {
        let (maze, mut farthest) = (self.maze.view(), None);
        let mut search = Search::new(&maze, [self.start], scratch)?;
        while search.spread(&maze, scratch, |cell, distance| {
            let goal = Direction::ALL
                .into_iter()
                .filter_map(|side| cell.toward(side))
                .find(|&next| self.is_goal(next));
            farthest = farthest.max(goal.map(|goal| (distance, cell, goal)));
        }) {}
        farthest
            .map(|(_, cell, goal)| (cell, goal))
            .ok_or(Error::NoContestMaze)
    }

    /// Either hand makes the same tour, one way round or the other, and comes back to the start.
    fn yields_to_a_wall_follower(&self) -> bool {
        let (mut cell, mut heading) = (self.start, Direction::North);
        loop {
            let ways = [Turn::Left, Turn::Straight, Turn::Right].map(|turn| turn.apply(heading));
            heading = ways
                .into_iter()
                .find(|&way| !self.has_wall(cell, way))
                .unwrap_or(heading.opposite());
            cell = cell.toward(heading).unwrap_or(self.start);
            if cell == self.start || self.is_goal(cell) {
                return cell != self.start;
            }
        }
    }
}

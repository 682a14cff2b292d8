//! Following a recipe that has a difficulty. Its rooms and loops are part of the plan, so they keep the level.

use super::ends::SuitedEnds;
use super::{Built, Recipe};
use crate::bits::{Bits, Words};
use crate::carve::carver::Carver;
use crate::difficulty::{Level, Leveller, Looper, Pattern, Sample};
use crate::error::require;
use crate::graph::Bounds;
use crate::job::Job;
use crate::level::{Plots, Room, RoomCarver};
use crate::{Algorithm, Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

/// Loops can move a maze's level a little. So it is rehearsed with up to this many seeds, and the best is made again.
const REHEARSALS: u8 = 16;
/// A miss of more than this, in thousandths, is the fault of the grid and not of the loops.
const FAR: u16 = 140;

#[derive(Clone, Debug)]
pub(super) struct Levelled {
    difficulty: Fraction,
    attempt: Attempt,
    /// The rehearsal in hand, until they are over.
    rehearsal: Option<u8>,
    /// The least miss of any, and which that was.
    best: (u16, u8),
}

impl Levelled {
    pub(super) fn new(
        recipe: &Recipe,
        difficulty: Fraction,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        let attempt = Attempt::new(recipe, difficulty, 0, maze, scratch)?;
        Ok(Self {
            difficulty,
            attempt,
            rehearsal: recipe.has_loops().then_some(0),
            best: (u16::MAX, 0),
        })
    }

    pub(super) fn progress(&self) -> Fraction {
        self.attempt.leveller.progress()
    }

    pub(super) fn step(
        &mut self,
        recipe: &Recipe,
        built: &mut Built,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Option<Step>, Error> {
        if let Some(step) = self.attempt.step(recipe, maze, scratch)? {
            return Ok(Some(if self.rehearsal.is_some() {
                Step::Busy
            } else {
                step
            }));
        }
        let [start, goal] = self.attempt.leveller.ends;
        let rating = maze.rate(start, goal, scratch)?.ok_or(Error::Disturbed)?;
        let Some(rehearsal) = self.rehearsal else {
            *built = Built {
                start,
                goal,
                difficulty: Some(rating.difficulty),
                level: Some(rating.level),
            };
            return Ok(None);
        };
        let is_right = rating.level == Level::nearest(self.difficulty);
        let miss = if is_right {
            0
        } else {
            rating
                .difficulty
                .thousandths()
                .abs_diff(self.difficulty.thousandths())
        };
        self.best = self.best.min((miss, rehearsal));
        let most = if self.best.0 > FAR { 2 } else { REHEARSALS };
        self.rehearsal = Some(rehearsal.wrapping_add(1)).filter(|&next| next < most && !is_right);
        self.attempt = Attempt::new(
            recipe,
            self.difficulty,
            self.rehearsal.unwrap_or(self.best.1),
            maze,
            scratch,
        )?;
        Ok(Some(Step::Busy))
    }
}

#[derive(Clone, Debug)]
struct Attempt {
    first_ends: [Cell; 2],
    leveller: Leveller,
    rng: SeededRng,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    /// The maze's walls hold the texture until they are opened for good.
    Texturing(Option<Carver>),
    PlacingRooms(RoomCarver),
    Levelling,
    /// Each with its next cell.
    Opening(Option<Cell>),
    OpeningRooms(Option<Cell>),
    Looping(Option<Looper>),
}

impl Attempt {
    fn new(
        recipe: &Recipe,
        difficulty: Fraction,
        nth: u8,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        let (seed, first_ends) = (
            recipe.seed ^ u64::from(nth) << 56,
            recipe.first_ends(&maze.grid)?,
        );
        let leveller = Leveller::new(difficulty, first_ends, &maze.grid, scratch)?;
        let texture = recipe
            .has_texture()
            .then(|| Carver::new(recipe.algorithm, maze, scratch, SeededRng::new(!seed)));
        let stage = Stage::Texturing(texture.transpose()?);
        maze.walls.fill(0);
        Ok(Self {
            first_ends,
            leveller: if recipe.has_loops() {
                leveller.before_loops(recipe.braid)
            } else {
                leveller
            },
            rng: SeededRng::new(seed),
            stage,
        })
    }

    fn step(
        &mut self,
        recipe: &Recipe,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Option<Step>, Error> {
        let (grid, rng) = (maze.grid, &mut self.rng);
        require(scratch, grid.sizes().recipe_words(recipe))?;
        if let Stage::Texturing(Some(carver)) = &mut self.stage
            && carver.step(maze, scratch)?.is_some()
        {
            return Ok(Some(Step::Busy));
        }
        let (scratch, rest) = scratch.cut(grid.sizes().level_words());
        let rooms = rest.cut(recipe.room_words(grid.sizes())).0;
        match &mut self.stage {
            Stage::Texturing(_) => {
                rooms.fill(0);
                self.stage = match recipe.rooms {
                    0 => Stage::Levelling,
                    count => Stage::PlacingRooms(RoomCarver::new(Plots::new(&grid, count)?, count)),
                };
            }
            Stage::PlacingRooms(carver) => {
                let mark = |room: Room| {
                    room.cells()
                        .for_each(|cell| rooms.raise_bit(grid.index(cell)))
                };
                if carver.step(maze, rng, mark).is_none() {
                    self.stage = Stage::Levelling;
                }
            }
            Stage::Levelling => {
                let sample = Sample {
                    walls: recipe.has_texture().then_some(maze.walls),
                    rooms,
                };
                if !self.leveller.step(
                    grid,
                    &sample,
                    scratch,
                    &SuitedEnds(recipe, self.first_ends),
                    rng,
                )? {
                    maze.walls.fill(0);
                    self.stage = Stage::Opening(grid.first_cell());
                }
            }
            &mut Stage::Opening(Some(cell)) => {
                self.stage = Stage::Opening(grid.cell_after(cell));
                return self.leveller.open(cell, maze, scratch).map(Some);
            }
            Stage::Opening(None) => {
                self.stage = Stage::OpeningRooms(grid.first_cell().filter(|_| recipe.rooms > 0))
            }
            &mut Stage::OpeningRooms(Some(cell)) => {
                let is_inside = |cell| {
                    grid.has(cell) && Sample { walls: None, rooms }.is_in_a_room(&grid, cell)
                };
                let mut sides = grid
                    .all_sides(cell)
                    .flat()
                    .filter(|&side| is_inside(cell) && is_inside(grid.across(cell, side)));
                if let Some(side) = sides.find(|&side| !maze.walls.bit(grid.wall(cell, side))) {
                    maze.walls.raise_bit(grid.wall(cell, side));
                    return Ok(Some(Step::Opened(cell, grid.across(cell, side))));
                }
                if let Some(step) = maze.mend(cell) {
                    return Ok(Some(step));
                }
                self.stage = Stage::OpeningRooms(grid.cell_after(cell));
            }
            Stage::OpeningRooms(None) => {
                let looper = (recipe.braid > Fraction::ZERO)
                    .then(|| Looper::new(recipe.braid, self.leveller.ends, &maze.view(), scratch));
                self.stage = Stage::Looping(looper);
            }
            Stage::Looping(looper) => {
                return Ok(looper
                    .as_mut()
                    .and_then(|looper| looper.step(maze, scratch, rng)));
            }
        }
        Ok(Some(Step::Busy))
    }
}

impl Recipe {
    fn has_loops(&self) -> bool {
        self.rooms > 0 || self.braid > Fraction::ZERO
    }

    /// Branches wind as a backtracker's do by themselves.
    const fn has_texture(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Backtracker)
    }
}

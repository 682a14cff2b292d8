//! Turning a bare maze into a level, one job in each frame.

use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Error, Graph, Grid, SeededRng};

use super::board::{Board, EVERYWHERE, Flag, Thing};
use super::spider::Spider;
use super::world::{MUD_FRAMES, STEP_FRAMES, World};
use crate::clock::frames;
use crate::walls::is_crowded;

/// A spider begins at least this many moves from the player.
const SAFE_DISTANCE: u32 = 10;
/// What par allows for choosing at a junction, and for waiting until a spider naps.
const JUNCTION_FRAMES: u32 = frames(500);
const SPIDER_FRAMES: u32 = frames(4000);

#[derive(Clone, Copy)]
enum Job {
    Lock,
    Loop,
    Gem,
    Mud,
    Spider,
}

pub struct Furnisher {
    rng: SeededRng,
    jobs_done: u8,
    /// How far the walk that sets par has got, and how long it has taken.
    at: Cell,
    walk_frames: u32,
    /// The length of the path from the start to the exit, which no job changes.
    pub moves: u32,
}

impl Furnisher {
    pub fn new(world: &mut World) -> Result<Self, Error> {
        world.board.put(world.exit, Thing::Exit);
        world.board.survey(world.start, None, EVERYWHERE)?;
        Ok(Self {
            rng: SeededRng::new(!world.plan.seed),
            jobs_done: 0,
            at: world.start,
            walk_frames: 0,
            moves: world.board.distance(world.exit).unwrap_or(0),
        })
    }

    /// Does one job, and says whether the level is ready.
    pub fn step(&mut self, world: &mut World) -> Result<bool, Error> {
        let plan = world.plan;
        let patches = if plan.has_mud { 4 } else { 0 };
        // Loops give a way round mud and spiders.
        let loops = patches / 2 + 2 * plan.spiders;
        let mut nth = self.jobs_done;
        for (job, count) in [
            (Job::Lock, plan.locks),
            (Job::Loop, loops),
            (Job::Gem, plan.gems),
            (Job::Mud, patches),
            (Job::Spider, plan.spiders),
        ] {
            if nth < count {
                self.jobs_done += 1;
                self.work(job, nth.into(), world)?;
                return Ok(false);
            }
            nth -= count;
        }
        self.walk_for_par(world)
    }

    #[inline(never)] // Its stack is then not under that of the walk for par.
    fn work(&mut self, job: Job, nth: u32, world: &mut World) -> Result<(), Error> {
        let board = &mut world.board;
        let barrier = match job {
            Job::Lock => None,
            // A loop that spanned a lock would lead round it.
            Job::Loop => Some(Thing::Lock),
            _ => Some(Thing::Exit),
        };
        board.survey(world.start, barrier, EVERYWHERE)?;
        match job {
            // The last lock comes first, so that each key lies before its own lock.
            Job::Lock => {
                let place = self.moves * 4 / (5 + 4 * nth);
                let is_place =
                    |&cell: &Cell| board.distance(cell) <= Some(place) && board.is_free(cell);
                if let Some(lock) = { board.way_from(world.exit).find(is_place) } {
                    board.put(lock, Thing::Lock);
                    board.survey(world.start, Some(Thing::Lock), EVERYWHERE)?;
                    match self.hiding_place(board) {
                        Some(key) => board.put(key, Thing::Key),
                        None => board.put(lock, Thing::Nothing),
                    }
                }
            }
            Job::Loop => {
                let cell = pick(&mut self.rng, board, &|cell, _| {
                    u32::from(level_neighbour(board, cell).is_some())
                });
                if let Some(cell) = cell
                    && let Some(next) = level_neighbour(board, cell)
                {
                    // The side of a bridge stays shut.
                    board.maze.set_open(cell, next, true).ok();
                }
            }
            Job::Gem => {
                if let Some(cell) = self.hiding_place(board) {
                    board.put(cell, Thing::Gem);
                    world.gems += 1;
                }
            }
            Job::Mud => {
                if let Some(cell) =
                    pick(&mut self.rng, board, &|_, distance| u32::from(distance > 2))
                {
                    board.put(cell, Thing::Mud);
                    for &next in &board.exits(cell, Some(Thing::Gem)) {
                        board.put(next, Thing::Mud);
                    }
                }
            }
            Job::Spider => {
                // Each lives farther on than the last, so that they do not all meet the player at once.
                let nearest = SAFE_DISTANCE + nth * self.moves / 4;
                let is_den = |_, distance| {
                    u32::from((nearest..nearest + self.moves / 2).contains(&distance))
                };
                // Tunnels and a seam can bring every cell near.
                let farthest = |_, distance| distance;
                if let Some(cell) = pick(&mut self.rng, board, &is_den)
                    .or_else(|| pick(&mut self.rng, board, &farthest))
                {
                    world.spiders.push(Spider::new(cell)).ok();
                }
            }
        }
        Ok(())
    }

    /// A dead end if there is one, and a far one rather than a near one.
    fn hiding_place(&mut self, board: &Board) -> Option<Cell> {
        pick(
            &mut self.rng,
            board,
            &|cell, distance| match board.exits(cell, None).len() {
                1 if distance > 4 => 3,
                1 => 2,
                _ => 1,
            },
        )
    }

    /// Walks to the next gem, key, lock or exit, as a player would who knew the way.
    fn walk_for_par(&mut self, world: &mut World) -> Result<bool, Error> {
        let board = &mut world.board;
        let aim = board.next_aim(self.at)?.unwrap_or(world.exit);
        for cell in board.way_from(aim).take_while(|&cell| cell != self.at) {
            self.walk_frames += if board.thing(cell) == Thing::Mud {
                MUD_FRAMES
            } else {
                STEP_FRAMES
            };
            if board.exits(cell, None).len() > 2 {
                self.walk_frames += JUNCTION_FRAMES;
            }
        }
        board.set_flag(aim, Flag::Visited, true);
        self.at = aim;
        if aim != world.exit {
            return Ok(false);
        }
        let quarters = if world.plan.is_dark { 7 } else { 5 };
        let allowed = self.walk_frames * quarters / 4 + SPIDER_FRAMES * world.spiders.len() as u32;
        world.par_seconds = allowed / frames(1000) + 4;
        world.restart()?;
        Ok(true)
    }
}

/// A random empty cell, other than the start, of the highest `rank` above 0.
fn pick(rng: &mut SeededRng, board: &Board, rank: &dyn Fn(Cell, u32) -> u32) -> Option<Cell> {
    board.best(&mut |cell, distance| match rank(cell, distance) {
        rank if rank > 0 && distance > 0 && board.is_free(cell) => rank << 16 | rng.below(1 << 16),
        _ => 0,
    })
}

/// A cell behind a wall that is about as far from the start, so that a gap makes no short cut.
fn level_neighbour(board: &Board, cell: Cell) -> Option<Cell> {
    let (here, mut found) = (board.distance(cell)?, None);
    let grid = board.maze.grid();
    grid.neighbours(cell, |next| {
        let is_level = board
            .distance(next)
            .is_some_and(|there| there.abs_diff(here) <= 1);
        if is_level
            && !board.maze.is_open(cell, next)
            && grid.passage(cell, next) == Passage::Plain
            && !(is_crowded(&board.maze, cell, 1) || is_crowded(&board.maze, next, 1))
        {
            found = Some(next);
        }
    });
    found
}

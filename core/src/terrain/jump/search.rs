//! A* over jump points. It runs from the goal to the start, so that parents lead along the path.

use super::beam::Lines;
use super::expansion::Expansion;
use super::table::{Entry, MIXER, MOST_POINTS, NONE, Queue, Table, WORDS_PER_POINT, capacity};
use super::{DIAGONAL_COST, JumpMap, JumpRoute, STRAIGHT_COST};
use crate::error::require;
use crate::graph::Bounds;
use crate::job::Job;
use crate::{Cell, Error, Graph, Step};

/// A [`JumpMap`]'s search as a [`Job`], with the table as its scratch. A step handles one jump point.
///
/// ```
/// # use hedgerow_core::{steps::*, terrain::*, *};
/// # const GRID: Square = Square::of::<8, 8>();
/// # let map = JumpMap::new(Tiles::new(GRID, [0; 8])?, [0; 8])?;
/// let mut search = Stepper::new(map, [0; GRID.sizes().jump_words()], |map, table| {
///     Jumper::diagonal(map, Cell::new(0, 0), Cell::new(7, 3), table)
/// })?;
/// search.step()?; // Take a few steps in each frame.
/// let (jumper, _map, table) = search.finish()?;
/// assert_eq!(jumper.route(table).map(|route| route.moves()), Some(7));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Jumper<const HAS_DIAGONALS: bool> {
    pub(super) target: Cell,
    /// The points in the table, and how many have left the queue.
    len: u32,
    taken: u32,
    /// The cost of the best path so far, and its point at the target.
    best: u32,
    found: u32,
    /// `None` while it runs.
    outcome: Option<Result<(), Failure>>,
    queue: Queue,
}

#[derive(Clone, Copy, Debug)]
enum Failure {
    Full,
    Overflow,
    Disturbed,
}

impl Jumper<false> {
    /// Starts on a [`straight_path`](JumpMap::straight_path).
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn straight(
        map: &JumpMap<impl AsRef<[u8]>>,
        start: Cell,
        goal: Cell,
        table: &mut [u32],
    ) -> Result<Self, Error> {
        Self::new(map, start, goal, table)
    }
}

impl Jumper<true> {
    /// Starts on a [`diagonal_path`](JumpMap::diagonal_path).
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn diagonal(
        map: &JumpMap<impl AsRef<[u8]>>,
        start: Cell,
        goal: Cell,
        table: &mut [u32],
    ) -> Result<Self, Error> {
        // An `edit` that failed may have left the second copy short.
        require(map.by_column.as_ref(), map.tiles.as_bytes().len())?;
        Self::new(map, start, goal, table)
    }
}

impl<const HAS_DIAGONALS: bool> Jumper<HAS_DIAGONALS> {
    pub(super) const SCAN_COST: u32 = if HAS_DIAGONALS {
        STRAIGHT_COST as u32
    } else {
        1
    };
    pub(super) const SWEEP_COST: u32 = if HAS_DIAGONALS {
        DIAGONAL_COST as u32
    } else {
        1
    };
    /// The low bits of a total that the queue ignores. With no diagonals, totals differ by even numbers.
    /// With them, a point may be expanded too soon, and then again when a cheaper way is found.
    const GRAIN: u32 = if HAS_DIAGONALS { 8 } else { 1 };
    /// No one jump can make this overflow.
    const LARGEST_TOTAL: u32 = u32::MAX - (Self::SWEEP_COST << 18);

    #[inline]
    fn new(map: &impl Graph, start: Cell, goal: Cell, table: &mut [u32]) -> Result<Self, Error> {
        if let Some(end) = [start, goal].into_iter().find(|&end| !map.spans(end)) {
            return Err(Error::Outside(end));
        }
        let mut jumper = Self {
            target: start,
            len: 0,
            taken: 0,
            best: u32::MAX,
            found: NONE,
            outcome: None,
            queue: Queue::new(),
        };
        if map.contains(start) && map.contains(goal) {
            jumper.offer(&mut Table::new(table), goal, 0, 0, 0xFF);
        }
        Ok(jumper)
    }

    /// The path, once the job is done and if there is one. It is kept in `table`, so read it before that changes.
    pub fn route<'a>(&self, table: &'a [u32]) -> Option<JumpRoute<'a>> {
        self.outcome?.ok()?;
        JumpRoute::new(table.as_chunks().0, self.found, self.best, HAS_DIAGONALS)
    }

    #[inline]
    pub(super) fn finish<'a>(
        &mut self,
        map: &JumpMap<impl AsRef<[u8]>>,
        table: &'a mut [u32],
    ) -> Result<Option<JumpRoute<'a>>, Error> {
        self.run(map.lines(), table, u32::MAX)?;
        Ok(self.route(table))
    }

    /// Handles up to `points` points, and says whether there is more to do.
    #[inline(never)]
    fn run(&mut self, lines: Lines<'_>, words: &mut [u32], points: u32) -> Result<bool, Error> {
        let capacity = capacity(words);
        if self.len as usize > capacity {
            self.outcome = Some(Err(Failure::Disturbed));
        }
        let mut expansion = Expansion {
            jumper: self,
            table: Table::new(words),
            lines,
            parent: 0,
        };
        for _ in 0..points {
            let jumper = &mut *expansion.jumper;
            if jumper.outcome.is_some() {
                break;
            }
            if let Some((number, entry)) = jumper.take(&mut expansion.table) {
                let cost = entry.total.wrapping_sub(jumper.estimate(entry.cell));
                expansion.parent = number;
                expansion.expand(entry.cell, cost, entry.ways);
            }
        }
        match self.outcome {
            None => Ok(true),
            Some(Ok(())) => Ok(false),
            Some(Err(Failure::Full)) if capacity == MOST_POINTS => Err(Error::TooLarge),
            Some(Err(Failure::Full)) => Err(Error::QueueFull {
                suggested: 2 * WORDS_PER_POINT * capacity.max(8),
            }),
            Some(Err(Failure::Overflow)) => Err(Error::CostOverflow),
            Some(Err(Failure::Disturbed)) => Err(Error::Disturbed),
        }
    }

    /// The next point, if it could still lead to a better path.
    #[inline(always)]
    fn take(&mut self, table: &mut Table<'_>) -> Option<(u32, Entry)> {
        if self.taken >= self.len {
            self.outcome = Some(Ok(()));
            return None;
        }
        self.taken = self.taken.wrapping_add(1);
        let Some((number, entry)) = self.queue.pop(table.points, Self::GRAIN) else {
            self.outcome = Some(Err(Failure::Disturbed));
            return None;
        };
        if entry.total < self.best.min(Self::LARGEST_TOTAL) {
            return Some((number, entry));
        }
        if entry.total < self.best {
            self.outcome = Some(Err(Failure::Overflow));
        } else if !HAS_DIAGONALS || entry.total >> Self::GRAIN << Self::GRAIN >= self.best {
            self.outcome = Some(Ok(()));
        }
        None
    }

    /// Stores and queues a jump point, unless it is no better than what is known.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        table: &mut Table<'_>,
        cell: Cell,
        cost: u32,
        parent: u32,
        ways: u32,
    ) {
        let total = cost.wrapping_add(self.estimate(cell));
        let entry = Entry {
            cell,
            total,
            parent,
            ways,
        };
        match table.insert(self.len, self.target.0.wrapping_mul(MIXER), entry) {
            None => self.outcome = Some(Err(Failure::Full)),
            Some(None) => {}
            Some(Some(point)) => {
                if cell == self.target {
                    (self.best, self.found) = (total, self.len);
                }
                self.queue.push(self.len, point, Self::GRAIN);
                self.len = self.len.wrapping_add(1);
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u32 {
        let (right, down) = cell.offset_to(self.target);
        let (across, down) = (right.unsigned_abs(), down.unsigned_abs());
        let saving = 2 * Self::SCAN_COST - if HAS_DIAGONALS { Self::SWEEP_COST } else { 2 };
        ((across + down) * Self::SCAN_COST).wrapping_sub(across.min(down) * saving)
    }
}

impl<S: AsRef<[u8]>> JumpMap<S> {
    #[inline]
    fn lines(&self) -> Lines<'_> {
        Lines {
            by_row: self.tiles.as_bytes(),
            by_column: self.by_column.as_ref(),
            columns: self.columns(),
            rows: self.rows(),
        }
    }
}

impl<S: AsRef<[u8]>, const HAS_DIAGONALS: bool> Job<&JumpMap<S>> for Jumper<HAS_DIAGONALS> {
    fn step(&mut self, map: &JumpMap<S>, table: &mut [u32]) -> Result<Option<Step>, Error> {
        Ok(self.run(map.lines(), table, 1)?.then_some(Step::Busy))
    }
}

/// For a [`Stepper`](crate::steps::Stepper) that owns the map.
impl<S: AsRef<[u8]>, const HAS_DIAGONALS: bool> Job<&mut JumpMap<S>> for Jumper<HAS_DIAGONALS> {
    fn step(&mut self, map: &mut JumpMap<S>, table: &mut [u32]) -> Result<Option<Step>, Error> {
        self.step(&*map, table)
    }
}

/// For one that borrows it.
impl<S: AsRef<[u8]>, const HAS_DIAGONALS: bool> Job<&mut &JumpMap<S>> for Jumper<HAS_DIAGONALS> {
    fn step(&mut self, map: &mut &JumpMap<S>, table: &mut [u32]) -> Result<Option<Step>, Error> {
        self.step(*map, table)
    }
}

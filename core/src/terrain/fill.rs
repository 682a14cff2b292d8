//! Filling a distance field outward from its goals: in rings if every move costs 1, and by
//! Dijkstra's algorithm if not.
//!
//! A cell that the queue has no room for is not lost, since its distance is in the field. When its
//! turn comes, a scan of the field finds it.

use core::hint::select_unpredictable;

use super::distance::Stored;
use super::heap::{Entry, Heap};
use crate::error::require;
use crate::graph::{Bounds, Internal};
use crate::search::Frontier;
use crate::ways::{BRANCHES_ARE_DEAR, Each, Visitor, Ways};
use crate::{Cell, Error, Graph};

#[derive(Clone, Debug)]
pub(super) struct Fill {
    queue: Queue,
    radius: u32,
    /// Whether a move within the radius was left out because its total does not fit.
    has_overflowed: bool,
    phase: Phase,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Queue {
    /// The ring that is being spread from is at this distance.
    Rings(Frontier, u32),
    Costs(Waiting),
}

/// The cells that have a distance, but have not been spread from.
#[derive(Clone, Debug)]
struct Waiting {
    heap: Heap,
    /// The least distance among those that did not fit the heap.
    spilled: u32,
    /// The next place of a scan, and the distance that it looks for.
    scan: Option<(Cell, u32)>,
}

impl Waiting {
    const NONE: Self = Self {
        heap: Heap::new(),
        spilled: u32::MAX,
        scan: None,
    };

    #[inline(always)]
    fn push(&mut self, words: &mut [u32], cell: Cell, key: u32) {
        let entry = Entry {
            key,
            cell,
            from: cell,
        };
        if self.heap.push(words.as_chunks_mut().0, entry).is_none() {
            self.spilled = self.spilled.min(key);
        }
    }

    /// A cell, and the distance that it must have to be spread from now; `None` once none is left.
    #[inline(always)]
    fn pop<D: Stored>(
        &mut self,
        map: &impl Graph,
        distances: &[D],
        words: &mut [u32],
    ) -> Option<(Cell, u32)> {
        if self.scan.is_none() {
            match self.heap.pop(words.as_chunks_mut().0, |_| false) {
                Some(entry) if entry.key <= self.spilled => return Some((entry.cell, entry.key)),
                None if self.spilled == u32::MAX => return None,
                _ => {}
            }
        }
        Some(self.rescan(map, distances, words))
    }

    /// Looks at one place for the nearest cells that were spilled, and queues a farther one anew.
    #[cold]
    #[inline(never)]
    fn rescan<D: Stored>(
        &mut self,
        map: &impl Graph,
        distances: &[D],
        words: &mut [u32],
    ) -> (Cell, u32) {
        let (cell, key) = self.scan.unwrap_or_else(|| {
            self.heap = Heap::new();
            (
                Cell::default(),
                core::mem::replace(&mut self.spilled, u32::MAX),
            )
        });
        self.scan = map.slot_after(cell).map(|next| (next, key));
        if let Some(&stored) = distances.get(map.index(cell) as usize)
            && stored != D::UNREACHED
            && stored.into() > key
        {
            self.push(words, cell, stored.into());
        }
        (cell, key)
    }
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Spreading,
    /// Checking each cell against its neighbours, from this one on.
    Checking(Cell),
    Done,
    Failed(Error),
}

impl Fill {
    #[inline]
    pub(super) fn new<D: Stored>(
        map: &impl Graph,
        distances: &mut [D],
        goals: impl IntoIterator<Item = Cell>,
        radius: Option<u32>,
        words: &mut [u32],
    ) -> Result<Self, Error> {
        map.check_size()?;
        require(distances, map.slots() as usize)?;
        distances
            .get_mut(..map.slots() as usize)
            .unwrap_or_default()
            .fill(D::UNREACHED);
        let mut queue = if map.has_unit_costs(Internal) {
            Queue::Rings(Frontier::EMPTY, 0)
        } else {
            Queue::Costs(Waiting::NONE)
        };
        for cell in goals {
            let slot = distances
                .get_mut(map.index(cell) as usize)
                .filter(|_| map.spans(cell))
                .ok_or(Error::Outside(cell))?;
            if *slot == D::UNREACHED && map.contains(cell) {
                *slot = D::of(0);
                match &mut queue {
                    Queue::Rings(frontier, _) => frontier.push(words, cell),
                    Queue::Costs(waiting) => waiting.push(words, cell, 0),
                }
            }
        }
        if let Queue::Rings(frontier, _) = &mut queue {
            frontier.start_ring();
        }
        Ok(Self {
            queue,
            radius: radius.unwrap_or(u32::MAX),
            has_overflowed: false,
            phase: Phase::Spreading,
        })
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.phase = Phase::Failed(error);
    }

    /// Whether `words` can be the queue that it has used so far.
    pub(super) fn fits(&self, words: &[u32]) -> bool {
        match &self.queue {
            Queue::Rings(frontier, _) => frontier.fits(words),
            Queue::Costs(waiting) => waiting.heap.fits(words.as_chunks().0),
        }
    }

    /// Handles up to `cells` cells, and says whether there is more to do.
    #[inline]
    pub(super) fn run<D: Stored>(
        &mut self,
        map: &impl Graph,
        distances: &mut [D],
        words: &mut [u32],
        cells: u32,
    ) -> Result<bool, Error> {
        loop {
            let outcome = match self.phase {
                Phase::Spreading if map.has_unit_costs(Internal) => {
                    Ok(self.spread_rings(map, distances, words, cells))
                }
                Phase::Spreading => self.spread_costs(map, distances, words, cells),
                // Rings need no check. Saying so keeps its code out of their programs.
                Phase::Checking(_) if map.has_unit_costs(Internal) => Ok(Phase::Done),
                Phase::Checking(cell) => self.check(map, distances, cell),
                Phase::Done => return Ok(false),
                Phase::Failed(error) => return Err(error),
            };
            self.phase = outcome.unwrap_or_else(Phase::Failed);
            if cells != u32::MAX {
                return Ok(true);
            }
        }
    }

    #[inline(never)]
    fn spread_rings<D: Stored>(
        &mut self,
        map: &impl Graph,
        distances: &mut [D],
        words: &mut [u32],
        cells: u32,
    ) -> Phase {
        let Queue::Rings(frontier, ring) = &mut self.queue else {
            return Phase::Done;
        };
        for _ in 0..cells {
            let cell = match frontier.pop(words) {
                Some(cell) => cell,
                None if frontier.has_spill() => match frontier.rescan(map) {
                    cell if distances.get(map.index(cell) as usize) == Some(&D::of(*ring)) => cell,
                    _ => continue,
                },
                None if frontier.start_ring() => {
                    *ring = ring.wrapping_add(1);
                    // A cell that is reached now would be marked as unreached, and queued for ever.
                    if *ring == D::UNREACHED.into() {
                        return Phase::Failed(Error::CostOverflow);
                    }
                    continue;
                }
                None => return Phase::Done,
            };
            if *ring >= self.radius {
                return Phase::Done;
            }
            map.offer_neighbours(
                cell,
                &mut Ring {
                    frontier,
                    distances,
                    words,
                    distance: D::of(ring.wrapping_add(1)),
                },
            );
        }
        Phase::Spreading
    }

    #[inline(never)]
    fn spread_costs<D: Stored>(
        &mut self,
        map: &impl Graph,
        distances: &mut [D],
        words: &mut [u32],
        cells: u32,
    ) -> Result<Phase, Error> {
        let Queue::Costs(waiting) = &mut self.queue else {
            return Ok(Phase::Done);
        };
        for _ in 0..cells {
            let Some((cell, key)) = waiting.pop(map, distances, words) else {
                let is_certain = map.is_known_two_way(Internal) && !self.has_overflowed;
                return Ok(if is_certain {
                    Phase::Done
                } else {
                    Phase::Checking(Cell::default())
                });
            };
            if !map.spans(cell) || distances.get(map.index(cell) as usize) != Some(&D::of(key)) {
                continue;
            }
            let mut relaxation = Relaxation {
                map,
                waiting,
                distances,
                words,
                cell,
                key,
                radius: self.radius,
                has_overflowed: &mut self.has_overflowed,
                outcome: Ok(()),
            };
            map.offer_neighbours(cell, &mut relaxation);
            relaxation.outcome?;
        }
        Ok(Phase::Spreading)
    }

    /// A field is right if each cell but a goal costs just what its best move gives.
    #[inline(never)]
    fn check<D: Stored>(
        &self,
        map: &impl Graph,
        distances: &[D],
        cell: Cell,
    ) -> Result<Phase, Error> {
        let distance = |cell| {
            distances
                .get(map.index(cell) as usize)
                .filter(|&&stored| stored != D::UNREACHED)
                .map(|&stored| stored.into())
        };
        if map.has(cell) && distance(cell) != Some(0) {
            let mut best = None;
            map.offer_neighbours(
                cell,
                &mut Each(|next| {
                    let total = distance(next)
                        .zip(map.cost(cell, next))
                        .map(|(rest, cost)| rest.saturating_add(cost));
                    best = best.into_iter().chain(total).min();
                }),
            );
            match best.filter(|&best| best <= self.radius) {
                best if best == distance(cell) => {}
                Some(best) if best >= D::UNREACHED.into() => return Err(Error::CostOverflow),
                _ => return Err(Error::OneWay),
            }
        }
        Ok(map.slot_after(cell).map_or(Phase::Done, Phase::Checking))
    }
}

/// Gives `distance` to the cells that have none, and queues them.
struct Ring<'a, D> {
    frontier: &'a mut Frontier,
    distances: &'a mut [D],
    words: &'a mut [u32],
    distance: D,
}

impl<D: Stored> Visitor for Ring<'_, D> {
    #[inline(always)]
    fn wants(&self, index: u32) -> bool {
        self.distances
            .get(index as usize)
            .is_some_and(|&stored| stored == D::UNREACHED)
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, index: u32) {
        if let Some(slot) = self.distances.get_mut(index as usize) {
            *slot = self.distance;
            self.frontier.push(self.words, cell);
        }
    }

    #[inline(always)]
    fn is_branchless(&self) -> bool {
        BRANCHES_ARE_DEAR
    }

    /// Writes every neighbour to the queue, and moves on only past those that are new.
    #[inline(always)]
    fn offer_ways<const N: usize>(&mut self, ways: Ways<N>) {
        let Some(room) = self
            .frontier
            .room::<N>(self.words)
            .filter(|_| BRANCHES_ARE_DEAR)
        else {
            return ways.offer_each(self);
        };
        let mut added = 0_usize;
        for way in 0..N {
            let (cell, index) = ways.neighbour(way);
            if let (Some(slot), Some(place)) =
                (self.distances.get_mut(index as usize), room.get_mut(added))
            {
                let is_new = (ways.open >> (way % 8) & 1 != 0) & (*slot == D::UNREACHED);
                (*slot, *place) = (select_unpredictable(is_new, self.distance, *slot), cell.0);
                added = added.wrapping_add(is_new.into());
            }
        }
        self.frontier.extend(added);
    }
}

/// Lowers the distances of the cells that can move to `cell`, whose own is `key`, and queues them.
struct Relaxation<'a, M, D> {
    map: &'a M,
    waiting: &'a mut Waiting,
    distances: &'a mut [D],
    words: &'a mut [u32],
    cell: Cell,
    key: u32,
    radius: u32,
    has_overflowed: &'a mut bool,
    outcome: Result<(), Error>,
}

impl<M: Graph, D: Stored> Visitor for Relaxation<'_, M, D> {
    #[inline(always)]
    fn wants(&self, index: u32) -> bool {
        self.distances
            .get(index as usize)
            .is_some_and(|&stored| stored.into() > self.key)
    }

    #[inline(always)]
    fn visit(&mut self, from: Cell, index: u32) {
        let (Some(slot), Some(cost)) = (
            self.distances.get_mut(index as usize),
            self.map.cost(from, self.cell),
        ) else {
            return;
        };
        let total = self.key.saturating_add(cost);
        if cost == 0 {
            self.outcome = Err(Error::BadCost(from, self.cell));
        } else if total >= (*slot).into() {
            *self.has_overflowed |= (*slot == D::UNREACHED) & (total <= self.radius);
        } else if total <= self.radius {
            *slot = D::of(total);
            self.waiting.push(self.words, from, total);
        }
    }
}

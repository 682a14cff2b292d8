//! A level's maze, what lies in it, and the distances through it.

use core::iter::successors;

use heapless::Vec;
use hedgerow_core::level::Blocked;
use hedgerow_core::sight::field_of_view;
use hedgerow_core::terrain::DistanceField;
use hedgerow_core::{Cell, Error, Graph};

use super::MOST_CELLS;
use crate::walls::{Walls, has_marks};

/// What lies in a cell. The order is that of how soon it counts as a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Nothing,
    Mud,
    Gem,
    Key,
    Lock,
    Exit,
}

pub type Exits = Vec<Cell, 6>;

/// The `exits` that pass `test`. The vector's own `retain` would link 1.3 KiB of `memmove`.
#[inline(never)]
pub fn only(exits: &[Cell], test: &dyn Fn(Cell) -> bool) -> Exits {
    let mut kept = Exits::new();
    for &cell in exits.iter().filter(|&&cell| test(cell)) {
        kept.push(cell).ok();
    }
    kept
}

/// What is known of a cell, besides its thing.
#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Visited = 8,
    Hinted = 16,
    Unlit = 32,
}

/// As far as a byte can count.
pub const EVERYWHERE: u32 = 254;

const SIGHT_CELLS: u8 = 6;

#[derive(Clone)]
pub struct Board {
    pub maze: Walls,
    places: [Place; MOST_CELLS],
    /// From the cell of the last survey.
    field: DistanceField<u8, [u8; MOST_CELLS]>,
}

/// A cell's thing in the low bits, and its flags above.
#[derive(Clone, Copy)]
struct Place(u8);

impl Place {
    const THING_BITS: u8 = 7;

    /// Gems, keys and locks are gone once their cell has been visited.
    fn thing(self) -> Thing {
        use Thing::{Exit, Gem, Key, Lock, Mud, Nothing};
        match [Nothing, Mud, Gem, Key, Lock, Exit, Nothing, Nothing]
            [usize::from(self.0 & Self::THING_BITS)]
        {
            Gem | Key | Lock if self.0 & Flag::Visited as u8 != 0 => Nothing,
            thing => thing,
        }
    }

    fn is_barred(self, barrier: Option<Thing>) -> bool {
        barrier.is_some_and(|least| self.thing() >= least)
    }
}

fn index(maze: &Walls, cell: Cell) -> usize {
    cell.index(maze.columns()) % MOST_CELLS
}

impl Board {
    #[inline(always)] // Spares a copy on the stack.
    pub fn new(maze: Walls) -> Self {
        Self {
            maze,
            places: [Place(0); _],
            field: DistanceField::new([0; _]),
        }
    }

    fn place(&self, cell: Cell) -> Place {
        self.places[index(&self.maze, cell)]
    }

    pub fn thing(&self, cell: Cell) -> Thing {
        self.place(cell).thing()
    }

    /// Whether `cell` has room for a thing.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.thing(cell) == Thing::Nothing && !has_marks(&self.maze, cell)
    }

    pub fn put(&mut self, cell: Cell, thing: Thing) {
        self.places[index(&self.maze, cell)] = Place(thing as u8);
    }

    pub fn is_visited(&self, cell: Cell) -> bool {
        self.has_flag(cell, Flag::Visited)
    }

    pub fn is_hinted(&self, cell: Cell) -> bool {
        self.has_flag(cell, Flag::Hinted)
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        !self.has_flag(cell, Flag::Unlit)
    }

    fn has_flag(&self, cell: Cell, flag: Flag) -> bool {
        self.place(cell).0 & flag as u8 != 0
    }

    pub fn set_flag(&mut self, cell: Cell, flag: Flag, is_set: bool) {
        let Place(flags) = &mut self.places[index(&self.maze, cell)];
        *flags = *flags & !(flag as u8) | if is_set { flag as u8 } else { 0 };
    }

    /// Lights the cells that are in sight of `eye`, and no others.
    pub fn light(&mut self, eye: Cell) -> Result<(), Error> {
        for Place(flags) in &mut self.places {
            *flags |= Flag::Unlit as u8;
        }
        field_of_view(&self.maze, eye, SIGHT_CELLS, |cell| {
            self.places[index(&self.maze, cell)].0 &= !(Flag::Unlit as u8);
        })
    }

    /// Puts back all that was taken.
    pub fn clear_flags(&mut self) {
        self.places
            .iter_mut()
            .for_each(|place| place.0 &= Place::THING_BITS);
    }

    /// The cells one passage away that hold less than `barrier`.
    #[inline(never)]
    pub fn exits(&self, cell: Cell, barrier: Option<Thing>) -> Exits {
        let mut exits = Exits::new();
        self.maze.neighbours(cell, |next| {
            if !self.place(next).is_barred(barrier) {
                exits.push(next).ok();
            }
        });
        exits
    }

    /// Measures the distance from `from` to each cell within `radius`, never entering a `barrier`.
    #[inline(never)]
    pub fn survey(&mut self, from: Cell, barrier: Option<Thing>, radius: u32) -> Result<(), Error> {
        let map = Blocked::new(&self.maze, |cell| {
            self.places[index(&self.maze, cell)].is_barred(barrier)
        });
        self.field.fill(&map, [from], Some(radius), &mut [0; 24])
    }

    #[inline(never)]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.field.distance(cell)
    }

    /// One step from `cell` toward where the survey began.
    #[inline(never)]
    pub fn toward(&self, cell: Cell) -> Option<Cell> {
        self.field.toward(&self.maze, cell)
    }

    /// The cells from `cell` to where the survey began.
    pub fn way_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        successors(Some(cell), |&cell| self.toward(cell))
    }

    /// The surveyed cell with the highest `score` above 0, given its distance.
    #[inline(never)]
    pub fn best(&self, score: &mut dyn FnMut(Cell, u32) -> u32) -> Option<Cell> {
        let (mut best, mut highest) = (None, 0);
        for cell in self.maze.cells() {
            let score = self
                .distance(cell)
                .map_or(0, |distance| score(cell, distance));
            if score > highest {
                (best, highest) = (Some(cell), score);
            }
        }
        best
    }

    /// Where to go next from `from`: the nearest gem or key, or else the next lock or the exit.
    /// [`way_from`](Self::way_from) that cell then leads back.
    pub fn next_aim(&mut self, from: Cell) -> Result<Option<Cell>, Error> {
        for (barrier, least) in [(Some(Thing::Lock), Thing::Gem), (None, Thing::Lock)] {
            self.survey(from, barrier, EVERYWHERE)?;
            let nearness = &mut |cell, distance: u32| {
                if self.thing(cell) >= least {
                    !distance
                } else {
                    0
                }
            };
            if let Some(aim) = self.best(nearness) {
                return Ok(Some(aim));
            }
        }
        Ok(None)
    }
}

//! What each level holds.

use hedgerow_core::difficulty::Level;
use hedgerow_core::geometry::square_root;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, SeededRng};

use GridKind::{Hex, Polar, Square, Triangle};

/// The most columns times rows in a level, so that a distance fits a byte.
pub const MOST_CELLS: usize = 256;
/// The levels before endless play.
pub const RUN_LEVELS: u32 = (RUN.len() + LAID_OUT.len()) as u32;
const FLAT_LEVELS: u32 = RUN.len() as u32;

const MUD: u8 = 1;
const DARK: u8 = 2;
/// These two are counts, of two bits each.
const LOCK: u8 = 4;
const SPIDER: u8 = 16;

/// Each new thing first comes alone, and is then mixed with the others.
const RUN: [(GridKind, u8); 36] = [
    (Square, 0),
    (Square, 0),
    (Square, 0),
    (Square, 0),
    (Hex, 0),
    (Hex, 0),
    (Square, LOCK),
    (Hex, LOCK),
    (Square, SPIDER),
    (Square, SPIDER + LOCK),
    (Hex, SPIDER),
    (Triangle, 0),
    (Triangle, LOCK),
    (Square, MUD),
    (Hex, MUD + LOCK),
    (Square, MUD + SPIDER),
    (Polar, 0),
    (Polar, LOCK),
    (Triangle, SPIDER),
    (Square, DARK),
    (Hex, DARK),
    (Polar, SPIDER + MUD),
    (Square, 2 * LOCK),
    (Triangle, MUD + LOCK),
    (Square, DARK + LOCK),
    (Square, 2 * SPIDER),
    (Hex, 2 * SPIDER + LOCK),
    (Polar, DARK),
    (Triangle, 2 * SPIDER + MUD),
    (Square, DARK + SPIDER),
    (Hex, 2 * LOCK + MUD + SPIDER),
    (Polar, 2 * SPIDER + LOCK),
    (Square, 3 * SPIDER + MUD + LOCK),
    (Triangle, DARK + SPIDER + LOCK),
    (Hex, 3 * SPIDER + MUD + 2 * LOCK),
    (Square, DARK + 2 * SPIDER + MUD + 2 * LOCK),
];

const WEAVE: u8 = 1;
const WRAP: u8 = 2;
/// A count of those above the ground floor.
const FLOOR: u8 = 4;

/// Then come three groups of four, which each bring in a layout, and grow as they go.
const LAID_OUT: [(GridKind, u8, u8); 12] = [
    (Square, 0, WEAVE),
    (Square, LOCK, WEAVE),
    (Square, SPIDER, WEAVE),
    (Square, 2 * SPIDER + MUD + LOCK, WEAVE),
    (Square, 0, FLOOR),
    (Square, LOCK, FLOOR),
    (Square, SPIDER, 2 * FLOOR),
    (Square, SPIDER + LOCK, FLOOR + WEAVE),
    (Square, 0, WRAP),
    (Hex, LOCK, WRAP),
    (Square, 2 * SPIDER, WRAP + WEAVE),
    (Square, SPIDER + MUD + LOCK, WRAP + WEAVE + FLOOR),
];

/// What a level is the first to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Exit,
    Running,
    Gems,
    Hexagons,
    Locks,
    Spiders,
    Triangles,
    Mud,
    Rings,
    Darkness,
    TwoLocks,
    MoreSpiders,
    Bridges,
    Floors,
    Seam,
    Endless,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// From 0.
    pub number: u32,
    pub seed: u64,
    pub kind: GridKind,
    pub level: Level,
    cells: u32,
    layout: u8,
    pub gems: u8,
    pub locks: u8,
    pub spiders: u8,
    pub has_mud: bool,
    pub is_dark: bool,
}

impl Plan {
    pub fn new(number: u32, run_seed: u64) -> Self {
        let seed = run_seed.wrapping_add(number.into());
        let (mut kind, mut features) = RUN.get(number as usize).copied().unwrap_or_else(|| {
            let draw = SeededRng::new(seed).below(4 * 3 * 4);
            let darkness = if number % 3 == 2 { DARK } else { 0 };
            let features = (draw % 4) as u8 * SPIDER + (draw / 4 % 3) as u8 * LOCK;
            (
                RUN[RUN.len() - 1 - number as usize % 5].0,
                features + (draw / 24) as u8 * MUD + darkness,
            )
        });
        let (mut stage, mut layout) = (number.min(FLAT_LEVELS - 1), 0);
        if let Some(&row) = LAID_OUT.get(number.wrapping_sub(FLAT_LEVELS) as usize) {
            ((kind, features, layout), stage) = (row, 16 + 4 * (number % 4));
        }
        let is_dark = features & DARK != 0;
        // A dark maze must be learnt by walking it, so it grows half as fast.
        let cells = 36 + stage * if is_dark { 3 } else { 6 };
        Self {
            number,
            seed,
            kind,
            level: Level::new((1 + stage.div_ceil(4)) as u8).unwrap_or(Level::HARDEST),
            cells,
            layout,
            gems: if number < 2 {
                0
            } else {
                2 + (stage / 12) as u8
            },
            locks: features / LOCK % 4,
            spiders: features / SPIDER % 4,
            has_mud: features & MUD != 0,
            is_dark,
        }
    }

    pub fn lesson(&self) -> Option<Lesson> {
        Some(match self.number {
            0 => Lesson::Exit,
            1 => Lesson::Running,
            2 => Lesson::Gems,
            4 => Lesson::Hexagons,
            6 => Lesson::Locks,
            8 => Lesson::Spiders,
            11 => Lesson::Triangles,
            13 => Lesson::Mud,
            16 => Lesson::Rings,
            19 => Lesson::Darkness,
            22 => Lesson::TwoLocks,
            25 => Lesson::MoreSpiders,
            36 => Lesson::Bridges,
            40 => Lesson::Floors,
            44 => Lesson::Seam,
            RUN_LEVELS => Lesson::Endless,
            _ => return None,
        })
    }

    /// A grid of about the level's number of cells, in the shape of a display.
    pub fn grid(&self, width: u32, height: u32) -> Result<AnyLayout<'static>, Error> {
        let (geometry, floors) = (self.kind.geometry(), 1 + self.layout / FLOOR);
        let cells = self.cells / u32::from(floors);
        let (across, down) = (geometry.step.x as u32 / 32, geometry.step.y as u32 / 32);
        let rows = square_root(cells * height * across / (width * down).max(1));
        let rows = rows.min(cells / 6).max(4);
        let (columns, rows) = match geometry.is_round {
            true => (0, (cells / 32 + 2).clamp(5, 8)),
            false => (cells / rows, rows),
        };
        let flat = AnyGrid::new(self.kind, columns as u16, rows as u16)?;
        let weave = (self.layout & WEAVE != 0).then_some(Fraction::ONE);
        AnyLayout::of(flat, self.layout & WRAP != 0, weave, floors)
    }
}

/// The start and the goal that `hedgerow generate` picks by default.
pub fn corners(grid: AnyLayout<'_>) -> [Cell; 2] {
    let (first, bottom) = (Cell::new(0, 0), grid.rows() - 1);
    if grid.kind().geometry().is_round {
        [Cell::new(0, bottom), first]
    } else {
        [first, Cell::new(grid.columns() - 1, bottom)]
    }
}

//! What a micromouse's thinking costs, over whole explorations of 16×16 mazes with loops.

use core::hint::black_box;

use hedgerow_core::mouse::{Action, Explorer, Position, Reading, Turn, center_goals};
use hedgerow_core::{Algorithm, Direction, Error, Fraction, Maze, Recipe, Sizes, Square};
use hedgerow_microbit::count_instructions;

use crate::report;

const GRID: Square = Square::of::<16, 16>();
const SIZES: Sizes = GRID.sizes();
const MAZES: u16 = 33;
/// Below this, the explorer only followed its plan. Those calls would flatter the median.
const LEAST_REPLANNING: u32 = 2000;
const BUCKET: u32 = 100;

#[inline(never)]
pub fn measure() -> Result<(), Error> {
    let (mut replannings, mut decisions) = (Histogram::EMPTY, Histogram::EMPTY);
    let mut maze = Maze::new(GRID, [0; SIZES.wall_bytes()])?;
    for number in 0..MAZES {
        let algorithm = Algorithm::ALL[usize::from(number) % Algorithm::ALL.len()];
        let recipe = Recipe::new(number.into())
            .with_algorithm(algorithm)
            .with_braid(Fraction::from_thousandths(30 * number));
        recipe.build(&mut maze, &mut [0; SIZES.carve_words(Algorithm::Prim)])?;
        explore(&maze, &mut replannings, &mut decisions)?;
    }
    report("replanning-median", replannings.median());
    report("replanning-worst", replannings.worst);
    report("decision-median", decisions.median());
    report("decision-worst", decisions.worst);
    Ok(())
}

fn explore(
    maze: &Maze<Square, impl AsRef<[u8]>>,
    replannings: &mut Histogram,
    decisions: &mut Histogram,
) -> Result<(), Error> {
    let buffer = [0; SIZES.explorer_words()];
    let mut mouse = Explorer::new(
        black_box(GRID),
        Position::new(0, 0),
        Direction::North,
        center_goals(GRID),
        buffer,
    )?;
    loop {
        let wall =
            |turn: Turn| maze.has_wall(mouse.position().to_cell(GRID), turn.apply(mouse.heading()));
        mouse.sense(Reading {
            left: wall(Turn::Left),
            front: wall(Turn::Straight),
            right: wall(Turn::Right),
        });
        let mut spent = 0;
        let action = loop {
            let (action, instructions) = count_instructions(|| mouse.think());
            replannings.add(instructions);
            spent += instructions;
            if let Some(action) = action {
                break action;
            }
        };
        decisions.add(spent);
        match action {
            Action::Done => return Ok(()),
            Action::Unreachable => panic!(),
            Action::Move(_) | Action::Look(_) => {}
        }
    }
}

struct Histogram {
    counts: [u16; 1000],
    worst: u32,
}

impl Histogram {
    const EMPTY: Self = Self {
        counts: [0; _],
        worst: 0,
    };

    fn add(&mut self, instructions: u32) {
        if instructions >= LEAST_REPLANNING {
            self.counts[((instructions / BUCKET) as usize).min(self.counts.len() - 1)] += 1;
            self.worst = self.worst.max(instructions);
        }
    }

    /// Rounded up to a whole bucket.
    fn median(&self) -> u32 {
        let half = self
            .counts
            .iter()
            .map(|&count| u32::from(count))
            .sum::<u32>()
            / 2;
        let (mut below, mut buckets) = (0, 0);
        while below <= half {
            below += u32::from(self.counts[buckets]);
            buckets += 1;
        }
        buckets as u32 * BUCKET
    }
}

//! What a micromouse's thinking costs, over whole explorations of 16×16 mazes.
//!
//! It reads `mazes.bin` from the host: for each maze, `Maze::as_bytes` and then its goal's x and y,
//! or 255 for the centre. For each call of `think`, it writes the instructions as a little-endian
//! word, with the top bit set if the call gave an action. A word of 0 ends each maze.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::mouse::{Action, Explorer, Position, Reading, Turn, center_goals};
use hedgerow_core::{Direction, Maze, Square};
use hedgerow_microbit::count_instructions;
use semihosting::fs::File;
use semihosting::io::{Read, Write};

const GRID: Square = Square::of::<16, 16>();

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut file, mut out) = (
        File::open(c"mazes.bin").unwrap(),
        semihosting::io::stdout().unwrap(),
    );
    let mut write = |word: u32| out.write_all(&word.to_le_bytes()).unwrap();
    let mut record = [0; GRID.sizes().wall_bytes() + 2];
    while file.read_exact(&mut record).is_ok() {
        let [walls @ .., x, y] = record;
        let goal = (x != u8::MAX).then_some(Position::new(x.into(), y.into()));
        explore(&Maze::from_bytes(GRID, walls).unwrap(), goal, &mut write);
        write(0);
    }
    semihosting::process::exit(0)
}

fn explore(
    maze: &Maze<Square, impl AsRef<[u8]>>,
    goal: Option<Position>,
    mut write: impl FnMut(u32),
) {
    let goals = center_goals(GRID).filter(|_| goal.is_none()).chain(goal);
    let buffer = [0; GRID.sizes().explorer_words()];
    let mut mouse = Explorer::new(
        black_box(GRID),
        Position::new(0, 0),
        Direction::North,
        goals,
        buffer,
    )
    .unwrap();
    loop {
        let wall =
            |turn: Turn| maze.has_wall(mouse.position().to_cell(GRID), turn.apply(mouse.heading()));
        mouse.sense(Reading {
            left: wall(Turn::Left),
            front: wall(Turn::Straight),
            right: wall(Turn::Right),
        });
        let (action, instructions) = count_instructions(|| mouse.think());
        write(instructions | u32::from(action.is_some()) << 31);
        if let Some(Action::Done | Action::Unreachable) = action {
            return;
        }
    }
}

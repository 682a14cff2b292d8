//! What a racer's calls cost, over whole explorations of 16×16 mazes.
//!
//! It reads `mazes.bin` as the `replanning` image does. For each maze it writes four little-endian
//! words: the instructions of the dearest call in the control loop, of planning the final run, of
//! the longest wait for an action, and of setting the racer up.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Position, Reading, Turn, center_goals};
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
    let (mut record, mut buffer) = (
        [0; GRID.sizes().wall_bytes() + 2],
        [0; GRID.sizes().racer_words()],
    );
    while file.read_exact(&mut record).is_ok() {
        let [walls @ .., x, y] = record;
        let goal = (x != u8::MAX).then_some(Position::new(x.into(), y.into()));
        let counts = race(&Maze::from_bytes(GRID, walls).unwrap(), goal, &mut buffer);
        out.write_all(counts.map(u32::to_le_bytes).as_flattened())
            .unwrap();
    }
    semihosting::process::exit(0)
}

fn race(
    maze: &Maze<Square, impl AsRef<[u8]>>,
    goal: Option<Position>,
    buffer: &mut [u32],
) -> [u32; 4] {
    let goals = center_goals(GRID).filter(|_| goal.is_none()).chain(goal);
    let new = || {
        Racer::new(
            black_box(GRID),
            Position::new(0, 0),
            Direction::North,
            goals,
            black_box(Robot::HALF_SIZE),
            buffer,
        )
    };
    let (mouse, setup) = count_instructions(new);
    let (mut mouse, mut dearest, mut longest_wait) = (mouse.unwrap(), 0, 0);
    loop {
        let wall =
            |turn: Turn| maze.has_wall(mouse.position().to_cell(GRID), turn.apply(mouse.heading()));
        let [left, front, right] = [Turn::Left, Turn::Straight, Turn::Right].map(wall);
        dearest = dearest.max(count_instructions(|| mouse.sense(Reading { left, front, right })).1);
        let (action, wait) = until_done(&mut dearest, || mouse.think());
        longest_wait = longest_wait.max(wait);
        match action {
            Action::Done | Action::Unreachable => break,
            Action::Move(_) => {
                dearest = dearest
                    .max(count_instructions(|| mouse.next_batch(&mut [Turn::Straight; 24]).len()).1)
            }
            Action::Look(_) => {}
        }
    }
    let ((), plan) = until_done(&mut dearest, || {
        mouse.think_of_run(Style::Fastest).then_some(())
    });
    [dearest, plan, longest_wait, setup]
}

/// Calls `work` until it gives something, and counts the instructions of all those calls.
fn until_done<T>(dearest: &mut u32, mut work: impl FnMut() -> Option<T>) -> (T, u32) {
    let mut total = 0;
    loop {
        let (result, instructions) = count_instructions(&mut work);
        (*dearest, total) = (instructions.max(*dearest), total + instructions);
        if let Some(result) = result {
            return (result, total);
        }
    }
}

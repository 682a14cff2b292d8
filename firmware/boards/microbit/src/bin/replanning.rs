//! What a micromouse's thinking costs, over whole explorations of 16×16 mazes.
//!
//! For each call of `think`, it writes the instructions as a little-endian word, with the top bit set
//! if the call gave an action. A word of 0 ends each maze of `mazes.bin`.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::mouse::{Action, Explorer, Position};
use hedgerow_core::{Direction, Square};
use hedgerow_microbit::count_instructions;
use hedgerow_microbit::mazes::Course;
use semihosting::io::Write;

const GRID: Square = Square::of::<16, 16>();

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut out = semihosting::io::stdout().unwrap();
    let mut write = |word: u32| out.write_all(&word.to_le_bytes()).unwrap();
    for course in Course::all() {
        explore(&course, &mut write);
        write(0);
    }
    semihosting::process::exit(0)
}

fn explore(course: &Course, mut write: impl FnMut(u32)) {
    let goals = course.goals();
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
        mouse.sense(course.reading(mouse.position(), mouse.heading()));
        let (action, instructions) = count_instructions(|| mouse.think());
        write(instructions | u32::from(action.is_some()) << 31);
        if let Some(Action::Done | Action::Unreachable) = action {
            return;
        }
    }
}

//! What a racer's calls cost, for a robot that thinks while it drives.
//!
//! For each maze in `mazes.bin` it writes a [`Report`] as little-endian words. A 32×32 racer is
//! larger than a micro:bit's RAM, so QEMU must give it 48 KiB.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::Direction;
use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Position, Turn};
use hedgerow_microbit::count_instructions;
use hedgerow_microbit::mazes::{Course, LARGEST};
use semihosting::io::Write;

const INSTRUCTIONS_PER_CELL: u32 = 1_000_000;
const EXTRA_RAM: usize = 0x2000_4000;
const START: Position = Position::new(0, 0);

type Mouse<'a> = Racer<&'a mut [u32]>;

/// The first seven count instructions.
#[derive(Default)]
struct Report {
    /// The dearest `sense` and `action_now` together.
    decision: u32,
    /// The dearest of the other calls that a moving robot makes.
    call: u32,
    final_plan: u32,
    setup: u32,
    save: u32,
    restore: u32,
    restart: u32,
    /// The times that it stood still, away from the start and at it.
    waits: [u32; 2],
    moves: u32,
    /// How much faster a run could still be when it is done.
    lost_ms: u32,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    const WORDS: usize = LARGEST.sizes().racer_words();
    // SAFETY: the linker knows nothing of this RAM, and QEMU has cleared it.
    let buffer = unsafe { &mut *(EXTRA_RAM as *mut [u32; WORDS]) };
    let mut out = semihosting::io::stdout().unwrap();
    for course in Course::all() {
        let mut report = Report::default();
        report.measure(&course, buffer);
        let Report {
            decision,
            call,
            final_plan,
            setup,
            save,
            restore,
            restart,
            waits: [away, home],
            moves,
            lost_ms,
        } = report;
        let words = [
            decision, call, final_plan, setup, save, restore, restart, away, home, moves, lost_ms,
        ];
        out.write_all(words.map(u32::to_le_bytes).as_flattened())
            .unwrap();
    }
    semihosting::process::exit(0)
}

impl Report {
    fn measure(&mut self, course: &Course, buffer: &mut [u32]) {
        let (grid, robot) = black_box((course.grid(), Robot::HALF_SIZE));
        let words = &mut *buffer;
        let (mouse, setup) = count_instructions(|| {
            Racer::new(grid, START, Direction::North, course.goals(), robot, words)
        });
        let mut mouse = mouse.unwrap();
        self.explore(course, &mut mouse, &mut [], |_| false);
        loop {
            let (is_done, instructions) = self.count(|| mouse.think_of_run(Style::Fastest));
            self.final_plan += instructions;
            if is_done {
                break;
            }
        }
        self.lost_ms = mouse.possible_gain_ms().unwrap_or(u32::MAX);
        let page = &mut [0; LARGEST.sizes().saved_racer_bytes()];
        (self.setup, self.save) = (setup, count_instructions(|| mouse.save(page).is_ok()).1);
        let (mouse, restore) = count_instructions(|| Racer::restore(page, robot, buffer));

        // A second search, on a clock and in batches, is cut short by a crash.
        let (mut mouse, first) = (mouse.unwrap(), (self.waits, self.moves));
        mouse
            .reset(grid, START, Direction::North, course.goals(), robot)
            .unwrap();
        mouse.set_moves_left(Some(self.moves));
        self.explore(course, &mut mouse, &mut [Turn::Straight; 24], |mouse| {
            mouse.moves_left() < Some(first.1 / 2)
        });
        self.count(|| mouse.moves_home());
        self.save = self
            .save
            .max(count_instructions(|| mouse.save(page).is_ok()).1);
        (self.restore, self.restart) = (restore, count_instructions(|| mouse.restart()).1);
        (self.waits, self.moves) = first;
    }

    fn explore(
        &mut self,
        course: &Course,
        mouse: &mut Mouse<'_>,
        batch: &mut [Turn],
        stops: impl Fn(&Mouse<'_>) -> bool,
    ) {
        while !stops(mouse) {
            let (at, reading) = (
                mouse.position(),
                course.reading(mouse.position(), mouse.heading()),
            );
            let (action, mut spent) = count_instructions(|| {
                mouse.sense(reading);
                mouse.action_now()
            });
            self.decision = self.decision.max(spent);
            let mut cells = 1;
            match action {
                Action::Done | Action::Unreachable => return,
                Action::Look(turn) => {
                    self.waits[usize::from(at == START)] += u32::from(turn == Turn::Straight)
                }
                Action::Move(_) => {
                    let (batch, instructions) = self.count(|| mouse.next_batch(batch).len());
                    (cells, spent) = (1 + batch as u32, spent + instructions);
                    self.moves += cells;
                }
            }
            // It begins no call that might not end in time.
            while spent + self.call <= cells * INSTRUCTIONS_PER_CELL {
                match self.count(|| mouse.think_ahead()) {
                    (true, instructions) => spent += instructions,
                    (false, _) => break,
                }
            }
        }
    }

    fn count<T>(&mut self, call: impl FnOnce() -> T) -> (T, u32) {
        let (result, instructions) = count_instructions(call);
        self.call = self.call.max(instructions);
        (result, instructions)
    }
}

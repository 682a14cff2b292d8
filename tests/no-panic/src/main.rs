//! A proof by linking: the panic handler calls a function that does not exist, so the link fails
//! unless the optimiser has removed every path to it. The binary is never run.
//!
//! Every input comes from [`any`], which the optimiser cannot see through. It stands for all values
//! of its type, so the proof even covers a stepper that is handed the wrong maze or buffer.

#![no_std]
#![no_main]

mod drawing;
mod dungeon;
mod maps;
mod mazes;
mod mouse;
mod save;
mod terrain;

use core::hint::black_box;

use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Hex, Polar, Square, Triangle};

/// Any value of `T`.
fn any<T>() -> T {
    black_box(None::<fn() -> T>).map_or_else(|| halt(), |make| make())
}

/// Makes the compiler compute `value`.
fn keep<T>(value: T) {
    black_box(value);
}

fn drain<T>(items: impl IntoIterator<Item = T>) {
    items.into_iter().for_each(keep);
}

fn halt() -> ! {
    loop {
        black_box(());
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    if cfg!(feature = "deliberate-panic") {
        keep(any::<&[u8]>()[any::<usize>()]);
        halt();
    }
    mazes::constructors();
    on_grid::<Square>();
    on_grid::<Hex>();
    on_grid::<Triangle>();
    on_grid::<Polar>();
    on_grid::<AnyGrid<'static>>();
    on_grid::<AnyLayout<'static>>();
    mazes::layouts();
    // These only pass calls on, so one grid type shows as much as six.
    mazes::holding_steppers::<AnyGrid<'static>>();
    drawing::tiles();
    dungeon::all();
    maps::all();
    mouse::all();
    save::all();
    terrain::all();
    halt()
}

fn on_grid<G: hedgerow_core::Grid + PartialEq + 'static>() {
    mazes::geometry::<G>();
    mazes::walls::<G>();
    mazes::carving::<G>();
    drawing::on::<G>();
    dungeon::on::<G>();
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

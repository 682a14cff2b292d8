//! Logs the table of seed hashes, then the instructions that each algorithm takes.

#![no_std]
#![no_main]

mod algorithms;
mod game;

use {cortex_m as _, defmt_semihosting as _};

#[cortex_m_rt::entry]
fn main() -> ! {
    let result = hedgerow_seeds::each_row(|row| {
        defmt::println!(
            "seed\t{=str}\t{=str}\t{=u64:016x}\t{=u64:016x}",
            row.grid,
            row.case,
            row.maze,
            row.path
        );
    });
    let result = result.and_then(|()| algorithms::measure());
    let result = result.and_then(|()| game::measure());
    match result {
        Ok(()) => defmt::println!("done"),
        Err(error) => defmt::error!("{}", error),
    }
    semihosting::process::exit(result.is_err().into())
}

fn report(name: &str, instructions: u32) {
    defmt::println!("count\t{=str}\t{=u32}", name, instructions);
}

//! Runs Hedgerow and its peers in turn on the same inputs, checks their answers, and prints a TSV.
//!
//! An argument keeps only the jobs whose name contains it.

mod baseline;
mod carving;
mod fields;
mod floods;
mod gardens;
mod heap;
mod jumps;
mod layouts;
mod maps;
mod paths;
mod race;
mod routes;
mod sight;

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    println!("{}", race::HEADER);
    for side in [32, 256, 1024] {
        carving::run(side, &filter);
        paths::run(side, &filter);
        routes::run(side, &filter);
        jumps::run(side, &filter);
        fields::run(side, &filter);
        floods::run(side, &filter);
    }
    layouts::run(&filter);
    routes::run_moving_ai(&filter);
    sight::run(&filter);
    for side in [50, 2000] {
        gardens::run(side, &filter);
    }
}

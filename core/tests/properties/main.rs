//! Seeded checks of the core against naive oracles written with `std`.

mod body;
mod carving;
mod contest_day;
mod contests;
mod dungeons;
mod gardens;
mod grids;
mod jumping;
mod layouts;
mod levels;
mod misuse;
mod mouse;
mod oracle;
mod puzzles;
mod racing;
mod recipes;
mod referee;
mod searching;
mod sight;
mod solvers;
mod speed_runs;
mod support;
mod terrain;

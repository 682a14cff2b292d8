//! The time and memory to solve a picture 4,000 pixels square: a table for docs/scaling.md.
//!
//! It needs GNU time.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use image::imageops::{self, FilterType};

const SIDE: u32 = 4000;
/// The best of these counts.
const RUNS: usize = 3;
const MAZES: [&str; 4] = [
    "--columns 20 --rows 20",
    "--columns 200 --rows 200",
    "--grid hex --columns 100 --rows 115",
    "--grid polar --rows 50",
];
const FILES: [&str; 5] = ["maze.png", "maze.jpg", "maze.gif", "maze.bmp", "maze.webp"];

fn main() -> Result<()> {
    let desk = tempfile::tempdir()?;
    let desk = desk.path();
    println!("| Maze | File | Seconds | Times decoding alone | MB |\n|---|---|--:|--:|--:|");
    for maze in MAZES {
        let generate = format!("generate {maze} --seed 1 --openings --width {SIDE} -o drawn.png");
        measure(desk, &generate)?;
        let drawn = image::open(desk.join("drawn.png"))?.into_rgb8();
        let square = imageops::resize(&drawn, SIDE, SIDE, FilterType::Nearest);
        for file in FILES {
            square.save(desk.join(file))?;
            let [mut decoding, mut seconds, mut megabytes] = [f64::MAX; 3];
            for _ in 0..RUNS {
                let began = Instant::now();
                image::open(desk.join(file))?;
                decoding = decoding.min(began.elapsed().as_secs_f64());
                let [time, memory] = measure(desk, &format!("solve {file} -o solved.png"))?;
                (seconds, megabytes) = (seconds.min(time), megabytes.min(memory));
            }
            let ratio = seconds / decoding;
            println!("| `{maze}` | `{file}` | {seconds:.2} | {ratio:.0} | {megabytes:.0} |");
        }
    }
    Ok(())
}

/// The seconds and the peak megabytes of a `hedgerow` command.
fn measure(desk: &Path, command: &str) -> Result<[f64; 2]> {
    let output = Command::new("time")
        .args(["-f", "%e %M", env!("CARGO_BIN_EXE_hedgerow")])
        .args(command.split(' '))
        .current_dir(desk)
        .stdout(Stdio::null())
        .output()?;
    let report = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{command}: {report}");
    let figures = report.lines().last().and_then(|line| line.split_once(' '));
    let (seconds, kib) = figures.context("`time` is not GNU time")?;
    Ok([seconds.parse()?, kib.parse::<f64>()? * 1024.0 / 1e6])
}

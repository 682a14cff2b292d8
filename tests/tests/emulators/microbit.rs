//! The core on a Cortex-M0 with 16 KiB of RAM: its answers, its size and its instruction counts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use hedgerow_core::{Algorithm, Cell, Maze, SeededRng, Square, shortest_path};
use test_support::{Desk, Image, Running, eventually, repository, stdout_of};

const FLASH_BUDGET: u64 = 4096;
const STACK_BUDGET: u32 = 512;
/// How far a count may stray from `instructions.tsv`. A fall is an error too, so that the table
/// stays true.
const PERCENT_ALLOWED: u32 = 5;

/// Runs the image in `folder`, whose files it can read.
pub fn output_of(image: &Image, folder: &Path) -> Vec<u8> {
    let mut qemu = image.qemu("microbit");
    let output = qemu
        .args(["-icount", "shift=7,sleep=off"])
        // For a 32×32 racer. Each image's linker script still keeps it to the real 16 KiB.
        .args(["-global", "nrf51-soc.sram-size=49152"])
        .current_dir(folder)
        .output()
        .expect("qemu-system-arm should be installed");
    assert!(
        output.status.success(),
        "{:?}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

fn counts<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, u32> {
    lines
        .map(|line| line.split_once('\t').unwrap())
        .map(|(name, count)| (name, count.parse().unwrap()))
        .collect()
}

#[test]
fn the_self_test_matches_the_tables() {
    let image = Image::build("microbit", "self-test", None);
    let log = image.decode_log(&output_of(&image, repository()));
    assert_eq!(log.last().unwrap(), "done");
    let lines = |prefix| log.iter().filter_map(move |line| line.strip_prefix(prefix));

    let seeds: Vec<&str> = include_str!("../../stored/seeds.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(lines("seed\t").collect::<Vec<_>>(), seeds);

    lines("count\t").for_each(|line| println!("{line}"));
    let (measured, recorded) = (
        counts(lines("count\t")),
        counts(include_str!("instructions.tsv").lines().skip(1)),
    );
    assert!(measured.keys().eq(recorded.keys()));
    for (name, count) in recorded {
        let change = measured[name].abs_diff(count);
        assert!(
            change * 100 <= count * PERCENT_ALLOWED,
            "{name} went from {count} to {}",
            measured[name]
        );
    }
}

#[test]
fn a_128_maze_is_carved_and_solved_within_the_budgets() {
    const GRID: Square = Square::of::<128, 128>();
    let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()]).unwrap();
    let mut scratch = [0; GRID.sizes().scratch_words(Algorithm::Backtracker)];
    maze.carve(Algorithm::Backtracker, &mut scratch, &mut SeededRng::new(7))
        .unwrap();
    let path = shortest_path(&maze, Cell::new(0, 0), Cell::new(127, 127), &mut scratch);

    let image = Image::build("microbit", "core-alone", None);
    let report: Vec<u32> = output_of(&image, repository())
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect();
    let [moves, flooded, statics, stack] = report[..] else {
        panic!("{report:?}")
    };
    let flash = image.flash_bytes() - Image::build("microbit", "baseline", None).flash_bytes();
    println!("core alone: {flash} bytes of flash, {statics} of buffers, {stack} of stack");

    assert_eq!(
        (moves, flooded),
        (path.unwrap().unwrap().moves(), 128 * 128)
    );
    assert!(statics + stack < 16 * 1024);
    assert!(flash <= FLASH_BUDGET && stack <= STACK_BUDGET);
}

#[test]
fn the_badge_game_shows_what_it_does_on_a_desktop() {
    // The compass leads through rooms and a cave, and to the end of the first game.
    let (desk, keys) = (Desk::default(), format!("wasd {}nccq", "c".repeat(500)));
    desk.write("keys", &keys);
    let mut desktop = Command::new(env!("CARGO"));
    desktop.args(["run", "--quiet", "--locked", "--example", "badge"]);
    let expected = stdout_of(
        desktop
            .current_dir(repository())
            .stdin(File::open(desk.path("keys")).unwrap()),
    );
    assert!(expected.split("\x1b[H").collect::<BTreeSet<_>>().len() > 200);

    let mut qemu = Image::build("microbit", "badge", None).qemu("microbit");
    desk.write("serial.in", keys);
    desk.write("serial.out", "");
    qemu.args([
        "-serial",
        &format!("pipe:{}", desk.path("serial").display()),
    ]);
    qemu.args(["-monitor", "stdio"]);
    let mut qemu = Running::start(qemu.stdin(Stdio::piped()).stdout(Stdio::null()));
    let shown = eventually("the game ends", || {
        // Until something wakes QEMU, it does not notice that the port has begun to listen.
        writeln!(qemu.0.stdin.as_mut().unwrap()).unwrap();
        let shown =
            String::from_utf8_lossy(&fs::read(desk.path("serial.out")).unwrap()).into_owned();
        shown.ends_with("Press a key.\r\n").then_some(shown)
    });
    let report = shown
        .strip_prefix(&expected)
        .expect("the screens should be alike");
    println!("badge: {report}");
    let bytes = report
        .strip_prefix("Ok(()), in ")
        .and_then(|rest| rest.split(' ').next());
    assert!(bytes.unwrap().parse::<u32>().unwrap() < 15_000);
}

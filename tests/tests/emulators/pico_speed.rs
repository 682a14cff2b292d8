//! What a player feels on a Pico, by the timing model in `tests/pico/timing.js`.

use test_support::Solution;

use crate::logged;
use crate::pico_emulator::{Pace, Pico, Work, within};
use crate::rig::{Module, Rig, SH1106, SSD1306, ST7789};

const OPENING_INSTRUCTIONS: u64 = 3_500_000;
const OPENING_MS: u64 = 60;
const RESPONSE_MS: u64 = 40;

fn booted(module: Module) -> Pico {
    Pico::new(&Rig::seeded(module), 1).boot(Pace::Real)
}

/// The most instructions and milliseconds in any of `works`.
fn worst(works: &[Work]) -> [u64; 2] {
    assert!(!works.is_empty());
    [
        |work: &Work| work.instructions,
        |work: &Work| work.ms.ceil() as u64,
    ]
    .map(|figure| works.iter().map(figure).max().unwrap())
}

/// Opens every screen and lets Watch solve every grid and layout. Gives the work until each screen is whole,
/// until the first pixel that each press changes, and in each tick.
fn visit(module: Module) -> [Vec<Work>; 3] {
    let (mut pico, [width, height]) = (booted(module), Rig::usual(module).size());
    let (mut openings, mut responses) = (Vec::new(), Vec::new());
    // Only places that do not move by themselves are watched: the list, or the status bar's name.
    let (list, name) = (
        [0, 0, width * 2 / 5, height],
        [0, 0, width / 3, height / 12],
    );
    let mut steps = vec![
        ("select", 9000, name),
        ("right", 9000, name),
        ("right", 9000, name),
        ("right", 9000, name),
        ("right", 9000, name),
        ("right", 9000, name),
        ("right", 9000, name),
    ];
    for pause in [1500, 9000, 16_000, 300] {
        // From Play's card, it is Up that leaves.
        steps.extend([
            (if pause == 9000 { "up" } else { "select" }, 300, name),
            ("down", 2000, list),
            ("select", pause, name),
        ]);
    }
    // Each press lands later in its frame than the one before.
    for (nth, (button, pause, watched)) in (0..).zip(steps) {
        pico.watch(watched);
        pico.play(&format!("{button},wait:{}", pause + nth));
        responses.push(pico.stopwatch.changed.expect(button));
        let is_new_screen = button != "right";
        openings.extend(is_new_screen.then(|| pico.stopwatch.repainted.expect(button)));
    }
    [openings, responses, pico.ticks]
}

/// The fullest level of each layout and each grid, and the 36th, which is dark.
const FULLEST_LEVELS: [usize; 8] = [48, 44, 40, 36, 35, 33, 32, 29];

/// Makes each of those levels, runs along its path, and pauses. Gives the work of all ticks, that
/// of the scrolled frames, and that until a press first shows.
fn play(name: &str, rig: &Rig) -> [Vec<Work>; 3] {
    let saved = include_bytes!("../../screens/all-levels.sav");
    let mut pico = Pico::new(rig, 1).with_saves(saved).boot(Pace::Real);
    let ([width, height], mut frames, mut responses) = (rig.size(), Vec::new(), Vec::new());
    let mut slowest = 0;
    pico.play("down");
    for level in FULLEST_LEVELS {
        // The saved game has won 48 levels, so Play opens at the 49th.
        pico.play(&format!("select{}", ",left".repeat(48 - level)));
        let logs = |pico: &Pico| logged::commands(&pico.log()).count();
        let (before, mut waited) = (logs(&pico), 100);
        // A press takes that long, and the level is made while its card shows.
        pico.play("left");
        while logs(&pico) == before && waited < 3000 {
            pico.play("wait:20");
            waited += 20;
        }
        slowest = slowest.max(waited);
        pico.play("select,wait:200");
        let keys = Solution::of(logged::commands(&pico.log()).last().unwrap().1).keys();
        let (first_tick, is_full) = (pico.ticks.len(), |tick: &&Work| {
            tick.bus_bytes > rig.frame_bytes() * 3 / 4
        });
        pico.watch([0, 0, width, height]);
        for key in keys {
            pico.play(&format!("{key},wait:40"));
            if pico.ticks[first_tick..].iter().filter(is_full).count() > 12 {
                break;
            }
        }
        responses.push(pico.stopwatch.changed.unwrap());
        frames.extend(pico.ticks[first_tick..].iter().filter(is_full));
        pico.play("wait:300,select,up,select");
    }
    within(&format!("{name} ms until a level is ready"), slowest, 1000);
    assert!(frames.len() > 40, "too few frames scrolled");
    [pico.ticks, frames, responses]
}

fn check_play(name: &str, rig: &Rig, frames_a_second: u64) {
    let [ticks, frames, responses] = play(name, rig).map(|works| worst(&works));
    within(
        &format!("{name} ms in the slowest scrolled frame"),
        frames[1],
        1000 / frames_a_second,
    );
    within(
        &format!("{name} ms from a press to a move"),
        responses[1],
        RESPONSE_MS,
    );
    within(
        &format!("{name} instructions in Play's heaviest frame"),
        ticks[0],
        OPENING_INSTRUCTIONS,
    );
    within(
        &format!("{name} ms in Play's heaviest frame"),
        ticks[1],
        OPENING_MS,
    );
}

fn check_responses(module: Module) {
    let [openings, responses, ticks] = visit(module);
    let display = module.name;
    within(
        &format!("{display} ms from a press to a changed pixel"),
        worst(&responses)[1],
        RESPONSE_MS,
    );
    for (what, works) in [
        ("to open a screen", openings),
        ("in the heaviest frame", ticks),
    ] {
        let [instructions, ms] = worst(&works);
        within(
            &format!("{display} instructions {what}"),
            instructions,
            OPENING_INSTRUCTIONS,
        );
        within(&format!("{display} ms {what}"), ms, OPENING_MS);
    }
}

#[test]
fn st7789_screens_open_and_answer_quickly() {
    check_responses(ST7789);
}

#[test]
fn ssd1306_screens_open_and_answer_quickly() {
    check_responses(SSD1306);
}

#[test]
fn st7789_scrolls_at_20_frames_a_second() {
    check_play("St7789", &Rig::seeded(ST7789), 20);
}

#[test]
fn ssd1306_scrolls_at_25_frames_a_second() {
    check_play("Ssd1306", &Rig::seeded(SSD1306), 25);
}

/// It is built for size, and so is the slower of the two.
#[test]
fn play_alone_scrolls_at_25_frames_a_second() {
    check_play("Play alone", &Rig::play_alone(), 25);
}

#[test]
fn an_sh1106_opens_the_menu_quickly() {
    let mut pico = booted(SH1106);
    pico.play("up,select,wait:200");
    pico.watch([0, 0, 128, 64]);
    pico.play("select,wait:100");
    let opening = pico.stopwatch.repainted.unwrap();
    within("Sh1106 bus bytes to open the menu", opening.bus_bytes, 1300);
    within(
        "Sh1106 ms to open the menu",
        opening.ms.ceil() as u64,
        OPENING_MS,
    );
}

#[test]
fn a_held_button_starves_no_row() {
    let mut pico = booted(ST7789);
    pico.run(400, &["down"]);
    for _ in 0..5 {
        pico.watch([0; 4]);
        pico.run(200, &["down"]);
        assert!(pico.stopwatch.repainted.is_some());
    }
}

//! What a player feels on a Pico, by the timing model in `tests/pico/timing.js`.

use test_support::Solution;

use crate::logged;
use crate::pico_emulator::{Display, Pace, Pico, Work, within};

const OPENING_INSTRUCTIONS: u64 = 3_500_000;
const OPENING_MS: u64 = 60;
const RESPONSE_MS: u64 = 40;

fn booted(display: Display) -> Pico<'static> {
    Pico::new(display.image(), display, 1).boot(Pace::Real)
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

/// Opens every screen and lets Watch solve every grid. Gives the work until each screen is whole,
/// until the first pixel that each press changes, and in each tick.
fn visit(display: Display) -> [Vec<Work>; 3] {
    let (mut pico, [width, height]) = (booted(display), display.size());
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
    ];
    for pause in [1500, 9000, 16_000, 300] {
        steps.extend([
            ("select", 300, name),
            ("down", 2000, list),
            ("select", pause, name),
        ]);
        // In Play, the first Select only gives a hint.
        steps.extend((pause == 1500).then_some(("select", 300, [0, 0, width, height])));
    }
    // Each press lands later in its frame than the one before.
    for (nth, (button, pause, watched)) in (0..).zip(steps) {
        pico.watch(watched);
        pico.play(&format!("{button},wait:{}", pause + nth));
        responses.push(pico.stopwatch.changed.expect(button));
        let is_new_screen = button != "right" && watched[2] != width;
        openings.extend(is_new_screen.then(|| pico.stopwatch.repainted.expect(button)));
    }
    [openings, responses, pico.ticks]
}

/// Plays into the levels that scroll, on all three grids, and gives the work of each scrolled frame.
fn scroll(display: Display) -> Vec<Work> {
    let (mut pico, mut frames) = (booted(display), Vec::new());
    pico.play("down,select");
    for level in 0..9 {
        let has_opened = (0..30).any(|_| {
            pico.play("wait:200");
            logged::commands(&pico.log()).count() > level
        });
        assert!(has_opened, "level {level} never opened");
        let keys = Solution::of(logged::commands(&pico.log()).last().unwrap().1).keys();
        pico.play("wait:200");
        pico.ticks.clear();
        pico.play(&keys[..keys.len() - 1].join(","));
        let scrolled = pico
            .ticks
            .iter()
            .filter(|tick| tick.bus_bytes > display.frame_bytes() * 3 / 4);
        assert!(
            level < 6 || scrolled.clone().count() >= 3,
            "level {level} does not scroll"
        );
        frames.extend(scrolled);
        pico.play(&format!("{},wait:200,select", keys[keys.len() - 1]));
    }
    frames
}

fn check_responses(display: Display) {
    let [openings, responses, ticks] = visit(display);
    within(
        &format!("{display:?} ms from a press to a changed pixel"),
        worst(&responses)[1],
        RESPONSE_MS,
    );
    for (what, works) in [
        ("to open a screen", openings),
        ("in the heaviest frame", ticks),
    ] {
        let [instructions, ms] = worst(&works);
        within(
            &format!("{display:?} instructions {what}"),
            instructions,
            OPENING_INSTRUCTIONS,
        );
        within(&format!("{display:?} ms {what}"), ms, OPENING_MS);
    }
}

#[test]
fn st7789_screens_open_and_answer_quickly() {
    check_responses(Display::St7789);
}

#[test]
fn ssd1306_screens_open_and_answer_quickly() {
    check_responses(Display::Ssd1306);
}

#[test]
fn st7789_scrolls_at_20_frames_a_second() {
    within(
        "St7789 ms in the slowest scrolled frame",
        worst(&scroll(Display::St7789))[1],
        1000 / 20,
    );
}

#[test]
fn ssd1306_scrolls_at_25_frames_a_second() {
    within(
        "Ssd1306 ms in the slowest scrolled frame",
        worst(&scroll(Display::Ssd1306))[1],
        1000 / 25,
    );
}

#[test]
fn a_driver_that_flushes_everything_does_so_once_a_frame() {
    let mut pico = booted(Display::Sh1106);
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
    let mut pico = booted(Display::St7789);
    pico.hold("down", 400);
    for _ in 0..5 {
        pico.watch([0; 4]);
        pico.hold("down", 200);
        assert!(pico.stopwatch.repainted.is_some());
    }
}

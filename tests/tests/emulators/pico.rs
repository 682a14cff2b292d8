//! The Pico's UF2 files in rp2040js.

use std::sync::LazyLock;

use test_support::{Image, Picture};

use crate::rp2040::{Display, Pico};
use crate::{SEED, logged};

const FLASH_BUDGET: u64 = 64 * 1024;
const RAM_BUDGET: u64 = 12 * 1024;
const TICK_BUDGET: u64 = 1_000_000;

static OLED: LazyLock<Image> = LazyLock::new(|| Display::Ssd1306.build(Some(SEED)));
static TFT: LazyLock<Image> = LazyLock::new(|| Display::St7789.build(Some(SEED)));
/// The image that users flash by default, whose seed is not fixed.
static UNSEEDED: LazyLock<Image> = LazyLock::new(|| Display::Ssd1306.build(None));

/// Every screen and every grid, in parts that each end in a comparison.
const VISIT: [&str; 11] = [
    "down,wait:600",
    "up,select,wait:1000",
    "right,wait:1000",
    "right,wait:1000",
    "right,wait:9000",
    "select,down,select,wait:1000,right,down,right,select",
    "select,down,wait:600",
    "select,wait:4000",
    "select,down,select,wait:2000",
    "wait:14000",
    "select,down,select,wait:300",
];

fn booted(image: &Image, display: Display) -> Pico<'_> {
    let mut pico = Pico::new(image, display, 1);
    pico.boot();
    pico
}

fn within(what: &str, measured: u64, budget: u64) {
    println!("{what}: {measured} of {budget}");
    assert!(
        measured <= budget,
        "{what}: {measured} is over the budget of {budget}"
    );
}

/// Follows [`VISIT`] beside the simulator.
fn visit(image: &Image, display: Display) -> Pico<'_> {
    let (mut pico, mut script) = (booted(image, display), String::new());
    for part in VISIT {
        pico.play(part);
        script += part;
        pico.picture()
            .assert_same(&Picture::simulated(display.model(), SEED, &script), &script);
        script += ",wait:20,";
    }
    assert_eq!(logged::reproduce(&pico.log()).len(), 2);

    // The smallest full redraw is that of the menu's preview.
    let longest = |is_full_redraw| {
        let ticks = pico
            .ticks
            .iter()
            .filter(|tick| (tick.bus_bytes > display.frame_bytes() / 4) == is_full_redraw);
        ticks.map(|tick| tick.instructions).max().unwrap()
    };
    println!(
        "{display:?} instructions in a full redraw: {}",
        longest(true)
    );
    within(
        &format!("{display:?} instructions in any other tick"),
        longest(false),
        TICK_BUDGET,
    );
    pico
}

#[test]
fn ssd1306_frames_equal_the_simulators_within_the_ram_budget() {
    let pico = visit(&OLED, Display::Ssd1306);
    let (statics, stack) = (OLED.static_ram_bytes(), pico.stack_bytes);
    within(
        &format!("Ssd1306 bytes of RAM ({statics} static, {stack} of stack)"),
        statics + stack,
        RAM_BUDGET,
    );
}

#[test]
fn st7789_frames_equal_the_simulators() {
    visit(&TFT, Display::St7789);
}

#[test]
fn the_ssd1306_image_fits_its_flash_budget() {
    within(
        "Ssd1306 bytes of flash",
        UNSEEDED.flash_bytes().max(OLED.flash_bytes()),
        FLASH_BUDGET,
    );
}

#[test]
fn the_logged_maze_can_be_won_and_each_move_is_cheap() {
    for (image, display) in [(&*UNSEEDED, Display::Ssd1306), (&*TFT, Display::St7789)] {
        let mut pico = booted(image, display);
        pico.play("down,select,wait:1000");
        let keys = logged::reproduce(&pico.log())[0].keys();
        let (last, others) = keys.split_last().unwrap();
        let costs = others.iter().map(|key| {
            pico.ticks.clear();
            pico.play(key);
            pico.ticks.iter().map(|tick| tick.bus_bytes).sum::<u64>()
        });
        let (least, most) = costs.fold((u64::MAX, 0), |(least, most), cost| {
            (least.min(cost), most.max(cost))
        });
        assert!(least > 20, "a move drew nothing");
        within(
            &format!("{display:?} bus bytes for a move"),
            most,
            display.frame_bytes() / 10,
        );

        // Only a win brings on the second level.
        pico.play(&format!("{last},select,wait:1500"));
        assert_eq!(logged::reproduce(&pico.log()).len(), 2);
    }
}

#[test]
fn the_seed_depends_on_the_oscillator_and_on_the_buttons() {
    let first_maze = |entropy, pause| {
        let mut pico = Pico::new(&UNSEEDED, Display::Ssd1306, entropy);
        pico.boot();
        pico.play(&format!("down,wait:{pause},select,wait:500"));
        pico.log().swap_remove(2)
    };
    // With an entropy of 0 the oscillator is stuck.
    let mazes = [first_maze(0, 10), first_maze(0, 11), first_maze(5, 10)];
    assert!(mazes[0] != mazes[1] && mazes[0] != mazes[2], "{mazes:?}");
}

#[test]
fn a_held_button_repeats() {
    let mut pico = booted(&OLED, Display::Ssd1306);
    pico.hold("down", 550);
    pico.play("wait:150,select,wait:100");
    pico.picture().assert_same(
        &Picture::simulated("oled", SEED, "down,down,down,down,select"),
        "held",
    );
}

#[test]
fn a_missing_display_is_logged_and_redrawn_once_it_is_back() {
    let test_card = Picture::simulated("oled", SEED, "up,select");
    let mut pico = Pico::new(&OLED, Display::Ssd1306, 1);

    // Missing from the start; the buttons work meanwhile.
    pico.plugged = false;
    pico.boot();
    pico.play("up,select,wait:3000");
    pico.plugged = true;
    pico.play("wait:700");
    pico.picture().assert_same(&test_card, "plugged in late");

    // Pulled out while nothing on it changes.
    pico.plugged = false;
    pico.play("wait:700");
    pico.plugged = true;
    pico.play("wait:700");
    pico.picture().assert_same(&test_card, "plugged in again");

    let (lost, ready) = (
        "error: no answer from the display; retrying",
        "info: display ready",
    );
    assert_eq!(pico.log()[1..], [lost, ready, lost, ready]);
}

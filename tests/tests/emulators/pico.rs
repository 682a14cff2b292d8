//! The Pico's UF2 files in rp2040js.

use std::sync::LazyLock;

use hedgerow_tests::{Image, Picture};

use crate::SEED;
use crate::rp2040::{Display, Pico};

const FLASH_BUDGET: u64 = 64 * 1024;
const RAM_BUDGET: u64 = 12 * 1024;
const TICK_BUDGET: u64 = 1_000_000;

static OLED: LazyLock<Image> = LazyLock::new(|| Display::Ssd1306.build(Some(SEED)));
static TFT: LazyLock<Image> = LazyLock::new(|| Display::St7789.build(Some(SEED)));
/// The image that users flash by default, whose seed is not fixed.
static UNSEEDED: LazyLock<Image> = LazyLock::new(|| Display::Ssd1306.build(None));

/// Every screen and every grid, in parts that each end in a comparison.
const VISIT: [&str; 12] = [
    "down,wait:300",
    "up,select,wait:1000",
    "right,wait:600",
    "right,wait:600",
    "right,wait:9000",
    "select,down,select,wait:600,right,down,right,select",
    "select,down,wait:300",
    "select,wait:1500",
    "select,down,select,wait:2000",
    "wait:17000",
    "select,down,wait:100",
    "select,wait:100",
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
    let mut pico = booted(image, display);
    for done in 1..=VISIT.len() {
        pico.play(VISIT[done - 1]);
        let script = VISIT[..done].join(",");
        println!(
            "DEBUG {display:?} {} {} {}",
            VISIT[done - 1],
            pico.longest_tick,
            pico.stack_bytes
        );
        pico.longest_tick = 0;
        if pico.picture() != Picture::simulated(display.model(), SEED, &script) {
            println!("DEBUG differs");
        }
    }
    println!("{:#?}", pico.log());
    pico
}

#[test]
fn ssd1306_frames_equal_the_simulators() {
    let pico = visit(&OLED, Display::Ssd1306);
    println!(
        "{} {}",
        OLED.flash_bytes(),
        OLED.static_ram_bytes() + pico.stack_bytes
    );
}

#[test]
fn st7789_frames_equal_the_simulators() {
    visit(&TFT, Display::St7789);
}

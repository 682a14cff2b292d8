//! The UF2 files of the Pico and the Pico 2 draw what the simulator does.

use test_support::Picture;

use crate::pico_emulator::{Pace, Pico, Work, within};
use crate::rig::{Rig, SH1106, SSD1306, ST7789, ST7789_320};
use crate::{SEED, logged};

/// An image may take 256 KiB, but this notices it growing.
const FLASH_BUDGET: u64 = 208 * 1024;
const PLAY_ALONE_BUDGET: u64 = 84 * 1024;
const RAM_BUDGET: u64 = 16 * 1024;

/// Every screen, grid and layout, in parts that each end in a comparison.
const VISIT: [&str; 14] = [
    "down,wait:600",
    "up,select,wait:1000",
    "right,wait:1000",
    "right,wait:1000",
    "right,wait:9000",
    "right,wait:9000",
    "right,wait:1000",
    "right,wait:1000",
    "select,down,select,select,wait:2000,right,wait:100,down,wait:100,right,select,down",
    "up,up,select,down,wait:600",
    "select,wait:4000",
    "select,down,select,wait:2000",
    "wait:14000",
    "select,down,select,wait:300",
];

fn booted(rig: &Rig) -> Pico {
    Pico::new(rig, 1).boot(Pace::Fast)
}

/// Follows [`VISIT`] beside the simulator.
fn visit(rig: Rig) -> Pico {
    let (mut pico, mut script) = (booted(&rig), String::new());
    // The longest wait shows only more of the app, which is the same on every display.
    let is_thorough = !rig.is_rp2350 && rig.module.name != SH1106.name;
    for part in VISIT
        .into_iter()
        .filter(|&part| is_thorough || part != "wait:14000")
    {
        pico.play(part);
        script += part;
        pico.picture()
            .assert_same(&Picture::simulated(&rig.model(), SEED, &script), &script);
        script += ",wait:20,";
    }
    assert_eq!(logged::reproduce(&pico.log()).len(), 3);
    pico
}

#[test]
fn ssd1306_frames_equal_the_simulators_within_the_ram_budget() {
    let pico = visit(Rig::seeded(SSD1306));
    let (statics, stack) = (
        Rig::usual(SSD1306).image().static_ram_bytes(),
        pico.stack_bytes,
    );
    within(
        &format!("Ssd1306 bytes of RAM ({statics} static, {stack} of stack)"),
        statics + stack,
        RAM_BUDGET,
    );
}

#[test]
fn st7789_frames_equal_the_simulators() {
    assert!(visit(Rig::seeded(ST7789)).has_quad_flash);
}

#[test]
fn sh1106_frames_equal_the_simulators() {
    visit(Rig::seeded(SH1106));
}

#[test]
fn pico2_frames_equal_the_simulators() {
    visit(Rig::seeded(ST7789_320).with_file("pico2"));
}

#[test]
fn a_long_write_that_is_refused_is_noticed() {
    let mut pico = booted(&Rig::seeded(SSD1306));
    pico.play("up");
    // The next write of pixels is the first of the test card's, which fills the FIFO.
    pico.glitch = true;
    pico.play("select,wait:700");
    pico.picture().assert_same(
        &Picture::simulated("oled", SEED, "up,select"),
        "after a glitch",
    );
    assert!(pico.log().iter().any(|line| line.contains("no answer")));
}

#[test]
fn the_images_fit_their_flash_budgets() {
    for (rig, budget) in [
        (Rig::usual(SSD1306), FLASH_BUDGET),
        (Rig::usual(SSD1306).with_file("pico2"), FLASH_BUDGET),
        (Rig::play_alone(), PLAY_ALONE_BUDGET),
    ] {
        let what = format!("{} bytes of flash", rig.file);
        within(&what, rig.image().flash_bytes(), budget);
    }
}

/// Wins the level whose card is showing, by its logged command. Gives the ticks of each move but
/// the last, which brings up the stars.
fn win(pico: &mut Pico) -> Vec<Vec<Work>> {
    pico.play("select,wait:1200");
    let keys = logged::reproduce(&pico.log()).pop().unwrap().keys();
    let mut moves = Vec::new();
    for key in keys {
        pico.ticks.clear();
        pico.play(&format!("{key},wait:40"));
        moves.push(pico.ticks.clone());
    }
    moves.pop();
    pico.play("wait:500");
    moves
}

#[test]
fn each_move_is_cheap() {
    // The aim for a move is a tenth of a frame. A glide takes the SSD1306 past that.
    for (module, move_budget) in [(SSD1306, 245), (ST7789, 240 * 240 * 2 / 10)] {
        let (rig, display) = (Rig::seeded(module), module.name);
        let mut pico = booted(&rig);
        pico.play("down,select");
        let moves = win(&mut pico);
        let totals = moves
            .iter()
            .map(|ticks| ticks.iter().map(|tick| tick.bus_bytes).sum::<u64>());
        assert!(totals.clone().all(|sum| sum > 20), "a move drew nothing");
        within(
            &format!("{display} bus bytes for a move"),
            totals.max().unwrap(),
            move_budget,
        );
        let frames = moves.iter().flatten().map(|tick| tick.bus_bytes);
        within(
            &format!("{display} bus bytes for a frame of a move"),
            frames.max().unwrap(),
            rig.frame_bytes() / 10,
        );
    }
}

#[test]
fn progress_outlives_the_power_and_another_image() {
    let (oled, pico2) = (Rig::usual(SSD1306), Rig::seeded(SSD1306).with_file("pico2"));
    for (writer, reader) in [(Rig::play_alone(), &pico2), (pico2.clone(), &oled)] {
        let mut pico = Pico::new(&writer, 1)
            .with_saves(&[0x5a; 5000])
            .boot(Pace::Fast);
        pico.play("down,select");
        win(&mut pico);
        pico.play("select");
        win(&mut pico);
        if !writer.is_rp2350 {
            assert!(pico.has_quad_flash, "saving left the flash slow");
            let bytes = writer.image().static_ram_bytes() + pico.stack_bytes;
            within("Ssd1306 bytes of RAM while saving", bytes, RAM_BUDGET);
        }
        let saves = pico.saves();

        let mut pico = Pico::new(reader, 9).with_saves(&saves).boot(Pace::Fast);
        let script = "down,select,left,wait:100";
        pico.play(script);
        let simulated = Picture::simulated_from(&saves[256..512], "oled", SEED, script);
        pico.picture()
            .assert_same(&simulated, "the second level's card, with its stars");
        assert!(simulated != Picture::simulated("oled", SEED, script));
    }
}

#[test]
fn the_seed_depends_on_the_oscillator_and_on_the_buttons() {
    let first_maze = |file, entropy, pause| {
        let rig = Rig::usual(SSD1306).with_file(file).set("display=ssd1306");
        let mut pico = Pico::new(&rig, entropy).boot(Pace::Fast);
        pico.play(&format!("down,wait:{pause},select,wait:2000"));
        pico.log().swap_remove(2)
    };
    // With an entropy of 0 the oscillator is stuck.
    for file in ["pico", "pico2"] {
        let mazes = [(0, 10), (0, 11), (5, 10)].map(|(noise, ms)| first_maze(file, noise, ms));
        assert!(mazes[0] != mazes[1] && mazes[0] != mazes[2], "{mazes:?}");
    }
}

#[test]
fn a_still_picture_costs_a_few_bytes_a_second() {
    for module in [SSD1306, SH1106, ST7789] {
        let (rig, display) = (Rig::seeded(module), module.name);
        let mut pico = booted(&rig);
        pico.play("up,select,wait:300");
        pico.ticks.clear();
        pico.play("wait:2000");
        let bytes = pico.ticks.iter().map(|tick| tick.bus_bytes).sum();
        assert!(bytes > 0, "{display} is never checked");
        within(
            &format!("{display} bus bytes in two still seconds"),
            bytes,
            60,
        );
    }
}

#[test]
fn a_held_button_repeats() {
    let mut pico = booted(&Rig::seeded(SSD1306));
    pico.run(550, &["down"]);
    pico.play("wait:150,select,wait:100");
    pico.picture().assert_same(
        &Picture::simulated("oled", SEED, "down,down,down,down,select"),
        "held",
    );
}

#[test]
fn a_missing_display_is_logged_and_redrawn_once_it_is_back() {
    let test_card = Picture::simulated("oled", SEED, "up,select");
    let mut pico = Pico::new(&Rig::seeded(SSD1306), 1);

    // Missing from the start; the buttons work meanwhile.
    pico.plugged = false;
    let mut pico = pico.boot(Pace::Fast);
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

//! The files that users download draw the simulator's frames, on every display, bus and control.

use test_support::{Desk, Picture};

use crate::SEED;
use crate::pico_emulator::{BOOT_MS, Pace, Pico};
use crate::rig::*;

const ALL_WON: &[u8] = include_bytes!("../../stored/game-v1.sav");

/// Works every control, and compares a level's card and then the test card. Neither needs a seed,
/// since the game that the last release saved has its own.
fn check(rig: &Rig) {
    let parts = match rig.controls() {
        "four" => ["down,right,left,left,right", "up,up,up,right"],
        "two" => ["down,select,down", "hold:down:900,down,down,down,select"],
        "touch" => ["down,tap:120:140,left,left,right", "up,up,up,tap:120:140"],
        _ => ["down,select,left,left,right", "up,up,up,select"],
    };
    follow(rig, parts);
}

/// Compares the menu and the test card, in a third of the time.
fn check_display(rig: &Rig) {
    follow(rig, ["up", "right"]);
}

fn follow(rig: &Rig, parts: [&str; 2]) {
    let mut pico = Pico::new(rig, 1).with_saves(ALL_WON).boot(Pace::Fast);
    let mut script = String::new();
    for part in parts {
        pico.play(part);
        script += &format!("{part},");
        let simulated = Picture::simulated_from(ALL_WON, &rig.model(), SEED, &script);
        pico.picture().assert_same(&simulated, &format!("{rig:?}"));
    }
    pico.check_pins();
}

/// Each controller upright on one bus, and upside down on the other.
fn check_controllers(file: &str) {
    for module in EACH_CONTROLLER {
        let [.., width, height] = module.window;
        let display = format!("display={} size={width}x{height}", module.name);
        check_display(&Rig::usual(module).with_file(file).set(&display));
        let (unit, wires) = match module.is_mono() {
            true => (1, "sda=26 scl=7 reset=0"),
            false => (0, "sck=22 mosi=7 dc=0 cs=28 reset=1 backlight=21"),
        };
        let wires = format!("{wires} up=15 down=14 left=4 right=27 select=5");
        let mut rig = Rig::new(module, unit, &wires).with_file(file).turned(180);
        (rig.address, rig.is_active_high, rig.is_lit_low) = (0x3d, true, true);
        let own = if module.is_mono() {
            "address=0x3d"
        } else {
            "backlight-on=low"
        };
        let check = if module.is_mono() {
            check
        } else {
            check_display
        };
        check(&rig.set(&format!("{display} {wires} {own} pressed=high")));
    }
}

#[test]
fn every_controller_works_on_both_buses_of_an_rp2040() {
    check_controllers("pico");
}

#[test]
fn every_controller_works_on_both_buses_of_an_rp2350() {
    check_controllers("pico2");
}

#[test]
fn every_other_size_works_upside_down() {
    for module in OTHER_SIZES {
        let display = format!("display={}", module.name);
        check_display(&Rig::usual(module).set(&display).turned(180));
    }
}

#[test]
fn a_display_works_on_its_end() {
    for (module, degrees) in [
        (SSD1306, 90),
        (SH1106, 270),
        (ST7789_135, 90),
        (ILI9341, 270),
    ] {
        let display = format!("display={}", module.name);
        check_display(&Rig::usual(module).set(&display).turned(degrees));
    }
}

#[test]
fn an_oled_works_on_spi_and_a_module_needs_no_select_or_reset() {
    let wires = format!("sck=6 mosi=7 dc=8 {USUAL_BUTTONS}");
    for (module, unwired) in [(SSD1306, ""), (SH1106, ""), (ST7735, "backlight=none")] {
        let settings = format!("display={} bus=spi {wires} cs=none reset=none", module.name);
        check_display(&Rig::new(module, 0, &wires).set(&settings).set(unwired));
    }
}

#[test]
fn two_buttons_a_stick_and_a_turned_touch_screen_work_on_both_chips() {
    for file in ["pico", "pico2"] {
        for (controls, wires, unwired) in [
            ("two", "down=6 select=7", ""),
            ("stick", "stick-x=28 stick-y=26 select=7", ""),
            ("stick", "stick-x=26 stick-y=27", "select=none"),
        ] {
            let rig = Rig::new(SSD1306, 0, &format!("sda=4 scl=5 {wires}")).with_file(file);
            check(&rig.set(&format!(
                "display=ssd1306 controls={controls} {wires} {unwired}"
            )));
        }
        let wires = "touch-sda=0 touch-scl=1";
        let rig = Rig::new(GC9A01, 1, &format!("{USUAL_SPI} {wires}")).with_file(file);
        check(
            &rig.set(&format!("display=gc9a01 controls=touch {wires}"))
                .turned(90),
        );
    }
}

const PACK: &str = "dc=16 cs=17 sck=18 mosi=19 up=12 down=13 left=14 right=15";

/// The named boards, from the sources in `docs/boards.md`.
fn named_boards() -> Vec<(&'static str, Rig)> {
    let waveshare = |module, buttons| Rig::new(module, 1, &format!("{USUAL_SPI} {buttons}"));
    let pack = |module| Rig::new(module, 0, &format!("{PACK} backlight=20"));
    let touch = "reset=13 backlight=25 touch-sda=6 touch-scl=7 touch-reset=22";
    let picosystem =
        "reset=4 cs=5 sck=6 mosi=7 dc=9 backlight=12 select=18 down=20 right=21 left=22 up=23";
    let tufty = "backlight=2 down=6 left=7 select=8 right=9 cs=10 dc=11 wr=12 rd=13 d0=14 up=22";
    vec![
        ("waveshare-pico-lcd-0.96", Rig::usual(ST7735_80)),
        ("waveshare-pico-lcd-1.3", Rig::usual(ST7789)),
        (
            "waveshare-pico-lcd-1.44",
            waveshare(ST7735_128, "up=3 down=2 left=17 right=15"),
        ),
        (
            "waveshare-pico-lcd-2",
            waveshare(ST7789_320, "up=15 down=17 left=2 right=3"),
        ),
        (
            "waveshare-rp2040-lcd-1.28",
            waveshare(GC9A01, "backlight=25"),
        ),
        ("waveshare-rp2040-touch-lcd-1.28", waveshare(GC9A01, touch)),
        ("pimoroni-pico-display", pack(ST7789_135)),
        ("pimoroni-pico-display-2", pack(ST7789_320)),
        ("pimoroni-pico-explorer", Rig::new(ST7789_UNTURNED, 0, PACK)),
        (
            "pimoroni-picosystem",
            Rig::new(ST7789_UNTURNED, 0, picosystem),
        ),
        (
            "pimoroni-tufty-2040",
            Rig {
                is_active_high: true,
                ..Rig::new(ST7789_320, 0, tufty)
            },
        ),
    ]
}

#[test]
fn every_named_boards_own_file_works() {
    let (boards, list) = (named_boards(), Desk::default().run("hedgerow uf2 --list"));
    assert_eq!(list.lines().count(), boards.len());
    for ((name, rig), line) in boards.into_iter().zip(list.lines()) {
        assert!(line.starts_with(&format!("{name} ")));
        println!("running {name}");
        let rig = rig.with_file(name);
        if line.contains("RP2350") {
            check_display(&rig.clone().with_file(&format!("{name}-on-pico2")));
        }
        if rig.has("down") || rig.has("touch-sda") {
            check(&rig);
            continue;
        }
        // With no press to count from, the menu is as old as the board, less its start-up.
        let mut pico = Pico::new(&rig, 1).boot(Pace::Fast);
        let picture = pico.picture();
        let simulated = |ms| Picture::simulated(&rig.model(), SEED, &format!("wait:{ms}"));
        assert!(
            (300..BOOT_MS)
                .step_by(20)
                .any(|ms| simulated(ms) == picture)
        );
        pico.check_pins();
    }
}

#[test]
fn an_rp2350_drives_a_parallel_bus() {
    let wires = "d0=22 wr=0 dc=1 cs=4";
    let rig = Rig::new(ILI9341, 0, &format!("{wires} {USUAL_BUTTONS}")).with_file("pico2");
    check_display(&rig.set(&format!(
        "display=ili9341 bus=parallel {wires} reset=none backlight=none"
    )));
}

#[test]
fn with_no_settings_each_chip_has_its_usual_wiring() {
    check(&Rig::usual(SSD1306));
    check_display(&Rig::usual(ST7789_320).with_file("pico2"));
}

#[test]
fn damaged_settings_drive_no_pin() {
    let rig = Rig::usual(ST7789).set("display=st7789");
    let damage = |file: &mut [u8]| {
        // The mark may lie across two of the file's blocks.
        let places = Vec::from_iter((0..file.len()).filter(|at| (32..288).contains(&(at % 512))));
        let flash = Vec::from_iter(places.iter().map(|&at| file[at]));
        let mark = flash.windows(8).position(|bytes| bytes == b"w wiring");
        file[places[mark.unwrap()]] ^= 1;
    };
    let mut pico = Pico::with_damage(&rig, 1, damage).boot(Pace::Fast);
    pico.play("select,wait:3000");
    assert!(pico.used_pins.is_empty());
    assert!(pico.log()[0].contains("the wiring cannot be read"));
}

//! The Pico's UF2 files in rp2040js.

use hedgerow_tests::Picture;

use crate::SEED;
use crate::rp2040::{Display, Pico};

#[test]
fn frames_equal_the_simulators() {
    for display in [Display::Ssd1306, Display::St7789] {
        let image = display.build(Some(SEED));
        let mut pico = Pico::new(&image, display, 1);
        pico.boot();
        let script = "up,select,wait:500";
        pico.play(script);
        println!(
            "{:?} {} {} {} {} {} {}",
            pico.log(),
            pico.bus_bytes,
            display.frame_bytes(),
            pico.longest_tick,
            pico.stack_bytes,
            image.flash_bytes(),
            image.static_ram_bytes()
        );
        pico.picture()
            .assert_same(&Picture::simulated(display.model(), SEED, script), script);
    }
}

#[test]
fn a_missing_display_is_logged_and_redrawn_once_it_is_back() {
    let image = Display::Ssd1306.build(Some(SEED));
    let test_card = Picture::simulated("oled", SEED, "up,select");
    let mut pico = Pico::new(&image, Display::Ssd1306, 1);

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

    let (failed, ready) = (
        "error: display failed: BusWriteError; retrying",
        "info: display ready",
    );
    assert_eq!(pico.log()[1..], [failed, ready, failed, ready]);
}

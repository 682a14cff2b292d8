use hedgerow_firmware::wiring::{Display, Signal};

use super::settings::{Key, apply};
use super::*;

fn wiring(settings: &str) -> Result<Wiring> {
    let settings: Vec<_> = settings.split(';').map(String::from).collect();
    let wiring = apply(Wiring::RP2040, &settings)?;
    check::possible(&wiring).map(|()| wiring)
}

#[test]
fn every_named_board_and_every_display_is_possible() {
    let displays = Display::KNOWN.map(Wiring::usual);
    for wiring in boards::ALL
        .iter()
        .map(|board| &board.wiring)
        .chain(&displays)
    {
        check::possible(wiring).unwrap();
    }
}

#[test]
fn what_is_shown_of_a_wiring_can_be_set_again() {
    let displays = Display::KNOWN.map(Wiring::usual);
    for wiring in boards::ALL
        .iter()
        .map(|board| &board.wiring)
        .chain(&displays)
    {
        let shown = |wiring: &Wiring| -> Vec<_> {
            let keys = Key::all().filter(|key| key.applies(wiring));
            keys.map(|key| format!("{}={}", key.name(), key.get(wiring)))
                .collect()
        };
        let copy = apply(Wiring::RP2040, &shown(wiring)).unwrap();
        assert_eq!(shown(&copy), shown(wiring));
    }
}

#[test]
fn order_case_and_the_names_on_a_module_change_nothing() {
    for (clean, typed) in [
        (
            "sda=6;scl=7;address=0x3d",
            " SCL = GP7;Address=0x7A;SDA=gpio6",
        ),
        ("display=ssd1306-128x32", "size=128×32;display=SSD1306"),
        (
            "display=st7735;reset=14;color-order=bgr",
            "colour_order=BGR;RST=14;display=ST7735S",
        ),
        (
            "display=st7789;sck=14;invert=no",
            "inversion=false;CLK=14;display=st7789v",
        ),
        ("controls=two;down=0", "down=0;up=none;controls=2"),
    ] {
        assert_eq!(
            wiring(typed).unwrap().display,
            wiring(clean).unwrap().display
        );
        let [typed, clean] = [typed, clean].map(|text| wiring(text).unwrap());
        assert_eq!(table::rows(&typed, None), table::rows(&clean, None));
        assert_eq!(table::summary(&typed), table::summary(&clean));
    }
}

#[test]
fn what_cannot_work_is_refused_with_what_would() {
    for (settings, advice) in [
        ("sda=5", "sda cannot be on GP5: sda may be 0, 4, 6, 8"),
        (
            "sda=6",
            "different buses: scl may be 7, 11, 15, 19 or 27, or 3 once",
        ),
        (
            "sda=2;scl=3",
            "scl and select are both on GP3: select may be 0, 1, 4",
        ),
        (
            "display=st7789;mosi=7",
            "mosi may be 11, 15 or 27, or else move sck",
        ),
        ("display=st7789;sda=11", "SDA is mosi"),
        ("display=st7789;dc=none", "dc needs a pin"),
        ("display=st7789;bus=i2c", "expected spi or parallel"),
        (
            "display=st7789;bus=parallel;wr=0;d0=14",
            "data line D6 and right are both on GP20",
        ),
        ("display=st7789;offset=0,81", "at most 0,80"),
        ("display=st7789-100x100", "240x240, 320x240"),
        ("controls=stick;stick-x=5", "stick-x may be 26 or 28"),
        (
            "controls=two;up=6",
            "no up with controls=two: it needs controls=five or four",
        ),
        ("controls=four;up=none", "controls=four needs a pin for up"),
        ("sck=18", "no sck with bus=i2c: it needs bus=spi"),
        ("display=st7789;scl=1", "set display=ssd1306"),
        ("sda=5;scl=4", "swap it with scl"),
        ("display=st7789;sck=11;mosi=10", "swap it with mosi"),
        ("display=ili9341;MISO=12", "needs no wire"),
        ("display=ili9341;bus=parallel", "d0 may be 0, 1, 2"),
        ("size=128x32;rotation=90", "32 pixels across"),
        ("backlight=13", "no backlight with display=ssd1306"),
        (
            "sda=26;scl=27;controls=stick;stick-y=28",
            "two of GP26 to GP28, so move sda or scl",
        ),
        ("sda=30", "from 0 to 29"),
        ("adress=0x3c", "the nearest is address"),
        ("address=0x27", "0x3c or 0x3d"),
        ("rotation=45", "0, 90, 180 or 270"),
        ("sda", "KEY=VALUE"),
    ] {
        let message = format!("{:#}", wiring(settings).unwrap_err());
        assert!(message.contains(advice), "{settings}: {message}");
    }
}

#[test]
fn another_size_keeps_corrections_and_another_controller_does_not() {
    let after = |first: &str, then: &str| {
        table::summary(&apply(wiring(first).unwrap(), &[then.into()]).unwrap())
    };
    let plain = |settings: &str| table::summary(&wiring(settings).unwrap());
    let corrections = "invert=no;color-order=bgr;spi-mhz=10";
    let corrected = format!("display=st7789;offset=0,80;{corrections}");
    assert_eq!(
        after(&corrected, "size=240x135"),
        plain(&format!("display=st7789-240x135;{corrections}"))
    );
    assert_eq!(after(&corrected, "display=st7735"), plain("display=st7735"));
    assert_eq!(
        after("display=st7735", "size=160x80"),
        plain("display=st7735-160x80")
    );
    assert_eq!(
        after("display=st7735-128x128", "display=st7735"),
        plain("display=st7735-128x128")
    );
}

#[test]
fn a_named_board_takes_the_usual_pins_for_what_it_lacks() {
    let pack = boards::find("pimoroni-pico-display").unwrap().wiring;
    let changed = apply(pack, &["controls=stick".into(), "display=ssd1306".into()]).unwrap();
    let pins = [Signal::StickX, Signal::Sda, Signal::Select].map(|signal| changed.pin(signal));
    assert_eq!(pins, [Some(26), Some(4), None]);
}

#[test]
fn the_reset_pin_comes_and_goes_with_the_bus_unless_it_was_chosen() {
    let reset = |first: &str, then: &str| {
        apply(wiring(first).unwrap(), &[then.into()])
            .unwrap()
            .pin(Signal::Reset)
    };
    assert_eq!(reset("bus=i2c", "bus=spi"), Some(12));
    assert_eq!(reset("bus=spi", "bus=i2c"), None);
    assert_eq!(reset("display=st7789", "display=sh1106"), None);
    assert_eq!(reset("bus=spi;reset=none", "bus=spi"), None);
    assert_eq!(reset("reset=7", "display=st7789"), Some(7));
}

/// The pairs are those of the function table in the RP2040 datasheet's 2.19.2.
#[test]
fn just_the_chips_own_pairs_of_pins_are_taken() {
    let buses: [(_, _, [[&[u8]; 2]; 2]); 2] = [
        (
            "ssd1306",
            ["sda", "scl"],
            [
                [
                    &[0, 4, 8, 12, 16, 20, 24, 28],
                    &[1, 5, 9, 13, 17, 21, 25, 29],
                ],
                [&[2, 6, 10, 14, 18, 22, 26], &[3, 7, 11, 15, 19, 23, 27]],
            ],
        ),
        (
            "st7789;dc=0;cs=none;reset=none;backlight=none",
            ["sck", "mosi"],
            [
                [&[2, 6, 18, 22], &[3, 7, 19, 23]],
                [&[10, 14, 26], &[11, 15, 27]],
            ],
        ),
    ];
    for (display, [first, second], pairs) in buses {
        for (one, other) in (0..30).flat_map(|one| (0..30).map(move |other| (one, other))) {
            let settings =
                format!("controls=none;display={display};{first}={one};{second}={other}");
            let is_pair = pairs
                .iter()
                .any(|[a, b]| a.contains(&one) && b.contains(&other));
            assert_eq!(wiring(&settings).is_ok(), is_pair, "{settings}");
        }
    }
}

#[test]
fn the_table_has_the_legs_of_a_pico() {
    let legs = [
        (0, "1"),
        (1, "2"),
        (2, "4"),
        (9, "12"),
        (15, "20"),
        (16, "21"),
        (18, "24"),
    ];
    for (pin, leg) in
        legs.into_iter()
            .chain([(22, "29"), (25, "not on a Pico"), (27, "32"), (28, "34")])
    {
        let mut wiring = Wiring::RP2040;
        wiring.pins[Signal::Sda] = Some(pin);
        assert_eq!(table::rows(&wiring, None)[0][2], leg);
    }
}

/// The least that an RP2350 would start, with a place for settings.
fn small_image() -> Vec<u8> {
    let mut bytes = vec![7; 1000];
    bytes[272..280].copy_from_slice(&[0xd3, 0xde, 0xff, 0xff, 0x42, 0x01, 0x21, 0x10]);
    // Across two pages.
    bytes[500..][..Block::BYTES].copy_from_slice(&Block::EMPTY.0);
    uf2::write(Chip::Rp2350, &bytes)
}

fn rewritten(file: &[u8], board: Option<&str>, set: &[&str]) -> Result<Vec<u8>> {
    let request = Request {
        board: board.map(|name| boards::find(name).unwrap()),
        set: set.iter().map(|&setting| setting.into()).collect(),
    };
    request.write(Image::read(file)?)
}

#[test]
fn a_file_keeps_the_settings_that_it_has_unless_a_board_is_named() {
    let (image, board) = (small_image(), Some("pimoroni-pico-display"));
    assert_eq!(rewritten(&image, None, &[]).unwrap(), image);
    let named = rewritten(&image, board, &[]).unwrap();
    let turned = rewritten(&named, None, &["rotation=180"]).unwrap();
    assert_ne!(turned, named);
    assert_eq!(turned, rewritten(&image, board, &["rotation=180"]).unwrap());
    assert_eq!(rewritten(&turned, board, &[]).unwrap(), named);
}

#[test]
fn a_file_that_is_cut_short_or_for_another_chip_is_refused() {
    let image = small_image();
    for length in 0..image.len() {
        assert!(Image::read(&image[..length]).is_err(), "{length}");
    }
    let error = rewritten(&image, Some("pimoroni-tufty-2040"), &[]).unwrap_err();
    assert!(error.to_string().contains("use pico.uf2"));
}

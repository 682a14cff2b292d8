//! Boards that are known by name. `docs/boards.md` gives the source of each one's pins.

use hedgerow_firmware::wiring::Signal::*;
use hedgerow_firmware::wiring::{Bus, Display, Input, Pins, Wiring};

use super::Chip;
use super::settings::{folded, nearest};

#[derive(Debug)]
pub struct Board {
    pub name: &'static str,
    pub title: &'static str,
    /// What its maker calls up, down, left, right and select.
    pub labels: [&'static str; 5],
    /// Whether it plugs on to a Pico or a Pico 2. The others have an RP2040 of their own.
    is_add_on: bool,
    pub wiring: Wiring,
}

impl Board {
    pub fn chips(&self) -> &'static [Chip] {
        &Chip::ALL[..1 + usize::from(self.is_add_on)]
    }
}

/// The board with a chip of its own that is wired so, if there is one.
pub fn with_pins_of(wiring: &Wiring) -> Option<&'static Board> {
    ALL.iter()
        .find(|board| !board.is_add_on && board.wiring.pins == wiring.pins)
}

pub fn find(name: &str) -> Result<&'static Board, String> {
    let found = ALL.iter().find(|board| folded(board.name) == folded(name));
    found.ok_or_else(|| {
        let nearest = nearest(name, ALL.iter().map(|board| board.name));
        format!("the nearest name is {nearest}; `hedgerow uf2 --list` has them all")
    })
}

const fn wired(display: Display, input: Input, pins: Pins) -> Wiring {
    Wiring {
        input,
        pins,
        ..Wiring::usual(display)
    }
}

/// Waveshare's displays are on the usual pins.
const WAVESHARE: Pins = Wiring::usual(Display::ST7789).pins;
/// Pimoroni's packs have A and B at the left, and X and Y at the right.
const PACK: Pins = Pins::NONE.with(&[
    (Dc, 16),
    (Cs, 17),
    (Sck, 18),
    (Mosi, 19),
    (Up, 12),
    (Down, 13),
    (Left, 14),
    (Right, 15),
]);
const LIT_PACK: Pins = PACK.with(&[(Backlight, 20)]);

const JOYSTICK: [&str; 5] = [
    "joystick",
    "joystick",
    "joystick",
    "joystick",
    "joystick, pushed in",
];
const PACK_BUTTONS: [&str; 5] = ["A", "B", "X", "Y", ""];
const PORTRAIT_ST7789: Display = Display {
    upright: 0,
    ..Display::ST7789
};

pub static ALL: [Board; 11] = [
    Board {
        name: "waveshare-pico-lcd-0.96",
        title: "Waveshare Pico-LCD-0.96",
        labels: JOYSTICK,
        is_add_on: true,
        wiring: Wiring::usual(Display::ST7735_160X80),
    },
    Board {
        name: "waveshare-pico-lcd-1.3",
        title: "Waveshare Pico-LCD-1.3",
        labels: JOYSTICK,
        is_add_on: true,
        wiring: Wiring::usual(Display::ST7789),
    },
    Board {
        name: "waveshare-pico-lcd-1.44",
        title: "Waveshare Pico-LCD-1.44",
        labels: ["KEY3", "KEY2", "KEY1", "KEY0", ""],
        is_add_on: true,
        wiring: wired(
            Display::ST7735_128X128,
            Input::Four,
            WAVESHARE.with(&[(Up, 3), (Down, 2), (Left, 17), (Right, 15)]),
        ),
    },
    Board {
        name: "waveshare-pico-lcd-2",
        title: "Waveshare Pico-LCD-2",
        labels: ["KEY0", "KEY1", "KEY2", "KEY3", ""],
        is_add_on: true,
        wiring: wired(
            Display::ST7789_320X240,
            Input::Four,
            WAVESHARE.with(&[(Up, 15), (Down, 17), (Left, 2), (Right, 3)]),
        ),
    },
    Board {
        name: "waveshare-rp2040-lcd-1.28",
        title: "Waveshare RP2040-LCD-1.28",
        labels: [""; 5],
        is_add_on: false,
        wiring: wired(
            Display::GC9A01,
            Input::None,
            WAVESHARE.with(&[(Backlight, 25)]),
        ),
    },
    Board {
        name: "waveshare-rp2040-touch-lcd-1.28",
        title: "Waveshare RP2040-Touch-LCD-1.28",
        labels: [""; 5],
        is_add_on: false,
        wiring: wired(
            Display::GC9A01,
            Input::Touch,
            WAVESHARE.with(&[
                (Reset, 13),
                (Backlight, 25),
                (TouchSda, 6),
                (TouchScl, 7),
                (TouchReset, 22),
            ]),
        ),
    },
    Board {
        name: "pimoroni-pico-display",
        title: "Pimoroni Pico Display Pack",
        labels: PACK_BUTTONS,
        is_add_on: true,
        wiring: wired(Display::ST7789_240X135, Input::Four, LIT_PACK),
    },
    Board {
        name: "pimoroni-pico-display-2",
        title: "Pimoroni Pico Display Pack 2.0 or 2.8",
        labels: PACK_BUTTONS,
        is_add_on: true,
        wiring: wired(Display::ST7789_320X240, Input::Four, LIT_PACK),
    },
    Board {
        name: "pimoroni-pico-explorer",
        title: "Pimoroni Pico Explorer Base",
        labels: PACK_BUTTONS,
        is_add_on: true,
        wiring: wired(PORTRAIT_ST7789, Input::Four, PACK),
    },
    Board {
        name: "pimoroni-picosystem",
        title: "Pimoroni PicoSystem",
        labels: ["D-pad", "D-pad", "D-pad", "D-pad", "A"],
        is_add_on: false,
        wiring: Wiring {
            pins: Pins::NONE.with(&[
                (Reset, 4),
                (Cs, 5),
                (Sck, 6),
                (Mosi, 7),
                (Dc, 9),
                (Backlight, 12),
                (Up, 23),
                (Down, 20),
                (Left, 22),
                (Right, 21),
                (Select, 18),
            ]),
            ..Wiring::usual(PORTRAIT_ST7789)
        },
    },
    Board {
        name: "pimoroni-tufty-2040",
        title: "Pimoroni Tufty 2040",
        labels: ["up arrow", "down arrow", "A", "C", "B"],
        is_add_on: false,
        wiring: Wiring {
            bus: Bus::Parallel,
            are_buttons_active_high: true,
            pins: Pins::NONE.with(&[
                (Backlight, 2),
                (Cs, 10),
                (Dc, 11),
                (Wr, 12),
                (Rd, 13),
                (D0, 14),
                (Up, 22),
                (Down, 6),
                (Left, 7),
                (Right, 9),
                (Select, 8),
            ]),
            ..Wiring::usual(Display::ST7789_320X240)
        },
    },
];

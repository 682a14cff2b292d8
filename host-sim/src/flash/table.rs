//! A wiring as a table for whoever holds the wires.

use std::ops::Range;

use hedgerow_firmware::display::DisplayShape;
use hedgerow_firmware::wiring::{Signal, Wiring};

use super::boards::Board;
use super::settings::Key;

pub const HEADINGS: [&str; 4] = ["Signal", "GPIO", "Pico's pin", "Goes to"];

const POWER: [[&str; 4]; 2] = [
    [
        "power",
        "3V3",
        "36",
        "each module's VCC or +5V; never use 5 V",
    ],
    ["ground", "GND", "38", "each module's GND"],
];

/// A row for each signal that is wired, and for the power unless a `board` brings that.
pub fn rows(wiring: &Wiring, board: Option<&Board>) -> Vec<[String; 4]> {
    let row = |key: Key| {
        let Key::Pin(signal) = key else { return None };
        let pin = wiring.pin(signal)?;
        let gpio = match signal {
            Signal::D0 => format!("GP{pin} to GP{}", pin + 7),
            _ => format!("GP{pin}"),
        };
        let leg = if board.is_some_and(|board| board.chips().len() == 1) {
            "-".into()
        } else if is_on_a_pico(signal, pin) {
            let legs = span(signal, pin).filter_map(pico_leg);
            Vec::from_iter(legs.map(|leg| leg.to_string())).join(", ")
        } else {
            "not on a Pico".into()
        };
        let label = (board.filter(|board| board.wiring.pin(signal) == Some(pin)))
            .zip(Signal::BUTTONS.iter().position(|&button| button == signal))
            .map(|(board, nth)| board.labels[nth]);
        let end = label.unwrap_or(far_end(wiring, signal));
        Some([key.name().into(), gpio, leg, end.into()])
    };
    let power = POWER.into_iter().filter(|_| board.is_none());
    let power = power.map(|row| row.map(String::from));
    Key::all().filter_map(row).chain(power).collect()
}

/// The simulator's `--display` and `--controls` for the same board.
pub fn simulated(wiring: &Wiring) -> [String; 2] {
    let (display, size) = (wiring.display, wiring.display.size());
    let kind = match display.shape() {
        _ if display.controller.is_oled() => "-mono",
        DisplayShape::Round => "-round",
        _ => "",
    };
    let input = wiring.input_to_app();
    [
        format!("{}x{}{kind}", size.width, size.height),
        Key::Controls.get(&Wiring { input, ..*wiring }),
    ]
}

/// The settings that are not pins, as `KEY=VALUE`.
pub fn summary(wiring: &Wiring) -> String {
    let keys =
        Key::all().filter(|key| key.applies(wiring) && !matches!(key, Key::Pin(_) | Key::Size));
    let settings = keys.map(|key| format!("{}={}", key.name(), key.get(wiring)));
    settings.collect::<Vec<_>>().join(" ")
}

/// The pins that `signal` takes if it is set to `first`.
pub fn span(signal: Signal, first: u8) -> Range<u8> {
    first..first + if signal == Signal::D0 { 8 } else { 1 }
}

pub fn is_on_a_pico(signal: Signal, first: u8) -> bool {
    span(signal, first).all(|pin| pico_leg(pin).is_some())
}

/// The number of the leg on a Pico's edge. Every fifth is ground.
fn pico_leg(pin: u8) -> Option<u8> {
    match pin {
        0..=15 => Some(pin + 1 + (pin + 2) / 4),
        16..=22 => Some(pin + 5 + (pin - 14) / 4),
        26 | 27 => Some(pin + 5),
        28 => Some(34),
        _ => None,
    }
}

fn far_end(wiring: &Wiring, signal: Signal) -> &'static str {
    match signal {
        Signal::Sda => "the display's SDA",
        Signal::Scl => "the display's SCL",
        Signal::Sck => "the display's SCK, CLK or SCL",
        Signal::Mosi => "the display's MOSI, DIN or SDA",
        Signal::D0 => "the display's D0 to D7",
        Signal::Wr => "the display's WR",
        Signal::Rd => "the display's RD",
        Signal::Dc => "the display's DC, RS or A0",
        Signal::Cs => "the display's CS",
        Signal::Reset => "the display's RST or RES",
        Signal::Backlight => "the display's BL, BLK or LED",
        Signal::StickX => "the stick's VRx",
        Signal::StickY => "the stick's VRy",
        Signal::TouchSda => "the touch controller's SDA",
        Signal::TouchScl => "the touch controller's SCL",
        Signal::TouchReset => "the touch controller's RST",
        _ if wiring.are_buttons_active_high => "a button, and on to 3V3",
        _ => "a button, and on to GND",
    }
}

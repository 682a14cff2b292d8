//! What the RP2040 and the RP2350 can be wired to do.

use anyhow::{Result, bail, ensure};
use hedgerow_firmware::wiring::{Bus, Display, Input, Signal, Wiring};

use super::settings::{Key, listed};
use super::table::{is_on_a_pico, span};

/// The RP2350B has more, which the image does not use.
pub const PINS: u8 = 30;

/// Refuses a wiring that could not work, and says what would.
pub fn possible(wiring: &Wiring) -> Result<()> {
    display(&wiring.display)?;
    ensure!(
        wiring.input != Input::Touch || wiring.bus != Bus::I2c,
        "controls=touch needs a display that is not on I2C"
    );
    let name = |signal| Key::Pin(signal).name();
    let used = Signal::ALL.iter().filter(|&&signal| wiring.uses(signal));
    // Each signal by itself first, so that no pin is blamed for its partner's fault.
    for is_paired in [false, true] {
        for &signal in used.clone() {
            let (own, pin) = (name(signal), wiring.pin(signal));
            let choices = || free_pins(wiring, signal, is_paired);
            match (pin, partner(signal).filter(|_| is_paired)) {
                (None, _) if is_optional(wiring, signal) => {}
                (None, _) if Signal::BUTTONS.contains(&signal) => {
                    let controls = Key::Controls.get(wiring);
                    bail!(
                        "controls={controls} needs a pin for {own}, even if it has no button: {}",
                        choices()
                    )
                }
                (None, _) => bail!("{own} needs a pin: {}", choices()),
                (Some(pin), _) if !can_carry(pin, signal) => {
                    if let Some(other) = swapped_with(wiring, signal) {
                        bail!("{own} cannot be on GP{pin}: swap it with {}", name(other));
                    }
                    bail!("{own} cannot be on GP{pin}: {}", choices())
                }
                (Some(pin), Some(other)) if !is_on_bus_of(wiring, other, pin) => bail!(
                    "{own} on GP{pin} and {} on GP{} are on different buses: {}, or else move {}",
                    name(other),
                    wiring.pin(other).unwrap_or_default(),
                    choices(),
                    name(other),
                ),
                _ => {}
            }
        }
    }
    for &signal in used.rev() {
        if let Some((pin, other)) = wiring
            .pin(signal)
            .and_then(|pin| clash(wiring, signal, pin))
        {
            let [own, other] = [signal, other].map(|signal| match (signal, wiring.pin(signal)) {
                (Signal::D0, Some(first)) => format!("data line D{}", pin - first),
                _ => name(signal).into(),
            });
            let choices = free_pins(wiring, signal, true);
            bail!("{other} and {own} are both on GP{pin}: {choices}");
        }
    }
    Ok(())
}

fn display(display: &Display) -> Result<()> {
    let width = display.size().width;
    ensure!(
        width >= Display::LEAST_WIDTH,
        "that way up, the display is {width} pixels across, and the app needs {}",
        Display::LEAST_WIDTH
    );
    let [columns, rows] = [0, 1].map(|axis| display.memory()[axis] - display.glass[axis]);
    ensure!(
        display.offset[0] <= columns && display.offset[1] <= rows,
        "this display's offset is at most {columns},{rows}"
    );
    Ok(())
}

pub fn is_optional(wiring: &Wiring, signal: Signal) -> bool {
    use Signal::{Backlight, Cs, Rd, Reset, Select, TouchReset};
    matches!(signal, Rd | Cs | Reset | Backlight | TouchReset)
        || (signal == Select && wiring.input == Input::Stick)
}

fn can_carry(pin: u8, signal: Signal) -> bool {
    match signal {
        Signal::Sda | Signal::TouchSda => pin.is_multiple_of(2),
        Signal::Scl | Signal::TouchScl => pin % 2 == 1,
        Signal::Sck => pin % 4 == 2,
        Signal::Mosi => pin % 4 == 3,
        Signal::D0 => pin <= PINS - 8,
        Signal::StickX | Signal::StickY => pin >= 26,
        _ => true,
    }
}

/// The signal whose pin has chosen which of two buses this one must be on.
fn partner(signal: Signal) -> Option<Signal> {
    match signal {
        Signal::Scl => Some(Signal::Sda),
        Signal::TouchScl => Some(Signal::TouchSda),
        Signal::Mosi => Some(Signal::Sck),
        _ => None,
    }
}

/// The other signal of a pair that would work the other way round.
fn swapped_with(wiring: &Wiring, first: Signal) -> Option<Signal> {
    let &second = Signal::ALL
        .iter()
        .find(|&&other| partner(other) == Some(first))?;
    let mut swapped = *wiring;
    (swapped.pins[first], swapped.pins[second]) = (wiring.pin(second), wiring.pin(first));
    let (one, other) = (swapped.pin(first)?, swapped.pin(second)?);
    (can_carry(one, first) && can_carry(other, second) && is_on_bus_of(&swapped, first, other))
        .then_some(second)
}

fn is_on_bus_of(wiring: &Wiring, signal: Signal, pin: u8) -> bool {
    // The two buses take turns, by twos for I2C and by eights for SPI.
    let bus = |pin: u8| pin / if signal == Signal::Sck { 8 } else { 2 } % 2;
    wiring.pin(signal).is_none_or(|own| bus(own) == bus(pin))
}

/// A pin that another signal has, and that `signal` would need if it were on `pin`.
fn clash(wiring: &Wiring, signal: Signal, pin: u8) -> Option<(u8, Signal)> {
    let mut others = Signal::ALL.iter().filter(|&&other| other != signal);
    others.find_map(|&other| {
        let taken = span(other, wiring.pin(other)?);
        Some((span(signal, pin).find(|pin| taken.contains(pin))?, other))
    })
}

/// Says which pins would do for `signal`, of those that a Pico has.
fn free_pins(wiring: &Wiring, signal: Signal, is_paired: bool) -> String {
    let other = partner(signal)
        .filter(|&other| is_paired || wiring.pin(other).is_some_and(|pin| can_carry(pin, other)));
    let (free, taken): (Vec<_>, Vec<_>) = (0..PINS)
        .filter(|&pin| can_carry(pin, signal) && is_on_a_pico(signal, pin))
        .filter(|&pin| other.is_none_or(|other| is_on_bus_of(wiring, other, pin)))
        .filter(|&pin| Some(pin) != wiring.pin(signal))
        .partition(|&pin| clash(wiring, signal, pin).is_none());
    let name = Key::Pin(signal).name();
    let is_stick = |signal| matches!(signal, Signal::StickX | Signal::StickY);
    let is_choosy = (0..PINS).any(|pin| !can_carry(pin, signal));
    match (&free[..], &taken[..]) {
        // Its two pins could only change places, so something else must move.
        ([], _) if is_stick(signal) => {
            let pins = (0..PINS).filter(|&pin| can_carry(pin, signal));
            let owners = pins.filter_map(|pin| Some(clash(wiring, signal, pin)?.1));
            let owners: Vec<_> = (owners.filter(|&owner| !is_stick(owner)))
                .map(|owner| Key::Pin(owner).name())
                .collect();
            format!(
                "a stick needs two of GP26 to GP28, so move {}",
                listed(&owners)
            )
        }
        ([], _) => format!(
            "{name} may be {}, once what is there has moved",
            listed(&taken)
        ),
        (_, [_, ..]) if is_choosy => format!(
            "{name} may be {}, or {} once what is there has moved",
            listed(&free),
            listed(&taken)
        ),
        _ => format!("{name} may be {}", listed(&free)),
    }
}

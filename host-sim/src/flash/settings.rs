//! The keys of `--set`, and their values as text.

use anyhow::{Context, Result, ensure};
use hedgerow_firmware::wiring::{Bus, Controller, Display, Input, Signal, Wiring};

/// In the order in which they are applied, since the first few decide what the others mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Display,
    Size,
    Bus,
    Controls,
    Address,
    SpiMhz,
    Rotation,
    Mirror,
    Offset,
    Invert,
    ColorOrder,
    BacklightOn,
    Pressed,
    StickFlip,
    Seed,
    Pin(Signal),
}

/// Each key's names, of which the first is its own.
const KEYS: [(Key, &[&str]); 36] = [
    (Key::Display, &["display"]),
    (Key::Size, &["size"]),
    (Key::Bus, &["bus"]),
    (Key::Controls, &["controls"]),
    (Key::Pin(Signal::Sda), &["sda"]),
    (Key::Pin(Signal::Scl), &["scl"]),
    (Key::Address, &["address"]),
    (Key::Pin(Signal::Sck), &["sck", "clk", "sclk"]),
    (Key::Pin(Signal::Mosi), &["mosi", "din", "sdi"]),
    (Key::Pin(Signal::D0), &["d0"]),
    (Key::Pin(Signal::Wr), &["wr"]),
    (Key::Pin(Signal::Rd), &["rd"]),
    (Key::Pin(Signal::Dc), &["dc"]),
    (Key::Pin(Signal::Cs), &["cs"]),
    (Key::Pin(Signal::Reset), &["reset", "rst", "res"]),
    (Key::Pin(Signal::Backlight), &["backlight", "bl", "blk"]),
    (Key::Pin(Signal::Up), &["up"]),
    (Key::Pin(Signal::Down), &["down"]),
    (Key::Pin(Signal::Left), &["left"]),
    (Key::Pin(Signal::Right), &["right"]),
    (Key::Pin(Signal::StickX), &["stick-x"]),
    (Key::Pin(Signal::StickY), &["stick-y"]),
    (Key::Pin(Signal::Select), &["select"]),
    (Key::Pin(Signal::TouchSda), &["touch-sda"]),
    (Key::Pin(Signal::TouchScl), &["touch-scl"]),
    (Key::Pin(Signal::TouchReset), &["touch-reset"]),
    (Key::Pressed, &["pressed"]),
    (Key::StickFlip, &["stick-flip"]),
    (Key::Rotation, &["rotation"]),
    (Key::Mirror, &["mirror"]),
    (Key::Offset, &["offset"]),
    (Key::Invert, &["invert", "inversion"]),
    (Key::ColorOrder, &["color-order", "colour-order"]),
    (Key::BacklightOn, &["backlight-on"]),
    (Key::SpiMhz, &["spi-mhz"]),
    (Key::Seed, &["seed"]),
];

const CONTROLLERS: &[&str] = &["ssd1306", "sh1106", "st7789", "st7735", "ili9341", "gc9a01"];
const BUSES: &[&str] = &["i2c", "spi", "parallel"];
const INPUTS: &[&str] = &["none", "five", "four", "two", "stick", "touch"];
const ADDRESSES: &[&str] = &["0x3c", "0x3d"];
const ROTATIONS: &[&str] = &["0", "90", "180", "270"];
const NO_YES: &[&str] = &["no", "yes"];
const LEVELS: &[&str] = &["low", "high"];
const ORDERS: &[&str] = &["rgb", "bgr"];
const FLIPS: &[&str] = &["none", "x", "y", "xy"];

/// `start`, with each `KEY=VALUE` of `settings`, whatever their order.
pub fn apply(mut wiring: Wiring, settings: &[String]) -> Result<Wiring> {
    let mut changes = Vec::new();
    for setting in settings {
        let (name, value) = (setting.split_once('='))
            .with_context(|| format!("`{setting}` should be KEY=VALUE, as in sda=6"))?;
        let nth = KEYS
            .iter()
            .position(|(_, names)| names.iter().any(|known| folded(known) == folded(name)));
        let nth = nth.with_context(|| {
            if matches!(&*folded(name), "miso" | "sdo" | "dout") {
                return format!("`{name}` needs no wire, since the app never reads the display");
            }
            let nearest = nearest(name, Key::all().map(Key::name));
            format!("there is no setting `{name}`; the nearest is {nearest}")
        })?;
        changes.push((nth, value.trim().to_lowercase()));
    }
    changes.sort_by_key(|&(nth, _)| nth);
    let start = wiring;
    for (nth, value) in changes {
        let key = KEYS[nth].0;
        let is_unwiring = matches!(key, Key::Pin(_)) && value == "none";
        ensure!(key.applies(&wiring) || is_unwiring, key.misfit(&wiring));
        (key.set(&mut wiring, &value)).with_context(|| format!("{}={value}", key.name()))?;
        // A named board has no pins for the buses and controls that it lacks.
        let is_leading = matches!(key, Key::Display | Key::Bus | Key::Controls);
        for &signal in Signal::ALL.iter().filter(|_| is_leading) {
            let is_new = wiring.uses(signal) && !start.uses(signal);
            if is_new
                && wiring.pins[signal].is_none()
                && !super::check::is_optional(&wiring, signal)
            {
                wiring.pins[signal] = Wiring::RP2350.pins[signal];
            }
        }
    }
    Ok(wiring)
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        KEYS.iter().map(|&(key, _)| key)
    }

    pub fn name(self) -> &'static str {
        let (_, names) = KEYS
            .iter()
            .find(|(key, _)| *key == self)
            .unwrap_or(&KEYS[0]);
        names[0]
    }

    /// Whether it means anything with this display, bus and controls.
    pub fn applies(self, wiring: &Wiring) -> bool {
        match self {
            Self::Pin(signal) => wiring.uses(signal),
            Self::Address => wiring.bus == Bus::I2c,
            Self::SpiMhz => wiring.bus == Bus::Spi,
            Self::ColorOrder | Self::BacklightOn => !wiring.display.controller.is_oled(),
            Self::Pressed => Signal::BUTTONS.iter().any(|&button| wiring.uses(button)),
            Self::StickFlip => wiring.input == Input::Stick,
            _ => true,
        }
    }

    /// Why it does not apply.
    fn misfit(self, wiring: &Wiring) -> String {
        use Signal::{Backlight, Cs, D0, Dc, Mosi, Rd, Sck, Scl, Sda, Wr};
        let cause = match self {
            Self::ColorOrder | Self::BacklightOn | Self::Pin(Backlight) => Self::Display,
            Self::Address | Self::SpiMhz => Self::Bus,
            Self::Pin(Sda | Scl | Sck | Mosi | D0 | Wr | Rd | Dc | Cs) => Self::Bus,
            _ => Self::Controls,
        };
        // The values of the cause with which it would apply.
        let mut values = cause.choices(wiring);
        values.retain(|value| {
            let mut other = *wiring;
            cause.set(&mut other, value).is_ok() && self.applies(&other)
        });
        let advice = match self {
            _ if cause == Self::Display => String::new(),
            Self::Pin(Sda | Scl) | Self::Address if values.is_empty() => {
                ": for an OLED on I2C, set display=ssd1306 or sh1106; \
                 on a module for SPI, SDA is mosi and SCL is sck"
                    .into()
            }
            _ if values.is_empty() => ": set another display".into(),
            _ => format!(": it needs {}={}", cause.name(), listed(&values)),
        };
        let (name, value) = (self.name(), cause.get(wiring));
        format!("there is no {name} with {}={value}{advice}", cause.name())
    }

    /// All of its values, if they are few.
    pub fn choices(self, wiring: &Wiring) -> Vec<String> {
        let words = match self {
            Self::Display => return Display::KNOWN.iter().map(display_name).collect(),
            Self::Bus if wiring.display.controller.is_oled() => &BUSES[..2],
            Self::Bus => &BUSES[1..],
            Self::Controls => INPUTS,
            Self::Address => ADDRESSES,
            Self::Rotation => ROTATIONS,
            Self::Mirror | Self::Invert => NO_YES,
            Self::ColorOrder => ORDERS,
            Self::BacklightOn | Self::Pressed => LEVELS,
            Self::StickFlip => FLIPS,
            _ => &[],
        };
        words.iter().map(|&word| word.into()).collect()
    }

    pub fn get(self, wiring: &Wiring) -> String {
        let display = wiring.display;
        let word = |words: &[&str], nth: u8| words[usize::from(nth) % words.len()].into();
        let [x_flip, y_flip] = wiring.stick_flips.map(u8::from);
        match self {
            Self::Display => display_name(&display),
            Self::Size => size_name(&display),
            Self::Bus => word(BUSES, wiring.bus as u8),
            Self::Controls => word(INPUTS, wiring.input as u8),
            Self::Address => format!("{:#04x}", wiring.address),
            Self::SpiMhz => wiring.spi_mhz.to_string(),
            Self::Rotation => word(ROTATIONS, display.turns),
            Self::Mirror => word(NO_YES, display.is_mirrored.into()),
            Self::Offset => format!("{},{}", display.offset[0], display.offset[1]),
            Self::Invert => word(NO_YES, display.is_inverted.into()),
            Self::ColorOrder => word(ORDERS, display.is_bgr.into()),
            Self::BacklightOn => word(LEVELS, (!wiring.is_backlight_active_low).into()),
            Self::Pressed => word(LEVELS, wiring.are_buttons_active_high.into()),
            Self::StickFlip => word(FLIPS, x_flip + 2 * y_flip),
            Self::Seed => wiring.seed.map_or("random".into(), |seed| seed.to_string()),
            Self::Pin(signal) => wiring.pins[signal].map_or("none".into(), |pin| pin.to_string()),
        }
    }

    fn set(self, wiring: &mut Wiring, value: &str) -> Result<()> {
        let choices = self.choices(wiring);
        let nth = |words: &[&str]| {
            let word = synonym(value);
            let nth = words
                .iter()
                .position(|known| *known == word || *known == value);
            nth.filter(|&nth| choices.iter().any(|choice| choice == words[nth]))
                .with_context(|| format!("expected {}", listed(&choices)))
        };
        let display = &mut wiring.display;
        match self {
            Self::Display => {
                let (name, size) = value.split_once(['-', ' ', '_']).unzip();
                let name = name.unwrap_or(value).trim_end_matches(['s', 'r', 'v', 'a']);
                let nth = CONTROLLERS.iter().position(|&known| known == name);
                let nth = nth.with_context(|| format!("expected {}", listed(&choices)))?;
                change_display(wiring, Controller::ALL[nth], size)?;
            }
            Self::Size => change_display(wiring, wiring.display.controller, Some(value))?,
            Self::Bus => change_bus(wiring, Bus::ALL[nth(BUSES)?]),
            Self::Controls => wiring.input = Input::ALL[nth(INPUTS)?],
            Self::Address => wiring.address = 0x3c + nth(ADDRESSES)? as u8,
            Self::SpiMhz => {
                let mhz = value.parse().ok().filter(|mhz| (1..=75).contains(mhz));
                wiring.spi_mhz = mhz.context("expected a whole number from 1 to 75")?;
            }
            Self::Rotation => display.turns = nth(ROTATIONS)? as u8,
            Self::Mirror => display.is_mirrored = nth(NO_YES)? == 1,
            Self::Offset => display.offset = pair(value).context("expected COLUMN,ROW")?,
            Self::Invert => display.is_inverted = nth(NO_YES)? == 1,
            Self::ColorOrder => display.is_bgr = nth(ORDERS)? == 1,
            Self::BacklightOn => wiring.is_backlight_active_low = nth(LEVELS)? == 0,
            Self::Pressed => wiring.are_buttons_active_high = nth(LEVELS)? == 1,
            Self::StickFlip => {
                let nth = nth(FLIPS)?;
                wiring.stick_flips = [nth & 1 != 0, nth & 2 != 0];
            }
            Self::Seed if value == "random" => wiring.seed = None,
            Self::Seed => {
                wiring.seed = Some(
                    value
                        .parse()
                        .ok()
                        .context("expected a whole number, or random")?,
                );
            }
            Self::Pin(signal) => wiring.pins[signal] = pin(value)?,
        }
        Ok(())
    }
}

/// Another display brings the settings that go with it. The pins and the rotation stay, and so do
/// corrections that were made for the same controller.
fn change_display(wiring: &mut Wiring, controller: Controller, size: Option<&str>) -> Result<()> {
    let old = wiring.display;
    let mut kin = Display::KNOWN
        .into_iter()
        .filter(|known| known.controller == controller);
    let wanted = match size {
        None if controller == old.controller => return Ok(()),
        None => kin.clone().next(),
        // A size that is named the other way round stands on its end.
        Some(size) => (kin.clone().chain(kin.clone().map(on_end)))
            .find(|known| pair(&size_name(known)) == pair(size)),
    };
    let sizes: Vec<_> = kin.clone().map(|known| size_name(&known)).collect();
    let wanted = wanted.with_context(|| format!("the size may be {}", listed(&sizes)))?;
    if display_name(&wanted) == display_name(&old) {
        return Ok(());
    }
    wiring.display = Display {
        turns: old.turns,
        ..wanted
    };
    if let Some(plain) = kin.find(|known| known.glass == old.glass && controller == old.controller)
    {
        let new = &mut wiring.display;
        let corrected = |own: bool, plain: bool, new: bool| if own == plain { new } else { own };
        new.is_mirrored = corrected(old.is_mirrored, plain.is_mirrored, new.is_mirrored);
        new.is_inverted = corrected(old.is_inverted, plain.is_inverted, new.is_inverted);
        new.is_bgr = corrected(old.is_bgr, plain.is_bgr, new.is_bgr);
        return Ok(());
    }
    let usual = Wiring::usual(wanted);
    wiring.spi_mhz = usual.spi_mhz;
    if controller.is_oled() != old.controller.is_oled() {
        change_bus(wiring, usual.bus);
    }
    Ok(())
}

/// A module for I2C has no reset pin, and the others do. One that was chosen stays.
fn change_bus(wiring: &mut Wiring, bus: Bus) {
    let usual_reset = |bus| Wiring::RP2350.pins[Signal::Reset].filter(|_| bus != Bus::I2c);
    if wiring.pins[Signal::Reset] == usual_reset(wiring.bus) {
        wiring.pins[Signal::Reset] = usual_reset(bus);
    }
    wiring.bus = bus;
}

fn on_end(display: Display) -> Display {
    Display {
        upright: u8::from(display.upright == 0),
        ..display
    }
}

/// Before any `rotation`.
fn size_name(display: &Display) -> String {
    let size = Display {
        turns: 0,
        ..*display
    }
    .size();
    format!("{}x{}", size.width, size.height)
}

fn display_name(display: &Display) -> String {
    let controller = CONTROLLERS[display.controller as usize];
    format!("{controller}-{}", size_name(display))
}

fn pair(text: &str) -> Option<[u16; 2]> {
    let (first, second) = text.split_once([',', 'x', '×'])?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn pin(text: &str) -> Result<Option<u8>> {
    if matches!(text, "none" | "") {
        return Ok(None);
    }
    let digits = text
        .trim_start_matches("gpio")
        .trim_start_matches("gp")
        .trim();
    let pin = digits.parse().ok().filter(|&pin| pin < super::check::PINS);
    pin.map(Some)
        .context("expected a GPIO's number from 0 to 29, or none")
}

fn synonym(word: &str) -> &str {
    match word {
        "true" | "on" | "1" => "yes",
        "false" | "off" | "0" => "no",
        "2" => "two",
        "4" => "four",
        "5" => "five",
        "-90" => "270",
        // A module's label often gives the address with the bit for writing after it.
        "3c" | "60" | "0x78" | "78" => "0x3c",
        "3d" | "61" | "0x7a" | "7a" => "0x3d",
        _ => word,
    }
}

/// As in "a, b or c".
pub fn listed(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Without the case and the punctuation, which people vary.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let likeness =
        |known: &&str| (strsim::sorensen_dice(&folded(known), &folded(name)) * 1e3) as u32;
    known.max_by_key(likeness).unwrap_or_default()
}

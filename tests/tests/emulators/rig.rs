//! The hardware round an emulated chip, and the settings that should make an image fit it.
//!
//! The modules are given as their makers' programs drive them, and share no figure with the images.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Module {
    /// Its name in `--set display=`.
    pub name: &'static str,
    controller: &'static str,
    memory: [u32; 2],
    /// The MADCTL that shows a picture upright and in its true colours.
    mode: u8,
    /// The left, top, width and height of the glass in that mode.
    pub window: [u32; 4],
    is_inverted: bool,
    most_mhz: f64,
}

const fn module(name: &'static str, mode: u8, window: [u32; 4]) -> Module {
    let (controller, memory, is_inverted, most_mhz) = match name.as_bytes() {
        [b's', b's', ..] => ("ssd1306", [128, 64], false, 10.0),
        [b's', b'h', ..] => ("sh1106", [132, 64], false, 4.0),
        [b'g', ..] => ("gc9a01", [240, 240], true, 100.0),
        [b'i', ..] => ("ili9341", [240, 320], false, 40.0),
        [_, _, _, _, b'3', ..] => ("st7735", [132, 162], false, 15.1),
        _ => ("st7789", [240, 320], true, 62.5),
    };
    Module {
        name,
        controller,
        memory,
        mode,
        window,
        is_inverted,
        most_mhz,
    }
}

pub const SSD1306: Module = module("ssd1306", 0, [0, 0, 128, 64]);
pub const SH1106: Module = module("sh1106", 0, [2, 0, 128, 64]);
pub const ST7789: Module = module("st7789", 0x70, [0, 0, 240, 240]);
pub const ST7789_320: Module = module("st7789-320x240", 0x70, [0, 0, 320, 240]);
pub const ST7789_135: Module = module("st7789-240x135", 0x70, [40, 53, 240, 135]);
pub const ST7789_UNTURNED: Module = module("", 0x04, [0, 0, 240, 240]);
pub const ST7735: Module = Module {
    memory: [128, 160],
    ..module("st7735", 0x60, [0, 0, 160, 128])
};
pub const ST7735_128: Module = Module {
    memory: [132, 132],
    ..module("st7735-128x128", 0x78, [1, 2, 128, 128])
};
pub const ST7735_80: Module = Module {
    is_inverted: true,
    ..module("st7735-160x80", 0xa8, [1, 26, 160, 80])
};
pub const ILI9341: Module = module("ili9341", 0x28, [0, 0, 320, 240]);
pub const GC9A01: Module = module("gc9a01", 0x08, [0, 0, 240, 240]);

pub const EACH_CONTROLLER: [Module; 6] = [SSD1306, SH1106, ST7789, ST7735, ILI9341, GC9A01];
pub const OTHER_SIZES: [Module; 9] = [
    module("ssd1306-128x32", 0, [0, 0, 128, 32]),
    module("ssd1306-72x40", 0, [28, 0, 72, 40]),
    ST7789_320,
    ST7789_135,
    module("st7789-280x240", 0x60, [20, 0, 280, 240]),
    module("st7789-320x172", 0x60, [0, 34, 320, 172]),
    module("st7789-320x170", 0x60, [0, 35, 320, 170]),
    ST7735_128,
    ST7735_80,
];

pub const USUAL_BUTTONS: &str = "up=2 down=18 left=16 right=20 select=3";
pub const USUAL_SPI: &str = "dc=8 cs=9 sck=10 mosi=11 reset=12 backlight=13";

#[derive(Clone, Debug, Serialize)]
pub struct Rig {
    pub is_rp2350: bool,
    pub module: Module,
    pub bus: &'static str,
    /// Which of the two I2C or SPI buses.
    pub unit: u8,
    pub address: u8,
    pub pins: BTreeMap<String, u8>,
    pub is_active_high: bool,
    pub is_lit_low: bool,
    /// The quarter turns clockwise by which the picture should lie on the glass.
    pub turns: u8,
    /// The file in `target/uf2`, and any settings that `hedgerow uf2` is to change in it.
    pub file: String,
    pub settings: String,
}

impl Rig {
    /// A module on the pins of `wires`, such as `sda=4 scl=5`, with an RP2040's image as it is downloaded.
    pub fn new(module: Module, unit: u8, wires: &str) -> Self {
        let pairs = wires
            .split_whitespace()
            .map(|wire| wire.split_once('=').unwrap());
        let pins: BTreeMap<_, _> = pairs
            .map(|(name, pin)| (name.into(), pin.parse().unwrap()))
            .collect();
        let buses = [("sda", "i2c"), ("sck", "spi"), ("d0", "parallel")];
        let bus = buses.iter().find(|(signal, _)| pins.contains_key(*signal));
        Self {
            is_rp2350: false,
            module,
            bus: bus.unwrap().1,
            unit,
            address: 0x3c,
            pins,
            is_active_high: false,
            is_lit_low: false,
            turns: 0,
            file: "pico".into(),
            settings: String::new(),
        }
    }

    /// On the usual pins.
    pub fn usual(module: Module) -> Self {
        let (unit, wires) = match module.is_mono() {
            true => (0, "sda=4 scl=5"),
            false => (1, USUAL_SPI),
        };
        Self::new(module, unit, &format!("{wires} {USUAL_BUTTONS}"))
    }

    pub fn with_file(mut self, file: &str) -> Self {
        (self.file, self.is_rp2350) = (file.into(), file.ends_with("pico2"));
        self
    }

    pub fn set(mut self, settings: &str) -> Self {
        self.settings += &format!(" {settings}");
        self
    }

    pub fn turned(mut self, degrees: u16) -> Self {
        self.turns = (degrees / 90) as u8;
        self.set(&format!("rotation={degrees}"))
    }

    /// The glass's width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.module.window[2], self.module.window[3]]
    }

    /// The pixel data alone, without commands or addresses.
    pub fn frame_bytes(&self) -> u64 {
        u64::from(self.size()[0] * self.size()[1]) * if self.module.is_mono() { 1 } else { 16 } / 8
    }

    pub fn has(&self, signal: &str) -> bool {
        self.pins.contains_key(signal)
    }

    /// The simulator's `--controls`.
    pub fn controls(&self) -> &'static str {
        match [self.has("up") || self.has("stick-x"), self.has("select")] {
            [true, false] => "four",
            [false, true] => "two",
            _ if self.has("touch-sda") => "touch",
            _ => "five",
        }
    }

    /// The simulator's flags for this display and these controls.
    pub fn model(&self) -> String {
        let mut size = self.size();
        size.rotate_left(usize::from(self.turns % 2));
        let kind = if self.module.is_mono() { "-mono" } else { "" };
        let shape = if self.module.is_round() { "-round" } else { "" };
        let ([width, height], controls) = (size, self.controls());
        format!("{width}x{height}{kind}{shape} --controls {controls}")
    }
}

impl Module {
    pub fn is_mono(self) -> bool {
        matches!(self.controller, "ssd1306" | "sh1106")
    }

    pub fn is_round(self) -> bool {
        self.controller == "gc9a01"
    }
}

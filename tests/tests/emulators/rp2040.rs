//! A Pico in rp2040js, driven through `tests/rp2040/pico.js`.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::prelude::*;
use serde::Deserialize;
use tempfile::TempDir;
use test_support::{Image, Picture, Running, repository, stdout_of};

/// By then the menu is drawn. It is early in one of the app's frames, so that a key lands in the
/// same frame as in the simulator.
const BOOT_MS: u32 = 804;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    Ssd1306,
    St7789,
}

impl Display {
    fn controller(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn build(self, seed: Option<u64>) -> Image {
        Image::build("pico", &format!("pico-{}", self.controller()), seed)
    }

    /// The simulator's `--display`.
    pub fn model(self) -> &'static str {
        match self {
            Self::Ssd1306 => "oled",
            Self::St7789 => "tft",
        }
    }

    /// The pixel data alone, without commands or addresses.
    pub fn frame_bytes(self) -> u64 {
        match self {
            Self::Ssd1306 => 128 * 64 / 8,
            Self::St7789 => 240 * 240 * 2,
        }
    }
}

/// The work between two sleeps: a frame of the app or a press, and all the drawing that follows.
#[derive(Clone, Copy, Deserialize)]
pub struct Tick {
    pub instructions: u64,
    pub bus_bytes: u64,
}

#[derive(Deserialize)]
struct Reply {
    ticks: Vec<Tick>,
    stack_bytes: u64,
    log: Vec<u8>,
    frame: Vec<u16>,
}

pub struct Pico<'a> {
    image: &'a Image,
    display: Display,
    node: Running,
    replies: BufReader<ChildStdout>,
    _uf2_folder: TempDir,
    now_ms: u32,
    log: Vec<u8>,
    pub plugged: bool,
    /// Those since start-up.
    pub ticks: Vec<Tick>,
    /// How far down the stack pointer has been.
    pub stack_bytes: u64,
}

impl<'a> Pico<'a> {
    /// Flashes `image` as a UF2. An `entropy` of 0 leaves the oscillator's random bit stuck.
    pub fn new(image: &'a Image, display: Display, entropy: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let uf2 = folder.path().join("image.uf2");
        stdout_of(Command::new("elf2uf2-rs").arg(&image.path).arg(&uf2));
        let mut node = Running::start(
            Command::new("node")
                .arg(repository().join("tests/rp2040/pico.js"))
                .arg(uf2)
                .args([
                    display.controller(),
                    image.address_of("_SEGGER_RTT").to_string(),
                    entropy.to_string(),
                ])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped()),
        );
        let replies = BufReader::new(node.0.stdout.take().unwrap());

        Self {
            image,
            display,
            node,
            replies,
            _uf2_folder: folder,
            now_ms: 0,
            log: Vec::new(),
            plugged: true,
            ticks: Vec::new(),
            stack_bytes: 0,
        }
    }

    pub fn boot(&mut self) {
        self.run(BOOT_MS, &[], false);
        self.ticks.clear();
    }

    /// Follows a script as the simulator does, but with contacts that bounce.
    pub fn play(&mut self, script: &str) {
        for step in script.split(',') {
            if let Some(milliseconds) = step.strip_prefix("wait:") {
                self.run(milliseconds.parse().unwrap(), &[], false);
                continue;
            }
            for (closed, open) in [(2, 2), (44, 3), (2, 47)] {
                self.hold(step, closed);
                self.run(open, &[], false);
            }
        }
    }

    pub fn hold(&mut self, button: &str, milliseconds: u32) {
        let pins = [
            ("up", 2),
            ("down", 18),
            ("left", 16),
            ("right", 20),
            ("select", 3),
        ];
        let (_, pin) = pins.into_iter().find(|&(name, _)| name == button).unwrap();
        self.run(milliseconds, &[pin], false);
    }

    /// Waits out the app's frame of 20 ms, and gives what the display showed near its end.
    pub fn picture(&mut self) -> Picture {
        let frame = self.run(15, &[], true).into_iter();
        self.run(5, &[], false);
        match self.display {
            Display::Ssd1306 => Picture {
                width: 128,
                pixels: frame.map(|lit| [lit as u8 * 255; 3]).collect(),
            },
            Display::St7789 => {
                let colors = frame.map(|word| Rgb888::from(Rgb565::from(RawU16::new(word))));
                Picture {
                    width: 240,
                    pixels: colors
                        .map(|color| [color.r(), color.g(), color.b()])
                        .collect(),
                }
            }
        }
    }

    pub fn log(&self) -> Vec<String> {
        self.image.decode_log(&self.log)
    }

    fn run(&mut self, milliseconds: u32, grounded: &[u8], frame: bool) -> Vec<u16> {
        self.now_ms += milliseconds;
        let request = serde_json::json!({
            "until_ms": self.now_ms, "grounded": grounded, "plugged": self.plugged, "frame": frame,
        });
        writeln!(self.node.0.stdin.as_ref().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let reply: Reply = serde_json::from_str(&line)
            .expect("the emulator should answer; run `npm ci` in tests/rp2040");
        self.log.extend(reply.log);
        self.ticks.extend(reply.ticks);
        self.stack_bytes = reply.stack_bytes;
        reply.frame
    }
}

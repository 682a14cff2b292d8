//! A Pico in rp2040js, or a Pico 2 in rp2350js, driven through `tests/pico/pico.js`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::LazyLock;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use test_support::{Image, Picture, Running, hedgerow, hedgerow_path, repository, stdout_of};

use crate::SEED;
use crate::rig::{Module, Rig};

/// By then the menu is drawn. It is early in one of the app's frames, so that a key lands in the
/// same frame as in the simulator.
pub const BOOT_MS: u32 = 804;
/// What the simulator shows in the corners of a round display.
const BEZEL: [u8; 3] = [0x48; 3];

/// The ELF files from which `firmware/boards/package` has just made those in `target/uf2`.
static IMAGES: LazyLock<[Image; 3]> = LazyLock::new(|| {
    let package = repository().join("firmware/boards/package");
    stdout_of(Command::new(package).env("HEDGEROW", hedgerow_path()));
    ["pico", "pico2", "pico-ssd1306-play"].map(Image::built)
});

impl Rig {
    /// A module on the usual pins, with [`SEED`].
    pub fn seeded(module: Module) -> Self {
        Self::usual(module).set(&format!("display={} seed={SEED}", module.name))
    }

    /// The image with Play alone, which takes no settings.
    pub fn play_alone() -> Self {
        Self::usual(crate::rig::SSD1306).with_file("pico-ssd1306-play")
    }

    pub fn image(&self) -> &'static Image {
        &IMAGES[usize::from(self.is_rp2350) + 2 * usize::from(self.file.ends_with("play"))]
    }
}

/// How the emulator keeps time.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// The processor runs at its own speed, and the buses and flash answer at once.
    Plain,
    /// Sixteen times as fast, so that every frame is on time, as in the simulator.
    Fast,
    /// With the time of the buses and of misses in the flash cache.
    Real,
}

/// A stretch of work. As a tick, it is a frame of the app or a press, with the drawing that follows.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Work {
    pub instructions: u64,
    pub bus_bytes: u64,
    pub ms: f64,
}

/// The work since [`Pico::watch`] until each of two events.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Stopwatch {
    /// A watched pixel has changed.
    pub changed: Option<Work>,
    /// Every pixel has been written.
    pub repainted: Option<Work>,
}

#[derive(PartialEq)]
enum Wanted {
    Nothing,
    Frame,
    Saves,
}

#[derive(Deserialize)]
struct Reply {
    ticks: Vec<Work>,
    stopwatch: Stopwatch,
    has_quad_flash: bool,
    has_watchdog: bool,
    used_pins: Vec<u8>,
    stack_bytes: u64,
    log: Vec<u8>,
    frame: Vec<u16>,
    saves: Vec<u8>,
}

pub struct Pico {
    rig: Rig,
    node: Running,
    replies: BufReader<ChildStdout>,
    _uf2_folder: TempDir,
    now_ms: u32,
    log: Vec<u8>,
    pace: Pace,
    watch: Option<[u32; 4]>,
    put_saves: Option<Vec<u8>>,
    finger: Option<[u32; 2]>,
    has_watchdog: bool,
    /// Those that the firmware has given a function.
    pub used_pins: Vec<u8>,
    pub stopwatch: Stopwatch,
    pub has_quad_flash: bool,
    /// Makes an SSD1306 miss one transfer of pixels.
    pub glitch: bool,
    pub plugged: bool,
    /// Those since start-up.
    pub ticks: Vec<Work>,
    /// How far down the stack pointer has been.
    pub stack_bytes: u64,
}

impl Pico {
    /// Flashes the rig's file. An `entropy` of 0 leaves the oscillator's random bit stuck.
    pub fn new(rig: &Rig, entropy: u32) -> Self {
        Self::with_damage(rig, entropy, |_| {})
    }

    pub fn with_damage(rig: &Rig, entropy: u32, damage: impl FnOnce(&mut [u8])) -> Self {
        let (log_address, folder) = (
            rig.image().address_of("_SEGGER_RTT"),
            TempDir::new().unwrap(),
        );
        let mut source = repository().join(format!("target/uf2/{}.uf2", rig.file));
        let uf2 = folder.path().join("image.uf2");
        if !rig.settings.is_empty() {
            let settings = rig.settings.split_whitespace();
            let flags = settings.flat_map(|setting| ["--set", setting]);
            stdout_of(
                hedgerow()
                    .arg("uf2")
                    .arg(&source)
                    .args(flags)
                    .arg("-o")
                    .arg(&uf2),
            );
            source.clone_from(&uf2);
        }
        let mut file = fs::read(source).unwrap();
        damage(&mut file);
        fs::write(&uf2, file).unwrap();
        let mut node = Running::start(
            Command::new("node")
                .arg(repository().join("tests/pico/pico.js"))
                .arg(uf2)
                .arg(serde_json::to_string(rig).unwrap())
                .args([log_address.to_string(), entropy.to_string()])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped()),
        );
        let replies = BufReader::new(node.0.stdout.take().unwrap());

        Self {
            rig: rig.clone(),
            node,
            replies,
            _uf2_folder: folder,
            now_ms: 0,
            log: Vec::new(),
            pace: Pace::Plain,
            watch: None,
            put_saves: None,
            finger: None,
            has_watchdog: false,
            used_pins: Vec::new(),
            stopwatch: Stopwatch::default(),
            has_quad_flash: false,
            glitch: false,
            plugged: true,
            ticks: Vec::new(),
            stack_bytes: 0,
        }
    }

    /// Begins with these bytes where the board keeps its progress.
    pub fn with_saves(mut self, bytes: &[u8]) -> Self {
        self.put_saves = Some(bytes.to_vec());
        self
    }

    /// That part of the flash.
    pub fn saves(&mut self) -> Vec<u8> {
        self.ask(0, &[], Wanted::Saves).saves
    }

    /// Starts up, and goes on at `pace`.
    pub fn boot(mut self, pace: Pace) -> Self {
        self.run(BOOT_MS, &[]);
        self.ticks.clear();
        self.pace = pace;
        self
    }

    /// Starts the stopwatch, for a change within a left, top, right and bottom edge.
    pub fn watch(&mut self, edges: [u32; 4]) {
        self.watch = Some(edges);
    }

    /// Follows a script as the simulator does, but with contacts that bounce.
    pub fn play(&mut self, script: &str) {
        for step in script.split(',') {
            let number = |text: &str| text.parse::<u32>().unwrap();
            match step.split(':').collect::<Vec<_>>()[..] {
                ["wait", time] => self.run(number(time), &[]),
                ["hold", button, time] => {
                    self.run(number(time) - 40, &[button]);
                    self.run(40, &[]);
                }
                ["tap", x, y] => self.touch(&[[number(x), number(y)]]),
                [way] if self.rig.has("touch-sda") => {
                    let end = match way {
                        "up" => [120, 70],
                        "down" => [120, 170],
                        "left" => [70, 120],
                        _ => [170, 120],
                    };
                    self.touch(&[[120, 120], end]);
                }
                _ => {
                    for (closed, open) in [(2, 2), (44, 3), (2, 47)] {
                        self.run(closed, &[step]);
                        self.run(open, &[]);
                    }
                }
            }
        }
    }

    /// Moves a finger over these pixels of the picture, and lifts it, in 100 ms.
    fn touch(&mut self, pixels: &[[u32; 2]]) {
        for &pixel in pixels {
            self.finger = Some(self.on_glass(pixel));
            self.run(30, &[]);
        }
        self.finger = None;
        self.run(100 - 30 * pixels.len() as u32, &[]);
    }

    /// Where a pixel of the picture should lie.
    fn on_glass(&self, [x, y]: [u32; 2]) -> [u32; 2] {
        let [right, bottom] = self.rig.size().map(|side| side - 1);
        match self.rig.turns {
            0 => [x, y],
            1 => [right - y, x],
            2 => [right - x, bottom - y],
            _ => [y, bottom - x],
        }
    }

    /// Checks that the watchdog runs, and that no pin is used but those that are wired.
    pub fn check_pins(&self) {
        let pins = |(name, &pin): (&String, &u8)| pin..pin + if name == "d0" { 8 } else { 1 };
        let wired: Vec<_> = self.rig.pins.iter().flat_map(pins).collect();
        let is_right = self.used_pins.iter().all(|pin| wired.contains(pin));
        assert!(
            is_right && self.has_watchdog,
            "{:?} in {:?}",
            self.used_pins,
            self.rig
        );
    }

    /// Waits out the app's frame of 20 ms, and gives the picture that the display showed in its middle.
    pub fn picture(&mut self) -> Picture {
        let frame = self.ask(8, &[], Wanted::Frame).frame;
        self.run(12, &[]);
        let (module, mut size) = (self.rig.module, self.rig.size());
        let stride = size[0];
        size.rotate_left(usize::from(self.rig.turns % 2));
        let pixel = |nth: u32| {
            let [x, y] = self.on_glass([nth % size[0], nth / size[0]]);
            let word = frame[(y * stride + x) as usize];
            let color = Rgb888::from(Rgb565::from(RawU16::new(word)));
            let from_middle = [x, y].map(|place| (2 * place + 1).abs_diff(stride).pow(2));
            if module.is_round() && from_middle[0] + from_middle[1] > stride * stride {
                BEZEL
            } else if module.is_mono() {
                [word as u8 * 255; 3]
            } else {
                [color.r(), color.g(), color.b()]
            }
        };
        Picture {
            width: size[0] as usize,
            pixels: (0..size[0] * size[1]).map(pixel).collect(),
        }
    }

    pub fn log(&self) -> Vec<String> {
        self.rig.image().decode_log(&self.log)
    }

    pub fn run(&mut self, milliseconds: u32, held: &[&str]) {
        self.ask(milliseconds, held, Wanted::Nothing);
    }

    fn ask(&mut self, milliseconds: u32, held: &[&str], wanted: Wanted) -> Reply {
        self.now_ms += milliseconds;
        let request = serde_json::json!({
            "until_ms": self.now_ms, "held": held, "finger": self.finger, "plugged": self.plugged,
            "frame": wanted == Wanted::Frame, "saves": wanted == Wanted::Saves, "put_saves": self.put_saves.take(),
            "pace": self.pace, "watch": self.watch.take(), "glitch": std::mem::take(&mut self.glitch),
        });
        writeln!(self.node.0.stdin.as_ref().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let mut reply: Reply = serde_json::from_str(&line).unwrap_or_else(|_| {
            panic!(
                "no answer for {:?}; has `npm ci` run in tests/pico?",
                self.rig
            )
        });
        self.log.append(&mut reply.log);
        self.ticks.append(&mut reply.ticks);
        (self.stack_bytes, self.stopwatch, self.has_quad_flash) =
            (reply.stack_bytes, reply.stopwatch, reply.has_quad_flash);
        (self.has_watchdog, self.used_pins) = (reply.has_watchdog, reply.used_pins.clone());
        reply
    }
}

/// Prints a figure, and checks it against its budget.
#[track_caller]
pub fn within(what: &str, measured: u64, budget: u64) {
    println!("{what}: {measured} of {budget}");
    assert!(
        measured <= budget,
        "{what}: {measured} is over the budget of {budget}"
    );
}

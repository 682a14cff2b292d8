//! `hedgerow sim`: the firmware's app in a window, in the terminal, or run by a script.

mod glyphs;
mod keyboard;
mod recording;
mod save_file;
mod script;
mod terminal;
mod window;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hedgerow_firmware::Controls;

use recording::Recording;
use save_file::SaveFile;
use script::Script;
use window::Window;

use crate::commands::generate;
use crate::simulator::model::{self, LONGEST_SIDE, Model};
use crate::system::output;

const EXAMPLES: &str = "\
Keys: arrows or W, A, S, D to move; Enter or Space to select; Esc or Q to quit.

Examples:
  hedgerow sim --display oled --save game.sav
  hedgerow sim --seed 7 --script \"select,wait:3000\" --screenshot watch.png
  hedgerow sim --script \"down,down,select,wait:5000\" --record garden.gif --scale 2";

/// Run the firmware's app in a window or the terminal, or record it
#[derive(clap::Args, Debug, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// oled (128x64, one colour), grey (128x64), tft (240x240, colour), or WxH in colour, with -mono, -grey or -round for other kinds [default: tft]
    #[arg(long, value_name = "oled|grey|tft|WxH[-mono|-grey|-round]")]
    display: Option<Model>,

    /// What the board has to drive the app; with two, Down and Select [default: five]
    #[arg(long, value_name = "five|four|two|touch", value_parser = model::controls)]
    controls: Option<Controls>,

    /// Seed of the first maze [default: random, or 1 with --script, --screenshot or --record]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep Play's progress in this file, which the first win creates
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Run in the terminal even if a window could open
    #[arg(long, conflicts_with_all = ["script", "screenshot", "record", "scale"])]
    terminal: bool,

    /// Run up, down, left, right, select, wait:MS, hold:BUTTON:MS and tap:X:Y on simulated time, with no window
    #[arg(long, value_name = "KEYS")]
    script: Option<Script>,

    /// Save the last frame as a PNG
    #[arg(long, value_name = "F.png", value_parser = |name: &str| file_of_type(name, "png"))]
    screenshot: Option<PathBuf>,

    /// Save the whole run as an animated GIF; with no script, 30 seconds without input
    #[arg(long, value_name = "F.gif", value_parser = |name: &str| file_of_type(name, "gif"))]
    record: Option<PathBuf>,

    /// Enlarge each pixel N times [default: 1 in files; to suit the display in a window]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=8))]
    scale: Option<u32>,
}

impl Args {
    fn model(&self) -> Model {
        self.display.unwrap_or(Model::TFT)
    }

    fn controls(&self) -> Controls {
        self.controls.unwrap_or(Controls::FIVE_BUTTONS)
    }
}

/// Refuses a name that promises another format than the file will have.
fn file_of_type(name: &str, extension: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(name);
    if path
        .extension()
        .is_none_or(|given| given.eq_ignore_ascii_case(extension))
    {
        Ok(path)
    } else {
        Err(format!("the file's name should end in .{extension}"))
    }
}

/// Runs the simulator in the best way that `args` and the machine allow.
pub fn run(args: &Args) -> Result<()> {
    let longest_side = args.model().size.width.max(args.model().size.height);
    ensure!(
        longest_side * args.scale.unwrap_or(1) <= LONGEST_SIDE,
        "--scale would make the picture over {LONGEST_SIDE} pixels across"
    );
    let save = SaveFile::open(
        args.save.as_deref(),
        [&args.screenshot, &args.record].into_iter().flatten(),
    )?;
    if args.script.is_some() || args.screenshot.is_some() || args.record.is_some() {
        return run_script(args, &save);
    }
    let seed = args.seed.unwrap_or_else(generate::random_seed);
    if !args.terminal
        && let Ok(window) = Window::open(args.model().size, args.scale)
    {
        return window.run(save.device(args.model(), args.controls(), seed), &save);
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return terminal::run(args.display, args.controls(), seed, &save);
    }
    generate::demo(seed)
}

fn run_script(args: &Args, save_file: &SaveFile) -> Result<()> {
    let mut device = save_file.device(args.model(), args.controls(), args.seed.unwrap_or(1));
    let scale = args.scale.unwrap_or(1);
    let idle = Script::wait(if args.record.is_some() { 30_000 } else { 0 });
    let script = args.script.as_ref().unwrap_or(&idle);

    if let Some(path) = &args.record {
        let mut recording = Recording::new(device.frame(), scale)?;
        script.run(&mut device, |device| {
            save_file.update(device)?;
            recording.add(device.now_ms(), device.frame())
        })?;
        save(path, &recording.finish(device.now_ms(), device.frame())?)?;
    } else {
        script.run(&mut device, |device| save_file.update(device))?;
    }
    if let Some(path) = &args.screenshot {
        save(path, &device.frame().to_png(scale)?)?;
    } else if args.record.is_none() {
        let text = glyphs::plain_text(device.frame());
        output::to_stdout(|out| Ok(out.write_all(text.as_bytes())?))?;
    }
    Ok(())
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    output::to_file(path, |out| Ok(out.write_all(bytes)?))
}

//! `hedgerow uf2`: the file to drag on to a board's drive.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::flash::settings::Key;
use crate::flash::{Image, Request, boards, table};
use crate::system::{files, output, progress};

const EXAMPLES: &str = "\
Settings:
  display      ssd1306, sh1106, st7789, st7735, ili9341 or gc9a01, with any size, as in st7789-320x240
  bus          i2c, spi or parallel
  controls     five, four, two, stick, touch or none
  Pins         sda scl | sck mosi | d0 wr rd | dc cs reset backlight | up down left right select |
               stick-x stick-y | touch-sda touch-scl touch-reset; each is a GPIO's number, or none
  Others       address, spi-mhz, rotation, mirror, offset, invert, color-order, backlight-on,
               pressed, stick-flip, seed

Examples:
  hedgerow uf2 --list
  hedgerow uf2 pico.uf2 --board pimoroni-pico-display -o hedgerow.uf2
  hedgerow uf2 pico.uf2 --set display=sh1106 --set sda=6 --set scl=7 -o hedgerow.uf2";

/// Write the app for a Pico or another board, with its display and pins set
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// pico.uf2 for an RP2040 or pico2.uf2 for an RP2350, or the ELF file of either
    #[arg(required_unless_present = "list")]
    image: Option<PathBuf>,

    #[command(flatten)]
    request: Request,

    /// The file to write; with none, the wiring is only shown
    #[arg(short, long, value_name = "FILE.uf2")]
    output: Option<PathBuf>,

    /// Print the boards that --board knows
    #[arg(long, exclusive = true)]
    list: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(source) = &args.image else {
        return output::to_stdout(list);
    };
    let image = read(source)?;
    let wiring = args.request.wiring(&image)?;
    let file = args.request.write(image)?;
    if let Some(target) = &args.output {
        output::to_file(target, |out| Ok(out.write_all(&file)?))?;
        if wiring.is_none() || output::is_stream(target) {
            return Ok(());
        }
    } else if !args.request.is_empty() {
        progress::note("no file is written without -o FILE.uf2");
    }
    let wiring = wiring.context("this image has no settings to show")?;
    output::to_stdout(|out| {
        let mut rows = vec![table::HEADINGS.map(String::from)];
        rows.extend(table::rows(
            &wiring,
            args.request.board.or(boards::with_pins_of(&wiring)),
        ));
        write_columns(out, &rows)?;
        let [display, controls] = table::simulated(&wiring);
        let seed = wiring
            .seed
            .map_or(String::new(), |seed| format!(" --seed {seed}"));
        writeln!(
            out,
            "\nTo try it: hedgerow sim --display {display} --controls {controls}{seed}"
        )?;
        Ok(writeln!(out, "\n{}", table::summary(&wiring))?)
    })
}

fn read(path: &Path) -> Result<Image> {
    let (mut bytes, file) = (Vec::new(), files::open(path)?);
    let read = file
        .take(Image::MOST_FILE_BYTES + 1)
        .read_to_end(&mut bytes);
    (read.map_err(Into::into).and_then(|_| Image::read(&bytes)))
        .with_context(|| format!("cannot use {}", path.display()))
}

fn list(out: &mut dyn Write) -> Result<()> {
    let rows = boards::ALL.each_ref().map(|board| {
        let chips: Vec<_> = board.chips().iter().map(ToString::to_string).collect();
        let [display, controls] = [Key::Display, Key::Controls].map(|key| key.get(&board.wiring));
        let (name, title) = (board.name.into(), board.title.into());
        [name, chips.join(","), display, controls, title]
    });
    write_columns(out, &rows)
}

fn write_columns<const N: usize>(out: &mut dyn Write, rows: &[[String; N]]) -> Result<()> {
    let width = |nth: usize| rows.iter().map(|row| row[nth].len()).max().unwrap_or(0);
    for row in rows {
        let cells = (row.iter().zip(0..)).map(|(cell, nth)| format!("{cell:0$}", width(nth) + 2));
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

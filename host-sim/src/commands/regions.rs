//! `hedgerow regions`: how many separate areas there are.

use anyhow::Result;

use crate::commands::input::Input;
use crate::commands::picture_file::PictureFile;
use crate::limits::buffer;
use crate::picture::{Scene, Shading, theme};
use crate::puzzle::{Puzzle, slot, slots};
use crate::system::progress::Console;
use crate::system::{output, progress};

const EXAMPLES: &str = "\
Examples:
  hedgerow regions garden.txt
  hedgerow regions contest.maz -o regions.svg";

/// Count the regions of a garden or a maze
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Also draw the regions in colours, as .svg, .png or .html
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PictureFile>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut mask = Vec::new();
    let count = match (args.input.open()?, &args.output) {
        (source, None) => source.count_regions(&Console)?,
        (source, Some(target)) => draw(source.read(&mut mask, &Console)?, target)?.into(),
    };
    output::to_stdout(|out| Ok(writeln!(out, "{count}")?))
}

fn draw(puzzle: Puzzle<'_>, target: &PictureFile) -> Result<u32> {
    let map = puzzle.map;
    progress::start("flooding", None);
    let mut shades = buffer(slots(&map))?;
    let count = map.label_regions(|cell, region| {
        shades[slot(&map, cell)] = 1 + (region as usize % theme::REGIONS.len()) as u8;
    })?;
    let (puzzle, shading) = (
        Puzzle {
            openings: puzzle.openings,
            ..Puzzle::bare(map)
        },
        Shading {
            colours: &theme::REGIONS,
            shades,
        },
    );
    let title = format!("{count} region{}", if count == 1 { "" } else { "s" });
    target.draw(
        &Scene {
            shading: Some(shading),
            ..Scene::new(&puzzle, &[])
        },
        &title,
    )?;
    Ok(count)
}

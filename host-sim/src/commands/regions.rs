//! `hedgerow regions`: how many separate areas there are.

use anyhow::Result;

use crate::commands::input::Input;
use crate::commands::picture_file::PictureFile;
use crate::formats::Question;
use crate::picture::draw_regions;
use crate::puzzle::Ends;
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
        (source, Some(target)) => {
            let puzzle = source
                .read(&Ends::default(), Question::Maze, &mut mask, &Console)?
                .puzzle;
            progress::start("flooding", None);
            draw_regions(puzzle, |scene, title| target.draw(scene, title))?.into()
        }
    };
    output::to_stdout(|out| Ok(writeln!(out, "{count}")?))
}

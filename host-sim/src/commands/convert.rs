//! `hedgerow convert`: a maze in another format.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::commands::input::InputWithEnds;
use crate::commands::maze_file::MazeFile;
use crate::formats::Question;
use crate::formats::write::{Document, Format};
use crate::picture::Scene;
use crate::picture::book::{Book, Font};
use crate::system::files;
use crate::system::progress::Console;

const EXAMPLES: &str = "\
Examples:
  hedgerow convert drawn.txt -o maze.packed
  hedgerow convert maze.png --to tiles
  hedgerow convert contest.txt -o contest.maz";

/// Write a maze in another format, or as a picture
#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputWithEnds,

    /// What to write [default: by the extension of -o]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,

    /// The title, in a format that has one [default: Maze]
    #[arg(long, alias = "title", value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,

    /// A TrueType or OpenType font for a PDF's title [default: DejaVu Sans]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let file = args
        .output
        .as_deref()
        .filter(|path| *path != Path::new("-"));
    let format = match file {
        Some(file) => Format::for_file(file, args.to, "--to")?,
        None => args
            .to
            .context("say what to write, with --to FORMAT or -o FILE")?,
    };
    ensure!(
        file.is_some() || !(format.is_binary() && io::stdout().is_terminal()),
        "this format is not for a terminal: name a file with -o"
    );
    let mut mask = Vec::new();
    let (puzzle, title) = (
        &args.input.read(Question::Maze, &mut mask)?.puzzle,
        args.name.as_deref(),
    );
    ensure!(
        args.font.is_none() || format == Format::Pdf,
        "--font is for the title of a PDF"
    );
    let font = args.font.as_deref().map(files::read_font).transpose()?;
    if format == Format::Pdf {
        Font::new(font.as_deref())?.check(title.unwrap_or("Maze"))?;
    }
    let file = MazeFile::new(file.map(Path::to_owned), format)?;
    let document = Document {
        puzzle,
        path: &[],
        title,
        recipe: None,
    };
    let write = |out: &mut dyn Write| match format.picture() {
        Some(picture) => {
            picture.write_plainly(out, &Scene::new(puzzle, &[]), title.unwrap_or("Maze"))
        }
        None if format == Format::Pdf => {
            Book::of_one(puzzle, title, Font::new(font.as_deref())?).write_pdf(out)
        }
        None => match file.tileset() {
            Some(picture) => document.write_tiled(out, picture, &Console),
            None => document.write(out, format, &Console),
        },
    };
    file.write(write)
}

//! Where each maze goes, and in what format.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hedgerow_core::GridKind;

use super::settings::{Format, Settings};
use crate::progress;

/// The format and the file, or `None` for standard output.
pub fn choose(settings: &Settings) -> Result<(Format, Option<PathBuf>)> {
    let to_stdout = settings
        .output
        .as_deref()
        .map_or(settings.out_dir.is_none(), |path| path == Path::new("-"));
    if to_stdout {
        ensure!(
            settings.count.unwrap_or(1) == 1,
            "--count writes numbered files: name them with -o, as in -o maze.svg"
        );
        let is_seen = io::stdout().is_terminal();
        let suits_text = is_seen && settings.grid.unwrap_or_default() == GridKind::Square;
        let format = settings.format.unwrap_or(if suits_text {
            Format::Text
        } else {
            Format::Svg
        });
        ensure!(
            !(is_seen && matches!(format, Format::Png | Format::Packed)),
            "this format is not for a terminal: name a file with -o"
        );
        return Ok((format, None));
    }
    let (format, file) = match &settings.output {
        Some(file) => {
            let format = settings.format.or(Format::of(file)).with_context(|| {
                format!("the name {} tells no format: end it in .svg, .html, .png, .txt, .json, .packed or .map, or give --format", file.display())
            })?;
            if Format::of(file).is_some_and(|named| named != format && named.picture().is_some()) {
                progress::warning(format_args!(
                    "{} will hold {}, whatever its name says",
                    file.display(),
                    format.extension()
                ));
            }
            (format, file.clone())
        }
        None => {
            let format = settings.format.unwrap_or(Format::Svg);
            (format, Path::new("maze").with_extension(format.extension()))
        }
    };
    Ok((
        format,
        Some(settings.out_dir.clone().unwrap_or_default().join(file)),
    ))
}

/// `maze.svg` as `maze-07.svg`, with as many digits as `last` has.
pub fn numbered(path: &Path, number: u32, last: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(
        "-{number:0digits$}",
        digits = last.to_string().len()
    ));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// The files that this run has written, so that no maze replaces another of the same run.
#[derive(Default)]
pub struct Taken(HashMap<PathBuf, u32>);

impl Taken {
    /// `path`, or a numbered one if it is taken.
    pub fn claim(&mut self, path: PathBuf) -> PathBuf {
        let uses = self.0.entry(path.clone()).or_default();
        *uses += 1;
        if *uses == 1 {
            return path;
        }
        let other = numbered(&path, *uses, 0);
        progress::note(format_args!(
            "{} holds an earlier maze, so this one goes to {}",
            path.display(),
            other.display()
        ));
        self.claim(other)
    }
}

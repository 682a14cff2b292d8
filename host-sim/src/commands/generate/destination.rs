//! Where each maze goes, and in what format.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use file_id::FileId;
use hedgerow_core::GridKind;

use crate::generator::settings::{Format, Settings};
use crate::system::files::{self, Role};
use crate::system::progress;

/// The format and the file, or `None` for standard output.
pub fn choose(settings: &Settings) -> Result<(Format, Option<PathBuf>)> {
    let to_stdout = settings
        .output
        .as_deref()
        .map_or(settings.out_dir.is_none(), |path| path == Path::new("-"));
    if to_stdout {
        let is_seen = io::stdout().is_terminal();
        let suits_text = is_seen && settings.grid.unwrap_or_default() == GridKind::Square;
        let format = settings
            .format
            .unwrap_or(if settings.contest == Some(true) {
                Format::Micromouse
            } else if suits_text {
                Format::Text
            } else {
                Format::Svg
            });
        ensure!(
            settings.count().unwrap_or(1) == 1 || settings.is_book(format),
            "--count writes numbered files: name them with -o, as in -o maze.svg"
        );
        ensure!(
            !(is_seen && format.is_binary()),
            "this format is not for a terminal: name a file with -o"
        );
        return Ok((format, None));
    }
    let (format, file) = match &settings.output {
        Some(file) => {
            let format = Format::for_file(file, settings.format, "--format")?;
            if Format::of(file).is_some_and(|named| {
                named != format
                    && (named.picture().is_some() || named.has_tiles() || named == Format::Pdf)
            }) {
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

/// The file for each maze of one order, or `None` for standard output.
pub fn each(path: Option<&Path>, count: Option<u32>) -> impl Iterator<Item = Option<PathBuf>> {
    (1..=count.unwrap_or(1)).map(move |number| {
        let path = path?;
        Some(count.map_or(path.into(), |last| numbered(path, number, last)))
    })
}

/// `maze.svg` as `maze-07.svg`, with as many digits as `last` has.
fn numbered(path: &Path, number: u32, last: u32) -> PathBuf {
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

/// For each file that was named more than once, the last number that was put in its place.
#[derive(Default)]
pub struct Repeats(HashMap<FileId, u32>);

impl Repeats {
    /// `path`, or a numbered one if it holds an earlier maze of this run.
    pub fn unused(&mut self, path: PathBuf) -> PathBuf {
        let is_written = files::role_of(&path) == Some(Role::Output);
        let Some(file) = files::identity(&path).filter(|_| is_written) else {
            return path;
        };
        let number = self.0.entry(file).or_insert(1);
        loop {
            *number += 1;
            let other = numbered(&path, *number, 0);
            if files::role_of(&other).is_none() {
                let [path, name] = [&path, &other].map(|path| path.display());
                progress::note(format_args!(
                    "{path} holds an earlier maze, so this one goes to {name}"
                ));
                return other;
            }
        }
    }
}

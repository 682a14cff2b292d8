//! Where results go: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result, bail};
use file_id::get_file_id;

use super::draft::Draft;
use super::files::{self, Role};
use super::progress;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Streams what `write` writes to standard output.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() {
        progress::clear();
    } else {
        progress::start_bytes("writing", None);
    }
    stream(stdout, write).context("cannot write to standard output")
}

/// Replaces the file at `path` with what `write` writes. A failure leaves it as it was.
///
/// A pipe, a device, or a file that the shell has opened for us is written to as a stream.
pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    check(path)?;
    progress::start_bytes("writing", None);
    again_to_file(path, write)
}

/// [`to_file`], for a file that this run keeps up to date.
pub fn again_to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file whole, unless one has that name already.
pub fn to_new_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path, None)?;
    draft.file.write_all(bytes)?;
    draft.create(path)?;
    files::record(path, Role::Output);
    Ok(())
}

/// Whether [`to_file`] would write to `path` as a stream.
pub fn is_stream(path: &Path) -> bool {
    is_same(path, "/dev/stdout")
        || is_same(path, "/dev/stderr")
        || names_a_descriptor(path)
        || (path.exists() && !path.is_file())
}

/// Refuses a file that this run has read or written, under any name.
pub fn check(path: &Path) -> Result<()> {
    let name = path.display();
    match files::role_of(path) {
        Some(Role::Input) => {
            bail!("{name} is an input of this command: name another file for the output")
        }
        Some(Role::Output) => {
            bail!("{name} holds another output of this command: name another file")
        }
        None => Ok(()),
    }
}

/// Whether the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    // Our own handle keeps the place in the file that the shell shares with other commands.
    if is_same(path, "/dev/stdout") {
        return stream(io::stdout().lock(), write);
    }
    if is_same(path, "/dev/stderr") {
        return stream(io::stderr(), write);
    }
    if names_a_descriptor(path) {
        return stream(File::options().append(true).open(path)?, write);
    }
    // Opening it first refuses a folder or a read-only file, and changes nothing.
    let old = match File::options().write(true).open(path) {
        Ok(file) if file.metadata()?.is_file() => Some(file),
        Ok(device) => return stream(device, write),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let (target, exists) = (target(path)?, old.is_some());
    let explain = |error: io::Error| match exists {
        true => Error::new(error).context("it cannot be replaced whole, so it is left as it is"),
        false => error.into(),
    };
    let mut draft = Draft::new(&target, old).map_err(explain)?;
    stream(&mut draft.file, write)?;
    draft.replace(&target).map_err(explain)?;
    files::record(&target, Role::Output);
    Ok(())
}

fn is_same(path: &Path, stream: &str) -> bool {
    get_file_id(path).is_ok_and(|file| get_file_id(stream).ok() == Some(file))
}

/// Where the links from `path` lead. It need not exist.
pub fn target(path: &Path) -> io::Result<PathBuf> {
    Ok(link_chain(path)?.pop().unwrap_or_default())
}

/// `path`, and each name that its links lead to. The last need not exist.
pub fn link_chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    Ok(std::iter::successors(Some(path::absolute(path)?), follow)
        .take(MOST_LINKS + 1)
        .collect())
}

/// Whether `path` is, or links to, a name like `/dev/fd/3`.
fn names_a_descriptor(path: &Path) -> bool {
    let names = link_chain(path).unwrap_or_default();
    let mut folders = names
        .iter()
        .filter_map(|name| name.parent()?.canonicalize().ok());
    folders.any(|folder| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
    })
}

fn stream(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, progress::count_written(sink));
    write(&mut out)?;
    Ok(out.flush()?)
}

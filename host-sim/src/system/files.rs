//! The files that this run has read and written, by identity and not by name.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Stdin};
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use file_id::{FileId, get_file_id};

const MAX_FONT_BYTES: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
}

fn roles() -> MutexGuard<'static, HashMap<FileId, Role>> {
    static ROLES: LazyLock<Mutex<HashMap<FileId, Role>>> = LazyLock::new(Mutex::default);
    ROLES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What every name of a regular file has in common. A pipe or a device has nothing to lose.
pub fn identity(path: &Path) -> Option<FileId> {
    get_file_id(path).ok().filter(|_| path.is_file())
}

pub fn record(path: &Path, role: Role) {
    roles().extend(identity(path).map(|file| (file, role)));
}

/// How this run has used the file that `path` names, if it has.
pub fn role_of(path: &Path) -> Option<Role> {
    roles().get(&identity(path)?).copied()
}

/// Opens an input, which no output of this run may then replace.
pub fn open(path: &Path) -> Result<File> {
    record(path, Role::Input);
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Standard input, whose file, if it has one, is an input too.
pub fn stdin() -> Stdin {
    record(Path::new("/dev/stdin"), Role::Input);
    io::stdin()
}

pub fn read_font(path: &Path) -> Result<Vec<u8>> {
    let (mut font, name) = (Vec::new(), path.display());
    open(path)
        .context("--font needs the path of a .ttf or .otf file")?
        .take(MAX_FONT_BYTES + 1)
        .read_to_end(&mut font)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        font.len() as u64 <= MAX_FONT_BYTES,
        "{name} is past the limit of {MAX_FONT_BYTES} bytes for a font"
    );
    Ok(font)
}

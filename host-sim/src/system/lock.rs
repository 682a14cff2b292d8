//! Turns at a file that several processes read and then replace.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::output;

/// A lock on a hidden file beside the real one, whose own lock would not outlive a rename.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits until no other process has the lock of `file`. A process that dies lets go of it.
    pub fn take(file: &Path) -> io::Result<Self> {
        let (target, mut name) = (output::target(file)?, OsString::from(".hedgerow-lock-"));
        name.push(target.file_name().unwrap_or_default());
        let path = target.with_file_name(name);
        loop {
            let held = Handle::from_file(
                File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(&path)?,
            )?;
            held.as_file().lock()?;
            // Whoever we waited for has deleted the file, and another may have made a new one.
            if Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

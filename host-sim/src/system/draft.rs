//! A hidden file that holds the output until it is whole, and then takes its target's place.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, PathPersistError, TempPath};

/// The names of the drafts that are being written, which nest. Dropping one deletes its file.
static NAMES: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

fn names() -> MutexGuard<'static, Vec<TempPath>> {
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every draft. While the guard lives, none is begun.
#[cfg(unix)]
pub fn abandon() -> impl Sized {
    let mut names = names();
    names.clear();
    names
}

pub struct Draft {
    pub file: File,
    /// Its place in [`NAMES`].
    depth: usize,
}

impl Draft {
    /// Starts a draft beside `target`, with the permissions of the `old` file there.
    pub fn new(target: &Path, old: Option<File>) -> io::Result<Self> {
        let mut names = names();
        let mut builder = Builder::new();
        builder.prefix(".hedgerow-");
        let folder = target.parent().unwrap_or(target);
        let draft = match old {
            // Private to its owner until it has those permissions.
            Some(old) => {
                let draft = builder.tempfile_in(folder)?;
                super::permissions::copy(&old, draft.as_file())?;
                draft
            }
            None => builder.make_in(folder, |path| File::create_new(path))?,
        };
        let (file, name) = draft.into_parts();
        let depth = names.len();
        names.push(name);
        Ok(Self { file, depth })
    }

    /// Renames the draft to `target`, in one step that cannot be left half done.
    pub fn replace(self, target: &Path) -> io::Result<()> {
        self.finish(|name| name.persist(target))
    }

    /// [`Self::replace`], but it fails if `target` exists.
    pub fn create(self, target: &Path) -> io::Result<()> {
        self.finish(|name| name.persist_noclobber(target))
    }

    fn finish(
        self,
        rename: impl FnOnce(TempPath) -> Result<(), PathPersistError>,
    ) -> io::Result<()> {
        self.file.sync_all()?;
        let mut names = names();
        let name = names.pop().ok_or(io::ErrorKind::Interrupted)?;
        Ok(rename(name)?)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        names().truncate(self.depth);
    }
}

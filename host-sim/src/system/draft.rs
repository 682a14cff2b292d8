//! A hidden file that holds the output until it is whole, and then takes its target's place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, NamedTempFile, TempPath};

/// The name of the draft that is being written. Dropping it deletes the file.
static NAME: Mutex<Option<TempPath>> = Mutex::new(None);

fn name() -> MutexGuard<'static, Option<TempPath>> {
    NAME.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes any draft. While the guard lives, none is begun and no target is half written.
#[cfg(unix)]
pub fn abandon() -> impl Sized {
    let mut name = name();
    *name = None;
    name
}

pub struct Draft {
    pub file: File,
}

impl Draft {
    /// Starts a draft beside `target`. For a file that exists, the temporary folder will do too.
    pub fn new(target: &Path, exists: bool) -> io::Result<Self> {
        let mut name = name();
        let mut builder = Builder::new();
        builder.prefix(".hedgerow-");
        let folder = target.parent().unwrap_or(target);
        let draft = if exists {
            builder
                .tempfile_in(folder)
                .or_else(|_| builder.tempfile())?
        } else {
            // Made like any other new file: tempfile's own are private to their owner.
            builder.make_in(folder, |path| File::create_new(path))?
        };
        let (file, path) = NamedTempFile::into_parts(draft);
        *name = Some(path);
        Ok(Self { file })
    }

    /// Puts the draft in the place of `target`, whose `old` file is open for writing.
    ///
    /// A rename cannot be left half done, so it is used wherever it loses nothing.
    pub fn install(mut self, target: &Path, old: Option<File>) -> io::Result<()> {
        self.file.sync_all()?;
        let name = name();
        let can_rename = old
            .as_ref()
            .is_none_or(|old| self.take_attributes(old).unwrap_or(false));
        if can_rename
            && name
                .as_ref()
                .is_some_and(|name| fs::rename(name, target).is_ok())
        {
            return Ok(());
        }
        match old {
            Some(old) => self.copy_over(old),
            None => self
                .copy_over(File::create_new(target)?)
                .inspect_err(|_| _ = fs::remove_file(target)),
        }
    }

    /// Gives the draft the owner and permissions of `old`, and says whether that is all it has.
    #[cfg(unix)]
    fn take_attributes(&self, old: &File) -> io::Result<bool> {
        use std::os::unix::fs::{MetadataExt, fchown};
        use xattr::FileExt;

        let about = old.metadata()?;
        let has_extras = |file: &File| {
            file.list_xattr()
                .is_ok_and(|mut names| names.next().is_some())
        };
        if about.nlink() != 1 || has_extras(old) || has_extras(&self.file) {
            return Ok(false);
        }
        fchown(&self.file, Some(about.uid()), Some(about.gid()))?;
        self.file.set_permissions(about.permissions())?;
        Ok(true)
    }

    /// There is no telling what a rename would lose.
    #[cfg(not(unix))]
    fn take_attributes(&self, _: &File) -> io::Result<bool> {
        Ok(false)
    }

    /// The part past the old end goes first, so that a full disk shows before a byte is lost.
    fn copy_over(&mut self, mut old: File) -> io::Result<()> {
        let (old_length, length) = (old.metadata()?.len(), self.file.metadata()?.len());
        let shared = old_length.min(length);
        let mut copy = |old: &mut File, from: u64, to: u64| {
            self.file.seek(SeekFrom::Start(from))?;
            old.seek(SeekFrom::Start(from))?;
            io::copy(&mut self.file.by_ref().take(to - from), old)?;
            old.sync_all()
        };
        copy(&mut old, shared, length).inspect_err(|_| _ = old.set_len(old_length))?;
        copy(&mut old, 0, shared)?;
        old.set_len(length)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        *name() = None;
    }
}

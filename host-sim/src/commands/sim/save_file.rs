//! `--save`: Play's progress in a file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use hedgerow_firmware::Controls;
use hedgerow_firmware::save::Progress;

use crate::simulator::{device::Device, model::Model, saved};
use crate::system::{files, lock::Lock, output};

#[derive(Default)]
pub struct SaveFile {
    path: Option<PathBuf>,
    found: Progress,
}

impl SaveFile {
    /// Reads any game at `path`. It fails now, and not at the first win, if that could not be saved.
    pub fn open<'a>(
        path: Option<&Path>,
        outputs: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::default());
        };
        let name = path.display();
        for output in outputs {
            let is_same_file =
                files::identity(path).is_some_and(|file| files::identity(output) == Some(file));
            ensure!(
                !is_same_file && absolute(output)? != absolute(path)?,
                "{name} is the saved game: name another file for the picture"
            );
        }
        let check = || -> Result<_> {
            let stored = read(path)?;
            tempfile::tempfile_in(output::target(path)?.with_file_name(""))?;
            Ok(stored)
        };
        let stored = check().with_context(|| format!("cannot keep a game in {name}"))?;
        let found = saved::read(&stored)
            .with_context(|| format!("cannot go on from {name}, which is left as it is"))?;
        Ok(Self {
            path: Some(path.to_owned()),
            found,
        })
    }

    pub fn device(&self, model: Model, controls: Controls, seed: u64) -> Device {
        Device::new(model, controls, seed, self.found.clone())
    }

    /// Adds a level that has just been won to whatever the file holds by now.
    pub fn update(&self, device: &mut Device) -> Result<()> {
        let (Some(path), Some(progress)) = (&self.path, device.app.take_new_progress()) else {
            return Ok(());
        };
        let context = || format!("cannot save to {}, which is left as it is", path.display());
        let _lock = Lock::take(path).with_context(context)?;
        let stored = read(path).with_context(context)?;
        let merged = saved::merged(&stored, progress).with_context(context)?;
        output::again_to_file(path, |out| Ok(out.write_all(&merged)?))
    }
}

/// The bytes of a file that may be written, or none if there is no file yet.
fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(!output::is_stream(path), "it is not a file");
    let mut bytes = Vec::new();
    match File::options().read(true).write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        file => {
            _ = file?
                .take(Progress::BYTES as u64 + 1)
                .read_to_end(&mut bytes)?
        }
    }
    Ok(bytes)
}

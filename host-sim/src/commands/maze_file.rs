//! The file or stream that gets one maze, and the picture of tiles that a Tiled map needs beside it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::formats::write::Format;
use crate::picture::tileset;
use crate::system::{output, progress};

pub struct MazeFile {
    /// `None` is standard output.
    path: Option<PathBuf>,
    tileset: Option<Tileset>,
}

impl MazeFile {
    pub fn new(path: Option<PathBuf>, format: Format) -> Result<Self> {
        let mut tileset = None;
        if format == Format::Tiled {
            match path.as_deref().filter(|path| !output::is_stream(path)) {
                Some(map) => tileset = Some(Tileset::beside(map)?),
                None => progress::note(
                    "the tiles are inside the map, where few loaders look; -o FILE puts a picture of them beside it",
                ),
            }
        }
        Ok(Self { path, tileset })
    }

    /// The name of the picture of tiles, if one will be beside the file.
    pub fn tileset(&self) -> Option<&str> {
        self.tileset.as_ref().map(|tileset| tileset.name.as_str())
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(path) = &self.path else {
            return output::to_stdout(write);
        };
        // The picture comes when the map is whole, and before that replaces an old one.
        output::to_file(path, |out| {
            write(out)?;
            out.flush()?;
            self.tileset.iter().try_for_each(Tileset::write)
        })
    }
}

struct Tileset {
    name: String,
    /// Loaders look beside the name that they open, which may be a link or its target.
    places: Vec<PathBuf>,
    picture: Vec<u8>,
}

impl Tileset {
    /// Picks the first name that holds nothing, or this very picture.
    fn beside(map: &Path) -> Result<Self> {
        let (maps, picture) = (output::link_chain(map)?, tileset::picture(&tileset::TILES)?);
        let places = |name: &str| {
            maps.iter()
                .map(|map| map.with_file_name(name))
                .collect::<Vec<_>>()
        };
        let is_usable = |place: &PathBuf| {
            !maps.contains(place)
                && (fs::symlink_metadata(place).is_err() || holds(place, &picture))
        };
        let numbered = (2..u32::MAX).map(|number| format!("hedgerow-tiles-{number}.png"));
        let name = ["hedgerow-tiles.png".to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|name| places(name).iter().all(is_usable))
            .context("every name for the picture of tiles is taken")?;
        Ok(Self {
            places: places(&name),
            name,
            picture,
        })
    }

    fn write(&self) -> Result<()> {
        for place in self
            .places
            .iter()
            .filter(|place| !holds(place, &self.picture))
        {
            match output::to_new_file(place, &self.picture) {
                // Another run has just written it.
                Err(error)
                    if error.kind() == ErrorKind::AlreadyExists && holds(place, &self.picture) => {}
                written => written.with_context(|| format!("cannot write {}", place.display()))?,
            }
        }
        Ok(())
    }
}

/// The length is looked at first, so that no pipe or huge file is read.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|about| about.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|held| held == bytes)
}

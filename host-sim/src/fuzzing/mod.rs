//! Ways into the parsers for the fuzzers and property tests. No release promises any of this.
//!
//! Each function takes any bytes, panics only on a fault, and says whether they were accepted.

use std::io::{self, Cursor};
use std::path::Path;

use clap::ValueEnum;
use hedgerow_core::{AnyGrid, Graph, GridKind, count_regions};

use crate::feedback::Silent;
use crate::formats::mask::Mask;
use crate::formats::original::Layout;
use crate::formats::write::{self, Document};
use crate::formats::{Format, Lines, Options, Question, Reading, Source, robot};
use crate::generator::config;
use crate::picture::{self, Scene};
use crate::pixels;
use crate::puzzle::{Ends, Map, slots};

/// Larger mazes are only read, so that each try stays quick.
const MOST_SLOTS: usize = 4096;

/// Reads a maze in the format that `--format` calls `format`, or in any, then solves, draws and converts it.
pub fn maze(bytes: &[u8], format: Option<&str>) -> bool {
    let format = format.map(|name| Format::from_str(name, false).expect("the format is known"));
    let options = Options {
        format,
        ..Options::default()
    };
    let open = || Source::new("input", Cursor::new(bytes.to_vec()), &options);
    let mut mask = Vec::new();
    let Ok(Reading {
        mut puzzle, layout, ..
    }) =
        open().and_then(|source| source.read(&Ends::default(), Question::Maze, &mut mask, &Silent))
    else {
        return false;
    };
    if slots(&puzzle.map) > MOST_SLOTS {
        return true;
    }
    let regions = puzzle.map.count_regions().unwrap();
    let streamed = open().and_then(|source| source.count_regions(&Silent));
    assert_eq!(
        streamed.unwrap(),
        u64::from(regions),
        "streaming must agree with flooding"
    );
    let path = if puzzle.has_ends() {
        puzzle.solve(&Silent).unwrap()
    } else {
        Vec::new()
    };
    assert!(path.iter().all(|&cell| puzzle.map.contains(cell)));
    if matches!(puzzle.map, Map::Walls(_) | Map::Layered(_)) && regions == 1 && puzzle.has_ends() {
        assert!(
            !path.is_empty(),
            "one region holds both the start and the goal"
        );
    }
    let out = &mut io::sink();
    picture::Format::Svg
        .write_plainly(out, &Scene::new(&puzzle, &path), "")
        .unwrap();
    match layout {
        Some(Layout::Text(layout)) => layout.write(out, &path).unwrap(),
        // It may refuse a route, but not panic.
        Some(Layout::Pixels(layout)) => drop(layout.write(out, &puzzle, &path)),
        None => {}
    }
    let document = Document {
        puzzle: &puzzle,
        path: &path,
        title: None,
        recipe: None,
    };
    for format in [
        write::Format::Text,
        write::Format::Json,
        write::Format::Packed,
        write::Format::Tiles,
        write::Format::Stl,
        write::Format::Dxf,
    ] {
        // A format may refuse the maze, but not panic.
        document.write(out, format, &Silent).ok();
    }
    true
}

/// Reads the picture whose width is the first byte, and whose pixels are the others.
pub fn pixels(bytes: &[u8]) -> bool {
    let Some((&width, rest)) = bytes.split_first() else {
        return false;
    };
    let (width, mut file) = (usize::from(width % 64) + 1, Vec::new());
    let rows = rest.chunks_exact(width);
    let pixels: Vec<u8> = rows
        .clone()
        .flatten()
        .flat_map(|&byte| [byte, byte, byte << 2, u8::MAX])
        .collect();
    pixels::encode(&mut file, [width as u32, rows.len() as u32], [pixels]).is_ok()
        && maze(&file, None)
}

/// Reads a config, in which every file that it includes has the same bytes.
pub fn config(bytes: &[u8]) -> bool {
    let open = |_: &Path| Ok(Lines::new("input", Cursor::new(bytes.to_vec())));
    config::read(Path::new("input"), &open, &Silent).is_ok()
}

/// Reads a robot's speeds.
pub fn robot(bytes: &[u8]) -> bool {
    robot::read(Lines::new("input", Cursor::new(bytes.to_vec()))).is_ok()
}

/// Reads a benchmark's problems, for a map of 9 by 7.
pub fn scenarios(bytes: &[u8]) -> bool {
    let lines = Lines::new("input", Cursor::new(bytes.to_vec()));
    crate::formats::scenarios::read(lines, hedgerow_core::Square::of::<9, 7>()).is_ok()
}

/// Reads a mask, and cuts a small grid of each kind to it.
pub fn mask(bytes: &[u8]) -> bool {
    let Ok(mask) = Mask::read("input", Cursor::new(bytes.to_vec())) else {
        return false;
    };
    let kinds = GridKind::ALL.iter().filter(|_| slots(&mask) <= MOST_SLOTS);
    for (kind, joins) in kinds.flat_map(|&kind| [(kind, false), (kind, true)]) {
        if let Ok(grid) = crate::generator::shape::cut(
            &mask,
            AnyGrid::new(kind, 9, 6).unwrap(),
            joins.then_some(crate::generator::shape::Joining::Pieces),
            &mut Vec::new(),
            &Silent,
        ) {
            let mut scratch = vec![0; grid.sizes().search_words()];
            assert_eq!(count_regions(&grid, &mut scratch), Ok(1));
        }
    }
    true
}

#[cfg(test)]
mod tests;

//! Ways into the parsers for the fuzzers and property tests. No release promises any of this.
//!
//! Each function takes any bytes, panics only on a fault, and says whether they were accepted.

use std::io::{self, Cursor};
use std::path::Path;

use clap::ValueEnum;
use hedgerow_core::{AnyGrid, Graph, Grid, GridKind, count_regions};

use crate::feedback::Silent;
use crate::formats::mask::Mask;
use crate::formats::{Format, Lines, Source, garden};
use crate::generator::config;
use crate::picture::{self, Caption, Page, Scene, Size};
use crate::puzzle::{Map, slots};

/// Larger mazes are only read, so that each try stays quick.
const MOST_SLOTS: usize = 4096;

/// Reads a maze in the format that `--format` calls `format`, or in any, then solves and draws it.
pub fn maze(bytes: &[u8], format: Option<&str>) -> bool {
    let format = format.map(|name| Format::from_str(name, false).expect("the format is known"));
    let open = || Source::new("input", Cursor::new(bytes.to_vec()), format);
    let mut mask = Vec::new();
    let Ok(mut puzzle) = open().and_then(|source| source.read(&mut mask, &Silent)) else {
        return false;
    };
    if slots(&puzzle.map) > MOST_SLOTS {
        return true;
    }
    let regions = puzzle.map.count_regions().unwrap();
    if let Ok(Source::Garden(lines)) = open() {
        assert_eq!(
            garden::count_regions(lines, &Silent).unwrap(),
            u64::from(regions),
            "streaming must agree with flooding"
        );
    }
    let path = if puzzle.has_ends() {
        puzzle.solve(&Silent).unwrap()
    } else {
        Vec::new()
    };
    assert!(path.iter().all(|&cell| puzzle.map.contains(cell)));
    if matches!(puzzle.map, Map::Walls(_)) && regions == 1 {
        assert!(
            !path.is_empty(),
            "one region holds both the start and the goal"
        );
    }
    let (scene, svg) = (Scene::new(&puzzle, &path), picture::Format::Svg);
    let page = Page::fit(
        scene.grid().kind(),
        scene.grid().extent(),
        Size::default(),
        svg,
    )
    .unwrap();
    svg.write(
        &mut io::sink(),
        &scene,
        &page,
        Caption {
            title: "",
            command: None,
            hides_path: false,
        },
    )
    .unwrap();
    true
}

/// Reads a config, in which every file that it includes has the same bytes.
pub fn config(bytes: &[u8]) -> bool {
    let open = |_: &Path| Ok(Lines::new("input", Cursor::new(bytes.to_vec())));
    config::read(Path::new("input"), &open, &Silent).is_ok()
}

/// Reads a mask, and cuts a small grid of each kind to it.
pub fn mask(bytes: &[u8]) -> bool {
    let Ok(mask) = Mask::read("input", Cursor::new(bytes.to_vec())) else {
        return false;
    };
    for &kind in GridKind::ALL.iter().filter(|_| slots(&mask) <= MOST_SLOTS) {
        if let Ok(grid) = mask.cut(AnyGrid::new(kind, 9, 6).unwrap(), &mut Vec::new(), &Silent) {
            let mut scratch = vec![0; grid.sizes().search_words()];
            assert_eq!(count_regions(&grid, &mut scratch), Ok(1));
        }
    }
    true
}

#[cfg(test)]
mod tests;

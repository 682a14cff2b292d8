//! The grids of the Moving AI pathfinding benchmarks.

use anyhow::Result;
use hedgerow_core::{Cell, Graph, Square, Tiles};

use super::{Lines, Text};
use crate::fields;
use crate::limits::{self, buffer};
use crate::puzzle::{Map, Puzzle};

fn words(text: &str) -> impl Iterator<Item = &str> {
    fields::split(text)
        .flat_map(|field| field.split([':', '=']))
        .filter(|word| !word.is_empty())
}

pub fn is_header(text: &str) -> bool {
    let words: Vec<String> = words(text).take(3).map(str::to_lowercase).collect();
    match &words[..] {
        [key, value] if key == "type" => value == "octile",
        [key, value] => (key == "height" || key == "width") && fields::whole(value).is_ok(),
        _ => false,
    }
}

/// Whether the header goes on as this format's does. A grid may have a width and a height too.
pub fn begins(text: Text<'_>) -> bool {
    let mut keys = text
        .lines()
        .filter_map(|line| words(line.text).next())
        .take(4);
    keys.any(|key| key.eq_ignore_ascii_case("type") || key.eq_ignore_ascii_case("map"))
}

pub fn read(mut lines: Lines) -> Result<Puzzle<'static>> {
    let grid = read_header(&mut lines)?;
    let (columns, rows) = (grid.columns(), grid.rows());
    let mut tiles = Tiles::new(grid, buffer(grid.sizes().tile_bytes())?)?;
    let mut unread = 0..rows;
    while let Some(line) = lines.next()? {
        let row = line.text.trim_matches(fields::is_separator);
        if row.is_empty() {
            continue;
        }
        let y = unread
            .next()
            .ok_or_else(|| line.error(format_args!("the map has more than its {rows} rows")))?;
        let mut count = 0;
        for (at, tile) in row.char_indices() {
            match tile.to_ascii_uppercase() {
                '@' | 'O' | 'T' | 'W' if count < usize::from(columns) => {
                    tiles.set_blocked(Cell::new(count as u16, y), true)?
                }
                '@' | 'O' | 'T' | 'W' | '.' | 'G' | 'S' => {}
                _ if fields::is_separator(tile) => continue,
                _ => return Err(line.stray(&row[at..], "one of . G S (open) or @ O T W (blocked)")),
            }
            count += 1_usize;
        }
        if count != usize::from(columns) {
            return Err(line.error(format_args!(
                "this row has {count} cells, but the map's width is {columns}"
            )));
        }
    }
    if !unread.is_empty() {
        return Err(lines.error(format_args!(
            "the map ends after {} of its {rows} rows",
            unread.start
        )));
    }
    Ok(Puzzle::bare(Map::Tiles(tiles)))
}

fn read_header(lines: &mut Lines) -> Result<Square> {
    let (mut width, mut height, mut grid) = (None, None, None);
    while let Some(line) = lines.next()? {
        let mut words = words(line.text);
        let key = words.next().map(str::to_lowercase);
        let mut value = || line.whole(words.next().unwrap_or_default());
        match key.as_deref() {
            None | Some("type") => continue,
            Some("width") => width = Some(value()?),
            Some("height") => height = Some(value()?),
            Some("map") => {
                return grid
                    .ok_or_else(|| line.error("`height` and `width` must come before `map`"));
            }
            Some(_) => return Err(line.error("expected `type`, `height`, `width` or `map`")),
        }
        if let Some((width, height)) = width.zip(height) {
            grid = Some(limits::square(width, height).map_err(|error| line.error(error))?);
        }
    }
    Err(lines.error("the file ends before the line `map`"))
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_alike, assert_refused};

    #[test]
    fn untidy_maps_read_as_tidy_ones() {
        assert_alike(
            "type octile\nheight 2\nwidth 4\nmap\n@@..\n.@@.\n",
            &[
                "Arena\nTYPE OCTILE\nWidth: 4\nHeight\t2\n\nMap\n OtGs \n\n.w@.",
                "height,2,,\nwidth,4,,\nmap,,,\n@,@,.,.\n.,@,@,.\n,,,\n",
            ],
        );
    }

    #[test]
    fn faults_name_their_line() {
        assert_refused(&[
            (
                "type octile\nheight 1\nmap\n",
                "line 3: `height` and `width` must come before",
            ),
            ("type octile\nwidth 2\n..\n", "line 3: expected `type`"),
            (
                "height 1\nwidth 2\nmap\n.#\n",
                "line 4, column 2: stray character '#'",
            ),
            (
                "height 1\nwidth 2\nmap\n..@\n",
                "line 4: this row has 3 cells",
            ),
            (
                "height 2\nwidth 2\nmap\n..\n",
                "line 4: the map ends after 1 of its 2 rows",
            ),
            (
                "height 1\nwidth 2\nmap\n..\n..\n",
                "line 5: the map has more than its 1 rows",
            ),
            (
                "height 60000\nwidth 60000\nmap\n",
                "line 2: 60000 columns by 60000 rows is past the limit",
            ),
        ]);
    }
}

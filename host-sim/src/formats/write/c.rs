//! A map of tiles as C source.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::Cell;

use super::tiles::{TileMap, bit};

pub fn write(
    out: &mut dyn Write,
    map: &TileMap<'_>,
    ends: [Option<Cell>; 2],
    title: Option<&str>,
) -> Result<()> {
    writeln!(
        out,
        "/* A maze from Hedgerow. maze_tiles[y][x] is 1 for a wall and 0 for floor. */\n"
    )?;
    writeln!(
        out,
        "#define MAZE_TITLE \"{}\"",
        escaped(title.unwrap_or("Maze"))
    )?;
    writeln!(
        out,
        "#define MAZE_WIDTH {}\n#define MAZE_HEIGHT {}",
        map.columns, map.rows
    )?;
    for (name, end) in ["START", "GOAL"].into_iter().zip(ends) {
        if let Some(end) = end {
            writeln!(
                out,
                "#define MAZE_{name}_X {}\n#define MAZE_{name}_Y {}",
                end.x(),
                end.y()
            )?;
        }
    }
    writeln!(
        out,
        "\nconst unsigned char maze_tiles[MAZE_HEIGHT][MAZE_WIDTH] = {{"
    )?;
    map.write_rows(out, bit, ["    {", ",", "},\n", "},\n};\n"])
}

/// The inside of a string literal. Octal escapes end after three digits, and `?` could begin a trigraph.
fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    text.bytes().map(escape).collect()
}

//! A map of tiles for the Tiled editor, as a TMX file.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::tiles::{Tile, TileMap};
use super::{Document, Format};
use crate::feedback::Feedback;
use crate::picture::Escaped;
use crate::picture::tileset::{self, SIDE, TILES};
use crate::puzzle::Map;

impl Document<'_> {
    /// Writes it as a Tiled map whose tiles are in the file named `picture`.
    pub fn write_tiled(
        self,
        out: &mut dyn Write,
        picture: &str,
        feedback: &dyn Feedback,
    ) -> Result<()> {
        match &self.puzzle.map {
            Map::Tiles(tiles) => {
                let map = TileMap::new(self.puzzle, tiles, self.path)?;
                write(out, &map, self.title, Some(picture))
            }
            Map::Walls(maze) => {
                Format::Tiled.check(self.puzzle.layout())?;
                let (puzzle, path) = &self.puzzle.to_tiles(maze, self.path)?;
                self.with(puzzle, path).write_tiled(out, picture, feedback)
            }
            _ => self.write(out, Format::Tiled, feedback),
        }
    }
}

/// With no `picture`, the map holds its own tiles: a stream has no folder to put them in.
pub fn write(
    out: &mut dyn Write,
    map: &TileMap<'_>,
    title: Option<&str>,
    picture: Option<&str>,
) -> Result<()> {
    let (size, title) = (
        format!(r#"width="{}" height="{}""#, map.columns, map.rows),
        Escaped(title.unwrap_or("Maze")),
    );
    let next_id = map.puzzle.ends().count() + 1;
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.0" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" nextlayerid="3" nextobjectid="{next_id}">
 <properties><property name="title" value="{title}"/></properties>"#
    )?;
    write_tileset(out, picture)?;
    writeln!(
        out,
        " <layer id=\"1\" name=\"maze\" {size}>\n  <data encoding=\"csv\">"
    )?;
    let number = |tile| match tile {
        Tile::Wall => b'1',
        Tile::Path => b'3',
        _ => b'2',
    };
    map.write_rows(out, number, ["", ",", ",\n", "\n"])?;
    writeln!(
        out,
        "  </data>\n </layer>\n <objectgroup id=\"2\" name=\"ends\">"
    )?;
    let ends = map
        .puzzle
        .start
        .iter()
        .map(|cell| ("start", cell))
        .chain(map.puzzle.goals.iter().map(|cell| ("goal", cell)));
    for (id, (name, cell)) in (1..).zip(ends) {
        let [x, y] = [cell.x(), cell.y()].map(|nth| usize::from(nth) * SIDE);
        writeln!(
            out,
            r#"  <object id="{id}" name="{name}" type="{name}" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}"/>"#
        )?;
    }
    Ok(writeln!(out, " </objectgroup>\n</map>")?)
}

fn write_tileset(out: &mut dyn Write, picture: Option<&str>) -> Result<()> {
    // With no columns, each tile has a picture of its own.
    let (count, columns) = (TILES.len(), picture.map_or(0, |_| TILES.len()));
    writeln!(
        out,
        r#" <tileset firstgid="1" name="hedgerow" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{columns}">"#
    )?;
    if let Some(source) = picture.map(Escaped) {
        let width = count * SIDE;
        writeln!(
            out,
            r#"  <image source="{source}" width="{width}" height="{SIDE}"/>"#
        )?;
    }
    for (id, tile @ (kind, _)) in TILES.into_iter().enumerate() {
        write!(out, r#"  <tile id="{id}" type="{kind}">"#)?;
        if picture.is_none() {
            write!(
                out,
                r#"<image source="" format="png" width="{SIDE}" height="{SIDE}"><data encoding="base64">{}</data></image>"#,
                BASE64_STANDARD.encode(tileset::picture(&[tile])?)
            )?;
        }
        writeln!(out, "</tile>")?;
    }
    Ok(writeln!(out, " </tileset>")?)
}

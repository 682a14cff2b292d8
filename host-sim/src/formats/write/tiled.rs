//! A map of tiles for the Tiled editor, as one TMX file that holds its own tileset.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::tiles::{Tile, TileMap};
use crate::formats::png;
use crate::picture::Escaped;
use crate::picture::theme::{self, Colour};

/// In pixels.
const SIDE: usize = 16;
/// Tiled numbers these from 1.
const TILESET: [(&str, Colour); 3] = [
    ("wall", theme::HEDGE),
    ("floor", theme::FLOOR),
    ("path", theme::PATH),
];

pub fn write(out: &mut dyn Write, map: &TileMap<'_>, title: Option<&str>) -> Result<()> {
    let (size, title) = (
        format!(r#"width="{}" height="{}""#, map.columns, map.rows),
        Escaped(title.unwrap_or("Maze")),
    );
    let (tile_size, count, next_id) = (
        format!(r#"tilewidth="{SIDE}" tileheight="{SIDE}""#),
        TILESET.len(),
        map.puzzle.ends().count() + 1,
    );
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="3" nextobjectid="{next_id}">
 <properties><property name="title" value="{title}"/></properties>
 <tileset firstgid="1" name="hedgerow" {tile_size} tilecount="{count}" columns="0">"#
    )?;
    for (id, (kind, colour)) in TILESET.into_iter().enumerate() {
        let mut picture = Vec::new();
        let pixel = (colour << 8 | 0xff).to_be_bytes();
        png::encode(
            &mut picture,
            SIDE as u32,
            SIDE as u32,
            &pixel.repeat(SIDE * SIDE),
        )?;
        writeln!(
            out,
            r#"  <tile id="{id}" type="{kind}">
   <image source="" format="png" width="{SIDE}" height="{SIDE}"><data encoding="base64">{}</data></image>
  </tile>"#,
            BASE64_STANDARD.encode(picture)
        )?;
    }
    writeln!(
        out,
        " </tileset>\n <layer id=\"1\" name=\"maze\" {size}>\n  <data encoding=\"csv\">"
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

//! Handing a file to the reader of its format.
//!
//! Magic bytes or a header decide outright. Only `--format` changes that.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use hedgerow_core::Packed;

use super::cell_walls::binary;
use super::lines::HEAD_BYTES;
use super::original::Layout;
use super::reading::{Question, Reading};
use super::{Lines, Text, garden, headless, json, matrix, moving_ai, packed};
use crate::feedback::Feedback;
use crate::puzzle::Ends;
use crate::{pixels, scan};

/// How files begin that hold no maze that can be read, and what they are.
const UNREADABLE: [(&[u8], &str); 6] = [
    (b"<svg", "an SVG picture"),
    (b"<!DOCTYPE html", "a web page"),
    (b"<?xml", "XML"),
    (b"%PDF", "a PDF"),
    (b"PK\x03\x04", "a workbook or an archive"),
    (b"\x93NUMPY", "a binary NumPy file"),
];

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Grid,
    Array,
    #[value(aliases = ["png", "jpeg", "jpg", "gif", "bmp", "webp"])]
    Picture,
    #[value(alias = "boxes")]
    Drawing,
    Underscores,
    Garden,
    Slashes,
    Matrix,
    Numbers,
    Binary,
    MovingAi,
    Json,
    Packed,
    HexDigits,
    Pyamaze,
}

/// The flags that settle what a file leaves open.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Options {
    /// The file's format [default: told by its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub format: Option<Format>,

    /// Which characters of a grid are walls; for a picture, `dark` or `light`
    #[arg(long, value_name = "CHARACTERS", allow_hyphen_values = true)]
    pub wall: Option<String>,

    /// The number of the first row and column [default: 1 in a matrix, else 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    pub origin: Option<u8>,

    /// The header of a matrix or garden gives columns before rows
    #[arg(long)]
    pub width_first: bool,
}

enum Content {
    Bytes(Format, Vec<u8>),
    /// Text that a header has named, from that line on. It is read as a stream.
    Headed(Format, Lines),
    Text(String),
}

/// A file that has been opened.
pub struct Source {
    name: String,
    content: Content,
    options: Options,
}

impl Source {
    pub fn new(name: &str, mut file: impl Read + 'static, options: &Options) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut read = |bytes: &mut Vec<u8>, most| {
            file.by_ref()
                .take(most)
                .read_to_end(bytes)
                .with_context(|| format!("cannot read {name}"))
        };
        read(&mut bytes, HEAD_BYTES)?;
        let content = match options.format.or_else(|| by_magic(&bytes)) {
            Some(Format::Binary) => Content::Bytes(Format::Binary, bytes),
            Some(format @ (Format::Packed | Format::Picture)) => {
                read(&mut bytes, packed::MOST_BYTES.max(pixels::MOST_BYTES))?;
                Content::Bytes(format, bytes)
            }
            named => {
                if let Some(kind) = unreadable(&bytes) {
                    bail!(
                        "{name} is {kind}, which Hedgerow does not read: save the maze as a picture, CSV or text, or generate the maze with --format json"
                    );
                }
                let mut lines = Lines::new(name, Cursor::new(bytes).chain(file));
                match by_header(Text::new(name, &lines.peek()?), named) {
                    Some((format, above)) => {
                        (0..above).try_for_each(|_| lines.next().map(drop))?;
                        Content::Headed(format, lines)
                    }
                    None => Content::Text(lines.into_string()?),
                }
            }
        };
        Ok(Self {
            name: name.into(),
            content,
            options: options.clone(),
        })
    }

    /// Reads the maze, and settles its ends. If it has a mask, that goes in `mask`.
    pub fn read<'mask>(
        self,
        ends: &Ends,
        question: Question,
        mask: &'mask mut Vec<u8>,
        feedback: &dyn Feedback,
    ) -> Result<Reading<'mask>> {
        let Self {
            name,
            content,
            options,
        } = self;
        let mut reading = match content {
            Content::Bytes(Format::Picture, file) => {
                let (wall, origin) = (options.wall.as_deref(), options.origin.unwrap_or(0));
                let (puzzle, layout) =
                    scan::read(file, wall, origin, ends, mask, feedback).context(name)?;
                Reading {
                    layout: Some(Layout::Pixels(layout)),
                    ..puzzle.into()
                }
            }
            Content::Bytes(Format::Packed, file) => packed::read(&file, mask).context(name)?.into(),
            Content::Bytes(_, file) => binary::read(&file).context(name)?.into(),
            Content::Headed(Format::Json, lines) => json::read(lines, mask)?.into(),
            Content::Headed(Format::Garden, lines) => {
                garden::read(lines, &options, feedback)?.into()
            }
            Content::Headed(_, lines) => moving_ai::read(lines)?.into(),
            Content::Text(body) => {
                let mut reading =
                    headless::read(Text::new(&name, &body), &options, question, mask)?;
                if let Some(Layout::Text(layout)) = &mut reading.layout
                    && layout.body.is_empty()
                {
                    layout.body = body;
                }
                reading
            }
        };
        let rival = reading
            .rival
            .iter_mut()
            .map(|rival| &mut rival.puzzle.coordinates);
        for coordinates in rival.chain([&mut reading.puzzle.coordinates]) {
            coordinates.origin = options.origin.unwrap_or(coordinates.origin);
        }
        reading.settle(ends, question, feedback)
    }

    /// A garden with a header is counted with only one row in memory.
    pub fn count_regions(self, feedback: &dyn Feedback) -> Result<u64> {
        if let Content::Headed(Format::Garden, lines) = self.content {
            return garden::count_regions(lines, &self.options, feedback);
        }
        let mut mask = Vec::new();
        let map = self
            .read(&Ends::default(), Question::Regions, &mut mask, feedback)?
            .puzzle
            .map;
        feedback.begin("flooding", None);
        Ok(map.count_regions()?.into())
    }
}

/// What a file is that begins so, if that is nothing that can be read.
pub(super) fn unreadable(head: &[u8]) -> Option<&'static str> {
    let found = UNREADABLE.iter().find(|(magic, _)| head.starts_with(magic));
    found.map(|&(_, kind)| kind)
}

fn by_magic(head: &[u8]) -> Option<Format> {
    if head.starts_with(&Packed::MAGIC) {
        return Some(Format::Packed);
    }
    if pixels::is_picture(head) {
        return Some(Format::Picture);
    }
    (head.iter().all(|&byte| byte < 16) && !head.trim_ascii().is_empty()).then_some(Format::Binary)
}

/// The format whose header `head` has, and the lines above that header.
fn by_header(head: Text<'_>, named: Option<Format>) -> Option<(Format, usize)> {
    let allows = |format| named.is_none_or(|named| named == format);
    let has = |member| head.body.contains(member);
    let is_ours = named.is_some() || has("\"passages\"") || has("\"at\"");
    let json = head.starting_at(|line| line.trim_start().starts_with('{'));
    let map = head.starting_at(moving_ai::is_header);
    let unless_named = |test: fn(Text<'_>) -> bool| move |&text: &_| named.is_some() || test(text);
    let map = map.filter(unless_named(moving_ai::begins));
    let garden = matrix::from_size(head).filter(unless_named(garden::follows_header));
    let headers = [
        (Format::Json, json.filter(|_| is_ours)),
        (Format::MovingAi, map),
        (Format::Garden, garden),
    ];
    let mut headers = headers.into_iter().filter(|&(format, _)| allows(format));
    let found = headers.find_map(|(format, text)| Some((format, text?.lines().next()?.number - 1)));
    found.or(named
        .filter(|named| matches!(named, Format::Json | Format::MovingAi))
        .map(|named| (named, 0)))
}

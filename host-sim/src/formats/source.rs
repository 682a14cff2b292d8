//! Handing a file to the reader of its format.
//!
//! Magic bytes or a header decide outright. Any other text is held whole, and goes to the first
//! reader whose shape it has. Only `--format` changes that.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use hedgerow_core::Packed;

use super::beside::Beside;
use super::cell_walls::{hex_digits, pyamaze};
use super::drawing::lines::{self, Drawing};
use super::drawing::underscores;
use super::lines::HEAD_BYTES;
use super::micromouse::{binary, numbers};
use super::original::Layout;
use super::reading::{Question, Reading};
use super::{Lines, Text, arrays, fields, garden, grid, json, matrix, moving_ai, packed, table};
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
                read(
                    &mut bytes,
                    if format == Format::Packed {
                        packed::MOST_BYTES
                    } else {
                        pixels::MOST_BYTES
                    },
                )?;
                Content::Bytes(format, bytes)
            }
            named => {
                if let Some((_, kind)) = UNREADABLE
                    .iter()
                    .find(|(magic, _)| bytes.starts_with(magic))
                {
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
                let (puzzle, layout) =
                    scan::read(file, &options, ends, mask, feedback).context(name)?;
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
                let mut reading = read_text(Text::new(&name, &body), &options, question, mask)?;
                if let Some(Layout::Text(layout)) = &mut reading.layout {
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
    let is_ours = named.is_some()
        || ["\"passages\"", "\"at\""]
            .iter()
            .any(|member| head.body.contains(member));
    let headers = [
        (
            Format::Json,
            head.starting_at(|line| line.trim_start().starts_with('{'))
                .filter(|_| is_ours),
        ),
        (
            Format::MovingAi,
            head.starting_at(moving_ai::is_header)
                .filter(|&text| named.is_some() || moving_ai::begins(text)),
        ),
        (
            Format::Garden,
            matrix::from_size(head).filter(|&text| named.is_some() || garden::follows_header(text)),
        ),
    ];
    let mut headers = headers.into_iter().filter(|&(format, _)| allows(format));
    let found = headers.find_map(|(format, text)| Some((format, text?.lines().next()?.number - 1)));
    found.or(named
        .filter(|named| matches!(named, Format::Json | Format::MovingAi))
        .map(|named| (named, 0)))
}

fn read_text<'mask>(
    text: Text<'_>,
    options: &Options,
    question: Question,
    mask: &'mask mut Vec<u8>,
) -> Result<Reading<'mask>> {
    let Some(first) = text.starting_at(|line| !fields::is_blank(line)) else {
        bail!("{} is empty", text.name);
    };
    // A format that is named need not be borne out first. Its reader then finds the fault.
    let allows = |formats: &[Format]| options.format.is_none_or(|named| formats.contains(&named));
    let begins = |format, found| {
        if options.format == Some(format) {
            Option::or(found, Some(first))
        } else {
            found.filter(|_| allows(&[]))
        }
    };
    let numeric = matrix::from_size(text);
    let borne_out =
        |test: fn(Text<'_>) -> bool| numeric.filter(|&text| options.format.is_some() || test(text));
    let origins = options
        .origin
        .as_ref()
        .map_or(&[0, 1][..], std::slice::from_ref);
    let refuse_walls = || {
        let is_a_line = |wall: char| "+-|_oO".contains(wall) || !wall.is_ascii();
        ensure!(
            options
                .wall
                .iter()
                .all(|walls| walls.chars().all(is_a_line)),
            "--wall is for a grid or a picture, and {} is neither; to read it as one, give --format grid",
            text.name
        );
        Ok(())
    };

    if let Some(text) = begins(
        Format::Pyamaze,
        text.starting_at(|line| pyamaze::headings(line).is_some()),
    ) {
        return Ok(pyamaze::read(text)?.into());
    }
    if let Some(text) = begins(
        Format::Numbers,
        text.starting_at(|line| numbers::headings(line).is_some())
            .or_else(|| borne_out(numbers::begins)),
    ) {
        return Ok(numbers::read(text)?.into());
    }
    if let Some(text) = begins(Format::HexDigits, hex_digits::find(text)) {
        return Ok(hex_digits::read(text)?.into());
    }
    if let Some(text) = begins(Format::Matrix, borne_out(matrix::begins)) {
        return Ok(matrix::read(text, options)?.into());
    }
    let array = arrays::find(text)
        .filter(|_| allows(&[Format::Array, Format::Grid, Format::Garden, Format::Slashes]));
    let read_array = |array: arrays::Array<'_>| {
        let beside = Beside::read(array.surroundings(text));
        let origins = if array.is_matlab {
            origins
        } else {
            &origins[..1]
        };
        match array.into_table(text)? {
            table if garden::is_bare(&table) => Ok(garden::from_table(&table, table.width)?.into()),
            table => grid::read(&table, &beside, origins, options),
        }
    };
    let array = match array {
        Some(array) if array.is_wide() || options.format == Some(Format::Array) => {
            return read_array(array);
        }
        narrow => narrow,
    };
    if let Some(text) =
        garden::find_bare(text).filter(|_| allows(&[Format::Garden, Format::Slashes]))
    {
        return garden::read_bare(text);
    }
    let with_beside = |mut reading: Reading<'mask>, table: &table::Table<'_>| {
        refuse_walls()?;
        let [top, bottom] = [0, table.rows.len() - 1].map(|y| table.rows[y].line);
        let beside = Beside::read(
            text.lines()
                .filter(|line| !(top..=bottom).contains(&line.number)),
        );
        beside.apply(&mut reading.puzzle, origins, text)?;
        anyhow::Ok(reading)
    };
    if let Some(top) = text
        .starting_at(lines::is_top)
        .filter(|_| allows(&[Format::Drawing]))
        && let Some(drawing) = Drawing::find(top)?
    {
        return with_beside(
            drawing.read(question == Question::Contest, mask)?,
            drawing.table(),
        );
    }
    if allows(&[Format::Underscores])
        && let Some(table) = underscores::find(text)?
    {
        return with_beside(underscores::read(&table)?.into(), &table);
    }
    let table = if allows(&[Format::Grid]) {
        table::find(text)?
    } else {
        None
    };
    match (table, array) {
        (table, Some(array)) if table.as_ref().is_none_or(|table| table.rows.iter().any(|row| row.cells.contains(['[', '{']) || table.form != table::Form::Verbatim)) => read_array(array),
        (Some(table), _) => grid::read(&table, &Beside::read(table.surroundings()), origins, options),
        _ => Err(text.error_on(
            first.lines().next().map_or(1, |line| line.number),
            match options.format {
                Some(_) => "the format that --format names does not begin here, or below",
                None => "this is no maze format that Hedgerow reads: expected a grid of characters or of 0 and 1, \
                         a drawing, a picture, a garden, a micromouse maze, or the JSON or packed output of `generate`",
            },
        )),
    }
}

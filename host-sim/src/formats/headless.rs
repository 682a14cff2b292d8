//! Text with no header. It goes to the first reader whose shape it has, the strictest first.

use anyhow::{Result, bail, ensure};

use super::arrays::{self, Array};
use super::beside::Beside;
use super::cell_walls::list::{self, NUMBERS, PYAMAZE};
use super::cell_walls::{hex_digits, sides};
use super::drawing::lines::{self, Drawing};
use super::drawing::underscores;
use super::original::Layout;
use super::table::{self, Form, Table};
use super::{Format, Options, Question, Reading, Text, garden, grid, matrix, wrapping};
use crate::fields;
use crate::puzzle::Puzzle;

const NO_FORMAT: &str = "this is no maze format that Hedgerow reads: expected a grid of \
    characters or of 0 and 1, a drawing, a picture, a garden, a micromouse maze, or the JSON or \
    packed output of `generate`";

pub fn read<'mask>(
    text: Text<'_>,
    options: &Options,
    question: Question,
    mask: &'mask mut Vec<u8>,
) -> Result<Reading<'mask>> {
    let Some(first) = text.starting_at(|line| !fields::is_blank(line)) else {
        bail!("{} is empty", text.name);
    };
    if let Some(puzzle) = read_numbers(first, options) {
        return Ok(puzzle?.into());
    }
    let allows = |formats: &[Format]| options.format.is_none_or(|named| formats.contains(&named));
    let is_garden = allows(&[Format::Garden, Format::Slashes]);
    let mut array =
        arrays::find(text).filter(|_| is_garden || allows(&[Format::Array, Format::Grid]));
    let is_named = options.format == Some(Format::Array);
    let unwrapped = match array.take_if(|array| is_named || array.is_wide()) {
        Some(array) => match array.as_drawing().filter(|_| !is_named) {
            None => return read_array(array, text, options),
            drawing => drawing,
        },
        None => match garden::find_bare(text).filter(|_| is_garden) {
            Some(text) => return garden::read_bare(text),
            None => wrapping::unwrapped(text.body),
        },
    };
    let Some(body) = unwrapped else {
        return read_rows(text, array, options, question, mask);
    };
    let plain = Text::new(text.name, &body);
    if let Some(puzzle) = options
        .format
        .is_none()
        .then(|| sides::read(plain))
        .flatten()
    {
        return Ok(puzzle?.into());
    }
    let mut reading = read_rows(plain, None, options, question, mask)?;
    if let Some(Layout::Text(layout)) = &mut reading.layout {
        layout.body = body;
    }
    Ok(reading)
}

/// Reads a drawing or a grid, or else a narrow `array`.
fn read_rows<'mask>(
    text: Text<'_>,
    array: Option<Array<'_>>,
    options: &Options,
    question: Question,
    mask: &'mask mut Vec<u8>,
) -> Result<Reading<'mask>> {
    let allows = |format| options.format.is_none_or(|named| named == format);
    if let Some(top) = text.starting_at(lines::is_top)
        && allows(Format::Drawing)
        && let Some(drawing) = Drawing::find(top)?
    {
        let reading = drawing.read(question == Question::Contest, mask)?;
        return with_beside(reading, drawing.table(), text, options);
    }
    if allows(Format::Underscores)
        && let Some(table) = underscores::find(text)?
    {
        return with_beside(underscores::read(&table)?.into(), &table, text, options);
    }
    let table = allows(Format::Grid).then(|| table::find(text));
    // A narrow array could be a list of places beside a grid.
    let is_plain = |table: &Table<'_>| {
        table.form == Form::Verbatim && !table.rows.iter().any(|row| row.cells.contains(['[', '{']))
    };
    match (table.transpose()?.flatten(), array) {
        (table, Some(array)) if !table.as_ref().is_some_and(is_plain) => {
            read_array(array, text, options)
        }
        (Some(table), _) => {
            let beside = Beside::read(table.surroundings());
            grid::read(&table, &beside, origins(options), options)
        }
        _ => {
            let named = "the format that --format names does not begin here, or below";
            let first = text.lines().find(|line| !fields::is_blank(line.text));
            let line = first.map_or(1, |line| line.number);
            Err(text.error_on(line, options.format.map_or(NO_FORMAT, |_| named)))
        }
    }
}

/// Reads a format in which numbers give more than tiles, if `text` is in one.
fn read_numbers(text: Text<'_>, options: &Options) -> Option<Result<Puzzle<'static>>> {
    // A format that is named need not be borne out first. Its reader then finds the fault.
    let begins = |format, found: Option<_>| match options.format {
        Some(named) => (named == format).then(|| found.unwrap_or(text)),
        None => found,
    };
    let numeric = |test: fn(Text<'_>) -> bool| {
        matrix::from_size(text).filter(|&text| options.format.is_some() || test(text))
    };
    let headed =
        |dialect: &list::Dialect| text.starting_at(|line| dialect.headings(line).is_some());
    if let Some(text) = begins(Format::Pyamaze, headed(&PYAMAZE)) {
        return Some(PYAMAZE.read(text));
    }
    let numbers = headed(&NUMBERS).or_else(|| numeric(list::are_numbers));
    if let Some(text) = begins(Format::Numbers, numbers) {
        return Some(NUMBERS.read(text));
    }
    if let Some(text) = begins(Format::HexDigits, hex_digits::find(text)) {
        return Some(hex_digits::read(text));
    }
    if let Some(text) = begins(Format::Matrix, numeric(matrix::begins)) {
        return Some(matrix::read(text, options));
    }
    options.format.is_none().then(|| sides::read(text))?
}

/// The numbers that ends written beside a maze may count from.
fn origins(options: &Options) -> &[u8] {
    (options.origin.as_ref()).map_or(&[0, 1], std::slice::from_ref)
}

fn read_array(array: Array<'_>, text: Text<'_>, options: &Options) -> Result<Reading<'static>> {
    let (beside, origins) = (Beside::read(array.surroundings(text)), origins(options));
    let origins = if array.is_matlab {
        origins
    } else {
        &origins[..1]
    };
    match array.into_table(text)? {
        table if garden::is_bare(&table) => Ok(garden::from_table(&table, table.width)?.into()),
        table => grid::read(&table, &beside, origins, options),
    }
}

/// A drawing with any ends that `text` gives round it.
fn with_beside<'mask>(
    mut drawing: Reading<'mask>,
    table: &Table<'_>,
    text: Text<'_>,
    options: &Options,
) -> Result<Reading<'mask>> {
    let is_a_line = |wall: char| "+-|_oO".contains(wall) || !wall.is_ascii();
    ensure!(
        options
            .wall
            .iter()
            .all(|walls| walls.chars().all(is_a_line)),
        "--wall is for a grid or a picture, and {} is neither; to read it as one, give --format grid",
        text.name
    );
    let drawn = table.rows[0].line..=table.rows[table.rows.len() - 1].line;
    let beside = Beside::read(text.lines().filter(|line| !drawn.contains(&line.number)));
    beside.apply(&mut drawing.puzzle, origins(options), text)?;
    Ok(drawing)
}

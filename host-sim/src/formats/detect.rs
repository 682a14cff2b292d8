//! Telling formats apart by their first lines.

use std::io::Cursor;

use anyhow::{Result, bail};
use hedgerow_core::Packed;

use super::{Format, Lines, fields, micromouse, moving_ai};

/// How the pictures that `generate` writes begin.
const PICTURES: [&[u8]; 3] = [b"\x89PNG", b"<svg", b"<!DOCTYPE html"];

/// The format of the file that begins with `head`, and how many lines come before its header.
pub fn sniff(name: &str, head: &[u8], named: Option<Format>) -> Result<(Format, usize)> {
    if let Some(format) = named.map_or_else(
        || binary_format(head),
        |named| Some(named).filter(is_binary),
    ) {
        return Ok((format, 0));
    }
    if PICTURES.iter().any(|magic| head.starts_with(magic)) {
        bail!(
            "{name} is a picture, which cannot be read back: generate the maze with --format json"
        );
    }
    let mut lines = Lines::new(name, Cursor::new(head.to_vec()));
    let mut unknown = None;
    while let Some(line) = lines.next()? {
        let (text, above) = (line.text.trim(), line.number - 1);
        let size = fields::labelled(text)
            .filter(|(label, numbers)| label == "size" && is_numeric(numbers));
        let format = if text.starts_with('{') {
            Format::Json
        } else if moving_ai::is_header(text) {
            Format::MovingAi
        } else if micromouse::drawing::is_border(text) {
            Format::Drawing
        } else if micromouse::numbers::Columns::named_in(text).is_some() {
            Format::Numbers
        } else if is_numeric(text) || size.is_some() {
            let numbers = size.map_or(text, |(_, numbers)| numbers);
            let header: Vec<String> = fields::split_size(numbers)
                .take(8)
                .map(String::from)
                .collect();
            let (format, above) = numeric_format(&header, above, &mut lines)?;
            return Ok((named.unwrap_or(format), above));
        } else {
            if !text.is_empty() && unknown.is_none() {
                unknown = Some(line.error(
                    "this is no maze format that Hedgerow reads: expected a garden, a mouse matrix, \
                     a micromouse maze, a Moving AI grid, or the JSON or packed output of `generate`",
                ));
            }
            continue;
        };
        return Ok((named.unwrap_or(format), above));
    }
    match (unknown, named) {
        (None, _) => bail!("{name} is empty"),
        (Some(_), Some(format)) => Ok((format, 0)),
        (Some(error), None) => Err(error),
    }
}

fn is_binary(format: &Format) -> bool {
    matches!(format, Format::Binary | Format::Packed)
}

fn binary_format(head: &[u8]) -> Option<Format> {
    if head.starts_with(&Packed::MAGIC) {
        return Some(Format::Packed);
    }
    (head.iter().all(|&byte| byte < 16) && !head.trim_ascii().is_empty()).then_some(Format::Binary)
}

/// Whether a line is meant as numbers, even if one of them is mistyped.
fn is_numeric(text: &str) -> bool {
    let first = fields::split(text).next().unwrap_or_default();
    let is_date = first.matches(['-', '/', '.']).count() > 1;
    first
        .trim_start_matches(['-', '+'])
        .starts_with(|c: char| c.is_ascii_digit())
        && !is_date
        && !fields::has_word(fields::uncommented(text))
}

/// The format whose first numbers are `header`, and the lines above the place where it begins.
fn numeric_format(header: &[String], above: usize, rest: &mut Lines) -> Result<(Format, usize)> {
    let is_flag = |field: &String| fields::whole(field).is_ok_and(|flag| flag <= 1);
    if let [x, _, walls @ ..] = header
        && ((walls.len() == 4 && walls.iter().all(is_flag))
            || (x == "0" && (3..=5).contains(&walls.len())))
    {
        return Ok((Format::Numbers, above));
    }
    let mut could_be_garden = header.len() == 2;
    while let Some(line) = rest.next()? {
        let Some(first) = fields::split(line.text).next() else {
            continue;
        };
        if micromouse::drawing::is_border(line.text.trim()) {
            // The numbers were a title, such as "16 x 16".
            return Ok((Format::Drawing, line.number - 1));
        }
        let has_hedges = fields::uncommented(line.text).contains(['/', '\\']);
        could_be_garden &= has_hedges || !(is_numeric(first) || fields::has_word(first));
        break;
    }
    Ok((
        if could_be_garden {
            Format::Garden
        } else {
            Format::Matrix
        },
        above,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_are_told_by_content() {
        for (file, format, above) in [
            ("2 2\n//\n\\/\n", Format::Garden, 0),
            ("2 2\n", Format::Garden, 0),
            ("2 2\n// start, goal\n1 1 2 2\n", Format::Matrix, 0),
            ("2024 finals\n2024-03-01\n\n3\n", Format::Matrix, 3),
            ("X,Y,N,E,S,W\n0,0,1,1,1,1\n", Format::Numbers, 0),
            ("2 3 1 1 2 3\n", Format::Matrix, 0),
            ("old maze\no---o\n", Format::Drawing, 1),
            ("16 x 16\n\n+--+\n", Format::Drawing, 2),
            ("2 2\nstart: 1 1\n", Format::Matrix, 0),
            ("Type Octile\n", Format::MovingAi, 0),
            ("\n {", Format::Json, 1),
            ("\x0e\x0a\x09", Format::Binary, 0),
        ] {
            assert_eq!(
                sniff("maze", file.as_bytes(), None).unwrap(),
                (format, above),
                "{file:?}"
            );
        }
    }

    #[test]
    fn a_named_format_settles_an_ambiguous_file() {
        let file = b"Tiny\n1 2 1 1 1 1\n00\n";
        assert_eq!(sniff("maze", file, None).unwrap(), (Format::Numbers, 1));
        assert_eq!(
            sniff("maze", file, Some(Format::Matrix)).unwrap(),
            (Format::Matrix, 1)
        );
    }
}

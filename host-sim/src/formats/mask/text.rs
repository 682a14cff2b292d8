//! Masks drawn in characters.

use anyhow::{Error, Result};

use super::Mask;
use crate::fields;
use crate::formats::sheet::{self, Sheet};
use crate::formats::{Lines, table};
use crate::limits;

const INKS: [char; 8] = ['X', '#', '@', '*', 'O', '█', '■', '+'];
const ALLOWED: &str = ". for a cell, and X, # or a space for none";

/// Dots are cells. In a drawing without dots, its one kind of ink is.
pub fn read(mut lines: Lines) -> Result<Mask> {
    let (mut rows, mut width, mut first_line) = (Vec::<Vec<u8>>::new(), 0, None);
    let (mut has_dots, mut ink, mut second_ink) = (false, None, None);
    let mut narrowest_tabbed: Option<(usize, Error)> = None;
    let (mut sheet, mut given) = (Sheet::default(), 0);
    while let Some(line) = lines.next()? {
        let cells = sheet.row(line.text);
        let text = cells.as_deref().unwrap_or(line.text).trim_end();
        if first_line.is_none() && (text.is_empty() || fields::has_word(line.text)) {
            continue;
        }
        first_line.get_or_insert(line.number);
        if let Some(cells) = cells.as_ref().filter(|_| sheet::has_inner_tab(line.text)) {
            let span = cells.chars().count();
            if narrowest_tabbed
                .as_ref()
                .is_none_or(|(least, _)| span < *least)
            {
                narrowest_tabbed = Some((span, line.error("a tab's width is unclear: use spaces")));
            }
        }
        let mut row = Vec::new();
        for (at, mark) in text.char_indices() {
            row.push(match mark.to_ascii_uppercase() {
                ' ' | '\u{a0}' => b' ',
                '.' => b'.',
                mark if INKS.contains(&mark) => {
                    if *ink.get_or_insert(mark) != mark && second_ink.is_none() {
                        let question = "which mark is a cell? Draw the cells as dots";
                        second_ink = Some(line.error_at(&text[at..], question));
                    }
                    b'#'
                }
                _ => return Err(line.stray(&text[at..], ALLOWED)),
            });
        }
        (has_dots, width) = (has_dots || row.contains(&b'.'), width.max(row.len()));
        given += row.len() + 1;
        rows.push(row);
        limits::square(width.max(1) as u64, rows.len() as u64)
            .map_err(|error| line.error(error))?;
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    if rows.is_empty() {
        return Err(lines.error("the mask has no drawing"));
    }
    table::check_padding(width * rows.len(), given).map_err(|error| lines.error(error))?;
    let unclear_tab = narrowest_tabbed.and_then(|(span, error)| (span < width).then_some(error));
    if let Some(error) = unclear_tab.or(second_ink.filter(|_| !has_dots)) {
        return Err(error);
    }
    let cell = if has_dots { b'.' } else { b'#' };
    let kept = rows
        .iter()
        .flat_map(|row| (0..width).map(move |x| row.get(x) == Some(&cell)));
    Ok(Mask {
        frame: limits::square(width as u64, rows.len() as u64)?,
        kept: kept.collect(),
        origin: [0; 2],
        first_line,
    })
}

//! Rows of a drawing in characters, as a spreadsheet saves them.

use super::fields;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The characters of a row that has one in each cell, or all of them in its first. An empty cell
/// is a space. `None` if `text` is no such row.
pub fn row(text: &str) -> Option<String> {
    let cells = text.split(SEPARATORS).map(|cell| cell.trim_matches('"'));
    let mut rest = cells.clone();
    let first = rest.next()?;
    if first.len() == text.len() {
        return None;
    }
    if (symbol(first).is_none() || first.contains(' ')) && rest.all(|cell| cell.trim().is_empty()) {
        return Some(first.into());
    }
    cells.map(symbol).collect()
}

/// The one character that a cell stands for: `1` for `1.0`, `TRUE` or `255`, and a space if it is empty.
pub fn symbol(cell: &str) -> Option<char> {
    let cell = cell.trim();
    let is_number = cell.starts_with(|c: char| c.is_ascii_digit());
    match if is_number {
        fields::without_decimals(cell)
    } else {
        cell
    } {
        "true" | "True" | "TRUE" | "255" => Some('1'),
        "false" | "False" | "FALSE" => Some('0'),
        short => {
            let mut symbols = short.chars();
            Some(symbols.next().unwrap_or(' ')).filter(|_| symbols.next().is_none())
        }
    }
}

/// Such a tab may stand for a run of spaces, so it parts cells only in a row of the full width.
pub fn has_inner_tab(text: &str) -> bool {
    text.trim_end().contains('\t')
}

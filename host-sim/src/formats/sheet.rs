//! Rows of a drawing in characters, as a spreadsheet saves them.

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The characters of a row that has one in each cell, or all of them in its first. An empty cell
/// is a space. `None` if `text` is no such row.
pub fn row(text: &str) -> Option<String> {
    let cells = text.split(SEPARATORS).map(|cell| cell.trim_matches('"'));
    let mut rest = cells.clone();
    let first = rest.next()?;
    if first.len() == text.len() {
        return None;
    }
    if first.chars().nth(1).is_some() && rest.all(|cell| cell.trim().is_empty()) {
        return Some(first.into());
    }
    let mark = |cell: &str| {
        let mut marks = cell.trim().chars();
        Some(marks.next().unwrap_or(' ')).filter(|_| marks.next().is_none())
    };
    cells.map(mark).collect()
}

/// Such a tab may stand for a run of spaces, so it parts cells only in a row of the full width.
pub fn has_inner_tab(text: &str) -> bool {
    text.trim_end().contains('\t')
}

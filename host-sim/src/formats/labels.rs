//! Words and arrows that stand beside a gap in a maze's wall.

use std::borrow::Cow;

use crate::fields;

pub const LABELS: [(&str, char); 7] = [
    ("start", 'S'),
    ("entrance", 'S'),
    ("entry", 'S'),
    ("finish", 'G'),
    ("exit", 'G'),
    ("goal", 'G'),
    ("end", 'G'),
];
const ARROWS: [char; 5] = [' ', '-', '=', '<', '>'];

/// A row with a mark in the place of a label such as `Start ->`. Any other line stays as it is.
pub fn as_marks(text: &str) -> Cow<'_, str> {
    let is_wall = |symbol: char| symbol == '|' || super::symbols::SOLIDS.contains(symbol);
    let (Some(first), Some((last, wall))) =
        (text.find(is_wall), text.rmatch_indices(is_wall).next())
    else {
        return text.into();
    };
    let (left, walls, right) = (
        &text[..first],
        &text[first..last + wall.len()],
        &text[last + wall.len()..],
    );
    // The mark takes the place of the label's character that is nearest to the maze.
    let marked = |side: &str, nearest: Option<usize>| {
        let word = side.trim_matches(ARROWS);
        let mark = match LABELS
            .iter()
            .find(|(label, _)| word.eq_ignore_ascii_case(label))
        {
            Some(&(_, mark)) => mark,
            None if word.is_empty() && (side.contains("->") || side.contains("<-")) => ' ',
            None => return None,
        };
        Some(format!(
            "{:1$}{mark:2$}",
            "",
            nearest?,
            side.len() - nearest?
        ))
    };
    let is_ink = |symbol| symbol != ' ';
    match [
        marked(left, left.rfind(is_ink)),
        marked(right, right.find(is_ink)),
    ] {
        [None, None] => text.into(),
        // `# Start` is a title.
        _ if (walls == "#" && !text.contains(['<', '>'])) || fields::has_word(walls) => text.into(),
        [before, after] => [
            before.as_deref().unwrap_or(left),
            walls,
            after.as_deref().unwrap_or(right),
        ]
        .concat()
        .into(),
    }
}

//! Numbers on a line, however people and spreadsheets separate them.

use anyhow::{Context, Result, bail};

/// `text` up to any `//` or `#` comment.
pub fn uncommented(text: &str) -> &str {
    let text = text.split_once("//").map_or(text, |(before, _)| before);
    text.split_once('#').map_or(text, |(before, _)| before)
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '|' | '"' | '\'' | '(' | ')' | '[' | ']' | '{' | '}' | '，' | '\u{200b}'
        )
}

/// The fields of a line, without its comment.
pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    uncommented(text)
        .split(is_separator)
        .filter(|field| !field.is_empty())
}

/// The fields of a line that may give a size as `3x4`.
pub fn split_size(text: &str) -> impl Iterator<Item = &str> + Clone {
    split(text)
        .flat_map(|field| field.split(['x', 'X', '×', '*']))
        .filter(|field| !field.is_empty())
}

/// A whole number without the `.0` or `.00e+00` that spreadsheets and NumPy add.
pub fn without_decimals(field: &str) -> &str {
    if field.len() == 1 {
        return field;
    }
    let field = field
        .strip_suffix("e+00")
        .or(field.strip_suffix("E+00"))
        .unwrap_or(field);
    field
        .trim_end_matches('0')
        .strip_suffix('.')
        .filter(|whole| !whole.is_empty())
        .unwrap_or(field)
}

pub fn whole(field: &str) -> Result<u64> {
    let digits = without_decimals(field);
    match digits.parse() {
        Ok(number) => Ok(number),
        Err(_) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            bail!("the number is too large")
        }
        Err(_) => {
            let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..1e15).contains(number);
            let number = field
                .parse()
                .ok()
                .filter(is_exact)
                .map(|number: f64| number as u64);
            number.with_context(|| {
                format!(
                    "expected a whole number, 0 or more, not {:?}",
                    field.chars().take(20).collect::<String>()
                )
            })
        }
    }
}

/// Two whole numbers, as in `3,4` or `[3, 4]`.
pub fn pair(text: &str) -> Result<[u64; 2]> {
    match split(text)
        .map(whole)
        .collect::<Result<Vec<_>>>()
        .as_deref()
    {
        Ok(&[a, b]) => Ok([a, b]),
        _ => bail!("expected two whole numbers, 0 or more, such as 3,4"),
    }
}

/// Whether a line is meant as numbers, even if one of them is mistyped.
pub fn is_numeric(text: &str) -> bool {
    let first = split(text).next().unwrap_or_default();
    let is_date = first.matches(['-', '/', '.']).count() > 1;
    first
        .trim_start_matches(['-', '+'])
        .starts_with(|c: char| c.is_ascii_digit())
        && !is_date
        && !has_word(uncommented(text))
}

/// Whether a line holds nothing, or only a spreadsheet's empty cells.
pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';'))
}

/// A line such as `Start: 1 3`, as its first word in lower case and its text from the first digit.
pub fn labelled(text: &str) -> Option<(String, &str)> {
    let text = uncommented(text);
    let (label, numbers) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let word = label
        .split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty())?;
    has_word(word).then(|| (word.to_lowercase(), numbers))
}

/// Whether `text` has a word in it, as a title does and a row of a maze does not.
pub fn has_word(text: &str) -> bool {
    let is_letter =
        |c: char| (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER) && !"xXoOSG".contains(c);
    text.chars()
        .zip(text.chars().skip(1))
        .any(|(a, b)| is_letter(a) && is_letter(b))
}

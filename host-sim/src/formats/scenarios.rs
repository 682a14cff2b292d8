//! The problems of a Moving AI `.scen` file.

use anyhow::Result;
use hedgerow_core::{Cell, Graph, Square};

use super::{Line, Lines};
use crate::fields;

const FIELDS: &str =
    "a bucket, the map's name, its width and height, the start's x and y, and the goal's";

/// The start and the goal of each problem, on a map of the size of `frame`.
pub fn read(mut lines: Lines, frame: Square) -> Result<Vec<[Cell; 2]>> {
    let mut problems = Vec::new();
    while let Some(line) = lines.next()? {
        // A map's name may hold the marks that begin a comment.
        let words = line.text.split(fields::is_separator);
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let numbers = words.iter().filter(|word| is_number(word)).count();
        let is_heading = words.first().is_none_or(|word| {
            word.starts_with(['#', '/']) || word.eq_ignore_ascii_case("version") && words.len() < 4
        });
        if !is_heading && (numbers > 3 || !problems.is_empty()) {
            problems.push(problem(&line, &words, frame)?);
        }
    }
    if problems.is_empty() {
        return Err(lines.error(format_args!("no line is a problem: {FIELDS}")));
    }
    Ok(problems)
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn problem(line: &Line<'_>, words: &[&str], frame: Square) -> Result<[Cell; 2]> {
    let (columns, rows) = (frame.columns(), frame.rows());
    // A name may be empty, or have spaces and numbers in it, so the map's size shows where it ends.
    let size = [columns, rows].map(|side| Ok(f64::from(side)));
    let is_size = |&at: &usize| [words[at].parse(), words[at + 1].parse()] == size;
    let before_sizes = words.len().saturating_sub(6);
    let size_at = (1..before_sizes).rfind(is_size);
    let name_end = words[..before_sizes]
        .iter()
        .rposition(|word| !is_number(word));
    let first = size_at.unwrap_or(name_end.unwrap_or(1) + 1);
    let numbers = words.get(first..).unwrap_or_default();
    let Some(&[width, height, ref ends @ ..]) = numbers.first_chunk::<6>() else {
        return Err(line.error(format_args!("expected {FIELDS}")));
    };
    if [line.whole(width)?, line.whole(height)?] != [columns, rows].map(u64::from) {
        let message =
            format!("this is for a map of {width} by {height}, and the map is {columns} by {rows}");
        return Err(line.error_at(width, message));
    }
    let place = |nth: usize, length: u16| match u16::try_from(line.whole(ends[nth])?) {
        Ok(place) if place < length => Ok(place),
        _ => Err(line.error_at(
            ends[nth],
            format_args!("this is outside the map, where the last is {}", length - 1),
        )),
    };
    Ok([
        Cell::new(place(0, columns)?, place(1, rows)?),
        Cell::new(place(2, columns)?, place(3, rows)?),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems(text: &'static str) -> Result<Vec<[Cell; 2]>> {
        read(Lines::new("a.scen", text.as_bytes()), Square::of::<9, 7>())
    }

    #[test]
    fn untidy_files_read_as_tidy_ones() {
        for text in [
            "version 1\n0\tmaps/a.map\t9\t7\t1\t2\t8\t6\t8.65685425\n",
            "\u{feff}My 2 tests\r\nVERSION 1.0\r\n\r\n# first\r\n0 my 2 #1.map 9 7 1 2 8 6 8.65\r\n",
            "version,1,,,\nbucket,map,width,height,sx,sy,gx,gy,length\n0,\"a.map\",9,7,1,2,8,6,8.65\n,,,,\n",
            "0;a.map;9;7;1;2;8;6;8,65",
            "0\t\t9\t7\t1\t2\t8\t6\t8.65",
            "0 level 9 9 7 1 2 8 6 8.65",
            "0 12 9 7 1.0 2.0 8.0 6.0",
        ] {
            assert_eq!(
                problems(text).unwrap(),
                [[Cell::new(1, 2), Cell::new(8, 6)]],
                "{text}"
            );
        }
    }

    #[test]
    fn faults_name_their_line() {
        for (text, cause) in [
            ("version 1\n", "no line is a problem"),
            (
                "version 1\n0 a.map 9 7 1 2 8\n",
                "line 2: expected a bucket",
            ),
            (
                "0 a.map 9 7 1 2 8 6 1\n0 a.map 9\n",
                "line 2: expected a bucket",
            ),
            (
                "0 a.map 7 9 1 2 3 4 1\n",
                "line 1, column 9: this is for a map of 7 by 9",
            ),
            (
                "0 a.map 9 7 1 2 3 7 1\n",
                "line 1, column 19: this is outside the map",
            ),
            (
                "0 a.map 9 7 1 -2 3 4 1\n",
                "line 1, column 15: expected a whole number",
            ),
            (
                "0 a.map 9 7 1 2 3o 4 1\n",
                "line 1, column 17: expected a whole number",
            ),
        ] {
            let error = format!("{:#}", problems(text).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}

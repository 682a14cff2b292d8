//! Helpers for the readers' tests.

use std::io::Cursor;

use super::{Format, Options, Question, Source};
use crate::feedback::Silent;
use crate::puzzle::{Ends, Fallback};

/// Everything that was read from `file`, so that two files can be compared.
pub fn contents(file: impl Into<Vec<u8>>) -> anyhow::Result<String> {
    contents_with(file, &Options::default())
}

pub fn contents_with(file: impl Into<Vec<u8>>, options: &Options) -> anyhow::Result<String> {
    let mut mask = Vec::new();
    let source = Source::new("maze", Cursor::new(file.into()), options)?;
    let mut puzzle = source
        .read(&Ends::default(), Question::Path, &mut mask, &Silent)?
        .puzzle;
    puzzle
        .openings
        .sort_by_key(|opening| (opening.cell, opening.side));
    if let Fallback::Unclear(fault) = std::mem::replace(&mut puzzle.fallback, Fallback::None) {
        anyhow::bail!(fault);
    }
    Ok(format!("{puzzle:?}"))
}

fn outcome(file: &str, format: Option<Format>) -> String {
    contents_with(
        file,
        &Options {
            format,
            ..Options::default()
        },
    )
    .unwrap_or_else(|error| format!("refused: {error:#}"))
}

#[track_caller]
fn assert_none(wrong: impl Iterator<Item = String>) {
    let report: Vec<String> = wrong.collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[track_caller]
pub fn assert_alike(clean: &str, variants: &[&str]) {
    let due = contents(clean).unwrap();
    let wrong = variants
        .iter()
        .map(|file| (file, outcome(file, None)))
        .filter(|(_, got)| *got != due);
    assert_none(wrong.map(|(file, got)| format!("{file:?}\n  gave {got}\n  due  {due}")));
}

/// Checks that each file is refused with a message that holds the text beside it.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    assert_refused_as(None, cases);
}

#[track_caller]
pub fn assert_refused_as(format: Option<Format>, cases: &[(&str, &str)]) {
    let all = cases
        .iter()
        .map(|(file, due)| (file, due, outcome(file, format)));
    let wrong = all.filter(|(_, due, got)| !(got.starts_with("refused") && got.contains(**due)));
    assert_none(wrong.map(|(file, due, got)| format!("{file:?}\n  gave {got}\n  due  {due}")));
}

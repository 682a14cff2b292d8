//! Helpers for the readers' tests.

use std::io::Cursor;

use hedgerow_core::Graph;

use super::{Options, Source};
use crate::feedback::Silent;
use crate::puzzle::{Ends, Fallback};

/// Everything that was read from `file`, so that two files can be compared.
pub fn contents(file: impl Into<Vec<u8>>) -> anyhow::Result<String> {
    let mut mask = Vec::new();
    let source = Source::new("maze", Cursor::new(file.into()), &Options::default())?;
    let mut puzzle = source.read(&mut mask, &Silent)?;
    puzzle.settle_ends(&Ends::default(), &Silent)?;
    puzzle.fallback = Fallback::None;
    assert!(puzzle.map.columns() > 0);
    Ok(format!("{puzzle:?}"))
}

#[track_caller]
pub fn assert_alike(clean: &str, variants: &[&str]) {
    let expected = contents(clean).unwrap();
    for variant in variants {
        assert_eq!(
            contents(*variant).map_err(|error| format!("{error:#}")),
            Ok(expected.clone()),
            "{variant:?}"
        );
    }
}

/// Checks that each file is refused with a message that holds the text beside it.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (file, expected) in cases {
        let message = format!("{:#}", contents(*file).expect_err(file));
        assert!(message.contains(expected), "{file:?} gave: {message}");
    }
}

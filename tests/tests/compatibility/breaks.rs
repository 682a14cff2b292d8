//! What CHANGELOG.md says was broken on purpose, set against what did break.

use std::collections::BTreeSet;
use std::fs;
use std::process::Output;

use test_support::repository;

use crate::release;

/// Nothing, or what went wrong.
pub type Outcome = Result<(), String>;

pub fn outcome_of(output: &Output) -> Outcome {
    if output.status.success() {
        return Ok(());
    }
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    Err(format!("{}\n{stdout}{stderr}", output.status))
}

/// Passes if the `cases` that fail are just those that the changelog lists for this `kind` of check.
pub fn judge(kind: &str, cases: impl IntoIterator<Item = (String, Outcome)>) {
    let changelog = fs::read_to_string(repository().join("CHANGELOG.md")).unwrap();
    let opening = format!("<!-- breaks {} {kind} ", release::COMMIT);
    let mut listed = listed(&changelog, &opening);
    let (mut faults, mut count) = (String::new(), 0);
    for (place, outcome) in cases {
        count += 1;
        if let Err(fault) = outcome
            && !listed.remove(place.as_str())
        {
            faults += &format!(
                "{place}: {fault}\nIf this is meant, put `{opening}{place} -->` under its entry in CHANGELOG.md.\n\n"
            );
        }
    }
    for place in listed {
        faults += &format!("CHANGELOG.md lists {place}, which is not broken.\n");
    }
    assert!(count > 0 && faults.is_empty(), "{faults}");
    println!("{kind}: {count} cases");
}

/// The places in comments that begin with `opening`. Each must be inside an entry of a list.
fn listed<'a>(changelog: &'a str, opening: &str) -> BTreeSet<&'a str> {
    let (mut places, mut is_in_entry) = (BTreeSet::new(), false);
    for line in changelog.lines() {
        is_in_entry = line.starts_with("- ") || (is_in_entry && line.starts_with("  "));
        if let Some(rest) = line.trim_start().strip_prefix(opening) {
            assert!(
                is_in_entry,
                "this needs an entry that tells users what to do: {line}"
            );
            places.extend(rest.trim_end().trim_end_matches("-->").split_whitespace());
        }
    }
    places
}

//! The release's seeds give the same mazes.

use hedgerow_seeds::{Row, each_large_row, each_row};

use crate::breaks::{Outcome, judge, outcome_of};
use crate::release;

#[test]
fn seeds_keep_their_mazes() {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    each_row(|row| small.push(row)).unwrap();
    each_large_row(&mut vec![0; 1 << 20], &mut vec![0; 1 << 18], |row| {
        large.push(row)
    })
    .unwrap();
    let mut cases = compare("tests/stored/seeds.tsv", small);
    cases.extend(compare("tests/stored/seeds-large.tsv", large));

    // The tables are of the library. This config takes seeds through the command.
    let config = "tests/stored/config-v1.cfg";
    let output = release::desk().try_run(&format!(
        "hedgerow generate -c {config} --out-dir made; for file in made/*; do cmp $file tests/stored/${{file#made/}}; done"
    ));
    cases.push((config.into(), outcome_of(&output)));
    judge("seed", cases);
}

/// Sets each row of `table` against the next of `today` with its grid and case. New rows may be anywhere.
fn compare(table: &str, mut today: Vec<Row>) -> Vec<(String, Outcome)> {
    let text = release::read(table);
    let check = |(number, line): (usize, &str)| {
        let is_its_case = |row: &Row| line.starts_with(&format!("{}\t{}\t", row.grid, row.case));
        let outcome = match today
            .iter()
            .position(is_its_case)
            .map(|nth| today.remove(nth))
        {
            Some(row) if row.to_string() == line => Ok(()),
            Some(row) => Err(format!("it is now `{row}`")),
            None => Err("its case is gone".into()),
        };
        (format!("{table}:{number}"), outcome)
    };
    (1..).zip(text.lines()).skip(1).map(check).collect()
}

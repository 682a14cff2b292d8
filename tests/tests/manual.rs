//! The Rust code in the manual compiles and runs.

use std::process::Command;

use test_support::stdout_of;

/// The pages are doctests of the helper crate, which a plain `cargo test` does not select.
#[test]
fn the_rust_code_in_the_manual_runs() {
    let arguments = ["test", "--doc", "--package", "hedgerow-test-support"];
    let report = stdout_of(Command::new(env!("CARGO")).args(arguments));
    assert!(report.contains("Manual"), "{report}");
}

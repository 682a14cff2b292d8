//! The commands in its pages, with the output that they show.

use test_support::ShellExample;

use crate::breaks::{judge, outcome_of};
use crate::release;

#[test]
fn shell_examples_run_and_print_what_they_show() {
    let mut cases = Vec::new();
    for page in release::pages() {
        let desk = release::desk();
        for ShellExample { script, shown } in ShellExample::all_in(&release::read(&page)) {
            let output = desk.try_run(&script.code);
            let printed = String::from_utf8_lossy(&output.stdout);
            let outcome = outcome_of(&output).and_then(|()| match shown {
                Some(shown) if shown != printed => {
                    Err(format!("it prints\n{printed}and not\n{shown}"))
                }
                _ => Ok(()),
            });
            cases.push((format!("{page}:{}", script.line), outcome));
        }
    }
    judge("shell", cases);
}

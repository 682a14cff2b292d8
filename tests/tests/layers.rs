//! The parts of `host-sim` that a browser runs must not reach for files or the terminal.

#![cfg(unix)]

use std::process::Command;

use test_support::repository;

#[test]
fn only_commands_and_system_do_input_and_output() {
    let forbidden = r"crate::(system|commands)|std::(fs|env|process|thread)|io::std(in|out|err)|e?println!|canonicalize|IsTerminal";
    let mut grep = Command::new("grep");
    grep.current_dir(repository().join("host-sim/src"))
        .args(["-rlE", forbidden, "."]);
    let files = String::from_utf8(grep.output().unwrap().stdout).unwrap();
    let (allowed, others): (Vec<&str>, _) = files.lines().partition(|file| {
        file.starts_with("./commands/") || file.starts_with("./system/") || *file == "./main.rs"
    });
    assert!(!allowed.is_empty() && others.is_empty(), "{others:?}");
}

//! The Rust in its pages, its reference and its `examples` folders, as a user's crate.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use test_support::{Block, repository};

use crate::breaks::{judge, outcome_of};
use crate::release;

#[test]
fn rust_examples_compile_and_run() {
    let (user, blocks) = (UserCrate::new(), blocks());
    let doctests = blocks.iter().enumerate().map(|(nth, (place, block))| {
        let text = format!("```{}\n{}```", block.language, block.code);
        format!("// {place}\n#[doc = {text:?}]\npub mod example_{nth} {{}}\n")
    });
    let output = user.test("src/lib.rs", &doctests.collect::<String>(), &["--doc"]);
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        report.contains("test result"),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let mut cases = Vec::new();
    for (nth, (place, _)) in blocks.into_iter().enumerate() {
        let name = format!("src/lib.rs - example_{nth} (");
        let passed = report
            .lines()
            .any(|line| line.contains(&name) && line.ends_with("... ok"));
        let fault = report.split("\n---- ").find(|part| part.starts_with(&name));
        let fault = || fault.unwrap_or("it was not run").to_owned();
        cases.push((place, passed.then_some(()).ok_or_else(fault)));
    }
    for file in release::files(&["core/examples", "firmware/examples"], ".rs") {
        let target = format!(
            "[[test]]\nname = 'example'\npath = {:?}\n",
            release::folder().join(&file)
        );
        let output = user.test(
            "Cargo.toml",
            &(manifest() + &target),
            &["--test", "example"],
        );
        cases.push((file, outcome_of(&output)));
    }
    judge("rust", cases);
}

/// Each block of Rust, and its place.
fn blocks() -> Vec<(String, Block)> {
    let pages = release::pages()
        .into_iter()
        .map(|page| (release::read(&page), page));
    let sources = release::files(&["core/src", "firmware/src"], ".rs").into_iter();
    let sources = sources.map(|file| (doc_comments(&release::read(&file)), file));
    let mut blocks = Vec::new();
    for (text, file) in pages.chain(sources) {
        for block in Block::all_in(&text) {
            if ["rust", "", "no_run"].contains(&block.language.as_str()) {
                blocks.push((format!("{file}:{}", block.line), block));
            }
        }
    }
    blocks
}

/// The Markdown in `source`, on the same lines.
fn doc_comments(source: &str) -> String {
    let comment = |line: &str| {
        let line = line.trim_start();
        let text = line
            .strip_prefix("///")
            .or(line.strip_prefix("//!"))
            .unwrap_or_default();
        format!("{}\n", text.strip_prefix(' ').unwrap_or(text))
    };
    source.lines().map(comment).collect()
}

/// Today's libraries, beside the versions of other crates that the release's examples used.
fn manifest() -> String {
    let support = release::read("tests/support/Cargo.toml");
    let (_, others) = support.split_once("[dev-dependencies]").unwrap();
    let (others, _) = others.split_once("[lints]").unwrap();
    let [core, firmware] = ["core", "firmware"].map(|name| repository().join(name));
    format!(
        "package = {{ name = 'user', edition = '2024' }}
        [workspace.dependencies]
        hedgerow-core.path = {core:?}
        hedgerow-firmware.path = {firmware:?}
        [dependencies]{others}"
    )
}

/// It stays in `target`, so that its dependencies are built once.
struct UserCrate(PathBuf);

impl UserCrate {
    fn new() -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("user");
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest()).unwrap();
        fs::write(folder.join("Cargo.lock"), release::read("Cargo.lock")).unwrap();
        Self(folder)
    }

    /// Writes `file`, and runs `cargo test`.
    fn test(&self, file: &str, text: &str, arguments: &[&str]) -> Output {
        fs::write(self.0.join(file), text).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["test", "--target-dir", "target"])
            .args(arguments);
        cargo.current_dir(&self.0).output().unwrap()
    }
}

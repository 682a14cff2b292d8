//! The last release, from git, so that no edit to the tree can weaken a check.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use test_support::{Desk, repository, stdout_of};

pub const COMMIT: &str = "c97da7b";

/// The folder that holds its files.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
        let unpack = r#"rm -rf "$1"; mkdir -p "$1"; git archive "$2" | tar -x -C "$1""#;
        stdout_of(
            Command::new("bash")
                .args(["-e", "-o", "pipefail", "-c", unpack, "unpack"])
                .arg(&folder)
                .arg(COMMIT)
                .current_dir(repository()),
        );
        folder
    });
    &FOLDER
}

pub fn read(file: &str) -> String {
    fs::read_to_string(folder().join(file)).expect(file)
}

/// Its files in and under `places` whose names end in `ending`. There is at least one.
pub fn files(places: &[&str], ending: &str) -> Vec<String> {
    let list = stdout_of(
        Command::new("git")
            .args(["ls-tree", "-r", "--name-only", COMMIT])
            .args(places)
            .current_dir(repository()),
    );
    let files = list.lines().filter(|file| file.ends_with(ending));
    let files: Vec<String> = files.map(String::from).collect();
    assert!(!files.is_empty(), "no {ending} in {places:?}");
    files
}

pub fn pages() -> Vec<String> {
    files(&["README.md", "docs"], ".md")
}

/// A desk with today's `hedgerow`, and the release's files where its docs say that they are.
pub fn desk() -> Desk {
    let desk = Desk::default();
    for name in ["core", "docs", "host-sim", "tests"] {
        std::os::unix::fs::symlink(folder().join(name), desk.path(name)).unwrap();
    }
    desk
}

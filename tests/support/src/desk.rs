//! A folder to run commands in, as a user would type them.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::{hedgerow_path, repository, stdout_of};

/// A temporary folder, and a shell there that finds `hedgerow`. `$REPO` is the checkout.
#[derive(Debug)]
pub struct Desk(tempfile::TempDir);

impl Default for Desk {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Desk {
    /// The path of a file on the desk.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Puts a file on the desk.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The text of a file on the desk.
    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The names of the files on the desk, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Runs `script`, however it ends.
    pub fn try_run(&self, script: &str) -> Output {
        self.shell(script).output().unwrap()
    }

    /// Runs `script`, which must succeed, and gives its standard output.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        stdout_of(&mut self.shell(script))
    }

    /// Runs `script`, which must succeed, and parses its standard output.
    #[track_caller]
    pub fn json(&self, script: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(script)).unwrap()
    }

    /// Checks that `script` exits 2 with nothing on standard output, and `cause` in its message.
    #[track_caller]
    pub fn assert_refused(&self, script: &str, cause: &str) {
        let output = self.try_run(script);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{script}: {message}");
        assert!(
            output.stdout.is_empty() && message.contains(cause),
            "{script}: {message}"
        );
    }

    /// Opens a page on the desk in headless Chromium, which starts as root only without its sandbox.
    pub fn chromium(&self, page: &str, flags: &str) -> String {
        self.run(&format!(
            "if [ \"$(id -u)\" = 0 ]; then set -- --no-sandbox; fi
             timeout 120 \"${{CHROMIUM:-chromium}}\" \"$@\" --headless --disable-gpu --disable-quic --no-first-run \
             --disable-background-networking --disable-component-update --disable-sync \
             --user-data-dir=\"$(mktemp -d -p .)\" {flags} \"file://$PWD/{page}\""
        ))
    }

    fn shell(&self, script: &str) -> Command {
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = [hedgerow_path().parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&others));
        let mut shell = Command::new("bash");
        shell
            .args(["-e", "-o", "pipefail", "-c", script])
            .current_dir(self.0.path());
        shell
            .env("PATH", std::env::join_paths(path).unwrap())
            .env("REPO", repository())
            .env_remove("DISPLAY");
        shell
    }
}

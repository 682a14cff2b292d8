//! The `hedgerow` binary.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;

/// Where the `hedgerow` binary is. The first call builds it.
pub fn hedgerow_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        // Naming a test turns on the features that `cargo test` has, so nothing is built twice.
        let build = escargot::CargoBuild::new()
            .args(["--workspace", "--test", "layers"])
            .bin("hedgerow")
            .current_release();
        build
            .run()
            .expect("hedgerow should build")
            .path()
            .to_owned()
    });
    &PATH
}

/// A command that runs `hedgerow`, with no desktop to open a window on.
pub fn hedgerow() -> Command {
    let mut command = Command::new(hedgerow_path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs `command`, which must succeed, and gives its standard output.
#[track_caller]
pub fn stdout_of(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A child process that is ended when the test is, even by a panic.
pub struct Running(pub Child);

impl Running {
    /// Starts `command`.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

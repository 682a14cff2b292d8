//! The terminal, in a tmux server of the test's own.

use std::fs;
use std::process::Command;

use tempfile::TempDir;
use test_support::{eventually, hedgerow, hedgerow_path, stdout_of};

/// Runs `$0` between two notes of the terminal's settings, and keeps the terminal open after.
const SHELL_SCRIPT: &str = r#"
    stty -g > before
    sh -c 'echo $$ > pid; exec "$0"' "$0"
    status=$?
    stty -g > after
    echo "ended with $status"
    exec cat"#;

/// A terminal of 80 by 24 in which a bare `hedgerow` runs, with no desktop.
struct Terminal(TempDir);

impl Terminal {
    fn open() -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        let binary = hedgerow_path().to_str().unwrap();
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "env",
            "-u",
            "DISPLAY",
            "sh",
            "-c",
            SHELL_SCRIPT,
            binary,
        ]);
        terminal.wait_for("Q quits");
        terminal
    }

    fn command(&self) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.current_dir(&self.0)
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path().join("socket"));
        tmux
    }

    fn tmux(&self, args: &[&str]) -> String {
        stdout_of(self.command().args(args))
    }

    fn wait_for(&self, text: &str) {
        eventually(&format!("the terminal shows {text}"), || {
            self.tmux(&["capture-pane", "-p"])
                .contains(text)
                .then_some(())
        });
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn assert_restored(&self) {
        self.wait_for("ended with 0");
        assert_eq!(self.read("before"), self.read("after"));
        assert_eq!(
            self.tmux(&[
                "display",
                "-p",
                "#{alternate_on} #{cursor_flag} #{wrap_flag}"
            ]),
            "0 1 1\n"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.command().arg("kill-server").status().ok();
    }
}

#[test]
fn it_draws_follows_the_keys_and_quits() {
    let terminal = Terminal::open();
    terminal.tmux(&["send-keys", "Up", "Enter"]);
    terminal.wait_for(&stdout_of(hedgerow().args([
        "sim",
        "--display",
        "oled",
        "--script",
        "up,select",
    ])));
    terminal.tmux(&["send-keys", "q"]);
    terminal.assert_restored();
}

#[test]
fn control_c_restores_the_terminal() {
    let terminal = Terminal::open();
    terminal.tmux(&["send-keys", "C-c"]);
    terminal.assert_restored();
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in ["TERM", "INT", "QUIT", "HUP"] {
        let terminal = Terminal::open();
        stdout_of(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -s {signal} {}", terminal.read("pid"))),
        );
        terminal.assert_restored();
    }
}

//! Standard error: notes, and on a terminal a progress bar once work has lasted a second.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::feedback::Feedback;

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let bar = ProgressBar::hidden();
    bar.finish_and_clear();
    if io::stderr().is_terminal() {
        let shown = bar.clone();
        // Without the thread there is no bar, and the work goes on.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(Duration::from_secs(1));
            shown.set_draw_target(ProgressDrawTarget::stderr());
            loop {
                shown.tick();
                thread::sleep(Duration::from_millis(100));
            }
        });
    }
    bar
});

/// Shows the library's feedback on standard error.
pub struct Console;

impl Feedback for Console {
    fn item(&self, nth: usize, count: usize) {
        item(nth, count);
    }

    fn note(&self, message: &dyn Display) {
        note(message);
    }

    fn warning(&self, message: &dyn Display) {
        warning(message);
    }

    fn begin(&self, stage: &'static str, length: Option<u64>) {
        start(stage, length);
    }

    fn reach(&self, steps: u64) {
        BAR.set_position(steps);
    }
}

/// Starts a stage of the work that has `length` steps, if that is known.
pub fn start(stage: &'static str, length: Option<u64>) {
    show(stage, length, "{spinner} {prefix}{msg}");
}

/// Starts a stage whose steps are bytes.
pub fn start_bytes(stage: &'static str, length: Option<u64>) {
    show(stage, length, "{spinner} {prefix}{msg} {bytes}");
}

fn show(stage: &'static str, length: Option<u64>, open_ended: &str) {
    let template = length.map_or(open_ended, |_| "{prefix}{msg} {bar:30} {percent}%");
    BAR.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    BAR.set_message(stage);
    BAR.reset();
    BAR.set_length(length.unwrap_or(0));
}

/// Names the item of a batch that the next stages belong to.
pub fn item(number: usize, of: usize) {
    BAR.set_prefix(format!("maze {number} of {of}: "));
}

/// Takes the bar away until the next stage.
pub fn clear() {
    BAR.finish_and_clear();
}

pub fn count_read(source: impl Read) -> impl Read {
    BAR.wrap_read(source)
}

pub fn count_written(sink: impl Write) -> impl Write {
    BAR.wrap_write(sink)
}

pub fn note(message: impl Display) {
    say("note", message);
}

pub fn warning(message: impl Display) {
    say("warning", message);
}

pub fn error(message: impl Display) {
    say("error", message);
}

fn say(level: &str, message: impl Display) {
    if cfg!(test) {
        // Only the printing macros are captured by the test harness.
        return eprintln!("{level}: {message}");
    }
    // If standard error is closed, there is nobody left to tell.
    let _ = BAR.suspend(|| writeln!(io::stderr(), "{level}: {message}"));
}

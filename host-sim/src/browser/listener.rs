//! Feedback for a page: notes are kept for the reply, and progress is passed on at once.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use crate::feedback::Feedback;

/// Takes what is being done, and the percentage that is done if that is known.
pub type OnProgress = fn(&str, Option<u8>);

pub struct Listener {
    pub notes: RefCell<Vec<String>>,
    on_progress: OnProgress,
    /// Its name and its steps. A book counts its mazes instead.
    stage: Cell<(&'static str, Option<u64>)>,
    percent: Cell<u8>,
    is_book: Cell<bool>,
}

impl Listener {
    pub fn new(on_progress: OnProgress) -> Self {
        Self {
            notes: RefCell::default(),
            on_progress,
            stage: Cell::default(),
            percent: Cell::default(),
            is_book: Cell::default(),
        }
    }
}

impl Feedback for Listener {
    fn note(&self, message: &dyn Display) {
        self.notes.borrow_mut().push(message.to_string());
    }

    fn warning(&self, message: &dyn Display) {
        self.note(message);
    }

    fn item(&self, nth: usize, count: usize) {
        self.is_book.set(count > 1);
        let percent = (100 * (nth - 1) / count) as u8;
        (self.on_progress)(&format!("maze {nth} of {count}"), Some(percent));
    }

    fn begin(&self, stage: &'static str, length: Option<u64>) {
        if !self.is_book.get() {
            self.stage.set((stage, length));
            self.percent.set(0);
            (self.on_progress)(stage, length.map(|_| 0));
        }
    }

    fn reach(&self, steps: u64) {
        let (stage, length) = self.stage.get();
        if let Some(percent) = length.and_then(|length| (100 * steps).checked_div(length))
            && self.percent.replace(percent as u8) != percent as u8
        {
            (self.on_progress)(stage, Some(percent as u8));
        }
    }
}

//! What the library tells its user besides results, without knowing where that is shown.

use std::fmt::Display;

pub trait Feedback {
    /// Something worth knowing, which needs no action.
    fn note(&self, message: &dyn Display);

    /// Something that may not be what the user meant.
    fn warning(&self, message: &dyn Display);

    /// Work has begun on the `nth` of `count` mazes, from 1.
    fn item(&self, _nth: usize, _count: usize) {}

    /// A stage of the work has begun. It has `length` steps, if that is known.
    fn begin(&self, _stage: &'static str, _length: Option<u64>) {}

    /// So many steps of the stage are done.
    fn reach(&self, _steps: u64) {}
}

/// Drops everything.
pub struct Silent;

impl Feedback for Silent {
    fn note(&self, _: &dyn Display) {}

    fn warning(&self, _: &dyn Display) {}
}

//! How hard a maze is, and how to make one that hard.

mod branches;
pub(crate) mod carver;
mod effort;
mod leveller;
mod loops;
mod pattern;
mod plan;
mod rating;
mod route;
mod tree;

pub(crate) use leveller::{Ends, Leveller};
pub(crate) use loops::Looper;
pub(crate) use pattern::{Pattern, Sample};
pub use rating::{Level, Rating};

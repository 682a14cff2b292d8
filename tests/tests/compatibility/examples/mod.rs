//! The release's examples run against today's code.

mod c;
mod rust;
mod shell;

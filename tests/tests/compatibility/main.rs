//! Today's code keeps the promises in docs/compatibility.md, judged by the last release's own files.

mod breaks;
mod examples;
mod release;
mod seeds;
mod stored;

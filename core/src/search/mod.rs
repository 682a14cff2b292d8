//! Breadth-first search: shortest paths and flood fills, where every move counts as one.

pub(crate) mod flood;
mod frontier;
mod path;
pub(crate) mod wave;
mod word_flood;

pub use flood::{Region, count_regions, flood_fill, label_regions};
pub(crate) use frontier::Frontier;
pub(crate) use path::descend;
pub use path::{Path, path_to_nearest, shortest_path};
pub(crate) use wave::{Search, nearer};

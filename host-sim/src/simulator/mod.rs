//! The firmware's app on a simulated display.

pub mod device;
pub mod frame;
pub mod model;
pub mod saved;

//! Draws and plays mazes on small displays.
#![no_std]

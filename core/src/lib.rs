//! Mazes without a heap.
#![no_std]

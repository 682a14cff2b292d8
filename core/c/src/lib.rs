//! Hedgerow's core for C and C++. `include/hedgerow.h` is generated from this crate.
//!
//! This is the one library crate with `unsafe`. Each use rests on the contract at the top of the
//! header, and `memory.rs` checks all of that contract that can be checked.

#![no_std]

pub mod explorer;
pub mod maze;
mod memory;
pub mod mouse;
pub mod racer;
pub mod sight;
pub mod status;
pub mod tiles;

/// Names a symbol that does not exist, so a program that could reach a panic fails to link.
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn hedgerow_has_a_reachable_panic() -> !;
    }
    hedgerow_has_a_reachable_panic()
}

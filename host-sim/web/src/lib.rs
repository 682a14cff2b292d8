//! The page's way into the library: it fills the inbox, calls [`answer`], and reads the outbox.
//!
//! Only bytes cross, so there is no generated glue, and no tool is needed besides cargo.

use std::cell::RefCell;

use hedgerow::browser::Session;

#[derive(Default)]
struct Mailbox {
    session: Session,
    inbox: Vec<u8>,
    outbox: Vec<u8>,
}

thread_local! {
    static MAILBOX: RefCell<Mailbox> = RefCell::default();
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Takes UTF-8 text, which it only reads, and a percentage or -1.
    safe fn progress(text: *const u8, length: usize, percent: i32);
}

/// The workspace builds this crate for the desktop too, where there is no page.
#[cfg(not(target_family = "wasm"))]
fn progress(_: *const u8, _: usize, _: i32) {}

fn report(stage: &str, percent: Option<u8>) {
    progress(stage.as_ptr(), stage.len(), percent.map_or(-1, i32::from));
}

/// Makes room for a request and its file, one after the other.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    MAILBOX.with_borrow_mut(|mailbox| {
        mailbox.inbox = vec![0; length];
        mailbox.inbox.as_mut_ptr()
    })
}

/// Gives the lengths of the reply and of its file as 32-bit numbers, and then the two themselves.
#[unsafe(no_mangle)]
pub extern "C" fn answer(request_length: usize) -> *const u8 {
    MAILBOX.with_borrow_mut(|mailbox| {
        let file = mailbox.inbox.split_off(request_length);
        let (reply, file) = mailbox.session.answer(&mailbox.inbox, file, report);
        let lengths = [&reply, &file].map(|part| (part.len() as u32).to_le_bytes());
        mailbox.outbox = [lengths.as_flattened(), &reply, &file].concat();
        mailbox.outbox.as_ptr()
    })
}

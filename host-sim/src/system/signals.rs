//! Takes a draft away when a signal ends the program.

/// Call it before any other thread starts, since threads inherit the blocked signals.
#[cfg(unix)]
pub fn watch() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals = SigSet::from_iter([
        Signal::SIGINT,
        Signal::SIGTERM,
        Signal::SIGHUP,
        Signal::SIGQUIT,
    ]);
    // Waiting for a signal, unlike handling it, leaves one that `nohup` ignores harmless.
    let wait = move || {
        while let Ok(signal) = signals.wait() {
            let _no_new_drafts = super::draft::abandon();
            let _ = signals.thread_unblock().and_then(|()| raise(signal));
            let _ = signals.thread_block();
        }
    };
    let watcher = std::thread::Builder::new().stack_size(64 << 10);
    if signals.thread_block().is_ok() && watcher.spawn(wait).is_err() {
        let _ = signals.thread_unblock();
    }
}

#[cfg(not(unix))]
pub fn watch() {}

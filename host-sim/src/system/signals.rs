//! Takes a draft away when a signal ends the program.

/// Call it before any other thread starts, since threads inherit the blocked signals.
#[cfg(unix)]
pub fn watch() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let (all, ignored) = (
        [
            Signal::SIGINT,
            Signal::SIGTERM,
            Signal::SIGHUP,
            Signal::SIGQUIT,
        ],
        ignored(),
    );
    let is_heeded =
        |&signal: &Signal| ignored.is_none_or(|bits| bits >> (signal as u32 - 1) & 1 == 0);
    let signals = SigSet::from_iter(all.into_iter().filter(is_heeded));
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

/// A bit for each signal that is ignored, as under `nohup`. Linux would still hand those to `wait`.
#[cfg(unix)]
fn ignored() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let bits = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(bits.trim(), 16).ok()
}

#[cfg(not(unix))]
pub fn watch() {}

//! A saved game in a place that other simulators and pages write too.

use hedgerow_firmware::save::{Error, Progress};

/// The game in `stored`. An empty place has nothing to lose, as blank flash has not.
pub fn read(stored: &[u8]) -> Result<Progress, Error> {
    match stored {
        [] => Ok(Progress::default()),
        _ => Progress::from_bytes(stored),
    }
}

/// What to put in the place of `stored`, so that it holds the wins of `ours` too.
pub fn merged(stored: &[u8], ours: &Progress) -> Result<[u8; Progress::BYTES], Error> {
    let mut progress = read(stored)?;
    progress.merge(ours);
    Ok(progress.to_bytes())
}

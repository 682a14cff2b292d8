//! Keeping a racer and its borrowed buffer in one struct.

use super::racer::{Racer, State};
use crate::Error;
use crate::error::require;

/// A [`Racer`] that has given its buffer back for a while. The buffer must not change meanwhile.
#[derive(Clone, Debug)]
pub struct Parked {
    state: State,
    checksum: u32,
}

fn checksum(state: &State, buffer: &[u32]) -> u32 {
    let words = buffer.iter().take(state.grid.sizes().racer_words());
    words.fold(0, |sum: u32, &word| {
        (sum ^ word).wrapping_mul(0x9e37_79b9).rotate_left(15)
    })
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// Gives up the buffer, for a program that shares one among several jobs and so cannot leave
    /// it borrowed.
    pub fn park(self) -> Parked {
        Parked {
            checksum: checksum(&self.state, self.buffer.as_ref()),
            state: self.state,
        }
    }
}

impl Parked {
    /// The racer again, in the buffer that it was parked from.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::Disturbed`] if the buffer has changed.
    pub fn resume<S: AsRef<[u32]>>(&self, buffer: S) -> Result<Racer<S>, Error> {
        require(buffer.as_ref(), self.state.grid.sizes().racer_words())?;
        if checksum(&self.state, buffer.as_ref()) != self.checksum {
            return Err(Error::Disturbed);
        }
        Ok(Racer {
            state: self.state.clone(),
            buffer,
        })
    }
}

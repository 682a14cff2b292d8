//! What each function returns.

use hedgerow_core::Error;

/// HEDGEROW_OK, or one of the negative HEDGEROW_ERROR_ codes.
pub type HedgerowStatus = i32;

/// Done.
pub const HEDGEROW_OK: HedgerowStatus = 0;
/// A pointer is null.
pub const HEDGEROW_ERROR_NULL: HedgerowStatus = -1;
/// A pointer is not aligned for its type.
pub const HEDGEROW_ERROR_MISALIGNED: HedgerowStatus = -2;
/// A buffer is too short.
pub const HEDGEROW_ERROR_TOO_SHORT: HedgerowStatus = -3;
/// A number is none of its constants, or is out of its range.
pub const HEDGEROW_ERROR_BAD_VALUE: HedgerowStatus = -4;
/// The memory was not set up for this kind of thing, or has been moved.
pub const HEDGEROW_ERROR_NOT_READY: HedgerowStatus = -5;
/// A cell is outside the grid, or two cells share no wall.
pub const HEDGEROW_ERROR_OUTSIDE: HedgerowStatus = -6;
/// Saved bytes are blank, damaged, from a later release, or a racer's map that an explorer was given.
pub const HEDGEROW_ERROR_DAMAGED: HedgerowStatus = -7;
/// A time is too large to hold.
pub const HEDGEROW_ERROR_OVERFLOW: HedgerowStatus = -8;
/// No path or run is known.
pub const HEDGEROW_ERROR_NO_PATH: HedgerowStatus = -9;

pub(crate) struct Fault(pub HedgerowStatus);

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::BufferTooSmall { .. } | Error::QueueFull { .. } => HEDGEROW_ERROR_TOO_SHORT,
            Error::Outside(_) | Error::NotAdjacent(..) => HEDGEROW_ERROR_OUTSIDE,
            Error::Damaged | Error::UnknownVersion(_) => HEDGEROW_ERROR_DAMAGED,
            Error::CostOverflow => HEDGEROW_ERROR_OVERFLOW,
            _ => HEDGEROW_ERROR_BAD_VALUE,
        })
    }
}

#[inline(always)]
pub(crate) fn status(work: impl FnOnce() -> Outcome) -> HedgerowStatus {
    work().map_or_else(|fault| fault.0, |()| HEDGEROW_OK)
}

/// The choice that a C constant numbers.
pub(crate) fn pick<T: Copy>(choices: &[T], number: i32) -> Outcome<T> {
    let choice = usize::try_from(number)
        .ok()
        .and_then(|nth| choices.get(nth));
    choice.copied().ok_or(Fault(HEDGEROW_ERROR_BAD_VALUE))
}

/// The C constant for one of `choices`.
pub(crate) fn number_of<T: PartialEq>(choices: &[T], choice: &T) -> i32 {
    choices.iter().take_while(|other| *other != choice).count() as i32
}

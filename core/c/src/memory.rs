//! From the caller's pointers to checked references.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::slice;

use hedgerow_core::Error;

use crate::status::{
    Fault, HEDGEROW_ERROR_MISALIGNED, HEDGEROW_ERROR_NOT_READY, HEDGEROW_ERROR_NULL,
    HEDGEROW_ERROR_TOO_SHORT, HedgerowStatus, Outcome, status,
};

/// The words that follow a resident in its memory.
pub(crate) type Words = &'static mut [u32];

/// Something that lives at the front of the caller's memory.
pub(crate) trait Resident: Sized {
    /// Tells it from the other kinds.
    const KIND: usize;
}

#[repr(C)]
struct Home<T> {
    /// The kind mixed with the address, so that a copy or a move is noticed too.
    tag: usize,
    resident: T,
}

/// At least `bytes` from the front of `words`, and the words after them.
pub(crate) fn split_bytes(words: Words, bytes: usize) -> Outcome<(&'static mut [u8], Words)> {
    let parts = words.split_at_mut_checked(bytes.div_ceil(4));
    let (front, rest) = parts.ok_or(Fault(HEDGEROW_ERROR_TOO_SHORT))?;
    // SAFETY: these are the same bytes, whose words are not used again.
    let front = unsafe { slice::from_raw_parts_mut(front.as_mut_ptr().cast(), size_of_val(front)) };
    Ok((front, rest))
}

fn check<T>(pointer: *const T) -> Outcome {
    match pointer {
        _ if pointer.is_null() => Err(Fault(HEDGEROW_ERROR_NULL)),
        _ if !pointer.is_aligned() => Err(Fault(HEDGEROW_ERROR_MISALIGNED)),
        _ => Ok(()),
    }
}

/// Makes a resident from the words that are left over, and moves it in. After a failure, the
/// memory holds none.
///
/// # Safety
/// `memory` is null or has `bytes` that nothing else uses.
pub(crate) unsafe fn settle<T: Resident>(
    memory: *mut c_void,
    bytes: usize,
    make: impl FnOnce(Words) -> Outcome<T>,
) -> Outcome {
    let home = memory.cast::<Home<T>>();
    check(home)?;
    let spare = bytes
        .checked_sub(size_of::<Home<T>>())
        .ok_or(Fault(HEDGEROW_ERROR_TOO_SHORT))?;
    let count = spare.min(isize::MAX as usize) / size_of::<u32>();
    // SAFETY: `home` is aligned, the home and the words after it lie within the caller's bytes,
    // and the words are zeroed before a reference to them exists.
    unsafe {
        (&raw mut (*home).tag).write(0);
        let words = home.add(1).cast::<u32>();
        words.write_bytes(0, count);
        let resident = make(slice::from_raw_parts_mut(words, count))?;
        home.write(Home {
            tag: T::KIND ^ memory.addr(),
            resident,
        });
    }
    Ok(())
}

/// # Safety
/// `memory` is null or has at least a word, and is in no other use.
pub(crate) unsafe fn resident<'a, T: Resident>(memory: *mut c_void) -> Outcome<&'a mut T> {
    let home = memory.cast::<Home<T>>();
    check(home)?;
    // SAFETY: the tag is the first word. Only `settle` writes this value there, with a whole `T`.
    unsafe {
        if (&raw const (*home).tag).read() != T::KIND ^ memory.addr() {
            return Err(Fault(HEDGEROW_ERROR_NOT_READY));
        }
        Ok(&mut (*home).resident)
    }
}

/// Puts a question to the resident of `memory`, and writes its answer to `place`.
///
/// # Safety
/// As for [`resident`] and [`answer`].
pub(crate) unsafe fn ask<R: Resident, T>(
    memory: *mut c_void,
    place: *mut T,
    question: impl FnOnce(&mut R) -> Outcome<T>,
) -> HedgerowStatus {
    status(|| {
        // SAFETY: the caller's.
        let (resident, place) = unsafe { (resident(memory)?, answer(place)?) };
        place.write(question(resident)?);
        Ok(())
    })
}

/// Has the resident of `memory` write itself to `saved`, and gives the `length` that it took.
///
/// # Safety
/// As for [`ask`] and [`output`].
pub(crate) unsafe fn save<R: Resident>(
    memory: *mut c_void,
    saved: *mut u8,
    capacity: usize,
    length: *mut usize,
    write: impl for<'a> FnOnce(&R, &'a mut [u8]) -> Result<&'a [u8], Error>,
) -> HedgerowStatus {
    // SAFETY: the caller's.
    unsafe {
        ask(memory, length, |resident| {
            Ok(write(resident, zeroed(output(saved, capacity)?))?.len())
        })
    }
}

/// # Safety
/// `first` is null or points to `count` values that outlast the call.
pub(crate) unsafe fn input<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(first)?;
    // SAFETY: it is aligned and not null, and the caller vouches for the length.
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

/// # Safety
/// `first` is null or has room for `count` values, which nothing else uses.
pub(crate) unsafe fn output<'a, T>(
    first: *mut T,
    count: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(first)?;
    // SAFETY: as for `input`; `MaybeUninit` asks nothing of what is there now.
    Ok(unsafe { slice::from_raw_parts_mut(first.cast(), count) })
}

/// # Safety
/// As for [`output`], and the values have been set.
pub(crate) unsafe fn update<'a>(first: *mut u8, count: usize) -> Outcome<&'a mut [u8]> {
    // SAFETY: the caller's.
    let room = unsafe { output(first, count)? };
    // SAFETY: the same bytes, which the caller has set.
    Ok(unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) })
}

/// # Safety
/// As for [`output`], with a count of 1.
pub(crate) unsafe fn answer<'a, T>(place: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    check(place)?;
    // SAFETY: as for `output`.
    Ok(unsafe { &mut *place.cast() })
}

/// `room`, set to zero so that it can be read.
pub(crate) fn zeroed<T: Copy + Default>(room: &mut [MaybeUninit<T>]) -> &mut [T] {
    room.fill(MaybeUninit::new(T::default()));
    // SAFETY: every value has just been written.
    unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) }
}

/// Writes as many `items` as fit, and how many there are in all.
pub(crate) fn list<T>(
    items: impl Iterator<Item = T>,
    room: &mut [MaybeUninit<T>],
    count: &mut MaybeUninit<usize>,
) -> Outcome {
    let length = items.fold(0_usize, |nth, item| {
        room.get_mut(nth).map(|place| place.write(item));
        nth.wrapping_add(1)
    });
    count.write(length);
    if length > room.len() {
        Err(Fault(HEDGEROW_ERROR_TOO_SHORT))
    } else {
        Ok(())
    }
}

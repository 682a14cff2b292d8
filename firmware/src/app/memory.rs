//! The large buffer that the screens take turns with.
//!
//! In a screen's own state, it would be copied through the stack whenever that screen opened.

use hedgerow_core::Square;
use hedgerow_core::mouse::race::Racer;

/// A full contest maze would take twice the memory of the rest of the app.
pub const WORDS: usize = Square::of::<12, 12>().sizes().racer_words();

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub enum Memory {
    Scratch([u32; WORDS]),
    Racer(Racer<[u32; WORDS]>),
}

impl Memory {
    /// Scratch space, in place of any racer.
    #[inline(never)]
    pub fn scratch(&mut self) -> &mut [u32] {
        if let Self::Racer(_) = self {
            *self = Self::Scratch([0; _]);
        }
        match self {
            Self::Scratch(words) => words,
            Self::Racer(_) => unreachable!("it was just replaced"),
        }
    }

    /// The racer, in place of any scratch.
    #[inline(never)]
    pub fn racer(&mut self) -> &mut Racer<[u32; WORDS]> {
        if let Self::Scratch(_) = self {
            *self = const { Self::Racer(Racer::BLANK) };
        }
        match self {
            Self::Racer(racer) => racer,
            Self::Scratch(_) => unreachable!("it was just replaced"),
        }
    }
}

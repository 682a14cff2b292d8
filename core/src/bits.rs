//! Small fields packed into the caller's buffers, lowest bits first.
//!
//! Reads past the end give 0 and writes there do nothing. That is what keeps the algorithms
//! free of panics, even when a stepper is handed another buffer than it started with.

/// An element of a buffer. It holds bit `bit` of the buffer at its own bit `bit % BITS`.
pub(crate) trait Word: Copy {
    const BITS: u32;

    /// The bits from `bit` up, then anything.
    fn read(self, bit: u32) -> u32;

    fn flip(&mut self, bit: u32, value: u32);

    fn raise(&mut self, bit: u32);
}

impl Word for u8 {
    const BITS: u32 = 8;

    #[inline]
    fn read(self, bit: u32) -> u32 {
        u32::from(self) >> (bit % 8)
    }

    #[inline]
    fn flip(&mut self, bit: u32, value: u32) {
        *self ^= (value << (bit % 8)) as Self;
    }

    #[inline]
    fn raise(&mut self, bit: u32) {
        *self |= 1 << (bit % 8);
    }
}

impl Word for u32 {
    const BITS: u32 = 32;

    #[inline]
    fn read(self, bit: u32) -> u32 {
        // Unlike a shift, a rotation needs no mask on Arm.
        self.rotate_right(bit)
    }

    #[inline]
    fn flip(&mut self, bit: u32, value: u32) {
        *self ^= value.rotate_left(bit);
    }

    #[inline]
    fn raise(&mut self, bit: u32) {
        *self |= 1_u32.rotate_left(bit);
    }
}

/// A buffer seen as fields of `width` bits: 1, 2, 4 or 8.
pub(crate) trait Bits {
    fn get_field(&self, width: u32, index: u32) -> Option<u32>;

    /// Flips the bits of a field that are set in `value`; the fastest way to fill a zeroed one.
    fn flip_field(&mut self, width: u32, index: u32, value: u32);

    /// Sets a bit to 1.
    fn raise_bit(&mut self, index: u32);

    #[inline]
    fn field(&self, width: u32, index: u32) -> u32 {
        self.get_field(width, index).unwrap_or(0)
    }

    #[inline]
    fn set_field(&mut self, width: u32, index: u32, value: u32) {
        self.flip_field(width, index, self.field(width, index) ^ value);
    }

    #[inline]
    fn bit(&self, index: u32) -> bool {
        self.field(1, index) != 0
    }

    #[inline]
    fn flip_bit(&mut self, index: u32) {
        self.flip_field(1, index, 1);
    }

    #[inline]
    fn set_bit(&mut self, index: u32, value: bool) {
        self.set_field(1, index, value.into());
    }
}

impl<W: Word> Bits for [W] {
    #[inline]
    fn get_field(&self, width: u32, index: u32) -> Option<u32> {
        let bit = index.wrapping_mul(width);
        Some(low_bits(
            self.get((bit / W::BITS) as usize)?.read(bit),
            width,
        ))
    }

    #[inline]
    fn flip_field(&mut self, width: u32, index: u32, value: u32) {
        let bit = index.wrapping_mul(width);
        if let Some(word) = self.get_mut((bit / W::BITS) as usize) {
            word.flip(bit, value);
        }
    }

    #[inline]
    fn raise_bit(&mut self, index: u32) {
        if let Some(word) = self.get_mut((index / W::BITS) as usize) {
            word.raise(index);
        }
    }
}

#[inline]
pub(crate) const fn low_bits(number: u32, count: u32) -> u32 {
    number & !u32::MAX.wrapping_shl(count)
}

/// A buffer seen as whole words.
pub(crate) trait Words {
    fn word(&self, index: u32) -> u32;
    fn set_word(&mut self, index: u32, value: u32);

    /// The first `words` words and the rest.
    fn cut(&mut self, words: usize) -> (&mut Self, &mut Self);
}

impl Words for [u32] {
    #[inline]
    fn word(&self, index: u32) -> u32 {
        self.get(index as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn set_word(&mut self, index: u32, value: u32) {
        if let Some(word) = self.get_mut(index as usize) {
            *word = value;
        }
    }

    #[inline]
    fn cut(&mut self, words: usize) -> (&mut Self, &mut Self) {
        self.split_at_mut(words.min(self.len()))
    }
}

/// The words that hold `count` fields of `width` bits.
#[inline]
pub(crate) const fn words_for(width: u32, count: u32) -> usize {
    count.wrapping_mul(width).div_ceil(u32::BITS) as usize
}

/// The bytes that hold `count` fields of `width` bits.
#[inline]
pub(crate) const fn bytes_for(width: u32, count: u32) -> usize {
    count.wrapping_mul(width).div_ceil(u8::BITS) as usize
}

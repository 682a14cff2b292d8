//! Numbers from 0 to 1 without floating point.

use core::fmt;

/// A number from 0 to 1, in thousandths: a difficulty, or a share of dead ends.
///
/// ```
/// use hedgerow_core::Fraction;
///
/// assert_eq!(Fraction::from_thousandths(70).to_string(), "0.070");
/// assert_eq!(Fraction::from_thousandths(5000), Fraction::ONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(u16);

impl Fraction {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// The whole.
    pub const ONE: Self = Self(1000);

    /// `thousandths` / 1000, capped at 1.
    pub const fn from_thousandths(thousandths: u16) -> Self {
        if thousandths < Self::ONE.0 {
            Self(thousandths)
        } else {
            Self::ONE
        }
    }

    /// The value times 1000.
    pub const fn thousandths(self) -> u16 {
        self.0
    }

    /// This share of `whole`, to the nearest integer.
    pub(crate) fn of(self, whole: u32) -> u32 {
        // In two parts, so that no 64-bit division lands in firmware.
        let share = u32::from(self.0);
        (whole / 1000)
            .wrapping_mul(share)
            .wrapping_add((whole % 1000 * share + 500) / 1000)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Fraction {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=u16}.{=u16:03}", self.0 / 1000, self.0 % 1000);
    }
}

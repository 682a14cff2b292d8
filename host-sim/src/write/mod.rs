//! The outputs that are not pictures.

pub mod json;
pub mod report;
pub mod text;

use hedgerow_core::Fraction;

/// A fraction as the number that users type.
pub fn decimal(fraction: Fraction) -> f64 {
    f64::from(fraction.thousandths()) / 1000.0
}

//! `min`, `max` and rounding that give the same bits on every platform.

/// A `min` and a `max` that agree on every platform. The standard ones may return either of +0 and -0;
/// these return the argument when the two are equal. They return NaN only if both numbers are NaN.
pub(crate) trait MinMax {
    /// The smaller of the two.
    fn at_most(self, most: Self) -> Self;
    /// The larger of the two.
    fn at_least(self, least: Self) -> Self;
}

macro_rules! min_max {
    ($($type:ty)*) => {$(
        impl MinMax for $type {
            #[inline]
            fn at_most(self, most: Self) -> Self {
                let smaller = if self < most { self } else { most };
                if most.is_nan() { self } else { smaller }
            }

            #[inline]
            fn at_least(self, least: Self) -> Self {
                let larger = if self > least { self } else { least };
                if least.is_nan() { self } else { larger }
            }
        }
    )*};
}

min_max!(f32 f64);

/// Rounding to two significant digits, which leaves alone most numbers that people type.
pub(crate) trait Rounded {
    fn rounded_up(self) -> Self;
    fn rounded_down(self) -> Self;
}

impl Rounded for f32 {
    fn rounded_up(self) -> Self {
        round_with(self, f64::ceil)
    }

    fn rounded_down(self) -> Self {
        round_with(self, f64::floor)
    }
}

fn round_with(number: f32, round: fn(f64) -> f64) -> f32 {
    let scale = libm::exp10(1.0 - libm::log10(number.into()).floor());
    let digits = f64::from(number) * scale;
    if (digits - digits.round()).abs() > 1e-4 { (round(digits) / scale) as f32 } else { number }
}

#[cfg(test)]
mod tests {
    use super::{MinMax, Rounded};

    #[test]
    fn rounding_keeps_two_digits() {
        let numbers = [0.0, 0.3, 0.613, 45.0, 1234.0];
        assert_eq!(numbers.map(f32::rounded_up), [0.0, 0.3, 0.62, 45.0, 1300.0]);
        assert_eq!(numbers.map(f32::rounded_down), [0.0, 0.3, 0.61, 45.0, 1200.0]);
    }

    #[test]
    fn of_two_zeros_the_argument_wins_and_nan_never_does() {
        let cases =
            [(0.0, -0.0, -0.0), (-0.0, 0.0, 0.0), (f32::NAN, 2.0, 2.0), (2.0, f32::NAN, 2.0)];
        for (one, other, both) in cases {
            let found = [one.at_most(other), one.at_least(other)];
            assert_eq!(found.map(f32::to_bits), [f32::to_bits(both); 2]);
        }
    }
}

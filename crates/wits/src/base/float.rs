//! `min` and `max` that give the same bits on every platform.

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

#[cfg(test)]
mod tests {
    use super::MinMax;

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

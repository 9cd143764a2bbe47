//! Why a curve, a consideration or a picker cannot be made.

/// A setting that would make scores meaningless.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ScoringError {
    #[error("{name} must be {wanted}, but is {value}")]
    Number { name: &'static str, wanted: &'static str, value: f32 },
    #[error("an input range needs two different, finite ends, but runs from {from} to {to}")]
    Range { from: f32, to: f32 },
    #[error("a curve of points needs at least two")]
    TooFewPoints,
    #[error(
        "point ({x}, {y}) is off the curve's square: both numbers must be from 0 to 1, since the input range is scaled to that first"
    )]
    PointOutside { x: f32, y: f32 },
    #[error("points must run from left to right, but x falls from {before} to {after}")]
    PointOrder { before: f32, after: f32 },
}

/// The numbers that a setting accepts. None accepts an infinity or NaN.
#[derive(Clone, Copy)]
pub(crate) enum Accept {
    Finite,
    Positive,
    NotNegative,
    Share,
}

impl Accept {
    pub fn check(self, name: &'static str, value: f32) -> Result<f32, ScoringError> {
        let (is_valid, wanted) = match self {
            Self::Finite => (true, "a finite number"),
            Self::Positive => (value > 0.0, "a finite number above 0"),
            Self::NotNegative => (value >= 0.0, "a finite number, 0 or more"),
            Self::Share => ((0.0..=1.0).contains(&value), "from 0 to 1"),
        };
        let error = ScoringError::Number { name, wanted, value };
        if is_valid && value.is_finite() { Ok(value) } else { Err(error) }
    }
}

//! Turns an option's inputs into one score.

use glam::Vec4;

use super::combine::{Combine, Tally, fourth_root, product};
use super::curve::{Curve, FourCurves};
use super::error::{Accept, ScoringError};

/// One thing that matters to an option: an input range, a response curve and a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Consideration {
    from: f32,
    span: f32,
    weight: f32,
    curve: Curve,
}

impl Default for Consideration {
    fn default() -> Self {
        Self::new(Curve::default())
    }
}

impl Consideration {
    /// This curve over inputs from 0 to 1, with a weight of 1.
    pub fn new(curve: Curve) -> Self {
        Self { from: 0.0, span: 1.0, weight: 1.0, curve }
    }

    /// Starts the curve at the input `from` and ends it at `to`, which may be the smaller.
    pub fn with_range(self, from: f32, to: f32) -> Result<Self, ScoringError> {
        let span = to - from;
        if span == 0.0 || !span.is_finite() {
            return Err(ScoringError::Range { from, to });
        }
        Ok(Self { from, span, ..self })
    }

    /// Multiplies the curve's response by `weight`.
    pub fn with_weight(self, weight: f32) -> Result<Self, ScoringError> {
        Ok(Self { weight: Accept::NotNegative.check("a weight", weight)?, ..self })
    }

    /// The score, from 0 to the weight. An input beyond the range counts as its end; NaN scores 0.
    #[inline]
    pub fn score(&self, input: f32) -> f32 {
        self.curve.at((input - self.from) / self.span) * self.weight
    }

    /// The highest score of any input between two.
    pub(super) fn highest_between(&self, inputs: [f32; 2]) -> f32 {
        self.curve.highest_between(inputs.map(|input| (input - self.from) / self.span))
            * self.weight
    }
}

/// Up to four considerations, laid out to be scored at once. Lanes round as plain floats do.
#[derive(Clone, Debug)]
struct Group {
    from: Vec4,
    span: Vec4,
    /// 0 in a lane that is not used.
    weight: Vec4,
    /// The score of each lane that is not used, and 0 in the others.
    filler: Vec4,
    curves: FourCurves,
    len: usize,
}

impl Group {
    fn new(members: &[Consideration], filler: f32) -> Self {
        let lanes = |read: fn(&Consideration) -> f32, unused| {
            Vec4::from_array([0, 1, 2, 3].map(|lane| members.get(lane).map_or(unused, read)))
        };
        Self {
            from: lanes(|member| member.from, 0.0),
            span: lanes(|member| member.span, 1.0),
            weight: lanes(|member| member.weight, 0.0),
            filler: lanes(|_| 0.0, filler),
            curves: FourCurves::new(members.iter().map(|member| &member.curve)),
            len: members.len(),
        }
    }

    /// The score in each lane. `first` is the index of the first member.
    #[inline(always)]
    fn score(
        &self,
        first: usize,
        mut input: impl FnMut(usize) -> f32,
        mut part: impl FnMut(Contribution),
    ) -> Vec4 {
        let mut read = |lane| if lane == 0 || lane < self.len { input(first + lane) } else { 0.0 };
        let inputs = Vec4::new(read(0), read(1), read(2), read(3));
        let scores = self.curves.at((inputs - self.from) / self.span) * self.weight + self.filler;
        for lane in (0..4).filter(|&lane| lane < self.len) {
            part(Contribution { index: first + lane, input: inputs[lane], score: scores[lane] });
        }
        scores
    }

    /// For four members with cheap curves.
    #[inline(always)]
    fn quick_product(&self, mut input: impl FnMut(usize) -> f32) -> f64 {
        let inputs = Vec4::new(input(0), input(1), input(2), input(3));
        product(self.curves.cheaply_at((inputs - self.from) / self.span) * self.weight)
    }
}

/// What one consideration gave to a score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// Its place among the scorer's considerations.
    pub index: usize,
    /// The input, as it was given.
    pub input: f32,
    /// Its score, weight included.
    pub score: f32,
}

/// An option's considerations, and how they combine.
#[derive(Clone, Debug)]
pub struct Scorer {
    combine: Combine,
    groups: Box<[Group]>,
    /// The only group, if it is a product of four cheap curves. That takes no branch to score.
    quick: Option<Group>,
}

impl Scorer {
    /// A scorer that reads one input for each consideration.
    pub fn new(combine: Combine, considerations: impl IntoIterator<Item = Consideration>) -> Self {
        let considerations: Vec<_> = considerations.into_iter().collect();
        let groups = considerations.chunks(4).map(|members| Group::new(members, combine.neutral()));
        let groups: Box<[_]> = groups.collect();
        let is_quick = combine == Combine::Product && considerations.len() == 4;
        let quick = groups.first().filter(|group| is_quick && group.curves.are_cheap()).cloned();
        Self { combine, groups, quick }
    }

    /// The score. `input` is called once with the index of each consideration, in order.
    #[inline]
    pub fn score(&self, input: impl FnMut(usize) -> f32) -> f32 {
        match &self.quick {
            Some(group) => fourth_root(group.quick_product(input)),
            None => self.explain(input, |_| {}),
        }
    }

    pub(super) fn combine(&self) -> Combine {
        self.combine
    }

    /// A number whose [`fourth_root`] is the score.
    #[inline]
    pub(crate) fn fourth_power(&self, input: impl FnMut(usize) -> f32) -> f64 {
        match &self.quick {
            Some(group) => group.quick_product(input),
            None => product(Vec4::splat(self.explain(input, |_| {}))),
        }
    }

    /// The same score, showing each of its parts to `part` on the way.
    #[inline(never)]
    pub fn explain(
        &self,
        mut input: impl FnMut(usize) -> f32,
        mut part: impl FnMut(Contribution),
    ) -> f32 {
        // A short product is the usual case. With no loop around it, its tally is a few instructions.
        if let ([group], Combine::Product) = (&*self.groups, self.combine) {
            let mut tally = Tally::new(Combine::Product);
            tally.add(group.score(0, &mut input, &mut part), group.len);
            return tally.total();
        }
        self.tally_groups(input, part)
    }

    #[inline(never)]
    fn tally_groups(
        &self,
        mut input: impl FnMut(usize) -> f32,
        mut part: impl FnMut(Contribution),
    ) -> f32 {
        let mut tally = Tally::new(self.combine);
        for (number, group) in self.groups.iter().enumerate() {
            tally.add(group.score(number * 4, &mut input, &mut part), group.len);
        }
        tally.total()
    }
}

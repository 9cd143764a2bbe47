//! Chooses among scored options.

use super::Scorer;
use crate::base::{MinMax, Rng};
use crate::decide::scoring::combine::{fourth_root, valid};
use crate::decide::scoring::error::{Accept, ScoringError};

/// The index of the highest score above 0; the first among equals.
#[inline]
pub fn best(scores: impl IntoIterator<Item = f32>) -> Option<usize> {
    let (mut leader, mut highest) = (0, 0.0);
    for (index, score) in scores.into_iter().enumerate() {
        leader = std::hint::select_unpredictable(score > highest, index, leader);
        highest = if score > highest { score } else { highest };
    }
    (highest > 0.0).then_some(leader)
}

/// What [`best`] gives for the scores of these options, each a scorer with its inputs. It is faster,
/// as it compares products without taking their roots.
///
/// ```
/// use wits::utility::{Combine, Consideration, Scorer, best_scorer};
///
/// let plain = Scorer::new(Combine::Product, vec![Consideration::default(); 2]);
/// let inputs = [[0.9, 0.1], [0.5, 0.5]];
/// assert_eq!(best_scorer(inputs.map(|inputs| (&plain, move |at: usize| inputs[at]))), Some(1));
/// ```
#[inline]
pub fn best_scorer<'a>(
    options: impl IntoIterator<Item = (&'a Scorer, impl FnMut(usize) -> f32)>,
) -> Option<usize> {
    let (mut leader, mut highest) = (0, 0.0);
    for (index, (scorer, input)) in options.into_iter().enumerate() {
        let power = scorer.fourth_power(input);
        // Two close powers may round to one score, and then the earlier keeps the lead. Any two do
        // whose scores are too small for an `f32` to hold in full.
        let margin = highest * 1e-5 + 1e-150;
        let lead = power - highest;
        let leads = if lead.abs() < if margin < power { margin } else { power } {
            std::hint::cold_path();
            fourth_root(power) > fourth_root(highest)
        } else {
            lead > 0.0
        };
        leader = std::hint::select_unpredictable(leads, index, leader);
        highest = if power > highest { power } else { highest };
    }
    (highest > 0.0).then_some(leader)
}

/// Picks an option, and sticks with it until a rival is clearly better.
///
/// The default picks the best, with no inertia.
///
/// ```
/// use wits::{Rng, utility::Picker};
///
/// let picker = Picker::default().with_inertia(0.1)?;
/// let mut rng = Rng::new(1);
/// assert_eq!(picker.pick(&[0.5, 0.55], Some(0), &mut rng), Some(0));
/// assert_eq!(picker.pick(&[0.5, 0.9], Some(0), &mut rng), Some(1));
/// # Ok::<(), wits::utility::ScoringError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picker {
    inertia: f32,
    among: Option<f32>,
}

impl Picker {
    /// Picks at random, by score, among the options that reach `share` of the best score.
    pub fn among_best(share: f32) -> Result<Self, ScoringError> {
        let share = Accept::Share.check("the share of the best score", share)?;
        Ok(Self { inertia: 0.0, among: Some(share) })
    }

    /// Keeps the running option until a rival beats it by more than `inertia`.
    pub fn with_inertia(self, inertia: f32) -> Result<Self, ScoringError> {
        Ok(Self { inertia: Accept::NotNegative.check("inertia", inertia)?, ..self })
    }

    /// The index of the option to run, or `None` when no score is above 0.
    ///
    /// A `running` option that scores 0 has no inertia, so zero the score of one that failed. A
    /// random pick stands while it is still among the best. `rng` is used only for a new one.
    pub fn pick(&self, scores: &[f32], running: Option<usize>, rng: &mut Rng) -> Option<usize> {
        let leader = best(scores.iter().copied())?;
        let bar = self.bar(scores[leader]);
        if self.holds(running.and_then(|index| scores.get(index)), bar) {
            return running;
        }
        if self.among.is_none() {
            return Some(leader);
        }
        let weights =
            scores.iter().map(|&score| if score >= bar { valid(score).into() } else { 0.0 });
        let mut left = weights.clone().sum::<f64>() * f64::from(rng.unit());
        let drawn = weights.into_iter().position(|weight: f64| {
            left -= weight;
            left < 0.0
        });
        drawn.or(Some(leader))
    }

    /// Whether [`Picker::pick`] would keep the running option.
    pub(super) fn keeps(&self, scores: &[f32], running: Option<usize>) -> bool {
        let bar = self.bar(scores.iter().copied().fold(0.0, f32::at_least));
        self.holds(running.and_then(|index| scores.get(index)), bar)
    }

    /// The score that an option must reach to be picked.
    fn bar(&self, highest: f32) -> f32 {
        valid(highest) * self.among.unwrap_or(1.0)
    }

    fn holds(&self, running: Option<&f32>, bar: f32) -> bool {
        running.is_some_and(|&score| score > 0.0 && score + self.inertia >= bar)
    }
}

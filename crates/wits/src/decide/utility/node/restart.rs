//! Keeps an option's inertia from the option's success until the node starts again.

use super::Utility;
use super::rank::{Candidate, Ranking};
use crate::base::{EntityId, Tick};
use crate::brain::{Context, Key};

/// An option that is left with less than this share of its score has met its need.
const STILL_NEEDED: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Restart {
    /// One more than the agent's clock at the last success, or 0 once a start has seen it.
    pub succeeded: Key,
    /// The score at which the last option was chosen.
    pub score: Key,
}

impl Utility {
    pub fn note_score(&self, score: f32, context: &mut Context) {
        if let Some(restart) = &self.restart {
            context.quietly(|context| context.set(&restart.score, score));
        }
    }

    pub fn note_success(&self, context: &mut Context) {
        if let Some(restart) = &self.restart {
            let mark = context.clock().plus(1).0 as f64;
            context.quietly(|context| context.set(&restart.succeeded, mark));
        }
    }

    /// The candidate that has just succeeded, unless a rival beats it by more than the inertia.
    pub fn previous_winner(&self, ranking: &Ranking, context: &mut Context) -> Option<usize> {
        let restart = self.restart?;
        let (candidate, score) = context.quietly(|context| {
            let number = |key: &Key| context.get(key).number().unwrap_or_default();
            let succeeded = Tick((number(&restart.succeeded) as u64).checked_sub(1)?);
            let (option, score) = (number(&self.last_option) as u32, number(&restart.score) as f32);
            context.set(&restart.succeeded, 0);
            let option = option.checked_sub(1).filter(|_| context.is_recent(succeeded))?;
            let target = self.targets.and_then(|targets| context.get(&targets.last).entity());
            Some((Candidate { option, target: target.unwrap_or(EntityId::NONE) }, score))
        })?;
        let held = ranking.find(candidate).filter(|&at| ranking.scores[at] >= score * STILL_NEEDED);
        let inertia = self.inertia(context);
        let picker = self.picker.with_inertia(inertia).ok()?;
        held.filter(|_| inertia > 0.0 && picker.keeps(&ranking.scores, held))
    }
}

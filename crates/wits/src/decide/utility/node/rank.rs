//! Scores every candidate, and leaves out the candidates that have failed.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Choice, Utility};
use crate::base::{EntityId, Tick};
use crate::brain::Context;
use crate::decide::scoring::combine::valid;

/// With no `retry`, the wait starts at a second and doubles this often. Trying again cancels what
/// runs, so a fixed wait would never let a longer option finish.
const MOST_DOUBLINGS: u32 = 5;

/// An option, paired with a target if the option has `each`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Candidate {
    pub option: u32,
    pub target: EntityId,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Failed {
    pub candidate: Candidate,
    /// When it may be tried again, on the agent's own clock.
    pub until: Tick,
    /// The number of failures of an option with no `retry`. The entry is kept after `until`.
    #[serde(default)]
    pub times: u32,
}

/// Scratch memory for one decision.
#[derive(Default)]
pub(super) struct Ranking {
    /// Sorted, since a list gives its entities in the order of their ids.
    pub candidates: Vec<Candidate>,
    /// By candidate.
    pub scores: Vec<f32>,
    pub failed: Vec<Failed>,
}

impl Ranking {
    pub fn find(&self, candidate: Candidate) -> Option<usize> {
        self.candidates.binary_search(&candidate).ok()
    }

    /// Whether every candidate that scores has failed before.
    pub fn is_spent(&self) -> bool {
        let has_failed = |one| self.failed.iter().any(|failed| failed.candidate == one);
        self.candidates
            .iter()
            .zip(&self.scores)
            .all(|(&one, &score)| score <= 0.0 || has_failed(one))
    }
}

impl Choice {
    /// Calls `visit` for each target with `it` set, or once with none if there is no `each`.
    #[inline]
    pub fn each_target(&self, context: &Context, mut visit: impl FnMut(EntityId)) {
        match &self.each {
            Some(list) => context.each(list, |it| context.with_it(it, || visit(it))),
            None => visit(EntityId::NONE),
        }
    }

    /// With nothing to relieve it skips `score`, so that a distance there keeps nobody awake.
    #[inline]
    pub fn total_score(&self, context: &Context) -> f32 {
        if self.reliefs.is_empty() {
            return self.score.score(context);
        }
        let relief: f32 = self.reliefs.iter().map(|relief| relief.score(context)).sum();
        if relief > 0.0 { valid(relief * self.score.score(context)) } else { 0.0 }
    }

    #[inline]
    pub fn is_open(&self, context: &Context) -> bool {
        self.when.as_ref().is_none_or(|when| context.truth(when))
    }
}

impl Utility {
    /// Scores all candidates. A failed candidate scores 0 until its own score falls to 0 or its
    /// time is up.
    pub fn rank(&self, ranking: &mut Ranking, context: &Context) {
        let Ranking { candidates, scores, failed } = ranking;
        candidates.clear();
        scores.clear();
        for (option, choice) in (0..).zip(&self.options) {
            choice.each_target(context, |target| {
                if choice.is_open(context) {
                    candidates.push(Candidate { option, target });
                    scores.push(choice.total_score(context));
                }
            });
        }
        failed.retain(|Failed { candidate, until, times }| {
            let found = candidates.binary_search(candidate).ok();
            let Some(at) = found.filter(|&at| scores[at] > 0.0) else { return false };
            let is_left_out = *until == Tick::NEVER || !context.has_passed(Tick(0), until.0);
            if is_left_out {
                scores[at] = 0.0;
            }
            is_left_out || *times > 0
        });
    }

    /// Lists a candidate as failed, for its `retry`.
    pub fn leave_out(&self, candidate: Candidate, ranking: &mut Ranking, context: &Context) {
        let earlier = ranking.failed.iter().position(|failed| failed.candidate == candidate);
        let before = earlier.map_or(0, |at| ranking.failed.remove(at).times).min(MOST_DOUBLINGS);
        let (seconds, times) = match &self.option(candidate).retry {
            Some(retry) => (context.number(retry), 0),
            None => (f64::from(1 << before), before + 1),
        };
        let until = context.clock().plus(context.tick_rate().ticks(seconds).max(1));
        ranking.failed.push(Failed { candidate, until, times });
    }
}

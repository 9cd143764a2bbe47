//! Detects a plan that undoes a better goal only for a while. Interrupting such a plan would undo
//! its step, and the two goals would alternate forever.

use super::Planner;
use super::plan::{Need, State};
use super::run::Progress;
use crate::brain::Context;
use crate::decide::steps::{Phase, allows};

impl Planner {
    /// Whether the present plan's own steps have unmet a goal, and its remaining steps restore it.
    pub(super) fn is_detour(
        &self,
        goal: usize,
        progress: &Progress,
        state: &mut State,
        context: &Context,
    ) -> bool {
        let notes = self.notes(context);
        if notes.dormant.contains(&(goal as u32)) || !self.has_unmet(goal, progress, context) {
            return false;
        }
        let (want, domain) = (&self.scope(goal).want, &self.work.worker().domain);
        for need in want {
            state.set(need.fact(), self.sense(need.fact(), context));
        }
        let rest = notes.steps.iter().skip(progress.step as usize);
        rest.filter_map(|step| domain.action(*step as usize)).any(|step| {
            domain.apply(step, state);
            state.meets(want)
        })
    }

    /// A goal that turns valid or urgent only after the plan has unmet it is news, and must still
    /// pre-empt. This keeps the list of those that could.
    pub(super) fn note_dormant(
        &self,
        progress: &Progress,
        ranking: &[(f64, usize)],
        context: &mut Context,
    ) {
        let Some(present) = progress.goal() else { return };
        let mut is_outranked = false;
        for &(_, goal) in ranking {
            if goal == present {
                is_outranked = true;
                continue;
            }
            let was_dormant = self.notes(context).dormant.contains(&(goal as u32));
            let is_dormant = self.has_unmet(goal, progress, context)
                && (was_dormant || is_outranked || !allows(&self.goals[goal].when, context));
            if is_dormant != was_dormant {
                context.with_storage(&self.notes, |notes, _| {
                    notes.dormant.open().retain(|other| *other as usize != goal);
                    notes.dormant.open().extend(is_dormant.then_some(goal as u32));
                });
            }
        }
    }

    /// Whether a goal is unmet, and the steps so far account for all that it lacks.
    fn has_unmet(&self, goal: usize, progress: &Progress, context: &Context) -> bool {
        if progress.goal().is_none() {
            return false;
        }
        // A step under way has written no memory, but its derived facts may have changed already.
        let (steps, done) = (&self.notes(context).steps, progress.step as usize);
        let begun = done.saturating_add(usize::from(progress.phase != Phase::Ready));
        let effects = |need: Need| {
            let actions =
                steps.iter().take(begun).filter_map(|step| self.actions.get(*step as usize));
            actions.enumerate().flat_map(move |(place, action)| {
                action.gives.iter().filter(move |effect| {
                    effect.fact as usize == need.fact().index()
                        && (place < done || effect.key.is_none())
                })
            })
        };
        let want = &self.scope(goal).want;
        if want.iter().all(|need| effects(*need).next().is_none()) {
            return false;
        }
        let mut is_unmet = false;
        for &need in want {
            let now = self.sense(need.fact(), context);
            if need.accepts(now) {
                continue;
            }
            let mut without = now;
            is_unmet = effects(need).any(|effect| {
                let code = effect.code(&self.facts, &[]) as i32;
                if !effect.adds {
                    return !need.accepts(code);
                }
                without = without.saturating_sub(code);
                need.accepts(without)
            });
            if !is_unmet {
                return false;
            }
        }
        is_unmet
    }
}

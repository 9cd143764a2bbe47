//! Detects a plan that undoes a better goal only for a while. Interrupting such a plan would undo
//! its step, and the two goals would alternate forever.

use super::Planner;
use super::check::allows;
use super::plan::{Need, State};
use super::run::{Phase, Progress};
use crate::brain::Context;

impl Planner {
    /// Whether the present plan's own steps have unmet a goal, and its remaining steps restore it.
    pub(super) fn is_detour(
        &self,
        goal: usize,
        pursuit: &Progress,
        state: &mut State,
        context: &Context,
    ) -> bool {
        let notes = self.notes(context);
        if notes.dormant.contains(&(goal as u32)) || !self.has_unmet(goal, pursuit, state, context)
        {
            return false;
        }
        let (want, domain) = (&self.aim(goal).want, &self.work.worker().domain);
        for need in want {
            state.set(need.fact(), self.facts[need.fact().index()].sense(context));
        }
        let rest = notes.steps.iter().skip(pursuit.step as usize);
        rest.filter_map(|step| domain.action(*step as usize)).any(|step| {
            domain.apply(step, state);
            state.meets(want)
        })
    }

    /// A goal that turns valid or urgent only after the plan has unmet it is news, and must still
    /// pre-empt. This keeps the list of those that could.
    pub(super) fn note_dormant(
        &self,
        pursuit: &Progress,
        ranking: &[(f64, usize)],
        state: &mut State,
        context: &mut Context,
    ) {
        let Some(present) = pursuit.goal() else { return };
        let mut is_outranked = false;
        for &(_, goal) in ranking {
            if goal == present {
                is_outranked = true;
                continue;
            }
            let was_dormant = self.notes(context).dormant.contains(&(goal as u32));
            let is_dormant = self.has_unmet(goal, pursuit, state, context)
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
    fn has_unmet(
        &self,
        goal: usize,
        pursuit: &Progress,
        state: &mut State,
        context: &Context,
    ) -> bool {
        if pursuit.goal().is_none() {
            return false;
        }
        // A step under way has written no memory, but its derived facts may have changed already.
        let (steps, done) = (&self.notes(context).steps, pursuit.step as usize);
        let begun = done.saturating_add(usize::from(pursuit.phase != Phase::Ready));
        let fact_effects = |need: Need| {
            let actions =
                steps.iter().take(begun).filter_map(|step| self.actions.get(*step as usize));
            actions.enumerate().flat_map(move |(place, action)| {
                action.gives.iter().filter(move |fact_effect| {
                    fact_effect.fact == need.fact() && (place < done || fact_effect.key.is_none())
                })
            })
        };
        let want = &self.aim(goal).want;
        if want.iter().all(|need| fact_effects(*need).next().is_none()) {
            return false;
        }
        let mut is_unmet = false;
        for &need in want {
            let sensor = &self.facts[need.fact().index()];
            let mut passes = |value: i32| {
                state.set(need.fact(), value);
                state.meets(&[need])
            };
            let now = sensor.sense(context);
            if passes(now) {
                continue;
            }
            let mut without = now;
            is_unmet = fact_effects(need).any(|fact_effect| {
                let code = sensor.code(fact_effect.value);
                if !fact_effect.adds {
                    return !passes(code);
                }
                without = without.saturating_sub(code);
                passes(without)
            });
            if !is_unmet {
                return false;
            }
        }
        is_unmet
    }
}

//! Tests the rest of a plan against the facts.

use super::Network;
use super::forecast::{Forecast, UNREAD};
use super::plan::{Place, Plan};
use super::readings::Readings;
use crate::brain::Context;
use crate::decide::steps::{Gift, Need, Phase};

impl Network {
    /// Whether the rest of a plan can still be carried out.
    pub(super) fn holds(
        &self,
        plan: &Plan,
        (place, phase): (Place, Phase),
        forecast: &mut Forecast,
        context: &mut Context,
    ) -> bool {
        let first = if phase == Phase::Act { place.step + 1 } else { place.begun };
        let is_allowed = (first..plan.entries.len()).all(|at| {
            let (entry, values) = (plan.entries[at], plan.values(at));
            match (self.methods.get(entry.method as usize), self.tasks.get(entry.task as usize)) {
                (Some(method), _) => self.allows(method, values, context),
                (None, task) => task.is_some_and(|task| task.is_allowed(values, context)),
            }
        });
        let read = |fact: usize| self.facts[fact].sense(context);
        is_allowed && self.are_needs_met(plan, (place, phase), forecast, read)
    }

    /// Whether its needs would be met without the news.
    pub(super) fn held_before(
        &self,
        plan: &Plan,
        standing: (Place, Phase),
        readings: &Readings,
        forecast: &mut Forecast,
        context: &Context,
    ) -> bool {
        self.are_needs_met(plan, standing, forecast, |fact| {
            let before = readings.facts.get(fact).map(|reading| reading.before);
            before.filter(|it| *it != UNREAD).unwrap_or_else(|| self.facts[fact].sense(context))
        })
    }

    /// A step that acts is past needing anything, and the game may already have added to its derived
    /// facts. One that moves may already have changed those.
    fn are_needs_met(
        &self,
        plan: &Plan,
        (place, phase): (Place, Phase),
        forecast: &mut Forecast,
        read: impl Fn(usize) -> i64,
    ) -> bool {
        let mut replay = |has_added: bool| {
            forecast.reset(self.facts.len());
            (place.begun.min(place.step)..plan.entries.len()).all(|at| {
                let (entry, values) = (plan.entries[at], plan.values(at));
                if let Some(method) = self.methods.get(entry.method as usize) {
                    return forecast.unmet(&method.needs, &self.facts, || values, &read).is_none();
                }
                let Some(step) = self.step_at(plan, at) else { return false };
                let is_under_way = at == place.step && phase != Phase::Ready;
                let is_asked = |need: &&Need| {
                    !is_under_way
                        || phase != Phase::Act && step.predictions().all(|it| it.fact != need.fact)
                };
                let is_due =
                    |gift: &&Gift| !(is_under_way && has_added && gift.adds && gift.key.is_none());
                let needs = step.needs.iter().filter(is_asked);
                let is_met = forecast.unmet(needs, &self.facts, || values, &read).is_none();
                forecast.give(step.gives.iter().filter(is_due), &self.facts, values, &read);
                is_met
            })
        };
        replay(false) || phase == Phase::Act && replay(true)
    }

    /// Whether a step predicted this change of a fact, from one code to another.
    pub(super) fn predicts(
        &self,
        plan: &Plan,
        at: usize,
        fact: usize,
        [was, now]: [i64; 2],
    ) -> bool {
        let mut gifts = self.step_at(plan, at).into_iter().flat_map(|step| step.predictions());
        gifts.any(|gift| {
            let code = gift.code(&self.facts, plan.values(at));
            gift.fact as usize == fact
                && if gift.adds { (now > was) == (code > 0) } else { now == code }
        })
    }

    /// Whether anything after an entry has a need of this fact.
    pub(super) fn is_needed_after(&self, plan: &Plan, entry: usize, fact: u32) -> bool {
        (entry + 1..plan.entries.len()).any(|at| {
            let method = self.methods.get(plan.entries[at].method as usize).map(|it| &it.needs);
            let needs = method.or(self.step_at(plan, at).map(|step| &step.needs));
            needs.into_iter().flatten().any(|need| need.fact == fact)
        })
    }
}

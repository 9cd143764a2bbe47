//! Tests needs, actions and plans against the facts as they stand.

use super::Planner;
use super::facts::FactEffect;
use super::plan::{Fact, Need, State};
use super::solver::GoalScope;
use crate::brain::{Context, Expr};

impl Planner {
    /// Whether some steps would meet a goal from here. A first step that is acting is past needing
    /// anything, and the game may already have added to its derived facts.
    pub(super) fn reaches(
        &self,
        goal: usize,
        steps: &[u32],
        is_acting: bool,
        [now, then]: &mut [State; 2],
        context: &Context,
    ) -> bool {
        let (scope, domain) = (self.scope(goal), &self.work.worker().domain);
        for sensor in scope.facts.iter().map(|fact| &self.facts[*fact as usize]) {
            now.set(sensor.fact, sensor.sense(context));
        }
        let mut replay = |has_added: bool| {
            then.clone_from(now);
            for (place, index) in steps.iter().map(|step| *step as usize).enumerate() {
                let Some(step) = domain.action(index) else { return false };
                let has_begun = is_acting && place == 0;
                if !(has_begun || domain.allows(step, then) && self.is_on(index, context)) {
                    return false;
                }
                domain.apply(step, then);
                let is_done = |effect: &&FactEffect| {
                    has_begun && has_added && effect.adds && effect.key.is_none()
                };
                for effect in self.actions[index].gives.iter().filter(is_done) {
                    then.set(effect.fact, now.get(effect.fact));
                }
            }
            !steps.is_empty() && then.meets(&scope.want)
        };
        replay(false) || is_acting && replay(true)
    }

    /// Whether an action with memory to write has lost a need other than by meeting the goal. That
    /// is taken for its own doing, as when a pick-up removes the apple halfway through.
    pub(super) fn has_used_up(&self, action: usize, goal: usize, context: &Context) -> bool {
        let want = &self.scope(goal).want;
        let needs = self.actions[action].needs.iter().copied();
        let others = needs.filter(|need| want.iter().all(|wanted| wanted.fact() != need.fact()));
        let writes = self.actions[action].gives.iter().any(|effect| effect.key.is_some());
        writes && !self.holds(others, context)
    }

    /// Reads only as far as the first need that does not hold.
    pub(super) fn holds(&self, mut needs: impl Iterator<Item = Need>, context: &Context) -> bool {
        needs.all(|need| need.accepts(self.sense(need.fact(), context)))
    }

    pub(super) fn is_met(&self, goal: usize, context: &Context) -> bool {
        self.holds(self.scope(goal).want.iter().copied(), context)
    }

    pub(super) fn sense(&self, fact: Fact, context: &Context) -> i32 {
        self.facts[fact.index()].sense(context)
    }

    pub(super) fn is_on(&self, action: usize, context: &Context) -> bool {
        allows(&self.actions[action].when, context)
            && !self.notes(context).is_resting(action, context)
    }

    pub(super) fn scope(&self, goal: usize) -> &GoalScope {
        &self.work.worker().scopes[goal]
    }
}

pub(super) fn allows(when: &Option<Expr>, context: &Context) -> bool {
    when.as_ref().is_none_or(|when| context.truth(when))
}

//! Tests needs, actions and plans against the facts as they stand.

use super::Planner;
use super::plan::{Fact, State};
use super::solver::GoalScope;
use crate::brain::Context;
use crate::decide::steps::allows;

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
        for fact in scope.facts.iter().map(|fact| domain.facts()[*fact as usize]) {
            now.set(fact, self.sense(fact, context));
        }
        let mut replay = |has_added: bool| {
            then.clone_from(now);
            let (begun, rest) = steps.split_at(usize::from(is_acting).min(steps.len()));
            if let Some(&index) = begun.first() {
                let Some(step) = domain.action(index as usize) else { return false };
                domain.apply(step, then);
                let added = self.actions[step.index()].predictions().filter(|gift| gift.adds);
                for gift in added.filter(|_| has_added) {
                    let fact = domain.facts()[gift.fact as usize];
                    then.set(fact, now.get(fact));
                }
            }
            let play = |run: &[u32]| {
                domain.action(run[0] as usize).is_some_and(|step| {
                    // An action that acts may undo its own `when`, as by taking the last apple.
                    domain.repeat(step, run.len(), then)
                        && (begun.contains(&run[0]) || self.is_on(step.index(), context))
                })
            };
            !steps.is_empty() && rest.chunk_by(u32::eq).all(play) && then.meets(&scope.want)
        };
        replay(false) || is_acting && replay(true)
    }

    /// Whether an action with memory to write has lost a need other than by meeting the goal. That
    /// is taken for its own doing, as when a pick-up removes the apple halfway through.
    pub(super) fn has_used_up(&self, action: usize, goal: usize, context: &Context) -> bool {
        let want = &self.scope(goal).want;
        let is_wanted = |fact| want.iter().any(|wanted| wanted.fact().index() == fact as usize);
        let mut others = self.actions[action].needs.iter().filter(|need| !is_wanted(need.fact));
        let writes = self.actions[action].gives.iter().any(|gift| gift.key.is_some());
        let sense = |fact| self.facts[fact as usize].sense(context);
        writes && !others.all(|need| need.accepts(sense(need.fact), &self.facts, || &[]))
    }

    /// Reads only as far as the first need that does not hold.
    pub(super) fn is_met(&self, goal: usize, context: &Context) -> bool {
        self.scope(goal).want.iter().all(|need| need.accepts(self.sense(need.fact(), context)))
    }

    pub(super) fn sense(&self, fact: Fact, context: &Context) -> i32 {
        self.facts[fact.index()].sense(context) as i32
    }

    pub(super) fn is_on(&self, action: usize, context: &Context) -> bool {
        allows(&self.actions[action].when, context)
            && !self.notes(context).is_resting(action, context)
    }

    pub(super) fn scope(&self, goal: usize) -> &GoalScope {
        &self.work.worker().scopes[goal]
    }
}

//! Expands states forward, from the present toward the goal.

use super::Need;
use super::domain::{BitChanges, Tables};
use super::fact::Edit;
use super::landmarks::Landmarks;
use super::lists::{contains, refill};
use super::relaxed::Relaxed;
use super::small::BitGoal;
use super::tree::{Step, Tree};
use crate::base::MinMax;

/// The goal in the form that states are tested against, and room to build successors in.
#[derive(Clone, Debug, Default)]
pub(super) struct Forward {
    target: Target,
    /// Needs that, once broken, put the goal out of reach.
    fences: Vec<Need>,
    parent: Vec<u64>,
    child: Vec<u64>,
}

#[derive(Clone, Debug, Default)]
struct Target {
    /// The bits that the goal cares about, and their wanted values.
    mask: Vec<u64>,
    value: Vec<u64>,
    /// The needs that the bits cannot express.
    others: Vec<Need>,
    /// The lowest price that any action asks for one wanted bit. Unmet bits times this cannot overestimate.
    rate: f64,
}

impl Target {
    fn unmet_bits(&self, state: &[u64]) -> u32 {
        let wanted = self.mask.iter().zip(&self.value);
        state
            .iter()
            .zip(wanted)
            .map(|(word, (mask, value))| ((word ^ value) & mask).count_ones())
            .sum()
    }

    fn is_met(&self, state: &[u64]) -> bool {
        self.unmet_bits(state) == 0 && self.others.iter().all(|need| need.holds(state))
    }

    fn bits_given(&self, domain: &Tables, action: usize) -> u32 {
        if let Some(narrow) = &domain.narrow {
            let BitChanges { mask, value } = narrow[action];
            let given = mask & self.mask[0] & !(value ^ self.value[0]);
            return if given == 0 { 0 } else { given.count_ones() };
        }
        let wanted = domain.gives[action].iter().filter(|change| {
            let bit = change.fact.offset as usize;
            contains(&self.mask, bit)
                && change.edit.can_meet(change.fact.is(contains(&self.value, bit)))
        });
        wanted.count() as u32
    }
}

impl Forward {
    pub fn aim(&mut self, domain: &Tables, goal: &[Need], costs: &[f64]) {
        let target = &mut self.target;
        refill(&mut target.mask, domain.words(), 0);
        refill(&mut target.value, domain.words(), 0);
        target.others.clear();
        self.fences.clear();
        for &need in goal {
            let (word, bit) = (need.fact.word(), need.fact.mask());
            match need.bit() {
                Some(wanted) if target.mask[word] & bit == 0 => {
                    target.mask[word] |= bit;
                    target.value[word] |= if wanted { bit } else { 0 };
                }
                _ => target.others.push(need),
            }
        }
        let mut rate = f64::INFINITY;
        for (action, cost) in costs.iter().enumerate() {
            let given = target.bits_given(domain, action);
            if given > 0 {
                rate = rate.at_most(cost / f64::from(given));
            }
        }
        target.rate = if rate.is_finite() { rate } else { 0.0 };
    }

    /// The goal, if it only tests bits of the first word.
    pub fn bit_goal(&self) -> Option<BitGoal> {
        let Target { mask, value, others, rate } = &self.target;
        (mask.len() == 1 && others.is_empty()).then(|| BitGoal {
            mask: mask[0],
            value: value[0],
            rate: *rate,
        })
    }

    /// Rules out states in which a counter has passed the goal and no action can bring it back.
    pub fn fence(&mut self, domain: &Tables, costs: &[f64]) {
        for &Need { fact, low, high } in &self.target.others {
            let can_meet = |need: Need| {
                let usable = |&(action, edit): &(u32, Edit)| {
                    costs[action as usize].is_finite() && edit.can_meet(need)
                };
                domain.changers[fact.index()].iter().any(usable)
            };
            self.fences.extend(
                [fact.at_least(low), fact.at_most(high)]
                    .into_iter()
                    .filter(|&side| !can_meet(side)),
            );
        }
    }

    /// Expands states with the cheap estimate until `allowance` is used or the tree outgrows `bytes`.
    /// Returns the work done and the last step.
    pub fn run(
        &mut self,
        domain: &Tables,
        costs: &[f64],
        tree: &mut Tree,
        allowance: u64,
        bytes: u64,
    ) -> (u64, Step) {
        match &domain.narrow {
            Some(changes) if self.target.others.is_empty() => {
                repeat(tree, allowance, bytes, |tree| {
                    self.expand_narrow(domain, changes, costs, tree)
                })
            }
            _ => repeat(tree, allowance, bytes, |tree| self.expand(domain, costs, tree, None)),
        }
    }

    /// `expand` with no landmarks, for states of one word.
    #[inline(always)]
    fn expand_narrow(
        &self,
        domain: &Tables,
        changes: &[BitChanges],
        costs: &[f64],
        tree: &mut Tree,
    ) -> Step {
        let (mask, value, rate) = (self.target.mask[0], self.target.value[0], self.target.rate);
        let Some(visit) = tree.next() else { return Step::Exhausted };
        let state = tree.state(visit.node, 1)[0];
        if state & mask == value {
            return Step::Arrived(visit.node);
        }
        let mut children = 0;
        let looked = domain.applicable.for_each(
            &domain.needs,
            &[state],
            #[inline(always)]
            |action| {
                let child = state & !changes[action].mask | changes[action].value;
                if costs[action] < f64::INFINITY {
                    children += 1;
                    let estimate = || f64::from(((child ^ value) & mask).count_ones()) * rate;
                    tree.offer(&[child], visit, action, costs[action], estimate);
                }
            },
        );
        Step::Went(1 + children / 4 + looked as u64 / 64)
    }

    /// Expands one state. With landmarks, only that state is estimated, and the children inherit
    /// its bounds.
    pub fn expand(
        &mut self,
        domain: &Tables,
        costs: &[f64],
        tree: &mut Tree,
        mut guide: Option<(&Relaxed, &mut Landmarks)>,
    ) -> Step {
        let Self { target, fences, parent, child } = self;
        let Some(visit) = tree.next() else { return Step::Exhausted };
        parent.clear();
        parent.extend_from_slice(tree.state(visit.node, domain.words()));
        if target.is_met(parent) {
            return Step::Arrived(visit.node);
        }
        if !fences.iter().all(|fence| fence.holds(parent)) {
            return Step::Went(1);
        }
        let (mut total, mut work) = (0.0, 1);
        if let Some((graph, landmarks)) = &mut guide {
            landmarks.explore(graph, graph.holding(parent));
            total = landmarks.estimate(graph, 0..graph.goals);
            work += landmarks.take_work();
            if total.is_infinite() {
                return Step::Went(work);
            }
        }
        let mut children = 0;
        let looked = domain.applicable.for_each(&domain.needs, parent, |action| {
            let cost = costs[action];
            if cost.is_infinite()
                || !domain.only_bit_needs
                    && !domain.needs[action].iter().all(|need| need.holds(parent))
            {
                return;
            }
            children += 1;
            child.clone_from(parent);
            domain.apply(action, child);
            match &guide {
                Some((graph, landmarks)) => {
                    let inherited = graph
                        .operator(action)
                        .map_or(total, |operator| landmarks.after(total, operator));
                    tree.offer_bounded(
                        child,
                        visit,
                        action,
                        cost,
                        inherited.at_least(visit.estimate - cost),
                    );
                }
                None => {
                    _ = tree.offer(child, visit, action, cost, || {
                        f64::from(target.unmet_bits(child)) * target.rate
                    })
                }
            }
        });
        Step::Went(work + children * (8 + parent.len() as u64) / 12 + looked as u64 / 64)
    }
}

#[inline(always)]
fn repeat(
    tree: &mut Tree,
    allowance: u64,
    bytes: u64,
    mut expand: impl FnMut(&mut Tree) -> Step,
) -> (u64, Step) {
    let mut done = 0;
    while done < allowance && !tree.is_over(bytes) {
        match expand(tree) {
            Step::Went(work) => done += work,
            end => return (done, end),
        }
    }
    (done, Step::Went(0))
}

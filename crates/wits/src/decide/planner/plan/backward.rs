//! Expands sets of needs backward, from the goal toward one that holds in the present.

use super::domain::Tables;
use super::landmarks::Landmarks;
use super::lists::{Lists, contains, insert, is_subset, members, refill, remove};
use super::pairs::Pairs;
use super::relaxed::Relaxed;
use super::tree::{Step, Tree};
use crate::base::MinMax;

#[derive(Clone, Debug, Default)]
pub(super) struct Backward {
    pub pairs: Pairs,
    /// For each operator, the needs that are sure to be unmet after it.
    breaks: Lists,
    holding: Vec<u64>,
    parent: Vec<u64>,
    listed: Vec<usize>,
    child: Vec<u64>,
    helpful: Vec<u64>,
}

impl Backward {
    pub fn prepare(&mut self, domain: &Tables, graph: &Relaxed, start: &[u64]) {
        let broken = graph.needs.iter().enumerate().flat_map(|(index, &need)| {
            let breakers = domain.changers[need.fact.index()]
                .iter()
                .filter(move |(_, edit)| !edit.is_add() && !edit.can_meet(need));
            breakers.filter_map(move |&(action, _)| {
                Some((graph.operator(action as usize)?, index as u32))
            })
        });
        self.breaks.group(graph.actions.len(), broken);
        refill(&mut self.holding, graph.needs.len().div_ceil(64).max(1), 0);
        graph.holding(start).for_each(|need| insert(&mut self.holding, need));
        self.pairs.restart(graph.needs.len(), &self.holding);
    }

    pub fn grow_pairs(&mut self, graph: &Relaxed) -> Option<u64> {
        self.pairs.grow(graph, &self.breaks)
    }

    /// Roots the tree at the goal, and returns whether the goal's needs can hold together.
    pub fn plant(&mut self, graph: &Relaxed, tree: &mut Tree) -> bool {
        refill(&mut self.parent, self.holding.len(), 0);
        (0..graph.goals).for_each(|need| insert(&mut self.parent, need));
        tree.restart(&self.parent);
        (0..graph.goals).all(|need| self.pairs.fits(need, &self.parent))
    }

    pub fn expand(
        &mut self,
        graph: &Relaxed,
        costs: &[f64],
        landmarks: &mut Landmarks,
        tree: &mut Tree,
    ) -> Step {
        let Self { pairs, breaks, holding, parent, listed, child, helpful } = self;
        let Some(visit) = tree.next() else { return Step::Exhausted };
        parent.copy_from_slice(tree.state(visit.node, holding.len()));
        if is_subset(parent, holding) {
            return Step::Arrived(visit.node);
        }
        listed.clear();
        listed.extend(members(parent));
        landmarks.explore(graph, members(holding));
        let total = landmarks.estimate(graph, listed.iter().copied());
        refill(helpful, graph.actions.len().div_ceil(64), 0);
        for &need in listed.iter() {
            graph.met_by[need].iter().for_each(|&operator| insert(helpful, operator as usize));
        }
        let mut work = 1 + landmarks.take_work();
        for operator in members(helpful) {
            if breaks[operator].iter().any(|&need| contains(parent, need as usize)) {
                continue;
            }
            work += 1;
            child.clone_from(parent);
            graph.meets[operator].iter().for_each(|&need| remove(child, need as usize));
            graph.requires[operator].iter().for_each(|&need| insert(child, need as usize));
            if graph.requires[operator].iter().all(|&need| pairs.fits(need as usize, child)) {
                let action = graph.actions[operator] as usize;
                let estimate =
                    landmarks.after(total, operator).at_least(visit.estimate - costs[action]);
                tree.offer_bounded(child, visit, action, costs[action], estimate);
            }
        }
        Step::Went(work)
    }
}

//! The states that one A* search has reached, each with the cheapest known way to it.

use super::Action;
use super::lists::refill;
use super::queue::Queue;
use crate::base::MinMax;

/// Keeps node numbers, with a table's base added, within 32 bits.
const MAX_NODES: usize = 1 << 30;
const CLOSED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Node {
    spent: f64,
    /// A lower bound on the cost still to come.
    estimate: f64,
    parent: u32,
    /// The action from the parent, with the `CLOSED` bit once the node has been expanded.
    action: u32,
}

/// A node taken for expansion.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub node: u32,
    pub spent: f64,
    pub estimate: f64,
}

/// What one expansion came to.
pub(super) enum Step {
    /// The search goes on; this much work was done.
    Went(u64),
    Arrived(u32),
    Exhausted,
}

/// Methods take a state's length from their argument, so that code for a single word folds to scalars.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub states: Vec<u64>,
    nodes: Vec<Node>,
    /// Open addressing. A slot holds `base + 1 + node`, so raising `base` empties the table at once. Its size carries
    /// over from earlier searches, and so must never affect a result.
    slots: Vec<u32>,
    base: u32,
    /// The number of nodes at which the table must grow.
    room: usize,
    open: Queue,
}

impl Tree {
    #[inline(always)]
    pub fn restart(&mut self, root: &[u64]) {
        self.base += self.nodes.len() as u32;
        if self.slots.is_empty() || self.base as usize > MAX_NODES {
            self.empty_slots(self.slots.len().max(64));
        }
        self.states.clear();
        self.nodes.clear();
        self.open.clear();
        self.offer(root, Visit { node: 0, spent: 0.0, estimate: 0.0 }, 0, 0.0, || 0.0);
    }

    /// Whether it has outgrown `bytes`, counting as a tree with no past would.
    #[inline]
    pub fn is_over(&self, bytes: u64) -> bool {
        let held = self.states.len() as u64 * 8
            + self.nodes.len() as u64 * (size_of::<Node>() as u64 + 16);
        held + self.open.bytes() > bytes.min(MAX_NODES as u64 * 16)
    }

    #[inline(always)]
    pub fn state(&self, node: u32, words: usize) -> &[u64] {
        &self.states[node as usize * words..][..words]
    }

    /// Closes and returns the most promising open node.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Visit> {
        loop {
            let (bound, index) = self.open.pop()?;
            let node = &mut self.nodes[index as usize];
            if node.action & CLOSED != 0 {
                continue;
            }
            if node.spent + node.estimate > bound {
                self.open.push(node.spent + node.estimate, index);
                continue;
            }
            node.action |= CLOSED;
            return Some(Visit { node: index, spent: node.spent, estimate: node.estimate });
        }
    }

    /// Records that `action` leads from `parent` to `state`. `estimate` is asked only if the state is new.
    #[inline(always)]
    pub fn offer(
        &mut self,
        state: &[u64],
        parent: Visit,
        action: usize,
        cost: f64,
        estimate: impl FnOnce() -> f64,
    ) -> u32 {
        let (spent, parent, action) = (parent.spent + cost, parent.node, action as u32);
        let mut slot = self.first_slot(state);
        while self.slots[slot] > self.base {
            let index = self.slots[slot] - self.base - 1;
            if self.state(index, state.len()).iter().zip(state).all(|(held, word)| held == word) {
                let node = &mut self.nodes[index as usize];
                if spent < node.spent {
                    *node = Node { spent, estimate: node.estimate, parent, action };
                    self.open.push(spent + node.estimate, index);
                }
                return index;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        let (index, estimate) = (self.nodes.len() as u32, estimate());
        self.slots[slot] = self.base + 1 + index;
        self.states.extend_from_slice(state);
        self.nodes.push(Node { spent, estimate, parent, action });
        self.open.push(spent + estimate, index);
        if self.nodes.len() > self.room {
            self.grow(state.len());
        }
        index
    }

    /// Like `offer`, for estimates that depend on the parent: a state keeps the highest that it is given.
    pub fn offer_bounded(
        &mut self,
        state: &[u64],
        parent: Visit,
        action: usize,
        cost: f64,
        estimate: f64,
    ) {
        let index = self.offer(state, parent, action, cost, || estimate);
        let node = &mut self.nodes[index as usize];
        node.estimate = node.estimate.at_least(estimate);
    }

    /// The actions from `node` back to the root.
    pub fn trace(&self, mut node: u32, steps: &mut Vec<Action>) {
        while node != 0 {
            let Node { parent, action, .. } = self.nodes[node as usize];
            steps.push(Action(action & !CLOSED));
            node = parent;
        }
    }

    #[inline(always)]
    fn first_slot(&self, state: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| {
            let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            wide as u64 ^ (wide >> 64) as u64
        };
        let hash = state.iter().fold(0x2545_f491_4f6c_dd1d, mix);
        (hash ^ hash >> 32) as usize & (self.slots.len() - 1)
    }

    #[cold]
    fn empty_slots(&mut self, count: usize) {
        refill(&mut self.slots, count, 0);
        // A sparse table spares mispredicted probes while it fits the cache.
        (self.base, self.room) = (0, count / if count < 1 << 14 { 8 } else { 2 });
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        let count = self.slots.len() * 2;
        self.empty_slots(count);
        for node in 0..self.nodes.len() as u32 {
            let mut slot = self.first_slot(self.state(node, words));
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (count - 1);
            }
            self.slots[slot] = node + 1;
        }
    }
}

//! Gives the nodes of a new brain the state that one agent had in the old one.

use std::collections::{BTreeMap, BTreeSet};

use super::Edit;
use super::mapping::Mapping;
use super::mind::SavedMind;
use crate::brain::{Child, Context};

/// What became of one agent's running nodes.
#[derive(Default)]
pub(super) struct Resumed {
    /// The old nodes that were running and do not go on. Ascending order is children first.
    pub ended: BTreeSet<usize>,
    /// The ended nodes that have a descendant which keeps running.
    pub unwrapped: BTreeSet<usize>,
    /// The new nodes that start when their parents next run them.
    pub restarts: BTreeSet<usize>,
}

pub(super) struct Resumer<'a> {
    mapping: &'a Mapping,
    saved: &'a SavedMind,
    /// By old node that was running.
    states: BTreeMap<usize, &'a [u8]>,
    /// The new nodes that match those nodes, and their ancestors.
    awaited: BTreeSet<usize>,
    outcome: Resumed,
}

impl<'a> Resumer<'a> {
    pub fn new(mapping: &'a Mapping, saved: &'a SavedMind) -> Self {
        let states: BTreeMap<_, _> =
            saved.running.iter().map(|running| (running.node, &running.state[..])).collect();
        let mut awaited = BTreeSet::new();
        for old in states.keys() {
            let mut next = mapping.matching.counterparts[*old];
            while let Some(new) = next.filter(|new| awaited.insert(*new)) {
                next = mapping.new_parents[new];
            }
        }
        let outcome = Resumed { ended: states.keys().copied().collect(), ..Resumed::default() };
        Self { mapping, saved, states, awaited, outcome }
    }

    /// Cancels a node that has no old brain to be cancelled in, through its counterpart if it has
    /// one.
    pub fn cancel_through_counterpart(&self, old: usize, context: &mut Context) {
        let Some(new) = self.mapping.matching.counterparts[old] else { return };
        if self.take_over(old, new, self.states.get(&old).copied(), context).is_some() {
            context.mark_running(new as u32);
            context.cancel_range(new as u32, new as u32 + 1);
        }
    }

    /// Hands on what outlives the runs of a node that is not running, such as a cooldown.
    pub fn inherit(&self, old: usize, context: &mut Context) {
        let node = &self.mapping.old.nodes[old];
        let keeps_any = !node.locals.is_empty() || node.storages > 0;
        if let Some(new) = self.mapping.matching.counterparts[old].filter(|_| keeps_any) {
            self.take_over(old, new, None, context);
        }
    }

    pub fn was_running(&self, old: usize) -> bool {
        self.states.contains_key(&old)
    }

    fn was_active(&self, old: usize) -> bool {
        self.was_running(old) || self.saved.restarts.contains(&old)
    }

    /// Resumes all that can go on, from the root down. The old nodes in `cancelled` cannot.
    pub fn resume(mut self, cancelled: &BTreeSet<usize>, context: &mut Context) -> Resumed {
        let Mapping { old, new, matching, .. } = self.mapping;
        let is_active = old.nodes.len().checked_sub(1).is_some_and(|root| self.was_active(root));
        let mut open = Vec::from_iter(is_active.then_some(new.nodes.len() - 1));
        while let Some(node) = open.pop() {
            let source = matching.sources[node].filter(|old| self.was_running(*old));
            let running = match source {
                Some(old) if cancelled.contains(&old) || !self.may_outlive_parents(old) => None,
                Some(old) => self.take_over(old, node, Some(self.states[&old]), context),
                None => self.wrap(node, context),
            };
            // A restart that an earlier edit left stays listed until the node ends.
            if running.is_none() || source.is_some_and(|old| self.saved.restarts.contains(&old)) {
                self.outcome.restarts.insert(node);
            }
            let Some(running) = running else { continue };
            context.mark_running(node as u32);
            if let Some(old) = source {
                let parents: Vec<_> = self.ended_parents(old).collect();
                self.outcome.unwrapped.extend(parents);
                self.outcome.ended.remove(&old);
            }
            let children: BTreeSet<_> = running.iter().map(|child| child.0 as usize).collect();
            let is_own = |child: &usize| self.mapping.new_parents.get(*child) == Some(&Some(node));
            open.extend(children.into_iter().rev().filter(is_own));
        }
        self.outcome
    }

    fn ended_parents(&self, old: usize) -> impl Iterator<Item = usize> {
        let parents = &self.mapping.old_parents;
        std::iter::successors(parents[old], |node| parents[*node])
            .take_while(|node| self.outcome.ended.contains(node))
    }

    /// A game's own node is promised that its children end before it does.
    fn may_outlive_parents(&self, old: usize) -> bool {
        self.ended_parents(old).all(|node| self.mapping.is_built_in(node))
    }

    /// Starts a node that the edit has put around running behavior, and gives its running children.
    fn wrap(&self, new: usize, context: &mut Context) -> Option<Vec<Child>> {
        let node = &self.mapping.new.nodes[new];
        let awaited = node.children.iter().filter(|child| self.awaited.contains(&child.node));
        let running: Vec<_> = awaited.map(|child| Child(child.node as u32)).collect();
        let mut edit =
            Edit { running, old: None, new: node, places: &[], former_running_branch: None };
        let placed = &context.nodes[new];
        if edit.running.is_empty() {
            return None;
        }
        context.states[placed.offset as usize..][..placed.size as usize].fill(0);
        placed.behavior.adapt(placed, true, &mut edit, context).then_some(edit.running)
    }

    /// Gives a new node the old node's locals, storage and state, and returns the running children.
    /// A node that cannot take the old state is left as new.
    fn take_over(
        &self,
        old: usize,
        new: usize,
        state: Option<&[u8]>,
        context: &mut Context,
    ) -> Option<Vec<Child>> {
        let (mapping, saved) = (self.mapping, self.saved);
        let program = mapping.brain.program();
        let (node, placed, outline) =
            (&mapping.old.nodes[old], &program.nodes[new], &program.outline[new]);
        let (now, rate) = (context.now(), context.tick_rate());
        let (first_local, first_storage) = mapping.starts[old];
        for at in first_local..first_local + node.locals.len() {
            if let Some(key) = &mapping.locals[at] {
                key.write(context.memory, saved.locals[at], now, rate);
            }
        }
        let stored = saved.storage[first_storage..][..node.storages].iter();
        let is_read = outline.storages.iter().zip(stored).all(|(at, saved)| {
            context.dynamic.open().storage.load(*at, &*program.storages[*at], saved)
        });
        let places = &mapping.matching.places;
        let active = || node.children.iter().filter(|child| self.was_active(child.node));
        let running = active().filter_map(|child| Some(Child(places[child.node]? as u32)));
        let mut edit = Edit {
            running: running.collect(),
            old: Some(node),
            new: &mapping.new.nodes[new],
            places,
            former_running_branch: active().find_map(|child| child.branch),
        };
        if is_read
            && state.is_none_or(|state| placed.behavior.load(placed, state, context.states))
            && (node.contents == edit.new.contents && edit.has_same_layout()
                || placed.behavior.adapt(placed, state.is_some(), &mut edit, context))
        {
            return Some(edit.running);
        }
        for (_, key) in &outline.locals {
            key.write(context.memory, key.ty.blank(), now, rate);
        }
        outline.storages.iter().for_each(|at| context.dynamic.open().storage.clear(*at));
        None
    }
}

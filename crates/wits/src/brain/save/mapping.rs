//! Works out once, for all its agents, what becomes of each part of a brain in its new version.

use std::collections::{BTreeMap, BTreeSet};

use super::description::{SavedBrain, SavedKey, SavedNode};
use super::{ChangeKind, Report};
use crate::brain::{Brain, Key, Type, Value};

/// What becomes of a node of the old brain, if it is running.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It goes on as this node of the new brain.
    Continues(u32),
    /// Its parent goes on, and starts this node in its place.
    Restarts(u32),
    /// It lies below a node that restarts.
    Ends,
}

pub(crate) struct Mapping {
    pub old: SavedBrain,
    /// With the tuning that carries over.
    pub brain: Brain,
    new: SavedBrain,
    /// By old key.
    pub(super) keys: Vec<Option<Key>>,
    /// By old node.
    pub(super) fates: Vec<Fate>,
    /// By old node: the new node that takes over its locals and storage.
    pub(super) heirs: Vec<Option<u32>>,
    /// By new node.
    pub(super) parents: Vec<Option<u32>>,
    /// By new node: for how many agents it was restarted.
    pub(super) restarted: Vec<usize>,
}

impl Mapping {
    pub fn new(old: SavedBrain, brain: &Brain) -> Self {
        let new = SavedBrain::of(brain);
        let mut parents = vec![None; new.nodes.len()];
        for (parent, node) in (0..).zip(&new.nodes) {
            node.children.iter().for_each(|child| parents[child.node] = Some(parent));
        }
        let key =
            |old: &SavedKey| brain.key(&old.name).ok().filter(|key| is_compatible(old.ty, key.ty));
        let mut mapping = Self {
            brain: brain.with_params(tuning(&old, brain)),
            keys: old.keys.iter().map(key).collect(),
            fates: vec![Fate::Ends; old.nodes.len()],
            heirs: vec![None; old.nodes.len()],
            restarted: vec![0; new.nodes.len()],
            parents,
            old,
            new,
        };
        if let Some(root) = mapping.old.nodes.len().checked_sub(1) {
            mapping.pair(root, mapping.new.nodes.len() - 1);
        }
        mapping.find_heirs();
        mapping
    }

    /// Lets what was tuned on the new brain itself win over what carries over.
    pub fn keep_own_tuning(&mut self) {
        let params = self.new.params.iter().zip(self.brain.param_values());
        let params =
            params.map(|(new, kept)| if new.value == new.in_file { *kept } else { new.value });
        self.brain = self.brain.with_params(params.collect());
    }

    /// Goes down both brains side by side for as long as they agree.
    fn pair(&mut self, old: usize, new: usize) {
        if !self.can_continue(old, new) {
            self.fates[old] = Fate::Restarts(new as u32);
            return;
        }
        (self.fates[old], self.heirs[old]) = (Fate::Continues(new as u32), Some(new as u32));
        for at in 0..self.new.nodes[new].children.len() {
            self.pair(self.old.nodes[old].children[at].node, self.new.nodes[new].children[at].node);
        }
    }

    /// Whether every number that the old node kept means the same to the new one.
    fn can_continue(&self, old: usize, new: usize) -> bool {
        let adapts = self.brain.program().nodes[new].behavior.adapts();
        let (old, new) = (&self.old.nodes[old], &self.new.nodes[new]);
        let branches = |node: &SavedNode| -> Vec<_> {
            node.children.iter().map(|child| child.branch).collect()
        };
        (&old.path, &old.kind, &old.branches) == (&new.path, &new.kind, &new.branches)
            && (&old.locals, old.storages) == (&new.locals, new.storages)
            && (adapts || old.settings == new.settings)
            && branches(old) == branches(new)
            && old.children.iter().all(|child| child.node < self.old.nodes.len())
            && !self.has_reordered(old, new)
    }

    /// Children outside any branch are known only by their places. One may be edited where it is,
    /// but none may have moved.
    fn has_reordered(&self, old: &SavedNode, new: &SavedNode) -> bool {
        let pairs = (old.children.iter().zip(&new.children))
            .filter(|(child, _)| child.branch.is_none())
            .map(|(old, new)| (&self.old.nodes[old.node], &self.new.nodes[new.node]));
        let edited: Vec<_> = pairs.filter(|(old, new)| old.contents != new.contents).collect();
        let arrived: BTreeSet<_> = edited.iter().map(|(_, new)| new.contents).collect();
        edited.iter().any(|(old, _)| arrived.contains(&old.contents))
            || edited.iter().filter(|(old, new)| old.path != new.path).count() > 1
    }

    /// What lies unedited below a restarted node keeps what outlives its runs, such as a cooldown.
    fn find_heirs(&mut self) {
        let by_path: BTreeMap<_, _> =
            self.new.nodes.iter().enumerate().map(|(at, node)| (&node.path, at)).collect();
        for (old, node) in self.old.nodes.iter().enumerate() {
            let is_same = |new: &usize| {
                self.new.nodes[*new].contents == node.contents && self.can_continue(old, *new)
            };
            if self.fates[old] == Fate::Ends {
                self.heirs[old] =
                    by_path.get(&node.path).copied().filter(is_same).map(|new| new as u32);
            }
        }
    }

    /// Adds how the two versions differ, and what has been restarted.
    pub fn report(&self, report: &mut Report) {
        let (old, new) = (&self.old, &self.new);
        let mut add =
            |kind, what, name: &str, agents| report.add(&new.name, kind, what, name, agents);
        for (node, agents) in new.nodes.iter().zip(&self.restarted).filter(|(_, count)| **count > 0)
        {
            add(ChangeKind::Restarted, "behavior", &node.path, *agents);
        }
        let (before, after) = (parts(old), parts(new));
        for (kind, one, other) in
            [(ChangeKind::Dropped, &before, &after), (ChangeKind::Added, &after, &before)]
        {
            one.difference(other).for_each(|(what, name, _)| add(kind, what, name, 0));
        }
        let in_file: BTreeMap<_, _> =
            old.params.iter().map(|old| (&old.name, old.in_file)).collect();
        for param in &new.params {
            if in_file.get(&param.name).is_some_and(|old| *old != param.in_file) {
                add(ChangeKind::Changed, "param", &param.name, 0);
            }
        }
    }
}

fn is_compatible(old: Type, new: Type) -> bool {
    family(old) == family(new)
}

/// The same for types whose values carry over from one to the other.
fn family(ty: Type) -> &'static str {
    if ty.is_numeric() { "number" } else { ty.word() }
}

/// Each named part of a brain, as what it is, its name, and the family of its type.
fn parts(brain: &SavedBrain) -> BTreeSet<(&'static str, String, &'static str)> {
    let params = brain.params.iter().map(|param| ("param", param.name.clone(), ""));
    let keys = brain.keys.iter().map(|key| ("key", key.name.clone(), family(key.ty)));
    let branches = brain.nodes.iter().flat_map(|node| {
        node.branches.iter().map(|branch| ("branch", format!("{}/{branch}", node.path), ""))
    });
    params.chain(keys).chain(branches).collect()
}

/// A param keeps its tuned value unless its file has changed it since.
fn tuning(old: &SavedBrain, brain: &Brain) -> Box<[Value]> {
    let by_name: BTreeMap<_, _> = old.params.iter().map(|param| (&param.name, param)).collect();
    let params = brain.program().params.iter().map(|param| {
        let Key { ty, min, max, .. } = param.key;
        let fits = |value: &Value| {
            ty.holds(*value) && value.number().is_none_or(|number| (min..=max).contains(&number))
        };
        let old = by_name.get(&param.name).filter(|old| old.in_file == param.start);
        old.map(|old| old.value).filter(fits).unwrap_or(param.start)
    });
    params.collect()
}

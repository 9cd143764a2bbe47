//! Maps each part of a brain to the brain's new version, once for all agents.

use std::collections::{BTreeMap, BTreeSet};

use super::description::{SavedBrain, SavedKey, SavedNode};
use super::matching::Matching;
use super::resume::Resumed;
use super::{Change, ChangeKind, Report};
use crate::brain::{Brain, Key, Outline, Type, Value};

pub(crate) struct Mapping {
    pub old: SavedBrain,
    /// With the tuning that carries over.
    pub brain: Brain,
    pub(super) new: SavedBrain,
    /// The way from a save into the brain that it was made with, which `old` then describes.
    pub(super) former: Option<Box<Mapping>>,
    /// Some node is not as it was.
    pub(super) is_edited: bool,
    pub(super) matching: Matching,
    /// By old key, and by old local.
    pub(super) keys: Vec<Option<Key>>,
    pub(super) locals: Vec<Option<Key>>,
    /// By old node: where its locals and its storage start in a saved mind.
    pub(super) starts: Vec<(usize, usize)>,
    pub(super) old_parents: Vec<Option<usize>>,
    pub(super) new_parents: Vec<Option<usize>>,
    /// For how many agents each new node was restarted, and each old one cancelled for good.
    restarted: BTreeMap<usize, usize>,
    cancelled: BTreeMap<usize, usize>,
}

impl Mapping {
    /// For a load. If the brain was edited, the saved one is compiled again, so that the load can
    /// go on as a reload does. A save may lack its definition, or that may no longer compile.
    pub fn from_save(saved: SavedBrain, brain: &Brain) -> Self {
        let program = brain.program();
        let registry = program.registry.as_ref().filter(|_| saved.definition != program.definition);
        let former =
            registry.and_then(|registry| Brain::parse("save", &saved.definition, registry).ok());
        let Some(former) = former else { return Self::new(saved, brain) };
        let former = Box::new(Self::new(saved, &former));
        let mapping = Self::new(SavedBrain::of(&former.brain), brain);
        Self { former: Some(former), ..mapping }
    }

    pub fn new(mut old: SavedBrain, brain: &Brain) -> Self {
        let mut new = SavedBrain::of(brain);
        let (old_parents, new_parents) = (old.link_parents(), new.link_parents());
        let matching = Matching::new(&old, &new, &brain.program().origin.own);
        let key = |old: &SavedKey| {
            brain.key(&old.name).ok().filter(|key| family(old.ty) == family(key.ty))
        };
        let (mut locals, mut starts, mut storages) = (Vec::new(), Vec::new(), 0_usize);
        for (node, counterpart) in old.nodes.iter().zip(&matching.counterparts) {
            starts.push((locals.len(), storages));
            storages = storages.saturating_add(node.storages);
            let counterpart = counterpart.map(|counterpart| {
                (&new.nodes[counterpart], &brain.program().outline[counterpart])
            });
            locals.extend(match_locals(node, counterpart));
        }
        Self {
            brain: brain.with_params(tuning(&old, brain)),
            keys: old.keys.iter().map(key).collect(),
            is_edited: old.nodes != new.nodes,
            former: None,
            restarted: BTreeMap::new(),
            cancelled: BTreeMap::new(),
            matching,
            locals,
            starts,
            old_parents,
            new_parents,
            old,
            new,
        }
    }

    /// Prefers params that were tuned on the new brain over the values carried from the old brain.
    pub fn keep_own_tuning(&mut self) {
        let params = self.new.params.iter().zip(self.brain.param_values());
        let params =
            params.map(|(new, kept)| if new.value == new.in_file { *kept } else { new.value });
        self.brain = self.brain.with_params(params.collect());
    }

    pub(super) fn is_built_in(&self, old: usize) -> bool {
        let kind = &self.old.nodes[old].kind;
        let registry = self.brain.program().registry.as_ref();
        registry.is_some_and(|all| all.nodes.contains_key(kind) && !all.own.contains(kind))
    }

    /// Counts one agent's ended nodes for the report, skipping those whose parent ended too.
    pub(super) fn count(&mut self, Resumed { ended, unwrapped, restarts }: &Resumed) {
        let is_lost = |old: &usize| ended.contains(old) && !unwrapped.contains(old);
        let is_topmost = |old: &&usize| !self.old_parents[**old].as_ref().is_some_and(is_lost);
        let topmost = ended.iter().filter(|old| is_lost(old)).filter(is_topmost);
        for &old in topmost {
            let mut starters =
                self.matching.counterparts[old].into_iter().chain(self.matching.places[old]);
            match starters.find(|new| restarts.contains(new)) {
                Some(new) => *self.restarted.entry(new).or_default() += 1,
                None => *self.cancelled.entry(old).or_default() += 1,
            }
        }
    }

    /// Adds how the two versions differ, and what has been restarted or cancelled.
    pub fn report(&self, report: &mut Report) {
        self.former.iter().for_each(|former| former.report(report));
        let (old, new) = (&self.old, &self.new);
        let mut add = |kind, what, name: &str, agents| {
            let (brain, name) = (new.name.clone(), name.into());
            report.changes.push(Change { brain, kind, what, name, agents });
        };
        for (node, agents) in &self.restarted {
            add(ChangeKind::Restarted, "behavior", &new.nodes[*node].path, *agents);
        }
        for (node, agents) in &self.cancelled {
            add(ChangeKind::Cancelled, "behavior", &old.nodes[*node].path, *agents);
        }
        let path_now = |node: usize| match self.matching.counterparts[node] {
            Some(counterpart) => &new.nodes[counterpart].path,
            None => &old.nodes[node].path,
        };
        let (before, after) = (parts(old, path_now), parts(new, |node| &new.nodes[node].path));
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

/// The key that each local of a node has in its counterpart. Locals that share a label are told
/// apart only by their order, so they carry over only while there are as many.
fn match_locals(old: &SavedNode, counterpart: Option<(&SavedNode, &Outline)>) -> Vec<Option<Key>> {
    let mut keys = vec![None; old.locals.len()];
    let Some((new, outline)) = counterpart else { return keys };
    let mut by_label: BTreeMap<_, [Vec<usize>; 2]> = BTreeMap::new();
    for (side, node) in [old, new].into_iter().enumerate() {
        for (at, (name, ty)) in node.local_names().enumerate() {
            by_label.entry((name, family(ty))).or_default()[side].push(at);
        }
    }
    for [old, new] in by_label.into_values().filter(|[old, new]| old.len() == new.len()) {
        old.into_iter().zip(new).for_each(|(old, new)| keys[old] = Some(outline.locals[new].1));
    }
    keys
}

/// The same for types whose values carry over from one to the other.
fn family(ty: Type) -> &'static str {
    if ty.is_numeric() { "number" } else { ty.word() }
}

/// Each named part of a brain, as what it is, its name, and the family of its type.
fn parts<'a>(
    brain: &SavedBrain,
    path: impl Fn(usize) -> &'a String,
) -> BTreeSet<(&'static str, String, &'static str)> {
    let params = brain.params.iter().map(|param| ("param", param.name.clone(), ""));
    let keys = brain.keys.iter().map(|key| ("key", key.name.clone(), family(key.ty)));
    let branches = brain.nodes.iter().enumerate().flat_map(|(at, node)| {
        let path = path(at);
        node.branches.iter().map(move |branch| ("branch", format!("{path}/{branch}"), ""))
    });
    params.chain(keys).chain(branches).collect()
}

/// A param keeps its tuned value, unless the value in the file was edited since.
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

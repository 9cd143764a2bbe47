//! Finds each node of an old brain in its edited version.
//!
//! It works from the two descriptions alone, since an old save holds no more.

use std::collections::{BTreeMap, BTreeSet};

use super::description::{SavedBrain, SavedNode};
use crate::base::Name;

/// The comparisons after which edited nodes are matched by their order alone.
const MOST_WORK: usize = 20_000_000;
/// The similarity of two subtrees that are the same.
const WHOLE: u64 = 1_000_000;

pub(super) struct Matching {
    /// By old node: the new node of the same kind that it has become, wherever that lies.
    pub counterparts: Vec<Option<usize>>,
    /// By new node: the old node whose counterpart it is.
    pub sources: Vec<Option<usize>>,
    /// For each old node: the new node in the same position under the matched parent. That is the
    /// node's match, a new wrapper around the match, or a replacement.
    pub places: Vec<Option<usize>>,
}

struct Matcher<'a> {
    old: &'a [SavedNode],
    new: &'a [SavedNode],
    found: Matching,
    /// By old node: whether its children have been matched.
    is_visited: Vec<bool>,
    /// By old node: whether several new nodes match equally well. Such a node restarts.
    is_ambiguous: Vec<bool>,
    work: usize,
}

impl Matching {
    /// `own` lists the kinds of node that the game has added.
    pub fn new(old: &SavedBrain, new: &SavedBrain, own: &BTreeSet<String>) -> Self {
        let (old, new) = (&old.nodes[..], &new.nodes[..]);
        let none = |nodes: &[SavedNode]| vec![None; nodes.len()];
        let found = Self { counterparts: none(old), sources: none(new), places: none(old) };
        let [is_visited, is_ambiguous] = [vec![false; old.len()], vec![false; old.len()]];
        let mut matcher = Matcher { old, new, found, is_visited, is_ambiguous, work: 0 };
        if let Some(root) = old.len().checked_sub(1) {
            matcher.place(root, new.len() - 1);
        }
        // What stayed in place comes first. Plain tree nodes look alike, so of the nodes that moved
        // they come late, and leaves come last.
        matcher.descend(|_| false);
        matcher.descend(|it| {
            !it.branches.is_empty() || !it.locals.is_empty() || own.contains(&it.kind)
        });
        matcher.descend(|it| !it.children.is_empty());
        matcher.descend(|_| true);
        matcher.found
    }
}

impl Matcher<'_> {
    /// Two nodes with no branch name in common, such as a machine and one that now wraps it, differ.
    fn can_inherit(&self, old: usize, new: usize) -> bool {
        let is_free = self.found.counterparts[old].is_none()
            && self.found.sources[new].is_none()
            && !self.is_ambiguous[old];
        let (old, new) = (&self.old[old], &self.new[new]);
        let shares_branch = || {
            let names: BTreeSet<_> = new.branches.iter().collect();
            old.branches.iter().any(|name| names.contains(name))
        };
        is_free && old.kind == new.kind && (old.branches.is_empty() || shares_branch())
    }

    fn inherit(&mut self, old: usize, new: usize) {
        if self.can_inherit(old, new) {
            (self.found.counterparts[old], self.found.sources[new]) = (Some(new), Some(old));
        }
    }

    fn place(&mut self, old: usize, new: usize) {
        self.found.places[old] = Some(new);
        self.inherit(old, new);
    }

    fn afford(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        self.work <= MOST_WORK
    }

    /// Matches the children of each branch with those of the branch of the same name.
    fn match_children(&mut self, old: usize, new: usize) {
        let new = self.new[new].children_by_branch();
        for (branch, old) in self.old[old].children_by_branch() {
            let Some(new) = new.get(&branch) else { continue };
            let mut lists =
                Lists { to: vec![None; old.len()], is_taken: vec![false; new.len()], old, new };
            self.match_same(&mut lists);
            self.match_similar(&mut lists);
            self.match_by_order(&mut lists);
        }
    }

    fn join(&mut self, lists: &mut Lists, from: usize, to: usize) {
        (lists.to[from], lists.is_taken[to]) = (Some(to), true);
        self.place(lists.old[from], lists.new[to]);
    }

    /// Matches by name and by content. Of equal children, each follows its neighbor.
    fn match_same(&mut self, lists: &mut Lists) {
        self.match_by(lists, true, SavedNode::name);
        self.match_by(lists, true, |node| Some(node.contents));
        let mut try_join = |lists: &mut Lists, from: usize, to: Option<usize>| {
            let is_same = |to: &usize| {
                lists.is_free(from, *to)
                    && self.old[lists.old[from]].contents == self.new[lists.new[*to]].contents
            };
            to.filter(is_same).into_iter().for_each(|to| self.join(lists, from, to));
        };
        let count = lists.old.len();
        for from in 1..count {
            try_join(lists, from, lists.to[from - 1].map(|to| to + 1));
        }
        for from in (1..count).rev() {
            try_join(lists, from - 1, lists.to[from].and_then(|to| to.checked_sub(1)));
        }
        self.match_by(lists, false, |node| Some(node.contents));
    }

    /// Matches the free children that have the same key, in their order.
    fn match_by(
        &mut self,
        lists: &mut Lists,
        only_unique: bool,
        key: impl Fn(&SavedNode) -> Option<u64>,
    ) {
        let mut groups: BTreeMap<u64, [Vec<usize>; 2]> = BTreeMap::new();
        let old = lists.free_old().map(|at| (0, at, &self.old[lists.old[at]]));
        let new = lists.free_new().map(|at| (1, at, &self.new[lists.new[at]]));
        for (side, at, node) in old.chain(new) {
            key(node).into_iter().for_each(|key| groups.entry(key).or_default()[side].push(at));
        }
        for [old, new] in groups.into_values() {
            if !only_unique || old.len() == 1 && new.len() == 1 {
                old.into_iter().zip(new).for_each(|(from, to)| self.join(lists, from, to));
            }
        }
    }

    /// Matches edited children by what they still have in common. Several that one new node now
    /// wraps all get its place.
    fn match_similar(&mut self, lists: &mut Lists) {
        let (old, new): (Vec<_>, Vec<_>) = (lists.free_old().collect(), lists.free_new().collect());
        let mut pairs = Vec::new();
        for (from, to) in old.iter().flat_map(|from| new.iter().map(move |to| (*from, *to))) {
            let Some(similarity) = self.similarity(lists.old[from], lists.new[to]) else { break };
            pairs.extend((similarity > 0).then_some((std::cmp::Reverse(similarity), from, to)));
        }
        pairs.sort_unstable();
        for may_share in [false, true] {
            for equals in pairs.chunk_by(|one, other| one.0 == other.0) {
                let mut rivals = [vec![0; lists.old.len()], vec![0; lists.new.len()]];
                for &(_, from, to) in equals.iter().filter(|it| lists.is_free(it.1, it.2)) {
                    rivals[0][from] += 1;
                    rivals[1][to] += 1;
                }
                for &(_, from, to) in equals {
                    let (node, contents) = (lists.old[from], self.old[lists.old[from]].contents);
                    let wraps =
                        || subtree(self.new, lists.new[to]).any(|it| it.contents == contents);
                    if lists.is_free(from, to) || may_share && lists.to[from].is_none() && wraps() {
                        // Order settles a tie only where both sides have as many.
                        if rivals[0][from] != rivals[1][to] && !wraps() {
                            self.is_ambiguous[first_below(self.old, node)..=node].fill(true);
                        }
                        self.join(lists, from, to);
                    }
                }
            }
        }
    }

    /// Matches what is left with what stands between the same neighbors, first of the same kind.
    fn match_by_order(&mut self, lists: &mut Lists) {
        for any_kind in [false, true] {
            let mut next = 0;
            for from in 0..lists.old.len() {
                let kind = &self.old[lists.old[from]].kind;
                let fits = |to: &usize| any_kind || self.new[lists.new[*to]].kind == *kind;
                let reach = if self.work < MOST_WORK { usize::MAX } else { 1 };
                let gap = (next..lists.new.len()).take_while(|to| lists.is_free(from, *to));
                if let Some(to) = gap.take(reach).inspect(|_| self.work += 1).find(fits) {
                    self.join(lists, from, to);
                }
                next = lists.to[from].map_or(next, |to| to + 1);
            }
        }
    }

    /// Goes from the root down, and matches the children of each node that has a counterpart. For a
    /// node without one that `may_have_moved` chooses, it first looks all over the new brain.
    fn descend(&mut self, may_have_moved: impl Fn(&SavedNode) -> bool) {
        let mut by_kind: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, node) in self.new.iter().enumerate() {
            if self.found.sources[at].is_none() {
                by_kind.entry(&node.kind).or_default().push(at);
            }
        }
        let mut hints = vec![MatchHints::default(); self.old.len()];
        for (old, node) in self.old.iter().enumerate().rev() {
            let mut own = hints[old];
            own.home = self.found.places[old].or(own.home);
            if self.found.counterparts[old].is_none() && may_have_moved(node) {
                self.find_moved(old, own, by_kind.get(&node.kind).map_or(&[], Vec::as_slice));
            }
            own.above = self.found.counterparts[old].or(own.above);
            node.children.iter().for_each(|child| hints[child.node] = own);
            if let Some(counterpart) =
                self.found.counterparts[old].filter(|_| !self.is_visited[old])
            {
                self.is_visited[old] = true;
                self.match_children(old, counterpart);
            }
        }
    }

    /// A node within `home` was wrapped or unwrapped, and may also have been edited. One that lies
    /// elsewhere must be mostly the same.
    fn find_moved(
        &mut self,
        old: usize,
        MatchHints { home, above }: MatchHints,
        candidates: &[usize],
    ) {
        let node = &self.old[old];
        let near = home.map_or(0..0, |home| first_below(self.new, home)..home + 1);
        let mut best = None;
        for &new in candidates {
            if !self.afford(1 + node.branches.len() + node.children.len()) {
                break;
            }
            let below = first_below(self.new, new)..new;
            let mut counterparts =
                node.children.iter().filter_map(|child| self.found.counterparts[child.node]);
            let nests_alike = above.is_none_or(|above| !below.contains(&above))
                && counterparts.all(|counterpart| below.contains(&counterpart));
            if nests_alike && self.can_inherit(old, new) {
                let (is_near, similarity) =
                    (near.contains(&new), self.similarity(old, new).unwrap_or(0));
                let rank = (is_near, node.settings == self.new[new].settings, similarity, new);
                best = best.max((similarity > if is_near { 0 } else { WHOLE / 2 }).then_some(rank));
            }
        }
        best.into_iter().for_each(|(.., new)| self.inherit(old, new));
    }

    /// The share of their parts that two subtrees have in common, up to [`WHOLE`]. None once the
    /// work is spent.
    fn similarity(&mut self, old: usize, new: usize) -> Option<u64> {
        if !self.afford(1) {
            return None;
        }
        let (old, new) = (parts(self.old, old), parts(self.new, new));
        let all = old.len() + new.len();
        self.afford(8 * all);
        Some(2 * WHOLE * old.intersection(&new).count() as u64 / all as u64)
    }
}

/// Hints at an old node's new position, taken from its ancestors' matches.
#[derive(Clone, Copy, Default)]
struct MatchHints {
    /// The new node that stands in the place of it or of its nearest ancestor.
    home: Option<usize>,
    /// The counterpart of its nearest ancestor that has one.
    above: Option<usize>,
}

/// The children of one branch before and after the edit, and how far they have been matched.
struct Lists<'a> {
    old: Vec<usize>,
    new: &'a [usize],
    /// By position in `old`: a position in `new`.
    to: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Lists<'_> {
    fn is_free(&self, from: usize, to: usize) -> bool {
        self.to[from].is_none() && self.is_taken.get(to) == Some(&false)
    }

    fn free_old(&self) -> impl Iterator<Item = usize> {
        (0..self.old.len()).filter(|at| self.to[*at].is_none())
    }

    fn free_new(&self) -> impl Iterator<Item = usize> {
        (0..self.new.len()).filter(|at| !self.is_taken[*at])
    }
}

impl SavedNode {
    /// The node's `name` in the file. The name replaces the kind at the end of the node's path.
    fn name(&self) -> Option<u64> {
        let last = self.path.rsplit('/').next()?.split('#').next()?;
        (last != self.kind).then(|| Name::new(last).0)
    }

    fn children_by_branch(&self) -> BTreeMap<Option<&String>, Vec<usize>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for child in &self.children {
            let branch = child.branch.and_then(|branch| self.branches.get(branch));
            groups.entry(branch).or_default().push(child.node);
        }
        groups
    }
}

/// A node's descendants are the range just before it. This gives where that starts.
fn first_below(nodes: &[SavedNode], node: usize) -> usize {
    let first_child = |node: &usize| Some(nodes[*node].children.first()?.node);
    std::iter::successors(Some(node), first_child).last().unwrap_or(node)
}

fn subtree(nodes: &[SavedNode], node: usize) -> impl Iterator<Item = &SavedNode> {
    nodes[first_below(nodes, node)..=node].iter()
}

/// Hashes of each node and each branch name in a subtree.
fn parts(nodes: &[SavedNode], node: usize) -> BTreeSet<u64> {
    let names = subtree(nodes, node).flat_map(|node| &node.branches);
    let contents = subtree(nodes, node).map(|node| node.contents);
    contents.chain(names.map(|name| Name::new(name).0)).collect()
}

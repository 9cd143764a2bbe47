//! Tells a node how it was edited, so that it can bring an agent's state up to date.

use std::collections::BTreeSet;

use super::description::SavedNode;
use crate::brain::{Child, Type};

/// How a node differs from the one that an agent's state was made by, for
/// [`Behavior::adapt`](crate::node::Behavior::adapt).
///
/// Branches are matched by name. Children are matched by name, or else by content.
pub struct Edit<'a> {
    /// The children that the node goes on running. It starts as those that stand in the place of
    /// the ones that ran. Each resumes if it can, and otherwise starts when it is next run. What
    /// ran and is not listed here is cancelled.
    pub running: Vec<Child>,
    pub(super) old: Option<&'a SavedNode>,
    pub(super) new: &'a SavedNode,
    /// By old node: the new node in its place.
    pub(super) places: &'a [Option<usize>],
    /// The former branch whose child was running, if any.
    pub(crate) former_running_branch: Option<usize>,
}

impl Edit<'_> {
    /// Whether the edit has put this node around behavior that was running. Its state is then all
    /// zeros, and it has no former branches or children.
    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    /// Whether anything that was written for the node has changed, its children's insides aside.
    pub fn has_new_settings(&self) -> bool {
        self.old.is_none_or(|old| old.settings != self.new.settings)
    }

    /// Whether its branches, children, locals and storage are the same ones, in the same order.
    pub fn has_same_layout(&self) -> bool {
        let places = self.new.children.iter().map(|child| Some(child.node));
        self.old.is_some_and(|old| {
            (&old.branches, old.storages) == (&self.new.branches, self.new.storages)
                && old.local_names().eq(self.new.local_names())
                && old.children.iter().map(|child| self.places[child.node]).eq(places)
        })
    }

    /// The names of the node's branches before the edit, in the order that the saved state uses.
    pub fn former_branches(&self) -> &[String] {
        self.old.map_or(&[], |old| &old.branches)
    }

    /// Where the second list of former branches starts, if the save says.
    pub(crate) fn former_second_list(&self) -> Option<usize> {
        self.old?.second_list
    }

    /// The first former branch that had a child.
    pub(crate) fn first_former_branch_with_child(&self) -> Option<usize> {
        self.old?.children.first()?.branch
    }

    /// The label and type of each local that a former branch had, in order.
    pub fn former_locals(&self, branch: usize) -> impl Iterator<Item = (&str, Type)> {
        let branch = self.former_branches().get(branch);
        let locals = self.old.into_iter().flat_map(SavedNode::local_names);
        locals.filter_map(move |(name, ty)| {
            Some((name.strip_prefix(branch?.as_str())?.strip_prefix("/.")?, ty))
        })
    }

    /// The number that a former branch has now. None if it was removed.
    pub fn branch(&self, former: usize) -> Option<usize> {
        let name = self.former_branches().get(former)?;
        self.new.branches.iter().position(|branch| branch == name)
    }

    /// The branch of the first child in [`Edit::running`].
    pub fn running_branch(&self) -> Option<usize> {
        let first = self.running.first()?.0 as usize;
        self.new.children.iter().find(|child| child.node == first)?.branch
    }

    /// For each former child, in order, the child that stands in its place. None if it was removed.
    pub fn former_children(
        &self,
    ) -> impl DoubleEndedIterator<Item = Option<Child>> + ExactSizeIterator {
        let children = self.old.map_or(&[][..], |old| &old.children).iter();
        children.map(|child| self.places[child.node].map(|new| Child(new as u32)))
    }

    /// The children that stand in no former child's place.
    pub fn added_children(&self) -> Vec<Child> {
        let kept: BTreeSet<_> = self.former_children().flatten().map(|child| child.0).collect();
        let children = self.new.children.iter().map(|child| child.node as u32);
        children.filter(|child| !kept.contains(child)).map(Child).collect()
    }
}

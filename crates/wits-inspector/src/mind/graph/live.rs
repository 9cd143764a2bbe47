//! Ties what an agent view says to the nodes, branches and arrows of its blueprint.

use std::collections::BTreeMap;

use egui::Color32;
use wits::debug::{AgentView, NodeEnding, NodeInfo};
use wits::{ActiveNode, Detail, Explanation};

use super::layout::NodeRef;
use crate::mind::{BreakpointSite, words};
use crate::theme::{ACCENT, MUTED};

pub struct Live<'a> {
    pub agent_view: &'a AgentView,
    /// By path.
    active: BTreeMap<&'a str, &'a ActiveNode>,
    /// By node.
    endings: BTreeMap<usize, &'a NodeEnding>,
}

/// How a branch stands with the node that chooses among them.
pub enum BranchStatus {
    /// An option's score, and its share of the bar.
    Score(f64, f32),
    Word(String, Color32),
}

impl<'a> Live<'a> {
    pub fn new(agent_view: &'a AgentView) -> Self {
        let active =
            agent_view.why.active.iter().map(|active| (active.reasons.label.as_str(), active));
        let endings = agent_view.endings.iter().map(|ending| (ending.node, ending));
        Self { agent_view, active: active.collect(), endings: endings.collect() }
    }

    /// A node that a layout has placed.
    pub fn node(&self, index: usize) -> &'a NodeInfo {
        &self.agent_view.blueprint.nodes[index]
    }

    pub fn running(&self, node: usize) -> Option<&'a ActiveNode> {
        self.active.get(self.agent_view.blueprint.nodes.get(node)?.path.as_str()).copied()
    }

    /// The nodes in a branch. A planner's action may have its move before its own behavior.
    pub fn bodies(&self, node_ref: NodeRef) -> impl Iterator<Item = usize> + use<'a> {
        let (count, children) =
            (self.agent_view.blueprint.nodes.len(), &self.node(node_ref.node).children);
        let own = children
            .iter()
            .filter(move |(child, branch)| *branch == node_ref.branch && *child < count);
        own.map(|(child, _)| *child)
    }

    /// Whether a branch is a planner's goal that some action serves.
    pub fn is_goal(&self, node_ref: NodeRef) -> bool {
        let node = self.node(node_ref.node);
        node.kind == "planner" && node.arrows.iter().any(|arrow| Some(arrow.to) == node_ref.branch)
    }

    /// A run reports no start of a planner's action, of a subtask or of idling, so their first node
    /// stands in.
    pub fn breakpoint(&self, node_ref: NodeRef) -> Option<BreakpointSite> {
        let node = self.node(node_ref.node);
        let branch = node_ref.branch.map(|branch| node.branches[branch].clone());
        let is_unreported = match (node.kind.as_str(), branch.as_deref()) {
            ("planner", Some(_)) => !self.is_goal(node_ref),
            ("jobs", Some("idle")) => true,
            ("htn", Some(_)) => {
                !node.arrows.iter().any(|it| it.from.is_none() && Some(it.to) == node_ref.branch)
            }
            _ => false,
        };
        let (node, branch) = if is_unreported {
            (self.node(self.bodies(node_ref).next()?), None)
        } else {
            (node, branch)
        };
        Some(BreakpointSite {
            brain: self.agent_view.blueprint.brain.clone(),
            path: node.path.clone(),
            branch,
        })
    }

    pub fn is_lit(&self, node_ref: NodeRef) -> bool {
        let Some(active) = self.running(node_ref.node) else { return false };
        if node_ref.branch.is_none() {
            return true;
        }
        let branches = &self.node(node_ref.node).branches;
        if active.kind == "htn" {
            let row = node_ref.branch.and_then(|at| decomposed(&active.reasons, &branches[at]));
            return row.is_some_and(|row| words::status(row).0 == "running");
        }
        // A planner's goal and one of its actions may have one name. Goals come first.
        let present = branches.iter().position(|name| Some(name) == active.branch.as_ref());
        let action = words::fact(&active.reasons, "action").filter(|_| active.kind == "planner");
        let action = branches.iter().rposition(|name| Some(name) == action.as_ref());
        [present, action].contains(&node_ref.branch)
            || self.bodies(node_ref).any(|body| self.running(body).is_some())
    }

    /// How a node, or the body of a branch, last finished, unless it runs again.
    pub fn ending(&self, node_ref: NodeRef) -> Option<&'a NodeEnding> {
        let of = |node| self.endings.get(&node).copied();
        let ending = match node_ref.branch {
            Some(_) => self.bodies(node_ref).filter_map(of).max_by_key(|ending| ending.tick),
            None => of(node_ref.node),
        };
        ending.filter(|ending| self.running(ending.node).is_none())
    }

    /// What a running node has to say in a few words.
    pub fn note(&self, node: usize) -> String {
        let Some(active) = self.running(node).filter(|_| self.node(node).branches.is_empty())
        else {
            return String::new();
        };
        let is_leaf = self.node(node).children.is_empty();
        let holds = active.reasons.rows.iter().filter(|_| is_leaf);
        let holds = holds.map(|row| format!("{} {}", row.label, words::facts(row, &["action"])));
        let own = [words::facts(&active.reasons, &["child"]), words::values(&active.reasons)];
        words::line(own.into_iter().chain(holds.map(|hold| hold.trim_end().into())))
    }

    /// The rows that a running node gives to one of its branches.
    pub fn rows(&self, node_ref: NodeRef) -> impl Iterator<Item = &'a Explanation> + use<'a> {
        let name = node_ref.branch.map(|branch| &self.node(node_ref.node).branches[branch]);
        let rows = self.running(node_ref.node).into_iter().flat_map(|active| &active.reasons.rows);
        rows.filter(move |row| Some(&row.label) == name)
            .filter(|row| words::status(row).0 != "factor")
    }

    pub fn branch_status(&self, node_ref: NodeRef) -> Option<BranchStatus> {
        let (active, branch) = (self.running(node_ref.node)?, node_ref.branch?);
        let branches = &self.node(node_ref.node).branches;
        let is_first = !branches[..branch].contains(&branches[branch]);
        let score = |row| words::number(row, "score");
        match (active.kind.as_str(), self.rows(node_ref).next().filter(|_| is_first)) {
            ("utility", _) => {
                let best = self.rows(node_ref).filter_map(score).reduce(f64::max)?;
                let full = active.reasons.rows.iter().filter_map(score).fold(1.0, f64::max);
                Some(BranchStatus::Score(best, (best / full) as f32))
            }
            ("planner" | "jobs", Some(row)) => {
                let (status, color) = words::status(row);
                Some(BranchStatus::Word(status, color))
            }
            ("htn", _) => {
                let row = decomposed(&active.reasons, &branches[branch])?;
                let (status, color) = words::status(row);
                let hindrance = words::hindrance(row).unwrap_or_default();
                Some(BranchStatus::Word(words::line([status, hindrance]), color))
            }
            ("planner", None) => {
                let Detail::List(steps) = active.reasons.fact("steps")? else { return None };
                let own = (1..).zip(steps).filter(|(_, step)| **step == branches[branch]);
                let own: Vec<_> = own.map(|(step, _): (u32, _)| step.to_string()).collect();
                let color = if self.is_lit(node_ref) { ACCENT } else { MUTED };
                (!own.is_empty())
                    .then(|| BranchStatus::Word(format!("step {}", own.join(", ")), color))
            }
            _ => None,
        }
    }

    /// The transition that led a machine to its state, with the explanation noted then.
    pub fn last_move(&self, node: usize) -> Option<(usize, &'a Explanation)> {
        let (active, NodeInfo { branches, arrows, .. }) = (self.running(node)?, self.node(node));
        let present = active.branch.as_ref()?;
        let said = active.reasons.rows.iter().rfind(|row| row.label.starts_with("went from "))?;
        let from =
            said.label.strip_prefix("went from ")?.strip_suffix(&format!(" to {present}"))?;
        let trigger = words::trigger(said);
        let fitting = arrows.iter().enumerate().filter(|(_, arrow)| {
            let is_from = |at: usize| branches.get(at).is_some_and(|name| name == from);
            branches.get(arrow.to) == Some(present)
                && arrow.from.map_or(arrow.label != "start", is_from)
        });
        fitting.min_by_key(|(_, arrow)| arrow.label != trigger).map(|(arrow, _)| (arrow, said))
    }

    /// A machine's current explanation of a transition that it could take.
    pub fn way_out(&self, node: usize, arrow: usize) -> Option<&'a Explanation> {
        let arrow = &self.node(node).arrows[arrow];
        let active =
            self.running(node).filter(|_| self.is_lit(NodeRef { node, branch: arrow.from }))?;
        let mut ways =
            active.reasons.rows.iter().filter(|row| row.label.starts_with("would go to "));
        ways.find(|row| words::trigger(row) == arrow.label)
    }
}

/// The row of a network's decomposition that tells of a task or a method. Of several, it is one that
/// runs, or else the first.
fn decomposed<'a>(said: &'a Explanation, branch: &str) -> Option<&'a Explanation> {
    let is_about = |row: &&Explanation| {
        let method = branch.strip_prefix(&row.label).and_then(|rest| rest.strip_prefix('.'));
        row.label == branch || method.is_some() && method == words::fact(row, "method").as_deref()
    };
    let rows = said
        .rows
        .iter()
        .flat_map(|row| Some(row).filter(is_about).into_iter().chain(decomposed(row, branch)));
    rows.min_by_key(|row| words::status(row).0 != "running")
}

//! Ties what a portrait says to the nodes, branches and arrows of its blueprint.

use std::collections::BTreeMap;

use egui::Color32;
use wits::inspect::{Ending, Part, Portrait};
use wits::{ActiveNode, Detail, Explanation};

use super::layout::Spot;
use crate::mind::{Breakpoint, words};
use crate::theme::{ACCENT, MUTED};

pub struct Live<'a> {
    pub portrait: &'a Portrait,
    /// By path.
    active: BTreeMap<&'a str, &'a ActiveNode>,
    /// By part.
    endings: BTreeMap<usize, &'a Ending>,
}

/// How a branch stands with the node that chooses among them.
pub enum Standing {
    /// An option's score, and its share of the bar.
    Score(f64, f32),
    Word(String, Color32),
}

impl<'a> Live<'a> {
    pub fn new(portrait: &'a Portrait) -> Self {
        let active = portrait.why.active.iter().map(|node| (node.reasons.label.as_str(), node));
        let endings = portrait.endings.iter().map(|ending| (ending.part, ending));
        Self { portrait, active: active.collect(), endings: endings.collect() }
    }

    /// A part that a layout has placed.
    pub fn part(&self, index: usize) -> &'a Part {
        &self.portrait.blueprint.parts[index]
    }

    pub fn running(&self, part: usize) -> Option<&'a ActiveNode> {
        self.active.get(self.portrait.blueprint.parts.get(part)?.path.as_str()).copied()
    }

    /// The nodes in a branch. A planner's action may have its move before its own behavior.
    pub fn bodies(&self, spot: Spot) -> impl Iterator<Item = usize> + use<'a> {
        let (count, children) =
            (self.portrait.blueprint.parts.len(), &self.part(spot.part).children);
        let own =
            children.iter().filter(move |(child, branch)| *branch == spot.branch && *child < count);
        own.map(|(child, _)| *child)
    }

    /// Whether a branch is a planner's goal that some action serves.
    pub fn is_goal(&self, spot: Spot) -> bool {
        let part = self.part(spot.part);
        part.kind == "planner" && part.arrows.iter().any(|arrow| Some(arrow.to) == spot.branch)
    }

    /// A run reports no start of a planner's action or of idling, so their first node stands in.
    pub fn breakpoint(&self, spot: Spot) -> Option<Breakpoint> {
        let part = self.part(spot.part);
        let branch = spot.branch.map(|branch| part.branches[branch].clone());
        let is_unreported = match (part.kind.as_str(), branch.as_deref()) {
            ("planner", Some(_)) => !self.is_goal(spot),
            ("jobs", Some("idle")) => true,
            _ => false,
        };
        let (part, branch) = if is_unreported {
            (self.part(self.bodies(spot).next()?), None)
        } else {
            (part, branch)
        };
        Some(Breakpoint {
            brain: self.portrait.blueprint.brain.clone(),
            path: part.path.clone(),
            branch,
        })
    }

    pub fn is_lit(&self, spot: Spot) -> bool {
        let Some(node) = self.running(spot.part) else { return false };
        if spot.branch.is_none() {
            return true;
        }
        let branches = &self.part(spot.part).branches;
        // A planner's goal and one of its actions may have one name. Goals come first.
        let present = branches.iter().position(|name| Some(name) == node.branch.as_ref());
        let action = words::fact(&node.reasons, "action").filter(|_| node.kind == "planner");
        let action = branches.iter().rposition(|name| Some(name) == action.as_ref());
        [present, action].contains(&spot.branch)
            || self.bodies(spot).any(|body| self.running(body).is_some())
    }

    /// How a node, or the body of a branch, last finished, unless it runs again.
    pub fn ending(&self, spot: Spot) -> Option<&'a Ending> {
        let of = |part| self.endings.get(&part).copied();
        let ending = match spot.branch {
            Some(_) => self.bodies(spot).filter_map(of).max_by_key(|ending| ending.tick),
            None => of(spot.part),
        };
        ending.filter(|ending| self.running(ending.part).is_none())
    }

    /// What a running node has to say in a few words.
    pub fn note(&self, part: usize) -> String {
        let Some(node) = self.running(part).filter(|_| self.part(part).branches.is_empty()) else {
            return String::new();
        };
        let is_leaf = self.part(part).children.is_empty();
        let holds = node.reasons.rows.iter().filter(|_| is_leaf);
        let holds = holds.map(|row| format!("{} {}", row.label, words::facts(row, &["action"])));
        let own = [words::facts(&node.reasons, &["child"]), words::values(&node.reasons)];
        words::line(own.into_iter().chain(holds.map(|hold| hold.trim_end().into())))
    }

    /// The rows that a running node gives to one of its branches.
    pub fn rows(&self, spot: Spot) -> impl Iterator<Item = &'a Explanation> + use<'a> {
        let name = spot.branch.map(|branch| &self.part(spot.part).branches[branch]);
        let rows = self.running(spot.part).into_iter().flat_map(|node| &node.reasons.rows);
        rows.filter(move |row| Some(&row.label) == name)
            .filter(|row| words::status(row).0 != "factor")
    }

    pub fn standing(&self, spot: Spot) -> Option<Standing> {
        let (node, branch) = (self.running(spot.part)?, spot.branch?);
        let branches = &self.part(spot.part).branches;
        let is_first = !branches[..branch].contains(&branches[branch]);
        let score = |row| words::number(row, "score");
        match (node.kind.as_str(), self.rows(spot).next().filter(|_| is_first)) {
            ("utility", _) => {
                let best = self.rows(spot).filter_map(score).reduce(f64::max)?;
                let full = node.reasons.rows.iter().filter_map(score).fold(1.0, f64::max);
                Some(Standing::Score(best, (best / full) as f32))
            }
            ("planner" | "jobs", Some(row)) => {
                let (status, color) = words::status(row);
                Some(Standing::Word(status, color))
            }
            ("planner", None) => {
                let Detail::List(steps) = node.reasons.fact("steps")? else { return None };
                let own = (1..).zip(steps).filter(|(_, step)| **step == branches[branch]);
                let own: Vec<_> = own.map(|(step, _): (u32, _)| step.to_string()).collect();
                let color = if self.is_lit(spot) { ACCENT } else { MUTED };
                (!own.is_empty()).then(|| Standing::Word(format!("step {}", own.join(", ")), color))
            }
            _ => None,
        }
    }

    /// The arrow by which a machine came to its state, and what it noted then.
    pub fn last_move(&self, part: usize) -> Option<(usize, &'a Explanation)> {
        let (node, Part { branches, arrows, .. }) = (self.running(part)?, self.part(part));
        let present = node.branch.as_ref()?;
        let said = node.reasons.rows.iter().rfind(|row| row.label.starts_with("went from "))?;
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

    /// What a machine says now of an arrow that it could take.
    pub fn way_out(&self, part: usize, arrow: usize) -> Option<&'a Explanation> {
        let arrow = &self.part(part).arrows[arrow];
        let node = self.running(part).filter(|_| self.is_lit(Spot { part, branch: arrow.from }))?;
        let mut ways = node.reasons.rows.iter().filter(|row| row.label.starts_with("would go to "));
        ways.find(|row| words::trigger(row) == arrow.label)
    }
}

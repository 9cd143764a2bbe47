//! What all agents on a brain have in common: its structure, its curves and its dials.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dials::{self, Dial};
use crate::base::StateHasher;
use crate::brain::{Brain, Outline, Why};

/// A brain as plain data. It never changes, so it can be sent once and laid out once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    /// A hash of all the rest.
    pub id: u64,
    /// The brain's name.
    pub brain: String,
    /// Its nodes, children first, so the root is last.
    pub parts: Vec<Part>,
    /// Whether it has only the nodes that ran, as the brain itself was not at hand.
    pub is_partial: bool,
    /// Its params, then its stats, then its memory keys.
    pub dials: Vec<Dial>,
    /// The name and text of each file that it was read from, its own first.
    pub sources: Vec<(String, String)>,
}

/// One node of a brain.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    /// Such as `machine`.
    pub kind: String,
    /// What the file called it.
    pub name: Option<String>,
    /// Its settings on one line, without its children.
    pub summary: String,
    /// Unique in the brain. An active node has it as the label of its reasons.
    pub path: String,
    /// Places among the parts, each with the branch that it lies in.
    pub children: Vec<(usize, Option<usize>)>,
    /// Its states, options, goals and actions, or jobs.
    pub branches: Vec<String>,
    /// The ways between its branches.
    pub arrows: Vec<Arrow>,
    /// A utility node's considerations, those of its factors first.
    pub responses: Vec<Response>,
}

/// A way to a branch of a node, such as a machine's transition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrow {
    /// None is the node itself.
    pub from: Option<usize>,
    /// The branch that it leads to.
    pub to: usize,
    /// When it is taken.
    pub label: String,
}

/// The curve of one consideration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Response {
    /// The option that it belongs to, or none for a factor.
    pub branch: Option<usize>,
    /// The inputs at the curve's start and end, as they are written.
    pub ends: [String; 2],
    /// The same as numbers. Where they move, an explanation gives the input's place as `along`.
    pub range: Option<[f32; 2]>,
    /// At even steps from start to end, weight included.
    pub scores: Vec<f32>,
}

impl Blueprint {
    /// The blueprint of a brain. It is made once for each compilation.
    pub fn of(brain: &Brain) -> Arc<Self> {
        let make = || {
            let sources = brain.sources().map(|(name, text)| (name.into(), text.into()));
            let mut made = Self {
                brain: brain.name().into(),
                parts: brain.program().outline.iter().map(Part::of).collect(),
                sources: sources.collect(),
                ..Self::default()
            };
            made.dials = dials::of(brain, &made.sources);
            made.sealed()
        };
        let kept = brain.program().blueprint.get_or_init(|| make());
        kept.clone().downcast().unwrap_or_else(|_| make())
    }

    /// As much as an explanation tells: the nodes that run.
    pub(super) fn traced(why: &Why) -> Arc<Self> {
        let mut parts: Vec<Part> = Vec::new();
        // Going backward meets children first. These are the ones whose parent has yet to come.
        let mut orphans: Vec<(u32, usize)> = Vec::new();
        for node in why.active.iter().rev() {
            let mut children = Vec::new();
            while let Some((_, child)) = orphans.pop_if(|(depth, _)| *depth > node.depth) {
                children.push((child, node.branch.as_ref().map(|_| 0)));
            }
            orphans.push((node.depth, parts.len()));
            let named = node.title.split_once(&format!(": {}", node.kind));
            let (name, summary) = match node.title.strip_prefix(&node.kind) {
                Some(summary) if summary.is_empty() || summary.starts_with(' ') => (None, summary),
                _ => named.map_or((None, ""), |(name, summary)| (Some(name.into()), summary)),
            };
            parts.push(Part {
                kind: node.kind.clone(),
                name,
                summary: summary.trim().into(),
                path: node.reasons.label.clone(),
                children,
                branches: node.branch.iter().cloned().collect(),
                ..Part::default()
            });
        }
        Self { brain: why.brain.clone(), parts, is_partial: true, ..Self::default() }.sealed()
    }

    fn sealed(self) -> Arc<Self> {
        let mut hasher = StateHasher::new();
        hasher.add(&self);
        Arc::new(Self { id: hasher.finish(), ..self })
    }
}

impl Part {
    fn of(node: &Outline) -> Self {
        let arrows = node.arrows.iter();
        let responses = node.curves.iter().map(|curve| Response {
            branch: curve.branch,
            ends: curve.ends.clone(),
            range: curve.range,
            scores: curve.scores.clone(),
        });
        Self {
            kind: node.kind.clone(),
            name: node.name.clone(),
            summary: node.summary.clone(),
            path: node.path.clone(),
            children: node.children.iter().map(|link| (link.node as usize, link.branch)).collect(),
            branches: node.branches.clone(),
            arrows: arrows
                .map(|arrow| Arrow { from: arrow.from, to: arrow.to, label: arrow.label.clone() })
                .collect(),
            responses: responses.collect(),
        }
    }
}

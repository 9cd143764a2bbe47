//! What the window makes of a recorded explanation, where there is no world to ask.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use wits::Role;
use wits::debug::{ActivitySummary, AgentView, Blueprint, NodeInfo, ParamValue, States};
use wits::{Brain, Detail, Why};

/// It has no endings, and params as `brain` has them. Without a brain, or with one that lacks a node
/// that ran, its blueprint has only the nodes that ran.
pub fn agent_view_of_why(why: Why, brain: Option<&Brain>) -> AgentView {
    let whole = brain.map(Blueprint::of).filter(|blueprint| {
        let has = |path: &String| blueprint.nodes.iter().any(|node| node.path == *path);
        blueprint.brain == why.brain && why.active.iter().map(|node| &node.reasons.label).all(has)
    });
    let blueprint = whole.unwrap_or_else(|| partial_blueprint(&why));
    let params =
        blueprint.tunables.iter().filter(|tunable| tunable.role == Role::Param).map(|tunable| {
            let value =
                brain.and_then(|brain| brain.param(&tunable.name).ok()).unwrap_or(tunable.start);
            ParamValue { name: tunable.name.clone(), value, is_overridden: false }
        });
    AgentView {
        endings: Vec::new(),
        params: params.collect(),
        acquaintances: why.sensed.iter().map(|sensed| (sensed.name.clone(), sensed.id)).collect(),
        blueprint,
        why,
    }
}

/// What an explanation says that its agent is doing.
pub fn doing_of_why(why: &Why) -> ActivitySummary {
    let rows = why.active.iter().flat_map(|node| &node.reasons.rows);
    let request = rows.rev().find(|row| row.label == Why::AWAITS_GAME);
    let action = match request.and_then(|row| row.fact("action")) {
        Some(Detail::Text(action)) => action.clone(),
        _ => String::new(),
    };
    let node = why.active.last().map(|node| node.reasons.label.clone()).unwrap_or_default();
    ActivitySummary { states: States::told_by(why), node, action }
}

fn partial_blueprint(why: &Why) -> Arc<Blueprint> {
    let mut hasher = DefaultHasher::new();
    why.brain.hash(&mut hasher);
    for node in &why.active {
        (node.depth, &node.title, &node.branch, &node.reasons.label).hash(&mut hasher);
    }
    let mut nodes: Vec<NodeInfo> = Vec::new();
    // Going backward meets children first. These are the ones whose parent has yet to come.
    let mut orphans: Vec<(u32, usize)> = Vec::new();
    for node in why.active.iter().rev() {
        let mut children = Vec::new();
        while let Some((_, child)) = orphans.pop_if(|(depth, _)| *depth > node.depth) {
            children.push((child, node.branch.as_ref().map(|_| 0)));
        }
        orphans.push((node.depth, nodes.len()));
        let named = node.title.split_once(&format!(": {}", node.kind));
        let (name, summary) = match node.title.strip_prefix(&node.kind) {
            Some(summary) if summary.is_empty() || summary.starts_with(' ') => (None, summary),
            _ => named.map_or((None, ""), |(name, summary)| (Some(name.into()), summary)),
        };
        nodes.push(NodeInfo {
            kind: node.kind.clone(),
            name,
            summary: summary.trim().into(),
            path: node.reasons.label.clone(),
            children,
            branches: node.branch.iter().cloned().collect(),
            ..NodeInfo::default()
        });
    }
    let (id, brain) = (hasher.finish(), why.brain.clone());
    Arc::new(Blueprint { id, brain, nodes, is_partial: true, ..Blueprint::default() })
}

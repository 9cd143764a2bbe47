//! What all agents on a brain have in common: its structure, its curves and its tunables.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tunables::{self, Tunable};
use crate::base::StateHasher;
use crate::brain::{Brain, NodeInfo};

/// A brain as plain data. It never changes, so it can be sent once and laid out once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    /// A hash of all the rest.
    pub id: u64,
    /// The brain's name.
    pub brain: String,
    /// Its nodes, children first, so the root is last.
    pub nodes: Vec<NodeInfo>,
    /// Whether it has only the nodes that ran, as the brain itself was not at hand.
    pub is_partial: bool,
    /// Its params, then its stats, then its memory keys.
    pub tunables: Vec<Tunable>,
    /// The name and text of each file that it was read from, its own first.
    pub sources: Vec<(String, String)>,
}

impl Blueprint {
    /// The blueprint of a brain. It is made once for each compilation.
    pub fn of(brain: &Brain) -> Arc<Self> {
        let make = || {
            let sources = brain.sources().map(|(name, text)| (name.into(), text.into()));
            let made = Self {
                brain: brain.name().into(),
                nodes: brain.program().outline.iter().map(|it| it.info.clone()).collect(),
                tunables: tunables::of(brain),
                sources: sources.collect(),
                ..Self::default()
            };
            Arc::new(Self { id: StateHasher::of(&made), ..made })
        };
        let kept = brain.program().blueprint.get_or_init(|| make());
        kept.clone().downcast().unwrap_or_else(|_| make())
    }
}

//! What an agent is doing, in the few words that a label or a timeline has room for.

use serde::{Deserialize, Serialize};

use super::{Mind, Why};

/// The states, options, goals and jobs that an agent is in, as [`Mind::states`] lists them. Each
/// comes with its level, the number of those that it lies within.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct States(pub Vec<(u32, String)>);

impl States {
    /// Those of a mind.
    pub fn of(mind: &Mind) -> Self {
        Self::new(mind.branches())
    }

    /// Those that an explanation tells of.
    pub fn told_by(why: &Why) -> Self {
        Self::new(why.active.iter().map(|node| (node.depth, node.branch.as_deref())))
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, name)| name.as_str())
    }

    /// The last that lies within no other.
    pub fn outermost(&self) -> Option<&str> {
        self.0.iter().rfind(|(level, _)| *level == 0).map(|(_, name)| name.as_str())
    }

    /// `within` goes before a state that lies in the one before it, and ` + ` before any other.
    pub fn text(&self, within: &str) -> String {
        let mut text = self.names().next().unwrap_or_default().to_owned();
        for [(before, _), (level, name)] in self.0.array_windows() {
            text.extend([if level > before { within } else { " + " }, name]);
        }
        text
    }

    /// Takes the depth and the state of each node that runs, parents first.
    fn new<'a>(nodes: impl Iterator<Item = (u32, Option<&'a str>)>) -> Self {
        let mut around = Vec::new();
        let leveled = nodes.filter_map(|(depth, state)| {
            around.retain(|outer| *outer < depth);
            let found = (around.len() as u32, state?.into());
            around.push(depth);
            Some(found)
        });
        Self(leveled.collect())
    }
}

/// What an agent is doing. The default is empty, as for a despawned agent.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActivitySummary {
    /// The states that the agent is in.
    pub states: States,
    /// The path of the last node that runs; empty for none, or where that is not known.
    pub node: String,
    /// The action that it has asked the game for; empty for none.
    pub action: String,
}

impl ActivitySummary {
    /// What a mind is doing.
    pub fn of(mind: &Mind) -> Self {
        let action = mind.requests().last().and_then(|request| mind.brain().word(request.action));
        Self {
            states: States::of(mind),
            node: mind.active().last().unwrap_or_default().into(),
            action: action.unwrap_or_default().into(),
        }
    }
}

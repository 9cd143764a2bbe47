//! Breakpoints: the states and nodes whose start pauses a run.

use wits::inspect::{self, Start};
use wits::{EntityId, World};

use super::name_of;
use crate::mind::Breakpoint;
use crate::source::News;

/// A breakpoint, with whom it is for.
pub struct Stop {
    /// Where.
    pub at: Breakpoint,
    /// The agent that it was set on, and its name.
    pub agent: (EntityId, String),
    /// Whether it is for every agent on the brain, and not only that one.
    pub is_for_all: bool,
    /// Whether it stops anything for now.
    pub is_on: bool,
}

impl Stop {
    /// The state's name, or the end of the node's path.
    pub fn name(&self) -> &str {
        self.at.branch.as_deref().or(self.at.path.rsplit('/').next()).unwrap_or_default()
    }

    /// Whether it is for this agent, if that is on its brain.
    pub fn covers(&self, agent: EntityId) -> bool {
        self.is_for_all || self.agent.0 == agent
    }

    /// What to tell when an agent of this name hits it.
    pub(super) fn halt(&self, agent: EntityId, name: &str) -> News {
        News::Halt(format!("Breakpoint: {name} started {}", self.name()), Some(agent))
    }

    fn is_hit_by(&self, start: &Start) -> bool {
        let Breakpoint { brain, path, branch } = &self.at;
        self.is_on
            && self.covers(start.agent)
            && (start.path, start.branch, start.brain) == (path, branch.as_deref(), brain)
    }
}

/// Sets a breakpoint for an agent, or clears those there that would stop it.
pub fn toggle(stops: &mut Vec<Stop>, at: Breakpoint, agent: (EntityId, String)) {
    if stops.extract_if(.., |stop| stop.at == at && stop.covers(agent.0)).count() == 0 {
        stops.push(Stop { at, agent, is_for_all: false, is_on: true });
    }
}

/// The first breakpoint that the last step hit.
pub fn hit(stops: &[Stop], world: &World) -> Option<News> {
    inspect::starts(world).take_while(|_| !stops.is_empty()).find_map(|start| {
        let stop = stops.iter().find(|stop| stop.is_hit_by(&start))?;
        Some(stop.halt(start.agent, &name_of(world, start.agent)))
    })
}

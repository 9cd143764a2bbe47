//! Breakpoints: the states and nodes whose start pauses a run.

use wits::debug::{self, Start};
use wits::{EntityId, World};

use super::name_of;
use crate::mind::BreakpointSite;
use crate::source::News;

/// A breakpoint, with whom it is for.
pub struct Breakpoint {
    /// Where.
    pub at: BreakpointSite,
    /// The agent that it was set on, and its name.
    pub agent: (EntityId, String),
    /// Whether it is for every agent on the brain, and not only that one.
    pub is_for_all: bool,
    /// Whether it stops anything for now.
    pub is_on: bool,
}

impl Breakpoint {
    /// The state's name, or the end of the node's path.
    pub fn name(&self) -> &str {
        self.at.branch.as_deref().or(self.at.path.rsplit('/').next()).unwrap_or_default()
    }

    /// Whether it is for this agent, if that is on its brain.
    pub fn covers(&self, agent: EntityId) -> bool {
        self.is_for_all || self.agent.0 == agent
    }

    /// The message for when the named agent hits this breakpoint.
    pub(super) fn halt(&self, agent: EntityId, name: &str) -> News {
        News::Halt(format!("Breakpoint: {name} started {}", self.name()), Some(agent))
    }

    fn is_hit_by(&self, start: &Start) -> bool {
        let BreakpointSite { brain, path, branch } = &self.at;
        self.is_on
            && self.covers(start.agent)
            && (start.path, start.branch, start.brain) == (path, branch.as_deref(), brain)
    }
}

/// Sets a breakpoint for an agent, or clears the breakpoints that would already stop the agent there.
pub fn toggle(breakpoints: &mut Vec<Breakpoint>, at: BreakpointSite, agent: (EntityId, String)) {
    if breakpoints
        .extract_if(.., |breakpoint| breakpoint.at == at && breakpoint.covers(agent.0))
        .count()
        == 0
    {
        breakpoints.push(Breakpoint { at, agent, is_for_all: false, is_on: true });
    }
}

/// The first breakpoint that the last step hit.
pub fn hit(breakpoints: &[Breakpoint], world: &World) -> Option<News> {
    debug::starts(world).take_while(|_| !breakpoints.is_empty()).find_map(|start| {
        let breakpoint = breakpoints.iter().find(|breakpoint| breakpoint.is_hit_by(&start))?;
        Some(breakpoint.halt(start.agent, &name_of(world, start.agent)))
    })
}

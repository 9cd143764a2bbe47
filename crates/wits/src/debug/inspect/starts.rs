//! The nodes that started in the last step, for breakpoints and timelines. They are noted while the
//! trace is on, and for each agent that is explaining.

use crate::base::EntityId;
use crate::world::World;

/// A node that an agent started, or a state, option, goal or job that the node turned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start<'a> {
    /// Who.
    pub agent: EntityId,
    /// The name of its brain.
    pub brain: &'a str,
    /// The node's path.
    pub path: &'a str,
    /// None for the node itself.
    pub branch: Option<&'a str>,
}

/// Every node that a living agent started in the last step, in order, including nodes that ended at
/// once. Call this before a reload, which renumbers the nodes.
pub fn starts(world: &World) -> impl Iterator<Item = Start<'_>> {
    world.output().starts.iter().filter_map(|&(agent, node, branch)| {
        let brain = world.mind(agent).ok()?.brain();
        let outline = brain.program().outline.get(node as usize)?;
        let branch = branch.and_then(|at| outline.branches.get(at)).map(String::as_str);
        Some(Start { agent, brain: brain.name(), path: &outline.path, branch })
    })
}

/// The agents that thought in the last step. No other can have begun or ended anything.
pub fn thinkers(world: &World) -> impl Iterator<Item = EntityId> {
    world.output().thinkers.iter().copied()
}

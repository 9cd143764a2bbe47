//! What the last step set going, for breakpoints and timelines. It is noted while the trace is on,
//! and for each agent that is explaining.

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

/// All that living agents started in the last step, in order, with what ended at once too. Ask
/// before any reload, which numbers the nodes anew.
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

//! What the panel's owner allows, and what the panel asks of it.

use wits::EntityId;
use wits::debug::Edit;

use crate::write_back::WriteBack;

/// What can be done with the agent that is shown. By default it can only be looked at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities<'a> {
    /// Whether edits reach a running world.
    pub can_tune: bool,
    /// Whether the brain's files are on this disk.
    pub can_write_back: bool,
    /// Whether the brains are built into the program, which can unpack them to files.
    pub is_built_in: bool,
    /// Whether a person plays this agent. The game then holds its brain still by stunning it.
    pub is_played: bool,
    /// Whether the run can be stopped at a breakpoint.
    pub can_break: bool,
    /// Those that are set.
    pub breakpoint_sites: &'a [BreakpointSite],
}

/// A node, or one branch of it, whose start stops the run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BreakpointSite {
    /// The brain's name.
    pub brain: String,
    /// The node's path.
    pub path: String,
    /// One of the node's states, options, goals or jobs.
    pub branch: Option<String>,
}

/// What the person asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum MindAction {
    /// Change a value in the running world.
    Tune(Edit),
    /// Put tuned values into the brain's files.
    WriteBack(WriteBack),
    /// Set this breakpoint, or clear it if it is set.
    ToggleBreakpoint(BreakpointSite),
    /// Show another agent.
    Select(EntityId),
}

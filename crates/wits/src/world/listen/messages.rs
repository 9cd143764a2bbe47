//! What a viewer asks of a game, and what it is told.

use serde::{Deserialize, Serialize};

use super::{Crowd, Ground};
use crate::base::{EntityId, Tick, TickRate};

/// What a viewer wants in its next report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ask {
    /// The agent to follow on every step, until another ask names another.
    pub selected: Option<EntityId>,
}

impl Ask {
    pub(super) fn is_in_bounds(&self) -> bool {
        true
    }
}

/// The game as one step left it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// The number of steps so far.
    pub tick: Tick,
    /// Ticks in a second.
    pub rate: TickRate,
    /// The earliest tick that a load or a restore went to since the last report. What the viewer
    /// knows of later ones never happened.
    pub went_to: Option<Tick>,
    /// None while it is as last reported.
    pub ground: Option<Ground>,
    /// Every entity.
    pub crowd: Crowd,
    /// What the followed agent began since the last report.
    pub turns: Vec<Turn>,
    /// What the game refused or left out.
    pub notes: Vec<String>,
}

impl Report {
    /// Leaves out what can be of any size.
    pub(super) fn trimmed(&mut self) -> &Self {
        self.ground.iter_mut().for_each(Ground::drop_navmesh);
        self.crowd.labels.clear();
        self.notes.push("the game is too large to send whole: some of it is left out".into());
        self
    }
}

/// An agent began something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Who.
    pub agent: EntityId,
    /// The number of steps so far when it showed.
    pub tick: Tick,
    /// Outermost first.
    pub states: Vec<String>,
    /// The path of the innermost node that runs.
    pub node: String,
}

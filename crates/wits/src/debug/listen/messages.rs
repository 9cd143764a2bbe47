//! What a viewer asks of a game, and what it is told.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Crowd, Ground, Marks, Ring};
use crate::base::{EntityId, Tick, TickRate};
use crate::brain::Doing;
use crate::debug::{Edit, Portrait};
use crate::world::Profile;

/// What a viewer wants. It holds until the next ask.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ask {
    /// The agent to portray, and to follow on every step.
    pub selected: Option<EntityId>,
    /// The corners between which agents get their [`Marks`], in a world with too many for all.
    pub area: Option<(Vec2, Vec2)>,
    /// Checked on every step.
    pub traps: Vec<Trap>,
    /// Made once, before the report.
    pub edits: Vec<Edit>,
}

impl Ask {
    /// In one ask.
    pub const MOST_TRAPS: usize = 32;
    /// In one ask.
    pub const MOST_EDITS: usize = 8;

    pub(super) fn is_in_bounds(&self) -> bool {
        self.traps.len() <= Self::MOST_TRAPS && self.edits.len() <= Self::MOST_EDITS
    }
}

/// A node, or one branch of it, whose start calls for a report of that very step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    /// None is any agent on the brain.
    pub agent: Option<EntityId>,
    /// The brain's name.
    pub brain: String,
    /// The node's path.
    pub path: String,
    /// One of the node's states, options, goals or jobs.
    pub branch: Option<String>,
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
    /// The game leaves it out while it is as last reported, and a [`Viewer`](super::Viewer) puts
    /// that one back.
    pub ground: Option<Ground>,
    /// Every entity.
    pub crowd: Crowd,
    /// The portrayed agent's first.
    pub marks: Vec<Marks>,
    /// The noises of the last second.
    pub rings: Vec<Ring>,
    /// Of the agent that sprang a trap, or else of the selected one.
    pub portrait: Option<Portrait>,
    /// The trap that this step sprang, and who did.
    pub sprung: Option<(Trap, EntityId)>,
    /// The agent that was followed since the last report.
    pub followed: Option<EntityId>,
    /// What followed agents began since then.
    pub turns: Vec<Turn>,
    /// The cost of the ticks since then, and how many they were.
    pub profile: (Profile, u32),
    /// What the game refused or left out.
    pub notes: Vec<String>,
    /// Its size on the way.
    #[serde(skip)]
    pub bytes: usize,
}

impl Report {
    /// Leaves out what can be of any size.
    pub(super) fn trimmed(&mut self) -> &Self {
        self.ground.iter_mut().for_each(|ground| ground.navmesh = None);
        (self.crowd.labels, self.marks, self.portrait) = Default::default();
        self.notes.push("the game is too large to send whole, so some of it is left out".into());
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
    /// What it began.
    pub doing: Doing,
}

//! What passes between a game that [listens](crate::World::listen) and a client such as the window.
//!
//! The client sends the [`greeting`]. The game answers with the same line, or with [`REFUSAL`] and
//! the cause. Then they take turns: one [`Query`], one [`Report`]. Each is a 32-bit little-endian
//! length and that much MessagePack. Both ends must be of the same release.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::pack::{pack, unpack};
use crate::base::{EntityId, Tick, TickRate};
use crate::brain::ActivitySummary;
use crate::debug::{AgentView, Edit, Frame};
use crate::world::Profile;

/// How many clients a game serves at once.
pub const MAX_CLIENTS: usize = 4;
/// The longest greeting or refusal.
pub const MAX_LINE_BYTES: usize = 256;
/// Starts the line that refuses a client.
pub const REFUSAL: &str = "WITS REFUSED ";

pub(super) const MAGIC: &str = "WITS ";
pub(super) const VERSION: u32 = 2;
pub(super) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The line that both sides send first.
pub fn greeting() -> String {
    format!("{MAGIC}{VERSION} {RELEASE}\n")
}

/// What a client wants. It holds until the next query. The game drops a client that sends another
/// before it has read the report, or that sends none for five seconds after.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Query {
    /// The agent whose mind is reported, and whose changes are noted on every step.
    pub selected: Option<EntityId>,
    /// The corners between which agents get overlays, in a world with too many agents for all to.
    pub area: Option<(Vec2, Vec2)>,
    /// Checked on every step.
    pub breakpoints: Vec<Breakpoint>,
    /// Made once, before the report.
    pub edits: Vec<Edit>,
}

impl Query {
    /// The most breakpoints in one query.
    pub const MAX_BREAKPOINTS: usize = 32;
    /// The most edits in one query.
    pub const MAX_EDITS: usize = 8;
    pub(super) const MAX_BYTES: usize = 16 << 10;

    /// The bytes to send, length included. None if the query holds too much.
    pub fn encode(&self) -> Option<Vec<u8>> {
        encode(self, Self::MAX_BYTES).filter(|_| self.is_in_bounds())
    }

    pub(super) fn is_in_bounds(&self) -> bool {
        self.breakpoints.len() <= Self::MAX_BREAKPOINTS && self.edits.len() <= Self::MAX_EDITS
    }
}

/// A node, or one branch of it. The step in which it starts is reported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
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
    /// The earliest tick that a load or a restore went to since the last report. The client should
    /// forget later ticks.
    pub went_to: Option<Tick>,
    /// What to draw.
    pub frame: Frame,
    /// Whether the frame's ground is left empty, because it is as last reported.
    pub has_same_ground: bool,
    /// Of the agent that hit a breakpoint, or else of the selected one. Its blueprint is left empty
    /// if it is the one last reported.
    pub agent_view: Option<AgentView>,
    /// The breakpoint that this step hit, and the agent that hit it.
    pub hit: Option<(Breakpoint, EntityId)>,
    /// The agent that was selected since the last report.
    pub followed: Option<EntityId>,
    /// What selected agents began since then.
    pub changes: Vec<ActivityChange>,
    /// The cost of the ticks since then, and their number.
    pub profile: (Profile, u32),
    /// What the game refused or left out.
    pub notes: Vec<String>,
    /// The size of the message that it was decoded from.
    #[serde(skip)]
    pub bytes: usize,
}

impl Report {
    /// The largest report that a game sends.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads a report, without its length. The error says why the bytes are not one.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Ok(Self { bytes: bytes.len(), ..unpack(bytes)? })
    }

    /// If it is too large, the parts that can be of any size are left out.
    pub(super) fn encode(mut self) -> Option<Vec<u8>> {
        encode(&self, Self::MAX_BYTES).or_else(|| {
            let Frame { ground, labels, overlays, .. } = &mut self.frame;
            (ground.navmesh, ground.geometry, *labels, *overlays, self.agent_view) =
                Default::default();
            self.notes
                .push("the game is too large to send whole, so some of it is left out".into());
            encode(&self, Self::MAX_BYTES)
        })
    }
}

/// An agent began doing something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActivityChange {
    /// The agent.
    pub agent: EntityId,
    /// The number of steps that had run by then.
    pub tick: Tick,
    /// What it began.
    pub doing: ActivitySummary,
}

fn encode(message: &impl Serialize, max_bytes: usize) -> Option<Vec<u8>> {
    let packed = pack(message).ok().filter(|packed| packed.len() <= max_bytes)?;
    Some([&(packed.len() as u32).to_le_bytes(), &packed[..]].concat())
}

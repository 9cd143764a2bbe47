//! What an agent is waiting for, if anything.

use serde::{Deserialize, Serialize};

use crate::base::Tick;

/// An agent's place in a line: at a passage with room for one, at a link, or at a goal that others fill. These
/// names are in saves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Queue {
    /// It need not look for a passage before this tick.
    Clear { until: Tick },
    /// It waits to be let into a passage.
    Waiting {
        /// When its side of the passage last had the right of way.
        since: Tick,
        /// How much farther it may go.
        room: f32,
        is_jam: bool,
    },
    /// It may go through.
    Admitted { since: Tick, has_entered: bool, is_jam: bool },
    /// It waits its turn at a link, and may go this much farther.
    BeforeLink { room: f32 },
    /// It may go on to the link, and cross.
    OntoLink,
    /// It has arrived, or others who stand at its goal have stopped it.
    AtGoal {
        /// When someone last arrived there, as far as the agent has heard.
        moved_at: Tick,
        is_blocked: bool,
    },
}

impl Default for Queue {
    fn default() -> Self {
        Self::Clear { until: Tick(0) }
    }
}

impl Queue {
    #[inline]
    pub fn waiting(now: Tick, is_jam: bool) -> Self {
        Self::Waiting { since: now, room: f32::MAX, is_jam }
    }

    /// Whether it took its ticket in a jam. It then also takes turns where a few can pass abreast.
    #[inline]
    pub fn is_jam(self) -> bool {
        matches!(self, Self::Waiting { is_jam: true, .. } | Self::Admitted { is_jam: true, .. })
    }

    /// Whether it has a place at a passage.
    #[inline]
    pub fn has_ticket(self) -> bool {
        matches!(self, Self::Waiting { .. } | Self::Admitted { .. })
    }

    #[inline]
    pub fn is_admitted(self) -> bool {
        matches!(self, Self::Admitted { .. } | Self::OntoLink)
    }

    #[inline]
    pub fn is_at_link(self) -> bool {
        matches!(self, Self::BeforeLink { .. } | Self::OntoLink)
    }

    /// Whether it has been given a place behind others.
    #[inline]
    pub fn is_in_line(self) -> bool {
        self.stands()
            || matches!(self, Self::Waiting { room, .. } | Self::BeforeLink { room } if room < f32::MAX)
    }

    /// Whether it has been told to stand.
    #[inline]
    pub fn stands(self) -> bool {
        self.waits_at_goal()
            || matches!(self, Self::Waiting { room: 0.0, .. } | Self::BeforeLink { room: 0.0 })
    }

    #[inline]
    pub fn waits_at_goal(self) -> bool {
        matches!(self, Self::AtGoal { is_blocked: true, .. })
    }

    /// Call it when the way ahead has changed.
    #[inline]
    pub fn look_again(&mut self) {
        if let Self::Clear { until } = self {
            *until = Tick(0);
        }
    }
}

//! One agent's half of an activity for two, as its mind holds it.

use serde::{Deserialize, Serialize};

use super::{Context, Hold, Intent};
use crate::base::{EntityId, Name};
use crate::brain::{Explanation, Type, Value};

/// What the `together` node holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub(crate) name: Name,
    pub(crate) with: EntityId,
    /// Whichever of the two asked first.
    pub(crate) asker: EntityId,
    /// It is over once either has done its part.
    pub(crate) ends_with_first: bool,
    /// This agent has nothing to do, so its being done ends nothing.
    pub(crate) has_no_part: bool,
    pub(crate) stage: Stage,
}

/// How far one agent has come. The hold gets its outcome only when the activity is over for both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    /// The world has yet to see it.
    New,
    Asking,
    /// Both have agreed, and the node has yet to see that.
    Joined,
    Started,
    Finished,
}

/// The built-in events of activities for two.
pub(crate) struct ActivityEvent;

impl ActivityEvent {
    pub const ASKED: &str = "asked";
    pub const ABANDONED: &str = "abandoned";

    /// An event's arguments; none if it is not one of these.
    pub fn takes(event: &str) -> &'static [(&'static str, Type)] {
        let all = &[("by", Type::Entity), ("activity", Type::Name), ("reason", Type::Name)];
        match event {
            Self::ASKED => &all[..2],
            Self::ABANDONED => all,
            _ => &[],
        }
    }
}

impl Activity {
    pub(super) fn describe(self, out: &mut Explanation) -> &mut Explanation {
        let row = out.add_row(match self.stage {
            Stage::New | Stage::Asking => "waits for the other to agree",
            Stage::Joined | Stage::Started => "does its part",
            Stage::Finished => "waits for the other to finish",
        });
        row.add("activity", Value::from(self.name)).add("with", Value::from(self.with))
    }
}

impl Context<'_> {
    pub(crate) fn set_stage(&mut self, hold: Hold, stage: Stage) {
        if let Some(Intent::Together(it)) = self.dynamic.held_mut(hold).map(|held| &mut held.intent)
        {
            it.stage = stage;
            self.dynamic.open().holds_changed = true;
            self.effects += 1;
        }
    }
}

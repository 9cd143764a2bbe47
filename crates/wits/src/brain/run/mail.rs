//! The parts of an agent that grow: its inbox, what it holds, and its nodes' storage.

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use super::{Context, Cue, Hold, Intent, Outcome, Sent, Warning};
use crate::base::{EntityId, Name};
use crate::brain::{Args, Expr, Messages, Seldom, Stores};

#[derive(Default)]
pub(crate) struct Mail {
    pub inbox: Seldom<Messages<Name>>,
    /// Oldest first.
    pub holds: Messages<Held>,
    pub storage: Stores,
    /// Nodes that a reload cancelled, and that their parents have yet to see end. Sorted.
    pub restarts: Seldom<Vec<u32>>,
    /// The number of the last hold.
    pub issued: u32,
    /// The world has yet to look at a change to the holds.
    pub holds_changed: bool,
    /// Present while explaining is on.
    pub notes: Option<Box<Notes>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Held {
    pub hold: Hold,
    /// The node that frees it by ending.
    pub owner: u32,
    pub intent: Intent,
    /// The game has been told of this action.
    pub is_published: bool,
    pub outcome: Option<Outcome>,
}

impl Mail {
    /// Events beyond these wait for the next think.
    pub const EVENTS_A_THINK: usize = 64;
    pub const MOST_EVENTS: usize = 4096;

    pub fn has_claim(&self, object: EntityId) -> bool {
        self.holds
            .heads()
            .any(|held| held.intent == Intent::Claim(object) && held.outcome == Some(Ok(())))
    }
}

impl Clone for Mail {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.inbox.clone_from(&other.inbox);
        self.holds.clone_from(&other.holds);
        self.storage.clone_from(&other.storage);
        self.notes.clone_from(&other.notes);
        self.restarts.clone_from(&other.restarts);
        (self.issued, self.holds_changed) = (other.issued, other.holds_changed);
    }
}

/// A compiled event with its arguments, for [`Context::send`].
#[derive(Clone, Debug)]
pub struct EventCall {
    pub(crate) name: Name,
    pub(crate) args: Vec<(Name, Expr)>,
}

impl Context<'_> {
    /// How many events this think has, used up or not. They are gone when it ends.
    #[inline]
    pub fn event_count(&self) -> usize {
        self.mail.as_ref().map_or(0, |mail| mail.inbox.len().min(Mail::EVENTS_A_THINK))
    }

    /// Makes an event, counted in order of arrival, the one that `event.` reads, and gives its
    /// name. None if it is used up.
    pub fn open_event(&mut self, index: usize) -> Option<Name> {
        if index >= self.event_count() || self.used_events >> index & 1 != 0 {
            return None;
        }
        self.event = Some(index as u8);
        self.mail.as_ref()?.inbox.heads().nth(index).copied()
    }

    /// Uses up the open event, so that one event has one effect. Its arguments stay readable.
    pub fn use_event(&mut self) {
        if let Some(index) = self.event {
            self.used_events |= 1 << index;
            self.effects += 1;
        }
    }

    /// The arguments of the open event.
    #[inline]
    pub fn event_args(&self) -> Args<'_> {
        let Some(index) = self.event else { return Args::default() };
        self.mail
            .as_ref()
            .and_then(|mail| mail.inbox.iter().nth(index.into()))
            .map(|(_, args)| args)
            .unwrap_or_default()
    }

    /// Sends an event to an entity or to each of a list. They get it on the next tick. Without a
    /// world it goes nowhere.
    pub fn send(&mut self, to: &Expr, event: &EventCall) {
        self.effects += 1;
        if self.frame.around.scene.is_none() {
            return;
        }
        self.evaluate_to_scratch(&event.args);
        let mut sent = std::mem::take(&mut self.output.sent);
        self.quietly(|context| {
            let mut post = |to| {
                sent.push(Sent { to, event: event.name }, context.output.scratch.iter().copied())
            };
            context.each(to, &mut post);
            context.value(to).entity().map(post)
        });
        self.output.sent = sent;
    }

    /// Raises a cue: a hint for sound, particles or animation that the game may ignore.
    pub fn cue(&mut self, name: Name) {
        self.output.cues.push(Cue { agent: self.me(), name });
        let program = self.frame.program;
        self.trace("cue", program.words.get(name).unwrap_or_default());
    }

    /// Tells the game and the trace of a fault in the brain that the agent has survived.
    pub fn warn(&mut self, name: &str, message: &'static str) {
        self.output.warnings.push(Warning { agent: self.me(), message: message.into() });
        if let Some(entry) = self.trace("warning", name) {
            entry.add("reason", message);
        }
    }
}

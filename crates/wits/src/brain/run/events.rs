//! How a node reads and sends events, and raises cues and warnings.

use std::borrow::Cow;

use super::{Context, Cue, DynamicState, Sent, Warning};
use crate::base::Name;
use crate::brain::{Args, Expr};

/// A compiled event with its arguments, for [`Events::send`].
#[derive(Clone, Debug)]
pub struct EventCall {
    pub(crate) name: Name,
    pub(crate) args: Vec<(Name, Expr)>,
}

/// # Events and cues
impl<'a> Context<'a> {
    /// Reads the events of this think, and sends events to others.
    #[inline]
    pub fn events(&mut self) -> Events<'_, 'a> {
        Events { context: self }
    }

    /// Whether an event has arrived and a condition holds, where each is given. The event stays open.
    #[inline]
    pub(crate) fn meets(&mut self, event: Option<Name>, when: Option<&Expr>) -> bool {
        let holds = |context: &Self| when.is_none_or(|when| context.truth(when));
        match event {
            Some(_) => (0..self.events().count())
                .any(|index| self.events().open(index) == event && holds(self)),
            None => holds(self),
        }
    }

    /// Raises a cue: a hint for sound, particles or animation that the game may ignore.
    pub fn cue(&mut self, name: Name) {
        self.output.cues.push(Cue { agent: self.me(), name });
        let program = self.frame.program;
        self.trace("cue", program.words.get(name).unwrap_or_default());
    }

    /// Tells the game and the trace of a fault in the brain that the agent has survived.
    pub fn warn(&mut self, name: &str, message: impl Into<Cow<'static, str>>) {
        let message = message.into();
        self.output.warnings.push(Warning { agent: self.me(), message: message.clone() });
        if let Some(entry) = self.trace("warning", name) {
            entry.add("reason", &*message);
        }
    }

    #[inline]
    pub(super) fn event_args(&self) -> Args<'_> {
        let Some(index) = self.event else { return Args::default() };
        self.dynamic.inbox.iter().nth(index.into()).map(|(_, args)| args).unwrap_or_default()
    }
}

/// The agent's events, from [`Context::events`].
pub struct Events<'c, 'a> {
    context: &'c mut Context<'a>,
}

impl<'c> Events<'c, '_> {
    /// The arguments of the open event.
    pub fn args(self) -> Args<'c> {
        self.context.event_args()
    }

    /// How many events this think has, used up or not. They are gone when it ends.
    #[inline]
    pub fn count(&self) -> usize {
        self.context.dynamic.inbox.len().min(DynamicState::EVENTS_A_THINK)
    }

    /// Makes an event, counted in order of arrival, the one that `event.` reads, and gives its
    /// name. None if it is used up.
    pub fn open(&mut self, index: usize) -> Option<Name> {
        if index >= self.count() || self.context.used_events >> index & 1 != 0 {
            return None;
        }
        self.context.event = Some(index as u8);
        self.context.dynamic.inbox.heads().nth(index).copied()
    }

    /// Uses up the open event, so that one event has one effect. Its arguments stay readable.
    pub fn consume(&mut self) {
        if let Some(index) = self.context.event {
            self.context.used_events |= 1 << index;
            self.context.effects += 1;
        }
    }

    /// Sends an event to an entity or to each of a list. They get it on the next tick. Without a
    /// world it goes nowhere.
    pub fn send(&mut self, to: &Expr, event: &EventCall) {
        self.context.effects += 1;
        if self.context.frame.env.scene.is_none() {
            return;
        }
        self.context.evaluate_to_scratch(&event.args);
        let mut sent = std::mem::take(&mut self.context.output.sent);
        self.context.quietly(|context| {
            let mut post = |to| {
                sent.push(Sent { to, event: event.name }, context.output.scratch.iter().copied())
            };
            context.each(to, &mut post);
            context.value(to).entity().map(post)
        });
        self.context.output.sent = sent;
    }
}

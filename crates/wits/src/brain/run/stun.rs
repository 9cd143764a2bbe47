//! The events `stunned` and `recovered`, and the one think that a stun lets through.

use super::{Game, Mind, Output};
use crate::base::{Name, Tick};
use crate::brain::Env;

/// The built-in events at the two ends of a stun.
pub(crate) struct StunEvent;

impl StunEvent {
    pub const STUNNED: Name = Name::new("stunned");
    pub const RECOVERED: Name = Name::new("recovered");

    pub fn is_one(event: Name) -> bool {
        [Self::STUNNED, Self::RECOVERED].contains(&event)
    }
}

impl Mind {
    /// Whether the brain waits for this [`StunEvent`], and has not declared one of its own.
    #[inline]
    pub(crate) fn wants(&self, event: Name) -> bool {
        self.brain.program().stun_events.contains(&event)
    }

    /// Puts a [`StunEvent`] ahead of all that waits, even in a full inbox, if the brain wants it.
    pub(crate) fn deliver_first(&mut self, event: Name) {
        if self.wants(event) {
            self.dynamic.get_or_insert_default().inbox.open().push_front(event);
            self.wake();
        }
    }

    /// Whether [`Mind::react_to_stun`] has yet to run for the present stun.
    pub(crate) fn is_newly_stunned(&self) -> bool {
        let first = self.dynamic.as_ref().and_then(|dynamic| dynamic.inbox.heads().next());
        first == Some(&StunEvent::STUNNED) && self.wants(StunEvent::STUNNED)
    }

    /// Thinks with `stunned` as the only event, in a stun that lasts `until`. If no node uses the
    /// event the think is undone, since the agent would only go on with what the stun is to stop.
    #[cold]
    pub(crate) fn react_to_stun(&mut self, env: Env, until: Tick, game: Game, output: &mut Output) {
        let inbox = self.dynamic.get_or_insert_default().inbox.open();
        let mut waiting = std::mem::take(inbox);
        waiting.retain(|event| *event != StunEvent::STUNNED);
        let (mut reacting, mut effects) = (self.clone(), Output::default());
        (effects.is_tracing, effects.quick_work) = (output.is_tracing, output.quick_work);
        effects.work_limits = output.work_limits;
        reacting.deliver_first(StunEvent::STUNNED);
        // The whole stun is already counted, but the agent's clock stands where the stun began.
        reacting.paused = self.paused.saturating_sub(until.since(env.now));
        if reacting.run_noting_events(env, 1, game, &mut effects).1 {
            reacting.paused = self.paused;
            *self = reacting;
            effects.quick_work -= output.quick_work;
            output.append(&mut effects);
        }
        *self.dynamic.get_or_insert_default().inbox.open() = waiting;
        self.wake();
    }
}

//! The events `stunned` and `recovered`, and how a brain reacts as a stun begins.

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
            self.dynamic.open().inbox.open().push_front(event);
            self.wake();
        }
    }

    /// Whether [`Mind::react_to_stun`] has yet to run for the present stun.
    pub(crate) fn is_newly_stunned(&self) -> bool {
        self.dynamic.inbox.heads().next() == Some(&StunEvent::STUNNED)
            && self.wants(StunEvent::STUNNED)
    }

    /// Offers `stunned` to each running node, outermost first, in a stun that lasts `until`. Nothing
    /// else runs, so the rest of the brain stands still.
    #[cold]
    pub(crate) fn react_to_stun(&mut self, env: Env, until: Tick, game: Game, output: &mut Output) {
        let mut waiting = std::mem::take(self.dynamic.open().inbox.open());
        waiting.retain(|event| *event != StunEvent::STUNNED);
        self.deliver_first(StunEvent::STUNNED);
        // The whole stun is already counted, but the agent's clock stands where the stun began.
        let paused = self.paused;
        self.paused = paused.saturating_sub(until.since(env.now));
        self.run_with(env, game, output, |context, _| {
            let mut handled = 0..0;
            for index in context.frame.program.reading_order.iter().copied() {
                if context.has_started(index) && !handled.contains(&index) {
                    let node = &context.nodes[index as usize];
                    context.used_events = 0;
                    node.behavior.on_stun(node, context);
                    if context.used_events != 0 {
                        handled = node.first_descendant..index;
                    }
                }
            }
        });
        self.paused = paused;
        *self.dynamic.open().inbox.open() = waiting;
        self.wake();
    }
}

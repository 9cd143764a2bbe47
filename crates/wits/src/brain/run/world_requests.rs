//! Requests that the world makes on a node's behalf, such as crossing a link during a move. Such a
//! request ends with the node.

use super::{Cancel, Held, Hold, Intent, Mind, Outcome, Output, Ticket};
use crate::base::{Name, Tick};
use crate::brain::Value;

impl Mind {
    /// Publishes a request that belongs to the node which holds `parent`.
    pub(crate) fn request_for(
        &mut self,
        parent: Hold,
        action: Name,
        args: &[(Name, Value)],
        now: Tick,
        output: &mut Output,
    ) -> Option<Hold> {
        let owner = self.dynamic.held(parent)?.owner;
        let (hold, intent) = (self.dynamic.open().new_hold(), Intent::Action(action));
        let held = Held { hold, owner, intent, is_published: true, outcome: None };
        self.dynamic.open().holds.push(held, args.iter().copied());
        output.requests.push((Ticket::new(self.id, hold), action), args.iter().copied());
        output.note_action(now, self.id, "request", action, self.brain.program());
        Some(hold)
    }

    /// How a hold turned out, if it is still held and has.
    pub(crate) fn outcome(&self, hold: Hold) -> Option<Outcome> {
        self.dynamic.held(hold)?.outcome
    }

    /// Lets go of such a request, and cancels it if it is open.
    pub(crate) fn withdraw(&mut self, hold: Hold, now: Tick, output: &mut Output) {
        let ticket = Ticket::new(self.id, hold);
        if let Some(open) = self.requests().find(|open| open.ticket == ticket) {
            output.cancels.push(Cancel { ticket, action: open.action });
            output.note_action(now, self.id, "cancel", open.action, self.brain.program());
        }
        self.dynamic.if_used(|dynamic| dynamic.holds.retain(|held| held.hold != hold));
    }
}

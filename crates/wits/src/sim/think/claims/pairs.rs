//! Pairs the agents that ask each other to do something together, and tells each when the other leaves.

use super::{Request, Settler, mind_mut, mind_of};
use crate::base::{EntityId, Name};
use crate::brain::{Activity, ActivityEvent, Failure, Hold, Intent, Mind, Stage, Value};
use crate::scene::Invitation;

/// A longer ring of askers is left to their timeouts.
const LONGEST_RING: usize = 64;

/// The activities that a mind asks for or takes part in.
fn activities(mind: &Mind) -> impl Iterator<Item = (Hold, Activity)> {
    mind.holds().filter_map(|held| match (held.intent, held.outcome) {
        (Intent::Together(activity), None) => Some((held.hold, activity)),
        _ => None,
    })
}

impl Settler<'_> {
    fn activity(&self, (agent, hold): Request) -> Option<Activity> {
        activities(mind_of(self.minds, agent)?).find(|it| it.0 == hold).map(|it| it.1)
    }

    fn invitation(&self, (agent, hold): Request, to: EntityId) -> Option<Invitation> {
        self.scene.invitations_between(agent, to).iter().find(|it| it.hold == hold.0).copied()
    }

    /// Acts on an agent that has just asked, or has just done its part.
    pub(super) fn answer_invitation(&mut self, request @ (from, hold): Request, is_stunned: bool) {
        let Some(own) = self.activity(request) else { return };
        let (to, activity) = (own.with, own.name);
        if own.stage == Stage::Finished {
            return self.finish(request, own);
        } else if is_stunned {
            return self.resolve(request, Err(Failure::Stunned));
        }
        let new = Invitation { to, from, hold: hold.0, activity, answer: 0, is_asking: true };
        let is_open = |it: &&Invitation| it.activity == activity && it.answer == 0 && it.is_asking;
        match self.scene.invitations_between(to, from).iter().find(is_open).copied() {
            None => self.update(new, Stage::Asking, from),
            Some(earlier) => {
                self.update(Invitation { answer: hold.0, ..earlier }, Stage::Joined, to);
                self.update(
                    Invitation { answer: earlier.hold, is_asking: false, ..new },
                    Stage::Joined,
                    to,
                );
            }
        }
    }

    fn update(&mut self, invitation: Invitation, stage: Stage, asker: EntityId) {
        let request @ (agent, hold) = (invitation.from, Hold(invitation.hold));
        let Some(own) = self.activity(request) else { return };
        self.set_invitation(invitation, true);
        if let Some(mut mind) = mind_mut(self.minds, agent) {
            mind.set_intent(hold, Intent::Together(Activity { stage, asker, ..own }));
            if stage == Stage::Joined {
                mind.wake();
            }
        }
    }

    /// Whoever is asked reads that with `asking`, and watches nothing for it.
    fn set_invitation(&mut self, invitation: Invitation, is_kept: bool) {
        self.scene.set_invitation(invitation, is_kept);
        if let Some(mut mind) = mind_mut(self.minds, invitation.to) {
            mind.wake();
            mind.needs_upkeep = true;
        }
    }

    fn finish(&mut self, request: Request, own: Activity) {
        let Some(invitation) = self.invitation(request, own.with) else { return };
        let partner = (own.with, Hold(invitation.answer));
        let is_over = |other: Activity| {
            other.stage == Stage::Finished
                || !own.has_no_part && (own.ends_with_first || other.ends_with_first)
        };
        if self.activity(partner).is_some_and(is_over) {
            [request, partner].into_iter().for_each(|it| self.resolve(it, Ok(())));
        }
    }

    fn stop_asking(&mut self, request: Request) {
        if let Some(invitation) =
            self.activity(request).and_then(|it| self.invitation(request, it.with))
        {
            self.set_invitation(Invitation { is_asking: false, ..invitation }, true);
        }
    }

    fn resolve(&mut self, request @ (agent, hold): Request, outcome: Result<(), Failure>) {
        self.stop_asking(request);
        mind_mut(self.minds, agent).into_iter().for_each(|mut mind| mind.resolve(hold, outcome));
    }

    /// Tells whoever was asked, unless they agreed on the same tick. An asker that would close a ring
    /// fails, which frees it to answer the one who asks it.
    pub(super) fn announce(&mut self, request @ (from, _): Request) {
        let asked = self.activity(request).filter(|it| it.stage == Stage::Asking);
        let Some(invitation) = asked.and_then(|it| self.invitation(request, it.with)) else {
            return;
        };
        let asks = |agent: &EntityId| {
            let mut all = activities(mind_of(self.minds, *agent)?);
            all.find(|(_, it)| it.stage == Stage::Asking).map(|(_, it)| it.with)
        };
        if std::iter::successors(Some(invitation.to), asks).take(LONGEST_RING).any(|it| it == from)
        {
            self.set_invitation(invitation, false);
            return self.resolve(request, Err(Failure::Ring));
        }
        self.deliver(
            invitation.to,
            ActivityEvent::ASKED,
            [from.into(), invitation.activity.into()],
        );
    }

    /// A full inbox loses only the event: `asking` and the node's own failure still tell.
    fn deliver(&mut self, to: EntityId, event: &str, values: impl IntoIterator<Item = Value>) {
        let takes = ActivityEvent::takes(event);
        let Some(mut mind) = mind_mut(self.minds, to) else { return };
        // A brain that gives the event other arguments means an event of its own.
        let mut declared = mind.brain.program().events.get(event).into_iter().flatten();
        if declared.all(move |(name, ty)| takes.contains(&(name, *ty))) {
            _ = mind
                .deliver(event.into(), takes.iter().map(|(name, _)| Name::new(name)).zip(values));
        }
    }

    /// Fails an agent's half of an activity, because of what became of its partner.
    fn abandon(&mut self, request: Request, failure: Failure) {
        let Some(own) = self.activity(request) else { return };
        self.resolve(request, Err(failure));
        if own.stage != Stage::Asking {
            let values = [own.with.into(), own.name.into(), self.scene.name(failure.word()).into()];
            self.deliver(request.0, ActivityEvent::ABANDONED, values);
        }
    }

    /// Removes the invitations that an agent has released or lost, and tells its partner.
    pub(super) fn drop_invitations(&mut self, (to, from): (EntityId, EntityId)) {
        loop {
            let mind = mind_of(self.minds, from);
            // A pair that has ended stays listed until each has seen that, so both are still awaited.
            let is_stale = |it: &&Invitation| {
                let held = mind.and_then(|mind| mind.dynamic.held(Hold(it.hold)));
                held.is_none_or(|held| it.answer == 0 && held.outcome.is_some())
            };
            let Some(&stale) = self.scene.invitations_between(from, to).iter().find(is_stale)
            else {
                return;
            };
            self.set_invitation(stale, false);
            self.abandon((to, Hold(stale.answer)), Failure::Left);
        }
    }

    /// Tells the partners of a stunned agent, and gives the holds that it loses.
    pub(super) fn leave_partners(&mut self, agent: EntityId) -> Vec<Hold> {
        let all = Vec::from_iter(mind_of(self.minds, agent).into_iter().flat_map(activities));
        for &(hold, own) in &all {
            self.stop_asking((agent, hold));
            if let Some(invitation) = self.invitation((agent, hold), own.with) {
                self.abandon((own.with, Hold(invitation.answer)), Failure::Stunned);
            }
        }
        // One that has just ended still runs its part, which the stun would otherwise keep going.
        let ended = mind_of(self.minds, agent).into_iter().flat_map(|mind| {
            let nodes = &mind.brain.program().nodes;
            let halves = mind.holds().filter(|held| matches!(held.intent, Intent::Together(_)));
            halves.filter(|held| held.outcome.is_some()).filter(move |held| {
                let below = nodes[held.owner as usize].first_descendant..held.owner;
                mind.running().any(|(node, _)| below.contains(&node.index))
            })
        });
        all.into_iter().map(|(hold, _)| hold).chain(ended.map(|held| held.hold)).collect()
    }

    pub(super) fn tell_of_despawn(&mut self, id: EntityId) {
        for at in 0..self.scene.invitations_to(id).len() {
            let invitation = self.scene.invitations_to(id)[at];
            self.abandon((invitation.from, Hold(invitation.hold)), Failure::Gone);
        }
    }
}

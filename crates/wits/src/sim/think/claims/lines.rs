//! Grants slots and spots: first to those in line, then to those who have just asked.

use super::{Request, Settler, mind_mut, mind_of};
use crate::base::{EntityId, Name};
use crate::brain::{Args, Failure, Hold, Intent, Mind, Reservation, Value};
use crate::scene::{Claim, Scene, Topic};

/// Seconds. A holder whose stun has longer to run gives way to those who wait.
const LONGEST_STUN: f64 = 3.0;

/// Each open hold of a mind on an object, with each claim that would satisfy it.
fn wishes(
    mind: &Mind,
    object: EntityId,
    scene: &Scene,
) -> impl Iterator<Item = (Reservation, Claim)> {
    let open = mind.dynamic.holds.iter().filter(|(held, _)| held.outcome.is_none());
    let open =
        open.filter_map(|(held, slots)| Some((held.hold, held.intent.reservation()?, slots)));
    open.filter(move |(_, wanted, _)| wanted.object() == object).flat_map(
        |(hold, wanted, slots)| {
            wanted.choices(slots, (mind.id, hold), scene).map(move |claim| (wanted, claim))
        },
    )
}

/// The holds of a mind that stand behind a claim.
fn holds_behind(mind: &Mind, claim: Claim) -> impl Iterator<Item = Hold> {
    let behind = mind.holds().filter(move |held| match claim.ticket {
        0 if claim.is_spot() => held.hold.0 == claim.hold && held.outcome == Some(Ok(())),
        0 => held.has_slot(claim.object, claim.slot),
        _ => held.hold.0 == claim.hold && held.outcome.is_none(),
    });
    behind.map(|held| held.hold)
}

impl Settler<'_> {
    /// A holder that let go and asked again within one think keeps what it had, unless others wait.
    pub(super) fn renew(&mut self, (object, agent): (EntityId, EntityId)) {
        let (scene, mind) = (&*self.scene, mind_of(self.minds, agent));
        let renewal = mind.and_then(|mind| {
            wishes(mind, object, scene).find(|(wanted, claim)| {
                !wanted.is_in_line
                    && !wanted.is_gone(scene)
                    && scene.claims.has(claim)
                    && scene.has_room(claim)
            })
        });
        renewal.into_iter().for_each(|(_, claim)| self.grant(claim));
    }

    /// Removes an agent's claims on an object that no hold stands behind any longer.
    pub(super) fn drop_claims(&mut self, (object, agent): (EntityId, EntityId)) {
        let (claims, mind) = (&self.scene.claims, mind_of(self.minds, agent));
        let all = claims.held_on(object).iter().chain(claims.waiting_on(object));
        let is_stale = |claim: &&Claim| {
            claim.agent == agent && mind.is_none_or(|it| holds_behind(it, **claim).next().is_none())
        };
        self.scratch.claims.extend(all.filter(is_stale));
        // What is free to the agent itself changes even while a line keeps it from all others.
        let watched = [object.index(), Topic::ANY.0 as usize];
        let must_wake = self.scratch.claims.iter().any(|claim| claim.ticket == 0)
            && mind.is_some_and(|mind| mind.watch.others().any(|it| watched.contains(&it)));
        self.scratch.claims.drain(..).for_each(|claim| self.scene.remove_claim(&claim));
        if let Some(mut mind) = mind_mut(self.minds, agent).filter(|_| must_wake) {
            mind.wake();
        }
    }

    /// Lets in all who wait for an object and now have room, the earliest first.
    pub(super) fn serve(&mut self, object: EntityId) {
        let mut line = std::mem::take(&mut self.scratch.line);
        line.extend(self.scene.claims.waiting_on(object).iter().filter(|it| !it.is_stunned));
        line.sort_unstable_by_key(|claim| claim.ticket);
        for claim in line.drain(..) {
            if self.scene.has_room(&claim)
                && mind_of(self.minds, claim.agent)
                    .is_some_and(|it| it.is_waiting_for(Hold(claim.hold)))
            {
                self.grant(claim);
            }
        }
        self.scratch.line = line;
    }

    /// Grants a new request, puts it in line or refuses it.
    pub(super) fn answer_claim(&mut self, (agent, hold): Request, is_stunned: bool) {
        let Some(mind) = mind_of(self.minds, agent).filter(|it| it.is_waiting_for(hold)) else {
            return;
        };
        let wanted = mind.dynamic.held(hold).and_then(|held| held.intent.reservation());
        let Some(wanted) = wanted else { return };
        let scene = &*self.scene;
        let choices =
            || wishes(mind, wanted.object(), scene).map(|it| it.1).filter(|it| it.hold == hold.0);
        if !wanted.is_gone(scene) {
            let free = choices().find(|claim| scene.can_have(claim));
            if let Some(claim) = free {
                return self.grant(claim);
            }
            self.scratch
                .claims
                .extend(choices().filter(|it| wanted.waits && it.spot.center.is_finite()));
        }
        let Some(mut mind) = mind_mut(self.minds, agent) else { return };
        let Some(&first) = self.scratch.claims.first() else {
            let failure = if wanted.is_gone(scene) { Failure::Gone } else { Failure::Taken };
            return mind.resolve(hold, Err(failure));
        };
        mind.set_intent(hold, Intent::Reserve(Reservation { is_in_line: true, ..wanted }));
        drop(mind);
        for claim in self.scratch.claims.drain(..) {
            self.scene.claims.tickets += 1;
            self.scene.add_claim(Claim { ticket: self.scene.claims.tickets, is_stunned, ..claim });
        }
        self.trace("claim_waiting", &first);
    }

    /// Gives the agent a slot or a spot. Its other holds that would take the same slot share it.
    fn grant(&mut self, claim: Claim) {
        let Some(mut mind) = mind_mut(self.minds, claim.agent) else { return };
        let mut was_in_line = false;
        let is_served = |(_, other): &(_, Claim)| {
            other.slot == claim.slot && (!claim.is_spot() || other.hold == claim.hold)
        };
        while let Some((wanted, served)) =
            { wishes(&mind, claim.object, self.scene).find(is_served) }
        {
            let given = Reservation { slot: claim.slot, is_in_line: false, ..wanted };
            mind.set_intent(Hold(served.hold), Intent::Reserve(given));
            mind.resolve(Hold(served.hold), Ok(()));
            was_in_line |= wanted.is_in_line;
        }
        drop(mind);
        let hold = if claim.is_spot() { claim.hold } else { 0 };
        self.scene.add_claim(Claim { ticket: 0, hold, ..claim });
        if was_in_line {
            self.drop_claims((claim.object, claim.agent));
        }
        if claim.waits || claim.is_spot() || claim.slot != Name::NONE {
            self.trace("claim_granted", &claim);
        }
    }

    /// Lets others pass an agent in line for as long as it is stunned.
    pub(super) fn note_stun(&mut self, agent: EntityId, is_stunned: bool) {
        let holds = mind_of(self.minds, agent).into_iter().flat_map(Mind::holds);
        for wanted in holds.filter_map(|held| held.intent.reservation()).filter(|it| it.is_in_line)
        {
            let line = self.scene.claims.waiting_on(wanted.object()).iter();
            self.scratch
                .claims
                .extend(line.filter(|it| it.agent == agent && it.is_stunned != is_stunned));
        }
        for claim in self.scratch.claims.drain(..) {
            self.scene.add_claim(Claim { is_stunned, ..claim });
            self.output.released.push((claim.object, agent));
        }
    }

    /// The holds that a stun with so many seconds left costs an agent: those for which it was ready
    /// to wait, and others now do.
    pub(super) fn forfeits(&self, agent: EntityId, seconds: f64) -> Vec<Hold> {
        let Some(mind) = mind_of(self.minds, agent).filter(|_| seconds > LONGEST_STUN) else {
            return Vec::new();
        };
        let held = mind.holds().filter(|held| held.outcome == Some(Ok(())));
        let claims = held.filter_map(|held| {
            held.intent
                .reservation()?
                .choices(Args::default(), (agent, held.hold), self.scene)
                .next()
        });
        let is_awaited = |claim: &Claim| self.scene.claims.line(claim).any(|it| !it.is_stunned);
        let lost = claims.filter(|claim| claim.waits && is_awaited(claim));
        lost.flat_map(|claim| holds_behind(mind, Claim { ticket: 0, ..claim })).collect()
    }

    fn trace(&mut self, event: &'static str, claim: &Claim) {
        let Some(entry) = self.output.note(self.now, claim.agent, event, || None) else { return };
        if claim.is_spot() {
            entry.name = "spot".into();
            entry.add("at", Value::from(claim.spot.center));
        } else {
            entry.name = self.scene.entities.describe(claim.object);
        }
        if claim.slot != Name::NONE {
            entry.add("slot", Value::from(claim.slot));
        }
        if event == "claim_waiting" {
            entry.add("place", Value::from(self.scene.claims.line(claim).count() as u32));
        }
    }
}

//! What agents share: slots, spots, and activities for two. Nodes ask through holds, and the requests
//! are settled after the thinks, in the order of the agents.

mod functions;
mod lines;
mod node;
mod pairs;
mod together;

use super::{MindMut, Minds};
use crate::base::{Column, EntityId, PAGE, Stamped, Tick};
use crate::brain::{Failure, Hold, Intent, Mind, Output, Registry, Stage};
use crate::scene::{Claim, Scene};
use crate::sim::{Movers, Schedule, Senses, Step};

pub(super) fn register(registry: &mut Registry) {
    node::register(registry);
    functions::register(registry);
    together::register(registry);
}

/// An agent and its hold.
pub(super) type Request = (EntityId, Hold);

/// The holds of a mind that the world has yet to act on.
pub(super) fn requests(mind: &Mind) -> impl Iterator<Item = Request> {
    let is_news = |intent: Intent| match intent {
        Intent::Together(it) => matches!(it.stage, Stage::New | Stage::Finished),
        _ => intent.reservation().is_some_and(|it| !it.is_in_line),
    };
    let open = mind.holds().filter(move |held| held.outcome.is_none() && is_news(held.intent));
    open.map(|held| (mind.id, held.hold))
}

#[derive(Default)]
pub(super) struct Scratch {
    pub requests: Vec<Request>,
    claims: Vec<Claim>,
    line: Vec<Claim>,
}

/// Brings the scene's claims and invitations into line with what the minds hold.
///
/// [`Output::released`] says where to look: each entry is an object, or none for spots, and an agent
/// whose holds on it have changed.
pub(super) struct Settler<'a> {
    pub scene: &'a mut Scene,
    pub minds: &'a mut Column<Stamped<Mind>>,
    pub output: &'a mut Output,
    pub scratch: &'a mut Scratch,
    pub now: Tick,
}

impl Settler<'_> {
    /// Acts on stuns and on what the game's calls have ended, so that partners learn of it at once.
    pub fn before_thinks(
        &mut self,
        step: &Step,
        schedule: &Schedule,
        senses: &Senses,
        movers: &mut Movers,
    ) {
        if self.scene.claims.waiting.is_empty() && self.scene.invitations.is_empty() {
            return;
        }
        // Those whose stun ends on this tick are among them.
        let last_tick = Tick(self.now.0.saturating_sub(1));
        let pages = 0..schedule.timings().pages().len();
        let stunned = pages
            .flat_map(|page| schedule.stunned(page, last_tick).map(move |slot| page * PAGE + slot));
        let stunned = Vec::from_iter(stunned.map(|index| {
            let left = schedule.of(index).stunned_until.since(self.now);
            (self.scene.bodies[index].id, step.rate.seconds(left))
        }));
        stunned.iter().for_each(|&(agent, seconds)| self.note_stun(agent, seconds > 0.0));
        for (agent, seconds) in stunned.into_iter().filter(|(_, seconds)| *seconds > 0.0) {
            let mut lost = self.forfeits(agent, seconds);
            lost.extend(self.leave_partners(agent));
            if let Some(mut mind) = mind_mut(self.minds, agent).filter(|_| !lost.is_empty()) {
                let around = step.around(self.scene, senses.contacts(agent.index()));
                mind.revoke(&lost, Failure::Stunned, around, step.game(), self.output);
                movers
                    .get_mut(agent.index())
                    .into_iter()
                    .for_each(|mut it| it.adopt(&mind, self.scene));
            }
        }
        for at in 0..self.output.released.len() {
            self.drop_invitations(self.output.released[at]);
        }
    }

    /// Frees what was released, serves the lines, and then answers the new requests.
    pub fn after_thinks(&mut self, schedule: &Schedule) {
        if self.output.released.is_empty() && self.scratch.requests.is_empty() {
            return;
        }
        let mut released = std::mem::take(&mut self.output.released);
        let mut requests = std::mem::take(&mut self.scratch.requests);
        released.sort_unstable();
        released.dedup();
        for &pair in &released {
            self.renew(pair);
            self.drop_claims(pair);
            self.drop_invitations(pair);
        }
        released.dedup_by_key(|(object, _)| *object);
        released.drain(..).for_each(|(object, _)| self.serve(object));
        for &request in &requests {
            let is_stunned = schedule.of(request.0.index()).is_stunned(self.now);
            self.answer_claim(request, is_stunned);
            self.answer_invitation(request, is_stunned);
        }
        requests.drain(..).for_each(|request| self.announce(request));
        (self.output.released, self.scratch.requests) = (released, requests);
        self.list_awaited(schedule);
    }

    /// Those whom others wait for think on any tick, so that no level of detail holds the others up.
    fn list_awaited(&mut self, schedule: &Schedule) {
        let Scene { claims, invitations, .. } = &*self.scene;
        let lines =
            claims.waiting.chunk_by(|one, next| !one.is_spot() && one.site() == next.site());
        let holders = lines.flat_map(|line| claims.holders(&line[0])).map(|it| it.agent);
        let mut awaited =
            Vec::from_iter(holders.chain(invitations.iter().flat_map(|it| [it.to, it.from])));
        awaited.sort_unstable();
        awaited.dedup();
        let former = std::mem::replace(&mut self.scene.claims.awaited, awaited);
        let now = &self.scene.claims.awaited;
        for (these, others) in [(&former, now), (now, &former)] {
            // As when its level of detail changes.
            let is_slow = |id: &&EntityId| schedule.of(id.index()).every.think > 1;
            for id in these.iter().filter(is_slow).filter(|id| others.binary_search(id).is_err()) {
                mind_mut(self.minds, *id).into_iter().for_each(|mut mind| mind.wake());
            }
        }
    }
}

fn mind_of(minds: &Column<Stamped<Mind>>, id: EntityId) -> Option<&Mind> {
    minds.get(id.index()).map(|mind| &**mind).filter(|mind| mind.id == id)
}

fn mind_mut(minds: &mut Column<Stamped<Mind>>, id: EntityId) -> Option<MindMut<'_>> {
    minds.get_mut(id.index()).filter(|mind| mind.id == id)
}

impl Minds {
    pub(super) fn settler<'a>(
        &'a mut self,
        scene: &'a mut Scene,
        output: &'a mut Output,
        now: Tick,
    ) -> Settler<'a> {
        Settler { scene, minds: &mut self.column, output, scratch: &mut self.scratch.claims, now }
    }

    /// Frees what an entity held, and tells those who waited for it. Call it once its mind is gone
    /// and before its body is. The lines move on in the next step.
    pub fn settle_despawn(&mut self, id: EntityId, now: Tick, scene: &mut Scene) {
        for claim in scene.claims.waiting_on(id) {
            let mind = mind_mut(&mut self.column, claim.agent);
            mind.into_iter().for_each(|mut it| it.resolve(Hold(claim.hold), Err(Failure::Gone)));
        }
        let (minds, output, scratch) =
            (&mut self.column, &mut self.pending, &mut self.scratch.claims);
        let mut settler = Settler { scene, minds, output, scratch, now };
        settler.tell_of_despawn(id);
        // Its own releases are the last.
        for at in (0..settler.output.released.len()).rev() {
            let pair @ (_, agent) = settler.output.released[at];
            if agent != id {
                break;
            }
            settler.drop_claims(pair);
            settler.drop_invitations(pair);
        }
    }

    /// Gives a slot its size, and lets its line move on in the next step.
    pub fn set_slots(&mut self, object: EntityId, slot: &str, size: u16, scene: &mut Scene) {
        scene.set_slots(object, slot, size);
        if !scene.claims.waiting_on(object).is_empty() {
            self.pending.released.push((object, EntityId::NONE));
        }
    }
}

//! Who holds each slot and each spot, and who waits in line for it.

use glam::Vec3;
use serde::Serialize;

use super::{Scene, Topic};
use crate::base::{EntityId, MinMax, Name, ground, reusable};
use crate::steer::AvoidanceSettings;

/// The side of the squares by which spots are sorted.
const CELL: f32 = 4.0;
/// A query that covers more rows of squares than this reads them as one range.
const MOST_ROWS: i32 = 32;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Claims {
        /// Sorted by [`Claim::order`], as is `waiting`.
        pub held: Vec<Claim>,
        /// An agent that takes any of several slots waits in the line of each.
        pub waiting: Vec<Claim>,
        /// The last ticket given out.
        pub tickets: u64,
        /// The named slots that the game has given a size. Sorted.
        pub sizes: Vec<((EntityId, Name), u16)>,
        /// The agents that others wait for, which think on any tick. Sorted.
        pub awaited: Vec<EntityId>,
        /// No spot has a greater [`Spot::reach`]. It only narrows searches.
        #[serde(skip)]
        pub reach: f32,
        /// A copy of the world's settings, which say what counts as another floor.
        #[serde(skip)]
        pub avoidance: AvoidanceSettings,
    }
}

/// One agent's claim on one slot or spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Claim {
    /// None for a spot.
    pub object: EntityId,
    /// None for the slots that have no name.
    pub slot: Name,
    pub spot: Spot,
    pub agent: EntityId,
    /// The agent's hold. It is 0 for a slot that is held, which nested holds share.
    pub hold: u32,
    /// Lower tickets are served first. It is 0 once held.
    pub ticket: u64,
    /// The most holders that the claim allows, or 0 if it does not say.
    pub limit: u16,
    /// The agent was ready to wait for it.
    pub waits: bool,
    /// The agent is stunned, so those behind it in line go first.
    pub is_stunned: bool,
}

/// A place on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Spot {
    pub center: Vec3,
    /// Of the agent's body.
    pub radius: f32,
    /// No other spot may have its center nearer than this.
    pub clearance: f32,
}

impl Spot {
    /// Two spots conflict only within the greater of their reaches.
    pub fn reach(&self) -> f32 {
        (2.0 * self.radius).at_least(self.clearance)
    }

    fn conflicts(&self, other: &Self, avoidance: AvoidanceSettings) -> bool {
        let apart = (self.radius + other.radius).at_least(self.clearance).at_least(other.clearance);
        let (offset, widest) = (self.center - other.center, self.radius.at_least(other.radius));
        let distance = ground(offset).length();
        (distance < apart || distance == 0.0)
            && offset.y.abs() <= avoidance.for_radius(widest).floor_gap
    }
}

fn cell(at: f32) -> i32 {
    (at / CELL).floor() as i32
}

fn cell_key(x: i32, z: i32) -> u64 {
    u64::from(z.abs_diff(i32::MIN)) << 32 | u64::from(x.abs_diff(i32::MIN))
}

impl Claim {
    /// A spot is claimed, waited for or freed.
    pub const SPOTS: Topic = Topic::new("spots", Name::NONE);

    /// The slot of a smart object that its users pass through one by one, to check its state.
    pub const ARRIVAL: &str = "on arrival";

    /// The claim of an agent that has yet to join a line.
    pub fn on_slot(object: EntityId, slot: Name, agent: EntityId) -> Self {
        Self { object, slot, agent, ticket: u64::MAX, ..Self::default() }
    }

    pub fn is_spot(&self) -> bool {
        self.object.is_none()
    }

    /// The object and its slot, or none and a spot's square.
    pub fn site(&self) -> (EntityId, u64) {
        let Vec3 { x, z, .. } = self.spot.center;
        (self.object, if self.is_spot() { cell_key(cell(x), cell(z)) } else { self.slot.0 })
    }

    /// Someone joins or leaves a line for the same object, or for any spot.
    pub fn line_topic(&self) -> Topic {
        if self.is_spot() {
            Self::SPOTS
        } else {
            Topic::new("line", Name(self.object.index() as u64))
        }
    }

    pub fn order(&self) -> ((EntityId, u64), u64, EntityId, u32) {
        (self.site(), self.ticket, self.agent, self.hold)
    }
}

fn between(all: &[Claim], first: (EntityId, u64), last: (EntityId, u64)) -> &[Claim] {
    let rest = &all[all.partition_point(|claim| claim.site() < first)..];
    &rest[..rest.partition_point(|claim| claim.site() <= last)]
}

/// The claims among `all` on any slot of an object, or with none on any spot.
fn on_object(all: &[Claim], object: EntityId) -> &[Claim] {
    between(all, (object, 0), (object, u64::MAX))
}

impl Claims {
    pub fn held_on(&self, object: EntityId) -> &[Claim] {
        on_object(&self.held, object)
    }

    pub fn waiting_on(&self, object: EntityId) -> &[Claim] {
        on_object(&self.waiting, object)
    }

    /// Who holds the same slot as a claim, or a spot in conflict with it.
    pub fn holders(&self, claim: &Claim) -> impl Iterator<Item = &Claim> + use<'_> {
        self.rivals(&self.held, *claim)
    }

    /// Who waits for the same.
    pub fn line(&self, claim: &Claim) -> impl Iterator<Item = &Claim> + use<'_> {
        self.rivals(&self.waiting, *claim)
    }

    fn rivals<'a>(
        &self,
        all: &'a [Claim],
        claim: Claim,
    ) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let (center, reach) = (claim.spot.center, claim.spot.reach().at_least(self.reach));
        let [[left, right], [top, bottom]] =
            [center.x, center.z].map(|at| [cell(at - reach), cell(at + reach)]);
        let by_row = claim.is_spot() && bottom.saturating_sub(top) < MOST_ROWS;
        let range = move |row| {
            let keys = [cell_key(left, row), cell_key(right, if by_row { row } else { bottom })];
            let [first, last] =
                keys.map(|key| (claim.object, if claim.is_spot() { key } else { claim.slot.0 }));
            between(all, first, last)
        };
        let near = (top..=if by_row { bottom } else { top }).flat_map(range);
        let avoidance = self.avoidance;
        near.filter(move |other| !claim.is_spot() || claim.spot.conflicts(&other.spot, avoidance))
    }

    /// Whether the agent already holds the very slot or spot.
    pub fn has(&self, claim: &Claim) -> bool {
        self.holders(claim).any(|held| held.agent == claim.agent && held.spot == claim.spot)
    }

    /// A waiting claim's place, from 1.
    pub fn place(&self, claim: &Claim) -> usize {
        1 + self.line(claim).filter(|other| other.ticket < claim.ticket).count()
    }
}

impl Scene {
    /// The agents that hold a slot of an object: one entry for each slot that is held.
    pub fn holders(&self, object: EntityId) -> impl Iterator<Item = EntityId> {
        self.claims.held_on(object).iter().filter(|it| !it.is_spot()).map(|it| it.agent)
    }

    /// The agents that wait for any slot of an object, the first in line first.
    pub fn line(&self, object: EntityId) -> Vec<EntityId> {
        let mut line =
            Vec::from_iter(self.claims.waiting_on(object).iter().filter(|it| !it.is_spot()));
        line.sort_unstable_by_key(|claim| claim.ticket);
        line.dedup_by_key(|claim| (claim.agent, claim.hold));
        line.into_iter().map(|claim| claim.agent).collect()
    }

    /// Whether `asker` holds one of an object's unnamed slots, or could get one without waiting.
    pub fn is_free(&self, object: EntityId, asker: EntityId) -> bool {
        !object.is_none() && self.can_have(&Claim::on_slot(object, Name::NONE, asker))
    }

    /// Whether `asker` holds a spot, or could get it without waiting and with nobody else's spot
    /// nearer than `radius`.
    pub fn is_spot_free(&self, center: Vec3, radius: f32, asker: EntityId) -> bool {
        self.can_have(&self.claim_on_spot(center, radius, asker))
    }

    pub(crate) fn claim_on_spot(&self, center: Vec3, clearance: f32, agent: EntityId) -> Claim {
        let radius = self.body(agent).map_or(0.0, |body| body.radius);
        let clearance = if clearance > 0.0 { clearance.at_most(f32::MAX) } else { 0.0 };
        let spot = Spot { center, radius, clearance };
        Claim { spot, ..Claim::on_slot(EntityId::NONE, Name::NONE, agent) }
    }

    pub(crate) fn can_have(&self, claim: &Claim) -> bool {
        self.has_room(claim) || self.claims.has(claim)
    }

    /// Whether the other holders leave room for a claim, and nobody is ahead of it in line.
    pub(crate) fn has_room(&self, claim: &Claim) -> bool {
        let others = || self.claims.holders(claim).filter(|held| held.agent != claim.agent);
        let size = if claim.is_spot() {
            u16::from(claim.spot.center.is_finite())
        } else {
            let limits = || others().chain([claim]).map(|it| it.limit).filter(|limit| *limit > 0);
            self.slots(claim.object, claim.slot).or_else(|| limits().min()).unwrap_or(1)
        };
        others().take(size.into()).count() < size.into()
            && !self.claims.line(claim).any(|it| !it.is_stunned && it.ticket < claim.ticket)
    }

    /// How many can hold a slot, where the game has said. The despawned have no room.
    pub(crate) fn slots(&self, object: EntityId, slot: Name) -> Option<u16> {
        let sizes = &self.claims.sizes;
        match self.body(object) {
            None => Some(0),
            Some(body) if slot == Name::NONE => Some(body.slots),
            Some(_) => {
                sizes.binary_search_by_key(&(object, slot), |it| it.0).ok().map(|at| sizes[at].1)
            }
        }
    }

    pub(crate) fn set_slots(&mut self, object: EntityId, slot: &str, size: u16) {
        let key = (object, self.name(slot));
        match self.claims.sizes.binary_search_by_key(&key, |it| it.0) {
            _ if slot.is_empty() => self.body_mut(object).slots = size,
            Ok(at) => self.claims.sizes[at].1 = size,
            Err(at) => self.claims.sizes.insert(at, (key, size)),
        }
        self.mark_changed(object);
    }

    /// Adds a claim, or replaces the one that stands in its place.
    pub(crate) fn add_claim(&mut self, claim: Claim) {
        match self.find_claim(&claim) {
            Ok(at) if self.claims_like(&claim)[at] == claim => return,
            Ok(_) => self.remove_claim(&claim),
            Err(_) => {}
        }
        self.note_claim(&claim);
        self.claims.reach = self.claims.reach.at_least(claim.spot.reach());
        let (Ok(at) | Err(at)) = self.find_claim(&claim);
        self.claims_like(&claim).insert(at, claim);
    }

    pub(crate) fn remove_claim(&mut self, claim: &Claim) {
        if let Ok(at) = self.find_claim(claim) {
            self.claims_like(claim).remove(at);
            self.note_claim(claim);
        }
    }

    fn claims_like(&mut self, claim: &Claim) -> &mut Vec<Claim> {
        if claim.ticket == 0 { &mut self.claims.held } else { &mut self.claims.waiting }
    }

    fn find_claim(&mut self, claim: &Claim) -> Result<usize, usize> {
        self.claims_like(claim).binary_search_by_key(&claim.order(), Claim::order)
    }

    /// Wakes those to whom a claim that comes or goes may matter. While others wait, a slot is not
    /// free before or after, so a line moves without waking all who watch its object.
    fn note_claim(&mut self, claim: &Claim) {
        if claim.is_spot() {
            return self.mark_topic(Claim::SPOTS);
        }
        if claim.ticket != 0 {
            self.mark_topic(claim.line_topic());
        }
        if self.claims.line(claim).all(|other| other.is_stunned) {
            self.mark_changed(claim.object);
        }
    }

    pub(super) fn drop_claims_on(&mut self, object: EntityId) {
        while let Some(&claim) =
            self.claims.held_on(object).last().or(self.claims.waiting_on(object).last())
        {
            self.remove_claim(&claim);
        }
        let sizes = &mut self.claims.sizes;
        sizes.drain(
            sizes.partition_point(|it| it.0.0 < object)
                ..sizes.partition_point(|it| it.0.0 <= object),
        );
    }
}

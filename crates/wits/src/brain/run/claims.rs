//! How a node asks for a slot or a spot, and learns what became of it.

use serde::{Deserialize, Serialize};

use super::{Context, Failure, Held, Hold, Holds, Intent, Target};
use crate::base::{EntityId, Name};
use crate::brain::{Args, Explanation, Expr, Scene, Value};
use crate::scene::Claim;

/// An explanation names this many holders, and as many of those who wait.
const MOST_NAMED: usize = 8;

/// A claim with all its options, for [`Intent::Reserve`] and [`Holds::reserve`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reservation {
    /// An entity, for one of its slots, or a point, for the spot there.
    pub target: Target,
    /// A named slot of the entity, or none for its unnamed slots.
    pub slot: Name,
    /// How many may hold a named slot that the game has given no size. 0 leaves that to the other
    /// holders' claims, and is 1 if none of them says.
    pub limit: u16,
    /// For a spot: how far others' spots must keep from it. The two bodies always get room.
    pub radius: f32,
    /// Whether to wait in line, and not fail, if it is not free.
    pub waits: bool,
    pub(crate) is_in_line: bool,
}

impl Reservation {
    /// A claim on an unnamed slot or on a spot, which does not wait.
    pub fn new(target: Target) -> Self {
        Self { target, slot: Name::NONE, limit: 0, radius: 0.0, waits: false, is_in_line: false }
    }

    /// None for a spot.
    pub(crate) fn object(&self) -> EntityId {
        if let Target::Entity(id) = self.target { id } else { EntityId::NONE }
    }

    pub(crate) fn is_gone(&self, scene: &Scene) -> bool {
        matches!(self.target, Target::Entity(id) if scene.body(id).is_none())
    }

    /// A claim for each slot that would do, the preferred first. The arguments of a hold name the
    /// slots, if there are several.
    pub(crate) fn choices<'a>(
        self,
        slots: Args<'a>,
        (agent, hold): (EntityId, Hold),
        scene: &Scene,
    ) -> impl Iterator<Item = Claim> + use<'a> {
        let first = match self.target {
            Target::Entity(object) => Claim::on_slot(object, self.slot, agent),
            Target::Point(center) => scene.claim_on_spot(center, self.radius, agent),
        };
        let first = Claim { hold: hold.0, limit: self.limit, waits: self.waits, ..first };
        let others = slots.iter().skip(1).filter(move |_| !first.is_spot());
        [first].into_iter().chain(others.map(move |(slot, _)| Claim { slot, ..first }))
    }
}

impl Intent {
    pub(crate) fn reservation(self) -> Option<Reservation> {
        match self {
            Self::Claim(object) => Some(Reservation::new(Target::Entity(object))),
            Self::Reserve(reservation) => Some(reservation),
            _ => None,
        }
    }
}

impl Held {
    /// Whether it holds this slot of an entity.
    pub(crate) fn has_slot(&self, object: EntityId, slot: Name) -> bool {
        let is_it = |it: Reservation| (it.target, it.slot) == (Target::Entity(object), slot);
        self.outcome == Some(Ok(())) && self.intent.reservation().is_some_and(is_it)
    }
}

/// The compiled settings of a claim.
pub(crate) struct ClaimCall {
    pub target: Expr,
    pub slots: Vec<Expr>,
    pub limit: Option<Expr>,
    pub radius: Option<Expr>,
    pub waits: bool,
}

impl Holds<'_, '_> {
    /// Asks for a slot or a spot. With `slots`, it takes whichever of those named slots is free
    /// first, and prefers the earlier of two.
    ///
    /// It fails at once if the target is gone, or is not free and the claim does not wait. The agent
    /// then wakes when that changes. Otherwise the hold succeeds once it is granted.
    pub fn reserve(&mut self, mut wanted: Reservation, slots: &[Name]) -> Result<Hold, Failure> {
        let (context, object) = (&mut *self.context, wanted.object());
        let scene = context.frame.env.scene.ok_or(Failure::NoWorld)?;
        let is_held = |slot: &&Name| context.dynamic.has_claim(object, **slot);
        let held = slots.iter().find(is_held);
        wanted.slot = *held.or(slots.first()).unwrap_or(&wanted.slot);
        context.output.scratch.clear();
        if slots.len() > 1 && held.is_none() {
            context.output.scratch.extend(slots.iter().map(|slot| (*slot, Value::None)));
        }
        let asker = (context.me(), Hold::default());
        let choices = || wanted.choices(Args(&context.output.scratch), asker, scene);
        if wanted.is_gone(scene) {
            return Err(Failure::Gone);
        } else if !wanted.waits && !choices().any(|claim| scene.can_have(&claim)) {
            choices().for_each(|claim| context.reader().watch_claims(&claim));
            return Err(Failure::Taken);
        }
        Ok(context.hold_with_scratch(Intent::Reserve(wanted)))
    }

    /// The named slot that a claim was given. None until then, and for any other claim.
    pub fn slot(&self, hold: Hold) -> Name {
        let held = self.context.dynamic.held(hold).filter(|held| held.outcome == Some(Ok(())));
        held.and_then(|held| held.intent.reservation()).map_or(Name::NONE, |it| it.slot)
    }

    /// Why a claim failed, or was lost after it was granted: its entity was despawned, or a long stun
    /// cost the agent its turn. The agent wakes when that happens.
    pub fn lost(&self, hold: Hold) -> Option<Failure> {
        self.context.lost_claim(hold)
    }
}

impl Context<'_> {
    /// Evaluates a claim's settings, and asks for it.
    pub(crate) fn claim(&mut self, call: &ClaimCall) -> Result<Hold, Failure> {
        let number = |expr: &Option<Expr>| expr.as_ref().map(|expr| self.number(expr));
        let wanted = Reservation {
            limit: number(&call.limit).map_or(0, |limit| limit as u16),
            radius: number(&call.radius).map_or(0.0, |radius| (radius as f32).clamp(0.0, f32::MAX)),
            waits: call.waits,
            ..Reservation::new(self.target(&call.target).ok_or(Failure::Gone)?)
        };
        if call.limit.is_some() && wanted.limit == 0 {
            return Err(Failure::Taken);
        }
        let name = |slot| self.value(slot).name().unwrap_or_default();
        match &call.slots[..] {
            [slot] => {
                let slot = name(slot);
                self.holds().reserve(wanted, &[slot])
            }
            slots => {
                let slots = Vec::from_iter(slots.iter().map(name));
                self.holds().reserve(wanted, &slots)
            }
        }
    }

    /// One who waits is told if the entity goes, and so need not watch it.
    pub(crate) fn lost_claim(&self, hold: Hold) -> Option<Failure> {
        let held = self.dynamic.held(hold)?;
        match (held.outcome?, held.intent.reservation()?.target) {
            (Ok(()), Target::Entity(id)) if !self.entities().exists(id) => Some(Failure::Gone),
            (outcome, _) => outcome.err(),
        }
    }

    pub(super) fn describe_claim<'o>(
        &self,
        (held, slots): (&Held, Args),
        wanted: Reservation,
        out: &'o mut Explanation,
    ) -> &'o mut Explanation {
        let row = out.add_row(if wanted.is_in_line { "waits in line" } else { "claims" });
        match wanted.target {
            Target::Entity(id) => row.add("object", Value::from(id)),
            Target::Point(center) => row.add("spot", Value::from(center)),
        };
        let Some(scene) = self.frame.env.scene else { return row };
        let slots = if held.outcome.is_none() { slots } else { Args::default() };
        for claim in wanted.choices(slots, (self.me(), held.hold), scene) {
            if claim.slot != Name::NONE {
                row.add("slot", Value::from(claim.slot));
            }
            let mut line = Vec::from_iter(scene.claims.line(&claim));
            line.sort_unstable_by_key(|it| it.ticket);
            if let Some(at) =
                line.iter().position(|it| (it.agent, it.hold) == (claim.agent, claim.hold))
            {
                row.add("place", Value::from(at as u32 + 1));
            }
            if !line.is_empty() {
                row.add("line", Value::from(line.len() as u32));
            }
            let others = scene.claims.holders(&claim).filter(|it| it.agent != claim.agent);
            for (label, claims) in [("held", others.collect()), ("waited for", line)] {
                for other in claims.into_iter().take(MOST_NAMED) {
                    let row = row.add_row(label).add("by", Value::from(other.agent));
                    if other.slot != Name::NONE {
                        row.add("slot", Value::from(other.slot));
                    }
                    if other.is_stunned {
                        row.add("stunned", Value::from(true));
                    }
                }
            }
        }
        row
    }
}

impl crate::brain::Reader<'_> {
    /// Wakes the agent when a claim may become possible or impossible.
    pub(crate) fn watch_claims(&self, claim: &Claim) {
        if claim.is_spot() {
            self.frame.watch.topic(Claim::SPOTS);
        } else {
            self.body(claim.object);
        }
    }
}

//! The claims, lines and invitations in the scene's section.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, MinMax, Name, is_finite};
use crate::scene::{Claim, Claims, Invitation, Spot};
use crate::sim::check::{LoadResult, is_increasing, require};
use crate::sim::{convert, saved};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedClaims {
    held: Vec<SavedClaim>,
    waiting: Vec<SavedClaim>,
    tickets: u64,
    sizes: Vec<((EntityId, Name), u16)>,
    awaited: Vec<EntityId>,
    invitations: Vec<SavedInvitation>,
}

saved!(struct SavedClaim for Claim {
    object: EntityId, slot: Name, spot: SavedSpot, agent: EntityId, hold: u32, ticket: u64,
    limit: u16, waits: bool, is_stunned: bool,
});
saved!(struct SavedSpot for Spot { center: Vec3, radius: f32, clearance: f32 });
saved!(struct SavedInvitation for Invitation {
    to: EntityId, from: EntityId, hold: u32, activity: Name, answer: u32, is_asking: bool,
});

/// The object and the holder of each claim that has no options.
pub(super) type Pairs = Vec<(EntityId, EntityId)>;

fn plain((object, agent): (EntityId, EntityId)) -> Claim {
    Claim { object, agent, ..Claim::default() }
}

impl SavedClaims {
    /// The plain claims are left out, and given as [`Pairs`].
    pub fn of(claims: &Claims, invitations: &[Invitation]) -> (Self, Pairs) {
        let Claims { held, waiting, tickets, sizes, awaited, reach: _, avoidance: _ } =
            claims.clone();
        let is_plain = |claim: &Claim| *claim == plain((claim.object, claim.agent));
        let (pairs, held): (Vec<_>, Vec<_>) = held.into_iter().partition(is_plain);
        let (held, waiting) = (convert(held), convert(waiting));
        let invitations = convert(invitations.to_vec());
        let pairs = pairs.iter().map(|claim| (claim.object, claim.agent)).collect();
        (Self { held, waiting, tickets, sizes, awaited, invitations }, pairs)
    }

    pub fn load(self, pairs: Pairs) -> LoadResult<(Claims, Vec<Invitation>)> {
        let Self { held, waiting, tickets, sizes, awaited, invitations } = self;
        let [mut held, waiting]: [Vec<Claim>; 2] = [held, waiting].map(convert);
        held.extend(pairs.into_iter().map(plain));
        held.sort_by_key(Claim::order);
        let invitations: Vec<Invitation> = convert(invitations);
        let is_sorted =
            [&held, &waiting].iter().all(|all| is_increasing(all.iter().map(Claim::order)))
                && is_increasing(sizes.iter().map(|(slot, _)| slot))
                && is_increasing(&awaited)
                && is_increasing(invitations.iter().map(|it| (it.to, it.from, it.hold)));
        require(is_sorted, "claims are out of order")?;
        let is_in_range = tickets < u64::MAX / 2
            && held.iter().all(|claim| claim.ticket == 0)
            && waiting.iter().all(|claim| (1..=tickets).contains(&claim.ticket))
            && is_finite(&(&held, &waiting));
        require(is_in_range, "a claim is out of range")?;
        let reach = held.iter().chain(&waiting).map(|it| it.spot.reach()).fold(0.0, f32::at_least);
        Ok((
            Claims { held, waiting, tickets, sizes, awaited, reach, ..Claims::default() },
            invitations,
        ))
    }
}

//! What agents see and hear: factions, noises, contacts, and rays that the game answers.

use std::ffi::c_char;

use wits::sense::{Contact, Relation};

use crate::pointers::{Out, array, fill, optional_text, text};
use crate::status::{Refusal, WitsStatus};
use crate::values::{WitsBool, WitsEntityId, WitsVec3};
use crate::world::{WitsWorld, change, read};

/// How an agent regards another entity: a WITS_RELATION_ constant.
pub type WitsRelation = u32;

/// Of the same faction, or an ally.
pub const WITS_RELATION_FRIENDLY: WitsRelation = 0;
/// Either one has no faction, or the game said so.
pub const WITS_RELATION_NEUTRAL: WitsRelation = 1;
/// Of another faction.
pub const WITS_RELATION_HOSTILE: WitsRelation = 2;
/// A thing and not a character.
pub const WITS_RELATION_OBJECT: WitsRelation = 3;

/// A question for the game: how clear is the line between two entities? Both ends are their
/// positions, so add the height of the eyes yourself.
#[repr(C)]
pub struct WitsRay {
    pub observer: WitsEntityId,
    pub target: WitsEntityId,
    pub from: WitsVec3,
    pub to: WitsVec3,
}

impl From<&wits::Ray> for WitsRay {
    fn from(ray: &wits::Ray) -> Self {
        let (observer, target) = (ray.observer.into(), ray.target.into());
        Self { observer, target, from: ray.from.into(), to: ray.to.into() }
    }
}

/// An entity that an agent sees or remembers.
#[repr(C)]
pub struct WitsContact {
    pub id: WitsEntityId,
    /// Where it was last seen or heard.
    pub position: WitsVec3,
    /// The tick on which that was.
    pub sensed_at: u32,
    /// How sure the agent is of it, from 0 to 1.
    pub meter: f32,
    /// Whether the last look saw it.
    pub is_visible: WitsBool,
    pub relation: WitsRelation,
    /// 0.
    pub reserved: u32,
}

impl From<&Contact> for WitsContact {
    fn from(contact: &Contact) -> Self {
        Self {
            id: contact.id.into(),
            position: contact.position.into(),
            sensed_at: contact.sensed_at.0 as u32,
            meter: contact.meter,
            is_visible: contact.is_visible.into(),
            relation: match contact.relation {
                Relation::Friendly => WITS_RELATION_FRIENDLY,
                Relation::Hostile => WITS_RELATION_HOSTILE,
                Relation::Object => WITS_RELATION_OBJECT,
                _ => WITS_RELATION_NEUTRAL,
            },
            reserved: 0,
        }
    }
}

/// Makes a noise for the next step. A loudness of 1 carries as far as a listener's hearing range.
/// `maker` may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_noise(
    world: *mut WitsWorld,
    maker: WitsEntityId,
    position: WitsVec3,
    loudness: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.noise(maker.into(), position.into(), loudness)?))
}

/// Scales the range at which others see an entity: 1 is normal and 0 is invisible.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_visibility(
    world: *mut WitsWorld,
    id: WitsEntityId,
    visibility: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.set_visibility(id.into(), visibility)?))
}

/// Moves an entity to a faction, or to none with null or "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_faction(
    world: *mut WitsWorld,
    id: WitsEntityId,
    faction: *const c_char,
) -> WitsStatus {
    change(world, |world| {
        Ok(world.set_faction(id.into(), optional_text(faction, "faction")?.unwrap_or_default())?)
    })
}

/// Says how one faction regards another; call it twice for both ways. Unless told, a faction is
/// friendly to itself and hostile to the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_relation(
    world: *mut WitsWorld,
    faction: *const c_char,
    toward: *const c_char,
    relation: WitsRelation,
) -> WitsStatus {
    change(world, |world| {
        let relation = match relation {
            WITS_RELATION_FRIENDLY => Relation::Friendly,
            WITS_RELATION_NEUTRAL => Relation::Neutral,
            WITS_RELATION_HOSTILE => Relation::Hostile,
            WITS_RELATION_OBJECT => Relation::Object,
            _ => return Err(Refusal::constant(relation, "WITS_RELATION_")),
        };
        world.set_relation(text(faction, "faction")?, text(toward, "toward")?, relation);
        Ok(())
    })
}

/// Lists what an agent sees and remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_perception(
    world: *const WitsWorld,
    id: WitsEntityId,
    contacts: *mut WitsContact,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        let all = world.perception(id.into())?.contacts().iter().map(Into::into);
        fill((contacts, "contacts"), capacity, count, all)
    })
}

/// An agent's sight range, and the width of its cone in degrees, as they are now; 0 without sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_sight(
    world: *const WitsWorld,
    id: WitsEntityId,
    range: *mut f32,
    cone: *mut f32,
) -> WitsStatus {
    read(world, |world| {
        let (range, cone) = (Out::new(range, "range")?, Out::new(cone, "cone")?);
        world.mind(id.into())?;
        let sight = world.sight(id.into()).unwrap_or_default();
        range.give(sight.range)?;
        cone.give(sight.cone)
    })
}

/// Answers the output's ray at `index` with the share of sight range left along it: 1 when it is
/// clear, 0 when it is blocked. A target whose ray gets no answer stays as seen or unseen as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_answer_ray(
    world: *mut WitsWorld,
    index: usize,
    clarity: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.answer_ray(index, clarity)?))
}

/// Answers all the output's rays, in their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_answer_rays(
    world: *mut WitsWorld,
    clarities: *const f32,
    count: usize,
) -> WitsStatus {
    change(world, |world| {
        let rays = world.rays().len();
        if count != rays {
            return Err(Refusal::argument(format!("`count` is {count}, but {rays} rays wait")));
        }
        let clarities = array(clarities, count, "clarities")?;
        if let Some(at) = clarities.iter().position(|clarity| !(0.0..=1.0).contains(clarity)) {
            return Err(Refusal::argument(format!("`clarities[{at}]` must be from 0 to 1")));
        }
        Ok((0..).zip(clarities).try_for_each(|(at, clarity)| world.answer_ray(at, *clarity))?)
    })
}

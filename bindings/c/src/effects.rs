//! What the game does to a character: stuns, knockback and status effects.

use std::ffi::c_char;

use wits::Effect;

use crate::defaults::amount;
use crate::entities::living;
use crate::pointers::{Out, fill, text};
use crate::sized::{self, SizeTagged};
use crate::status::WitsStatus;
use crate::values::{WitsBool, WitsEntityId, WitsName, WitsVec3};
use crate::world::{WitsWorld, change, read};

/// Describes a status effect, such as poison. A field left 0 takes the default that it names.
#[repr(C)]
pub struct WitsEffect {
    /// sizeof(WitsEffect).
    pub size: u32,
    /// How long it lasts.
    pub seconds: f32,
    /// What brains know it by.
    pub name: *const c_char,
    /// Who caused it, to be handed back with its damage; nobody.
    pub source: WitsEntityId,
    /// Its damage for each second. A negative amount heals.
    pub damage: f32,
    /// The seconds between reports of its damage; 1.
    pub every: f32,
}

unsafe impl SizeTagged for WitsEffect {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, every);
}

/// A status effect that an entity is under.
#[repr(C)]
pub struct WitsActiveEffect {
    pub name: WitsName,
    pub seconds_left: f64,
}

/// Damage from a status effect, for the game to apply.
#[repr(C)]
pub struct WitsDamage {
    pub target: WitsEntityId,
    pub effect: WitsName,
    /// It may be 0, or despawned by now.
    pub source: WitsEntityId,
    pub amount: f32,
    /// 0.
    pub reserved: u32,
}

impl From<&wits::Damage> for WitsDamage {
    fn from(damage: &wits::Damage) -> Self {
        let (target, source) = (damage.target.into(), damage.source.into());
        Self { target, effect: damage.effect.into(), source, amount: damage.amount, reserved: 0 }
    }
}

/// Stops an agent's senses, brain and steering for a time. Its requests stay open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_stun(
    world: *mut WitsWorld,
    id: WitsEntityId,
    seconds: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.stun(id.into(), seconds)?))
}

/// Throws an entity along the ground for a time, and stuns it as long. From the next step that is
/// its steering, as far as walls and props let it be. It works on an entity with no brain too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_knock_back(
    world: *mut WitsWorld,
    id: WitsEntityId,
    velocity: WitsVec3,
    seconds: f32,
) -> WitsStatus {
    change(world, |world| Ok(world.knock_back(id.into(), velocity.into(), seconds)?))
}

/// Puts an entity under a status effect, from the next step on. Effects of one name do not stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_add_effect(
    world: *mut WitsWorld,
    id: WitsEntityId,
    effect: *const WitsEffect,
) -> WitsStatus {
    change(world, |world| {
        let given = sized::read(effect, "effect")?;
        let effect = Effect::new(text(given.name, "name")?, given.seconds);
        let effect = effect.damage(given.damage).source(given.source.into());
        let effect = amount(given.every).into_iter().fold(effect, Effect::every);
        Ok(world.add_effect(id.into(), effect)?)
    })
}

/// Ends an effect early. `was_there` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_remove_effect(
    world: *mut WitsWorld,
    id: WitsEntityId,
    name: *const c_char,
    was_there: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        let was_there = Out::optional(was_there, "was_there")?;
        was_there.give(world.remove_effect(id.into(), text(name, "name")?)?)
    })
}

/// Lists an entity's status effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_effects(
    world: *const WitsWorld,
    id: WitsEntityId,
    effects: *mut WitsActiveEffect,
    capacity: usize,
    count: *mut usize,
) -> WitsStatus {
    read(world, |world| {
        let all = world.effects(living(world, id)?.id);
        let all = all
            .map(|(name, left)| WitsActiveEffect { name: name.into(), seconds_left: left.into() });
        fill((effects, "effects"), capacity, count, all)
    })
}

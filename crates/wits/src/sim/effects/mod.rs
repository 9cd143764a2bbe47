//! Status effects: they last for a time, and publish damage for the game to apply. They lie in the
//! scene, where brains can read them.

use serde::{Deserialize, Serialize};

use super::Step;
use super::check::{amount, living};
use crate::base::{EntityId, Name, Tick, TickRate, Type, Value};
use crate::brain::{Call, Error, Function, Registry};
use crate::scene::{ActiveEffect, Scene};

/// Describes a status effect for [`World::add_effect`](crate::World::add_effect).
///
/// ```
/// use wits::{Effect, Settings, Spawn, World};
///
/// let mut world = World::new(Settings::default());
/// let wolf = world.spawn(Spawn::character("wolf"))?;
/// world.add_effect(wolf, Effect::new("poison", 2.5).damage(4.0))?;
/// let mut health = 100.0;
/// while world.effects(wolf).next().is_some() {
///     world.step();
///     health -= world.damage().iter().map(|damage| damage.amount).sum::<f32>();
/// }
/// assert_eq!(health, 90.0);
/// # Ok::<(), wits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Effect<'a> {
    name: &'a str,
    seconds: f32,
    per_second: f32,
    every: f32,
    source: EntityId,
}

impl<'a> Effect<'a> {
    /// An effect that lasts this many seconds and does no damage.
    pub const fn new(name: &'a str, seconds: f32) -> Self {
        Self { name, seconds, per_second: 0.0, every: 1.0, source: EntityId::NONE }
    }

    /// Its damage for each second. A negative amount heals.
    pub const fn damage(self, per_second: f32) -> Self {
        Self { per_second, ..self }
    }

    /// The seconds between reports of its damage; 1 unless given. The rest comes as it ends.
    pub const fn every(self, seconds: f32) -> Self {
        Self { every: seconds, ..self }
    }

    /// Who caused it, to be handed back with its damage.
    pub const fn source(self, source: EntityId) -> Self {
        Self { source, ..self }
    }
}

/// Damage from a status effect, for the game to apply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// Who takes it.
    pub target: EntityId,
    /// Which effect.
    pub effect: Name,
    /// Who caused the effect. It may be none, or despawned by now.
    pub source: EntityId,
    /// How much.
    pub amount: f32,
}

pub(super) fn register(registry: &mut Registry) {
    let own = Function::new("has_effect", &[Type::Name], Type::Bool, |call| {
        has_effect(call, call.me(), call.value(0))
    });
    let other = Function::new("has_effect", &[Type::Entity, Type::Name], Type::Bool, |call| {
        has_effect(call, call.entity(0), call.value(1))
    });
    registry.function(own.about("Whether the agent is under this status effect."));
    registry.function(other.about("Whether it is under this status effect."));
}

fn has_effect(call: &Call, id: EntityId, name: Value) -> Value {
    let scene = call.reader.body(id).and(call.reader.scene());
    scene.zip(name.name()).is_some_and(|(scene, name)| scene.effect(id, name).is_ok()).into()
}

pub(crate) fn add(
    id: EntityId,
    effect: Effect,
    (now, rate): (Tick, TickRate),
    scene: &mut Scene,
) -> Result<(), Error> {
    living(scene, id)?;
    let Effect { name, seconds, per_second, every, source } = effect;
    let ticks = rate.ticks(amount("an effect's time", seconds)?.into());
    let every = rate.period(amount("the time between damage", every)?.into()).max(1);
    amount("an effect's damage", per_second.abs())?;
    if ticks == 0 {
        return Ok(());
    }
    let (target, name, until) = (id, scene.name(name), now.plus(ticks));
    let at = scene.effect(id, name).unwrap_or_else(|at| {
        scene.effects.insert(at, ActiveEffect { target, name, ..ActiveEffect::default() });
        scene.mark_changed(id);
        at
    });
    let old = &mut scene.effects[at];
    *old = ActiveEffect { source, until: until.max(old.until), per_second, every, ..*old };
    Ok(())
}

/// Says whether the effect was there.
pub(crate) fn remove(id: EntityId, name: Name, scene: &mut Scene) -> Result<bool, Error> {
    living(scene, id)?;
    let Ok(at) = scene.effect(id, name) else { return Ok(false) };
    scene.effects.remove(at);
    scene.mark_changed(id);
    Ok(true)
}

/// Counts the tick that is ending. Only an effect's end can wake anyone.
pub(crate) fn run(step: &Step, scene: &mut Scene, damage: &mut Vec<Damage>) {
    let mut effects = std::mem::take(&mut scene.effects);
    effects.retain_mut(|effect| {
        let ActiveEffect { target, name, source, .. } = *effect;
        if scene.body(target).is_none() {
            return false;
        }
        let is_over = step.now.plus(1) >= effect.until;
        effect.unreported += f64::from(effect.per_second);
        effect.unreported_ticks += 1;
        if is_over || effect.unreported_ticks >= effect.every {
            effect.unreported_ticks = 0;
            let amount = std::mem::take(&mut effect.unreported) / f64::from(step.rate.per_second());
            if amount != 0.0 {
                let amount = (amount as f32).clamp(f32::MIN, f32::MAX);
                damage.push(Damage { target, effect: name, source, amount });
            }
        }
        if is_over {
            scene.mark_changed(target);
        }
        !is_over
    });
    scene.effects = effects;
}

//! Status effects: they last for a time, and publish damage for the game to apply.

use super::World;
use super::inputs::amount;
use super::record::{Input, record};
use crate::base::{EntityId, Name};
use crate::brain::{Affliction, Call, Error, Function, Registry, Type, Value};

/// Describes a status effect for [`World::add_effect`].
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
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Effect<'a> {
    pub(super) name: &'a str,
    pub(super) seconds: f32,
    pub(super) per_second: f32,
    pub(super) every: f32,
    pub(super) source: EntityId,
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
    let scene = call.reader.body(id).and(call.reader.frame.around.scene);
    scene.zip(name.name()).is_some_and(|(scene, name)| scene.effect(id, name).is_ok()).into()
}

impl World {
    /// Puts an agent or an object under a status effect, from the next step on.
    ///
    /// An effect of a name that it already has does not stack. It ends at the later of the two
    /// times, and goes on with the new damage and source.
    pub fn add_effect(&mut self, id: EntityId, effect: Effect) -> Result<(), Error> {
        record!(self.add_effect(id, effect), Input::add_effect(id, effect));
        let (now, rate) = (self.tick(), self.tick_rate());
        self.state.body_mut(id)?;
        let ticks = rate.ticks(amount("an effect's time", effect.seconds)?.into());
        let every = rate.period(amount("the time between damage", effect.every)?.into()).max(1);
        amount("an effect's damage", effect.per_second.abs())?;
        if ticks == 0 {
            return Ok(());
        }
        let mut new = Affliction {
            target: id,
            name: self.name(effect.name),
            source: effect.source,
            until: now.plus(ticks),
            per_second: effect.per_second,
            every,
            unreported_ticks: 0,
            unreported: 0.0,
        };
        let scene = &mut self.state.scene;
        match scene.effect(id, new.name) {
            Ok(at) => {
                let old = &mut scene.effects[at];
                new.until = new.until.max(old.until);
                (new.unreported_ticks, new.unreported) = (old.unreported_ticks, old.unreported);
                *old = new;
            }
            Err(at) => {
                scene.effects.insert(at, new);
                self.state.changed.push(id.index() as u32);
            }
        }
        Ok(())
    }

    /// Ends an effect early, and says whether it was there. Damage not yet reported is forgiven.
    pub fn remove_effect(&mut self, id: EntityId, name: impl Into<Name>) -> Result<bool, Error> {
        let name: Name = name.into();
        record!(self.remove_effect(id, name), Input::RemoveEffect(id, name));
        self.state.body_mut(id)?;
        let Ok(at) = self.state.scene.effect(id, name) else { return Ok(false) };
        self.state.scene.effects.remove(at);
        self.state.changed.push(id.index() as u32);
        Ok(true)
    }

    /// A living entity's status effects, each with the seconds that it has left.
    pub fn effects(&self, id: EntityId) -> impl Iterator<Item = (Name, f32)> {
        let scene = &self.state.scene;
        let (Ok(first) | Err(first)) = scene.effect(id, Name::NONE);
        let left =
            |effect: &Affliction| self.tick_rate().seconds(effect.until.since(self.tick())) as f32;
        (scene.effects[first..].iter())
            .take_while(move |effect| effect.target == id && scene.body(id).is_some())
            .map(move |effect| (effect.name, left(effect)))
    }

    /// The damage that status effects did in the last [`World::step`] or [`World::advance`].
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// Counts the tick that is ending. Only an effect's end can wake anyone.
    pub(super) fn advance_effects(&mut self) {
        let state = &mut self.state;
        let (next, rate) = (state.tick.plus(1), state.settings.tick_rate);
        let mut effects = std::mem::take(&mut state.scene.effects);
        effects.retain_mut(|effect| {
            if state.scene.body(effect.target).is_none() {
                return false;
            }
            let is_over = next >= effect.until;
            effect.unreported += f64::from(effect.per_second);
            effect.unreported_ticks += 1;
            if is_over || effect.unreported_ticks >= effect.every {
                effect.unreported_ticks = 0;
                let amount = std::mem::take(&mut effect.unreported) / f64::from(rate.per_second());
                if amount != 0.0 {
                    let Affliction { target, name, source, .. } = *effect;
                    let amount = (amount as f32).clamp(f32::MIN, f32::MAX);
                    self.damage.push(Damage { target, effect: name, source, amount });
                }
            }
            if is_over {
                state.changed.push(effect.target.index() as u32);
            }
            !is_over
        });
        state.scene.effects = effects;
    }
}

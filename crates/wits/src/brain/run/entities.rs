//! What a node can learn about its agent, other entities, the scene and the game.

use std::any::Any;

use glam::Vec3;

use super::{Context, Target};
use crate::base::{EntityId, Name, Rng};
use crate::brain::{Body, Scene, Signal, Value};
use crate::sense::Perception;

/// # The agent and its world
impl Context<'_> {
    /// The agent that runs. Without a world it is none.
    #[inline]
    pub fn me(&self) -> EntityId {
        self.frame.me
    }

    /// Draws from the agent's own random stream. Draw only when something starts: how often a
    /// running node is resumed depends on sleep.
    pub fn random<T>(&mut self, draw: impl FnOnce(&mut Rng) -> T) -> T {
        self.effects += 1;
        self.frame.draw(draw)
    }

    /// Draws one of the choices by its weight, which is read twice. None if no weight is above 0.
    pub(crate) fn draw_weighted(
        &mut self,
        mut choices: impl Iterator<Item = usize> + Clone,
        weight: impl Fn(usize, &Self) -> f64,
    ) -> Option<usize> {
        let weight = |choice, context: &Self| weight(choice, context).clamp(0.0, 1e30);
        let total: f64 = choices.clone().map(|choice| weight(choice, self)).sum();
        let mut left = (total > 0.0).then(|| total * f64::from(self.random(|rng| rng.unit())))?;
        choices.find(|choice| {
            left -= weight(*choice, self);
            left < 0.0
        })
    }

    /// The data that the game lent to this step, if it is a `T`. The agent stays awake, as Wits
    /// cannot tell when that changes.
    #[inline]
    pub fn game<T: Any>(&self) -> Option<&T> {
        self.stay_awake();
        self.game?.downcast_ref()
    }

    /// The scene, to ask about bodies, sight and the ground. None without a world. The agent stays
    /// awake, as any answer may change.
    pub fn scene(&self) -> Option<&Scene> {
        self.frame.env.scene.inspect(|_| self.stay_awake())
    }

    /// Asks about single entities, and about what the agent senses.
    #[inline]
    pub fn entities(&self) -> Entities<'_> {
        Entities { context: self }
    }
}

/// Questions about entities, from [`Context::entities`].
#[derive(Clone, Copy)]
pub struct Entities<'a> {
    context: &'a Context<'a>,
}

impl<'a> Entities<'a> {
    /// Where an entity or a point is. The agent stays awake for an entity, as bodies move.
    #[inline]
    pub fn position(self, target: Target) -> Option<Vec3> {
        match target {
            Target::Entity(id) => self.body(id).map(|body| body.position),
            Target::Point(point) => Some(point),
        }
    }

    /// A living entity's body. The agent stays awake, as bodies move.
    #[inline]
    pub fn body(self, id: EntityId) -> Option<&'a Body> {
        self.context.frame.env.scene?.body(id).inspect(|_| self.context.stay_awake())
    }

    /// Whether an entity lives. The agent wakes when it is despawned.
    #[inline]
    pub fn exists(self, id: EntityId) -> bool {
        self.context.reader().body(id).is_some()
    }

    /// Whether the agent holds a claim on an entity or could get one. It wakes when that changes.
    #[inline]
    pub fn is_free(self, id: EntityId) -> bool {
        self.exists(id)
            && self.context.reader().scene().is_some_and(|it| it.is_free(id, self.context.me()))
    }

    /// A key that an entity shows, or none.
    #[inline]
    pub fn shown(self, id: EntityId, key: Name) -> Value {
        let scene = self.context.frame.env.scene.filter(|_| self.exists(id));
        scene.and_then(|_| self.context.reader().shown_as_written(id, key)).unwrap_or_default()
    }

    /// What the agent sees and remembers. It wakes when any of that changes.
    #[inline]
    pub fn perception(self) -> &'a Perception {
        [Signal::Contacts, Signal::Meters, Signal::Places]
            .into_iter()
            .for_each(|signal| self.context.frame.watch.signal(signal));
        self.context.frame.env.perception
    }
}

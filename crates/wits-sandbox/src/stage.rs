//! What a game's rules work on: the world, the brains, the level's objects and the bodies.

use wits::{Brain, EntityId, Level, Rng, Spawn, Tick, Vec2, Vec3, World, ground};
use wits_levels::Object;

use crate::actions::Actions;
use crate::formulas::Formulas;
use crate::overrides::Overrides;
use crate::scenario::cast::SpawnCounts;
use crate::{Action, Error};

/// The world, with what the sandbox keeps around it.
pub struct Stage {
    /// The world. Spawn through [`Stage::spawn`], so that the user's `--set` applies.
    pub world: World,
    /// The game's own random stream.
    pub rng: Rng,
    /// What the level file holds beside its cells.
    pub objects: Vec<Object>,
    pub(crate) brains: Vec<Brain>,
    pub(crate) actions: Actions,
    pub(crate) overrides: Overrides,
    pub(crate) formulas: Formulas,
    pub(crate) spawn_counts: SpawnCounts,
    /// What was odd about the scenario as it was set up.
    pub(crate) warnings: Vec<String>,
}

impl Stage {
    /// One of the scenario's brains.
    pub fn brain(&self, name: &str) -> Result<Brain, Error> {
        let brain = self.world.brain(name).cloned();
        brain.ok_or_else(|| {
            Error::Other(format!("the scenario's `brains` must include one named `{name}`"))
        })
    }

    /// Adds an entity, and applies what the user has set for it or for its brain.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<EntityId, Error> {
        let id = self.world.spawn(spawn)?;
        self.overrides.apply(id, &mut self.world)?;
        Ok(id)
    }

    /// Seconds of game time so far.
    pub fn time(&self) -> f64 {
        self.world.tick_rate().seconds(self.world.tick().0)
    }

    /// Whether something that comes round every `seconds` falls on this tick.
    pub fn every(&self, seconds: f64) -> bool {
        self.world.tick().0.is_multiple_of(self.world.tick_rate().ticks(seconds).max(1))
    }

    /// Where a living entity is on the ground.
    pub fn position(&self, id: EntityId) -> Option<Vec2> {
        self.world.body(id).map(|body| ground(body.position))
    }

    /// The distance between two living entities; infinite if either is dead.
    pub fn distance(&self, one: EntityId, other: EntityId) -> f32 {
        self.position(one)
            .zip(self.position(other))
            .map_or(f32::INFINITY, |(one, other)| one.distance(other))
    }

    /// A living entity's radius, or 0.
    pub fn radius(&self, id: EntityId) -> f32 {
        self.world.body(id).map_or(0.0, |body| body.radius)
    }

    /// A number that an entity keeps, or 0.
    pub fn number(&self, id: EntityId, key: &str) -> f64 {
        self.world.get(id, key).ok().and_then(|value| value.number()).unwrap_or_default()
    }

    /// Whether an entity keeps this key, and it is true.
    pub fn flag(&self, id: EntityId, key: &str) -> bool {
        self.world.get(id, key).is_ok_and(|value| value == true.into())
    }

    /// The level's width and depth.
    pub fn extent(&self) -> Option<Vec2> {
        self.world.level().map(|level| Vec2::new(level.width() as f32, level.depth() as f32))
    }

    /// Whether a point is in no solid cell.
    pub fn is_open(&self, at: Vec2) -> bool {
        let (x, z) = Level::cell_at(at);
        self.world.level().is_none_or(|level| !level.is_solid(x, z))
    }

    /// The level's objects of a class, in any case of letters.
    pub fn objects_of(&self, class: &str) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(move |object| object.class.eq_ignore_ascii_case(class))
    }

    /// The tick that is this many seconds from now.
    pub fn after(&self, seconds: f64) -> Tick {
        self.world.tick().plus(self.world.tick_rate().ticks(seconds))
    }

    /// Seconds since a tick.
    pub fn since(&self, tick: Tick) -> f32 {
        self.world.tick_rate().seconds(self.world.tick().since(tick)) as f32
    }

    /// Seconds until a tick, or 0 once it has come.
    pub fn until(&self, tick: Tick) -> f32 {
        self.world.tick_rate().seconds(tick.since(self.world.tick())) as f32
    }

    /// Fails every action that an agent has under way.
    pub fn interrupt(&mut self, id: EntityId) {
        let own = self.actions().filter(|action| action.agent() == id);
        for ticket in own.map(|action| action.ticket).collect::<Vec<_>>() {
            self.actions.remove(ticket);
            self.world.complete(ticket, false);
        }
    }

    /// The actions under way, by agent.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter()
    }

    /// Moves a body for one tick, sliding along walls and keeping to the height of a navmesh.
    /// A zero `facing` keeps the last one.
    pub fn push(&mut self, id: EntityId, velocity: Vec3, facing: Vec3) -> Result<(), Error> {
        Ok(self.world.move_body(id, velocity * self.world.tick_rate().step(), facing)?)
    }

    pub(crate) fn move_bodies(&mut self) -> Result<(), Error> {
        Ok(self.world.move_bodies(self.world.tick_rate().step())?)
    }

    /// The center of a random open cell between two corners, if a few hundred tries find one.
    pub fn open_spot(&mut self, min: Vec2, max: Vec2) -> Option<Vec2> {
        let cell = |rng: &mut Rng| {
            Level::cell_at(Vec2::new(rng.between(min.x, max.x), rng.between(min.y, max.y)))
        };
        let mut cells = std::iter::repeat_with(|| cell(&mut self.rng)).take(400);
        let (x, z) =
            cells.find(|&(x, z)| self.world.level().is_none_or(|level| !level.is_solid(x, z)))?;
        Some(Level::center(x, z))
    }
}

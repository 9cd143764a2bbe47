//! Knockback: overrides an entity's velocity for a time.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::check::{LoadResult, amount, finite, living, require};
use super::locomotion::{Movers, ObstacleScratch, Obstacles, Swerve};
use super::{Avoidance, Loading, Minds, Part, Schedule, Step, convert, saved};
use crate::base::{
    Cache, EntityId, StateHasher, Tick, TickRate, ground, is_finite, lift, reusable,
};
use crate::brain::Error;
use crate::scene::Scene;

/// Faster than this, squares would overflow.
const MAX_SPEED: f32 = 1e9;

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Knockback {
        /// Sorted by id.
        knocks: Vec<Knock>,
        scratch: Cache<ObstacleScratch>,
    }
}

#[derive(Clone, Copy, Serialize)]
struct Knock {
    id: EntityId,
    velocity: Vec2,
    /// The first tick without it.
    until: Tick,
    /// The velocity of the last step, after walls and props. None before the first step.
    published: Option<Vec2>,
}

impl Knockback {
    /// Throws an entity, and stuns it for as long.
    pub fn start(
        &mut self,
        (id, velocity, seconds): (EntityId, Vec3, f32),
        (now, rate): (Tick, TickRate),
        scene: &Scene,
        schedule: &mut Schedule,
        minds: &mut Minds,
    ) -> Result<(), Error> {
        let velocity = ground(finite("a velocity", velocity)?).clamp_length_max(MAX_SPEED);
        let ticks = rate.ticks(amount("a knockback's time", seconds)?.into());
        living(scene, id)?;
        schedule.stun(id, ticks, now, minds);
        let knock = Knock { id, velocity, until: now.plus(ticks), published: None };
        match self.find(id) {
            Ok(at) => self.knocks[at] = Knock { published: self.knocks[at].published, ..knock },
            Err(at) => self.knocks.insert(at, knock),
        }
        Ok(())
    }

    /// Drops the knocks that ended before this frame. Call it before locomotion runs.
    pub fn expire(&mut self, step: &Step, movers: &mut Movers) {
        for knock in self.knocks.extract_if(.., |knock| knock.until <= step.first_tick()) {
            if let Some(mut mover) = movers.get_mut(knock.id.index()) {
                mover.velocity = Vec2::ZERO;
                mover.displace();
            }
        }
    }

    /// Replaces the velocities that locomotion chose.
    pub fn run(
        &mut self,
        step: &Step,
        scene: &Scene,
        movers: &mut Movers,
        avoidance: &mut Avoidance,
    ) {
        let obstacles = Obstacles::new(step, scene);
        for knock in &mut self.knocks {
            let index = knock.id.index();
            let ticks = knock.until.since(step.first_tick()).min(step.ticks.into());
            let wish = knock.velocity * (ticks as f32 / step.ticks as f32);
            let velocity =
                obstacles.confine(&scene.bodies[index], wish, Swerve::Never, &mut self.scratch);
            knock.published = Some(velocity);
            if let Some(mut mover) = movers.get_mut(index) {
                mover.velocity = velocity;
                avoidance.cancel_turn(index);
            }
        }
    }

    pub fn lasts(&self, id: EntityId, now: Tick) -> bool {
        self.find(id).is_ok_and(|at| self.knocks[at].until > now)
    }

    /// The velocity at which the last step knocked an entity back.
    pub fn velocity(&self, id: EntityId) -> Option<Vec3> {
        Some(lift(self.knocks[self.find(id).ok()?].published?, 0.0))
    }

    /// Every entity that the last step knocked back, with its velocity.
    pub fn velocities(&self) -> impl Iterator<Item = (EntityId, Vec3)> {
        self.knocks.iter().filter_map(|knock| Some((knock.id, lift(knock.published?, 0.0))))
    }

    fn find(&self, id: EntityId) -> Result<usize, usize> {
        self.knocks.binary_search_by_key(&id, |knock| knock.id)
    }
}

saved!(struct SavedKnock for Knock { id: EntityId, velocity: Vec2, until: Tick, published: Option<Vec2> });

#[derive(Serialize, Deserialize)]
pub(crate) enum Saved {
    V1(Vec<SavedKnock>),
}

impl Part for Knockback {
    type Saved = Saved;

    fn despawn(&mut self, id: EntityId) {
        self.find(id).into_iter().for_each(|at| _ = self.knocks.remove(at));
    }

    fn entity_hash(&self, id: EntityId) -> u64 {
        StateHasher::of(&self.find(id).ok().map(|at| self.knocks[at]))
    }

    fn save(&self) -> Saved {
        Saved::V1(convert(self.knocks.clone()))
    }

    fn load(Saved::V1(knocks): Saved, loading: &Loading) -> LoadResult<Self> {
        let fits =
            |it: &SavedKnock| loading.has_slot(it.id) && it.velocity.length() < 2.0 * MAX_SPEED;
        let is_valid = is_finite(&knocks) && knocks.is_sorted_by_key(|knock| knock.id);
        require(is_valid && knocks.iter().all(fits), "a knockback is out of range")?;
        Ok(Self { knocks: convert(knocks), scratch: Cache::default() })
    }
}

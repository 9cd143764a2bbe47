//! How a human-controlled player walks, runs and dodges, in every game that has a player.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Tick, Vec2, ground, lift};
use wits_sandbox::picture::palette;
use wits_sandbox::play::Bar;
use wits_sandbox::{Error, Stage};

const DODGE_SPEED: f32 = 11.0;
const DODGE_SECONDS: f64 = 0.25;
/// From the start of one dodge to the next.
const DODGE_REST: f64 = 1.0;
/// Seconds for which the breath lasts at a run, and in which it all comes back.
const RUN_SECONDS: f32 = 4.0;
const RECOVERY_SECONDS: f32 = 6.0;
/// A body at least this wide stands as firm as a prop.
pub(crate) const HEAVY: f32 = 1.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PlayerController {
    /// The share of its breath that running has used.
    spent: f32,
    /// It has run out of breath, and has less than half back.
    is_winded: bool,
    dodge_velocity: Vec2,
    dodge_ends: Tick,
    next_dodge: Tick,
}

impl PlayerController {
    /// Uses breath or gets it back, and says whether the player runs on this tick.
    pub fn run(&mut self, wants_to: bool, stage: &Stage) -> bool {
        let runs = wants_to && !self.is_winded;
        let rate = if runs { 1.0 / RUN_SECONDS } else { -1.0 / RECOVERY_SECONDS };
        self.spent = (self.spent + rate * stage.world.tick_rate().step()).clamp(0.0, 1.0);
        self.is_winded = self.spent >= if self.is_winded { 0.5 } else { 1.0 };
        runs
    }

    /// Starts a dodge along `way`, or backward if that is zero, and says whether it could.
    pub fn dodge(&mut self, id: EntityId, way: Vec2, stage: &Stage) -> bool {
        let is_able =
            stage.world.tick() >= self.next_dodge && stage.world.knockback_of(id).is_none();
        let Some(body) = stage.world.body(id).filter(|_| is_able) else { return false };
        self.dodge_velocity = way.normalize_or(-ground(body.facing)) * DODGE_SPEED;
        (self.dodge_ends, self.next_dodge) = (stage.after(DODGE_SECONDS), stage.after(DODGE_REST));
        true
    }

    /// No blow lands meanwhile.
    pub fn is_dodging(&self, stage: &Stage) -> bool {
        stage.world.tick() < self.dodge_ends
    }

    /// Moves the player for one tick, round walls and props. A dodge or a knockback overrules it.
    pub fn walk(&self, id: EntityId, velocity: Vec2, stage: &mut Stage) -> Result<(), Error> {
        let Some(&body) = stage.world.body(id).filter(|_| stage.world.knockback_of(id).is_none())
        else {
            return Ok(());
        };
        let facing = lift(velocity, 0.0);
        let velocity = if self.is_dodging(stage) { self.dodge_velocity } else { velocity };
        if velocity == Vec2::ZERO {
            return Ok(());
        }
        let (from, dt) = (ground(body.position), stage.world.tick_rate().step());
        let firm = stage.world.bodies().filter(|other| other.is_prop() || other.radius >= HEAVY);
        let to = firm.filter(|other| other.id != id).fold(from + velocity * dt, |to, other| {
            let (center, clearance) = (ground(other.position), other.radius + body.radius);
            match to.distance(center) < clearance {
                true => center + (to - center).normalize_or(Vec2::X) * clearance,
                false => to,
            }
        });
        stage.push(id, lift((to - from) / dt, 0.0), facing)
    }

    pub fn breath_bar(&self) -> Bar {
        let color = if self.is_winded { palette::RED } else { palette::CYAN };
        Bar::new("Breath", 1.0 - self.spent, color)
    }

    pub fn dodge_bar(&self, stage: &Stage) -> Bar {
        Bar::new("Dodge", 1.0 - stage.until(self.next_dodge) / DODGE_REST as f32, palette::CYAN)
    }
}

/// Turns the player to look at a point.
pub(crate) fn face(id: EntityId, point: Vec2, stage: &mut Stage) -> Result<(), Error> {
    let Some(at) = stage.position(id) else { return Ok(()) };
    stage.push(id, wits::Vec3::ZERO, lift(point - at, 0.0))
}

/// Of these entities, the living one nearest to a point.
pub(crate) fn nearest(
    among: impl Iterator<Item = EntityId>,
    point: Vec2,
    stage: &Stage,
) -> Option<EntityId> {
    let distances = among.filter_map(|id| Some((id, stage.position(id)?.distance(point))));
    distances.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(id, _)| id)
}

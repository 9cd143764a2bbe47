//! Blows, shields, fireballs and knockback.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Level, Name, Vec2, ground, lift};
use wits_sandbox::{Action, Error, Stage};

use super::Arena;

const STRIKE: Name = Name::new("strike");
const RAM: Name = Name::new("ram");
const POUNCE: Name = Name::new("pounce");
const SWEEP: Name = Name::new("sweep");
const SPIT: Name = Name::new("spit");

/// From the player's middle to an enemy's skin.
pub(super) const STRIKE_REACH: f32 = 1.5;
pub(super) const FIREBALL_RADIUS: f32 = 0.35;
const FIREBALL_SECONDS: f32 = 3.0;
const KNOCKBACK_SECONDS: f32 = 0.25;
/// Anything wider stands firm when it is struck.
const HEAVY: f32 = 1.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fireball {
    pub position: Vec2,
    pub velocity: Vec2,
    seconds_left: f32,
}

/// A number in an enemy's memory, or 0 if its brain has no such key.
pub(super) fn number(stage: &Stage, id: EntityId, key: &str) -> f64 {
    stage.world.get(id, key).ok().and_then(|value| value.number()).unwrap_or_default()
}

/// Whether a strike would hurt it. A brain with no `open` key has no shield.
pub(super) fn is_open(stage: &Stage, id: EntityId) -> bool {
    stage.world.get(id, "open").ok().is_none_or(|open| open == true.into())
}

fn radius(stage: &Stage, id: EntityId) -> f32 {
    stage.world.body(id).map_or(0.0, |body| body.radius)
}

impl Arena {
    /// Carries out an action whose wind-up is over, and says whether it told.
    pub(super) fn land(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        let Some(from) = stage.position(action.agent()) else { return Ok(false) };
        let amount = |name| action.arg(name).number().unwrap_or_default().clamp(0.0, 1e3) as f32;
        match action.name {
            STRIKE => self.strike(stage)?,
            SPIT => {
                let Some(at) = action.arg("at").position() else { return Ok(false) };
                let velocity = (ground(at) - from).normalize_or(Vec2::X) * amount("speed");
                self.fireballs.push(Fireball {
                    position: from,
                    velocity,
                    seconds_left: FIREBALL_SECONDS,
                });
            }
            _ if stage.distance(action.agent(), self.player.id) > amount("reach") => {
                return Ok(false);
            }
            name => {
                self.tally.hunt_hits += u32::from(name == POUNCE);
                self.hurt_player(from, if name == SWEEP { 2.0 } else { 1.0 }, stage)?;
            }
        }
        Ok(true)
    }

    /// Answers each ram that has reached the player.
    pub(super) fn ram(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let player = self.player.id;
        let touches = |id| stage.distance(id, player) <= radius(stage, id) + radius(stage, player);
        let rams = stage.world.open_requests().filter(|request| request.action == RAM);
        let hits: Vec<_> =
            rams.map(|ram| ram.ticket).filter(|ticket| touches(ticket.agent())).collect();
        for ticket in hits {
            stage.world.complete(ticket, true);
            self.tally.charge_hits += 1;
            self.hurt_player(stage.position(ticket.agent()).unwrap_or_default(), 1.5, stage)?;
        }
        Ok(())
    }

    pub(super) fn fly_fireballs(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let (dt, player) = (stage.world.rate().step(), stage.position(self.player.id));
        let reach = FIREBALL_RADIUS + radius(stage, self.player.id);
        let mut hits = Vec::new();
        self.fireballs.retain_mut(|ball| {
            ball.position += ball.velocity * dt;
            ball.seconds_left -= dt;
            let (x, z) = Level::cell_at(ball.position);
            let has_hit = player.is_some_and(|player| player.distance(ball.position) <= reach);
            hits.extend(has_hit.then_some(ball.position - ball.velocity));
            !has_hit
                && ball.seconds_left > 0.0
                && stage.world.level().is_none_or(|level| !level.is_solid(x, z))
        });
        hits.into_iter().try_for_each(|from| self.hurt_player(from, 1.0, stage))
    }

    /// The player's blow, which hurts every enemy in reach whose shield is down.
    pub(super) fn strike(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let (now, player) = (stage.world.tick(), self.player.id);
        self.player.struck_at = Some(now);
        for post in &mut self.posts {
            let (enemy, size) = (post.enemy, radius(stage, post.enemy));
            if stage.distance(player, enemy) > size + STRIKE_REACH || !is_open(stage, enemy) {
                continue;
            }
            let health = number(stage, enemy, "health") - 1.0;
            if health <= 0.0 {
                stage.world.despawn(enemy)?;
                post.enemy = EntityId::NONE;
                post.back_at = now.plus(stage.world.rate().ticks(self.settings.respawn));
                self.tally.kills += 1;
                continue;
            }
            stage.world.set(enemy, "health", health)?;
            if size < HEAVY {
                throw(
                    stage,
                    enemy,
                    stage.position(player).unwrap_or_default(),
                    self.settings.knockback,
                )?;
            }
        }
        Ok(())
    }

    /// `force` scales the knockback.
    fn hurt_player(&mut self, from: Vec2, force: f32, stage: &mut Stage) -> Result<(), Error> {
        let player = &mut self.player;
        player.health -= 1;
        if player.health > 0 {
            return throw(stage, player.id, from, force * self.settings.knockback);
        }
        self.tally.deaths += 1;
        player.health = self.settings.health;
        Ok(stage.world.teleport(player.id, player.start)?)
    }
}

fn throw(stage: &mut Stage, id: EntityId, from: Vec2, speed: f32) -> Result<(), Error> {
    let away = (stage.position(id).unwrap_or(from) - from).normalize_or(Vec2::X);
    Ok(stage.world.knock_back(id, lift(away * speed, 0.0), KNOCKBACK_SECONDS)?)
}

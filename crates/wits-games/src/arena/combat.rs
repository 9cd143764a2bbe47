//! Blows, shields, fireballs and knockback.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Vec2, ground, lift};
use wits_sandbox::picture::palette;
use wits_sandbox::{Action, Error, Stage};

use super::Arena;
use crate::controller::HEAVY;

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
/// What a person's strike takes from a heavy enemy. A person stays and fights, as no script does.
const CHIP: f64 = 0.25;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fireball {
    pub position: Vec2,
    pub velocity: Vec2,
    seconds_left: f32,
}

/// Whether a strike would hurt it. A brain with no `open` key has no shield.
pub(super) fn is_open(stage: &Stage, id: EntityId) -> bool {
    stage.world.get(id, "open").ok().is_none_or(|open| open == true.into())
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
        let touches = |id| stage.distance(id, player) <= stage.radius(id) + stage.radius(player);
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
        let dt = stage.world.tick_rate().step();
        let player = stage.position(self.player.id).filter(|_| !self.controller.is_dodging(stage));
        let reach = FIREBALL_RADIUS + stage.radius(self.player.id);
        let mut hits = Vec::new();
        self.fireballs.retain_mut(|ball| {
            ball.position += ball.velocity * dt;
            ball.seconds_left -= dt;
            let has_hit = player.is_some_and(|player| player.distance(ball.position) <= reach);
            hits.extend(has_hit.then_some(ball.position - ball.velocity));
            !has_hit && ball.seconds_left > 0.0 && stage.is_open(ball.position)
        });
        hits.into_iter().try_for_each(|from| self.hurt_player(from, 1.0, stage))
    }

    /// The player's blow, which hurts every enemy in reach whose shield is down.
    pub(super) fn strike(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let (now, player) = (stage.world.tick(), self.player.id);
        self.player.struck_at = Some(now);
        for post in &mut self.posts {
            let (enemy, size) = (post.enemy, stage.radius(post.enemy));
            if stage.distance(player, enemy) > size + STRIKE_REACH {
                continue;
            }
            if !is_open(stage, enemy) {
                self.session.flash_on(enemy, "blocked", palette::CYAN, stage);
                continue;
            }
            let damage = if self.session.is_taken() && size >= HEAVY { CHIP } else { 1.0 };
            let health = stage.number(enemy, "health") - damage;
            self.session.flash_on(
                enemy,
                if health > 0.0 { "hit" } else { "slain" },
                palette::TEXT,
                stage,
            );
            if health <= 0.0 {
                post.is_beaten = post.is_boss && self.session.is_taken();
                stage.world.despawn(enemy)?;
                post.enemy = EntityId::NONE;
                post.back_at = now.plus(stage.world.tick_rate().ticks(self.settings.respawn));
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
        if self.session.is_over() {
            return Ok(());
        }
        if self.controller.is_dodging(stage) {
            self.session.flash_on(player.id, "dodged", palette::CYAN, stage);
            return Ok(());
        }
        player.health = player.health.saturating_sub(1);
        self.session.flash_on(player.id, "-1", palette::RED, stage);
        if player.health > 0 {
            return throw(stage, player.id, from, force * self.settings.knockback);
        }
        self.tally.deaths += 1;
        if self.session.is_taken() {
            self.session.end(false, "You were slain. Step out of an orange ring before it fills.");
            return Ok(());
        }
        player.revive(&self.settings, stage)
    }
}

fn throw(stage: &mut Stage, id: EntityId, from: Vec2, speed: f32) -> Result<(), Error> {
    let away = (stage.position(id).unwrap_or(from) - from).normalize_or(Vec2::X);
    Ok(stage.world.knock_back(id, lift(away * speed, 0.0), KNOCKBACK_SECONDS)?)
}

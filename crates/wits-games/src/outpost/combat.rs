//! Attacks, dodges, wounds and respawning. The rules are the same for every brain.

use wits::{EntityId, Name, Vec3};
use wits_sandbox::picture::palette;
use wits_sandbox::{Action, Error, Stage};

use super::{Fighter, Outpost, Settings};

pub(super) const DODGE: Name = Name::new("dodge");
const BANDAGE: Name = Name::new("bandage");
const DODGE_SECONDS: f32 = 0.3;
const DODGE_SPEED: f32 = 4.0;
pub(super) const DODGE_ENERGY: f64 = 0.4;
/// How long the fallen can still be seen.
const FADE_SECONDS: f32 = 1.0;

pub(super) struct Weapon {
    action: Name,
    /// Seconds before it strikes, and after that before the next attack can.
    pub wind_up: f32,
    reload: f64,
    pub reach: f32,
    pub energy: f64,
    accuracy: f32,
    damage: fn(&Settings) -> f64,
}

/// Light, heavy and ranged.
pub(super) static WEAPONS: [Weapon; 3] = [
    Weapon {
        action: Name::new("light_attack"),
        wind_up: 0.3,
        reload: 0.6,
        reach: 1.6,
        energy: 0.0,
        accuracy: 0.9,
        damage: |settings| settings.light_damage,
    },
    Weapon {
        action: Name::new("heavy_attack"),
        wind_up: 0.7,
        reload: 0.8,
        reach: 2.0,
        energy: 0.4,
        accuracy: 0.9,
        damage: |settings| settings.heavy_damage,
    },
    Weapon {
        action: Name::new("ranged_attack"),
        wind_up: 0.5,
        reload: 0.8,
        reach: 9.0,
        energy: 0.0,
        accuracy: 0.75,
        damage: |settings| settings.ranged_damage,
    },
];

pub(super) fn weapon(action: &Action) -> Option<&'static Weapon> {
    WEAPONS.iter().find(|weapon| weapon.action == action.name)
}

/// Takes energy from a fighter, and says whether it had that much.
fn spend(stage: &mut Stage, id: EntityId, energy: f64) -> Result<bool, Error> {
    let left = stage.number(id, "energy") - energy;
    if left >= 0.0 {
        stage.world.set(id, "energy", left)?;
    }
    Ok(left >= 0.0)
}

pub(super) fn heal(stage: &mut Stage, id: EntityId) -> Result<(), Error> {
    let full = stage.number(id, "full_health");
    Ok(stage.world.set(id, "health", full)?)
}

impl Outpost {
    /// The index of a fighter, unless it is down.
    fn find(&self, id: EntityId) -> Option<usize> {
        self.fighters.iter().position(|fighter| fighter.id == id && fighter.fell_at.is_none())
    }

    pub(super) fn wind_up(
        &mut self,
        action: &Action,
        stage: &mut Stage,
    ) -> Result<Option<f32>, Error> {
        let id = action.agent();
        let Some(actor) = self.find(id) else { return Ok(None) };
        if action.name != DODGE {
            self.fighters[actor].is_outwitted = false;
            return Ok(weapon(action).map(|weapon| weapon.wind_up));
        }
        self.fighters[actor].leap = Vec3::ZERO;
        if self.evade(actor, stage)? {
            let facing = stage.world.body(id).map_or(Vec3::X, |body| body.facing);
            let side = if action.arg("left") == true.into() { -DODGE_SPEED } else { DODGE_SPEED };
            self.fighters[actor].leap = facing.cross(Vec3::Y) * side;
        }
        Ok(Some(DODGE_SECONDS))
    }

    /// Spoils every attack that is winding up against a fighter, if it has the energy for a dodge.
    pub(super) fn evade(&mut self, actor: usize, stage: &mut Stage) -> Result<bool, Error> {
        let id = self.fighters[actor].id;
        if !spend(stage, id, DODGE_ENERGY)? {
            return Ok(false);
        }
        self.scores[usize::from(actor == 0)].dodges += 1;
        for attack in stage.actions().filter(|attack| attack.entity("target") == id) {
            if let Some(attacker) = self.find(attack.agent()) {
                self.fighters[attacker].is_outwitted = true;
            }
        }
        self.fighters[0].is_outwitted |= self.raid.swing.is_some_and(|swing| swing.target == id);
        Ok(true)
    }

    /// An attack that misses has still been made, and so succeeds.
    pub(super) fn resolve(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        let id = action.agent();
        let Some(actor) = self.find(id) else { return Ok(false) };
        if action.name == BANDAGE {
            heal(stage, id)?;
        }
        let Some(weapon) = weapon(action) else { return Ok(true) };
        let target = action.entity("target");
        let sees = stage.world.perception(id)?.contact(target).is_some_and(|seen| seen.is_visible);
        self.attack(actor, weapon, target, sees, stage)
    }

    /// Makes an attack whose wind-up is over, and says whether the fighter was able to.
    pub(super) fn attack(
        &mut self,
        actor: usize,
        weapon: &Weapon,
        target: EntityId,
        sees: bool,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let id = self.fighters[actor].id;
        if stage.number(id, "reload") > 0.0 || !spend(stage, id, weapon.energy)? {
            return Ok(false);
        }
        let share = if actor == 0 && self.session.is_taken() { super::play::RELOAD } else { 1.0 };
        stage.world.set(id, "reload", weapon.reload * share)?;
        let at = stage.world.body(id).map_or(Vec3::ZERO, |body| body.position);
        stage.world.noise(id, at, 1.0)?;
        let is_dodged = self.fighters[actor].is_outwitted
            || (target == self.fighters[0].id && self.raid.controller.is_dodging(stage));
        let lands = !is_dodged
            && stage.distance(id, target) <= weapon.reach
            && sees
            && stage.rng.chance(weapon.accuracy);
        match self.find(target).filter(|_| !self.session.is_over()) {
            Some(victim) if lands => {
                self.wound(actor, victim, (weapon.damage)(&self.settings), stage)?;
            }
            Some(_) if is_dodged => self.session.flash_on(target, "dodged", palette::CYAN, stage),
            Some(_) => self.session.flash_on(target, "miss", palette::GRAY, stage),
            None => {}
        }
        Ok(true)
    }

    fn wound(
        &mut self,
        actor: usize,
        victim: usize,
        damage: f64,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        let (id, score) = (self.fighters[victim].id, &mut self.scores[usize::from(actor == 0)]);
        let health = stage.number(id, "health");
        score.damage += damage.min(health);
        stage.world.set(id, "health", (health - damage).max(0.0))?;
        let color = if victim == 0 { palette::RED } else { palette::TEXT };
        self.session.flash_on(id, format!("-{damage}"), color, stage);
        if health > damage {
            return Ok(stage.world.send(id, "hit", &[("by", self.fighters[actor].id.into())])?);
        }
        score.kills += 1;
        self.fighters[victim].fell_at = Some(stage.world.tick());
        if self.session.is_taken() && victim == 0 {
            self.session.end(false, "The garrison brought you down.");
            return Ok(());
        }
        self.raid.felled += u32::from(self.session.is_taken());
        Ok(stage.world.stun(id, self.settings.respawn)?)
    }

    /// Updates a fighter's aim line, moves the fighter through a dodge, and respawns it after it falls.
    pub(super) fn keep_up(&mut self, index: usize, stage: &mut Stage) -> Result<(), Error> {
        let fighter = &mut self.fighters[index];
        let (id, is_up) = (fighter.id, fighter.fell_at.is_none());
        let doing = stage.actions().find(|action| action.agent() == id && is_up);
        let is_dodging = doing.is_some_and(|action| action.name == DODGE);
        let swing = self.raid.swing.filter(|_| index == 0).map(|swing| swing.target);
        let aim = swing.or(doing.map(|action| action.entity("target")));
        stage.world.set(id, "aiming_at", aim.filter(|_| !fighter.is_outwitted))?;
        if is_dodging {
            stage.push(id, fighter.leap, Vec3::ZERO)?;
        }
        let Some(fell_at) = fighter.fell_at else { return Ok(()) };
        if !stage.world.is_stunned(id) {
            fighter.revive(stage)?;
        } else if stage.since(fell_at) >= FADE_SECONDS {
            stage.world.set_visibility(id, 0.0)?;
        }
        Ok(())
    }
}

impl Fighter {
    /// Puts it at home, on its feet and unhurt.
    pub(super) fn revive(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.fell_at = None;
        heal(stage, self.id)?;
        stage.world.teleport(self.id, self.home)?;
        Ok(stage.world.set_visibility(self.id, 1.0)?)
    }
}

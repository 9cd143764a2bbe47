//! Blows, kills, and the count of pack attacks.

use wits::{EntityId, ground};
use wits_sandbox::picture::palette;
use wits_sandbox::{Error, Stage};

use super::play::ARMOR;
use super::{ATTACK, Dungeon, is_in_reach, raise_drive};

/// The stamina that a blow costs the player.
const EFFORT: f32 = 0.02;
/// Seconds without a shared blow after which the next is a new pack attack.
const LULL: f64 = 5.0;

impl Dungeon {
    /// Lands a blow, and says whether the victim was there and within reach.
    pub fn strike(
        &mut self,
        attacker: EntityId,
        victim: EntityId,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let pair = self.fighters.get(&attacker).zip(self.fighters.get(&victim));
        let is_in_reach = attacker != victim && is_in_reach(attacker, victim, stage);
        let Some((striker, struck)) = pair.filter(|_| is_in_reach) else { return Ok(false) };
        let armor = if victim == self.player && self.session.is_taken() { ARMOR } else { 1.0 };
        let attack = striker.attack * armor;
        let damage = attack / struck.full_health;
        if victim == self.player && (self.session.is_over() || self.controller.is_dodging(stage)) {
            return Ok(false);
        }
        if [attacker, victim].contains(&self.player) {
            let color = if victim == self.player { palette::RED } else { palette::TEXT };
            self.session.flash_on(victim, format!("-{attack}"), color, stage);
        }
        let pack = self.creatures_on(victim, attacker, stage);
        self.note_pack(&pack, victim, stage);
        if attacker == self.player {
            self.rest(-EFFORT, stage)?;
        }
        if self.heal(victim, -damage, stage)? {
            raise_drive(victim, "aggression", stage.number(victim, "provocation") as f32, stage)?;
            return Ok(true);
        }
        self.count(attacker, |tally| &mut tally.kills);
        for id in pack {
            raise_drive(id, "aggression", -stage.number(id, "relief") as f32, stage)?;
        }
        self.leave_drops(victim, stage)?;
        self.die(victim, stage)?;
        Ok(true)
    }

    /// The creatures that attack a victim at this moment, from within reach.
    fn creatures_on(&self, victim: EntityId, striker: EntityId, stage: &Stage) -> Vec<EntityId> {
        let others =
            stage.actions().filter(|one| one.name == ATTACK && one.entity("target") == victim);
        let others = others.map(|action| action.agent()).filter(|id| *id != striker);
        let is_on = |id: &EntityId| *id != self.player && is_in_reach(*id, victim, stage);
        others.chain([striker]).filter(|id| self.fighters.contains_key(id)).filter(is_on).collect()
    }

    fn note_pack(&mut self, pack: &[EntityId], victim: EntityId, stage: &Stage) {
        if let Some(victim) = self.fighters.get_mut(&victim).filter(|_| pack.len() >= 2) {
            let now = stage.world.tick();
            self.pack_attacks += u32::from(now >= victim.mobbed_until);
            victim.mobbed_until = now.plus(stage.world.tick_rate().ticks(LULL));
        }
    }

    /// Food falls within the body's outline, so none lies in a wall or a prop.
    fn leave_drops(&mut self, victim: EntityId, stage: &mut Stage) -> Result<(), Error> {
        let Some((fighter, &body)) = self.fighters.get(&victim).zip(stage.world.body(victim))
        else {
            return Ok(());
        };
        for (food, chance) in std::iter::repeat_n(fighter.drops, fighter.portions.into()).flatten()
        {
            if stage.rng.chance(chance) {
                let at = ground(body.position) + stage.rng.in_disc() * body.radius;
                self.drop_food(food, at, stage)?;
            }
        }
        Ok(())
    }
}

//! Spawns and removes the dungeon's creatures.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Lod, Spawn, Tick, Vec2, lift};
use wits_sandbox::{Error, Stage};

use super::settings::find;
use super::{Diet, Dungeon, Food};
use crate::session::clock;

/// Seconds between a creature's chances to think.
const THINK_EVERY: f32 = 0.1;

/// A creature or the player.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fighter {
    pub diet: Diet,
    /// A share of `full_health`.
    pub health: f32,
    pub full_health: f32,
    pub attack: f32,
    pub portions: u8,
    /// The chance that each portion drops each food.
    pub drops: [(Food, f32); 2],
    /// Until this tick, more blows belong to the pack attack already counted.
    pub mobbed_until: Tick,
}

impl Fighter {
    /// Tells the brain what this body eats and drops.
    fn describe(&self, spawn: Spawn) -> Spawn {
        self.drops.iter().fold(spawn, |spawn, &(food, chance)| {
            let eats = f32::from(self.diet.eats(food));
            spawn.set(food.word(), chance).set(&format!("eats_{}", food.word()), eats)
        })
    }
}

impl Dungeon {
    /// Adds a creature. The species serves as the faction, so creatures of one species are friends.
    pub fn spawn(
        &mut self,
        archetype: &str,
        species: &str,
        at: Vec2,
        stage: &mut Stage,
    ) -> Result<EntityId, Error> {
        let archetype = find(&self.settings.archetypes, "archetype", archetype)?;
        let taxonomy = find(&self.settings.taxonomies, "taxonomy", species)?;
        let fighter = Fighter {
            diet: taxonomy.diet,
            health: 1.0,
            full_health: archetype.health,
            attack: archetype.attack,
            portions: archetype.portions,
            drops: self.drops(taxonomy.meat, taxonomy.plants),
            mobbed_until: Tick(0),
        };
        self.born += 1;
        let spawn = Spawn::agent(&stage.brain("creature")?)
            .label(&format!("{species}#{}", self.born))
            .kind(species)
            .faction(species)
            .at(lift(at, 0.0))
            .radius(archetype.radius)
            .set("speed", archetype.speed)
            .set("hunger_rate", archetype.hunger_rate)
            .set("aggression_rate", archetype.aggression_rate)
            // Drives start apart, or the first generation would all turn hungry at once.
            .set("hunger", stage.rng.between(0.0, 0.5))
            .set("aggression", stage.rng.between(0.0, 0.6));
        let id = stage.spawn(fighter.describe(spawn))?;
        stage.world.set_lod(id, Some(Lod::new(THINK_EVERY, 0.0, 0.0)))?;
        self.fighters.insert(id, fighter);
        Ok(id)
    }

    fn drops(&self, meat: f32, plants: f32) -> [(Food, f32); 2] {
        let (meat, plants) = (meat * self.settings.meat_drops, plants * self.settings.plant_drops);
        [(Food::Meat, meat.min(1.0)), (Food::Plants, plants.min(1.0))]
    }

    pub(super) fn add_player(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let no_room = || Error::Other("the level has no open ground for the player".into());
        let at = self.hall.spot(stage).ok_or_else(no_room)?;
        let fighter = Fighter {
            diet: Diet::Omnivore,
            health: 1.0,
            full_health: 120.0,
            attack: 16.0,
            portions: 3,
            drops: self.drops(0.8, 0.2),
            mobbed_until: Tick(0),
        };
        let spawn = Spawn::agent(&stage.brain("adventurer")?).label("player").faction("the player");
        self.player = stage.spawn(fighter.describe(spawn.at(lift(at, 0.0)).radius(0.35)))?;
        self.fighters.insert(self.player, fighter);
        Ok(())
    }

    pub(super) fn arrive(&mut self, seconds: f32, stage: &mut Stage) -> Result<(), Error> {
        let start = self.settings.population as f32;
        let room = (start * self.settings.crowding + 1.0 - self.fighters.len() as f32).max(0.0);
        self.arriving = (self.arriving + start * self.settings.arrivals * seconds / 60.0).min(room);
        self.spawn_due(stage)
    }

    /// Spawns the creatures that are due, each with a random archetype and taxonomy.
    pub(super) fn spawn_due(&mut self, stage: &mut Stage) -> Result<(), Error> {
        while self.arriving >= 1.0 {
            self.arriving -= 1.0;
            let all = self.settings.archetypes.iter().filter(|(_, one)| !one.spawns_as.is_empty());
            let all: Vec<_> = all.collect();
            let (name, archetype) = all[stage.rng.below(all.len())];
            let species = archetype.spawns_as[stage.rng.below(archetype.spawns_as.len())].clone();
            if let Some(at) = self.hall.spot(stage) {
                self.spawn(&name.clone(), &species, at, stage)?;
            }
        }
        Ok(())
    }

    /// Adds a share of full health, or takes one away, and says whether the fighter still lives.
    pub(super) fn heal(
        &mut self,
        id: EntityId,
        share: f32,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let Some(fighter) = self.fighters.get_mut(&id) else { return Ok(false) };
        fighter.health = (fighter.health + share).clamp(0.0, 1.0);
        stage.world.set(id, "health", fighter.health)?;
        Ok(fighter.health > 0.0)
    }

    /// A creature is gone for good. A person loses, and the script comes back elsewhere, whole and rested.
    pub(super) fn die(&mut self, id: EntityId, stage: &mut Stage) -> Result<(), Error> {
        if id != self.player {
            self.fighters.remove(&id);
            return Ok(stage.world.despawn(id)?);
        }
        if self.session.is_taken() {
            let fate = if self.stamina > 0.0 { "You were slain" } else { "You starved" };
            self.session
                .end(false, format!("{fate} after {}.", clock(self.session.seconds(stage))));
            return Ok(());
        }
        if let Some(at) = self.hall.spot(stage) {
            stage.world.teleport(id, lift(at, 0.0))?;
        }
        self.heal(id, 1.0, stage)?;
        self.rest(1.0, stage)
    }

    /// Adds to the player's stamina, or takes from it.
    pub(super) fn rest(&mut self, share: f32, stage: &mut Stage) -> Result<(), Error> {
        self.stamina = (self.stamina + share).clamp(0.0, 1.0);
        Ok(stage.world.set(self.player, "stamina", self.stamina)?)
    }
}

//! Food: dropping, eating, rotting, and going without.

use wits::{EntityId, Spawn, Vec2, lift};
use wits_sandbox::{Error, Stage};

use super::play::{EXHAUSTION, HARDSHIP};
use super::{Dungeon, Food, is_in_reach, raise_drive};

impl Dungeon {
    /// Lays one portion on the ground.
    pub fn drop_food(
        &mut self,
        food: Food,
        at: Vec2,
        stage: &mut Stage,
    ) -> Result<EntityId, Error> {
        let spawn = Spawn::object(food.word()).at(lift(at, 0.0)).radius(0.15).set(food.word(), 1);
        let id = stage.spawn(spawn.label(food.word()))?;
        let rots = stage.world.tick().plus(stage.world.tick_rate().ticks(self.settings.rot.into()));
        self.food.insert(id, (food, rots));
        Ok(id)
    }

    /// Eats a portion, and says whether it was there, within reach, and fit for the diet.
    pub fn eat(
        &mut self,
        eater: EntityId,
        portion: EntityId,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let pair = self.fighters.get(&eater).zip(self.food.get(&portion));
        let suits = pair.is_some_and(|(fighter, (food, _))| fighter.diet.eats(*food));
        if !suits || !is_in_reach(eater, portion, stage) {
            return Ok(false);
        }
        self.food.remove(&portion);
        stage.world.despawn(portion)?;
        self.count(eater, |tally| &mut tally.meals);
        let meal = self.settings.meal / self.hardship(eater);
        self.heal(eater, meal, stage)?;
        if eater == self.player {
            self.rest(meal, stage)?;
        } else {
            raise_drive(eater, "hunger", -meal, stage)?;
        }
        Ok(true)
    }

    /// A person tires this many times as fast as the script, and gets as much less from a meal.
    fn hardship(&self, id: EntityId) -> f32 {
        if id == self.player && self.session.is_taken() { HARDSHIP } else { 1.0 }
    }

    pub(super) fn rot(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let world = &mut stage.world;
        // A scenario's script may have despawned anything.
        self.food.retain(|id, _| world.body(*id).is_some());
        let now = world.tick();
        let mut rotten = self.food.extract_if(.., |_, (_, rots)| *rots <= now);
        Ok(rotten.try_for_each(|(id, _)| world.despawn(id))?)
    }

    /// The player always wastes away, and a creature while it starves. Neither then leaves food.
    pub(super) fn waste_away(&mut self, seconds: f32, stage: &mut Stage) -> Result<(), Error> {
        self.fighters.retain(|id, _| stage.world.body(*id).is_some());
        if !self.fighters.contains_key(&self.player) {
            self.add_player(stage)?;
        }
        self.rest(-self.settings.stamina_drain * self.hardship(self.player) * seconds, stage)?;
        for id in self.fighters.keys().copied().collect::<Vec<_>>() {
            let drain = match id == self.player {
                true if self.session.is_over() => continue,
                true if self.session.is_taken() && self.stamina == 0.0 => EXHAUSTION,
                true => self.settings.health_drain,
                false if stage.world.get(id, "hunger")?.number() >= Some(1.0) => {
                    self.settings.starvation
                }
                false => continue,
            };
            if !self.heal(id, -drain * seconds, stage)? {
                self.count(id, |tally| &mut tally.starved);
                self.die(id, stage)?;
            }
        }
        Ok(())
    }
}

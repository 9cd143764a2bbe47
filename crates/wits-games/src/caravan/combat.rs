//! Blows, bleeding and death.

use wits::{Effect, EntityId};
use wits_sandbox::{Error, Stage};

use super::{Caravan, Due, goods};

const SECONDS_OF_BLEEDING: f32 = 3.0;

impl Caravan {
    pub(super) fn strike(
        &mut self,
        unit: EntityId,
        foe: EntityId,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        if stage.flag(unit, "is_bandit") {
            let wound = Effect::new("bleeding", SECONDS_OF_BLEEDING).damage(self.settings.bleeding);
            stage.world.add_effect(foe, wound.source(unit))?;
        }
        if stage.world.mind(foe).is_ok() {
            stage.world.send(foe, "hit", &[("by", unit.into())])?;
        }
        self.hurt(foe, stage.number(unit, "power"), stage)
    }

    /// Takes health from a unit. One that has none left drops its cargo and is replaced later.
    pub fn hurt(&mut self, unit: EntityId, amount: f64, stage: &mut Stage) -> Result<(), Error> {
        let Some(health) = stage.world.get(unit, "health").ok().and_then(|health| health.number())
        else {
            return Ok(());
        };
        if amount < health {
            return Ok(stage.world.set(unit, "health", health - amount)?);
        }
        goods::drop_cargo(unit, stage)?;
        self.deaths += 1;
        self.note_death(unit, stage);
        if let Some(place) = self.roster.iter().position(|(known, _)| *known == unit) {
            self.schedule(self.settings.respawn, Due::Respawn(place), stage);
        }
        Ok(stage.world.despawn(unit)?)
    }
}

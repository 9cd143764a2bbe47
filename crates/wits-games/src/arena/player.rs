//! The player's character, controlled by a person or by the script.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Spawn, Tick, Vec3};
use wits_sandbox::{Error, Stage};

use super::Settings;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Player {
    pub id: EntityId,
    pub health: u16,
    /// Where it comes back after being slain.
    pub start: Vec3,
    pub struck_at: Option<Tick>,
}

impl Player {
    /// Takes a player that the scenario lists under that name, or adds one.
    pub fn new(settings: &Settings, start: Vec3, stage: &mut Stage) -> Result<Self, Error> {
        let id = match stage.world.find("player") {
            Some(listed) => listed,
            None => {
                let spawn = Spawn::agent(&stage.brain(&settings.player)?);
                let lap = stage.world.name("lap");
                stage.spawn(spawn.label("player").at(start).set("lap", lap))?
            }
        };
        stage.world.set_faction(id, "player")?;
        let start = stage.world.body(id).map_or(start, |body| body.position);
        Ok(Self { id, health: settings.health, start, struck_at: None })
    }

    /// Puts it back at the start, unhurt.
    pub fn revive(&mut self, settings: &Settings, stage: &mut Stage) -> Result<(), Error> {
        self.health = settings.health;
        Ok(stage.world.teleport(self.id, self.start)?)
    }
}

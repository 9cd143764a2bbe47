//! The player, whom a brain plays until a person takes the controls.

use serde::{Deserialize, Serialize};
use wits::{EntityId, Spawn, Tick, Vec2, Vec3, lift};
use wits_sandbox::{Error, Stage};

use super::{Arena, Settings};

/// As fast as the scripted players.
const SPEED: f32 = 4.0;
const SECONDS_A_STRIKE: f64 = 0.55;

/// What a person is pressing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The way to walk. A length of 1 is full speed.
    pub walk: Vec2,
    /// Whether to strike.
    pub strike: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Player {
    pub id: EntityId,
    pub health: u16,
    /// Where it comes back after being slain.
    pub start: Vec3,
    pub struck_at: Option<Tick>,
    /// None while a brain plays.
    controls: Option<Controls>,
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
        Ok(Self { id, health: settings.health, start, struck_at: None, controls: None })
    }
}

impl Arena {
    /// The player's entity. It changes when a person takes over.
    pub fn player(&self) -> EntityId {
        self.player.id
    }

    /// Sets what a person is pressing. The first call takes the player over from its brain.
    pub fn control(&mut self, controls: Controls) {
        let walk = if controls.walk.is_finite() { controls.walk } else { Vec2::ZERO };
        self.player.controls = Some(Controls { walk: walk.clamp_length_max(1.0), ..controls });
    }

    pub(super) fn obey_controls(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let player = &mut self.player;
        let (Some(controls), Some(&body)) = (player.controls, stage.world.body(player.id)) else {
            return Ok(());
        };
        if stage.world.mind(player.id).is_ok() {
            stage.world.despawn(player.id)?;
            let spawn = Spawn::character("player").label("player").faction("player");
            player.id = stage.world.spawn(spawn.at(body.position).facing(body.facing))?;
        }
        if stage.world.knockback(player.id).is_some() {
            return Ok(());
        }
        let walk = lift(controls.walk, 0.0);
        stage.push(player.id, walk * SPEED, walk)?;
        let (now, pause) = (stage.world.tick(), stage.world.rate().ticks(SECONDS_A_STRIKE));
        if controls.strike && player.struck_at.is_none_or(|last| now.since(last) >= pause) {
            self.strike(stage)?;
        }
        Ok(())
    }
}

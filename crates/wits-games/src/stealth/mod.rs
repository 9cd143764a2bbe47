//! `stealth`: guards hunt a sneak through a manor, by eye and by ear.

mod draw;
mod placement;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Tick, Vec2, Vec3};
use wits_sandbox::picture::Drawing;
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Stealth>(
    "stealth",
    "Guards hunt a sneak by eye and ear: a state machine with a tree in each state.",
    crate::files![
        "scenario.yaml",
        "guard.yaml",
        "elite.yaml",
        "sneak.yaml",
        "manor.tmx",
        "tiles.png"
    ],
);

const GRAB: Name = Name::new("grab");
const STEAL: Name = Name::new("steal");
const ALARM: Name = Name::new("alarm");

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The speed at which the player's footsteps have a loudness of 1.
    loud_speed: f32,
    /// Seconds between footsteps.
    stride: f64,
    /// How near a guard must still be when a grab ends.
    reach: f32,
    navigation: Navigation,
}

/// Where paths are found.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Navigation {
    Navmesh,
    Grid,
}

impl Default for Settings {
    fn default() -> Self {
        Self { loud_speed: 5.0, stride: 0.5, reach: 1.2, navigation: Navigation::Navmesh }
    }
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stealth {
    settings: Settings,
    player: EntityId,
    /// Where the player comes back after being caught.
    entrance: Vec3,
    /// The part of a large level where the game was placed.
    area: Option<(Vec2, Vec2)>,
    /// The last footstep: when, where and how loud.
    footstep: (Tick, Vec3, f32),
    detections: u32,
    catches: u32,
    thefts: u32,
}

impl Game for Stealth {
    type Settings = Settings;

    fn start(settings: Settings, guards: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        if settings.loud_speed <= 0.0 {
            return Err(Error::Other("the setting `loud_speed` must be above 0".into()));
        }
        let (player, area) = placement::fill_in(stage, guards)?;
        for id in stage.world.agents().collect::<Vec<_>>() {
            stage.world.set_faction(id, if id == player { "thieves" } else { "guards" })?;
        }
        match settings.navigation {
            // The scenario has chosen its own.
            Navigation::Navmesh if stage.world.navmesh().is_some() => {}
            Navigation::Navmesh => {
                let widest = stage.world.agents().filter_map(|id| stage.world.body(id));
                stage.world.build_navmesh(widest.map(|body| body.radius).fold(0.0, f32::max))?;
            }
            Navigation::Grid => stage.world.remove_navmesh(),
        }
        let entrance = stage.world.body(player).map_or(Vec3::ZERO, |body| body.position);
        let footstep = (Tick(0), entrance, 0.0);
        Ok(Self {
            settings,
            player,
            entrance,
            area,
            footstep,
            detections: 0,
            catches: 0,
            thefts: 0,
        })
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        match action.name {
            STEAL => self.thefts += 1,
            GRAB if stage.distance(action.agent(), action.entity("target"))
                > self.settings.reach =>
            {
                return Ok(false);
            }
            GRAB => {
                self.catches += 1;
                stage.world.teleport(self.player, self.entrance)?;
            }
            _ => {}
        }
        Ok(true)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.detections +=
            stage.world.output().cues().iter().filter(|cue| cue.name == ALARM).count() as u32;
        let Some(&player) = stage.world.body(self.player) else { return Ok(()) };
        let loudness = player.velocity.length() / self.settings.loud_speed;
        if loudness > 0.0 && stage.every(self.settings.stride) {
            stage.world.noise(self.player, player.position, loudness)?;
            self.footstep = (stage.world.tick(), player.position, loudness);
        }
        Ok(())
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        vec![
            ("detections", self.detections.into()),
            ("catches", self.catches.into()),
            ("thefts", self.thefts.into()),
        ]
    }

    fn draw(&self, stage: &Stage, drawing: &mut Drawing) {
        draw::draw(self, stage, drawing);
    }

    fn focus(&self) -> Option<(Vec2, Vec2)> {
        self.area
    }
}

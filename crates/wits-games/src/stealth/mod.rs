//! `stealth`: guards hunt a sneak through a manor, by eye and by ear.

mod draw;
mod placement;
mod play;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Vec2, Vec3, ground};
use wits_sandbox::picture::{Drawing, Look, Overlays};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::placing::Area;
use crate::session::PlaySession;
use play::Heist;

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
/// A caught sneak does not come back this near a guard, if its route has a safer stop.
const SAFE_DISTANCE: f32 = 12.0;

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
    #[serde(rename = "seat")]
    session: PlaySession,
    heist: Heist,
    /// Where the player comes in, and where a person gets out.
    entrance: Vec3,
    area: Area,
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
        Ok(Self {
            settings,
            player,
            entrance,
            area,
            session: PlaySession::default(),
            heist: Heist::new(player, stage),
            detections: 0,
            catches: 0,
            thefts: 0,
        })
    }

    fn begin(&mut self, action: &Action, _: &mut Stage) -> Result<Option<f32>, Error> {
        Ok((action.name == GRAB && self.session.is_taken()).then_some(play::GRAB_SECONDS))
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        match action.name {
            STEAL => self.thefts += 1,
            GRAB if stage.distance(action.agent(), action.entity("target"))
                > self.settings.reach =>
            {
                return Ok(false);
            }
            GRAB => self.catch(action.agent(), stage)?,
            _ => {}
        }
        Ok(true)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.detections +=
            stage.world.output().cues().iter().filter(|cue| cue.name == ALARM).count() as u32;
        let Some(&player) = stage.world.body(self.player) else { return Ok(()) };
        let loudness = player.velocity.length() / self.settings.loud_speed;
        if loudness > 0.0 && stage.every(self.settings.stride) {
            stage.world.noise(self.player, player.position, loudness)?;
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

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { noises: true, meters: true, last_known: true, ..Overlays::default() }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }

    fn focus(&self) -> Option<(Vec2, Vec2)> {
        self.area
    }
}

impl Stealth {
    /// A person loses, and the script starts again.
    fn catch(&mut self, guard: EntityId, stage: &mut Stage) -> Result<(), Error> {
        self.catches += 1;
        if self.session.is_taken() {
            let name = stage.world.label(guard).unwrap_or("a guard");
            self.session.end(false, format!("Caught by {name}."));
            return Ok(());
        }
        Ok(stage.world.teleport(self.player, self.way_back_in(stage))?)
    }

    /// The entrance, or with a guard near that, the stop of the route that is farthest from any.
    fn way_back_in(&self, stage: &Stage) -> Vec3 {
        let room = |place: &Vec3| {
            let guards = stage.world.agents().filter(|id| *id != self.player);
            let gaps = guards.filter_map(|id| Some(stage.position(id)?.distance(ground(*place))));
            gaps.fold(SAFE_DISTANCE, f32::min)
        };
        // Of equals, the last is taken.
        let places = route(self.player, stage).iter().copied().chain([self.entrance]);
        places.max_by(|one, other| room(one).total_cmp(&room(other))).unwrap_or(self.entrance)
    }
}

/// The stops that the scripted sneak robs.
fn route(player: EntityId, stage: &Stage) -> &[Vec3] {
    let name = stage.world.get(player, "route").ok().and_then(|route| route.name());
    name.map_or(&[], |name| stage.world.route(name))
}

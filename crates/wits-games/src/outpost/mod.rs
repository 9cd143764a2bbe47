//! `outpost`: soldiers who plan hold a fort against a raider.

mod combat;
mod draw;
mod placement;
mod play;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Tick, Vec3};
use wits_sandbox::picture::{Drawing, Look, Overlays};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::session::PlaySession;
use play::Raid;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Outpost>(
    "outpost",
    "Soldiers hold a fort against a raider: a planner, beside a sentry and a state machine.",
    crate::files![
        "scenario.yaml",
        "fighter.yaml",
        "soldier.yaml",
        "sentry.yaml",
        "veteran.yaml",
        "raider.yaml",
        "outpost.ldtk"
    ],
);

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The brain of the defenders.
    defender: String,
    light_damage: f64,
    heavy_damage: f64,
    ranged_damage: f64,
    /// Seconds until the fallen come back.
    respawn: f32,
    /// The defenders that a person must bring down to win.
    quota: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            defender: "soldier".into(),
            light_damage: 10.0,
            heavy_damage: 28.0,
            ranged_damage: 8.0,
            respawn: 10.0,
            quota: 4,
        }
    }
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outpost {
    settings: Settings,
    /// The player is first.
    fighters: Vec<Fighter>,
    /// The defenders' score, then the player's.
    scores: [Score; 2],
    #[serde(rename = "seat")]
    session: PlaySession,
    raid: Raid,
}

/// What the rules keep of a fighter, beside the health, energy and reload in its memory.
#[derive(Clone, Serialize, Deserialize)]
struct Fighter {
    id: EntityId,
    home: Vec3,
    fell_at: Option<Tick>,
    /// Its target has dodged the attack that it is winding up.
    is_outwitted: bool,
    /// The velocity of a dodge under way.
    leap: Vec3,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Score {
    kills: u32,
    damage: f64,
    dodges: u32,
}

impl Game for Outpost {
    type Settings = Settings;

    fn start(settings: Settings, count: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        let Settings { light_damage, heavy_damage, ranged_damage, respawn, .. } = settings;
        if [light_damage, heavy_damage, ranged_damage, respawn.into()].iter().any(|n| *n < 0.0) {
            return Err(Error::Other("a damage or `respawn` setting cannot be negative".into()));
        }
        let fighters = placement::place_fighters(&settings.defender, count, stage)?;
        let (scores, session, raid) = Default::default();
        Ok(Self { settings, fighters, scores, session, raid })
    }

    fn begin(&mut self, action: &Action, stage: &mut Stage) -> Result<Option<f32>, Error> {
        self.wind_up(action, stage)
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        self.resolve(action, stage)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        (0..self.fighters.len()).try_for_each(|fighter| self.keep_up(fighter, stage))
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        let [defenders, player] = self.scores;
        vec![
            ("kills", defenders.kills.into()),
            ("deaths", player.kills.into()),
            ("damage_dealt", defenders.damage),
            ("damage_taken", player.damage),
            ("dodges", defenders.dodges.into()),
        ]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays::default()
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }
}

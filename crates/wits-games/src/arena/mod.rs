//! `arena`: a player against a grunt, two shield rats and a dragon.

mod combat;
mod draw;
mod placement;
mod play;
mod player;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Tick, Vec2, Vec3};
use wits_sandbox::picture::{Drawing, Look, Overlays};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::controller::PlayerController;
use crate::placing::Area;
use crate::session::PlaySession;
use combat::Fireball;
use player::Player;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Arena>(
    "arena",
    "Rats that charge and intercept, and a dragon with three attacks under one tag.",
    crate::files![
        "scenario.yaml",
        "grunt.yaml",
        "charger.yaml",
        "hunter.yaml",
        "dragon.yaml",
        "runner.yaml",
        "dodger.yaml",
        "pit.txt"
    ],
);

const CHARGE: Name = Name::new("charge");
const HUNT: Name = Name::new("hunt");

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The brain that plays the player: `runner` or `dodger`.
    player: String,
    /// The damage that the player can take.
    health: u16,
    /// The speed at which a hit throws its victim, for a quarter of a second.
    knockback: f32,
    /// Seconds until a slain enemy is back.
    respawn: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { player: "runner".into(), health: 10, knockback: 8.0, respawn: 4.0 }
    }
}

/// A place that one enemy after another holds.
#[derive(Clone, Serialize, Deserialize)]
struct Post {
    brain: String,
    label: String,
    home: Vec3,
    full_health: f64,
    /// None while it is slain.
    enemy: EntityId,
    back_at: Tick,
    /// A person must beat the boss to win. The boss does not respawn while a person plays.
    is_boss: bool,
    is_beaten: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    charges: u32,
    charge_hits: u32,
    hunts: u32,
    hunt_hits: u32,
    kills: u32,
    deaths: u32,
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arena {
    settings: Settings,
    player: Player,
    #[serde(rename = "seat")]
    session: PlaySession,
    #[serde(rename = "legs")]
    controller: PlayerController,
    posts: Vec<Post>,
    fireballs: Vec<Fireball>,
    area: Area,
    tally: Tally,
}

impl Game for Arena {
    type Settings = Settings;

    fn start(settings: Settings, enemies: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        if settings.health == 0 || !(0.0..=1000.0).contains(&settings.knockback) {
            let cause = "the setting `health` must be above 0, and `knockback` from 0 to 1000";
            return Err(Error::Other(cause.into()));
        }
        let (start, area) = placement::start(stage)?;
        let player = Player::new(&settings, start, stage)?;
        let posts = placement::posts(stage, &player, enemies)?;
        let (session, controller) = Default::default();
        Ok(Self {
            settings,
            player,
            session,
            controller,
            posts,
            fireballs: Vec::new(),
            area,
            tally: Tally::default(),
        })
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        self.land(action, stage)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        for cue in stage.world.output().cues() {
            self.tally.charges += u32::from(cue.name == CHARGE);
            self.tally.hunts += u32::from(cue.name == HUNT);
        }
        self.ram(stage)?;
        self.fly_fireballs(stage)?;
        let now = stage.world.tick();
        let is_due =
            |post: &&mut Post| post.enemy.is_none() && !post.is_beaten && post.back_at <= now;
        for post in self.posts.iter_mut().filter(is_due) {
            post.enemy = placement::enemy(stage, &post.brain, &post.label, post.home)?;
        }
        Ok(())
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        let Tally { charges, charge_hits, hunts, hunt_hits, kills, deaths } = self.tally;
        vec![
            ("charges", charges.into()),
            ("charge_hits", charge_hits.into()),
            ("hunts", hunts.into()),
            ("hunt_hits", hunt_hits.into()),
            ("kills", kills.into()),
            ("deaths", deaths.into()),
        ]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { cones: false, aims: true, ..Overlays::default() }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }

    fn focus(&self) -> Option<(Vec2, Vec2)> {
        self.area
    }
}

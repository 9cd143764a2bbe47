//! `squad`: four soldiers and their captain's orders, against one intruder.

mod combat;
mod draw;
mod play;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Tick, Vec3, ground};
use wits_sandbox::picture::{Drawing, Look, Overlays};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::controller::PlayerController;
use crate::session::PlaySession;
use combat::Shot;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Squad>(
    "squad",
    "Four soldiers take cover, flank, search and fall back, on orders from a task network.",
    crate::files![
        "scenario.yaml",
        "captain.yaml",
        "soldier.yaml",
        "intruder.yaml",
        "fighter.yaml",
        "depot.txt"
    ],
);

const SHOOT: Name = Name::new("shoot");
const FULL_HEALTH: f64 = 100.0;
/// Seconds for which a cue shows as a call.
const CALL_SECONDS: f32 = 1.5;

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The chance that a calm shooter hits someone in the open.
    accuracy: f32,
    /// The share of hits that low cover stops.
    cover: f32,
    /// The share of its accuracy that a shooter loses under full pressure.
    suppression: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { accuracy: 0.8, cover: 0.9, suppression: 0.6 }
    }
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Squad {
    settings: Settings,
    intruder: EntityId,
    /// The soldiers and the intruder, each with where it starts.
    fighters: Vec<(EntityId, Vec3)>,
    session: PlaySession,
    controller: PlayerController,
    next_shot: Tick,
    shots: Vec<Shot>,
    /// Who has lately raised which cue, and when.
    calls: Vec<(EntityId, Name, Tick)>,
    losses: u32,
    wins: u32,
}

impl Game for Squad {
    type Settings = Settings;

    fn start(settings: Settings, agents: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        let world = &stage.world;
        let armed = world.agents().filter(|id| world.get(*id, "health").is_ok());
        let fighters = Vec::from_iter(armed.filter_map(|id| Some((id, world.body(id)?.position))));
        let intruder = world.find("intruder").filter(|id| fighters.iter().any(|it| it.0 == *id));
        let Some(intruder) = intruder.filter(|_| fighters.len() > 1) else {
            let needs = "`squad` needs an agent named `intruder` and a soldier, each with `health`";
            return Err(Error::Other(needs.into()));
        };
        if agents.is_some_and(|count| count != fighters.len() - 1) {
            let hint = "`squad` takes its soldiers from the scenario's `agents`, so add them there";
            return Err(Error::Other(hint.into()));
        }
        Ok(Self {
            settings,
            intruder,
            fighters,
            session: PlaySession::default(),
            controller: PlayerController::default(),
            next_shot: Tick(0),
            shots: Vec::new(),
            calls: Vec::new(),
            losses: 0,
            wins: 0,
        })
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        if let Some(aim) = action.arg("at").position().filter(|_| action.name == SHOOT) {
            self.shoot(action.agent(), ground(aim), stage)?;
        }
        Ok(true)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.shots.retain(|shot| stage.since(shot.fired) < combat::TRACER_SECONDS);
        self.calls.retain(|call| stage.since(call.2) < CALL_SECONDS);
        for cue in stage.world.output().cues() {
            self.calls.retain(|call| call.0 != cue.agent);
            self.calls.push((cue.agent, cue.name, stage.world.tick()));
        }
        self.note_cover(stage)?;
        let is_decided = !is_up(self.intruder, stage) || self.soldiers(stage).next().is_none();
        if is_decided && !self.session.is_taken() {
            self.new_round(stage)?;
        }
        Ok(())
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        vec![("losses", self.losses.into()), ("wins", self.wins.into())]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { cones: false, picks: false, claims: true, ..Overlays::default() }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }
}

impl Squad {
    /// The soldiers who are on their feet.
    fn soldiers(&self, stage: &Stage) -> impl Iterator<Item = EntityId> {
        self.fighters.iter().map(|it| it.0).filter(|id| *id != self.intruder && is_up(*id, stage))
    }

    /// Puts everyone back at the start, unhurt.
    fn new_round(&self, stage: &mut Stage) -> Result<(), Error> {
        for &(id, start) in &self.fighters {
            if stage.world.body(id).is_some() {
                stage.world.set(id, "health", FULL_HEALTH)?;
                stage.world.set_visibility(id, 1.0)?;
                stage.world.teleport(id, start)?;
            }
        }
        Ok(())
    }
}

fn is_up(id: EntityId, stage: &Stage) -> bool {
    stage.number(id, "health") > 0.0
}

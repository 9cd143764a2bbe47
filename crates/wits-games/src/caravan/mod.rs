//! `caravan`: workers gather food and wood, a cadet guards them, and bandits wait by their fire.

mod combat;
mod draw;
mod goods;
mod placement;
mod play;
mod valleys;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name, Tick, Vec2, Vec3};
use wits_sandbox::picture::{Drawing, Look, Overlays};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::placing::Area;
use crate::session::PlaySession;
use placement::Recruit;
use play::Command;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Caravan>(
    "caravan",
    "Units gather, deliver and fight on one event-driven queue of jobs, and hardly ever think.",
    crate::files!["scenario.yaml", "unit.yaml", "captain.yaml"],
);

const POINT: Name = Name::new("point");
const HARVEST: Name = Name::new("harvest");
const CHOP: Name = Name::new("chop");
const PICK_UP: Name = Name::new("pick_up");
const UNLOAD: Name = Name::new("unload");
const STRIKE: Name = Name::new("strike");
const WAR_CRY: Name = Name::new("war_cry");

/// How near its target a unit must still be when an action ends.
const REACH: f32 = 3.0;

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// Whether the `captain` brain gives the player's orders.
    scripted: bool,
    /// The most food that a unit carries.
    basket: u32,
    /// Food on a bush, and logs in a tree.
    berries: u32,
    logs: u32,
    /// Seconds until an empty bush or a felled tree is back.
    regrow: f64,
    /// Seconds until a fallen unit is replaced.
    respawn: f64,
    /// The damage for each second of the bleeding that a bandit's knife causes.
    bleeding: f32,
    /// What a person must do to win: the food and the wood to deliver, the bandits to defeat, and
    /// the seconds for it all.
    food_wanted: u32,
    wood_wanted: u32,
    bandits_wanted: u32,
    time_limit: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scripted: true,
            basket: 2,
            berries: 16,
            logs: 3,
            regrow: 45.0,
            respawn: 30.0,
            bleeding: 1.5,
            food_wanted: 40,
            wood_wanted: 15,
            bandits_wanted: 3,
            time_limit: 120.0,
        }
    }
}

/// What the player can tell a unit.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// Walk there, ignoring enemies.
    Move(Vec3),
    /// Gather from a bush, a tree or a log, or go to anything else and fight on the way.
    Target(EntityId),
    /// Bring the cargo home now.
    Recall,
    /// Raise a war cry, if it is a cadet whose cry is ready.
    Cry,
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Caravan {
    settings: Settings,
    /// Who is in the field, so that the fallen can be replaced.
    roster: Vec<(EntityId, Recruit)>,
    agenda: Vec<(Tick, Due)>,
    /// The corners around the first caravan's surroundings.
    area: Area,
    #[serde(rename = "seat")]
    session: PlaySession,
    command: Command,
    food_delivered: u64,
    wood_delivered: u64,
    war_cries: u32,
    deaths: u32,
}

/// Something that happens after a delay.
#[derive(Clone, Serialize, Deserialize)]
enum Due {
    Fall(EntityId),
    Bush(Vec3),
    Tree(Vec3),
    /// A place in the roster.
    Respawn(usize),
}

impl Caravan {
    /// Gives an order in place of what the unit was doing. False if the unit is not a living one
    /// of the player's.
    pub fn order(stage: &mut Stage, unit: EntityId, order: Order) -> Result<bool, Error> {
        Self::give(stage, unit, order, false)
    }

    /// The same, but a move or a target may wait in the unit's queue.
    fn give(stage: &mut Stage, unit: EntityId, order: Order, waits: bool) -> Result<bool, Error> {
        let (go, obey) = if waits { ("then_move", "then_order") } else { ("move", "order") };
        let world = &mut stage.world;
        let is_own =
            world.body(unit).is_some_and(|body| body.faction == placement::SETTLERS.into());
        match order {
            _ if !is_own || world.mind(unit).is_err() => return Ok(false),
            Order::Target(target) if world.body(target).is_none() => return Ok(false),
            Order::Target(target) => world.send(unit, obey, &[("target", target.into())])?,
            Order::Move(to) => world.send(unit, go, &[("to", to.into())])?,
            Order::Recall => world.send(unit, "recall", &[])?,
            Order::Cry => world.send(unit, "cry", &[])?,
        }
        Ok(true)
    }

    fn schedule(&mut self, seconds: f64, due: Due, stage: &Stage) {
        self.agenda.push((stage.after(seconds), due));
    }

    fn keep_agenda(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let now = stage.world.tick();
        let due: Vec<_> = self.agenda.extract_if(.., |(tick, _)| *tick <= now).collect();
        for (_, due) in due {
            match due {
                Due::Fall(tree) => self.split_into_logs(tree, stage)?,
                Due::Bush(at) => self.grow_bush(at, stage)?,
                Due::Tree(at) => self.grow_tree(at, stage)?,
                Due::Respawn(place) => {
                    if let Some((unit, recruit)) = self.roster.get_mut(place) {
                        *unit = recruit.spawn(stage)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Game for Caravan {
    type Settings = Settings;

    fn start(settings: Settings, agents: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        if !(1..=100).contains(&settings.logs) || settings.berries == 0 || settings.basket == 0 {
            let cause =
                "the setting `logs` must be from 1 to 100, and `berries` and `basket` above 0";
            return Err(Error::Other(cause.into()));
        }
        if settings.time_limit <= 0.0 {
            return Err(Error::Other("the setting `time_limit` must be above 0".into()));
        }
        let mut game = Self {
            settings,
            roster: Vec::new(),
            agenda: Vec::new(),
            area: None,
            session: PlaySession::default(),
            command: Command::default(),
            food_delivered: 0,
            wood_delivered: 0,
            war_cries: 0,
            deaths: 0,
        };
        game.populate(agents, stage)?;
        Ok(game)
    }

    fn begin(&mut self, action: &Action, _: &mut Stage) -> Result<Option<f32>, Error> {
        self.war_cries += u32::from(action.name == WAR_CRY);
        Ok(None)
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        let (unit, target) = (action.agent(), action.entity("target"));
        let is_near = stage.distance(unit, target) <= REACH;
        match action.name {
            POINT => Self::order(stage, action.entity("unit"), Order::Target(target)),
            // A miss is no reason to stop fighting.
            STRIKE if !is_near => Ok(true),
            STRIKE => self.strike(unit, target, stage).map(|()| true),
            HARVEST | CHOP | PICK_UP | UNLOAD if !is_near => Ok(false),
            HARVEST => self.take(unit, target, goods::FOOD, self.settings.basket, stage),
            PICK_UP => self.take(unit, target, goods::WOOD, 1, stage),
            CHOP => self.chop(target, stage),
            UNLOAD => self.unload(unit, stage).map(|()| true),
            _ => Ok(true),
        }
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        for damage in stage.world.damage().to_vec() {
            self.hurt(damage.target, damage.amount.into(), stage)?;
        }
        self.keep_agenda(stage)
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        vec![
            ("food_delivered", self.food_delivered as f64),
            ("wood_delivered", self.wood_delivered as f64),
            ("war_cries", self.war_cries.into()),
            ("deaths", self.deaths.into()),
        ]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { cones: false, claims: true, ..Overlays::default() }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }

    fn focus(&self) -> Option<(Vec2, Vec2)> {
        self.area
    }
}

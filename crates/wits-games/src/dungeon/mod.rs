//! `dungeon`: creatures eat, hunt and starve by utility scores, and an ecosystem comes of it.

mod draw;
mod hall;
mod meals;
mod play;
mod population;
mod settings;
mod strikes;

use std::collections::BTreeMap;

use hall::Hall;
use population::Fighter;
use serde::{Deserialize, Serialize};
pub use settings::{Diet, Food, Settings};
use wits::{EntityId, Name, Tick};
use wits_sandbox::picture::{Drawing, Look, Overlays, Scope};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::controller::PlayerController;
use crate::session::PlaySession;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Dungeon>(
    "dungeon",
    "Creatures eat, hunt and starve: utility scores and steering make an ecosystem.",
    crate::files!["scenario.yaml", "creature.yaml", "adventurer.yaml"],
);

const ATTACK: Name = Name::new("attack");
const EAT: Name = Name::new("eat");
/// Seconds between reckonings of starvation, rot and arrivals.
const UPKEEP: f64 = 0.25;

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dungeon {
    settings: Settings,
    hall: Hall,
    /// The creatures and the player.
    fighters: BTreeMap<EntityId, Fighter>,
    /// Each with the tick on which it rots.
    food: BTreeMap<EntityId, (Food, Tick)>,
    player: EntityId,
    #[serde(rename = "seat")]
    session: PlaySession,
    #[serde(rename = "legs")]
    controller: PlayerController,
    /// When a person can next strike or eat.
    ready_at: Tick,
    /// The player's, from 0 to 1.
    stamina: f32,
    /// Newcomers who are due, with the fraction of the next.
    arriving: f32,
    /// Creatures so far, to number them.
    born: u64,
    /// By diet.
    tallies: [Tally; 3],
    pack_attacks: u32,
}

/// What the creatures of one diet have done so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Tally {
    pub meals: u32,
    pub kills: u32,
    pub starved: u32,
}

impl Dungeon {
    /// The player's entity, which stays the same when it respawns.
    pub fn player(&self) -> EntityId {
        self.player
    }

    /// The player's stamina, from 0 to 1.
    pub fn stamina(&self) -> f32 {
        self.stamina
    }

    /// What the creatures of one diet have done so far.
    pub fn tally(&self, diet: Diet) -> Tally {
        self.tallies[diet as usize]
    }

    /// Counts something that a creature did. The player has no tally.
    fn count(&mut self, id: EntityId, field: fn(&mut Tally) -> &mut u32) {
        if let Some(fighter) = self.fighters.get(&id).filter(|_| id != self.player) {
            *field(&mut self.tallies[fighter.diet as usize]) += 1;
        }
    }
}

impl Game for Dungeon {
    type Settings = Settings;

    fn start(
        mut settings: Settings,
        agents: Option<usize>,
        stage: &mut Stage,
    ) -> Result<Self, Error> {
        if agents.is_some() && settings.population != Settings::default().population {
            let message = "`--agents` and the setting `population` both say how many creatures there are: give only one";
            return Err(Error::Other(message.into()));
        }
        settings.population = agents.map_or(settings.population, |count| count as u32);
        settings.check()?;
        let widest = settings.archetypes.values().map(|one| one.radius).fold(0.5, f32::max);
        let mut game = Self {
            hall: Hall::new(settings.population as usize, widest, stage)?,
            arriving: settings.population as f32,
            settings,
            fighters: BTreeMap::new(),
            food: BTreeMap::new(),
            player: EntityId::NONE,
            session: PlaySession::default(),
            controller: PlayerController::default(),
            ready_at: Tick(0),
            stamina: 1.0,
            born: 0,
            tallies: Default::default(),
            pack_attacks: 0,
        };
        game.add_player(stage)?;
        game.spawn_due(stage)?;
        Ok(game)
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        match action.name {
            ATTACK => self.strike(action.agent(), action.entity("target"), stage),
            EAT => self.eat(action.agent(), action.entity("food"), stage),
            _ => Ok(true),
        }
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if !stage.every(UPKEEP) {
            return Ok(());
        }
        let rate = stage.world.tick_rate();
        let seconds = rate.seconds(rate.ticks(UPKEEP)) as f32;
        self.waste_away(seconds, stage)?;
        self.rot(stage)?;
        self.arrive(seconds, stage)
    }

    fn metrics(&self, _: &Stage) -> Metrics {
        let creatures = || self.fighters.iter().filter(|(id, _)| **id != self.player);
        let living = |diet| creatures().filter(|(_, one)| one.diet == diet).count() as f64;
        let total = |field: fn(&Tally) -> u32| self.tallies.iter().map(field).sum::<u32>().into();
        vec![
            ("carnivores", living(Diet::Carnivore)),
            ("herbivores", living(Diet::Herbivore)),
            ("omnivores", living(Diet::Omnivore)),
            ("meals", total(|tally| tally.meals)),
            ("kills", total(|tally| tally.kills)),
            ("pack_attacks", self.pack_attacks.into()),
            ("starved", total(|tally| tally.starved)),
        ]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { labels: true, scope: Scope::Featured, ..Overlays::NONE }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }
}

/// Whether the edges of two living bodies are near enough for an action to land. It is wider than
/// the reach within which brains begin one, since a target may walk on meanwhile.
fn is_in_reach(one: EntityId, other: EntityId, stage: &Stage) -> bool {
    stage.distance(one, other) <= stage.radius(one) + stage.radius(other) + 1.3
}

/// Adds to one of a brain's drives, which keeps itself from 0 to 1.
fn raise_drive(id: EntityId, drive: &str, amount: f32, stage: &mut Stage) -> Result<(), Error> {
    let level = stage.number(id, drive);
    Ok(stage.world.set(id, drive, level + f64::from(amount))?)
}

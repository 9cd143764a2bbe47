//! `town`: villagers whose one brain nests five techniques, among guards and thieves.

mod draw;
mod layout;
mod people;
mod play;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Name};
use wits_sandbox::picture::{Drawing, Look, Overlays, Scope};
use wits_sandbox::play::{Hud, Input};
use wits_sandbox::{Action, Error, Game, GameKind, Metrics, Stage};

use crate::session::PlaySession;
use layout::Layout;
use play::Visit;

/// The game, with its files.
pub const KIND: GameKind = GameKind::of::<Town>(
    "town",
    "A town of any size, whose villagers nest five techniques in one brain.",
    crate::files!["scenario.yaml", "villager.yaml", "guard.yaml", "thief.yaml"],
);

const USUAL_PEOPLE: usize = 100;
/// Under this speed, a body counts as standing.
const WALKING: f32 = 0.2;

const DELIVER: Name = Name::new("deliver");
const BUY_BREAD: Name = Name::new("buy_bread");
const EAT: Name = Name::new("eat");
const DRINK: Name = Name::new("drink");
const SHOUT: Name = Name::new("shout");
const PICK_POCKET: Name = Name::new("pick_pocket");
const STASH: Name = Name::new("stash");
const ARREST: Name = Name::new("arrest");
const WHISTLE: Name = Name::new("whistle");
const WANTED: Name = Name::new(people::WANTED);

/// What `--set game.KEY` reaches.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// Seconds between an agent's chances to think.
    think_every: f32,
    /// Path work in a step, in nodes for each person.
    path_budget: f64,
    /// The loaves that a delivery of flour puts on the bakery's shelf.
    loaves_a_sack: u32,
    /// How near a thief or a guard must still be when its grab ends.
    reach: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { think_every: 0.1, path_budget: 0.4, loaves_a_sack: 2, reach: 2.0 }
    }
}

/// The rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Town {
    settings: Settings,
    layout: Layout,
    /// On the shelf of each ward's bakery.
    loaves: Vec<u32>,
    tally: Tally,
    #[serde(rename = "seat")]
    session: PlaySession,
    visit: Visit,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    deliveries: u32,
    meals: u32,
    drinks: u32,
    thefts: u32,
    calls: u32,
    arrests: u32,
}

impl Game for Town {
    type Settings = Settings;

    fn start(settings: Settings, people: Option<usize>, stage: &mut Stage) -> Result<Self, Error> {
        if stage.world.level().is_some() {
            return Err(Error::Other(
                "the game `town` generates its own level, and takes none: `--agents N` sets its size"
                    .into(),
            ));
        }
        let people = people.unwrap_or(USUAL_PEOPLE);
        let layout = Layout::new(people, &mut stage.rng);
        stage.world.set_level(layout.level()?);
        stage.world.set_path_budget((settings.path_budget * people.max(1000) as f64) as u32);
        let newcomers = people.saturating_sub(stage.world.agents().count());
        people::settle(newcomers, settings.think_every, &layout, stage)?;
        let (session, visit) = (PlaySession::default(), Visit::new(stage));
        Ok(Self {
            settings,
            session,
            visit,
            loaves: vec![0; layout.wards()],
            layout,
            tally: Tally::default(),
        })
    }

    fn finish(&mut self, action: &Action, stage: &mut Stage) -> Result<bool, Error> {
        let agent = action.agent();
        let position = stage.world.body(agent).ok_or(wits::Error::Dead(agent))?.position;
        let loaves = &mut self.loaves[self.layout.ward_at(wits::ground(position))];
        match action.name {
            DELIVER => {
                *loaves = loaves.saturating_add(self.settings.loaves_a_sack);
                self.tally.deliveries += 1;
            }
            BUY_BREAD if *loaves == 0 => return Ok(false),
            BUY_BREAD => *loaves -= 1,
            EAT => self.tally.meals += 1,
            DRINK => self.tally.drinks += 1,
            // The noise has no maker, because guards would ignore a noise from a villager.
            SHOUT => stage.world.noise(EntityId::NONE, position, 1.0)?,
            PICK_POCKET => return self.rob(agent, action.entity("mark"), stage),
            STASH => stage.world.set_faction(agent, people::THIEVES)?,
            ARREST => return self.arrest(agent, action.entity("thief"), stage),
            _ => {}
        }
        Ok(true)
    }

    fn control(&mut self, input: Option<&Input>, stage: &mut Stage) -> Result<(), Error> {
        self.obey(input, stage)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        let cues = stage.world.output().cues();
        self.tally.calls += cues.iter().filter(|cue| cue.name == WHISTLE).count() as u32;
        Ok(())
    }

    fn metrics(&self, stage: &Stage) -> Metrics {
        let Tally { deliveries, meals, drinks, thefts, calls, arrests } = self.tally;
        let walkers = stage.world.bodies().filter(|body| body.velocity.length() >= WALKING).count();
        vec![
            ("deliveries", deliveries.into()),
            ("meals", meals.into()),
            ("drinks", drinks.into()),
            ("thefts", thefts.into()),
            ("calls", calls.into()),
            ("arrests", arrests.into()),
            ("walking", walkers as f64),
        ]
    }

    fn hud(&self, stage: &Stage) -> Hud {
        self.report(stage)
    }

    fn overlays(&self) -> Overlays {
        Overlays { noises: true, scope: Scope::Featured, ..Overlays::default() }
    }

    fn draw(&self, stage: &Stage, look: &Look, drawing: &mut Drawing) {
        draw::draw(self, stage, look, drawing);
    }
}

impl Town {
    /// The victim loses all coins, and the thief is wanted until the purse is stashed.
    fn rob(&mut self, thief: EntityId, mark: EntityId, stage: &mut Stage) -> Result<bool, Error> {
        if stage.distance(thief, mark) > self.settings.reach
            || stage.world.get(mark, "coins").is_err()
        {
            return Ok(false);
        }
        stage.world.set(mark, "coins", 0)?;
        stage.world.set_faction(thief, people::WANTED)?;
        self.tally.thefts += 1;
        Ok(true)
    }

    fn arrest(
        &mut self,
        guard: EntityId,
        thief: EntityId,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let is_wanted = stage.world.body(thief).is_some_and(|body| body.faction == WANTED);
        if !is_wanted || stage.distance(guard, thief) > self.settings.reach {
            return Ok(false);
        }
        if thief == self.visit.player {
            self.jail_player(stage)?;
        } else {
            stage.world.set_faction(thief, people::THIEVES)?;
            stage.world.send(thief, "arrested", &[])?;
        }
        self.tally.arrests += 1;
        Ok(true)
    }
}

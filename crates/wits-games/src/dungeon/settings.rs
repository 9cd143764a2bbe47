//! The data of the ecosystem. A new creature is an entry here, written in the scenario.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits::node::Problems;
use wits_sandbox::Error;

/// What a scenario's `settings` and `--set game.KEY` reach.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub(super) taxonomies: BTreeMap<String, Taxonomy>,
    pub(super) archetypes: BTreeMap<String, Archetype>,
    /// Creatures at the start, unless `--agents` says.
    pub(super) population: u32,
    /// Newcomers in a minute, for each creature at the start.
    pub(super) arrivals: f32,
    /// Arrivals wait while the living are this many times those at the start.
    pub(super) crowding: f32,
    /// Factors on every taxonomy's drop rates.
    pub(super) meat_drops: f32,
    pub(super) plant_drops: f32,
    /// Seconds for which food lies.
    pub(super) rot: f32,
    /// The hunger that a meal takes away, and the share of health and stamina that it gives back.
    pub(super) meal: f32,
    /// The share of its health that a starving creature loses in a second.
    pub(super) starvation: f32,
    /// The shares of health and of stamina that the player loses in a second.
    pub(super) health_drain: f32,
    pub(super) stamina_drain: f32,
    /// Seconds that a person must live to win.
    pub(super) survive: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            taxonomies: BTreeMap::new(),
            archetypes: BTreeMap::new(),
            population: 36,
            arrivals: 0.8,
            crowding: 2.5,
            meat_drops: 1.0,
            plant_drops: 1.0,
            rot: 40.0,
            meal: 1.0,
            starvation: 0.15,
            health_drain: 0.005,
            stamina_drain: 0.015,
            survive: 90.0,
        }
    }
}

/// What a creature eats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Diet {
    Carnivore,
    Herbivore,
    Omnivore,
}

/// A kind of food.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Food {
    Meat,
    Plants,
}

impl Diet {
    /// Every diet.
    pub const ALL: [Self; 3] = [Self::Carnivore, Self::Herbivore, Self::Omnivore];

    pub(super) fn eats(self, food: Food) -> bool {
        !matches!((self, food), (Self::Carnivore, Food::Plants) | (Self::Herbivore, Food::Meat))
    }
}

impl Food {
    /// Its kind in the world, and the key under which brains read how much of it a thing gives.
    pub(super) fn word(self) -> &'static str {
        if self == Self::Meat { "meat" } else { "plants" }
    }
}

/// A species.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Taxonomy {
    pub diet: Diet,
    /// The chance that each portion of its body drops one.
    pub meat: f32,
    pub plants: f32,
}

/// A body, which several species may share.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Archetype {
    pub health: f32,
    pub attack: f32,
    pub hunger_rate: f32,
    pub aggression_rate: f32,
    pub speed: f32,
    pub radius: f32,
    pub portions: u8,
    pub spawns_as: Vec<String>,
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Error> {
        const LARGE: f32 = 1e6;
        let within = |owner: &str, key: &str, value: f32, least: f32, most: f32| {
            let cause = || {
                format!("the setting `{owner}{key}` must be from {least} to {most}, but is {value}")
            };
            (least..=most).contains(&value).then_some(()).ok_or_else(|| Error::Other(cause()))
        };
        for (key, value, most) in [
            ("population", self.population as f32, LARGE),
            ("arrivals", self.arrivals, 100.0),
            ("crowding", self.crowding, 10.0),
            ("meat_drops", self.meat_drops, 100.0),
            ("plant_drops", self.plant_drops, 100.0),
            ("rot", self.rot, 3600.0),
            ("meal", self.meal, 1.0),
            ("starvation", self.starvation, LARGE),
            ("health_drain", self.health_drain, LARGE),
            ("stamina_drain", self.stamina_drain, LARGE),
            ("survive", self.survive, LARGE),
        ] {
            within("", key, value, 0.0, most)?;
        }
        for (name, taxonomy) in &self.taxonomies {
            let owner = format!("taxonomies.{name}.");
            within(&owner, "meat", taxonomy.meat, 0.0, 1.0)?;
            within(&owner, "plants", taxonomy.plants, 0.0, 1.0)?;
        }
        for (name, archetype) in &self.archetypes {
            let owner = format!("archetypes.{name}.");
            within(&owner, "health", archetype.health, 0.001, LARGE)?;
            within(&owner, "attack", archetype.attack, 0.0, LARGE)?;
            within(&owner, "hunger_rate", archetype.hunger_rate, 0.0, LARGE)?;
            within(&owner, "aggression_rate", archetype.aggression_rate, 0.0, LARGE)?;
            within(&owner, "speed", archetype.speed, 0.0, 100.0)?;
            within(&owner, "radius", archetype.radius, 0.05, 2.0)?;
            archetype
                .spawns_as
                .iter()
                .try_for_each(|name| find(&self.taxonomies, "taxonomy", name).map(drop))?;
        }
        if self.archetypes.values().all(|archetype| archetype.spawns_as.is_empty()) {
            return Err(Error::Other(
                "the setting `archetypes` needs one with a taxonomy under `spawns_as`".into(),
            ));
        }
        Ok(())
    }
}

pub(super) fn find<'a, T>(
    all: &'a BTreeMap<String, T>,
    what: &str,
    name: &str,
) -> Result<&'a T, Error> {
    all.get(name).ok_or_else(|| {
        let hint = Problems::suggest(name, all.keys().map(String::as_str)).unwrap_or_default();
        Error::Other(format!("there is no {what} named `{name}`; {hint}"))
    })
}

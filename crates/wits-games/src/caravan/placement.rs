//! Places each caravan with its party, its bushes and trees, and the bandits' camp.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wits::{EntityId, Level, Spawn, Vec3, ground, lift};
use wits_sandbox::{Error, Stage};

use super::{Caravan, valleys};
use crate::open_ground;
use crate::placing::area_around;

pub(super) const SETTLERS: &str = "settlers";
const MOST_AGENTS: usize = 12_000;

/// The roles in one caravan. A smaller caravan takes the first of them.
const PARTY: [Role; 12] = {
    use Role::{Bandit, Cadet, Captain, Worker};
    [Captain, Worker, Worker, Cadet, Bandit, Bandit, Worker, Bandit, Worker, Worker, Worker, Worker]
};
/// Places are counted in open cells, outward from the caravan by walking distance.
const SURROUNDINGS: usize = 1000;
const MUSTER: Range<usize> = 13..41;
const GROVES: Range<usize> = 130..240;
const PATCH: usize = 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Role {
    Captain,
    Worker,
    Cadet,
    Bandit,
}

/// All that it takes to put a unit in the field, the first time or again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recruit {
    role: Role,
    label: String,
    at: Vec3,
    home: EntityId,
    captain: EntityId,
}

impl Recruit {
    pub fn spawn(&self, stage: &mut Stage) -> Result<EntityId, Error> {
        let unit = Spawn::agent(&stage.brain("unit")?).label(&self.label).at(self.at);
        let unit = unit.faction(SETTLERS).set("home", self.home).set("captain", self.captain);
        let hardy =
            |unit: Spawn, health: u32| unit.set("health", health).set("most_health", health);
        stage.spawn(match self.role {
            Role::Cadet => hardy(unit, 160).set("is_cadet", true).set("power", 12),
            Role::Bandit => hardy(unit, 45).set("is_bandit", true).faction("bandits"),
            Role::Worker | Role::Captain => unit,
        })
    }
}

impl Caravan {
    /// Adds `agents` agents. Unless that is given, one party, or none if the scenario has its own.
    pub(super) fn populate(
        &mut self,
        agents: Option<usize>,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        let has_own = stage.world.agents().next().is_some();
        let agents = agents.unwrap_or(if has_own { 0 } else { PARTY.len() });
        if agents > MOST_AGENTS {
            return Err(Error::Other(format!(
                "the game `caravan` takes at most {MOST_AGENTS} agents"
            )));
        }
        let parties = agents.div_ceil(PARTY.len());
        for (party, cell) in caravan_cells(parties, stage)?.into_iter().enumerate() {
            let numbers = party * PARTY.len()..agents.min((party + 1) * PARTY.len());
            self.settle(cell, numbers, stage)?;
        }
        Ok(())
    }

    fn settle(
        &mut self,
        cell: (i32, i32),
        numbers: Range<usize>,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        let around = spots(stage, cell, SURROUNDINGS);
        let center =
            *around.first().ok_or_else(|| Error::Other("a caravan is in a wall".into()))?;
        let outskirts = around.len() * 7 / 8..around.len();
        let camp = best_place(&around, outskirts, &[center], stage);
        let caravan = stage.spawn(Spawn::prop("caravan").at(center).radius(1.0))?;
        let fire = stage.spawn(Spawn::prop("campfire").at(camp).radius(0.5))?;
        let is_first = self.area.is_none();
        if is_first {
            self.area = area_around(around.iter().copied().map(ground), 1.5);
            self.command.home = caravan;
        }
        self.plant(&around, stage)?;

        let seats = spots(stage, Level::cell_at(ground(camp)), 13);
        let mut captain = EntityId::NONE;
        for (number, role) in numbers.zip(PARTY) {
            let (word, at, home, captain) = match role {
                Role::Captain if self.settings.scripted => {
                    let script = Spawn::agent(&stage.brain("captain")?).label("captain").at(center);
                    let script = script.faction(SETTLERS).visibility(0.0).solid(false);
                    captain = stage.spawn(script.set("home", caravan).set("camp", fire))?;
                    if is_first {
                        self.command.captain = captain;
                    }
                    continue;
                }
                Role::Captain => continue,
                Role::Worker => ("worker", pick(&around, MUSTER, stage), caravan, captain),
                Role::Cadet => ("cadet", pick(&around, MUSTER, stage), caravan, captain),
                Role::Bandit => {
                    ("bandit", seats[(5 + number % 12) % seats.len()], fire, EntityId::NONE)
                }
            };
            let recruit = Recruit { role, label: format!("{word}{number}"), at, home, captain };
            self.roster.push((recruit.spawn(stage)?, recruit));
        }
        Ok(())
    }

    /// Two patches of bushes and two groves.
    fn plant(&self, around: &[Vec3], stage: &mut Stage) -> Result<(), Error> {
        let mut planted: Vec<Vec3> = Vec::new();
        for grow in [Self::grow_bush, Self::grow_tree, Self::grow_bush, Self::grow_tree] {
            let heart = best_place(around, GROVES, &planted, stage);
            let patch = spots(stage, Level::cell_at(ground(heart)), PATCH);
            for _ in 0..4 {
                let at = best_place(&patch, 0..PATCH, &planted, stage);
                grow(self, at, stage)?;
                planted.push(at);
            }
        }
        Ok(())
    }
}

/// Where the caravans stand: in valleys drawn for them, on the level's `caravan` objects, or at random.
fn caravan_cells(count: usize, stage: &mut Stage) -> Result<Vec<(i32, i32)>, Error> {
    let Some(level) = stage.world.level() else {
        if count == 0 {
            return Ok(Vec::new());
        }
        let (level, cells) = valleys::draw(count, &mut stage.rng)?;
        stage.world.set_level(level);
        return Ok(cells);
    };
    let open = open_ground::largest_region(level)?;
    let marked: Vec<_> = stage.objects_of("caravan").map(|object| object.position).collect();
    let anywhere = std::iter::repeat_with(|| open[stage.rng.below(open.len())]);
    Ok(marked.into_iter().map(Level::cell_at).chain(anywhere).take(count).collect())
}

/// The centers of up to `most` open cells, outward from one.
fn spots(stage: &Stage, cell: (i32, i32), most: usize) -> Vec<Vec3> {
    let cells = stage.world.level().map(|level| open_ground::around(level, cell, most));
    cells.into_iter().flatten().map(|(x, z)| lift(Level::center(x, z), 0.0)).collect()
}

/// A random spot among `places`. The range wraps if there are too few spots.
fn pick(spots: &[Vec3], places: Range<usize>, stage: &mut Stage) -> Vec3 {
    spots[(places.start + stage.rng.below(places.len())) % spots.len()]
}

/// The best of a few picks: one with no wall near if there is such, and then the farthest from
/// what is `taken`.
fn best_place(spots: &[Vec3], places: Range<usize>, taken: &[Vec3], stage: &mut Stage) -> Vec3 {
    let picks = [(); 12].map(|()| pick(spots, places.clone(), stage));
    let merit = |at: &Vec3| {
        let (x, z) = Level::cell_at(ground(*at));
        let is_walled =
            |level: &Level| (0..9).any(|n| level.is_solid(x - 1 + n % 3, z - 1 + n / 3));
        let room = taken.iter().map(|other| other.distance_squared(*at) as u32).min();
        (room != Some(0), !stage.world.level().is_some_and(is_walled), room)
    };
    picks.into_iter().max_by_key(merit).unwrap_or_default()
}

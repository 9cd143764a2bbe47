//! Level of detail: how often an agent thinks, looks and avoids.

use serde::{Deserialize, Serialize};

use crate::base::TickRate;
use crate::brain::Error;
use crate::sim::check::amount;
use crate::sim::saved;

/// A level of detail: the seconds between an agent's turns, where 0 is every tick.
///
/// It only slows an agent: a longer `every` in its brain's `senses` or `avoid` still holds. Timers
/// count game time at any level, paths are followed, and noises are heard. Agents with the same
/// level take their turns spread evenly over the ticks.
///
/// ```
/// use wits::{Brain, Lod, Registry, Settings, Spawn, Vec3, World};
///
/// let file = "{ wits: 1, brain: cow, behavior: { wait: 9s } }";
/// let cow = Brain::parse("cow.yaml", file, &Registry::new())?;
/// let mut world = World::new(Settings::default());
/// let player = world.spawn(Spawn::character("player"))?;
/// world.set_points_of_interest(&[player], &[])?;
/// world.set_lod_bands(&[(30.0, Lod::every(0.1)), (80.0, Lod::new(1.0, 1.0, 0.25))])?;
/// let daisy = world.spawn(Spawn::agent(&cow).at(Vec3::X * 50.0))?;
/// assert_eq!(world.lod(daisy)?, Lod::every(0.1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lod {
    /// Between its chances to think.
    pub think_every: f32,
    /// Between its looks.
    pub sense_every: f32,
    /// Between its choices of a velocity that avoids others.
    pub avoid_every: f32,
}

impl Lod {
    /// As often as the brain asks for.
    pub const FULL: Self = Self::every(0.0);

    /// The seconds between thinks, between looks and between dodges.
    pub const fn new(think_every: f32, sense_every: f32, avoid_every: f32) -> Self {
        Self { think_every, sense_every, avoid_every }
    }

    /// The same seconds for all three.
    pub const fn every(seconds: f32) -> Self {
        Self::new(seconds, seconds, seconds)
    }

    pub(super) fn in_ticks(self, rate: TickRate) -> Result<Periods, Error> {
        let ticks = |seconds| {
            amount("the time between turns", seconds).map(|it| rate.period(it.into()).max(1))
        };
        Ok(Periods {
            think: ticks(self.think_every)?,
            sense: ticks(self.sense_every)?,
            avoid: ticks(self.avoid_every)?,
        })
    }
}

/// A level of detail in ticks, each at least 1.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Periods {
    pub think: u32,
    pub sense: u32,
    pub avoid: u32,
}

saved!(struct SavedPeriods for Periods { think: u32, sense: u32, avoid: u32 });

impl Periods {
    pub const FULL: Self = Self { think: 1, sense: 1, avoid: 1 };

    pub fn in_seconds(self, rate: TickRate) -> Lod {
        let seconds = |ticks: u32| if ticks > 1 { rate.seconds(ticks.into()) as f32 } else { 0.0 };
        Lod::new(seconds(self.think), seconds(self.sense), seconds(self.avoid))
    }
}

//! Level of detail: how often each agent thinks, looks and avoids, as pinned or by distance.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::agent::Agent;
use super::inputs::{amount, finite};
use super::lanes::PAGE;
use super::record::{Input, record};
use crate::base::{EntityId, MinMax, TickRate, reusable};
use crate::brain::{Error, Scene};

/// Seconds between the times that an agent's distance is measured.
const REVIEW_EVERY: f64 = 0.25;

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

    fn in_ticks(self, rate: TickRate) -> Result<Periods, Error> {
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
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Periods {
    pub think: u32,
    pub sense: u32,
    pub avoid: u32,
}

impl Periods {
    pub const FULL: Self = Self { think: 1, sense: 1, avoid: 1 };

    pub fn are_sound(self) -> bool {
        self.think.min(self.sense).min(self.avoid) > 0
    }
}

reusable! {
    /// What gives a level of detail to the agents that have none pinned.
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Bands {
        /// Each with the distance at which it begins, nearest first.
        bands: Vec<(f32, Periods)>,
        entities: Vec<EntityId>,
        positions: Vec<Vec3>,
    }
}

impl Bands {
    /// Whether a world can take it from a save.
    pub fn are_sound(&self) -> bool {
        self.bands.is_sorted_by(|near, far| near.0 < far.0)
            && self.bands.iter().all(|(from, every)| amount("", *from).is_ok() && every.are_sound())
            && self.positions.iter().all(|position| finite("", *position).is_ok())
    }

    pub fn at(&self, position: Vec3, scene: &Scene) -> Periods {
        let bodies = self.entities.iter().filter_map(|id| scene.body(*id));
        let points = bodies.map(|body| body.position).chain(self.positions.iter().copied());
        let nearest =
            points.map(|it| it.distance_squared(position)).fold(f32::INFINITY, f32::at_most);
        let band = self.bands.iter().rfind(|(from, _)| from * from <= nearest);
        band.map_or(Periods::FULL, |(_, every)| *every)
    }
}

impl World {
    /// Pins an agent's level of detail, or with `None` hands it back to the
    /// [bands](World::set_lod_bands).
    pub fn set_lod(&mut self, id: EntityId, lod: Option<Lod>) -> Result<(), Error> {
        record!(self.set_lod(id, lod), Input::SetLod(id, lod));
        let position = self.state.body_mut(id)?.position;
        let every = match lod {
            Some(lod) => lod.in_ticks(self.tick_rate())?,
            None => self.state.bands.at(position, &self.state.scene),
        };
        let agent = self.agent_mut(id)?;
        agent.is_lod_pinned = lod.is_some();
        agent.set_periods(every);
        Ok(())
    }

    /// An agent's level of detail now, rounded up to whole ticks. Every tick is given as 0.
    pub fn lod(&self, id: EntityId) -> Result<Lod, Error> {
        let Periods { think, sense, avoid } = self.state.agent(id)?.every;
        let seconds = |ticks: u32| {
            if ticks > 1 { self.tick_rate().seconds(ticks.into()) as f32 } else { 0.0 }
        };
        Ok(Lod::new(seconds(think), seconds(sense), seconds(avoid)))
    }

    /// Gives agents their level of detail by their distance from the nearest
    /// [point of interest](World::set_points_of_interest). Each band is the distance at which it
    /// begins and its level, nearest first. Nearer than the first, the detail is full. While there
    /// is no point of interest, everyone is in the last band.
    pub fn set_lod_bands(&mut self, bands: &[(f32, Lod)]) -> Result<(), Error> {
        record!(self.set_lod_bands(bands), Input::SetLodBands(bands.into()));
        let in_ticks = |&(from, lod): &(f32, Lod)| {
            Ok((amount("a band's distance", from)?, lod.in_ticks(self.tick_rate())?))
        };
        let bands = bands.iter().map(in_ticks).collect::<Result<Vec<_>, Error>>()?;
        if !bands.is_sorted_by(|near, far| near.0 < far.0) {
            let range = "greater than that of the band before";
            return Err(Error::OutOfRange { what: "a band's distance", range });
        }
        self.state.bands.bands = bands;
        self.review_pages(0, 1);
        Ok(())
    }

    /// Replaces what the [bands](World::set_lod_bands) are measured from: entities, such as the
    /// players, and positions, such as the camera's. An entity counts until it is despawned. Each
    /// agent's distance is measured four times a second, so call this as often as you like.
    pub fn set_points_of_interest(
        &mut self,
        entities: &[EntityId],
        positions: &[Vec3],
    ) -> Result<(), Error> {
        record!(
            self.set_points_of_interest(entities, positions),
            Input::SetPointsOfInterest(entities.into(), positions.into())
        );
        entities.iter().try_for_each(|id| self.state.body_mut(*id).map(drop))?;
        positions.iter().try_for_each(|position| finite("a position", *position).map(drop))?;
        entities.clone_into(&mut self.state.bands.entities);
        positions.clone_into(&mut self.state.bands.positions);
        Ok(())
    }

    /// Measures the distances of this tick's share of the agents.
    pub(super) fn review_lod(&mut self) {
        if !self.state.bands.bands.is_empty() {
            let every = self.tick_rate().period(REVIEW_EVERY).max(1);
            self.review_pages(self.tick().phase(every, 0) as usize, every as usize);
        }
    }

    fn review_pages(&mut self, first: usize, stride: usize) {
        let state = &mut self.state;
        let pages = state.agents.chunks_mut(PAGE).zip(&mut self.lanes.all);
        for (page, lane) in pages.skip(first).step_by(stride) {
            for agent in page.iter_mut().flatten().filter(|agent| !agent.is_lod_pinned) {
                let index = agent.mind.id.index();
                let position = state.scene.bodies[index].position;
                if agent.set_periods(state.bands.at(position, &state.scene)) {
                    lane.roster.stir(index % PAGE);
                }
            }
        }
    }
}

impl Agent {
    /// Says whether they changed.
    fn set_periods(&mut self, every: Periods) -> bool {
        let former = std::mem::replace(&mut self.every, every);
        if every.think != former.think {
            // Which thinks open a period of a node's `every` depends on it.
            self.mind.wake();
        }
        if every.avoid < former.avoid {
            self.mover.avoid_soon();
        }
        every != former
    }
}

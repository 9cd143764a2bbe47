//! The steering phase in its order, and the velocity and facing that the game reads.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::crowd::Turn;
use super::flows::{FlowKey, Flows};
use super::obstacles::{ObstacleScratch, Obstacles};
use crate::base::{EntityId, SpatialIndex, lift};
use crate::brain::BodyRules;
use crate::brain::Error;
use crate::navigate::{FlowField, LinkId};
use crate::steer::AvoidanceScratch;
use crate::world::agent::Agent;
use crate::world::step::{Frozen, Lent, frozen};
use crate::world::{Answerer, Link, Phase, World};

/// How an agent wants to move until the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Who.
    pub agent: EntityId,
    /// Units a second, along the ground.
    pub velocity: Vec3,
    /// The way that it wants to look.
    pub facing: Vec3,
}

/// What one page of agents hands from one part of the phase to the next, and its scratch space.
#[derive(Default)]
pub(in crate::world) struct Traffic {
    /// Agents that avoid on this tick, in order.
    pub(super) turns: Vec<Turn>,
    /// Entities that others may be holding up, by index, with the velocity that they wish.
    pub(super) held_up: Vec<(u32, Vec2)>,
    pub(super) flows: Vec<FlowKey>,
    pub(super) neighbors: Vec<(u32, Vec2)>,
    pub(super) obstacles: ObstacleScratch,
    pub(super) avoidance: AvoidanceScratch,
}

/// What every agent reads while it steers.
pub(super) struct Surroundings<'a> {
    pub frozen: Frozen<'a>,
    pub obstacles: Obstacles<'a>,
    /// Every body. It is up to date only if some brain avoids or keeps a separation.
    pub index: &'a SpatialIndex,
    pub links: &'a BTreeMap<LinkId, Link>,
    /// None when the game finds the paths.
    pub flows: Option<(&'a Flows, &'a [FlowField])>,
    /// How many ticks this frame has.
    pub ticks: u32,
}

/// Borrows only the fields that it names, so that agents can be borrowed beside it.
macro_rules! obstacles {
    ($world:expr, $ticks:expr) => {
        $crate::world::movement::obstacles::Obstacles {
            footing: $crate::world::movement::footing::Footing::new(
                &$world.state.terrain,
                &$world.state.scene,
            ),
            props: &$world.props,
            scene: &$world.state.scene,
            floor_gap: $world.state.settings.avoidance.floor_gap,
            dt: $world.state.settings.rate.step() * $ticks as f32,
        }
    };
}
pub(super) use obstacles;

impl World {
    /// How every agent wants to move, and then how those with no brain are being knocked back.
    pub fn steering(&self) -> impl Iterator<Item = Steering> {
        let brainless = self.state.knocks.ids().filter(|id| self.state.agent(*id).is_err());
        let agents = self.state.agents.iter().flatten().map(Agent::steering);
        agents.chain(brainless.filter_map(|id| self.knocked_steering(id)))
    }

    /// How one agent wants to move. An entity with no brain has an answer only while it is knocked back.
    #[inline]
    pub fn steering_of(&self, id: EntityId) -> Result<Steering, Error> {
        let steering = self.state.agent(id).map(Agent::steering);
        steering.or_else(|error| self.knocked_steering(id).ok_or(error))
    }

    fn knocked_steering(&self, id: EntityId) -> Option<Steering> {
        Some(Steering { agent: id, velocity: self.knockback(id)?, facing: self.body(id)?.facing })
    }

    /// The point that an agent's `intercept` or `charge` is headed for.
    pub fn aim(&self, id: EntityId) -> Option<Vec3> {
        self.state.agent(id).ok()?.mover.aim
    }

    pub(in crate::world) fn steer(&mut self, game: Lent, ticks: u32) {
        self.props.refresh(&self.state.scene);
        let any = |has: fn(&BodyRules) -> bool| {
            self.state.brains.iter().any(|brain| has(&brain.program().body))
        };
        let (avoids, separates) =
            (any(|body| body.avoid.is_some()), any(|body| body.separation > 0.0));
        if separates {
            self.refresh_index();
        }
        self.end_knocks(ticks);
        let finds_paths = self.state.settings.paths == Answerer::Wits;
        let around = Surroundings {
            frozen: frozen!(self.state, game),
            obstacles: obstacles!(self, ticks),
            index: &self.index,
            links: &self.state.terrain.links,
            flows: finds_paths.then_some((&self.state.flows, &self.searcher.fields)),
            ticks,
        };
        self.lanes.each_flagged(
            &mut self.state.agents,
            |lane| &mut lane.is_steering,
            |agent, lane| {
                if !agent.mover.is_at_rest() {
                    agent.steer(&around, lane);
                    lane.counted += 1;
                }
            },
        );
        self.carry_knocks(ticks);
        self.lap(Phase::Steer);
        if avoids {
            self.avoid(ticks);
            self.note_heedless(ticks);
        }
        self.make_way();
        self.renew_flows();
        self.line_up();
        self.lap(Phase::Avoid);
    }
}

impl Agent {
    #[inline]
    fn steering(&self) -> Steering {
        Steering {
            agent: self.mind.id,
            velocity: lift(self.mover.velocity, 0.0),
            facing: lift(self.mover.facing, 0.0),
        }
    }
}

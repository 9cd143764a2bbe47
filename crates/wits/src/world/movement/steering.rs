//! The steering phase in its order, and the velocity and facing that the game reads.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::crowd::{Census, Turn};
use super::flows::{FlowKey, Flows};
use super::obstacles::{ObstacleScratch, Obstacles};
use super::ways::Ways;
use crate::base::{EntityId, SpatialIndex, lift, prefetch};
use crate::brain::{Body, BodyRules, Error};
use crate::navigate::{FlowField, LinkId};
use crate::steer::AvoidanceScratch;
use crate::world::agent::Agent;
use crate::world::lanes::{Lane, PAGE};
use crate::world::roster::{Course, MEMORY_WORDS, Places};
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

/// What one page of agents hands from one part of the phase to the next.
#[derive(Default)]
pub(in crate::world) struct Traffic {
    /// Agents that avoid on this tick, in order.
    pub(super) turns: Vec<Turn>,
    /// Entities that others may be holding up, by index, with the velocity that they wish.
    pub(super) held_up: Vec<(u32, Vec2)>,
    pub(super) ways: Ways,
    pub(super) flows: Vec<FlowKey>,
    pub(super) census: Census,
}

/// The memory that one thread reuses.
#[derive(Default)]
pub(in crate::world) struct MovementScratch {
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
            dt: $world.state.settings.tick_rate.step() * $ticks as f32,
        }
    };
}
pub(super) use obstacles;

impl World {
    /// How every agent wants to move, and then how those with no brain are being knocked back.
    pub fn steering(&self) -> impl Iterator<Item = Steering> {
        let pages = self.lanes.all.iter().zip(self.state.scene.bodies.chunks(PAGE));
        let agents = pages.flat_map(|(Lane { roster, .. }, bodies)| {
            roster.agents.map(move |at| roster.courses[at].steering(bodies[at].id))
        });
        agents.chain((0..self.state.knocks.len()).filter_map(|at| self.brainless_steering(at)))
    }

    /// That of one of the entities that are being knocked back, if it has no brain.
    pub(in crate::world) fn brainless_steering(&self, number: usize) -> Option<Steering> {
        let id = self.state.knocks.id(number);
        self.knocked_steering(id).filter(|_| self.state.agent(id).is_err())
    }

    /// How one agent wants to move. An entity with no brain has an answer only while it is knocked back.
    #[inline]
    pub fn steering_of(&self, id: EntityId) -> Result<Steering, Error> {
        self.body(id).ok_or(Error::Dead(id))?;
        let (roster, at) = (&self.lanes.all[id.index() / PAGE].roster, id.index() % PAGE);
        match roster.agents.has(at) {
            true => Ok(roster.courses[at].steering(id)),
            false => self.knocked_steering(id).ok_or(Error::NoBrain(id)),
        }
    }

    fn knocked_steering(&self, id: EntityId) -> Option<Steering> {
        Some(Steering {
            agent: id,
            velocity: self.knockback_of(id)?,
            facing: self.body(id)?.facing,
        })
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
        let (state, discs) = (&mut self.state.agents, self.crowd.discs(around.obstacles.scene));
        let pages = state.chunks_mut(PAGE).zip(around.frozen.scene.bodies.chunks(PAGE));
        self.lanes.each(
            pages.zip(discs),
            |lane| !lane.roster.steering.is_empty(),
            |((agents, bodies), discs), lane| {
                lane.steer(agents, bodies, &around);
                if avoids {
                    lane.survey(bodies, discs, &self.state.settings.avoidance);
                }
            },
        );
        self.carry_knocks(ticks);
        self.lap(Phase::Steer);
        if avoids {
            self.survey();
            self.avoid(ticks);
            self.note_heedless(ticks);
        }
        self.make_way(avoids);
        self.renew_flows();
        self.line_up();
        self.lap(Phase::Avoid);
    }
}

impl Lane {
    fn steer(&mut self, agents: &mut [Option<Agent>], bodies: &[Body], around: &Surroundings) {
        let now = around.frozen.now;
        self.roster.steered_at = now;
        if self.roster.steering.len() > PAGE / 4 {
            self.roster.prefetch((0..PAGE).step_by(2));
            prefetch(bodies);
        }
        let (mut due, mut holding) = (Places::default(), Places::default());
        for at in self.roster.steering {
            let holds = now < self.roster.courses[at].holds_until;
            if holds { &mut holding } else { &mut due }.set(at, true);
        }
        // Those who hold their course are seen to while the others' memory is on its way.
        let mut ahead = due;
        for at in holding {
            ahead.next().into_iter().for_each(|at| prefetch(&agents[at]));
            let (velocity, scratch) =
                (self.roster.courses[at].velocity, &mut self.scratch.movement);
            if around.obstacles.confine(&bodies[at], velocity, None, &mut scratch.obstacles)
                != velocity
            {
                due.set(at, true);
            }
        }
        due.prefetch(agents, MEMORY_WORDS);
        for at in due {
            let Some(agent) = &mut agents[at] else { continue };
            if !agent.mover.is_at_rest() && !agent.goes_on(&bodies[at], around, self) {
                agent.steer(around, self);
                self.counted += 1;
            }
            self.note(agent);
        }
    }
}

impl Agent {
    /// Whether it holds its velocity and nothing is in the way. Its course mostly tells so sooner.
    fn goes_on(&self, body: &Body, around: &Surroundings, lane: &mut Lane) -> bool {
        let (now, velocity) = (around.frozen.now, self.mover.velocity);
        let scratch = &mut lane.scratch.movement.obstacles;
        (self.stunned_until..self.mover.holds_until()).contains(&now)
            && around.obstacles.confine(body, velocity, None, scratch) == velocity
    }
}

impl Course {
    #[inline]
    fn steering(&self, agent: EntityId) -> Steering {
        Steering { agent, velocity: lift(self.velocity, 0.0), facing: lift(self.facing, 0.0) }
    }
}

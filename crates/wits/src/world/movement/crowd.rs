//! Lets the agents whose turn it is choose velocities that avoid everyone else.

use glam::Vec2;

use super::steering::obstacles;
use crate::base::{Tick, ground};
use crate::brain::Body;
use crate::steer::{self, Role};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::lanes::{Lane, PAGE};

/// Under this share of the speed that it wishes, an agent asks those in its way to step aside.
const SLOWED: f32 = 0.7;
/// Under this speed, an agent that wishes to stand does.
const STILL: f32 = 0.01;

/// An agent's turn at avoiding.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub index: u32,
    pub wish: Vec2,
    pub speed: f32,
    pub stops_in: f32,
    /// The seconds until its next.
    pub dt: f32,
}

impl World {
    pub(super) fn avoid(&mut self, ticks: u32) {
        let has_turns = |lane: &Lane| !lane.traffic.turns.is_empty();
        if !self.lanes.all.iter().any(has_turns) {
            return;
        }
        let state = &self.state;
        let mut turns = self.lanes.all.iter().flat_map(|lane| &lane.traffic.turns).peekable();
        let discs =
            (0..).zip(&state.scene.bodies).zip(&state.agents).map(|((index, body), agent)| {
                disc(body, agent.as_ref(), turns.next_if(|turn| turn.index == index), state.tick)
            });
        self.crowd.rebuild(&state.settings.avoidance, discs);

        let (obstacles, crowd) = (obstacles!(self, ticks), &self.crowd);
        self.lanes.each_page(&mut self.state.agents, has_turns, |page, lane| {
            lane.is_steering = true;
            lane.counted += lane.traffic.turns.len() as u64;
            let traffic = &mut lane.traffic;
            for Turn { index, wish, dt, .. } in traffic.turns.drain(..) {
                let Some(Agent { mover, .. }) = &mut page[index as usize % PAGE] else { continue };
                let walls = obstacles.footing.walls(&mut traffic.obstacles.walls);
                let velocity = crowd.velocity(index as usize, &walls, dt, &mut traffic.avoidance);
                let stands = wish == Vec2::ZERO;
                mover.is_settled = stands && velocity.length() < STILL;
                mover.is_dodging = !mover.is_settled && velocity.distance(wish) > 1e-3;
                let body = &obstacles.scene.bodies[index as usize];
                mover.velocity = match mover.is_settled {
                    true => Vec2::ZERO,
                    false => obstacles.footing.slide(body, velocity, obstacles.dt),
                };
                if mover.is_dodging && velocity.dot(wish) <= SLOWED * wish.length_squared() {
                    traffic.held_up.push((index, wish));
                }
            }
        });
    }
}

/// An entity as avoidance sees it.
#[inline]
fn disc(body: &Body, agent: Option<&Agent>, turn: Option<&Turn>, now: Tick) -> steer::Body {
    // Avoidance leaves out what has no finite position.
    let position = if body.is_solid { ground(body.position) } else { Vec2::NAN };
    let mut disc = steer::Body::new(position, body.radius, f32::INFINITY);
    disc.height = body.position.y;
    disc.velocity = agent.map_or(ground(body.velocity), |agent| agent.mover.velocity);
    disc.desired = disc.velocity;
    disc.role = match agent {
        _ if body.is_prop() => Role::Prop,
        Some(agent) if !agent.mover.is_settled && agent.heeds(body, now) => Role::Agent,
        _ => Role::Heedless,
    };
    if let Some(turn) = turn {
        (disc.desired, disc.speed, disc.stops_in) = (turn.wish, turn.speed, turn.stops_in);
    }
    disc
}

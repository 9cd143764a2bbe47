//! Lets the agents whose turn it is choose velocities that avoid everyone else.

use glam::Vec2;

use super::steering::obstacles;
use super::ways::Borders;
use crate::base::{SpatialIndex, ground, prefetch};
use crate::brain::{Body, Scene};
use crate::steer::{self, AvoidanceSettings, Disc, Neighbors, Role, Survey, Wish};
use crate::world::World;
use crate::world::agent::Agent;
use crate::world::entities::lengthen;
use crate::world::lanes::{Lane, PAGE};
use crate::world::roster::Places;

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

/// Every entity as avoidance sees it. A page is up to date while its lane `is_surveyed`.
#[derive(Default)]
pub(in crate::world) struct Crowd {
    discs: Vec<Disc>,
    large: SpatialIndex,
    pub(super) borders: Borders,
}

impl Crowd {
    /// The discs, page by page.
    pub(super) fn discs(&mut self, scene: &Scene) -> std::slice::ChunksMut<'_, Disc> {
        lengthen(&mut self.discs, scene.bodies.len());
        self.discs.chunks_mut(PAGE)
    }
}

/// What is known of a page's solid bodies as a whole.
#[derive(Default)]
pub(super) struct Census {
    survey: Survey,
    /// Props and large bodies.
    large: Places,
    /// Those that move and do not avoid.
    pub heedless: Places,
}

impl Lane {
    pub(super) fn survey(
        &mut self,
        bodies: &[Body],
        discs: &mut [Disc],
        settings: &AvoidanceSettings,
    ) {
        if std::mem::replace(&mut self.is_surveyed, true) {
            return;
        }
        let (mut census, largest_small) = (Census::default(), settings.largest_small());
        let (mut agents, courses) = (self.roster.agents.flags(), self.roster.courses.iter());
        for (at, ((body, disc), course)) in bodies.iter().zip(discs).zip(courses).enumerate() {
            let is_agent = agents.next() == Some(true);
            if !body.is_solid {
                *disc = Disc::default();
                census.survey.has_others |= !body.id.is_none();
                continue;
            }
            let heeds = is_agent && course.heeds;
            let role = match heeds & !course.is_settled {
                _ if body.is_object => Role::Prop,
                true => Role::Agent,
                false => Role::Heedless,
            };
            let velocity = if is_agent { course.velocity } else { ground(body.velocity) };
            let mut seen = steer::Body::new(ground(body.position), body.radius, 0.0);
            (seen.height, seen.velocity, seen.role) = (body.position.y, velocity, role);
            *disc = census.survey.add(&seen, largest_small);
            if !disc.is_small {
                census.large.set(at, true);
            }
            if !heeds && body.velocity != glam::Vec3::ZERO {
                census.heedless.set(at, true);
            }
        }
        self.traffic.census = census;
    }
}

impl World {
    /// Brings up to date the pages that were not steered, or have changed since.
    pub(super) fn survey(&mut self) {
        let (scene, settings) = (&self.state.scene, &self.state.settings.avoidance);
        self.lanes.each(
            scene.bodies.chunks(PAGE).zip(self.crowd.discs(scene)),
            |lane| !lane.is_surveyed,
            |(bodies, discs), lane| lane.survey(bodies, discs, settings),
        );
    }

    /// All solid bodies as a whole, once they are surveyed.
    pub(super) fn whole_survey(&self) -> Survey {
        let surveys = self.lanes.all.iter().map(|lane| lane.traffic.census.survey);
        surveys.fold(Survey::default(), Survey::join)
    }

    pub(super) fn avoid(&mut self, ticks: u32) {
        let has_turns = |lane: &Lane| !lane.traffic.turns.is_empty();
        if !self.lanes.all.iter().any(has_turns) {
            return;
        }
        self.refresh_index();
        let (settings, survey) = (&self.state.settings.avoidance, self.whole_survey());
        let Crowd { discs, large, .. } = &mut self.crowd;
        let keys = (0..)
            .step_by(PAGE)
            .zip(&self.lanes.all)
            .flat_map(|(first, lane)| lane.traffic.census.large.map(move |at| (first + at) as u32));
        survey.index_large(settings, discs, keys, large);
        let neighbors = Neighbors::new(settings, discs, survey, &self.index, large);

        let obstacles = obstacles!(self, ticks);
        let avoid_page = |page: &mut [Option<Agent>], lane: &mut Lane| {
            let Lane { traffic, scratch, roster, .. } = lane;
            // Neighbors are mostly on the same page.
            let first = traffic.turns[0].index as usize / PAGE * PAGE;
            prefetch(&discs[first..first + page.len()]);
            for turn in &traffic.turns {
                self.index.prefetch(discs[turn.index as usize].position, settings.cell_size());
            }
            roster.prefetch(traffic.turns.iter().map(|turn| turn.index as usize % PAGE));
            let wishes = traffic.turns.iter().map(|&Turn { index, wish, speed, stops_in, dt }| {
                prefetch(&page[index as usize % PAGE]);
                let mut body = discs[index as usize].body(speed);
                (body.desired, body.stops_in) = (wish, stops_in);
                Wish { own: index, body, dt }
            });
            let walls = obstacles.footing.walls(&mut scratch.movement.obstacles.walls);
            let velocities = neighbors.velocities(wishes, &walls, &mut scratch.movement.avoidance);
            (lane.counted, lane.is_surveyed) = (velocities.len() as u64, false);
            for (Turn { index, wish, .. }, &velocity) in traffic.turns.drain(..).zip(velocities) {
                let Some(agent) = &mut page[index as usize % PAGE] else { continue };
                let mover = &mut agent.mover;
                let stands = wish == Vec2::ZERO;
                mover.is_settled = stands && velocity.length() < STILL;
                mover.is_dodging = !mover.is_settled && velocity.distance(wish) > 1e-3;
                let body = &obstacles.scene.bodies[index as usize];
                mover.velocity = match mover.is_settled {
                    true => Vec2::ZERO,
                    false => obstacles.footing.slide(body, velocity, obstacles.dt),
                };
                mover.cruise.take_if(|_| mover.is_dodging || mover.velocity != velocity);
                if mover.is_dodging && velocity.dot(wish) <= SLOWED * wish.length_squared() {
                    traffic.held_up.push((index, wish));
                }
                roster.note(agent);
            }
        };
        self.lanes.each(self.state.agents.chunks_mut(PAGE), has_turns, avoid_page);
    }
}

//! Carries out each agent's move and facing within its body's limits, so that a walking agent need
//! not think. It gives a velocity to the game, or a wish to avoidance.

mod circling;
mod cruise;
mod fleeing;
mod flight;
mod following;
mod link_lines;
mod links;
mod mover;
mod nodes;
mod obstacles;
pub(crate) mod poses;
mod progress;
mod queueing;
mod save;
mod steering;
mod walker;

use glam::{Vec2, Vec3};
use serde::Serialize;

pub(crate) use cruise::Cruise;
pub(crate) use mover::{MoveState, Mover, Stall, locate, place_of};
pub(super) use nodes::register;
pub(crate) use obstacles::{ObstacleScratch, Obstacles, Swerve};
pub(crate) use progress::HELD_UP;
pub(crate) use save::{Saved, SavedMover, SavedStall, SavedState};

use self::walker::{Surroundings, Walker};
use super::avoidance::{Avoidance, Tickets, TrafficPage, is_round};
use super::think::{Minds, prefetch_memory};
use super::{Answerer, Outbox, Outboxes, Pathing, Schedule, Senses, Step, View};
use crate::base::{
    AgentMask, Cache, Column, EntityId, Invalidate, Nearest, PAGE, PerThread, Row, Rows, Stamped,
    Tick, lift, prefetch, reusable,
};
use crate::brain::Mind;
use crate::navigate::NearWalls;
use crate::scene::{Body, Scene};
use crate::steer::HalfSpace;

/// How an agent wants to move until the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Who.
    pub agent: EntityId,
    /// Units a second. It is level, but for a flyer and on the slopes of a navmesh.
    pub velocity: Vec3,
    /// The way that it wants to look.
    pub facing: Vec3,
    /// Whether it flies. The game then applies the velocity's `y`, and no gravity.
    pub flies: bool,
}

reusable! {
    #[derive(Default, Serialize)]
    pub(crate) struct Locomotion {
        pub movers: Movers,
        threads: Cache<PerThread<Scratch>>,
        lines: Cache<link_lines::Lines>,
    }
}

pub(crate) type Movers = Column<Mover>;

/// The memory that one thread reuses.
#[derive(Default)]
struct Scratch {
    neighbors: Vec<(u32, Vec2)>,
    obstacles: ObstacleScratch,
    walls: NearWalls,
    route: Vec<Vec3>,
    sides: Vec<(Vec2, f32)>,
    tickets: Tickets,
    nearest: Nearest,
    limits: Vec<HalfSpace>,
}

impl Invalidate for PerThread<Scratch> {}

/// The few fields of a mover that are read on every tick. They lie together, apart from the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Course {
    pub velocity: Vec2,
    pub climb: f32,
    pub facing: Vec2,
    /// Until then, steering the agent would only keep it out of walls and props.
    holds_until: Tick,
    /// The agent takes its share of dodging, if it is solid and not stunned.
    pub avoids: bool,
    pub is_settled: bool,
    pub flies: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Courses {
    /// The agents that are moving or turning.
    active: AgentMask,
    /// The agents that have a place at a passage.
    with_tickets: AgentMask,
    with_links: AgentMask,
    pub all: [Course; PAGE],
}

impl Default for Courses {
    fn default() -> Self {
        let none = AgentMask::default();
        Self { active: none, with_tickets: none, with_links: none, all: [Course::default(); PAGE] }
    }
}

impl Row for Mover {
    type Summary = Courses;

    #[inline]
    fn summarize(mover: Option<&Self>, slot: usize, courses: &mut Courses) {
        courses.active.set(slot, mover.is_some_and(|mover| !mover.is_at_rest()));
        courses.with_tickets.set(slot, mover.is_some_and(|mover| mover.avoider.queue.has_ticket()));
        courses.with_links.set(slot, mover.is_some_and(Mover::has_link_ahead));
        courses.all[slot] = mover.map_or(Course::default(), |mover| Course {
            velocity: mover.velocity,
            climb: mover.climb,
            facing: mover.facing,
            holds_until: mover.holds_until(),
            avoids: mover.avoids(),
            is_settled: mover.avoider.is_settled,
            flies: mover.flies,
        });
    }

    #[inline]
    fn prefetch_copy(from: &[Option<Self>], to: &[Option<Self>], index: usize) {
        if let (Some(Some(from)), Some(Some(to))) = (from.get(index + 8), to.get(index + 8))
            && !from.path.waypoints.is_like(&to.path.waypoints)
        {
            [from, to].into_iter().for_each(|mover| prefetch(mover.path.waypoints.as_slice()));
        }
    }
}

impl Locomotion {
    /// Gives the number of agents steered.
    pub fn run(
        &mut self,
        step: &Step,
        scene: &Scene,
        schedule: &Schedule,
        senses: &Senses,
        pathing: &Pathing,
        minds: &mut Minds,
        avoidance: &mut Avoidance,
        outboxes: &mut Outboxes,
    ) -> u64 {
        if minds.brains.any(|brain| brain.body.separation > 0.0) {
            scene.bodies.index_with(step.workers);
        }
        self.line_up(step, scene, schedule);
        let flows = (step.settings.paths == Answerer::Wits).then_some(&pathing.flows);
        let (obstacles, held_up) = (Obstacles::new(step, scene), step.rate.period(HELD_UP).max(1));
        let around = Surroundings {
            step,
            scene,
            schedule,
            senses,
            obstacles,
            flows,
            refusals: &pathing.refusals,
            held_up,
            is_round: is_round(step),
        };
        let anyone_avoids = minds.brains.any(|brain| brain.body.avoid.is_some());
        avoidance.scale(step, minds);
        let pages = self.movers.chunks_mut(1).zip(minds.column.chunks_mut(1));
        let pages = pages.zip(avoidance.pages(scene).zip(&mut outboxes.pages));
        let pages = pages.filter(|((movers, _), _)| !movers.page().summary.active.is_empty());
        let steered = step.workers.run_with(
            &mut self.threads,
            pages,
            |(rows, (mut page, outbox)), scratch| {
                let (mut movers, mut minds) = rows;
                let steered =
                    steer_page(&around, &mut movers, &mut minds, &mut page, outbox, scratch);
                // Avoidance would do this anyway, but now the page is in the cache.
                if anyone_avoids {
                    page.survey(&View { step, scene, schedule }, movers.page());
                }
                steered
            },
        );
        self.threads.iter_mut().for_each(|scratch| avoidance.passages.take(&mut scratch.tickets));
        steered
    }

    /// Gives each walker on a navmesh the climb that keeps it on the floor. Call it once the level
    /// velocities are final.
    pub fn follow_slopes(&mut self, step: &Step, scene: &Scene) {
        if scene.terrain.ground().floors().is_none() || scene.terrain.is_flat {
            return;
        }
        let pages = self.movers.chunks_mut(1).zip(scene.bodies.chunks(PAGE));
        let pages = pages.filter(|(movers, _)| !movers.page().summary.active.is_empty());
        let dt = step.frame_seconds();
        step.workers.run(pages, |(mut movers, bodies)| {
            for (slot, body) in movers.page().summary.active.map(|slot| (slot, &bodies[slot])) {
                let Some(mut mover) = movers.get_mut(slot).filter(|it| !it.flies) else { continue };
                let rise = scene.ground_of(body.id).rise(body.position, mover.velocity * dt);
                if mover.climb != rise / dt {
                    mover.climb = rise / dt;
                }
            }
            0
        });
    }

    /// After edits to the terrain: has every agent steered that is now in a wall, or may be in the air.
    pub fn review(&mut self, scene: &Scene) {
        for body in scene.bodies.iter() {
            if !body.id.is_none()
                && (scene.ground_of(body.id).is_in_wall(body.position, body.radius)
                    || scene.terrain_of(body.id).is_seen_from_the_side()
                        && !scene.terrain.edited_cells.is_empty())
                && let Some(mut mover) = self.movers.get_mut(body.id.index())
            {
                mover.displace();
            }
        }
    }

    /// How the agent at an index wants to move.
    #[inline]
    pub fn steering(&self, agent: EntityId) -> Option<Steering> {
        let (page, slot) = (&self.movers.pages()[agent.index() / PAGE], agent.index() % PAGE);
        page.occupied.has(slot).then(|| page.summary.all[slot].steering(agent))
    }

    pub fn all_steering(&self, scene: &Scene) -> impl Iterator<Item = Steering> {
        self.movers.pages().iter().zip(scene.bodies.chunks(PAGE)).flat_map(|(page, bodies)| {
            page.occupied.map(move |slot| page.summary.all[slot].steering(bodies[slot].id))
        })
    }
}

impl Course {
    #[inline]
    fn steering(&self, agent: EntityId) -> Steering {
        Steering {
            agent,
            velocity: lift(self.velocity, self.climb),
            facing: lift(self.facing, 0.0),
            flies: self.flies,
        }
    }
}

fn steer_page(
    around: &Surroundings,
    movers: &mut Rows<Mover>,
    minds: &mut Rows<Stamped<Mind>>,
    page: &mut TrafficPage,
    outbox: &mut Outbox,
    scratch: &mut Scratch,
) -> u64 {
    let (now, first, Courses { active, with_tickets, all, .. }) =
        (around.step.now, page.number * PAGE, &movers.page().summary);
    let bodies: &[Body] = &around.scene.bodies[first..first + page.len()];
    if active.len() > PAGE / 4 {
        prefetch(all);
        prefetch(bodies);
    }
    let mut holding = active.without(around.schedule.stunned(page.number, now));
    if around.is_round {
        holding = holding.without(*with_tickets);
    }
    holding.for_each(|slot| holding.set(slot, now < all[slot].holds_until));
    // Check the cruising agents while the other agents' memory is being prefetched.
    let (mut due, mut ahead) = (active.without(holding), active.without(holding));
    for slot in holding {
        ahead.next().into_iter().for_each(|slot| movers.prefetch(slot));
        let velocity = all[slot].velocity;
        if around.obstacles.confine(&bodies[slot], velocity, Swerve::Never, &mut scratch.obstacles)
            != velocity
        {
            due.set(slot, true);
        }
    }
    due.for_each(|slot| movers.prefetch(slot));
    due.for_each(|slot| around.senses.prefetch(first + slot));
    prefetch_memory(minds, due, Minds::RULE_WORDS);
    due.filter_map(|slot| movers.get(slot)?.path.ahead().first()).for_each(prefetch);
    for slot in due {
        let Some((mut mover, mind)) = movers.get_mut(slot).zip(minds.get_mut(slot)) else {
            continue;
        };
        let body = &around.scene.grounded(&bodies[slot], &around.step.settings.avoidance);
        Walker::new(around, body, &mut mover, mind, page.traffic, outbox, scratch).steer();
    }
    due.len() as u64
}

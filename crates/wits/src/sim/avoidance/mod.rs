//! Local avoidance: adjusts desired velocities so that agents miss each other, settles who goes first
//! where there is room for one, and makes agents step aside. It never ends a move. Each agent's avoidance
//! state is in its mover.

mod blockers;
mod conflicts;
mod goals;
mod passages;
mod queue;
mod survey;
mod yielding;

use glam::{Vec2, Vec3};
use serde::Serialize;

pub(crate) use passages::{Narrows, STANDOFF, Tickets, is_round};
pub(crate) use queue::Queue;
pub(crate) use survey::TrafficPage;

use self::blockers::{Blockers, Borders};
use self::passages::Passages;
use self::survey::Census;
use super::locomotion::{Cruise, Mover, Movers};
use super::{Minds, Schedule, Step, View, saved};
use crate::base::{Invalidate, PAGE, PerThread, SpatialIndex, Tick, ground, prefetch};
use crate::navigate::NearWalls;
use crate::scene::{Scene, Size};
use crate::steer::{AvoidanceScratch, AvoidanceSettings, Disc, Neighbors, VelocityRequest};

/// An agent slowed below this share of its top speed asks its blockers to step aside.
const SLOWED: f32 = 0.7;
/// Under this speed, a person who wishes to stand does.
const STILL: f32 = 0.01;
/// Seconds between requests for room by a character that does not avoid, such as the player.
const ASK_FOR_ROOM_EVERY: f64 = 0.1;

/// One agent's state in avoidance.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Avoider {
    /// The tick on which the agent next runs avoidance.
    pub next_turn: Tick,
    /// Avoidance changed the desired velocity. The agent keeps the changed velocity until `next_turn`.
    pub is_dodging: bool,
    pub cruise: Option<Cruise>,
    /// The agent stands clear of everyone. Avoidance skips it until it moves or is asked to step aside.
    pub is_settled: bool,
    /// A request to step aside: the direction, as a share of the agent's speed, and the tick when it
    /// ends.
    pub aside: Option<(Vec2, Tick)>,
    /// The goal that the agent reached, or came as near to as the crowd allowed.
    pub rests_at: Option<Vec3>,
    /// How far from there it may go to make room for the next.
    pub rests_within: f32,
    pub queue: Queue,
}

saved!(struct SavedAvoider for Avoider {
    next_turn: Tick, is_dodging: bool, cruise: Option<[Tick; 2]>, is_settled: bool,
    aside: Option<(Vec2, Tick)>, rests_at: Option<Vec3>, #[serde(default)] rests_within: f32, #[serde(default)] queue: Queue,
});

impl Avoider {
    /// Makes the next step steer the agent again, instead of keeping its velocity.
    #[inline]
    pub fn stop_cruising(&mut self) {
        self.cruise.iter_mut().for_each(|[_, until]| *until = Tick(0));
    }

    pub fn take_turn_soon(&mut self) {
        self.next_turn = Tick(0);
        self.stop_cruising();
    }
}

/// An agent's turn at avoiding.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub index: u32,
    pub wish: Vec2,
    pub speed: f32,
    pub stops_in: f32,
    /// The distance to the next corner of its path; infinite without one.
    pub turns_in: f32,
    pub is_in_file: bool,
    /// The seconds until its next turn.
    pub dt: f32,
}

impl Turn {
    #[inline]
    fn request(&self, disc: &Disc) -> VelocityRequest {
        let Self { index, wish, speed, stops_in, turns_in, is_in_file, dt } = *self;
        let (mut body, turns_in) = (disc.body(speed), Some(turns_in).filter(|it| it.is_finite()));
        (body.desired, body.stops_in) = (wish, stops_in);
        VelocityRequest { own: index, body, dt, turns_in, is_in_file }
    }

    /// Gives the mover the velocity that was chosen, which `slid` keeps out of walls. Gives the agent's
    /// index and wish if it is held up.
    #[inline]
    fn take(
        &self,
        velocity: Vec2,
        slid: impl Fn() -> Vec2,
        radius: f32,
        mover: &mut Mover,
    ) -> Option<(u32, Vec2)> {
        let (Self { index, wish, speed, .. }, meter) = (*self, Size::of(radius).meter);
        let is_settled = wish == Vec2::ZERO && velocity.length() < STILL * meter;
        let is_dodging = !is_settled && velocity.distance(wish) > 1e-3 * meter;
        mover.velocity = if is_settled { Vec2::ZERO } else { slid() };
        let cruise = mover.avoider.cruise.filter(|_| !is_dodging && mover.velocity == velocity);
        mover.avoider = Avoider { is_settled, is_dodging, cruise, ..mover.avoider };
        // A heavy body that is held up wishes for only a little more than it has.
        let way = wish.normalize_or_zero();
        (is_dodging && velocity.dot(way) <= SLOWED * speed).then_some((index, way * speed))
    }
}

/// What locomotion hands to avoidance for one page.
#[derive(Default)]
pub(crate) struct Traffic {
    /// In the order of the agents.
    pub turns: Vec<Turn>,
    /// The index and desired velocity of each entity that may be blocked.
    pub held_up: Vec<(u32, Vec2)>,
    blockers: Blockers,
    census: Census,
}

/// Nothing in it outlasts a step, except as a cache.
#[derive(Default)]
pub(crate) struct Avoidance {
    pages: Vec<Traffic>,
    /// Every entity as avoidance sees it.
    discs: Vec<Disc>,
    /// Props and large bodies.
    large: SpatialIndex,
    borders: Borders,
    pub passages: Passages,
    /// Those of the world, at the scale of its bodies.
    settings: AvoidanceSettings,
    threads: PerThread<(AvoidanceScratch, NearWalls)>,
}

impl Invalidate for Avoidance {
    fn invalidate(&mut self) {
        self.pages.iter_mut().for_each(|page| page.census = Census::default());
    }
}

impl Avoidance {
    /// Gives the number of velocities chosen.
    pub fn run(
        &mut self,
        step: &Step,
        scene: &Scene,
        schedule: &Schedule,
        minds: &Minds,
        movers: &mut Movers,
    ) -> u64 {
        let (view, mut chosen) = (&View { step, scene, schedule }, 0);
        let anyone_avoids = minds.brains.any(|brain| brain.body.avoid.is_some());
        if anyone_avoids || self.pages.iter().any(|page| !page.held_up.is_empty()) {
            self.survey(view, movers);
        }
        if anyone_avoids {
            chosen = self.choose_velocities(step, scene, movers);
            self.add_non_avoiding(step, scene);
        }
        self.passages.run(step, scene, movers);
        self.make_way(view, minds, movers);
        chosen
    }

    /// Call it before a step's surveys.
    pub fn scale(&mut self, step: &Step, minds: &Minds) {
        let radius = minds.brains.least_avoiding_radius().unwrap_or_default();
        let settings = step.settings.avoidance.for_radius(radius);
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.invalidate();
        }
    }

    /// Drops an agent's turn in this step.
    pub fn cancel_turn(&mut self, index: usize) {
        self.pages[index / PAGE].turns.retain(|turn| turn.index as usize != index);
    }

    fn choose_velocities(&mut self, step: &Step, scene: &Scene, movers: &mut Movers) -> u64 {
        if self.pages.iter().all(|page| page.turns.is_empty()) {
            return 0;
        }
        let (settings, survey, discs) = (&self.settings, self.whole_survey(), &self.discs);
        let large = self.pages.iter().enumerate().flat_map(|(number, page)| {
            page.census.large.map(move |slot| (number * PAGE + slot) as u32)
        });
        survey.index_large(settings, discs, large, &mut self.large);
        let index = &scene.bodies.index_with(step.workers).points;
        let neighbors = Neighbors::new(settings, discs, survey, index, &self.large);
        let frame = step.frame_seconds();
        let pages = movers.chunks_mut(1).zip(discs.chunks(PAGE)).zip(&mut self.pages);
        let pages = pages.filter(|(_, traffic)| !traffic.turns.is_empty());
        step.workers.run_with(
            &mut self.threads,
            pages,
            |((mut movers, own), traffic), (scratch, walls)| {
                // Neighbors are mostly on the same page.
                prefetch(own);
                for slot in traffic.turns.iter().map(|turn| turn.index as usize % PAGE) {
                    index.prefetch(own[slot].position, settings.cell_size());
                    prefetch(&movers.page().summary.all[slot]);
                }
                let surface = |turn: &Turn| scene.surfaces.number(turn.index as usize);
                for turns in traffic.turns.chunk_by(|one, next| surface(one) == surface(next)) {
                    let ground = scene.ground_of(scene.bodies[turns[0].index as usize].id);
                    let wishes = turns.iter().map(|turn| {
                        movers.prefetch(turn.index as usize % PAGE);
                        turn.request(&discs[turn.index as usize])
                    });
                    let velocities = neighbors.velocities(wishes, &ground.walls(walls), scratch);
                    for (turn, &velocity) in turns.iter().zip(velocities) {
                        let (index, slot) = (turn.index as usize, turn.index as usize % PAGE);
                        let Some(mut mover) = movers.get_mut(slot) else { continue };
                        let slid =
                            || ground.slide_after_dodge(&scene.bodies[index], velocity, frame);
                        traffic.held_up.extend(turn.take(
                            velocity,
                            slid,
                            own[slot].radius,
                            &mut mover,
                        ));
                    }
                }
                traffic.turns.drain(..).len() as u64
            },
        )
    }

    /// Adds the moving characters that do not avoid to the blocked agents, so that others make room for
    /// them too.
    fn add_non_avoiding(&mut self, step: &Step, scene: &Scene) {
        if step.now.phase(step.rate.period(ASK_FOR_ROOM_EVERY).max(1), 0) < step.ticks {
            for (bodies, traffic) in scene.bodies.chunks(PAGE).zip(&mut self.pages) {
                let non_avoiding = traffic.census.non_avoiding.map(|slot| &bodies[slot]);
                traffic
                    .held_up
                    .extend(non_avoiding.map(|it| (it.id.index() as u32, ground(it.velocity))));
            }
        }
    }
}

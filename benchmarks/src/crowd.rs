//! The `crowd` workload: 10,000 agents cross a square, and everyone avoids on every step.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions};
use wits::steer::{Body, Crowd, Limits, NoWalls, arrive};
use wits::{Rng, SpatialIndex, Vec2};

use crate::harness::{Row, Workload, timed};

const SIDE: u32 = 100;
const SPACING: f32 = 2.0;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 1.5;
const RANGE: f32 = 5.0;
const NEIGHBORS: usize = 10;
const HORIZON: f32 = 2.0;
const DT: f32 = 0.1;
const WARM_STEPS: u32 = 20;
const TIMED_STEPS: u32 = 50;

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("crowd", 2.0, || Ok(run()))]
}

/// Milliseconds that `dodgy_2d` takes for a mean step, in one round.
pub fn baseline() -> f64 {
    dodgy().milliseconds
}

fn run() -> Row {
    let (mut ours, mut theirs) = (Outcome::default(), Outcome::default());
    let keep = |slot: &mut Outcome, outcome: Outcome| {
        *slot = outcome;
        outcome.milliseconds
    };
    let row = Row::best_of(5, "ms", || keep(&mut ours, wits()), || keep(&mut theirs, dodgy()));
    assert!(ours.overlaps <= theirs.overlaps, "Wits left more overlaps: {ours:?}, {theirs:?}");
    // Standing still would avoid every overlap.
    assert!(ours.progress >= theirs.progress * 0.9, "Wits fell behind: {ours:?}, {theirs:?}");
    row
}

#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    milliseconds: f64,
    /// Pairs that overlap by more than 1% of a diameter, summed over the timed steps.
    overlaps: usize,
    /// How much nearer its goal the mean agent ends.
    progress: f32,
}

/// Each agent's start and goal.
fn trips() -> Vec<(Vec2, Vec2)> {
    let mut rng = Rng::new(1);
    let mut pair = |low, high| Vec2::new(rng.between(low, high), rng.between(low, high));
    let lattice = (0..SIDE * SIDE).map(|at| Vec2::new((at % SIDE) as f32, (at / SIDE) as f32));
    lattice.map(|at| (at * SPACING + pair(-0.25, 0.25), pair(0.0, SIDE as f32 * SPACING))).collect()
}

fn desired(position: Vec2, goal: Vec2) -> Vec2 {
    arrive(position, goal, &Limits::new(SPEED), DT)
}

/// Runs `step`, which moves every agent and writes where it now stands.
fn measure(trips: &[(Vec2, Vec2)], mut step: impl FnMut(&mut [Vec2])) -> Outcome {
    let mut positions = vec![Vec2::ZERO; trips.len()];
    let (mut outcome, mut index) = (Outcome::default(), SpatialIndex::default());
    for _ in 0..WARM_STEPS {
        step(&mut positions);
    }
    for _ in 0..TIMED_STEPS {
        outcome.milliseconds += timed(|| step(&mut positions)).1 * 1e3 / f64::from(TIMED_STEPS);
        index.rebuild(SPACING, (0..).zip(positions.iter().copied()));
        for (own, &position) in (0..).zip(&positions) {
            index.within(position, 1.98 * RADIUS, |key, _| {
                outcome.overlaps += usize::from(key > own)
            });
        }
    }
    let gains = trips
        .iter()
        .zip(&positions)
        .map(|(&(start, goal), end)| start.distance(goal) - end.distance(goal));
    Outcome { progress: gains.sum::<f32>() / trips.len() as f32, ..outcome }
}

fn wits() -> Outcome {
    let trips = trips();
    let mut crowd = Crowd::default();
    crowd.settings.range = RANGE;
    crowd.settings.neighbors = NEIGHBORS;
    crowd.settings.horizon = HORIZON;
    crowd.bodies.extend(trips.iter().map(|&(start, _)| Body::new(start, RADIUS, SPEED)));
    measure(&trips, |positions| {
        for (body, &(_, goal)) in crowd.bodies.iter_mut().zip(&trips) {
            body.desired = desired(body.position, goal);
        }
        crowd.step(&NoWalls, DT);
        for (position, body) in positions.iter_mut().zip(&crowd.bodies) {
            *position = body.position;
        }
    })
}

fn dodgy() -> Outcome {
    let trips = trips();
    // `dodgy_2d` has its own version of glam.
    let theirs = |vector: Vec2| dodgy_2d::Vec2::new(vector.x, vector.y);
    let ours = |vector: dodgy_2d::Vec2| Vec2::new(vector.x, vector.y);
    let agent = |&(start, _): &(Vec2, Vec2)| Agent {
        position: theirs(start),
        velocity: dodgy_2d::Vec2::ZERO,
        radius: RADIUS,
        avoidance_responsibility: 1.0,
    };
    let mut agents: Vec<Agent> = trips.iter().map(agent).collect();
    let options = AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: HORIZON,
        obstacle_time_horizon: 1.0,
    };
    let (mut grid, mut velocities) = (Grid::new(), Vec::new());
    measure(&trips, |positions| {
        grid.fill(agents.iter().map(|agent| ours(agent.position)));
        let mut neighbors = Vec::with_capacity(NEIGHBORS);
        velocities.clear();
        for (own, (agent, &(_, goal))) in agents.iter().zip(&trips).enumerate() {
            let position = ours(agent.position);
            neighbors.clear();
            neighbors
                .extend(grid.nearest(own, position).map(|other| Cow::Borrowed(&agents[other])));
            let wish = theirs(desired(position, goal));
            velocities.push(agent.compute_avoiding_velocity(
                &neighbors,
                &[],
                wish,
                SPEED,
                DT,
                &options,
            ));
        }
        for ((agent, &velocity), position) in agents.iter_mut().zip(&velocities).zip(positions) {
            agent.velocity = velocity;
            agent.position += velocity * DT;
            *position = ours(agent.position);
        }
    })
}

/// The uniform grid that a game would put beside `dodgy_2d`, which has no neighbor search.
struct Grid {
    cells: Vec<Vec<(usize, Vec2)>>,
    found: Vec<(f32, usize)>,
}

impl Grid {
    /// Cells along a side, with a border of one that no agent is put in.
    const WIDTH: usize = (SIDE as f32 * SPACING / RANGE) as usize + 2;

    fn new() -> Self {
        Self { cells: vec![Vec::new(); Self::WIDTH * Self::WIDTH], found: Vec::new() }
    }

    fn cell(position: Vec2) -> usize {
        let along = |value: f32| ((value / RANGE) as usize + 1).min(Self::WIDTH - 2);
        along(position.y) * Self::WIDTH + along(position.x)
    }

    fn fill(&mut self, positions: impl Iterator<Item = Vec2>) {
        self.cells.iter_mut().for_each(Vec::clear);
        for (index, position) in positions.enumerate() {
            self.cells[Self::cell(position)].push((index, position));
        }
    }

    fn nearest(&mut self, own: usize, position: Vec2) -> impl Iterator<Item = usize> {
        self.found.clear();
        let middle = Self::cell(position);
        for row in [middle - Self::WIDTH, middle, middle + Self::WIDTH] {
            for &(index, other) in self.cells[row - 1..=row + 1].iter().flatten() {
                let squared = other.distance_squared(position);
                if squared <= RANGE * RANGE && index != own {
                    self.found.push((squared, index));
                }
            }
        }
        if self.found.len() > NEIGHBORS {
            self.found.select_nth_unstable_by(NEIGHBORS, |a, b| a.0.total_cmp(&b.0));
        }
        self.found.iter().take(NEIGHBORS).map(|&(_, index)| index)
    }
}

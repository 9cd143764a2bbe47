//! The `grid/wait` workload: the ticks until 1,000 agents sent across Aurora all have paths, while 100
//! more keep asking for a goal that is walled off.

use wits::{
    Brain, Level, MaterialId, Name, Registry, Rng, Settings, Spawn, Value, Vec2, World, ground,
    lift,
};

use super::{load, open_cells};
use crate::harness::Row;

const TRAVELERS: usize = 1000;
const ASKERS: usize = 100;
const BASELINE_TICKS: f64 = 60.0;
const MOST_TICKS: u32 = 10_000;

/// A move that fails is tried again at once.
const WALKER: &str = "
wits: 1
brain: walker
memory: { goal: position, failure: name }
behavior: { move_to: { to: goal, reason: failure } }
";

pub fn run() -> Result<Row, String> {
    let (mut level, queries) = load("Aurora")?;
    let (open, mut rng) = (open_cells(&level), Rng::new(1));
    let island = dig_island(&mut level).ok_or("the map has no rock to dig an island in")?;
    let brain = Brain::parse("walker.yaml", WALKER, &Registry::new()).unwrap();
    let mut world = World::new(Settings::default());
    world.set_level(level);
    let mut spawn = |from, to| {
        world.spawn(Spawn::agent(&brain).at(lift(from, 0.0)).set("goal", lift(to, 0.0))).unwrap()
    };
    // Those who ask in vain are first in line.
    let places = (0..ASKERS).map(|_| open[rng.below(open.len())]);
    let askers: Vec<_> = places.map(|(x, z)| spawn(Level::center(x, z), island)).collect();
    // The file's queries, evenly from the shortest to the longest.
    let trips = (0..TRAVELERS).map(|index| &queries[(index + 1) * queries.len() / TRAVELERS - 1]);
    let mut waiting: Vec<_> =
        trips.map(|trip| (spawn(trip.start + 0.5, trip.goal + 0.5), trip.goal + 0.5)).collect();

    let mut ticks = 0;
    while !waiting.is_empty() {
        assert!(ticks < MOST_TICKS, "{} agents never got a path", waiting.len());
        world.step();
        world.move_bodies(world.tick_rate().step()).unwrap();
        ticks += 1;
        waiting.retain(|&(agent, goal)| {
            world.path(agent).last().is_none_or(|end| ground(end.position).distance(goal) > 1.0)
        });
    }
    let is_refused =
        |agent| world.get(agent, "failure").unwrap() == Value::from(Name::new("unreachable"));
    assert!(
        askers.into_iter().all(is_refused),
        "an agent was not told that the island is out of reach"
    );
    Ok(Row { unit: "ticks", wits: ticks.into(), baseline: BASELINE_TICKS })
}

/// Opens the middle of the first five by five cells of rock, and gives its center.
fn dig_island(level: &mut Level) -> Option<Vec2> {
    let (width, depth) = (level.width() as i32, level.depth() as i32);
    let mut cells = (depth / 2..depth).flat_map(|z| (0..width).map(move |x| (x, z)));
    let (x, z) =
        cells.find(|(x, z)| (0..25).all(|at| level.is_solid(x + at % 5 - 2, z + at / 5 - 2)))?;
    level.set(x, z, MaterialId::GROUND).ok()?;
    Some(Level::center(x, z))
}

//! The `asleep` workload: 100,000 agents that wait, beside the same ones kept awake. It times the
//! whole step, which is more than the think phase.

use wits::{Brain, Registry, Settings, Spawn, Vec3, World};

use crate::harness::{Row, Workload, timed};

const AGENTS: u32 = 100_000;

/// It waits for a key, a drifting value, an event and a timer.
const SLEEPER: &str = "
wits: 1
brain: sleeper
memory:
  alarm: false
  hunger: { start: 0, rate: 0.001, max: 1 }
actions: { eat: {} }
behavior:
  machine:
    states:
      rest:
        do: { wait: 10min }
        transitions: [ { when: alarm or hunger > 0.8, to: up }, { event: shaken, to: up } ]
      up: { do: { action: eat } }
";

pub fn workload() -> Workload {
    Workload::new("asleep", 100.0, || Ok(run()))
}

fn world(brain: &Brain, always_awake: bool) -> World {
    let mut settings = Settings::default();
    (settings.threads, settings.always_awake) = (1, always_awake);
    let mut world = World::new(settings);
    for agent in 0..AGENTS {
        let place = Vec3::new((agent % 400) as f32, 0.0, (agent / 400) as f32) * 2.0;
        world.spawn(Spawn::agent(brain).at(place)).unwrap();
    }
    world.step();
    world
}

fn run() -> Row {
    let brain = Brain::parse("sleeper.yaml", SLEEPER, &Registry::new()).unwrap();
    let [mut asleep, mut awake] = [false, true].map(|always_awake| world(&brain, always_awake));
    let time = |world: &mut World| timed(|| (0..10).for_each(|_| world.step())).1 * 1e6 / 10.0;
    let row = Row::best_of(8, "µs", || time(&mut asleep), || time(&mut awake));
    assert_eq!(asleep.state_hash(), awake.state_hash(), "sleep changed the state");
    row
}

//! The listener: what a client is told, and that no client can harm the game.

mod guards;
mod reports;

use std::net::SocketAddr;
use std::time::Duration;

use wits::debug::protocol::{Query, Report};
use wits::{Brain, EntityId, Level, MaterialId, Registry, Settings, Spawn, Vec3, World};
use wits_inspector::source::Client;

const GUARD: &str = "
    params: { pause: 0.2s }
    memory: { alarm: false, laps: 0 }
    senses: { sight: { range: 9, cone: 90 } }
    behavior:
      machine:
        states:
          patrol:
            do: { sequence: [ { move_to: [6.5, 2.5] }, { wait: pause }, { move_to: [1.5, 0.5] } ] }
            transitions: [ { when: alarm, to: fight }, { done: any, to: patrol } ]
          fight:
            do: { set: { alarm: false, laps: laps + 1 } }
            transitions: [ { done: any, to: patrol } ]
";

fn brain(name: &str, body: &str) -> Brain {
    brain_with(name, body, &Registry::new())
}

fn brain_with(name: &str, body: &str, registry: &Registry) -> Brain {
    let text = format!("wits: 1\nbrain: {name}\n{}", body.replace("\n    ", "\n"));
    Brain::parse(&format!("{name}.yaml"), &text, registry).unwrap()
}

fn level() -> Level {
    let mut level = Level::new(8, 3).unwrap();
    for (x, material) in [(2, MaterialId::WALL), (3, MaterialId::WALL), (4, MaterialId::BUSH)] {
        level.set(x, 1, material).unwrap();
    }
    level
}

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn move_bodies(world: &mut World) {
    for steering in world.steering().collect::<Vec<_>>() {
        let position = world.body(steering.agent).unwrap().position;
        let position = position + steering.velocity * world.tick_rate().step();
        world.set_pose(steering.agent, position, steering.facing).unwrap();
    }
}

/// A world that listens, and a twin that does not.
struct Game {
    world: World,
    twin: World,
    address: SocketAddr,
    ann: EntityId,
    bob: EntityId,
}

impl Game {
    fn new() -> Self {
        let make = || {
            let (mut world, guard) = (World::new(Settings::default()), brain("guard", GUARD));
            world.set_level(level());
            let spawn = |(name, z)| Spawn::agent(&guard).label(name).at(at(0.5, z));
            let ids = [("ann", 0.5), ("bob", 2.5)].map(|one| world.spawn(spawn(one)).unwrap());
            (world, ids)
        };
        let ((mut world, [ann, bob]), (twin, _)) = (make(), make());
        Self { address: world.listen(0).unwrap(), world, twin, ann, bob }
    }

    fn both(&mut self, call: impl Fn(&mut World)) {
        call(&mut self.world);
        call(&mut self.twin);
    }

    /// Steps both, which must stay the same.
    fn step(&mut self) {
        self.both(|world| {
            world.step();
            move_bodies(world);
        });
        assert_eq!(self.world.state_hash(), self.twin.state_hash());
        assert_eq!(self.world.output().trace(), self.twin.output().trace());
    }

    fn attach(&self) -> Client {
        Client::attach(self.address).unwrap()
    }

    fn report(&mut self, client: &mut Client, query: &Query) -> Report {
        exchange(client, query, || self.step())
    }
}

/// Asks, and lets the game run until it has answered.
fn exchange(client: &mut Client, query: &Query, mut frame: impl FnMut()) -> Report {
    client.send(query).unwrap();
    until(|| {
        frame();
        client.report().unwrap()
    })
}

/// The limit only keeps a failure from hanging.
fn until<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let after_a_pause = |_| {
        std::thread::sleep(Duration::from_millis(10));
        attempt()
    };
    (0..3000).find_map(after_a_pause).expect("it never came")
}

fn selecting(agent: EntityId) -> Query {
    Query { selected: Some(agent), ..Query::default() }
}

//! The listener: what a viewer is told, and that no viewer can harm the game.

mod guards;
mod reports;

use std::net::SocketAddr;
use std::time::Duration;

use wits::inspect::{Ask, Report, Viewer};
use wits::{EntityId, Spawn, World};

use crate::host::{Host, at, brain, level, move_bodies};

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
            let (mut world, guard) = (Host::new().world, brain("guard", GUARD));
            world.set_tracing(false);
            world.set_level(level(&["........", "..##*...", "........"]));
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

    fn attach(&self) -> Viewer {
        Viewer::attach(self.address).unwrap()
    }

    fn report(&mut self, viewer: &mut Viewer, ask: &Ask) -> Report {
        exchange(viewer, ask, || self.step())
    }
}

/// Asks, and lets the game run until it has answered.
fn exchange(viewer: &mut Viewer, ask: &Ask, mut frame: impl FnMut()) -> Report {
    viewer.ask(ask).unwrap();
    until(|| {
        frame();
        viewer.report().unwrap()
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

fn selecting(agent: EntityId) -> Ask {
    Ask { selected: Some(agent), ..Ask::default() }
}

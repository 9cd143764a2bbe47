//! Claims with their lines, slots and spots, and two agents doing one thing together.

mod lines;
mod model;
mod spots;
mod together;

use wits::{Brain, EntityId, Settings, World};

use crate::host::Host;

/// How many thinks so many ticks take.
fn thinks(host: &mut Host, ticks: u32) -> u64 {
    let before = host.world.thinks();
    host.run(ticks);
    host.world.thinks() - before
}

/// Each entry of the trace with this event, as its tick and its agent.
fn entries(host: &Host, event: &str) -> Vec<(u64, EntityId)> {
    host.trace.iter().filter(|it| it.event == event).map(|it| (it.tick.0, it.agent)).collect()
}

/// Worlds that get the same calls and must keep one hash: asleep, always awake, on three threads,
/// and one that is saved and loaded on every few ticks.
struct Twins {
    worlds: [World; 4],
    brain: Brain,
}

impl Twins {
    fn new(brain: &Brain) -> Self {
        let worlds = [(false, 1), (true, 1), (false, 3), (false, 1)].map(|(is_awake, threads)| {
            let mut settings = Settings::default();
            (settings.always_awake, settings.threads) = (is_awake, threads);
            let mut world = World::new(settings);
            world.add_brain(brain).unwrap();
            world
        });
        Self { worlds, brain: brain.clone() }
    }

    fn each<T>(&mut self, call: impl Fn(&mut World) -> T) -> T {
        self.worlds.iter_mut().map(call).reduce(|first, _| first).unwrap()
    }

    fn step(&mut self) -> &World {
        let saved = &mut self.worlds[3];
        match saved.tick().0 % 7 {
            0 => _ = saved.load(&saved.save(&[]).unwrap()).unwrap(),
            3 => _ = saved.reload(&self.brain),
            _ => {}
        }
        self.each(World::step);
        let hashes = self.worlds.each_ref().map(World::state_hash);
        assert_eq!(hashes, [hashes[0]; 4], "on {:?}", self.worlds[0].tick());
        &self.worlds[0]
    }
}

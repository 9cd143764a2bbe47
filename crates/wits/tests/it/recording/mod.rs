//! Recordings: what they replay, what they show, and what becomes of a broken one.

mod broken;
mod inputs;
mod viewing;

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use wits::record::{RecordError, Recording};
use wits::{EntityId, Registry, Spawn, World};

use crate::host::{Host, at, brain, level};

/// A file in memory that can be read while a world writes to it.
#[derive(Clone, Default)]
struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    fn recording(world: &mut World) -> Self {
        let file = Self::default();
        world.record(file.clone()).unwrap();
        file
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }

    fn open(&self) -> Recording {
        Recording::open(self.bytes()).unwrap()
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

const GUARD: &str = "
    params: { pause: 0.2s }
    stats: { nerve: { random: [0, 1] } }
    memory: { alarm: false, route: route, foe: entity }
    events: { whistle: { by: entity } }
    actions: { shout: {} }
    senses: { sight: { range: 9, cone: 360 }, hearing: { range: 9 } }
    behavior:
      machine:
        states:
          patrol:
            do: { sequence: [ { move_to: [6.5, 2.5] }, { wait: pause }, { move_to: [1.5, 0.5] } ] }
            transitions:
              - { when: alarm, to: fight }
              - { event: whistle, to: fight, set: { foe: event.by } }
              - { done: any, to: patrol }
          fight:
            do: { action: shout }
            on_exit: { set: { alarm: false } }
            transitions: [ { done: any, to: patrol } ]
";

/// Adds a yard with the guards `ann` and `bob`.
fn guards(host: &mut Host) -> [EntityId; 2] {
    host.world.set_level(level(&["........", "..##*...", "........"]));
    let guard = brain("guard", GUARD);
    [("ann", 0.5), ("bob", 2.5)].map(|(name, z)| {
        host.spawn(Spawn::agent(&guard).label(name).faction("guards").at(at(0.5, z)))
    })
}

/// The world's hash after each step of a replay.
fn replayed(recording: &Recording, registry: &Registry) -> Result<Vec<u64>, RecordError> {
    let (mut replay, mut hashes) = (recording.replay(registry), Vec::new());
    while replay.step()? {
        hashes.push(replay.world().state_hash());
    }
    Ok(hashes)
}

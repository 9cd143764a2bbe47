//! What a recording shows without being run, against the world that made it.

use std::io::{self, Write};

use wits::record::{Ending, Recording};
use wits::{MaterialId, Spawn, Tick, World};

use super::{File, guards};
use crate::host::{Host, at, brain, move_bodies};

#[test]
fn poses_the_level_the_trace_and_states_are_those_of_the_run() {
    let mut host = Host::new();
    let file = File::recording(&mut host.world);
    let [ann, bob] = guards(&mut host);
    let (mut truth, mut trace) = (Vec::new(), Vec::new());
    for tick in 0..700 {
        match tick {
            100 | 640 => host.world.set(ann, "alarm", true).unwrap(),
            130 => host.complete(ann, "shout", true),
            200 => host.world.despawn(bob).unwrap(),
            200.. if tick % 210 == 0 => {
                host.spawn(Spawn::object("coin").at(at(tick as f32 / 100.0, 1.5)));
                host.world.set_cell(tick / 100, 1, MaterialId::BUSH).unwrap();
            }
            _ => {}
        }
        let world = &mut host.world;
        world.step();
        let bodies: Vec<_> = world.bodies().copied().collect();
        truth.push((bodies, world.level().cloned(), world.why(ann).unwrap()));
        trace.extend_from_slice(world.output().trace());
        move_bodies(world);
    }
    let recording = file.open();
    for tick in (0..700).step_by(23).chain([100, 130, 200, 210, 599, 600, 630, 640, 699]) {
        let ((bodies, level, why), tick) = (&truth[tick], Tick(tick as u64));
        let figures = recording.frame(tick).unwrap().figures;
        assert_eq!(figures.len(), bodies.len());
        for (figure, body) in figures.iter().zip(bodies) {
            assert_eq!((figure.id, figure.is_object), (body.id, body.is_object));
            assert!(figure.position.abs_diff_eq(body.position, 0.002));
            assert!(figure.facing.abs_diff_eq(body.facing, 0.002));
        }
        assert_eq!(&recording.level(tick).unwrap(), level);
        let recorded = recording.why(ann, tick).unwrap();
        assert_eq!(recorded, truth[recorded.tick.0 as usize].2);
        let paths =
            |why: &wits::Why| Vec::from_iter(why.active.iter().map(|it| it.reasons.label.clone()));
        assert_eq!(paths(&recorded), paths(why), "at {tick:?}");
    }
    let ticks = Tick(100)..Tick(641);
    let recorded = recording.trace(ticks.clone()).unwrap();
    let expected = trace.iter().filter(|entry| ticks.contains(&entry.tick));
    assert!(recorded.len() > 10);
    assert_eq!(
        Vec::from_iter(recorded.iter().map(|it| (it.tick, &it.agent_name, &*it.event, &it.name))),
        Vec::from_iter(expected.map(|it| (it.tick, &it.agent_name, it.event, &it.name))),
    );
}

#[test]
fn every_agent_of_a_crowd_gets_its_explanation() {
    let mut host = Host::new();
    let file = File::recording(&mut host.world);
    let busy = brain("busy", "behavior: { cue: tick }");
    let all: Vec<_> = (0..300).map(|_| host.spawn(Spawn::agent(&busy))).collect();
    host.run(5);
    let recording = file.open();
    assert!(all.iter().step_by(13).all(|id| recording.why(*id, Tick(4)).unwrap().agent == *id));
}

#[test]
fn recording_changes_neither_the_run_nor_what_the_game_has_switched_on() {
    let (mut plain, mut recorded) = (Host::new(), Host::new());
    let [ann, _] = guards(&mut plain);
    guards(&mut recorded);
    let file = File::recording(&mut recorded.world);
    for tick in 0..200 {
        if tick == 150 {
            recorded.world.stop_recording().unwrap();
        }
        for host in [&mut plain, &mut recorded] {
            host.world.set_tracing(tick < 50);
            host.world.set_explaining(false);
            host.world.stun(ann, 0.0).unwrap();
        }
        assert_eq!(plain.run(1), recorded.run(1));
        assert_eq!(plain.world.state_hash(), recorded.world.state_hash());
    }
    assert_eq!(recorded.world.why(ann).unwrap().woke, None);
    let recording = file.open();
    assert_eq!((recording.ending(), recording.ticks()), (Ending::Whole, Tick(0)..Tick(150)));
    assert!(!recording.trace(Tick(100)..Tick(101)).unwrap().is_empty());
    assert!(recording.why(ann, Tick(100)).unwrap().woke.is_some());
}

/// Takes so many bytes, and no more.
struct SmallDisk(usize);

impl Write for SmallDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    fn is_shared_between_threads<T: Send + Sync>() {}
    is_shared_between_threads::<World>();
    let mut host = Host::new();
    guards(&mut host);
    assert!(host.world.record(SmallDisk(10)).is_err() && !host.world.is_recording());
    host.world.record(SmallDisk(6000)).unwrap();
    assert!(host.world.is_recording());
    host.run(300);
    assert!(!host.world.is_recording());
    assert_eq!(host.world.stop_recording().unwrap_err().kind(), io::ErrorKind::StorageFull);
}

/// The file is never made again: every later release must show it as it is.
#[test]
fn a_recording_in_format_1_can_be_viewed() {
    let recording = Recording::open(include_bytes!("format-1.wits").to_vec()).unwrap();
    assert_eq!((recording.ending(), recording.ticks()), (Ending::Whole, Tick(0)..Tick(120)));
    assert_eq!((recording.release(), recording.tick_rate().per_second()), ("0.1.0", 60));
    let frame = recording.frame(Tick(90)).unwrap();
    let ann = frame.find("ann").unwrap();
    assert_eq!((ann.brain.as_deref(), ann.faction.as_str()), (Some("guard"), "guards"));
    assert_eq!(frame.find("apple").unwrap().position, at(7.5, 0.5));
    assert!(recording.level(Tick(90)).unwrap().unwrap().is_solid(3, 1));
    let trace = recording.trace(Tick(60)..Tick(61)).unwrap();
    assert!(trace.iter().any(|it| (it.agent, &*it.event, &*it.name) == (ann.id, "enter", "fight")));
    let states = |name| {
        let why = recording.why(frame.find(name).unwrap().id, Tick(90)).unwrap();
        why.states().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["ann", "cat", "dan", "eve"].map(states), ["fight", "eat", "stocked", "go"]);
    let why = recording.why(ann.id, Tick(90)).unwrap().to_string();
    assert!(why.contains("went from patrol to fight: at 1s"), "{why}");
    assert_eq!(recording.sources().flat_map(Result::unwrap).count(), 5);
}

//! Saves at the limits: a tick that passes 2^32, and small files that unpack to huge worlds.

use wits::record::Recording;
use wits::save::SaveError;
use wits::{Level, Mind, Output, Registry, Spawn, Status, Tick, TickRate, World};

use super::format::{contents, field, seal};
use crate::host::{Host, at, brain, thinking_every};

const LATE: u64 = (1 << 32) - 256;

/// An empty world at a tick.
fn host_at(tick: u64) -> Host {
    let mut host = Host::new();
    let mut saved = contents(&host.world.save(&[]).unwrap());
    *field(&mut saved, "game.V1.clock.tick") = tick.into();
    *field(&mut saved, "game.V1.clock.posed_at") = (tick as f64).into();
    host.world.load(&seal(&saved)).unwrap();
    host
}

const BUSY: &str = "
    memory: { need: { start: 0, rate: 1 } }
    senses: { sight: { range: 6 }, forget: 1s }
    behavior:
      parallel:
        - repeat: { do: { sequence: [ { wait: 1s }, { cue: waited } ] } }
        - repeat: { do: { selector: [ { cooldown: { for: 2s, do: { cue: cooled } } }, { wait: 0.3s } ] } }
        - machine:
            states:
              a: { do: { move_to: [12, 0] }, transitions: [ { after: 3s, to: b } ] }
              b: { do: { move_to: [0, 0] }, transitions: [ { when: need > 3.5, to: a, set: { need: 0 } } ] }";

#[test]
fn a_world_runs_alike_when_its_tick_passes_32_bits() {
    let run = |start: u64| {
        let mut host = host_at(start);
        let agent = host.spawn(Spawn::agent(&brain("busy", BUSY)).label("ann"));
        host.spawn(Spawn::character("thief").at(at(-4.0, 0.0)).label("thief"));
        host.world.set_lod(agent, thinking_every(4)).unwrap();
        let early = host.world.snapshot();
        for _ in 0..2 {
            host.world.restore(&early);
            host.run(240);
            host.world.stun(agent, 0.5).unwrap();
            host.run(100);
            host.world.load(&host.world.save(&[]).unwrap()).unwrap();
            host.run(400);
        }
        let lines = host.trace.iter().map(|it| (it.tick.0 - start, it.event, it.name.clone()));
        lines.collect::<Vec<_>>()
    };
    // Turns come every few ticks, so both runs start at the same place in their round.
    let expected = run(LATE % 3600);
    assert!(expected.len() > 40);
    assert_eq!(run(LATE), expected);
}

#[test]
fn a_wait_may_last_more_than_32_bits_of_ticks() {
    let mut mind = Mind::new(&brain("patient", "behavior: { wait: 100000s }"), 0)
        .with_tick_rate(TickRate::new(50_000).unwrap());
    let results =
        [0, 4_999_999_999, 5_000_000_000].map(|at| mind.think(Tick(at), &mut Output::default()));
    assert_eq!(results, [Some(Status::Running), None, Some(Status::Success)]);
}

#[test]
fn a_recording_keeps_ticks_past_32_bits() {
    let (mut host, file) = (host_at(LATE), tempfile::NamedTempFile::new().unwrap());
    host.spawn(Spawn::agent(&brain("busy", BUSY)));
    host.world.record(file.reopen().unwrap()).unwrap();
    host.run(300);
    host.world.stop_recording().unwrap();
    let (recording, registry) =
        (Recording::open(std::fs::read(file).unwrap()).unwrap(), Registry::new());
    assert_eq!(recording.ticks(), Tick(LATE)..Tick(LATE + 300));
    assert_eq!(
        recording.replay_to(Tick(LATE + 299), &registry).unwrap().world().tick(),
        host.world.tick()
    );
}

#[test]
fn a_small_save_that_lists_millions_of_items_is_refused_before_they_are_made() {
    const COUNT: u32 = 20_000_000;
    let words =
        [&b"\x81\xa5words\xdd"[..], &COUNT.to_be_bytes(), &vec![0xa0; COUNT as usize]].concat();
    let packed = miniz_oxide::deflate::compress_to_vec(&words, 1);
    for claimed in [words.len(), 500 << 20] {
        let lengths = [packed.len(), claimed, 0, 0].map(|n| (n as u64).to_le_bytes());
        let mut save = [&b"WITSSAVE\x01\0\0\0"[..], lengths.as_flattened(), &packed].concat();
        save.extend(crc32fast::hash(&save).to_le_bytes());
        assert!(save.len() < 1 << 20);
        let mut world = World::new(Default::default());
        let used = allocation_counter::measure(|| {
            assert!(matches!(world.load(&save), Err(SaveError::Invalid(_))));
        });
        assert!(used.bytes_max < 100 << 20, "{used:?}");
    }
}

#[test]
#[ignore = "slow without optimization"]
fn the_largest_level_and_a_crowd_of_100_000_still_load() {
    let (mut world, busy) = (World::new(Default::default()), brain("busy", BUSY));
    (0..100_000).for_each(|_| _ = world.spawn(Spawn::agent(&busy)).unwrap());
    world.set_level(Level::new(4096, 4096).unwrap());
    let (save, hash) = (world.save(&[]).unwrap(), world.state_hash());
    assert!(save.len() < 20 << 20, "it is stored packed");
    world.load(&save).unwrap();
    assert_eq!(world.state_hash(), hash);
}

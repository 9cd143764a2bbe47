//! Influence through threads, sleep, saves, snapshots and recordings, and within its bounds.

use wits::debug::{Focus, Frame};
use wits::record::Recording;
use wits::{Combine, Layer, Registry, Spawn, Stamp, Vec3, World};

use super::mesh_of;
use crate::host::{Host, at, brain, level, move_bodies};

/// Checks that a scene has the same hash on each tick: asleep or awake, on any threads, through a save
/// or a snapshot every few ticks, and replayed. `play` runs before each step.
pub fn assert_one_course(ticks: u64, set_up: impl Fn(&mut Host), play: impl Fn(&mut World)) {
    let mut hosts =
        [(1, false), (1, true), (3, false), (1, false), (1, false)].map(|(threads, is_awake)| {
            let mut host = Host::with(|it| (it.threads, it.always_awake) = (threads, is_awake));
            set_up(&mut host);
            host
        });
    let name = format!("wits-{}-{:?}.rec", std::process::id(), std::thread::current().id());
    let path = std::env::temp_dir().join(name);
    hosts[0].world.record(std::fs::File::create(&path).unwrap()).unwrap();
    for tick in 0..ticks {
        hosts.iter_mut().for_each(|host| play(&mut host.world));
        if tick % 17 == 1 {
            let save = hosts[3].world.save(&[]).unwrap();
            hosts[3].world.load(&save).unwrap();
            let snapshot = hosts[4].world.snapshot();
            hosts[4].run(2);
            hosts[4].world.restore(&snapshot);
        }
        let hashes = hosts.each_mut().map(|Host { world, .. }| {
            world.step();
            move_bodies(world);
            world.state_hash()
        });
        assert_eq!(hashes, [hashes[0]; 5], "tick {tick}");
    }
    hosts[0].world.stop_recording().unwrap();
    let (recording, registry) = (Recording::open(std::fs::read(&path).unwrap()), Registry::new());
    std::fs::remove_file(path).unwrap();
    let mut replay = recording.unwrap().replay(&registry);
    while replay.step().unwrap() {}
    assert_eq!(replay.world().tick().0, ticks);
}

#[test]
fn sleep_threads_saves_and_replays_change_no_bit() {
    let scout = brain("scout", "
        influence: { seen: { combine: max, half_life: 0.3s }, noise: { half_life: 0.2s } }
        body: { stamps: [ { layer: seen, in_sight: true, radius: 3, cone: 100 }, { layer: self.faction, radius: 2 } ] }
        behavior:
          race:
            - wander: { radius: 5 }
            - sequence: [ { wait: 'random(0.1, 0.6)' }, { stamp: { layer: noise, radius: 3, strength: influence(red) - 0.4 } } ]");
    let listener = brain(
        "listener",
        "
        memory: { count: 0, post: position }
        behavior:
          sequence:
            - selector: [ { condition: 'influence(noise, post) + influence(seen, post) > 0.2' } ]
            - set: { count: count + 1 }",
    );
    let level =
        level(&["............", "....#.......", "....#...##..", "............", "............"]);
    for is_mesh in [false, true] {
        let set_up = |host: &mut Host| {
            match is_mesh {
                true => host.world.set_navmesh(mesh_of(&level), 0.0).unwrap(),
                false => host.world.set_level(level.clone()),
            }
            for number in 0..4 {
                let place = at(0.5 + 3.0 * number as f32, 3.5);
                host.spawn(
                    Spawn::agent(&scout)
                        .at(place)
                        .faction(["red", "blue"][number % 2])
                        .label(&format!("s{number}")),
                );
                host.spawn(Spawn::agent(&listener).set("post", place - Vec3::Z));
                // So that the scouts are on different pages, and so on different threads.
                (0..45).for_each(|_| _ = host.spawn(Spawn::object("stone")));
            }
        };
        assert_one_course(70, set_up, |world| match world.tick().0 {
            10 => world.stamp(at(6.5, 2.5), Stamp::new("noise", 2.0, 6.0)).unwrap(),
            18 if !is_mesh => world.set_cell(4, 0, wits::MaterialId::WALL).unwrap(),
            18 => world.set_navmesh(mesh_of(&level), 0.0).unwrap(),
            30 => world
                .set_stamps(world.find("s1").unwrap(), &[Stamp::new("noise", 1.0, 4.0)])
                .unwrap(),
            35 => world.despawn(world.find("s0").unwrap()).unwrap(),
            40 => {
                world.define_layer("seen", Layer::new(Combine::Add, None).with_cell(2.0)).unwrap()
            }
            50 => world.clear_layer("noise"),
            _ => {}
        });
    }
}

#[test]
fn what_has_faded_leaves_nothing_behind() {
    let [mut stamped, mut plain] = [Host::new(), Host::new()];
    stamped.world.stamp(Vec3::ZERO, Stamp::new("danger", 0.004, 20.0)).unwrap();
    assert_ne!(stamped.world.state_hash(), plain.world.state_hash());
    let cells = |host: &Host| {
        Frame::of(&host.world, Focus::default(), |_| false)
            .influence
            .pop()
            .map(|it| it.values.len())
    };
    assert!(cells(&stamped) > Some(600));
    [&mut stamped, &mut plain].into_iter().for_each(|host| _ = host.run(901));
    assert_eq!((cells(&stamped), stamped.world.state_hash()), (None, plain.world.state_hash()));
}

#[test]
fn a_full_layer_forgets_its_faintest_cells() {
    let mut host = Host::new();
    let place = |number: u32| at(8.0 * number as f32, 0.0);
    for number in 0..33_000 {
        host.world.stamp(place(number), Stamp::new("a", 1.0 + (number % 2) as f32, 0.0)).unwrap();
    }
    let kept = |first| {
        (first..33_000).step_by(2).filter(|it| host.world.influence("a", place(*it)) > 0.0).count()
    };
    assert!(kept(1) == 16_500 && kept(0) < 9000);
}

#[test]
fn a_flood_of_stamps_is_spread_over_ticks_and_none_is_lost() {
    let shouter = brain(
        "shouter",
        "
        influence: { noise: { half_life: never } }
        behavior: { sequence: [ { stamp: { layer: noise, radius: 30 } }, { wait: 99s } ] }",
    );
    let mut host = Host::new();
    (0..20).for_each(|_| _ = host.spawn(Spawn::agent(&shouter)));
    let sums = [(); 5].map(|()| (host.run(1), host.world.influence("noise", Vec3::ZERO)).1);
    assert_eq!(sums, [5.0, 10.0, 15.0, 20.0, 20.0]);
}

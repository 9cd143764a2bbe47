//! Level of detail: pinned, by distance, and through snapshots and saves.

use wits::{Brain, EntityId, Error, Lod, Phase, Spawn, Vec3, World};

use crate::host::{Host, at, brain};

const NEAR: Lod = Lod::every(0.1);
const FAR: Lod = Lod::new(0.5, 1.0, 0.25);

/// It walks without end, and would think, look and avoid on every tick.
fn walker() -> Brain {
    let body = "
        memory: { thoughts: 0 }
        body: { speed: 1, avoid: true }
        senses: { sight: { range: 4 }, every: 0s }
        behavior:
          parallel:
            - move_to: self + [0, 900]
            - repeat: { do: { set: { thoughts: thoughts + 1 } } }";
    brain("walker", body)
}

/// Walkers two units apart along x.
fn row(host: &mut Host, count: u32) -> Vec<EntityId> {
    let walker = walker();
    (0..count).map(|x| host.spawn(Spawn::agent(&walker).at(at(x as f32 * 2.0, 0.0)))).collect()
}

fn turns(world: &World) -> [u64; 3] {
    [Phase::Think, Phase::Sense, Phase::Avoid].map(|phase| world.profile().count(phase))
}

#[test]
fn turns_come_at_the_rates_given_and_are_spread_evenly() {
    let mut host = Host::new();
    let agents = row(&mut host, 300);
    host.run(5);
    assert_eq!(turns(&host.world), [300; 3]);
    agents.iter().for_each(|id| host.world.set_lod(*id, Some(FAR)).unwrap());
    host.run(55);
    let (thoughts, start) = (host.number(agents[7], "thoughts"), host.position(agents[7]));
    for _ in 0..120 {
        host.run(1);
        assert_eq!(turns(&host.world), [300 / 30, 300 / 60, 300 / 15]);
    }
    assert_eq!(host.number(agents[7], "thoughts"), thoughts + 4.0);
    assert!(host.position(agents[7]).distance(start + at(0.0, 2.0)) < 0.01, "it keeps its pace");
}

#[test]
fn a_level_of_detail_never_hurries_a_brain() {
    let body = "senses: { sight: { range: 4 }, every: 1s }\nbehavior: { wait: 9s }";
    let (mut host, agent) = Host::solo(body);
    host.world.set_lod(agent, Some(NEAR)).unwrap();
    let looks = |_| (host.run(1), host.world.profile().count(Phase::Sense)).1;
    assert_eq!((0..180).map(looks).sum::<u64>(), 3);
}

#[test]
fn bands_follow_the_nearest_point_of_interest() {
    let mut host = Host::new();
    let agents = row(&mut host, 200);
    let lods = |host: &Host| [2, 10, 100, 199].map(|at| host.world.lod(agents[at]).unwrap());
    host.world.set_lod_bands(&[(10.0, NEAR), (50.0, FAR)]).unwrap();
    assert_eq!(lods(&host), [FAR; 4], "nothing is of interest yet");

    let player = host.spawn(Spawn::character("player").at(at(0.0, -2.0)));
    host.world.set_points_of_interest(&[player], &[at(380.0, 0.0)]).unwrap();
    host.run(15);
    assert_eq!(lods(&host), [Lod::FULL, NEAR, FAR, NEAR]);

    host.world.set_lod(agents[2], Some(NEAR)).unwrap();
    host.world.teleport(player, at(200.0, -2.0)).unwrap();
    host.run(15);
    assert_eq!(lods(&host), [NEAR, FAR, Lod::FULL, NEAR]);
    host.world.set_lod(agents[2], None).unwrap();
    host.world.despawn(player).unwrap();
    host.run(15);
    assert_eq!(lods(&host), [FAR, FAR, FAR, NEAR]);

    host.world.set_lod_bands(&[]).unwrap();
    assert_eq!(lods(&host), [Lod::FULL; 4]);
}

#[test]
fn a_meter_fills_as_fast_for_an_agent_that_seldom_looks() {
    let meter = |lod| {
        let body = "senses: { sight: { range: 9 }, meter: { fill: 0.2 } }\nbehavior: { wait: 9s }";
        let (mut host, agent) = Host::solo(body);
        let thief = host.spawn(Spawn::character("thief").at(at(3.0, 0.0)));
        host.world.set_lod(agent, Some(lod)).unwrap();
        host.run(181);
        host.world.perception(agent).unwrap().contact(thief).unwrap().meter
    };
    assert!([Lod::FULL, FAR].iter().all(|lod| (meter(*lod) - 0.6).abs() < 0.01));
}

#[test]
fn bad_levels_of_detail_are_refused_and_change_nothing() {
    let mut host = Host::new();
    let (agent, gone) = (row(&mut host, 1)[0], host.spawn(Spawn::object("apple")));
    let world = &mut host.world;
    assert_eq!(world.set_lod(gone, Some(NEAR)), Err(Error::NoBrain(gone)));
    world.despawn(gone).unwrap();
    let hash = world.state_hash();
    let refused = [
        world.set_lod(agent, Some(Lod::new(1.0, -1.0, 1.0))),
        world.set_lod(agent, Some(Lod::every(f32::NAN))),
        world.set_lod_bands(&[(50.0, FAR), (10.0, NEAR)]),
        world.set_lod_bands(&[(f32::INFINITY, FAR)]),
        world.set_points_of_interest(&[agent, gone], &[]),
        world.set_points_of_interest(&[agent], &[Vec3::NAN]),
    ];
    assert!(refused.iter().all(Result::is_err), "{refused:?}");
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn bands_survive_snapshots_saves_and_threads() {
    let start = |threads| {
        let mut host = Host::with(|settings| settings.threads = threads);
        let agents = row(&mut host, 300);
        host.world.set_lod_bands(&[(10.0, NEAR), (50.0, FAR)]).unwrap();
        host.world.set_points_of_interest(&[agents[40]], &[at(400.0, -9.5)]).unwrap();
        host.world.set_lod(agents[41], Some(FAR)).unwrap();
        host.run(20);
        host
    };
    let end = |host: &mut Host| (host.run(70), host.world.state_hash()).1;
    let mut host = start(1);
    let (snapshot, save) = (host.world.snapshot(), host.world.save(&[]).unwrap());
    let hash = end(&mut host);
    assert_eq!(end(&mut start(3)), hash);

    host.world.set_lod_bands(&[]).unwrap();
    assert_ne!(host.world.state_hash(), hash);
    host.world.restore(&snapshot);
    assert_eq!(end(&mut host), hash);

    let mut later = Host::new();
    later.world.add_brain(&walker()).unwrap();
    later.world.load(&save).unwrap();
    assert_eq!(end(&mut later), hash);
}

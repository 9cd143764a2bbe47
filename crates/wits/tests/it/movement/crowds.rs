//! Agents that avoid each other in a world.

use wits::{Level, MaterialId, Spawn, TickRate, Vec3};

use super::{arrivals, on_grid_and_mesh, once, overlap, run_until, send};
use crate::host::{Host, at, brain, level};

fn at_20_hz() -> Host {
    Host::with(|settings| settings.tick_rate = TickRate::new(20).unwrap())
}

fn idler(avoid: &str) -> wits::Brain {
    brain("idler", &format!("body: {{ avoid: {avoid} }}\nbehavior: {{ wait: 9999s }}"))
}

fn positions(host: &Host) -> Vec<Vec3> {
    host.world.bodies().map(|body| body.position).collect()
}

/// When and where moves failed.
fn failures(host: &Host) -> String {
    let failed = host.trace.iter().filter(|entry| entry.event == "move_failed");
    let goal = |id| host.world.get(id, "goal").unwrap();
    let line = |entry: &wits::TraceEntry| {
        format!(
            "tick {} at {} for {:?}; ",
            entry.tick.0,
            host.position(entry.agent),
            goal(entry.agent)
        )
    };
    failed.map(line).collect()
}

#[test]
fn two_agents_at_rest_on_one_point_part_the_same_way_every_time() {
    let runs = [(); 2].map(|()| {
        let (mut host, idler) = (Host::new(), idler("true"));
        (0..2).for_each(|_| _ = host.spawn(Spawn::agent(&idler)));
        host.run(60);
        assert!(overlap(&host.world) < 1e-3);
        assert!(host.world.steering().all(|steering| steering.velocity == Vec3::ZERO));
        positions(&host)
    });
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn two_agents_swap_ends_head_on_and_never_overlap() {
    for body in ["avoid: true", "avoid: { every: 100ms }", "avoid: true, acceleration: 4"] {
        let (mut host, walker) = (Host::new(), once("walker", body, "move_to: goal"));
        let ends = [at(-5.0, 0.0), at(5.0, 0.0)];
        let agents = ends.map(|end| send(&mut host, &walker, end, -end));
        assert!(run_until(&mut host, 2, 10) < 1e-3, "{body}");
        assert!(host.position(agents[0]).distance(ends[1]) < 0.1, "{body}");
        assert!(host.position(agents[1]).distance(ends[0]) < 0.1, "{body}");
    }
}

#[test]
fn two_hundred_on_a_circle_all_reach_the_opposite_side() {
    for avoid in ["true", "{ every: 100ms }"] {
        let mut host = at_20_hz();
        let walker = once("walker", &format!("radius: 0.5, avoid: {avoid}"), "move_to: goal");
        let starts = (0..200).map(|index| index as f32 / 200.0 * std::f32::consts::TAU);
        let starts: Vec<_> = starts.map(|angle| at(angle.cos(), angle.sin()) * 50.0).collect();
        starts.iter().for_each(|start| _ = send(&mut host, &walker, *start, -*start));
        let deepest = run_until(&mut host, 200, 150);
        assert_eq!(arrivals(&host), 200, "{avoid}: {}", failures(&host));
        assert!(deepest < 0.05, "{avoid}: {deepest}");
        let misses = starts.iter().zip(positions(&host)).map(|(start, end)| end.distance(-*start));
        let worst = misses.fold(0.0, f32::max);
        assert!(worst < 1.0, "{avoid}: {worst}");
    }
}

#[test]
fn two_groups_of_a_hundred_pass_each_other_in_a_corridor() {
    for avoid in ["true", "{ every: 100ms }"] {
        let mut host = at_20_hz();
        host.world.set_level(Level::new(90, 8).unwrap());
        let walker = once("walker", &format!("avoid: {avoid}"), "move_to: goal");
        for index in 0..100 {
            let start = at(1.0 + (index / 5) as f32 * 1.5, 1.0 + (index % 5) as f32 * 1.5);
            send(&mut host, &walker, start, start + at(59.5, 0.0));
            send(&mut host, &walker, start + at(59.5, 0.0), start);
        }
        let deepest = run_until(&mut host, 200, 150);
        assert_eq!(arrivals(&host), 200, "{avoid}: {}", failures(&host));
        assert!(deepest < 0.05, "{avoid}: {deepest}");
        for (index, position) in positions(&host).into_iter().enumerate() {
            assert_eq!(position.x > 45.0, index % 2 == 0);
        }
    }
}

#[test]
fn the_small_one_takes_the_gap_and_the_large_one_goes_round_beside_a_crowd() {
    let mut level = Level::new(24, 20).unwrap();
    (0..15).filter(|z| *z != 4).for_each(|z| level.set(12, z, MaterialId::WALL).unwrap());
    for mut host in on_grid_and_mesh(&level, 0.3) {
        let idler = idler("true");
        for index in 0..12 {
            let place = at(9.5 + (index % 3) as f32, 5.5 + (index / 3) as f32);
            host.spawn(Spawn::agent(&idler).at(place));
        }
        let [small, large] = [("small", 0.3, 4.5), ("large", 1.0, 2.0)].map(|(name, radius, z)| {
            let walker = once(name, &format!("radius: {radius}, avoid: true"), "move_to: goal");
            send(&mut host, &walker, at(4.5, z), at(19.5, z))
        });
        let mut crossings = [None; 2];
        for _ in 0..30 * 60 {
            host.run(1);
            assert!(super::depth_in_walls(&host.world) < 2e-3);
            for (crossing, id) in crossings.iter_mut().zip([small, large]) {
                let here = host.position(id);
                *crossing = crossing.or((here.x > 12.5).then_some(here.z));
            }
        }
        assert_eq!(arrivals(&host), 2);
        assert!(crossings[0].unwrap() < 5.0 && crossings[1].unwrap() > 15.0, "{crossings:?}");
    }
}

#[test]
fn a_crowd_turns_a_corner_and_files_through_a_door() {
    let mut level = Level::new(30, 20).unwrap();
    (0..20).filter(|z| *z != 16).for_each(|z| level.set(15, z, MaterialId::WALL).unwrap());
    for leaf in ["move_to: goal", "move_to: { to: goal, flow: true }"] {
        for mut host in on_grid_and_mesh(&level, 0.3) {
            let walker = once("walker", "avoid: { every: 50ms }, stuck_after: 20s", leaf);
            for index in 0..40 {
                let start = at(2.5 + (index % 8) as f32, 2.5 + (index / 8) as f32);
                send(&mut host, &walker, start, at(24.5, 5.5));
            }
            let deepest = run_until(&mut host, 40, 60);
            assert_eq!(arrivals(&host), 40, "{leaf}");
            assert!(deepest < 0.05, "{leaf}: {deepest}");
            assert!(positions(&host).iter().all(|end| end.distance(at(24.5, 5.5)) < 6.0), "{leaf}");
        }
    }
}

#[test]
fn many_with_one_goal_come_to_rest_around_it_though_they_are_sent_again_and_again() {
    for avoid in ["true", "{ every: 100ms }"] {
        let mut host = at_20_hz();
        let eager =
            brain("eager", &format!("body: {{ avoid: {avoid} }}\nbehavior: {{ move_to: [0, 0] }}"));
        for index in 0..60 {
            host.spawn(
                Spawn::agent(&eager).at(at(10.0 + (index % 10) as f32, (index / 10) as f32)),
            );
        }
        host.run(40 * 20);
        let before = positions(&host);
        host.run(5 * 20);
        assert_eq!(before, positions(&host), "{avoid}");
        assert_eq!(host.names("move_failed"), [""; 0], "{avoid}");
        assert!(overlap(&host.world) < 0.02, "{avoid}: {}", overlap(&host.world));
        for end in &before {
            let leans_on =
                |other: &Vec3| other.length() < end.length() && other.distance(*end) < 1.001;
            assert!(
                end.length() < 0.6 || before.iter().any(leans_on),
                "{avoid}: {end} stopped short"
            );
        }
    }
}

#[test]
fn a_goal_that_is_stood_on_is_reached_beside_it() {
    let blockers =
        [Spawn::prop("barrel"), Spawn::character("player"), Spawn::agent(&idler("true"))];
    for blocker in blockers {
        let mut host = Host::new();
        let blocker = host.spawn(blocker.at(at(6.0, 0.0)));
        let walker = once("walker", "avoid: true", "move_to: goal");
        let agent = send(&mut host, &walker, Vec3::ZERO, at(6.0, 0.0));
        assert!(run_until(&mut host, 1, 8) < 2e-3);
        assert_eq!((arrivals(&host), host.position(blocker)), (1, at(6.0, 0.0)));
        assert!(host.position(agent).distance(at(6.0, 0.0)) < 1.1);
    }
}

#[test]
fn an_idle_agent_leaves_a_doorway_unless_it_makes_no_way() {
    for (avoid, result) in [("true", "arrived"), ("{ makes_way: false }", "failed")] {
        let mut host = Host::new();
        host.world.set_level(level(&["....###....", "...........", "....###...."]));
        let idler = host.spawn(Spawn::agent(&idler(avoid)).radius(0.4).at(at(5.5, 1.5)));
        send(
            &mut host,
            &once("walker", "avoid: true", "move_to: goal"),
            at(0.5, 1.5),
            at(10.5, 1.5),
        );
        assert!(run_until(&mut host, 1, 20) < 0.01);
        assert_eq!(host.names("cue"), [result]);
        assert_eq!(host.position(idler) == at(5.5, 1.5), result == "failed");
    }
}

#[test]
fn agents_keep_clear_of_a_player_who_heeds_nobody() {
    let mut host = Host::new();
    let player = host.spawn(Spawn::character("player").at(at(10.0, 0.0)));
    host.spawn(Spawn::agent(&idler("true")).at(at(-4.0, 0.05)));
    send(&mut host, &once("walker", "avoid: true", "move_to: goal"), Vec3::ZERO, at(12.0, 0.0));
    for tick in 0..600 {
        host.world.set_pose(player, at(10.0 - tick as f32 / 30.0, 0.0), Vec3::ZERO).unwrap();
        host.run(1);
        assert!(overlap(&host.world) < 0.01, "on tick {tick}");
    }
    assert_eq!(arrivals(&host), 1);
}

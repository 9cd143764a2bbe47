//! `move_to` on grids and navmeshes, over links, by flow fields, and when it cannot go on.

use wits::navigate::LinkId;
use wits::{Error, Level, MaterialId, Name, Spawn, Vec3};

use super::{arrivals, on_grid_and_mesh, once, run_until, send, two_floors};
use crate::host::{Host, at, brain, level};

const ROOMS: [&str; 5] = ["....#....", "....#....", ".........", "....#....", "....#...."];
const WITH_REASON: &str = "move_to: { to: goal, reason: why }";

#[test]
fn a_move_ends_the_same_on_grid_and_mesh() {
    let rows = ["..#.....#..", "..#.###.#..", "....###.#..", "..#.###.#.."];
    let cases = [
        (at(0.5, 0.5), at(7.5, 3.5), None),
        (at(0.1, 0.1), at(7.9, 3.9), None),
        (at(0.5, 0.5), at(9.5, 0.5), Some("unreachable")),
        (at(0.5, 0.5), at(4.2, 2.5), Some("goal_blocked")),
        (at(5.5, 2.5), at(0.5, 0.5), None),
        (at(-30.0, 2.5), at(0.5, 0.5), Some("start_blocked")),
    ];
    for radius in [0.0, 0.3, 0.5] {
        for (from, to, reason) in cases {
            for mut host in on_grid_and_mesh(&level(&rows), radius) {
                let walker = once("walker", &format!("radius: {radius}"), WITH_REASON);
                let agent = send(&mut host, &walker, from, to);
                host.run(400);
                let why = host.world.get(agent, "why").unwrap().name();
                assert_eq!(
                    why.and_then(|why| host.world.word(why)),
                    reason,
                    "{radius} {from} {to}"
                );
                assert_eq!(host.names("cue").len(), 1);
                assert!(reason.is_some() || host.position(agent).distance(to) < 0.7);
            }
        }
    }
}

#[test]
fn only_the_paths_that_a_change_touches_are_found_again() {
    let mut rows = ROOMS;
    rows[4] = ".........";
    for mut host in on_grid_and_mesh(&level(&rows), 0.3) {
        let walker = once("walker", "", "move_to: goal");
        let crossing = send(&mut host, &walker, at(0.5, 2.5), at(8.5, 2.5));
        let staying = send(&mut host, &walker, at(0.5, 0.5), at(0.5, 4.5));
        host.run(10);
        let before = host.world.path(staying).to_vec();
        host.world.set_cell(4, 2, MaterialId::WALL).unwrap();
        host.run(1);
        assert_eq!(host.world.path(staying), before);
        assert!(host.world.path(crossing).iter().any(|corner| corner.position.z > 4.0));
        run_until(&mut host, 2, 10);
        assert_eq!(arrivals(&host), 2);
    }
}

#[test]
fn a_stuck_agent_fails_its_move_and_its_brain_reads_why() {
    let mut host = Host::new();
    host.world.set_level(level(&ROOMS));
    let text = "
        memory: { why: name }
        body: { stuck_after: 2s }
        behavior:
          sequence:
            - invert: { move_to: { to: [8.5, 2.5], reason: why } }
            - condition: why == stuck
            - cue: cursed
            - wait: 99s";
    let agent = host.spawn(Spawn::agent(&brain("walker", text)).at(at(0.5, 2.5)));
    // The game's physics has an obstacle that Wits knows nothing of.
    for _ in 0..600 {
        host.run(1);
        host.world.set_pose(agent, host.position(agent).min(at(3.75, 9.0)), Vec3::ZERO).unwrap();
    }
    let &[failed] = &host.ticks("move_failed", "stuck")[..] else { panic!("expected one failure") };
    assert!((170..240).contains(&failed), "{failed}");
    assert_eq!(host.names("cue"), ["cursed"]);
}

/// Two rooms with only a ladder between them, and an agent that has walked up to it.
fn at_the_ladder(leaf: &str) -> Vec<(Host, wits::EntityId)> {
    let hosts = on_grid_and_mesh(&level(&["....#...."; 5]), 0.3).into_iter().map(|mut host| {
        host.world.add_link(LinkId(7), "climb", [at(3.5, 0.5), at(5.5, 0.5)], 3.0).unwrap();
        let agent = send(&mut host, &once("walker", "", leaf), at(0.5, 4.5), at(8.5, 4.5));
        host.run(150);
        assert!(host.position(agent).distance(at(3.5, 0.5)) < 0.1);
        assert_eq!(host.names("request"), ["climb"]);
        let args = host.world.open_requests().flat_map(|request| request.args.iter());
        let words: Vec<_> = args.filter_map(|(name, _)| host.world.word(name)).collect();
        assert_eq!(words, ["from", "to", "link"]);
        (host, agent)
    });
    hosts.collect()
}

#[test]
fn a_link_reaches_the_game_as_a_request_and_the_move_goes_on_beyond_it() {
    for leaf in ["move_to: goal", "move_to: { to: goal, flow: true }"] {
        for (mut host, agent) in at_the_ladder(leaf) {
            host.run(600);
            let request = host.world.open_requests().next().unwrap();
            assert_eq!(request.args.get("link").number(), Some(7.0));
            let exit = request.args.get("to").position().unwrap();
            host.world.set_pose(agent, exit, Vec3::ZERO).unwrap();
            host.complete(agent, "climb", true);
            run_until(&mut host, 1, 5);
            assert!(host.position(agent).distance(at(8.5, 4.5)) < 0.1);
            assert_eq!((host.names("done"), host.names("request").len()), (vec!["climb"], 1));
        }
    }
}

#[test]
fn a_link_is_cancelled_with_its_move_and_fails_it_when_refused() {
    for (mut host, agent) in at_the_ladder("timeout: { after: 3s, do: { move_to: goal } }") {
        let ticket = host.ticket(agent, "climb");
        host.run(60);
        assert_eq!(host.ticks("cancel", "climb"), [180]);
        assert!(!host.world.complete(ticket, true));
    }
    for (mut host, agent) in at_the_ladder(WITH_REASON) {
        host.complete(agent, "climb", false);
        host.run(3);
        assert_eq!(host.world.get(agent, "why").unwrap().name(), Some(Name::new("refused")));
        assert!(host.names("cancel").is_empty());
    }
}

#[test]
fn a_link_that_is_removed_is_not_taken() {
    for mut host in on_grid_and_mesh(&level(&["....#...."; 5]), 0.3) {
        host.world.add_link(LinkId(1), "jump", [at(3.5, 0.5), at(5.5, 0.5)], 2.0).unwrap();
        send(&mut host, &once("walker", "", "move_to: goal"), at(0.5, 4.5), at(8.5, 4.5));
        host.run(20);
        assert!(host.world.remove_link(LinkId(1)) && !host.world.remove_link(LinkId(1)));
        assert_eq!(host.run(200), "20 move_failed unreachable, 21 cue failed");
        let bad = host.world.add_link(LinkId(2), "jump", [Vec3::NAN, Vec3::ONE], 1.0);
        assert_eq!(bad, Err(Error::NotFinite("a position")));
    }
}

#[test]
fn agents_climb_a_ramp_to_the_floor_above_and_never_leave_the_mesh() {
    for (body, count) in [("", 1), ("acceleration: 3", 1), ("avoid: true", 6)] {
        let mut host = Host::new();
        host.world.set_navmesh(two_floors(), 0.3).unwrap();
        let walker = once("walker", body, "move_to: { to: goal, range: 0.2 }");
        let starts = (0..count).map(|index| at(1.0 + (index % 3) as f32, 1.0 + (index / 3) as f32));
        let agents: Vec<_> =
            starts.map(|from| send(&mut host, &walker, from, from.with_y(3.0))).collect();
        for _ in 0..30 * 60 {
            host.run(1);
            for &agent in &agents {
                let here = host.position(agent);
                // Its steering alone keeps it on the floor.
                host.world.navmesh().unwrap().nearest_point(here, 0.04).expect(body);
            }
        }
        let ends: Vec<_> = agents.iter().map(|agent| host.position(*agent)).collect();
        assert_eq!(arrivals(&host), count, "{body}: {ends:?} {:?}", host.names("move_failed"));
        assert!(agents.iter().all(|agent| (host.position(*agent).y - 3.0).abs() < 0.01));
    }
}

#[test]
fn a_straight_move_stops_at_the_rim_of_a_mesh() {
    let mut host = Host::new();
    host.world.set_navmesh(two_floors(), 0.3).unwrap();
    let agent =
        send(&mut host, &once("walker", "speed: 40", "seek: goal"), at(5.0, 1.0), at(5.0, 9.0));
    host.run(400);
    assert!(host.position(agent).distance(at(5.0, 4.0)) < 0.01);
    assert_eq!(host.names("move_failed"), ["stuck"]);
}

#[test]
fn one_flow_field_starts_a_crowd_sooner_than_its_paths_would() {
    let mut level = Level::new(40, 40).unwrap();
    (0..36).for_each(|z| level.set(20, z, MaterialId::WALL).unwrap());
    let starts = [true, false].map(|flow| {
        let mut host = Host::with(|settings| settings.path_budget = 200);
        host.world.set_level(level.clone());
        let walker = once("walker", "speed: 10", &format!("move_to: {{ to: goal, flow: {flow} }}"));
        for index in 0..400 {
            send(
                &mut host,
                &walker,
                at(0.5 + (index % 16) as f32, 0.5 + (index / 16) as f32),
                at(35.2, 3.7),
            );
        }
        host.run(12);
        let walking =
            host.world.steering().filter(|steering| steering.velocity != Vec3::ZERO).count();
        // The change begins the field again.
        host.world.set_cell(20, 36, MaterialId::WALL).unwrap();
        host.run(700);
        assert_eq!(arrivals(&host), 400);
        assert!(host.world.bodies().all(|body| body.position.distance(at(35.2, 3.7)) < 0.06));
        walking
    });
    assert!(starts[0] == 400 && starts[1] < 200, "{starts:?}");
}

#[test]
fn a_flow_with_no_way_fails_as_a_path_does() {
    for (goal, reason) in [(at(8.5, 0.5), "unreachable"), (at(4.5, 0.5), "goal_blocked")] {
        let mut host = Host::new();
        host.world.set_level(level(&["....#...."; 3]));
        send(
            &mut host,
            &once("walker", "", "move_to: { to: goal, flow: true }"),
            at(0.5, 0.5),
            goal,
        );
        host.run(10);
        assert_eq!(host.names("move_failed"), [reason]);
    }
}

#[test]
fn a_fast_agent_arrives_when_frames_hold_several_ticks() {
    let mut host = Host::new();
    let agent =
        send(&mut host, &once("walker", "speed: 9", "move_to: goal"), Vec3::ZERO, at(4.0, 0.0));
    let mut cues = 0;
    for _ in 0..20 {
        host.world.advance(0.05).unwrap();
        let velocity = host.world.steering_of(agent).unwrap().velocity;
        host.world.set_pose(agent, host.position(agent) + velocity * 0.05, Vec3::ZERO).unwrap();
        assert!(host.position(agent).x < 4.001);
        cues += host.world.output().cues().len();
    }
    assert_eq!(cues, 1);
}

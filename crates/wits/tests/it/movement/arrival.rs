//! A move tells the truth about its arrival, and whoever has a way gets there.

use wits::navigate::NavMesh;
use wits::{EntityId, Level, Rng, Spawn, Vec3};

use super::{arrivals, on_grid_and_mesh, once, overlap, run_until, send};
use crate::host::{Host, at, brain, level, thinking_every};

/// Open ground, a grid and a mesh, all with no walls.
pub(super) fn on_every_ground(side: u32) -> Vec<Host> {
    [Host::new()]
        .into_iter()
        .chain(on_grid_and_mesh(&Level::new(side, side).unwrap(), 0.3))
        .collect()
}

/// Runs one agent's move to its end. Gives why it failed, and where the agent was when it was told.
pub(super) fn outcome(host: &mut Host, agent: EntityId, seconds: u32) -> (Option<String>, Vec3) {
    for _ in 0..seconds * 60 {
        let here = host.position(agent);
        if host.run(1).contains("cue") {
            let why = host.world.get(agent, "why").unwrap().name();
            return (why.and_then(|why| host.world.word(why)).map(String::from), here);
        }
    }
    panic!("the move never ended, and the agent is at {}", host.position(agent));
}

pub(super) fn go(
    host: &mut Host,
    body: &str,
    settings: &str,
    [from, to]: [Vec3; 2],
) -> (Option<String>, Vec3) {
    let walker = once("walker", body, &format!("move_to: {{ to: goal, reason: why, {settings} }}"));
    let agent = send(host, &walker, from, to);
    outcome(host, agent, 60)
}

/// A brain that makes one move, and raises `near` or `far` if it succeeds, by `distance()`.
fn honest(body: &str, leaf: &str, range: f32, then: &str) -> wits::Brain {
    let check = format!(
        "selector: [ {{ sequence: [ {{ condition: distance(prey) <= {range} }}, {{ cue: near }} ] }}, {{ cue: far }} ]"
    );
    let text = format!(
        "memory: {{ prey: entity }}\nbody: {{ {body} }}\nbehavior: {{ sequence: [ {{ selector: [ {{ sequence: [ {{ {leaf} }}, {{ {check} }}, {{ {then} }} ] }}, {{ cue: failed }} ] }}, {{ wait: 9999s }} ] }}"
    );
    brain("honest", &text)
}

fn crowd_at_a_well(host: &mut Host, count: usize, range: f32, then: &str) {
    let well = host.spawn(Spawn::object("well").at(at(20.0, 20.0)));
    let drinker =
        honest("avoid: true", &format!("move_to: {{ to: prey, range: {range} }}"), range, then);
    for index in 0..count {
        let start = at(2.0 + (index / 10) as f32, 15.0 + (index % 10) as f32);
        host.spawn(Spawn::agent(&drinker).at(start).set("prey", well));
    }
}

#[test]
fn of_a_hundred_at_a_well_none_succeeds_out_of_range_and_the_rest_are_crowded_out() {
    for mut host in on_every_ground(40) {
        crowd_at_a_well(&mut host, 100, 2.0, "wait: 0s");
        assert!(run_until(&mut host, 100, 90) <= 0.03);
        let near = host.ticks("cue", "near").len();
        assert!(near >= 20, "{near}");
        assert_eq!(host.names("move_failed"), vec!["crowded"; 100 - near]);
    }
}

#[test]
fn all_have_their_turn_at_a_well_when_each_leaves_after_a_while() {
    for mut host in on_every_ground(40) {
        let leave = "sequence: [ { wait: 3s }, { move_to: { to: 'random_point([20, 34], 5)', range: 3 } } ]";
        crowd_at_a_well(&mut host, 40, 1.0, leave);
        run_until(&mut host, 40, 180);
        assert_eq!(host.names("cue"), ["near"; 40], "{:?}", host.names("move_failed"));
    }
}

#[test]
fn every_move_counts_height() {
    for node in ["move_to", "seek", "arrive"] {
        for (height, range, arrives) in
            [(5.0, "1", false), (5.0, "0", false), (1.5, "2", true), (0.9, "0", true)]
        {
            for mut host in on_every_ground(12) {
                let leaf = format!("{node}: {{ to: goal, range: {range}, reason: why }}");
                let jar = at(8.0, 2.0).with_y(height);
                let agent = send(&mut host, &once("cook", "", &leaf), at(2.0, 2.0), jar);
                let (why, end) = outcome(&mut host, agent, 20);
                assert_eq!(why.is_none(), arrives, "{leaf}, {height}: {why:?}");
                assert!(range != "2" || end.distance(jar) <= 2.0);
            }
        }
    }
}

const MOAT: [&str; 7] = [
    "..............",
    "......#######.",
    "......#######.",
    "......##...##.",
    "......#######.",
    "......#######.",
    "..............",
];

#[test]
fn a_target_in_a_wall_or_on_an_island_is_reached_from_wherever_is_in_range() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let target = at(rng.between(6.0, 13.0), rng.between(1.0, 6.0));
        let to_bank = [target.x - 6.0, 13.0 - target.x, target.z - 1.0, 6.0 - target.z];
        let least = to_bank.into_iter().fold(f32::MAX, f32::min) + 0.3;
        for (range, arrives) in [(least + 0.03, true), (least + 2.0, true), (least - 0.03, false)] {
            for mut host in on_grid_and_mesh(&level(&MOAT), 0.3) {
                let (why, end) =
                    go(&mut host, "", &format!("range: {range}"), [at(0.5, 3.5), target]);
                assert_eq!(why.is_none(), arrives, "{target} within {range}: {why:?}");
                assert!(!arrives || end.distance(target) <= range);
            }
        }
    }
}

#[test]
fn an_archer_takes_the_short_way_into_range_and_not_the_bridge() {
    let rows = [
        "....##....",
        "....##....",
        "....##....",
        "....##....",
        "....##....",
        "....##....",
        "..........",
    ];
    for mut host in on_grid_and_mesh(&level(&rows), 0.3) {
        let (why, end) = go(&mut host, "", "range: 4", [at(0.5, 0.5), at(7.0, 0.5)]);
        assert!(why.is_none() && end.distance(at(3.0, 0.5)) < 0.6, "{why:?} {end}");
    }
}

#[test]
fn in_sight_goes_round_the_wall_and_sees_a_lever_in_it() {
    let rows = ["....#....", "....#....", "....#....", "....#....", "........."];
    for (target, is_lever) in [(at(5.5, 0.5), false), (at(4.5, 0.5), true)] {
        for mut host in on_grid_and_mesh(&level(&rows), 0.3) {
            let (why, end) = go(&mut host, "", "range: 3, in_sight: true", [at(0.5, 0.5), target]);
            assert!(why.is_none() && end.distance(target) <= 3.0, "{why:?} {end}");
            assert_eq!(end.x < 4.0, is_lever, "{end}");
        }
    }
}

#[test]
fn a_partial_move_goes_as_near_as_it_can_and_says_so() {
    for (settings, target, nearest) in
        [("", at(9.5, 3.3), at(9.5, 0.7)), ("range: 1", at(12.0, 3.5), at(13.3, 3.5))]
    {
        for mut host in on_grid_and_mesh(&level(&MOAT), 0.3) {
            let (why, end) =
                go(&mut host, "", &format!("partial: true, {settings}"), [at(0.5, 3.5), target]);
            assert_eq!(why.as_deref(), Some("partial"));
            assert!(end.distance(target) < nearest.distance(target) + 0.15, "{end}");
        }
    }
    let (why, _) = go(&mut Host::new(), "", "partial: true", [Vec3::ZERO, at(3.0, 0.0)]);
    assert_eq!(why, None);
}

#[test]
fn a_wide_body_gets_no_goal_beyond_a_wall() {
    let rows = ["........#.#......", "........#.#......", "........#.#......", "........#.#......"];
    for mut host in on_grid_and_mesh(&level(&rows), 1.0) {
        let (why, _) = go(&mut host, "radius: 1", "", [at(2.0, 2.0), at(9.1, 2.0)]);
        assert_eq!(why.as_deref(), Some("goal_blocked"));
    }
}

#[test]
fn a_move_or_a_claim_ends_at_once_when_its_target_is_despawned() {
    let leaves = [
        "move_to: prey",
        "claim: prey",
        "claim: { target: prey, do: { wait: 9s } }",
        "parallel: [ { move_to: prey }, { move_to: [-50, 0] } ]",
        "jobs: { start: sit, kinds: { sit: { claim: prey, do: { wait: 9s } } } }",
    ];
    for leaf in leaves {
        let mut host = Host::new();
        let chair = host.spawn(Spawn::object("chair").at(at(50.0, 0.0)));
        host.spawn(Spawn::agent(&once("sitter", "", leaf)).set("prey", chair));
        host.run(10);
        host.world.despawn(chair).unwrap();
        assert!(host.run(1).contains("cue failed"), "{leaf}");
        assert!(format!("{:?}", host.trace).contains("gone"), "{leaf}");
    }
}

#[test]
fn a_claim_succeeds_when_its_work_uses_the_target_up() {
    let mut host = Host::new();
    let apple = host.spawn(Spawn::object("apple"));
    let text = "memory: { food: entity }\nactions: { eat: {} }\nbehavior: { sequence: [ { claim: { target: food, do: { action: eat } } }, { cue: fed } ] }";
    let agent = host.spawn(Spawn::agent(&brain("eater", text)).set("food", apple));
    host.run(5);
    host.complete(agent, "eat", true);
    host.world.despawn(apple).unwrap();
    assert!(host.run(1).contains("cue fed"));
}

#[test]
fn a_body_in_a_wall_comes_out_on_the_nearest_side() {
    let rows = ["..#####..", "..#####..", "..#####.."];
    for (x, end) in [(3.4, 1.7), (5.4, 7.3), (1.95, 1.7)] {
        for how in ["spawn", "push", "door"] {
            let mut host = Host::new();
            host.world.set_level(level(&if how == "door" { ["........."; 3] } else { rows }));
            let start = if how == "push" { at(0.5, 1.5) } else { at(x, 1.5) };
            let idler = host.spawn(Spawn::agent(&once("idler", "", "wait: 99s")).at(start));
            host.run(5 * u32::from(how != "spawn"));
            match how {
                "push" => host.world.set_pose(idler, at(x, 1.5), Vec3::ZERO).unwrap(),
                _ => host.world.set_level(level(&rows)),
            }
            for _ in 0..90 {
                host.world.step();
                host.world.move_bodies(1.0 / 60.0).unwrap();
            }
            assert!(
                host.position(idler).distance(at(end, 1.5)) < 0.06,
                "{how}: {}",
                host.position(idler)
            );
        }
    }
}

#[test]
fn a_faster_hunter_catches_its_prey_and_is_in_range_when_it_is_told() {
    let runner = brain("runner", "body: { speed: 2 }\nbehavior: { move_to: [500, 30] }");
    for node in ["move_to: { to", "seek: { to", "arrive: { to", "intercept: { target"] {
        for body in ["", "acceleration: 2", "acceleration: 2, avoid: true", "acceleration: 0.5"] {
            for (range, told_within, every) in [(0.0, 0.651, 1), (1.0, 1.0, 1), (3.0, 3.0, 12)] {
                let mut host = Host::new();
                let deer = host.spawn(Spawn::agent(&runner).at(at(6.0, 0.0)));
                let hunter = honest(
                    body,
                    &format!("{node}: prey, range: {range} }}"),
                    told_within,
                    "wait: 0s",
                );
                let wolf = host.spawn(Spawn::agent(&hunter).set("prey", deer));
                host.world.set_lod(wolf, thinking_every(every)).unwrap();
                run_until(&mut host, 1, 25);
                assert_eq!(host.names("cue"), ["near"], "{node}, {body}, {range}");
            }
        }
    }
}

#[test]
fn a_heavy_body_neither_orbits_nor_counts_as_stuck_while_it_comes_round() {
    for node in ["move_to", "seek", "arrive"] {
        for (body, goal) in [("", "[30, 5]"), ("", "[10, 0]"), (", avoid: true", "[33, -2]")] {
            let moves = format!(
                "sequence: [ {{ seek: {{ to: [30, 0], range: 1 }} }}, {{ {node}: {goal} }} ]"
            );
            let mut host = Host::new();
            host.spawn(Spawn::agent(&once(
                "barge",
                &format!("speed: 8, acceleration: 1{body}"),
                &moves,
            )));
            run_until(&mut host, 1, 50);
            assert_eq!(host.names("cue"), ["arrived"], "{node}: {goal}");
        }
    }
}

#[test]
fn a_rooted_agent_is_not_stuck() {
    let text = "stats: { top: 3 }\nbody: { speed: top, avoid: true }\nbehavior: { sequence: [ { move_to: [9, 0] }, { cue: arrived }, { wait: 99s } ] }";
    let (mut host, agent) = Host::solo(text);
    for (speed, ticks) in [(3.0, 60), (0.0, 60 * 60), (3.0, 180)] {
        host.world.set(agent, "top", speed).unwrap();
        host.run(ticks);
    }
    assert_eq!((host.names("cue"), host.names("move_failed")), (vec!["arrived"], vec![]));
}

#[test]
fn a_game_in_centimeters_runs_as_one_in_meters() {
    let ticks = [1.0, 100.0, 0.1].map(|unit: f32| {
        let mut host = Host::new();
        for index in (-12..=12).filter(|index| *index != 0) {
            host.spawn(Spawn::prop("post").radius(0.5 * unit).at(at(0.0, index as f32) * unit));
        }
        let body = format!("avoid: true, radius: {}, speed: {}", 0.3 * unit, 3.0 * unit);
        let walker = once("walker", &body, "move_to: goal");
        let trips = Vec::from_iter((0..20).map(|index| {
            let start = at([-5.0, 5.0][index % 2], (index / 2) as f32 * 0.8 - 3.6) * unit;
            let goal = at(-start.x * 1.5, start.z * 1.5);
            (send(&mut host, &walker, start, goal), goal)
        }));
        let mut misses = [f32::MAX; 20];
        while arrivals(&host) < 20 && host.world.tick().0 < 3600 {
            host.run(1);
            for (miss, (id, goal)) in misses.iter_mut().zip(&trips) {
                *miss = miss.min(host.position(*id).distance(*goal) / unit);
            }
            assert!(overlap(&host.world) <= 0.03 * unit, "{unit}");
        }
        assert!(
            misses.iter().all(|miss| *miss < 0.7) && arrivals(&host) == 20,
            "{unit}: {misses:?}"
        );
        host.world.tick().0 as f32
    });
    assert!(ticks.iter().all(|it| (it / ticks[0] - 1.0).abs() < 0.25), "{ticks:?}");
}

#[test]
fn bodies_in_a_crush_overlap_by_at_most_a_tenth_of_their_radius() {
    for avoid in ["true", "{ every: 100ms }", "true, acceleration: 5"] {
        let mut host = on_grid_and_mesh(&Level::new(20, 8).unwrap(), 0.3).remove(0);
        let presser = once("presser", &format!("avoid: {avoid}"), "steer: [ { toward: goal } ]");
        for index in 0..120 {
            send(
                &mut host,
                &presser,
                at(4.5 + (index / 8) as f32, 0.5 + (index % 8) as f32),
                at(0.0, 0.0),
            );
        }
        let deepest = run_until(&mut host, 1, 15);
        assert!(deepest <= 0.03, "{avoid}: {deepest}");
    }
}

#[test]
fn hunters_who_come_from_one_side_spread_round_their_target() {
    for mut host in on_every_ground(20) {
        let foe = host.spawn(Spawn::character("foe").at(at(12.0, 10.0)));
        let hunter = honest("avoid: true", "move_to: { to: prey, range: 1 }", 1.0, "wait: 0s");
        for index in 0..5 {
            host.spawn(Spawn::agent(&hunter).at(at(2.0, 10.0 + index as f32)).set("prey", foe));
        }
        run_until(&mut host, 5, 30);
        assert_eq!(host.names("cue"), ["near"; 5]);
    }
}

#[test]
fn a_tracked_point_is_in_range_when_the_brain_is_told() {
    let mut host = Host::new();
    let runner = brain("runner", "body: { speed: 2 }\nbehavior: { move_to: [900, 0] }");
    let deer = host.spawn(Spawn::agent(&runner).at(at(6.0, 0.0)));
    let leaf = "move_to: { to: prey.position, track: true, range: 1 }";
    host.spawn(Spawn::agent(&honest("", leaf, 1.0, "wait: 0s")).at(at(0.0, 5.0)).set("prey", deer));
    run_until(&mut host, 1, 20);
    assert_eq!(host.names("cue"), ["near"]);
}

#[test]
fn a_body_whose_origin_is_above_the_mesh_needs_a_range_that_reaches_the_floor() {
    let corners = [at(0.0, 0.0), at(12.0, 0.0), at(12.0, 4.0), at(0.0, 4.0)];
    for (range, why) in [("range: 2.5", None), ("range: 0.5", Some("unreachable"))] {
        let mut host = Host::new();
        host.world.set_navmesh(NavMesh::new(&corners, [[0, 1, 2, 3]]).unwrap(), 0.3).unwrap();
        let trip = [at(1.0, 1.0).with_y(2.0), at(11.0, 1.0)];
        assert_eq!(go(&mut host, "", range, trip).0.as_deref(), why);
    }
}

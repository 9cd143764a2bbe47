//! The sources of a pick, its budget, its claims and its explanation.

use wits::debug::{Focus, Frame};
use wits::{Brain, Registry, Rng, Settings, Spawn, Value, Vec3, World};

use super::{Ground, open_point, outcome, picker};
use crate::host::{Host, at, brain, file, level, move_bodies};

fn spot(settings: &str) -> Option<Vec3> {
    let mut host = Host::new();
    let beat = host.world.set_route("beat", &[at(1.0, 0.0), at(5.0, 0.0), at(3.0, 0.0)]).unwrap();
    host.spawn(Spawn::object("crate").at(at(0.0, 7.0)));
    let agent = picker(&mut host, Vec3::ZERO, "", &format!("into: spot, {settings}"));
    host.world.set(agent, "beat", beat).unwrap();
    outcome(&mut host, agent, "spot").position()
}

#[test]
fn each_source_has_its_order_and_the_first_of_equals_wins() {
    assert_eq!(spot("from: { grid: { radius: 1.5 } }"), Some(at(-1.0, -1.0)));
    assert_eq!(
        spot("from: { grid: { radius: 0.3, spacing: 0.1 } }, score: it.x").unwrap().x,
        0.1 * 3.0
    );
    assert_eq!(spot("from: { ring: { around: [1, 1], radius: 2, count: 4 } }"), Some(at(3.0, 1.0)));
    assert_eq!(spot("from: beat, score: it.x"), Some(at(5.0, 0.0)));
    assert_eq!(spot("from: { route: beat }, where: it.x > 2"), Some(at(5.0, 0.0)));
    assert_eq!(spot("from: all(crate)"), Some(at(0.0, 7.0)));
    assert_eq!(spot("from: { list: all(barrel) }"), None);
    assert_eq!(spot("from: { grid: { around: foe, radius: 3 } }"), None);
}

#[test]
fn a_score_of_zero_drops_nothing() {
    assert_eq!(
        spot("from: beat, score: { of: distance(it), from: 0.5, to: 0 }"),
        Some(at(1.0, 0.0))
    );
}

#[test]
fn entities_are_ranked_by_their_paths() {
    let mut host = Host::new();
    host.world.set_level(level(&[".#.....#.", ".#.....##", "........."]));
    let [_, near, _] = [(2.5, 0.5), (3.5, 2.5), (8.5, 0.5)]
        .map(|(x, z)| host.spawn(Spawn::object("crate").at(at(x, z)).radius(0.2)));
    let agent = picker(
        &mut host,
        at(0.5, 0.5),
        "",
        "into: thing, from: all(crate), score: -path_length(it)",
    );
    assert_eq!(outcome(&mut host, agent, "thing"), near.into());
}

#[test]
fn among_best_draws_from_all_of_the_best_and_no_others() {
    let mut host = Host::new();
    let settings = "into: spot, from: { grid: { radius: 5 } }, among_best: 0.85, \
                    score: { of: path_length(it), from: 10, to: 0 }";
    let agents = Vec::from_iter((0..100).map(|_| picker(&mut host, Vec3::ZERO, "", settings)));
    let chosen = agents.iter().map(|agent| outcome(&mut host, *agent, "spot").position().unwrap());
    let chosen = std::collections::BTreeSet::from_iter(chosen.map(|it| (it.x as i32, it.z as i32)));
    assert!(chosen.into_iter().eq((-1..=1).flat_map(|x| (-1..=1).map(move |z| (x, z)))));
}

#[test]
fn mistakes_and_oversized_sources_are_refused() {
    let cases = [
        ("into: spot, from: { grid: { radius: 1e6 } }", "at most 100,000 points"),
        ("into: spot, from: { grid: { radius: 3, spacing: 0 } }", "spacing above 0"),
        ("into: spot, from: { ring: { radius: -1 } }", "cannot be negative"),
        ("into: foe, from: { ring: { radius: 1 } }", "a candidate is a position"),
        ("into: spot, from: foe", "expected a list or a route"),
        ("into: spot, from: {}", "expected an expression"),
        ("into: spot, from: all(a), where: true and 3", "expected a bool"),
        ("into: spot, from: all(a), claim: true", "`claim` needs `do`"),
    ];
    for (settings, expected) in cases {
        let body = format!(
            "memory: {{ spot: position, foe: entity }}\nbehavior: {{ pick: {{ {settings} }} }}"
        );
        let error = Brain::parse("b.yaml", &file("b", &body), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let mut host = Host::new();
    let agent =
        picker(&mut host, Vec3::ZERO, "", "into: spot, from: { grid: { radius: size + 1e9 } }");
    assert_eq!(outcome(&mut host, agent, "spot"), Value::None);
    assert!(host.world.output().warnings()[0].message.contains("100,000 points"));
}

#[test]
fn it_sleeps_in_line_and_its_choice_passes_the_tests_when_it_is_written() {
    let mut host = Host::with(|settings| settings.work_budget = 500);
    let settings = "into: spot, from: { grid: { radius: 40 } }, where: it.z >= size, score: -it.z";
    let agent = picker(&mut host, Vec3::ZERO, "", settings);
    host.world.set(agent, "size", -40).unwrap();
    host.run(14);
    assert_eq!((host.number(agent, "result"), host.world.thinks()), (0.0, 2));
    host.world.set(agent, "size", -30).unwrap();
    assert_eq!(outcome(&mut host, agent, "spot").position().unwrap().z, -30.0);
}

#[test]
fn rivals_who_claim_get_the_best_spots_in_turn() {
    let mut host = Host::new();
    host.world.set_route("posts", &[at(1.0, 0.0), at(2.0, 0.0), at(3.0, 0.0)]).unwrap();
    let settings = "into: spot, from: { route: posts }, score: it.x, claim: true, do: { wait: 1s }";
    let agents = [(); 4].map(|()| picker(&mut host, Vec3::ZERO, "", settings));
    host.run(20);
    let spots =
        agents.map(|agent| host.world.get(agent, "spot").unwrap().position().map(|it| it.x));
    assert_eq!(spots, [Some(3.0), Some(2.0), Some(1.0), None]);
    let plain = "into: spot, from: { route: posts }";
    let early = picker(&mut host, Vec3::ZERO, "", plain);
    assert_eq!(outcome(&mut host, early, "spot"), Value::None);
    host.run(70);
    let late = picker(&mut host, Vec3::ZERO, "", plain);
    assert_eq!(outcome(&mut host, late, "spot"), at(1.0, 0.0).into());
}

#[test]
fn why_and_the_frame_show_the_candidates_after_the_pick() {
    let mut host = Host::new();
    host.world.set_explaining(true);
    host.world.set_level(level(&["..#.."]));
    let settings =
        "into: spot, from: { grid: { radius: 9 } }, where: reachable(it) and it.x > 1, score: it.x";
    let agent = picker(&mut host, at(0.5, 0.5), "", settings);
    host.run(20);
    let text = host.world.why(agent).unwrap().to_string();
    for line in
        ["chosen: it [1.5, 0, 0.5], score 1.5", "by it.x > 1, count 1", "by reachable(it), count 2"]
    {
        assert!(text.contains(line), "{text}");
    }
    let focus = Focus { selected: Some(agent), ..Focus::default() };
    let pick = &Frame::of(&host.world, focus, |_| false).picks[0];
    assert_eq!(pick.candidates.iter().filter(|it| it.dropped_by.is_some()).count(), 3);
    assert_eq!(Vec::from_iter(pick.cover.iter().map(|it| it.position.x)), [1.5, 3.5]);
}

#[test]
fn threads_sleep_explaining_and_saves_change_no_hash() {
    let hider = brain(
        "hider",
        "
        memory: { spot: position }
        behavior:
          sequence:
            - pick:
                into: spot
                from: { grid: { radius: 3 } }
                where: not in_sight([12, 12], it) and reachable(it)
                score: { of: path_length(it), from: 20, to: 0 }
                among_best: 0.9
                claim: true
                do: { timeout: { after: 0.1s, do: { move_to: spot } } }
            - wait: 0.1s
        ",
    );
    let run = |seed, change: fn(&mut Settings), reloads: bool| {
        let rng = &mut Rng::new(seed);
        let mut host = Ground::numbered(seed).host_with(rng, change);
        host.world.set_explaining(reloads);
        for index in 0..140 {
            let place = open_point(&host, rng);
            host.spawn(
                if index % 10 == 0 { Spawn::agent(&hider) } else { Spawn::object("leaf") }
                    .at(place),
            );
        }
        let step = |tick| {
            host.world.step();
            move_bodies(&mut host.world);
            if reloads && tick % 3 == 0 {
                let save = host.world.save(&[]).unwrap();
                host.world = World::new(Settings::default());
                host.world.add_brain(&hider).unwrap();
                host.world.load(&save).unwrap();
            }
            host.world.state_hash()
        };
        Vec::from_iter((0..40).map(step))
    };
    for seed in [2, 3] {
        let hashes = run(seed, |_| {}, false);
        assert_eq!(hashes, run(seed, |it| (it.threads, it.always_awake) = (3, true), false));
        assert_eq!(hashes, run(seed, |_| {}, true));
    }
}

#[test]
fn a_platformer_picks_no_point_in_the_air() {
    let mut host = Host::new();
    host.world.set_level(crate::host::level(&[".....", ".....", ".....", ".....", "#####"]));
    let body = "body: { radius: 0.4, platformer: { jump_height: 1.5, gravity: 20 } }";
    let settings = "into: spot, from: { grid: { radius: 2 } }, where: reachable(it)";
    let agent = picker(&mut host, at(2.5, 3.6), body, settings);
    let spot = outcome(&mut host, agent, "spot").position().unwrap();
    assert!(spot.distance(at(2.5, 3.6)) < 0.01, "{spot}");
}

//! Movement by steering alone.

use wits::{Brain, Level, Registry, Rng, Spawn, Vec3};

use super::{depth_in_walls, once, overlap, run_until, send};
use crate::host::{Host, at, brain, file};

fn forager(every: &str) -> Brain {
    let text = format!(
        "
        senses: {{ sphere: {{ range: 30 }} }}
        behavior:
          steer:
            every: {every}
            pulls:
              - {{ each: visible.objects, toward: it, weight: 1 / distance(it) }}
              - {{ each: visible.hostile, away: it, weight: 3 / distance(it) }}"
    );
    brain("forager", &text)
}

#[test]
fn two_equal_and_opposite_pulls_do_not_freeze_an_agent() {
    let mut host = Host::new();
    let agent = host.spawn(Spawn::agent(&forager("0s")));
    for x in [-5.0, 5.0] {
        host.spawn(Spawn::object("apple").at(at(x, 0.0)));
    }
    host.run(120);
    assert!((host.position(agent).x.abs() - 5.0).abs() < 0.1);
}

#[test]
fn pulls_and_pushes_blend_by_their_weights() {
    let mut host = Host::new();
    let agent = host.spawn(Spawn::agent(&forager("0s")).faction("mice"));
    host.spawn(Spawn::object("apple").at(at(2.0, 0.0)));
    host.spawn(Spawn::character("cat").faction("cats").at(at(0.0, 4.5)));
    host.run(1);
    let velocity = host.world.steering_of(agent).unwrap().velocity;
    assert!(velocity.distance(at(0.6, -0.8) * 3.0) < 1e-4, "{velocity}");
}

#[test]
fn steering_thinks_only_as_often_as_it_blends_and_ends_with_its_last_pull() {
    let mut host = Host::new();
    let agent = host.spawn(Spawn::agent(&forager("500ms")));
    let apple = host.spawn(Spawn::object("apple").at(at(20.0, 0.0)));
    host.run(120);
    assert_eq!(host.world.thinks(), 4);
    host.world.despawn(apple).unwrap();
    host.run(31);
    assert_eq!(host.world.steering_of(agent).unwrap().velocity, Vec3::ZERO);
}

#[test]
fn no_kind_of_move_clips_a_prop_or_a_wall_at_any_speed() {
    let leaves = [
        "seek: goal",
        "charge: goal",
        "move_to: goal",
        "wander: { radius: 9 }",
        "flee: { from: goal, range: 99 }",
        "steer: [ { toward: goal } ]",
    ];
    let bodies =
        ["speed: 3", "speed: 90", "speed: 8, acceleration: 5", "speed: 8, avoid: { every: 200ms }"];
    let mut rng = Rng::new(3);
    for (leaf, body) in leaves.into_iter().flat_map(|leaf| bodies.map(|body| (leaf, body))) {
        for _ in 0..3 {
            let mut host = Host::new();
            host.world.set_level(Level::new(24, 12).unwrap());
            for _ in 0..14 {
                let place = at(rng.between(5.0, 20.0), rng.between(1.2, 10.8));
                host.spawn(Spawn::prop("rock").radius(rng.between(0.1, 1.2)).at(place));
            }
            let start = at(2.0, rng.between(1.0, 11.0));
            let agent = send(&mut host, &once("runner", body, leaf), start, at(23.0, 6.0));
            host.run(1);
            for _ in 0..400 {
                host.run(1);
                let depth = overlap(&host.world).max(depth_in_walls(&host.world));
                assert!(depth < 2e-3, "{leaf}, {body}: {depth}");
            }
            assert_ne!(host.position(agent), start, "{leaf}, {body}");
        }
    }
}

#[test]
fn an_agent_steers_round_a_prop_that_is_dead_ahead_or_has_been_moved_there() {
    let mut host = Host::new();
    let rock = host.spawn(Spawn::prop("rock").radius(1.5).at(at(5.0, 9.0)));
    send(&mut host, &once("walker", "", "seek: goal"), Vec3::ZERO, at(10.0, 0.0));
    host.run(5);
    host.world.teleport(rock, at(5.0, 0.0)).unwrap();
    assert!(run_until(&mut host, 1, 8) < 2e-3);
    assert_eq!(host.names("cue"), ["arrived"]);
}

#[test]
fn separation_spreads_a_pack_that_would_otherwise_pile_up() {
    let overlaps = [0.0, 1.0].map(|gap| {
        let mut host = Host::new();
        let runner = once("runner", &format!("separation: {gap}"), "steer: [ { toward: goal } ]");
        (0..6).for_each(|_| _ = send(&mut host, &runner, Vec3::ZERO, at(100.0, 0.0)));
        host.run(240);
        overlap(&host.world)
    });
    assert_eq!(overlaps, [0.6, 0.0]);
}

#[test]
fn mistakes_in_movement_are_named() {
    let cases = [
        ("behavior: { steer: [ { weight: 2 } ] }", "either `toward` or `away`"),
        (
            "memory: { why: 0 }\nbehavior: { seek: { to: [1, 1], reason: why } }",
            "a reason is a name",
        ),
        ("body: { separation: -1 }\nbehavior: { wait: 1s }", "separation must be from 0"),
        ("body: { avoid: { evry: 1s } }\nbehavior: { wait: 1s }", "every"),
    ];
    for (body, message) in cases {
        let error = Brain::parse("bad.yaml", &file("bad", body), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_path_leads_round_a_prop_that_stands_on_it() {
    for aside in [0.0, 0.3] {
        let mut host = Host::new();
        host.spawn(Spawn::prop("barrel").radius(0.5).at(at(5.0, aside)));
        send(&mut host, &once("walker", "", "move_to: goal"), at(0.0, 0.0), at(10.0, 0.0));
        host.run(300);
        assert_eq!(host.names("cue"), ["arrived"]);
    }
}

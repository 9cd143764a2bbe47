//! A job's life: needs and errands, `while`, `then`, and failure.

use wits::{EntityId, MaterialId, Spawn};

use super::failures;
use crate::host::{Host, at, brain, level};

/// A porter at x = `from` with a load for a store at x = 10.5, beyond a door at (6, 1).
fn porter(from: f32) -> (Host, EntityId) {
    let porter = brain(
        "porter",
        "
        memory: { cargo: 3, delivered: 0, store: entity }
        behavior:
          jobs:
            reactions:
              - { event: deliver, job: deliver }
              - { event: sweep, job: sweep }
              - { event: shove, job: stagger, queue: interrupt }
            kinds:
              go: { takes: { to: entity }, do: { move_to: { to: to, range: 0.8 } } }
              sweep: { do: { wait: 1s } }
              stagger: { do: { wait: 0.5s } }
              deliver:
                while: cargo > 0
                needs: [ { condition: distance(store) < 1, else: { job: go, with: { to: store } } } ]
                do: { sequence: [ { wait: 1s }, { set: { delivered: delivered + cargo, cargo: 0 } } ] }",
    );
    let mut host = Host::new();
    host.world.set_level(level(&["......#.....", "............", "......#....."]));
    let store = host.spawn(Spawn::object("store").at(at(10.5, 1.5)));
    let porter = host.spawn(Spawn::agent(&porter).at(at(from, 1.5)).set("store", store));
    host.world.send(porter, "deliver", &[]).unwrap();
    (host, porter)
}

#[test]
fn a_move_goes_in_front_only_when_the_unit_is_too_far() {
    for (from, jobs) in [(0.5, &["go", "deliver"][..]), (10.0, &["deliver"])] {
        let (mut host, porter) = porter(from);
        host.run(400);
        assert_eq!((host.names("job"), host.number(porter, "delivered")), (jobs.into(), 3.0));
    }
}

#[test]
fn a_resumed_job_keeps_its_cargo_and_checks_its_needs_again() {
    let (mut host, porter) = porter(10.0);
    host.run(30);
    host.world.send(porter, "shove", &[]).unwrap();
    host.world.teleport(porter, at(8.0, 1.5)).unwrap();
    host.run(200);
    assert_eq!(host.names("job"), ["deliver", "stagger", "go", "deliver"]);
    assert_eq!(host.number(porter, "delivered"), 3.0);
}

#[test]
fn a_job_that_no_longer_makes_sense_is_dropped_on_its_errand_or_when_it_would_resume() {
    for is_shoved in [false, true] {
        let (mut host, porter) = porter(0.5);
        host.run(30);
        if is_shoved {
            host.world.send(porter, "shove", &[]).unwrap();
            host.run(1);
        }
        host.world.set(porter, "cargo", 0).unwrap();
        host.run(200);
        assert_eq!(failures(&host), ["deliver while cargo > 0"]);
        assert_eq!(host.ticks("job_failed", "deliver"), [if is_shoved { 60 } else { 30 }]);
        assert!(host.position(porter).x < 2.2);
    }
}

#[test]
fn a_walled_off_delivery_fails_once_keeps_its_cargo_and_succeeds_later() {
    let (mut host, porter) = porter(0.5);
    host.world.send(porter, "sweep", &[]).unwrap();
    host.run(30);
    host.world.set_cell(6, 1, MaterialId::WALL).unwrap();
    host.run(300);
    assert_eq!(failures(&host), ["deliver unreachable go"]);
    assert_eq!((host.names("job"), host.number(porter, "cargo")), (vec!["go", "sweep"], 3.0));
    host.world.set_cell(6, 1, MaterialId::GROUND).unwrap();
    host.world.send(porter, "deliver", &[]).unwrap();
    host.run(400);
    assert_eq!((failures(&host).len(), host.number(porter, "delivered")), (1, 3.0));
}

/// Runs a node with these kinds once, from the job `a`, and raises its result as a cue.
fn run_kinds(kinds: &str, ticks: u32) -> (Host, EntityId) {
    let (mut host, agent) = Host::solo(&format!(
        "
        memory: {{ n: 0 }}
        behavior:
          sequence:
            - selector:
                - sequence: [ {{ jobs: {{ start: a, kinds: {{ {kinds} }} }} }}, {{ cue: success }} ]
                - cue: failure
            - wait: 100s"
    ));
    host.run(ticks);
    (host, agent)
}

#[test]
fn needs_in_a_ring_fail_with_a_reason() {
    let ring = "a: { needs: [ { condition: n > 0, else: b } ] }, b: { needs: [ { condition: n > 1, else: a } ] }";
    let (host, _) = run_kinds(ring, 1);
    assert_eq!(
        (failures(&host), host.names("cue")),
        (vec!["a ring n > 1 b".into()], vec!["failure"])
    );

    let spiral = "a: { needs: [ { condition: n > 0, else: { job: b, with: { k: 0 } } } ] }, \
        b: { takes: { k: int }, needs: [ { condition: k < 0, else: { job: b, with: { k: k + 1 } } } ] }";
    assert_eq!(failures(&run_kinds(spiral, 1).0), ["a ring k < 0 b"]);
}

#[test]
fn an_errand_that_never_helps_is_given_up() {
    let (host, _) = run_kinds("a: { needs: [ { condition: n > 0, else: b } ] }, b: {}", 200);
    assert_eq!(host.ticks("job", "b"), Vec::from_iter(0..100));
    assert_eq!(failures(&host), ["a need n > 0"]);
}

#[test]
fn errands_of_one_kind_nest_and_each_has_its_own_arguments() {
    let tower = "a: { then: { job: floor, with: { k: 3 } } }, floor: { takes: { k: int }, while: k <= 3, \
        needs: [ { condition: n >= k - 1, else: { job: floor, with: { k: k - 1 } } } ], \
        do: { sequence: [ { wait: 0.1s }, { set: { n: n * 10 + k } } ] } }";
    let (host, agent) = run_kinds(tower, 30);
    assert_eq!((host.number(agent, "n"), host.names("cue")), (123.0, vec!["success"]));
}

#[test]
fn a_loop_of_instant_jobs_goes_round_once_a_tick() {
    for kinds in [
        "a: { do: { set: { n: n + 1 } }, then: b }, b: { then: a }",
        "a: { do: { set: { n: n + 1 } }, then: { job: a, queue: append } }",
        "a: { do: { always_fail: { set: { n: n + 1 } } }, then: { job: a, done: failure } }",
        "a: { needs: [ { condition: n < 0, else: b } ], then: { job: a, done: any } }, \
         b: { do: { always_fail: { set: { n: n + 1 } } } }",
    ] {
        let (host, agent) = run_kinds(kinds, 10);
        assert_eq!(host.number(agent, "n"), 10.0, "{kinds}");
    }
}

#[test]
fn the_first_follow_up_that_fits_follows_with_no_tick_lost() {
    let kinds = "a: { do: { sequence: [ { wait: 1s }, { set: { n: n + 1 } } ] }, \
        then: [ { job: c, done: failure }, { job: a, when: n < 3 }, b ] }, b: {}, c: {}";
    let (host, _) = run_kinds(kinds, 200);
    assert_eq!(host.names("job"), ["a", "a", "a", "b"]);
    assert_eq!(host.ticks("cue", "success"), [180]);
}

#[test]
fn a_failed_errand_can_hand_over_to_another() {
    let kinds = "a: { needs: [ { condition: n > 0, else: b } ] }, c: { do: { set: { n: 1 } } }, \
        b: { do: { condition: false }, then: { job: c, done: failure } }";
    let (host, _) = run_kinds(kinds, 1);
    assert_eq!((host.names("job"), host.names("cue")), (vec!["b", "c", "a"], vec!["success"]));
    assert_eq!(failures(&host), ["b failed"]);
}

#[test]
fn a_cancelled_node_starts_again_with_an_empty_queue() {
    let (mut host, agent) = Host::solo(
        "
        memory: { awake: true }
        actions: { dig: {} }
        behavior:
          while:
            condition: awake
            do: { jobs: { reactions: [ { event: dig, job: dig } ], kinds: { dig: { do: { action: dig } } } } }",
    );
    host.world.send(agent, "dig", &[]).unwrap();
    host.run(1);
    host.world.set(agent, "awake", false).unwrap();
    assert_eq!(host.run(1), "1 cancel dig");
    host.world.set(agent, "awake", true).unwrap();
    assert_eq!(host.run(9), "");
}

#[test]
fn a_move_whose_target_is_or_becomes_none_fails_as_gone() {
    for walk in [
        "{ move_to: store }",
        "{ sequence: [ { set: { spot: self } }, { parallel: [ \
           { flee: { from: spot, track: true } }, \
           { sequence: [ { wait: 0.1s }, { set: { spot: none } }, { wait: 9s } ] } ] } ] }",
    ] {
        let (mut host, _) = Host::solo(&format!(
            "memory: {{ store: entity, spot: entity }}\n\
             behavior: {{ jobs: {{ start: go, idle: {{ wait: 9s }}, kinds: {{ go: {{ do: {walk} }} }} }} }}"
        ));
        host.run(20);
        assert_eq!(failures(&host), ["go gone"], "{walk}");
    }
}

#[test]
fn why_gives_the_reason_of_a_move_with_no_target() {
    let (mut host, agent) = Host::solo(
        "memory: { store: entity }\nbehavior: { selector: [ { move_to: store }, { wait: 9s } ] }",
    );
    host.world.set_explaining(true);
    host.run(2);
    let why = host.world.why(agent).unwrap().to_string();
    assert!(why.contains("reason gone"), "{why}");
}

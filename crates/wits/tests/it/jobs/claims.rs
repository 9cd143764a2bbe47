//! Claims that jobs hold.

use wits::{EntityId, Spawn};

use super::failures;
use crate::host::{Host, at, brain};

/// Workers who all want one log five units away, and ask again every half second.
fn workers(count: usize, slots: u16) -> (Host, EntityId, Vec<EntityId>) {
    let worker = brain(
        "worker",
        "
        memory: { log: entity }
        actions: { saw: {} }
        behavior:
          jobs:
            start: fetch
            reactions: [ { event: scare, job: hide, queue: interrupt } ]
            kinds:
              go: { do: { move_to: { to: log, range: 1.5 } } }
              hide: { do: { wait: 100s } }
              pause: { do: { wait: 0.5s }, then: fetch }
              fetch:
                claim: log
                needs: [ { condition: distance(log) < 2, else: go } ]
                do: { action: saw }
                then: [ { job: pause, done: failure }, { job: fetch } ]",
    );
    let mut host = Host::new();
    let log = host.spawn(Spawn::object("log").at(at(5.0, 0.0)).slots(slots));
    let spawn = |n| host.spawn(Spawn::agent(&worker).at(at(0.0, n as f32)).set("log", log));
    let workers = (0..count).map(spawn).collect();
    (host, log, workers)
}

fn holders_after(host: &mut Host, log: EntityId, ticks: u32) -> Vec<EntityId> {
    for _ in 0..ticks {
        host.run(1);
        let slots = usize::from(host.world.body(log).unwrap().slots);
        assert!(host.world.holders(log).count().max(host.world.open_requests().count()) <= slots);
    }
    host.world.holders(log).collect()
}

#[test]
fn only_those_who_hold_a_slot_set_out() {
    let (mut host, log, workers) = workers(3, 2);
    assert_eq!(holders_after(&mut host, log, 200), workers[..2]);
    assert_eq!(host.world.open_requests().count(), 2);
    assert_eq!(host.position(workers[2]), at(0.0, 2.0));
    assert_eq!(failures(&host)[0], "fetch taken");
}

#[test]
fn the_other_worker_takes_the_log_when_its_holder_is_interrupted_and_then_despawned() {
    for (head_start, delay) in [(1, 0), (1, 1), (2, 40), (30, 1), (150, 0), (150, 40)] {
        let (mut host, log, workers) = workers(2, 1);
        assert_eq!(holders_after(&mut host, log, head_start), [workers[0]]);
        host.world.send(workers[0], "scare", &[]).unwrap();
        if delay > 0 {
            assert!(!holders_after(&mut host, log, delay).contains(&workers[0]));
        }
        host.world.despawn(workers[0]).unwrap();
        assert_eq!(holders_after(&mut host, log, 200), [workers[1]]);
        host.complete(workers[1], "saw", true);
    }
}

#[test]
fn a_follow_up_that_claims_the_same_thing_keeps_the_slot() {
    let (mut host, log, workers) = workers(2, 1);
    host.run(150);
    for _ in 0..40 {
        host.complete(workers[0], "saw", true);
        assert_eq!(holders_after(&mut host, log, 2), [workers[0]]);
    }
}

#[test]
fn a_claim_on_the_despawned_fails_as_gone() {
    let (mut host, log, _) = workers(1, 1);
    host.run(10);
    host.world.despawn(log).unwrap();
    host.run(40);
    assert_eq!(failures(&host), ["fetch gone go", "fetch gone"]);
}

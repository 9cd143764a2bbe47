//! How agents bear on each other: claims, shown keys and messages.

use wits::{EntityId, Spawn, Value};

use crate::host::{Host, at, brain};

fn workers(count: usize, slots: u16) -> (Host, EntityId, Vec<EntityId>) {
    let worker = brain(
        "worker",
        "
        memory: { log: entity, willing: true }
        actions: { chop: {} }
        behavior:
          while: { condition: willing, do: { claim: { target: log, do: { action: chop } } } }",
    );
    let mut host = Host::new();
    let log = host.spawn(Spawn::object("log").slots(slots));
    let workers = (0..count).map(|_| host.spawn(Spawn::agent(&worker).set("log", log))).collect();
    (host, log, workers)
}

#[test]
fn a_claim_passes_on_when_its_holder_is_interrupted_or_despawned() {
    let (mut host, log, workers) = workers(3, 1);
    let holders = |host: &mut Host| {
        for _ in 0..5 {
            host.run(1);
            assert!(
                host.world.holders(log).count() <= 1 && host.world.open_requests().count() <= 1
            );
        }
        host.world.holders(log).collect::<Vec<_>>()
    };
    assert_eq!(holders(&mut host), [workers[0]]);
    host.world.set(workers[0], "willing", false).unwrap();
    assert_eq!(holders(&mut host), [workers[1]]);
    host.world.despawn(workers[1]).unwrap();
    assert_eq!(holders(&mut host), [workers[2]]);
}

#[test]
fn slots_go_to_the_first_who_ask_and_the_rest_sleep() {
    let (mut host, log, workers) = workers(300, 2);
    host.run(5);
    assert_eq!(host.world.holders(log).collect::<Vec<_>>(), workers[..2]);
    let thinks = host.world.thinks();
    host.run(50);
    assert_eq!(host.world.thinks(), thinks);
}

#[test]
fn a_newcomer_in_a_despawned_objects_slot_is_unclaimed() {
    let (mut host, log, workers) = workers(1, 1);
    host.run(3);
    host.world.despawn(log).unwrap();
    let newcomer = host.spawn(Spawn::object("log"));
    host.complete(workers[0], "chop", true);
    assert_eq!(host.run(5), "3 done chop");
    assert_eq!(newcomer.index(), log.index());
    assert_eq!(host.world.holders(newcomer).count(), 0);
}

#[test]
fn shown_keys_are_read_as_they_stood_at_the_end_of_the_last_tick() {
    let counter = brain(
        "counter",
        "
        memory: { n: 0, copy: 0, other: entity }
        shows: [ n ]
        behavior: { set: { n: n + 1, copy: other.n } }",
    );
    let mut host = Host::new();
    let pair = [(); 2].map(|()| host.spawn(Spawn::agent(&counter)));
    host.world.set(pair[0], "other", pair[1]).unwrap();
    host.world.set(pair[1], "other", pair[0]).unwrap();
    host.run(5);
    assert_eq!(pair.map(|id| (host.number(id, "n"), host.number(id, "copy"))), [(5.0, 4.0); 2]);
}

#[test]
fn a_change_to_a_shown_key_wakes_its_reader_and_a_hidden_key_stays_hidden() {
    let medic = brain(
        "medic",
        "
        memory: { patient: entity }
        others: { health: number, secret: number }
        behavior:
          sequence: [ { condition: patient.health + patient.secret < 30 }, { cue: help }, { wait: 9s } ]",
    );
    let soldier = brain(
        "soldier",
        "memory: { health: 100, secret: 500 }\nshows: [ health ]\nbehavior: { wait: 9s }",
    );
    let mut host = Host::new();
    let patient = host.spawn(Spawn::agent(&soldier));
    host.spawn(Spawn::agent(&medic).set("patient", patient));
    assert_eq!(host.run(20), "");
    assert_eq!(host.world.thinks(), 2);
    host.world.set(patient, "health", 10).unwrap();
    assert_eq!(host.run(5), "20 cue help");
}

#[test]
fn a_message_reaches_a_list_on_the_next_tick_with_its_arguments() {
    let guard = brain(
        "guard",
        "
        memory: { leads: false, caller: entity }
        events: { rally: { by: entity } }
        behavior:
          machine:
            states:
              idle:
                do:
                  sequence:
                    - condition: leads
                    - send: { event: rally, to: visible.friendly, with: { by: self } }
                transitions: [ { event: rally, to: answer, set: { caller: event.by } } ]
              answer: {}",
    );
    let mut host = Host::new();
    let mut spawn = |x, faction, leads: bool| {
        host.spawn(Spawn::agent(&guard).at(at(x, 0.0)).faction(faction).set("leads", leads))
    };
    let all = [
        spawn(2.0, "red", false),
        spawn(0.0, "red", true),
        spawn(4.0, "red", false),
        spawn(6.0, "blue", false),
    ];
    host.run(5);
    assert_eq!(host.ticks("enter", "answer"), [1, 1]);
    let leader = Value::from(all[1]);
    assert_eq!(
        all.map(|id| host.world.get(id, "caller").unwrap()),
        [leader, Value::None, leader, Value::None]
    );
}

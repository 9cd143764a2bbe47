//! What a stun pauses, and what runs on through it.

use wits::Spawn;

use crate::host::{Host, at};

#[test]
fn a_stun_pauses_wait_timeout_and_after() {
    for timer in [
        "{ wait: 1s }",
        "{ invert: { timeout: { after: 1s, do: { wait: 9s } } } }",
        "{ machine: { states: { a: { transitions: [ { after: 1s, to: b } ] }, b: { end: success } } } }",
    ] {
        let (mut host, agent) =
            Host::solo(&format!("behavior: {{ sequence: [ {timer}, {{ cue: up }} ] }}"));
        host.run(30);
        host.world.stun(agent, 1.0).unwrap();
        host.run(100);
        assert_eq!(host.ticks("cue", "up"), [120], "{timer}");
    }
}

#[test]
fn overlapping_stuns_end_with_the_last() {
    let (mut host, agent) = Host::solo("behavior: { sequence: [ { wait: 1s }, { cue: up } ] }");
    for seconds in [1.0, 0.1, 1.0] {
        host.run(10);
        host.world.stun(agent, seconds).unwrap();
    }
    host.run(59);
    assert!(host.world.is_stunned(agent));
    host.run(1);
    assert!(!host.world.is_stunned(agent));
    assert_eq!(host.run(60), "140 cue up");
}

#[test]
fn cooldowns_and_drift_run_on() {
    let (mut host, agent) = Host::solo(
        "
        memory: { hunger: { start: 0, rate: 1 } }
        behavior: { cooldown: { for: 1s, do: { cue: fire } } }",
    );
    host.run(10);
    host.world.stun(agent, 0.5).unwrap();
    host.run(80);
    assert_eq!(host.ticks("cue", "fire"), [0, 60]);
    assert_eq!(host.number(agent, "hunger"), 1.5);
}

#[test]
fn requests_stay_open_and_events_and_results_wait() {
    let (mut host, agent) = Host::solo(
        "
        actions: { dig: {} }
        behavior:
          parallel:
            - sequence: [ { action: dig }, { cue: dug } ]
            - machine: { states: { a: { transitions: [ { event: poke, to: b } ] }, b: {} } }",
    );
    host.run(5);
    host.world.stun(agent, 0.5).unwrap();
    assert_eq!(host.run(5), "5 stun");
    host.complete(agent, "dig", true);
    host.world.send(agent, "poke", &[]).unwrap();
    assert_eq!(host.run(40), "10 done dig, 35 cue dug, 35 exit a, 35 enter b");
}

#[test]
fn senses_and_steering_stand_still_and_then_go_on() {
    let (mut host, agent) =
        Host::solo("senses: { sight: { range: 20 } }\nbehavior: { move_to: [30, 0] }");
    host.run(10);
    host.world.stun(agent, 0.5).unwrap();
    host.spawn(Spawn::character("thief").at(at(5.0, 5.0)).label("thief"));
    let before = host.position(agent);
    assert_eq!(host.run(30), "10 stun");
    assert_eq!(host.position(agent), before);
    assert_eq!(host.run(10), "40 seen thief");
    assert!(host.position(agent).x > before.x + 0.3);
}

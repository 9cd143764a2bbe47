//! What a stun pauses, and what runs on through it.

use wits::Spawn;

use crate::host::{Host, at, brain, thinking_every};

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

const FIGHTER: &str = "
    actions: { swing: {}, stagger: {} }
    behavior:
      machine:
        states:
          attack:
            do: { action: swing }
            transitions: [ { event: poke, to: rest }, { event: stunned, to: reel } ]
          reel: { do: { action: stagger }, transitions: [ { event: recovered, to: attack } ] }
          rest: {}";

#[test]
fn a_transition_on_stunned_cancels_the_swing_as_the_stun_begins() {
    for (always_awake, every, knocks) in
        [(false, 1, false), (true, 1, true), (false, 50, true), (true, 50, false)]
    {
        let mut host = Host::with(|settings| settings.always_awake = always_awake);
        let agent = host.spawn(Spawn::agent(&brain("test", FIGHTER)));
        host.world.set_lod(agent, thinking_every(every)).unwrap();
        host.run(55);
        match knocks {
            true => host.world.knock_back(agent, at(1.0, 0.0), 0.5).unwrap(),
            false => host.world.stun(agent, 0.5).unwrap(),
        }
        let expected =
            "55 stun, 55 cancel swing, 55 exit attack, 55 enter reel, 55 request stagger";
        assert_eq!(host.run(30), expected);
        let expected = "85 cancel stagger, 85 exit reel, 85 enter attack, 85 request swing";
        assert_eq!(host.run(60), expected);
    }
}

#[test]
fn stuns_that_overlap_or_touch_raise_each_event_once_through_any_save() {
    let (mut host, agent) = Host::solo(FIGHTER);
    host.run(1);
    for tick in 1..100 {
        match tick {
            10 | 20 | 50 => host.world.stun(agent, 0.5).unwrap(),
            90 => host.world.stun(agent, 0.0).unwrap(),
            _ => {}
        }
        host.world.load(&host.world.save(&[]).unwrap()).unwrap();
        host.run(1);
    }
    assert_eq!(
        (host.ticks("enter", "reel"), host.ticks("enter", "attack")),
        (vec![10], vec![0, 80])
    );
}

#[test]
fn other_events_wait_even_when_they_fill_the_inbox() {
    let (mut host, agent) = Host::solo(FIGHTER);
    host.world.set_explaining(true);
    host.run(5);
    while host.world.send(agent, "poke", &[]).is_ok() {}
    host.world.stun(agent, 0.5).unwrap();
    host.run(1);
    assert!(host.world.why(agent).unwrap().to_string().contains("event stunned"));
    host.run(40);
    assert_eq!((host.ticks("enter", "reel"), host.ticks("enter", "rest")), (vec![5], vec![35]));
}

#[test]
fn a_state_that_does_not_wait_for_stunned_starts_nothing_in_the_stun() {
    let (mut host, agent) = Host::solo(
        "
        actions: { aim: {}, fire: {} }
        behavior:
          machine:
            states:
              shoot: { do: { sequence: [ { action: aim }, { action: fire } ] } }
              idle: { transitions: [ { event: stunned, to: shoot } ] }",
    );
    host.run(5);
    host.complete(agent, "aim", true);
    host.world.stun(agent, 0.5).unwrap();
    assert_eq!(host.run(40), "5 done aim, 5 stun, 35 request fire");
}

#[test]
fn a_job_reacts_to_a_stun_and_its_timer_starts_when_the_stun_ends() {
    let (mut host, agent) = Host::solo(
        "
        actions: { dig: {} }
        behavior:
          jobs:
            kinds:
              work: { do: { action: dig } }
              reel: { do: { sequence: [ { wait: 1s }, { cue: up } ] } }
            reactions: [ { event: go, job: work, queue: append }, { event: stunned, job: reel, queue: interrupt } ]",
    );
    host.world.send(agent, "go", &[]).unwrap();
    host.run(10);
    host.world.stun(agent, 0.5).unwrap();
    host.run(120);
    assert_eq!((host.ticks("cancel", "dig"), host.ticks("cue", "up")), (vec![10], vec![100]));
}

#[test]
fn a_brain_that_declares_stunned_gets_only_the_games_own() {
    let (mut host, agent) =
        Host::solo(&format!("\n    events: {{ stunned: {{ by: number }} }}{FIGHTER}"));
    host.run(5);
    host.world.stun(agent, 0.5).unwrap();
    assert_eq!(host.run(40), "5 stun");
    host.world.stun(agent, 0.5).unwrap();
    host.world.send(agent, "stunned", &[("by", 2.0.into())]).unwrap();
    host.run(31);
    assert_eq!(host.ticks("enter", "reel"), [75]);
}

#[test]
fn only_what_waits_for_stunned_moves_as_the_stun_begins() {
    let (mut host, agent) = Host::solo(
        "
    memory: { hurt: false }
    actions: { swing: {}, kick: {} }
    behavior:
      parallel:
        - machine:
            states:
              attack:
                do: { action: swing }
                transitions: [ { when: hurt, to: flee }, { event: stunned, to: reel } ]
              flee: {}
              reel: {}
        - machine:
            states:
              idle: { transitions: [ { when: hurt, to: counter } ] }
              counter: { do: { action: kick } }",
    );
    host.run(5);
    host.world.set(agent, "hurt", true).unwrap();
    host.world.stun(agent, 0.5).unwrap();
    assert_eq!(host.run(30), "5 stun, 5 cancel swing, 5 exit attack, 5 enter reel");
    assert_eq!(host.run(1), "35 exit idle, 35 enter counter, 35 request kick");
}

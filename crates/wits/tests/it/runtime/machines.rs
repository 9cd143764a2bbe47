//! States, transitions, tags and state params.

use wits::Spawn;

use crate::host::{Host, brain};

#[test]
fn a_state_that_leaves_as_it_is_entered_stays_balanced() {
    let (mut host, _) = Host::solo(
        "
        actions: { wave: {} }
        behavior:
          machine:
            states:
              first: { do: { action: wave }, transitions: [ { when: true, to: second } ] }
              second: { cue: [ ring, flash ] }",
    );
    let trace = "0 enter first, 0 exit first, 0 enter second, 0 cue ring, 0 cue flash";
    assert_eq!(host.run(5), trace);
}

#[test]
fn states_that_bounce_hit_a_reported_limit() {
    let (mut host, _) = Host::solo(
        "
        behavior:
          machine:
            states:
              ping: { transitions: [ { when: true, to: pong } ] }
              pong: { transitions: [ { when: true, to: ping } ] }",
    );
    host.run(1);
    assert!(host.world.output().warnings()[0].message.contains("bounce"));
    assert_eq!(host.names("enter").len(), host.names("exit").len() + 1);
}

#[test]
fn nested_bouncing_machines_do_not_multiply() {
    let mut behaviors = "behaviors:\n  level0: { do: { wait: 1s } }\n".to_string();
    for depth in 1..=8 {
        let state = |to| {
            format!(
                "{{ do: {{ use: level{} }}, transitions: [ {{ when: true, to: {to} }} ] }}",
                depth - 1
            )
        };
        let states = format!("{{ a: {}, b: {} }}", state("b"), state("a"));
        behaviors += &format!("  level{depth}: {{ do: {{ machine: {{ states: {states} }} }} }}\n");
    }
    let (mut host, _) = Host::solo(&(behaviors + "behavior: { use: level8 }"));
    host.run(1);
    assert!(host.trace.len() < 100_000, "{} entries in one tick", host.trace.len());
}

#[test]
fn all_of_a_transition_must_hold_and_after_and_done_stay_true() {
    let (mut host, agent) = Host::solo(
        "
        memory: { ready: false }
        behavior:
          machine:
            states:
              first:
                do: { always_fail: { wait: 100ms } }
                transitions:
                  - { done: success, to: wrong }
                  - { done: failure, after: 200ms, when: ready, event: go, to: second }
              second: {}
              wrong: {}",
    );
    host.world.set(agent, "ready", true).unwrap();
    host.run(8);
    host.world.send(agent, "go", &[]).unwrap();
    host.run(12);
    assert_eq!(host.names("enter"), ["first"], "an early event is not kept");
    host.world.send(agent, "go", &[]).unwrap();
    assert_eq!(host.run(1), "20 exit first, 20 enter second");
}

#[test]
fn after_stays_true_when_its_key_grows_until_the_state_is_entered_again() {
    let (mut host, agent) = Host::solo(
        "
        memory: { patience: 100ms }
        actions: { work: {} }
        behavior:
          machine:
            states:
              busy: { do: { action: work }, transitions: [ { done: any, after: patience, to: busy } ] }",
    );
    host.run(10);
    host.world.set(agent, "patience", 1.0).unwrap();
    for _ in 0..2 {
        host.complete(agent, "work", true);
        host.run(1);
    }
    host.run(100);
    assert_eq!(host.ticks("enter", "busy"), [0, 10, 70]);
}

#[test]
fn the_machines_own_transitions_come_first_and_never_reenter() {
    let (mut host, agent) = Host::solo(
        "
        memory: { hurt: false, exits: 0 }
        actions: { work: {} }
        behavior:
          machine:
            transitions: [ { when: hurt, to: flee, set: { exits: exits * 10 } } ]
            states:
              work:
                do: { action: work }
                on_exit: { set: { exits: exits + 1 } }
                transitions: [ { when: hurt, to: work } ]
              flee: {}",
    );
    host.run(3);
    host.world.set(agent, "hurt", true).unwrap();
    assert_eq!(host.run(9), "3 cancel work, 3 exit work, 3 enter flee");
    assert_eq!(host.number(agent, "exits"), 10.0);
}

#[test]
fn an_end_state_finishes_its_machine_and_memory_outlives_it() {
    let (mut host, agent) = Host::solo(
        "
        memory: { mark: 0 }
        behavior:
          selector:
            - machine:
                states:
                  try: { do: { set: { mark: 7 } }, transitions: [ { after: 50ms, to: lose } ] }
                  lose: { end: failure }
            - sequence: [ { cue: next }, { wait: 9s } ]",
    );
    assert_eq!(host.run(9), "0 enter try, 3 exit try, 3 enter lose, 3 exit lose, 3 cue next");
    assert_eq!(host.number(agent, "mark"), 7.0);
}

#[test]
fn one_event_moves_a_machine_once() {
    let (mut host, agent) = Host::solo(
        "
        behavior:
          machine:
            states:
              off: { transitions: [ { event: click, to: on } ] }
              on: { transitions: [ { event: click, to: no } ] }
              no: { transitions: [ { event: click, to: off } ] }",
    );
    for clicks in [1, 0, 2] {
        (0..clicks).for_each(|_| host.world.send(agent, "click", &[]).unwrap());
        host.run(2);
    }
    assert_eq!(host.names("enter"), ["off", "on", "no", "off"]);
}

/// The attacks that a boss makes, one a tick.
fn attacks(start: &str, pick: &str, ticks: u32) -> Vec<String> {
    let (mut host, _) = Host::solo(&format!(
        "
        behavior:
          machine:
            start: {start}
            tags: {{ attack: {{ pick: {pick} }} }}
            transitions: [ {{ after: 10ms, to: attack }} ]
            states:
              sulk: {{ tag: attack, when: false, weight: 50 }}
              bite: {{ tag: attack }}
              claw: {{ tag: attack, weight: 3 }}"
    ));
    host.run(ticks);
    host.names("enter").into_iter().map(Into::into).collect()
}

#[test]
fn a_tag_picks_in_turn_or_the_first_that_may() {
    assert_eq!(attacks("attack", "in_turn", 4), ["bite", "claw", "bite", "claw"]);
    assert_eq!(attacks("claw", "first", 3), ["claw", "bite", "bite"]);
}

#[test]
fn a_tag_picks_at_random_by_weight() {
    let picked = attacks("attack", "random", 2000);
    let count = |name: &str| picked.iter().filter(|state| *state == name).count();
    assert_eq!(count("sulk"), 0);
    assert!((1420..1580).contains(&count("claw")), "{} of 2000", count("claw"));
}

#[test]
fn a_start_index_too_large_takes_the_last() {
    assert_eq!(attacks("{ tag: attack, index: 1 }", "first", 1), ["bite"]);
    assert_eq!(attacks("{ tag: attack, index: 99 }", "first", 1), ["claw"]);
}

#[test]
fn a_states_params_apply_only_while_it_is_active_and_can_be_tuned() {
    let runner = brain(
        "runner",
        "
        params: { top_speed: 2 }
        memory: { hurry: false }
        body: { speed: top_speed }
        behavior:
          machine:
            states:
              walk: { do: { seek: [900, 0] }, transitions: [ { when: hurry, to: run } ] }
              run:
                params: { top_speed: base.top_speed * 3, breath: 9s }
                do: { seek: [900, 0] }
                transitions: [ { after: breath, to: walk, set: { hurry: false } } ]",
    );
    let mut host = Host::new();
    let [fast, slow] =
        [0.0, 50.0].map(|z| host.spawn(Spawn::agent(&runner).at(crate::host::at(0.0, z))));
    let speeds = |host: &mut Host| {
        host.run(2);
        [fast, slow].map(|id| host.world.steering_of(id).unwrap().velocity.length().round())
    };
    assert_eq!(speeds(&mut host), [2.0, 2.0]);
    host.world.set(fast, "hurry", true).unwrap();
    assert_eq!(speeds(&mut host), [6.0, 2.0]);
    host.world.set_param("runner", "top_speed", 3).unwrap();
    assert_eq!(speeds(&mut host), [9.0, 3.0]);
    host.world.set_param("runner", "run.breath", 0.01).unwrap();
    assert_eq!(speeds(&mut host), [3.0, 3.0]);
}

#[test]
fn an_earlier_condition_of_the_machine_holds_it_against_later_ones_but_not_against_events() {
    let (mut host, id) = Host::solo(
        "
        memory: { health: 0, alarm: true }
        behavior:
          machine:
            transitions:
              - { when: health <= 0, to: down }
              - { when: alarm, to: fight }
              - { event: heal, to: idle, set: { health: 9 } }
            states: { idle: {}, down: {}, fight: {} }",
    );
    assert_eq!(host.run(9), "0 enter idle, 0 exit idle, 0 enter down");
    host.world.send(id, "heal", &[]).unwrap();
    assert_eq!(host.run(9), "9 exit down, 9 enter idle, 9 exit idle, 9 enter fight");
}

#[test]
fn an_event_used_inside_a_race_is_used_up_after_it() {
    let (mut host, id) = Host::solo(
        "
        behaviors:
          await:
            do:
              race:
                - machine: { states: { a: { transitions: [ { event: go, to: b } ] }, b: { end: success } } }
                - wait: 99s
        behavior: { sequence: [ { use: await }, { cue: one }, { use: await }, { cue: two } ] }",
    );
    host.world.send(id, "go", &[]).unwrap();
    host.run(5);
    assert_eq!(host.names("cue"), ["one"]);
}

#[test]
fn a_tag_goes_on_from_the_state_that_the_machine_starts_in() {
    let (mut host, _) = Host::solo(
        "
        behavior:
          machine:
            start: { tag: move, index: 0 }
            transitions: [ { after: 1s, to: move } ]
            states: { left: { tag: move }, right: { tag: move } }",
    );
    host.run(130);
    assert_eq!(host.names("enter"), ["left", "right", "left"]);
}

#[test]
fn a_weight_that_nothing_reads_is_refused() {
    let file =
        crate::host::file("b", "behavior: { machine: { states: { a: { tag: t, weight: 9 } } } }");
    let error = wits::Brain::parse("b.yaml", &file, &wits::Registry::new()).unwrap_err();
    assert!(error.to_string().contains("pick: random"), "{error}");
}

//! Starts, finishes and cancels, as the game sees them.

use wits::Value;

use crate::host::{Host, thinking_every};

#[test]
fn a_long_action_gets_one_cancel_through_every_decorator() {
    let wrappers = [
        "{ cooldown: { for: 1s, do: BODY } }",
        "{ timeout: { after: 9s, do: BODY } }",
        "{ repeat: { do: BODY } }",
        "{ retry: { times: 3, do: BODY } }",
        "{ invert: BODY }",
        "{ always_succeed: BODY }",
        "{ always_fail: BODY }",
        "{ while: { condition: true, do: BODY } }",
        "{ race: [ BODY, { wait: 9s } ] }",
        "{ parallel: [ { wait: 9s }, BODY ] }",
        "{ reactive_selector: [ { condition: false }, BODY ] }",
        "{ machine: { states: { only: { do: BODY } } } }",
        "{ use: work }",
    ];
    let body = "{ sequence: [ { condition: true }, { action: dig } ] }";
    for (wrapper, finishes) in wrappers.into_iter().flat_map(|one| [(one, false), (one, true)]) {
        let (mut host, agent) = Host::solo(&format!(
            "memory: {{ go: true }}\nactions: {{ dig: {{}} }}\nbehaviors: {{ work: {{ do: {body} }} }}
behavior: {{ while: {{ condition: go, do: {} }} }}",
            wrapper.replace("BODY", body)
        ));
        host.run(5);
        if finishes {
            host.complete(agent, "dig", true);
        }
        host.world.set(agent, "go", false).unwrap();
        host.run(5);
        assert_eq!(host.ticks("request", "dig"), [0], "{wrapper}");
        assert_eq!(
            host.ticks("cancel", "dig"),
            if finishes { vec![] } else { vec![5] },
            "{wrapper}"
        );
    }
}

#[test]
fn the_replacement_runs_whenever_a_sequence_is_preempted() {
    for tick in 0..10 {
        let (mut host, agent) = Host::solo(
            "
            memory: { alarm: false }
            actions: { step: {}, flee: {} }
            behavior:
              reactive_selector:
                - sequence: [ { condition: alarm }, { action: flee } ]
                - sequence: [ { action: step }, { wait: 50ms }, { action: step } ]",
        );
        for _ in 0..tick {
            host.run(1);
            let open: Vec<_> = host.world.open_requests().map(|request| request.ticket).collect();
            if host.world.tick().0 % 2 == 0 {
                open.into_iter().for_each(|ticket| assert!(host.world.complete(ticket, true)));
            }
        }
        host.world.set(agent, "alarm", true).unwrap();
        host.run(3);
        assert_eq!(host.ticks("request", "flee"), [tick]);
        assert_eq!(host.world.open_requests().count(), 1);
    }
}

#[test]
fn a_request_cancelled_in_the_step_that_made_it_is_never_published() {
    let (mut host, _) = Host::solo(
        "
        actions: { aim: {}, duck: {} }
        behavior:
          sequence: [ { race: [ { action: aim }, { condition: true } ] }, { action: duck } ]",
    );
    assert_eq!(host.run(1), "0 request duck");
    assert_eq!(host.world.output().requests().count(), 1);
    assert_eq!(host.world.output().cancels(), []);
}

#[test]
fn cancels_come_before_new_requests_and_spare_the_replacements_move() {
    let (mut host, agent) = Host::solo(
        "
        memory: { alarm: false }
        actions: { hum: {}, yell: {} }
        behavior:
          reactive_selector:
            - sequence: [ { condition: alarm }, { parallel: [ { action: yell }, { move_to: [-9, 0] } ] } ]
            - parallel: [ { action: hum }, { move_to: [9, 0] } ]",
    );
    host.run(10);
    host.world.set(agent, "alarm", true).unwrap();
    assert_eq!(host.run(60), "10 cancel hum, 10 request yell");
    assert!(host.position(agent).x < -2.0);
}

#[test]
fn stale_completions_do_nothing() {
    let (mut host, agent) = Host::solo(
        "
        actions: { dig: {} }
        behavior: { sequence: [ { timeout: { after: 100ms, do: { action: dig } } }, { cue: dug } ] }",
    );
    host.run(1);
    let first = host.ticket(agent, "dig");
    assert!(host.world.complete(first, true));
    assert!(!host.world.complete(first, false));
    assert_eq!(host.run(2), "1 done dig, 1 cue dug, 2 request dig");
    let late = host.ticket(agent, "dig");
    assert_eq!(host.run(7), "8 cancel dig, 9 request dig");
    assert!(!host.world.complete(late, true) && !host.world.complete(first, true));
    assert_eq!(host.run(3), "");
}

#[test]
fn a_despawn_cancels_children_first_and_frees_everything() {
    let (mut host, agent) = Host::solo(
        "
        actions: { dig: {} }
        behavior:
          machine:
            states:
              outer: { do: { machine: { states: { inner: { do: { action: dig } } } } } }",
    );
    host.run(2);
    let ticket = host.ticket(agent, "dig");
    host.world.despawn(agent).unwrap();
    assert_eq!(host.run(1), "2 cancel dig, 2 exit inner, 2 exit outer");
    assert_eq!(host.world.output().cancels()[0].ticket, ticket);
    assert!(!host.world.complete(ticket, true));
}

#[test]
fn loops_with_instant_bodies_go_round_once_a_tick() {
    for (kind, result) in [("repeat", "always_succeed"), ("retry", "always_fail")] {
        let (mut host, agent) = Host::solo(&format!(
            "memory: {{ turns: 0 }}
behavior: {{ {kind}: {{ do: {{ {result}: {{ set: {{ turns: turns + 1 }} }} }} }} }}"
        ));
        host.run(7);
        assert_eq!(host.number(agent, "turns"), 7.0);
    }
}

#[test]
fn times_counts_all_attempts() {
    let (mut host, _) = Host::solo(
        "
        behavior:
          sequence:
            - repeat: { times: 2, do: { cue: again } }
            - invert: { retry: { times: 3, do: { always_fail: { cue: try } } } }
            - wait: 9s",
    );
    assert_eq!(host.run(9), "0 cue again, 1 cue again, 1 cue try, 2 cue try, 3 cue try");
}

#[test]
fn a_cooldown_counts_from_a_finish_and_from_a_cancel() {
    let (mut host, agent) = Host::solo(
        "
        memory: { go: true }
        actions: { fire: {} }
        behavior: { while: { condition: go, do: { cooldown: { for: 500ms, do: { action: fire } } } } }",
    );
    host.run(10);
    host.complete(agent, "fire", true);
    host.run(40);
    host.world.set(agent, "go", false).unwrap();
    host.run(1);
    host.world.set(agent, "go", true).unwrap();
    host.run(60);
    assert_eq!(host.ticks("request", "fire"), [0, 40, 80]);
}

#[test]
fn timers_count_game_time_however_seldom_the_agent_thinks() {
    let (mut host, agent) = Host::solo("behavior: { sequence: [ { wait: 1.1s }, { cue: up } ] }");
    host.world.set_lod(agent, thinking_every(20)).unwrap();
    assert_eq!(host.run(90), "80 cue up");
}

#[test]
fn each_use_sees_its_own_arguments_three_levels_down() {
    let (mut host, _) = Host::solo(
        "
        actions: { say: { n: number } }
        behaviors:
          one: { takes: { n: number }, do: { use: { behavior: two, with: { n: n * 10 } } } }
          two: { takes: { n: number }, do: { use: { behavior: three, with: { m: n + 1 } } } }
          three: { takes: { m: number }, do: { action: { name: say, with: { n: m } } } }
        behavior:
          parallel:
            - use: { behavior: one, with: { n: 1 } }
            - use: { behavior: one, with: { n: 2 } }",
    );
    host.run(1);
    let said: Vec<_> = host.world.output().requests().map(|said| said.args.get("n")).collect();
    assert_eq!(said, [Value::from(11), Value::from(21)]);
}

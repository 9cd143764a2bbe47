//! `wait_for`, `random_selector`, and a state's cooldown.

use crate::host::Host;

#[test]
fn wait_for_sleeps_until_its_event_fits_and_keeps_the_arguments() {
    let (mut host, agent) = Host::solo(
        "
        memory: { price: 0 }
        events: { bid: { coins: number } }
        behavior:
          selector:
            - sequence:
                - wait_for: { event: bid, when: event.coins > 5, timeout: 2s, set: { price: event.coins } }
                - cue: sold
            - cue: unsold",
    );
    for coins in [3, 8] {
        host.run(30);
        host.world.send(agent, "bid", &[("coins", coins.into())]).unwrap();
    }
    assert_eq!(host.run(130), "60 cue sold, 181 cue unsold");
    assert_eq!(host.world.get(agent, "price"), Ok(8.into()));
    assert!(host.world.thinks() <= 7, "{}", host.world.thinks());
}

#[test]
fn one_event_ends_one_wait() {
    let (mut host, agent) = Host::solo(
        "behavior: { sequence: [ { wait_for: { event: knock } }, { wait_for: { event: knock } }, { cue: open } ] }",
    );
    let traces = [(); 2].map(|()| {
        host.world.send(agent, "knock", &[]).unwrap();
        host.run(5)
    });
    assert_eq!(traces, ["", "5 cue open"]);
}

#[test]
fn a_random_selector_never_repeats_itself_and_follows_its_weights() {
    let (mut host, _) = Host::solo(
        "
        behavior:
          random_selector:
            weights: [ 1, 1, 4, 0, 9 ]
            children: [ { cue: a }, { cue: b }, { cue: c }, { cue: never }, { condition: false } ]",
    );
    host.run(2000);
    let cues = host.names("cue");
    assert!(cues.len() == 2000 && cues.windows(2).all(|pair| pair[0] != pair[1]));
    // After `a` or `b` comes `c` four times in five, so it has 4/9 of all turns.
    let [a, c, never] = ["a", "c", "never"].map(|cue| host.ticks("cue", cue).len());
    assert!(a.abs_diff(556) < 50 && c.abs_diff(889) < 50 && never == 0, "{a} {c} {never}");
}

#[test]
fn a_random_selector_repeats_itself_when_nothing_else_can_run() {
    let (mut host, _) =
        Host::solo("behavior: { random_selector: [ { condition: false }, { cue: only } ] }");
    assert_eq!(host.run(3), "0 cue only, 1 cue only, 2 cue only");
}

#[test]
fn a_state_is_not_entered_during_its_cooldown_directly_or_by_its_tag() {
    for goal in ["breathe", "attack"] {
        let (mut host, _) = Host::solo(&format!(
            "
            behavior:
              machine:
                states:
                  rest: {{ transitions: [ {{ after: 0.5s, to: {goal} }} ] }}
                  breathe: {{ tag: attack, cooldown: 2s, transitions: [ {{ after: 1s, to: rest }} ] }}"
        ));
        host.run(400);
        assert_eq!(host.ticks("enter", "breathe"), [30, 210, 390]);
        assert!(host.world.thinks() < 12);
    }
}

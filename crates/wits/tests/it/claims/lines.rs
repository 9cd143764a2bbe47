//! Waiting in line, named slots and attack tokens.

use wits::{Brain, EntityId, Registry, Spawn};

use super::{entries, thinks};
use crate::host::{Host, at, brain, file, thinking_every};

const HEAD: &str =
    "memory: { stall: entity, seen: 0, open: true }\nactions: { use: {} }\nbehavior: ";
const WAITS: &str = "{ claim: { target: stall, wait: true, do: { action: use } } }";

fn user(behavior: &str) -> Brain {
    brain("user", &format!("{HEAD}{behavior}"))
}

fn crowd(behavior: &str, count: usize) -> (Host, EntityId, Vec<EntityId>) {
    let (mut host, brain) = (Host::new(), user(behavior));
    let stall = host.spawn(Spawn::object("stall").label("stall"));
    let spawn = |n| Spawn::agent(&brain).at(at(n as f32, 5.0)).set("stall", stall);
    let agents = (0..count).map(|n| host.spawn(spawn(n).label(&format!("a{n}")))).collect();
    (host, stall, agents)
}

/// Completes each request as it comes, and gives who made them.
fn served(host: &mut Host, ticks: u32) -> Vec<EntityId> {
    let mut order = Vec::new();
    for _ in 0..ticks {
        host.run(1);
        for ticket in Vec::from_iter(host.world.open_requests().map(|it| it.ticket)) {
            host.world.complete(ticket, true);
            order.push(ticket.agent());
        }
    }
    order
}

#[test]
fn those_who_ask_again_at_once_take_turns() {
    let in_a_job = "{ jobs: { start: go, kinds: { go: { claim: { target: stall, wait: true }, do: { action: use }, then: go } } } }";
    for behavior in [WAITS, &format!("{{ repeat: {{ do: {WAITS} }} }}"), in_a_job] {
        let (mut host, _, agents) = crowd(behavior, 4);
        assert_eq!(served(&mut host, 40)[..12], agents.repeat(3), "{behavior}");
    }
}

#[test]
fn a_claim_that_does_not_wait_cannot_jump_the_line() {
    let (mut host, stall, agents) = crowd(WAITS, 2);
    host.run(1);
    let tries = "{ selector: [ { claim: { target: stall, do: { action: use } } }, { set: { seen: \"seen + if(is_free(stall), 1, 0)\" } } ] }";
    let jumper =
        host.spawn(Spawn::agent(&brain("jumper", &format!("{HEAD}{tries}"))).set("stall", stall));
    assert_eq!(served(&mut host, 40)[..8], agents.repeat(4));
    assert_eq!(host.number(jumper, "seen"), 0.0);
}

#[test]
fn a_moving_line_costs_those_in_it_no_thinks() {
    let guarded = format!("{{ while: {{ condition: exists(stall), do: {WAITS} }} }}");
    let idling = WAITS.replace("wait: true", "wait: true, meanwhile: { set: { seen: 1 } }");
    let in_a_job = "{ jobs: { start: go, kinds: { go: { while: exists(stall), claim: { target: stall, wait: true }, do: { action: use } } } } }";
    for behavior in [WAITS, &guarded, &idling, in_a_job] {
        let [short, long] = [12, 300].map(|count| {
            let (mut host, ..) = crowd(behavior, count);
            host.run(3);
            assert_eq!(thinks(&mut host, 20), 0, "{behavior}");
            let before = host.world.thinks();
            assert!(served(&mut host, 16).len() >= 8);
            host.world.thinks() - before
        });
        assert_eq!(short, long, "{behavior}");
    }
}

#[test]
fn those_who_wait_stand_at_their_places_and_move_up() {
    let stand = "meanwhile: { sequence: [ { move_to: { to: \"[place * 2, 0]\", range: 0.1 } }, { set: { seen: line_length(stall) } } ] }";
    let (mut host, stall, agents) = crowd(&WAITS.replace("true", &format!("true, {stand}")), 4);
    for turn in 0..3 {
        host.run(400);
        for (place, agent) in (1..).zip(host.world.line(stall)) {
            assert_eq!(agent, agents[turn + place]);
            assert!(host.position(agent).distance(at(2.0 * place as f32, 0.0)) < 0.5);
            assert_eq!(host.number(agent, "seen"), (3 - turn) as f64);
        }
        assert_eq!(thinks(&mut host, 30), 0);
        host.world.despawn(agents[turn]).unwrap();
    }
}

#[test]
fn a_slow_level_of_detail_does_not_hold_a_line_up() {
    let (mut host, stall, agents) =
        crowd(&format!("{{ sequence: [ {WAITS}, {{ wait: 99s }} ] }}"), 5);
    host.run(1);
    agents.iter().for_each(|agent| host.world.set_lod(*agent, thinking_every(300)).unwrap());
    assert_eq!(served(&mut host, 10)[..4], agents[..4]);
    assert_eq!(Vec::from_iter(host.world.holders(stall)), [agents[4]]);
}

#[test]
fn only_a_long_stun_costs_a_holder_its_slot() {
    let in_a_job = "{ jobs: { start: go, kinds: { go: { claim: { target: stall, wait: true }, do: { action: use } } } } }";
    for behavior in [WAITS, in_a_job] {
        let (mut host, stall, agents) = crowd(behavior, 2);
        host.run(2);
        host.world.stun(agents[0], 2.0).unwrap();
        host.run(60);
        assert_eq!(Vec::from_iter(host.world.holders(stall)), [agents[0]]);
        host.world.stun(agents[0], 4.0).unwrap();
        assert_eq!(
            host.run(2),
            "62 stun, 62 cancel use, 62 claim_granted stall, ".to_string()
                + if behavior == WAITS { "63 request use" } else { "63 job go, 63 request use" }
        );
        let rest = host.run(250);
        assert!(
            rest.starts_with("302 claim_failed stunned") || rest.starts_with("302 job_failed go"),
            "{rest}"
        );
        assert_eq!(host.world.line(stall), [agents[0]]);
    }
}

#[test]
fn a_despawned_target_fails_all_who_wait_and_a_reload_keeps_their_places() {
    let (mut host, stall, agents) = crowd(WAITS, 3);
    host.run(2);
    host.world.reload(&user(&WAITS.replace("{ action: use }", "{ wait: 9s }")));
    host.run(2);
    assert_eq!(host.world.line(stall), agents[1..]);
    host.world.despawn(stall).unwrap();
    assert_eq!(host.run(2), ["4 claim_failed gone"; 3].join(", "));

    let (mut host, stall, _) = crowd(WAITS, 3);
    host.run(2);
    host.world.reload(&user("{ wait: 9s }"));
    host.run(1);
    assert_eq!((host.world.holders(stall).count(), host.world.line(stall)), (0, vec![]));
}

#[test]
fn a_brain_limits_attackers_unless_the_game_says() {
    let (mut host, player, _) = crowd(&WAITS.replace("wait", "slot: attack, limit: 2, wait"), 6);
    for (size, striking) in [(None, 2), (Some(4), 4), (Some(1), 4)] {
        size.into_iter().for_each(|size| host.world.set_slots(player, "attack", size).unwrap());
        host.run(3);
        assert_eq!(host.world.open_requests().count(), striking);
    }
    served(&mut host, 1);
    host.run(3);
    assert_eq!(host.world.open_requests().count(), 1);
}

#[test]
fn nested_and_parallel_claims_of_one_agent_share_a_slot() {
    let nested = format!("{{ claim: {{ target: stall, wait: true, do: {WAITS} }} }}");
    let beside =
        format!("{{ parallel: [ {WAITS}, {} ] }}", WAITS.replace("action: use", "wait: 0s"));
    for behavior in [nested, beside] {
        let (mut host, _, agents) = crowd(&behavior, 3);
        assert_eq!(served(&mut host, 30)[..6], agents.repeat(2), "{behavior}");
    }
}

#[test]
fn why_and_the_trace_tell_of_the_line() {
    let (mut host, _, agents) = crowd(&WAITS.replace("wait", "slot: left, wait"), 3);
    host.run(2);
    assert_eq!(entries(&host, "claim_granted"), [(0, agents[0])]);
    assert_eq!(entries(&host, "claim_waiting"), [(0, agents[1]), (0, agents[2])]);
    let why = host.world.why(agents[2]).unwrap().to_string();
    for line in [
        "waits in line: object stall, slot left, place 2, line 2",
        "held: by a0",
        "waited for: by a1",
    ] {
        assert!(why.contains(line), "{why}");
    }
}

#[test]
fn settings_that_do_not_fit_are_refused() {
    for (settings, message) in [
        ("target: stall, limit: 2", "`limit` needs a `slot`"),
        ("target: stall, slot: a, limit: 0", "at least 1"),
        ("target: stall, slot: []", "list from 1 to 64"),
        ("target: stall, radius: 2", "`radius` is for a position"),
        ("target: [1, 2], slot: a", "a position has no slots"),
        ("target: stall, meanwhile: { wait: 1s }", "needs `wait: true`"),
    ] {
        let text = file("b", &format!("{HEAD}{{ claim: {{ {settings} }} }}"));
        let error = Brain::parse("b.yaml", &text, &Registry::new()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_misspelled_slot_or_activity_is_warned_of() {
    for (behavior, warning) in [
        ("{ claim: { target: stall, slot: lefft } }", Some("did you mean `left`?")),
        ("{ claim: { target: stall, slot: [seat_a, seat_b, left] } }", None),
        (
            "{ sequence: [ { condition: \"is_free(stall, atack)\" }, { claim: { target: stall, slot: attack } } ] }",
            Some("did you mean `attack`?"),
        ),
        (
            "{ sequence: [ { condition: count(asking(tlak)) > 0 }, { together: { name: talk, with: stall } } ] }",
            Some("did you mean `talk`?"),
        ),
        (
            "{ sequence: [ { together: { name: trade, with: stall } }, { together: { name: trdae, with: stall } } ] }",
            Some("did you mean `trade`?"),
        ),
    ] {
        let mut host = Host::new();
        host.spawn(Spawn::object("bench").named_slots("left", 1));
        host.spawn(Spawn::agent(&user(behavior)));
        host.run(1);
        let warnings = Vec::from_iter(host.world.output().warnings().iter().map(|it| &it.message));
        assert_eq!(warnings.len(), warning.iter().count(), "{behavior}: {warnings:?}");
        assert!(warning.is_none_or(|text| warnings[0].contains(text)), "{warnings:?}");
    }
}

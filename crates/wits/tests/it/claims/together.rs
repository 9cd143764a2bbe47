//! Two agents doing one thing together.

use wits::{Detail, EntityId, Rng, Spawn, TraceEntry, Value};

use super::{Twins, entries, thinks};
use crate::host::{Host, brain, thinking_every};

/// Asks on `ask`, agrees when it is asked while idle, and notes what it learns.
const TALKER: &str = "
memory: { other: entity, agrees: true, first: entity, why: name, lost: entity }
actions: { talk: { to: entity } }
behavior:
  machine:
    states:
      idle:
        transitions:
          - { event: ask, to: talking }
          - { event: asked, when: agrees and event.activity == chat, set: { other: event.by }, to: talking }
      talking:
        do:
          together:
            name: chat
            with: other
            timeout: 0.5s
            do: { sequence: [ { set: { first: asker } }, { action: { name: talk, with: { to: partner } } } ] }
        transitions:
          - { event: abandoned, set: { why: event.reason, lost: event.by }, to: idle }
          - { event: quit, to: idle }
          - { done: any, to: idle }";

fn talkers<const N: usize>(body: &str) -> (Host, [EntityId; N]) {
    let (mut host, talker) = (Host::new(), brain("talker", body));
    let agents = [(); N].map(|()| host.spawn(Spawn::agent(&talker)));
    host.run(1);
    (host, agents)
}

fn ask(host: &mut Host, from: EntityId, to: EntityId) {
    host.world.set(from, "other", to).and(host.world.send(from, "ask", &[])).unwrap();
}

fn reasons(host: &Host) -> Vec<(EntityId, &str)> {
    let failures = host.trace.iter().filter(|entry| entry.event == "together_failed");
    failures.map(|entry| (entry.agent, text(entry, "reason"))).collect()
}

fn text<'a>(entry: &'a TraceEntry, key: &str) -> &'a str {
    match entry.details.iter().find(|it| it.0 == key) {
        Some((_, Detail::Text(text))) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn both_start_on_one_tick_at_any_level_of_detail_and_the_first_to_finish_waits() {
    let (mut host, [ann, bo]) = talkers(TALKER);
    ask(&mut host, bo, ann);
    host.world.set_lod(ann, thinking_every(97)).unwrap();
    host.run(1);
    host.world.set_lod(bo, thinking_every(61)).unwrap();
    host.run(4);
    assert_eq!(entries(&host, "request"), [(3, ann), (3, bo)]);
    let partners = host.world.open_requests().map(|it| it.args.get("to"));
    assert_eq!(Vec::from_iter(partners), [bo, ann].map(Value::from));
    assert_eq!([ann, bo].map(|it| host.world.get(it, "first").unwrap()), [bo.into(); 2]);
    host.complete(ann, "talk", true);
    host.run(2);
    assert!(host.world.why(ann).unwrap().to_string().contains("waits for the other to finish"));
    assert_eq!(thinks(&mut host, 92), 0);
    host.complete(bo, "talk", true);
    host.run(3);
    assert_eq!(entries(&host, "together_done"), [(101, ann), (101, bo)]);
}

#[test]
fn until_first_ends_it_for_both() {
    let (mut host, [ann, bo]) = talkers(&TALKER.replace("timeout: 0.5s", "until: first"));
    ask(&mut host, ann, bo);
    host.run(4);
    host.complete(bo, "talk", true);
    host.run(2);
    assert_eq!(entries(&host, "together_done"), [(6, ann), (6, bo)]);
    assert_eq!(entries(&host, "cancel"), [(6, ann)]);
}

#[test]
fn whatever_interrupts_one_the_other_is_told() {
    type Interrupt = fn(&mut Host, EntityId);
    let ways: [(&str, Interrupt); 5] = [
        ("left", |host, it| host.world.send(it, "quit", &[]).unwrap()),
        ("left", |host, it| host.complete(it, "talk", false)),
        ("left", |host, it| _ = (it, host.world.reload(&brain("other", "behavior: { wait: 9s }")))),
        ("stunned", |host, it| host.world.stun(it, 5.0).unwrap()),
        ("gone", |host, it| host.world.despawn(it).unwrap()),
    ];
    for (reason, interrupt) in ways {
        for hears in [true, false] {
            let body = if hears {
                TALKER.into()
            } else {
                TALKER.replace(
                    "event: abandoned, set: { why: event.reason, lost: event.by }",
                    "event: never",
                )
            };
            let (mut host, [ann]) = talkers(&body);
            let bo = host.spawn(Spawn::agent(&brain("other", TALKER)));
            ask(&mut host, ann, bo);
            host.run(5);
            assert_eq!(host.world.open_requests().count(), 2);
            interrupt(&mut host, bo);
            host.run(2);
            assert_eq!(host.world.open_requests().count(), 0, "{reason}");
            if hears {
                assert_eq!(host.world.get(ann, "why").unwrap().name(), Some(reason.into()));
                assert_eq!(host.world.get(ann, "lost").unwrap(), bo.into());
            } else {
                assert_eq!(reasons(&host), [(ann, reason)]);
            }
        }
    }
}

#[test]
fn a_stun_just_after_the_other_left_still_cancels_the_part() {
    let (mut host, [ann, bo]) = talkers(TALKER);
    ask(&mut host, ann, bo);
    host.run(5);
    host.world.send(bo, "quit", &[]).unwrap();
    host.run(1);
    host.world.stun(ann, 1.0).unwrap();
    host.run(1);
    assert_eq!(host.world.open_requests().count(), 0);
    host.run(61);
    assert_eq!(host.world.get(ann, "why").unwrap().name(), Some("left".into()));
}

#[test]
fn two_who_ask_each_other_match_and_a_third_times_out() {
    let (mut host, [ann, bo, cy]) = talkers(TALKER);
    [(ann, bo), (bo, ann), (cy, ann)].into_iter().for_each(|(from, to)| ask(&mut host, from, to));
    host.run(40);
    assert_eq!(entries(&host, "together"), [(2, ann), (2, bo)]);
    assert_eq!(entries(&host, "together_failed"), [(31, cy)]);
    assert_eq!(reasons(&host), [(cy, "unanswered")]);
}

#[test]
fn a_ring_of_askers_breaks_at_once_and_a_utility_answers_who_asks() {
    let (mut host, [ann, bo, cy]) = talkers(
        "
        memory: { other: entity }
        actions: { talk: {} }
        behavior:
          sequence:
            - action: talk
            - selector: [ { together: { name: chat, with: other, do: { action: talk } } }, { wait: 0s } ]
            - utility:
                options:
                  idle: { score: 0.1, do: { wait: 99s } }
                  answer:
                    each: asking(chat)
                    score: 1
                    do: { together: { name: chat, with: it, do: { action: talk } } }",
    );
    for (from, to) in [(ann, bo), (bo, cy), (cy, ann)] {
        host.world.set(from, "other", to).unwrap();
        host.complete(from, "talk", true);
    }
    host.run(30);
    assert_eq!(reasons(&host), [(ann, "ring")]);
    assert_eq!(Vec::from_iter(host.world.open_requests().map(|it| it.ticket.agent())), [ann, cy]);
    assert_eq!(entries(&host, "cancel"), []);
    [ann, cy].into_iter().for_each(|agent| host.complete(agent, "talk", true));
    host.run(30);
    assert_eq!(entries(&host, "together_done").len(), 2);
    let starts = entries(&host, "together").into_iter().map(|(_, agent)| agent);
    assert_eq!(Vec::from_iter(starts), [ann, cy, bo, cy]);
    assert_eq!(entries(&host, "together_asked").len(), 5, "one who was answered asks no longer");
}

#[test]
fn a_brain_keeps_its_own_names_and_events() {
    let (mut host, [ann, bo]) = talkers(
        "
        memory: { other: entity, partner: 7, seen: 0 }
        events: { asked: { amount: number } }
        behavior:
          machine:
            states:
              idle: { transitions: [ { event: ask, to: busy }, { event: asked, to: fooled } ] }
              busy: { do: { together: { name: chat, with: other, do: { set: { seen: partner } } } } }
              fooled: {}",
    );
    ask(&mut host, ann, bo);
    host.run(3);
    ask(&mut host, bo, ann);
    host.run(3);
    assert_eq!([ann, bo].map(|it| host.number(it, "seen")), [7.0; 2]);
}

fn chatter(seed: u64) {
    let talker = brain("talker", TALKER);
    let (mut rng, mut twins) = (Rng::new(seed), Twins::new(&talker));
    let mut below = |count| rng.below(count);
    twins.each(|it| it.set_tracing(true));
    let spawn = |twins: &mut Twins| twins.each(|it| it.spawn(Spawn::agent(&talker)).unwrap());
    let mut agents = [(); 8].map(|()| spawn(&mut twins));
    let (mut starts, mut lone) = (0, Vec::new());
    for tick in 0..500 {
        for _ in 0..2 * u32::from(tick < 400) {
            let (index, other) = (below(8), agents[below(8)]);
            let (agent, is_good, lod) = (agents[index], below(4) > 0, below(2) as u32 * 9 + 1);
            match below(40) {
                0..=11 => twins.each(|it| {
                    it.set(agent, "other", other).and(it.send(agent, "ask", &[])).unwrap()
                }),
                12 | 13 => twins.each(|it| it.send(agent, "quit", &[]).unwrap()),
                14 => twins.each(|it| it.stun(agent, 0.1).unwrap()),
                15 => twins.each(|it| it.set_lod(agent, thinking_every(lod)).unwrap()),
                16 => twins.each(|it| it.set(agent, "agrees", is_good).unwrap()),
                17 => {
                    twins.each(|it| it.despawn(agent).unwrap());
                    agents[index] = spawn(&mut twins);
                }
                18..=25 => twins.each(|it| {
                    let open = it.mind(agent).unwrap().requests().next().map(|it| it.ticket);
                    open.map(|ticket| it.complete(ticket, is_good));
                }),
                _ => {}
            }
        }
        let world = twins.step();
        let is_talking = |id| world.mind(id).is_ok_and(|mind| mind.states().eq(["talking"]));
        let trace = world.output().trace();
        // Whoever starts is joined on that tick, unless the other was called away on it.
        for entry in trace.iter().filter(|it| it.event == "together") {
            let is_other = |it: &&TraceEntry| it.agent_name == text(entry, "with");
            let joins =
                |it: &TraceEntry| it.event == "together" && text(it, "with") == entry.agent_name;
            assert!(
                trace.iter().filter(is_other).any(|it| joins(it) || it.event == "exit"),
                "seed {seed}: {trace:?}"
            );
            starts += 1;
        }
        // Nobody talks for more than a tick to one who has stopped.
        let alone =
            world.open_requests().filter(|it| !is_talking(it.args.get("to").entity().unwrap()));
        let alone = Vec::from_iter(alone.map(|it| it.ticket));
        assert!(alone.iter().all(|ticket| !lone.contains(ticket)), "seed {seed}, tick {tick}");
        lone = alone;
        if tick >= 400 {
            let open = Vec::from_iter(world.open_requests().map(|it| it.ticket));
            open.iter().for_each(|ticket| _ = twins.each(|it| it.complete(*ticket, true)));
        }
    }
    assert!(starts > 20, "too few met to test: {starts}");
    let is_idle = |id| twins.worlds[0].mind(id).unwrap().states().eq(["idle"]);
    assert!(agents.into_iter().all(is_idle), "seed {seed}");
}

#[test]
fn random_talkers_are_never_half_joined_and_never_hang() {
    (0..4).for_each(chatter);
}

#[test]
#[ignore = "long"]
fn random_talkers_on_many_seeds() {
    (4..60).for_each(chatter);
}

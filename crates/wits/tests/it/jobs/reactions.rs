//! How events change the queue.

use wits::{EntityId, Value};

use crate::host::{Host, at};

/// Each event makes the job `work(n)` with priority `p`, which asks the game for `work`.
fn worker() -> (Host, EntityId) {
    Host::solo(
        "
        memory: { deaf: false }
        actions: { work: { n: int }, sit: {} }
        events:
          interrupt: { n: int, p: int }
          append: { n: int, p: int }
          replace: { n: int, p: int }
          append_anew: { n: int, p: int }
          interrupt_anew: { n: int, p: int }
          replace_anew: { n: int, p: int }
        behavior:
          jobs:
            idle: { action: sit }
            reactions:
              - { event: interrupt, job: work, with: { n: event.n }, priority: event.p, queue: interrupt }
              - { event: replace, job: work, with: { n: event.n }, priority: event.p, queue: replace }
              - { event: append_anew, job: work, with: { n: event.n }, merge: false }
              - { event: interrupt_anew, job: work, with: { n: event.n }, queue: interrupt, merge: false }
              - { event: replace_anew, job: work, with: { n: event.n }, queue: replace, merge: false }
              - { event: append, when: not deaf, job: work, with: { n: event.n }, priority: event.p }
            kinds:
              work: { takes: { n: int }, do: { action: { name: work, with: { n: n } } } }",
    )
}

fn tell(host: &mut Host, agent: EntityId, event: &str, n: i32, priority: i32) {
    host.world.send(agent, event, &[("n", n.into()), ("p", priority.into())]).unwrap();
}

fn present(host: &Host, agent: EntityId) -> Option<i32> {
    let request = host.world.mind(agent).unwrap().requests().next()?;
    Some(request.args.get("n").number()? as i32)
}

/// Completes every job, and gives their numbers in turn.
fn drain(host: &mut Host, agent: EntityId) -> Vec<i32> {
    let next = || {
        host.run(1);
        present(host, agent).inspect(|_| host.complete(agent, "work", true))
    };
    std::iter::from_fn(next).collect()
}

/// The order of work after these events, which is the same whether they come together or apart.
fn order_after(events: &[(&str, i32, i32)]) -> Vec<i32> {
    let [together, apart] = [0, 1].map(|gap| {
        let (mut host, agent) = worker();
        for (event, n, priority) in events {
            tell(&mut host, agent, event, *n, *priority);
            host.run(gap);
        }
        drain(&mut host, agent)
    });
    assert_eq!(together, apart);
    apart
}

#[test]
fn an_urgent_event_goes_first_a_minor_one_last_and_an_order_replaces_all() {
    let start = [("append", 1, 0), ("append", 2, 0)];
    let with = |event| order_after(&[start[0], start[1], event]);
    assert_eq!(with(("interrupt", 3, 1)), [3, 1, 2]);
    assert_eq!(with(("append", 3, 9)), [1, 2, 3]);
    assert_eq!(with(("replace", 3, 0)), [3]);
}

#[test]
fn a_reaction_waits_behind_equal_or_higher_priority() {
    let start = [("append", 1, 0), ("interrupt", 2, 2)];
    let with = |event| order_after(&[start[0], start[1], event]);
    assert_eq!(with(("interrupt", 3, 1)), [2, 3, 1]);
    assert_eq!(with(("interrupt", 3, 2)), [2, 3, 1]);
    assert_eq!(with(("interrupt", 3, 3)), [3, 2, 1]);
    assert_eq!(with(("interrupt", 3, 0)), [2, 1, 3]);
    assert_eq!(with(("replace", 3, 1)), [2, 3]);
}

#[test]
fn an_interrupted_job_is_cancelled_and_then_resumes() {
    let (mut host, agent) = worker();
    assert_eq!(host.run(1), "0 request sit");
    tell(&mut host, agent, "append", 1, 0);
    assert_eq!(host.run(1), "1 cancel sit, 1 job work, 1 request work");
    tell(&mut host, agent, "interrupt", 2, 1);
    assert_eq!(host.run(1), "2 cancel work, 2 job work, 2 request work");
    assert_eq!(drain(&mut host, agent), [2, 1]);
    assert_eq!(host.names("request").last(), Some(&"sit"));
}

#[test]
fn an_answer_on_the_tick_of_an_interrupt_counts() {
    let (mut host, agent) = worker();
    tell(&mut host, agent, "append", 1, 0);
    host.run(1);
    host.complete(agent, "work", true);
    tell(&mut host, agent, "interrupt", 2, 1);
    assert_eq!(drain(&mut host, agent), [2]);
}

#[test]
fn a_reaction_whose_condition_fails_makes_no_job() {
    let (mut host, agent) = worker();
    host.world.set(agent, "deaf", true).unwrap();
    tell(&mut host, agent, "append", 1, 0);
    host.run(1);
    host.world.set(agent, "deaf", false).unwrap();
    assert_eq!(drain(&mut host, agent), [0; 0]);
}

#[test]
fn the_same_reaction_again_neither_piles_up_nor_restarts_the_job() {
    for event in ["interrupt", "append", "replace"] {
        let (mut host, agent) = worker();
        for priority in 0..200 {
            tell(&mut host, agent, event, 7, priority / 2);
            host.run(1);
        }
        assert_eq!(host.ticks("job", "work"), [0], "{event}");
        assert_eq!(drain(&mut host, agent), [7], "{event}");
    }
    assert_eq!(order_after(&[("append", 1, 0), ("append", 2, 0), ("interrupt", 2, 1)]), [2, 1]);
}

#[test]
fn a_full_queue_drops_its_last_job_and_warns() {
    let (mut host, agent) = worker();
    (1..=70).for_each(|n| tell(&mut host, agent, "append", n, 0));
    tell(&mut host, agent, "interrupt", 0, 1);
    host.run(2);
    assert_eq!(host.names("warning"), ["work"; 7]);
    assert_eq!(drain(&mut host, agent), Vec::from_iter(0..64));
}

#[test]
fn the_same_move_order_on_every_tick_arrives_as_soon_as_one() {
    let arrival = |orders: u32| {
        let (mut host, agent) = Host::solo(
            "
            body: { acceleration: 4 }
            events: { go: { to: position } }
            behavior:
              jobs:
                reactions: [ { event: go, job: go, with: { to: event.to }, queue: replace } ]
                kinds: { go: { takes: { to: position }, do: { sequence: [ { move_to: to }, { cue: there } ] } } }",
        );
        host.world.set_level(crate::host::level(&["....#...", "....#...", "........"]));
        host.world.teleport(agent, at(0.5, 0.5)).unwrap();
        for tick in 0..400 {
            if tick < orders {
                host.world.send(agent, "go", &[("to", Value::from(at(7.5, 0.5)))]).unwrap();
            }
            host.run(1);
        }
        host.ticks("cue", "there")[0]
    };
    assert!(arrival(1) > 140);
    assert_eq!(arrival(400), arrival(1));
}

#[test]
fn with_no_priorities_an_interrupt_still_interrupts_and_written_arguments_survive_it() {
    let (mut host, agent) = Host::solo(
        "
        actions: { count: { n: int } }
        behavior:
          jobs:
            start: { job: count, with: { n: 0 } }
            reactions: [ { event: boo, job: jump, queue: interrupt } ]
            kinds:
              jump: {}
              count:
                takes: { n: int }
                do: { sequence: [ { set: { n: n + 1 } }, { action: { name: count, with: { n: n } } } ] }",
    );
    host.run(1);
    host.world.send(agent, "boo", &[]).unwrap();
    assert_eq!(host.run(1), "1 cancel count, 1 job jump, 1 job count, 1 request count");
    assert_eq!(present(&host, agent), Some(2));
}

#[test]
fn the_explanation_lists_the_queue_with_its_arguments() {
    let (mut host, agent) = worker();
    tell(&mut host, agent, "append", 4, 0);
    tell(&mut host, agent, "interrupt", 5, 2);
    host.run(1);
    assert_eq!(
        host.world.mind(agent).unwrap().why().active[0].reasons.to_string(),
        "jobs: jobs 2
  work: status running, priority 2
    n: value 5
  work: status queued, priority 0
    n: value 4
"
    );
}

#[test]
fn a_reaction_that_does_not_merge_adds_the_same_job_again() {
    assert_eq!(order_after(&[1, 2, 1].map(|n| ("append", n, 0))), [1, 2]);
    for event in ["append_anew", "interrupt_anew"] {
        assert_eq!(order_after(&[1, 2, 1].map(|n| (event, n, 0))), [1, 2, 1], "{event}");
    }
    let (mut host, agent) = worker();
    for _ in 0..2 {
        tell(&mut host, agent, "replace_anew", 1, 0);
        host.run(1);
    }
    assert_eq!(host.ticks("job", "work"), [0, 1]);
}

#[test]
fn a_follow_up_stays_urgent_only_if_it_is_of_the_same_kind_or_says_so() {
    let jobs_after = |then: &str, events: [(&str, u32); 2]| {
        let (mut host, agent) = Host::solo(&format!(
            "
            behavior:
              jobs:
                reactions:
                  - {{ event: alarm, job: fight, queue: interrupt }}
                  - {{ event: fire, job: douse, queue: interrupt }}
                  - {{ event: order, job: obey, queue: replace }}
                kinds:
                  fight: {{ do: {{ wait: 1s }}, then: {then} }}
                  work: {{ do: {{ wait: 9s }}, then: work }}
                  douse: {{ do: {{ wait: 9s }} }}
                  obey: {{}}"
        ));
        for (event, ticks) in events {
            host.world.send(agent, event, &[]).unwrap();
            host.run(ticks);
        }
        host.names("job").join(" ")
    };
    let later = |event| [("alarm", 90), (event, 5)];
    assert_eq!(jobs_after("work", later("alarm")), "fight work fight");
    assert_eq!(jobs_after("work", later("order")), "fight work obey");
    assert_eq!(jobs_after("work", [("alarm", 5), ("fire", 90)]), "fight douse");
    assert_eq!(jobs_after("fight", later("fire")), "fight fight");
    assert_eq!(jobs_after("{ job: work, priority: 1 }", later("fire")), "fight work");
}

//! Edited brains, by a reload and by a load.

use wits::{Brain, EntityId, Registry, Spawn, Value};

use super::format::without_definitions;
use super::loaded;
use crate::host::{Host, at, brain};

fn replaced(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_string(), |text, (old, new)| {
        assert!(text.contains(old), "there is no `{old}` to edit");
        text.replace(old, new)
    })
}

/// Takes a world into an edited brain in each way: by a reload, by a load, and by the load of a
/// save from the first release. Gives each with its report.
fn patch(mut host: Host, edited: &str) -> [(Host, String); 3] {
    let (brains, save) = ([brain("test", edited)], host.world.save(&[]).unwrap());
    let [new, old] = [loaded(&save, &brains), loaded(&without_definitions(&save), &brains)];
    let report = host.world.reload(&brains[0]);
    [(host.world, report), new, old]
        .map(|(world, report)| (Host { world, trace: Vec::new() }, report.to_string()))
}

/// Runs a brain for some ticks, and then patches it.
fn edit(body: &str, ticks: u32, edits: &[(&str, &str)]) -> [(Host, EntityId, String); 3] {
    let (mut host, agent) = Host::solo(body);
    host.run(ticks);
    patch(host, &replaced(body, edits)).map(|(host, report)| (host, agent, report))
}

/// A brain with this root, and a few actions and keys for it to use.
fn with_root(root: &str) -> String {
    let declarations = "memory: { x: false, y: false, n: 0 }\nactions: { a: {}, b: {}, c: {} }";
    format!("{declarations}\nbehavior: {{ {root} }}")
}

const GUARD: &str = "
    params: { patience: 2s, nerve: 1 }
    memory: { old: 1, count: 0, hunger: { start: 0, rate: 60, max: 2 } }
    actions: { look: {}, nap: {}, hum: {} }
    behavior:
      parallel:
        - action: hum
        - machine:
            start: rest
            states:
              rest: { transitions: [ { after: 0.01s, to: watch, set: { count: count + 1 } } ] }
              watch:
                params: { nerve: 5 }
                do: { race: [ { action: look }, { wait: patience } ] }
                transitions: [ { done: any, to: rest } ]";

#[test]
fn a_new_state_restarts_nothing() {
    let edits = [
        ("old: 1,", "fresh: 7,"),
        ("max: 2", "max: 9"),
        ("states:", "states:\n              flee: {}"),
    ];
    for (mut host, agent, report) in edit(GUARD, 5, &edits) {
        assert_eq!(
            report,
            "test: dropped the key `old`\n\
             test: added the branch `parallel/machine/flee`\n\
             test: added the key `fresh`\n"
        );
        assert_eq!(
            ["count", "fresh", "hunger"].map(|key| host.number(agent, key)),
            [1.0, 7.0, 2.0]
        );
        assert_eq!(host.run(117), "121 cancel look, 121 exit watch, 121 enter rest");
        host.complete(agent, "hum", true);
    }
}

#[test]
fn a_removed_state_exits_and_its_machine_starts_again() {
    let body = with_root(
        "machine: { states: { \
           gone: { do: { action: a }, on_exit: { set: { n: n + 1 } } }, rest: { cue: sigh } } }",
    );
    let edits = [("gone: { do: { action: a }, on_exit: { set: { n: n + 1 } } },", "")];
    let exited = (1.0, "2 cancel a, 2 exit gone, 2 enter rest, 2 cue sigh");
    let outcomes = [exited, exited, (0.0, "2 cancel a, 2 enter rest, 2 cue sigh")];
    for ((mut host, agent, report), (exits, trace)) in
        edit(&body, 2, &edits).into_iter().zip(outcomes)
    {
        assert_eq!(
            report,
            "test: restarted the behavior `machine` for 1 agent\n\
             test: dropped the branch `machine/gone`\n"
        );
        assert_eq!((host.number(agent, "n"), host.run(1).as_str()), (exits, trace));
    }
}

#[test]
fn a_state_that_is_cancelled_from_above_exits_even_from_the_oldest_saves() {
    let body = with_root(
        "claim: { target: self, do: { machine: { states: { s: { on_exit: { set: { n: 7 } } } } } } }",
    );
    for (host, agent, report) in edit(&body, 3, &[("target: self", "target: none")]) {
        assert_eq!(report, "test: restarted the behavior `claim` for 1 agent\n");
        assert_eq!(host.number(agent, "n"), 7.0);
    }
}

#[test]
fn a_machine_keeps_its_state_when_it_is_wrapped_or_unwrapped() {
    let machine = "machine: { states: { \
        alive: { transitions: [ { after: 0.01s, to: dead } ] }, dead: { do: { action: a } } } }";
    let grown = machine.replace("states: {", "states: { flee: {},");
    for wrapper in [
        "while: { condition: not x, do: { @ } }",
        "reactive_selector: [ { condition: x }, { @ } ]",
        "sequence: [ { action: b }, { repeat: { do: { @ } } } ]",
        "parallel: [ { wait: 9s }, { cooldown: { for: 1s, do: { @ } } } ]",
        "utility: { options: { live: { score: 1, do: { @ } } } }",
        "machine: { states: { off: {}, on: { do: { @ } } } }",
    ] {
        let ways = [(machine.into(), wrapper.replace('@', &grown))];
        let back = (wrapper.replace('@', machine).replace("action: b", "cue: b"), grown.clone());
        let back = (back.0.replace("off: {},", ""), back.1);
        for (before, after) in ways.into_iter().chain([back]) {
            for (mut host, agent, report) in edit(&with_root(&before), 3, &[(&before, &after)]) {
                host.run(3);
                assert!(host.world.mind(agent).unwrap().states().any(|it| it == "dead"), "{after}");
                assert_eq!([host.names("request"), host.names("cancel")], [[""; 0]; 2], "{after}");
                assert!(!report.contains("restarted"), "{after}: {report}");
            }
        }
    }
}

#[test]
fn a_tag_goes_on_in_turn_after_its_states_move() {
    let body = with_root(
        "machine: { transitions: [ { after: 0.1s, to: t } ], \
           states: { p: { tag: t }, q: { tag: t }, r: { tag: t } } }",
    );
    for (mut host, ..) in edit(&body, 8, &[("states: {", "states: { o: { tag: t },")]) {
        host.run(12);
        assert_eq!(host.names("enter"), ["r", "o"]);
    }
}

#[test]
fn a_list_goes_on_at_its_running_child_or_after_a_removed_one() {
    let body = with_root(
        "sequence: [ { cue: p }, { wait: 0.1s }, { cue: q }, { wait: 0.1s }, { action: a } ]",
    );
    let longer = [("[ {", "[ { wait: 0.1s }, {"), ("a } ]", "a }, { wait: 0.1s } ]")];
    for (mut host, _, report) in edit(&body, 8, &longer) {
        assert_eq!((report.as_str(), host.run(9).as_str()), ("", "12 request a"));
    }
    for (mut host, _, report) in edit(&body, 8, &[("q }, { wait: 0.1s },", "q },")]) {
        assert_eq!(report, "test: cancelled the behavior `sequence/wait#2` for 1 agent\n");
        assert_eq!(host.run(9), "8 request a");
    }
}

#[test]
fn a_parallel_starts_new_children_and_counts_only_those_that_are_left() {
    let body = with_root(
        "sequence: [ { parallel: [ { cue: p }, { action: a }, { action: b } ] }, { action: c } ]",
    );
    for (mut host, agent, _) in
        edit(&body, 2, &[("{ cue: p }, ", ""), ("b } ]", "b }, { cue: q } ]")])
    {
        host.complete(agent, "a", true);
        assert_eq!(host.run(2), "2 done a, 2 cue q");
        host.complete(agent, "b", true);
        assert_eq!(host.run(1), "4 done b, 4 request c");
    }
    for (mut host, ..) in edit(&body, 2, &[(", { action: a }, { action: b }", "")]) {
        assert_eq!(host.run(1), "2 cancel a, 2 cancel b, 2 request c");
    }
}

#[test]
fn timers_count_from_their_start_when_their_times_change() {
    let body = with_root(
        "parallel: [ { timeout: { after: 1s, do: { action: a } } }, \
           { sequence: [ { wait: 1s }, { action: b } ] } ]",
    );
    for (mut host, _, report) in
        edit(&body, 9, &[("after: 1s", "after: n + 2"), ("wait: 1s", "wait: 0.5s")])
    {
        assert_eq!(report, "");
        assert_eq!(host.run(112), "30 request b, 120 cancel a, 120 cancel b");
    }
}

#[test]
fn a_cooldown_runs_on_wherever_it_moves() {
    let body = with_root("selector: [ { cooldown: { for: 1s, do: { cue: p } } } ]");
    let edits = [("selector: [", "reactive_selector: [ { condition: x },")];
    for (mut host, ..) in edit(&body, 9, &edits) {
        assert_eq!(host.run(60), "60 cue p");
    }
}

#[test]
fn a_queue_loses_only_the_jobs_of_a_removed_kind() {
    let body = "
        actions: { haul: { load: number }, dig: {} }
        events: { haul: { load: number }, dig: { at: entity } }
        behavior:
          jobs:
            reactions:
              - { event: dig, job: dig, with: { at: event.at } }
              - { event: haul, job: haul, with: { load: event.load } }
            kinds:
              dig: { takes: { at: entity }, claim: at, do: { action: dig } }
              haul: { takes: { load: number }, do: { action: { name: haul, with: { load: load } } } }";
    let (mut host, agent) = Host::solo(body);
    let pit = host.spawn(Spawn::object("pit").slots(1));
    host.world.send(agent, "dig", &[("at", pit.into())]).unwrap();
    [3, 4].iter().for_each(|n| host.world.send(agent, "haul", &[("load", (*n).into())]).unwrap());
    host.run(3);
    assert_eq!(host.world.holders(pit).count(), 1);
    let edits = [
        ("- { event: dig, job: dig, with: { at: event.at } }", ""),
        ("dig: { takes: { at: entity }, claim: at, do: { action: dig } }", ""),
        ("takes: { load", "takes: { speed: number, load"),
        ("with: { load: event", "with: { speed: 9, load: event"),
    ];
    for (mut host, report) in patch(host, &replaced(body, &edits)) {
        assert!(report.contains("cancelled the behavior `jobs/dig/action`"), "{report}");
        for load in [3, 4] {
            host.run(1);
            let request = host.world.open_requests().next().unwrap();
            assert_eq!(request.args.get("load"), Value::from(load));
            host.complete(agent, "haul", true);
        }
        assert_eq!((host.names("cancel"), host.world.holders(pit).count()), (vec!["dig"], 0));
    }
}

#[test]
fn a_planner_keeps_its_move_and_plans_again_only_when_it_must() {
    let body = with_root(
        "planner: { goals: { g: { want: { y: true } } }, actions: { \
           a: { gives: { x: true }, at: [ 1, 0 ], do: { action: a } }, \
           b: { needs: { x: true }, gives: { y: true }, do: { action: b } } } }",
    );
    let grown = [
        ("goals: {", "goals: { a: { when: n > 0, want: { x: true } },"),
        ("actions: { a: { gives", "actions: { c: { gives: { n: 1 } }, a: { gives"),
    ];
    for (mut host, agent, _) in edit(&body, 4, &grown) {
        host.run(90);
        assert_eq!((host.names("plan").len(), host.names("request")), (0, vec!["a"]));
        assert!(host.position(agent).distance(at(1.0, 0.0)) < 0.1);
    }
    for (mut host, ..) in edit(&body, 4, &[("b: { needs: { x: true },", "c: {")]) {
        host.run(1);
        assert_eq!((host.names("plan"), host.names("request")), (vec!["g"], vec!["b"]));
    }
}

#[test]
fn a_goal_that_had_no_plan_gets_one_after_an_edit() {
    let body = with_root(
        "planner: { goals: { g: { want: { y: true } } }, actions: { \
           a: { needs: { x: true }, gives: { y: true }, do: { action: a } } } }",
    );
    for (mut host, ..) in edit(&body, 4, &[("x: true", "x: false")]) {
        host.run(1);
        assert_eq!(host.names("request"), ["a"]);
    }
}

/// The first release wrote the save, with the villager in the middle of all five techniques.
#[test]
fn a_save_of_the_first_release_goes_on_in_a_patched_brain() {
    let patched = replaced(
        include_str!("../../fixtures/edits/villager.yaml"),
        &[
            ("  parallel:", "  parallel:\n    - wait: 9s"),
            ("states:", "states:\n          born: {}"),
            ("options:", "options:\n          sing: { score: 0.1, do: { action: hum } }"),
            ("kinds:", "kinds:\n          rest: { do: { action: nap } }"),
            ("goals:", "goals:\n          idle: { when: y, want: { x: false } }"),
            ("  actions:", "  actions:\n          drop: { gives: { x: false } }"),
            ("sequence: [", "sequence: [ { action: nap },"),
        ],
    );
    let brain = Brain::parse("villager.yaml", &patched, &Registry::new()).unwrap();
    let (world, report) = loaded(include_bytes!("../../fixtures/edits/villager.save"), &[brain]);
    assert!(report.changes().iter().all(|it| it.kind == wits::save::ChangeKind::Added), "{report}");
    let (agent, mut host) = (world.find("ann").unwrap(), Host { world, trace: Vec::new() });
    assert_eq!(host.run(5), "");
    let mind = host.world.mind(agent).unwrap();
    assert_eq!(mind.states().collect::<Vec<_>>(), ["dead", "eat", "chop", "fed"]);
    assert_eq!(mind.requests().count(), 5);
    host.complete(agent, "chop", true);
    host.run(1);
    assert_eq!(host.names("request"), ["chop"]);
}

#[test]
fn an_edited_leaf_restarts_alone() {
    for (mut host, ..) in edit(GUARD, 5, &[("action: look", "action: nap")]) {
        assert_eq!(host.run(1), "5 cancel look, 5 request nap");
        host.run(120);
        assert_eq!(host.ticks("exit", "watch"), [121]);
    }
}

#[test]
fn edited_params_and_transitions_apply_at_once_and_restart_nothing() {
    for (mut host, _, report) in edit(GUARD, 5, &[("2s", "0.1s"), ("done: any", "done: success")]) {
        assert_eq!(report, "test: changed the param `patience`\n");
        assert_eq!(host.run(3), "7 cancel look, 7 exit watch, 7 enter rest");
    }
}

#[test]
fn tuning_lasts_unless_the_file_changes_that_param() {
    let (mut host, _) = Host::solo(GUARD);
    ["patience", "nerve"].iter().for_each(|param| host.world.set_param("test", param, 8).unwrap());
    host.world.reload(&brain("test", &GUARD.replace("2s", "3s")));
    let params = ["patience", "nerve"].map(|name| host.world.brain("test").unwrap().param(name));
    assert_eq!(params, [Ok(Value::Number(3.0)), Ok(Value::Number(8.0))]);
}

#[test]
fn reordered_parts_go_on_where_they_now_stand() {
    let [a, b] = ["{ action: a }", "{ action: b }"];
    let cases = [
        ("sequence: [ FIRST, SECOND ]", a.to_string(), b.to_string()),
        (
            "utility: { options: { FIRST, SECOND } }",
            format!("a: {{ score: 1, do: {a} }}"),
            format!("b: {{ score: 0.5, do: {b} }}"),
        ),
        (
            "jobs: { start: a, kinds: { FIRST, SECOND } }",
            format!("a: {{ do: {a} }}"),
            format!("b: {{ do: {b} }}"),
        ),
        (
            "planner: { goals: { g: { want: { y: true } } }, actions: { FIRST, SECOND } }",
            format!("a: {{ gives: {{ x: true }}, do: {a} }}"),
            format!("b: {{ needs: {{ x: true }}, gives: {{ y: true }}, do: {b} }}"),
        ),
    ];
    for (root, first, second) in cases {
        let (before, after) = (format!("{first}, {second}"), format!("{second}, {first}"));
        let root = root.replace("FIRST, SECOND", &before);
        for (mut host, agent, report) in edit(&with_root(&root), 2, &[(&before, &after)]) {
            assert_eq!((report.as_str(), host.run(3).as_str()), ("", ""), "{root}");
            host.complete(agent, "a", true);
        }
    }
}

#[cfg(feature = "watch")]
#[test]
fn the_watcher_gives_an_edited_brain_or_its_problems() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        wits::save::write(folder.path().join(name), text.as_bytes()).unwrap()
    };
    let base = |patience| crate::host::file("base", &GUARD.replace("2s", patience));
    write("base.yaml", &base("2s"));
    write("elite.yaml", "{ wits: 1, brain: elite, extends: base.yaml }");
    let mut watcher = wits::format::Watcher::new(&wits::Registry::new()).unwrap();
    watcher.load(folder.path().join("elite.yaml")).unwrap();
    let mut next = || {
        let poll = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            watcher.poll().pop()
        };
        (0..3000).find_map(poll).expect("the edit was not noticed")
    };
    write("base.yaml", &base("["));
    assert!(next().is_err());
    write("base.yaml", &base("4s"));
    assert_eq!(next().unwrap().param("patience"), Ok(Value::Number(4.0)));
}

#[test]
fn a_child_that_fits_two_new_ones_equally_well_restarts() {
    let branch = |test, cue| {
        format!("{{ sequence: [ {{ condition: {test} }}, {{ action: a }}, {{ cue: {cue} }} ] }}")
    };
    let old = branch("not x", "good");
    let new = [branch("x", "bad"), branch("not y", "fine")].join(", ");
    for (mut host, agent, report) in
        edit(&with_root(&format!("selector: [ {old} ]")), 2, &[(&old, &new)])
    {
        assert!(report.contains("for 1 agent"), "{report}");
        host.run(1);
        host.complete(agent, "a", true);
        assert_eq!(host.run(1), "3 done a, 3 cue fine");
    }
}

#[test]
fn a_state_whose_behavior_was_removed_is_done() {
    let root = "machine: { states: { one: { do: { action: a }, transitions: [ { done: any, to: two } ] }, two: {} } }";
    for new in ["", "do: { condition: x }, "] {
        for (mut host, ..) in edit(&with_root(root), 2, &[("do: { action: a }, ", new)]) {
            assert_eq!(host.run(2), "2 cancel a, 2 exit one, 2 enter two");
        }
    }
}

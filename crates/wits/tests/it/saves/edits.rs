//! Edited brains, by a reload and by a load.

use wits::{EntityId, Value};

use super::loaded;
use crate::host::{Host, brain};

/// Runs a brain, and takes its agent into the edited one both ways: first by a reload.
fn edit(body: &str, ticks: u32, edits: &[(&str, &str)]) -> [(Host, EntityId, String); 2] {
    let (mut host, agent) = Host::solo(body);
    host.run(ticks);
    let edited = edits.iter().fold(body.to_string(), |body, (old, new)| body.replace(old, new));
    let edited = brain("test", &edited);
    let (world, on_load) = loaded(&host.world.save(&[]).unwrap(), std::slice::from_ref(&edited));
    let on_reload = host.world.reload(&edited);
    [(host, on_reload), (Host { world, trace: Vec::new() }, on_load)]
        .map(|(host, report)| (host, agent, report.to_string()))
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
fn a_new_state_restarts_its_machine_and_nothing_else() {
    let edits = [
        ("old: 1,", "fresh: 7,"),
        ("max: 2", "max: 9"),
        ("states:", "states:\n              flee: {}"),
    ];
    let traces = ["5 cancel look, 5 exit watch, 5 enter rest", "5 cancel look, 5 enter rest"];
    for ((mut host, agent, report), trace) in edit(GUARD, 5, &edits).into_iter().zip(traces) {
        assert_eq!(
            report,
            "test: restarted the behavior `parallel/machine` for 1 agent\n\
             test: dropped the key `old`\n\
             test: added the branch `parallel/machine/flee`\n\
             test: added the key `fresh`\n"
        );
        assert_eq!(
            ["count", "fresh", "hunger"].map(|key| host.number(agent, key)),
            [1.0, 7.0, 2.0]
        );
        assert_eq!(host.run(1), trace);
        assert_eq!(host.world.output().cancels().len(), 1);
        host.complete(agent, "hum", true);
    }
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
fn reordering_never_makes_a_place_mean_something_else() {
    let [a, b] = ["{ action: a }", "{ action: b }"];
    let cases = [
        ("sequence: [ FIRST, SECOND ]", a.to_string(), b.to_string(), "b"),
        (
            "utility: { options: { FIRST, SECOND } }",
            format!("a: {{ score: 1, do: {a} }}"),
            format!("b: {{ score: 0.5, do: {b} }}"),
            "a",
        ),
        (
            "jobs: { start: a, kinds: { FIRST, SECOND } }",
            format!("a: {{ do: {a} }}"),
            format!("b: {{ do: {b} }}"),
            "a",
        ),
        (
            "planner: { goals: { g: { want: { y: true } } }, actions: { FIRST, SECOND } }",
            format!("a: {{ gives: {{ x: true }}, do: {a} }}"),
            format!("b: {{ needs: {{ x: true }}, gives: {{ y: true }}, do: {b} }}"),
            "a",
        ),
    ];
    for (root, first, second, next) in cases {
        let (before, after) = (format!("{first}, {second}"), format!("{second}, {first}"));
        let root = root.replace("FIRST, SECOND", &before);
        let body = format!(
            "memory: {{ x: false, y: false }}\nactions: {{ a: {{}}, b: {{}} }}\nbehavior: {{ {root} }}"
        );
        for (mut host, _, report) in edit(&body, 2, &[(&before, &after)]) {
            let kind = root.split(':').next().unwrap();
            assert_eq!(report, format!("test: restarted the behavior `{kind}` for 1 agent\n"));
            host.run(1);
            assert_eq!(
                (host.names("cancel"), host.names("request").pop()),
                (vec!["a"], Some(next))
            );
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

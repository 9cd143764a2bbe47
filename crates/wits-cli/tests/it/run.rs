//! `wits run` and `wits test`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::Folder;

const GUARD: &str = "
wits: 1
brain: guard
params: { patience: 2s }
stats: { nerve: 0.5 }
memory: { alarm: false, enemy: entity }
actions: { shout: {}, attack: { target: entity } }
behavior:
  machine:
    start: patrol
    states:
      patrol:
        do: { repeat: { do: { sequence: [ { action: shout }, { wait: patience } ] } } }
        transitions: [ { when: alarm or nerve < 0.1, to: fight }, { event: whistle, to: fight } ]
      fight:
        do: { action: { name: attack, with: { target: enemy } } }
        on_exit: { set: { alarm: false } }
        transitions: [ { done: any, to: patrol } ]
";

const SCENARIO: &str = "
wits: 1
scenario: alarm
brains: [ brains\\guard.yaml ]
seconds: 5
agents:
  - { name: ann, brain: guard, at: [2, 3] }
stand_ins:
  attack: { takes: 1.5s, result: failure }
script:
  - { at: 1s, agent: ann, set: { alarm: true } }
  - { at: 4s, agent: ann, event: whistle }
";

/// The scenario above as `s.yaml`, with more lines at its end.
fn folder(more: &str) -> Folder {
    Folder::with(&[("brains/guard.yaml", GUARD), ("s.yaml", &format!("{SCENARIO}{more}"))])
}

/// The ticks of the trace's entries with this event and name.
fn ticks(trace: &[Value], event: &str, name: &str) -> Vec<u64> {
    trace
        .iter()
        .filter(|line| line["event"] == event && line["name"] == name)
        .map(|line| line["tick"].as_u64().unwrap())
        .collect()
}

#[test]
fn the_trace_follows_the_script_and_the_stand_ins() {
    let trace = folder("").json("run s.yaml --trace -");
    assert!(trace.contains(
        &json!({"tick": 60, "time": 1.0, "agent": "ann", "event": "enter", "name": "fight"})
    ));
    assert!(trace.contains(&json!({"tick": 150, "time": 2.5, "agent": "ann", "event": "done", "name": "attack", "result": "failure"})));
    assert_eq!(ticks(&trace, "enter", "fight"), [60, 240]);
    assert_eq!(ticks(&trace, "done", "shout"), [1, 151]);
}

#[test]
fn set_reaches_params_and_the_stats_of_a_brain_or_one_agent() {
    let folder = folder("");
    let trace = folder.json("run s.yaml --seconds 1 --set guard.patience=400ms --trace -");
    assert_eq!(ticks(&trace, "request", "shout"), [0, 25, 50]);
    let fights = |set: &str| {
        ticks(
            &folder.json(&format!("run s.yaml --seconds 1 --agents 3 {set} --trace -")),
            "enter",
            "fight",
        )
        .len()
    };
    assert_eq!(fights("--set guard.nerve=0"), 3);
    assert_eq!(fights("--set ann.nerve=0"), 1);
    assert_eq!(fights("--set ann.nerve=1 --set guard.nerve=0"), 2);
}

#[test]
fn threads_and_sleep_change_only_the_number_of_thinks() {
    let folder = folder("");
    let run = |flags: &str| {
        folder.json(&format!("run stealth --seconds 5 --agents 300 --json {flags}")).remove(0)
    };
    let (one, awake) = (run("--threads 1"), run("--threads 8 --always-awake"));
    assert_eq!(one, run("--threads 2"));
    assert_eq!(
        (&one["ticks"], &one["agents"], &one["state_hash"]),
        (&json!(300), &json!(301), &awake["state_hash"])
    );
    assert!(
        one["thinks"].as_u64() < awake["thinks"].as_u64() && one["metrics"]["detections"].is_u64()
    );
    assert_ne!(one["state_hash"], run("--seed 1")["state_hash"]);
}

#[test]
fn the_default_run_tells_of_all_four_states() {
    let ran = folder("").run("run stealth");
    for state in ["patrol", "investigate", "chase", "search"] {
        assert!(ran.out.contains(&format!("enter {state}\n")), "{}", ran.out);
    }
    assert!(ran.out.lines().count() < 80);
}

#[test]
fn pictures_go_to_files_or_alone_to_standard_output() {
    let folder = folder("");
    assert_eq!(folder.run("run stealth --seconds 1 --png a.png --gif a.gif").status, 0);
    assert!(std::fs::read(folder.path("a.gif")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(
        folder.run("run stealth --seconds 1 --png -").bytes,
        std::fs::read(folder.path("a.png")).unwrap()
    );
    assert!(folder.run("run s.yaml --png -").bytes.starts_with(b"\x89PNG"));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = folder("");
    let mut child = folder
        .command("run s.yaml --agents 2000 --trace -")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn expectations_set_the_exit_status_and_say_what_happened() {
    for (expectation, status, told) in [
        ("event: enter, name: fight, by: 1s", 0, "happened at 1.00s"),
        ("event: enter, name: fight, by: 0.9s", 1, "only outside that time, first at 1.00s"),
        ("event: enter, name: fight, never: true", 1, "happened 2 times"),
        ("event: enter, name: fight, after: 2s, by: 3s, never: true", 0, "only outside"),
        ("event: enter, name: fight, count: 3", 1, "happened 2 times"),
        ("event: done, name: attack, result: success", 1, "never happened"),
    ] {
        let folder = folder(&format!("expect:\n  - {{ agent: ann, {expectation} }}"));
        let ran = folder.run("test .");
        assert!(
            ran.status == status && ran.out.contains(told),
            "{expectation}: {}{}",
            ran.out,
            ran.errors
        );
        assert_eq!(folder.run("run s.yaml").status, status);
    }
}

#[test]
fn an_expectation_that_could_never_match_is_refused() {
    folder("expect: [ { event: enter, name: fihgt, never: true } ]")
        .refuses("test .", &["did you mean `fight`"]);
    folder("expect: [ { event: request, result: success, never: true } ]")
        .refuses("test .", &["`done`"]);
}

#[test]
fn test_reports_a_broken_scenario_and_still_runs_the_others() {
    let folder = folder("");
    folder.write("deep/broken.yaml", "scenario: [");
    let ran = folder.run("test .");
    assert!(
        ran.status == 2
            && ran.out.contains("1 passed, 1 failed")
            && ran.errors.contains("broken.yaml"),
        "{}",
        ran.out
    );
    folder.refuses("test brains", &["no scenario"]);
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = folder("");
    for (words, cause) in [
        ("run stelth", "did you mean `stealth`"),
        ("run missing.yaml", "missing.yaml"),
        ("run brains/guard.yaml", "this is a brain"),
        ("run s.yaml --set guard.nerv=1", "did you mean `nerve`"),
        ("run s.yaml --set anne.nerve=1", "did you mean `ann`"),
        ("run s.yaml --set guard.nerve=1,5", "write `1.5`"),
        ("run stealth --set guard.vision=7", "must be at most 1"),
        ("run s.yaml --set guard.nerve=NaN", "expected a number"),
        ("run s.yaml --set ann.patience=1", "is a param"),
        ("run s.yaml --set nerve", "BRAIN_OR_AGENT.KEY=VALUE"),
        ("run stealth --set game.strid=1", "did you mean `stride`"),
        ("run s.yaml --seconds -1", "expected a time"),
        ("run s.yaml --json --trace -", "standard output"),
        ("run s.yaml --trace no/such/t.jsonl", "cannot write"),
        ("run s.yaml --level s.yaml", "s.yaml"),
        ("run stealth --agents 99999999", "at most"),
    ] {
        folder.refuses(words, &[cause]);
    }
}

#[test]
fn mistakes_in_a_scenario_are_all_shown_at_their_lines() {
    let lines = "  - { at: 2s, agent: an, stun: 1s }\n  - { at: 2s, agent: ann, set: { alram: true } }\n  - { at: 2s, noise: 1 }\n";
    let causes = [
        "s.yaml:13:22",
        "did you mean `ann`",
        "s.yaml:14:34",
        "did you mean `alarm`",
        "`noise` needs `agent`",
    ];
    folder(lines).refuses("run s.yaml", &causes);
    folder("expect: [ { event: entr } ]\nsecnds: 3")
        .refuses("check s.yaml", &["did you mean `enter`", "did you mean `seconds`"]);
}

#[test]
fn names_stay_text_in_the_terminal() {
    let folder = folder("");
    folder.write("s.yaml", SCENARIO.replace("ann", "\"a\\e[2J\""));
    let ran = folder.run("run s.yaml");
    assert!(
        ran.status == 0 && ran.out.contains("[2J") && !ran.out.contains('\u{1b}'),
        "{}",
        ran.errors
    );
}

#[test]
fn a_level_places_agents_routes_and_stats() {
    let folder = folder("");
    folder.write("l.txt", "G..G\n\nlegend:\nG = object guard nerve=0\n");
    folder.write(
        "s.yaml",
        "{ wits: 1, scenario: placed, brains: brains/guard.yaml, level: l.txt, seconds: 16ms }",
    );
    assert_eq!(ticks(&folder.json("run s.yaml --trace -"), "enter", "fight"), [0, 0]);
}

#[test]
fn likely_typos_in_a_level_are_warned_of() {
    let folder = folder("");
    folder.write("l.txt", "G.H\n\nlegend:\nG = object guard nreve=0 on=wall\nH = object gaurd\n");
    folder.write("s.yaml", "{ wits: 1, scenario: s, brains: brains/guard.yaml, level: l.txt }");
    let ran = folder.run("check s.yaml");
    for warning in ["did you mean `nerve`", "did you mean `guard`", "in a wall"] {
        assert!(ran.status == 0 && ran.errors.contains(warning), "{}", ran.errors);
    }
}

#[test]
fn an_indent_of_no_break_spaces_is_named() {
    let folder = Folder::with(&[("b.yaml", "wits: 1\nbrain: b\nbehavior:\n\u{a0}\u{a0}wait: 1")]);
    folder.refuses("check b.yaml", &["b.yaml:4:1", "no-break"]);
}

#[test]
fn a_misspelt_faction_or_material_is_warned_of() {
    let errors = |faction: &str, material: &str| {
        let brain = format!(
            "{{ wits: 1, brain: b, senses: {{ sight: {{ range: 5, through: {{ {material}: 0.2 }} }} }},
               behavior: {{ wait: 1s }} }}"
        );
        let scenario = format!(
            "{{ wits: 1, scenario: s, brains: b.yaml, level: l.txt,
               agents: [ {{ name: ann, brain: b, faction: traders, at: [0.5, 0.5] }} ],
               relations: {{ traders: {{ {faction}: neutral }} }} }}"
        );
        let level = "..h\n\nlegend:\nh = material hedge sight=0\n";
        let folder = Folder::with(&[("b.yaml", &brain), ("s.yaml", &scenario), ("l.txt", level)]);
        let ran = folder.run("check s.yaml");
        assert_eq!(ran.status, 0, "{}", ran.errors);
        ran.errors
    };
    assert_eq!(errors("traders", "hedge"), "");
    assert!(errors("tradres", "hedge").contains("did you mean `traders`"));
    assert!(errors("wolves", "hedge").contains("`wolves`, and nobody is in it"));
    assert!(errors("traders", "hegde").contains("did you mean `hedge`"));
    assert_eq!(errors("traders", "smoke"), "");
}

#[test]
fn the_timeline_tells_of_cues() {
    let folder = Folder::with(&[
        (
            "b.yaml",
            "{ wits: 1, brain: b, behavior: { sequence: [ { wait: 1s }, { cue: roar } ] } }",
        ),
        ("s.yaml", "{ wits: 1, scenario: s, brains: b.yaml, agents: [ { name: ann, brain: b } ] }"),
    ]);
    let printed = folder.printed("run s.yaml --seconds 1.5");
    assert!(printed.starts_with("   1.00s  ann  cue roar\n"), "{printed}");
}

//! Level of detail in a scenario, and `--profile`.

use crate::folder::Folder;

/// Two seconds of one agent at a place, who thinks on every chance.
fn folder(agent: &str, more: &str) -> Folder {
    let brain = "{ wits: 1, brain: fidget, memory: { n: 0 }, behavior: { set: { n: n + 1 } } }";
    let scenario = format!(
        "wits: 1\nscenario: s\nbrains: [ b.yaml ]\nseconds: 2\n\
         agents: [ {{ name: player }}, {{ brain: fidget, {agent} }} ]\n{more}"
    );
    Folder::with(&[("b.yaml", brain), ("s.yaml", &scenario)])
}

#[test]
fn bands_and_an_agents_own_level_set_how_often_it_thinks() {
    let lod = "lod: { around: [ player, [500, 0] ], bands: [
        { from: 10, every: 0.1s }, { from: 50, every: 1s, think_every: 0.5s } ] }";
    for (agent, thinks) in [
        ("at: [5, 0]", 120),
        ("at: [20, 0]", 20),
        ("at: [100, 0]", 4),
        ("at: [495, 0]", 120),
        ("at: [100, 0], lod: 0s", 120),
        ("at: [5, 0], lod: { think_every: 1s }", 2),
    ] {
        assert_eq!(folder(agent, lod).json("run s.yaml --json")[0]["thinks"], thinks, "{agent}");
    }
}

#[test]
fn a_mistake_in_the_level_of_detail_is_named() {
    for (lod, cause) in [
        ("lod: { around: [ plyer ], bands: [] }", "`player`"),
        ("lod: { bands: [ { from: 9 }, { from: 3 } ] }", "the band before"),
        ("lod: { bands: [ { from: 9, think: 1s } ] }", "`think_every`"),
    ] {
        folder("at: [0, 0]", lod).refuses("run s.yaml", &["s.yaml:6", cause]);
    }
}

#[test]
fn a_profile_counts_each_phase_and_changes_nothing_else() {
    let folder = folder("lod: 0.1s", "");
    let mut summary = folder.json("run s.yaml --json --profile").remove(0);
    let profile = summary.as_object_mut().unwrap().remove("profile").unwrap();
    assert_eq!(folder.json("run s.yaml --json"), [summary]);
    assert_eq!(["think", "paths", "step"].map(|row| &profile[row]["count"]), [20, 0, 120]);
    let time = |row: &str, key: &str| profile[row][key].as_f64().unwrap();
    assert!(time("think", "mean_ms") <= time("step", "mean_ms"));
    assert!(time("step", "mean_ms") <= time("step", "slowest_ms"));

    let (plain, timed) = (folder.run("run s.yaml").out, folder.run("run s.yaml --profile").out);
    assert!(timed.strip_prefix(&plain).unwrap().contains(" 20 thinks\n"), "{timed}");
    let piped = folder.run("run s.yaml --profile --trace -");
    assert!(piped.errors.contains(" 120 steps") && !piped.out.contains("steps"));
}

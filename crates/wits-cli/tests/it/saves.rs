//! `wits run --save` and `--load`.

use crate::folder::Folder;

#[test]
fn every_game_ends_on_one_hash_straight_or_through_a_save() {
    let folder = Folder::with(&[]);
    for game in wits_games::GAMES.iter().map(|game| game.name) {
        let run = |options: &str| folder.json(&format!("run {game} --json {options}")).remove(0);
        let straight = run("--seconds 60 --seed 3");
        run("--seconds 30 --seed 3 --save half");
        let resumed = run("--seconds 30 --load half");
        for key in ["ticks", "state_hash", "metrics"] {
            assert_eq!(resumed[key], straight[key], "{game}: {key}");
        }
    }
}

#[test]
fn a_save_loads_into_an_edited_brain_and_a_bad_one_is_refused_with_its_cause() {
    let guard = "{ wits: 1, brain: guard, memory: { old: 1 }, behavior: { machine: { states: { rest: {} } } } }";
    let scenario =
        "{ wits: 1, scenario: s, brains: [ g.yaml ], agents: [ { name: ann, brain: guard } ] }";
    let folder = Folder::with(&[("g.yaml", guard), ("s.yaml", scenario)]);
    folder.json("run s.yaml --seconds 1 --save one --json");
    folder.write("g.yaml", guard.replace("old", "new").replace("rest: {}", "flee: {}"));
    let ran = folder.run("run s.yaml --seconds 1 --load one");
    assert_eq!(ran.status, 0, "{}", ran.errors);
    assert!(ran.errors.contains("restarted the behavior `machine` for 1 agent"), "{}", ran.errors);
    assert!(ran.errors.contains("dropped the key `old`"), "{}", ran.errors);

    folder.write("cut", &std::fs::read(folder.path("one")).unwrap()[..99]);
    folder.refuses("run s.yaml --load cut", &["cut", "cut short"]);
    folder.refuses("run s.yaml --load g.yaml", &["not a Wits save"]);
    folder.refuses("run stealth --load one", &["no game", "stealth"]);
    folder.refuses("run s.yaml --save nowhere/one", &["no folder"]);
}

#[test]
fn the_script_and_the_flags_apply_to_the_world_that_was_loaded() {
    let guard = "
wits: 1
brain: guard
stats: { nerve: 0 }
behavior: { sequence: [ { condition: nerve == 1 }, { cue: bold } ] }";
    let scenario =
        |rest: &str| format!("{{ wits: 1, scenario: s, brains: g.yaml, seconds: 1, {rest} }}");
    let [ann, zed] = ["ann", "zed"].map(|name| format!("{{ name: {name}, brain: guard }}"));
    let folder =
        Folder::with(&[("g.yaml", guard), ("s.yaml", &scenario(&format!("agents: [ {ann} ]")))]);
    folder.json("run s.yaml --set ann.nerve=1 --save one --json");
    assert!(folder.json("run s.yaml --set ann.nerve=0 --load one --save two --trace -").is_empty());
    assert_eq!(folder.json("run s.yaml --set ann.nerve=1 --load two --trace -").len(), 60);

    folder.refuses("run s.yaml --load one --record ./one", &["overwritten"]);
    folder.refuses("run s.yaml --save new --record ./new", &["two outputs"]);
    let script = "script: [ { at: 1.5s, agent: zed, set: { nerve: 1 } } ]";
    folder.write("s.yaml", scenario(&format!("agents: [ {zed}, {ann} ], {script}")));
    folder.refuses("run s.yaml --load one", &["`zed`"]);
}

//! What `wits check` and `wits run` say of slips that do not stop a run.

use crate::folder::Folder;

fn folder(brain: &str, script: &str) -> Folder {
    let eater = format!("wits: 1\nbrain: eater\nmemory: {{ mood: name, pal: entity }}\n{brain}\n");
    let scenario = format!(
        "wits: 1
scenario: orchard
seconds: 1
brains: [ eater.yaml, friend.yaml ]
agents:
  - {{ name: bo, brain: friend, at: [1, 0] }}
  - {{ name: ann, brain: eater, at: [0, 0], memory: {{ pal: bo }} }}
objects: [ {{ name: apple, at: [2, 0], stats: {{ calories: 50 }} }} ]
script: [ {script} ]"
    );
    let friend = "wits: 1\nbrain: friend\nmemory: { health: 9, mood: { values: [ calm ] } }\nbehavior: wander";
    Folder::with(&[("eater.yaml", &eater), ("friend.yaml", friend), ("s.yaml", &scenario)])
}

#[test]
fn check_and_run_each_tell_a_mistake_once_and_succeed() {
    for (brain, script, words) in [
        (
            "behavior:\n  condition: is(pal, aple)",
            "",
            "eater.yaml:5:22: nothing is of the kind `aple`; did you mean `apple`?",
        ),
        ("behavior:\n  condition: is(pal, fruit)", "", "`apple`"),
        (
            "others: { calorys: number }\nbehavior: { condition: pal.calorys > 0 }",
            "",
            "did you mean `calories`?",
        ),
        (
            "others: { health: number }\nbehavior: { condition: pal.health < 5 }",
            "",
            "`shows: [ health ]` to the brain `friend`",
        ),
        (
            "behavior: { selector: [ condition: mood == angyr, set: { mood: angry } ] }",
            "",
            "`angry`?",
        ),
        (
            "events: { fed: {} }\nbehavior: wander",
            "{ at: 0s, agent: ann, event: feed }",
            "s.yaml:9:",
        ),
    ] {
        for command in ["check s.yaml", "run s.yaml"] {
            let ran = folder(brain, script).run(command);
            assert!(ran.status == 0 && ran.errors.contains(words), "{command}: {}", ran.errors);
            assert_eq!(ran.errors.matches("warning:").count(), 1, "{command}: {}", ran.errors);
        }
    }
}

#[test]
fn check_quotes_the_line_of_a_brains_own_typo() {
    let brain = "behavior: { selector: [ condition: mood == angyr, set: { mood: angry } ] }";
    let ran = folder(brain, "").run("check eater.yaml");
    assert!(ran.status == 0 && ran.errors.starts_with("warning:"), "{}", ran.errors);
    assert!(ran.errors.contains("eater.yaml:4:44") && ran.errors.contains(brain), "{}", ran.errors);
}

#[test]
fn a_key_that_the_script_sets_later_is_not_missing() {
    let brain = "others: { ripe: bool }\nbehavior: { condition: nearest(visible.objects).ripe }";
    let ran = folder(brain, "{ at: 0.5s, agent: apple, set: { ripe: true } }").run("run s.yaml");
    assert_eq!((ran.status, ran.errors.as_str()), (0, ""));
}

#[test]
fn a_scenario_cannot_set_a_name_that_its_key_does_not_list() {
    let ran = folder("behavior: wander", "{ at: 0s, agent: bo, set: { mood: clam } }")
        .run("check s.yaml");
    assert!(ran.status == 2 && ran.errors.contains("did you mean `calm`?"), "{}", ran.errors);
}

#[test]
fn the_sample_games_give_no_warnings() {
    for game in wits_games::GAMES {
        let ran = Folder::with(&[]).run(&format!("run {} --seconds 10 --json", game.name));
        assert_eq!((ran.status, ran.errors.as_str()), (0, ""), "{}", game.name);
    }
}

#[test]
fn a_link_that_ends_in_a_wall_is_told_of() {
    let scenario = "{ wits: 1, scenario: s, seconds: 1, level: l.txt,
        links: [ { action: climb, from: [0.5, 0.5], to: [1.5, 0.5] } ] }";
    let ran = Folder::with(&[("l.txt", ".#.\n"), ("s.yaml", scenario)]).run("run s.yaml");
    assert!(ran.status == 0 && ran.errors.contains("link 0 is unused"), "{}", ran.errors);
}

//! What is offered at the `§` of a file.

use wits_text::Project;

use crate::names::path;

const HEAD: &str = "wits: 1
brain: a
params: { patience: 6s }
memory: { foe: entity, spot: position, mood: { values: [ calm, angry ] } }
others: { health: number }
actions: { attack: { target: entity } }
events: { taunted: { by: entity } }
behaviors: { bark: { takes: { pause: duration }, do: { wait: pause } } }
";

/// Each of `words` must be offered, and each with a `!` must not.
#[track_caller]
fn offered_in(text: &str, words: &str) {
    let mut project = Project::default();
    project.open(
        &path("a.yaml"),
        &format!("{HEAD}behavior: {{ machine: {{ states: {{ idle: {{}} }} }} }}"),
    );
    project.open(&path("b.yaml"), &text.replace('§', ""));
    let (_, found) = project.complete(&path("b.yaml"), text.find('§').unwrap());
    let labels: Vec<_> = found.iter().map(|it| it.label.as_str()).collect();
    for word in words.split(' ') {
        let is_right = labels.contains(&word.trim_start_matches('!')) != word.starts_with('!');
        assert!(is_right, "{word} in {labels:?} for\n{}", text.trim_start_matches(HEAD));
    }
}

#[track_caller]
fn offered(behavior: &str, words: &str) {
    for after in ["", "\nstats: { later: 1 }\n", "\nstats: { broken: [\n"] {
        offered_in(&format!("{HEAD}behavior:{behavior}{after}"), words);
    }
}

#[test]
fn nodes_and_their_keys() {
    offered("\n  §", "sequence machine !foe");
    offered(" { seq§", "sequence !foe");
    offered("\n  sequence:\n    - wait: 1\n    - mo§\n    - wait: 2", "move_to");
    offered("\n  sequence:\n    - wait: 1\n      §", "name disabled !move_to");
    offered("\n  timeout:\n    after: 1s\n    §", "do !after !sequence");
    offered("\n  timeout: { after: 1s, § }", "do !after");
    offered("\n  timeout: { af§ter: 1s }", "after do");
    offered("\n  parallel:\n    §", "children succeed");
    offered_in(&format!("{HEAD}§\nbehavior: {{ wait: 1 }}"), "stats senses !params");
    offered_in("wits: 1\nbrain: a\nmemory:\n  foe: ent§", "entity position");
    offered_in(
        "{\n  \"wits\": 1,\n  \"behavior\": {\n    \"timeout\": {\n      \"§\"\n      \"after\": 1\n    }\n  }\n}",
        "do !after",
    );
    offered_in(
        "{\"wits\": 1, \"memory\": {\"x\": 1}, \"behavior\": {\"sequence\": [{\"wait\": \"2 * §",
        "x",
    );
}

#[test]
fn names_that_the_brain_declares() {
    let machine = "\n  machine:\n    states:\n      idle: {}\n      chase:\n        transitions:\n          - ";
    offered(&format!("{machine}to: §"), "idle chase !foe");
    offered(&format!("{machine}{{ to: ch§"), "idle chase");
    offered(&format!("{machine}{{ to: idle, event: § }}"), "taunted seen_hostile stunned !idle");
    offered(&format!("{machine}{{ to: idle, done: § }}"), "success any");
    offered(&format!("{machine}{{ to: idle, event: taunted, when: event.§ }}"), "by !foe");
    offered(" { action: § }", "attack !bark");
    offered(" { use: b§ }", "bark !attack");
    offered(" { action: { name: attack, with: { § } } }", "target !pause");
    offered("\n  use:\n    behavior: bark\n    with:\n      §", "pause !target");
    offered("\n  set:\n    §", "foe mood !patience");
    offered(" { set: { mood: § } }", "calm angry");
}

#[test]
fn words_of_an_expression() {
    offered("\n  condition: §", "foe patience distance self !it !pause !sequence");
    offered("\n  condition: not (patience > 1 and dist§", "distance foe");
    offered("\n  condition: count(where(visible.all, §", "it foe");
    offered("\n  condition: \"exists(f§", "foe");
    offered("\n  condition: § and", "foe");
    offered(" { condition: min(patience, §", "patience");
    offered(" { condition: \"min(patience, §) > 1\" }", "patience");
    offered("\n  condition: foe.§", "health position !x !foe !distance");
    offered("\n  condition: spot.§ > 1", "x z !health");
    offered("\n  condition: count(visible.§", "hostile !health");
    offered("\n  condition: mood == §", "calm angry");
    offered_in(
        "wits: 1\nbehaviors:\n  b:\n    takes: { pause: duration }\n    do: { wait: § }\n",
        "pause",
    );
    offered_in("wits: 1\nbrain: b\nextends: a.yaml\nbehavior:\n  wait: §", "patience");
}

#[test]
fn names_in_a_scenario() {
    let head = "wits: 1\nscenario: s\nbrains: [ a.yaml ]\nagents:\n  - { name: ann, brain: a }\n";
    let cases = [
        ("  - { brain: § }", "a"),
        ("  - { brain: a, memory: { § } }", "foe mood"),
        ("  - name: bo\n    §", "faction brain !name"),
        ("stand_ins:\n  §", "attack"),
        ("script:\n  - { at: 1s, agent: §", "ann"),
        ("script:\n  - { at: 1s, agent: ann, send: § }", "taunted"),
        ("expect:\n  - { event: enter, name: § }", "idle !attack"),
        ("expect:\n  - { agent: ann, always: § }", "foe ann distance"),
        ("expect:\n  - always: ann.§", "mood"),
    ];
    cases.into_iter().for_each(|(rest, words)| offered_in(&format!("{head}{rest}\n"), words));
}

#[test]
fn other_yaml_gets_nothing() {
    offered_in("name: build\njobs:\n  wits:\n    §", "!wits !brain !sequence");
}

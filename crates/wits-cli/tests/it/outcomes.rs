//! Expectations that are expressions, the effects of stand-ins, and spawning.

use crate::folder::Folder;

const FIGHTER: &str = "
wits: 1
brain: fighter
params: { power: 10 }
memory:
  health: { start: 100, min: 0 }
  foe: entity
  hunger: { rate: 0.1 }
  mood: { values: [calm, angry], start: calm }
  hits: int
derived: { hurt: health < 100 }
actions: { shoot: { target: entity, damage: number } }
events: { hit: { by: entity } }
behavior:
  machine:
    states:
      only:
        do: { sequence: [ { condition: exists(foe) }, { action: { name: shoot, with: { target: foe, damage: power } } } ] }
        transitions: [ { event: hit, to: struck }, { done: any, to: only } ]
      struck: { do: { set: { hits: hits + 1 } }, transitions: [ { done: any, to: only } ] }
";

const START: &str = "
wits: 1
scenario: fight
brains: [ fighter.yaml ]
seconds: 4
agents:
  - { name: ann, brain: fighter, at: [0, 0], memory: { foe: bo } }
  - { name: cy, brain: fighter, at: [0, 4], memory: { foe: bo } }
  - { name: bo, brain: fighter, at: [3, 0] }
  - { name: player, at: [9, 9], stats: { gold: 3 } }
objects: [ { name: hunger, at: [0, 1] }, { name: foe, at: [0, 2] } ]
";

const SHOTS: &str = "
stand_ins:
  shoot:
    takes: 0.5s
    effects:
      - { agent: target, add: { health: -damage }, set: { mood: angry }, send: hit, with: { by: self } }
      - { agent: target, when: target.health <= 0, spawn: { kind: loot, stats: { worth: power * 2 } }, despawn: true }
script:
  - { at: 1s, spawn: [ { name: dee, brain: fighter, at: 'ann + [0, -2]', memory: { health: 7 } } ] }
  - { at: 2s, agent: dee, add: { health: 1 } }
  - { at: 2s, agent: player, add: { gold: gold } }
";

fn folder(rest: &str) -> Folder {
    Folder::with(&[("fighter.yaml", FIGHTER), ("s.yaml", &format!("{START}{rest}\n"))])
}

#[test]
fn each_expectation_gets_the_verdict_worked_out_for_it() {
    // Ann and Cy each take 10 from Bo about twice a second, so he falls at about 2.6s.
    let cases = [
        ("agent: ann, always: not hurt and power == 10", "ok", "held from 0.00s"),
        ("agent: ann, always: hunger <= 0.2001, by: 2s", "ok", "to 2.00s"),
        ("agent: ann, always: hunger < 0.25", "FAILED", "false at 2.50s (tick 150)"),
        ("agent: ann, always: health > 0, by: 4s", "ok", "held"),
        ("agent: ann, always: health > 0, by: 5s", "FAILED", "the run ends at 4.00s"),
        ("agent: ann, always: health > 0, after: 4s", "FAILED", "no tick"),
        ("agent: ann, always: health > 0, after: 9s", "FAILED", "the run ends"),
        ("agent: bo, always: health >= 0", "FAILED", "`bo` is not there"),
        ("agent: bo, at_end: true", "FAILED", "`bo` is not there"),
        ("agent: bo, eventually: hits > 0 and mood == angry, by: 1s", "ok", "true at"),
        ("agent: dee, always: health >= 7", "ok", "held from 1.00s"),
        ("agent: dee, always: health >= 7, after: 0.5s", "FAILED", "`dee` is not there"),
        ("agent: ann, at_end: dee.health == 8 and distance(dee) == 2", "ok", "true at 4.00s"),
        ("agent: ann, at_end: distance(hunger) == 1 and hunger > 0.39", "ok", "true"),
        ("agent: ann, at_end: foe == bo and distance(entity('foe')) == 2", "ok", "true"),
        ("agent: player, at_end: gold == 6 and distance(ann) > 12", "ok", "true"),
        ("at_end: bo.health == 80, by: 0.75s", "ok", "true at 0.75s"),
        ("eventually: bo.health == 90", "FAILED", "never true"),
        ("eventually: not exists(bo), by: 2s", "FAILED", "still false at 2.00s"),
        ("at_end: loot1.worth == 20 and loot1.position.x == 3", "ok", "true"),
        ("always: not exists(loot2)", "FAILED", "`loot2` was never there"),
    ];
    let lines: String = cases.iter().map(|(line, ..)| format!("\n  - {{ {line} }}")).collect();
    let ran = folder(&format!("{SHOTS}expect:{lines}")).run("test s.yaml");
    assert_eq!(ran.status, 1, "{}", ran.errors);
    assert!(ran.errors.contains("write `entity('foe')`"), "{}", ran.errors);
    for (line, verdict, told) in cases {
        let found = ran.out.lines().find(|it| it.contains(&format!("{{ {line} }}"))).unwrap();
        assert!(found.trim_start().starts_with(verdict) && found.contains(told), "{found}");
    }
}

#[test]
fn a_failure_gives_the_tick_the_values_and_the_reasons() {
    let folder =
        folder(&format!("{SHOTS}expect: [ {{ agent: ann, always: bo.health > health - 30 }} ]"));
    let (test, run) = (folder.run("test s.yaml"), folder.run("run s.yaml --json"));
    for text in [&test.out, &run.errors] {
        assert!(
            text.contains("(bo.health = 60, health = 100)") && text.contains("machine"),
            "{text}"
        );
    }
    let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let failure = &json["expectations"][0];
    assert_eq!(failure["values"]["bo.health"], 60.0);
    assert!(failure["tick"].is_u64() && failure["tick"] == failure["why"]["tick"], "{failure}");
}

#[test]
fn a_fight_by_chance_is_the_same_watched_or_not_awake_or_asleep_and_through_a_save() {
    let shots =
        SHOTS.replace("target, add:", "target, when: chance(0.8), spawn: { kind: shell }, add:");
    let expect = "expect:
  - { agent: ann, always: bo.health > 50 }
  - { agent: dee, eventually: health == 8 }
  - { at_end: exists(shell5) and exists(shell6) }";
    let (watched, plain) = (folder(&format!("{shots}{expect}")), folder(&shots));
    let end = |folder: &Folder, options: &str| {
        let ran = folder.run(&format!("run s.yaml --json {options}"));
        let json: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.errors);
        let verdicts = json["expectations"].as_array().into_iter().flatten();
        (json["state_hash"].clone(), verdicts.map(|it| it["result"].clone()).collect::<Vec<_>>())
    };
    let whole = end(&watched, "--threads 1");
    assert_eq!(whole.0, end(&plain, "--threads 1").0);
    assert_eq!(whole, end(&watched, "--threads 2 --always-awake"));
    assert_ne!(whole.0, end(&watched, "--seed 1").0);
    for split in [0.5, 1.5, 3.5] {
        end(&watched, &format!("--seconds {split} --save half"));
        assert_eq!(whole, end(&watched, &format!("--seconds {} --load half", 4.0 - split)));
    }
}

#[test]
fn expectations_and_effects_follow_a_reload_and_a_rewind() {
    use wits_sandbox::{Files, Options, Run, Scenario};

    let folder = folder(&format!(
        "{SHOTS}expect: [ {{ agent: ann, always: health == 100 and bo.health > 50 }} ]"
    ));
    let scenario = Scenario::load(&folder.path("s.yaml"), Files::Disk, &[]).unwrap();
    let mut run = Run::new(&scenario, &Options::default()).unwrap();
    run.run_for(0.25).unwrap();
    let early = run.snapshot();
    run.run_for(2.0).unwrap();
    let failure = run.expectations()[0].to_string();
    assert!(failure.contains("false at 1.5"), "{failure}");

    // The new key moves every other to another slot.
    let edited = FIGHTER.replace("memory:", "stats: { luck: 3 }\nmemory:");
    run.restore(&early);
    assert!(run.expectations()[0].is_met());
    run.stage.world.reload(&wits::Brain::parse("f", &edited, &wits::Registry::new()).unwrap());
    run.run_for(2.0).unwrap();
    assert_eq!(run.expectations()[0].to_string(), failure);
}

#[test]
fn of_two_who_reach_for_one_thing_on_one_tick_only_the_first_gets_it() {
    let folder = folder(
        "stand_ins: { shoot: { effects: [ { add: { hits: 1 } }, { agent: target, despawn: true } ] } }
expect: [ { at_end: ann.hits == 1 and cy.hits == 0 }, { agent: cy, event: done, result: failure } ]",
    );
    folder.printed("test s.yaml");
}

#[test]
fn seeds_count_the_runs_that_fail() {
    let folder = folder(
        "script: [ { at: 0s, agent: ann, when: chance(0.5), add: { hits: 1 } } ]
expect: [ { at_end: ann.hits == 1 } ]",
    );
    let fails = |seed: &u32| folder.run(&format!("run s.yaml --seed {seed}")).status == 1;
    let failed: Vec<_> = (0..8).filter(fails).collect();
    let told = format!("failed on {} of 8 seeds, first with --seed {}", failed.len(), failed[0]);
    let ran = folder.run("test s.yaml --seeds 8");
    assert!(ran.status == 1 && ran.out.contains(&told), "{}", ran.out);
}

#[test]
fn mistakes_are_refused_at_load_with_their_place() {
    let expectations = [
        ("agent: ann, always: helth > 0", "did you mean `health`"),
        ("agent: ann, always: bo.helth > 0", "did you mean `health`"),
        ("agent: ann, always: player.health > 0", "`player` key"),
        ("agent: ann, always: exists(playr)", "did you mean `player`"),
        ("agent: an, always: true", "did you mean `ann`"),
        ("agent: ann, always: health", "expected a bool"),
        ("agent: ann, always: mood != angyr", "did you mean `angry`"),
        ("agent: ann, always: chance(0.5)", "cannot be random"),
        ("agent: ann, always: not sees(bo)", "senses"),
        ("always: distance(bo) > 1", "needs an agent"),
        ("always: true, after: 2s, by: 1s", "later than"),
        ("always: true, at_end: true", "own line"),
        ("always: true, never: true", "goes with `event`"),
        ("agent: ann", "give one of"),
    ];
    let effects = [
        ("agent: targte, despawn: true", "did you mean `target`"),
        ("agent: target, add: { helth: 1 }", "did you mean `health`"),
        ("add: { health: damge }", "did you mean `damage`"),
        ("add: { mood: 1 }", "nothing adds"),
        ("set: { mood: angyr }", "did you mean `angry`"),
        ("agent: target, send: hti", "did you mean `hit`"),
        ("spawn: { brain: fihgter }", "did you mean `fighter`"),
        ("when: true", "does nothing"),
    ];
    let expectations =
        expectations.map(|(line, cause)| (format!("expect: [ {{ {line} }} ]"), cause));
    let effects = effects.map(|(line, cause)| {
        (format!("stand_ins: {{ shoot: {{ effects: [ {{ {line} }} ] }} }}"), cause)
    });
    for (rest, cause) in expectations.into_iter().chain(effects) {
        folder(&rest).refuses("check s.yaml", &[cause, "s.yaml:12:"]);
    }
}

#[test]
fn a_misspelled_kind_in_an_expectation_gets_a_warning() {
    let ran = folder("expect: [ { always: count(all(fihgter)) == 0 } ]").run("check s.yaml");
    assert!(ran.errors.contains("kind `fihgter`; did you mean `fighter`?"), "{}", ran.errors);
}

#[test]
fn a_scenario_writes_lists_and_reads_the_age_of_a_key() {
    let brain = "{ wits: 1, brain: b, memory: { pals: list, fed: false }, behavior: { wait_for: since(pals) < 0 } }";
    let scenario = "
wits: 1
scenario: s
brains: b.yaml
agents: [ { name: ann, brain: b, memory: { pals: [bo, cy] } }, { name: bo }, { name: cy } ]
script: [ { at: 2s, agent: ann, set: { pals: [cy] } } ]
expect:
  - { agent: ann, always: count(pals) == 2, by: 1s }
  - { agent: ann, at_end: 'has(pals, cy) and count(pals) == 1 and abs(since(pals) - 8s) < 0.1' }
";
    let folder = Folder::with(&[("b.yaml", brain), ("s.yaml", scenario)]);
    folder.printed("test s.yaml");
    folder.write("s.yaml", scenario.replace("since(pals)", "since(fed)"));
    folder.refuses("test s.yaml", &["never reads `since(fed)`"]);
}

/// Ann picks each apple in turn, and starts out knowing one.
fn orchard(rest: &str) -> Folder {
    let brain = "
wits: 1
brain: picker
memory: { picked: list, at: 0, pal: entity }
actions: { take: { what: entity } }
influence: { danger: {} }
behavior:
  sequence:
    - condition: count(all(apple) - picked) > 0
    - action: { name: take, with: { what: nearest(all(apple) - picked) } }
";
    let start = "
wits: 1
scenario: orchard
brains: b.yaml
seconds: 2
agents: [ { name: ann, brain: picker, group: crew, role: boss, memory: { picked: [a] } } ]
objects: [ { name: a, kind: apple }, { name: b, kind: apple }, { name: c, kind: apple } ]
";
    Folder::with(&[("b.yaml", brain), ("s.yaml", &format!("{start}{rest}\n"))])
}

#[test]
fn an_expectation_reads_the_list_of_another() {
    orchard("expect: [ { always: 'count(ann.picked) == 1 and has(ann.picked, a)' } ]")
        .printed("test s.yaml");
}

#[test]
fn a_name_that_only_an_expectation_has_gets_a_warning() {
    let warnings = |expression: &str| {
        let script = "script: [ { at: 1s, agent: ann, role: cook } ]";
        let rest = format!("{script}\nexpect: [ {{ agent: ann, always: '{expression}' }} ]");
        orchard(&rest).run("check s.yaml").errors
    };
    assert!(warnings("role != bos").contains("the name `bos`"));
    assert!(warnings("influence(dangr) == 0").contains("the name `dangr`"));
    let sound = warnings("influence(danger) == 0 and (role == boss or role == cook)");
    assert!(!sound.contains("the name"), "{sound}");
}

#[test]
fn what_is_about_the_reader_needs_an_agent() {
    for expression in ["count(members) == 0", "group == none", "influence(danger) == 0"] {
        orchard(&format!("expect: [ {{ always: {expression} }} ]"))
            .refuses("check s.yaml", &["needs an agent"]);
    }
}

#[test]
fn a_value_in_the_script_may_be_an_expression_of_one_word() {
    let rest = "
script:
  - { at: 1s, agent: ann, set: { at: now, pal: self } }
  - { at: 1.5s, agent: ann, set: { at: at-3 } }
expect: [ { agent: ann, at_end: at == -2 and pal == ann } ]";
    orchard(rest).printed("test s.yaml");
}

#[test]
fn an_effect_sets_a_list_to_an_expression() {
    let rest = "
stand_ins: { take: { effects: [ { set: { picked: picked + what } } ] } }
expect:
  - { agent: ann, at_end: count(picked) == 3 }
  - { agent: ann, event: done, name: take, count: 2 }";
    orchard(rest).printed("test s.yaml");
}

#[test]
fn nobody_eats_an_apple_that_is_not_there() {
    let brain = "{ wits: 1, brain: b, memory: { meals: 0 }, actions: { eat: { food: entity } },
        behavior: { action: { name: eat, with: { food: nearest(all(apple)) } } } }";
    let scenario = "
wits: 1
scenario: s
brains: b.yaml
agents: [ { name: ann, brain: b } ]
objects: [ { kind: apple }, { kind: apple } ]
stand_ins: { eat: { effects: [ { agent: food, despawn: true }, { add: { meals: 1 } } ] } }
expect: [ { agent: ann, at_end: meals == 2 } ]
";
    Folder::with(&[("b.yaml", brain), ("s.yaml", scenario)]).printed("test s.yaml");
}

//! Slips that load and run, and what a game hears of them.

use wits::{Brain, Effect, Error, Mind, Name, Output, Registry, Spawn, Tick, Value};

use crate::host::{Host, at, brain, file, level};

/// The warnings of the next few steps.
fn warnings(host: &mut Host) -> Vec<String> {
    let mut all = Vec::new();
    for _ in 0..5 {
        host.run(1);
        all.extend(host.world.output().warnings().iter().map(|it| it.message.to_string()));
    }
    all
}

#[track_caller]
fn assert_one(warnings: &[String], words: &[&str]) {
    let [warning] = warnings else { panic!("expected one warning: {warnings:?}") };
    assert!(words.iter().all(|word| warning.contains(word)), "expected {words:?} in: {warning}");
}

/// The body of a brain without its `^`, and the place of that in the file `test.yaml`.
fn marked(body: &str) -> (String, String) {
    let text = file("test", body);
    let before = text.split_once('^').unwrap().0;
    let column = before.rsplit('\n').next().unwrap().len() + 1;
    (body.replace('^', ""), format!("test.yaml:{}:{column}: ", before.matches('\n').count() + 1))
}

/// A world with something of every sort that a brain can name.
fn orchard(body: &str) -> Host {
    let (mut host, agent) = Host::solo(body);
    let mut ground = level(&["....", "...."]);
    ground.define(wits::Material::new("smoke")).unwrap();
    host.world.set_level(ground);
    host.spawn(Spawn::object("apple").at(at(1.0, 1.0)).set("calories", 50));
    host.spawn(Spawn::object("wood").at(at(2.0, 1.0)).set("wave1", 1));
    host.spawn(Spawn::character("player").at(at(3.0, 1.0)).faction("thieves"));
    host.spawn(Spawn::agent(&brain(
        "bell",
        "behavior: { jobs: { kinds: { ring: {} }, reactions: [ { event: alarm, job: ring } ] } }",
    )));
    host.world.add_effect(agent, Effect::new("poison", 9.0)).unwrap();
    host.world.set_route("rounds", &[at(1.0, 1.0)]).unwrap();
    host.world.name("retreat");
    host
}

fn counting(test: &str) -> String {
    format!("behavior:\n  condition: count(where(visible.all, {test})) > 0")
}

#[test]
fn a_name_that_the_world_spells_otherwise_is_warned_of_once_with_its_place() {
    for (body, nearest) in [
        (counting("is(it, ^aple)"), "apple"),
        (counting("is(it, ^'Apple')"), "apple"),
        (counting("is(it, apple) or is(it, ^appel)"), "apple"),
        (counting("^apples == it.kind"), "apple"),
        (counting("it.faction != ^theives"), "thieves"),
        (counting("has_effect(it, ^poisen)"), "poison"),
        (
            format!(
                "params: {{ prey: {{ type: name, start: ^aple }} }}\n{}",
                counting("is(it, prey)")
            ),
            "apple",
        ),
        (
            format!(
                "derived: {{ a: {{ takes: {{ x: entity, k: name }}, is: 'is(x, k)' }} }}\n{}",
                counting("a(it, ^aple)")
            ),
            "apple",
        ),
        (format!("others: {{ ^calorys: number }}\n{}", counting("it.calorys > 0")), "calories"),
        ("behavior:\n  move_to: stop(^round, 0)".into(), "rounds"),
        (
            "senses: { sight: { range: 5, through: { ^smoek: 1 } } }\nbehavior: wander".into(),
            "smoke",
        ),
        ("behavior: { send: { event: ^alram, to: visible.all } }".into(), "alarm"),
        ("memory: { order: name }\nbehavior: { condition: order == ^retraet }".into(), "retreat"),
    ] {
        let (body, place) = marked(&body);
        let hint = format!("did you mean `{nearest}`?");
        assert_one(&warnings(&mut orchard(&body)), &[&place, &hint]);
    }
}

#[test]
fn a_name_that_is_right_or_may_come_later_is_not_warned_of() {
    for body in [
        counting("is(it, apple) and it.faction == thieves and has_effect(poison)"),
        counting("is(it, wolf) or is(it, food) or has_effect(burning)"),
        format!(
            "others: {{ calories: number, wave2: int }}\n{}",
            counting("it.calories > it.wave2")
        ),
        "memory: { order: name }\nbehavior: { condition: order == attack }".into(),
    ] {
        assert_eq!(warnings(&mut orchard(&body)), [""; 0], "{body}");
    }
}

#[test]
fn a_kind_that_is_spawned_later_brings_the_typo_to_light() {
    let (mut host, agent) = Host::solo(&counting("is(it, aple)"));
    assert!(warnings(&mut host).is_empty());
    host.spawn(Spawn::object("apple"));
    host.run(1);
    assert_eq!(host.world.output().warnings()[0].agent, agent);
    host.spawn(Spawn::object("pear"));
    assert!(warnings(&mut host).is_empty());
}

#[test]
fn names_of_one_brain_that_nearly_match_are_warned_of_as_it_loads() {
    let moody =
        |nodes: &str| format!("memory: {{ mood: name }}\nbehavior: {{ selector: [ {nodes} ] }}");
    let plan = "{ set: { mood: calm } }, { planner: { goals: { g: { want: { mood: angry } } }, \
                actions: { a: { needs: { mood: ^clam }, gives: { mood: angry } } } } }";
    for (body, nearest) in [
        (moody("{ condition: mood == ^angyr }, { set: { mood: angry } }"), "angry"),
        (
            moody(
                "{ condition: mood == angry }, { set: { mood: angry } }, { set: { mood: ^angyr } }",
            ),
            "angry",
        ),
        (moody("{ condition: mood == angry or mood == ^angyr }"), "angry"),
        (moody("{ move_to: { to: self, reason: mood } }, { condition: mood == ^stuk }"), "stuck"),
        (moody(plan), "calm"),
        (
            moody("{ send: { event: help, to: self } }, { send: { event: ^hlep, to: self } }"),
            "help",
        ),
    ] {
        let (body, place) = marked(&body);
        let words = [&place[..], &format!("did you mean `{nearest}`?")];
        let loaded: Vec<_> =
            brain("test", &body).warnings().iter().map(|it| it.summary()).collect();
        assert_one(&loaded, &words);
        assert_eq!(warnings(&mut Host::solo(&body).0), loaded);
    }
}

const MOODY: &str = "
params: { temper: { values: [ calm, angry ], start: calm } }
memory: { mood: { values: [ calm, angry ], start: calm }, heard: name }
";

#[test]
fn a_brain_cannot_name_a_value_that_its_key_does_not_list() {
    for rest in [
        "behavior: { condition: mood == ^angyr }",
        "behavior: { condition: ^angyr != temper }",
        "behavior: { set: { mood: 'if(true, calm, ^angyr)' } }",
        "behavior: { machine: { states: { a: { params: { temper: ^angyr } } } } }",
        "stats: { bent: { values: [ angry ], start: ^angyr } }\nbehavior: wander",
        "behaviors: { be: { takes: { m: name }, do: { set: { mood: m } } } }\n\
         behavior: { use: { behavior: be, with: { m: ^angyr } } }",
    ] {
        let (body, place) = marked(&format!("{MOODY}{rest}"));
        let error = Brain::parse("test.yaml", &file("test", &body), &Registry::new()).unwrap_err();
        let problems: Vec<_> = error.problems().iter().map(|it| it.summary()).collect();
        assert_one(&problems, &[&place, "`values`", "did you mean `angry`?"]);
    }
}

#[test]
fn a_key_keeps_to_its_values_while_it_runs() {
    let (mut host, agent) = Host::solo(&format!(
        "{MOODY}behavior: {{ sequence: [ {{ set: {{ mood: heard }} }}, {{ wait: 9s }} ] }}"
    ));
    let (listed, other) = (Name::new("angry"), Name::new("angyr"));
    let refusal = host.world.set(agent, "mood", other).unwrap_err();
    assert_eq!(refusal.to_string(), "`mood` can only be none or one of its `values`: angry, calm");
    assert!(matches!(host.world.set_param("test", "temper", other), Err(Error::NotListed { .. })));
    let spawn = Spawn::agent(host.world.brain("test").unwrap()).set("mood", other);
    assert_eq!(host.world.spawn(spawn), Err(refusal));
    host.world.set(agent, "mood", Value::None).unwrap();
    host.world.set(agent, "mood", listed).unwrap();
    host.world.set(agent, "heard", other).unwrap();
    assert_one(&warnings(&mut host), &["`values`"]);
    assert_eq!(host.world.get(agent, "mood"), Ok(listed.into()));
}

#[test]
fn an_event_that_a_brain_does_not_know_is_warned_of_once() {
    let body = "events: { taunted: {} }\nbehavior: { wait: 9s }";
    let (mut host, agent) = Host::solo(body);
    let (mut mind, mut output) = (Mind::new(&brain("test", body), 0), Output::default());
    mind.think(Tick(0), &mut output);
    for event in ["tuanted", "taunted", "tuanted"] {
        host.world.send(agent, event, &[]).unwrap();
        mind.send(event, &[]).unwrap();
    }
    mind.think(Tick(1), &mut output);
    let heard = warnings(&mut host);
    assert_one(&heard, &["`test`", "`tuanted`", "did you mean `taunted`?"]);
    assert_eq!(output.warnings().iter().map(|it| &*it.message).collect::<Vec<_>>(), heard);
}

#[test]
fn reading_a_key_that_the_other_does_not_show_is_warned_of_at_the_first_read() {
    let (medic, place) = marked(
        "memory: { health: 100, pal: entity }\nshows: [ health ]\nbehavior: { condition: pal.^health < 50 }",
    );
    let soldier =
        |rest: &str| Spawn::agent(&brain("soldier", &format!("{rest}\nbehavior: {{ wait: 9s }}")));
    for (pal, words) in [
        (
            soldier("memory: { health: 100 }"),
            Some("add `shows: [ health ]` to the brain `soldier`"),
        ),
        (soldier("memory: { helth: 100 }\nshows: [ helth ]"), Some("did you mean `helth`?")),
        (
            soldier("memory: { hp: 100 }"),
            Some("`soldier` does not show `health`, so it reads as 0"),
        ),
        (Spawn::character("player").set("health", true), Some("is true, which is not a number")),
        (Spawn::character("player").set("Health", 9), Some("did you mean `Health`?")),
        (soldier("memory: { health: 100 }\nshows: [ health ]"), None),
        (Spawn::object("crate"), None),
    ] {
        let (mut host, medic) = Host::solo(&medic);
        let pal = host.spawn(pal);
        assert!(warnings(&mut host).is_empty());
        host.world.set(medic, "pal", pal).unwrap();
        match words {
            Some(words) => assert_one(&warnings(&mut host), &[&place, words]),
            None => assert_eq!(warnings(&mut host), [""; 0]),
        }
    }
}

#[test]
fn a_move_to_none_is_in_the_trace_asleep_or_awake() {
    let body = brain("test", "memory: { to: entity }\nbehavior: { move_to: to }");
    for always_awake in [false, true] {
        let mut host = Host::with(|settings| settings.always_awake = always_awake);
        host.spawn(Spawn::agent(&body));
        assert_eq!(host.run(2), "0 move_failed gone, 1 move_failed gone");
    }
    let mut host = Host::new();
    host.world.set_tracing(false);
    host.spawn(Spawn::agent(&body));
    host.run(10);
    assert_eq!(host.world.thinks(), 1);
}

#[test]
fn an_order_that_merges_with_an_earlier_one_is_in_the_trace() {
    for queue in ["append", "interrupt", "replace"] {
        let (mut host, agent) = Host::solo(&format!(
            "behavior:\n  jobs:\n    kinds: {{ dig: {{ do: {{ wait: 9s }} }} }}\n    \
             reactions: [ {{ event: order, job: dig, queue: {queue} }} ]"
        ));
        for expected in ["0 job dig", "1 job_merged dig"] {
            host.world.send(agent, "order", &[]).unwrap();
            assert_eq!(host.run(1), expected, "{queue}");
        }
    }
}

#[test]
fn a_relation_toward_a_misspelled_faction_is_warned_of() {
    let mut host = orchard("behavior: wander");
    host.world.set_relation("thieves", "traders", wits::sense::Relation::Neutral);
    assert!(warnings(&mut host).is_empty());
    host.world.set_relation("traders", "theives", wits::sense::Relation::Neutral);
    assert_one(&warnings(&mut host), &["`theives`", "did you mean `thieves`?"]);
}

#[test]
fn brains_that_disagree_on_an_events_argument_are_warned_of() {
    for (takes, words) in [
        ("places: position", Some("`place`")),
        ("place: entity", Some("a position")),
        ("by: entity", None),
    ] {
        let (body, place) = marked(
            "events: { call: { place: position } }\n\
             behavior: { send: { event: ^call, to: visible.all, with: { place: self } } }",
        );
        let (mut host, _) = Host::solo(&body);
        let machine = "{ machine: { states: { a: { transitions: [ { event: call, to: a } ] } } } }";
        host.spawn(Spawn::agent(&brain(
            "ear",
            &format!("events: {{ call: {{ {takes} }} }}\nbehavior: {machine}"),
        )));
        match words {
            Some(words) => assert_one(&warnings(&mut host), &[&place, "`ear`", words]),
            None => assert_eq!(warnings(&mut host), [""; 0]),
        }
    }
}

#[test]
fn a_misspelled_stun_event_is_warned_of() {
    for (slip, meant) in [("stuned", "`stunned`"), ("Recovered", "`recovered`")] {
        let states = format!("a: {{ transitions: [ {{ event: {slip}, to: b }} ] }}, b: {{}}");
        let (mut host, _) =
            Host::solo(&format!("behavior: {{ machine: {{ states: {{ {states} }} }} }}"));
        assert_one(&warnings(&mut host), &[slip, meant]);
    }
}

#[test]
fn a_number_that_a_character_with_no_brain_lacks_is_warned_of() {
    let body =
        "memory: { pal: entity, hp: 100 }\nshows: [ hp ]\nbehavior: { condition: pal.hp < 50 }";
    let (mut host, agent) = Host::solo(body);
    let player = host.spawn(Spawn::character("player"));
    host.world.set(agent, "pal", player).unwrap();
    assert_one(&warnings(&mut host), &["`player` does not show `hp`", "must set it"]);
}

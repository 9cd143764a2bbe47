//! Which offers fit a brain, and what is said of mistakes in a file of kinds.

use std::path::Path;

use wits::build::{BrainBuilder, Node};
use wits::node::Spec;
use wits::{Brain, Registry, Spawn};

use super::{PIANO, PLANNER, SCORER, kinds, parse, person};
use crate::host::{Host, file};

fn has_piano(brain: &Brain) -> bool {
    brain.states().any(|state| state == "piano.play")
}

fn piano(offer: &str) -> String {
    kinds(&format!("piano: {{ offers: {{ play: {{ {offer} }} }} }}"))
}

#[test]
fn an_offer_that_names_what_a_brain_lacks_is_left_out_and_a_misspelling_is_warned_of() {
    for offer in [
        "gives: { boredom: 0, KEY: 1 }",
        "gives: { boredom: 0 }, needs: { KEY: 1 }",
        "gives: { boredom: 0 }, when: KEY > 1",
        "gives: { boredom: 0 }, do: { set: { KEY: 1 } }",
        "gives: { boredom: 0 }, do: { wait: KEY }",
    ] {
        for body in [SCORER, PLANNER] {
            let with = |key| person(body, &piano(&offer.replace("KEY", key)));
            assert!(has_piano(&with("coins")));
            assert!(!has_piano(&with("mana")) && with("mana").warnings().is_empty());
            let brain = with("hungr");
            let [warning] = brain.warnings() else { panic!("{offer}") };
            let column = piano(offer).lines().last().unwrap().find("KEY").unwrap() + 1;
            assert_eq!(
                (warning.file(), warning.line_and_column()),
                (Some("k.yaml"), Some((2, column)))
            );
            assert_eq!(warning.help(), Some("did you mean `hunger`?"));
        }
    }
}

#[test]
fn a_mistake_is_one_problem_at_its_place_in_the_file_of_kinds() {
    for (offer, cause, place) in [
        ("gives: {}", "gives nothing", "play"),
        ("gives: { it.wear: 1 }", "agent's own keys", "it.wear"),
        ("do: wander", "`gives` is missing", "play"),
        ("gives: { boredom: 0 }, wehn: true", "unknown key", "wehn"),
        ("gives: { boredom: 0 }, slots: stool", "unknown slot", "stool"),
        ("gives: { boredom: 0 }, when: coins + 1", "expected a", "coins +"),
        ("gives: { boredom: 0 }, when: it.tuned", "unknown field", "tuned"),
        ("gives: { boredom: 0 }, do: { action: strum }", "unknown action", "strum"),
        ("gives: { boredom: 0 }, do: { wiat: 1s }", "unknown node", "wiat"),
        ("gives: { boredom: 0 }, together: true, wait: false", "has no `wait`", "false"),
        ("gives: { boredom: { add: -0.5 } }", "whole number", "-0.5"),
    ] {
        let error = parse(PLANNER, &piano(offer)).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        let column = piano(offer).lines().last().unwrap().find(place).unwrap() + 1;
        assert!(problem.message().contains(cause), "{error}");
        assert_eq!(
            (problem.file(), problem.line_and_column()),
            (Some("k.yaml"), Some((2, column))),
            "{error}"
        );
    }
    let error = parse(&SCORER.replace("all", "{ when: coins > cost }"), PIANO).unwrap_err();
    assert_eq!(error.problems()[0].line_and_column(), Some((7, 29)), "{error}");
    let clash = kinds("a: { state: { full: 1 } }, b: { state: { full: true } }");
    assert!(parse(SCORER, &clash).unwrap_err().to_string().contains("in another kind"));
}

#[test]
fn a_brains_own_names_do_not_change_what_an_offer_does() {
    let body = SCORER.replace("coins: 0", "coins: 0, place: position, slot: 1, piano: 2, stool: 3");
    let mut host = Host::new();
    let agents = super::recital(&mut host, &person(&body, PIANO), 3);
    host.run(200);
    assert!((host.position(agents[2]).x - 8.1).abs() < 0.2, "{}", host.position(agents[2]));
}

#[test]
fn too_many_offers_are_refused() {
    let offers = |count| {
        let offers = (0..count).map(|at| format!("o{at}: {{ gives: {{ boredom: 0 }} }}"));
        kinds(&format!("piano: {{ offers: {{ {} }} }}", Vec::from_iter(offers).join(", ")))
    };
    assert!(parse(SCORER, &offers(1025)).unwrap_err().to_string().contains("1024 offers"));
    let node = "{ utility: { wants: { x: {} }, offers: all } }, ".repeat(3000);
    let body = format!("memory: {{ x: 1 }}\nbehavior: {{ sequence: [ {node} ] }}");
    let error = parse(&body, &offers(100).replace("boredom", "x")).unwrap_err();
    assert!(error.to_string().contains("past the limit"), "{error}");
}

#[test]
fn kinds_come_from_an_import_or_from_the_registry_and_only_to_those_who_take_offers() {
    let load = |body: &str, registry: &Registry| {
        let fetch = |path: &Path| {
            Ok(if path.ends_with("k.yaml") { PIANO.into() } else { file("person", body).into() })
        };
        Brain::load_from("person.yaml", registry, &fetch).unwrap()
    };
    let mut registry = Registry::new();
    assert!(has_piano(&load(&format!("{SCORER}\n    import: k.yaml"), &registry)));
    assert!(has_piano(&load(SCORER, registry.kinds_file("k.yaml"))));
    assert_eq!(load("behavior: wander", &registry).sources().count(), 1);

    let utility = Spec::map().with("wants", Spec::map().with("boredom", Spec::map()));
    let root = Node::new("utility", utility.with("offers", "all"));
    let built = BrainBuilder::new("built", root).memory("boredom", 1);
    assert!(has_piano(&built.build(Registry::new().kinds_text("k.yaml", PIANO)).unwrap()));
}

#[test]
fn a_world_warns_of_a_brain_that_takes_offers_and_has_no_kinds() {
    let mut host = Host::new();
    host.spawn(Spawn::agent(&crate::host::brain("person", SCORER)));
    host.run(1);
    let [warning] = host.world.output().warnings() else { panic!() };
    assert!(warning.message.contains("given no `kinds`"), "{}", warning.message);
}

//! Which plan a network gives: methods in order, arguments, `each`, scores, and nesting.

use wits::build::{BrainBuilder, Node};
use wits::node::Spec;
use wits::{EntityId, Registry, Settings, Spawn, Value};

use super::{Stage, file_with, stage, stage_of};
use crate::host::at;

pub const ARCHER: &str = "
  top: { methods: [ { name: ranged, needs: { has_bow: true }, do: [ load, shoot ] },
                    { name: melee, do: [ close_in, strike ] } ] },
  load: { needs: { arrows: { at_least: 1 } }, gives: { arrows: { add: -1 } }, do: { action: a } },
  shoot: { do: { action: b } }, close_in: { at: [3, 0] }, strike: { do: { action: c } }";

pub fn place(stage: &mut Stage, x: f32) -> EntityId {
    stage.worlds.each_mut().map(|it| it.spawn(Spawn::object("orc").at(at(x, 0.0))).unwrap())[0]
}

#[test]
fn the_first_method_with_a_whole_plan_runs_and_gives() {
    let mut archer = stage("has_bow: true, arrows: 2", ARCHER);
    archer.run(200);
    assert_eq!((archer.names("plan"), archer.steps()), (vec!["top"], vec!["load shoot".into()]));
    assert_eq!(archer.names("request"), ["a", "b"]);
    assert_eq!((archer.get("arrows"), archer.get("is_over")), (1.into(), true.into()));
    assert!(archer.thinks() <= 5, "{} thinks", archer.thinks());

    let mut unarmed = stage("has_bow: true, arrows: 0", ARCHER);
    assert_eq!(unarmed.run(300).steps(), ["close_in strike"]);
    assert_eq!(unarmed.names("request"), ["c"]);
    assert!(unarmed.worlds[0].body(unarmed.agent).unwrap().position.x > 2.5);
}

#[test]
fn a_later_failure_sends_an_earlier_task_to_its_next_method() {
    let mut stage = stage(
        "coins: 5",
        "top: { methods: [ { do: [ travel, dine ] } ] },
         travel: { methods: [ { name: taxi, do: ride }, { name: foot, do: walk } ] },
         ride: { needs: { coins: { at_least: 3 } }, gives: { coins: { add: -3 } } },
         walk: { do: { action: a } },
         dine: { needs: { coins: { at_least: 4 } } }",
    );
    assert_eq!(stage.run(2).steps(), ["walk dine"]);
    let expected = [
        "task top, steps [walk, dine], phase act, step 1, action walk",
        "top: status running, method 1",
        "travel: status running, method foot",
        "travel.taxi: status passed over, unmet coins at least 4, in dine",
        "walk: status running",
        "dine: status waiting",
    ];
    let why = stage.why();
    let places = expected.map(|line| why.find(line).unwrap_or_else(|| panic!("{line} in\n{why}")));
    assert!(places.is_sorted(), "{why}");
}

#[test]
fn a_recursive_task_counts_its_argument_down_while_the_step_keeps_its_own() {
    let mut stage = stage(
        "sum: 0, is_loud: false",
        "top: { methods: [ { do: { task: count, with: { n: 3 } } } ] },
         count: { takes: { n: int }, methods: [ { when: n == 0 },
           { do: [ { task: note, with: { n: n } }, { task: count, with: { n: n - 1 } } ] } ] },
         note: { takes: { n: int }, when: n > 0 and not is_loud,
                 do: { sequence: [ { wait: 0.1s }, { set: { sum: sum * 10 + n } } ] } }",
    );
    assert_eq!(stage.run(60).steps(), ["note note note"]);
    assert_eq!(stage.get("sum"), 321.into());
}

#[test]
fn needs_and_gifts_take_their_values_from_arguments() {
    let tasks = "
      top: { methods: [ { do: [ { task: go, with: { to: park, fare: 2 } },
                                { task: go, with: { to: park, fare: 2 } },
                                { task: go, with: { to: zoo, fare: 2 } } ] } ] },
      go: { takes: { to: name, fare: int }, methods: [ { needs: { place: to } },
            { do: { task: ride, with: { to: to, fare: fare } } }, { do: { task: walk, with: { to: to } } } ] },
      ride: { takes: { to: name, fare: int }, needs: { coins: { at_least: fare } },
              gives: { place: to, coins: { add: -fare } } },
      walk: { takes: { to: name }, gives: { place: to } }";
    let mut stage = stage("place: name, coins: 3", tasks);
    assert_eq!(stage.run(5).steps(), ["ride walk"]);
    assert_eq!((stage.get("coins"), stage.get("place")), (1.into(), Value::Name("zoo".into())));
}

const HUNT: &str = "
  top: { methods: [
    { name: hunt, each: all(orc), score: [ { of: distance(it), from: 20, to: 0 } ],
      do: { task: attack, with: { who: it } } },
    { name: rest, do: nap } ] },
  attack: { takes: { who: entity }, when: who != friend,
            do: { sequence: [ { set: { prey: who } }, { action: ACTION } ] } },
  nap: { do: { wait: 9s } }";

#[test]
fn candidates_are_tried_best_first_and_a_better_one_takes_over() {
    let mut stage = stage("friend: entity, prey: entity", &HUNT.replace("ACTION", "a"));
    let [_, friend, near, _] = [9.0, 2.0, 5.0, 30.0].map(|x| place(&mut stage, x));
    assert_eq!(stage.set("friend", friend).run(5).get("prey"), near.into());
    place(&mut stage, -5.0);
    assert_eq!(stage.run(5).steps(), ["attack"], "the present one wins a tie");
    let nearer = place(&mut stage, 4.0);
    assert_eq!(stage.run(5).get("prey"), nearer.into());
    assert_eq!(stage.set("friend", Value::None).run(5).get("prey"), friend.into());
}

#[test]
fn a_task_that_failed_on_one_candidate_is_tried_on_the_next() {
    let mut stage = stage("friend: entity, prey: entity", &HUNT.replace("ACTION", "bad"));
    let [far, near] = [9.0, 5.0].map(|x| place(&mut stage, x));
    assert_eq!(stage.run(30).get("prey"), near.into());
    assert_eq!(stage.run(60).get("prey"), far.into());
    assert_eq!(stage.run(400).steps(), ["attack", "attack", "nap"]);
}

#[test]
fn points_that_move_with_the_agent_do_not_unseat_each_other() {
    let mut stage = stage(
        "",
        "top: { methods: [ { each: { ring: { radius: 4, count: 4 } }, score: 1 + it.z / 100,
                             do: { task: go, with: { to: it } } } ] },
         go: { takes: { to: position }, at: to }",
    );
    assert_eq!(stage.run(300).steps(), ["go"]);
    assert!(stage.thinks() <= 5, "{} thinks", stage.thinks());
    assert!(stage.worlds[0].body(stage.agent).unwrap().position.distance(at(0.0, 4.0)) < 0.3);
}

#[test]
fn neighbors_with_scores_are_ranked_and_other_methods_keep_their_places() {
    let tasks = "
      top: { methods: [ { needs: { alarm: true }, do: flee }, { score: hunger, do: eat },
                        { score: thirst, do: drink }, { do: nap } ] },
      flee: { do: { wait: 9s } }, eat: { do: { wait: 9s } }, drink: { do: { wait: 9s } }, nap: { do: { wait: 9s } }";
    let mut stage = stage("alarm: false, hunger: 0, thirst: 0", tasks);
    stage.run(2).set("hunger", 0.2).set("thirst", 0.5).run(2).set("hunger", 0.5).run(2);
    let why = stage.set("hunger", 0.6).run(2).why();
    stage.set("alarm", true).run(2).set("thirst", 0.9).run(2);
    assert_eq!(stage.steps(), ["nap", "drink", "eat", "flee"]);
    assert!(
        why.contains("method 2, score 0.6") && why.contains("top.3: status outscored, score 0.5"),
        "{why}"
    );
}

#[test]
fn it_nests_with_every_technique_in_both_directions() {
    let wrappers = [
        "{ sequence: [ X ] }",
        "{ machine: { states: { only: { do: X } } } }",
        "{ utility: { options: { only: { score: 1, do: X } } } }",
        "{ planner: { goals: { g: { want: { p: true } } }, actions: { only: { gives: { p: true }, do: X } } } }",
        "{ jobs: { start: only, kinds: { only: { do: X } } } }",
        "{ htn: { root: only, tasks: { only: { do: X } } } }",
    ];
    for wrapper in wrappers {
        let network = wrappers[5].replace('X', &wrapper.replace('X', "{ action: a }"));
        let guard =
            format!("{{ while: {{ condition: is_on, do: {} }} }}", wrapper.replace('X', &network));
        let mut stage = stage_of(&file_with("memory: { p: false, is_on: true }", &guard));
        stage.run(5).set("is_on", false).run(5);
        assert_eq!(
            (stage.names("request"), stage.names("cancel")),
            (vec!["a"], vec!["a"]),
            "{wrapper}"
        );
    }
}

#[test]
fn the_builder_writes_a_network() {
    let method = Spec::map().with("name", "twice").with("do", Spec::list(["shout", "shout"]));
    let tasks = Spec::map()
        .with("top", Spec::map().with("methods", Spec::list([method])))
        .with("shout", Spec::map().with("do", Node::action("a")));
    let root = Node::new("htn", Spec::map().with("root", "top").with("tasks", tasks));
    let brain = BrainBuilder::new("built", root).action("a", []).build(&Registry::new()).unwrap();
    assert_eq!(Stage::with(&brain, Settings::default()).run(2).steps(), ["shout shout"]);
}

#[test]
fn a_dead_end_that_no_step_could_avoid_is_met_only_once() {
    for (door, said) in [
        ("needs: { has_key: true }", "unmet has_key, in door"),
        ("when: has_key", "unmet has_key, in door"),
        ("methods: [ { needs: { has_key: true } }, { do: ram } ]", "unmet is_strong, in ram"),
    ] {
        // The forks have 2^40 mixes, which is far past the budget.
        let forks = "fork, ".repeat(40);
        let tasks = format!(
            "top: {{ methods: [ {{ do: [ {forks} door ] }}, {{ do: nap }} ] }}, door: {{ {door} }},
             fork: {{ methods: [ {{ do: earn }}, {{ do: nap }} ] }}, ram: {{ needs: {{ is_strong: true }} }},
             earn: {{ gives: {{ coins: {{ add: 1 }} }} }}, nap: {{ do: {{ wait: 9s }} }}"
        );
        let mut stage = stage("has_key: false, is_strong: false, coins: 0", &tasks);
        assert_eq!(stage.run(5).steps(), ["nap"], "{door}");
        assert!(stage.why().contains(said), "{}", stage.why());
        assert_eq!(stage.set("has_key", true).run(50).get("coins"), 40.into(), "{door}");
    }
}

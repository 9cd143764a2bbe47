//! Mistakes in a network, and networks that would never end.

use wits::{Brain, Mind, Output, Registry, Status, Tick};

use super::{file, file_with, parse, stage};

#[test]
fn each_mistake_is_named() {
    for (tasks, message) in [
        ("top: { methods: [ { do: [ wlak ] } ] }, walk: {}", "did you mean `walk`"),
        ("other: {}", "unknown task `top`"),
        ("top: { methods: [] }", "`top` needs at least one method"),
        ("top: { needs: { n: 1 }, methods: [ {} ] }", "so it cannot have `needs`"),
        ("top: { methods: [ { name: x }, { name: x } ] }", "`top.x` names two methods"),
        ("top: { methods: [ { do: go } ] }, go: { takes: { to: int } }", "needs the argument `to`"),
        ("top: {}, go: { takes: { to: int }, needs: { to: 1 } }", "`to` is an argument"),
        (
            "top: {}, go: { takes: { to: name }, gives: { n: to } }",
            "`to` is a name, and `n` needs an int",
        ),
        (
            "top: { methods: [ { do: { task: go, with: { to: \"random(0, 1)\" } } } ] }, go: { takes: { to: number } }",
            "cannot be random",
        ),
        ("top: { methods: [ { score: \"random(0, 1)\" } ] }", "cannot be random"),
        (
            "top: { methods: [ { each: { ring: { radius: \"random(1, 2)\" } } } ] }",
            "cannot be random",
        ),
        ("top: { methods: [ { do: top } ] }", "lies in a ring: top -> top"),
        (
            "top: { methods: [ { do: x }, {} ] }, x: { methods: [ { do: [ z, y ] } ] },
             y: { methods: [ { do: x }, { do: [ y, z ] } ] }, z: {}",
            "lies in a ring: x -> y -> x",
        ),
    ] {
        let error = Brain::parse("test.yaml", &file("n: 0", tasks), &Registry::new()).unwrap_err();
        assert!(error.to_string().contains(message), "{message} in\n{error}");
        assert_eq!(error.problems().len(), 1, "{error}");
    }
}

#[test]
fn endless_recursion_fails_with_its_reason() {
    for (subtasks, reason) in [
        ("[ step, top ]", "`top` lies deeper than the limit of 256"),
        ("[ top, step ]", "`top` lies deeper than the limit of 256"),
        ("[ fork, top ]", "out of budget"),
    ] {
        let tasks = format!(
            "top: {{ methods: [ {{ needs: {{ never: true }} }}, {{ do: {subtasks} }} ] }},
             fork: {{ methods: [ {{ do: step }}, {{ do: step }} ] }}, step: {{}}"
        );
        let mut stage = stage("never: false", &tasks);
        assert_eq!(stage.run(40).get("is_over"), true.into());
        assert!(
            matches!(stage.reasons()[..], [said] if said.contains(reason)),
            "{:?}",
            stage.reasons()
        );
    }
}

#[test]
fn a_plan_that_doubles_at_each_level_is_refused_as_too_long() {
    let level = |n| format!("t{n}: {{ methods: [ {{ do: [ t{0}, t{0} ] }} ] }}, ", n + 1);
    let tasks =
        (0..60).map(level).collect::<String>() + "t60: {}, top: { methods: [ { do: t0 } ] }";
    assert_eq!(stage("", &tasks).run(20).reasons(), ["too long: a plan has at most 10000 tasks"]);
}

#[test]
fn a_deep_plan_is_made_and_explained_on_a_small_stack() {
    let brain = parse(&file_with(
        "memory: { n: int }",
        "{ htn: { root: top, depth: 100000, tasks: { step: { gives: { n: { add: 1 } }, do: { action: a } },
           top: { methods: [ { needs: { n: 4000 } }, { do: [ step, top ] } ] } } } }",
    ));
    let think = move || {
        let mut mind = Mind::new(&brain, 0);
        assert_eq!(mind.think(Tick(0), &mut Output::default()), Some(Status::Running));
        assert!(mind.why().to_string().contains("tasks 8001"));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(think).unwrap().join().unwrap();
}

//! When a network plans again, and when it sleeps.

use super::choosing::ARCHER;
use super::{file_with, stage, stage_of};

#[test]
fn a_better_method_takes_over_and_a_worse_one_never_does() {
    let mut stage = stage("has_bow: false, arrows: 1", &ARCHER.replace("[3, 0]", "[90, 0]"));
    stage.run(20).set("has_bow", true).run(20).set("has_bow", false).run(200);
    assert_eq!(stage.steps(), ["close_in strike", "load shoot"]);
    assert_eq!((stage.ticks("plan"), stage.names("request")), (vec![0, 20], vec!["a", "b"]));
}

#[test]
fn a_running_step_that_the_new_plan_begins_with_goes_on() {
    let tasks = "
      top: { methods: [ { needs: { is_armed: true }, do: [ walk, shoot ] }, { do: [ walk, punch ] } ] },
      walk: { do: { action: a } }, shoot: { do: { action: b } }, punch: { do: { action: c } }";
    let mut stage = stage("is_armed: false", tasks);
    stage.run(20).set("is_armed", true).run(200);
    assert_eq!(stage.steps(), ["walk punch", "walk shoot"]);
    assert_eq!((stage.names("request"), stage.names("cancel")), (vec!["a", "b"], vec![]));
    assert_eq!(stage.ticks("request"), [0, 60]);
}

#[test]
fn a_better_method_for_a_later_task_keeps_what_is_done_and_a_finished_task_is_left() {
    let tasks = "
      top: { methods: [ { do: [ early, walk, late ] } ] },
      early: { methods: [ { needs: { x: true }, do: shoot }, { do: punch } ] },
      late: { methods: [ { needs: { y: true }, do: shoot }, { do: punch } ] },
      walk: { do: { action: a } }, shoot: { do: { action: b } }, punch: { do: { action: c } }";
    let mut stage = stage("x: false, y: false", tasks);
    stage.run(70).set("x", true).run(10).set("y", true).run(200);
    assert_eq!(stage.steps(), ["punch walk punch", "walk shoot"]);
    assert_eq!(stage.names("request"), ["c", "a", "b"]);
}

const WOODCUTTER: &str = "
  top: { methods: [ { name: sell, ASKS, do: sell }, { name: flee, needs: { alarm: true }, do: flee },
                    { name: build, do: [ chop, build ] } ] },
  chop: { gives: { wood: { add: 1 } }, do: { action: a } },
  build: { do: { wait: 9s } }, sell: { do: { wait: 9s } }, flee: { do: { wait: 9s } }";

#[test]
fn the_plans_own_gifts_are_no_reason_to_plan_again_even_when_something_else_changes() {
    let memory = "wood: 0, health: 90, alarm: false\nderived: { has_wood: wood > 0 }";
    for asks in [
        "needs: { wood: { at_least: 1 }, health: { above: 10 } }",
        "needs: { has_wood: true, health: { above: 10 } }",
        "when: wood > 0, needs: { health: { above: 10 } }",
    ] {
        let mut stage = stage(memory, &WOODCUTTER.replace("ASKS", asks));
        assert_eq!(stage.run(90).set("health", 80).run(10).steps(), ["chop build"], "{asks}");
        assert_eq!(stage.set("alarm", true).run(10).steps(), ["chop build", "flee"], "{asks}");
    }
}

#[test]
fn news_counts_where_only_the_plans_own_gift_made_it_matter() {
    let asks = "needs: { wood: { at_least: 1 }, has_buyer: true }";
    let mut stage =
        stage("wood: 0, has_buyer: false, alarm: false", &WOODCUTTER.replace("ASKS", asks));
    assert_eq!(stage.run(90).set("has_buyer", true).run(10).steps(), ["chop build", "sell"]);
}

#[test]
fn a_prediction_that_comes_true_is_no_news() {
    let tasks = "
      top: { methods: [ { needs: { is_there: true }, do: nap }, { needs: { is_there: false }, do: [ go, work ] } ] },
      go: { needs: { is_there: false }, at: [5, 0], gives: { is_there: true } },
      work: { needs: { is_there: true }, do: { action: a } }, nap: { do: { action: b } }";
    let mut stage = stage("spot: [5, 0]\nderived: { is_there: distance(spot) < 2 }", tasks);
    assert_eq!(stage.run(300).steps(), ["go work"]);
    assert_eq!(stage.names("request"), ["a"]);
}

#[test]
fn a_plan_whose_rest_no_longer_holds_is_replaced_under_its_running_step() {
    let tasks = "
      top: { methods: [ { do: [ walk, shoot ] }, { do: [ walk, punch ] } ] },
      walk: { do: { action: a } }, shoot: { ASKS, do: { action: b } }, punch: { do: { action: c } }";
    for asks in ["needs: { is_armed: true }", "when: is_armed"] {
        let mut stage = stage("is_armed: true", &tasks.replace("ASKS", asks));
        stage.run(20).set("is_armed", false).run(200);
        assert_eq!(stage.steps(), ["walk shoot", "walk punch"]);
        assert_eq!(stage.names("request"), ["a", "c"]);
    }
}

#[test]
fn a_committed_step_finishes_before_the_better_method_starts() {
    let tasks =
        WOODCUTTER.replace("ASKS", "when: false").replace("chop: {", "chop: { commit: true,");
    let mut stage = stage("wood: 0, alarm: false", &tasks);
    stage.run(10).set("alarm", true).run(100);
    assert_eq!(
        (stage.steps(), stage.ticks("plan")),
        (vec!["chop build".into(), "flee".into()], vec![0, 60])
    );
    assert_eq!(stage.get("wood"), 1.into());
}

#[test]
fn a_failed_step_makes_way_for_the_next_method_which_may_finish() {
    let tasks = "
      top: { methods: [ { do: first }, { do: second }, { do: third } ] },
      first: { do: { action: bad } }, second: { do: { action: worse } }, third: { do: { wait: 5s } }";
    let mut stage = stage("", tasks);
    assert_eq!(stage.run(500).steps(), ["first", "second", "third"]);
    assert_eq!(stage.get("is_over"), true.into());
}

#[test]
fn a_step_that_fails_at_once_is_tried_ever_more_seldom() {
    let root = "{ htn: { root: top, tasks: { top: { do: { condition: false } } } } }";
    let mut stage = stage_of(&file_with("", root));
    assert_eq!(stage.run(1000).ticks("plan"), [0, 60, 180, 420, 900]);
    assert_eq!(stage.reasons()[0], "impossible: `top` has failed");
    assert!(stage.thinks() <= 15, "{} thinks", stage.thinks());
}

#[test]
fn a_step_whose_prediction_never_comes_true_is_not_repeated_on_every_tick() {
    let tasks = "
      top: { methods: [ { do: [ wish, work ] }, { do: nap } ] },
      wish: { gives: { is_rich: true } }, work: { needs: { is_rich: true } }, nap: { do: { wait: 9s } }";
    let mut stage = stage("coins: 0\nderived: { is_rich: coins > 9 }", tasks);
    assert_eq!(stage.run(200).steps(), ["wish work", "nap"]);
}

#[test]
fn with_no_plan_or_nothing_to_do_it_says_so_once_and_sleeps_until_a_fact_changes() {
    for (last, plans) in [("", &["work"][..]), (", { name: idle }", &["", "work"])] {
        let root = format!(
            "{{ htn: {{ root: top, tasks: {{ work: {{ do: {{ wait: 9s }} }},
               top: {{ methods: [ {{ name: paid, needs: {{ coins: {{ above: 2 }} }}, do: work }}{last} ] }} }} }} }}"
        );
        let mut stage = stage_of(&file_with("memory: { coins: 0 }", &root));
        stage.worlds.iter_mut().for_each(|world| world.set_explaining(true));
        stage.run(100).set("coins", 1).run(100);
        assert!(stage.thinks() <= 4, "{} thinks", stage.thinks());
        if last.is_empty() {
            assert_eq!(stage.reasons(), ["impossible: `top.paid` needs `coins above 2`"]);
            assert!(stage.why().contains("top.paid: status passed over, unmet coins above 2"));
        }
        assert_eq!(stage.set("coins", 3).run(5).steps(), plans);
    }
}

#[test]
fn why_names_the_need_that_fails_now_though_the_plan_is_the_same() {
    let mut stage = stage("has_bow: false, arrows: 0", &ARCHER.replace("[3, 0]", "[90, 0]"));
    assert!(stage.run(5).why().contains("top.ranged: status passed over, unmet has_bow"));
    let why = stage.set("has_bow", true).run(5).why();
    assert!(why.contains("top.ranged: status passed over, unmet arrows at least 1"), "{why}");
    assert_eq!(stage.steps(), ["close_in strike"]);
}

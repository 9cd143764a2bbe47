//! Which goal wins, and when the planner plans again.

use wits::{Mind, Output, Status, Tick, Value};

use super::{Stage, file, parse};

const HEAD: &str = "memory: { danger: false, door: true, safe: false, fed: false, keen: true }";

fn two_goals(eat: &str) -> Stage {
    let planner = format!(
        "goals: {{ dine: {{ priority: 1, when: keen, want: {{ fed: true }} }},
         hide: {{ priority: 2, when: danger, want: {{ safe: true }}, reset: {{ safe: false, danger: false }} }} }},
         actions: {{ eat: {{ gives: {{ fed: true }}, do: {{ action: a }}, {eat} }},
         run: {{ when: door, gives: {{ safe: true }}, do: {{ action: b }} }} }}"
    );
    Stage::new(HEAD, &planner)
}

#[test]
fn an_urgent_goal_pre_empts_and_resets_its_facts() {
    let mut stage = two_goals("");
    stage.run(30).set("danger", true).run(200);
    assert_eq!(stage.names("plan"), ["dine", "hide", "dine"]);
    let at_30 = stage.trace.iter().filter(|entry| entry.tick.0 == 30);
    let events: Vec<_> = at_30.map(|entry| entry.event).collect();
    assert_eq!(events, ["cancel", "phase", "plan", "phase", "request"]);
    assert_eq!([stage.get("safe"), stage.get("danger")], [Value::Bool(false); 2]);
}

#[test]
fn a_committed_action_is_not_pre_empted() {
    let mut stage = two_goals("commit: true");
    stage.run(30).set("danger", true).run(200);
    assert_eq!(stage.ticks("request"), [0, 61]);
    assert!(stage.names("cancel").is_empty());
}

#[test]
fn an_urgent_goal_with_no_plan_waits_until_it_has_one() {
    let mut stage = two_goals("");
    stage.set("door", false).run(10).set("danger", true).run(30);
    assert_eq!(
        stage.reasons(),
        ["impossible: `safe` cannot be had; `run` is only for when `door`"]
    );
    assert!(stage.names("cancel").is_empty());
    assert_eq!(stage.set("door", true).run(1).names("plan"), ["dine", "hide"]);
}

#[test]
fn a_goal_that_turns_invalid_or_comes_true_cancels_its_action() {
    for (key, value) in [("keen", false), ("fed", true)] {
        let mut stage = two_goals("");
        assert_eq!(stage.run(10).set(key, value).run(99).ticks("cancel"), [10]);
        assert_eq!(stage.plans().len(), 1);
    }
}

#[test]
fn an_action_completed_as_its_goal_is_lost_still_gives() {
    let mut stage = two_goals("");
    assert_eq!(stage.run(60).set("danger", true).run(1).get("fed"), Value::Bool(true));
}

#[test]
fn a_recurring_goal_is_reset_whoever_met_it() {
    let mut stage = two_goals("");
    stage.set("danger", true).set("safe", true).run(1);
    assert_eq!(stage.get("safe"), Value::Bool(false));
}

#[test]
fn the_result_tells_a_met_goal_from_none() {
    let planner = "goals: { hide: { when: danger, want: { safe: true } },
                   dine: { when: keen, want: { fed: true } } }, actions: {}";
    let brain = parse(&file(HEAD, planner));
    for (keys, status) in [
        (&[][..], Status::Failure),
        (&[("keen", false)], Status::Failure),
        (&[("fed", true)], Status::Success),
        (&[("fed", true), ("danger", true)], Status::Failure),
    ] {
        let mut mind = Mind::new(&brain, 0);
        keys.iter().for_each(|(key, value)| mind.set(&brain.key(key).unwrap(), *value).unwrap());
        assert_eq!(mind.think(Tick(0), &mut Output::default()), Some(status), "{keys:?}");
    }
}

#[test]
fn it_plans_again_when_a_later_step_no_longer_holds() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { dine: { want: { fed: true } } }, actions: {
         walk: { gives: { safe: true }, do: { action: a } },
         eat: { needs: { safe: true, door: true }, gives: { fed: true }, do: { action: b } },
         forage: { cost: 9, gives: { fed: true }, do: { action: c } } }",
    );
    stage.run(20).set("door", false).run(200);
    assert_eq!(stage.plans(), ["dine: walk eat (2)", "dine: forage (9)"]);
    assert_eq!(stage.ticks("plan"), [0, 20]);
}

#[test]
fn it_plans_again_when_a_prediction_does_not_come_true() {
    let mut stage = Stage::new(
        "memory: { hits: 0 }\nderived: { dead: hits >= 3 }",
        "goals: { kill: { want: { dead: true } } }, actions: {
         hit: { gives: { dead: true }, do: { sequence: [ { action: a }, { set: { hits: hits + 1 } } ] } } }",
    );
    assert_eq!(stage.run(400).ticks("request"), [0, 60, 120]);
}

#[test]
fn actions_that_are_slow_to_fail_do_not_take_turns() {
    let mut stage = Stage::new(
        HEAD,
        "retry: 100ms, goals: { dine: { want: { fed: true } } }, actions: {
         beg: { cost: 1, gives: { fed: true }, do: { action: bad } },
         steal: { cost: 2, gives: { fed: true }, do: { action: worse } },
         buy: { cost: 3, gives: { fed: true }, do: { action: a } } }",
    );
    assert_eq!(stage.run(400).names("request"), ["bad", "worse", "a"]);
}

#[test]
fn a_failing_action_is_tried_ever_less_often_and_lets_a_lesser_goal_finish() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { hide: { priority: 1, want: { safe: true } }, dine: { want: { fed: true } } },
         actions: { run: { gives: { safe: true }, do: { condition: danger } },
         eat: { gives: { fed: true }, do: { wait: 3s } } }",
    );
    stage.run(1000);
    let tries = stage.entries("plan").into_iter().filter(|plan| plan.name == "hide");
    assert_eq!(tries.map(|plan| plan.tick.0).collect::<Vec<_>>(), [0, 60, 180, 420, 900]);
    assert_eq!(stage.get("fed"), Value::Bool(true));
    assert!(stage.reasons()[0].ends_with("`run` has failed"));
    assert!(stage.thinks() < 20, "{} thinks", stage.thinks());
}

#[test]
fn agents_differ_in_their_goals_and_actions_by_their_stats() {
    let plan = |is_archer: bool, is_brave: bool| {
        let mut stage = Stage::new(
            "stats: { archer: false, brave: false }\nmemory: { dead: false, safe: false }",
            "goals: { kill: { when: brave, want: { dead: true } }, hide: { want: { safe: true } } },
             actions: { shoot: { when: archer, gives: { dead: true } },
             stab: { cost: 2, gives: { dead: true } }, run: { gives: { safe: true } } }",
        );
        stage.set("archer", is_archer).set("brave", is_brave).run(1).plans().remove(0)
    };
    assert_eq!(plan(true, true), "kill: shoot (1)");
    assert_eq!(plan(false, true), "kill: stab (2)");
    assert_eq!(plan(true, false), "hide: run (1)");
}

#[test]
fn priorities_follow_memory_and_a_tie_keeps_the_present_goal() {
    let mut stage = Stage::new(
        "memory: { fear: 0, safe: false, fed: false }",
        "goals: { hide: { priority: fear, want: { safe: true } }, dine: { priority: 1, want: { fed: true } } },
         actions: { run: { gives: { safe: true }, do: { wait: 9s } }, eat: { gives: { fed: true }, do: { wait: 9s } } }",
    );
    stage.run(10).set("fear", 1).run(10).set("fear", 2).run(10);
    assert_eq!((stage.names("plan"), stage.ticks("plan")), (vec!["dine", "hide"], vec![0, 20]));
    assert!(stage.worlds[0].mind(stage.agent).unwrap().states().eq(["hide"]));
}

#[test]
fn an_action_can_be_another_planner() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { dine: { want: { fed: true } } }, actions: { eat: { gives: { fed: true }, do: { planner: {
         goals: { hide: { want: { safe: true } } },
         actions: { run: { gives: { safe: true }, do: { action: a } } } } } } }",
    );
    assert_eq!(stage.run(99).names("plan"), ["dine", "hide"]);
    assert_eq!(stage.get("fed"), Value::Bool(true));
}

#[test]
fn it_explains_its_plan_and_why_each_better_goal_lost() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { idle: { want: { keen: false } }, dine: { priority: 1, want: { fed: true } },
         hide: { priority: 2, want: { safe: true } }, open: { priority: 3, want: { door: true } },
         run: { priority: 4, when: danger, want: { safe: true } } }, actions: {
         eat: { gives: { fed: true }, do: { action: a } },
         bar: { needs: { door: false }, gives: { safe: true } } }",
    );
    stage.run(5);
    let said = stage.worlds[0].why(stage.agent).unwrap().active[0].reasons.to_string();
    assert_eq!(
        said.lines().collect::<Vec<_>>(),
        [
            "planner: goal dine, steps [eat], phase act, step 1, action eat",
            "  run: priority 4, status invalid, unmet danger",
            "  open: priority 3, status met",
            "  hide: priority 2, status no_plan, blame not door, reason impossible: `not door` cannot be had",
            "  dine: priority 1, status running",
            "  idle: priority 0, status outranked",
        ]
    );
}

#[test]
fn a_goal_met_as_its_action_fails_is_still_met() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { dine: { want: { fed: true }, reset: { keen: false } } },
         actions: { beg: { gives: { fed: true }, do: { action: bad } } }",
    );
    assert_eq!(stage.run(60).set("fed", true).run(1).get("keen"), Value::Bool(false));
}

#[test]
fn an_instant_action_whose_prediction_stays_false_gives_way() {
    let stage = |others: &str| {
        let planner = format!(
            "goals: {{ kill: {{ want: {{ dead: true }} }} }}, actions: {{
             stare: {{ gives: {{ dead: true }}, do: {{ set: {{ hp: hp }} }} }}, {others} }}"
        );
        Stage::new("memory: { hp: 10 }\nderived: { dead: hp <= 0 }", &planner)
    };
    let mut armed = stage("hit: { cost: 2, gives: { dead: true }, do: { set: { hp: 0 } } }");
    assert_eq!(armed.run(30).plans(), ["kill: stare (1)", "kill: hit (2)"]);
    assert_eq!(armed.get("hp"), Value::Number(0.0));
    assert_eq!(stage("").run(400).ticks("plan"), [0, 60, 180]);
}

#[test]
fn a_when_that_is_lost_with_the_acting_need_lets_the_action_finish() {
    let stage = || {
        Stage::new(
            "memory: { apple: true, keen: true, held: false }\nderived: { seen: apple }",
            "goals: { get: { when: seen and keen, want: { held: true } } }, actions: {
             pick: { needs: { seen: true }, gives: { held: true }, do: { action: a } } }",
        )
    };
    assert_eq!(stage().run(30).set("apple", false).run(60).get("held"), Value::Bool(true));
    assert_eq!(stage().run(30).set("keen", false).run(60).ticks("cancel"), [30]);
}

#[test]
fn a_when_that_is_lost_after_the_acting_need_drops_the_goal() {
    let mut stage = Stage::new(
        HEAD,
        "goals: { dine: { when: keen, want: { fed: true } } }, actions: {
         eat: { needs: { door: true }, gives: { fed: true }, do: { action: a } } }",
    );
    stage.run(10).set("door", false).run(10).set("keen", false).run(60);
    assert_eq!(stage.ticks("cancel"), [20]);
}

fn woodcutter(safe: &str, warm: &str) -> Stage {
    let planner = format!(
        "goals: {{ safe: {{ want: {{ home: true }}, {safe} }},
         warm: {{ priority: 1, want: {{ wood: true, {warm} }} }} }}, actions: {{
         leave: {{ gives: {{ home: false }}, do: {{ action: a }} }},
         chop: {{ needs: {{ home: false }}, gives: {{ wood: true }}, do: {{ action: b }} }},
         back: {{ gives: {{ home: true }}, do: {{ action: c }} }} }}"
    );
    Stage::new("memory: { home: true, wood: false, danger: false }", &planner)
}

#[test]
fn a_goal_that_the_plan_unmeets_and_restores_does_not_pre_empt_it() {
    let mut stage = woodcutter("priority: 2", "home: true");
    assert_eq!(stage.run(400).plans(), ["warm: leave chop back (3)"]);
    assert_eq!([stage.get("wood"), stage.get("home")], [Value::Bool(true); 2]);
    assert_eq!(woodcutter("priority: 2", "").run(90).names("plan"), ["warm", "safe"]);
}

#[test]
fn a_goal_that_turns_valid_or_urgent_during_a_detour_pre_empts() {
    for safe in ["priority: 2, when: danger", "priority: 'if(danger, 2, 0)'"] {
        let mut stage = woodcutter(safe, "home: true");
        stage.run(90).set("danger", true).run(10);
        assert_eq!((stage.names("plan"), stage.ticks("plan")), (vec!["warm", "safe"], vec![0, 90]));
    }
}

#[test]
fn a_plan_that_is_over_at_once_is_used_again_until_a_cost_changes() {
    let mut stage = Stage::new(
        "memory: { done: false, laps: 0, price: 1 }",
        "goals: { lap: { want: { done: true }, reset: { done: false } } }, actions: {
         run: { cost: price, gives: { done: true }, do: { set: { laps: laps + 1 } } },
         walk: { cost: 2, gives: { done: true } } }",
    );
    assert_eq!(stage.run(50).get("laps"), Value::Number(50.0));
    assert_eq!(stage.set("price", 3).run(50).plans(), ["lap: run (1)", "lap: walk (2)"]);
}

#[test]
fn an_action_that_the_game_answers_at_once_is_repeated_with_no_new_search() {
    let (mut host, agent) = crate::host::Host::solo(
        "
        memory: { hp: 10 }
        derived: { dead: hp <= 0 }
        actions: { hit: {} }
        behavior:
          planner:
            goals: { kill: { want: { dead: true } } }
            actions: { hit: { gives: { dead: true }, do: { action: hit } } }",
    );
    for _ in 0..30 {
        host.run(1);
        host.complete(agent, "hit", true);
    }
    assert_eq!((host.names("request").len(), host.names("plan").len()), (30, 1));
}

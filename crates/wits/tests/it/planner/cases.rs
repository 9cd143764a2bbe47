//! Plans and their carrying out.

use wits::{Mind, Output, Settings, Spawn, Status, Tick, Value, Vec3, World};

use super::{Stage, file, parse};

const SHOP: (&str, &str) = (
    "memory: { coin: false, food: false, shop: [6, 0] }",
    "goals: { stocked: { want: { coin: true, food: true } } }, actions: {
     work: { cost: 10, gives: { coin: true }, do: { action: a } },
     buy: { cost: 2, needs: { coin: true }, gives: { coin: false, food: true }, at: shop, range: 1,
            do: { action: b } } }",
);

#[test]
fn an_action_is_repeated_when_a_later_one_undoes_it() {
    let mut stage = Stage::new(SHOP.0, SHOP.1);
    stage.run(600);
    assert_eq!(stage.plans(), ["stocked: work buy work (22)"]);
    assert_eq!(stage.names("request"), ["a", "b", "a"]);
    assert_eq!(stage.names("phase"), ["idle", "act", "move", "act", "act"]);
    assert_eq!(stage.ticks("request")[0], 0, "a small plan costs no tick");
    assert_eq!([stage.get("coin"), stage.get("food")], [Value::Bool(true); 2]);
    let position = stage.worlds[0].body(stage.agent).unwrap().position;
    assert!((4.9..6.0).contains(&position.x), "{position}");
    assert!(stage.thinks() < 10, "{} thinks", stage.thinks());
}

#[test]
fn a_target_in_range_needs_no_move_and_one_that_changes_is_followed() {
    let mut near = Stage::new(SHOP.0, SHOP.1);
    near.set("shop", Vec3::new(0.5, 0.0, 0.0)).run(300);
    assert_eq!(near.names("phase"), ["idle", "act", "act", "act"]);

    let mut moved = Stage::new(SHOP.0, SHOP.1);
    moved.run(90).set("shop", Vec3::new(0.0, 0.0, 8.0)).run(600);
    let position = moved.worlds[0].body(moved.agent).unwrap().position;
    assert!(position.distance(Vec3::new(0.0, 0.0, 8.0)) <= 1.0, "{position}");
}

#[test]
fn a_chest_beats_four_single_gifts() {
    let mut stage = Stage::new(
        "memory: { p: false, q: false, r: false, s: false, key: false }",
        "goals: { all: { want: { p: true, q: true, r: true, s: true } } }, actions: {
         p: { gives: { p: true } }, q: { gives: { q: true } }, r: { gives: { r: true } },
         s: { gives: { s: true } }, key: { gives: { key: true } },
         chest: { needs: { key: true }, gives: { p: true, q: true, r: true, s: true } } }",
    );
    assert_eq!(stage.run(9).plans(), ["all: key chest (2)"]);
}

#[test]
fn costs_are_expressions_and_may_be_below_one() {
    let armed = || {
        Stage::new(
            "memory: { loaded: false, dead: false }\nstats: { clumsy: 0.5 }",
            "goals: { kill: { want: { dead: true } } }, actions: {
             melee: { cost: clumsy, gives: { dead: true } },
             load: { cost: 0.1, gives: { loaded: true } },
             shoot: { cost: 0.1, needs: { loaded: true }, gives: { dead: true } } }",
        )
    };
    assert_eq!(armed().run(9).plans(), ["kill: load shoot (0.2)"]);
    assert_eq!(armed().set("clumsy", -3).run(9).plans(), ["kill: melee (0)"]);
}

#[test]
fn an_odd_count_is_out_of_reach_in_steps_of_two() {
    for declared in ["0", "int", "{ type: int, min: 0, max: 100 }"] {
        let mut stage = Stage::new(
            &format!("memory: {{ count: {declared} }}"),
            "goals: { seven: { want: { count: 7 } } },
             actions: { rise: { gives: { count: { add: 2 } } } }",
        );
        stage.run(30);
        assert_eq!(stage.reasons(), ["impossible: `count == 7` cannot be had"]);
        assert_eq!(stage.get("count"), Value::Number(0.0));
    }
}

#[test]
fn no_fuel_is_fetched_without_a_stove() {
    let mut stage = Stage::new(
        "memory: { fuel: false, stove: false, meal: false, weather: 0 }",
        "goals: { dine: { want: { meal: true } } }, actions: {
         fetch: { gives: { fuel: true }, do: { action: a } },
         cook: { needs: { fuel: true, stove: true }, gives: { meal: true }, do: { action: b } } }",
    );
    stage.run(100).set("weather", 1).run(100).set("fuel", true).run(100).set("fuel", false).run(9);
    assert_eq!(stage.reasons(), ["impossible: `stove` cannot be had"]);
    assert!(stage.names("request").is_empty());
    assert!(stage.thinks() <= 6, "{} thinks", stage.thinks());
    stage.set("stove", true).run(200);
    assert_eq!(stage.names("request"), ["a", "b"]);
}

#[test]
fn an_action_that_uses_up_its_need_still_finishes() {
    for (want, also_has_it) in [("fed", false), ("fed", true), ("held", false), ("held", true)] {
        let mut stage = Stage::new(
            "memory: { apple: true, held: false, fed: false }",
            &format!(
                "goals: {{ goal: {{ want: {{ {want}: true }} }} }}, actions: {{
                 pick: {{ when: apple, needs: {{ apple: true }}, gives: {{ held: true }}, do: {{ action: a }} }},
                 eat: {{ needs: {{ held: true }}, gives: {{ fed: true }}, do: {{ action: b }} }} }}"
            ),
        );
        stage.run(30).set("apple", false).set("held", also_has_it).run(200);
        assert!(stage.names("cancel").is_empty());
        assert_eq!(stage.plans().len(), 1);
        assert_eq!(stage.get(want), Value::Bool(true));
    }
}

#[test]
fn a_sum_that_the_game_changes_halfway_is_not_counted_twice() {
    let mut stage = Stage::new(
        "memory: { purse: 2, bag: 0 }\nderived: { coins: purse }",
        "goals: { two: { want: { bag: 2 } } }, actions: { buy: { needs: { coins: { at_least: 1 } },
         gives: { coins: { add: -1 }, bag: { add: 1 } }, do: { action: a } } }",
    );
    stage.run(30).set("purse", 1).run(60).set("purse", 0).run(60);
    assert_eq!(stage.plans(), ["two: buy buy (2)"]);
    assert_eq!(stage.get("bag"), Value::Number(2.0));
}

#[test]
fn one_tick_pays_one() {
    let pay = "actions: { pay: { gives: { done: true }, do: { set: { paid: paid + 1 } } } }";
    let counted = "actions: { pay: { gives: { paid: { add: 1 } } } }";
    for (head, goal, action) in [
        ("derived: { done: paid < 0 }\nmemory: { paid: 0 }", "want: { done: true }", pay),
        ("memory: { paid: 0, done: false }", "want: { done: true }, reset: { done: false }", pay),
        ("memory: { paid: 0 }", "want: { paid: { at_least: 20 } }", counted),
    ] {
        let mut stage = Stage::new(head, &format!("goals: {{ goal: {{ {goal} }} }}, {action}"));
        for tick in 1..10 {
            assert_eq!(stage.run(1).get("paid"), Value::from(tick), "{goal}");
        }
    }
}

#[test]
fn comparisons_are_exact_for_real_numbers_and_sums_stop_at_bounds() {
    for (start, test, steps) in [
        (0.5, "at_least: 3", 3),
        (0.0, "at_least: 3", 3),
        (0.0, "above: 3", 4),
        (0.5, "above: 3", 3),
        (3.5, "at_most: 3", 1),
        (3.5, "below: 0", 2),
        (3.5, "at_least: 5", 2),
    ] {
        let mut stage = Stage::new(
            "memory: { n: { start: 0, min: -1, max: 5 } }",
            &format!(
                "goals: {{ goal: {{ want: {{ n: {{ {test} }} }} }} }}, actions: {{
                 up: {{ gives: {{ n: {{ add: 1 }} }} }}, down: {{ gives: {{ n: {{ add: -2 }} }} }} }}"
            ),
        );
        stage.set("n", start).run(20);
        assert_eq!(stage.names("phase").len() - 1, steps, "{test} from {start}");
    }
}

#[test]
fn a_name_can_be_a_fact() {
    let mut stage = Stage::new(
        "memory: { tool: name, wood: false }",
        "goals: { tidy: { want: { wood: true, tool: none } } }, actions: {
         take: { gives: { tool: axe } }, drop: { gives: { tool: none } },
         chop: { needs: { tool: axe }, gives: { wood: true } } }",
    );
    assert_eq!(stage.run(9).plans(), ["tidy: take chop drop (3)"]);
    assert_eq!(stage.get("tool"), Value::None);
}

#[test]
fn a_mind_with_no_world_makes_a_long_plan_at_once() {
    let planner =
        "goals: { far: { want: { n: 500 } } }, actions: { up: { gives: { n: { add: 1 } } } }";
    let mut mind = Mind::new(&parse(&file("memory: { n: int }", planner)), 0);
    let mut output = Output::default();
    let end = (0..600).find(|tick| mind.think(Tick(*tick), &mut output) == Some(Status::Success));
    assert_eq!(end, Some(499));
}

#[test]
fn planning_over_and_over_allocates_nothing() {
    let text = file(
        "memory: { n: int, done: false, stove: false }",
        "goals: { dine: { priority: 1, want: { stove: true } },
         count: { want: { done: true }, reset: { done: false, n: 0 } } }, retry: 0s, actions: {
         up: { gives: { n: { add: 1 } } },
         cheat: { gives: { done: true }, do: { condition: stove } },
         end: { needs: { n: 3 }, gives: { done: true }, do: { wait: 50ms } } }",
    );
    let brain = parse(&text);
    for quick_work in [0, 128] {
        let mut settings = Settings::default();
        settings.quick_work = quick_work;
        let mut world = World::new(settings);
        world.spawn(Spawn::agent(&brain)).unwrap();
        (0..200).for_each(|_| world.step());
        let thinks = world.thinks();
        let counted = allocation_counter::measure(|| (0..200).for_each(|_| world.step()));
        assert_eq!(counted.count_total, 0);
        assert!(world.thinks() > thinks + 100);
    }
}

#[test]
fn an_instant_action_that_needs_many_goes_is_repeated_without_planning_again() {
    let mut stage = Stage::new(
        "memory: { heat: 0, tea: false }\nderived: { boils: heat >= 30 }",
        "goals: { brew: { want: { tea: true } } }, actions: {
         stoke: { gives: { boils: true }, do: { set: { heat: heat + 1 } } },
         pour: { needs: { boils: true }, gives: { tea: true } } }",
    );
    assert_eq!(stage.run(40).plans(), ["brew: stoke pour (2)"]);
    assert_eq!((stage.get("heat"), stage.get("tea")), (30.into(), true.into()));
}

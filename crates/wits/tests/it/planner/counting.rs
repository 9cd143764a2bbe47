//! Long plans for goals that count, and the direction of search.

use wits::{Brain, Registry, Settings, Value};

use super::{Stage, file, parse};

/// Eight goods, each made from the one before. If the first `tires`, the cheapest plan is hard to prove.
fn workshop(ty: &str, count: u32, tires: bool) -> Brain {
    let list = |item: &dyn Fn(usize) -> String| (0..8).map(item).collect::<Vec<_>>().join(", ");
    let memory = list(&|good| format!("g{good}: {ty}"));
    let want = list(&|good| format!("g{good}: {{ at_least: {count} }}"));
    let actions = list(&|good| {
        match good {
        0 if tires => "make0: { needs: { stamina: { at_least: 3 } }, gives: { g0: { add: 1 }, stamina: { add: -3 } } },
            rest: { cost: 5, gives: { stamina: 11 } }".into(),
        0 => "make0: { gives: { g0: { add: 1 } } }".into(),
        _ => format!("make{good}: {{ needs: {{ g{0}: {{ at_least: 1 }} }}, gives: {{ g{0}: {{ add: -1 }}, g{good}: {{ add: 2 }} }} }}", good - 1),
    }
    });
    let planner = format!("goals: {{ stock: {{ want: {{ {want} }} }} }}, actions: {{ {actions} }}");
    parse(&file(&format!("memory: {{ stamina: int, {memory} }}"), &planner))
}

#[test]
fn a_long_plan_is_searched_for_once_and_carried_out() {
    // Each good takes half of what the one after it must come to: 50, 75, 88, 94, 97, 99 and 100 runs, and 200 of the first.
    for ty in ["int", "number"] {
        let mut stage = Stage::with(&workshop(ty, 100, false), Settings::default());
        let plans = stage.run(820).plans();
        assert!(plans.len() == 1 && plans[0].ends_with("(803)"), "{plans:?}");
        assert!((0..8).all(|good| stage.get(&format!("g{good}")).number() >= Some(100.0)));
    }
}

#[test]
fn a_plan_that_is_not_proved_the_cheapest_says_so_and_is_saved() {
    let brain = workshop("int", 20, true);
    let mut stage = Stage::with(&brain, Settings::default());
    stage.run(30);
    assert_eq!(stage.entries("plan")[0].details[2].0, "cheapest");
    let save = stage.worlds[0].save(&[]).unwrap();
    stage.run(200);
    assert_eq!((stage.entries("plan").len(), stage.get("g7")), (1, Value::from(20)));
    stage.worlds[0].load(&save).unwrap();
    let why = stage.worlds[0].why(stage.agent).unwrap().to_string();
    assert!(why.contains("cheapest not proved within the budget"), "{why}");
}

#[test]
fn a_tool_that_wears_out_is_made_again_from_what_it_yields() {
    let goods = ["wood", "stone", "ore", "coal", "plank", "iron", "nail", "crate"];
    let memory = goods.map(|good| format!("{good}: int")).join(", ");
    let want = goods.map(|good| format!("{good}: {{ at_least: 100 }}")).join(", ");
    let recipes = "
        chop: { cost: 2, needs: { axe: { at_least: 1 } }, gives: { axe: { add: -1 }, wood: { add: 1 } } },
        quarry: { cost: 3, gives: { stone: { add: 1 } } },
        dig: { cost: 4, gives: { ore: { add: 1 } } },
        burn: { needs: { wood: { at_least: 2 } }, gives: { wood: { add: -2 }, coal: { add: 1 } } },
        saw: { needs: { wood: { at_least: 1 } }, gives: { wood: { add: -1 }, plank: { add: 2 } } },
        smelt: { cost: 3, needs: { ore: { at_least: 2 }, coal: { at_least: 1 } },
            gives: { ore: { add: -2 }, coal: { add: -1 }, iron: { add: 1 } } },
        forge: { needs: { iron: { at_least: 1 } }, gives: { iron: { add: -1 }, nail: { add: 8 } } },
        build: { cost: 2, needs: { plank: { at_least: 4 }, nail: { at_least: 6 } },
            gives: { plank: { add: -4 }, nail: { add: -6 }, crate: { add: 1 } } },
        make_axe: { cost: 3, needs: { iron: { at_least: 1 }, plank: { at_least: 2 } },
            gives: { iron: { add: -1 }, plank: { add: -2 }, axe: NEW } }";
    for new_axe in ["{ add: 20 }", "20"] {
        let actions = recipes.replace("NEW", new_axe);
        let planner =
            format!("goals: {{ stock: {{ want: {{ {want} }} }} }}, actions: {{ {actions} }}");
        let brain = parse(&file(&format!("memory: {{ axe: 20, {memory} }}"), &planner));
        let mut stage = Stage::with(&brain, Settings::default());
        let plans = stage.run(30).plans();
        // No counts that balance cost less than 6,634, as the HiGHS solver finds.
        assert!(plans.len() == 1 && plans[0].ends_with("(6634)"), "{plans:?}");
    }
}

const SUPPER: &str = "goals: { dine: { want: { fed: true, fuel: true } } }, actions: {
    chop: { cost: 3, gives: { fuel: true }, do: { action: a } },
    cook: { needs: { fuel: true }, gives: { fuel: false, fed: true }, do: { action: b } },
    order: { cost: 5, gives: { fed: true }, do: { action: c } } }";

#[test]
fn backward_search_finds_the_same_plan_and_is_explained() {
    let head = "memory: { fed: false, fuel: false }";
    for search in ["forward", "backward"] {
        let mut stage = Stage::new(head, &format!("search: {search}, {SUPPER}"));
        assert_eq!(stage.run(5).plans(), ["dine: chop cook chop (7)"]);
        let why = stage.worlds[0].why(stage.agent).unwrap().to_string();
        assert_eq!(why.contains("search backward"), search == "backward", "{why}");
    }
}

#[test]
fn a_backward_search_in_line_survives_a_save() {
    let planner = format!("search: backward, {SUPPER}");
    let mut settings = Settings::default();
    (settings.quick_work, settings.work_budget) = (0, 2);
    let brain = parse(&file("memory: { fed: false, fuel: false }", &planner));
    let mut stage = Stage::with(&brain, settings);
    assert!(stage.run(3).plans().is_empty());
    let save = stage.worlds[0].save(&[]).unwrap();
    stage.worlds[0].load(&save).unwrap();
    assert_eq!(stage.run(40).plans(), ["dine: chop cook chop (7)"]);
}

#[test]
fn backward_search_refuses_an_action_that_adds() {
    let planner = "search: backward, goals: { rich: { want: { coins: 3 } } },
        actions: { work: { gives: { coins: { add: 1 } } } }";
    let text = file("memory: { coins: int }", planner);
    let error = Brain::parse("test.yaml", &text, &Registry::new()).unwrap_err().to_string();
    assert!(error.contains("`work` adds to a fact"), "{error}");
}

#[test]
fn the_manuals_carpenter_plans_as_the_manual_says() {
    let page = include_str!("../../../../../docs/planner.md");
    let text = page.split("```").find(|block| block.contains("brain: carpenter")).unwrap();
    let mut stage = Stage::with(&parse(&text["yaml".len()..]), Settings::default());
    let plans = stage.run(360).plans();
    assert!(plans.len() == 1 && plans[0].ends_with("(564)"), "{plans:?}");
    assert_eq!((stage.get("logs"), stage.get("chairs")), (100.into(), 100.into()));
}

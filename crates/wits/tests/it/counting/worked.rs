//! Kinds of crafting that the random games lack. Each is checked against Dijkstra while small, and then scaled up.

use wits::plan::Status;

use super::crafting::{Game, HUGE, Recipe, Test};
use super::solve;

fn game(max: &[i32], recipes: &[Recipe], goal: &[Test]) -> Game {
    Game { max: max.into(), start: vec![0; max.len()], recipes: recipes.into(), goal: goal.into() }
}

/// The variables in `wanted` are to reach a count.
fn check(max: &[i32], recipes: &[Recipe], wanted: &[usize], small: i32) {
    let goal = |count| Vec::from_iter(wanted.iter().map(|&good| (good, count, HUGE)));
    let (small, large) = (game(max, recipes, &goal(small)), game(max, recipes, &goal(100)));
    let search = solve(&small);
    assert!(search.work() > 2048, "the first stage must not settle it");
    assert_eq!(Some(search.cost()), small.dijkstra(300_000));
    let search = solve(&large);
    println!(
        "{} steps, cost {}, proved {}, work {}",
        search.steps().len(),
        search.cost(),
        search.is_cheapest(),
        search.work()
    );
    assert_eq!(search.status(), Status::Found);
}

#[test]
fn a_bag_that_fills_is_emptied_at_home() {
    let [ore, wood, bag, at, ore_home, wood_home] = [0, 1, 2, 3, 4, 5];
    let gather = |good, place| {
        Recipe { adds: vec![(good, 1), (bag, 1)], tests: vec![(bag, 0, 3)], ..Recipe::costs(2) }
            .needs(at, place)
    };
    let store = |good, home| Recipe::makes(home, 1, 1).from(good, 1).from(bag, 1).needs(at, 0);
    let go = |place| Recipe::costs(5).sets(at, place);
    let recipes = [
        gather(ore, 1),
        gather(wood, 2),
        store(ore, ore_home),
        store(wood, wood_home),
        go(0),
        go(1),
        go(2),
    ];
    check(&[HUGE, HUGE, 4, 2, HUGE, HUGE], &recipes, &[ore_home, wood_home], 10);
}

#[test]
fn a_load_overflows_its_bag_on_every_trip() {
    let [bag, at_home, at_mine, stock, fish] = [0, 1, 2, 3, 4];
    let recipes = [
        Recipe::makes(bag, 3, 2).needs(at_mine, 1),
        Recipe { tests: vec![(bag, 7, 7)], ..Recipe::makes(stock, 7, 1) }
            .sets(bag, 0)
            .needs(at_home, 1),
        Recipe::makes(fish, 1, 1).needs(at_mine, 1),
        Recipe::costs(4).sets(at_home, 1).sets(at_mine, 0),
        Recipe::costs(4).sets(at_home, 0).sets(at_mine, 1),
    ];
    check(&[7, 1, 1, HUGE, HUGE], &recipes, &[stock, fish], 30);
}

#[test]
fn a_tool_that_wears_out_is_built_again() {
    let [log, plank, edge, stone] = [0, 1, 2, 3];
    let recipes = [
        Recipe::makes(log, 1, 6),
        Recipe::makes(log, 1, 1).from(edge, 1),
        Recipe::makes(plank, 4, 1).from(log, 1),
        Recipe::makes(stone, 1, 2),
        Recipe::costs(2).from(plank, 5).from(stone, 1).sets(edge, 6),
    ];
    check(&[HUGE, HUGE, 6, HUGE], &recipes, &[log, plank, stone], 9);
}

#[test]
fn each_tool_is_made_with_the_one_before() {
    let [wood, stone, iron, pick] = [0, 1, 2, 3];
    let with = |level, recipe: Recipe| Recipe { tests: vec![(pick, level, 3)], ..recipe };
    let recipes = [
        Recipe::makes(wood, 1, 2),
        with(1, Recipe::makes(stone, 1, 4)),
        with(2, Recipe::makes(stone, 2, 2)),
        with(2, Recipe::makes(iron, 1, 5)),
        with(3, Recipe::makes(iron, 1, 1)),
        Recipe::costs(1).from(wood, 3).sets(pick, 1),
        Recipe::costs(1).from(wood, 2).from(stone, 3).sets(pick, 2),
        Recipe::costs(1).from(wood, 2).from(iron, 3).sets(pick, 3),
    ];
    check(&[HUGE, HUGE, HUGE, 3], &recipes, &[wood, stone, iron], 8);
}

#[test]
fn work_tires_and_rest_is_at_home() {
    let [wood, berries, stamina, at] = [0, 1, 2, 3];
    let recipes = [
        Recipe::makes(wood, 1, 2).from(stamina, 3).needs(at, 1),
        Recipe::makes(berries, 2, 1).from(stamina, 1).needs(at, 1),
        Recipe::costs(6).sets(stamina, 10).needs(at, 0),
        Recipe::costs(3).needs(at, 0).sets(at, 1),
        Recipe::costs(3).needs(at, 1).sets(at, 0),
    ];
    check(&[HUGE, HUGE, 10, 1], &recipes, &[wood, berries], 20);
}

#[test]
fn a_trade_between_towns_needs_a_stake() {
    let [coins, salt, gems, at] = [0, 1, 2, 3];
    let recipes = [
        Recipe::makes(coins, 1, 9),
        Recipe::makes(salt, 1, 1).from(coins, 2).needs(at, 0),
        Recipe::makes(coins, 5, 1).from(salt, 1).needs(at, 1),
        Recipe::makes(gems, 1, 1).from(coins, 3).needs(at, 1),
        Recipe::costs(2).sets(at, 0),
        Recipe::costs(2).sets(at, 1),
    ];
    check(&[HUGE, 6, HUGE, 1], &recipes, &[coins, gems], 14);
}

#[test]
fn a_stock_that_is_needed_and_not_spent_is_reached_first() {
    let [skill, herb, potion] = [0, 1, 2];
    let recipes = [
        Recipe::makes(skill, 1, 3),
        Recipe::makes(herb, 1, 1),
        Recipe::makes(potion, 1, 9).from(herb, 2),
        Recipe { tests: vec![(skill, 20, HUGE)], ..Recipe::makes(potion, 1, 1) }.from(herb, 1),
    ];
    check(&[HUGE; 3], &recipes, &[herb, potion], 12);
}

#[test]
fn impossible_goals_say_so_quickly() {
    let chain = [
        Recipe::makes(0, 1, 1),
        Recipe::makes(1, 4, 1).from(0, 1),
        Recipe::makes(2, 1, 1).from(1, 2),
    ];
    let odd_planks = game(&[HUGE; 3], &chain, &[(1, 51, 51), (2, 50, HUGE)]);
    let small_bag = game(&[HUGE, 1, HUGE], &chain, &[(0, 90, HUGE), (2, 50, HUGE)]);
    let mut few_logs = game(&[HUGE; 3], &chain[1..], &[(1, 100, HUGE), (2, 100, HUGE)]);
    few_logs.start[0] = 74;
    let trades = [
        Recipe::makes(0, 1, 1).from(1, 3),
        Recipe::makes(1, 2, 1).from(0, 1),
        Recipe::makes(2, 1, 1),
    ];
    let mut losing_trade = game(&[HUGE; 3], &trades, &[(1, 100, HUGE), (2, 100, HUGE)]);
    losing_trade.start[1] = 99;
    for game in [odd_planks, small_bag, few_logs, losing_trade] {
        let search = solve(&game);
        assert_eq!(search.status(), Status::Impossible, "{game:?}");
        assert!(search.work() < 3000, "{}", search.work());
    }
}

#[test]
fn counts_and_amounts_past_all_reason_end_within_the_budget() {
    let (big, far) = (100_000_000, [(0, HUGE, HUGE), (1, 99, 99)]);
    let recipes = [
        Recipe::makes(0, 1, 1),
        Recipe::makes(1, 1, 1).from(0, big),
        Recipe::makes(0, big, 0).from(1, big),
    ];
    assert_eq!(solve(&game(&[HUGE; 2], &recipes, &far)).status(), Status::OutOfBudget);
}

//! The planner's search on small, worked cases.

use wits::plan::{
    Action, Direction, Domain, Fact, Need, PlanError, Query, Search, Settings, State, Status,
};

const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

fn toward(direction: Direction) -> Settings {
    let mut settings = Settings::default();
    settings.direction = direction;
    settings
}

fn solve(domain: &Domain, query: Query) -> Search {
    let mut search = Search::new();
    search.start(domain, query).unwrap();
    search.finish();
    search
}

/// The plan from the all-false state, on which both directions must agree.
fn plan(domain: &Domain, goal: &[Need]) -> (Vec<Action>, f64) {
    let [forward, backward] =
        BOTH.map(|way| solve(domain, Query::new(&domain.state(), goal).settings(toward(way))));
    assert_eq!((forward.status(), backward.status()), (Status::Found, Status::Found));
    assert_eq!(forward.steps(), backward.steps());
    (forward.steps().to_vec(), forward.cost())
}

fn shop() -> (Domain, [Fact; 2], [Action; 2]) {
    let mut builder = Domain::builder();
    let (coin, food) = (builder.bool("coin"), builder.bool("food"));
    let work = builder.action("work", 10.0, [], [coin.becomes(true)]);
    let buy =
        builder.action("buy", 2.0, [coin.is(true)], [coin.becomes(false), food.becomes(true)]);
    (builder.build().unwrap(), [coin, food], [work, buy])
}

/// Forty switches that can each be turned on and off.
fn switches() -> (wits::plan::DomainBuilder, Vec<Fact>) {
    let mut builder = Domain::builder();
    let facts: Vec<_> = (0..40).map(|index| builder.bool(format!("switch {index}"))).collect();
    for fact in &facts {
        builder.action("on", 1.0, [], [fact.becomes(true)]);
        builder.action("off", 1.0, [], [fact.becomes(false)]);
    }
    (builder, facts)
}

#[test]
fn an_action_is_repeated_when_a_later_one_undoes_it() {
    let (domain, [coin, food], [work, buy]) = shop();
    assert_eq!(plan(&domain, &[coin.is(true), food.is(true)]), (vec![work, buy, work], 22.0));
}

#[test]
fn one_action_that_meets_many_needs_beats_one_for_each() {
    let mut builder = Domain::builder();
    let wanted = ["a", "b", "c", "d"].map(|name| builder.bool(name));
    for fact in wanted {
        builder.action("fetch", 1.0, [], [fact.becomes(true)]);
    }
    let key = builder.bool("key");
    let take = builder.action("take key", 1.0, [], [key.becomes(true)]);
    let open =
        builder.action("open chest", 1.0, [key.is(true)], wanted.map(|fact| fact.becomes(true)));
    assert_eq!(
        plan(&builder.build().unwrap(), &wanted.map(|fact| fact.is(true))),
        (vec![take, open], 2.0)
    );
}

#[test]
fn costs_below_one_are_minimized() {
    let mut builder = Domain::builder();
    let (loaded, dead) = (builder.bool("loaded"), builder.bool("dead"));
    builder.action("melee", 0.5, [], [dead.becomes(true)]);
    let load = builder.action("load", 0.1, [], [loaded.becomes(true)]);
    let shoot = builder.action("shoot", 0.1, [loaded.is(true)], [dead.becomes(true)]);
    assert_eq!(plan(&builder.build().unwrap(), &[dead.is(true)]), (vec![load, shoot], 0.2));
}

#[test]
fn a_counter_that_skips_its_goal_is_impossible_however_wide_its_range() {
    for range in [0..=20, i32::MIN..=i32::MAX] {
        let mut builder = Domain::builder();
        let counter = builder.int("counter", range);
        builder.action("count", 1.0, [], [counter.adds(2)]);
        let domain = builder.build().unwrap();
        let mut state = domain.state();
        state.set(counter, 0);
        let search = solve(&domain, Query::new(&state, &[counter.is(7)]));
        assert_eq!((search.status(), search.blame()), (Status::Impossible, Some(counter.is(7))));
        assert!(search.work() < 5000, "{}", search.work());
    }
}

#[test]
fn an_endless_search_is_out_of_budget_not_impossible() {
    let mut builder = Domain::builder();
    let counter = builder.int("counter", 0..=i32::MAX);
    builder.action("up", 1.0, [], [counter.adds(2)]);
    builder.action("down", 1.0, [], [counter.adds(-2)]);
    // With only even steps, counting would prove the goal impossible.
    builder.action("odd", 1.0, [counter.is(1)], [counter.adds(1)]);
    let domain = builder.build().unwrap();
    let (state, goal) = (domain.state(), [counter.is(7)]);
    assert_eq!(solve(&domain, Query::new(&state, &goal)).status(), Status::OutOfBudget);
    let mut settings = Settings::default();
    settings.max_work = 100_000;
    let search = solve(&domain, Query::new(&state, &goal).settings(settings));
    assert_eq!(
        (search.status(), search.work(), search.blame()),
        (Status::OutOfBudget, settings.max_work, None)
    );
    settings.max_bytes = 10_000;
    let search = solve(&domain, Query::new(&state, &goal).settings(settings));
    assert_eq!(search.status(), Status::OutOfBudget);
    assert!(search.work() < 5000, "{}", search.work());
}

#[test]
fn the_stove_is_blamed_for_the_meal_among_many_distractions() {
    for mut builder in [Domain::builder(), switches().0] {
        let [fuel, stove, meal] = ["fuel", "stove", "meal"].map(|name| builder.bool(name));
        builder.action("fetch fuel", 1.0, [], [fuel.becomes(true)]);
        builder.action("cook", 1.0, [fuel.is(true), stove.is(true)], [meal.becomes(true)]);
        let domain = builder.build().unwrap();
        for direction in BOTH {
            let search = solve(
                &domain,
                Query::new(&domain.state(), &[meal.is(true)]).settings(toward(direction)),
            );
            assert_eq!((search.status(), search.steps()), (Status::Impossible, &[][..]));
            assert_eq!(search.blame_chain(), [meal.is(true), stove.is(true)]);
            assert_eq!(domain.describe(search.blame().unwrap()), "stove");
        }
    }
}

#[test]
fn a_resource_that_runs_short_is_blamed() {
    let mut builder = Domain::builder();
    let (coins, paid, stove) =
        (builder.int("coins", 0..=9), builder.bool("paid"), builder.bool("stove"));
    builder.action("wage", 1.0, [paid.is(false)], [paid.becomes(true), coins.adds(3)]);
    builder.action("buy", 1.0, [], [coins.adds(-5), stove.becomes(true)]);
    let domain = builder.build().unwrap();
    let search = solve(&domain, Query::new(&domain.state(), &[stove.is(true)]));
    assert_eq!(domain.describe(search.blame().unwrap()), "coins >= 5");
}

#[test]
fn needs_that_exclude_each_other_blame_no_single_fact() {
    let mut builder = Domain::builder();
    let (left, right) = (builder.bool("left"), builder.bool("right"));
    builder.action("go left", 1.0, [], [left.becomes(true), right.becomes(false)]);
    builder.action("go right", 1.0, [], [left.becomes(false), right.becomes(true)]);
    let domain = builder.build().unwrap();
    for direction in BOTH {
        let (state, goal) = (domain.state(), [left.is(true), right.is(true)]);
        let search = solve(&domain, Query::new(&state, &goal).settings(toward(direction)));
        assert_eq!((search.status(), search.blame()), (Status::Impossible, None));
    }
}

#[test]
fn forty_independent_needs_are_planned_without_trying_every_order() {
    let (mut builder, facts) = switches();
    builder.action("all at once", 50.0, [], facts.iter().map(|fact| fact.becomes(true)));
    let ready = builder.bool("ready");
    builder.action("cheat", 0.5, [ready.is(true)], facts.iter().map(|fact| fact.becomes(true)));
    let domain = builder.build().unwrap();
    let goal: Vec<_> = facts.iter().map(|fact| fact.is(true)).collect();
    assert_eq!(solve(&domain, Query::new(&domain.state(), &goal)).cost(), 40.0);
}

#[test]
fn a_free_action_is_not_taken_for_nothing() {
    let mut builder = Domain::builder();
    let [waved, armed, dead] = ["waved", "armed", "dead"].map(|name| builder.bool(name));
    let arm = builder.action("arm", 0.0, [], [armed.becomes(true)]);
    let shoot = builder.action("shoot", 1.0, [armed.is(true)], [dead.becomes(true)]);
    builder.action("wave", 0.0, [], [waved.becomes(true)]);
    assert_eq!(plan(&builder.build().unwrap(), &[dead.is(true)]), (vec![arm, shoot], 1.0));
}

#[test]
fn an_action_with_an_infinite_cost_is_off() {
    let (domain, [coin, food], _) = shop();
    let search =
        solve(&domain, Query::new(&domain.state(), &[food.is(true)]).costs(&[f64::INFINITY, 1.0]));
    assert_eq!(search.blame(), Some(coin.is(true)));
    assert_eq!(
        solve(&domain, Query::new(&domain.state(), &[food.is(true)]).costs(&[3.0, 1.0])).cost(),
        4.0
    );
}

#[test]
fn the_rest_of_a_plan_holds_only_while_it_still_reaches_the_goal() {
    let (domain, [coin, food], [work, buy]) = shop();
    let goal = [coin.is(true), food.is(true)];
    let mut rich = domain.state();
    rich.set(coin, true);
    assert!(domain.replay(&mut rich.clone(), &[buy, work], &goal));
    assert!(!domain.replay(&mut rich, &[buy], &goal));
    assert!(!domain.replay(&mut domain.state(), &[buy, work], &goal));
}

#[test]
fn bad_queries_are_refused_and_leave_the_search_idle() {
    let (domain, ..) = shop();
    let (state, mut search) = (domain.state(), Search::new());
    for cost in [f64::NAN, -1.0, f64::MAX] {
        let error = search.start(&domain, Query::new(&state, &[]).costs(&[1.0, cost])).unwrap_err();
        assert!(error.to_string().contains("`buy`"), "{error}");
    }
    let error = search.start(&domain, Query::new(&state, &[]).costs(&[1.0]));
    assert_eq!(error, Err(PlanError::CostCount { given: 1, actions: 2 }));
    assert_eq!(
        search.start(&domain, Query::new(&State::default(), &[])),
        Err(PlanError::OtherDomain)
    );
    assert_eq!(
        search.start(&domain, Query::new(&state, &[switches().1[9].is(true)])),
        Err(PlanError::OtherDomain)
    );
    assert_eq!(search.advance(&mut 10), Status::Idle);
}

#[test]
fn bad_domains_are_refused() {
    let build = |gives: fn(Fact) -> Vec<wits::plan::Change>| {
        let mut builder = Domain::builder();
        let ammo = builder.int("ammo", 0..=6);
        builder.action("reload", 1.0, [], gives(ammo));
        builder.build()
    };
    assert!(matches!(
        build(|ammo| vec![ammo.becomes(7)]),
        Err(PlanError::OutOfRange { value: 7, .. })
    ));
    assert!(matches!(
        build(|ammo| vec![ammo.becomes(1), ammo.adds(1)]),
        Err(PlanError::ChangedTwice { .. })
    ));
    let domain = build(|ammo| vec![ammo.adds(1)]).unwrap();
    let result = Search::new()
        .start(&domain, Query::new(&domain.state(), &[]).settings(toward(Direction::Backward)));
    assert_eq!(result, Err(PlanError::BackwardAdd { action: "reload".into() }));
}

//! Goals that count, under the budget of a `planner` node.

mod crafting;
mod worked;

use crafting::Game;
use wits::plan::{Query, Search, Settings, Status};

fn node_settings() -> Settings {
    let mut settings = Settings::default();
    settings.max_work = 100_000;
    settings
}

/// Any plan that it finds is played by the game's own rules.
fn solve(game: &Game) -> Search {
    let ((domain, state, goal), mut search) = (game.compile(), Search::new());
    search.start(&domain, Query::new(&state, &goal).settings(node_settings())).unwrap();
    if search.finish() == Status::Found {
        assert!(game.is_solved_by(search.steps().iter().map(|step| step.index())), "{game:?}");
    }
    search
}

/// Every answer that is given as proved is Dijkstra's, and nearly every other one too.
fn compare(seeds: impl Iterator<Item = u64>, most: i32, states: usize) {
    let (mut compared, mut counted, mut equal) = (0, 0, 0);
    for seed in seeds {
        let game = Game::random(seed, 3, 2, most);
        let Some(best) = game.dijkstra(states) else { continue };
        let search = solve(&game);
        let cost = if search.status() == Status::Found { search.cost() } else { f64::INFINITY };
        let is_proved = search.is_cheapest() || search.status() == Status::Impossible;
        assert!(cost == best || cost > best && !is_proved, "seed {seed}: {cost} for {best}");
        compared += 1;
        counted += usize::from(search.work() > 2048);
        equal += usize::from(cost == best);
    }
    println!("{compared} compared, {counted} past the first stage, {equal} at Dijkstra's cost");
    assert!(counted * 4 > compared && equal * 100 >= compared * 97);
}

fn stock_up(seeds: impl Iterator<Item = u64>) {
    let (mut games, mut found, mut proved, mut impossible) = (0, 0, 0, 0);
    for seed in seeds {
        let search = solve(&Game::random(seed, 12, 8, 100));
        // Only exact goals can lack a plan, and with none of the extras every plan is proved.
        assert!(search.status() == Status::Found || seed & 32 != 0, "seed {seed}");
        assert!(search.is_cheapest() || seed % 64 != 0, "seed {seed}");
        games += 1;
        found += usize::from(search.status() == Status::Found);
        proved += usize::from(search.is_cheapest());
        impossible += usize::from(search.status() == Status::Impossible);
    }
    println!("{games} games: {found} plans, {proved} proved cheapest, {impossible} impossible");
    assert!((found + impossible) * 100 >= games * 95);
}

#[test]
fn small_games_cost_what_dijkstras_plans_do() {
    compare(0..48, 12, 4_000);
}

#[test]
fn a_hundred_each_of_eight_goods_are_planned_within_the_budget() {
    stock_up((0..32).chain((32..64).step_by(5)));
}

#[test]
#[ignore = "long"]
fn many_more_games() {
    compare(0..640, 14, 60_000);
    stock_up(0..1280);
}

#[test]
fn slices_and_earlier_searches_change_nothing_and_a_warm_search_does_not_allocate() {
    let games = [3, 6, 19, 40].map(|seed| Game::random(seed, 6, 4, 30));
    let (wholes, problems) = (games.each_ref().map(solve), games.each_ref().map(Game::compile));
    let mut used = Search::new();
    let mut solve_all = |slice: u32| {
        for ((domain, state, goal), whole) in problems.iter().zip(&wholes) {
            used.start(domain, Query::new(state, goal).settings(node_settings())).unwrap();
            while used.advance(&mut { slice }) == Status::Searching {}
            assert_eq!(
                (used.status(), used.steps(), used.work()),
                (whole.status(), whole.steps(), whole.work())
            );
            assert_eq!(used.is_cheapest(), whole.is_cheapest());
        }
    };
    solve_all(7);
    assert_eq!(allocation_counter::measure(|| solve_all(1000)).count_total, 0);
}

//! The planner against Dijkstra's algorithm, on seeded random domains that the test models for itself.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use wits::Rng;
use wits::plan::{Direction, Domain, Need, Query, Search, Settings, State, Status};

/// A variable and the least and most that it may be.
type Test = (usize, i32, i32);

#[derive(Clone, Copy)]
enum Effect {
    Set(i32),
    Add(i32),
    AddClamped(i32),
}

struct Rule {
    cost: f64,
    tests: Vec<Test>,
    effects: Vec<(usize, Effect)>,
}

struct Model {
    ranges: Vec<(i32, i32)>,
    rules: Vec<Rule>,
    start: Vec<i32>,
    goal: Vec<Test>,
}

#[derive(Clone, Copy)]
struct Shape {
    bools: usize,
    ints: usize,
    adds: bool,
    rules: usize,
    /// Facts that never change, declared between the others.
    padding: usize,
}

const SMALL: Shape = Shape { bools: 7, ints: 0, adds: false, rules: 18, padding: 0 };
const DEEP: Shape = Shape { bools: 12, rules: 70, ..SMALL };

fn passes(tests: &[Test], values: &[i32]) -> bool {
    tests.iter().all(|&(variable, low, high)| (low..=high).contains(&values[variable]))
}

impl Model {
    fn random(seed: u64, shape: Shape) -> Self {
        let rng = &mut Rng::new(seed);
        let mut ranges = vec![(0, 1); shape.bools];
        ranges.extend((0..shape.ints).map(|_| (-(rng.below(3) as i32), 2 + rng.below(6) as i32)));
        let count = ranges.len();
        let value = |rng: &mut Rng, (min, max): (i32, i32)| {
            min + rng.below((max - min + 1) as usize) as i32
        };
        let test = |rng: &mut Rng, variable: usize| {
            let at = value(rng, ranges[variable]);
            let sides = [(at, at), (at, 99), (-99, at), (at, at + 1)];
            let (low, high) = sides[if variable < shape.bools { 0 } else { rng.below(4) }];
            (variable, low, high)
        };
        let some = |rng: &mut Rng, tries: usize| {
            (0..tries).map(|_| rng.below(count)).collect::<BTreeSet<_>>()
        };
        let rule = |rng: &mut Rng| {
            let costs =
                [1.0, rng.below(4) as f64, 0.1 * rng.below(30) as f64, f64::from(rng.unit())];
            let cost = if rng.chance(0.05) { f64::INFINITY } else { costs[seed as usize % 4] };
            let (tested, changed) = (rng.below(4), 1 + rng.below(2));
            let tests = (0..tested).map(|_| (rng.below(count), rng.bits())).collect::<Vec<_>>();
            let tests = tests
                .into_iter()
                .map(|(variable, seed)| test(&mut Rng::new(seed), variable))
                .collect();
            let effects = some(rng, changed).into_iter().map(|variable| {
                let (set, amount) =
                    (Effect::Set(value(rng, ranges[variable])), rng.below(7) as i32 - 3);
                let kinds = if shape.adds && variable >= shape.bools { 3 } else { 1 };
                (variable, [set, Effect::Add(amount), Effect::AddClamped(amount)][rng.below(kinds)])
            });
            Rule { cost, tests, effects: effects.collect() }
        };
        let rules = (0..shape.rules).map(|_| rule(rng)).collect();
        let start: Vec<_> = ranges.iter().map(|&range| value(rng, range)).collect();
        let far = |&(variable, low, high): &Test| !(low..=high).contains(&start[variable]);
        let mut pick = |variable| {
            [test(rng, variable), test(rng, variable)].into_iter().max_by_key(far).unwrap()
        };
        let goal = (0..count - seed as usize % 3).map(&mut pick).collect();
        Self { ranges, rules, start, goal }
    }

    fn step(&self, rule: &Rule, values: &[i32]) -> Option<Vec<i32>> {
        let mut next =
            (rule.cost.is_finite() && passes(&rule.tests, values)).then(|| values.to_vec())?;
        for &(variable, effect) in &rule.effects {
            let (min, max) = self.ranges[variable];
            next[variable] = match effect {
                Effect::Set(value) => value,
                Effect::Add(amount) => {
                    Some(values[variable] + amount).filter(|sum| (min..=max).contains(sum))?
                }
                Effect::AddClamped(amount) => (values[variable] + amount).clamp(min, max),
            };
        }
        Some(next)
    }

    fn dijkstra(&self) -> Option<f64> {
        let key =
            |values: &[i32]| values.iter().fold(0u64, |key, value| key * 12 + (value + 2) as u64);
        let (mut open, mut closed) =
            (BinaryHeap::from([Reverse((0, self.start.clone()))]), BTreeSet::new());
        while let Some(Reverse((cost, values))) = open.pop() {
            if passes(&self.goal, &values) {
                return Some(f64::from_bits(cost));
            }
            if closed.insert(key(&values)) {
                for rule in &self.rules {
                    let next = self.step(rule, &values).filter(|next| !closed.contains(&key(next)));
                    open.extend(
                        next.map(|next| {
                            Reverse(((f64::from_bits(cost) + rule.cost).to_bits(), next))
                        }),
                    );
                }
            }
        }
        None
    }

    fn compile(&self, padding: usize) -> (Domain, State, Vec<Need>) {
        let mut builder = Domain::builder();
        let mut declare = |&(min, max): &(i32, i32)| {
            (0..padding).for_each(|_| _ = builder.bool("padding"));
            builder.int("variable", min..=max)
        };
        let facts: Vec<_> = self.ranges.iter().map(&mut declare).collect();
        let need = |&(variable, low, high): &Test| facts[variable].between(low, high);
        for rule in &self.rules {
            let gives = rule.effects.iter().map(|&(variable, effect)| match effect {
                Effect::Set(value) => facts[variable].becomes(value),
                Effect::Add(amount) => facts[variable].adds(amount),
                Effect::AddClamped(amount) => facts[variable].adds_clamped(amount),
            });
            builder.action("rule", rule.cost, rule.tests.iter().map(need), gives);
        }
        let domain = builder.build().unwrap();
        let mut state = domain.state();
        facts.iter().zip(&self.start).for_each(|(&fact, &value)| state.set(fact, value));
        (domain, state, self.goal.iter().map(need).collect())
    }
}

/// Checks whole searches against Dijkstra, and sliced ones on a used `Search` against the whole ones.
/// Returns how many forward searches outlasted the first stage.
fn check(shape: Shape, seeds: u64) -> usize {
    let (mut used, mut found, mut long) = (Search::new(), 0, 0);
    for seed in 0..seeds {
        let model = Model::random(seed, shape);
        let (best, (domain, state, goal)) = (model.dijkstra(), model.compile(shape.padding));
        found += u64::from(best.is_some());
        for direction in [Direction::Forward, Direction::Backward].into_iter().take(if shape.adds {
            1
        } else {
            2
        }) {
            let mut settings = Settings::default();
            (settings.direction, settings.max_work) = (direction, u64::MAX);
            let (query, mut whole) = (Query::new(&state, &goal).settings(settings), Search::new());
            whole.start(&domain, query).unwrap();
            let expected = if best.is_some() { Status::Found } else { Status::Impossible };
            assert_eq!(whole.finish(), expected, "seed {seed}, {direction:?}");
            long += usize::from(direction == Direction::Forward && whole.work() > 2500);
            if let Some(best) = best {
                assert!(
                    (whole.cost() - best).abs() < 1e-9,
                    "seed {seed}, {direction:?}: {} for {best}",
                    whole.cost()
                );
                let rules = || whole.steps().iter().map(|step| &model.rules[step.index()]);
                let end =
                    rules().try_fold(model.start.clone(), |values, rule| model.step(rule, &values));
                assert!(passes(&model.goal, &end.unwrap()), "seed {seed}, {direction:?}");
                assert_eq!(rules().map(|rule| rule.cost).sum::<f64>(), whole.cost());
            }

            used.start(&domain, query).unwrap();
            let (mut rng, mut spent) = (Rng::new(seed), 0);
            while used.status() == Status::Searching {
                let slice = rng.below(if seed % 2 == 0 { 3 } else { 300 }) as u32;
                let mut left = slice;
                assert!(used.advance(&mut left) != Status::Searching || left == 0);
                spent += u64::from(slice - left);
            }
            assert_eq!(
                (used.status(), used.steps(), used.blame()),
                (expected, whole.steps(), whole.blame())
            );
            assert_eq!(
                (used.work(), spent),
                (whole.work(), whole.work()),
                "seed {seed}, {direction:?}"
            );
        }
    }
    assert!(found > seeds / 10, "only {found} of {seeds} domains have a plan");
    long
}

#[test]
fn small_domains_match_dijkstra() {
    check(SMALL, 600);
}

#[test]
fn domains_that_need_landmarks_match_dijkstra() {
    let long = check(DEEP, 48);
    assert!(long > 10, "{long}");
}

#[test]
fn domains_past_64_facts_and_actions_match_dijkstra() {
    check(Shape { bools: 10, padding: 13, ..DEEP }, 40);
    check(Shape { bools: 9, padding: 300, ..DEEP }, 40);
}

#[test]
fn integers_that_are_set_match_dijkstra() {
    check(Shape { bools: 4, ints: 3, rules: 40, ..SMALL }, 120);
}

#[test]
fn counters_match_dijkstra() {
    check(Shape { bools: 2, ints: 2, adds: true, rules: 12, padding: 0 }, 300);
    let long = check(Shape { bools: 5, ints: 3, adds: true, rules: 40, padding: 20 }, 48);
    assert!(long > 10, "{long}");
}

#[test]
fn a_search_restored_from_its_work_ends_with_the_original() {
    let (domain, state, goal) = Model::random(4, DEEP).compile(0);
    let (mut original, mut restored) = (Search::new(), Search::new());
    original.start(&domain, Query::new(&state, &goal)).unwrap();
    while original.advance(&mut 397) == Status::Searching {
        restored.start(&domain, Query::new(&state, &goal)).unwrap();
        assert_eq!(restored.advance(&mut (original.work() as u32)), Status::Searching);
    }
    assert_eq!(restored.advance(&mut 397), original.status());
    assert_eq!((restored.steps(), restored.work()), (original.steps(), original.work()));
}

#[test]
fn a_warm_search_does_not_allocate() {
    let problems: Vec<_> = (0..12)
        .map(|seed| Model::random(seed, [SMALL, DEEP][seed as usize % 2]).compile(0))
        .collect();
    let mut search = Search::new();
    let mut solve_all = || {
        for (domain, state, goal) in &problems {
            for direction in [Direction::Forward, Direction::Backward] {
                let mut settings = Settings::default();
                settings.direction = direction;
                search.start(domain, Query::new(state, goal).settings(settings)).unwrap();
                search.finish();
            }
        }
    };
    assert!(allocation_counter::measure(&mut solve_all).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut solve_all).count_total, 0);
}
